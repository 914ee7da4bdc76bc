"""MAK files: the text that cuts a character out of an image."""

from __future__ import annotations

import os
import re
from pathlib import Path, PureWindowsPath

from spritecore_native import limits
from spritecore_native.errors import FormatError, LimitError

from .._files import PathLike, read_text
from ..image import Image
from .character import DIRECTIONS, FACINGS, VERSION, Character, Timeline
from .reading import MAGENTA, find_file

HOTSPOT = {"hotspot_x": 0, "hotspot_y": 16, "hotspot_w": 16, "hotspot_h": 16}
COLOUR = dict(zip(("tcolor_r", "tcolor_g", "tcolor_b"), MAGENTA, strict=True))
LONGEST_NAME = 255
ESCAPED_BYTES = {0xDC00 + byte: byte for byte in range(128, 256)}


class Mak:
    """The settings of a MAK file. `keys` holds them as written, under lower-case names."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path)
        self.keys: dict[str, str] = {}
        self._lines: dict[str, int] = {}
        text = read_text(path, limits.SCRIPT_LENGTH, "surrogateescape")
        if "\0" in text:
            raise FormatError(f"{path}: holds NUL bytes, so it is not the text of a MAK")
        for number, line in enumerate(text.split("\n"), 1):
            words = re.split(r"\s(?:#|//)", line, maxsplit=1)[0].split(maxsplit=1)
            if words and words[0][0].isalpha():
                self.keys.setdefault(words[0].lower(), "".join(words[1:]).strip())
                self._lines.setdefault(words[0].lower(), number)
        if "chr_version" not in self.keys and re.search(
            r"^[ \t]*\w+[ \t]*=.*;", text, re.MULTILINE
        ):
            raise FormatError(
                f"{path}: name=value; statements are an older format, that of VERGE 2's packer"
            )

    def _error(self, key: str, cause: str, kind: type[ValueError] = FormatError) -> ValueError:
        line = f", line {self._lines[key]}" if key in self._lines else ""
        return kind(f"{self.path}{line}: {key} {cause}")

    def _text(self, key: str) -> str:
        if not self.keys.get(key):
            raise self._error(key, "has no value" if key in self.keys else "is missing")
        return self.keys[key]

    def _number(
        self, key: str, default: int | None = None, low: int = 0, high: int = limits.VERGE_ITEMS
    ) -> int:
        if default is not None and key not in self.keys:
            return default
        # As in the packer, whatever follows the digits is ignored.
        digits = re.match(r"[+-]?[0-9]{1,18}", self._text(key))
        if not digits or not low <= int(digits[0]) <= high:
            raise self._error(key, f"must be from {low} to {high:,}, got {self.keys[key]!r}")
        return int(digits[0])

    def _walk(self, key: str) -> str:
        text = self._text(key)
        try:
            Timeline.parse(text)
        except ValueError as error:
            raise self._error(key, f"is wrong: {error}") from None
        return " ".join(text.split())

    def _custom(self, key: str) -> str:
        """The packer copies a string's bytes, and those of a CHR are read as Latin-1."""
        return self._text(key).encode("utf-8", "surrogateescape").decode("latin-1")

    def _name(self, key: str) -> str:
        """The packer takes a file's name in Latin-1, which is also how a MAP stores one."""
        return self._text(key).translate(ESCAPED_BYTES)

    @property
    def image_path(self) -> Path:
        """The file that `in` names."""
        if found := find_file(self.path.parent, self._name("in")):
            return found
        raise self._error("in", f"names {self._name('in')!r}, which is not beside the MAK")

    @property
    def chr_path(self) -> Path:
        """The file that `out` names. Folders in the name are dropped: it lies beside the MAK."""
        name = PureWindowsPath(self._name("out")).name
        if not name.lower().endswith(".chr"):
            raise self._error("out", f"must name a .chr file, got {self.keys['out']!r}")
        if len(os.fsencode(name)) > LONGEST_NAME:
            raise self._error("out", f"is a file name longer than {LONGEST_NAME} bytes")
        return find_file(self.path.parent, name) or self.path.parent / name

    def _images(self) -> list[Image]:
        width, height, columns, rows = (
            self._number(key, low=1)
            for key in ("frame_w", "frame_h", "frames_per_row", "frame_rows")
        )
        if columns * rows > limits.VERGE_ITEMS:
            cause = f"makes {columns * rows:,} frames, past the limit of {limits.VERGE_ITEMS:,}"
            raise self._error("frame_rows", cause, LimitError)
        rgb = Image.open(self.image_path).to_array()[..., :3]
        gap = int("unpadded" not in self.keys)
        across, down = columns * (width + gap), rows * (height + gap)
        if across > rgb.shape[1] or down > rgb.shape[0]:
            size = f"{rgb.shape[1]}x{rgb.shape[0]}"
            raise self._error(
                "in", f"names an image of {size}, and the frames need {across}x{down}"
            )
        return [
            Image.from_array(rgb[y : y + height, x : x + width], key=MAGENTA)
            for y in range(gap, down, height + gap)
            for x in range(gap, across, width + gap)
        ]

    def character(self) -> Character:
        """Read the image, and cut the frames out of it."""
        if (version := self._number("chr_version")) != VERSION:
            age = "an older format" if version < VERSION else "an unknown format"
            raise self._error("chr_version", f"is {version}, {age}; only {VERSION} is made")
        x, y, width, height = (
            self._number(key, default, -limits.VERGE_ITEMS if key[-1] in "xy" else 0)
            for key, default in HOTSPOT.items()
        )
        idle: dict[str, int] = {name: self._number(f"{name[0]}_idle") for name in FACINGS}
        keys = {name: "".join(word[0] for word in name.split("_")) + "_walk" for name in DIRECTIONS}
        walks = {n: self._walk(key) for n, key in keys.items() if n in FACINGS or key in self.keys}
        custom = [self._custom(f"custom{index}") for index in range(self._number("num_custom", 0))]
        channels = bytes(self._number(key, default, high=255) for key, default in COLOUR.items())
        return Character(
            self._images(),
            (x, y, width, height),
            idle,
            walks,
            custom=custom,
            transparent_colour=int.from_bytes(channels),
        )


def load_mak(path: PathLike) -> Character:
    """Cut the character that a MAK describes out of its image."""
    return Mak(path).character()


def compile_mak(path: PathLike, chr_path: PathLike | None = None) -> Path:
    """Write the CHR that a MAK describes, to `chr_path` or beside it, and return its path."""
    mak = Mak(path)
    target = mak.chr_path if chr_path is None else Path(chr_path)
    mak.character().save(target)
    return target
