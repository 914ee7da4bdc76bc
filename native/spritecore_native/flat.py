"""The entry points that `spritecore.jit` calls by symbol, with objects, numbers and pointers alone.

Users' Numba caches hold calls to these, so names, signatures and meanings are permanent: add
functions, and never change one. For the same reason each checks for itself whatever keeps it within
bounds, and returns REFUSED otherwise. Each pointer is followed by the number of items behind it.
"""

from __future__ import annotations

from typing import Any

from . import (
    art,
    bits,
    blend,
    brush,
    c,
    fields,
    finders,
    flat_records,
    ground,
    limits,
    masks,
    movers,
    placing,
    records,
    solid_records,
    solids,
    surface,
    sweeps,
    texels,
)
from . import texel_records as formats

REACH, STEP = limits.COORDINATE, limits.STEP
MOST_BOXES, MOST_SIDE = limits.ACTORS, limits.IMAGE_SIDE
BLENDS = len(blend.NAMES)
FINDERS = finders.Finder()


def borrow(item: Any) -> None:
    """Keep other threads from changing a terrain or a canvas until `give_back`."""
    if isinstance(item, ground.Ground):
        terrain: ground.Ground = item
        terrain.enter(0)
    else:
        canvas: surface.Surface = item
        canvas._guard.enter()


def give_back(item: Any) -> None:
    if isinstance(item, ground.Ground):
        terrain: ground.Ground = item
        terrain.leave()
    else:
        canvas: surface.Surface = item
        canvas._guard.leave()


def is_near(x: c.i64, y: c.i64) -> c.flag:
    """Whether a point, or the step between two, is in range."""
    return -2 * REACH <= x <= 2 * REACH and -2 * REACH <= y <= 2 * REACH


def mask_hit(mask: masks.Bitmap, x: c.i64, y: c.i64) -> c.i64:
    return bits.hit(mask.bits, x, y)


def mask_hits(
    mask: masks.Bitmap, xy: c.Ints, xy_size: c.i64, out: c.Bytes, out_size: c.i64
) -> c.i64:
    if xy_size != 2 * out_size:
        return flat_records.REFUSED
    bits.hit_many(mask.bits, 0, 0, xy, out_size, out)
    return 0


def mask_overlaps(mask: masks.Bitmap, other: masks.Bitmap, dx: c.i64, dy: c.i64) -> c.i64:
    return bits.overlap(mask.bits, other.bits, dx, dy) if is_near(dx, dy) else 0


def mask_overlap_area(mask: masks.Bitmap, other: masks.Bitmap, dx: c.i64, dy: c.i64) -> c.i64:
    return bits.overlap_area(mask.bits, other.bits, dx, dy) if is_near(dx, dy) else 0


def frame_box(frame: art.Art, flips: c.i64, is_solid: c.i64, out: c.Reals, size: c.i64) -> c.i64:
    """The bounds, or the box round the solid pixels, as x, y, width and height."""
    if size != 4:
        return flat_records.REFUSED
    box: records.Edges = frame.looks[flips & 3].solid_box
    if not is_solid:
        bounds: c.Ints = frame.looks[flips & 3].boxes
        box = records.Edges(bounds[1], bounds[2], bounds[3], bounds[4])
    out[0], out[1], out[2], out[3] = box.left, box.top, box.right - box.left, box.bottom - box.top
    return 0


def frames_touch(
    frame: art.Art, flips: c.i64, other: art.Art, other_flips: c.i64, dx: c.i64, dy: c.i64
) -> c.i64:
    if not is_near(dx, dy):
        return 0
    ours: records.Edges = frame.looks[flips & 3].solid_box
    theirs: records.Edges = other.looks[other_flips & 3].solid_box
    return bits.overlap(
        frame.looks[flips & 3].solid,
        other.looks[other_flips & 3].solid,
        dx + theirs.left - ours.left,
        dy + theirs.top - ours.top,
    )


def boxes_pair(
    xywh: c.Longs,
    size: c.i64,
    others: c.Longs,
    others_size: c.i64,
    limit: c.i64,
    out: c.Longs,
    out_size: c.i64,
) -> c.i64:
    """See `Finder.pairs`."""
    count: c.i64 = size >> 2
    other_count: c.i64 = others_size >> 2
    if count + other_count > MOST_BOXES:
        return flat_records.REFUSED
    if not (finders.are_valid(xywh, count) and finders.are_valid(others, other_count)):
        return flat_records.REFUSED
    if count <= finders.FEW and not other_count:
        return finders.few_pairs(xywh, count, out, out_size >> 1)
    return FINDERS.pairs(xywh, count, others, other_count, limit, out, out_size >> 1)


def boxes_sweep(
    xywh: c.Longs,
    size: c.i64,
    x: c.i64,
    y: c.i64,
    width: c.i64,
    height: c.i64,
    dx: c.i64,
    dy: c.i64,
    out: c.Reals,
    out_size: c.i64,
) -> c.i64:
    if out_size != 8 or not solids.is_valid(x, y, width, height) or not is_near(dx, dy):
        return flat_records.REFUSED
    if size >> 2 > MOST_BOXES or not finders.are_valid(xywh, size >> 2):
        return flat_records.REFUSED
    return FINDERS.cast(xywh, size >> 2, records.Edges(x, y, x + width, y + height), dx, dy, out)


def terrain_blocked(
    terrain: ground.Ground, x: c.i64, y: c.i64, width: c.i64, height: c.i64
) -> c.i64:
    if not solids.is_valid(x, y, width, height):
        return flat_records.REFUSED
    box: records.Edges = records.Edges(x, y, x + width, y + height)
    return width > 0 and height > 0 and ground.meets(terrain, box)


def terrain_blocked_many(
    terrain: ground.Ground, xywh: c.Longs, size: c.i64, out: c.Bytes, out_size: c.i64
) -> c.i64:
    if size != 4 * out_size or not terrain.test_boxes(xywh, out_size, out):
        return flat_records.REFUSED
    return 0


def terrain_overlaps(terrain: ground.Ground, mask: masks.Bitmap, x: c.i64, y: c.i64) -> c.i64:
    return ground.meets_mask(terrain, mask.bits, x, y) if is_near(x, y) else flat_records.REFUSED


def terrain_sweep(
    terrain: ground.Ground,
    x: c.i64,
    y: c.i64,
    width: c.i64,
    height: c.i64,
    dx: c.i64,
    dy: c.i64,
    out: c.Reals,
    out_size: c.i64,
) -> c.i64:
    """See `finders.report_sweep`."""
    if out_size != 8 or not solids.is_valid(x, y, width, height) or not is_near(dx, dy):
        return flat_records.REFUSED
    return finders.report_sweep(terrain, records.Edges(x, y, x + width, y + height), dx, dy, out)


def terrain_move(
    terrain: ground.Ground,
    x: c.f64,
    y: c.f64,
    left: c.i64,
    top: c.i64,
    width: c.i64,
    height: c.i64,
    dx: c.f64,
    dy: c.f64,
    step_up: c.i64,
    snap_down: c.i64,
    out: c.Reals,
    out_size: c.i64,
) -> c.i64:
    """Move a body whose box is relative to (x, y). Writes its position and returns its contacts."""
    if not (
        out_size == 2
        and c.fabs(x) <= REACH
        and c.fabs(y) <= REACH
        and c.fabs(dx) <= REACH
        and c.fabs(dy) <= REACH
        and solids.is_valid(left, top, width, height)
        and 0 <= step_up <= STEP
        and 0 <= snap_down <= STEP
    ):
        return flat_records.REFUSED
    shape: records.Edges = records.Edges(left, top, left + width, top + height)
    gait: solid_records.Gait = solid_records.Gait(step_up, snap_down, sweeps.NOBODY)
    end: solid_records.Outcome = movers.move_by(terrain, sweeps.OPEN, x, y, shape, dx, dy, gait)
    out[0], out[1] = end.x, end.y
    return end.contacts


def ci4_expand(
    data: c.Bytes,
    size: c.i64,
    palette: c.Bytes,
    palette_size: c.i64,
    is_rgba: c.i64,
    out: c.Pixels,
    out_size: c.i64,
) -> c.i64:
    """Expand a run of texels. The palette is 16 colours of RGBA16, or else of RGBA."""
    if 2 * size < out_size or palette_size < (64 if is_rgba else 32):
        return flat_records.REFUSED
    colours: c.Pixels = c.pixels_in(c.stack_words(8))
    if is_rgba:
        c.copy_to_pixels(colours, palette, 64)
    else:
        texels.expand_words(palette, 16, colours)
    layout: formats.Layout = formats.Layout(formats.CI4, 4, out_size, 1, size, size, False, 0)
    texels.expand_run(layout, data, out_size, colours, out)
    return 0


def draw(
    target: records.Target,
    look: records.Look,
    x: c.i64,
    y: c.i64,
    pose: records.Pose,
    opacity: c.f64,
    mode: c.i64,
    tint: c.i64,
) -> c.i64:
    if not (
        solids.is_valid(x, y, 0, 0)
        and 0 <= pose.scale_x <= fields.MOST_SCALE
        and 0 <= pose.scale_y <= fields.MOST_SCALE
        and pose.rotation * 0 == 0  # Finite.
        and 0 <= opacity <= 1
        and 0 <= mode < BLENDS
    ):
        return flat_records.REFUSED
    words: c.Words = c.stack_words(brush.words_for(0))
    tools: records.Brush = brush.brush_in(words)
    paint: records.Paint = blend.paint_of(mode, opacity, tint & c.low_bits(32))
    brush.draw(target, look, placing.place(look, x, y, placing.matrix_of(pose)), paint, tools)
    return 0


def canvas_blit(
    canvas: surface.Surface,
    frame: art.Art,
    flips: c.i64,
    x: c.i64,
    y: c.i64,
    scale_x: c.f64,
    scale_y: c.f64,
    rotation: c.f64,
    opacity: c.f64,
    mode: c.i64,
    tint: c.i64,
) -> c.i64:
    target: records.Target = brush.seen_from(
        canvas._target, c.floor(canvas._camera_x), c.floor(canvas._camera_y)
    )
    pose: records.Pose = records.Pose(scale_x, scale_y, rotation, 0)
    return draw(target, frame.looks[flips & 3], x, y, pose, opacity, mode, tint)


def pixels_blit(
    pixels: c.Pixels,
    size: c.i64,
    width: c.i64,
    frame: art.Art,
    flips: c.i64,
    x: c.i64,
    y: c.i64,
    scale_x: c.f64,
    scale_y: c.f64,
    rotation: c.f64,
    opacity: c.f64,
    mode: c.i64,
    tint: c.i64,
) -> c.i64:
    """`canvas_blit` for rows of RGBA."""
    height: c.i64 = c.quotient(size, width) if width > 0 else 0
    if not (0 <= width <= MOST_SIDE and height <= MOST_SIDE):
        return flat_records.REFUSED
    clip: records.Edges = records.Edges(0, 0, width, height)
    target: records.Target = records.Target(pixels, 0, width, clip, False, 0)
    pose: records.Pose = records.Pose(scale_x, scale_y, rotation, 0)
    return draw(target, frame.looks[flips & 3], x, y, pose, opacity, mode, tint)
