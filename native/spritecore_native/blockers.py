"""The compiled part of `spritecore.Obstacles`: a world's actors as something solid.

It searches the index that the world keeps for its own queries, and stops at the first find.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from . import actors, c, fields, queries, records, scanning, scene, shapes, solids, sweeps

try:
    import cython
except ImportError:
    from . import c as cython

# Past every actor, and within 32 bits.
FAR = 0x7FFF_0000


class Blockers(solids.Solid):
    """`excused` is None, or the ids of actors that do not count."""

    world: scene.Scene

    def __init__(
        self, world: scene.Scene, terrain: sweeps.Barrier, layer: Any, test: Any, excused: Any
    ) -> None:
        if getattr(self, "world", None) is not None:
            raise TypeError("these Obstacles have been set up already")
        solids.Solid.__init__(self, world.threads)
        self.layer, self._is_pixels = fields.layer_bits("layer", layer), scene.is_pixel_test(test)
        self.table: actors.Actors = world._table
        self.finder: queries.Queries = world._queries
        self.excused_ids, self.has_excused = excused, excused is not None
        self.world, self._terrain = world, terrain

    # A subclass may use itself before __init__.
    @cython.nonecheck(True)  # type: ignore[untyped-decorator]
    def enter(self, searches: c.i64) -> None:
        is_first: c.flag = self.table.guard.share()  # A mover's platforms may be of the same world.
        try:
            if is_first:
                self.finder.refresh(searches)
            if self.has_excused:
                self.excuse()
            self._terrain.enter(searches)
        except BaseException:
            self.table.guard.leave()
            raise

    def leave(self) -> None:
        self._terrain.leave()
        self.table.guard.leave()

    def excuse(self) -> None:
        i: c.i64
        row: c.i64 = 0
        ids: c.Longs = c.longs_of(self.excused_ids)
        self.excused_storage = np.zeros(self.table.count + 1, np.uint8)
        self.excused = c.bytes_of(self.excused_storage)
        for i in range(len(self.excused_ids)):
            row = self.table.find(ids[i], row + 1)
            self.excused[row + 1] = 1

    def scan(
        self,
        start: c.i64,
        end: c.i64,
        box: records.Edges,
        skip: c.i64,
        is_exact: c.flag,
        best: c.i64,
    ) -> c.i64:
        """Improve on `best`, a row or -1, from a run of the index."""
        i: c.i64
        entries: records.Entries = self.finder.index.sorted
        for i in range(start, end):
            if records.is_empty(records.common(records.box_of(entries, i), box)):
                continue
            row: c.i64 = entries.rows[i]
            if (
                (best < 0 or row < best)
                and self.table.layers[row] & self.layer
                and self.table.ids[row] != skip
                and not (self.has_excused and self.excused[row + 1])
                and (
                    not is_exact or shapes.touches_box(self.table, row, box)
                    if self._is_pixels
                    else not records.is_empty(records.common(shapes.bounds(self.table, row), box))
                )
            ):
                best = row
                if is_settled(box, best):
                    break
        return best

    def probe(
        self, cells: records.Grid, box: records.Edges, skip: c.i64, is_exact: c.flag, best: c.i64
    ) -> c.i64:
        band: c.i64
        span: records.Edges = scanning.cells_near(cells, box)
        columns: c.i64 = span.right - span.left
        if records.is_empty(span):
            return best
        if scanning.probe_cost(cells, columns, span.bottom - span.top) >= cells.end - cells.start:
            return self.scan(cells.start, cells.end, box, skip, is_exact, best)
        for band in range(span.top, span.bottom):
            key: c.i64 = band * cells.stride + span.left
            if cells.wraps:
                key = c.remainder(key, cells.size)
            last: c.i64 = min(key + columns, cells.size)
            best = self.scan(cells.starts[key], cells.starts[last], box, skip, is_exact, best)
            if last < key + columns:
                last = key + columns - cells.size
                best = self.scan(cells.starts[0], cells.starts[last], box, skip, is_exact, best)
            if is_settled(box, best):
                break
        return best

    def row_in(self, box: records.Edges, skip: c.i64, is_exact: c.flag) -> c.i64:
        """An actor in a box, or -1. Unless `is_exact`, one whose pixels are only near will do."""
        number: c.i64
        box = records.common(box, records.Edges(-FAR, -FAR, FAR, FAR))
        start: c.i64 = self.finder.listed_start
        best: c.i64 = self.scan(start, self.finder.listed_end, box, skip, is_exact, -1)
        for number in range(self.finder.index.grid_count):
            if not is_settled(box, best):
                best = self.probe(self.finder.index.grids[number], box, skip, is_exact, best)
        return best

    def find(self, box: records.Edges, skip: c.i64) -> c.i64:
        owner: c.i64 = self._terrain.find(box, skip)
        if owner != sweeps.NOTHING:
            return owner
        row: c.i64 = self.row_in(box, skip, True)
        return sweeps.NOTHING if row < 0 else self.table.ids[row]

    def is_near(self, box: records.Edges, skip: c.i64) -> c.flag:
        is_small: c.flag = not sweeps.is_large(box)
        return self._terrain.is_near(box, skip) or self.row_in(box, skip, is_small) >= 0

    def depth(self, x: c.i64, y: c.i64, skip: c.i64) -> c.i64:
        row: c.i64 = self.row_in(records.Edges(x, y, x + 1, y + 1), skip, True)
        return self._terrain.depth(x, y, skip) + (row >= 0)


def is_settled(box: records.Edges, best: c.i64) -> c.flag:
    """Any actor answers for a box. A single pixel belongs to the oldest, as callers are told."""
    return best >= 0 and (box.right - box.left > 1 or box.bottom - box.top > 1)
