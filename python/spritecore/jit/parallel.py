"""Batches that Numba shares among its threads. They are called from Python."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from spritecore_native import arguments, limits, textures
from spritecore_native.errors import LimitError
from spritecore_native.solids import Hits, each

from ..mask import Mask
from ..terrain import Terrain
from . import collision, drawing, entries
from .batches import batch, frozen, pixels_out, require
from .checks import BAD_BOX, Array, boxes_of, jitable

__all__ = ["blocked_many", "box_pairs_many", "expand_ci4_many", "hit_many", "sweep_many"]

DTYPES = np.dtype(np.int32), np.dtype(np.int64), np.dtype(np.float64)
NO_ROWS = {columns: [frozen(np.zeros((0, columns)), kind) for kind in DTYPES] for columns in (2, 4)}


def in_each_dtype(name: str, values: ArrayLike, columns: int) -> tuple[Array, ...]:
    """The rows, and two empty arrays of the other DTYPES: one kernel takes all, with no copy."""
    dtype = values.dtype if isinstance(values, np.ndarray) else None
    place = DTYPES.index(dtype) if dtype is not None and dtype in DTYPES else 2
    arrays = NO_ROWS[columns].copy()
    rows = arguments.rows_of(name, arguments.numbers(name, values, DTYPES[place]), columns)
    arrays[place] = frozen(rows, DTYPES[place])
    return tuple(arrays)


@batch
def hit_part(start: int, end: int, given: Any) -> None:
    mask, ints, longs, reals, out = given
    if len(ints):
        collision.hit_many(mask, ints[start:end], out[start:end])
    elif len(longs):
        collision.hit_many(mask, longs[start:end], out[start:end])
    else:
        collision.hit_many(mask, reals[start:end], out[start:end])


def hit_many(mask: Mask, xy: ArrayLike) -> Array:
    """`Mask.hit_many`, for a mask or a matte."""
    require("mask", mask, Mask)
    points = in_each_dtype("xy", xy, 2)
    out = np.empty(max(map(len, points)), np.bool_)
    hit_part(len(out), 8192, (mask, *points, out))
    return out


@jitable
def boxes_in(ints: Array, longs: Array, reals: Array, start: int, end: int) -> Array:
    if len(ints):
        return boxes_of(ints[start:end])
    return boxes_of(longs[start:end]) if len(longs) else boxes_of(reals[start:end])


@batch
def blocked_part(start: int, end: int, given: Any) -> None:
    terrain, ints, longs, reals, out = given
    collision.blocked_many(terrain, boxes_in(ints, longs, reals, start, end), out[start:end])


def blocked_many(terrain: Terrain, xywh: ArrayLike) -> Array:
    """`Terrain.blocked_many`: hotspots against an obstruction map."""
    require("terrain", terrain, Terrain)
    boxes = in_each_dtype("xywh", xywh, 4)
    out = np.empty(max(map(len, boxes)), np.bool_)
    blocked_part(len(out), 2048, (terrain, *boxes, out))
    return out


@batch
def sweep_part(start: int, end: int, given: Any) -> None:
    terrain, boxes, deltas, hits, table, fractions = given
    for i in range(start, end):
        box = boxes[i, 0], boxes[i, 1], boxes[i, 2], boxes[i, 3]
        met = collision.sweep(terrain, box, deltas[i, 0], deltas[i, 1])
        hits[i], fractions[i] = met.hit, met.fraction
        table[i, 0], table[i, 1] = met.position
        table[i, 2], table[i, 3] = met.point
        table[i, 4], table[i, 5] = met.normal
        table[i, 6] = met.row


def sweep_many(terrain: Terrain, xywh: ArrayLike, deltas: ArrayLike) -> Hits:
    """`Terrain.sweep_many`."""
    require("terrain", terrain, Terrain)
    boxes = arguments.rows_of("xywh", arguments.numbers("xywh", xywh, DTYPES[2]), 4)
    count = len(boxes)
    moves = each("deltas", arguments.numbers("deltas", deltas, DTYPES[2]), (count, 2))
    hits, fractions = np.empty(count, np.bool_), np.empty(count)
    table = np.empty((count, 7), np.int64)
    inputs = frozen(boxes, np.float64), frozen(moves, np.float64)
    sweep_part(count, 256, (terrain, *inputs, hits, table, fractions))
    return Hits(hits, table[:, 0:2], table[:, 2:4], table[:, 4:6], fractions, table[:, 6])


@batch
def pairs_part(start: int, end: int, given: Any) -> None:
    ints, longs, reals, size, limit, firsts, counts, out = given
    found = 0
    for scene in range(start, end):
        boxes = boxes_in(ints, longs, reals, scene * size, (scene + 1) * size)
        room = out[firsts[scene] : firsts[scene + 1]]
        counts[scene] = entries.boxes_pair(boxes, boxes[:0], limit, room)
        if counts[scene] < 0:
            raise LimitError(BAD_BOX)
        found += counts[scene]
        if found > limit:
            return


def box_pairs_many(xywh: ArrayLike, *, max_pairs: int = limits.PAIRS) -> list[Array]:
    """`box_pairs` for each scene of a (scenes, n, 4) array. `max_pairs` bounds their sum."""
    scenes = np.asarray(xywh)
    if scenes.ndim != 3 or scenes.shape[2] != 4:
        raise ValueError(f"xywh must have the shape (scenes, n, 4), got {scenes.shape}")
    limit = arguments.whole("max_pairs", max_pairs, 0, 1 << 40, False)
    count, size, _ = scenes.shape
    boxes = in_each_dtype("xywh", scenes.reshape(-1, 4), 4)
    rooms = np.full(count, 3 * size)
    while True:
        firsts, counts = np.append(0, rooms.cumsum()), np.zeros(count, np.int64)
        out = np.empty((firsts[-1], 2), np.int64)
        pairs_part(count, 1 + 2048 // (size + 1), (*boxes, size, limit, firsts, counts, out))
        if counts.sum() > limit:
            raise LimitError(f"there are more than {limit:,} pairs: raise max_pairs")
        if (counts <= rooms).all():
            spans = zip(firsts.tolist(), counts.tolist(), strict=False)
            return [out[first : first + found] for first, found in spans]
        rooms = counts


@batch
def ci4_part(start: int, end: int, given: Any) -> None:
    data, palettes, out = given
    for i in range(start, end):
        drawing.expand_ci4(data[i], palettes[i % len(palettes)], out[i])


def expand_ci4_many(
    data: ArrayLike, palettes: ArrayLike, width: int, height: int, *, out: Array | None = None
) -> Array:
    """Expand (n, bytes) of uint8 into (n, height, width, 4).

    palettes: one for all or one for each, in uint8: 32 bytes of RGBA16, or (16, 4) colours.
    """
    width, height = arguments.size(width, height)
    texels, colours = np.asarray(data), np.asarray(palettes)
    if texels.dtype != np.uint8 or colours.dtype != np.uint8:
        raise TypeError(f"data and palettes must be uint8, got {texels.dtype} and {colours.dtype}")
    if texels.ndim != 2 or 2 * texels.shape[1] < width * height:
        wanted = f"(n, {width * height // 2})"
        raise ValueError(f"data must have the shape {wanted}, got {texels.shape}")
    count = len(texels)
    if colours.shape in {(32,), (count, 32)}:
        colours = np.frombuffer(textures.palette_table(colours.tobytes(), 0), np.uint8)
    elif colours.shape not in {(16, 4), (count, 16, 4)}:
        raise ValueError(
            f"palettes must have the shape (32,) or (16, 4), or {count} of either, "
            f"got {colours.shape}"
        )
    shape = count, height, width, 4
    out = pixels_out(out, shape)
    inputs = frozen(texels, np.uint8), frozen(colours.reshape(-1, 16, 4), np.uint8)
    ci4_part(count, 1 + 65536 // (width * height + 1), (*inputs, out))
    return out
