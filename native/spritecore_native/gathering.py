"""Fills a spatial index's raw entries from the actors.

Each `add` takes the number of entries so far and returns the new number. Entries that do not fit
are only counted, so that the caller can make room and try again.
"""

from __future__ import annotations

from . import actors, c, figure_records, figures, grid, lanes, placing, records, shapes, threads

try:
    import cython
except ImportError:
    from . import c as cython

# Which box stands for an actor: its bounds, the one round its solid pixels, or one round both.
BOUNDS, SOLID, EXTENT = 0, 1, 2


def add_packed(
    raw: records.Entries,
    count: c.i64,
    box: lanes.Four,
    rows: lanes.Lanes,
    extras: lanes.Lanes,
    kept: c.u64,
) -> None:
    lanes.store_packed(raw.lefts, count, box.first, kept)
    lanes.store_packed(raw.tops, count, box.second, kept)
    lanes.store_packed(raw.rights, count, box.third, kept)
    lanes.store_packed(raw.bottoms, count, box.fourth, kept)
    lanes.store_packed(raw.rows, count, rows, kept)
    lanes.store_packed(raw.extras, count, extras, kept)


class Gatherer(threads.Job):
    """An entry's extra is the actor's look if that is all there is to test.

    It is -2 - n if figure n is, and otherwise -1.
    """

    def __init__(self, table: actors.Actors, index: grid.Index, thread_count: c.i64) -> None:
        self.table, self.index, self.threads = table, index, thread_count
        self.form = self.start = self.end = self.parts = self.first_figure = self.figure_count = 0
        self.has_complex = self.has_empty = False
        self.reserve_figures(0)

    def reserve_figures(self, count: c.i64) -> None:
        self.figure_storage = figure_records.new_figures(count + 1)
        self.figures, self.figure_room = figure_records.figures_of(self.figure_storage), count

    def add_actors(self, form: c.i64, layers: c.u32, count: c.i64) -> c.i64:
        """Add an entry for each actor on some layers, or on any or none for EXTENT."""
        self.form = form
        with cython.nogil:
            self.start = self.add_simple(layers, count, 0x7FFF_FFFF, False)
            self.end = self.list_complex(layers, self.start) if self.has_complex else self.start
        self.first_figure = self.figure_count if count else 0
        self.figure_count = self.first_figure + (self.end - self.start if form == SOLID else 0)
        if self.start == self.end or not self.has_room(self.end):
            return self.end
        self.has_empty = False
        crew: c.i64 = threads.worth(self.threads, 30 * (self.end - self.start))
        self.parts = threads.parts_for((self.end - self.start + 127) >> 7, crew)
        threads.run(self, self.parts, crew)
        return self.drop_empty() if self.has_empty else self.end

    def has_room(self, count: c.i64) -> c.flag:
        return count <= self.index.capacity and self.figure_count <= self.figure_room

    def make_room(self, count: c.i64) -> None:
        self.index.reserve(count)
        if self.figure_count > self.figure_room:
            self.reserve_figures(self.figure_count + (self.figure_count >> 3))

    def complex_states(self) -> c.i64:
        return actors.POSED if self.form == BOUNDS else actors.POSED | actors.LAYERED

    def add_simple(self, layers: c.u32, count: c.i64, middle: c.i64, is_lower: c.flag) -> c.i64:
        """Only the actors whose y is less than `middle`, or only the others."""
        raw: records.Entries = self.index.raw
        boxes: c.Ints = self.table.library.bounds
        if self.form != BOUNDS:
            boxes = (
                self.table.library.solid_boxes if self.form == SOLID else self.table.library.extents
            )
        own_layers: c.Pixels = self.table.layers
        states: c.Ints = self.table.states
        looks: c.Ints = self.table.looks
        corners: c.Ints = self.table.corners
        total: c.i64 = self.table.count
        capacity: c.i64 = self.index.capacity
        complex_states: lanes.Lanes = lanes.splat(self.complex_states())
        off: lanes.Lanes = lanes.splat(self.form == EXTENT)  # What no layer at all gives, or never.
        wanted: lanes.Lanes = lanes.splat(0 if self.form == EXTENT else layers)
        other_half: lanes.Lanes = lanes.splat(-1 if is_lower else 0)
        passed_over: c.u64 = 0
        row: c.i64 = 0
        while row < total:
            is_off: lanes.Lanes = lanes.equal(lanes.both(lanes.load(own_layers, row), wanted), off)
            chosen: c.u64 = lanes.first_bits(~lanes.to_bits(is_off), total - row)
            state: lanes.Lanes = lanes.both(lanes.load_ints(states, row), complex_states)
            simple: c.u64 = chosen & lanes.to_bits(lanes.equal(state, lanes.splat(0)))
            passed_over |= chosen ^ simple
            if simple:
                own: lanes.Four = lanes.load_fours(boxes, looks, row)
                simple &= lanes.to_bits(
                    lanes.both(lanes.less(own.first, own.third), lanes.less(own.second, own.fourth))
                )
                x: lanes.Lanes = lanes.load_evens(corners, 2 * row)
                y: lanes.Lanes = lanes.load_odds(corners, 2 * row)
                simple &= lanes.to_bits(
                    lanes.differ(lanes.less(y, lanes.splat(middle)), other_half)
                )
                placed: lanes.Four = lanes.Four(
                    lanes.add(own.first, x),
                    lanes.add(own.second, y),
                    lanes.add(own.third, x),
                    lanes.add(own.fourth, y),
                )
                shown: lanes.Lanes = lanes.load_ints(looks, row)
                add_packed(raw, min(count, capacity), placed, lanes.counting(row), shown, simple)
                count += c.popcount(simple)
            row += lanes.WIDTH
        self.has_complex = passed_over != 0
        return count

    def list_complex(self, layers: c.u32, count: c.i64) -> c.i64:
        """Add entries that have only their rows."""
        row: c.i64
        complex_states: c.i64 = self.complex_states()
        for row in range(self.table.count):
            self.index.raw.rows[min(count, self.index.capacity)] = row
            is_chosen: c.flag = self.form == EXTENT or self.table.layers[row] & layers != 0
            count += is_chosen & (self.table.states[row] & complex_states != 0)
        return count

    def run(self, part: c.i64, worker: c.i64) -> None:
        i: c.i64
        box: records.Edges
        raw: records.Entries = self.index.raw
        start: c.i64 = self.start + threads.first_item(part, self.parts, self.end - self.start)
        end: c.i64 = self.start + threads.first_item(part + 1, self.parts, self.end - self.start)
        if self.form == BOUNDS:
            self.pose_bounds(start, end)
        for i in range(start, end):
            row: c.i64 = raw.rows[i]
            extra: c.i64 = -1
            if self.form == BOUNDS and self.table.states[row] & actors.HAS_QUAD:
                box = shapes.bounds(self.table, row)
            elif self.form == BOUNDS:
                corner: c.Ints = c.ints_at(self.table.corners, 2 * row)
                box = records.moved(records.box_of(raw, i), corner[0], corner[1])
            elif self.form == EXTENT:
                box = shapes.extent(self.table, row)
            elif self.table.states[row] & (actors.LAYERED | actors.HAS_QUAD):
                box = shapes.solid_box(self.table, row)
            else:
                number: c.i64 = self.first_figure + i - self.start
                self.figures[number] = figures.posed(
                    self.table.library.looks[self.table.looks[row]],
                    self.table.corners[2 * row],
                    self.table.corners[2 * row + 1],
                    self.table.pose_of(row),
                    shapes.cuts_of(self.table, self.table.looks[row]),
                )
                box, extra = self.figures[number].box, -2 - number
            records.put(raw, i, box, row, extra)
            if records.is_empty(box):
                self.has_empty = True

    def pose_bounds(self, start: c.i64, end: c.i64) -> None:
        """Give entries their actors' bounds, relative to the position."""
        i: c.i64
        raw: records.Entries = self.index.raw
        for i in range(start, end):
            own: c.Ints = c.ints_at(self.table.library.bounds, 4 * self.table.looks[raw.rows[i]])
            records.put(raw, i, records.Edges(own[0], own[1], own[2], own[3]), raw.rows[i], -1)
        placing.pose_boxes(raw, start, end, self.table.poses)

    def drop_empty(self) -> c.i64:
        i: c.i64
        raw: records.Entries = self.index.raw
        count: c.i64 = self.start
        for i in range(self.start, self.end):
            box: records.Edges = records.box_of(raw, i)
            records.put(raw, count, box, raw.rows[i], raw.extras[i])
            count += not records.is_empty(box)
        return count


def add_boxes(
    table: actors.Actors, index: grid.Index, kind: c.i64, layers: c.u32, count: c.i64
) -> c.i64:
    """Add an entry for each box of a kind. Its extra holds its animation's rank and its index."""
    row: c.i64
    i: c.i64
    for row in range(table.count):
        track: c.i64 = table.heads[row]
        look: c.i64 = table.looks[row] if table.layers[row] & layers else -1
        rank: c.i64 = 0
        while look >= 0:
            extra: c.i64 = rank << 16
            for i in range(table.library.looks[look].box_count):
                entry: c.Ints = c.ints_at(table.library.looks[look].boxes, 5 * i)
                if entry[0] == kind:
                    box: records.Edges = shapes.box_at(table, row, entry)
                    records.put(index.raw, min(count, index.capacity), box, row, extra)
                    count += not records.is_empty(box)
                    extra += 1
            track = 0 if kind == shapes.BOUNDS else table.tracks.following[track]
            look = table.look_of(row, track)
            rank += 1
    return count


def drop_distant(
    index: grid.Index, start: c.i64, end: c.i64, few_start: c.i64, few_end: c.i64
) -> c.i64:
    """Of many entries, drop those that lie far from all of a few others. Returns the new end.

    This spares sorting a cloud of bullets of which hardly any is near an enemy.
    """
    i: c.i64
    strip: c.i64
    y: c.i64
    if end - start < 6 * (few_end - few_start) + 256 or few_start == few_end:
        return end
    raw: records.Entries = index.raw
    # Mark, on a map of 256 by 256 cells, where the corner of a box must be to meet one of the few.
    reach: records.Edges = index.sizes_of(start, end)
    extent: records.Edges = index.extent_of(few_start, few_end)
    left: c.i64 = extent.left - reach.right
    top: c.i64 = extent.top - reach.bottom
    width: c.i64 = extent.right - left
    height: c.i64 = extent.bottom + index.sizes_of(few_start, few_end).bottom - top
    x_shift: c.i64 = max(grid.bits_for(width) - 8, 0)
    y_shift: c.i64 = max(grid.bits_for(height) - 8, 0)
    if max(width, height) >= 1 << 30:
        return end
    near: c.Words = index.marks
    for i in range(1024):
        near[i] = 0
    for i in range(few_start, few_end):
        first: c.i64 = (raw.lefts[i] - extent.left) >> x_shift
        past: c.i64 = ((raw.rights[i] - 1 - left) >> x_shift) + 1
        for strip in range(first >> 6, (past + 63) >> 6):
            word: c.u64 = c.low_bits(past - 64 * strip) & ~c.low_bits(max(first - 64 * strip, 0))
            for y in range(
                (raw.tops[i] - extent.top) >> y_shift, ((raw.bottoms[i] - 1 - top) >> y_shift) + 1
            ):
                near[256 * strip + y] |= word
    count: c.i64 = start
    i = start
    # The last few are simply kept, since a packed store may write past what it keeps.
    while i + lanes.WIDTH <= end - (end - start) % 8:
        lefts: lanes.Lanes = lanes.load_ints(raw.lefts, i)
        tops: lanes.Lanes = lanes.load_ints(raw.tops, i)
        column: lanes.Lanes = lanes.shift_right(lanes.subtract(lefts, lanes.splat(left)), x_shift)
        line: lanes.Lanes = lanes.shift_right(lanes.subtract(tops, lanes.splat(top)), y_shift)
        inside: lanes.Lanes = lanes.within(lanes.either(column, line), lanes.splat(256))
        line = lanes.add(line, lanes.multiply(lanes.shift_right(column, 6), lanes.splat(256)))
        kept: c.u64 = lanes.to_bits(lanes.gather_bits(near, line, column, inside))
        box: lanes.Four = lanes.Four(
            lefts, tops, lanes.load_ints(raw.rights, i), lanes.load_ints(raw.bottoms, i)
        )
        add_packed(
            raw, count, box, lanes.load_ints(raw.rows, i), lanes.load_ints(raw.extras, i), kept
        )
        count += c.popcount(kept)
        i += lanes.WIDTH
    while i < end:
        records.put(raw, count, records.box_of(raw, i), raw.rows[i], raw.extras[i])
        count, i = count + 1, i + 1
    return count
