"""Changing terrain: carving, filling and setting tiles.

Cells share their tile's shape until they are dug. A dug cell gets a shape of its own, and gives it
back when it becomes all free or all solid.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import arguments, c, ground, lanes, limits, masks, records, tile_codes
from .errors import LimitError

NO_MASK = masks.Bitmap(0, 0)


def part_of_block(columns: c.u64, top: c.i64, bottom: c.i64, lane: c.i64) -> lanes.Lanes:
    """Lanes of a block in which some columns are set, from `top` up to `bottom`."""
    rows: lanes.Lanes = lanes.without(
        lanes.load(ground.FIRST_ROWS, 8 * (48 + bottom) + lane),
        lanes.load(ground.FIRST_ROWS, 8 * (48 + top) + lane),
    )
    return lanes.both(rows, lanes.splat(columns * 0x10001))


def cut_block(mask: records.Bits, x: c.i64, y: c.i64, top: c.i64, lines: c.Shorts) -> None:
    """A mask's 16x16 pixels from (x, y), but for the lines above `top`. Outside it is rubbish."""
    i: c.i64
    low: c.i64 = max(x >> 6, 0) * mask.pitch + y
    high: c.i64 = min((x + 63) >> 6, (mask.width - 1) >> 6) * mask.pitch + y
    for i in range(top, 16):
        line: c.u64 = mask.words[low + i] >> (x & 63) | c.shift_left(mask.words[high + i], -x & 63)
        lines[i] = line & 0xFFFF


class Land(ground.Ground):
    """`origins` holds the tile code of each shape, or its complement if one cell owns the shape."""

    def __init__(
        self,
        size: tuple[int, int],
        tile_size: tuple[int, int],
        cells: c.Array,
        blocks: c.Array,
        is_walled: c.flag,
        thread_count: Any,
        tiles: c.i64,
        origins: c.Array,
        spare: list[int],
        uniform: dict[int, int],
    ) -> None:
        if getattr(self, "_cells", None) is not None:
            raise TypeError("a terrain cannot be made twice")
        ground.Ground.__init__(self, size, tile_size, cells, blocks, is_walled, thread_count)
        self._tiles, self.shapes, self.spare, self.uniform = tiles, len(origins), spare, uniform
        self.origin_storage, self.origins = origins, c.ints_of(origins)
        self.draft_storage = np.zeros(8 * self.blocks_in_tile, np.uint32), np.zeros(8, np.uint32)
        self.draft = c.pixels_of(self.draft_storage[0])
        self.brush = c.pixels_of(self.draft_storage[1])
        self.brush_lines = c.shorts_of(self.draft_storage[1])

    def _arguments(self) -> tuple[Any, ...]:
        """What makes an independent copy."""
        self.enter(0)
        try:
            return (
                (self.width, self.height),
                (self.tile_width, self.tile_height),
                self._cells.copy(),
                self._blocks[: self.shapes].copy(),
                self._is_walled,
                self.threads,
                self._tiles,
                self.origin_storage[: self.shapes].copy(),
                self.spare.copy(),
                self.uniform.copy(),
            )
        finally:
            self.leave()

    @property
    def nbytes(self) -> int:
        """The memory that the grid and the shapes take."""
        return int(self._cells.nbytes + self._blocks[: self.shapes].nbytes)

    def cell_at(self, x: Any, y: Any) -> tuple[int, int]:
        """The column and row of the cell that holds a point, on the map or off it."""
        column: c.i64 = arguments.pixel("x", x) // self.tile_width
        return column, arguments.pixel("y", y) // self.tile_height

    def tile(self, column: Any, row: Any) -> int:
        """The tile in a cell, with its flips. -1 if there is none, as outside the map."""
        return self.value_at(arguments.pixel("column", column), arguments.pixel("row", row))

    def tile_at(self, x: Any, y: Any) -> int:
        """The tile in the cell that holds a point."""
        column: c.i64 = arguments.pixel("x", x) // self.tile_width
        return self.value_at(column, arguments.pixel("y", y) // self.tile_height)

    def tile_at_many(self, xy: ArrayLike) -> c.Array:
        """`tile_at` for each row of an (n, 2) array."""
        i: c.i64
        points = arguments.pixels("xy", xy, 2)
        result = np.empty(len(points), np.int64)
        source: c.Ints = c.ints_of(points)
        out: c.Longs = c.longs_of(result)
        for i in range(len(points)):
            column: c.i64 = source[2 * i] // self.tile_width
            out[i] = self.value_at(column, source[2 * i + 1] // self.tile_height)
        return result

    def set_tile(self, column: Any, row: Any, tile: Any) -> None:
        """Put a tile, or -1 for none, in a cell. It replaces whatever was carved or filled."""
        cell: c.i64 = arguments.whole("row", row, 0, self.rows - 1, False) * self.columns
        cell += arguments.whole("column", column, 0, self.columns - 1, False)
        is_square: c.flag = self.tile_width == self.tile_height
        code: c.i64 = tile_codes.checked("tile", tile, self._tiles, is_square)
        self.check_alone()
        self.put(cell, code)

    def carve(self, shape: Any, x: Any = 0, y: Any = 0) -> None:
        """Free the pixels of a box, or the solid pixels of a mask, moved by (x, y)."""
        self.stamp(shape, x, y, False)

    def fill(self, shape: Any, x: Any = 0, y: Any = 0) -> None:
        """The opposite of `carve`. What lies outside the map is never changed."""
        self.stamp(shape, x, y, True)

    def shape_in(self, cell: c.i64) -> c.i64:
        first: c.i64 = self.cells[cell]
        return first if self.blocks_in_tile == 1 else c.quotient(first, self.blocks_in_tile)

    def origin_in(self, cell: c.i64) -> c.i64:
        origin: c.i64 = self.origins[self.shape_in(cell)]
        return max(origin, ~origin)

    def value_at(self, column: c.i64, row: c.i64) -> c.i64:
        if 0 <= column < self.columns and 0 <= row < self.rows:
            return tile_codes.decode(self.origin_in(row * self.columns + column))
        return -1

    def check_alone(self) -> None:
        if self.users:
            raise RuntimeError("another thread is using this terrain")

    def put(self, cell: c.i64, shape: c.i64) -> None:
        if self.origins[self.shape_in(cell)] < 0:
            self.spare.append(self.shape_in(cell))
        self.cells[cell] = shape * self.blocks_in_tile

    def reserve(self, count: c.i64) -> None:
        """Make room for this many shapes. The pages that are never written cost nothing."""
        if count > len(self.origin_storage):
            room: c.i64 = count + (self.shapes >> 1)
            blocks = np.zeros((room, *self._blocks.shape[1:]), self._blocks.dtype)
            origins = np.zeros(room, np.int32)
            blocks[: self.shapes] = self._blocks[: self.shapes]
            origins[: self.shapes] = self.origin_storage[: self.shapes]
            self.adopt(blocks)
            self.origins, self.origin_storage = c.ints_of(origins), origins

    def new_shape(self, origin: c.i64) -> c.i64:
        """A shape that holds the draft. Room for it has been reserved."""
        shape: c.i64 = self.spare.pop() if self.spare else self.shapes
        self.shapes = max(self.shapes, shape + 1)
        self.origins[shape] = origin
        self.keep_draft(shape)
        return shape

    def keep_draft(self, shape: c.i64) -> None:
        first: c.Pixels = c.pixels_at(self.line_pairs, 8 * self.blocks_in_tile * shape)
        c.copy_pixels(first, self.draft, 32 * self.blocks_in_tile)

    def stamp(self, shape: Any, x: Any, y: Any, is_solid: c.flag) -> None:
        column: c.i64
        row: c.i64
        mask: masks.Bitmap = shape if isinstance(shape, masks.Bitmap) else NO_MASK
        box: records.Edges = records.Edges(0, 0, mask.bits.width, mask.bits.height)
        if mask is NO_MASK:
            box = arguments.edges("box", shape)
        box = records.moved(box, arguments.pixel("x", x), arguments.pixel("y", y))
        inside: records.Edges = ground.clipped(self, box)
        if records.is_empty(inside):
            return
        left: c.i64 = inside.left // self.tile_width
        top: c.i64 = inside.top // self.tile_height
        across: c.i64 = (inside.right - 1) // self.tile_width + 1 - left
        down: c.i64 = (inside.bottom - 1) // self.tile_height + 1 - top
        most_dug: c.i64 = 2 * (across + down) if mask is NO_MASK else across * down
        if (self.shapes - len(self.spare) + most_dug) * self.blocks_in_tile > limits.TERRAIN_BLOCKS:
            raise LimitError(f"a terrain holds at most {limits.TERRAIN_BLOCKS:,} distinct blocks")
        self.check_alone()
        # A cell needs at most one new shape. Those wholly inside a box share one for each tile.
        needed: c.i64 = min(across * down, most_dug + 8 * (self._tiles + 1))
        self.reserve(self.shapes + max(needed - len(self.spare), 0))
        self.users = -1
        try:
            for row in range(top, top + down):
                for column in range(left, left + across):
                    self.stamp_cell(column, row, box, mask, is_solid)
        finally:
            self.users = 0

    def stamp_cell(
        self, column: c.i64, row: c.i64, box: records.Edges, mask: masks.Bitmap, is_solid: c.flag
    ) -> None:
        across: c.i64
        down: c.i64
        cell: c.i64 = row * self.columns + column
        inside: records.Edges = ground.clipped(self, box)
        changed: lanes.Lanes = lanes.splat(0)
        untouched: lanes.Lanes = lanes.splat(0)
        block: c.i64 = 0
        for down in range(0, self.tile_height, 16):
            y: c.i64 = row * self.tile_height + down
            rows: c.i64 = min(self.tile_height - down, 16)
            top: c.i64 = min(max(inside.top - y, 0), rows)
            bottom: c.i64 = max(min(inside.bottom - y, rows), top)
            for across in range(0, self.tile_width, 16):
                x: c.i64 = column * self.tile_width + across
                whole: c.u64 = c.low_bits(min(self.tile_width - across, 16))
                columns: c.u64 = whole & c.low_bits(max(inside.right - x, 0))
                columns &= ~c.low_bits(max(inside.left - x, 0))
                has_mask: c.flag = mask is not NO_MASK and columns != 0 and top < bottom
                if has_mask:
                    cut_block(mask.bits, x - box.left, y - box.top, top, self.brush_lines)
                lane: c.i64 = 0
                while lane < 8:
                    brush: lanes.Lanes = part_of_block(columns, top, bottom, lane)
                    if has_mask:
                        brush = lanes.both(brush, lanes.load(self.brush, lane))
                    old: lanes.Lanes = lanes.load(
                        self.line_pairs, 8 * (self.cells[cell] + block) + lane
                    )
                    new: lanes.Lanes = (
                        lanes.either(old, brush) if is_solid else lanes.without(old, brush)
                    )
                    goal: lanes.Lanes = part_of_block(whole * is_solid, 0, rows, lane)
                    lanes.store(self.draft, 8 * block + lane, new)
                    changed = lanes.either(changed, lanes.differ(old, new))
                    untouched = lanes.either(untouched, lanes.differ(goal, new))
                    lane += lanes.WIDTH
                block += 1
        if not lanes.all_set(lanes.splat(0), changed):
            self.adopt_draft(cell, is_solid, lanes.all_set(lanes.splat(0), untouched))

    def adopt_draft(self, cell: c.i64, is_solid: c.flag, is_uniform: c.flag) -> None:
        origin: c.i64 = self.origin_in(cell)
        if is_uniform:
            key = 2 * origin + is_solid
            shape = self.uniform.get(key)
            if shape is None:
                shape = self.uniform[key] = self.new_shape(origin)
            self.put(cell, shape)
        elif self.origins[self.shape_in(cell)] < 0:
            self.keep_draft(self.shape_in(cell))
        else:
            self.put(cell, self.new_shape(~origin))
