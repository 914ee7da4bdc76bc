"""Collects what a search finds, on several threads, in a fixed order.

Candidates gather in a small batch, which a subclass sifts. What it keeps goes into a shared store,
as a chain of pieces for each part, so that the order does not depend on which thread came first.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from . import actors, arguments, c, grid, limits, records, threads
from .errors import LimitError

BATCH = 1024
BATCH_ROOM = BATCH + 64
READ_TOGETHER = 4
PART = 256
"""The most entries that one call sweeps."""
RUN_ROOM = 4 * PART + 16
WORKER_ROOM = 3 * BATCH_ROOM + 3 * RUN_ROOM
# The shared counts.
CANDIDATES = 0
PIXEL_TESTS = 1
FOUND = 2
STORED = 3
# A part's chain of pieces.
FIRST, LAST, LENGTH = 0, 1, 2
NO_LIMIT = 1 << 62


def pair_limit(max_pairs: Any) -> c.i64:
    if max_pairs is None:
        return limits.PAIRS
    return arguments.whole("max_pairs", max_pairs, 0, NO_LIMIT, False)


class Reader(threads.Job):
    """Writes a search's results out as pairs. `LAST` now says where each part's belong."""

    def read(
        self, search: Search, out: c.Longs, base: c.i64, names: c.Longs, is_named: c.flag
    ) -> None:
        part: c.i64
        self.chains, self.store, self.parts = search.chains, search.store, search.parts
        self.out, self.base, self.names, self.is_named = out, base, names, is_named
        done: c.i64 = 0
        for part in range(self.parts):
            self.chains[3 * part + LAST] = done
            done += self.chains[3 * part + LENGTH]
        shares: c.i64 = (self.parts + READ_TOGETHER - 1) // READ_TOGETHER
        threads.run_whole(self, shares, search.crew if done > 8192 else 1)

    def run(self, part: c.i64, worker: c.i64) -> None:
        i: c.i64
        for i in range(READ_TOGETHER * part, min(READ_TOGETHER * (part + 1), self.parts)):
            out: c.Longs = c.longs_at(self.out, 2 * self.chains[3 * i + LAST])
            place: c.i64 = self.chains[3 * i + FIRST]
            while place:
                piece: c.Ints = c.ints_at(self.store, place)
                self.write(piece, out)
                place, out = piece[0], c.longs_at(out, 2 * piece[1])

    def write(self, piece: c.Ints, out: c.Longs) -> None:
        i: c.i64
        count: c.i64 = piece[1]
        base: c.i64 = self.base
        if self.is_named:
            for i in range(count):
                out[2 * i] = self.names[piece[2 + i]]
                out[2 * i + 1] = self.names[piece[2 + count + i]]
        else:
            for i in range(count):
                out[2 * i], out[2 * i + 1] = base + piece[2 + i], base + piece[2 + count + i]


class Search(threads.Job):
    def __init__(self, table: actors.Actors, index: grid.Index, thread_count: c.i64) -> None:
        self.table = table
        self.index = index
        self.threads = thread_count
        self.crew = 1  # The threads that the search at hand is worth.
        self.reader = Reader()
        self.parts = self.limit = self.room = self.part_room = 0
        self.is_storing = False
        self.counts = c.longs_of(index.count_storage)
        self.batch_storage = np.zeros(WORKER_ROOM * thread_count, np.int32)
        self.batches = c.ints_of(self.batch_storage)

    def sift(self, batch: records.Batch, count: c.i64) -> c.i64:
        """Turn candidates into results, in place, and return how many there are."""
        return count

    def execute(self, parts: c.i64, limit: c.i64, is_storing: c.flag) -> c.i64:
        """Run the search and return the number of results. It stops soon after passing `limit`."""
        part: c.i64
        self.parts, self.limit, self.is_storing = parts, limit, is_storing
        if parts >= self.part_room:
            self.chain_storage = np.empty(3 * (2 * parts + 1), np.int64)
            self.chains = c.longs_of(self.chain_storage)
            self.part_room = 2 * parts + 1
        if is_storing and not self.room:
            self.make_room(4 * self.table.count + 4 * BATCH)
        while True:
            self.counts[CANDIDATES] = self.counts[PIXEL_TESTS] = self.counts[FOUND] = 0
            self.counts[STORED] = 1
            for part in range(parts):
                self.chains[3 * part + FIRST] = self.chains[3 * part + LENGTH] = 0
            threads.run(self, parts, self.crew)
            if self.counts[STORED] <= self.room or not is_storing or self.counts[FOUND] > limit:
                return self.counts[FOUND]
            self.make_room(self.counts[STORED] + (self.counts[STORED] >> 3))

    def collect(self, parts: c.i64, limit: c.i64) -> c.i64:
        """Store every result, or raise if there are more than `limit`."""
        found: c.i64 = self.execute(parts, limit, True)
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
        chain: c.Longs = c.longs_at(self.chains, 3 * batch.part)
        if chain[FIRST]:
            self.store[chain[LAST]] = place
        else:
            chain[FIRST] = place
        chain[LAST] = place
        chain[LENGTH] += kept

    def read(self, out: c.Longs) -> None:
        """Write the results as they were sifted."""
        self.reader.read(self, out, 0, out, False)

    def read_ids(self, out: c.Longs) -> None:
        """Write the results, which are rows of actors, as ids. There is at least one."""
        ids: c.Longs = self.table.ids
        has_gaps: c.flag = ids[self.table.count - 1] - ids[0] != self.table.count - 1
        self.reader.read(self, out, ids[0], ids, has_gaps)


def batch_at(memory: c.Ints, part: c.i64) -> records.Batch:
    seconds: c.Ints = c.ints_at(memory, BATCH_ROOM)
    spare: c.Ints = c.ints_at(seconds, BATCH_ROOM)
    return records.Batch(memory, seconds, spare, c.ints_at(spare, BATCH_ROOM), part)
