"""`Sprite`: the frames of a thing, from every side."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from spritecore_native.bearings import SECTORS, Views

from ..animation import Animation, Mode
from ..frame import Frame, FrameSet
from .lumps import Lumps
from .merging import Sides, View
from .names import ROTATIONS, canonical


class Sprite(Views):
    """One prefix, whose frames are named by letter, or several, whose frames are like "TROOA".

    A frame may be given by name or by number. `choose` and `choose_many` give what an actor that
    was spawned with `frames` needs as `frame` and `flip_x`.
    """

    def __init__(self, name: str, sides: Mapping[str, Sides | None], lumps: Lumps) -> None:
        self._name, self._sides, self._lumps = name, dict(sides), lumps
        shown = (lump for frame in sides.values() if frame for lump, _ in frame.views)
        self._numbers = {lump: number for number, lump in enumerate(dict.fromkeys(shown), 1)}
        table = np.zeros((len(sides), SECTORS), np.int32)
        for row, frame in zip(table, sides.values(), strict=True):
            if frame:
                row[:] = [2 * self._numbers[lump] + flip for lump, flip in frame.by_sector()]
        self._by_number = list(sides.values())
        super().__init__(table, {label: number for number, label in enumerate(sides)})

    @property
    def name(self) -> str:
        return self._name

    @property
    def frame_names(self) -> tuple[str, ...]:
        """The frames that have pictures."""
        return tuple(label for label, frame in self._sides.items() if frame)

    @property
    def lump_names(self) -> tuple[str, ...]:
        """The lump behind each of `frames`."""
        return tuple(self._numbers)

    @cached_property
    def frames(self) -> FrameSet:
        """Each picture that some side of some frame shows, as stored."""
        return FrameSet(self._lumps[name] for name in self._numbers)

    def angles(self, frame: str | int) -> int:
        """From how many sides a frame is drawn: 1, 8 or 16."""
        return self._sides_of(frame).angles

    def view(self, frame: str | int, rotation: str | int = 1) -> View:
        """The lump for a rotation from 1 to 9 or "A" to "G", and whether it is mirrored."""
        sides, turn = self._sides_of(frame), str(rotation).upper()
        if turn == "0" and sides.angles == 1:
            return sides.views[0]
        if len(turn) != 1 or turn not in ROTATIONS:
            raise ValueError(f"rotation must be 1 to 9 or 'A' to 'G', got {rotation!r}")
        return sides.views[ROTATIONS.index(turn)]

    def picture(self, frame: str | int, rotation: str | int = 1) -> Frame:
        """The frame as it is seen, mirrored already if it must be."""
        name, is_mirrored = self.view(frame, rotation)
        if is_mirrored and name not in self._mirrored:
            self._mirrored[name] = _mirrored(self._lumps[name])
        return self._mirrored[name] if is_mirrored else self._lumps[name]

    def animation(
        self,
        frames: Iterable[str | int],
        durations: ArrayLike = 1,
        rotation: str | int = 1,
        mode: Mode = "loop",
    ) -> Animation:
        """Frames such as "AABBCCDD" in turn, from one side. Doom runs at 35 tics a second."""
        return Animation([self.picture(frame, rotation) for frame in frames], durations, mode)

    @cached_property
    def _mirrored(self) -> dict[str, Frame]:
        return {}

    def _sides_of(self, frame: str | int) -> Sides:
        sides = self._by_number[self.number(frame)]
        assert sides is not None
        return sides

    def _respelt(self, name: str) -> str:
        return canonical(name)

    def _missing(self, frame: Any) -> KeyError:
        names = self.frame_names
        known = f": it has {' '.join(names)}" if len(names) < 40 else ""
        return KeyError(f"{self._name} has no frame {frame!r}{known}")

    def __reduce__(self) -> tuple[Any, ...]:
        return Sprite, (self._name, self._sides, self._lumps)

    def __repr__(self) -> str:
        return f"<Sprite {self._name} of {len(self.frame_names)} frames>"


def _mirrored(frame: Frame) -> Frame:
    (x, y), (flipped_x, flipped_y) = frame.offset, frame.flipped_offset
    return Frame(frame.image.flip(x=True), (flipped_x, y), flipped_offset=(x, flipped_y))
