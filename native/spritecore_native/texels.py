"""Between the Nintendo 64's texels and RGBA pixels.

Words are big-endian, and the high half of a byte is the left texel. A channel is widened by
repeating its bits, as the console does, and narrowed to the nearest level.
"""

from __future__ import annotations

from . import c, lanes
from . import texel_records as formats


def grey(intensity: c.u32, alpha: c.u32) -> c.u32:
    return intensity | intensity << 8 | intensity << 16 | alpha << 24


def colour_of_word(word: c.u32) -> c.u32:
    """The pixel for an RGBA16 word that was read as little-endian, so with its bytes swapped."""
    twice: c.u32 = word | word << 16
    spread: c.u32 = (word & 0xF8) | (twice >> 3 & 0xF800) | (word << 10 & 0xF80000)
    alpha: c.u32 = (word >> 8 & 1) * 255
    return spread | (spread >> 5 & 0x070707) | alpha << 24


def expand_words(data: c.Bytes, count: c.i64, pixels: c.Pixels) -> None:
    i: c.i64
    for i in range(count):
        pixels[i] = colour_of_word(c.two_bytes(data, 2 * i))


def fill_greys(format: c.i64, alpha_fill: c.u32, colours: c.Pixels) -> None:
    """The 16 colours of IA4 or I4, which then expand just as CI4 does."""
    nibble: c.u32
    for nibble in range(16):
        if format == formats.IA4:
            colours[nibble] = grey((nibble >> 1) * 73 >> 1, (nibble & 1) * 255)
        else:
            colours[nibble] = grey(nibble * 17, nibble * 17) | alpha_fill


def expand_run(
    layout: formats.Layout, data: c.Bytes, count: c.i64, colours: c.Pixels, pixels: c.Pixels
) -> None:
    """Expand texels that follow each other. The compiler vectorises the plain loops."""
    i: c.i64 = 0
    if layout.bits == 4:
        i = lanes.expand_nibbles_wide(data, count >> 1, colours, pixels)
        while 2 * (i + lanes.WIDTH) <= count:
            lanes.expand_nibbles(data, i, colours, pixels)
            i += lanes.WIDTH
        done: c.i64 = 2 * i
        for i in range(done, count):
            pixels[i] = colours[data[i >> 1] & 15 if i & 1 else data[i >> 1] >> 4]
    elif layout.format == formats.CI8:
        # One load for four indices is twice as fast as a vector gather.
        for i in range(0, count - 3, 4):
            four: c.u32 = c.four_bytes(data, i)
            pixels[i], pixels[i + 1] = colours[four & 255], colours[four >> 8 & 255]
            pixels[i + 2], pixels[i + 3] = colours[four >> 16 & 255], colours[four >> 24]
        for i in range(count & ~3, count):
            pixels[i] = colours[data[i]]
    elif layout.format == formats.I8:
        for i in range(count):
            pixels[i] = grey(data[i], data[i]) | layout.alpha_fill
    elif layout.format == formats.IA8:
        for i in range(count):
            both: c.u32 = data[i]
            pixels[i] = (both >> 4) * 0x111111 | (both & 15) * 0x11000000
    elif layout.format == formats.IA16:
        for i in range(count):
            both = c.two_bytes(data, 2 * i)
            pixels[i] = (both & 255) * 0x0101 | both << 16
    elif layout.format == formats.RGBA16:
        expand_words(data, count, pixels)
    else:
        c.copy_to_pixels(pixels, data, 4 * count)


def expand(
    layout: formats.Layout,
    data: c.Bytes,
    colours: c.Pixels,
    pixels: c.Pixels,
    top: c.i64,
    bottom: c.i64,
) -> None:
    """Expand some rows of a texture into their place in `pixels`."""
    y: c.i64
    is_packed: c.flag = layout.width * layout.bits == 8 * layout.stride and not layout.is_bottom_up
    rows: c.i64 = bottom - top if is_packed else 1
    for y in range(top, bottom - rows + 1):
        row: c.i64 = layout.height - 1 - y if layout.is_bottom_up else y
        source: c.Bytes = c.bytes_at(data, row * layout.stride)
        expand_run(
            layout, source, rows * layout.width, colours, c.pixels_at(pixels, y * layout.width)
        )


def level(channel: c.u32, highest: c.u32) -> c.u32:
    """channel * highest / 255, rounded."""
    product: c.u32 = (channel & 255) * highest + 128
    return (product + (product >> 8)) >> 8


def texel_of(format: c.i64, pixel: c.u32) -> c.u32:
    """For the indexed formats, `pixel` is already an index."""
    alpha: c.u32 = pixel >> 24
    total: c.u32 = (pixel & 255) + (pixel >> 8 & 255) + (pixel >> 16 & 255)
    intensity: c.u32 = (total + 1) * 21846 >> 16
    if format == formats.RGBA16:
        colour: c.u32 = level(pixel, 31) << 10 | level(pixel >> 8, 31) << 5 | level(pixel >> 16, 31)
        return colour << 1 | alpha >> 7
    if format == formats.IA16:
        return intensity << 8 | alpha
    if format == formats.IA8:
        return level(intensity, 15) << 4 | level(alpha, 15)
    if format == formats.IA4:
        return level(intensity, 7) << 1 | alpha >> 7
    if format == formats.I4:
        return level(intensity, 15)
    return intensity if format == formats.I8 else pixel


def pack_run(format: c.i64, bits: c.i64, pixels: c.Pixels, count: c.i64, data: c.Bytes) -> None:
    i: c.i64
    if bits == 4:
        for i in range(count >> 1):
            data[i] = texel_of(format, pixels[2 * i]) << 4 | texel_of(format, pixels[2 * i + 1])
        if count & 1:
            data[count >> 1] = texel_of(format, pixels[count - 1]) << 4
    elif bits == 8:
        for i in range(count):
            data[i] = texel_of(format, pixels[i])
    elif bits == 16:
        for i in range(count):
            word: c.u32 = texel_of(format, pixels[i])
            data[2 * i], data[2 * i + 1] = word >> 8, word & 255
    else:
        c.copy_from_pixels(data, pixels, 4 * count)


def pack(layout: formats.Layout, pixels: c.Pixels, data: c.Bytes) -> None:
    y: c.i64
    for y in range(layout.height):
        row: c.i64 = layout.height - 1 - y if layout.is_bottom_up else y
        source: c.Pixels = c.pixels_at(pixels, y * layout.width)
        target: c.Bytes = c.bytes_at(data, row * layout.stride)
        # Constant arguments give each format a loop of its own, which then vectorises.
        if layout.format == formats.RGBA16:
            pack_run(formats.RGBA16, 16, source, layout.width, target)
        elif layout.format == formats.IA16:
            pack_run(formats.IA16, 16, source, layout.width, target)
        elif layout.format == formats.IA8:
            pack_run(formats.IA8, 8, source, layout.width, target)
        elif layout.format == formats.IA4:
            pack_run(formats.IA4, 4, source, layout.width, target)
        elif layout.format == formats.I8:
            pack_run(formats.I8, 8, source, layout.width, target)
        elif layout.format == formats.I4:
            pack_run(formats.I4, 4, source, layout.width, target)
        else:
            pack_run(formats.CI8, layout.bits, source, layout.width, target)


def nearest(pixel: c.u32, colours: c.Pixels, count: c.i64) -> c.u32:
    """The first of the closest colours. Being on the right side of half alpha counts most."""
    i: c.i64
    channel: c.i64
    best: c.i64 = 1 << 30
    for i in range(count):
        distance: c.i64 = ((pixel ^ colours[i]) >> 31) << 18
        for channel in range(4):
            ours: c.i64 = pixel >> 8 * channel & 255
            theirs: c.i64 = colours[i] >> 8 * channel & 255
            distance += (ours - theirs) * (ours - theirs)
        best = min(best, distance << 8 | i)
    return best & 255


def match(
    pixels: c.Pixels,
    total: c.i64,
    colours: c.Pixels,
    count: c.i64,
    memo: c.Pixels,
    indices: c.Pixels,
) -> None:
    """The nearest colour to each pixel. `memo` is 4,096 zeroed pairs of pixel and index + 1."""
    i: c.i64
    for i in range(total):
        pixel: c.i64 = pixels[i]
        entry: c.i64 = 2 * (pixel * 0x61C88647 >> 20 & 4095)
        if memo[entry] != pixels[i] or not memo[entry + 1]:
            memo[entry], memo[entry + 1] = pixels[i], nearest(pixels[i], colours, count) + 1
        indices[i] = memo[entry + 1] - 1
