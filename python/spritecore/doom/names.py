"""Sprite names, and the rotations that they stand for."""

from __future__ import annotations

from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase
from typing import Any, NamedTuple

from spritecore_native import bearings

FRAME_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]"
ROTATIONS = "192A3B4C5D6E7F8G"
"""The sixteen rotations in order round a thing. Every other one is of the original eight."""
INVISIBLE = "TNT1A0"
# ASCII only, as in a WAD: str.upper can change the length of other text.
_SPELLING = str.maketrans(ascii_lowercase + "^", ascii_uppercase + "\\")


class Use(NamedTuple):
    """A frame and rotation that a lump stands for."""

    frame: str
    rotation: str
    is_mirrored: bool


class Name(NamedTuple):
    prefix: str
    uses: tuple[Use, ...]


def canonical(name: str) -> str:
    """A name as a WAD spells it. File names have a caret where a lump has a backslash."""
    return name.translate(_SPELLING)


def split(name: str, angles: int) -> tuple[tuple[Use, ...], str]:
    """The uses of a name up to its first fault, and that fault or ""."""
    return _split_ending(name[4:8], len(name), angles)


@lru_cache(maxsize=1024)  # A game's thousands of names share a few hundred endings.
def _split_ending(ending: str, length: int, angles: int) -> tuple[tuple[Use, ...], str]:
    uses: tuple[Use, ...] = ()
    for at in (0, 2) if length > 6 else (0,):
        if len(ending) < at + 2 or length > 8:
            return uses, f"a sprite's name has 6 or 8 characters, not {length}"
        frame, turn = ending[at], ending[at + 1]
        if frame not in FRAME_LETTERS:
            return uses, f"{frame!r} is not a frame: they go from A to Z, then [, \\ and ]"
        if turn not in ("012345678" if angles == 8 else "0123456789ABCDEFG"):
            known = "0 to 8" if angles == 8 else "0 to 9, then A to G"
            return uses, f"{turn!r} is not a rotation: they go from {known}"
        uses += (Use(frame, turn, at == 2),)
    return uses, ""


def parse_name(name: str) -> Name:
    """Take a name apart: TROOA2A8 is frame A of TROO at rotation 2, and mirrored at rotation 8."""
    if not isinstance(name, str):
        raise TypeError(f"a sprite's name must be a string, got {name!r}")
    if not (name.isascii() and name.isprintable()):
        raise ValueError(f"{name!r} is not a sprite's name: it must be printable ASCII")
    uses, fault = split(canonical(name), 16)
    if fault:
        raise ValueError(f"{name!r} is not a sprite's name: {fault}")
    return Name(canonical(name)[:4], uses)


def slot_of(sector: int, angles: int) -> int:
    """The place in ROTATIONS for a sector. Each rotation is centred on its angle."""
    return (sector + 1) // 2 % 16 if angles == 16 else (sector + 2) // 4 % 8 * 2


def rotation(facing: float, xy: Any, viewer: Any, *, angles: int = 8, y_down: bool = False) -> str:
    """The rotation that `viewer` sees of a thing at `xy`: "1" is its front and "5" its back."""
    if angles not in (8, 16):
        raise ValueError(f"angles must be 8 or 16, got {angles!r}")
    return ROTATIONS[slot_of(bearings.sector(facing, xy, viewer, y_down), angles)]
