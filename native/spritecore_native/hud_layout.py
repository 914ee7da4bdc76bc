"""Where each HUD element is drawn, how large, and in what order."""

from __future__ import annotations

from typing import Any

import numpy as np

from . import c, filtering, hud_elements, hud_machine, placing, records
from . import hud_records as hud

try:
    import cython
except ImportError:
    from . import c as cython


NO_CAMERA = np.eye(2, 3)


def is_scaled(table: hud.Table, slot: c.i64) -> c.flag:
    has_size: c.flag = hud.get(table, hud.SCALED_SIZE, slot) >= 0
    return has_size and hud.get(table, hud.FLAGS, slot) & hud.SCALED != 0


def drawn_side(table: hud.Table, slot: c.i64, axis: c.i64) -> c.i64:
    if hud.get(table, hud.FLAGS, slot) & hud.FIXEDSCALE:
        # Nothing stops the growth, but the step is 0 long before this size.
        return c.floor(max(0.0, min(hud.get_real(table, hud.SIZE_X + axis, slot), 1e6)))
    if is_scaled(table, slot):
        return hud.side(hud.get(table, hud.SCALED_SIZE, slot), axis)
    return hud.side(hud.size(table, hud.DRAW, slot), axis)


def drawn_step(table: hud.Table, slot: c.i64, axis: c.i64) -> c.i64:
    if is_scaled(table, slot) and not hud.get(table, hud.FLAGS, slot) & hud.FIXEDSCALE:
        return hud.get(table, hud.STEP_X + axis, slot)
    texels: c.i64 = hud.side(hud.size(table, hud.TILE, slot), axis)
    drawn: c.i64 = drawn_side(table, slot, axis)
    return 1024 if drawn == texels != 0 else hud_machine.texel_step(drawn, texels, 1.0)


def is_unscaled(table: hud.Table, slot: c.i64) -> c.flag:
    return drawn_step(table, slot, 0) == drawn_step(table, slot, 1) == 1024


def centre(table: hud.Table, slot: c.i64, axis: c.i64) -> c.i64:
    """The offset counts texels, except in a transformed element."""
    offset: c.i64 = hud.get(table, hud.OFFSET_X + axis, slot)
    if offset and not hud.get(table, hud.FLAGS, slot) & hud.TRANSFORM:
        step: c.i64 = drawn_step(table, slot, axis)
        distance: c.i64 = c.quotient(1024 * max(offset, -offset), step) if step > 0 else 0
        offset = distance if offset > 0 else -distance
    return c.floor(hud.get_real(table, hud.X + axis, slot)) + offset


def rectangle(table: hud.Table, slot: c.i64) -> records.Edges:
    width: c.i64 = drawn_side(table, slot, 0)
    height: c.i64 = drawn_side(table, slot, 1)
    left: c.i64 = centre(table, slot, 0) - (width >> 1)
    top: c.i64 = centre(table, slot, 1) - (height >> 1)
    return records.Edges(left, top, left + width, top + height)


def trimmed(table: hud.Table, slot: c.i64, box: records.Edges) -> records.Edges:
    """Without the last column or row, which the console loses from flat textures over 16 texels."""
    if hud.get(table, hud.FLAGS, slot) & hud.TRANSFORM:
        return box
    texels: c.i64 = hud.size(table, hud.TILE, slot)
    right: c.i64 = box.right - 1 if hud.side(texels, 0) > 16 else box.right
    bottom: c.i64 = box.bottom - 1 if hud.side(texels, 1) > 16 else box.bottom
    return records.Edges(box.left, box.top, max(right, box.left), max(bottom, box.top))


def product(last: records.Matrix, first: records.Matrix) -> records.Matrix:
    return records.Matrix(
        last.xx * first.xx + last.xy * first.yx,
        last.xx * first.xy + last.xy * first.yy,
        last.yx * first.xx + last.yy * first.yx,
        last.yx * first.xy + last.yy * first.yy,
    )


def matrix_of(table: hud.Table, slot: c.i64) -> records.Matrix:
    """Stretch, then turn about the z, x and y axes, seen without perspective."""
    if not hud.get(table, hud.FLAGS, slot) & hud.TRANSFORM:
        return records.Matrix(1, 0, 0, 1)
    pose: records.Pose = records.Pose(
        hud.get_real(table, hud.STRETCH_X, slot),
        hud.get_real(table, hud.STRETCH_Y, slot),
        hud.get_real(table, hud.ROTATION, slot),
        0,
    )
    about_x: c.f64 = hud.get_real(table, hud.ROTATION_X, slot)
    about_y: c.f64 = hud.get_real(table, hud.ROTATION_Y, slot)
    shear: c.f64 = -placing.cosine(about_x - 90) * placing.cosine(about_y - 90)
    tilt: records.Matrix = records.Matrix(
        placing.cosine(about_y), shear, 0, placing.cosine(about_x)
    )
    return product(tilt, placing.matrix_of(pose))


def placement(
    table: hud.Table, slot: c.i64, box: records.Edges, camera: c.Reals, shift: c.i64
) -> records.Placement:
    """An element's rectangle, turned about its centre minus its pivot, seen by the battle camera,
    and moved right and down by `shift`."""
    flags: c.i64 = hud.get(table, hud.FLAGS, slot)
    matrix: records.Matrix = matrix_of(table, slot)
    x: c.i64 = (box.left + box.right) >> 1
    y: c.i64 = (box.top + box.bottom) >> 1
    if flags & hud.TRANSFORM:
        x -= hud.get(table, hud.PIVOT_X, slot)
        y -= hud.get(table, hud.PIVOT_Y, slot)
    box = records.moved(box, -x, -y)
    if flags & hud.BATTLE_CAM:
        matrix = product(records.Matrix(camera[0], camera[1], camera[3], camera[4]), matrix)
        seen_x: c.f64 = camera[0] * x + camera[1] * y + camera[2]
        y = c.floor(camera[3] * x + camera[4] * y + camera[5])
        x = c.floor(seen_x)
    return placing.place_box(box, box, x + shift, y + shift, matrix)


def is_flat(placed: records.Placement) -> c.flag:
    """Whether the rectangle is only moved."""
    return placed.ux == placed.vy == c.floor(placing.ONE) and placed.uy == placed.vx == 0


def is_antialiased(flags: c.i64, placed: records.Placement) -> c.flag:
    return flags & hud.ANTIALIASING != 0 and not is_flat(placed)


def shows(table: hud.Table, slot: c.i64) -> c.flag:
    axis: c.i64
    flags: c.i64 = hud.get(table, hud.FLAGS, slot)
    if not flags or flags & (hud.DISABLED | hud.INVISIBLE | hud.HIDDEN):
        return False
    for axis in range(2):
        if drawn_side(table, slot, axis) <= 0 or drawn_step(table, slot, axis) <= 0:
            return False
    return hud.get(table, hud.DRAW, slot) >= 0 and hud.get(table, hud.IMAGE, slot) >= 0


def pass_of(flags: c.i64) -> c.i64:
    if flags & hud.MANUAL:
        return hud.MANUAL_PASS
    if flags & hud.FRONTUI:
        return hud.FRONT_PASS
    if flags & hud.BATTLE_CAM:
        return hud.WORLD_PASS
    return hud.TRANSFORMED_PASS if flags & hud.TRANSFORM else hud.BACK_PASS


def key_of(table: hud.Table, slot: c.i64) -> c.i64:
    """256 times the pass, plus how near the element is."""
    return 256 * pass_of(hud.get(table, hud.FLAGS, slot)) + 127 - hud.get(table, hud.DEPTH, slot)


def sort(table: hud.Table, passes: c.i64, slots: c.Ints, count: c.i64, scratch: c.Ints) -> c.i64:
    """Keep the slots that show in a set of passes, back to front, and return how many there are.

    The game's exchange sort is quadratic and not stable. It orders equal depths as if they queued
    up, and each deeper element in a later slot sent the first in the queue to its end. So each
    depth is a ring here, known by its last member. `scratch` is filled with -1.
    """
    i: c.i64
    key: c.i64
    nearer: c.i64
    lasts: c.Ints = scratch
    nearest: c.Ints = c.ints_at(scratch, 5 * 256)
    links: c.Ints = c.ints_at(scratch, 6 * 256)
    kept: c.i64 = 0
    is_in_order: c.flag = True
    previous: c.i64 = 0
    for i in range(count):
        slot: c.i64 = slots[i]
        key = key_of(table, slot)
        if passes >> (key >> 8) & 1 and shows(table, slot):
            is_in_order &= key >= previous
            slots[kept], previous = slot, key
            kept += 1
    if is_in_order:
        return kept
    for i in range(kept):
        slot = slots[i]
        key = key_of(table, slot)
        for nearer in range(key + 1, nearest[key >> 8] + 1):
            if lasts[nearer] >= 0:
                lasts[nearer] = links[lasts[nearer]]
        nearest[key >> 8] = max(nearest[key >> 8], key)
        links[slot] = slot if lasts[key] < 0 else links[lasts[key]]
        if lasts[key] >= 0:
            links[lasts[key]] = slot
        lasts[key] = slot
    kept = 0
    for key in range(5 * 256):
        slot = lasts[key]
        while slot >= 0:
            slots[kept] = links[slot]
            slot = -1 if links[slot] == lasts[key] else links[slot]
            kept += 1
    return kept


def drawing_order(owner: hud_elements.Elements, passes: c.i64, slots: Any) -> c.Array:
    """Of some slots, which are distinct and in order, or of all for None."""
    table: hud.Table = owner.machine.table
    chosen = (
        np.arange(owner.machine.end, dtype=np.int32) if slots is None else slots.astype(np.int32)
    )
    scratch = np.full(6 * 256 + owner.machine.end, -1, np.int32)
    items: c.Ints = c.ints_of(chosen)
    cells: c.Ints = c.ints_of(scratch)
    count: c.i64 = len(chosen)
    with cython.nogil:
        count = sort(table, passes, items, count, cells)
    return chosen[:count]


def is_visible(owner: hud_elements.Elements, slot: c.i64) -> bool:
    return shows(owner.machine.table, slot)


def steps_of(owner: hud_elements.Elements, slot: c.i64) -> tuple[int, int]:
    return drawn_step(owner.machine.table, slot, 0), drawn_step(owner.machine.table, slot, 1)


def rectangle_of(owner: hud_elements.Elements, slot: c.i64, trims: c.flag) -> tuple[int, ...]:
    box: records.Edges = rectangle(owner.machine.table, slot)
    if trims:
        box = trimmed(owner.machine.table, slot, box)
    return box.left, box.top, box.right - box.left, box.bottom - box.top


def bounds_of(owner: hud_elements.Elements, slot: c.i64) -> tuple[int, ...]:
    table: hud.Table = owner.machine.table
    flags: c.i64 = hud.get(table, hud.FLAGS, slot)
    placed: records.Placement = placement(
        table, slot, rectangle(table, slot), c.reals_of(NO_CAMERA), 0
    )
    box: records.Edges = filtering.reach(placed, is_antialiased(flags, placed))
    shadow: c.i64 = 2 if flags & hud.DROP_SHADOW else 0
    return box.left, box.top, box.right - box.left + shadow, box.bottom - box.top + shadow
