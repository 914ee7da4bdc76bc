"""The solid pixels of a look, in place. See figure_records.pxd."""

from typing import NamedTuple, TypeAlias

from . import c, records


class Figure(NamedTuple):
    """All that collision needs of a look and of a placement that is not warped.

    The centre of world pixel (box.left + i, box.top + j) lies on the pixel of `solid`
    (u + i * ux + j * uy, v + i * vx + j * vy), all in 32.32 fixed point.
    """

    solid: records.Bits
    box: records.Edges
    """Holds every solid pixel."""
    u: c.i64
    ux: c.i64
    uy: c.i64
    v: c.i64
    vx: c.i64
    vy: c.i64
    cuts: c.Ints
    """`figures.corner_cut` at the top left, top right, bottom left and bottom right."""


Figures: TypeAlias = list[Figure]
new_figures = records.new_looks
figures_of = records.looks_of


def prefetch_figure(figures: Figures, number: c.i64) -> None:
    """Ask for the cache lines of a figure."""
