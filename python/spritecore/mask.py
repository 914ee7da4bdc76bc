"""`Mask`: which pixels of a picture are solid."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spritecore_native import regions
from spritecore_native.box import Box
from spritecore_native.stencils import Stencil

if TYPE_CHECKING:
    from .image import Colour, Image


class Mask(Stencil):
    """An immutable bitmap. `Mask(width, height)` has no solid pixel.

    Methods that take another mask place its top-left corner at (dx, dy) on this one.
    """

    __slots__ = ()

    def to_image(self, solid: Colour = (255, 255, 255), clear: Colour = (0, 0, 0, 0)) -> Image:
        """A picture in two colours."""
        return _image_type()._from_mask(self, solid, clear)

    def _repr_png_(self) -> bytes | None:
        return self.to_image(clear=(0, 0, 0))._repr_png_()

    def components(self, connectivity: int = 8) -> Components:
        """The connected pieces. Pixels that meet at a corner are joined under 8, not under 4."""
        return Components(self, connectivity)

    def outline(self) -> NDArray[np.int64]:
        """The (n, 2) pixels round the outside of the first 8-connected piece, clockwise.

        It starts at the first solid pixel in reading order. Each point is a neighbour of the next,
        and the last of the first. A part one pixel thick is passed on both sides.
        """
        return regions.outline(self)

    def outlines(self) -> list[NDArray[np.int64]]:
        """The outline of each piece, in the order of `components`."""
        return self.components()._outlines()

    __or__, __and__, __invert__ = Stencil.union, Stencil.intersection, Stencil.invert
    __sub__, __xor__ = Stencil.difference, Stencil.symmetric_difference

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mask):
            return NotImplemented
        return self.size == other.size and self._storage == other._storage

    def __hash__(self) -> int:
        return hash((self.size, bytes(self._storage)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Mask._from_storage, (self.width, self.height, self._storage)

    def __repr__(self) -> str:
        return f"<Mask {self.width}x{self.height}, {self.count()} solid>"


class Component(NamedTuple):
    """A connected piece: its box on the whole mask, and its own pixels, cropped to that box."""

    box: Box
    mask: Mask


class Components(regions.Pieces):
    """A mask's connected pieces, in the reading order of their first pixels.

    A piece's mask is made when it is asked for: the boxes of all may cover the mask many times.
    """

    __slots__ = ()

    @property
    def boxes(self) -> NDArray[np.int64]:
        """A new (n, 4) array of x, y, width and height."""
        return self._table[:, :4].copy()

    @property
    def areas(self) -> NDArray[np.int64]:
        """A new (n,) array of how many pixels each piece has."""
        return self._table[:, 4].copy()

    def __getitem__(self, index: int) -> Component:
        piece: Component = self._piece(range(len(self))[operator.index(index)], Mask, Component)
        return piece

    def __iter__(self) -> Iterator[Component]:
        return self._each(Mask, Component)

    def __reduce__(self) -> tuple[Any, ...]:
        return Components, (self._source, self._connectivity)

    def __repr__(self) -> str:
        return f"<Components, {len(self)} of {self._source!r}>"


@cache
def _image_type() -> type[Image]:
    from .image import Image

    return Image
