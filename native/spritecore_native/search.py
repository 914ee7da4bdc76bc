"""Collects what a search finds, on several threads, in a fixed order.

Candidates gather in a small batch, which a subclass sifts. What it keeps goes into a store, as a
chain of pieces for each part, so that the order does not depend on which thread came first. Half of
the store is shared out among the workers, and the rest takes what their shares cannot.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from . import actors, arguments, c, grid, limits, records, threads
from .errors import LimitError

BATCH = 1024
BATCH_ROOM = BATCH + 64
PART = 256
"""The most entries that one call sweeps."""
RUN_ROOM = 4 * PART + 16
WORKER_ROOM = 3 * BATCH_ROOM + 3 * RUN_ROOM + 16
# The counts of a search. Each worker has a tally of its own, on cache lines of its own.
CANDIDATES, PIXEL_TESTS, FOUND, STORED = 0, 1, 2, 3
# A tally also says which part is at hand, and where the worker's own share of the store ends.
PART_AT_HAND, SHARE_END = 4, 5
TALLY = 16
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
        self.chains, self.store = search.chains, search.store
        self.out, self.base, self.names, self.is_named = out, base, names, is_named
        done: c.i64 = 0
        for part in range(search.parts):
            self.chains[3 * part + LAST] = done
            done += self.chains[3 * part + LENGTH]
        threads.run_whole(self, search.parts, search.crew if done > 2048 else 1)

    def run(self, part: c.i64, worker: c.i64) -> None:
        out: c.Longs = c.longs_at(self.out, 2 * self.chains[3 * part + LAST])
        place: c.i64 = self.chains[3 * part + FIRST]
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
        self.tasks = self.parts = self.limit = self.room = self.part_room = 0
        self.is_storing = self.is_stopped = False
        self.counts = c.longs_of(index.count_storage)
        self.batch_storage = np.zeros(WORKER_ROOM * thread_count, np.int32)
        self.batches = c.ints_of(self.batch_storage)
        self.batch_storage[WORKER_ROOM - 1 :: WORKER_ROOM] = range(thread_count)
        self.tally_storage = np.zeros(TALLY * thread_count, np.int64)
        self.tallies = c.longs_of(self.tally_storage)

    def perform(self, batch: records.Batch) -> None:
        """Do the task whose number is `batch.part`, and flush its batch."""

    def sift(self, batch: records.Batch, count: c.i64) -> c.i64:
        """Turn candidates into results, in place, and return how many there are."""
        return count

    def execute(self, tasks: c.i64, limit: c.i64, is_storing: c.flag) -> c.i64:
        """Run the search and return the number of results. It stops soon after passing `limit`."""
        self.tasks, self.parts = tasks, threads.parts_for(tasks, self.crew)
        self.limit, self.is_storing = limit, is_storing
        if self.parts >= self.part_room:
            self.chain_storage = np.empty(3 * (2 * self.parts + 1), np.int64)
            self.chains = c.longs_of(self.chain_storage)
            self.part_room = 2 * self.parts + 1
        if is_storing and not self.room:
            # Each half holds a full batch, which `first_pair` reads although it is past the limit.
            self.make_room(6 * self.table.count + 4 * BATCH_ROOM)
        while True:
            self.clear()
            threads.run(self, self.parts, self.crew)
            self.add_up()
            if self.counts[STORED] <= self.room or self.counts[FOUND] > limit:
                return self.counts[FOUND]
            self.make_room(self.counts[STORED] + (self.counts[STORED] >> 1))

    def clear(self) -> None:
        i: c.i64
        share: c.i64 = c.quotient(self.room, 2 * self.crew)
        for i in range(self.crew):
            tally: c.Longs = c.longs_at(self.tallies, TALLY * i)
            tally[CANDIDATES] = tally[PIXEL_TESTS] = tally[FOUND] = 0
            tally[STORED], tally[SHARE_END] = i * share + 1, (i + 1) * share
        self.counts[STORED] = self.room >> 1
        self.is_stopped = False

    def add_up(self) -> None:
        name: c.i64
        worker: c.i64
        for name in range(STORED):
            self.counts[name] = 0
            for worker in range(self.crew):
                self.counts[name] += self.tallies[TALLY * worker + name]

    def run(self, part: c.i64, worker: c.i64) -> None:
        task: c.i64
        self.tallies[TALLY * worker + PART_AT_HAND] = part
        self.chains[3 * part + FIRST] = self.chains[3 * part + LENGTH] = 0
        end: c.i64 = threads.first_item(part + 1, self.parts, self.tasks)
        start: c.i64 = threads.first_item(part, self.parts, self.tasks)
        for task in range(start, end):
            if self.is_stopped or (task > start and self.is_interrupted()):
                return
            self.perform(self.batch_for(task, worker))

    def collect(self, tasks: c.i64, limit: c.i64) -> c.i64:
        """Store every result, or raise if there are more than `limit`."""
        found: c.i64 = self.execute(tasks, limit, True)
        if found > limit:
            raise LimitError(
                f"there are more than {limit:,} pairs: raise max_pairs, or only count them"
            )
        return found

    def make_room(self, room: c.i64) -> None:
        if room >= 1 << 31:
            raise LimitError(f"{self.counts[FOUND]:,} pairs are more than one call can return")
        self.store_storage = np.empty(room, np.int32)
        self.store = c.ints_of(self.store_storage)
        self.room = room

    def batch_for(self, task: c.i64, worker: c.i64) -> records.Batch:
        return batch_at(c.ints_at(self.batches, WORKER_ROOM * worker), task)

    def tally_of(self, memory: c.Ints) -> c.Longs:
        """A batch's memory ends with its worker's number."""
        return c.longs_at(self.tallies, TALLY * memory[WORKER_ROOM - 1])

    def flush(self, memory: c.Ints, task: c.i64, count: c.i64) -> None:
        """Takes a batch in pieces, since passing it whole would keep it out of registers."""
        if not count or self.is_stopped:
            return
        batch: records.Batch = batch_at(memory, task)
        kept: c.i64 = self.sift(batch, count)
        tally: c.Longs = self.tally_of(memory)
        tally[CANDIDATES] += count
        tally[FOUND] += kept
        if tally[FOUND] > self.limit or (count >= BATCH and self.is_interrupted()):
            self.is_stopped = True
        if kept and self.is_storing:
            self.keep(batch.firsts, batch.seconds, kept, tally)

    def keep(self, firsts: c.Ints, seconds: c.Ints, count: c.i64, tally: c.Longs) -> None:
        """Store a piece: its successor, its length, its firsts and its seconds."""
        i: c.i64
        place: c.i64 = tally[STORED]
        if place + 2 + 2 * count <= tally[SHARE_END]:
            tally[STORED] += 2 + 2 * count
        else:
            place = c.atomic_add(self.counts, STORED, 2 + 2 * count)
            if place + 2 + 2 * count > self.room:
                return
        piece: c.Ints = c.ints_at(self.store, place)
        piece[0], piece[1] = 0, count
        for i in range(count):
            piece[2 + i], piece[2 + count + i] = firsts[i], seconds[i]
        chain: c.Longs = c.longs_at(self.chains, 3 * tally[PART_AT_HAND])
        if chain[FIRST]:
            self.store[chain[LAST]] = place
        else:
            chain[FIRST] = place
        chain[LAST] = place
        chain[LENGTH] += count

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
