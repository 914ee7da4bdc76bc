"""Structs and box arithmetic of the terrain and movement kernels. See solid_records.pxd."""

from typing import NamedTuple

from . import c
from .records import Edges


class Travel(NamedTuple):
    """How far a box got, and the face that stopped it. The normal is (0, 0) if none did."""

    dx: c.i64
    dy: c.i64
    normal_x: c.i64
    normal_y: c.i64
    owner: c.i64


class Piece(NamedTuple):
    """One of a terrain's blocks of bits, and the pixels that it stands for in one tile."""

    block: c.i64
    left: c.i64
    top: c.i64
    right: c.i64
    bottom: c.i64


class Axis(NamedTuple):
    """How a terrain's blocks lie along one axis, whatever the size of its tiles."""

    steps: c.Ints
    """Eight numbers for each pixel of a tile's side, about its block and the next two: where the
    three start, counted from the pixel; their places in their tiles; the last two's cells."""
    last: c.i64
    """The last cell."""
    inverse: c.i64
    shift: c.i64
    """A pixel's cell is pixel * inverse >> shift, exactly."""
    in_two: c.i64
    in_three: c.i64
    """The longest box that never reaches more than two blocks, or three."""


class Gait(NamedTuple):
    """How far a body rises or sinks for each pixel it walks, and the actor that it passes over."""

    step_up: c.i64
    snap_down: c.i64
    skip: c.i64


class Shift(NamedTuple):
    """A move in whole pixels."""

    dx: c.i64
    dy: c.i64
    contacts: c.i64


class Outcome(NamedTuple):
    x: c.f64
    y: c.f64
    contacts: c.i64


def sign(value: c.i64) -> c.i64:
    return (value > 0) - (value < 0)


def stretched(box: Edges, dx: c.i64, dy: c.i64) -> Edges:
    """The box round a box and its moved copy."""
    return Edges(
        box.left + min(dx, 0), box.top + min(dy, 0), box.right + max(dx, 0), box.bottom + max(dy, 0)
    )


def front(box: Edges, dx: c.i64, dy: c.i64) -> Edges:
    """The pixels that a box enters when it moves along one axis."""
    return Edges(
        box.right if dx > 0 else box.left + dx,
        box.bottom if dy > 0 else box.top + dy,
        box.left if dx < 0 else box.right + dx,
        box.top if dy < 0 else box.bottom + dy,
    )
