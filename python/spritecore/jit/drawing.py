"""Blits and texture expansion for compiled code."""

from __future__ import annotations

from typing import Any

import numpy as np
from numba import extending, types

from spritecore_native import limits
from spritecore_native.blend import NAMES
from spritecore_native.errors import FormatError

from ..canvas import Canvas
from ..frame import Frame
from ..image import Image
from . import entries
from .checks import Array, flips_of, jitable, leaf, pixel

BAD_BLEND = f"blend must be one of {', '.join(NAMES)}"
BAD_BLIT = (
    f"scale must be from 0 to {limits.SCALE}, rotation finite, opacity from 0 to 1, "
    f"and the target's sides at most {limits.IMAGE_SIDE:,}"
)


@leaf
def check_pixels(pixels: Array) -> None:
    if pixels.ndim != 3 or pixels.shape[-1] != 4:
        raise ValueError("an array of pixels must have the shape (height, width, 4)")


@leaf
def expand_ci4(data: Array, palette: Array, out: Array) -> None:
    """Expand packed CI4 texels into a (height, width, 4) array. All three arrays are uint8.

    palette: 32 bytes of RGBA16, or (16, 4) colours.
    """
    check_pixels(out)
    if out.shape[out.ndim - 2] & 1:
        raise ValueError("a row of CI4 texels must end on a whole byte, so the width must be even")
    if palette.ndim > 1 and palette.shape[-1] != 4:
        raise ValueError("palette must be bytes of RGBA16, or have the shape (16, 4)")
    if entries.ci4_expand(data, palette, palette.ndim > 1, out) < 0:
        raise FormatError("data is too short for out, or the palette has fewer than 16 colours")


def on_canvas(target: Any, sprite: Any) -> Any:
    return entries.canvas_blit(target, *sprite)


def on_array(target: Any, sprite: Any) -> Any:
    check_pixels(target)
    return entries.pixels_blit(target, target.shape[target.ndim - 2], *sprite)


def draw(target: Any, sprite: Any) -> Any:
    return (on_array if isinstance(target, np.ndarray) else on_canvas)(target, sprite)


extending.overload(draw, strict=False)(
    lambda target, sprite: on_array if isinstance(target, types.Array) else on_canvas
)


@jitable
def blend_number(blend: str | None) -> int:
    if blend is None:
        return 0
    for number, name in enumerate(NAMES):
        if name == blend:
            return number
    raise ValueError(BAD_BLEND)


@leaf
def packed(tint: tuple[int, ...] | None) -> int:
    if tint is None:
        return 0xFFFFFFFF
    colour = 0xFF000000 if len(tint) == 3 else 0
    for place, channel in enumerate(tint):
        if not (3 <= len(tint) <= 4 and 0 <= channel <= 255 and channel == int(channel)):
            raise ValueError("tint must be 3 or 4 whole numbers from 0 to 255")
        colour |= int(np.int64(channel)) << 8 * place
    return colour


@jitable
def blit(
    target: Canvas | Array,
    source: Frame | Image,
    x: float,
    y: float,
    flip_x: bool = False,
    flip_y: bool = False,
    scale: float = 1.0,
    rotation: float = 0.0,
    opacity: float = 1.0,
    blend: str | None = None,
    tint: tuple[int, ...] | None = None,
) -> None:
    """`Canvas.blit`, on a canvas or on a (height, width, 4) uint8 array of RGBA."""
    place = source, flips_of(flip_x, flip_y), pixel(x), pixel(y), scale, scale, rotation
    if draw(target, (*place, opacity, blend_number(blend), packed(tint))) < 0:
        raise ValueError(BAD_BLIT)
