"""`Palette`: the colours of an indexed image."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import arguments


class Palette:
    """Up to 256 colours, from an (n, 3) or (n, 4) array of channels. Immutable."""

    __module__ = "spritecore"
    __slots__ = ("_hash", "_length", "_pixels")

    def __init__(self, colours: Palette | ArrayLike) -> None:
        values = colours.to_array() if isinstance(colours, Palette) else colours
        channels = arguments.wholes("palette", values, 0, 255, False)
        if channels.ndim != 2 or channels.shape[1] not in (3, 4) or not 0 < len(channels) <= 256:
            raise ValueError(
                f"palette must have 1 to 256 rows of 3 or 4 channels, got shape {channels.shape}"
            )
        # Always 256 entries, so that no index can read past the end. The spare ones are clear.
        table = np.zeros((256, 4), np.uint8)
        table[: len(channels), 3] = 255
        table[: len(channels), : channels.shape[1]] = channels
        table.flags.writeable = False
        self._pixels: NDArray[np.uint32] = table.view(np.uint32).reshape(256)
        self._length = len(channels)
        self._hash = hash(table.tobytes())

    def to_array(self) -> NDArray[np.uint8]:
        """A new (n, 4) array of RGBA."""
        return self._pixels[: self._length].view(np.uint8).reshape(-1, 4).copy()

    def __len__(self) -> int:
        return self._length

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Palette):
            return NotImplemented
        return len(self) == len(other) and np.array_equal(self._pixels, other._pixels)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Palette, (self.to_array(),)

    def __repr__(self) -> str:
        return f"<Palette of {self._length} colours>"


def as_palette(colours: Palette | ArrayLike) -> Palette:
    return colours if isinstance(colours, Palette) else Palette(colours)
