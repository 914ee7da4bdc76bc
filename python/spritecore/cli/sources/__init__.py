"""Every kind of file that we read, as frames and as a few facts."""

from __future__ import annotations

import argparse
import errno
import os
from pathlib import Path

from spritecore import n64

from ..options import colour, numbers
from .doom import DoomPicture, DoomSet, game_colours
from .hud import HudMod, HudScript, HudSource, hud_mod
from .plain import IMAGES, TEXTURES, Atlas, Picture, SpriteFile, Texture, check_row, texture_format
from .source import Facts, Source
from .verge import Character, Map, TileSet

__all__ = [
    "IMAGES",
    "KINDS",
    "TEXTURES",
    "Character",
    "DoomSet",
    "Facts",
    "HudMod",
    "HudScript",
    "HudSource",
    "Map",
    "Picture",
    "Source",
    "SpriteFile",
    "add_options",
    "check_row",
    "game_colours",
    "kind_of",
    "load",
    "texture_format",
]

KINDS: dict[str, type[Source]] = {
    **dict.fromkeys(IMAGES, Picture),
    ".json": Atlas,
    ".sprites": SpriteFile,
    **dict.fromkeys((".chr", ".mak"), Character),
    ".vsp": TileSet,
    ".map": Map,
    **dict.fromkeys((".wad", ".pk3", ".zip"), DoomSet),
    ".lmp": DoomPicture,
    ".hs": HudScript,
    **dict.fromkeys((".bin", *TEXTURES), Texture),
}


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading files").add_argument
    add("--only", nargs="+", action="extend", metavar="NAME", help="frames to keep, as 'TROO*'")
    add("--cell", type=numbers(2, 1), metavar="WxH", help="cut an image into a grid of frames")
    add("--key", type=colour, metavar="COLOUR", help="an image's colour to make clear, as ff00ff")
    add("--iwad", type=Path, metavar="FILE", help="the Doom game that a mod goes over")
    add(
        "--rules",
        type=str.lower,
        choices=["ports", "boom", "vanilla"],
        default="ports",
        help="whose rules to read Doom sprites by (default: ports)",
    )
    add("--root", type=Path, metavar="FOLDER", help="a map's game, or a HUD script's mod")
    add(
        "--raw",
        type=str.lower,
        choices=[*n64.FORMATS, "hud"],
        help="what a .bin holds: an N64 texture, or an assembled HUD script",
    )
    add("--size", type=numbers(2, 1), metavar="WxH", help="an N64 texture's size")
    add("--palette", type=Path, metavar="FILE", help="its palette (default: the .pal beside it)")


def kind_of(path: Path, options: argparse.Namespace) -> type[Source]:
    if not path.exists():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
    if path.is_dir():
        return HudMod if hud_mod(path) else DoomSet
    kind = KINDS.get(path.suffix.lower(), Texture if options.raw else None)
    if kind is None:
        raise ValueError(f"{path}: its name must end in one of {' '.join(KINDS)}")
    return HudScript if kind is Texture and texture_format(path, options) == "hud" else kind


def load(path: Path, options: argparse.Namespace) -> Source:
    return kind_of(path, options)(path, options)
