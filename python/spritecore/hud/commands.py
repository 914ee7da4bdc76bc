"""The vocabulary of HUD scripts: commands, size presets and flags."""

from __future__ import annotations

import enum
import re
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from spritecore_native import hud_records as hud

Argument = int | float | str

SIZES = tuple(
    (int(width), int(height))
    for width, height in re.findall(
        r"(\d+)x(\d+)",
        """8x8 16x16 24x24 32x32 48x48 64x64 8x16 16x8 16x24 16x32 64x32 32x16 12x12 48x24 32x8
        24x8 64x16 16x64 192x32 40x40 24x16 32x40 40x16 40x24 32x24 20x32""",
    )
)
"""Width and height, by preset id. The last is in the game, but has no name in scripts."""
ICON_SIZES = {f"{width}x{height}": number for number, (width, height) in enumerate(SIZES[:-1])}
SOUNDS = {"Danger": 0x3F1, "Peril": 0x3F2}


class Flag(enum.IntFlag):
    """The 16 flags meant for scripts, then those that the engine keeps."""

    SCALED = hud.SCALED
    TRANSPARENT = hud.TRANSPARENT
    FRONTUI = hud.FRONTUI
    REPEATED = hud.REPEATED
    FLIPX = hud.FLIPX
    FLIPY = hud.FLIPY
    FMT_CI4 = hud.FMT_CI4
    FILTER_TEX = hud.FILTER_TEX
    NO_FOLD = hud.NO_FOLD
    FMT_IA8 = hud.FMT_IA8
    CUSTOM_SIZE = hud.CUSTOM_SIZE
    INVISIBLE = hud.INVISIBLE
    ANTIALIASING = hud.ANTIALIASING
    HIDDEN = hud.HIDDEN
    DROP_SHADOW = hud.DROP_SHADOW
    BATTLE_CAM = hud.BATTLE_CAM

    INITIALISED = hud.INITIALISED
    DISABLED = hud.DISABLED
    FINISHED = hud.FINISHED
    MANUAL = hud.MANUAL
    FIXEDSCALE = hud.FIXEDSCALE
    PHASE = hud.PHASE
    TRANSFORM = hud.TRANSFORM
    DELETE = hud.DELETED


class Form(NamedTuple):
    """How a command is written and stored."""

    name: str
    opcode: int
    operands: tuple[str, ...] = ()
    """One for each word after the opcode. RandomBranch has a count, then that many scripts."""
    prefix: str = ""
    """Of the image expression that can stand for the raster and palette."""

    @property
    def usage(self) -> str:
        operands = ("duration", f"{self.prefix}name") if self.prefix else self.operands
        tail = " ..." if self.opcode == hud.RANDOM_BRANCH else ""
        return f"{self.name} ( {' '.join(operands)}{tail} )" if operands else self.name


FORMS = {
    form.name: form
    for form in [
        Form("End", hud.END),
        Form("SetRGBA", hud.SET_RGBA, ("duration", "raster"), "~ImageRGBA:"),
        Form("SetCI", hud.SET_CI, ("duration", "raster", "palette"), "~ImageCI:"),
        Form("Restart", hud.RESTART),
        Form("Loop", hud.LOOP),
        Form("SetTileSize", hud.SET_TILE_SIZE, ("tileSize",)),
        Form("SetSizesAutoScale", hud.AUTO_SCALE, ("tileSize", "drawSize")),
        Form("SetSizesFixedScale", hud.FIXED_SCALE, ("tileSize", "drawSize")),
        Form("EnableCI4", hud.ENABLE_CI4),
        Form("DisableCI4", hud.DISABLE_CI4),
        Form("AddTexelOffsetX", hud.ADD_OFFSET_X, ("amount",)),
        Form("AddTexelOffsetY", hud.ADD_OFFSET_Y, ("amount",)),
        Form("SetTexelOffset", hud.SET_OFFSET, ("x", "y")),
        Form(
            "SetIcon",
            hud.SET_ICON,
            ("duration", "raster", "palette", "spare", "spare"),
            "~ImageIcon:",
        ),
        Form("SetScale", hud.SET_SCALE, ("scale",)),
        Form("SetAlpha", hud.SET_ALPHA, ("alpha",)),
        Form("RandomDelay", hud.RANDOM_DELAY, ("min", "max")),
        Form("Delete", hud.DELETE),
        Form("UseIA8", hud.USE_IA8),
        Form("SetCustomSize", hud.SET_CUSTOM_SIZE, ("width", "height")),
        Form("RandomRestart", hud.RANDOM_RESTART, ("max", "cutoff")),
        Form("SetVariable", hud.SET_VARIABLE, ("value",)),
        Form("RandomBranch", hud.RANDOM_BRANCH, ("script",)),
        Form("SetFlags", hud.SET_FLAGS, ("mask",)),
        Form("ClearFlags", hud.CLEAR_FLAGS, ("mask",)),
        Form("PlaySound", hud.PLAY_SOUND, ("sound",)),
        Form("SetRotPivotOffset", hud.SET_PIVOT, ("x", "y")),
    ]
}
ALIASES = {"SetVisible": "EnableCI4", "SetHidden": "DisableCI4", "op_15": "SetVariable"}
SIZE_OPERANDS = {"tileSize", "drawSize"}
UNSIGNED_OPERANDS = {"raster", "palette", "spare", "mask", "sound", "script"}
ADDRESS = re.compile(r"[-+0-9.].*|[0-9A-Fa-f]{8}")
"""What RandomBranch reads as a number. Anything else, such as Face, is a script's name."""


@dataclass(frozen=True)
class Command:
    """One line of a script. Images, sounds and scripts are a name or a number, as written."""

    name: str
    args: tuple[Argument, ...] = ()
    line: int = field(default=0, compare=False)

    def __post_init__(self) -> None:
        form = self.form
        is_named = len(self.args) > 1 and isinstance(self.args[1], str)
        if len(self.args) not in argument_counts(form, is_named):
            raise ValueError(f"{self.name} is written {form.usage}, got {self.args}")
        for operand, value in zip(self.operands, self.args, strict=True):
            if not isinstance(value, str):
                argument_of(operand, word_of(operand, value))
            elif operand not in ("image", "sound", "script"):
                raise TypeError(f"the {operand} of {self.name} must be a number, got {value!r}")

    @property
    def form(self) -> Form:
        return FORMS[self.name]

    @property
    def operands(self) -> tuple[str, ...]:
        """What each argument is."""
        is_named = len(self.args) > 1 and isinstance(self.args[1], str)
        return operands_of(self.form, len(self.args), is_named)

    def __str__(self) -> str:
        parts = map(self._spelled, self.operands, self.args)
        return f"{self.name} ( {' '.join(parts)} )" if self.args else self.name

    def _spelled(self, operand: str, value: Argument) -> str:
        if isinstance(value, str):
            if operand == "script":
                return (
                    f"~HudScript:{value}"
                    if re.match(rf"[$~]|({ADDRESS.pattern})$", value)
                    else value
                )
            return f".Sound:{value}" if operand == "sound" else self.form.prefix + value
        if operand == "scale":
            choices = (round(float(value), digits) for digits in range(1, 7))
            return str(next((k for k in choices if scale_word(k) == value * 65536), value))
        if operand in SIZE_OPERANDS and value < len(ICON_SIZES):
            return ".IconSize:{}x{}".format(*SIZES[int(value)])
        return f"{value:08X}" if operand in UNSIGNED_OPERANDS else f"{value}`"


def argument_counts(form: Form, is_named: bool) -> range:
    """How many arguments a command may be written with, if its image is named or if it is not."""
    if form.opcode == hud.RANDOM_BRANCH:
        return range(1, 1 << 31)
    most = len(operands_of(form, len(form.operands), is_named))
    return range(most - form.operands.count("spare"), most + 1, 2)


def operands_of(form: Form, count: int, is_named: bool) -> tuple[str, ...]:
    if form.opcode == hud.RANDOM_BRANCH:
        return form.operands * count
    if form.prefix and is_named:
        return ("duration", "image", *form.operands[3:])[:count]
    return form.operands[:count]


def argument_of(operand: str, word: int) -> Argument:
    """The value that a 32-bit word stands for. Raises ValueError if the game could not use it."""
    word &= 0xFFFF_FFFF
    if operand in UNSIGNED_OPERANDS:
        return word
    signed = word - (word >> 31 << 32)
    if operand in SIZE_OPERANDS and word >= len(SIZES):
        raise ValueError(f"there is no size preset {word:X}")
    if operand == "scale" and signed <= 0:
        raise ValueError(f"the scale must be above 0, got {signed / 65536:g}")
    return signed / 65536 if operand == "scale" else signed


def scale_word(scale: str | float) -> int:
    """A scale as Star Rod reads it: a 32-bit float first, and then rounded to 16.16."""
    return int((float(np.float32(scale)) * 65536 + 0.5) // 1)


def word_of(operand: str, value: Argument) -> int:
    return int(float(value) * 65536 if operand == "scale" else value) & 0xFFFF_FFFF


def trimmed(form: Form, args: list[Argument]) -> tuple[Argument, ...]:
    """Arguments without SetIcon's two spare words, where those are 0 as usual."""
    has_spares = form.opcode == hud.SET_ICON and len(args) > 3 and args[-2:] == [0, 0]
    return tuple(args[:-2] if has_spares else args)
