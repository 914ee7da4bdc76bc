"""Animation clocks. An actor's tracks are a linked list, oldest first. Track 0 ends every list."""

from __future__ import annotations

import os
from typing import Any

import numpy as np

from . import c, records

PAUSED = 1
FINISHED = 2
STOPS_WHEN_FINISHED = 4

COLUMNS = {
    "ids": np.int64,
    "eras": np.int64,
    "steps": np.int32,
    "following": np.int32,
    "states": np.int32,
    "times": np.int64,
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
        self.next_id = 0
        self.era = random_era()
        self.process = c.longs_of(PROCESS)
        self.adopt({name: np.zeros(1, dtype) for name, dtype in COLUMNS.items()})

    def adopt(self, columns: c.Table) -> None:
        self.columns = columns
        self.capacity = len(columns["ids"])
        self.ids = c.longs_of(columns["ids"])
        self.eras = c.longs_of(columns["eras"])
        self.steps = c.ints_of(columns["steps"])
        self.following = c.ints_of(columns["following"])
        self.states = c.ints_of(columns["states"])
        self.times = c.longs_of(columns["times"])
        self.speeds = c.reals_of(columns["speeds"])

    def save(self) -> tuple[Any, ...]:
        return saved(self.columns, self.used), self.used, self.live, self.free, self.next_id

    def load(self, state: tuple[Any, ...]) -> None:
        self.adopt(with_room(self.columns, state[0]))
        refill(self.columns, self.used, state[0])
        self.used, self.live, self.free, self.next_id = state[1:]
        self.era += 1

    def current_era(self) -> c.i64:
        return self.era + self.process[0]

    def reserve(self, more: c.i64) -> None:
        if self.live + 1 + more > self.capacity:
            self.adopt(grown(self.columns, self.used, self.live + 1 + more))

    def start(self, steps: records.Steps, step: c.i64) -> c.i64:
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
        self.speeds[track] = 1
        self.jump(steps, track, step)
        return track

    def release(self, track: c.i64) -> c.i64:
        """Give a track back, and return the one that followed it."""
        following: c.i64 = self.following[track]
        self.following[track] = self.free
        self.steps[track] = 0
        self.free = track
        self.live -= 1
        return following

    def jump(self, steps: records.Steps, track: c.i64, step: c.i64) -> None:
        """Go to the beginning of a step."""
        self.steps[track] = step
        self.states[track] &= ~FINISHED
        if steps[step].length:
            self.seek(steps, track, steps[step].begins)
        else:
            self.times[track] = 0

    def seek(self, steps: records.Steps, track: c.i64, time: c.i64) -> None:
        step: c.i64 = self.steps[track]
        length: c.i64 = steps[step].length
        if time >= length:
            time = c.remainder(time, length) if steps[step].loops else length
        self.times[track] = time
        if length and not steps[step].begins <= time < steps[step].ends:
            self.steps[track] = step_at(steps, step, time)

    def advance(self, steps: records.Steps, track: c.i64, units: c.f64) -> c.flag:
        """Let time pass, and say whether the track has just finished."""
        step: c.i64 = self.steps[track]
        if self.states[track] & (PAUSED | FINISHED) or not steps[step].length:
            return False
        time: c.i64 = self.times[track] + c.floor(min(units * self.speeds[track], 4e18) + 0.5)
        if time < steps[step].ends:
            self.times[track] = time
            return False
        self.seek(steps, track, time)
        if self.times[track] < steps[step].length:
            return False
        self.states[track] |= FINISHED
        return True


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
