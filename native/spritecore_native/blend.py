"""The names of the blend modes, and the paints that are made from them."""

from __future__ import annotations

from typing import Any

from . import arguments, c, records
from . import paint_records as paints

# fmt: off
NAMES = (
    "normal", "add", "multiply",
    "add_clamp", "add_wrap", "subtract", "subtract_wrap", "min", "max",
    "and", "or", "xor", "and_not", "or_not", "xor_not", "invert", "dim", "brighten",
)
# fmt: on
MIXINGS = ("alpha", "percent", "percent_floor")


def number_of(name: Any) -> c.i64:
    return arguments.choice("blend", name, NAMES)


def mixing_of(name: Any) -> c.i64:
    return arguments.choice("mixing", name, MIXINGS)


def paint_of(blend: c.i64, opacity: c.f64, tint: c.u32) -> records.Paint:
    return ink_of(blend, paints.BY_ALPHA, opacity, tint, 0, c.NO_PIXELS, False)


def ink_of(
    blend: c.i64,
    mixing: c.i64,
    opacity: c.f64,
    tint: c.u32,
    dark_tint: c.u32,
    palette: c.Pixels,
    has_palette: c.flag,
) -> records.Paint:
    """A tint's alpha is folded into the opacity. A dark tint's is ignored."""
    level: c.f64 = opacity * (tint >> 24)
    percent: c.i64 = 100
    if mixing != paints.BY_ALPHA:
        percent = c.floor(c.ratio(level, 2.55) + 0.5)
        level = percent * 2.55
        if percent == 100 and mixing == paints.BY_PERCENT:
            mixing = paints.BY_ALPHA  # The same answers, sooner.
    tint |= paints.ALPHA
    dark_tint &= 0xFFFFFF
    return records.Paint(
        blend,
        c.floor(level + 0.5),
        mixing,
        percent,
        tint,
        dark_tint,
        tint != paints.WHITE or dark_tint != 0,
        has_palette,
        palette,
    )


def is_opaque(paint: records.Paint) -> c.flag:
    """Whether an opaque pixel replaces what is under it."""
    return paint.blend == paints.NORMAL and paint.opacity == 255 and not paint.has_palette
