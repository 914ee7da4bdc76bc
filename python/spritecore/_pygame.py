"""Drawing to pygame's surfaces. Imported on first use, so that nothing else needs pygame."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cache

import numpy as np
import pygame
from numpy.typing import NDArray

from spritecore_native import surfaces


@cache
def _order(masks: tuple[int, ...], size: int) -> str:
    """The channel that each byte of a pixel holds, or X for none."""
    names = dict(zip((mask & 0xFFFFFFFF for mask in masks), "RGBA", strict=True))
    places = range(size)[:: 1 if sys.byteorder == "little" else -1]
    return "".join(names.get(255 << 8 * place, "X") for place in places)


def _pixels(surface: pygame.Surface) -> NDArray[np.uint32]:
    """A 32-bit surface's own memory. The surface is locked for as long as the array lives."""
    if 0 in surface.get_size():
        return np.zeros(surface.get_size()[::-1], np.uint32)
    return np.asarray(surface.get_view("2")).T


def target_of(surface: pygame.Surface, orders: tuple[str, ...]) -> tuple[NDArray[np.uint32], str]:
    surfaces.checked_size(surface)
    if (order := _order(surface.get_masks(), surface.get_bytesize())) not in orders:
        raise ValueError(
            f"surface must be 32-bit {', '.join(orders)}, got {surface.get_bitsize()}-bit {order}: "
            "use its convert(32) or convert_alpha()"
        )
    return _pixels(surface), order


def screen_check(surface: pygame.Surface) -> Callable[[], None] | None:
    """For the screen, whose pixels pygame frees even while they are lent: raises once it has."""
    screen = surface.get_abs_parent()
    if screen is not pygame.display.get_surface():
        return None
    address, size = screen._pixels_address, screen.get_size()

    def check() -> None:
        try:
            if screen._pixels_address == address and screen.get_size() == size:
                return
        except pygame.error:
            pass
        raise ValueError("the screen has been closed or resized since this Canvas was made from it")

    return check
