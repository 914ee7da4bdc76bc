"""`spritecore convert`: the frames of one kind of file, as another."""

from __future__ import annotations

import argparse
import json
import os
import re
import warnings
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import spritecore as sc
from spritecore import n64
from spritecore._files import replacing

from . import atlas, render, sources
from .layout import extent, image_box
from .options import add_force, check_suffix, new_file
from .text import counted, listed, printable


def add_to(commands: Any) -> None:
    parser = commands.add_parser(
        "convert",
        help="convert between images, sheets, sprite files, CHRs, WADs and N64 textures",
        description="The input is anything that `inspect` reads. The output is a folder of PNGs "
        f"if it ends in a slash, and otherwise one of {' '.join(WRITERS)}",
    )
    parser.set_defaults(run=run)
    parser.add_argument("file", type=Path, metavar="INPUT")
    parser.add_argument("output", metavar="OUTPUT")
    parser.add_argument("--prefix", metavar="NAME", help="four letters to name a WAD's lumps by")
    add_force(parser)
    sources.add_options(parser)


def run(options: argparse.Namespace) -> None:
    output = Path(options.output)
    is_folder = options.output.endswith(("/", os.sep)) or output.is_dir()
    if not is_folder:
        check_suffix(output, [*WRITERS, "/"])
    source = sources.load(options.file, options)
    if not source.sheet.frames:
        raise ValueError(f"{source.path} has no frames")
    with Job(source, output) as job:
        (Job.folder if is_folder else WRITERS[output.suffix.lower()])(job)
    written = output if is_folder else listed(job.claimed)
    print(printable(f"Wrote {counted(len(source.sheet), 'frame')} to {written}"))


class Job(ExitStack):
    """One conversion. It claims all its files before it writes one, and removes them on failure."""

    def __init__(self, source: sources.Source, output: Path) -> None:
        super().__init__()
        self.source, self.sheet, self.options = source, source.sheet, source.options
        self.output = output
        self.claimed: list[Path] = []
        self.inputs = source.files()

    def is_input(self, path: Path) -> bool:
        return path.exists() and any(map(path.samefile, self.inputs))

    def claim(self, path: Path | None = None) -> Path:
        # Not even --force means that, for a file that the user did not name.
        if path and self.is_input(path) and not self.is_input(self.output):
            raise ValueError(
                f"{path} belongs to the input: choose an output other than {self.output}"
            )
        target = path or self.output
        self.claimed.append(self.enter_context(new_file(target, "", force=self.options.force)))
        return target

    def only_frame(self) -> sc.Frame:
        if len(self.sheet) > 1:
            raise ValueError(
                f"{self.output} holds one frame, and {self.source.path} has {len(self.sheet):,}: "
                "choose one with --only, or write a .json, a .gif or a folder/"
            )
        return self.sheet.frames[0]

    def folder(self) -> None:
        self.output.mkdir(parents=True, exist_ok=True)
        named = zip(self.sheet.names, self.sheet.frames, strict=True)
        frames = [(name, frame) for name, frame in named if min(frame.image.size)]
        paths = [self.claim(self.output / name) for name in file_names([n for n, _ in frames])]
        for path, (_, frame) in zip(paths, frames, strict=True):
            _save_png(path, frame)

    def image(self) -> None:
        suffix = self.output.suffix.lower()
        if suffix in render.MOVIES and len(self.sheet) > 1:
            animation, view = self.sheet.animation(), extent(self.sheet.frames)
            render.check_room(len(self.sheet), view)
            pages, rate = list(render.pages_of(animation, view)), self.source.ticks_per_second
            render.save_pages(self.claim(), pages, rate, animation.mode != "once")
        elif suffix == ".png":
            _save_png(self.claim(), self.only_frame())
        else:
            render.save_still(self.claim(), self.only_frame().image)

    def atlas(self) -> None:
        beside = self.output.with_suffix(".png")
        while self.is_input(beside):
            beside = beside.with_stem(f"{beside.stem}-atlas")
        path, image_path = self.claim(), self.claim(beside)
        picture, index = atlas.pack(self.sheet, image_path.name, self.source.ticks_per_second)
        picture.save(image_path)
        _write(path, json.dumps(index, indent=1).encode())

    def sprite_file(self) -> None:
        from spritecore import hcge

        if isinstance(self.source, sources.SpriteFile) and not self.options.only:
            return self.source.file.save(self.claim())
        kinds = {kind for frame in self.sheet.frames for kind in frame._kinds}
        if lost := sorted(kinds - {hcge.ATTACK, hcge.HURT}):
            cause = f"a sprite file has only attack and hurt boxes, so it lacks {listed(lost)}"
            warnings.warn(cause, stacklevel=1)
        animations = dict(self.sheet.animations)
        if not animations and len(self.sheet) > 1 and isinstance(self.source, sources.Picture):
            animations["all"] = self.sheet.animation()
        pace = 60 / self.source.ticks_per_second
        for name, each in animations.items():
            animations[name] = sc.Animation(
                each.frames, [t * pace for t in each.durations], each.mode
            )
        name, sheet = self.source.path.resolve().stem, replace(self.sheet, animations=animations)
        return hcge.SpriteFile([hcge.SpriteSet.from_sheet(name, sheet)]).save(self.claim())

    def character(self) -> None:
        from spritecore import verge

        if isinstance(self.source, sources.Character) and not self.options.only:
            return self.source.character.save(self.claim())
        frames, whole = self.sheet.frames, extent(self.sheet.frames)
        render.check_room(len(frames), whole)
        images = [f.image.crop(whole.moved(-f.offset[0], -f.offset[1])) for f in frames]
        bounds = whole if frames[0].bounds == image_box(frames[0]) else frames[0].bounds
        numbers = {id(frame): number for number, frame in enumerate(frames)}
        pace = sources.Character.ticks_per_second / self.source.ticks_per_second
        idle: dict[str, int] = {}
        walks = {}
        for name, each in self.sheet.animations.items():
            if found := re.fullmatch(r"(idle|walk)?[ _-]?(up|down|left|right)", name.lower()):
                use, facing = found.groups()
                if use == "idle" or facing not in idle:
                    idle[facing] = numbers[id(each.frames[0])]
                if use != "idle":
                    walks[facing] = "".join(
                        f"F{numbers[id(each.frames[i])]}W{max(round(each.durations[i] * pace), 1)}"
                        for i in each._steps
                    )
        hotspot = bounds.moved(-whole.x, -whole.y)
        return verge.Character(images, hotspot, idle, walks).save(self.claim())

    def wad(self) -> None:
        from spritecore import doom

        lumps = dict(zip(self.lump_names(), self.sheet.frames, strict=True))
        if len(lumps) < len(self.sheet):
            raise ValueError(f"two frames of {self.source.path} have one name: add --prefix")
        palette = self.doom_palette()
        doom.save_wad(self.claim(), lumps, palette=palette, png=palette is None)

    def lump_names(self) -> list[str]:
        from spritecore.doom.names import FRAME_LETTERS, parse_name

        if (prefix := self.options.prefix) is None:
            names = [Path(name).stem if "." in name else name for name in self.sheet.names]
            try:
                return [name for name in names if parse_name(name)]
            except ValueError as error:
                raise ValueError(f"{error}; name the lumps with --prefix") from None
        if len(prefix) != 4:
            raise ValueError(f"--prefix must have four characters, got {prefix!r}")
        if len(self.sheet) > len(FRAME_LETTERS):
            raise ValueError(f"a prefix has {len(FRAME_LETTERS)} frames: choose some with --only")
        return [f"{prefix}{letter}0" for letter in FRAME_LETTERS[: len(self.sheet)]]

    def doom_palette(self) -> sc.Palette | None:
        """That of --iwad, or else that of the input if it is Doom's own."""
        colours = sources.game_colours(self.options)
        if colours is None and isinstance(self.source, sources.DoomSet):
            with suppress(ValueError):
                colours = self.source.sprites.colours
        return colours.palette() if colours else None

    def doom_picture(self) -> None:
        from spritecore import doom

        if (palette := self.doom_palette()) is None:
            raise ValueError(f"{self.output} is written in a game's colours: add --iwad")
        doom.save_picture(self.claim(), self.only_frame(), palette)

    def texture(self) -> None:
        image, format = self.only_frame().image, sources.texture_format(self.output, self.options)
        if format not in n64.FORMATS:
            raise ValueError(f"give the format of {self.output} with --raw")
        sources.check_row(self.output, format, image.width)
        path, palette = self.claim(), None
        if format.startswith("ci"):
            palette_path = self.claim(self.output.with_suffix(".pal"))
            palette = n64.make_palette(image, format)
        data = n64.encode(image, format, palette)
        if palette is not None:
            _write(palette_path, palette)
        _write(path, data)


def file_names(names: list[str]) -> list[str]:
    """Distinct names of PNGs, whatever the letter case, none of which can lead out of a folder."""
    result: dict[str, str] = {}
    numbers = count(2)
    for name in names:
        # A PK3 writes Doom's frame \ as ^.
        text = re.sub(r"\.(png|aseprite|ase)$", "", name, flags=re.IGNORECASE).replace("\\", "^")
        stem = unique = re.sub(r"[^\w ()\[\]^+-]", "_", text).strip()[:60] or "frame"
        while unique.casefold() in result:
            unique = f"{stem}-{next(numbers)}"
        result[unique.casefold()] = f"{unique}.png"
    return list(result.values())


def _write(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def _save_png(path: Path, frame: sc.Frame) -> None:
    """An offset is kept in Doom's way, which other readers ignore."""
    from spritecore import doom

    if frame.offset == (0, 0):
        frame.image.save(path)
    else:
        doom.save_png(path, frame)


WRITERS: dict[str, Callable[[Job], None]] = {
    **{suffix: Job.image for suffix in sources.IMAGES if suffix != ".ico"},
    ".json": Job.atlas,
    ".sprites": Job.sprite_file,
    ".chr": Job.character,
    ".wad": Job.wad,
    ".lmp": Job.doom_picture,
    **dict.fromkeys((".bin", *sources.TEXTURES), Job.texture),
}
