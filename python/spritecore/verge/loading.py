"""Finds and reads everything that a map names."""

from __future__ import annotations

import warnings
from functools import cache
from pathlib import Path

from spritecore_native.errors import FormatError

from .._files import Finder, PathLike
from .character import load_chr
from .level import Level
from .mapfile import load_map_file
from .reading import find_file
from .vsp import load_vsp


def load_map(path: PathLike, *, root: PathLike | None = None, seed: int = 0) -> Level:
    """Read a MAP with its VSP and its entities' CHRs.

    root: the game's folder, from which CHRs are named. By default, the map's own.
    An entity whose CHR is not found has no character, and a warning names the file.
    """
    file, folder = load_map_file(path), Path(path).parent
    if (vsp_path := find_file(folder, file.vsp_name)) is None:
        raise FormatError(f"{path}, byte 270: its tile set {file.vsp_name!r} is not in {folder}")
    game, finder = folder if root is None else Path(root), Finder()
    names = {record.chr_name for record in file.entities}
    paths = {name: find_file(game, name, finder) for name in names}
    if missing := sorted(name for name, found in paths.items() if name and not found):
        message = f"{path}: {', '.join(missing)} not found in {game}, and so not drawn; pass root="
        warnings.warn(message, stacklevel=2)
    load_once = cache(load_chr)
    characters = {name: load_once(found.resolve()) for name, found in paths.items() if found}
    return Level(file, load_vsp(vsp_path), characters, seed=seed)
