"""What `filtering` is told about a sprite. See filter_records.pxd."""

from typing import NamedTuple

from . import c


class Wrapping(NamedTuple):
    """How a look lies along one axis of a rectangle, whose point p shows start + p * step."""

    length: c.i64
    start: c.f64
    step: c.f64


class Filter(NamedTuple):
    """A rectangle that is covered with a look, and how that is sampled."""

    across: Wrapping
    down: Wrapping
    repeats: c.flag
    """Whether the look starts again past its edges. If not, its outer pixels go on."""
    smooth: c.flag
    antialias: c.flag


class Ramp(NamedTuple):
    """A value at the corner of a placement's box, and its change for a pixel right or down."""

    start: c.i64
    right: c.i64
    down: c.i64


class Axis(NamedTuple):
    """One axis of a filter on its way to the screen. Ramps count 256ths, in 32.32 fixed point."""

    inside: Ramp
    """Distance from the rectangle's first edge: in world pixels when edges are smoothed."""
    length: c.i64
    texel: Ramp
    texels: c.i64
    sharpness: c.i64
    """256 times the world pixels across one of the look's, when edges alone are smoothed."""
