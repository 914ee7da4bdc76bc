"""Advances a world's animations, by visiting only the tracks whose steps have ended."""

from __future__ import annotations

import numpy as np

from . import actors, arguments, art, c, lanes, limits, threads, tracks

PIECE = 2048


class Ticker(threads.Job):
    def __init__(self, table: actors.Actors, thread_count: c.i64) -> None:
        self.table = table
        self.threads = thread_count
        self.count_storage = np.zeros(1, np.int64)
        self.finished = c.longs_of(self.count_storage)
        self.mark_room = -1
        self.pieces = self.parts = 0

    def advance(self, ticks: object) -> c.Array:
        """Returns the actor and playback ids of the animations that finish."""
        units: c.f64 = arguments.number("ticks", ticks, 0, limits.TICKS, True) * art.TICK
        clocks: tracks.Tracks = self.table.tracks
        if clocks.live and self.table.count > self.mark_room:
            # A byte for each row, so that threads can mark them at once and leave them in order.
            self.mark_storage = np.zeros(self.table.capacity // 8 + 1, np.uint64)
            self.marks = c.bytes_of(self.mark_storage)
            self.mark_words = c.words_of(self.mark_storage)
            self.mark_room = self.table.capacity
        # Taken before any clock moves. The pages that are never written cost nothing.
        result = arguments.empty((clocks.live, 2), arguments.INT64)
        clocks.let_pass(c.floor(units + 0.5))
        self.finished[0] = 0
        if clocks.live:
            # Only one thread can list the changes that a spatial index is waiting for.
            most: c.i64 = 1 if self.table.change_count >= 0 else self.threads
            crew: c.i64 = threads.worth(most, clocks.live >> 1)
            self.pieces = (clocks.used + PIECE - 1) // PIECE
            self.parts = threads.parts_for(self.pieces, crew)
            threads.run_whole(self, self.parts, crew)
        if self.finished[0]:
            self.report(c.longs_of(result))
        try:
            return result[: self.finished[0]].copy()
        except MemoryError:  # The clocks have moved, so it is too late to fail.
            return result[: self.finished[0]]

    def run(self, part: c.i64, worker: c.i64) -> None:
        piece: c.i64
        due: c.Ints = c.stack_ints(PIECE + 8)
        finished: c.i64 = 0
        end: c.i64 = threads.first_item(part + 1, self.parts, self.pieces)
        for piece in range(threads.first_item(part, self.parts, self.pieces), end):
            finished += self.serve(piece * PIECE, due)
        if finished:
            c.atomic_add(self.finished, 0, finished)

    def serve(self, track: c.i64, due: c.Ints) -> c.i64:
        """Catch up the due tracks in the piece that begins with one. Returns how many finish."""
        i: c.i64
        dues: c.Longs = self.table.tracks.dues
        now: c.i64 = self.table.tracks.now
        end: c.i64 = min(track + PIECE, self.table.tracks.used)
        count: c.i64 = 0
        while track < end:
            reached: c.u64 = lanes.first_bits(lanes.longs_below(dues, track, now + 1), end - track)
            count = lanes.append(due, count, track, reached)
            track += lanes.WIDTH
        for i in range(count if self.table.change_count >= 0 else 0):
            self.table.changed(self.table.tracks.owners[due[i]])
        count = self.table.tracks.take_one_step(self.table.library, due, count, self.table.looks)
        finished: c.i64 = 0
        for i in range(count):
            finished += self.catch_up(due[i])
        return finished

    def catch_up(self, track: c.i64) -> c.flag:
        """Serve any track, and say whether it has finished."""
        row: c.i64 = self.table.tracks.owners[track]
        has_finished: c.flag = self.table.tracks.catch_up(self.table.library.steps, track)
        if self.table.tracks.states[track] & tracks.PRIMARY:
            self.table.looks[row] = 4 * self.table.tracks.steps[track] | self.table.looks[row] & 3
        if has_finished:
            self.marks[row] = 1
        return has_finished

    def report(self, out: c.Longs) -> None:
        """List the tracks that have finished, and stop those that do not hold."""
        word: c.i64
        count: c.i64 = 0
        for word in range((self.table.count + 7) >> 3):
            while self.mark_words[word]:
                row: c.i64 = 8 * word + (c.lowest_bit(self.mark_words[word]) >> 3)
                self.mark_words[word] &= self.mark_words[word] - 1
                count = self.report_actor(row, out, count)

    def report_actor(self, row: c.i64, out: c.Longs, count: c.i64) -> c.i64:
        clocks: tracks.Tracks = self.table.tracks
        track: c.i64 = self.table.heads[row]
        while track:
            following: c.i64 = clocks.following[track]
            if clocks.states[track] & tracks.UNREPORTED:
                clocks.states[track] &= ~tracks.UNREPORTED
                out[2 * count], out[2 * count + 1] = self.table.ids[row], clocks.ids[track]
                count += 1
                if clocks.states[track] & tracks.STOPS_WHEN_FINISHED:
                    self.table.stop(row, track)
            track = following
        return count
