"""Fills a spatial index's raw entries from the actors.

Each function takes the number of entries so far and returns the new number. Entries that do not
fit are only counted, so that the caller can make room and try again.
"""

from __future__ import annotations

from . import actors, c, grid, lanes, records, shapes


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


def add_actors(
    table: actors.Actors, index: grid.Index, is_pixels: c.flag, layers: c.u32, count: c.i64
) -> c.i64:
    """Add an entry for each actor on some layers.

    Its extra is the actor's look if that is all there is to test, and otherwise -1.
    """
    raw: records.Entries = index.raw
    zero: lanes.Lanes = lanes.splat(0)
    boxes: c.Ints = table.library.solid_boxes if is_pixels else table.library.bounds
    complex_states: c.i64 = actors.POSED | actors.LAYERED if is_pixels else actors.POSED
    has_complex: c.flag = False
    row: c.i64 = 0
    while row < table.count:
        is_off: lanes.Lanes = lanes.equal(
            lanes.both(lanes.load(table.layers, row), lanes.splat(layers)), zero
        )
        chosen: c.u64 = lanes.first_bits(~lanes.to_bits(is_off), table.count - row)
        if chosen:
            states: lanes.Lanes = lanes.both(
                lanes.load_ints(table.states, row), lanes.splat(complex_states)
            )
            simple: c.u64 = chosen & lanes.to_bits(lanes.equal(states, zero))
            has_complex |= simple != chosen
            own: lanes.Four = lanes.load_fours(boxes, table.looks, row)
            simple &= lanes.to_bits(
                lanes.both(lanes.less(own.first, own.third), lanes.less(own.second, own.fourth))
            )
            x: lanes.Lanes = lanes.load_evens(table.corners, 2 * row)
            y: lanes.Lanes = lanes.load_odds(table.corners, 2 * row)
            placed: lanes.Four = lanes.Four(
                lanes.add(own.first, x),
                lanes.add(own.second, y),
                lanes.add(own.third, x),
                lanes.add(own.fourth, y),
            )
            looks: lanes.Lanes = lanes.load_ints(table.looks, row)
            add_packed(raw, min(count, index.capacity), placed, lanes.counting(row), looks, simple)
            count += c.popcount(simple)
        row += lanes.WIDTH
    for row in range(table.count if has_complex else 0):
        if table.layers[row] & layers and table.states[row] & complex_states:
            box: records.Edges = (
                shapes.solid_box(table, row) if is_pixels else shapes.bounds(table, row)
            )
            records.put(raw, min(count, index.capacity), box, row, -1)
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
