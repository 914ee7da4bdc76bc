"""`TileSet`: pictures of one size. `TileLayer`: a grid of them."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spritecore_native import arguments, limits, tile_codes
from spritecore_native.making import check_unmade, reduced
from spritecore_native.tiling import Atlas, Tiling

from .image import Image
from .mask import Mask
from .terrain import check_tile_count, check_tile_set


class TileSet:
    """Images of one size, known by their index. Immutable, so layers can share one."""

    def __init__(self, images: Iterable[Image]) -> None:
        check_unmade(self, "_pixels")
        tiles = list(images)
        for index, image in enumerate(tiles):
            if not isinstance(image, Image):
                raise TypeError(f"images[{index}] must be an Image, got {image!r}")
        check_tile_set("images", [image.size for image in tiles])
        self._pixels: NDArray[np.uint32] = np.stack([image._pixels for image in tiles])

    @classmethod
    def from_image(
        cls, sheet: Image, tile_size: Sequence[int], *, margin: int = 0, spacing: int = 0
    ) -> Self:
        """Cut a sheet row by row. `margin` lies before the first tile, `spacing` between tiles."""
        if not isinstance(sheet, Image):
            raise TypeError(f"sheet must be an Image, got {sheet!r}")
        width, height = (
            arguments.whole("tile_size", side, 1, limits.TILE_SIDE, True)
            for side in arguments.pair("tile_size", tile_size)
        )
        start = arguments.whole("margin", margin, 0, limits.IMAGE_SIDE, False)
        gap = arguments.whole("spacing", spacing, 0, limits.IMAGE_SIDE, False)
        lefts = np.arange(start, sheet.width - width + 1, width + gap)
        tops = np.arange(start, sheet.height - height + 1, height + gap)
        check_tile_count("sheet", len(lefts) * len(tops), (width, height))
        windows = np.lib.stride_tricks.sliding_window_view(sheet._pixels, (height, width))
        tiles = cls.__new__(cls)
        tiles._pixels = np.ascontiguousarray(windows[np.ix_(tops, lefts)]).reshape(
            -1, height, width
        )
        return tiles

    @property
    def tile_size(self) -> tuple[int, int]:
        return self._pixels.shape[2], self._pixels.shape[1]

    def masks(self, threshold: int = 128) -> list[Mask]:
        """Each tile's solid pixels, as `Terrain.from_tiles` takes them."""
        return [image.mask(threshold) for image in self]

    @cached_property
    def _plain(self) -> Atlas:
        return Atlas(self._pixels, False)

    @cached_property
    def _flipped(self) -> Atlas:
        return Atlas(self._pixels, True)

    def __len__(self) -> int:
        return len(self._pixels)

    def __getitem__(self, index: int) -> Image:
        return Image._adopt(self._pixels[operator.index(index)].copy())

    def __iter__(self) -> Iterator[Image]:
        return map(self.__getitem__, range(len(self)))

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self, TileSet._load, self._pixels)

    def _load(self, pixels: NDArray[np.uint32]) -> None:
        self._pixels = pixels

    def __repr__(self) -> str:
        return "<TileSet of {} tiles, {}x{}>".format(len(self), *self.tile_size)


class TileLayer(Tiling):
    """A (rows, columns) grid of indices into a tile set, with its corner at (0, 0).

    An index may carry `TileFlip` flags, and -1 is no tile. Drawing costs what is in view, however
    large the grid. `opacity`, `blend` and `mixing` are as for an actor. Every option but
    `threads` can be set later.
    """

    __slots__ = ()

    def __init__(
        self,
        tiles: TileSet | Iterable[Image],
        grid: ArrayLike,
        *,
        parallax: float | tuple[float, float] = 1,
        opacity: float = 1,
        blend: str = "normal",
        mixing: str = "alpha",
        outside: int | Literal["repeat"] = -1,
        substitutes: ArrayLike | None = None,
        threads: int | None = None,
    ) -> None:
        super().__init__(tiles if isinstance(tiles, TileSet) else TileSet(tiles), grid, threads)
        self.parallax, self.opacity, self.blend, self.mixing = parallax, opacity, blend, mixing
        self.outside, self.substitutes = outside, substitutes

    def to_array(self) -> NDArray[np.int64]:
        """The grid, as a new array."""
        return tile_codes.values_of(self._codes)

    def __reduce__(self) -> tuple[Any, ...]:
        names = "parallax", "opacity", "blend", "mixing", "outside", "substitutes"
        options = {name: getattr(self, name) for name in (*names, "threads")}
        return reduced(self, TileLayer.__init__, self.tiles, self.to_array(), **options)

    def __repr__(self) -> str:
        return f"<TileLayer of {self.columns}x{self.rows} cells>"
