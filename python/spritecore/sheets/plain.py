"""Sheets that are an image and nothing more: grids and animated files."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice, product

import numpy as np
from numpy.typing import ArrayLike

from spritecore_native import arguments, limits
from spritecore_native.errors import LimitError

from ..animation import Mode
from ..frame import FrameSet, Point
from ..image import Colour, File, Image
from .sheet import DEFAULT_MILLISECONDS, Sheet, pivot_in, placed, tick_rate


def grid(
    image: Image | File,
    size: tuple[int, int],
    *,
    margin: int | tuple[int, int] = 0,
    spacing: int | tuple[int, int] = 0,
    count: int | None = None,
    durations: ArrayLike = 1,
    pivot: Point | None = None,
    key: Colour | int | None = None,
) -> Sheet:
    """Cut cells of one size, in reading order. What is left at the right and bottom is ignored.

    margin, spacing: before the first cell, and between cells; one number, or (across, down).
    count: how many cells to take, if not all.
    durations: in ticks, one for each frame or one for all.
    pivot: the point of a cell that goes on the position, as fractions of its size.
    """
    whole = as_image(image, key)
    width, height = _lengths("size", size, 1)
    left, top = _lengths("margin", margin, 0)
    across, down = _lengths("spacing", spacing, 0)
    columns = range(left, whole.width - width + 1, width + across)
    rows = range(top, whole.height - height + 1, height + down)
    cells = len(columns) * len(rows)
    if not cells:
        raise ValueError(f"no cell of {width}x{height} fits at {left, top} in {whole!r}")
    total = cells if count is None else arguments.whole("count", count, 1, cells, False)
    if total > limits.FRAMES:
        raise LimitError(f"{total:,} cells are past the limit of {limits.FRAMES:,} frames")
    ticks = arguments.reals("durations", durations, 0, limits.TICKS, True)
    if ticks.shape not in ((), (total,)):
        raise ValueError(f"durations must be one number or {total}, got shape {ticks.shape}")
    images = [whole.crop((x, y, width, height)) for y, x in islice(product(rows, columns), total)]
    return _numbered(images, np.broadcast_to(ticks, total).tolist(), pivot, "loop")


def load_animated(
    path: File,
    *,
    pivot: Point | None = None,
    key: Colour | int | None = None,
    ticks_per_second: float = 60,
) -> Sheet:
    """The frames of a GIF, APNG or WebP, each as a viewer shows it. `pivot` is as for `grid`."""
    from .. import _pillow

    rate = tick_rate(ticks_per_second)
    images, delays, repeats = _pillow.read_animation(path)
    images = [_in_palette_of(images[0], image) for image in images]
    if key is not None:
        images = [image.keyed(key) for image in images]
    # Browsers take 10 ms or less to mean that the file does not say.
    ticks = [(delay if delay > 10 else DEFAULT_MILLISECONDS) * rate / 1000 for delay in delays]
    return _numbered(images, ticks, pivot, "loop" if repeats else "once")


def as_image(source: Image | File, key: Colour | int | None) -> Image:
    image = source if isinstance(source, Image) else Image.open(source)
    return image if key is None else image.keyed(key)


def _lengths(name: str, value: int | tuple[int, int], least: int) -> list[int]:
    both = (value, value) if np.ndim(value) == 0 else arguments.pair(name, value)
    return [arguments.whole(name, part, least, limits.IMAGE_SIDE, False) for part in both]


def _numbered(
    images: Sequence[Image], ticks: Sequence[float], pivot: Point | None, mode: Mode
) -> Sheet:
    """The images have one size, and so one place."""
    first = placed(images[0], pivot_in(images[0].size, pivot))
    frames = FrameSet(map(first._showing, images))
    return Sheet(frames, tuple(map(str, range(len(frames)))), tuple(ticks), mode=mode)


def _in_palette_of(first: Image, image: Image) -> Image:
    """Index a frame again if its colours allow: Pillow gives only a GIF's first frame a palette."""
    if first.palette is None or image.palette is not None:
        return image
    colours, indices = np.unique(first.palette._pixels[: len(first.palette)], return_index=True)
    found = np.searchsorted(colours, image._pixels).clip(max=len(colours) - 1)
    solid = image._pixels >> 24 > 0
    if not np.array_equal(colours[found][solid], image._pixels[solid]):
        return image
    return Image.from_indexed(indices.astype(np.uint8)[found], first.palette, solid=solid)
