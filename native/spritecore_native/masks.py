"""The base of `spritecore.Mask`: its bits, and every call that is made per frame."""

from __future__ import annotations

from typing import Any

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
    _storage: Any
    bits: records.Bits

    def __init__(self, width: Any, height: Any) -> None:
        """A mask with no solid pixel."""
        if getattr(self, "_storage", None) is not None:
            raise TypeError("a mask cannot be changed")
        across, down = arguments.size(width, height)
        allocate(self, across, down)
        clear(self.bits)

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
        # As many at a time as take some milliseconds at worst, so that Ctrl-C is heard.
        step: c.i64 = 1 + c.quotient(1 << 30, 1024 + other.bits.width * other.bits.height)
        start: c.i64 = 0
        while start < total:
            with cython.nogil:
                for i in range(start, min(start + step, total)):
                    hits[i] = bits.overlap(self.bits, other.bits, xy[2 * i], xy[2 * i + 1])
            start += step
            c.handle_signals()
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


def allocate(mask: Bitmap, width: c.i64, height: c.i64) -> None:
    """Give a new mask its storage. The caller must write every row, and the padding."""
    pitch: c.i64 = height + 15
    mask._storage = c.new_bytes(8 * ((width + 63) >> 6) * pitch)
    mask.bits = records.Bits(c.words_of(mask._storage), width, height, pitch)


def clear(mask: records.Bits) -> None:
    i: c.i64
    for i in range(bits.strips(mask) * mask.pitch):
        mask.words[i] = 0
