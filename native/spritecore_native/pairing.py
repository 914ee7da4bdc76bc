"""Finds the pairs of actors whose pixels, bounds or named boxes overlap."""

from __future__ import annotations

import numpy as np

from . import actors, arguments, bits, c, gathering, grid, lanes, records, search, shapes, sorting

try:
    import cython
except ImportError:
    from . import c as cython


class Pairs(search.Search):
    def __init__(self, table: actors.Actors, index: grid.Index, thread_count: c.i64) -> None:
        search.Search.__init__(self, table, index, thread_count)
        self.sorter = sorting.Sorter()
        self.task_room = self.task_count = self.entry_count = 0
        self.is_pixels = self.is_boxes = False
        self.first_layers = self.second_layers = 0

    def prepare(self, is_pixels: c.flag, first_layers: c.u32, second_layers: c.u32) -> None:
        """Index the actors. Two sets of layers that are equal mean the pairs within that set."""
        self.is_pixels, self.is_boxes = is_pixels, False
        self.first_layers, self.second_layers = first_layers, second_layers
        is_within: c.flag = first_layers == second_layers
        self.table.change_count = -1
        self.index.reserve(self.table.count)
        middle: c.i64
        end: c.i64
        while True:
            with cython.nogil:
                middle = gathering.add_actors(self.table, self.index, is_pixels, first_layers, 0)
                end = (
                    middle
                    if is_within
                    else gathering.add_actors(
                        self.table, self.index, is_pixels, second_layers, middle
                    )
                )
            if end <= self.index.capacity:
                break
            self.index.reserve(end)
        self.plan(middle, end, is_within)

    def prepare_boxes(
        self, first_kind: c.i64, second_kind: c.i64, first_layers: c.u32, second_layers: c.u32
    ) -> None:
        self.is_pixels, self.is_boxes = False, True
        self.table.change_count = -1
        self.index.reserve(0)
        middle: c.i64
        end: c.i64
        while True:
            with cython.nogil:
                middle = gathering.add_boxes(self.table, self.index, first_kind, first_layers, 0)
                end = gathering.add_boxes(
                    self.table, self.index, second_kind, second_layers, middle
                )
            if end <= self.index.capacity:
                break
            self.index.reserve(end)
        self.plan(middle, end, False)

    def plan(self, middle: c.i64, end: c.i64, is_within: c.flag) -> None:
        """Arrange the entries, and list the tasks that meet each grid with those it must."""
        a: c.i64
        b: c.i64
        first_grids: c.i64
        with cython.nogil:
            first_end: c.i64 = gathering.drop_distant(self.index, 0, middle, middle, end)
            end = gathering.drop_distant(self.index, middle, end, 0, first_end)
            self.index.arrange(0, first_end, grid.MOST_GRIDS)
            first_grids = self.index.grid_count
            self.index.arrange(middle, end, grid.MOST_GRIDS)
        self.entry_count, self.task_count = first_end + end - middle, 0
        for a in range(first_grids):
            for b in range(a if is_within else first_grids, self.index.grid_count):
                if a == b or self.join_cost(a, b) <= self.join_cost(b, a):
                    self.add_tasks(a, b)
                else:
                    self.add_tasks(b, a)

    def join_cost(self, source: c.i64, target: c.i64) -> c.i64:
        """The work of looking for each entry of one grid in another."""
        a: records.Grid = self.index.grids[source]
        b: records.Grid = self.index.grids[target]
        columns: c.i64 = min(((a.widest + b.widest) >> b.x_shift) + 1, b.columns)
        bands: c.i64 = min(((a.tallest + b.tallest) >> b.y_shift) + 1, b.bands)
        return (a.end - a.start) * (32 + min(search.probe_cost(b, columns, bands), b.end - b.start))

    def add_tasks(self, source: c.i64, target: c.i64) -> None:
        start: c.i64 = self.index.grids[source].start
        while start < self.index.grids[source].end:
            if self.task_count == self.task_room:
                tasks = np.empty(6 * self.task_room + 48, np.int32)
                if self.task_room:
                    tasks[: 3 * self.task_room] = self.task_storage
                self.task_storage: c.Array = tasks
                self.tasks, self.task_room = c.ints_of(tasks), len(tasks) // 3
            task: c.Ints = c.ints_at(self.tasks, 3 * self.task_count)
            task[0], task[1], task[2] = source, target, start
            self.task_count += 1
            start += search.PART

    def is_large(self) -> c.flag:
        return self.entry_count >= (700 if self.is_pixels else 4000)

    def run(self, part: c.i64, worker: c.i64) -> None:
        i: c.i64
        if self.is_over():
            return
        task: c.Ints = c.ints_at(self.tasks, 3 * part)
        target: records.Grid = self.index.grids[task[1]]
        end: c.i64 = min(task[2] + search.PART, self.index.grids[task[0]].end)
        batch: records.Batch = self.batch_for(part, worker)
        if task[0] == task[1]:
            self.sweep(target, task[2], end, batch)
            return
        count: c.i64 = 0
        for i in range(task[2], end):
            count = self.probe(target, 0, records.box_of(self.index.sorted, i), i, batch, count)
        self.flush(batch.firsts, batch.part, count)

    def sift(self, batch: records.Batch, count: c.i64) -> c.i64:
        """Leaves rows of actors, or positions of entries when named boxes are tested."""
        i: c.i64
        rows: c.Ints = self.index.sorted.rows
        is_between: c.flag = self.is_boxes or self.first_layers != self.second_layers
        if is_between:
            count = self.keep_distinct(batch, count)
        if self.is_pixels:
            c.atomic_add(self.counts, search.PIXEL_TESTS, count)
            count = self.keep_touching(batch, count)
        if self.is_boxes:
            return count
        for i in range(count):
            first: c.i32 = rows[batch.firsts[i]]
            second: c.i32 = rows[batch.seconds[i]]
            batch.firsts[i] = first if is_between else min(first, second)
            batch.seconds[i] = second if is_between else max(first, second)
        return count

    def keep_distinct(self, batch: records.Batch, count: c.i64) -> c.i64:
        """Put the first side's entry first. Drop an actor met with itself, and a pair met twice."""
        i: c.i64
        kept: c.i64 = 0
        for i in range(count):
            first: c.i32 = min(batch.firsts[i], batch.seconds[i])
            second: c.i32 = max(batch.firsts[i], batch.seconds[i])
            a: c.i64 = self.index.sorted.rows[first]
            b: c.i64 = self.index.sorted.rows[second]
            is_mirror: c.flag = (
                not self.is_boxes
                and self.table.layers[a] & self.second_layers != 0
                and self.table.layers[b] & self.first_layers != 0
                and a > b
            )
            batch.firsts[kept], batch.seconds[kept] = first, second
            kept += a != b and not is_mirror
        return kept

    def keep_touching(self, batch: records.Batch, count: c.i64) -> c.i64:
        i: c.i64
        entries: records.Entries = self.index.sorted
        looks: records.Looks = self.table.library.looks
        doubtful: c.Ints = batch.spare
        doubts: c.i64 = glance(looks, entries, batch, count)
        for i in range(doubts):
            a: c.i64 = batch.firsts[doubtful[i]]
            b: c.i64 = batch.seconds[doubtful[i]]
            touches: c.flag
            if entries.extras[a] | entries.extras[b] < 0:
                touches = shapes.touches(self.table, entries.rows[a], entries.rows[b])
            else:
                touches = bits.overlap(
                    looks[entries.extras[a]].solid,
                    looks[entries.extras[b]].solid,
                    entries.lefts[b] - entries.lefts[a],
                    entries.tops[b] - entries.tops[a],
                )
            batch.firsts[doubtful[i]] = a if touches else -1
        kept: c.i64 = 0
        i = 0
        while i < count:
            firsts: lanes.Lanes = lanes.load_ints(batch.firsts, i)
            hits: c.u64 = lanes.first_bits(~lanes.to_bits(firsts), count - i)
            lanes.store_packed(batch.seconds, kept, lanes.load_ints(batch.seconds, i), hits)
            lanes.store_packed(batch.firsts, kept, firsts, hits)
            kept += c.popcount(hits)
            i += lanes.WIDTH
        return kept

    def all_pairs(self, limit: c.i64) -> c.Array:
        i: c.i64
        found: c.i64 = self.collect(self.task_count, self.is_large(), limit)
        result = np.empty((found, 2), arguments.INT64)
        out: c.Longs = c.longs_of(result)
        ids: c.Longs = self.table.ids
        if found and ids[self.table.count - 1] - ids[0] == self.table.count - 1:
            self.read(out, ids[0])  # No gaps, so an id is its row plus the first.
        elif found:
            self.read(out, 0)
            for i in range(2 * found):
                out[i] = ids[out[i]]
        return result

    def count_pairs(self, limit: c.i64) -> c.i64:
        return self.execute(self.task_count, self.is_large(), limit, False)

    def first_pair(self) -> tuple[int, int] | None:
        found: c.i64 = self.execute(self.task_count, False, 0, True)
        if not found:
            return None
        rows = np.empty(2 * found, np.int64)
        out: c.Longs = c.longs_of(rows)
        self.read(out, 0)
        return self.table.ids[out[0]], self.table.ids[out[1]]

    def box_hits(self, limit: c.i64) -> tuple[c.Array, ...]:
        """The fields of `BoxHits`."""
        i: c.i64
        side: c.i64
        found: c.i64 = self.collect(self.task_count, self.is_large(), limit)
        positions, ids = np.empty((found, 2), np.int64), np.empty((found, 2), np.int64)
        ranks, indices = np.empty((found, 2), np.int32), np.empty((found, 2), np.int32)
        areas, distinct = np.empty((found, 4), np.int32), np.empty((found, 2), np.int64)
        self.sorter.reserve(found)
        met: c.Longs = c.longs_of(positions)
        id_at: c.Longs = c.longs_of(ids)
        rank_at: c.Ints = c.ints_of(ranks)
        index_at: c.Ints = c.ints_of(indices)
        area_at: c.Ints = c.ints_of(areas)
        distinct_at: c.Longs = c.longs_of(distinct)
        entries: records.Entries = self.index.sorted
        count: c.i64 = 0
        with cython.nogil:
            self.read(met, 0)
            for i in range(found):
                self.sorter.keys[i] = (
                    self.table.count * entries.rows[met[2 * i]] + entries.rows[met[2 * i + 1]]
                )
                self.sorter.items[i] = i
            self.sorter.sort(found)
            for i in range(found):
                hit: c.Longs = c.longs_at(met, 2 * self.sorter.items[i])
                for side in range(2):
                    actor_id: c.i64 = self.table.ids[entries.rows[hit[side]]]
                    id_at[2 * i + side] = distinct_at[2 * count + side] = actor_id
                    rank_at[2 * i + side] = entries.extras[hit[side]] >> 16
                    index_at[2 * i + side] = entries.extras[hit[side]] & 0xFFFF
                area: records.Edges = records.common(
                    records.box_of(entries, hit[0]), records.box_of(entries, hit[1])
                )
                area_at[4 * i], area_at[4 * i + 2] = area.left, area.right - area.left
                area_at[4 * i + 1], area_at[4 * i + 3] = area.top, area.bottom - area.top
                count += i + 1 == found or self.sorter.keys[i] != self.sorter.keys[i + 1]
        return distinct[:count], ids, ranks, indices, areas


def glance(
    looks: records.Looks, entries: records.Entries, batch: records.Batch, count: c.i64
) -> c.i64:
    """Try the middle rows of each overlap, and list the pairs that this does not prove to touch.

    Most pairs that touch do so there, and with no branch to predict, many are fetched at once.
    """
    i: c.i64
    doubts: c.i64 = 0
    for i in range(count):
        a: c.i64 = batch.firsts[i]
        b: c.i64 = batch.seconds[i]
        swap: c.i64 = (a ^ b) & -c.wrap32(entries.lefts[b] < entries.lefts[a])
        a, b = a ^ swap, b ^ swap
        batch.spare[doubts] = i
        if entries.extras[a] | entries.extras[b] < 0:
            doubts += 1
            continue
        dx: c.i64 = entries.lefts[b] - entries.lefts[a]
        top: c.i64 = max(entries.tops[a], entries.tops[b])
        rows: c.i64 = min(entries.bottoms[a], entries.bottoms[b]) - top
        top += max(rows - lanes.ROWS, 0) >> 1
        ours: records.Bits = looks[entries.extras[a]].solid
        words: c.Words = c.words_at(ours.words, (dx >> 6) * ours.pitch + top - entries.tops[a])
        theirs: c.Words = c.words_at(looks[entries.extras[b]].solid.words, top - entries.tops[b])
        spills: c.i64 = (dx | 63) + 1 < ours.width
        high: c.Words = c.words_at(words, ours.pitch & -spills)
        doubts += not lanes.rows_meet(words, high, dx & 63, 64 - (dx & 63 & -spills), theirs)
    return doubts
