"""PLAYPAL, COLORMAP, player colours and the fall of light with distance."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spritecore_native import arguments
from spritecore_native.errors import FormatError
from spritecore_native.making import reduced
from spritecore_native.palette import Palette, as_palette, nearest_indices

from ..image import Image

INVULNERABILITY_ROW, GOGGLES_ROW, FUZZ_ROW = 32, 1, 6
NO_PALETTE = (
    "no file has a PLAYPAL: pass the game's IWAD first, such as doom2.wad or freedoom2.wad "
    "(spritecore.doom.load also takes palette=)"
)
_GREEN = 112
_PLAYER_RAMPS = (_GREEN, 96, 64, 32)


class Colours:
    """A game's palettes and light rows, from the bytes of its PLAYPAL and COLORMAP. Immutable."""

    def __init__(self, playpal: bytes, colormap: bytes = b"") -> None:
        self._lumps = bytes(memoryview(playpal)), bytes(memoryview(colormap))
        if len(playpal) < 768:
            raise FormatError(f"a palette takes 768 bytes, but PLAYPAL has {len(playpal)}")
        self._playpal = _rows(self._lumps[0], 768).reshape(-1, 256, 3)
        self._colormap = _rows(self._lumps[1], 256)
        self._made: dict[tuple[int, int | None, int], Palette] = {}

    @property
    def playpal(self) -> NDArray[np.uint8]:
        """(palettes, 256, 3), read-only."""
        return self._playpal

    @property
    def colormap(self) -> NDArray[np.uint8]:
        """(rows, 256), read-only. It has no rows if no file had a COLORMAP."""
        return self._colormap

    def row(self, light: int) -> NDArray[np.uint8]:
        """The index that each index becomes in a COLORMAP row."""
        if not len(self._colormap):
            raise ValueError("light needs a COLORMAP, and none was loaded: pass the IWAD first")
        return self._colormap[arguments.whole("light", light, 0, len(self._colormap) - 1, False)]  # type: ignore[no-any-return]

    def palette(self, number: int = 0, *, light: int | None = None, player: int = 1) -> Palette:
        """For `palette=` in the core: a player's colours, then a COLORMAP row, then a palette."""
        key = (
            arguments.whole("the palette's number", number, 0, len(self._playpal) - 1, False),
            None if light is None else arguments.whole("light", light, 0, 255, False),
            arguments.whole("player", player, 1, len(_PLAYER_RAMPS), False),
        )
        if key not in self._made:
            indices = translation(player)
            lit = indices if light is None else self.row(light)[indices]
            self._made[key] = Palette(self._playpal[key[0], lit])
        return self._made[key]

    def __eq__(self, other: object) -> bool:
        return self._lumps == other._lumps if isinstance(other, Colours) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._lumps)

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self, Colours.__init__, *self._lumps)

    def __repr__(self) -> str:
        return f"<Colours of {len(self._playpal)} palettes and {len(self._colormap)} light rows>"


def _rows(data: bytes, length: int) -> NDArray[np.uint8]:
    return np.frombuffer(data, np.uint8, len(data) // length * length).reshape(-1, length)


def translation(player: int) -> NDArray[np.uint8]:
    """The index that each index becomes for player 1 (green), 2 (grey), 3 (brown) or 4 (red)."""
    ramp = _PLAYER_RAMPS[arguments.whole("player", player, 1, len(_PLAYER_RAMPS), False) - 1]
    indices = np.arange(256, dtype=np.uint8)
    indices[_GREEN : _GREEN + 16] = range(ramp, ramp + 16)
    return indices


def scale_at(distance: float, view_width: float = 320) -> float:
    """How large a thing is drawn at a distance along the line of sight, in a view of 90 degrees."""
    half_view = arguments.finite("view_width", view_width) / 2
    if half_view <= 0 or arguments.finite("distance", distance) <= 0:
        raise ValueError(f"distance and view_width must be above 0, got {distance}, {view_width}")
    return half_view / distance


def light_row(
    sector_light: int,
    scale: float = 1,
    *,
    extra_light: int = 0,
    full_bright: bool = False,
    fixed: int | None = None,
) -> int:
    """The COLORMAP row for a thing that is drawn at `scale` in a view 320 pixels wide."""
    level = arguments.whole("sector_light", sector_light, -(1 << 15), 1 << 15, False) >> 4
    level += arguments.whole("extra_light", extra_light, -(1 << 15), 1 << 15, False)
    nearness = math.floor(min(47, 16 * arguments.number("scale", scale, 0, 1e18, False)))
    if fixed is not None:
        return arguments.whole("fixed", fixed, 0, 255, False)
    if arguments.truth("full_bright", full_bright):
        return 0
    return min(max(4 * (15 - min(max(level, 0), 15)) - nearness // 2, 0), 31)


def match_palette(image: Image, palette: Palette | ArrayLike) -> Image:
    """An indexed image in the nearest colours of a palette. Alpha under 128 becomes clear."""
    arguments.instance("image", image, Image)
    target = as_palette(palette)
    if image.palette == target:
        return image
    indices = nearest_indices(image._pixels, target)
    return Image.from_indexed(indices, target, solid=image._pixels >> 24 >= 128)
