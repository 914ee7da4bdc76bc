"""Compiling ahead of time."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..frame import Frame
from ..image import Image
from . import parallel
from .filters import Filter, filter_pairs
from .worlds import NO_TERRAIN, Worlds


def warm_up(filters: Mapping[Filter, tuple[Any, ...]] | None = None) -> None:
    """Compile, or load from the cache, every kernel of `parallel` and `Worlds`.

    filters: pair filters to compile too, each with examples of its extra arguments. None is called.
    """
    image = Image.from_array(np.zeros((1, 1, 4), np.uint8))
    # This many are shared, which starts the threads.
    parallel.hit_many(image.mask(), np.zeros((8193, 2), np.int32))
    parallel.blocked_many(NO_TERRAIN, np.zeros((0, 4)))
    parallel.sweep_many(NO_TERRAIN, np.zeros((0, 4)), (0, 0))
    parallel.box_pairs_many(np.zeros((0, 0, 4)))
    parallel.expand_ci4_many(np.zeros((0, 0), np.uint8), np.zeros(32, np.uint8), 0, 0)
    worlds = Worlds([Frame(image)], 1, 1)
    worlds.step()
    worlds.draw(1, 1)
    for keep, extras in (filters or {}).items():
        filter_pairs(np.zeros((0, 2), np.int64), keep, *extras)
