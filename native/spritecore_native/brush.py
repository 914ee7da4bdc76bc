"""Draws one placed look, a strip at a time: choose its pixels, fetch them, blend them."""

from __future__ import annotations

import numpy as np

from . import blend, c, inks, lanes, records, sampler

ROWS = 64
"""The most rows in a strip, and in a band."""


def words_for(width: c.i64) -> c.i64:
    return ROWS * (32 + 1 + (width >> 6) + 2)


def new_storage(width: c.i64, count: c.i64) -> c.Array:
    """Memory for `count` brushes that draw on targets up to a width."""
    return np.zeros(words_for(width) * count, np.uint64)


def brush_in(words: c.Words, pixels: c.Pixels, width: c.i64, number: c.i64) -> records.Brush:
    """`words` and `pixels` both point to the storage."""
    start: c.i64 = words_for(width) * number
    return records.Brush(
        c.pixels_at(pixels, 2 * start),
        c.words_at(words, start + 32 * ROWS),
        c.words_at(words, start + 33 * ROWS),
    )


def uncover(brush: records.Brush, width: c.i64) -> None:
    """Forget which pixels of the band have been drawn."""
    i: c.i64
    for i in range(ROWS * ((width >> 6) + 2)):
        brush.covered[i] = 0


def keep_uncovered(brush: records.Brush, x: c.i64, y: c.i64, rows: c.i64, covers: c.flag) -> c.flag:
    """Drop covered pixels from the words, cover the rest if told, and say if any are left."""
    row: c.i64
    shift: c.i64 = x & 63
    low: c.Words = c.words_at(brush.covered, (x >> 6) * ROWS + y)
    high: c.Words = c.words_at(low, ROWS)
    left: c.u64 = 0
    for row in range(rows):
        # Two shifts, because C leaves a shift by 64 undefined.
        word: c.u64 = brush.words[row] & ~(
            low[row] >> shift | c.shift_left(c.shift_left(high[row], 1), 63 - shift)
        )
        brush.words[row] = word
        left |= word
        if covers:
            low[row] |= c.shift_left(word, shift)
            high[row] |= word >> 1 >> (63 - shift)
    return left != 0


def mirror(look: records.Look, origin: c.i64, rows: c.i64, brush: records.Brush) -> None:
    """Copy the wanted pixels of a look that runs right to left into the tile."""
    row: c.i64
    for row in range(rows):
        word: c.u64 = brush.words[row]
        x: c.i64 = 0
        while x < 64 and word >> x:
            last: c.i64 = origin + row * look.y_step - x - (lanes.WIDTH - 1)
            chosen: lanes.Lanes = lanes.reverse(lanes.from_bits(word >> x))
            lanes.store(
                brush.tile, 64 * row + x, lanes.reverse(lanes.load_some(look.pixels, last, chosen))
            )
            x += lanes.WIDTH


def composite(
    target: records.Target,
    x: c.i64,
    y: c.i64,
    strip: records.Strip,
    paint: records.Paint,
    is_copy: c.flag,
) -> None:
    if paint.is_ink:
        inks.composite(target, x, y, strip, paint)
    else:
        blend.composite(target, x, y, strip, paint, is_copy)


def draw_plain(
    target: records.Target,
    look: records.Look,
    box: records.Edges,
    paint: records.Paint,
    brush: records.Brush,
    is_behind: c.flag,
) -> None:
    """Draw a look that fills `box` pixel for pixel. See `draw_band`."""
    row: c.i64
    area: records.Edges = records.common(box, target.clip)
    rows: c.i64 = area.bottom - area.top
    x: c.i64 = area.left
    while x < area.right:
        u: c.i64 = x - box.left
        v: c.i64 = area.top - box.top
        cover: c.Words = c.words_at(look.cover.words, (u >> 6) * look.cover.pitch + v)
        inside: c.u64 = c.low_bits(area.right - x)
        for row in range(rows):
            brush.words[row] = cover[row] >> (u & 63) & inside
        if not is_behind or keep_uncovered(
            brush, x - target.clip.left, area.top - target.clip.top, rows, True
        ):
            origin: c.i64 = look.origin + u * look.x_step + v * look.y_step
            strip: records.Strip = records.Strip(
                look.pixels, origin, look.y_step, brush.words, rows
            )
            if look.x_step < 0:
                mirror(look, origin, rows, brush)
                strip = records.Strip(brush.tile, 0, 64, brush.words, rows)
            composite(target, x, area.top, strip, paint, blend.hides(look, paint))
        x += 64 - (u & 63)


def draw_moved(
    target: records.Target,
    looks: records.Looks,
    look: c.i64,
    x: c.i64,
    y: c.i64,
    paint: records.Paint,
    brush: records.Brush,
    is_behind: c.flag,
) -> None:
    """`draw_band` for the usual sprite, without the cost of passing a look and a placement."""
    draw_plain(
        target, looks[look], records.moved(looks[look].image_box, x, y), paint, brush, is_behind
    )


def draw_band(
    target: records.Target,
    look: records.Look,
    placed: records.Placement,
    paint: records.Paint,
    brush: records.Brush,
    is_behind: c.flag,
) -> None:
    """Draw on a target whose clip is at most ROWS tall.

    `is_behind` draws only on pixels that the brush has not covered since `uncover`.
    """
    row: c.i64
    area: records.Edges = records.common(placed.box, target.clip)
    if records.is_empty(area):
        return
    if placed.is_plain and not (paint.has_palette and look.is_indexed):
        draw_plain(target, look, placed.box, paint, brush, is_behind)
        return
    rows: c.i64 = area.bottom - area.top
    y: c.i64 = area.top - target.clip.top
    x: c.i64 = area.left
    while x < area.right:
        for row in range(rows):
            brush.words[row] = c.low_bits(area.right - x)
        if not is_behind or keep_uncovered(brush, x - target.clip.left, y, rows, False):
            sampler.sample(
                look, placed, paint, records.Edges(x, area.top, x + 64, area.bottom), brush
            )
            if is_behind:
                keep_uncovered(brush, x - target.clip.left, y, rows, True)
            strip: records.Strip = records.Strip(brush.tile, 0, 64, brush.words, rows)
            composite(target, x, area.top, strip, paint, blend.hides(look, paint))
        x += 64


def band_of(target: records.Target, top: c.i64, rows: c.i64) -> records.Target:
    """The same target, with its clip cut to some rows."""
    return cut_to(target, records.Edges(target.clip.left, top, target.clip.right, top + rows))


def cut_to(target: records.Target, clip: records.Edges) -> records.Target:
    return records.Target(
        target.pixels,
        target.origin,
        target.pitch,
        records.common(target.clip, clip),
        target.is_bgr,
        target.alpha_fill,
    )


def draw(
    target: records.Target,
    look: records.Look,
    placed: records.Placement,
    paint: records.Paint,
    brush: records.Brush,
) -> None:
    area: records.Edges = records.common(placed.box, target.clip)
    top: c.i64 = area.top
    while top < area.bottom:
        draw_band(band_of(target, top, ROWS), look, placed, paint, brush, False)
        top += ROWS


def seen_from(target: records.Target, x: c.i64, y: c.i64) -> records.Target:
    """The same target, in coordinates that put its top-left pixel at (x, y)."""
    return records.Target(
        target.pixels,
        target.origin - y * target.pitch - x,
        target.pitch,
        records.moved(target.clip, x, y),
        target.is_bgr,
        target.alpha_fill,
    )


def fill(
    target: records.Target,
    box: records.Edges,
    pixel: c.u32,
    paint: records.Paint,
    brush: records.Brush,
) -> None:
    i: c.i64
    area: records.Edges = records.common(box, target.clip)
    is_copy: c.flag = paint.blend == blend.NORMAL and paint.opacity == 255 and pixel >> 24 == 255
    for i in range(64):
        brush.tile[i] = pixel
    top: c.i64 = area.top
    while top < area.bottom:
        rows: c.i64 = min(area.bottom - top, ROWS)
        x: c.i64 = area.left
        while x < area.right:
            for i in range(rows):
                brush.words[i] = c.low_bits(area.right - x)
            composite(
                target, x, top, records.Strip(brush.tile, 0, 0, brush.words, rows), paint, is_copy
            )
            x += 64
        top += ROWS
