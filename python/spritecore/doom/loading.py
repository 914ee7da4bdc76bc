"""Loading files in order, and listing what is wrong with them."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from typing import get_args

from numpy.typing import ArrayLike

from spritecore_native import arguments
from spritecore_native.errors import FormatError
from spritecore_native.palette import Palette, as_palette

from .._files import PathLike
from .archives import open_source
from .colours import NO_PALETTE, Colours
from .lumps import Lumps, Mirroring
from .merging import merge
from .pictures import image_and_offset, is_png
from .problems import Log, Problem
from .ranges import Rules, sprite_lumps
from .sprite_set import SpriteSet
from .wads import Directory, Lump


def load(
    *paths: PathLike,
    rules: Rules = "ports",
    mirroring: Mirroring | None = None,
    palette: Palette | ArrayLike | None = None,
    paletted: bool = False,
    strict: bool = True,
) -> SpriteSet:
    """The sprites of WADs, PK3s and folders, later ones over earlier. Pictures decode on first use.

    rules: whose way of finding, merging and checking sprites to follow.
    mirroring: where a mirrored rotation goes. By default "reflect" under ports, else "in-place".
    palette: 256 colours to use in place of PLAYPAL.
    paletted: whether to put PNGs in the nearest colours of the palette, so that they can be lit.
    strict: whether an error raises. If not it is kept in `problems`, and what is missing is blank.
    """
    if mirroring is None:
        mirroring = "reflect" if rules == "ports" else "in-place"
    arguments.choice("mirroring", mirroring, get_args(Mirroring))
    log = Log()
    lumps, colours = _read(paths, rules, palette, log)
    named, frames = merge(lumps, rules, log)
    _check_palette(named, colours, paletted, log)
    if strict:
        log.raise_first_error()
    pictures = Lumps(named, colours.palette() if colours else None, mirroring, paletted)
    return SpriteSet(rules, pictures, tuple(log), colours, frames)


def validate(
    *paths: PathLike, rules: Rules = "ports", palette: Palette | ArrayLike | None = None
) -> list[Problem]:
    """Every error and warning. Unlike `load`, it decodes each picture, overridden ones included."""
    log = Log()
    lumps, colours = _read(paths, rules, palette, log)
    named, _ = merge(lumps, rules, log)
    _check_palette(named, colours, False, log)
    any_palette = Colours(bytes(768)).palette()
    faults: dict[tuple[int, int, int], ValueError | None] = {}
    for lump in named:
        if lump.place not in faults:
            try:
                image_and_offset(lump.data, any_palette)
                faults[lump.place] = None
            except ValueError as error:
                faults[lump.place] = error.with_traceback(None)
        if fault := faults[lump.place]:
            log.caught(lump.file, lump.name, "bad-picture", fault)
    return list(log)


def _read(
    paths: Sequence[PathLike], rules: Rules, palette: Palette | ArrayLike | None, log: Log
) -> tuple[list[Lump], Colours | None]:
    arguments.choice("rules", rules, get_args(Rules))
    if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
        raise TypeError(f"pass one or more paths, each as an argument of its own, got {paths!r}")
    if "" in paths:
        raise ValueError("a path cannot be empty")
    with ExitStack() as files:
        directories = [found for path in paths for found in open_source(path, files, log)]
        return sprite_lumps(directories, rules, log), _colours(directories, palette, log)


def _newest(directories: Sequence[Directory], name: str) -> Lump | None:
    for directory in reversed(directories):
        if name in directory.names:
            return directory.read([len(directory.names) - 1 - directory.names[::-1].index(name)])[0]
    return None


def _colours(
    directories: Sequence[Directory], palette: Palette | ArrayLike | None, log: Log
) -> Colours | None:
    colormap = _newest(directories, "COLORMAP")
    rows = bytes(colormap.data) if colormap else b""
    if palette is not None:
        if len(given := as_palette(palette)) != 256:
            raise ValueError(f"palette must have 256 colours, got {len(given)}")
        return Colours(given.to_array()[:, :3].tobytes(), rows)
    if playpal := _newest(directories, "PLAYPAL"):
        try:
            return Colours(bytes(playpal.data), rows)
        except FormatError as error:
            log.caught(playpal.file, playpal.name, "bad-file", error)
    return None


def _check_palette(lumps: list[Lump], colours: Colours | None, paletted: bool, log: Log) -> None:
    needy = (lump for lump in lumps if paletted or not is_png(lump.data))
    if colours is None and (lump := next(needy, None)):
        log.error(lump.file, lump.name, "no-palette", f"needs a palette, but {NO_PALETTE}")
