"""Draws one placed look, a strip at a time: choose its pixels, fetch them, blend them."""

from __future__ import annotations

import numpy as np

from . import blend, c, inks, lanes, records, sampler

ROWS = 64
"""The most rows in a strip, and in a band."""
COVERED_PITCH = ROWS + 8


def words_for(width: c.i64) -> c.i64:
    return 33 * ROWS + COVERED_PITCH * ((width >> 6) + 2)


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
    for i in range(COVERED_PITCH * ((width >> 6) + 2)):
        brush.covered[i] = 0


def choose_pixels(
    words: c.Words,
    skip: c.i64,
    width: c.i64,
    brush: records.Brush,
    area: records.Edges,
    is_behind: c.flag,
    covers: c.flag,
) -> c.flag:
    """Set the brush's words to `width` bits of others, from bit `skip`, and say if any is set.

    `area` is their place in the band. `is_behind` drops covered pixels; `covers` marks the rest.
    The last step may read a few words more, which are 0 or lie below the band.
    """
    shift: c.i64 = area.left & 63
    low: c.i64 = (area.left >> 6) * COVERED_PITCH + area.top
    high: c.i64 = low + COVERED_PITCH
    inside: lanes.Rows = lanes.splat_rows(c.low_bits(width))
    seen: lanes.Rows = lanes.splat_rows(0)
    row: c.i64 = 0
    while row < area.bottom - area.top:
        wanted: lanes.Rows = lanes.rows_both(
            lanes.rows_right(lanes.load_rows(words, row), skip), inside
        )
        if is_behind:
            first: lanes.Rows = lanes.load_rows(brush.covered, low + row)
            second: lanes.Rows = lanes.load_rows(brush.covered, high + row)
            wanted = lanes.rows_without(wanted, lanes.rows_right(first, shift))
            wanted = lanes.rows_without(wanted, lanes.rows_left(second, 64 - shift))
            if covers:
                first = lanes.rows_either(first, lanes.rows_left(wanted, shift))
                second = lanes.rows_either(second, lanes.rows_right(wanted, 64 - shift))
                lanes.store_rows(brush.covered, low + row, first)
                lanes.store_rows(brush.covered, high + row, second)
        lanes.store_rows(brush.words, row, wanted)
        seen = lanes.rows_either(seen, wanted)
        row += lanes.DEPTH
    return lanes.any_rows(seen)


def copy_to_tile(
    look: records.Look, origin: c.i64, rows: c.i64, paint: records.Paint, brush: records.Brush
) -> None:
    """Copy the wanted pixels of a look that runs right to left, or has its palette swapped."""
    row: c.i64
    is_mirrored: c.flag = look.x_step < 0
    # Indices are loaded in whole vectors, and gathered only where that would leave the image.
    last_safe: c.i64 = look.cover.width * look.cover.height - lanes.WIDTH
    every: lanes.Lanes = lanes.splat(-1)
    for row in range(rows):
        word: c.u64 = brush.words[row]
        x: c.i64 = c.lowest_bit(word) & -lanes.WIDTH if word else 64
        while x < 64 and word >> x:
            first: c.i64 = origin + row * look.y_step + (1 - lanes.WIDTH - x if is_mirrored else x)
            chosen: lanes.Lanes = lanes.from_bits(word >> x)
            if is_mirrored:
                chosen = lanes.reverse(chosen)
            colours: lanes.Lanes = lanes.load_some(look.pixels, first, chosen)
            if paint.has_palette and look.is_indexed:
                entries: lanes.Lanes
                if 0 <= first <= last_safe:
                    entries = lanes.load_bytes(look.indices, first)
                else:
                    entries = lanes.gather_bytes(look.indices, lanes.counting(first), chosen)
                limit: lanes.Lanes = lanes.either(colours, lanes.splat(0xFFFFFF))
                colours = lanes.min_channels(lanes.gather(paint.palette, entries, every), limit)
            lanes.store(
                brush.tile, 64 * row + x, lanes.reverse(colours) if is_mirrored else colours
            )
            x += lanes.WIDTH


def composite(
    target: records.Target,
    x: c.i64,
    y: c.i64,
    strip: records.Strip,
    paint: records.Paint,
    is_cutout: c.flag,
) -> None:
    if paint.is_ink:
        inks.composite(target, x, y, strip, paint, is_cutout)
    else:
        blend.composite(target, x, y, strip, paint, is_cutout)


def draw_plain(
    target: records.Target,
    look: records.Look,
    box: records.Edges,
    paint: records.Paint,
    brush: records.Brush,
    is_behind: c.flag,
) -> None:
    """Draw a look that fills `box` pixel for pixel. See `draw_band`."""
    area: records.Edges = records.common(box, target.clip)
    rows: c.i64 = area.bottom - area.top
    x: c.i64 = area.left
    while x < area.right:
        u: c.i64 = x - box.left
        v: c.i64 = area.top - box.top
        cover: c.Words = c.words_at(look.cover.words, (u >> 6) * look.cover.pitch + v)
        in_band: records.Edges = records.moved(
            area, x - area.left - target.clip.left, -target.clip.top
        )
        if choose_pixels(cover, u & 63, area.right - x, brush, in_band, is_behind, True):
            origin: c.i64 = look.origin + u * look.x_step + v * look.y_step
            strip: records.Strip = records.Strip(
                look.pixels, origin, look.y_step, brush.words, rows
            )
            if look.x_step < 0 or (paint.has_palette and look.is_indexed):
                copy_to_tile(look, origin, rows, paint, brush)
                strip = records.Strip(brush.tile, 0, 64, brush.words, rows)
            composite(target, x, area.top, strip, paint, look.is_cutout and not paint.has_palette)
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
    if placed.is_plain:
        draw_plain(target, look, placed.box, paint, brush, is_behind)
        return
    rows: c.i64 = area.bottom - area.top
    x: c.i64 = area.left
    while x < area.right:
        for row in range(ROWS):
            brush.words[row] = c.low_bits(64) if row < rows else 0
        in_band: records.Edges = records.moved(
            area, x - area.left - target.clip.left, -target.clip.top
        )
        if choose_pixels(brush.words, 0, area.right - x, brush, in_band, is_behind, False):
            sampler.sample(
                look, placed, paint, records.Edges(x, area.top, x + 64, area.bottom), brush
            )
            if is_behind:
                choose_pixels(brush.words, 0, 64, brush, in_band, True, True)
            strip: records.Strip = records.Strip(brush.tile, 0, 64, brush.words, rows)
            composite(target, x, area.top, strip, paint, look.is_cutout and not paint.has_palette)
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
    is_cutout: c.flag = pixel >> 24 == 255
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
                target, x, top, records.Strip(brush.tile, 0, 0, brush.words, rows), paint, is_cutout
            )
            x += 64
        top += ROWS
