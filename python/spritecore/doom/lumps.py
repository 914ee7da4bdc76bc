"""`Lumps`: the pictures of a set, decoded on first use."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

import numpy as np

from spritecore_native.errors import FormatError, LimitError
from spritecore_native.palette import Palette

from ..frame import Frame
from ..image import Image
from .colours import NO_PALETTE, match_palette
from .names import INVISIBLE, canonical
from .pictures import image_and_offset
from .wads import Lump

Mirroring = Literal["reflect", "in-place", "about-pixel"]


class Lumps(Mapping[str, Frame]):
    """Frames by lump name, as stored. TNT1A0 resolves even when no file lists it."""

    def __init__(
        self,
        lumps: Iterable[Lump],
        palette: Palette | None,
        mirroring: Mirroring,
        is_paletted: bool,
    ) -> None:
        self._lumps = {lump.name: lump for lump in lumps}
        self._palette, self._mirroring, self._is_paletted = palette, mirroring, is_paletted
        # By place and not by name, so that entries which share their bytes share their frame.
        self._frames: dict[tuple[int, int, int], Frame] = {}
        self._matched: dict[Frame, Frame] = {}

    def __getitem__(self, name: str) -> Frame:
        key = self._key(name)
        if key == INVISIBLE:
            return Frame(Image.from_indexed([[0]], self._palette or np.zeros((1, 3), int), key=0))
        lump = self._lumps[key]
        place = lump.place
        return self._frames.get(place) or self._frames.setdefault(place, self._decode(lump))

    def _decode(self, lump: Lump) -> Frame:
        try:
            image, (x, y) = image_and_offset(lump.data, self._palette)
        except ValueError as error:
            kind = LimitError if isinstance(error, LimitError) else FormatError
            raise kind(f"{lump.file}, lump {lump.name}: {error}") from None
        if self._is_paletted and self._palette is not None:
            image = match_palette(image, self._palette)
        if self._mirroring == "reflect":
            return Frame(image, (x, y))
        flipped_x = x if self._mirroring == "in-place" else 1 - x - image.width
        return Frame(image, (x, y), flipped_offset=(flipped_x, -y - image.height))

    def indexed(self, name: str) -> Frame:
        """The frame in the game's palette, which a PNG needs if it is to be lit or translated."""
        frame = self[name]
        if self._palette is None:
            raise ValueError(NO_PALETTE)
        if frame.image.palette is not None:
            return frame
        if frame not in self._matched:
            self._matched[frame] = frame.replace(image=match_palette(frame.image, self._palette))
        return self._matched[frame]

    def file_of(self, name: str) -> str:
        """The file that the lump came from."""
        return self._lumps[self._key(name)].file

    def _key(self, name: str) -> str:
        return name if name in self._lumps or not isinstance(name, str) else canonical(name)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and (
            (key := self._key(name)) in self._lumps or key == INVISIBLE
        )

    def __iter__(self) -> Iterator[str]:
        return iter(self._lumps)

    def __len__(self) -> int:
        return len(self._lumps)

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_frames": {}, "_matched": {}}

    def __repr__(self) -> str:
        return f"<Lumps: {len(self):,}>"
