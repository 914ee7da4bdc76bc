# mypy: disable-error-code="no-any-return"
"""The part of `spritecore.Mask` that makes masks: from arrays and surfaces, and from each other."""

from __future__ import annotations

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from . import arguments, c, limits, masks, packing, records, surfaces
from . import box as boxes
from .box import Box, BoxLike

SIDE = limits.IMAGE_SIDE
BOOL = np.dtype(np.bool_)


class Stencil(masks.Bitmap):
    @classmethod
    def from_array(cls, solid: ArrayLike) -> Self:
        """From a (height, width) array, in which anything but zero is solid."""
        array: Any = solid if type(solid) is arguments.ndarray else np.asarray(solid)
        dtype, shape = array.dtype, array.shape
        if dtype is not BOOL and dtype.kind not in "biuf":
            raise TypeError(f"solid must hold bools or numbers, got {dtype}")
        if len(shape) != 2:
            raise ValueError(f"solid must have the shape (height, width), got {shape}")
        mask = unfilled(cls, shape[1], shape[0])
        if dtype is not BOOL and dtype.kind == "f" and np.isnan(array).any():
            raise ValueError(f"solid{np.argwhere(np.isnan(array))[0].tolist()} is nan")
        if dtype.itemsize > 1 or not array.flags.c_contiguous:
            array = np.ascontiguousarray(array, BOOL)
        packing.pack_flags(c.bytes_of(array), mask.bits)
        return mask

    @classmethod
    def from_surface(cls, surface: Any, threshold: Any = 128) -> Self:
        """The pixels of a pygame surface with at least this alpha, less those of its colour key."""
        view: surfaces.View = surfaces.view_of(surface)
        least: c.i64 = arguments.whole("threshold", threshold, 0, 255, False)
        if not view.has_alpha:
            view.convert()
        mask = unfilled(cls, view.width, view.height)
        packing.pack_alpha(view.pixels, view.pitch, least, mask.bits)
        return mask

    @classmethod
    def full(cls, width: Any, height: Any) -> Self:
        """A mask with every pixel solid."""
        across: c.i64 = arguments.whole("width", width, 0, SIDE, True)
        down: c.i64 = arguments.whole("height", height, 0, SIDE, True)
        mask = unfilled(cls, across, down)
        packing.fill(mask.bits)
        return mask

    @property
    def size(self) -> tuple[int, int]:
        return self.bits.width, self.bits.height

    def to_array(self) -> c.Array:
        """A new (height, width) array of bool."""
        result: c.Array = arguments.empty((self.bits.height, self.bits.width), BOOL)
        packing.unpack(self.bits, c.bytes_of(result))
        return result

    def bounds(self) -> Box | None:
        """The tightest box round the solid pixels. None if there are none."""
        box: records.Edges = packing.bounds(self.bits)
        return boxes.made(box, None) if box.right else None

    def flip(self, x: Any = False, y: Any = False) -> Self:
        """Mirrored left to right (`x`), top to bottom (`y`), or both."""
        mask = unfilled(type(self), self.bits.width, self.bits.height)
        packing.extract(
            self.bits, 0, 0, arguments.truth("x", x), arguments.truth("y", y), mask.bits
        )
        return mask

    def crop(self, box: BoxLike) -> Self:
        """The part inside a box. Where the box reaches outside, nothing is solid."""
        part: records.Edges = arguments.edges("box", box)
        mask = unfilled(type(self), part.right - part.left, part.bottom - part.top)
        packing.crop(self.bits, part.left, part.top, mask.bits)
        return mask

    def union(self, other: Any, dx: Any = 0, dy: Any = 0) -> Self:
        """Solid in either. Like the other combinations, it has this mask's size."""
        return combined(self, other, dx, dy, 0b111)

    def intersection(self, other: Any, dx: Any = 0, dy: Any = 0) -> Self:
        """Solid in both."""
        return combined(self, other, dx, dy, 0b100)

    def difference(self, other: Any, dx: Any = 0, dy: Any = 0) -> Self:
        """Solid in this one and not in the other."""
        return combined(self, other, dx, dy, 0b001)

    def symmetric_difference(self, other: Any, dx: Any = 0, dy: Any = 0) -> Self:
        """Solid in one and not in both."""
        return combined(self, other, dx, dy, 0b011)

    def invert(self) -> Self:
        """Solid where this one is not."""
        mask = unfilled(type(self), self.bits.width, self.bits.height)
        packing.invert(self.bits, mask.bits)
        return mask

    @classmethod
    def _from_storage(cls, width: c.i64, height: c.i64, storage: Any) -> Self:
        """For pickles. Copying leaves out any bit that a damaged one has in its padding."""
        mask = unfilled(cls, width, height)
        if len(storage) != len(mask._storage):
            raise ValueError(f"{len(storage):,} bytes are not a mask of {width}x{height}")
        source: records.Bits = records.Bits(c.words_of(storage), width, height, mask.bits.pitch)
        packing.crop(source, 0, 0, mask.bits)
        return mask


def unfilled(kind: Any, width: c.i64, height: c.i64) -> Any:
    """A mask for a kernel of `packing` to fill."""
    arguments.check_size(width, height)
    mask: Stencil = kind.__new__(kind)
    masks.allocate(mask, width, height)
    return mask


def combined(mask: Stencil, other: Any, dx: Any, dy: Any, table: c.i64) -> Any:
    if not isinstance(other, masks.Bitmap):
        raise TypeError(f"other must be a Mask, got {other!r}")
    second: masks.Bitmap = other
    x: c.i64 = arguments.pixel("dx", dx)
    y: c.i64 = arguments.pixel("dy", dy)
    result: Stencil = unfilled(type(mask), mask.bits.width, mask.bits.height)
    packing.combine(mask.bits, second.bits, x, y, table, result.bits)
    return result
