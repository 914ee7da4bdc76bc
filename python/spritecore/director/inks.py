"""Director's inks, as blend modes of the core."""

from __future__ import annotations

import operator
from enum import IntEnum, auto
from typing import Any, NamedTuple


class Ink(IntEnum):
    COPY = 0
    TRANSPARENT = 1
    REVERSE = 2
    GHOST = 3
    NOT_COPY = 4
    NOT_TRANSPARENT = 5
    NOT_REVERSE = 6
    NOT_GHOST = 7
    MATTE = 8
    MASK = 9
    BLEND = 32
    ADD_PIN = 33
    ADD = 34
    SUBTRACT_PIN = 35
    BACKGROUND_TRANSPARENT = 36
    LIGHTEST = 37
    SUBTRACT = 38
    DARKEST = 39
    LIGHTEN = 40
    DARKEN = 41


class Coverage(IntEnum):
    """Which of a bitmap's pixels are drawn, unless it has alpha."""

    ALL = auto()
    MATTE = auto()
    MASK = auto()
    KEY = auto()


class Recipe(NamedTuple):
    blend: str
    coverage: Coverage
    uses_fore: bool = False
    uses_back: bool = False


RECIPES = {
    Ink.COPY: Recipe("normal", Coverage.ALL, True, True),
    Ink.TRANSPARENT: Recipe("and", Coverage.ALL),
    Ink.REVERSE: Recipe("xor_not", Coverage.ALL),
    Ink.GHOST: Recipe("or_not", Coverage.ALL),
    Ink.NOT_COPY: Recipe("invert", Coverage.MATTE),
    Ink.NOT_TRANSPARENT: Recipe("and_not", Coverage.MATTE),
    Ink.NOT_REVERSE: Recipe("xor", Coverage.MATTE),
    Ink.NOT_GHOST: Recipe("or", Coverage.MATTE),
    Ink.MATTE: Recipe("normal", Coverage.MATTE, True, True),
    Ink.MASK: Recipe("normal", Coverage.MASK, True, True),
    Ink.BLEND: Recipe("normal", Coverage.MATTE, True, True),
    Ink.ADD_PIN: Recipe("add_clamp", Coverage.MATTE),
    Ink.ADD: Recipe("add_wrap", Coverage.MATTE),
    Ink.SUBTRACT_PIN: Recipe("subtract", Coverage.MATTE),
    # Its back colour is a key, which would stain the rest if it also tinted.
    Ink.BACKGROUND_TRANSPARENT: Recipe("normal", Coverage.KEY, True),
    Ink.LIGHTEST: Recipe("max", Coverage.MATTE),
    Ink.SUBTRACT: Recipe("subtract_wrap", Coverage.MATTE),
    Ink.DARKEST: Recipe("min", Coverage.MATTE),
    Ink.LIGHTEN: Recipe("brighten", Coverage.MATTE, True, True),
    Ink.DARKEN: Recipe("dim", Coverage.MATTE, True, True),
}


def as_ink(value: Any) -> Ink:
    """From a number, or a name such as "add pin"."""
    try:
        if isinstance(value, str):
            return Ink["_".join(value.upper().split())]
        return Ink(operator.index(value))
    except (KeyError, ValueError, TypeError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"ink must be 0 to 9, 32 to 41 or the name of one, got {value!r}") from None
