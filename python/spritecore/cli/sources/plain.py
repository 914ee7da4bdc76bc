"""Images, sheets, sprite files and N64 textures."""

from __future__ import annotations

import argparse
from dataclasses import replace
from pathlib import Path

import spritecore as sc
from spritecore import n64, sheets
from spritecore._files import read_bytes
from spritecore.sheets.atlas import image_paths

from ..text import listed
from .doom import read_picture
from .source import Facts, Source, sheet_of

IMAGES = [".png", ".gif", ".bmp", ".jpg", ".jpeg", ".pcx", ".webp", ".tga", ".tif", ".tiff"]
IMAGES += [".apng", ".ppm", ".pgm", ".pbm", ".dds", ".qoi", ".ico"]

TEXTURES = tuple(f".{name}" for name in n64.FORMATS)


def texture_format(path: Path, options: argparse.Namespace) -> str | None:
    suffix = path.suffix.lower()
    return suffix[1:] if suffix in TEXTURES else options.raw


def check_row(path: Path, format: str, width: int) -> None:
    if format.endswith("4") and width % 2:
        raise ValueError(
            f"{path}: {format} has two texels in a byte, so its width cannot be {width}"
        )


class Picture(Source):
    kind = "image"

    def read(self) -> None:
        cell, key = self.options.cell, self.options.key
        data = read_bytes(self.path) if self.path.suffix.lower() == ".png" else b""
        if cell:
            self._sheet = sheets.grid(self.path, cell, key=key, durations=6)
        elif b"grAb" in data.partition(b"IDAT")[0]:
            frame = read_picture(self.path, None)
            image = frame.image.keyed(key) if key else frame.image
            self._sheet = sheet_of({"0": frame.replace(image=image)})
        else:
            self._sheet = sheets.load_animated(self.path, key=key)
        if len(self._sheet) == 1:
            self._sheet = replace(self._sheet, names=(self.path.stem,))


class Atlas(Source):
    kind = "sprite sheet"

    def read(self) -> None:
        self._sheet = sheets.load(self.path, key=self.options.key)

    def files(self) -> list[Path]:
        return [self.path, *image_paths(self.path)]


class SpriteFile(Source):
    kind = "sprite file"

    def read(self) -> None:
        from spritecore import hcge

        self.file = hcge.SpriteFile.open(self.path)
        frames: dict[str, sc.Frame] = {}
        animations: dict[str, sc.Animation] = {}
        for each in self.file:
            prefix = f"{each.name}/" if len(self.file) > 1 else ""
            frames |= {f"{prefix}{index}": sprite for index, sprite in enumerate(each)}
            animations |= {prefix + name: each.animation(name) for name in each.animations}
        self._sheet = replace(sheet_of(frames), animations=animations)

    def facts(self) -> Facts:
        yield "sets", listed(f"{each.name} ({len(each)})" for each in self.file)


class Texture(Source):
    kind = "N64 texture"

    def read(self) -> None:
        self.format, size = texture_format(self.path, self.options), self.options.size
        if self.format is None or size is None:
            wanted = "--size" if self.format else "--raw, and for a texture --size"
            raise ValueError(f"{self.path} has no header: add {wanted}")
        check_row(self.path, self.format, size[0])
        palette, self._files = None, [self.path]
        if self.format.startswith("ci"):
            self._files.append(self.options.palette or self.path.with_suffix(".pal"))
            palette = read_bytes(self._files[-1])
        try:
            image = n64.decode_image(read_bytes(self.path), self.format, size[0], size[1], palette)
        except ValueError as error:
            raise sc.FormatError(f"{self.path}: {error}") from None
        self._sheet = sheet_of({self.path.stem: sc.Frame(image)})

    def files(self) -> list[Path]:
        return self._files

    def facts(self) -> Facts:
        yield "format", self.format
