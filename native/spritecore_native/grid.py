"""The spatial index: boxes, counting-sorted by the cell that their top-left corner falls in.

A band of cells is at least as tall as the tallest box, so a box can meet only its own band and the
next, and the candidates in each are one run of the sorted list. Three things keep time in step with
the number of boxes and results, whatever the scene:

- cells grow until there are no more than about two for each box;
- if that crowds them, as far-apart clusters do, they stay small and share keys instead;
- if they are crowded because sizes differ widely, the boxes are split by size into several grids.
"""

from __future__ import annotations

import numpy as np

from . import c, lanes, records

MOST_GRIDS = 64
SPARE_CELLS = 128
# The number of boxes in a typical box's cell, past which another layout is tried.
CROWDED = 6


def entries_in(storage: c.Ints, size: c.i64) -> records.Entries:
    return records.Entries(
        storage,
        c.ints_at(storage, size),
        c.ints_at(storage, 2 * size),
        c.ints_at(storage, 3 * size),
        c.ints_at(storage, 4 * size),
        c.ints_at(storage, 5 * size),
    )


def copy(source: records.Entries, i: c.i64, target: records.Entries, place: c.i64) -> None:
    records.put(target, place, records.box_of(source, i), source.rows[i], source.extras[i])


def bits_for(length: c.i64) -> c.i64:
    """The least n for which 2**n >= length."""
    return c.highest_bit(2 * length - 1)


def prime_below(number: c.i64) -> c.i64:
    candidate: c.i64 = (number - 2) | 1
    divisor: c.i64 = 3
    while divisor * divisor <= candidate:
        if c.remainder(candidate, divisor):
            divisor += 2
        else:
            candidate, divisor = candidate - 2, 3
    return candidate


def reorder(source: c.Ints, order: c.Ints, i: c.i64, end: c.i64, target: c.Ints) -> None:
    while i + 4 <= end:
        target[i], target[i + 1] = source[order[i]], source[order[i + 1]]
        target[i + 2], target[i + 3] = source[order[i + 2]], source[order[i + 3]]
        i += 4
    while i < end:
        target[i] = source[order[i]]
        i += 1


def write_cards(entries: records.Entries, start: c.i64, end: c.i64, cards: c.Ints) -> None:
    """A card is an entry in one load: left, top, (height - 1) << 16 | width - 1, and extra."""
    i: c.i64
    for i in range(start, end):
        left: c.i32 = entries.lefts[i]
        top: c.i32 = entries.tops[i]
        size: c.i32 = c.wrap32((entries.bottoms[i] - top - 1) << 16 | entries.rights[i] - left - 1)
        extra: c.i32 = entries.extras[i]
        cards[4 * i], cards[4 * i + 1], cards[4 * i + 2], cards[4 * i + 3] = left, top, size, extra


class Index:
    """Write to `raw` after `reserve`, `arrange` one or more ranges of it, and then `fill`."""

    def __init__(self) -> None:
        self.grid_storage = records.new_grids(2 * MOST_GRIDS)
        self.grids = records.grids_of(self.grid_storage)
        self.mark_storage = np.zeros(1024, np.uint64)
        self.marks = c.words_of(self.mark_storage)
        self.count_storage = np.zeros(4, np.int64)  # Of the latest search, of whatever kind.
        self.capacity = -1
        self.company = self.latest_company = 0  # Pairs of entries that share a cell.
        self.reserve(0)

    def reserve(self, count: c.i64) -> None:
        """Make room for entries, and forget those there were."""
        self.grid_count = self.cells_used = self.company = 0
        if count <= self.capacity:
            return
        capacity: c.i64 = max(count, self.capacity + (self.capacity >> 2)) + 16
        size: c.i64 = (capacity + lanes.WIDTH + 127) // 128 * 128 + 16  # Staggered, for the cache.
        cells: c.i64 = 2 * capacity + min(2 * MOST_GRIDS, capacity) * (SPARE_CELLS + 2)
        self.storage = np.zeros(18 * size + cells, np.int32)
        columns: c.Ints = c.ints_of(self.storage)
        self.raw = entries_in(columns, size)
        self.sorted = entries_in(c.ints_at(columns, 6 * size), size)
        self.keys = c.ints_at(columns, 12 * size)
        self.order = c.ints_at(columns, 13 * size)
        self.cards = c.ints_at(columns, 14 * size)
        self.cells = c.ints_at(columns, 18 * size)
        self.capacity = capacity

    def arrange(self, start: c.i64, end: c.i64, most_grids: c.i64) -> None:
        """Sort a range of entries, none of them empty, into grids."""
        if start == end:
            return
        extent: records.Edges = self.extent_of(start, end)
        sizes: records.Edges = self.sizes_of(start, end)
        grid: records.Grid = self.lay_out(start, end, extent, sizes, False)
        is_crowded: c.flag = self.count_cells(grid)
        if is_crowded:
            fine: records.Grid = self.lay_out(start, end, extent, sizes, True)
            if fine.wraps:
                grid = fine
                is_crowded = self.count_cells(grid)
        width_bits: c.i64 = bits_for(sizes.right) - bits_for(sizes.left)
        height_bits: c.i64 = bits_for(sizes.bottom) - bits_for(sizes.top)
        if is_crowded and most_grids > 1 and max(width_bits, height_bits) > 2:
            by_width: c.flag = width_bits > height_bits
            largest: c.i64 = bits_for(sizes.right if by_width else sizes.bottom)
            limit: c.i64 = c.shift_left(1, largest - ((max(width_bits, height_bits) + 1) >> 1))
            middle: c.i64 = self.split(start, end, by_width, limit)
            self.arrange(start, middle, most_grids >> 1)
            self.arrange(middle, end, most_grids >> 1)
        else:
            self.put_in_order(grid)

    def extent_of(self, start: c.i64, end: c.i64) -> records.Edges:
        """From the least left and top to the greatest right and top."""
        i: c.i64
        raw: records.Entries = self.raw
        left: c.i32 = raw.lefts[start]
        right: c.i32 = raw.rights[start]
        top: c.i32 = raw.tops[start]
        last_top: c.i32 = top
        for i in range(start, end):
            left, right = min(left, raw.lefts[i]), max(right, raw.rights[i])
            top, last_top = min(top, raw.tops[i]), max(last_top, raw.tops[i])
        return records.Edges(left, top, right, last_top)

    def sizes_of(self, start: c.i64, end: c.i64) -> records.Edges:
        """From the least width and height to the greatest."""
        i: c.i64
        raw: records.Entries = self.raw
        narrowest: c.i32 = raw.rights[start] - raw.lefts[start]
        shortest: c.i32 = raw.bottoms[start] - raw.tops[start]
        widest: c.i32 = narrowest
        tallest: c.i32 = shortest
        for i in range(start, end):
            width: c.i32 = raw.rights[i] - raw.lefts[i]
            height: c.i32 = raw.bottoms[i] - raw.tops[i]
            narrowest, widest = min(narrowest, width), max(widest, width)
            shortest, tallest = min(shortest, height), max(tallest, height)
        return records.Edges(narrowest, shortest, widest, tallest)

    def lay_out(
        self,
        start: c.i64,
        end: c.i64,
        extent: records.Edges,
        sizes: records.Edges,
        may_wrap: c.flag,
    ) -> records.Grid:
        budget: c.i64 = 2 * (end - start) + SPARE_CELLS
        # A margin on the left and a spare band below let the sweep look there without a test.
        left: c.i64 = extent.left - sizes.right
        x_shift: c.i64 = max(bits_for(sizes.right) - 2, 0)
        y_shift: c.i64 = bits_for(sizes.bottom)
        while True:
            columns: c.i64 = ((extent.right - left) >> x_shift) + 1
            bands: c.i64 = ((extent.bottom - extent.top) >> y_shift) + 1
            if may_wrap or columns * (bands + 1) <= budget:
                break
            if bands == 1 or (columns > 4 and x_shift < y_shift):
                x_shift += 1
            else:
                y_shift += 1
        wraps: c.flag = columns * (bands + 1) > budget
        # A prime size and a golden-ratio stride keep evenly spaced boxes off the same keys.
        size: c.i64 = prime_below(budget) if wraps else columns * (bands + 1)
        return records.Grid(
            start,
            end,
            left,
            extent.top,
            sizes.right,
            sizes.bottom,
            x_shift,
            y_shift,
            columns,
            bands,
            (size * 40503) >> 16 if wraps else columns,
            size,
            wraps,
            c.ints_at(self.cells, self.cells_used),
        )

    def count_cells(self, grid: records.Grid) -> c.flag:
        """Key each entry, leave the start of key k at starts[k + 1], and say if it is crowded."""
        i: c.i64
        raw: records.Entries = self.raw
        keys: c.Ints = self.keys
        starts: c.Ints = grid.starts
        if grid.wraps:
            for i in range(grid.start, grid.end):
                key: c.i64 = ((raw.tops[i] - grid.top) >> grid.y_shift) * grid.stride
                keys[i] = c.remainder(key + ((raw.lefts[i] - grid.left) >> grid.x_shift), grid.size)
        else:
            i = grid.start
            while i < grid.end:
                x: lanes.Lanes = lanes.subtract(
                    lanes.load_ints(raw.lefts, i), lanes.splat(grid.left)
                )
                y: lanes.Lanes = lanes.subtract(lanes.load_ints(raw.tops, i), lanes.splat(grid.top))
                y = lanes.multiply(lanes.shift_right(y, grid.y_shift), lanes.splat(grid.stride))
                lanes.store_ints(keys, i, lanes.add(y, lanes.shift_right(x, grid.x_shift)))
                i += lanes.WIDTH
        for i in range(grid.size + 2):
            starts[i] = 0
        company: c.i64 = 0
        for i in range(grid.start, grid.end):
            company += starts[keys[i] + 2]
            starts[keys[i] + 2] += 1
        total: c.i32 = grid.start
        for i in range(grid.size + 2):
            total += starts[i]
            starts[i] = total
        self.latest_company = company
        return 2 * company > CROWDED * (grid.end - grid.start) + 2048

    def put_in_order(self, grid: records.Grid) -> None:
        i: c.i64
        keys: c.Ints = self.keys
        order: c.Ints = self.order
        for i in range(grid.start, grid.end):
            place: c.i64 = grid.starts[keys[i] + 1]
            grid.starts[keys[i] + 1] = place + 1
            order[place] = i
        self.grids[self.grid_count] = grid
        self.grid_count += 1
        self.cells_used += grid.size + 2
        self.company += self.latest_company

    def borrow(self, owner: Index, start: c.i64) -> None:
        """Work on another index's entries from `start` on, while it does the rest."""
        self.grid_count = self.cells_used = self.company = 0
        self.raw, self.sorted, self.keys = owner.raw, owner.sorted, owner.keys
        self.order, self.cards = owner.order, owner.cards
        self.cells = c.ints_at(owner.cells, 2 * start + MOST_GRIDS * (SPARE_CELLS + 2))

    def take_back(self, borrower: Index) -> None:
        number: c.i64
        for number in range(borrower.grid_count):
            self.grids[self.grid_count + number] = borrower.grids[number]
        self.grid_count += borrower.grid_count
        self.company += borrower.company

    def fill(self, has_extras: c.flag, has_cards: c.flag) -> None:
        """Copy the entries into `sorted`. A column at a time, they mostly stay in the cache."""
        number: c.i64
        for number in range(self.grid_count):
            start: c.i64 = self.grids[number].start
            end: c.i64 = self.grids[number].end
            reorder(self.raw.lefts, self.order, start, end, self.sorted.lefts)
            reorder(self.raw.tops, self.order, start, end, self.sorted.tops)
            reorder(self.raw.rights, self.order, start, end, self.sorted.rights)
            reorder(self.raw.bottoms, self.order, start, end, self.sorted.bottoms)
            reorder(self.raw.rows, self.order, start, end, self.sorted.rows)
            if has_extras:
                reorder(self.raw.extras, self.order, start, end, self.sorted.extras)
            if has_cards:
                write_cards(self.sorted, start, end, self.cards)

    def split(self, start: c.i64, end: c.i64, by_width: c.flag, limit: c.i64) -> c.i64:
        """Move the entries larger than a limit to the end, and return where they begin."""
        i: c.i64
        raw: records.Entries = self.raw
        middle: c.i64 = start
        aside: c.i64 = start
        for i in range(start, end):
            size: c.i64 = raw.rights[i] - raw.lefts[i] if by_width else raw.bottoms[i] - raw.tops[i]
            if size > limit:
                copy(raw, i, self.sorted, aside)
                aside += 1
            else:
                copy(raw, i, raw, middle)
                middle += 1
        for i in range(start, aside):
            copy(self.sorted, i, raw, middle + i - start)
        return middle
