"""Pictures stored column by column, as runs of indices called posts.

A post is its first row, its length, a pad, the indices and a pad. Byte 255 ends a column. A first
row that is not past the one before counts from it, which is how a byte reaches tall pictures' rows.
"""

from __future__ import annotations

import numpy as np

from . import c
from .errors import FormatError

try:
    import cython
except ImportError:
    from . import c as cython

SOUND = 0
OUTSIDE = 1
UNENDED = 2
ENDLESS = 3
FAULTS = (
    "",
    "starts outside the lump",
    "runs past the end of the lump",
    "has far more posts than its height can hold",
)


def unpack_column(
    data: c.Bytes,
    size: c.i64,
    at: c.i64,
    x: c.i64,
    width: c.i64,
    height: c.i64,
    palette: c.Pixels,
    pixels: c.Pixels,
    indices: c.Bytes,
) -> c.i64:
    row: c.i64
    top: c.i64 = -1
    # Columns may share their posts, so without this a small lump could ask for hours of work.
    allowance: c.i64 = 4 * height + 1024
    if at >= size:
        return OUTSIDE
    while data[at] != 255:
        if at + 4 >= size:
            return UNENDED
        start: c.i64 = data[at]
        length: c.i64 = data[at + 1]
        if at + length + 4 >= size:
            return UNENDED
        top = top + start if start <= top else start
        shown: c.i64 = max(0, min(length, height - top))
        allowance -= 1 + shown
        if allowance < 0:
            return ENDLESS
        for row in range(shown):
            index: c.i64 = data[at + 3 + row]
            indices[(top + row) * width + x] = index
            pixels[(top + row) * width + x] = palette[index]
        at += length + 4
    return SOUND


def unpack(
    lump: bytes | memoryview, table: c.i64, width: c.i64, height: c.i64, colours: c.Array
) -> tuple[c.Array, c.Array]:
    """The pixels and padded indices of a picture whose column positions start at byte `table`."""
    x: c.i64 = 0
    size: c.i64 = len(lump)
    if table + 4 * width > size:
        raise FormatError(f"{size:,} bytes cannot hold the positions of {width:,} columns")
    source = np.frombuffer(lump, np.uint8)
    pixel_array = np.zeros((height, width), np.uint32)
    index_array = np.zeros(height * width + 3, np.uint8)
    data: c.Bytes = c.bytes_of(source)
    palette: c.Pixels = c.pixels_of(colours)
    pixels: c.Pixels = c.pixels_of(pixel_array)
    indices: c.Bytes = c.bytes_of(index_array)
    fault: c.i64 = SOUND
    at: c.i64 = 0
    with cython.nogil:
        for x in range(width):
            entry: c.i64 = table + 4 * x
            at = data[entry + 3]
            at = at << 24 | data[entry + 2] << 16 | data[entry + 1] << 8 | data[entry]
            fault = unpack_column(data, size, at, x, width, height, palette, pixels, indices)
            if fault != SOUND:
                break
    if fault != SOUND:
        raise FormatError(f"column {x}, at byte {at:,} of {size:,}, {FAULTS[fault]}")
    return pixel_array, index_array


def put_post(out: c.Bytes, at: c.i64, start: c.i64, length: c.i64) -> c.i64:
    """Frame the indices already at `at + 3`. The pads repeat the ends, for engines that overrun."""
    out[at], out[at + 1] = start, length
    out[at + 2] = out[at + 3] if length else 0
    out[at + length + 3] = out[at + length + 2]
    return at + length + 4


def pack_column(
    indices: c.Bytes, solid: c.Bytes, x: c.i64, width: c.i64, height: c.i64, out: c.Bytes, at: c.i64
) -> c.i64:
    top: c.i64 = -1
    y: c.i64 = 0
    while y < height:
        if not solid[y * width + x]:
            y += 1
            continue
        while y > 254 and y - top > min(top, 254):
            at = put_post(out, at, 254, 0)
            top = 254 if top < 254 else top + 254
        start: c.i64 = y if y <= 254 else y - top
        length: c.i64 = 0
        top = y
        # The original engine repeats a post's first 128 pixels in place of any more.
        while y < height and length < 128 and solid[y * width + x]:
            out[at + 3 + length] = indices[y * width + x]
            length += 1
            y += 1
        at = put_post(out, at, start, length)
    out[at] = 255
    return at + 1


def pack(grid: c.Array, shown: c.Array, table: c.i64) -> bytes:
    """Column positions and posts for (height, width) indices, to be put at byte `table`."""
    x: c.i64
    height: c.i64 = grid.shape[0]
    width: c.i64 = grid.shape[1]
    index_array = np.ascontiguousarray(grid, np.uint8)
    solid_array = np.ascontiguousarray(shown, np.bool_).reshape(height, width)
    position_array = np.empty(width, np.int32)
    # At worst every other pixel is a post of five bytes.
    out_array = np.empty(width * (3 * height + 8), np.uint8)
    indices: c.Bytes = c.bytes_of(index_array)
    solid: c.Bytes = c.bytes_of(solid_array)
    positions: c.Ints = c.ints_of(position_array)
    out: c.Bytes = c.bytes_of(out_array)
    at: c.i64 = 0
    with cython.nogil:
        for x in range(width):
            positions[x] = table + 4 * width + at
            at = pack_column(indices, solid, x, width, height, out, at)
    return position_array.astype("<i4").tobytes() + out_array[:at].tobytes()
