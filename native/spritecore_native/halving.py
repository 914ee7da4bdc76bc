"""Indexes a large scene as an upper and a lower half, each on a thread of its own.

The thread that builds a half goes on to search it, so little but the actors' positions has to pass
between cores. Whether to halve, and where, follows from the scene alone.
"""

from __future__ import annotations

from . import actors, c, gathering, grid, threads

FEWEST_MASKS, FEWEST_BOXES = 4096, 16384
LEAST_SPREAD = 1024
GAP = 16  # Between the halves' entries, since vector stores reach past the end.


class Halver(threads.Job):
    def __init__(self, gatherer: gathering.Gatherer) -> None:
        self.gatherer = gatherer
        self.lower = grid.Index()
        self.layers = self.count = self.middle = self.upper_count = 0

    def suits(self, form: c.i64, layers: c.u32) -> c.flag:
        """Whether the actors on some layers are many, all simple, and spread far down the world."""
        row: c.i64
        table: actors.Actors = self.gatherer.table
        fewest: c.i64 = FEWEST_MASKS if form == gathering.SOLID else FEWEST_BOXES
        if table.count < fewest:
            return False
        far: c.i32 = 1 << 29
        count: c.i32 = 0
        states: c.i32 = 0
        nearest: c.i32 = 0
        furthest: c.i32 = 0
        total: c.i64 = 0
        for row in range(table.count):
            chosen: c.i32 = -c.wrap32(table.layers[row] & layers != 0)
            y: c.i32 = table.corners[2 * row + 1]
            count, states = count - chosen, states | table.states[row] & chosen
            nearest, furthest = max(nearest, (far - y) & chosen), max(furthest, (far + y) & chosen)
            total += (far + y) & chosen
        spread: c.i64 = furthest - far
        spread += nearest - far
        self.gatherer.form, self.layers, self.count = form, layers, count
        self.middle = c.quotient(total, max(count, 1)) - far
        is_simple: c.flag = not states & self.gatherer.complex_states()
        return count >= fewest and is_simple and spread >= LEAST_SPREAD

    def build(self, crew: c.i64) -> None:
        """Leave the index arranged and filled."""
        row: c.i64
        table: actors.Actors = self.gatherer.table
        index: grid.Index = self.gatherer.index
        layers: c.u32 = self.layers
        middle: c.i32 = self.middle
        above: c.i32 = 0
        for row in range(table.count):
            above += (table.layers[row] & layers != 0) & (table.corners[2 * row + 1] < middle)
        self.upper_count = above
        index.reserve(self.count + GAP)
        self.lower.borrow(index, above + GAP)
        self.gatherer.figure_count = 0
        threads.run_whole(self, 2, crew)
        index.take_back(self.lower)

    def run(self, part: c.i64, worker: c.i64) -> None:
        start: c.i64 = part * (self.upper_count + GAP)
        end: c.i64 = self.gatherer.add_simple(self.layers, start, self.middle, part == 1)
        is_pixels: c.flag = self.gatherer.form == gathering.SOLID
        if part:
            build_half(self.lower, start, end, is_pixels)
        else:
            build_half(self.gatherer.index, start, end, is_pixels)


def build_half(index: grid.Index, start: c.i64, end: c.i64, is_pixels: c.flag) -> None:
    index.arrange(start, end, grid.MOST_GRIDS)
    index.fill(is_pixels, is_pixels)
