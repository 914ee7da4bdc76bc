"""The table of actors. Rows are in the order of spawning, which is also the order of ids.

A removed actor's row stays, marked dead, until dead rows outnumber the rest.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from . import c, guard, lanes, library, limits, records, tracks
from .errors import LimitError

# Bits of an actor's state.
DEAD = 1
HIDDEN = 2
POSED = 4  # It is scaled, turned or skewed, or has a quad.
LAYERED = 8  # It runs more than one animation.
SMOOTH = 16
ANTIALIAS = 32
HAS_QUAD = 64
BILINEAR = 128

MOST_CHANGES = 2048

COLUMNS = {
    "ids": "i8",
    "eras": "i8",  # Tells apart the actors that one id has named. See `tracks.PROCESS`.
    "xy": "2f8",
    "corners": "2i4",  # xy, floored.
    "looks": "i4",  # Of the primary animation.
    "heads": "i4",  # The primary track, or 0 while one still frame needs none.
    "layers": "u4",
    "states": "i4",
    "depths": "f8",
    "poses": "4f8",
    "opacities": "f8",
    "blends": "u1",
    "mixings": "u1",
    "tints": "u4",
    "dark_tints": "u4",
    "palettes": "i4",
}


class Actors:
    def __init__(self) -> None:
        self.guard = guard.Guard("World")
        self.library = library.Library()
        self.tracks = tracks.Tracks()
        self.count = self.dead = self.next_id = 0
        self.tidy_weight = 0
        self.has_depths = False
        # Rows changed since the spatial index last looked, or -1 if it must start afresh.
        self.change_count = -1
        self.change_storage = np.empty(MOST_CHANGES, np.int32)
        self.changes = c.ints_of(self.change_storage)
        self.adopt({name: np.zeros(0, dtype) for name, dtype in COLUMNS.items()})

    def adopt(self, columns: c.Table) -> None:
        self.columns: dict[str, c.Array] = columns
        self.capacity = len(columns["ids"])
        self.ids = c.longs_of(columns["ids"])
        self.eras = c.longs_of(columns["eras"])
        self.xy = c.reals_of(columns["xy"])
        self.corners = c.ints_of(columns["corners"])
        self.looks = c.ints_of(columns["looks"])
        self.heads = c.ints_of(columns["heads"])
        self.layers = c.pixels_of(columns["layers"])
        self.states = c.ints_of(columns["states"])
        self.depths = c.reals_of(columns["depths"])
        self.depth_bits = c.words_of(columns["depths"])
        self.poses = c.reals_of(columns["poses"])
        self.opacities = c.reals_of(columns["opacities"])
        self.blends = c.bytes_of(columns["blends"])
        self.tints = c.pixels_of(columns["tints"])
        self.mixings = c.bytes_of(columns["mixings"])
        self.dark_tints = c.pixels_of(columns["dark_tints"])
        self.palettes = c.ints_of(columns["palettes"])
        self.quads = c.reals_of(columns["quads"]) if "quads" in columns else c.NO_REALS

    def reserve_quads(self) -> None:
        """Quads are wide and rare, so a world has no column for them until it needs one."""
        if "quads" not in self.columns:
            self.adopt(self.columns | {"quads": np.zeros((self.capacity, 4, 2))})

    def reserve(self, more: c.i64) -> None:
        if self.count + more <= self.capacity:
            return
        if self.count - self.dead + more > limits.ACTORS:
            raise LimitError(f"a world holds at most {limits.ACTORS:,} actors")
        self.adopt(tracks.grown(self.columns, self.count, self.count + more))

    def append(self, step: c.i64) -> c.i64:
        """A new actor at the origin. Room for it, and for a track, has been reserved."""
        row: c.i64 = self.count
        self.count += 1
        self.ids[row], self.eras[row] = self.next_id, self.tracks.current_era()
        self.next_id += 1
        self.looks[row] = 4 * step
        self.heads[row] = self.states[row] = self.palettes[row] = 0
        self.layers[row] = 1
        self.depths[row] = self.poses[4 * row + 2] = self.poses[4 * row + 3] = 0
        self.opacities[row] = self.poses[4 * row] = self.poses[4 * row + 1] = 1
        self.blends[row] = self.mixings[row] = 0
        self.dark_tints[row] = c.shift_left(255, 24)
        self.tints[row] = c.low_bits(32)
        self.move(row, 0, 0)
        if self.library.steps[step].length:
            self.start_primary(row, step)
        return row

    def start_primary(self, row: c.i64, step: c.i64) -> None:
        """Give an actor that has no track its first. Room for it has been reserved."""
        self.heads[row] = self.tracks.start(self.library.steps, step, row)
        self.show_tracks(row)

    def remove(self, row: c.i64) -> None:
        if self.states[row] & DEAD:
            return
        while self.heads[row]:
            self.heads[row] = self.tracks.release(self.heads[row])
        self.states[row] = DEAD | HIDDEN
        self.looks[row] = self.palettes[row] = 0
        self.layers[row] = 0
        self.dead += 1
        self.changed(row)

    def compact(self) -> None:
        """Drop dead rows, once there are enough of them to pay for it."""
        row: c.i64
        if 2 * self.dead <= self.count + 32:
            return
        living = self.living_rows(0, self.count - self.dead).astype(np.intp)
        for column in self.columns.values():
            column[: len(living)] = column.take(living, axis=0)
        self.columns["looks"][len(living) : self.count] = 0  # Vector loads reach past the end.
        self.count, self.dead = len(living), 0
        self.change_count = -1
        for row in range(self.count if self.tracks.live else 0):
            track: c.i64 = self.heads[row]
            while track:
                self.tracks.owners[track], track = row, self.tracks.following[track]

    def living_rows(self, row: c.i64, most: c.i64) -> c.Array:
        """The rows of the living from one on, but no more than `most` of them."""
        result = np.empty(most + 8, np.int32)
        rows: c.Ints = c.ints_of(result)
        count: c.i64 = 0
        first: c.i64 = row & -lanes.WIDTH
        wanted: c.u64 = ~c.low_bits(row - first)
        while first < self.count and count < most:
            dead: lanes.Lanes = lanes.both(lanes.load_ints(self.states, first), lanes.splat(DEAD))
            wanted &= lanes.to_bits(lanes.equal(dead, lanes.splat(0)))
            count = lanes.append(rows, count, first, lanes.first_bits(wanted, self.count - first))
            first, wanted = first + lanes.WIDTH, c.low_bits(64)
        return result[: min(count, most)]

    def living_ids(self) -> c.Array:
        ids = self.columns["ids"][: self.count]
        return ids.take(self.living_rows(0, self.count - self.dead)) if self.dead else ids.copy()

    def tidy(self) -> None:
        """Let go of art that no actor shows, once enough has been added to pay for it.

        This renumbers steps and palettes, so a call does it before it adds any.
        """
        if self.library.weight <= 2 * self.tidy_weight + 64 * self.count + (1 << 22):
            return
        old: library.Library = self.library
        new: library.Library = library.Library()
        looks, palettes = (
            self.columns["looks"][: self.count],
            self.columns["palettes"][: self.count],
        )
        steps = self.tracks.columns["steps"][: self.tracks.used]
        new_looks = new.copy_steps(old, looks >> 2) << 2 | looks & 3
        new_steps, new_palettes = new.copy_steps(old, steps), new.copy_palettes(old, palettes)
        looks[:], steps[:], palettes[:] = new_looks, new_steps, new_palettes
        self.library, self.tidy_weight = new, new.weight

    def find(self, actor_id: c.i64, guess: c.i64) -> c.i64:
        """The row of a living actor, or -1."""
        row: c.i64 = guess
        if not (0 <= row < self.count and self.ids[row] == actor_id):
            if not self.count or not self.ids[0] <= actor_id <= self.ids[self.count - 1]:
                return -1
            # Ids rise by at least 1 a row, which leaves only as many choices as there are gaps.
            row = max(self.count - 1 - (self.ids[self.count - 1] - actor_id), 0)
            choices: c.i64 = min(actor_id - self.ids[0], self.count - 1) - row + 1
            while choices > 1:
                half: c.i64 = choices >> 1
                row += half if self.ids[row + half] <= actor_id else 0
                choices -= half
        return row if self.ids[row] == actor_id and not self.states[row] & DEAD else -1

    def find_many(self, ids: c.Longs, count: c.i64, rows: c.Ints) -> c.i64:
        """`find` for each id, and return how many were found before the first that was not."""
        i: c.i64
        row: c.i64 = -1
        has_gaps: c.flag = not self.count or self.ids[self.count - 1] - self.ids[0] >= self.count
        for i in range(count):
            row = self.find(ids[i], row + 1 if has_gaps else max(ids[i], 0) - self.ids[0])
            if row < 0:
                return i
            rows[i] = row
        return count

    def find_born(self, actor_id: c.i64, era: c.i64, guess: c.i64) -> c.i64:
        """Like `find`, for the one actor that got this id in an era."""
        row: c.i64 = self.find(actor_id, guess)
        return row if row >= 0 and self.eras[row] == era else -1

    def missing(self, actor_id: Any) -> Any:
        """The error for an id that names no actor."""
        cause = "was removed" if 0 <= actor_id < self.next_id else "is not in this world"
        if cause == "was removed" and self.find(actor_id, 0) >= 0:
            cause = "was undone by a restore, and its id now names another"
        return KeyError(f"actor {actor_id} {cause}")

    def changed(self, row: c.i64) -> None:
        """Note that an actor may now cover other pixels."""
        count: c.i64 = self.change_count
        if count == MOST_CHANGES:
            self.change_count = -1
        elif count == 0 or (count > 0 and self.changes[count - 1] != row):
            self.changes[count] = row
            self.change_count += 1

    def move(self, row: c.i64, x: c.f64, y: c.f64) -> None:
        self.xy[2 * row], self.xy[2 * row + 1] = x, y
        self.corners[2 * row], self.corners[2 * row + 1] = c.floor_small(x), c.floor_small(y)
        self.changed(row)

    def show(self, row: c.i64, step: c.i64) -> None:
        """Put the primary animation at the beginning of a step, of its own reel or another."""
        if self.heads[row]:
            self.tracks.jump(self.library.steps, self.heads[row], step)
            self.show_tracks(row)
        elif self.library.steps[step].length:
            self.start_primary(row, step)
        else:
            self.looks[row] = 4 * step | self.looks[row] & 3
            self.changed(row)

    def show_tracks(self, row: c.i64) -> None:
        """Bring an actor's row into line with its tracks."""
        head: c.i64 = self.heads[row]
        self.looks[row] = 4 * self.tracks.steps[head] | self.looks[row] & 3
        self.tracks.states[head] = self.tracks.states[head] | tracks.PRIMARY
        self.states[row] &= ~LAYERED
        self.states[row] |= LAYERED if self.tracks.following[head] else 0
        self.changed(row)

    def stop(self, row: c.i64, track: c.i64) -> None:
        """End one of an actor's tracks."""
        if self.heads[row] == track:
            self.heads[row] = self.tracks.release(track)
        else:
            before: c.i64 = self.heads[row]
            while self.tracks.following[before] != track:
                before = self.tracks.following[before]
            self.tracks.following[before] = self.tracks.release(track)
        self.show_tracks(row)

    def shows(self, row: c.i64, layers: c.u32) -> c.flag:
        """Whether an actor is drawn. Asking for all layers also finds actors that are on none."""
        is_chosen: c.flag = self.layers[row] & layers != 0 or layers == c.low_bits(32)
        return is_chosen and not self.states[row] & HIDDEN

    def look_of(self, row: c.i64, track: c.i64) -> c.i64:
        """The look that one of an actor's tracks shows, or -1 at the end of the list."""
        return 4 * self.tracks.steps[track] | self.looks[row] & 3 if track else -1

    def __getstate__(self) -> tuple[Any, ...]:
        """The library itself, which only ever grows, and then copies of all else."""
        with self.guard:
            counts = self.count, self.dead, self.next_id, self.tidy_weight, self.has_depths
            return self.library, tracks.saved(self.columns, self.count), self.tracks.save(), counts

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        with self.guard:
            # Memory is taken first, so that running out of it changes nothing.
            columns = tracks.with_room(self.columns, state[1])
            self.tracks.load(state[2])
            tracks.refill(columns, self.count, state[1])
            self.adopt(columns)
            self.library = state[0]
            self.count, self.dead, self.next_id, self.tidy_weight, self.has_depths = state[3]
            self.change_count = -1

    def __reduce__(self) -> tuple[Any, ...]:
        return Actors, (), self.__getstate__()

    def pose_of(self, row: c.i64) -> records.Pose:
        pose: c.Reals = c.reals_at(self.poses, 4 * row)
        return records.Pose(pose[0], pose[1], pose[2], pose[3])

    def quad_of(self, row: c.i64) -> c.Reals:
        return c.reals_at(self.quads, 8 * row)
