"""`Image`: immutable pixels."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spritecore_native import arguments

from .mask import Mask
from .palette import Palette, as_palette

if TYPE_CHECKING:
    from .frame import Frame

Colour = Sequence[int]


class Image:
    """RGBA pixels with straight alpha. An indexed image also keeps its indices and palette."""

    _pixels: NDArray[np.uint32]
    """(height, width), contiguous and read-only."""
    _indices: NDArray[np.uint8] | None
    """Flat, with three spare bytes at the end for vector loads."""
    _palette: Palette | None

    def __init__(self) -> None:
        raise TypeError("make an Image with Image.open, .from_array, .from_pil or .from_indexed")

    @classmethod
    def _adopt(
        cls,
        pixels: NDArray[np.uint32],
        indices: NDArray[np.uint8] | None = None,
        palette: Palette | None = None,
    ) -> Self:
        """Take arrays that nobody else holds, without a copy or a check."""
        image = cls.__new__(cls)
        pixels.flags.writeable = False
        image._pixels, image._indices, image._palette = pixels, indices, palette
        return image

    @classmethod
    def from_array(cls, rgba: ArrayLike, *, key: Colour | None = None) -> Self:
        """Copy a (height, width, 4) or (height, width, 3) array. Colour `key` becomes clear."""
        channels = _bytes("rgba", rgba)
        if channels.ndim != 3 or channels.shape[2] not in (3, 4):
            raise ValueError(
                f"rgba must have the shape (height, width, 3 or 4), got {channels.shape}"
            )
        width, height = arguments.size(channels.shape[1], channels.shape[0])
        copy = np.full((height, width, 4), 255, np.uint8)
        copy[..., : channels.shape[2]] = channels
        pixels = copy.view(np.uint32).reshape(height, width)
        if key is not None:
            pixels[pixels & 0xFFFFFF == arguments.colour("key", key) & 0xFFFFFF] = 0
        return cls._adopt(pixels)

    @classmethod
    def from_indexed(
        cls,
        indices: ArrayLike,
        palette: Palette | ArrayLike,
        *,
        key: int | None = None,
        solid: ArrayLike | None = None,
    ) -> Self:
        """From (height, width) indices. Pixels of index `key`, or not in `solid`, become clear."""
        grid, colours = _bytes("indices", indices), as_palette(palette)
        if grid.ndim != 2:
            raise ValueError(f"indices must have the shape (height, width), got {grid.shape}")
        arguments.size(grid.shape[1], grid.shape[0])
        shown = np.ones(grid.shape, bool) if solid is None else np.array(solid, bool)
        if shown.shape != grid.shape:
            raise ValueError(f"solid must have the shape {grid.shape}, got {shown.shape}")
        if key is not None:
            shown &= grid != arguments.whole("key", key, 0, 255, False)
        if (highest := int(grid.max(initial=0, where=shown))) >= len(colours):
            raise ValueError(f"indices go up to {highest}, in a palette of {len(colours)} colours")
        padded = np.zeros(grid.size + 3, np.uint8)
        padded[: grid.size] = grid.ravel()
        pixels = np.ascontiguousarray(np.where(shown, colours._pixels[grid], np.uint32(0)))
        return cls._adopt(pixels, padded, colours)

    @property
    def width(self) -> int:
        return int(self._pixels.shape[1])

    @property
    def height(self) -> int:
        return int(self._pixels.shape[0])

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def palette(self) -> Palette | None:
        return self._palette

    @property
    def indices(self) -> NDArray[np.uint8] | None:
        """A new (height, width) array, or None if the image is not indexed."""
        if self._indices is None:
            return None
        return self._indices[: self._pixels.size].reshape(self._pixels.shape).copy()

    def to_array(self) -> NDArray[np.uint8]:
        """A new (height, width, 4) array of RGBA."""
        return self._pixels.copy().view(np.uint8).reshape(self.height, self.width, 4)

    def mask(self, threshold: int = 128) -> Mask:
        """The pixels whose alpha is at least the threshold."""
        least = arguments.whole("threshold", threshold, 0, 255, False)
        return Mask(self.width, self.height)._fill_from_alpha(self._pixels, least)

    @cached_property
    def _frame(self) -> Frame:
        """The image as a frame that starts at the position and flips in place."""
        from .frame import Frame

        return Frame(self, flipped_offset=(0, 0))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Image):
            return NotImplemented
        return self is other or (
            np.array_equal(self._pixels, other._pixels)
            and self._palette == other._palette
            and np.array_equal(self._indices, other._indices)  # type: ignore[arg-type]
        )

    @cached_property
    def _hash(self) -> int:
        return hash((self.size, self._pixels.tobytes()))

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self)._adopt, (self._pixels, self._indices, self._palette)

    def __repr__(self) -> str:
        return f"<Image {self.width}x{self.height}{'' if self._palette is None else ', indexed'}>"


def _bytes(name: str, values: ArrayLike) -> NDArray[np.uint8]:
    if isinstance(values, np.ndarray) and values.dtype == np.uint8:
        return values
    return arguments.wholes(name, values, 0, 255, False).astype(np.uint8)
