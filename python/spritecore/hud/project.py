"""`Project`: the files of a Star Rod mod. The lists are read at once, and the rest on use."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from spritecore_native import limits, textures
from spritecore_native.errors import FormatError

from .. import n64
from .._files import Finder, folded, read_text
from ..image import Image

GROUPS = ("Global", "Battle", "Menu", "Item")
"""In the order that a name is looked up."""
INDEXES = ("HudScripts.xml", "HudElements.xml")
ASSETS = "ImageAssets.xml"
MAIN_SEGMENT = 0x80024C00
"""From a ROM offset to an address, for the part of the game that holds the Item group."""

_LEVELS = {"rgba16": (31, 1), "ia4": (7, 1), "ia8": (15, 15), "i4": (15, 15)}
"""The highest level of colour and of alpha, in the formats that have fewer than 256."""


class Entry(NamedTuple):
    """A script in the index. Stock scripts have a ROM offset."""

    name: str
    group: str
    offset: int | None


class Asset(NamedTuple):
    """An image in ImageAssets.xml. Stock images have ROM offsets and a size."""

    name: str
    format: str
    palettes: int = 1
    flip: bool = False
    offset: int | None = None
    palette_offset: int | None = None
    size: tuple[int, int] | None = None

    @property
    def alternates(self) -> tuple[str, ...]:
        """The names of the same image in its other palettes."""
        numbered = tuple(f"{self.name}_alt{number}" for number in range(1, self.palettes))
        return (f"{self.name}_alt", *numbered) if self.palettes == 2 else numbered


class Project:
    def __init__(self, folder: Path) -> None:
        self._finder = finder = Finder()
        for self.folder in (finder.path(folder, ["image"]) or folder, folder):
            index = finder.file(self.folder, *([name] for name in INDEXES))
            assets = finder.file(self.folder, [ASSETS])
            if index or assets:
                break
        else:
            raise FileNotFoundError(f"{folder} has no image/{' or '.join((*INDEXES, ASSETS))}")
        self.entries = _read_index(index) if index else []
        self.assets = {asset.name: asset for asset in (_read_assets(assets) if assets else [])}

    def unlisted_scripts(self) -> list[str]:
        """The .hs files that the index does not name."""
        listed = {folded(entry.name) for entry in self.entries}
        folder = self._finder.path(self.folder, ["hudscripts"])
        files = sorted(folder.glob("*.[Hh][Ss]")) if folder else []
        return [path.stem for path in files if folded(path.stem) not in listed]

    def asset_of(self, name: str) -> Asset | None:
        """The asset that has this name, or an alternate of this name."""
        if name in self.assets:
            return self.assets[name]
        asset = self.assets.get(name.rpartition("_alt")[0])
        return asset if asset and name in asset.alternates else None

    def script_file(self, name: str) -> Path:
        return self._file(f"the script {name!r}", f"hudscripts/{name}.hs")

    def image(self, asset: Asset, name: str) -> Image:
        """An asset or one of its alternates, as the game has it once the mod is built."""
        path = self._file(f"the image {name!r}", f"assets/{asset.name}.png")
        source = Image.open(path)
        if not asset.format.startswith("ci"):
            pixels = _as_imported(source.to_array(), asset.format)
            return _through_texels(path, Image.from_array(pixels), asset, None)
        colours, colours_path = source.palette, path
        if name != asset.name:
            names = [name, *asset.alternates] if asset.palettes == 2 else [name]
            colours_path = self._file(f"the image {name!r}", *(f"assets/{n}.png" for n in names))
            colours = Image.open(colours_path).palette
        if source.palette is None or colours is None:
            culprit = path if source.palette is None else colours_path
            raise FormatError(f"{culprit}: a {asset.format} asset must be an indexed PNG")
        channels = colours.to_array()[: 16 if asset.format == "ci4" else 256]
        # Star Rod reads a palette's channels as signed bytes.
        levels = channels[:, :3].view(np.int8).astype(int) * 31 // 255 & 31
        channels[:, :3] = levels * 255 // 31
        return _through_texels(path, source, asset, n64.encode_palette(channels, asset.format))

    def _file(self, what: str, *choices: str) -> Path:
        paths = [re.split(r"[/\\]", choice) for choice in choices]
        # A list of someone else's making must not choose what is read outside its own folder.
        if path := self._finder.file(self.folder, *(parts for parts in paths if ".." not in parts)):
            return path
        raise FileNotFoundError(f"{what} is listed, but {self.folder} has no {choices[0]}")


def _as_imported(rgba: NDArray[np.uint8], format: str) -> NDArray[np.uint8]:
    """Star Rod rounds each channel down, where `n64.encode` would take the nearest level."""
    channels = rgba.astype(np.int32)
    if format.startswith("i"):
        channels[..., :3] = channels[..., :3].sum(axis=2, keepdims=True) // 3
    colour, alpha = _LEVELS.get(format, (255, 255))
    highest = np.array([colour, colour, colour, alpha])
    levels = channels * highest // 255
    if alpha == 1:
        levels[..., 3] = channels[..., 3] >= (129 if format == "ia4" else 128)
    return np.asarray(levels * 255 // highest, np.uint8)


def _through_texels(path: Path, source: Image, asset: Asset, palette: bytes | None) -> Image:
    stride = 4 * source.width  # Wide enough for any format, and any odd width.
    try:
        data = n64.encode(source, asset.format, stride=stride, flip_y=asset.flip)
    except ValueError as error:
        raise FormatError(f"{path}: {error}") from None
    return n64.decode_image(data, asset.format, *source.size, palette, stride=stride)


class _Tag:
    """An XML element's attributes. An empty one counts as absent."""

    def __init__(self, path: Path, element: ElementTree.Element, number: int) -> None:
        self.values = {key.lower(): text.strip() for key, text in element.items() if text.strip()}
        self.place = f"{path}, {element.tag} {number}"
        self.name = self.text("name")
        if "\N{REPLACEMENT CHARACTER}" in self.name:
            raise self.fault("its name is not UTF-8 text; save the file as UTF-8")
        self.place += f" ({self.name})"

    def fault(self, cause: object) -> FormatError:
        return FormatError(f"{self.place}: {cause}")

    def text(self, key: str) -> str:
        if key not in self.values:
            raise self.fault(f"it has no {key}")
        return self.values[key]

    def number(self, key: str, base: int) -> int | None:
        if key not in self.values:
            return None
        if not re.fullmatch("[0-9]{1,9}" if base == 10 else "[0-9A-Fa-f]{1,8}", self.values[key]):
            kind = "decimal" if base == 10 else "hex"
            raise self.fault(f"{key} must be a {kind} number, got {self.values[key]!r}")
        return int(self.values[key], base)


def _root(path: Path) -> ElementTree.Element:
    text = read_text(path, limits.INDEX_BYTES)
    if found := re.search(
        "<!ENTITY|<!ATTLIST", text
    ):  # Either lets a short file stand for a vast one.
        line = text.count("\n", 0, found.start()) + 1
        raise FormatError(f"{path}, line {line}: {found[0]}> is not read; write the values out")
    try:
        if re.match(r"""<\?xml[^>]*encoding\s*=\s*["'](?!utf)""", text, re.IGNORECASE):
            return ElementTree.fromstring(path.read_bytes())
        # Editors change the encoding, or add a blank line, and leave the declaration as it was.
        return ElementTree.fromstring(re.sub(r"\A(\s*)<\?xml\s[^>]*>", r"\1", text))
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise FormatError(f"{path}: {error}") from None


def _tags(path: Path, parent: ElementTree.Element, kind: str) -> list[_Tag]:
    for child in parent:
        if child.tag.lower() != kind.lower():
            raise FormatError(f"{path}: <{parent.tag}> holds <{kind}> entries, got <{child.tag}>")
    return [_Tag(path, child, number) for number, child in enumerate(parent, 1)]


def _read_index(path: Path) -> list[Entry]:
    entries = []
    for group in _root(path):
        if (name := group.tag.capitalize()) not in GROUPS:
            raise FormatError(f"{path}: <{group.tag}> is not one of the groups {', '.join(GROUPS)}")
        tags = _tags(path, group, "Script")
        entries += [Entry(tag.name, name, tag.number("offset", 16)) for tag in tags]
    return sorted(entries, key=lambda entry: GROUPS.index(entry.group))


def _read_assets(path: Path) -> list[Asset]:
    return [_asset(tag) for tag in _tags(path, _root(path), "Image")]


def _asset(tag: _Tag) -> Asset:
    written = tag.text("fmt")
    try:
        format = textures.format_name(written)
    except ValueError as error:
        raise tag.fault(error) from None
    palettes = tag.number("palcount", 10) if format.startswith("ci") else None
    if palettes is not None and not 1 <= palettes <= 256:
        raise tag.fault(f"palcount must be from 1 to 256, got {palettes}")
    if (flip := tag.values.get("flip", "false").lower()) not in ("true", "false"):
        raise tag.fault(f"flip must be true or false, got {flip!r}")
    offset, width, height = tag.number("offset", 16), tag.number("w", 10), tag.number("h", 10)
    size = None if offset is None or width is None or height is None else (width, height)
    palette = tag.number("palette", 16)
    return Asset(tag.name, format, palettes or 1, flip == "true", offset, palette, size)
