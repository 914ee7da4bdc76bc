"""Keeps a spatial index of every actor up to date between queries.

An actor that has changed is struck from its grid and listed at the end. When many have, all are
only listed. Grids are built afresh once scanning the list has cost as much as building them.
"""

from __future__ import annotations

from . import actors, c, gathering, grid, records, scanning, search, shapes

try:
    import cython
except ImportError:
    from . import c as cython

# Building grids costs about as much as scanning every actor this many times.
LIST_SCANS = 32
# No actor reaches further from the origin, however it is transformed.
EDGE = 1 << 30


class Follower(scanning.Scanner):
    def __init__(self, table: actors.Actors, index: grid.Index, thread_count: c.i64) -> None:
        search.Search.__init__(self, table, index, thread_count)
        self.gatherer = gathering.Gatherer(table, index, thread_count)
        self.listed_start = self.listed_end = self.debt = 0
        self.has_places = False

    def refresh(self, query_count: c.i64) -> None:
        i: c.i64
        changes: c.i64 = self.table.change_count
        if changes < 0 or max(self.listed_end + changes, self.table.count) > self.index.capacity:
            self.debt = query_count * self.table.count
            self.rebuild(self.debt > LIST_SCANS * self.table.count)
            return
        self.debt += query_count * (self.listed_end - self.listed_start + changes)
        if self.debt > LIST_SCANS * self.table.count:
            self.rebuild(True)
            return
        for i in range(changes):
            self.relist(self.table.changes[i])
        self.table.change_count = 0

    def rebuild(self, has_grids: c.flag) -> None:
        self.table.change_count = -1
        self.index.reserve(self.table.count + min(self.table.count >> 3, 4096) + 16)
        count: c.i64 = self.gatherer.add_actors(gathering.EXTENT, 0, 0)
        if has_grids:
            with cython.nogil:
                self.index.arrange(0, count, grid.MOST_GRIDS)
                self.index.fill(False, False)
            self.debt = 0
        else:
            self.index.raw, self.index.sorted = self.index.sorted, self.index.raw
        self.listed_start, self.listed_end = count if has_grids else 0, count
        self.has_places = False
        self.table.change_count = 0

    def find_places(self) -> None:
        """The index's keys are done with, so they now say where each actor's entry is."""
        i: c.i64
        places: c.Ints = self.index.keys
        for i in range(self.index.capacity):
            places[i] = -1
        for i in range(self.listed_end):
            places[self.index.sorted.rows[i]] = i
        self.has_places = True

    def relist(self, row: c.i64) -> None:
        if not self.has_places:
            self.find_places()
        place: c.i64 = self.index.keys[row]
        if place >= 0:
            self.index.sorted.rights[place] = -EDGE  # Left of every box.
        box: records.Edges = shapes.extent(self.table, row)
        if records.is_empty(box):
            return
        if place < self.listed_start:
            place = self.index.keys[row] = self.listed_end
            self.listed_end += 1
        records.put(self.index.sorted, place, box, row, 0)
