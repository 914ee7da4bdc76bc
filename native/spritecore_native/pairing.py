"""Finds the pairs of actors whose pixels, bounds or named boxes overlap."""

from __future__ import annotations

import numpy as np

from . import (
    actors,
    arguments,
    c,
    gathering,
    grid,
    halving,
    records,
    scanning,
    search,
    sorting,
    threads,
    touching,
)

try:
    import cython
except ImportError:
    from . import c as cython


class Pairs(scanning.Scanner):
    def __init__(self, table: actors.Actors, index: grid.Index, thread_count: c.i64) -> None:
        search.Search.__init__(self, table, index, thread_count)
        self.gatherer = gathering.Gatherer(table, index, thread_count)
        self.halver = halving.Halver(self.gatherer)
        self.sorter = sorting.Sorter()
        self.task_room = self.task_count = 0
        self.is_pixels = self.is_boxes = False
        self.first_layers = self.second_layers = 0

    def prepare(self, is_pixels: c.flag, first_layers: c.u32, second_layers: c.u32) -> None:
        """Index the actors. Two sets of layers that are equal mean the pairs within that set."""
        self.is_pixels, self.is_boxes = is_pixels, False
        self.first_layers, self.second_layers = first_layers, second_layers
        is_within: c.flag = first_layers == second_layers
        self.table.change_count = -1
        form: c.i64 = gathering.SOLID if is_pixels else gathering.BOUNDS
        if is_within and self.halver.suits(form, first_layers):
            self.crew = threads.worth(self.threads, 10 * self.halver.count)
            self.halver.build(self.crew)
            self.crew = max(self.crew, threads.worth(self.threads, self.work_on(self.halver.count)))
            self.list_tasks(self.index.grid_count, True)
            return
        self.index.reserve(self.table.count)
        while True:
            middle: c.i64 = self.gatherer.add_actors(form, first_layers, 0)
            end: c.i64 = (
                middle if is_within else self.gatherer.add_actors(form, second_layers, middle)
            )
            if self.gatherer.has_room(end):
                break
            self.gatherer.make_room(end)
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
        """Arrange and fill the two sides' entries, and list the tasks."""
        first_grids: c.i64
        with cython.nogil:
            first_end: c.i64 = gathering.drop_distant(self.index, 0, middle, middle, end)
            end = gathering.drop_distant(self.index, middle, end, 0, first_end)
            self.index.arrange(0, first_end, grid.MOST_GRIDS)
            first_grids = self.index.grid_count
            self.index.arrange(middle, end, grid.MOST_GRIDS)
            self.index.fill(self.is_pixels or self.is_boxes, self.is_pixels)
        self.crew = threads.worth(self.threads, self.work_on(first_end + end - middle))
        self.list_tasks(first_grids, is_within)

    def list_tasks(self, first_grids: c.i64, is_within: c.flag) -> None:
        """Meet each of the first side's grids with those that it must."""
        a: c.i64
        b: c.i64
        self.task_count = 0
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
        return (a.end - a.start) * (
            32 + min(scanning.probe_cost(b, columns, bands), b.end - b.start)
        )

    def add_tasks(self, source: c.i64, target: c.i64) -> None:
        ours: records.Grid = self.index.grids[source]
        theirs: records.Grid = self.index.grids[target]
        start: c.i64 = ours.start
        end: c.i64 = ours.end
        if not ours.wraps:  # Only the bands that come near the other grid.
            bottom: c.i64 = theirs.top + (theirs.bands << theirs.y_shift) + theirs.tallest
            first: c.i64 = (theirs.top - ours.tallest - ours.top) >> ours.y_shift
            past: c.i64 = ((bottom - ours.top) >> ours.y_shift) + 1
            start = ours.starts[min(max(first, 0), ours.bands) * ours.stride]
            end = ours.starts[min(max(past, 0), ours.bands) * ours.stride]
        while start < end:
            if self.task_count == self.task_room:
                tasks = np.empty(6 * self.task_room + 48, np.int32)
                if self.task_room:
                    tasks[: 3 * self.task_room] = self.task_storage
                self.task_storage: c.Array = tasks
                self.agenda, self.task_room = c.ints_of(tasks), len(tasks) // 3
            task: c.Ints = c.ints_at(self.agenda, 3 * self.task_count)
            task[0], task[1], task[2] = source, target, start
            self.task_count += 1
            start += search.PART

    def work_on(self, entry_count: c.i64) -> c.i64:
        """Roughly the nanoseconds that the search will take. Crowding foretells its pairs."""
        candidates: c.i64 = entry_count + 4 * self.index.company
        if not self.is_pixels:
            return 4 * entry_count + candidates
        return 4 * entry_count + candidates * (40 if self.gatherer.figure_count else 6)

    def perform(self, batch: records.Batch) -> None:
        task: c.Ints = c.ints_at(self.agenda, 3 * batch.part)
        self.meet(task[0], task[1], task[2], batch)

    def meet(self, source: c.i64, target: c.i64, start: c.i64, batch: records.Batch) -> None:
        """Pair one part of a grid's entries with those of another grid, or with each other."""
        cells: records.Grid = self.index.grids[target]
        end: c.i64 = min(start + search.PART, self.index.grids[source].end)
        count: c.i64
        if source == target:
            count = self.sweep(cells, start, end, batch)
        else:
            count = self.probe_many(cells, self.index.sorted, start, end, batch, 0)
        self.flush(batch.firsts, batch.part, count)

    def sift(self, batch: records.Batch, count: c.i64) -> c.i64:
        """Leaves rows of actors, or positions of entries when named boxes are tested."""
        i: c.i64
        rows: c.Ints = self.index.sorted.rows
        is_between: c.flag = self.is_boxes or self.first_layers != self.second_layers
        if is_between:
            count = self.keep_distinct(batch, count)
        if self.is_pixels:
            self.tally_of(batch.firsts)[search.PIXEL_TESTS] += count
            count = touching.keep_touching(
                self, self.table, self.index, self.gatherer.figures, batch, count
            )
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

    def all_pairs(self, limit: c.i64) -> c.Array:
        found: c.i64 = self.collect(self.task_count, limit)
        result = arguments.empty((found, 2), arguments.INT64)
        if found:
            self.read_ids(c.longs_of(result))
        return result

    def count_pairs(self, limit: c.i64) -> c.i64:
        return self.execute(self.task_count, limit, False)

    def first_pair(self) -> tuple[int, int] | None:
        self.crew = 1
        found: c.i64 = self.execute(self.task_count, 0, True)
        if not found:
            return None
        rows = np.empty(2 * found, np.int64)
        out: c.Longs = c.longs_of(rows)
        self.read_ids(out)
        return out[0], out[1]

    def box_hits(self, limit: c.i64) -> tuple[c.Array, ...]:
        """The fields of `BoxHits`."""
        i: c.i64
        side: c.i64
        found: c.i64 = self.collect(self.task_count, limit)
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
        if found:
            self.read(met)
        with cython.nogil:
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
