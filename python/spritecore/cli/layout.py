"""Putting frames side by side."""

from collections.abc import Iterable
from functools import reduce

import spritecore as sc

Size = tuple[int, int]


def image_box(frame: sc.Frame) -> sc.Box:
    return sc.Box(*frame.offset, *frame.image.size)


def extent(frames: Iterable[sc.Frame], *, with_marks: bool = False) -> sc.Box:
    """A box round the images of frames that share a position, and perhaps their boxes too."""
    boxes = []
    for frame in frames:
        boxes.append(image_box(frame))
        if with_marks:
            boxes += [frame.bounds, *(box for group in frame.boxes.values() for box in group)]
            boxes += [sc.Box(x, y, 1, 1) for x, y in frame.hotspots]
    return reduce(sc.Box.union, [box for box in boxes if not box.is_empty] or [sc.Box(0, 0, 1, 1)])


def shelves(sizes: Iterable[Size], width: int, gap: int) -> tuple[list[Size], Size]:
    """Corners for boxes set in order, in rows of up to some width, and the size of the whole."""
    corners, x, y, right, bottom = [], 0, 0, 1, 1
    for across, down in sizes:
        if x and x + across > width:
            x, y = 0, bottom + gap
        corners.append((x, y))
        right, bottom = max(right, x + across), max(bottom, y + down)
        x += across + gap
    return corners, (right, bottom)
