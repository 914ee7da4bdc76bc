"""Kernels on whole bitmaps. Each that has an `out` writes every word of it, padding included."""

from __future__ import annotations

from . import c, lanes, records


def strips(mask: records.Bits) -> c.i64:
    """`bits.strips`, where it inlines."""
    return (mask.width + 63) >> 6


def pad(out: records.Bits) -> None:
    strip: c.i64
    i: c.i64
    for strip in range(strips(out)):
        for i in range(15):
            out.words[strip * out.pitch + out.height + i] = 0


def pack_flags(flags: c.Bytes, out: records.Bits) -> None:
    """From one byte for each pixel, row by row."""
    strip: c.i64
    y: c.i64
    total: c.i64 = out.width * out.height
    for y in range(out.height):
        for strip in range(strips(out)):
            first: c.i64 = y * out.width + 64 * strip
            count: c.i64 = min(out.width - 64 * strip, 64)
            word: c.u64 = 0
            x: c.i64 = 0
            # A step may run on into the next row, but not off the end.
            while x < min(count, total - first - lanes.FLAGS + 1):
                word |= lanes.load_flag_bits(flags, first + x) << x
                x += lanes.FLAGS
            while x < count:
                word |= c.shift_left(flags[first + x] != 0, x)
                x += 1
            out.words[strip * out.pitch + y] = word & c.low_bits(count)
    pad(out)


def alpha_bits(colours: lanes.Lanes, threshold: c.i64) -> c.u64:
    return lanes.to_bits(lanes.less(lanes.splat(threshold - 1), lanes.shift_right(colours, 24)))


def alpha_word(pixels: c.Pixels, first: c.i64, count: c.i64, threshold: c.i64) -> c.u64:
    word: c.u64 = 0
    x: c.i64 = 0
    while x + lanes.WIDTH <= count:
        word |= alpha_bits(lanes.load(pixels, first + x), threshold) << x
        x += lanes.WIDTH
    if x < count:
        rest: c.u64 = c.low_bits(count - x)
        colours: lanes.Lanes = lanes.load_some(pixels, first + x, lanes.from_bits(rest))
        word |= (alpha_bits(colours, threshold) & rest) << x
    return word


def pack_alpha(pixels: c.Pixels, pitch: c.i64, threshold: c.i64, out: records.Bits) -> None:
    """The pixels whose alpha is at least the threshold, from rows that are `pitch` apart."""
    strip: c.i64
    y: c.i64
    whole: c.i64 = out.width >> 6
    for y in range(out.height if whole else 0):
        for strip in range(whole):
            first: c.i64 = y * pitch + 64 * strip
            out.words[strip * out.pitch + y] = alpha_word(pixels, first, 64, threshold)
    for y in range(out.height if out.width & 63 else 0):
        first = y * pitch + 64 * whole
        out.words[whole * out.pitch + y] = alpha_word(pixels, first, out.width & 63, threshold)
    pad(out)


def unpack(mask: records.Bits, flags: c.Bytes) -> None:
    """The opposite of `pack_flags`."""
    y: c.i64
    total: c.i64 = mask.width * mask.height
    for y in range(mask.height):
        first: c.i64 = y * mask.width
        end: c.i64 = min(mask.width, total - first - lanes.FLAGS + 1)
        x: c.i64 = 0
        while x + 64 <= end:
            word: c.u64 = mask.words[(x >> 6) * mask.pitch + y]
            step: c.i64 = 0
            while step < 64:
                lanes.store_flag_bits(flags, first + x + step, word >> step)
                step += lanes.FLAGS
            x += 64
        while x < end:
            word = mask.words[(x >> 6) * mask.pitch + y]
            lanes.store_flag_bits(flags, first + x, word >> (x & 63))
            x += lanes.FLAGS
        while x < mask.width:
            flags[first + x] = mask.words[(x >> 6) * mask.pitch + y] >> (x & 63) & 1
            x += 1


def merge(
    a: records.Bits,
    b: records.Bits,
    dx: c.i64,
    dy: c.i64,
    table: c.i64,
    out: records.Bits,
    has_a: c.flag,
) -> None:
    """It is inlined with a constant `has_a`."""
    strip: c.i64
    y: c.i64
    # The result is (a & ours) ^ (b & theirs) ^ (a & b & shared).
    ours: c.u64 = c.low_bits(64 * (table & 1))
    theirs: c.u64 = c.low_bits(64 * (table & 2))
    shared: c.u64 = ours ^ theirs ^ c.low_bits(64 * (table & 4))
    for strip in range(strips(out)):
        x: c.i64 = 64 * strip - dx
        covered: c.u64 = c.low_bits(max(min(out.width - 64 * strip, b.width - x), 0))
        covered &= ~c.low_bits(max(-x, 0))
        top: c.i64 = min(max(dy, 0), out.height)
        bottom: c.i64 = max(min(dy + b.height, out.height), top) if covered else top
        # Where b has no strip, another is read in its place, and masked away.
        low: c.i64 = max(x >> 6, 0) * b.pitch - dy
        high: c.i64 = min((x + 63) >> 6, strips(b) - 1) * b.pitch - dy
        at: c.i64 = strip * out.pitch
        for y in range(top):
            out.words[at + y] = a.words[at + y] & ours if has_a else 0
        for y in range(top, bottom):
            first: c.u64 = a.words[at + y] if has_a else 0
            second: c.u64 = b.words[low + y] >> (x & 63) | c.shift_left(b.words[high + y], -x & 63)
            out.words[at + y] = first & ours ^ second & (
                theirs & covered ^ first & shared & covered
            )
        for y in range(bottom, out.height):
            out.words[at + y] = a.words[at + y] & ours if has_a else 0
    pad(out)


def combine(
    a: records.Bits, b: records.Bits, dx: c.i64, dy: c.i64, table: c.i64, out: records.Bits
) -> None:
    """`out` has a's size. Bits 0, 1 and 2 of `table` keep pixels of a alone, b alone, and both."""
    merge(a, b, dx, dy, table, out, True)


def crop(mask: records.Bits, x: c.i64, y: c.i64, out: records.Bits) -> None:
    """The part of a mask whose corner is at (x, y). It may reach outside."""
    merge(out, mask, -x, -y, 2, out, False)


def fill(out: records.Bits) -> None:
    strip: c.i64
    i: c.i64
    for strip in range(strips(out)):
        inside: c.u64 = c.low_bits(out.width - 64 * strip)
        for i in range(strip * out.pitch, strip * out.pitch + out.height):
            out.words[i] = inside
    pad(out)


def invert(mask: records.Bits, out: records.Bits) -> None:
    strip: c.i64
    i: c.i64
    for strip in range(strips(out)):
        inside: c.u64 = c.low_bits(out.width - 64 * strip)
        for i in range(strip * out.pitch, strip * out.pitch + out.height):
            out.words[i] = inside ^ mask.words[i]
    pad(out)


def extract(
    mask: records.Bits, x: c.i64, y: c.i64, flip_x: c.flag, flip_y: c.flag, out: records.Bits
) -> None:
    """A part that lies inside a mask, with its corner at (x, y), flipped in place."""
    strip: c.i64
    row: c.i64
    for strip in range(strips(out)):
        inside: c.u64 = c.low_bits(out.width - 64 * strip)
        start: c.i64 = x + (out.width - 64 * strip - 64 if flip_x else 64 * strip)
        low: c.i64 = max(start >> 6, 0) * mask.pitch + y
        high: c.i64 = min((start + 63) >> 6, strips(mask) - 1) * mask.pitch + y
        for row in range(out.height):
            word: c.u64 = mask.words[low + row] >> (start & 63)
            word |= c.shift_left(mask.words[high + row], -start & 63)
            place: c.i64 = strip * out.pitch + (out.height - 1 - row if flip_y else row)
            out.words[place] = inside & (c.reverse_bits(word) if flip_x else word)
    pad(out)


def columns_of(mask: records.Bits, strip: c.i64, edge: c.u64) -> c.u64:
    """The columns of a strip that hold a solid pixel. It stops once it has found the `edge`."""
    y: c.i64
    rows: c.Words = c.words_at(mask.words, strip * mask.pitch)
    columns: c.u64 = 0
    top: c.i64 = 0
    while top < mask.height and not columns & edge:
        for y in range(top, min(4 * top + 16, mask.height)):
            columns |= rows[y]
        top = 4 * top + 16
    return columns


def bounds(mask: records.Bits) -> records.Edges:
    """The box round the solid pixels, sought from the edges inward. All zeros if there are none."""
    strip: c.i64
    first: c.i64 = -1
    last: c.i64 = strips(mask)
    leftmost: c.u64 = 0
    rightmost: c.u64 = 0
    while not leftmost:
        first += 1
        if first == last:
            return records.Edges(0, 0, 0, 0)
        leftmost = columns_of(mask, first, 1)
    while not rightmost:
        last -= 1
        rightmost = columns_of(mask, last, c.shift_left(1, min(mask.width - 64 * last, 64) - 1))
    top: c.i64 = mask.height
    bottom: c.i64 = 0
    for strip in range(first, last + 1):
        rows: c.Words = c.words_at(mask.words, strip * mask.pitch)
        y: c.i64 = 0
        while y < top and not rows[y]:
            y += 1
        top, y = y, mask.height
        while y > bottom and not rows[y - 1]:
            y -= 1
        bottom = y
    left: c.i64 = 64 * first + c.lowest_bit(leftmost)
    return records.Edges(left, top, 64 * last + c.highest_bit(rightmost) + 1, bottom)
