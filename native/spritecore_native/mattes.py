"""The matte of an image: every pixel that a flood of pure white from the border cannot reach.

The flood fills 64 pixels at a step. A word is visited again only to fill a further run in it, so
time grows with the image's size however winding the way is.
"""

from __future__ import annotations

from . import bits, c, lanes, records

try:
    import cython
except ImportError:
    from . import c as cython


def pack_white(pixels: c.Pixels, mask: records.Bits, white: c.Words) -> None:
    """In the layout of `mask`, whose rows of padding stop the flood at the top and bottom."""
    strip: c.i64
    y: c.i64
    colour: lanes.Lanes = lanes.splat(0xFFFFFF)
    for y in range(mask.height):
        for strip in range(bits.strips(mask)):
            inside: c.u64 = c.low_bits(mask.width - 64 * strip)
            word: c.u64 = 0
            x: c.i64 = 0
            while x < min(64, mask.width - 64 * strip):
                c.prefetch_pixels(pixels, y * mask.width + 64 * strip + x + 1024)
                colours: lanes.Lanes = lanes.load_some(
                    pixels, y * mask.width + 64 * strip + x, lanes.from_bits(inside >> x)
                )
                word |= lanes.to_bits(lanes.equal(lanes.both(colours, colour), colour)) << x
                x += lanes.WIDTH
            white[strip * mask.pitch + y] = word
            mask.words[strip * mask.pitch + y] = inside


def runs_through(white: c.u64, seeds: c.u64) -> c.u64:
    """The runs of white that hold a seed: upward by a carry, downward by doubling steps."""
    i: c.i64
    filled: c.u64 = ((white + seeds) ^ white) & white | seeds
    for i in range(6):
        filled |= filled >> (1 << i) & white
        white &= white >> (1 << i)
    return filled


def sow(
    white: c.Words, seeds: c.Words, stack: c.Words, count: c.i64, word: c.i64, pixels: c.u64
) -> c.i64:
    """Let the flood into some pixels of a word, which is on the stack while it has seeds."""
    found: c.u64 = pixels & white[word]
    stack[count] = word
    count += (found != 0) & (seeds[word] == 0)
    seeds[word] |= found
    return count


def flood(mask: records.Bits, white: c.Words, seeds: c.Words, stack: c.Words) -> None:
    """Clear from both `mask` and `white` all the white that is joined to the border."""
    i: c.i64
    last: c.i64 = (bits.strips(mask) - 1) * mask.pitch
    count: c.i64 = 0
    for i in range(mask.height):
        count = sow(white, seeds, stack, count, i, 1)
        count = sow(white, seeds, stack, count, last + i, c.shift_left(1, (mask.width - 1) & 63))
    for i in range(bits.strips(mask)):
        count = sow(white, seeds, stack, count, i * mask.pitch, c.low_bits(64))
        count = sow(white, seeds, stack, count, i * mask.pitch + mask.height - 1, c.low_bits(64))
    while count:
        count -= 1
        word: c.i64 = stack[count]
        filled: c.u64 = runs_through(white[word], seeds[word])
        seeds[word] = 0
        white[word] ^= filled
        mask.words[word] ^= filled
        if word >= mask.pitch:
            count = sow(white, seeds, stack, count, word - mask.pitch, c.shift_left(filled, 63))
        if word < last:
            count = sow(white, seeds, stack, count, word + mask.pitch, filled >> 63)
        count = sow(white, seeds, stack, count, word + 1, filled)
        if word:
            count = sow(white, seeds, stack, count, word - 1, filled)


def fill(mask: records.Bits, pixels: c.Pixels) -> None:
    """Fill a blank mask with the matte of pixels of its size."""
    if not mask.width or not mask.height:
        return
    size: c.i64 = bits.strips(mask) * mask.pitch
    storage = bytearray(24 * size)
    white: c.Words = c.words_of(storage)
    with cython.nogil:
        pack_white(pixels, mask, white)
        flood(mask, white, c.words_at(white, size), c.words_at(white, 2 * size))
