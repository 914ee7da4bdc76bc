"""pygame's surfaces. Imported on first use, so that nothing else needs pygame."""

from __future__ import annotations

import sys

import numpy as np
import pygame
from numpy.typing import NDArray

from spritecore_native import arguments

from .image import Image
from .mask import Mask


def _check(surface: pygame.Surface) -> tuple[int, int]:
    if not isinstance(surface, pygame.Surface):
        raise TypeError(f"surface must be a pygame.Surface, got {surface!r}")
    return arguments.size(*surface.get_size())


def _order(surface: pygame.Surface) -> str:
    """The channel that each byte of a pixel holds, or X for none."""
    names = dict(zip((mask & 0xFFFFFFFF for mask in surface.get_masks()), "RGBA", strict=True))
    places = range(surface.get_bytesize())[:: 1 if sys.byteorder == "little" else -1]
    return "".join(names.get(255 << 8 * place, "X") for place in places)


def _pixels(surface: pygame.Surface) -> NDArray[np.uint32]:
    """A 32-bit surface's own memory. The surface is locked for as long as the array lives."""
    if 0 in surface.get_size():
        return np.zeros(surface.get_size()[::-1], np.uint32)
    return np.asarray(surface.get_view("2")).T


def target_of(surface: pygame.Surface, orders: tuple[str, ...]) -> tuple[NDArray[np.uint32], str]:
    _check(surface)
    if (order := _order(surface)) not in orders:
        raise ValueError(
            f"surface must be 32-bit {', '.join(orders)}, got {surface.get_bitsize()}-bit {order}: "
            "use its convert(32) or convert_alpha()"
        )
    return _pixels(surface), order


def _rgba(surface: pygame.Surface) -> NDArray[np.uint32]:
    """SDL's own conversion, which gives the colour key an alpha of 0.

    `pygame.image.tobytes` drops the alpha of a keyed surface, and darkens one of 16 bits.
    """
    return _pixels(surface.convert(pygame.image.frombytes(bytes(4), (1, 1), "RGBA")))


def to_image(surface: pygame.Surface) -> Image:
    width, height = _check(surface)
    pixels = _rgba(surface)
    if surface.get_bitsize() == 8 and pixels.size:
        indices = np.frombuffer(pygame.image.tobytes(surface, "P"), np.uint8)
        colours = [colour[:3] for colour in surface.get_palette()]
        return Image.from_indexed(indices.reshape(height, width), colours, solid=pixels >> 24)
    return Image._adopt(pixels.copy())


def to_mask(surface: pygame.Surface, threshold: int) -> Mask:
    size, least = _check(surface), arguments.whole("threshold", threshold, 0, 255, False)
    is_ready = surface.get_masks()[3] & 0xFFFFFFFF == 0xFF000000 and not surface.get_colorkey()
    pixels = _pixels(surface) if is_ready else _rgba(surface)
    return Mask(*size)._fill_from_alpha(np.ascontiguousarray(pixels), least)


def to_surface(image: Image) -> pygame.Surface:
    """In pygame's usual order of channels, which it blits fastest."""
    surface = pygame.Surface(image.size, pygame.SRCALPHA, 32)
    if 0 in image.size:
        return surface
    return pygame.image.frombuffer(image._pixels.data, image.size, "RGBA").convert(surface)
