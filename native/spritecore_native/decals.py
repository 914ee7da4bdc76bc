"""Packs pixels into groups, the one form in which they are drawn.

A group is eight pixels of a row, from one that is not clear. Its spot is y << 16 | x. Groups lie
end to end, so drawing reads memory in order and skips what is clear without looking for it.
"""

from __future__ import annotations

from . import bits, c, lanes, packing, records
from . import paint_records as paints


class Rack:
    """Places for decals, which start empty. It owns the memory of those that are filled."""

    def __init__(self, count: c.i64) -> None:
        self.storage = records.new_decals(count)
        self.decals: records.Decals = records.decals_of(self.storage)
        self.count = count

    def __dealloc__(self) -> None:
        i: c.i64
        for i in range(self.count):
            if records.is_filled(records.decals_at(self.decals, i)):
                c.free(self.decals[i].cover)
                c.free(self.decals[i].block)


def is_cutout(pixels: c.Pixels, count: c.i64) -> c.flag:
    """Whether every pixel is wholly clear or wholly opaque."""
    i: c.i64
    partial: c.u32 = 0
    for i in range(count):
        partial |= ((pixels[i] >> 24) + 1) & 0xFE
    return partial == 0


def pack_row(
    source: c.Pixels,
    start: c.i64,
    step: c.i64,
    word: c.u64,
    spot: c.i64,
    pixels: c.Pixels,
    spots: c.Pixels,
    count: c.i64,
) -> c.i64:
    """Add the groups of the pixels that a word chooses, which are `step` apart, 1 or -1."""
    while word:
        x: c.i64 = c.lowest_bit(word)
        lane: c.i64 = 0
        while lane < 8:
            chosen: lanes.Lanes = lanes.from_bits(word >> x >> lane)
            colours: lanes.Lanes
            if step > 0:
                colours = lanes.load_some(source, start + x + lane, chosen)
            else:
                first: c.i64 = start - x - lane + 1 - lanes.WIDTH
                colours = lanes.reverse(lanes.load_some(source, first, lanes.reverse(chosen)))
            lanes.store(pixels, 8 * count + lane, colours)
            lane += lanes.WIDTH
        spots[count] = spot + x
        count += 1
        word &= ~c.shift_left(255, x)
    return count


def pack_tile(brush: records.Brush, rows: c.i64) -> c.i64:
    """Pack the pixels of a brush's tile that its words choose, in place, and count the groups."""
    y: c.i64
    count: c.i64 = 0
    for y in range(rows):
        count = pack_row(
            brush.tile, 64 * y, 1, brush.words[y], y << 16, brush.tile, brush.spots, count
        )
    return count


def find_starts(cover: records.Bits, starts: c.Ints) -> c.i64:
    """Number the first group of each row of each strip, and count them all."""
    i: c.i64
    count: c.i64 = 0
    for i in range(bits.strips(cover) * cover.pitch):
        starts[i] = count
        word: c.u64 = cover.words[i]
        while word:
            word &= ~c.shift_left(255, c.lowest_bit(word))
            count += 1
    return count


def find_cover(look: records.Look, cover: records.Bits, spare: c.Words) -> None:
    if look.origin == 0:
        packing.pack_alpha(look.pixels, cover.width, 1, cover)
        return
    upright: records.Bits = records.Bits(spare, cover.width, cover.height, cover.pitch)
    packing.pack_alpha(look.pixels, cover.width, 1, upright)
    packing.extract(upright, 0, 0, look.x_step < 0, look.y_step < 0, cover)


def copy_indices(look: records.Look, spots: c.Pixels, count: c.i64, indices: c.Bytes) -> None:
    i: c.i64
    lane: c.i64
    for i in range(count):
        start: c.i64 = look.origin + (spots[i] >> 16) * look.y_step
        for lane in range(8):
            x: c.i64 = min((spots[i] & 0xFFFF) + lane, look.width - 1)
            indices[8 * i + lane] = look.indices[start + x * look.x_step]


def fill(look: records.Look) -> c.flag:
    """Make a look's decal, unless memory runs out."""
    i: c.i64
    strip: c.i64
    y: c.i64
    pitch: c.i64 = look.height + 15
    size: c.i64 = ((look.width + 63) >> 6) * pitch
    words: c.Words = c.allocate(2 * size)
    if c.is_null(words):
        return False
    cover: records.Bits = records.Bits(words, look.width, look.height, pitch)
    find_cover(look, cover, c.words_at(words, size))
    starts: c.Ints = c.ints_in(c.words_at(words, size))
    count: c.i64 = find_starts(cover, starts)
    block: c.Words = c.allocate(((11 if look.is_indexed else 9) * count + 1) >> 1)
    if c.is_null(block):
        c.free(words)
        return False
    pixels: c.Pixels = c.pixels_in(block)
    spots: c.Pixels = c.pixels_at(pixels, 8 * count)
    indices: c.Bytes = c.bytes_at(c.bytes_in(block), 36 * count)
    for y in range(look.height):
        for strip in range(bits.strips(cover)):
            i = strip * pitch + y
            start: c.i64 = look.origin + y * look.y_step + 64 * strip * look.x_step
            spot: c.i64 = y << 16 | 64 * strip
            pack_row(look.pixels, start, look.x_step, words[i], spot, pixels, spots, starts[i])
    if look.is_indexed:
        copy_indices(look, spots, count, indices)
    form: c.i64 = paints.SOFT
    if look.is_cutout:
        form = paints.FULL if bits.count(cover) == 8 * count else paints.CUTOUT
    records.publish(
        look.decal,
        records.Decal(0, words, starts, block, spots, indices, pitch, form, look.is_indexed),
    )
    return True


def prepare(look: records.Look) -> c.flag:
    """Whether a look has its decal, which the first call makes.

    While another thread is making it, or without the memory for it, the sampler draws the look.
    """
    if records.is_filled(look.decal):
        return True
    if not records.claim(look.decal):
        return False
    if fill(look):
        return True
    records.give_up(look.decal)
    return False
