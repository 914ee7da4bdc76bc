"""Finds the actors at points, in boxes, under a mask or touching other actors."""

from __future__ import annotations

import numpy as np

from . import (
    actors,
    arguments,
    c,
    grid,
    placing,
    records,
    sampler,
    scanning,
    search,
    shapes,
    threads,
    upkeep,
)

# What the queries are.
POINTS = 0
BOXES = 1
ACTORS = 2
MASK = 3
# Which of the actors that a query meets are wanted.
ALL = 0
OLDEST = 1
FRONTMOST = 2
BOX_ROOM = 272  # For a task's boxes, and for a vector load that starts on the last.


class Queries(upkeep.Follower):
    def __init__(self, table: actors.Actors, index: grid.Index, thread_count: c.i64) -> None:
        upkeep.Follower.__init__(self, table, index, thread_count)
        self.form = self.query_count = self.wanted = self.layers = 0
        self.is_pixels = False
        self.single_storage = np.zeros(4, np.int32), np.zeros(1, np.int64)
        self.single = c.ints_of(self.single_storage[0])
        self.single_pick = c.longs_of(self.single_storage[1])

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

    def task_count(self) -> c.i64:
        return c.quotient(self.query_count + search.PART - 1, search.PART)

    def perform(self, batch: records.Batch) -> None:
        i: c.i64
        start: c.i64 = batch.part * search.PART
        end: c.i64 = min(start + search.PART, self.query_count)
        for i in range(start, start if self.wanted == ALL else end):
            self.choices[i] = -1
        self.find(start, end - start, batch)
        found: c.i64 = 0
        for i in range(start, start if self.wanted == ALL or not self.table.count else end):
            found += self.choices[i] >= 0
            self.choices[i] = self.table.ids[max(self.choices[i], 0)] | self.choices[i] >> 63
        self.tally_of(batch.firsts)[search.FOUND] += found

    def find(self, start: c.i64, total: c.i64, batch: records.Batch) -> None:
        """A candidate's first is the place of its query within the task."""
        i: c.i64
        edge: c.i64 = upkeep.EDGE
        everywhere: records.Edges = records.Edges(-edge, -edge, edge, edge)
        boxes: records.Entries = grid.entries_in(c.stack_ints(6 * BOX_ROOM), BOX_ROOM)
        for i in range(total):
            records.put(boxes, i, records.common(self.box_of(start + i), everywhere), 0, 0)
        count: c.i64 = 0
        for i in range(self.index.grid_count):
            count = self.probe_many(self.index.grids[i], boxes, 0, total, batch, count)
        for i in range(total if self.listed_start < self.listed_end else 0):
            box: records.Edges = records.box_of(boxes, i)
            if not records.is_empty(box):
                entries: records.Entries = self.index.sorted
                count = scanning.scan(
                    self, entries, self.listed_start, self.listed_end, box, i, batch, count
                )
        self.flush(batch.firsts, batch.part, count)

    def sift(self, batch: records.Batch, count: c.i64) -> c.i64:
        """Leaves queries and rows."""
        i: c.i64
        count = self.keep_eligible(batch, count)
        tests: c.i64 = count
        kept: c.i64 = 0
        if self.form == POINTS and self.is_pixels:
            kept = self.keep_hit(batch, count)
        else:
            for i in range(count):
                query: c.i64 = batch.firsts[i]
                row: c.i64 = batch.seconds[i]
                if self.wanted == OLDEST and 0 <= self.choices[query] < row:
                    tests -= 1
                    continue
                if i & 127 == 127 and self.is_pixels and self.is_interrupted():
                    return 0
                is_met: c.flag = self.is_met(query, row)
                batch.firsts[kept], batch.seconds[kept] = query, row
                kept += is_met
                if self.wanted == OLDEST:
                    self.choices[query] = row if is_met else self.choices[query]
        if self.is_pixels:
            self.tally_of(batch.firsts)[search.PIXEL_TESTS] += tests
        if self.wanted == FRONTMOST:
            self.choose_frontmost(batch, kept)
        return kept if self.wanted == ALL else 0

    def keep_eligible(self, batch: records.Batch, count: c.i64) -> c.i64:
        """Asking for all layers also picks actors that are on none."""
        i: c.i64
        rows: c.Ints = self.index.sorted.rows
        is_pick: c.flag = self.wanted == FRONTMOST
        takes_all: c.flag = is_pick and self.layers == c.low_bits(32)
        kept: c.i64 = 0
        for i in range(count):
            query: c.i64 = batch.part * search.PART + batch.firsts[i]
            row: c.i64 = rows[batch.seconds[i]]
            batch.firsts[kept], batch.seconds[kept] = query, row
            kept += (
                (takes_all or self.table.layers[row] & self.layers != 0)
                & (not is_pick or self.table.states[row] & actors.HIDDEN == 0)
                & (self.form != ACTORS or row != self.values[query])
            )
        return kept

    def keep_hit(self, batch: records.Batch, count: c.i64) -> c.i64:
        """`is_met` for points on pixels, with no branch to predict among simple actors."""
        i: c.i64
        looks: records.Looks = self.table.library.looks
        kept: c.i64 = 0
        for i in range(count):
            query: c.i64 = batch.firsts[i]
            row: c.i64 = batch.seconds[i]
            batch.firsts[kept], batch.seconds[kept] = query, row
            look: c.i64 = self.table.looks[row]
            if (
                self.table.states[row] & (actors.POSED | actors.LAYERED)
                or not looks[look].solid.width
            ):
                kept += self.is_met(query, row)
                continue
            mask: records.Bits = looks[look].solid
            x: c.i64 = self.values[2 * query] - self.table.corners[2 * row]
            y: c.i64 = self.values[2 * query + 1] - self.table.corners[2 * row + 1]
            x, y = x - looks[look].solid_box.left, y - looks[look].solid_box.top
            inside: c.i64 = (x >= 0) & (x < mask.width) & (y >= 0) & (y < mask.height)
            kept += mask.words[((x >> 6) * mask.pitch + y) & -inside] >> (x & 63) & inside
        return kept

    def choose_frontmost(self, batch: records.Batch, count: c.i64) -> None:
        i: c.i64
        depths: c.Reals = self.table.depths
        for i in range(count):
            row: c.i64 = batch.seconds[i]
            best: c.i64 = self.choices[batch.firsts[i]]
            if self.table.has_depths and best >= 0 and depths[row] != depths[best]:
                best = row if depths[row] > depths[best] else best
            else:
                best = max(row, best)
            self.choices[batch.firsts[i]] = best

    def is_met(self, query: c.i64, row: c.i64) -> c.flag:
        if not self.is_pixels:
            box: records.Edges = shapes.bounds(self.table, row)
            if self.form == MASK:
                return sampler.touch_box(self.look, self.placed, box)
            return not records.is_empty(records.common(box, self.box_of(query)))
        if self.form == ACTORS:
            return shapes.touches(self.table, self.values[query], row)
        if self.form == MASK:
            return shapes.touches_look(
                self.table, row, self.look, self.placed, self.table.library.cuts
            )
        return shapes.touches_box(self.table, row, self.box_of(query))

    def ask(
        self, form: c.i64, values: c.Ints, count: c.i64, is_pixels: c.flag, layers: c.u32
    ) -> None:
        """Set the queries that the next call answers."""
        self.refresh(count)
        self.crew = threads.worth(self.threads, 25 * count)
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

    def answer(self, limit: c.i64) -> c.Array:
        """Rows of (query, id), sorted."""
        i: c.i64
        found: c.i64 = self.collect(self.task_count(), limit)
        result = arguments.empty((found, 2), arguments.INT64)
        out: c.Longs = c.longs_of(result)
        storage = self.sorted_answers(found)
        keys: c.Longs = c.longs_of(storage)
        for i in range(found):
            out[2 * i], out[2 * i + 1] = keys[i] >> 32, self.table.ids[keys[i] & 0x7FFF_FFFF]
        return result

    def answer_one(self) -> c.Array:
        i: c.i64
        found: c.i64 = self.collect(1, search.NO_LIMIT)
        result = self.sorted_answers(found)
        out: c.Longs = c.longs_of(result)
        for i in range(found):
            out[i] = self.table.ids[out[i]]
        return result

    def sorted_answers(self, found: c.i64) -> c.Array:
        """Each as query << 32 | row."""
        part: c.i64
        i: c.i64
        result = arguments.empty(found, arguments.INT64)
        keys: c.Longs = c.longs_of(result)
        count: c.i64 = 0
        for part in range(self.parts):
            place: c.i64 = self.chains[3 * part + search.FIRST]
            while place:
                piece: c.Ints = c.ints_at(self.store, place)
                for i in range(piece[1]):
                    query: c.i64 = piece[2 + i]
                    keys[count + i] = query << 32 | piece[2 + piece[1] + i]
                place, count = piece[0], count + piece[1]
        if found > 2:
            result.sort()
        elif found == 2:
            keys[0], keys[1] = min(keys[0], keys[1]), max(keys[0], keys[1])
        return result

    def choose(self, out: c.Longs, wanted: c.i64) -> None:
        """One id for each query, or -1."""
        self.choices, self.wanted = out, wanted
        self.execute(self.task_count(), search.NO_LIMIT, False)
