"""The constants and structs of drawing. See paint_records.pxd."""

from typing import NamedTuple, TypeAlias

from . import c, records

# Blend modes and mixings, as `blend.NAMES` and `blend.MIXINGS` number them.
NORMAL, ADD, MULTIPLY, ADD_CLAMP, ADD_WRAP, SUBTRACT, SUBTRACT_WRAP, MIN, MAX = range(9)
AND, OR, XOR, AND_NOT, OR_NOT, XOR_NOT, INVERT, DIM, BRIGHTEN = range(9, 18)
BY_ALPHA, BY_PERCENT = range(2)

# The forms of a list of groups: with any alpha, with only 0 and 255, or with only 255.
SOFT, CUTOUT, FULL = range(3)

# How the result of a mode's formula takes the place of an opaque pixel.
REPLACING = 0  # Outright.
STENCILLING = 1  # Where the source is not clear, by writing those lanes alone.
CHOOSING = 2  # The same, by writing the others back.
VEILING = 3  # The same, but only by the paint's opacity.
MIXING = 4  # By the source's alpha.
FADING = 5  # By that times the opacity.
WEIGHING = 6  # By that times the percent.

STENCILS_FAST = False
"""Whether STENCILLING beats CHOOSING on this processor. It is far slower on most of AMD's."""

ROWS = 64
"""The most rows that are drawn at a time, and that a band has."""
MOST_GROUPS = 8 * ROWS
COVERED_PITCH = ROWS + 8
MOST_PIECES = 1 << 15
"""A scene with more is drawn in several batches, which bounds the memory."""
SHORTEST_RUN = 8
"""The fewest sampled cut-outs that are worth drawing from the front."""
BAND_AREA = 104_000
"""Pixels that stay in the second-level cache while art streams through it."""
BRIEF_AREA = 20_000
"""Pixels that take less time than it is worth letting go of the GIL for."""
THREADED_AREA = 150_000
THREADED_ITEMS = 512
"""Threads are woken for this many pixels, or this many sprites of any size."""

ALPHA = 0xFF000000
WHITE = 0xFFFFFFFF


class Columns(NamedTuple):
    """Groups side by side, each the top of a column of groups that lie `pitch` pixels apart."""

    pixels: c.Pixels
    pitch: c.i64
    sources: c.Ints
    """Where each starts among the pixels."""
    places: c.Ints
    """How far right of the clip's edge each goes."""
    length: c.i64
    form: c.i64


class Piece(NamedTuple):
    """A strip of a sprite, at most 64 pixels wide, that waits to be drawn."""

    cover: c.Words
    """For each row from `top`, which pixels from `left` it may draw."""
    starts: c.Ints
    """For each row from `top`, its first group."""
    decal: records.Decals
    left: c.i32
    top: c.i32
    right: c.i32
    bottom: c.i32
    x: c.i32
    y: c.i32
    item: c.i32
    look: c.i32
    paint: c.i32
    traits: c.i32


# Bits of a piece's traits. One that is not packed has neither starts nor a decal.
HIDES, PACKED = 1, 2

Pieces: TypeAlias = list[Piece]
Paints: TypeAlias = list[records.Paint]
new_pieces = new_paints = records.new_looks
pieces_of = paints_of = records.pointer_to


def area_of(box: records.Edges) -> c.i64:
    return max(box.right - box.left, 0) * max(box.bottom - box.top, 0)


def number_of(pixels: c.Pixels, index: c.i64) -> c.i64:
    """A pixel's address, counted in pixels. It may only decide how fast something is done."""
    return index


def prefetch_piece(pieces: Pieces, number: c.i64) -> None:
    """Ask for the cache lines of a piece."""


def prefetch_box(looks: records.Looks, number: c.i64) -> None:
    """Ask for a look's image box and the address of its decal."""


def prefetch_decal(decal: records.Decals) -> None:
    pass
