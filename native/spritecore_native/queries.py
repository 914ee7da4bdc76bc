"""Finds the actors at points, in boxes, under a mask or touching other actors.

The index is kept between queries. An actor that has changed since is struck from its grid and
listed at the end, and the index is built afresh once that list has cost as much as building it.
"""

from __future__ import annotations

import numpy as np

from . import actors, arguments, c, grid, placing, records, sampler, search, shapes, sorting

try:
    import cython
except ImportError:
    from . import c as cython

# What the queries are.
POINTS = 0
BOXES = 1
ACTORS = 2
MASK = 3
# Which of the actors that a query meets are wanted.
ALL = 0
OLDEST = 1
FRONTMOST = 2
PART = 512


class Queries(search.Search):
    def __init__(self, table: actors.Actors, index: grid.Index, thread_count: c.i64) -> None:
        search.Search.__init__(self, table, index, thread_count)
        self.sorter = sorting.Sorter()
        self.listed_start = self.listed_end = self.debt = 0
        self.form = self.query_count = self.wanted = self.layers = 0
        self.is_pixels = False
        self.single_storage = np.zeros(4, np.int32), np.zeros(1, np.int64)
        self.single = c.ints_of(self.single_storage[0])
        self.single_pick = c.longs_of(self.single_storage[1])

    def extent(self, row: c.i64) -> records.Edges:
        return shapes.around(shapes.solid_box(self.table, row), shapes.bounds(self.table, row))

    def refresh(self, query_count: c.i64) -> None:
        i: c.i64
        changes: c.i64 = self.table.change_count
        self.debt += query_count * (self.listed_end - self.listed_start + changes)
        if (
            changes < 0
            or self.debt > 64 * self.table.count
            or max(self.listed_end + changes, self.table.count) > self.index.capacity
        ):
            self.table.change_count = -1
            self.index.reserve(self.table.count + min(self.table.count >> 3, 4096) + 16)
            with cython.nogil:
                self.rebuild()
        else:
            for i in range(changes):
                self.relist(self.table.changes[i])
        self.table.change_count = 0

    def rebuild(self) -> None:
        i: c.i64
        row: c.i64
        count: c.i64 = 0
        for row in range(self.table.count):
            box: records.Edges = self.extent(row)
            records.put(self.index.raw, count, box, row, 0)
            count += not records.is_empty(box)
        self.index.arrange(0, count, grid.MOST_GRIDS)
        # The keys are done with, so they now say where each actor's entry is.
        for row in range(self.index.capacity):
            self.index.keys[row] = -1
        for i in range(count):
            self.index.keys[self.index.sorted.rows[i]] = i
        self.listed_start = self.listed_end = count
        self.debt = 0

    def relist(self, row: c.i64) -> None:
        place: c.i64 = self.index.keys[row]
        if place >= 0:
            self.index.sorted.rights[place] = -0x7FFFFFFF  # Left of every box.
        box: records.Edges = self.extent(row)
        if records.is_empty(box):
            return
        if place < self.listed_start:
            place = self.index.keys[row] = self.listed_end
            self.listed_end += 1
        records.put(self.index.sorted, place, box, row, 0)

    def box_of(self, query: c.i64) -> records.Edges:
        if self.form == ACTORS:
            row: c.i64 = self.values[query]
            return (
                shapes.solid_box(self.table, row)
                if self.is_pixels
                else shapes.bounds(self.table, row)
            )
        if self.form == MASK:
            return self.placed.solid_box
        item: c.Ints = c.ints_at(self.values, 4 * query if self.form == BOXES else 2 * query)
        size: records.Edges = records.Edges(0, 0, 1, 1)
        if self.form == BOXES:
            size = records.Edges(0, 0, item[2], item[3])
        return records.moved(size, item[0], item[1])

    def run(self, part: c.i64, worker: c.i64) -> None:
        query: c.i64
        number: c.i64
        count: c.i64 = 0
        batch: records.Batch = self.batch_for(part, worker)
        for query in range(part * PART, min((part + 1) * PART, self.query_count)):
            box: records.Edges = self.box_of(query)
            if records.is_empty(box) or self.is_over():
                continue
            for number in range(self.index.grid_count):
                count = self.probe(self.index.grids[number], 0, box, query, batch, count)
            if self.listed_start < self.listed_end:
                count = search.scan(
                    self,
                    self.index.sorted,
                    self.listed_start,
                    self.listed_end,
                    box,
                    query,
                    batch,
                    count,
                )
        self.flush(batch.firsts, batch.part, count)

    def sift(self, batch: records.Batch, count: c.i64) -> c.i64:
        i: c.i64
        kept: c.i64 = 0
        tests: c.i64 = 0
        for i in range(count):
            query: c.i64 = batch.firsts[i]
            row: c.i64 = self.index.sorted.rows[batch.seconds[i]]
            if self.form == ACTORS and row == self.values[query]:
                continue
            if self.wanted != ALL:
                if self.is_better(row, self.choices[query]):
                    tests += 1
                    if self.is_met(query, row):
                        self.choices[query] = row
            elif self.table.layers[row] & self.layers:
                tests += 1
                if self.is_met(query, row):
                    batch.firsts[kept], batch.seconds[kept] = query, row
                    kept += 1
        if self.is_pixels:
            c.atomic_add(self.counts, search.PIXEL_TESTS, tests)
        return kept

    def is_met(self, query: c.i64, row: c.i64) -> c.flag:
        if not self.is_pixels:
            box: records.Edges = shapes.bounds(self.table, row)
            if self.form == MASK:
                return sampler.touch_box(self.look, self.placed, box)
            return not records.is_empty(records.common(box, self.box_of(query)))
        if self.form == ACTORS:
            return shapes.touches(self.table, self.values[query], row)
        if self.form == MASK:
            return shapes.touches_look(self.table, row, self.look, self.placed)
        return shapes.touches_box(self.table, row, self.box_of(query))

    def is_better(self, row: c.i64, best: c.i64) -> c.flag:
        if self.wanted == OLDEST:
            return self.table.layers[row] & self.layers != 0 and (best < 0 or row < best)
        depths: c.Reals = self.table.depths
        return self.table.shows(row, self.layers) and (
            best < 0 or depths[row] > depths[best] or (depths[row] == depths[best] and row > best)
        )

    def ask(
        self, form: c.i64, values: c.Ints, count: c.i64, is_pixels: c.flag, layers: c.u32
    ) -> None:
        """Set the queries that the next call answers."""
        self.refresh(count)
        self.form, self.values, self.query_count = form, values, count
        self.is_pixels, self.layers, self.wanted = is_pixels, layers, ALL

    def ask_mask(
        self, mask: records.Bits, x: c.i64, y: c.i64, is_pixels: c.flag, layers: c.u32
    ) -> None:
        self.ask(MASK, self.single, 1, is_pixels, layers)
        box: records.Edges = records.Edges(0, 0, mask.width, mask.height)
        blank: records.Look = self.table.library.looks[0]
        self.look = records.Look(
            mask,
            box,
            box,
            records.NO_DECALS,
            False,
            False,
            mask.width,
            mask.height,
            c.NO_PIXELS,
            c.NO_BYTES,
            0,
            0,
            0,
            blank.boxes,
            0,
        )
        self.placed = placing.place_plain(self.look, x, y)

    def sort_answers(self, limit: c.i64) -> c.i64:
        """Leave each answer's query in the top half of a sorted key, and its row in the item."""
        part: c.i64
        i: c.i64
        found: c.i64 = self.collect(
            (self.query_count + PART - 1) // PART, self.query_count > PART, limit
        )
        self.sorter.reserve(found)
        count: c.i64 = 0
        with cython.nogil:
            for part in range(self.parts):
                place: c.i64 = self.chains[2 * part]
                while place:
                    piece: c.Ints = c.ints_at(self.store, place)
                    for i in range(piece[1]):
                        query: c.i64 = piece[2 + i]
                        self.sorter.items[count] = piece[2 + piece[1] + i]
                        self.sorter.keys[count] = query << 32 | self.sorter.items[count]
                        count += 1
                    place = piece[0]
            self.sorter.sort(found)
        return found

    def answer(self, limit: c.i64) -> c.Array:
        """Rows of (query, id), sorted."""
        i: c.i64
        found: c.i64 = self.sort_answers(limit)
        result = arguments.empty((found, 2), arguments.INT64)
        out: c.Longs = c.longs_of(result)
        for i in range(found):
            out[2 * i], out[2 * i + 1] = (
                self.sorter.keys[i] >> 32,
                self.table.ids[self.sorter.items[i]],
            )
        return result

    def answer_one(self) -> c.Array:
        i: c.i64
        found: c.i64 = self.sort_answers(search.NO_LIMIT)
        result = arguments.empty(found, arguments.INT64)
        out: c.Longs = c.longs_of(result)
        for i in range(found):
            out[i] = self.table.ids[self.sorter.items[i]]
        return result

    def choose(self, out: c.Longs, wanted: c.i64) -> None:
        """One id for each query, or -1."""
        i: c.i64
        self.choices, self.wanted = out, wanted
        for i in range(self.query_count):
            out[i] = -1
        self.execute((self.query_count + PART - 1) // PART, self.query_count > PART, 0, False)
        for i in range(self.query_count):
            if out[i] >= 0:
                out[i] = self.table.ids[out[i]]
                self.counts[search.FOUND] += 1
