"""Which frame of its character each walker shows, and which walkers a camera sees."""

from __future__ import annotations

from typing import Any

import numpy as np

from . import c, walking
from . import walk_records as w


class Gaits:
    """The tables of a level's characters.

    extents: for each character, its first frame, its frame count, and a frame's offset and size.
    walks: for each character and facing, the idle frame, the first step and the number of steps.
    step_frames, step_ends: each step's frame, and the pixels walked by its end.
    """

    def __init__(self, extents: Any, walks: Any, step_frames: Any, step_ends: Any) -> None:
        self.storage = tuple(
            [np.array(t, np.int64) for t in (extents, walks, step_frames, step_ends)]
        )
        self.extents, self.walks = c.longs_of(self.storage[0]), c.longs_of(self.storage[1])
        self.step_frames, self.step_ends = c.longs_of(self.storage[2]), c.longs_of(self.storage[3])

    def frame_of(self, town: walking.Town, i: c.i64) -> c.i64:
        """Followers keep step with the head of their line."""
        row: c.Longs = walking.row_of(town, i)
        head: c.Longs = walking.row_of(town, row[w.HEAD])
        walk: c.Longs = c.longs_at(self.walks, 3 * (4 * row[w.CHARACTER] + row[w.FACING]))
        if row[w.SHOWN] >= 0:
            return row[w.SHOWN]
        if head[w.STEPPED_UNTIL] <= town.time and walking.is_at_target(head):
            return walk[0]
        low: c.i64 = walk[1]
        high: c.i64 = walk[1] + walk[2] - 1
        walked: c.i64 = head[w.STEPS] % self.step_ends[high]
        while low < high:
            middle: c.i64 = (low + high) >> 1
            low, high = (middle + 1, high) if self.step_ends[middle] <= walked else (low, middle)
        return self.step_frames[low]

    def in_view(
        self, town: walking.Town, left: c.i64, top: c.i64, width: c.i64, height: c.i64
    ) -> c.Array:
        """Back to front, rows of x and y in the view, the frame among all, and the lucency."""
        i: c.i64
        count: c.i64 = 0
        table = np.empty((town.count, 4), np.int64)
        out: c.Longs = c.longs_of(table)
        for i in range(town.count):
            row: c.Longs = walking.row_of(town, i)
            extent: c.Longs = c.longs_at(self.extents, 6 * row[w.CHARACTER])
            x: c.i64 = row[w.X] - left
            y: c.i64 = row[w.Y] - top
            if not (-extent[4] < x + extent[2] < width and -extent[5] < y + extent[3] < height):
                continue
            frame: c.i64 = self.frame_of(town, i)
            if row[w.VISIBLE] and frame < extent[1]:
                out[4 * count], out[4 * count + 1] = x, y
                out[4 * count + 2], out[4 * count + 3] = extent[0] + frame, row[w.LUCENT]
                count += 1
        return table.take(table[:count, 1].argsort(kind="stable"), 0)
