"""`Character`: frames, a hotspot and walk strings, and the CHR file that holds them."""

from __future__ import annotations

import re
import struct
import zlib
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from itertools import accumulate
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

from spritecore_native import arguments, limits
from spritecore_native.box import Box, BoxLike, as_box
from spritecore_native.errors import FormatError, LimitError, check_limit
from spritecore_native.making import reduced

from .._files import PathLike, replacing
from ..animation import Animation
from ..frame import Frame, FrameSet
from ..image import Image
from .reading import MAGENTA, Reader, text_of

Facing = Literal["down", "up", "left", "right"]
FACINGS: tuple[Facing, ...] = get_args(Facing)
"""In the order of a CHR file, which is also how a move script numbers them."""
DIRECTIONS = (*FACINGS, "up_left", "up_right", "down_left", "down_right")
SIGNATURE, VERSION = b"CHR\0", 5
OLDER = {b"\x02": "VERGE 2's CHR version 2", b"\x04": "VERGE 2's CHR version 4"}
OLDER[b""] = "a CHR of VERGE 1 or 2, or no CHR at all, as it has no signature"


class Timeline(NamedTuple):
    """A walk string's frames, and the count of steps at which each gives way."""

    frames: tuple[int, ...]
    ends: tuple[int, ...]

    @classmethod
    def parse(cls, text: str) -> Timeline:
        check_limit("a walk string", len(text), "characters", limits.SCRIPT_LENGTH)
        packed = "".join(text.split()).upper()
        if stray := re.search(r"^[0-9]|[^FW0-9]", packed):
            raise FormatError(f"a walk string holds F and W with numbers, got {stray[0]!r}")
        frame, steps = 0, []
        for letter, digits in re.findall(r"([FW])0*([0-9]*)", packed):
            if len(digits) > 9:
                raise LimitError(
                    f"a walk string's numbers have at most 9 digits, got {len(digits)}"
                )
            if letter == "F":
                frame = int(digits or 0)
            elif digits:
                steps.append((frame, int(digits)))
        frames, holds = zip(*steps or [(frame, 1)], strict=True)
        return cls(frames, tuple(accumulate(holds)))


class Character:
    """How an entity looks, and the box with which it collides. Immutable.

    images: the frames, all of one size.
    hotspot: the box that collides, from a frame's top-left corner.
    idle: the frame shown at rest, for each facing. By default, 0.
    walks: a walk string such as "F0W10F1W10" for each facing. By default, the idle frame.
    custom, transparent_colour: kept for a CHR file, and otherwise unused.
    """

    def __init__(
        self,
        images: Iterable[Image],
        hotspot: BoxLike,
        idle: Mapping[str, int] | None = None,
        walks: Mapping[str, str] | None = None,
        *,
        custom: Iterable[str] = (),
        transparent_colour: int = 0xFF00FF,
    ) -> None:
        x, y, width, height = self._hotspot = as_box("hotspot", hotspot)
        self._frames = FrameSet(Frame(image, (-x, -y), (0, 0, width, height)) for image in images)
        if len(sizes := {frame.image.size for frame in self._frames}) != 1 or 0 in min(sizes):
            raise ValueError(f"images must have one size, that is not empty, got {sorted(sizes)}")
        for name, given, known in ("idle", idle, FACINGS), ("walks", walks, DIRECTIONS):
            if unknown := set(given or ()) - set(known):
                raise ValueError(f"the keys of {name} must be among {known}, got {unknown}")
        self._idle: dict[str, int] = {
            facing: arguments.whole("idle", (idle or {}).get(facing, 0), 0, 10**9 - 1, False)
            for facing in FACINGS
        }
        self._walks: dict[str, str] = {}
        self._timelines: dict[str, Timeline] = {}
        for name in DIRECTIONS:
            default = self._walks.get(name.rpartition("_")[2])
            text = (walks or {}).get(name, f"F{self._idle[name]}W1" if default is None else default)
            try:
                self._walks[name], self._timelines[name] = text, Timeline.parse(text)
            except ValueError as error:
                raise type(error)(f"the {name} walk: {error}") from None
        self._custom = tuple(custom)
        self._colour = arguments.whole(
            "transparent_colour", transparent_colour, 0, 2**32 - 1, False
        )

    @property
    def frames(self) -> FrameSet:
        """Placed for an actor at the hotspot's top-left corner, with the hotspot as bounds."""
        return self._frames

    @property
    def hotspot(self) -> Box:
        """The box that collides, from a frame's top-left corner."""
        return self._hotspot

    @property
    def size(self) -> tuple[int, int]:
        return self._frames[0].image.size

    @property
    def idle(self) -> Mapping[str, int]:
        """For each facing, the frame shown at rest."""
        return MappingProxyType(self._idle)

    @property
    def walks(self) -> Mapping[str, str]:
        """The four diagonal strings are kept, but never shown."""
        return MappingProxyType(self._walks)

    @property
    def custom(self) -> tuple[str, ...]:
        return self._custom

    @property
    def transparent_colour(self) -> int:
        return self._colour

    def frame_at(self, facing: str, steps: int) -> int:
        """The index of the frame shown after walking a number of pixels."""
        frames, ends = self._timelines[facing]
        return frames[bisect_right(ends, steps % ends[-1])]

    def animation(self, facing: str) -> Animation:
        """A walk for an actor of a `World`, with one tick for each pixel walked."""
        frames, ends = self._timelines[facing]
        if max(frames) >= len(self._frames):
            raise FormatError(f"the {facing} walk names frame {max(frames)} of {len(self._frames)}")
        return Animation([self._frames[index] for index in frames], np.diff(ends, prepend=0))

    def save(self, path: PathLike) -> None:
        """Write a 24-bit CHR. Pixels with alpha under 128 become magenta, and the rest opaque."""
        rgba = np.stack([frame.image.to_array() for frame in self._frames])
        pixels = np.where(rgba[..., 3:] < 128, np.array(MAGENTA, np.uint8), rgba[..., :3])
        stream = zlib.compress(pixels.tobytes())
        header = (*self._hotspot, *self.size, len(rgba), *self._idle.values())
        parts = [
            struct.pack("<4s3iI11i", SIGNATURE, VERSION, 24, 0, self._colour, *header),
            *map(_packed, self._walks.values()),
            struct.pack("<i", len(self._custom)),
            *map(_packed, self._custom),
            struct.pack("<3i", 1, pixels.size, len(stream)),
            stream,
        ]
        with replacing(path) as file:
            file.writelines(parts)

    def _arguments(self) -> tuple[Any, ...]:
        return [frame.image for frame in self._frames], self._hotspot, self._idle, self._walks

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Character):
            return NotImplemented
        is_alike = (self._custom, self._colour) == (other._custom, other._colour)
        return is_alike and self._arguments() == other._arguments()

    def __hash__(self) -> int:
        return hash(self._frames[0])

    def __reduce__(self) -> tuple[Any, ...]:
        extras: dict[str, Any] = {"custom": self._custom, "transparent_colour": self._colour}
        return reduced(self, Character.__init__, *self._arguments(), **extras)

    def __repr__(self) -> str:
        width, height = self.size
        return f"<Character of {len(self._frames)} frames, {width}x{height}, {self._hotspot}>"


def _packed(text: str) -> bytes:
    return struct.pack(f"<i{len(text) + 1}s", len(text), text.encode("latin-1"))


def _string(reader: Reader, what: str) -> str:
    return text_of(reader.take(what, reader.count(f"the length of {what}") + 1))


def load_chr(path: PathLike) -> Character:
    """Read a CHR of version 5. Magenta is clear, whatever its header says."""
    reader = Reader(path)
    reader.begin("CHR", SIGNATURE, VERSION, OLDER)
    depth, _, colour = reader.fields("the pixel format", "2iI")
    if depth not in (24, 32):
        raise reader.error(f"pixels must have 24 or 32 bits, got {depth}")
    hotspot = reader.fields("the hotspot", "4i")
    width, height, count = (reader.count(f"the frame {n}", 1) for n in ("width", "height", "count"))
    idle = dict(zip(FACINGS, reader.fields("the list of idle frames", "4i"), strict=True))
    walks = {name: _string(reader, f"the {name} walk") for name in DIRECTIONS}
    custom = [_string(reader, "a custom string") for _ in range(reader.count("the string count"))]
    size = count * height * width * depth // 8
    if reader.integer("the compression") == 0 and reader.remaining == size:
        data = np.frombuffer(reader.take("the frames", size), np.uint8)
    else:
        data = reader.block("frames", size)
    pixels = data.reshape(count, height, width, -1)
    rgb = pixels if depth == 24 else pixels[..., 2::-1]
    images = [Image.from_array(frame, key=MAGENTA) for frame in rgb]
    try:
        return Character(images, hotspot, idle, walks, custom=custom, transparent_colour=colour)
    except ValueError as error:
        reader.field_start = 20
        raise reader.error(f"in the hotspot, idle frames or walks that follow: {error}") from None
