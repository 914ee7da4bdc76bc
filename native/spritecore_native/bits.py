"""Kernels on packed bitmaps. `records.Bits` describes the layout."""

from __future__ import annotations

from . import c, lanes, records


def strips(mask: records.Bits) -> c.i64:
    return (mask.width + 63) >> 6


def hit(mask: records.Bits, x: c.i64, y: c.i64) -> c.flag:
    if x < 0 or y < 0 or x >= mask.width or y >= mask.height:
        return False
    return (mask.words[(x >> 6) * mask.pitch + y] >> (x & 63)) & 1 != 0


def hit_many(
    mask: records.Bits, left: c.i64, top: c.i64, xy: c.Ints, total: c.i64, hits: c.Bytes
) -> None:
    """With the mask's corner at (left, top)."""
    i: c.i64 = 0
    while i + lanes.WIDTH <= total:
        x: lanes.Lanes = lanes.subtract(lanes.load_evens(xy, 2 * i), lanes.splat(left))
        y: lanes.Lanes = lanes.subtract(lanes.load_odds(xy, 2 * i), lanes.splat(top))
        inside: lanes.Lanes = lanes.both(
            lanes.within(x, lanes.splat(mask.width)), lanes.within(y, lanes.splat(mask.height))
        )
        strip: lanes.Lanes = lanes.multiply(lanes.shift_right(x, 6), lanes.splat(mask.pitch))
        lanes.store_flags(hits, i, lanes.gather_bits(mask.words, lanes.add(strip, y), x, inside))
        i += lanes.WIDTH
    while i < total:
        hits[i] = hit(mask, xy[2 * i] - left, xy[2 * i + 1] - top)
        i += 1


def window(mask: records.Bits, x: c.i64, y: c.i64) -> c.u64:
    """The 64 pixels from (x, y) rightward. x may lie outside the mask, but y may not."""
    strip: c.i64 = x >> 6
    word: c.u64 = 0
    if 0 <= strip < strips(mask):
        word = mask.words[strip * mask.pitch + y] >> (x & 63)
    if x & 63 and 0 <= strip + 1 < strips(mask):
        word |= c.shift_left(mask.words[(strip + 1) * mask.pitch + y], 64 - (x & 63))
    return word


def overlap(a: records.Bits, b: records.Bits, dx: c.i64, dy: c.i64) -> c.flag:
    """Whether b, with its corner at (dx, dy) on a, shares a pixel with it."""
    if dx < 0:
        a, b, dx, dy = b, a, -dx, -dy
    a_top: c.i64 = max(dy, 0)
    b_top: c.i64 = a_top - dy
    rows: c.i64 = min(a.height - a_top, b.height - b_top)
    x: c.i64 = dx
    while x < min(a.width, dx + b.width):
        low: c.i64 = (x >> 6) * a.pitch + a_top
        spills: c.flag = (x | 63) + 1 < a.width
        high: c.i64 = low + a.pitch if spills else low
        left: c.i64 = 64 - (x & 63) if spills else 64
        other: c.i64 = ((x - dx) >> 6) * b.pitch + b_top
        row: c.i64 = 0
        # The last step may run past `rows`, where one of the two has only its zero padding.
        while row < rows:
            if lanes.rows_meet(
                c.words_at(a.words, low + row),
                c.words_at(a.words, high + row),
                x & 63,
                left,
                c.words_at(b.words, other + row),
            ):
                return True
            row += lanes.ROWS
        x += 64
    return False


def overlap_area(a: records.Bits, b: records.Bits, dx: c.i64, dy: c.i64) -> c.i64:
    if dx < 0:
        a, b, dx, dy = b, a, -dx, -dy
    a_top: c.i64 = max(dy, 0)
    rows: c.i64 = min(a.height, dy + b.height) - a_top
    totals: lanes.Rows = lanes.splat_rows(0)
    x: c.i64 = dx
    while x < min(a.width, dx + b.width):
        low: c.i64 = (x >> 6) * a.pitch + a_top
        spills: c.flag = (x | 63) + 1 < a.width
        high: c.i64 = low + a.pitch if spills else low
        other: c.i64 = ((x - dx) >> 6) * b.pitch + a_top - dy
        row: c.i64 = 0
        while row < rows:
            ours: lanes.Rows = lanes.rows_either(
                lanes.rows_right(lanes.load_rows(a.words, low + row), x & 63),
                lanes.rows_left(lanes.load_rows(a.words, high + row), 64 - (x & 63) * spills),
            )
            shared: lanes.Rows = lanes.rows_both(ours, lanes.load_rows(b.words, other + row))
            totals = lanes.add_popcounts(totals, shared)
            row += lanes.DEPTH
        x += 64
    return lanes.sum_rows(totals)


def overlap_box(a: records.Bits, b: records.Bits, dx: c.i64, dy: c.i64) -> records.Edges:
    """The box round the shared pixels, on a. All zeros if there are none."""
    strip: c.i64
    y: c.i64
    left: c.i64 = a.width
    top: c.i64 = a.height
    right: c.i64 = 0
    bottom: c.i64 = 0
    for strip in range(max(dx >> 6, 0), min(strips(a), (dx + b.width + 63) >> 6)):
        columns: c.u64 = 0
        for y in range(max(dy, 0), min(a.height, dy + b.height)):
            shared: c.u64 = a.words[strip * a.pitch + y] & window(b, 64 * strip - dx, y - dy)
            if shared:
                columns |= shared
                top, bottom = min(top, y), max(bottom, y + 1)
        if columns:
            left = min(left, 64 * strip + c.lowest_bit(columns))
            right = 64 * strip + c.highest_bit(columns) + 1
    return records.Edges(min(left, right), min(top, bottom), right, bottom)


def any_in_box(mask: records.Bits, box: records.Edges) -> c.flag:
    """Whether a box, which may reach outside the mask, holds a solid pixel."""
    strip: c.i64
    y: c.i64
    left: c.i64 = max(box.left, 0)
    right: c.i64 = min(box.right, mask.width)
    if left >= right:
        return False
    for strip in range(left >> 6, (right + 63) >> 6):
        columns: c.u64 = 0
        for y in range(max(box.top, 0), min(box.bottom, mask.height)):
            columns |= mask.words[strip * mask.pitch + y]
        if columns & c.low_bits(right - 64 * strip) & ~c.low_bits(max(left - 64 * strip, 0)):
            return True
    return False


def count(mask: records.Bits) -> c.i64:
    i: c.i64 = 0
    totals: lanes.Rows = lanes.splat_rows(0)
    while i < strips(mask) * mask.pitch - 15:
        totals = lanes.add_popcounts(totals, lanes.load_rows(mask.words, i))
        i += lanes.DEPTH
    return lanes.sum_rows(totals)
