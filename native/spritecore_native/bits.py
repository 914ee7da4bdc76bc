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
    strip: c.i64
    y: c.i64
    area: c.i64 = 0
    for strip in range(max(dx >> 6, 0), min(strips(a), (dx + b.width + 63) >> 6)):
        for y in range(max(dy, 0), min(a.height, dy + b.height)):
            area += c.popcount(a.words[strip * a.pitch + y] & window(b, 64 * strip - dx, y - dy))
    return area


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
    i: c.i64
    total: c.i64 = 0
    for i in range(strips(mask) * mask.pitch):
        total += c.popcount(mask.words[i])
    return total


def combine(
    a: records.Bits, b: records.Bits, dx: c.i64, dy: c.i64, table: c.i64, out: records.Bits
) -> None:
    """Fill a mask of a's size. Bits 0, 1 and 2 of `table` keep pixels of a alone, b alone, both."""
    strip: c.i64
    y: c.i64
    for strip in range(strips(a)):
        inside: c.u64 = c.low_bits(a.width - 64 * strip)
        for y in range(a.height):
            first: c.u64 = a.words[strip * a.pitch + y]
            second: c.u64 = window(b, 64 * strip - dx, y - dy) if 0 <= y - dy < b.height else 0
            out.words[strip * out.pitch + y] = inside & (
                (first & ~second if table & 1 else 0)
                | (second & ~first if table & 2 else 0)
                | (first & second if table & 4 else 0)
            )


def invert(mask: records.Bits, out: records.Bits) -> None:
    strip: c.i64
    i: c.i64
    for strip in range(strips(mask)):
        for i in range(strip * mask.pitch, strip * mask.pitch + mask.height):
            out.words[i] = c.low_bits(mask.width - 64 * strip) & ~mask.words[i]


def extract(
    mask: records.Bits, x: c.i64, y: c.i64, flip_x: c.flag, flip_y: c.flag, out: records.Bits
) -> None:
    """Fill a blank mask with the part of another whose corner is at (x, y), flipped in place."""
    strip: c.i64
    row: c.i64
    for strip in range(strips(out)):
        inside: c.u64 = c.low_bits(out.width - 64 * strip)
        start: c.i64 = x + (out.width - 64 * strip - 64 if flip_x else 64 * strip)
        for row in range(max(-y, 0), min(out.height, mask.height - y)):
            word: c.u64 = window(mask, start, y + row)
            place: c.i64 = strip * out.pitch + (out.height - 1 - row if flip_y else row)
            out.words[place] = inside & (c.reverse_bits(word) if flip_x else word)


def pack_flags(flags: c.Bytes, out: records.Bits) -> None:
    """Fill a blank mask from one byte for each pixel, row by row."""
    y: c.i64
    for y in range(out.height):
        x: c.i64 = 0
        while x + lanes.WIDTH <= out.width:
            solid: lanes.Lanes = lanes.less(
                lanes.splat(0), lanes.load_bytes(flags, y * out.width + x)
            )
            out.words[(x >> 6) * out.pitch + y] |= c.shift_left(lanes.to_bits(solid), x & 63)
            x += lanes.WIDTH
        while x < out.width:
            out.words[(x >> 6) * out.pitch + y] |= c.shift_left(
                flags[y * out.width + x] > 0, x & 63
            )
            x += 1


def pack_alpha(pixels: c.Pixels, threshold: c.i64, out: records.Bits) -> None:
    """Fill a mask with the pixels whose alpha is at least the threshold."""
    strip: c.i64
    y: c.i64
    for y in range(out.height):
        for strip in range(strips(out)):
            inside: c.u64 = c.low_bits(out.width - 64 * strip)
            word: c.u64 = 0
            x: c.i64 = 0
            while x < min(64, out.width - 64 * strip):
                colours: lanes.Lanes = lanes.load_some(
                    pixels, y * out.width + 64 * strip + x, lanes.from_bits(inside >> x)
                )
                alpha: lanes.Lanes = lanes.shift_right(colours, 24)
                word |= lanes.to_bits(lanes.less(lanes.splat(threshold - 1), alpha)) << x
                x += lanes.WIDTH
            out.words[strip * out.pitch + y] = word & inside


def unpack(mask: records.Bits, flags: c.Bytes) -> None:
    y: c.i64
    for y in range(mask.height):
        x: c.i64 = 0
        while x + lanes.WIDTH <= mask.width:
            word: c.u64 = mask.words[(x >> 6) * mask.pitch + y]
            lanes.store_flags(flags, y * mask.width + x, lanes.from_bits(word >> (x & 63)))
            x += lanes.WIDTH
        while x < mask.width:
            flags[y * mask.width + x] = hit(mask, x, y)
            x += 1
