"""How terrain is stored and searched.

Bits lie in blocks of 16 lines of 16, so that one vector holds a block. A tile's shape is a run of
blocks, row by row, and each cell of the grid holds the first block of its shape. A bitmap is the
same thing with tiles of 16x16, so open air and solid rock cost it four bytes a cell.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import arguments, bits, c, lanes, masks, point_tests, records, solid_records, solids, sweeps

# Block 48 + n has its first n lines set, for every n that a box of three blocks can ask for.
FIRST_ROWS_STORAGE = np.where(np.arange(16) < np.arange(-48, 49)[:, None], 0xFFFF, 0).astype("u2")
FIRST_ROWS = c.pixels_of(FIRST_ROWS_STORAGE)


class Ground(solids.Solid):
    def __init__(
        self,
        size: tuple[int, int],
        tile_size: tuple[int, int],
        cells: c.Array,
        blocks: c.Array,
        is_walled: c.flag,
        thread_count: Any,
    ) -> None:
        solids.Solid.__init__(self, thread_count)
        self.tile_width, self.tile_height = tile_size
        self.rows, self.columns = cells.shape
        self._is_walled, self._cells, self.cells = is_walled, cells, c.ints_of(cells)
        self.cell_lanes = c.pixels_of(cells)
        self.blocks_across = (self.tile_width + 15) >> 4
        self.blocks_in_tile = self.blocks_across * ((self.tile_height + 15) >> 4)
        self.step_storage = np.empty(8 * (self.tile_width + self.tile_height), np.int32)
        steps: c.Ints = c.ints_of(self.step_storage)
        self.across = axis_of(self.tile_width, self.columns, 1, steps)
        steps = c.ints_at(steps, 8 * self.tile_width)
        self.down = axis_of(self.tile_height, self.rows, self.blocks_across, steps)
        self.is_usual = self.tile_width == self.tile_height == 16
        self.users = 0
        self.adopt(blocks)
        self.width, self.height = size

    def adopt(self, blocks: c.Array) -> None:
        self.lines, self.line_pairs = c.shorts_of(blocks), c.pixels_of(blocks)
        self.words, self._blocks = c.words_of(blocks), blocks

    def hit_many(self, xy: ArrayLike) -> c.Array:
        """`hit` for each row of an (n, 2) array."""
        job: Placings = Placings(self, None)
        self.share(job, job.prepare(xy, point_tests.PART))
        return job.result()

    def overlaps(self, mask: masks.Bitmap, x: Any, y: Any) -> bool:
        """Whether a mask, with its corner at (x, y), has a solid pixel on a solid pixel."""
        return meets_mask(self, mask.bits, arguments.pixel("x", x), arguments.pixel("y", y))

    def overlaps_many(self, mask: masks.Bitmap, xy: ArrayLike) -> c.Array:
        """`overlaps` for each row of an (n, 2) array."""
        job: Placings = Placings(self, mask)
        self.share(job, job.prepare(xy, point_tests.PIECE))
        return job.result()

    def _copy_to(self, mask: masks.Bitmap, x: c.i64, y: c.i64) -> None:
        """Fill a blank mask with the part of the map whose corner is at (x, y)."""
        copy_bits(self, x, y, mask.bits)

    def find(self, box: records.Edges, skip: c.i64) -> c.i64:
        return self.find_between(box.left, box.top, box.right, box.bottom, skip)

    def find_between(
        self, left: c.i64, top: c.i64, right: c.i64, bottom: c.i64, skip: c.i64
    ) -> c.i64:
        return sweeps.NOTHING + meets(self, records.Edges(left, top, right, bottom))

    def is_near(self, box: records.Edges, skip: c.i64) -> c.flag:
        if sweeps.is_large(box) and not records.is_empty(clipped(self, box)):
            return True
        return self.find(box, skip) != sweeps.NOTHING

    def depth(self, x: c.i64, y: c.i64, skip: c.i64) -> c.i64:
        pixel: records.Edges = records.Edges(x, y, x + 1, y + 1)
        if is_within(self, pixel):
            return self.find(pixel, skip) != sweeps.NOTHING
        # The wall grows deeper with distance, so a buried body can only come back from it.
        beyond: c.i64 = max(-x, 0, x + 1 - self.width) + max(-y, 0, y + 1 - self.height)
        return 1 + beyond if self._is_walled else 0

    def test_boxes(self, xywh: c.Longs, count: c.i64, hits: c.Bytes) -> c.flag:
        i: c.i64
        for i in range(count):
            x: c.i64 = xywh[4 * i]
            y: c.i64 = xywh[4 * i + 1]
            width: c.i64 = xywh[4 * i + 2]
            height: c.i64 = xywh[4 * i + 3]
            if (
                0 < width <= self.width
                and 0 < height <= self.height
                and 0 <= x <= self.width - width
                and 0 <= y <= self.height - height
            ):
                hits[i] = meets_within(self, records.Edges(x, y, x + width, y + height))
            elif not solids.Solid.test_boxes(self, c.longs_at(xywh, 4 * i), 1, c.bytes_at(hits, i)):
                return False
        return True

    def enter(self, searches: c.i64) -> None:
        if self._cells is None:
            raise AttributeError("this terrain was not made by from_array or from_tiles")
        if self.users < 0:
            raise RuntimeError("another thread is changing this terrain")
        self.users += 1

    def leave(self) -> None:
        self.users -= 1


def axis_of(side: c.i64, cells: c.i64, block_step: c.i64, steps: c.Ints) -> solid_records.Axis:
    """Fill in the eight numbers of each pixel of a tile's side: see `solid_records.Axis`."""
    inset: c.i64
    k: c.i64
    in_two: c.i64 = 48
    in_three: c.i64 = 48
    for inset in range(side):
        start: c.i64 = inset & ~15
        for k in range(3):
            tile: c.i64 = c.quotient(start, side)
            steps[8 * inset + k] = start - inset
            steps[8 * inset + 3 + k] = ((start - tile * side) >> 4) * block_step
            if k:
                steps[8 * inset + 5 + k] = tile
            start = min(start + 16, (tile + 1) * side)
        in_two, in_three = min(in_two, steps[8 * inset + 2]), min(in_three, start - inset)
    shift: c.i64 = 30 + c.highest_bit(side)
    inverse: c.i64 = c.quotient((c.shift_left(1, shift) + side - 1), side)
    return solid_records.Axis(steps, cells - 1, inverse, shift, in_two, in_three)


def cell_of(axis: solid_records.Axis, pixel: c.i64) -> c.i64:
    return pixel * axis.inverse >> axis.shift


def clipped(ground: Ground, box: records.Edges) -> records.Edges:
    return records.Edges(
        max(box.left, 0),
        max(box.top, 0),
        min(box.right, ground.width),
        min(box.bottom, ground.height),
    )


def is_within(ground: Ground, box: records.Edges) -> c.flag:
    return (box.left | box.top | (ground.width - box.right) | (ground.height - box.bottom)) >= 0


def piece_at(ground: Ground, x: c.i64, y: c.i64) -> solid_records.Piece:
    """The block that holds a pixel of the map."""
    column: c.i64 = cell_of(ground.across, x)
    row: c.i64 = cell_of(ground.down, y)
    left: c.i64 = column * ground.tile_width
    top: c.i64 = row * ground.tile_height
    across: c.i64 = (x - left) >> 4
    down: c.i64 = (y - top) >> 4
    return solid_records.Piece(
        ground.cells[row * ground.columns + column] + down * ground.blocks_across + across,
        left + 16 * across,
        top + 16 * down,
        left + min(16 * across + 16, ground.tile_width),
        top + min(16 * down + 16, ground.tile_height),
    )


def rows_between(top: c.i64, bottom: c.i64, lane: c.i64) -> lanes.Lanes:
    """Lanes of a block whose lines from `top` up to `bottom` are set."""
    return lanes.without(
        lanes.load(FIRST_ROWS, 8 * (48 + bottom) + lane),
        lanes.load(FIRST_ROWS, 8 * (48 + top) + lane),
    )


def has_bits(found: lanes.Lanes) -> c.flag:
    return lanes.to_bits(lanes.equal(found, lanes.splat(0))) != c.low_bits(lanes.WIDTH)


def meets_piece(ground: Ground, piece: solid_records.Piece, box: records.Edges) -> c.flag:
    columns: c.u64 = c.low_bits(min(box.right - piece.left, 16))
    columns &= ~c.low_bits(max(box.left - piece.left, 0))
    found: lanes.Lanes = lanes.splat(0)
    lane: c.i64 = 0
    while lane < 8:
        rows: lanes.Lanes = rows_between(
            max(box.top - piece.top, 0), min(box.bottom - piece.top, 16), lane
        )
        pairs: lanes.Lanes = lanes.load(ground.line_pairs, 8 * piece.block + lane)
        found = lanes.either(found, lanes.both(pairs, rows))
        lane += lanes.WIDTH
    return has_bits(lanes.both(found, lanes.splat(columns * 0x10001)))


def meets_few(ground: Ground, box: records.Edges, span: c.i64, is_usual: c.flag) -> c.flag:
    """Search the span by span blocks from a small box's corner, with no branch to mispredict.

    It is inlined with constant arguments. `is_usual` says that tiles are 16x16, and need no table.
    """
    i: c.i64
    j: c.i64
    column: c.i64 = box.left >> 4 if is_usual else cell_of(ground.across, box.left)
    row: c.i64 = box.top >> 4 if is_usual else cell_of(ground.down, box.top)
    xs: c.Ints = c.ints_at(
        ground.across.steps, 0 if is_usual else 8 * (box.left - column * ground.tile_width)
    )
    ys: c.Ints = c.ints_at(
        ground.down.steps, 0 if is_usual else 8 * (box.top - row * ground.tile_height)
    )
    columns: c.u64 = c.shift_left(c.shift_left(1, box.right - box.left) - 1, 16)
    height: c.i64 = box.bottom - box.top
    found: lanes.Lanes = lanes.splat(0)
    for i in range(span):
        # Past the map, its last cell is read again, and masked away.
        x: c.i64 = min(column + (i if is_usual else xs[5 + i]), ground.across.last) if i else column
        left: c.i64 = 16 * i - (box.left & 15) if is_usual else xs[i]
        part: lanes.Lanes = lanes.splat((columns >> (left + 16) & 0xFFFF) * 0x10001)
        lines: lanes.Lanes = lanes.splat(0)
        for j in range(span):
            y: c.i64 = min(row + (j if is_usual else ys[5 + j]), ground.down.last) if j else row
            top: c.i64 = 16 * j - (box.top & 15) if is_usual else ys[j]
            block: c.i64 = ground.cells[y * ground.columns + x]
            if not is_usual:
                block += xs[3 + i] + ys[3 + j]
            lane: c.i64 = 0
            while lane < 8:
                pairs: lanes.Lanes = lanes.load(ground.line_pairs, 8 * block + lane)
                lines = lanes.either(
                    lines, lanes.both(pairs, rows_between(-top, height - top, lane))
                )
                lane += lanes.WIDTH
        found = lanes.either(found, lanes.both(lines, part))
    return has_bits(found)


def meets_many(ground: Ground, box: records.Edges) -> c.flag:
    piece: solid_records.Piece
    if records.is_empty(box):
        return False
    y: c.i64 = box.top
    while y < box.bottom:
        x: c.i64 = box.left
        while x < box.right:
            piece = piece_at(ground, x, y)
            if meets_piece(ground, piece, box):
                return True
            x = piece.right
        y = piece.bottom
    return False


def meets_within(ground: Ground, box: records.Edges) -> c.flag:
    width: c.i64 = box.right - box.left
    height: c.i64 = box.bottom - box.top
    if width <= ground.across.in_two and height <= ground.down.in_two:
        return (
            meets_few(ground, box, 2, True) if ground.is_usual else meets_few(ground, box, 2, False)
        )
    if width <= ground.across.in_three and height <= ground.down.in_three:
        return (
            meets_few(ground, box, 3, True) if ground.is_usual else meets_few(ground, box, 3, False)
        )
    return meets_many(ground, box)


def meets(ground: Ground, box: records.Edges) -> c.flag:
    """Whether a box that is not empty holds a solid pixel."""
    if is_within(ground, box):
        return meets_within(ground, box)
    return ground._is_walled or meets_many(ground, clipped(ground, box))


def meets_mask(ground: Ground, mask: records.Bits, x: c.i64, y: c.i64) -> c.flag:
    piece: solid_records.Piece
    row: c.i64
    box: records.Edges = records.Edges(x, y, x + mask.width, y + mask.height)
    if (
        ground._is_walled
        and not is_within(ground, box)
        and (
            bits.any_in_box(mask, records.Edges(0, 0, -x, mask.height))
            or bits.any_in_box(mask, records.Edges(0, 0, mask.width, -y))
            or bits.any_in_box(mask, records.Edges(ground.width - x, 0, mask.width, mask.height))
            or bits.any_in_box(mask, records.Edges(0, ground.height - y, mask.width, mask.height))
        )
    ):
        return True
    box = clipped(ground, box)
    top: c.i64 = box.top
    while top < box.bottom and box.left < box.right:
        left: c.i64 = box.left
        while left < box.right:
            piece = piece_at(ground, left, top)
            if meets_piece(ground, piece, box):
                for row in range(top, min(piece.bottom, box.bottom)):
                    line: c.u64 = ground.lines[16 * piece.block + row - piece.top]
                    if line and line & bits.window(mask, piece.left - x, row - y):
                        return True
            left = piece.right
        top = piece.bottom
    return False


def copy_bits(ground: Ground, x: c.i64, y: c.i64, out: records.Bits) -> None:
    piece: solid_records.Piece
    row: c.i64
    box: records.Edges = clipped(ground, records.Edges(x, y, x + out.width, y + out.height))
    top: c.i64 = box.top
    while top < box.bottom and box.left < box.right:
        left: c.i64 = box.left
        while left < box.right:
            piece = piece_at(ground, left, top)
            right: c.i64 = min(piece.right, box.right, x + ((left - x) | 63) + 1)
            strip: c.i64 = ((left - x) >> 6) * out.pitch - y
            for row in range(top, min(piece.bottom, box.bottom)):
                line: c.u64 = ground.lines[16 * piece.block + row - piece.top]
                line = (line >> (left - piece.left)) & c.low_bits(right - left)
                out.words[strip + row] |= c.shift_left(line, (left - x) & 63)
            left = right
        top = piece.bottom


def hit_points(ground: Ground, xy: c.Ints, count: c.i64, hits: c.Bytes) -> None:
    i: c.i64 = 0
    is_regular: c.flag = c.popcount(ground.tile_width * ground.tile_height) == 1
    shift_x: c.i64 = c.highest_bit(ground.tile_width)
    shift_y: c.i64 = c.highest_bit(ground.tile_height)
    while i + lanes.WIDTH <= count and is_regular:
        x: lanes.Lanes = lanes.load_evens(xy, 2 * i)
        y: lanes.Lanes = lanes.load_odds(xy, 2 * i)
        inside: lanes.Lanes = lanes.both(
            lanes.within(x, lanes.splat(ground.width)), lanes.within(y, lanes.splat(ground.height))
        )
        cell: lanes.Lanes = times(lanes.shift_right(y, shift_y), ground.columns)
        cell = lanes.add(cell, lanes.shift_right(x, shift_x))
        x = lanes.both(x, lanes.splat(ground.tile_width - 1))
        y = lanes.both(y, lanes.splat(ground.tile_height - 1))
        block: lanes.Lanes = times(lanes.shift_right(y, 4), ground.blocks_across)
        block = lanes.add(block, lanes.shift_right(x, 4))
        block = lanes.add(block, lanes.gather(ground.cell_lanes, cell, inside))
        # A block is four words, of four lines each.
        bit: lanes.Lanes = times(lanes.both(y, lanes.splat(15)), 16)
        bit = lanes.add(bit, lanes.both(x, lanes.splat(15)))
        word: lanes.Lanes = lanes.add(times(block, 4), lanes.shift_right(bit, 6))
        walls: lanes.Lanes = lanes.without(lanes.splat(-ground._is_walled), inside)
        found: lanes.Lanes = lanes.gather_bits(ground.words, word, bit, inside)
        lanes.store_flags(hits, i, lanes.either(found, walls))
        i += lanes.WIDTH
    while i < count:
        left: c.i64 = xy[2 * i]
        top: c.i64 = xy[2 * i + 1]
        hits[i] = ground._is_walled
        if 0 <= left < ground.width and 0 <= top < ground.height:
            piece: solid_records.Piece = piece_at(ground, left, top)
            hits[i] = ground.lines[16 * piece.block + top - piece.top] >> (left - piece.left) & 1
        i += 1


def times(value: lanes.Lanes, factor: c.i64) -> lanes.Lanes:
    return lanes.multiply(value, lanes.splat(factor))


class Placings(point_tests.Probe):
    """Tests a mask at many places. With no mask, it tests single pixels."""

    def __init__(self, ground: Ground, mask: Any) -> None:
        self.ground, self.has_mask = ground, mask is not None
        self.shape: masks.Bitmap = mask

    def test(self, xy: c.Ints, count: c.i64, hits: c.Bytes) -> None:
        i: c.i64
        if not self.has_mask:
            hit_points(self.ground, xy, count, hits)
            return
        for i in range(count):
            hits[i] = meets_mask(self.ground, self.shape.bits, xy[2 * i], xy[2 * i + 1])
            if i & 127 == 127 and self.is_interrupted():
                return
