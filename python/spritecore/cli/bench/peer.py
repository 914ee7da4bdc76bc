"""The scenes on pygame-ce, tuned: its own `groupcollide` would be some 50 times slower."""

from __future__ import annotations

from functools import cache
from itertools import compress
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

import spritecore as sc

from .scenes import Pairs, Places, Scene, Step, sizes_of

Corners = NDArray[np.int32]
NAME = f"pygame{'-ce' * hasattr(pygame, 'IS_CE')} {pygame.__version__}"


@cache
def masks_of(frames: sc.FrameSet) -> NDArray[Any]:
    surfaces = (frame.mask.to_image().to_surface() for frame in frames)
    return np.fromiter(map(pygame.mask.from_surface, surfaces), object)


def floored(xy: Places) -> Corners:
    return np.floor(xy).astype(np.int32)


def touching(pairs: Pairs, corners: Corners, masks: NDArray[Any]) -> Pairs:
    """The pairs whose pygame masks overlap, with no Python code run for each."""
    first, second = pairs.T
    offsets = corners.take(second, axis=0) - corners.take(first, axis=0)
    hits = map(
        pygame.Mask.overlap,
        masks.take(first).tolist(),
        masks.take(second).tolist(),
        zip(*offsets.T.tolist(), strict=True),
    )
    return pairs.take(list(compress(range(len(pairs)), hits)), axis=0)


def banded_sweep(corners: Corners, sizes: Corners) -> Pairs:
    """Overlapping boxes, in NumPy. Sorted by band and then by x, candidates are two runs."""
    widest, tallest = sizes.max(axis=0).tolist()
    stride = int(corners[:, 0].max()) + 2 * widest
    keys = (corners[:, 1] // tallest).astype(np.int64) * stride + corners[:, 0]
    order = keys.argsort()
    keys, (left, top), (width, height) = keys[order], corners[order].T, sizes[order].T
    right, bottom, places = left + width, top + height, np.arange(len(keys))
    low = np.flatnonzero((bottom - 1) // tallest > top // tallest)
    starts = np.r_[places + 1, keys.searchsorted(keys[low] + stride - widest + 1)]
    ends = keys.searchsorted(np.r_[keys + width, keys[low] + stride + width[low]])
    lengths = ends - starts
    a = np.r_[places, low].repeat(lengths)
    b = np.arange(len(a)) + (ends - lengths.cumsum()).repeat(lengths)
    meet = (top.take(b) < bottom.take(a)) & (top.take(a) < bottom.take(b))
    meet &= left.take(a) < right.take(b)
    pairs: Pairs = order.take(np.column_stack([a.compress(meet), b.compress(meet)]))
    return pairs


def start(scene: Scene, sweep: Any = banded_sweep) -> Step:
    """Like `Scene.start`, for a scene with no rotations."""
    sizes, masks = sizes_of(scene.frames)[scene.which], masks_of(scene.frames)[scene.which]
    is_enemy = scene.is_enemy

    def step(xy: Places) -> Pairs:
        corners = floored(xy)
        pairs: Pairs = sweep(corners, sizes)
        if is_enemy is not None:
            pairs = pairs[is_enemy[pairs[:, 0]] != is_enemy[pairs[:, 1]]]
        return touching(pairs, corners, masks) if scene.test == "pixel" else pairs

    return step
