"""The compiled part of `spritecore.Mask`: its bits, and every call that is made per frame."""

from __future__ import annotations

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from . import arguments, bits, c, point_tests, records
from .box import Box, trusted_box
from .signatures import OfInit

try:
    import cython
except ImportError:
    from . import c as cython


class Bitmap:
    __signature__ = OfInit()

    def __init__(self, width: Any, height: Any) -> None:
        """A mask with no solid pixel."""
        if getattr(self, "_storage", None) is not None:
            raise TypeError("a mask cannot be changed")
        across, down = arguments.size(width, height)
        pitch: c.i64 = down + 15
        self._storage = np.zeros((across + 63) // 64 * pitch, np.uint64)
        self.bits = records.Bits(c.words_of(self._storage), across, down, pitch)

    @property
    def width(self) -> int:
        return self.bits.width

    @property
    def height(self) -> int:
        return self.bits.height

    def hit(self, x: Any, y: Any) -> bool:
        """Whether the pixel that holds the point is solid. Outside the mask, none is."""
        return bits.hit(self.bits, arguments.pixel("x", x), arguments.pixel("y", y))

    def hit_many(self, xy: ArrayLike) -> c.Array:
        """`hit` for each row of an (n, 2) array."""
        return point_tests.hit_many(self.bits, 0, 0, xy)

    def overlaps(self, other: Bitmap, dx: Any = 0, dy: Any = 0) -> bool:
        """Whether a pixel is solid in both masks, with the other's corner at (dx, dy)."""
        return bits.overlap(
            self.bits, other.bits, arguments.pixel("dx", dx), arguments.pixel("dy", dy)
        )

    def overlaps_many(self, other: Bitmap, deltas: ArrayLike) -> c.Array:
        """`overlaps` for each row of an (n, 2) array."""
        i: c.i64
        points = arguments.pixels("deltas", deltas, 2)
        total: c.i64 = len(points)
        result = np.empty(total, np.bool_)
        xy: c.Ints = c.ints_of(points)
        hits: c.Bytes = c.bytes_of(result)
        with cython.nogil:
            for i in range(total):
                hits[i] = bits.overlap(self.bits, other.bits, xy[2 * i], xy[2 * i + 1])
        return result

    def overlap_area(self, other: Bitmap, dx: Any = 0, dy: Any = 0) -> int:
        """How many pixels are solid in both masks, with the other's corner at (dx, dy)."""
        return bits.overlap_area(
            self.bits, other.bits, arguments.pixel("dx", dx), arguments.pixel("dy", dy)
        )

    def overlap_bounds(self, other: Bitmap, dx: Any = 0, dy: Any = 0) -> Box | None:
        """The box round the pixels that are solid in both, on this mask. None if there are none."""
        box: records.Edges = bits.overlap_box(
            self.bits, other.bits, arguments.pixel("dx", dx), arguments.pixel("dy", dy)
        )
        return trusted_box(box.left, box.top, box.right, box.bottom) if box.right else None

    def contains(self, other: Bitmap, dx: Any = 0, dy: Any = 0) -> bool:
        """Whether the other mask, with its corner at (dx, dy), has solid pixels only on ours."""
        return self.overlap_area(other, dx, dy) == bits.count(other.bits)

    def count(self) -> int:
        """The number of solid pixels."""
        return bits.count(self.bits)

    def to_array(self) -> c.Array:
        """A new (height, width) array of bool."""
        result = np.empty((self.bits.height, self.bits.width), np.bool_)
        bits.unpack(self.bits, c.bytes_of(result))
        return result

    # These fill a mask that nobody else has seen yet.

    def _fill_from_flags(self, flags: c.Array) -> Self:
        bits.pack_flags(c.bytes_of(flags), self.bits)
        return self

    def _fill_from_alpha(self, pixels: c.Array, threshold: c.i64) -> Self:
        bits.pack_alpha(c.pixels_of(pixels), threshold, self.bits)
        return self

    def _fill_from_part(
        self, source: Bitmap, x: c.i64, y: c.i64, flip_x: c.flag, flip_y: c.flag
    ) -> Self:
        bits.extract(source.bits, x, y, flip_x, flip_y, self.bits)
        return self

    def _fill_from_both(self, a: Bitmap, b: Bitmap, dx: c.i64, dy: c.i64, table: c.i64) -> Self:
        bits.combine(a.bits, b.bits, dx, dy, table, self.bits)
        return self

    def _fill_from_inverse(self, source: Bitmap) -> Self:
        bits.invert(source.bits, self.bits)
        return self
