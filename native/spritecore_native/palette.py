"""`Palette`: the colours of an indexed image."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import arguments, c
from .signatures import OfInit


class Palette:
    """Up to 256 colours, from an (n, 3) or (n, 4) array of channels. Immutable."""

    __slots__ = ("_colours", "_length", "_pixels", "_table")
    __signature__ = OfInit()

    def __init__(self, colours: Palette | ArrayLike) -> None:
        """A palette of its own copy of the colours."""
        i: c.i64
        channel: c.i64
        if getattr(self, "_pixels", None) is not None:
            raise TypeError("a palette cannot be changed")
        values = colours.to_array() if isinstance(colours, Palette) else colours
        channels = arguments.wholes("palette", values, 0, 255, False)
        if channels.ndim != 2 or channels.shape[1] not in (3, 4) or not 0 < len(channels) <= 256:
            raise ValueError(
                f"palette must have 1 to 256 rows of 3 or 4 channels, got shape {channels.shape}"
            )
        # Always 256 entries, so that no index can read past the end. The spare ones are clear.
        draft = bytearray(1024)
        table: c.Bytes = c.bytes_of(draft)
        given: c.Longs = c.longs_of(channels)
        depth: c.i64 = channels.shape[1]
        self._length: c.i64 = len(channels)
        for i in range(self._length):
            for channel in range(4):
                table[4 * i + channel] = given[depth * i + channel] if channel < depth else 255
        self._table = bytes(draft)
        self._colours: c.Pixels = c.pixels_of(self._table)
        self._pixels: NDArray[np.uint32] = np.frombuffer(self._table, np.uint32)

    def to_array(self) -> c.Array:
        """A new (n, 4) array of RGBA."""
        return self._pixels[: self._length].view(np.uint8).reshape(-1, 4).copy()

    def __len__(self) -> int:
        return self._length

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, Palette):
            return NotImplemented
        theirs: Palette = other
        return self._length == theirs._length and self._table == theirs._table

    def __hash__(self) -> int:
        return hash(self._table)

    def __reduce__(self) -> tuple[Any, ...]:
        return Palette, (self.to_array(),)

    def __repr__(self) -> str:
        return f"<Palette of {self._length} colours>"


def as_palette(colours: Any) -> Palette:
    palette: Palette = colours if isinstance(colours, Palette) else Palette(colours)
    if not palette._length:
        raise AttributeError("this Palette has no colours: its __init__ has not run")
    return palette


def nearest_indices(pixels: NDArray[np.uint32], palette: Palette) -> NDArray[np.uint8]:
    """For each pixel, the first of a palette's nearest colours. Alpha plays no part."""
    from . import textures  # Here, since few programs need it.

    opaque = np.uint32(0xFF00_0000)
    colours = palette._pixels[: len(palette)] | opaque
    indices: NDArray[np.uint32] = textures.match(pixels | opaque, colours.tobytes())
    return indices.astype(np.uint8)
