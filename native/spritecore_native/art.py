"""Frames and sequences of frames, in the form that kernels read."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

from . import c, decals, limits, masks, packing, records
from .errors import LimitError

TICK: int = 72_072_000
"""Units of time in a tick: a multiple of 1000 and of 1 to 16, so that usual fractions are exact."""

KINDS = {"bounds": 0, None: 1}
"""The number that stands for each name of box in this process. None names the hotspots."""
UNUSED_KINDS = itertools.count(2)


def kind_number(name: Any) -> c.i64:
    number = KINDS.get(name)
    return KINDS.setdefault(name, next(UNUSED_KINDS)) if number is None else number


def turned(box: records.Edges, flips: c.i64, mirror_x: c.i64, mirror_y: c.i64) -> records.Edges:
    """A box after flips. Bit 0 takes x to mirror_x - x; bit 1 does the same for y."""
    return records.Edges(
        mirror_x - box.right if flips & 1 else box.left,
        mirror_y - box.bottom if flips & 2 else box.top,
        mirror_x - box.left if flips & 1 else box.right,
        mirror_y - box.top if flips & 2 else box.bottom,
    )


class Art:
    """One frame in its four orientations, so that flips cost nothing when it is used."""

    def __init__(
        self,
        pixels: c.Array,
        indices: Any,
        rack: decals.Rack,
        mask: masks.Bitmap,
        offset: tuple[int, int],
        flipped_offset: tuple[int, int],
        boxes: Sequence[tuple[int, int, int, int, int]],
    ) -> None:
        """`rack` has a place for each orientation of the pixels, and may be shared with them."""
        flips: c.i64
        i: c.i64
        if len(boxes) > limits.BOXES:
            raise LimitError(f"a frame has {len(boxes):,} boxes; the limit is {limits.BOXES:,}")
        width: c.i64 = mask.bits.width
        height: c.i64 = mask.bits.height
        x: c.i64 = offset[0]
        y: c.i64 = offset[1]
        mirror_x: c.i64 = x + flipped_offset[0] + width
        mirror_y: c.i64 = y + flipped_offset[1] + height
        tight: records.Edges = packing.bounds(mask.bits)
        solid_box: records.Edges = records.Edges(
            x + tight.left, y + tight.top, x + tight.right, y + tight.bottom
        )
        image_box: records.Edges = records.Edges(x, y, x + width, y + height)

        is_cutout: c.flag = decals.is_cutout(c.pixels_of(pixels), width * height)

        count: c.i64 = len(boxes)
        table = c.new_bytes(80 * count)
        self.storage = records.new_looks(4)
        self.looks = records.looks_of(self.storage)
        self.buffers = [pixels, indices, rack, table]
        colours: c.Pixels = c.pixels_of(pixels)
        numbers: c.Bytes = c.bytes_of(pixels if indices is None else indices)
        for flips in range(4):
            edges: c.Ints = c.ints_at(c.ints_of(table), 5 * count * flips)
            for i in range(count):
                entry: c.Ints = c.ints_at(edges, 5 * i)
                entry[0], left, top, right, bottom = boxes[i]
                box: records.Edges = records.Edges(left, top, right, bottom)
                box = turned(box, flips, mirror_x, mirror_y)
                entry[1], entry[2], entry[3], entry[4] = box.left, box.top, box.right, box.bottom
            self.looks[flips] = records.Look(
                self.keep(mask.bits, tight, flips),
                turned(solid_box, flips, mirror_x, mirror_y),
                turned(image_box, flips, mirror_x, mirror_y),
                records.decals_at(rack.decals, flips),
                is_cutout,
                indices is not None,
                width,
                height,
                colours,
                numbers,
                (width - 1 if flips & 1 else 0) + ((height - 1) * width if flips & 2 else 0),
                -1 if flips & 1 else 1,
                -width if flips & 2 else width,
                edges,
                count,
            )

    def keep(self, source: records.Bits, part: records.Edges, flips: c.i64) -> records.Bits:
        """A flipped copy of part of a bitmap, which lives as long as this art."""
        copy: masks.Bitmap = masks.Bitmap.__new__(masks.Bitmap)
        masks.allocate(copy, part.right - part.left, part.bottom - part.top)
        packing.extract(source, part.left, part.top, flips & 1 != 0, flips & 2 != 0, copy.bits)
        self.buffers.append(copy._storage)
        return copy.bits


class Reel:
    """What an actor can be given: one frame, a set of frames, or the steps of an animation.

    `frames` holds the index that callers know each step by, and `ends` the time at which it gives
    way to the next. A reel that is not an animation has no `ends`.
    """

    def __init__(
        self, arts: Sequence[Art], frames: Sequence[int], ends: Sequence[int], loops: c.flag
    ) -> None:
        self.arts = tuple(arts)
        self.frames = tuple(frames)
        self.ends = tuple(ends)
        self.loops = loops
