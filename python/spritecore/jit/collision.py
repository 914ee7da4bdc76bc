"""Collision tests for compiled code. Each is also a plain function, with the same answers."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from spritecore_native import limits
from spritecore_native.errors import LimitError
from spritecore_native.movers import Move

from ..frame import Frame
from ..image import Image
from ..mask import Mask
from ..terrain import Terrain
from . import entries
from .checks import (
    BAD_BOX,
    TOO_FAR,
    Array,
    BoxTuple,
    boxes_of,
    flips_of,
    jitable,
    leaf,
    length,
    pixel,
    points_of,
)

Flips = tuple[bool, bool]
BAD_OUT = "out must have one item for each row"
BAD_BOXES = f"{BAD_BOX}, or there are more boxes than limits.ACTORS or memory allows"
BAD_MOVE = f"{TOO_FAR}, or step_up or snap_down is not from 0 to {limits.STEP}"
PAIRS = limits.PAIRS


class Sweep(NamedTuple):
    """The first contact of a moving box. Without one, position and point are the end of the way."""

    hit: bool
    position: tuple[int, int]
    """The last free place of the box's top-left corner."""
    point: tuple[int, int]
    """The solid pixel that was met."""
    normal: tuple[int, int]
    """Out of the face that was met. (0, 0) if the start was not free."""
    fraction: float
    row: int
    """The row of the box that was met, or -1."""


@leaf
def hit(mask: Mask, x: float, y: float) -> bool:
    """`Mask.hit`, for a mask or a matte."""
    return bool(entries.mask_hit(mask, pixel(x), pixel(y)))


@jitable
def hit_many(mask: Mask, xy: Array, out: Array) -> None:
    """`hit` for each row of an (n, 2) array, into n bools."""
    if entries.mask_hits(mask, points_of(xy), out) < 0:
        raise ValueError(BAD_OUT)


@leaf
def overlaps(mask: Mask, other: Mask, dx: float, dy: float) -> bool:
    """`Mask.overlaps`: the other mask's corner is at (dx, dy)."""
    return bool(entries.mask_overlaps(mask, other, pixel(dx), pixel(dy)))


@leaf
def overlap_area(mask: Mask, other: Mask, dx: float, dy: float) -> int:
    """`Mask.overlap_area`."""
    return int(entries.mask_overlap_area(mask, other, pixel(dx), pixel(dy)))


@leaf
def placed_box(
    frame: Frame | Image, x: float, y: float, flips: Flips, is_solid: bool
) -> tuple[int, int, int, int]:
    _, box = entries.frame_box(frame, flips_of(flips[0], flips[1]), is_solid)
    return pixel(x) + int(box[0]), pixel(y) + int(box[1]), int(box[2]), int(box[3])


@leaf
def bounds(
    frame: Frame | Image, x: float, y: float, flips: Flips = (False, False)
) -> tuple[int, int, int, int]:
    """`Actor.bounds` of an actor at (x, y) with this frame and (flip_x, flip_y)."""
    return placed_box(frame, x, y, flips, False)


@leaf
def solid_bounds(
    frame: Frame | Image, x: float, y: float, flips: Flips = (False, False)
) -> tuple[int, int, int, int]:
    """Like `bounds`, for the box round the solid pixels."""
    return placed_box(frame, x, y, flips, True)


@leaf
def frames_overlap(
    frame: Frame | Image,
    x: float,
    y: float,
    other: Frame | Image,
    other_x: float,
    other_y: float,
    flips: Flips = (False, False),
    other_flips: Flips = (False, False),
) -> bool:
    """Whether two actors with these frames, positions and flips would share a solid pixel."""
    ours, theirs = flips_of(flips[0], flips[1]), flips_of(other_flips[0], other_flips[1])
    dx, dy = pixel(other_x) - pixel(x), pixel(other_y) - pixel(y)
    return bool(entries.frames_touch(frame, ours, other, theirs, dx, dy))


@jitable
def pairs_among(boxes: Array, others: Array, max_pairs: int) -> Array:
    if max_pairs < 0:
        raise ValueError("max_pairs must not be negative")
    room = min(4 * (len(boxes) + len(others)), max_pairs)
    while True:
        out = np.empty((room, 2), np.int64)
        found = entries.boxes_pair(boxes, others, max_pairs, out)
        if found < 0:
            raise LimitError(BAD_BOXES)
        if found > max_pairs:
            raise LimitError("there are more pairs than max_pairs")
        if found <= room:
            return out[:found]
        room = found


@jitable
def box_pairs(xywh: Array, others: Array | None = None, max_pairs: int = PAIRS) -> Array:
    """The rows of an (n, 4) array whose boxes overlap, as (m, 2), with the lower row first.

    With `others`, column 0 is a row of `xywh` and column 1 a row of `others`.
    """
    boxes = boxes_of(xywh)
    if others is None:
        return pairs_among(boxes, boxes[:0], max_pairs)
    second = boxes_of(others)
    return pairs_among(boxes if len(second) else boxes[:0], second, max_pairs)


@leaf
def sweep_from(answer: int, values: tuple[float, ...]) -> Sweep:
    if answer < 0:
        raise LimitError(BAD_BOXES)
    position, point = (int(values[0]), int(values[1])), (int(values[2]), int(values[3]))
    normal = int(values[4]), int(values[5])
    return Sweep(answer > 0, position, point, normal, values[6], int(values[7]))


@leaf
def way_of(box: BoxTuple, dx: float, dy: float) -> tuple[int, int, int, int, int, int]:
    """A box in pixels, and the pixels that it moves by."""
    x, y, width, height = box
    left, top = pixel(x), pixel(y)
    return left, top, length(width), length(height), pixel(x + dx) - left, pixel(y + dy) - top


@jitable
def sweep_boxes(xywh: Array, box: BoxTuple, dx: float, dy: float) -> Sweep:
    """`sweep` against the boxes of an (n, 4) array."""
    answer, values = entries.boxes_sweep(boxes_of(xywh), *way_of(box, dx, dy))
    return sweep_from(answer, values)


@leaf
def sweep(terrain: Terrain, box: BoxTuple, dx: float, dy: float) -> Sweep:
    """`Terrain.sweep`. A ray is a box of 1x1."""
    answer, values = entries.terrain_sweep(terrain, *way_of(box, dx, dy))
    return sweep_from(answer, values)


@leaf
def blocked(terrain: Terrain, box: BoxTuple) -> bool:
    """`Terrain.blocked`."""
    x, y, width, height = box
    return bool(entries.terrain_blocked(terrain, pixel(x), pixel(y), length(width), length(height)))


@jitable
def blocked_many(terrain: Terrain, xywh: Array, out: Array) -> None:
    """`blocked` for each row of an (n, 4) array, into n bools."""
    boxes = boxes_of(xywh)
    if out.size != len(boxes):
        raise ValueError(BAD_OUT)
    if entries.terrain_blocked_many(terrain, boxes, out) < 0:
        raise LimitError(BAD_BOX)


@leaf
def terrain_overlaps(terrain: Terrain, mask: Mask, x: float, y: float) -> bool:
    """`Terrain.overlaps`."""
    return bool(entries.terrain_overlaps(terrain, mask, pixel(x), pixel(y)))


@leaf
def move(
    terrain: Terrain,
    box: BoxTuple,
    dx: float,
    dy: float,
    step_up: int = 0,
    snap_down: int = 0,
    offset: tuple[int, int] = (0, 0),
) -> Move:
    """`Mover.move`. `offset` leads from the box's x and y to its top-left corner."""
    x, y, width, height = box
    shape = pixel(offset[0]), pixel(offset[1]), length(width), length(height)
    contacts, end = entries.terrain_move(
        terrain, x, y, shape[0], shape[1], shape[2], shape[3], dx, dy, step_up, snap_down
    )
    if contacts < 0:
        raise LimitError(BAD_MOVE)
    return Move(end[0], end[1], contacts)
