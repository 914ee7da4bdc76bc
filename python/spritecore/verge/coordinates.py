"""From map pixels to tiles and to the screen. All floor, so they hold outside the map as well."""

from __future__ import annotations

from collections.abc import Sequence

from spritecore_native import arguments
from spritecore_native.walk_records import TILE


def pixel_of(name: str, point: Sequence[float]) -> tuple[int, int]:
    x, y = arguments.pair(name, point)
    return arguments.pixel(name, x), arguments.pixel(name, y)


def tile_of(x: float, y: float) -> tuple[int, int]:
    """The column and row of the tile that holds a point of the map."""
    return arguments.pixel("x", x) // TILE, arguments.pixel("y", y) // TILE


def tile_corner(x: float, y: float) -> tuple[int, int]:
    """That tile's top-left corner on the map."""
    column, row = tile_of(x, y)
    return column * TILE, row * TILE


def tile_on_screen(x: float, y: float, camera: Sequence[float]) -> tuple[int, int]:
    """That tile's top-left corner on the screen."""
    (left, top), (camera_x, camera_y) = tile_corner(x, y), pixel_of("camera", camera)
    return left - camera_x, top - camera_y
