"""Draws one placed look, a strip at a time: from its decal if it is only moved, or else sampled."""

from __future__ import annotations

import numpy as np

from . import blend, c, compositing, decals, lanes, occlusion, records, sampler, tints
from . import paint_records as paints


def words_for(width: c.i64) -> c.i64:
    """Room for the tile, the words, the spots and what is covered."""
    return (32 + 1 + 4) * paints.ROWS + occlusion.words_for(width)


def new_storage(width: c.i64) -> c.Array:
    """Memory for a brush that draws behind on targets up to a width."""
    return np.zeros(words_for(width), np.uint64)


def brush_in(words: c.Words) -> records.Brush:
    return records.Brush(
        c.pixels_in(words),
        c.words_at(words, 32 * paints.ROWS),
        c.pixels_in(c.words_at(words, 33 * paints.ROWS)),
        c.words_at(words, 37 * paints.ROWS),
    )


def draw_groups(
    target: records.Target,
    paint: records.Paint,
    decal: records.Decals,
    first: c.i64,
    count: c.i64,
    x: c.i64,
    y: c.i64,
    tile: c.Pixels,
) -> None:
    """Draw some groups of one strip of a decal whose corner is at (x, y)."""
    pixels: c.Pixels = c.pixels_at(c.pixels_in(decal[0].block), 8 * first)
    form: c.i64 = decal[0].form
    if paint.has_palette and decal[0].is_indexed:
        indices: c.Bytes = c.bytes_at(decal[0].indices, 8 * first)
        if tints.look_up(pixels, indices, count, paint.palette, tile):
            form = paints.SOFT
        pixels = tile
    if paint.is_tinted:
        tints.tint(pixels, count, paint, tile)
        pixels = tile
    compositing.draw(target, paint, pixels, c.pixels_at(decal[0].spots, first), count, form, x, y)


def draw_decal(
    target: records.Target,
    paint: records.Paint,
    decal: records.Decals,
    box: records.Edges,
    tile: c.Pixels,
) -> None:
    strip: c.i64
    area: records.Edges = records.common(box, target.clip)
    if records.is_empty(area):
        return
    top: c.i64 = area.top - box.top
    while top < area.bottom - box.top:
        bottom: c.i64 = min(top + paints.ROWS, area.bottom - box.top)
        for strip in range((area.left - box.left) >> 6, (area.right - box.left + 63) >> 6):
            first: c.i64 = decal[0].starts[strip * decal[0].pitch + top]
            count: c.i64 = decal[0].starts[strip * decal[0].pitch + bottom] - first
            draw_groups(target, paint, decal, first, count, box.left, box.top, tile)
        top = bottom


def draw_tile(
    target: records.Target,
    paint: records.Paint,
    brush: records.Brush,
    x: c.i64,
    y: c.i64,
    rows: c.i64,
    is_cutout: c.flag,
) -> None:
    """Draw the pixels of the brush's tile that its words choose, which spoils the tile."""
    count: c.i64 = decals.pack_tile(brush, rows)
    if paint.is_tinted:
        tints.tint(brush.tile, count, paint, brush.tile)
    form: c.i64 = paints.CUTOUT if is_cutout else paints.SOFT
    compositing.draw(target, paint, brush.tile, brush.spots, count, form, x, y)


def draw_sampled(
    target: records.Target,
    look: records.Look,
    placed: records.Placement,
    paint: records.Paint,
    brush: records.Brush,
    area: records.Edges,
    is_behind: c.flag,
) -> None:
    """Draw an area of up to 64 by 64 pixels, inside the clip and the placement's box.

    `is_behind` draws only where the brush is not covered, for a clip that is one band.
    """
    row: c.i64
    rows: c.i64 = area.bottom - area.top
    x: c.i64 = area.left - target.clip.left
    y: c.i64 = area.top - target.clip.top
    inside: c.u64 = c.low_bits(area.right - area.left)
    words: c.Words = brush.words
    for row in range(paints.ROWS):
        words[row] = inside if row < rows else 0
    if is_behind and not occlusion.expose(brush.covered, x, y, rows, words, inside, False, words):
        return
    sampler.sample(look, placed, paint, area, brush)
    if is_behind:
        occlusion.expose(brush.covered, x, y, rows, words, inside, True, words)
    is_cutout: c.flag = look.is_cutout and not paint.has_palette
    draw_tile(target, paint, brush, area.left, area.top, rows, is_cutout)


def draw(
    target: records.Target,
    look: records.Look,
    placed: records.Placement,
    paint: records.Paint,
    brush: records.Brush,
) -> None:
    area: records.Edges = records.common(placed.box, target.clip)
    if records.is_empty(area):
        return
    if placed.is_plain and decals.prepare(look):
        draw_decal(target, paint, look.decal, placed.box, brush.tile)
        return
    top: c.i64 = area.top
    while top < area.bottom:
        left: c.i64 = area.left
        while left < area.right:
            block: records.Edges = records.Edges(left, top, left + 64, top + paints.ROWS)
            draw_sampled(target, look, placed, paint, brush, records.common(block, area), False)
            left += 64
        top += paints.ROWS


def clipped(target: records.Target, clip: records.Edges) -> records.Target:
    """The same pixels, with another clip."""
    return records.Target(
        target.pixels, target.origin, target.pitch, clip, target.is_bgr, target.alpha_fill
    )


def cut_to(target: records.Target, box: records.Edges) -> records.Target:
    return clipped(target, records.common(target.clip, box))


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


def overwrite(target: records.Target, area: records.Edges, pixel: c.u32) -> None:
    """Replace the pixels of an area of the clip."""
    y: c.i64
    x: c.i64
    if target.is_bgr:
        pixel = pixel & ~0xFF00FF | pixel >> 16 & 255 | (pixel & 255) << 16
    width: c.i64 = area.right - area.left
    for y in range(area.top, area.bottom):
        start: c.i64 = target.origin + y * target.pitch + area.left
        if width < lanes.WIDTH:
            for x in range(width):
                target.pixels[start + x] = pixel
            continue
        # The first and last stores may overlap others, so that those between are aligned.
        lanes.store(target.pixels, start, lanes.splat(pixel))
        x = lanes.WIDTH - (paints.number_of(target.pixels, start) & (lanes.WIDTH - 1))
        while x + lanes.WIDTH < width:
            lanes.store(target.pixels, start + x, lanes.splat(pixel))
            x += lanes.WIDTH
        lanes.store(target.pixels, start + width - lanes.WIDTH, lanes.splat(pixel))


def fill(
    target: records.Target,
    box: records.Edges,
    pixel: c.u32,
    mode: c.i64,
    brush: records.Brush,
) -> None:
    i: c.i64
    area: records.Edges = records.common(box, target.clip)
    paint: records.Paint = blend.paint_of(mode, 1, pixel | 0xFFFFFF)
    if blend.is_opaque(paint):
        overwrite(target, area, pixel)
        return
    width: c.i64 = 0
    x: c.i64 = area.left
    while x < area.right:
        if width != min(area.right - x, 64):
            width = min(area.right - x, 64)
            rows: c.i64 = min(area.bottom - area.top, paints.ROWS)
            for i in range(64 * rows):
                brush.tile[i] = pixel | paints.ALPHA
            for i in range(rows):
                brush.words[i] = c.low_bits(width)
            decals.pack_tile(brush, rows)
        y: c.i64 = area.top
        while y < area.bottom:
            count: c.i64 = ((width + 7) >> 3) * min(area.bottom - y, paints.ROWS)
            compositing.draw(target, paint, brush.tile, brush.spots, count, paints.CUTOUT, x, y)
            y += paints.ROWS
        x += 64
