"""Tests an array of points on a bitmap or, in a subclass, on anything else.

Points are checked and made 32-bit in pieces that stay in the cache, so each is read only once.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from . import arguments, bits, c, records, threads

PIECE = 256
PART = 8192


def copy_piece(items: c.Ints, count: c.i64, reach: c.i64, piece: c.Ints) -> c.flag:
    i: c.i64
    least: c.i32 = 0
    most: c.i32 = 0
    for i in range(count):
        item: c.i32 = items[i]
        piece[i] = item
        least, most = min(least, item), max(most, item)
    return -reach <= least and most <= reach


class Probe(threads.Job):
    mask: records.Bits
    left: c.i64
    top: c.i64

    def prepare(self, xy: Any, part_size: c.i64) -> c.i64:
        """Take an (n, 2) array, and count the parts."""
        dtype = xy.dtype if type(xy) is arguments.ndarray else None
        self.is_narrow, self.is_wide = dtype is arguments.INT32, dtype is arguments.INT64
        if not self.is_narrow and not self.is_wide:
            dtype = arguments.FLOAT64
        self.points = array = arguments.rows_of("xy", arguments.numbers("xy", xy, dtype), 2)
        self.ints, self.longs, self.reals = c.ints_of(array), c.longs_of(array), c.reals_of(array)
        self.total, self.part_size, self.is_doubtful = len(array), part_size, False
        self.answers: c.Array = np.empty(self.total, np.bool_)
        self.hits = c.bytes_of(self.answers)
        return (self.total + part_size - 1) // part_size

    def result(self) -> c.Array:
        if self.is_doubtful:
            arguments.coordinates("xy", self.points)
        return self.answers

    def test(self, xy: c.Ints, count: c.i64, hits: c.Bytes) -> None:
        """The points may be any 32-bit numbers."""
        bits.hit_many(self.mask, self.left, self.top, xy, count, hits)

    def narrow(self, start: c.i64, count: c.i64, piece: c.Ints) -> c.flag:
        """Says whether all the coordinates are surely within reach."""
        reach: c.i64 = c.floor(arguments.REACH)
        if self.is_narrow:
            return copy_piece(c.ints_at(self.ints, start), count, reach, piece)
        if self.is_wide:
            return arguments.narrow_all(c.longs_at(self.longs, start), count, reach, piece)
        return arguments.floor_near(c.reals_at(self.reals, start), count, piece)

    def run(self, part: c.i64, worker: c.i64) -> None:
        piece: c.Ints = c.stack_ints(2 * PIECE)
        start: c.i64 = part * self.part_size
        end: c.i64 = min(start + self.part_size, self.total)
        while start < end:
            count: c.i64 = min(end - start, PIECE)
            if not self.narrow(2 * start, 2 * count, piece):
                self.is_doubtful = True
            self.test(piece, count, c.bytes_at(self.hits, start))
            start += PIECE


def hit_many(mask: records.Bits, left: c.i64, top: c.i64, xy: Any) -> c.Array:
    """Whether each row of an (n, 2) array is solid, with the mask's corner at (left, top)."""
    probe: Probe = Probe()
    probe.mask, probe.left, probe.top = mask, left, top
    parts: c.i64 = probe.prepare(xy, PART)
    threads.run(probe, parts, threads.count(None) if parts > 4 else 1)
    return probe.result()
