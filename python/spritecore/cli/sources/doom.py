"""Doom's sets of sprites, and single pictures."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

import spritecore as sc
from spritecore import sheets
from spritecore._files import read_bytes

from ..text import listed
from .source import Facts, Source, sheet_of

if TYPE_CHECKING:
    from spritecore import doom


class DoomSet(Source):
    kind = "Doom sprites"
    ticks_per_second = 35

    def read(self) -> None:
        from spritecore import doom

        paths = filter(None, (self.options.iwad, self.path))
        self.sprites = doom.load(*paths, rules=self.options.rules, strict=False)
        for problem in self.sprites.problems:
            if problem.kind == "no-palette":
                raise sc.FormatError(f"{problem.file} has no PLAYPAL: name its game with --iwad")
            if problem.is_error and problem.kind in ("bad-file", "past-limit"):
                raise sc.FormatError(str(problem))

    def spelling(self, name: str) -> str:
        from spritecore.doom.names import canonical

        return canonical(name)

    def own_lumps(self) -> list[str]:
        lumps, iwad = self.sprites.lumps, self.options.iwad
        if iwad is None or iwad.samefile(self.path):
            return list(lumps)
        return [name for name in lumps if lumps.file_of(name) != str(iwad)]

    def whole_sheet(self) -> sheets.Sheet:
        names = filter(self.is_wanted, self.own_lumps())
        return sheet_of({name: self.sprites.lumps[name] for name in names}, 4)

    def facts(self) -> Facts:
        prefixes = dict.fromkeys(name[:4] for name in self.own_lumps())
        yield "sprites", f"{len(prefixes):,}: {listed(prefixes)}" if prefixes else 0
        if problems := self.sprites.problems:
            yield "problems", f"{len(problems):,}, which `spritecore check` lists"

    def animation(self, name: str | None) -> sc.Animation:
        """A name is a prefix, and then perhaps the frames and the rotation: TROO:ABCD:3."""
        if name is None:
            return super().animation(None)
        prefix, letters, rotation = f"{name}::".split(":")[:3]
        sprite = self.sprites[prefix]
        return sprite.animation(letters or sprite.frame_names, 4, rotation or 1)


class DoomPicture(Source):
    kind = "Doom picture"

    def read(self) -> None:
        if (colours := game_colours(self.options)) is None:
            raise ValueError(f"{self.path} has no colours of its own: add --iwad")
        self._sheet = sheet_of({self.path.stem: read_picture(self.path, colours.palette())})


def game_colours(options: argparse.Namespace) -> doom.Colours | None:
    return DoomSet(options.iwad, options).sprites.colours if options.iwad else None


def read_picture(path: Path, palette: sc.Palette | None) -> sc.Frame:
    from spritecore import doom

    try:
        return doom.decode(read_bytes(path), palette)
    except ValueError as error:
        raise type(error)(f"{path}: {error}") from None
