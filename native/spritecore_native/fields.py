"""The simple properties of an actor: how each is checked, stored and read back.

Every one fits a float, so one path serves them all, for one actor or for many. A quad takes
that path as nine fields: whether there is one, and its eight coordinates.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from . import actors, arguments, blend, c, limits
from .palette import Palette, as_palette

SCALE_X, SCALE_Y, ROTATION, SKEW = 0, 1, 2, 3
SCALE, X, Y, Z, LAYER, OPACITY = 4, 5, 6, 7, 8, 9
VISIBLE, SMOOTH, ANTIALIAS, BILINEAR, FLIP_X, FLIP_Y = 10, 11, 12, 13, 14, 15
BLEND, MIXING, TINT, DARK_TINT, PALETTE = 16, 17, 18, 19, 20
QUAD, CORNERS = 21, 22

# fmt: off
NAMES = (
    "scale_x", "scale_y", "rotation", "skew", "scale", "x", "y", "z", "layer", "opacity",
    "visible", "smooth", "antialias", "bilinear", "flip_x", "flip_y",
    "blend", "mixing", "tint", "dark_tint", "palette", "quad",
)
# fmt: on
NUMBERS = {name: number for number, name in enumerate(NAMES)}
MOST_SCALE = float(limits.SCALE)
ALL_LAYERS = 0xFFFFFFFF


def number_of(name: Any) -> c.i64:
    if name not in NUMBERS:
        raise TypeError(f"an actor has no property {name!r}; it has xy, frame, {', '.join(NAMES)}")
    return NUMBERS[name]


def lowest(field: c.i64) -> c.f64:
    return -highest(field) if field in (X, Y, Z, ROTATION, SKEW) else 0


def highest(field: c.i64) -> c.f64:
    if field in (SCALE, SCALE_X, SCALE_Y):
        return MOST_SCALE
    if field in (X, Y):
        return arguments.REACH
    return 1 if field == OPACITY else arguments.FINITE


def layer_bits(name: str, value: Any) -> c.u32:
    """A set of layers. None stands for all of them."""
    return ALL_LAYERS if value is None else arguments.whole(name, value, 0, ALL_LAYERS, False)


def check(table: actors.Actors, field: c.i64, value: Any) -> c.f64:
    """One value, as `write` takes it."""
    name: str = NAMES[field]
    if field == LAYER:
        return arguments.whole(name, value, 0, ALL_LAYERS, False)
    if VISIBLE <= field <= FLIP_Y:
        return arguments.truth(name, value)
    if field == BLEND:
        return blend.number_of(value)
    if field == TINT:
        return arguments.colour(name, (255, 255, 255) if value is None else value)
    if field == MIXING:
        return blend.mixing_of(value)
    if field == DARK_TINT:
        return arguments.colour(name, (0, 0, 0) if value is None else value)
    if field == PALETTE:
        return table.library.add_palette(None if value is None else as_palette(value))
    return arguments.number(name, value, lowest(field), highest(field), field != OPACITY)


def check_many(table: actors.Actors, field: c.i64, values: Any, count: c.i64) -> c.Array:
    """One value for all or one for each, as a float array with no axis or one."""
    name: str = NAMES[field]
    if is_single(field, values):
        return np.array(check(table, field, values), np.float64)
    if field in (BLEND, MIXING, PALETTE):
        array = np.array([check(table, field, value) for value in values], np.float64)
    elif field in (TINT, DARK_TINT):
        array = packed_colours(name, arguments.wholes(name, values, 0, 255, False))
    elif field == LAYER or VISIBLE <= field <= FLIP_Y:
        array = arguments.wholes(name, values, 0, ALL_LAYERS, False).astype(np.float64)
    else:
        array = arguments.reals(name, values, lowest(field), highest(field), field != OPACITY)
    if array.shape not in ((), (count,)):
        raise ValueError(f"{name} must be one value or {count}, got shape {np.shape(values)}")
    return array


def corners_of(quad: Any, count: c.i64) -> c.Array:
    """One quad as (4, 2), or `count` of them. -1 allows only one."""
    corners = arguments.reals("quad", quad, -limits.OFFSET, limits.OFFSET, True)
    if corners.shape != (4, 2) and corners.shape != (count, 4, 2):
        each = f" or ({count}, 4, 2)" if count >= 0 else ""
        raise ValueError(f"quad must have the shape (4, 2){each}, got {corners.shape}")
    return corners


def check_quads(table: actors.Actors, quad: Any, count: c.i64) -> c.Table:
    """The fields that stand for one quad, or one for each, or None, as `check_many` gives them."""
    if quad is None:
        return {QUAD: np.zeros(())}
    corners = corners_of(quad, count)
    table.reserve_quads()
    flat = corners.reshape(*corners.shape[:-2], 8)
    return {QUAD: np.ones(())} | {CORNERS + i: flat[..., i].copy() for i in range(8)}


def read_quads(table: actors.Actors, rows: c.Array) -> c.Array:
    """(n, 4, 2), with NaN for an actor that has none."""
    result: c.Array = np.full((len(rows), 4, 2), np.nan)
    has_quad = table.columns["states"][rows] & actors.HAS_QUAD != 0
    if has_quad.any():
        result[has_quad] = table.columns["quads"][rows[has_quad]]
    return result


def note_pose(table: actors.Actors, row: c.i64) -> None:
    pose: c.Reals = c.reals_at(table.poses, 4 * row)
    is_posed: c.flag = (pose[0] != 1) | (pose[1] != 1) | (pose[2] != 0) | (pose[3] != 0)
    set_state(table, row, actors.POSED, is_posed | (table.states[row] & actors.HAS_QUAD != 0))
    note_change(table, row)


def set_state(table: actors.Actors, row: c.i64, bit: c.i64, is_set: c.flag) -> None:
    table.states[row] = table.states[row] & ~bit | bit * is_set


def note_change(table: actors.Actors, row: c.i64) -> None:
    if table.change_count >= 0:
        table.changed(row)


def is_single(field: c.i64, values: Any) -> c.flag:
    if values is None or isinstance(values, (int, float, str, Palette)):
        return True
    if field == PALETTE:
        return len(values) > 0 and values[0] is not None and np.ndim(values[0]) == 1
    return field in (TINT, DARK_TINT) and np.ndim(values) < 2


def packed_colours(name: str, channels: c.Array) -> c.Array:
    if channels.ndim != 2 or channels.shape[1] not in (3, 4):
        raise ValueError(f"{name} must be a colour or rows of colours, got shape {channels.shape}")
    rgba = np.full((len(channels), 4), 255, np.uint8)
    rgba[:, : channels.shape[1]] = channels
    return rgba.view(np.uint32).ravel().astype(np.float64)


def write(table: actors.Actors, row: c.i64, field: c.i64, value: c.f64) -> None:
    if field <= SCALE:
        pose: c.Reals = c.reals_at(table.poses, 4 * row)
        if field == SCALE:
            pose[SCALE_X] = pose[SCALE_Y] = value
        else:
            pose[field] = value
        note_pose(table, row)
    elif field == X:
        table.move(row, value, table.xy[2 * row + 1])
    elif field == Y:
        table.move(row, table.xy[2 * row], value)
    elif field == Z:
        table.depths[row] = value + 0.0  # Turns -0.0 into 0.0, since depths sort by their bits.
        table.has_depths |= value != 0
    elif field == LAYER:
        table.layers[row] = c.floor(value)
    elif field == OPACITY:
        table.opacities[row] = value
    elif field == VISIBLE:
        set_state(table, row, actors.HIDDEN, value == 0)
    elif field in (SMOOTH, ANTIALIAS):
        set_state(table, row, actors.SMOOTH << (field - SMOOTH), value != 0)
    elif field in (FLIP_X, FLIP_Y):
        bit: c.i64 = 1 if field == FLIP_X else 2
        table.looks[row] = table.looks[row] & ~bit | bit * (value != 0)
        note_change(table, row)
    elif field == BLEND:
        table.blends[row] = c.floor(value)
    elif field == TINT:
        table.tints[row] = c.floor(value)
    elif field == PALETTE:
        table.palettes[row] = c.floor(value)
    else:
        write_rare(table, row, field, value)


def write_many(
    table: actors.Actors,
    start: c.i64,
    rows: c.Ints,
    count: c.i64,
    field: c.i64,
    values: c.Reals,
    stride: c.i64,
) -> None:
    """To the rows from `start` on, or to those in `rows` if that is -1."""
    i: c.i64
    poses: c.Reals = table.poses
    states: c.Ints = table.states
    neutral: c.f64 = field < ROTATION
    is_quick: c.flag = field < SCALE and table.change_count < 0
    for i in range(count):
        row: c.i64 = start + i if start >= 0 else rows[i]
        value: c.f64 = values[i * stride]
        if is_quick and value != neutral:  # The rest of the pose need not be read.
            poses[4 * row + field] = value
            states[row] |= actors.POSED
        else:
            write(table, row, field, value)


def write_rare(table: actors.Actors, row: c.i64, field: c.i64, value: c.f64) -> None:
    if field == MIXING:
        table.mixings[row] = c.floor(value)
    elif field == DARK_TINT:
        table.dark_tints[row] = c.floor(value)
    elif field >= CORNERS:
        table.quads[8 * row + field - CORNERS] = value
    else:
        set_state(table, row, actors.HAS_QUAD if field == QUAD else actors.BILINEAR, value != 0)
        note_pose(table, row)


def read(table: actors.Actors, row: c.i64, field: c.i64) -> c.f64:
    if field <= SCALE:
        return table.poses[4 * row + (field & 3)]
    if field in (X, Y):
        return table.xy[2 * row + field - X]
    if field == Z:
        return table.depths[row]
    if field == LAYER:
        return table.layers[row]
    if field == OPACITY:
        return table.opacities[row]
    if field == VISIBLE:
        return table.states[row] & actors.HIDDEN == 0
    if field in (SMOOTH, ANTIALIAS):
        return table.states[row] & actors.SMOOTH << (field - SMOOTH) != 0
    if field in (FLIP_X, FLIP_Y):
        return table.looks[row] >> (field - FLIP_X) & 1
    if field == BLEND:
        return table.blends[row]
    if field == MIXING:
        return table.mixings[row]
    if field == DARK_TINT:
        return table.dark_tints[row]
    if field == BILINEAR:
        return table.states[row] & actors.BILINEAR != 0
    return table.tints[row] if field == TINT else table.palettes[row]


def read_many(
    table: actors.Actors, start: c.i64, rows: c.Ints, count: c.i64, field: c.i64, values: c.Reals
) -> None:
    i: c.i64
    for i in range(count):
        values[i] = read(table, start + i if start >= 0 else rows[i], field)


def blend_name(value: c.f64) -> str:
    return blend.NAMES[c.floor(value)]


def mixing_name(value: c.f64) -> str:
    return blend.MIXINGS[c.floor(value)]


def present_many(table: actors.Actors, field: c.i64, values: c.Array) -> c.Array:
    """What `read` gave, as callers know it."""
    if field == LAYER:
        return values.astype(np.uint32)
    if VISIBLE <= field <= FLIP_Y:
        return values.astype(np.bool_)
    if field in (BLEND, MIXING):
        names: c.Array = np.array(blend.NAMES if field == BLEND else blend.MIXINGS)
        return names.take(values.astype(np.intp))
    if field in (TINT, DARK_TINT):
        return values.astype(np.uint32).view(np.uint8).reshape(-1, 4)
    if field == PALETTE:
        palettes: c.Array = np.fromiter(table.library.palettes, object)
        return palettes.take(values.astype(np.intp))
    return values
