"""The connected pieces of a bitmap, found by joining runs of solid pixels, and their outlines."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from . import bits, c, masks, records
from .box import trusted_box

try:
    import cython
except ImportError:
    from . import c as cython

# The fields of a run, which is known by the place of its first. LINK names an earlier run of the
# same piece while runs are being joined, and afterwards the next one, or -1.
LEFT = 0
RIGHT = 1
ROW = 2
LINK = 3
RUN = 4
# The fields of a piece, after its x, y, width and height.
AREA = 4
FIRST = 5
PIECE = 6

new_tuple, empty, zeros = tuple.__new__, np.empty, np.zeros
INT32, INT64 = np.dtype(np.int32), np.dtype(np.int64)


def changes(mask: records.Bits, strip: c.i64, y: c.i64) -> c.u64:
    """The pixels of a word that differ from the pixel on their left."""
    word: c.u64 = mask.words[strip * mask.pitch + y]
    carried: c.u64 = mask.words[(strip - 1) * mask.pitch + y] >> 63 if strip else 0
    return word ^ (c.shift_left(word, 1) | carried)


def count_runs(mask: records.Bits) -> c.i64:
    strip: c.i64
    y: c.i64
    total: c.i64 = 0
    for strip in range(bits.strips(mask)):
        for y in range(mask.height):
            total += c.popcount(changes(mask, strip, y) & mask.words[strip * mask.pitch + y])
    return total


def root_of(runs: c.Ints, run: c.i64) -> c.i64:
    while runs[run + LINK] != run:
        runs[run + LINK] = runs[runs[run + LINK] + LINK]
        run = runs[run + LINK]
    return run


def join_runs(mask: records.Bits, reach: c.i64, runs: c.Ints) -> c.i64:
    """List the runs in reading order, link those that touch, and count the pieces.

    `reach` is 1 if runs that meet at a corner touch, and 0 if not.
    """
    strip: c.i64
    y: c.i64
    total: c.i64 = 0
    above: c.i64 = 0
    end: c.i64 = 0
    for y in range(mask.height):
        start: c.i64 = end
        side: c.i64 = LEFT
        for strip in range(bits.strips(mask)):
            edges: c.u64 = changes(mask, strip, y)
            while edges:
                runs[end + side] = 64 * strip + c.lowest_bit(edges)
                end += RUN * side
                side ^= 1
                edges &= edges - 1
        if side == RIGHT:
            runs[end + RIGHT] = mask.width
            end += RUN
        run: c.i64 = start
        while run < end:
            while above < start and runs[above + RIGHT] + reach <= runs[run + LEFT]:
                above += RUN
            runs[run + ROW] = y
            runs[run + LINK] = run
            total += 1
            ours: c.i64 = run
            other: c.i64 = above
            while other < start and runs[other + LEFT] < runs[run + RIGHT] + reach:
                theirs: c.i64 = root_of(runs, other)
                total -= theirs != ours
                runs[max(ours, theirs) + LINK] = min(ours, theirs)
                ours = min(ours, theirs)
                other += RUN
            run += RUN
        above = start
    return total


def gather_pieces(runs: c.Ints, size: c.i64, total: c.i64, pieces: c.Longs) -> None:
    """Fill a zeroed table of pieces, and chain the runs of each."""
    piece: c.i64 = 0
    run: c.i64 = 0
    # A run links to an earlier one, whose link has by then become the number of its piece.
    while run < size:
        if runs[run + LINK] == run:
            runs[run + LINK] = piece
            pieces[PIECE * piece] = runs[run + LEFT]
            pieces[PIECE * piece + FIRST] = -1
            piece += 1
        else:
            runs[run + LINK] = runs[runs[run + LINK] + LINK]
        run += RUN
    while run > 0:
        run -= RUN
        at: c.i64 = PIECE * runs[run + LINK]
        pieces[at] = min(pieces[at], runs[run + LEFT])
        pieces[at + 1] = runs[run + ROW]
        pieces[at + 2] = max(pieces[at + 2], runs[run + RIGHT])
        pieces[at + 3] = max(pieces[at + 3], runs[run + ROW] + 1)
        pieces[at + AREA] += runs[run + RIGHT] - runs[run + LEFT]
        runs[run + LINK] = pieces[at + FIRST]
        pieces[at + FIRST] = run
    for piece in range(total):
        pieces[PIECE * piece + 2] -= pieces[PIECE * piece]
        pieces[PIECE * piece + 3] -= pieces[PIECE * piece + 1]


def paint(runs: c.Ints, run: c.i64, x: c.i64, y: c.i64, out: records.Bits) -> None:
    """Fill a blank mask, whose corner is at (x, y), with a chain of runs."""
    strip: c.i64
    while run >= 0:
        left: c.i64 = runs[run + LEFT] - x
        right: c.i64 = runs[run + RIGHT] - x
        for strip in range(left >> 6, (right + 63) >> 6):
            span: c.u64 = c.low_bits(right - 64 * strip) ^ c.low_bits(max(left - 64 * strip, 0))
            out.words[strip * out.pitch + runs[run + ROW] - y] |= span
        run = runs[run + LINK]


def step_x(heading: c.i64) -> c.i64:
    """Headings count eighths of a turn clockwise from east. Two bits hold each step, plus 1."""
    return (0b10_01_00_00_00_01_10_10 >> 2 * (heading & 7) & 3) - 1


def trace(
    mask: records.Bits, start_x: c.i64, start_y: c.i64, points: c.Longs, room: c.i64
) -> c.i64:
    """Walk round a piece from its first pixel, store as many points as fit, and count them all."""
    x: c.i64 = start_x
    y: c.i64 = start_y
    total: c.i64 = 0
    heading: c.i64 = 0
    first_heading: c.i64 = -1
    while True:
        last: c.i64 = heading + 8
        while heading < last and not bits.hit(mask, x + step_x(heading), y + step_x(heading + 6)):
            heading += 1
        # The walk may pass through its start, and is over only when it would leave the same way.
        if heading & 7 == first_heading and x == start_x and y == start_y:
            return total
        if total < room:
            points[2 * total] = x
            points[2 * total + 1] = y
        if heading == last:
            return 1
        if total == 0:
            first_heading = heading & 7
        total += 1
        x += step_x(heading)
        y += step_x(heading + 6)
        # Look next just past the last pixel that was seen to be clear.
        heading = (heading + 7 - (heading & 1)) & 7


def outline_from(mask: records.Bits, x: c.i64, y: c.i64, room: c.i64) -> c.Array:
    result = empty((room, 2), INT64)
    points: c.Longs = c.longs_of(result)
    total: c.i64
    with cython.nogil:
        total = trace(mask, x, y, points, room)
    return result[:total] if total <= room else outline_from(mask, x, y, total)


def outline(mask: masks.Bitmap) -> c.Array:
    """The outline of the piece that holds the first solid pixel in reading order."""
    strip: c.i64
    y: c.i64
    for y in range(mask.bits.height):
        for strip in range(bits.strips(mask.bits)):
            word: c.u64 = mask.bits.words[strip * mask.bits.pitch + y]
            if word:
                room: c.i64 = 4 * (mask.bits.width + mask.bits.height)
                return outline_from(mask.bits, 64 * strip + c.lowest_bit(word), y, room)
    return empty((0, 2), INT64)


class Pieces:
    """The compiled part of `spritecore.mask.Components`."""

    def __init__(self, mask: masks.Bitmap, connectivity: Any = 8) -> None:
        if getattr(self, "_source", None) is not None:
            raise TypeError("components cannot be changed")
        if connectivity not in (4, 8):
            raise ValueError(f"connectivity must be 4 or 8, got {connectivity!r}")
        self._connectivity = connectivity
        reach: c.i64 = connectivity == 8
        size: c.i64 = RUN * count_runs(mask.bits)
        self._source = mask
        self.run_array = empty(size, INT32)
        self.runs = c.ints_of(self.run_array)
        total: c.i64
        with cython.nogil:
            total = join_runs(mask.bits, reach, self.runs)
        self._table = zeros((total, PIECE), INT64)
        self.pieces = c.longs_of(self._table)
        with cython.nogil:
            gather_pieces(self.runs, size, total, self.pieces)
        self.total = total

    def __len__(self) -> int:
        return self.total

    def _piece(self, piece: c.i64, mask_type: Any, pair_type: Any) -> Any:
        """A piece's box and mask. The public types are made here, where it costs least."""
        at: c.Longs = c.longs_at(self.pieces, PIECE * piece)
        mask: masks.Bitmap = self._source
        # A trimmed sprite is most often one piece, which is then the mask itself.
        if self.total > 1 or at[2] < mask.bits.width or at[3] < mask.bits.height:
            mask = mask_type.__new__(mask_type)
            masks.allocate(mask, at[2], at[3])
            masks.clear(mask.bits)
            paint(self.runs, at[FIRST], at[0], at[1], mask.bits)
        box = trusted_box(at[0], at[1], at[0] + at[2], at[1] + at[3])
        return new_tuple(pair_type, (box, mask))

    def _each(self, mask_type: Any, pair_type: Any) -> Iterator[Any]:
        piece: c.i64
        for piece in range(self.total):
            yield self._piece(piece, mask_type, pair_type)

    def labels(self) -> c.Array:
        """A new (height, width) array: 0 where the mask is clear, else the piece's index plus 1."""
        piece: c.i64
        i: c.i64
        result = zeros((self._source.height, self._source.width), INT32)
        cells: c.Ints = c.ints_of(result)
        with cython.nogil:
            for piece in range(self.total):
                run: c.i64 = self.pieces[PIECE * piece + FIRST]
                while run >= 0:
                    row: c.i64 = self.runs[run + ROW] * self._source.bits.width
                    for i in range(row + self.runs[run + LEFT], row + self.runs[run + RIGHT]):
                        cells[i] = piece + 1
                    run = self.runs[run + LINK]
        return result

    def _outlines(self) -> list[c.Array]:
        piece: c.i64
        found = []
        for piece in range(self.total):
            run: c.i64 = self.pieces[PIECE * piece + FIRST]
            room: c.i64 = 3 * (self.pieces[PIECE * piece + 2] + self.pieces[PIECE * piece + 3])
            x: c.i64 = self.runs[run + LEFT]
            found.append(outline_from(self._source.bits, x, self.runs[run + ROW], room))
        return found
