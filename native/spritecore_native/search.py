"""Finds overlapping boxes in a spatial index, on several threads, in a fixed order.

Candidates gather in a small batch, which a subclass sifts. What it keeps goes into a shared store,
as a chain of pieces for each part, so that the order does not depend on which thread came first.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from . import actors, arguments, c, grid, lanes, limits, records, threads
from .errors import LimitError

BATCH = 1024
BATCH_ROOM = BATCH + 64
PART = 256
"""The most entries that one call sweeps."""
RUN_ROOM = 2 * PART + 16
WORKER_ROOM = 3 * BATCH_ROOM + 3 * RUN_ROOM
# The shared counts.
CANDIDATES = 0
PIXEL_TESTS = 1
FOUND = 2
STORED = 3
NO_LIMIT = 1 << 62


def pair_limit(max_pairs: Any) -> c.i64:
    if max_pairs is None:
        return limits.PAIRS
    return arguments.whole("max_pairs", max_pairs, 0, NO_LIMIT, False)


class Search(threads.Job):
    def __init__(self, table: actors.Actors, index: grid.Index, thread_count: c.i64) -> None:
        self.table = table
        self.index = index
        self.threads = thread_count
        self.parts = self.limit = self.room = self.part_room = 0
        self.is_storing = False
        self.counts = c.longs_of(index.count_storage)
        self.batch_storage = np.zeros(WORKER_ROOM * thread_count, np.int32)
        self.batches = c.ints_of(self.batch_storage)

    def sift(self, batch: records.Batch, count: c.i64) -> c.i64:
        """Turn candidates into results, in place, and return how many there are."""
        return count

    def execute(self, parts: c.i64, is_large: c.flag, limit: c.i64, is_storing: c.flag) -> c.i64:
        """Run the search and return the number of results. It stops soon after passing `limit`."""
        part: c.i64
        self.parts, self.limit, self.is_storing = parts, limit, is_storing
        if parts >= self.part_room:
            self.chain_storage = np.empty(4 * parts + 2, np.int64)
            self.chains = c.longs_of(self.chain_storage)
            self.part_room = 2 * parts + 1
        if is_storing and not self.room:
            self.make_room(4 * self.table.count + 4 * BATCH)
        while True:
            self.counts[CANDIDATES] = self.counts[PIXEL_TESTS] = self.counts[FOUND] = 0
            self.counts[STORED] = 1
            for part in range(parts):
                self.chains[2 * part] = 0
            threads.run(self, parts, self.threads if is_large else 1)
            if self.counts[STORED] <= self.room or not is_storing or self.counts[FOUND] > limit:
                return self.counts[FOUND]
            self.make_room(self.counts[STORED] + (self.counts[STORED] >> 3))

    def collect(self, parts: c.i64, is_large: c.flag, limit: c.i64) -> c.i64:
        """Store every result, or raise if there are more than `limit`."""
        found: c.i64 = self.execute(parts, is_large, limit, True)
        if found > limit:
            raise LimitError(
                f"there are more than {limit:,} pairs: raise max_pairs, or only count them"
            )
        return found

    def make_room(self, room: c.i64) -> None:
        if room >= 1 << 31:
            raise LimitError(f"{room // 2:,} pairs are more than one call can return")
        self.store_storage = np.empty(room, np.int32)
        self.store = c.ints_of(self.store_storage)
        self.room = room

    def is_over(self) -> c.flag:
        return c.atomic_read(self.counts, FOUND) > self.limit

    def batch_for(self, part: c.i64, worker: c.i64) -> records.Batch:
        return batch_at(c.ints_at(self.batches, WORKER_ROOM * worker), part)

    def flush(self, memory: c.Ints, part: c.i64, count: c.i64) -> None:
        """Takes a batch in pieces, since passing it whole would keep it out of registers."""
        i: c.i64
        batch: records.Batch = batch_at(memory, part)
        if not count or self.is_over():
            return
        if count >= BATCH and self.is_interrupted():
            self.limit = -1
        kept: c.i64 = self.sift(batch, count)
        c.atomic_add(self.counts, CANDIDATES, count)
        if not kept:
            return
        c.atomic_add(self.counts, FOUND, kept)
        if not self.is_storing:
            return
        # A piece is its successor, its length, its firsts and its seconds.
        place: c.i64 = c.atomic_add(self.counts, STORED, 2 + 2 * kept)
        if place + 2 + 2 * kept > self.room:
            return
        piece: c.Ints = c.ints_at(self.store, place)
        piece[0], piece[1] = 0, kept
        for i in range(kept):
            piece[2 + i], piece[2 + kept + i] = batch.firsts[i], batch.seconds[i]
        if self.chains[2 * batch.part]:
            self.store[self.chains[2 * batch.part + 1]] = place
        else:
            self.chains[2 * batch.part] = place
        self.chains[2 * batch.part + 1] = place

    def read_part(self, part: c.i64, out: c.Longs, done: c.i64, base: c.i64) -> c.i64:
        """Append a part's results, plus `base`, to `done` pairs, and return the new length."""
        i: c.i64
        place: c.i64 = self.chains[2 * part]
        while place:
            piece: c.Ints = c.ints_at(self.store, place)
            count: c.i64 = piece[1]
            for i in range(count):
                out[2 * (done + i)] = base + piece[2 + i]
                out[2 * (done + i) + 1] = base + piece[2 + count + i]
            place, done = piece[0], done + count
        return done

    def read(self, out: c.Longs, base: c.i64) -> None:
        part: c.i64
        done: c.i64 = 0
        for part in range(self.parts):
            done = self.read_part(part, out, done, base)

    def sweep(self, cells: records.Grid, start: c.i64, end: c.i64, batch: records.Batch) -> None:
        """Pair each of a grid's entries from start to end with the later ones that it overlaps."""
        count: c.i64 = self.scan_runs(
            self.list_runs(cells, start, end, False, batch.runs), batch, 0
        )
        count = self.scan_runs(self.list_runs(cells, start, end, True, batch.runs), batch, count)
        self.flush(batch.firsts, batch.part, count)

    def list_wrapped_runs(
        self, cells: records.Grid, start: c.i64, end: c.i64, is_below: c.flag, runs: c.Ints
    ) -> c.i64:
        """`list_runs` where keys wrap round. The cells near a box never share a key."""
        i: c.i64
        count: c.i64 = 0
        for i in range(start, end):
            box: records.Edges = records.box_of(self.index.sorted, i)
            band: c.i64 = (box.top - cells.top) >> cells.y_shift
            wanted: c.flag = not is_below or (box.bottom - 1 - cells.top) >> cells.y_shift > band
            column: c.i64 = (box.left - is_below * (cells.widest - 1) - cells.left) >> cells.x_shift
            key: c.i64 = c.remainder((band + is_below) * cells.stride + column, cells.size)
            past: c.i64 = key + ((box.right - 1 - cells.left) >> cells.x_shift) - column + 1
            if past > cells.size:
                count += (
                    add_run(runs, count, i, cells.start, cells.starts[past - cells.size]) & wanted
                )
                past = cells.size
            first: c.i64 = cells.starts[key] if is_below else i + 1
            count += add_run(runs, count, i, first, cells.starts[past]) & wanted
        return count

    def list_runs(
        self, cells: records.Grid, start: c.i64, end: c.i64, is_below: c.flag, runs: c.Ints
    ) -> c.i64:
        """List each entry's run of candidates, in its own band or the next, unless it is empty."""
        if cells.wraps:
            return self.list_wrapped_runs(cells, start, end, is_below, runs)
        entries: records.Entries = self.index.sorted
        top: lanes.Lanes = lanes.splat(cells.top)
        count: c.i64 = 0
        while start < end:
            positions: lanes.Lanes = lanes.counting(start)
            wanted: lanes.Lanes = lanes.less(positions, lanes.splat(end))
            band: lanes.Lanes = lanes.shift_right(
                lanes.subtract(lanes.load_ints(entries.tops, start), top), cells.y_shift
            )
            key: lanes.Lanes = lanes.multiply(band, lanes.splat(cells.stride))
            first: lanes.Lanes = lanes.counting(start + 1)
            if is_below:
                last_row: lanes.Lanes = lanes.subtract(
                    lanes.load_ints(entries.bottoms, start), lanes.splat(cells.top + 1)
                )
                wanted = lanes.both(
                    wanted, lanes.less(band, lanes.shift_right(last_row, cells.y_shift))
                )
                key = lanes.add(key, lanes.splat(cells.stride))
                left: lanes.Lanes = lanes.subtract(
                    lanes.load_ints(entries.lefts, start),
                    lanes.splat(cells.left + cells.widest - 1),
                )
                first = lanes.gather_ints(
                    cells.starts, lanes.add(key, lanes.shift_right(left, cells.x_shift)), wanted
                )
            right: lanes.Lanes = lanes.subtract(
                lanes.load_ints(entries.rights, start), lanes.splat(cells.left + 1)
            )
            key = lanes.add(key, lanes.shift_right(right, cells.x_shift))
            past: lanes.Lanes = lanes.gather_ints(c.ints_at(cells.starts, 1), key, wanted)
            count = add_runs(runs, count, positions, first, past, wanted)
            start += lanes.WIDTH
        return count

    def scan_runs(self, run_count: c.i64, batch: records.Batch, count: c.i64) -> c.i64:
        """Scan eight entries of every run, and again with what is left of them, until none is.

        Finishing one run before the next would cost a wrongly predicted branch for most.
        """
        i: c.i64
        entries: records.Entries = self.index.sorted
        tags: c.Ints = batch.runs
        starts: c.Ints = c.ints_at(tags, RUN_ROOM)
        ends: c.Ints = c.ints_at(tags, 2 * RUN_ROOM)
        while run_count and not self.is_over():
            for i in range(run_count):
                end: c.i64 = min(ends[i], starts[i] + 8)
                count = scan(
                    self,
                    entries,
                    starts[i],
                    end,
                    records.box_of(entries, tags[i]),
                    tags[i],
                    batch,
                    count,
                )
            left: c.i64 = 0
            i = 0
            while i < run_count:
                left = add_runs(
                    tags,
                    left,
                    lanes.load_ints(tags, i),
                    lanes.add(lanes.load_ints(starts, i), lanes.splat(8)),
                    lanes.load_ints(ends, i),
                    lanes.less(lanes.counting(i), lanes.splat(run_count)),
                )
                i += lanes.WIDTH
            run_count = left
        return count

    def probe(
        self,
        cells: records.Grid,
        after: c.i64,
        box: records.Edges,
        tag: c.i64,
        batch: records.Batch,
        count: c.i64,
    ) -> c.i64:
        """Like `scan`, for all of a grid's entries from position `after` on."""
        band: c.i64
        entries: records.Entries = self.index.sorted
        first: c.i64 = max(box.left - cells.widest + 1 - cells.left, 0) >> cells.x_shift
        last: c.i64 = min((box.right - 1 - cells.left) >> cells.x_shift, cells.columns - 1)
        top: c.i64 = max(box.top - cells.tallest + 1 - cells.top, 0) >> cells.y_shift
        bottom: c.i64 = min((box.bottom - 1 - cells.top) >> cells.y_shift, cells.bands - 1)
        if first > last or top > bottom:
            return count
        if probe_cost(cells, last - first + 1, bottom - top + 1) >= cells.end - cells.start:
            return scan(self, entries, max(cells.start, after), cells.end, box, tag, batch, count)
        for band in range(top, bottom + 1):
            key: c.i64 = band * cells.stride + first
            if cells.wraps:
                count = self.scan_shared(
                    cells, band, key, last - first + 1, after, box, tag, batch, count
                )
            else:
                end: c.i64 = cells.starts[key + last - first + 1]
                count = scan(self, entries, cells.starts[key], end, box, tag, batch, count)
        return count

    def scan_shared(
        self,
        cells: records.Grid,
        band: c.i64,
        key: c.i64,
        keys: c.i64,
        after: c.i64,
        box: records.Edges,
        tag: c.i64,
        batch: records.Batch,
        count: c.i64,
    ) -> c.i64:
        """Scan keys that several bands share, and keep only the entries of one band."""
        i: c.i64
        entries: records.Entries = self.index.sorted
        key = c.remainder(key, cells.size)
        while keys:
            taken: c.i64 = min(keys, cells.size - key)
            for i in range(max(cells.starts[key], after), cells.starts[key + taken]):
                batch.firsts[count], batch.seconds[count] = tag, i
                count += (
                    ((entries.tops[i] - cells.top) >> cells.y_shift == band)
                    & (entries.lefts[i] < box.right)
                    & (box.left < entries.rights[i])
                    & (entries.tops[i] < box.bottom)
                    & (box.top < entries.bottoms[i])
                )
                if count >= BATCH:
                    self.flush(batch.firsts, batch.part, count)
                    count = 0
            key, keys = 0, keys - taken
        return count


def batch_at(memory: c.Ints, part: c.i64) -> records.Batch:
    seconds: c.Ints = c.ints_at(memory, BATCH_ROOM)
    spare: c.Ints = c.ints_at(seconds, BATCH_ROOM)
    return records.Batch(memory, seconds, spare, c.ints_at(spare, BATCH_ROOM), part)


def scan(
    search: Search,
    entries: records.Entries,
    start: c.i64,
    end: c.i64,
    box: records.Edges,
    tag: c.i64,
    batch: records.Batch,
    count: c.i64,
) -> c.i64:
    """Add (tag, position) to the batch for each entry in a run that overlaps a box."""
    while True:
        across: lanes.Lanes = lanes.both(
            lanes.less(lanes.load_ints(entries.lefts, start), lanes.splat(box.right)),
            lanes.less(lanes.splat(box.left), lanes.load_ints(entries.rights, start)),
        )
        down: lanes.Lanes = lanes.both(
            lanes.less(lanes.load_ints(entries.tops, start), lanes.splat(box.bottom)),
            lanes.less(lanes.splat(box.top), lanes.load_ints(entries.bottoms, start)),
        )
        hits: c.u64 = lanes.first_bits(lanes.to_bits(lanes.both(across, down)), end - start)
        lanes.store_ints(batch.firsts, count, lanes.splat(tag))
        count = lanes.append(batch.seconds, count, start, hits)
        if count >= BATCH:
            search.flush(batch.firsts, batch.part, count)
            count = 0
        start += lanes.WIDTH
        if start >= end:
            return count


def add_run(runs: c.Ints, count: c.i64, tag: c.i64, start: c.i64, end: c.i64) -> c.flag:
    """Write a run after those listed, and say whether it is worth counting."""
    runs[count], runs[RUN_ROOM + count], runs[2 * RUN_ROOM + count] = tag, start, end
    return start < end


def add_runs(
    runs: c.Ints,
    count: c.i64,
    tags: lanes.Lanes,
    starts: lanes.Lanes,
    ends: lanes.Lanes,
    wanted: lanes.Lanes,
) -> c.i64:
    kept: c.u64 = lanes.to_bits(lanes.both(wanted, lanes.less(starts, ends)))
    lanes.store_packed(runs, count, tags, kept)
    lanes.store_packed(runs, RUN_ROOM + count, starts, kept)
    lanes.store_packed(runs, 2 * RUN_ROOM + count, ends, kept)
    return count + c.popcount(kept)


def probe_cost(cells: records.Grid, columns: c.i64, bands: c.i64) -> c.i64:
    """The work of looking at a block of cells, in entries that a plain scan would get through."""
    return bands * (16 + 4 * columns if cells.wraps else 16)
