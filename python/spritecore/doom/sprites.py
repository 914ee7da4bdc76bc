"""The sprite lumps of a WAD."""

import struct
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from spritecore_native.palette import Palette

from .._files import PathLike
from ..frame import Frame
from .pictures import decode_picture


class Lumps(Mapping[str, Frame]):
    """Pictures by lump name, each decoded when first asked for."""

    def __init__(self, data: dict[str, bytes], palette: Palette) -> None:
        self._data, self._palette = data, palette
        self._frames: dict[str, Frame] = {}

    def __getitem__(self, name: str) -> Frame:
        if name not in self._frames:
            self._frames[name] = decode_picture(self._data[name], self._palette)
        return self._frames[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __len__(self) -> int:
        return len(self._data)


class SpriteSet:
    def __init__(self, lumps: Lumps) -> None:
        self.lumps = lumps


def load(path: PathLike) -> SpriteSet:
    wad = Path(path).read_bytes()
    count, start = struct.unpack_from("<2i", wad, 4)
    entries = [
        (name.partition(b"\0")[0].upper().decode("latin-1"), wad[position : position + size])
        for position, size, name in struct.iter_unpack("<2i8s", wad[start : start + 16 * count])
    ]
    names = [name for name, _ in entries]
    palette = Palette(np.frombuffer(dict(entries)["PLAYPAL"], np.uint8, 768).reshape(256, 3))
    sprites = entries[names.index("S_START") + 1 : names.index("S_END")]
    return SpriteSet(Lumps(dict(sprites), palette))
