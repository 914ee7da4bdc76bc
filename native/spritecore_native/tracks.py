"""Animation clocks. An actor's tracks are a linked list, oldest first. Track 0 ends every list.

Only the world's time runs. A track notes when its step is due to end, and is left alone until then.
"""

from __future__ import annotations

import os
from typing import Any

import numpy as np

from . import c, library, records

PAUSED = 1
FINISHED = 2
STOPS_WHEN_FINISHED = 4
PACED = 8  # Its speed is not 1.
PRIMARY = 16
UNREPORTED = 32  # It has finished during this advance.

# The world's time is wound back at LATE, and no running track is due more than LONGEST_WAIT later.
LONGEST_WAIT = 1 << 60
LATE = 1 << 61
NEVER = 1 << 62

COLUMNS = {
    "ids": np.int64,
    "eras": np.int64,
    "steps": np.int32,
    "following": np.int32,
    "states": np.int32,
    "owners": np.int32,  # The actor's row.
    "dues": np.int64,  # In the world's time. A paced track may be due early, but never late.
    "times": np.int64,  # Its own time when the world's was `sinces`. Stale if it runs at speed 1.
    "sinces": np.int64,
    "speeds": np.float64,
}


def random_era() -> int:
    return int.from_bytes(os.urandom(8)) >> 3


# Restoring a snapshot hands ids out again, so each actor and track also records the era of its
# birth. An era belongs to one world, in one process, between two restores. No result depends on it.
PROCESS = np.zeros(1, np.int64)
os.register_at_fork(after_in_child=lambda: PROCESS.fill(random_era()))


def step_at(steps: records.Steps, step: c.i64, time: c.i64) -> c.i64:
    """The step of the same reel that shows at a time. The last one also holds the time past it."""
    low: c.i64 = steps[step].first
    high: c.i64 = low + steps[step].size - 1
    if step < high and steps[step].ends <= time < steps[step + 1].ends:
        return step + 1
    while low < high:
        middle: c.i64 = (low + high) >> 1
        if steps[middle].ends <= time:
            low = middle + 1
        else:
            high = middle
    return low


class Tracks:
    def __init__(self) -> None:
        self.used = 1  # Tracks past this one have never been handed out.
        self.live = 0
        self.free = 0
        self.next_id = self.now = 0
        self.era = random_era()
        self.process = c.longs_of(PROCESS)
        self.adopt({name: np.zeros(1, dtype) for name, dtype in COLUMNS.items()})
        self.dues[0] = NEVER

    def adopt(self, columns: c.Table) -> None:
        self.columns = columns
        self.capacity = len(columns["ids"])
        self.ids = c.longs_of(columns["ids"])
        self.eras = c.longs_of(columns["eras"])
        self.steps = c.ints_of(columns["steps"])
        self.following = c.ints_of(columns["following"])
        self.states = c.ints_of(columns["states"])
        self.owners = c.ints_of(columns["owners"])
        self.dues = c.longs_of(columns["dues"])
        self.times = c.longs_of(columns["times"])
        self.sinces = c.longs_of(columns["sinces"])
        self.speeds = c.reals_of(columns["speeds"])

    def save(self) -> tuple[Any, ...]:
        counts = self.used, self.live, self.free, self.next_id, self.now
        return saved(self.columns, self.used), counts

    def load(self, state: tuple[Any, ...]) -> None:
        self.adopt(with_room(self.columns, state[0]))
        refill(self.columns, self.used, state[0])
        self.used, self.live, self.free, self.next_id, self.now = state[1]
        self.era += 1

    def current_era(self) -> c.i64:
        return self.era + self.process[0]

    def reserve(self, more: c.i64) -> None:
        if self.live + 1 + more > self.capacity:
            self.adopt(grown(self.columns, self.used, self.live + 1 + more))

    def start(self, steps: records.Steps, step: c.i64, row: c.i64) -> c.i64:
        """A new track, at the beginning of a step. Room for it has been reserved."""
        track: c.i64 = self.free
        if track:
            self.free = self.following[track]
        else:
            track = self.used
            self.used += 1
        self.live += 1
        self.ids[track], self.eras[track] = self.next_id, self.current_era()
        self.next_id += 1
        self.following[track] = self.states[track] = 0
        self.owners[track], self.speeds[track] = row, 1
        self.jump(steps, track, step)
        return track

    def release(self, track: c.i64) -> c.i64:
        """Give a track back, and return the one that followed it."""
        following: c.i64 = self.following[track]
        self.following[track] = self.free
        self.steps[track], self.dues[track] = 0, NEVER
        self.free = track
        self.live -= 1
        return following

    def jump(self, steps: records.Steps, track: c.i64, step: c.i64) -> None:
        """Go to the beginning of a step."""
        self.steps[track] = step
        self.states[track] &= ~FINISHED
        self.seek(steps, track, steps[step].begins)

    def seek(self, steps: records.Steps, track: c.i64, time: c.i64) -> None:
        step: c.i64 = self.steps[track]
        length: c.i64 = steps[step].length
        if time >= length:
            time = c.remainder(time, length) if length and steps[step].loops else length
        if length and not steps[step].begins <= time < steps[step].ends:
            step = self.steps[track] = step_at(steps, step, time)
        self.set_time(track, time, steps[step].ends)
        if self.states[track] & (PAUSED | FINISHED) or not length:
            self.dues[track] = NEVER

    def set_time(self, track: c.i64, time: c.i64, step_ends: c.i64) -> None:
        self.times[track], self.sinces[track] = time, self.now
        wait: c.i64 = step_ends - time
        if self.states[track] & PACED and wait:
            early: c.f64 = c.ratio((wait - 1) * (1 - 1e-12), max(self.speeds[track], 1e-30))
            wait = c.floor(min(early, c.to_real(LONGEST_WAIT)))
        self.dues[track] = self.now + wait

    def time_of(self, steps: records.Steps, track: c.i64) -> c.i64:
        """During an advance, it may be past the end of the track's step."""
        if self.dues[track] == NEVER:
            return self.times[track]
        if self.states[track] & PACED:
            return self.paced_time(track)
        return steps[self.steps[track]].ends - (self.dues[track] - self.now)

    def paced_time(self, track: c.i64) -> c.i64:
        passed: c.f64 = (self.now - self.sinces[track]) * self.speeds[track]
        return self.times[track] + c.floor(min(passed, 4e18) + 0.5)

    def pace(self, steps: records.Steps, track: c.i64, speed: c.f64, is_paused: c.flag) -> None:
        time: c.i64 = self.time_of(steps, track)
        state: c.i64 = self.states[track] & ~(PACED | PAUSED)
        self.states[track] = state | (PACED if speed != 1 else 0) | (PAUSED if is_paused else 0)
        self.speeds[track] = speed
        self.seek(steps, track, time)

    def take_one_step(
        self, known: library.Library, due: c.Ints, count: c.i64, looks: c.Ints
    ) -> c.i64:
        """Serve the due tracks that need only their next step, as most do, and list the rest."""
        i: c.i64
        successors: c.Longs = known.successors
        shown: c.Ints = self.steps
        states: c.Ints = self.states
        owners: c.Ints = self.owners
        dues: c.Longs = self.dues
        now: c.i64 = self.now
        left: c.i64 = 0
        for i in range(count):
            track: c.i64 = due[i]
            state: c.i64 = states[track]
            step: c.i64 = successors[2 * shown[track]]
            duration: c.i64 = successors[2 * shown[track] + 1]
            late: c.i64 = now - dues[track]
            if state & PACED:
                late = self.paced_time(track) - known.steps[shown[track]].ends
            if not 0 <= late < duration:
                due[left], left = track, left + 1
                continue
            shown[track] = step
            if state & PACED:
                self.set_time(track, known.steps[step].begins + late, known.steps[step].ends)
            else:
                dues[track] += duration
            if state & PRIMARY:
                looks[owners[track]] = 4 * step | looks[owners[track]] & 3
        return left

    def catch_up(self, steps: records.Steps, track: c.i64) -> c.flag:
        """Move on a track that is due, and say whether it has finished."""
        self.seek(steps, track, self.time_of(steps, track))
        if self.times[track] < steps[self.steps[track]].length:
            return False
        self.states[track] |= FINISHED | UNREPORTED
        self.dues[track] = NEVER
        return True

    def let_pass(self, units: c.i64) -> None:
        """Move the world's time on. The caller then catches up every track that is due."""
        track: c.i64
        if self.now > LATE:
            for track in range(self.used):
                if self.dues[track] != NEVER:
                    self.dues[track] -= self.now
                    self.sinces[track] = max(self.sinces[track] - self.now, -LATE)
            self.now = 0
        self.now += units


def grown(columns: c.Table, used: c.i64, needed: c.i64) -> c.Table:
    """Copies of a table's columns, with room for at least `needed` rows.

    The room is a multiple of 8, so that a vector load that starts on a used row stays inside.
    """
    capacity: c.i64 = (max(needed, used + (used >> 2) + 16) + 7) & -8
    result = {}
    for name, column in columns.items():
        result[name] = np.zeros((capacity, *column.shape[1:]), column.dtype)
        result[name][:used] = column[:used]
    return result


def saved(columns: c.Table, used: c.i64) -> c.Table:
    return {name: column[:used].copy() for name, column in columns.items()}


def with_room(columns: c.Table, rows: c.Table) -> c.Table:
    """The same table if saved rows fit in it, and otherwise an empty one in which they do."""
    if len(rows["ids"]) <= len(columns["ids"]) and rows.keys() <= columns.keys():
        return columns
    return grown(rows, 0, len(rows["ids"]))


def refill(columns: c.Table, used: c.i64, rows: c.Table) -> None:
    count: c.i64 = len(rows["ids"])
    for name, column in rows.items():
        columns[name][:count] = column
        if used > count:  # Vector loads reach past the end.
            columns[name][count:used] = 0
