"""A sprite's colours, each of which has two forms: RGB, and an index into the stage's palette."""

from __future__ import annotations

from itertools import product
from typing import Any

import numpy as np

from spritecore_native import arguments
from spritecore_native.palette import Palette, nearest_indices

Rgb = tuple[int, int, int]
BLACK: Rgb = (0, 0, 0)
WHITE: Rgb = (255, 255, 255)


def _system_palette() -> Palette:
    """A colour cube from white down, then the shades of red, green, blue and grey that it lacks."""
    *cube, black = product(range(255, -1, -51), repeat=3)
    shades = [shade for shade in range(238, 0, -17) if shade % 51]
    hues = [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1)]
    ramps = [tuple(part * shade for part in hue) for hue in hues for shade in shades]
    return Palette([*cube, *ramps, black])


SYSTEM_PALETTE = _system_palette()
"""The Macintosh system palette: 0 is white and 255 is black."""


def as_rgb(name: str, value: Any) -> Rgb:
    pixel = arguments.colour(name, value)
    return pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255


def both_forms(name: str, value: Any, palette: Palette) -> tuple[Rgb, int | None]:
    """A colour given in either form. The index of one given as RGB is found only when asked for."""
    if hasattr(value, "__len__"):
        return as_rgb(name, value), None
    index = arguments.whole(name, value, 0, len(palette) - 1, False)
    return as_rgb(name, palette.to_array()[index]), index


def nearest_index(colour: Rgb, palette: Palette) -> int:
    pixel = np.array([arguments.colour("colour", colour)], np.uint32)
    return int(nearest_indices(pixel, palette)[0])
