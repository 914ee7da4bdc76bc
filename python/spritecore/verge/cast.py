"""The characters of a level, as tables from which all entities' frames are chosen at once."""

from __future__ import annotations

from functools import cached_property
from typing import Any, NamedTuple

from spritecore_native.gaits import Gaits

from ..frame import FrameSet
from .character import FACINGS, Character


class Tables(NamedTuple):
    frames: FrameSet
    """Those of every character, end to end."""
    gaits: Gaits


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
                timeline = character._timelines[facing]
                walks.append((character.idle[facing], len(step_ends), len(timeline.ends)))
                step_frames += timeline.frames
                step_ends += timeline.ends
        return Tables(FrameSet(frames), Gaits(extents, walks, step_frames, step_ends))

    def __getstate__(self) -> list[Character | None]:
        return self.characters

    def __setstate__(self, characters: list[Character | None]) -> None:
        self.characters = characters
        self._numbers = {character: number for number, character in enumerate(characters)}
