"""Tiles as callers write them and as grids store them.

A caller's value is -1 for no tile, or an index with Tiled's three flip flags in bits 29 to 31. Its
code is 8 * (index + 1) + flags, which numbers every orientation of every tile with no gaps.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from . import arguments, c, limits
from .errors import LimitError

FLAG_SHIFT = 29


def encode(value: c.i64, tiles: c.i64, is_square: c.flag) -> c.i64:
    """The code of a value, or -1 if it has none."""
    if value == -1:
        return 0
    flags: c.i64 = value >> FLAG_SHIFT
    index: c.i64 = value - (flags << FLAG_SHIFT)
    if not 0 <= flags < 8 or index >= tiles or (flags & 1 and not is_square):
        return -1
    return 8 * (index + 1) + flags


def decode(code: c.i64) -> c.i64:
    return (code >> 3) - 1 + ((code & 7) << FLAG_SHIFT)


def checked(name: str, value: Any, tiles: c.i64, is_square: c.flag) -> c.i64:
    number: c.i64 = arguments.whole(name, value, -1, 0xFFFF_FFFF, False)
    if encode(number, tiles, True) < 0:
        raise ValueError(f"{name} names tile {number % (1 << FLAG_SHIFT)} in a set of {tiles}")
    if encode(number, tiles, is_square) < 0:
        raise ValueError(f"{name} is transposed, which needs square tiles, got {number:#x}")
    return encode(number, tiles, is_square)


def grid_of(grid: Any, tiles: c.i64, is_square: c.flag) -> c.Array:
    """The codes of a (rows, columns) array, as a new int32 array."""
    i: c.i64
    values = np.asarray(grid)
    if values.ndim != 2:
        raise ValueError(f"grid must have the shape (rows, columns), got {values.shape}")
    if values.size > limits.TILE_CELLS:
        raise LimitError(f"{values.size:,} cells are past the limit of {limits.TILE_CELLS:,}")
    codes = np.empty(values.shape, np.int32)
    columns: c.i64 = max(values.shape[1], 1)
    # A band at a time, so that a large grid is never widened as a whole.
    band = max(65536 // columns, 1)
    for top in range(0, len(values) if values.size else 0, band):
        part = arguments.numbers("grid", values[top : top + band], np.dtype(np.int64))
        source: c.Longs = c.longs_of(part)
        out: c.Ints = c.ints_of(codes[top : top + band])
        count: c.i64 = part.size
        for i in range(count):
            out[i] = encode(source[i], tiles, is_square)
            if out[i] < 0:
                checked(f"grid[{top + i // columns}, {i % columns}]", source[i], tiles, is_square)
    return codes


def orientations(tiles: c.Array) -> c.Array:
    """An (n, height, width) array as one picture for each code. Those of no tile are zeros."""
    count, height, width = tiles.shape
    result = np.zeros((count + 1, 8, height, width), tiles.dtype)
    for flags in range(0, 8, 1 if width == height else 2):
        turned = tiles.transpose(0, 2, 1) if flags & 1 else tiles
        result[1:, flags] = turned[:, :: -1 if flags & 2 else 1, :: -1 if flags & 4 else 1]
    return result.reshape(-1, height, width)


def values_of(codes: c.Array) -> c.Array:
    """The opposite of `grid_of`."""
    i: c.i64
    values = np.empty(codes.shape, np.int64)
    source: c.Ints = c.ints_of(codes)
    out: c.Longs = c.longs_of(values)
    for i in range(codes.size):
        out[i] = decode(source[i])
    return values
