"""`Terrain`: the solid pixels of a level."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from typing import Any, Literal, Self, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spritecore_native import arguments, limits, tile_codes
from spritecore_native.box import Box, BoxLike, as_box
from spritecore_native.digging import Land
from spritecore_native.errors import LimitError
from spritecore_native.making import reduced

from .image import Image
from .mask import Mask

Outside = Literal["empty", "solid"]
Shape = Mask | Image | ArrayLike


class TileFlip(IntEnum):
    """Flags to add to a tile's index, as in Tiled. TRANSPOSE swaps x and y, and acts first."""

    X = 0x8000_0000
    Y = 0x4000_0000
    TRANSPOSE = 0x2000_0000


class Terrain(Land):
    """Solid pixels from (0, 0) to (width, height), which can be tested, swept and dug.

    outside: whether everything beyond the map is "empty" or "solid".
    threads: how many may share a large batch. None stands for the cores this process may use.
    """

    __slots__ = ()

    def __init__(self, *_: Any) -> None:
        raise TypeError("make a Terrain with Terrain.from_array or Terrain.from_tiles")

    @classmethod
    def _adopt(cls, *parts: Any) -> Self:
        terrain = cls.__new__(cls)
        terrain._load(*parts)
        return terrain

    @classmethod
    def from_array(
        cls, solid: Shape, *, outside: Outside = "empty", threads: int | None = None
    ) -> Self:
        """From a (height, width) array in which anything but zero is solid, a mask or an image."""
        mask = _mask_of(solid)
        codes = np.zeros((-(-mask.height // 16), -(-mask.width // 16)), np.int32)
        terrain = cls._build(mask.size, codes, np.zeros((0, 16, 16), bool), outside, threads)
        terrain.fill(mask)
        return terrain

    @classmethod
    def from_tiles(
        cls,
        grid: ArrayLike,
        tile_masks: Iterable[Shape | None],
        *,
        outside: Outside = "empty",
        threads: int | None = None,
    ) -> Self:
        """From a (rows, columns) array of indices into `tile_masks`, which all have one size.

        An index may carry `TileFlip` flags. An index of -1, or a mask of None, is empty.
        An image stands for its mask, so a `TileSet` will do.
        """
        tiles = _stacked(tile_masks)
        count, height, width = tiles.shape
        codes = tile_codes.grid_of(grid, count, width == height)
        across = arguments.whole("width", codes.shape[1] * width, 0, limits.COORDINATE, True)
        down = arguments.whole("height", codes.shape[0] * height, 0, limits.COORDINATE, True)
        return cls._build((across, down), codes, tiles, outside, threads)

    @classmethod
    def _build(
        cls,
        size: tuple[int, int],
        codes: NDArray[np.int32],
        tiles: NDArray[np.bool_],
        outside: Outside,
        threads: int | None,
    ) -> Self:
        arguments.choice("outside", outside, get_args(Outside))
        count, height, width = tiles.shape
        blocks = _packed(tile_codes.orientations(tiles))
        codes *= blocks.shape[1] // 16
        origins = np.arange(len(blocks), dtype=np.int32)
        is_walled = outside == "solid"
        return cls._adopt(
            size, (width, height), codes, blocks, is_walled, threads, count, origins, [], {}
        )

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def outside(self) -> Outside:
        return "solid" if self._is_walled else "empty"

    def to_mask(self, box: BoxLike | None = None) -> Mask:
        """The solid pixels of a box, or of the whole map."""
        x, y, width, height = Box(0, 0, *self.size) if box is None else as_box("box", box)
        mask = Mask(width, height)
        self._copy_to(mask, x, y)
        if not self._is_walled:
            return mask
        inside = Box(x, y, width, height).intersection((0, 0, *self.size)) or Box(x, y, 0, 0)
        room = Mask.full(inside.width, inside.height)
        return mask | Mask.full(width, height).difference(room, inside.x - x, inside.y - y)

    def to_array(self, box: BoxLike | None = None) -> NDArray[np.bool_]:
        """`to_mask` as a new (height, width) array of bool."""
        return self.to_mask(box).to_array()

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self, Terrain._load, *self._arguments())

    def _load(self, *parts: Any) -> None:
        Land.__init__(self, *parts)

    def __repr__(self) -> str:
        return f"<Terrain {self.width}x{self.height}, {self.outside} outside>"


def check_tile_set(name: str, sizes: list[tuple[int, int] | None]) -> tuple[int, int]:
    """The one size that all tiles have. None stands for a blank tile."""
    size = next(filter(None, sizes), None)
    if size is None:
        raise ValueError(f"{name} must hold at least one tile, which gives the size")
    for index, other in enumerate(sizes):
        if other not in (None, size):
            raise ValueError(f"{name}[{index}] must have the size {size}, got {other}")
    check_tile_count(name, len(sizes), size)
    return size


def check_tile_count(name: str, count: int, size: tuple[int, int]) -> None:
    if not count:
        raise ValueError(f"{name} must hold at least one tile")
    for side in size:
        arguments.whole(f"each side of {name}", side, 1, limits.TILE_SIDE, True)
    if count * max(size[0], 16) * max(size[1], 16) > limits.TILE_PIXELS:
        raise LimitError(f"{name} is past the limit of {limits.TILE_PIXELS:,} pixels")


def _mask_of(solid: Shape) -> Mask:
    if isinstance(solid, Image):
        return solid.mask()
    return solid if isinstance(solid, Mask) else Mask.from_array(solid)


def _stacked(tile_masks: Iterable[Shape | None]) -> NDArray[np.bool_]:
    masks = [None if tile is None else _mask_of(tile) for tile in tile_masks]
    width, height = check_tile_set("tile_masks", [None if m is None else m.size for m in masks])
    return np.stack([(mask or Mask(width, height)).to_array() for mask in masks])


def _packed(shapes: NDArray[np.bool_]) -> NDArray[np.uint16]:
    """Each shape as its blocks of 16 lines."""
    count, height, width = shapes.shape
    octets = np.packbits(shapes, axis=2, bitorder="little")
    octets = np.pad(octets, [(0, 0), (0, -height % 16), (0, octets.shape[2] % 2)])
    lines = octets.view(np.uint16).reshape(count, -1, 16, -(-width // 16))
    return np.ascontiguousarray(lines.transpose(0, 1, 3, 2)).reshape(count, -1)
