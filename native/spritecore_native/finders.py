"""Pairs and sweeps among plain boxes, for callers that hold neither a world nor the GIL.

Finders own the scratch memory, and form a chain. A call takes the first that is free, so there are
as many as there have been threads at once, and only growing takes the GIL.
"""

from __future__ import annotations

import numpy as np

from . import (
    actors,
    c,
    flat_records,
    grid,
    limits,
    pairing,
    records,
    search,
    solid_records,
    solids,
    sweeps,
)

try:
    import cython
except ImportError:
    from . import flat_records as cython

REACH = limits.COORDINATE
FEW = 32
"""So few boxes are paired sooner than they are indexed."""


def box_at(xywh: c.Longs, i: c.i64) -> records.Edges:
    x: c.i64 = xywh[4 * i]
    y: c.i64 = xywh[4 * i + 1]
    return records.Edges(x, y, x + xywh[4 * i + 2], y + xywh[4 * i + 3])


def are_valid(xywh: c.Longs, count: c.i64) -> c.flag:
    i: c.i64
    for i in range(0, 4 * count, 4):
        if not solids.is_valid(xywh[i], xywh[i + 1], xywh[i + 2], xywh[i + 3]):
            return False
    return True


def few_pairs(xywh: c.Longs, count: c.i64, out: c.Longs, out_room: c.i64) -> c.i64:
    a: c.i64
    b: c.i64
    found: c.i64 = 0
    for a in range(count):
        box: records.Edges = box_at(xywh, a)
        for b in range(a + 1, count):
            if found < out_room:
                out[2 * found], out[2 * found + 1] = a, b
            found += not records.is_empty(records.common(box, box_at(xywh, b)))
    return found


def report_sweep(
    solid: solids.Solid, box: records.Edges, dx: c.i64, dy: c.i64, out: c.Reals
) -> c.i64:
    """Whether anything is met. Writes position, point, normal, fraction and owner."""
    moved: solid_records.Travel = solids.contact(solid, box, dx, dy, sweeps.NOBODY)
    pixel: records.Edges = solids.touched(solid, box, moved, sweeps.NOBODY)
    is_hit: c.flag = moved.owner != sweeps.NOTHING
    out[0], out[1] = box.left + moved.dx, box.top + moved.dy
    out[2], out[3] = pixel.left, pixel.top
    out[4], out[5] = moved.normal_x, moved.normal_y
    out[6] = solids.fraction(moved, dx, dy)
    out[7] = solid.find(pixel, sweeps.NOBODY) if is_hit else -1
    return is_hit


class Walls(solids.Solid):
    """The few boxes that lie near one sweep. Each is owned by its row."""

    entries: records.Entries
    count: c.i64

    def find(self, box: records.Edges, skip: c.i64) -> c.i64:
        i: c.i64
        for i in range(self.count):
            if not records.is_empty(records.common(box, records.box_of(self.entries, i))):
                return self.entries.rows[i]
        return sweeps.NOTHING


class Finder(pairing.Pairs):
    following: Finder

    def __init__(self) -> None:
        pairing.Pairs.__init__(self, actors.Actors(), grid.Index(), 1)
        self.walls = Walls(1)
        self.following = None  # type: ignore[assignment]
        self.claim_storage = np.zeros(16, np.int64)  # A cache line to itself.
        self.claims = c.longs_at(c.longs_of(self.claim_storage), 8)

    def claim(self, count: c.i64) -> c.flag:
        """Take this finder, with room for some boxes. If not, the next may be tried."""
        if not c.atomic_read(self.claims, 0) and c.atomic_replace(self.claims, 0, 0, 1):
            self.index.grid_count = self.index.cells_used = self.index.company = 0
            if count <= self.index.capacity or self.grow(count):
                return True
            c.atomic_swap(self.claims, 0, 0)
        elif not self.has_following():
            self.add_following()
        return False

    def grow(self, count: c.i64) -> c.flag:
        with cython.gil:
            try:
                self.index.reserve(count)
            except MemoryError:
                return False
        return True

    def has_following(self) -> c.flag:
        return c.atomic_read(self.claims, 1) != 0

    def add_following(self) -> None:
        with cython.gil:
            finder = Finder()
            # Making it may have let another thread do the same.
            if self.following is None:
                self.following = finder
            c.atomic_swap(self.claims, 1, 1)

    def enter_boxes(
        self, xywh: c.Longs, count: c.i64, end: c.i64, first_row: c.i64, area: records.Edges
    ) -> c.i64:
        """Append the boxes that overlap an area to the raw entries, and return their new end."""
        i: c.i64
        for i in range(count):
            box: records.Edges = box_at(xywh, i)
            records.put(self.index.raw, end, box, first_row + i, 0)
            end += not records.is_empty(records.common(box, area))
        return end

    def join(self, source: c.i64, target: c.i64) -> None:
        """Pair the entries of one grid with those of another, or with each other."""
        start: c.i64 = self.index.grids[source].start
        while start < self.index.grids[source].end and not self.is_stopped:
            self.meet(source, target, start, self.batch_for(0, 0))
            start += search.PART

    def flush(self, memory: c.Ints, task: c.i64, count: c.i64) -> None:
        i: c.i64
        batch: records.Batch = search.batch_at(memory, task)
        rows: c.Ints = self.index.sorted.rows
        done: c.i64 = self.counts[search.FOUND]
        for i in range(min(count, self.out_room - done)):
            a: c.i64 = rows[batch.firsts[i]]
            b: c.i64 = rows[batch.seconds[i]]
            self.out[2 * (done + i)] = min(a, b)
            self.out[2 * (done + i) + 1] = max(a, b) - self.first_count
        self.counts[search.FOUND] = done + count
        self.is_stopped = done + count > self.limit

    def pairs(
        self,
        xywh: c.Longs,
        count: c.i64,
        others: c.Longs,
        other_count: c.i64,
        limit: c.i64,
        out: c.Longs,
        out_room: c.i64,
    ) -> c.i64:
        """Count the pairs, until past `limit`, and write those that fit.

        With no others, they are the pairs within `xywh`.
        """
        a: c.i64
        b: c.i64
        if not self.claim(count + other_count):
            if not self.has_following():
                return flat_records.REFUSED
            return self.following.pairs(xywh, count, others, other_count, limit, out, out_room)
        self.out, self.out_room, self.limit = out, out_room, limit
        self.first_count = count if other_count else 0
        self.counts[search.FOUND], self.is_stopped = 0, False
        everywhere: records.Edges = records.Edges(-REACH, -REACH, 3 * REACH, 3 * REACH)
        middle: c.i64 = self.enter_boxes(xywh, count, 0, 0, everywhere)
        end: c.i64 = self.enter_boxes(others, other_count, middle, count, everywhere)
        self.index.arrange(0, middle, grid.MOST_GRIDS)
        first_grids: c.i64 = self.index.grid_count
        self.index.arrange(middle, end, grid.MOST_GRIDS)
        self.index.fill(False, False)
        for a in range(first_grids):
            for b in range(first_grids if other_count else a, self.index.grid_count):
                if a == b or self.join_cost(a, b) <= self.join_cost(b, a):
                    self.join(a, b)
                else:
                    self.join(b, a)
        found: c.i64 = self.counts[search.FOUND]
        c.atomic_swap(self.claims, 0, 0)
        return found

    def cast(
        self, xywh: c.Longs, count: c.i64, box: records.Edges, dx: c.i64, dy: c.i64, out: c.Reals
    ) -> c.i64:
        """`report_sweep` among boxes."""
        if not self.claim(count):
            if not self.has_following():
                return flat_records.REFUSED
            return self.following.cast(xywh, count, box, dx, dy, out)
        self.walls.entries = self.index.raw
        self.walls.count = self.enter_boxes(xywh, count, 0, 0, solid_records.stretched(box, dx, dy))
        is_hit: c.i64 = report_sweep(self.walls, box, dx, dy, out)
        c.atomic_swap(self.claims, 0, 0)
        return is_hit
