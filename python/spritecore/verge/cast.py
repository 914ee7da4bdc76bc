"""The characters of a level, as tables from which all entities' frames are chosen at once."""

from __future__ import annotations

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spritecore_native import walk_records as w
from spritecore_native.walkers import Walkers

from ..frame import FrameSet
from .character import FACINGS, Character

Numbers = NDArray[np.int64]


class Tables(NamedTuple):
    frames: FrameSet
    """Those of every character, end to end."""
    extents: Numbers
    """For each character: its first frame, its frame count, and a frame's offset and size."""
    walks: Numbers
    """For each character and facing: the idle frame, and the start and length of its timeline."""
    step_frames: Numbers
    step_ends: Numbers
    """All timelines, end to end."""


class Cast:
    """Number 0 stands for no character."""

    def __init__(self) -> None:
        self.characters: list[Character | None] = [None]
        self._numbers: dict[Character | None, int] = {None: 0}

    def number_of(self, character: Character | None) -> int:
        if not isinstance(character, Character | None):
            raise TypeError(f"character must be a Character or None, got {character!r}")
        if character not in self._numbers:
            self._numbers[character] = len(self.characters)
            self.characters.append(character)
            vars(self).pop("tables", None)
        return self._numbers[character]

    @cached_property
    def tables(self) -> Tables:
        frames: list[Any] = []
        extents, walks, step_frames, step_ends = [(0,) * 6], [(0, 0, 1)] * 4, [0], [1]
        for character in filter(None, self.characters):
            count, offset = len(character.frames), character.frames[0].offset
            extents.append((len(frames), count, *offset, *character.size))
            frames += character.frames
            for facing in FACINGS:
                timeline, start = character._timelines[facing], step_ends[-1]
                walks.append((character.idle[facing], start, timeline.ends[-1]))
                step_frames += timeline.frames
                step_ends += [start + end for end in timeline.ends]
        return Tables(FrameSet(frames), *map(np.array, (extents, walks, step_frames, step_ends)))

    def frames_of(self, walkers: Walkers, indices: Numbers | list[int]) -> Numbers:
        """The frame of its character that each entity shows. Followers keep step with the head."""
        rows = walkers.table_storage[indices]
        heads = walkers.table_storage[rows[:, w.HEAD]]
        is_moving = heads[:, w.STEPPED_UNTIL] > walkers.time
        is_moving |= heads[:, w.X] != heads[:, w.TARGET_X]
        is_moving |= heads[:, w.Y] != heads[:, w.TARGET_Y]
        idle, start, length = self.tables.walks[4 * rows[:, w.CHARACTER] + rows[:, w.FACING]].T
        steps = self.tables.step_ends.searchsorted(start + heads[:, w.STEPS] % length, "right")
        frames = np.where(is_moving, self.tables.step_frames[steps], idle)
        return np.where(rows[:, w.SHOWN] < 0, frames, rows[:, w.SHOWN])

    def __getstate__(self) -> list[Character | None]:
        return self.characters

    def __setstate__(self, characters: list[Character | None]) -> None:
        self.characters = characters
        self._numbers = {character: number for number, character in enumerate(characters)}
