"""`Source`: what every kind of file has to offer the commands."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

import spritecore as sc
from spritecore import sheets

from ..text import listed

Facts = Iterator[tuple[str, object]]


def sheet_of(frames: dict[str, sc.Frame], ticks: float = 6) -> sheets.Sheet:
    return sheets.Sheet(sc.FrameSet(frames.values()), tuple(frames), (ticks,) * len(frames))


class Source:
    """A file. Subclasses read it at once, and make pictures only when `sheet` is wanted."""

    kind = ""
    ticks_per_second = 60

    def __init__(self, path: Path, options: argparse.Namespace) -> None:
        self.path, self.options = path, options
        self.read()

    def read(self) -> None:
        raise NotImplementedError

    def files(self) -> list[Path]:
        """The file itself, and those beside it that hold its art."""
        return [self.path]

    def facts(self) -> Facts:
        return iter(())

    def whole_sheet(self) -> sheets.Sheet:
        return self._sheet

    _sheet: sheets.Sheet

    def is_wanted(self, name: str) -> bool:
        # Real names hold brackets, which a pattern would take for a set of letters.
        text, patterns = self.spelling(name), map(self.spelling, self.options.only or "*")
        return any(text == each or fnmatchcase(text, each) for each in patterns)

    def spelling(self, name: str) -> str:
        return name.lower()

    @cached_property
    def sheet(self) -> sheets.Sheet:
        """The frames that --only chooses, and the animations that need no others."""
        whole = self.whole_sheet()
        if not self.options.only:
            return whole
        kept = [index for index, name in enumerate(whole.names) if self.is_wanted(name)]
        if not kept:
            choices = f": it has {listed(whole.names)}" if whole.names else ""
            raise ValueError(f"no frame of {self.path} matches --only{choices}")
        frames = sc.FrameSet(whole.frames[index] for index in kept)
        known = set(map(id, frames))
        return replace(
            whole,
            frames=frames,
            names=tuple(whole.names[index] for index in kept),
            durations=tuple(whole.durations[index] for index in kept),
            animations={
                name: each
                for name, each in whole.animations.items()
                if known.issuperset(map(id, each.frames))
            },
        )

    def animation(self, name: str | None) -> sc.Animation:
        """One by its name, or else every frame in turn."""
        if name is None:
            if not self.sheet.frames:
                raise ValueError(f"{self.path} has no frames")
            return self.sheet.animation()
        animations = self.sheet.animations
        for known in sorted(animations, key=lambda known: known != name):
            if known.lower() == name.lower():
                return animations[known]
        choices = listed(animations) or "none"
        raise ValueError(f"{self.path} has no animation {name!r}: it has {choices}")
