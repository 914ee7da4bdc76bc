"""`Mask`: which pixels of a picture are solid."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spritecore_native import arguments, regions
from spritecore_native.box import Box, BoxLike, as_box
from spritecore_native.masks import Bitmap

if TYPE_CHECKING:
    import pygame

    from .image import Colour, Image

# Which pixels a combination keeps.
_OURS_ALONE, _THEIRS_ALONE, _BOTH = 1, 2, 4


class Mask(Bitmap):
    """An immutable bitmap. `Mask(width, height)` has no solid pixel.

    Methods that take another mask place its top-left corner at (dx, dy) on this one.
    """

    __slots__ = ()

    @classmethod
    def from_array(cls, solid: ArrayLike) -> Self:
        """From a (height, width) array, in which anything but zero is solid."""
        array = np.asarray(solid)
        if array.dtype.kind not in "biuf":
            raise TypeError(f"solid must hold bools or numbers, got {array.dtype}")
        if array.ndim != 2:
            raise ValueError(f"solid must have the shape (height, width), got {array.shape}")
        mask = cls(array.shape[1], array.shape[0])
        if array.dtype.kind == "f" and np.isnan(array).any():
            raise ValueError(f"solid{np.argwhere(np.isnan(array))[0].tolist()} is nan")
        return mask._fill_from_flags(np.ascontiguousarray(array, bool))

    @staticmethod
    def from_surface(surface: pygame.Surface, threshold: int = 128) -> Mask:
        """The pixels of a pygame surface with at least this alpha, less those of its colour key."""
        from . import _pygame

        return _pygame.to_mask(surface, threshold)

    @classmethod
    def full(cls, width: int, height: int) -> Self:
        """A mask with every pixel solid."""
        return cls(width, height).invert()

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def to_image(self, solid: Colour = (255, 255, 255), clear: Colour = (0, 0, 0, 0)) -> Image:
        """A picture in two colours."""
        from .image import Image

        colours = [arguments.colour("clear", clear), arguments.colour("solid", solid)]
        return Image._adopt(np.array(colours, np.uint32)[self.to_array().view(np.uint8)])

    def _repr_png_(self) -> bytes | None:
        return self.to_image(clear=(0, 0, 0))._repr_png_()

    def bounds(self) -> Box | None:
        """The tightest box round the solid pixels. None if there are none."""
        return self.overlap_bounds(self, 0, 0)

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

    def flip(self, x: bool = False, y: bool = False) -> Self:
        """Mirrored left to right (`x`), top to bottom (`y`), or both."""
        flips = arguments.truth("x", x), arguments.truth("y", y)
        return self._blank()._fill_from_part(self, 0, 0, *flips)

    def crop(self, box: BoxLike) -> Self:
        """The part inside a box. Where the box reaches outside, nothing is solid."""
        x, y, width, height = as_box("box", box)
        return type(self)(width, height)._fill_from_part(self, x, y, False, False)

    def union(self, other: Mask, dx: float = 0, dy: float = 0) -> Self:
        """Solid in either. Like the other combinations, it has this mask's size."""
        return self._combine(other, dx, dy, _OURS_ALONE | _THEIRS_ALONE | _BOTH)

    def intersection(self, other: Mask, dx: float = 0, dy: float = 0) -> Self:
        return self._combine(other, dx, dy, _BOTH)

    def difference(self, other: Mask, dx: float = 0, dy: float = 0) -> Self:
        return self._combine(other, dx, dy, _OURS_ALONE)

    def symmetric_difference(self, other: Mask, dx: float = 0, dy: float = 0) -> Self:
        return self._combine(other, dx, dy, _OURS_ALONE | _THEIRS_ALONE)

    def invert(self) -> Self:
        return self._blank()._fill_from_inverse(self)

    __or__, __and__, __sub__, __xor__ = union, intersection, difference, symmetric_difference
    __invert__ = invert

    def _blank(self) -> Self:
        return type(self)(self.width, self.height)

    def _combine(self, other: Mask, dx: float, dy: float, keep: int) -> Self:
        if not isinstance(other, Bitmap):
            raise TypeError(f"other must be a Mask, got {other!r}")
        corner = arguments.pixel("dx", dx), arguments.pixel("dy", dy)
        return self._blank()._fill_from_both(self, other, *corner, keep)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mask):
            return NotImplemented
        return self.size == other.size and np.array_equal(self._storage, other._storage)

    def __hash__(self) -> int:
        return hash((self.size, self._storage.tobytes()))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.width, np.packbits(self.to_array(), axis=1))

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


def _unpickle(width: int, packed: Any) -> Mask:
    return Mask.from_array(np.unpackbits(packed, axis=1, count=width))
