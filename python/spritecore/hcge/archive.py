"""The bytes of a sprite file: a ZIP of one JSON index and PNG images. See docs/formats.md."""

from __future__ import annotations

import io
import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import numpy as np

from spritecore_native import limits
from spritecore_native.box import Box
from spritecore_native.errors import FormatError, LimitError

from .._files import replacing
from .._json import Node
from ..image import Image
from .sets import SpriteSet
from .sprite import ATTACK, HURT, Corners, Sprite, as_box

FORMAT, VERSION, INDEX = "spritecore sprites", 1, "sprites.json"
ZIP_ERRORS = (BadZipFile, EOFError, OSError, RuntimeError, UnicodeError, ValueError, zlib.error)


def write(path: Path, sets: Sequence[SpriteSet]) -> None:
    images = dict.fromkeys(sprite.image for each in sets for sprite in each)
    numbers = {image: number for number, image in enumerate(images)}
    _check_pixels(path, sum(image.width * image.height for image in images))
    with replacing(path) as file, ZipFile(file, "w") as archive:
        index = {
            "format": FORMAT,
            "version": VERSION,
            "images": [_write_image(archive, image, number) for image, number in numbers.items()],
            "sets": [
                {
                    "name": each.name,
                    "frames": [_describe(sprite, numbers[sprite.image]) for sprite in each],
                    "animations": {
                        name: steps._asdict() for name, steps in each.animations.items()
                    },
                }
                for each in sets
            ],
        }
        text = json.dumps(index, allow_nan=False)
        _check_index(path, len(text))
        _put(archive, INDEX, text.encode(), ZIP_DEFLATED)


def _put(archive: ZipFile, name: str, data: bytes, compression: int) -> None:
    # The fixed date of a bare ZipInfo makes equal sprites give equal bytes.
    member = ZipInfo(name)
    member.external_attr = 0o644 << 16
    archive.writestr(member, data, compression)


def _put_png(archive: ZipFile, name: str, image: Image) -> str:
    file = io.BytesIO()
    image.save(file, "png")
    _put(archive, name, file.getvalue(), ZIP_STORED)
    return name


def _write_image(archive: ZipFile, image: Image, number: int) -> dict[str, Any]:
    name = f"images/{number}.png"
    if image.palette is None or (indices := image.indices) is None:
        return {"file": _put_png(archive, name, image)}
    # A cleared pixel keeps its index, which may be a visible one's or lie past the palette.
    count = max(len(image.palette), int(indices.max()) + 1)
    whole = Image.from_indexed(indices, image.palette._pixels[:count].view(np.uint8).reshape(-1, 4))
    entry = {"file": _put_png(archive, name, whole), "colours": len(image.palette)}
    if (cleared := (whole._pixels != image._pixels) | (indices >= len(image.palette))).any():
        stencil = Image.from_indexed(cleared, [(0, 0, 0), (255, 255, 255)])
        entry["cleared"] = _put_png(archive, f"images/{number}-cleared.png", stencil)
    return entry


def _describe(sprite: Sprite, image: int) -> dict[str, Any]:
    values = sprite._arguments()
    values["image"] = image
    if values["main_bounds"] is not None:
        values["main_bounds"] = _describe_box(values["main_bounds"])
    for kind in (ATTACK, HURT):
        values[kind] = [_describe_box(box) for box in values[kind]]
    return {name: value for name, value in values.items() if value not in (None, [], ())}


def _describe_box(box: Box) -> dict[str, Any]:
    if box.data is None:
        return {"corners": Corners.of(box)}
    if json.loads(json.dumps(box.data)) != box.data:
        raise TypeError(f"a box's data must come back from JSON unchanged, got {box.data!r}")
    return {"corners": Corners.of(box), "data": box.data}


def _check_pixels(path: Path, pixels: int) -> None:
    if pixels > limits.IMAGE_PIXELS:
        raise LimitError(f"{path}: its images are past the limit of {limits.IMAGE_PIXELS:,} pixels")


def _check_index(path: Path, size: int) -> None:
    if size > limits.SPRITE_FILE_INDEX:
        raise LimitError(f"{path}: {INDEX} is past the limit of {limits.SPRITE_FILE_INDEX:,} bytes")


def read(path: Path) -> list[SpriteSet]:
    with path.open("rb") as file:
        with _unzipping(path, "not a sprite file, which is a ZIP (HCGE's own .spr is not read)"):
            archive = ZipFile(file)
        reader = _Reader(path, archive)
        root = reader.index()
        entries = root["images"].items()
        _check_pixels(path, sum(reader.area(node["file"]) for node in entries))
        images = [reader.image(node) for node in entries]
    sets: dict[str, SpriteSet] = {}
    for node in root["sets"].items():
        if node["name"].text() in sets:
            raise node["name"].unlike("the name of one set only")
        sets[node["name"].text()] = _read_set(node, images)
    return list(sets.values())


@contextmanager
def _unzipping(path: Path, place: str) -> Iterator[None]:
    try:
        yield
    except (FormatError, LimitError) as error:
        raise type(error)(f"{path}: {error}") from None
    except ZIP_ERRORS as error:
        raise FormatError(f"{path}: {place}: {error}") from None


class _Reader:
    def __init__(self, path: Path, archive: ZipFile) -> None:
        self.path, self.archive, self.unpacked = path, archive, 0
        self.allowance = max(
            limits.SPRITE_FILE_INDEX, limits.SPRITE_FILE_UNPACKING * path.stat().st_size
        )

    def open(self, name: str) -> IO[bytes]:
        try:
            member = self.archive.getinfo(name)
        except KeyError:
            raise FormatError(f"holds no {name}") from None
        # Of the methods that zipfile knows, only these unpack no more than they are asked for.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise FormatError(f"{name} must be stored or deflated")
        return self.archive.open(member)

    def index(self) -> Node:
        with _unzipping(self.path, INDEX):
            member = self.open(INDEX)
        size = self.archive.getinfo(INDEX).file_size
        _check_index(self.path, size)
        with _unzipping(self.path, INDEX), member:
            text = member.read(size)
        root = Node.parse(text, f"{self.path}: {INDEX}")
        if root["format"].value != FORMAT:
            raise root["format"].unlike(repr(FORMAT))
        if (version := root["version"].whole(1)) > VERSION:
            raise root.error(f"version {version} is newer than {VERSION}: upgrade spritecore")
        return root

    def area(self, node: Node) -> int:
        """The pixels that a PNG's header claims."""
        name = node.text()
        with _unzipping(self.path, name), self.open(name) as member:
            header = member.read(24)
            if header[12:16] != b"IHDR":
                raise FormatError(f"{name} is not a PNG")
        return int.from_bytes(header[16:20]) * int.from_bytes(header[20:24])

    def png(self, node: Node) -> Image:
        name = node.text()
        with _unzipping(self.path, name), self.open(name) as member:
            # Chunks other than pixels can be of any size, and a PNG can be named many times.
            self.unpacked += self.archive.getinfo(name).file_size
            if self.unpacked > self.allowance:
                raise LimitError(
                    f"{name} takes its images past the limit of {self.allowance:,} bytes"
                )
            return Image.open(member)

    def image(self, node: Node) -> Image:
        image = self.png(node["file"])
        if "colours" not in node:
            return image
        solid = None
        if "cleared" in node:
            solid = self.png(node["cleared"]).to_array()[..., 0] == 0
        if image.palette is None or (indices := image.indices) is None:
            raise node["file"].unlike("an image with a palette")
        colours = image.palette.to_array()[: node["colours"].whole(1, len(image.palette))]
        with node.blamed():
            return Image.from_indexed(indices, colours, solid=solid)


def _read_set(node: Node, images: list[Image]) -> SpriteSet:
    result = SpriteSet(
        node["name"].text(), [_read_sprite(n, images) for n in node["frames"].items()]
    )
    for name, steps in node.get("animations", {}).members():
        frames = [item.whole(0, len(result) - 1) for item in steps["frames"].items()]
        durations = [item.number(0, limits.TICKS) for item in steps["durations"].items()]
        mode: Any = steps.get("mode", "loop").text()
        with steps.blamed():
            result.set_animation(name, frames, durations, mode)
    return result


def _read_sprite(node: Node, images: list[Image]) -> Sprite:
    with node.blamed():
        return Sprite(
            images[node["image"].whole(0, len(images) - 1)],
            node.get("offset", [0, 0]).wholes(2),
            backward_x=node["backward_x"].whole() if "backward_x" in node else None,
            upside_down_y=node["upside_down_y"].whole() if "upside_down_y" in node else None,
            main_bounds=_read_box(node["main_bounds"]) if "main_bounds" in node else None,
            attack=map(_read_box, node.get(ATTACK, []).items()),
            hurt=map(_read_box, node.get(HURT, []).items()),
            hotspots=[item.wholes(2) for item in node.get("hotspots", []).items()],
        )


def _read_box(node: Node) -> Box:
    try:
        data = json.loads(json.dumps(node.get("data", None).value, allow_nan=False))
    except (ValueError, RecursionError) as error:
        raise node["data"].error(f"could not be saved again: {error}") from None
    return as_box("corners", node["corners"].wholes(4), data)
