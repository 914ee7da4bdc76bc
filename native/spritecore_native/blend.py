"""Combines strips of sprite pixels with a target. All colours have straight alpha.

With source s, target d and their alphas as fractions a and b, a blend function f gives

    alpha = a + b(1 - a)        colour = (a((1 - b)s + b f(s, d)) + b(1 - a)d) / alpha

rounded to nearest. "add" is light instead: colour = (as + bd) / alpha, with alpha = min(1, a + b).
"""

from __future__ import annotations

from typing import Any

from . import c, lanes, records

NORMAL, ADD, MULTIPLY = 0, 1, 2
NAMES = ("normal", "add", "multiply")
ALPHA = 0xFF000000
WHITE = 0xFFFFFFFF


def number_of(name: Any) -> c.i64:
    if not isinstance(name, str) or name not in NAMES:
        raise ValueError(f"blend must be one of {', '.join(NAMES)}; got {name!r}")
    return NAMES.index(name)


def paint_of(
    blend: c.i64, opacity: c.f64, tint: c.u32, palette: c.Pixels, has_palette: c.flag
) -> records.Paint:
    """A tint's alpha is folded into the opacity."""
    return records.Paint(
        blend, c.floor(opacity * (tint >> 24) + 0.5), tint | ALPHA, palette, has_palette
    )


def hides(look: records.Look, paint: records.Paint) -> c.flag:
    """Whether each pixel that is drawn at all replaces what is under it."""
    return (
        look.is_cutout and paint.blend == NORMAL and paint.opacity == 255 and not paint.has_palette
    )


def over(source: lanes.Lanes, under: lanes.Lanes, alpha: lanes.Lanes, blend: c.i64) -> lanes.Lanes:
    """Blend lanes of pixels. `alpha` is the source's, in all four channels."""
    opaque: lanes.Lanes = lanes.splat(ALPHA)
    source = lanes.either(source, opaque)
    if not lanes.all_set(under, opaque):
        return over_translucent(source, under, alpha, blend)
    if blend == ADD:
        return lanes.add_channels(under, lanes.scale_channels(source, alpha))
    return lanes.mix(blended(source, under, blend), under, alpha)


def blended(source: lanes.Lanes, under: lanes.Lanes, blend: c.i64) -> lanes.Lanes:
    return lanes.scale_channels(source, under) if blend == MULTIPLY else source


def over_translucent(
    source: lanes.Lanes, under: lanes.Lanes, alpha: lanes.Lanes, blend: c.i64
) -> lanes.Lanes:
    full: lanes.Lanes = lanes.splat(255)
    ours: lanes.Lanes = lanes.shift_right(alpha, 24)
    theirs: lanes.Lanes = lanes.shift_right(under, 24)
    total: lanes.Lanes
    result_alpha: lanes.Lanes
    if blend == ADD:
        result_alpha = lanes.add_channels(alpha, under)
        total = lanes.shift_right(result_alpha, 24)
    else:
        result_alpha = lanes.mix(source, under, alpha)
        source = lanes.mix(blended(source, under, blend), source, lanes.spread_alpha(under))
        theirs = lanes.multiply(theirs, lanes.subtract(full, ours))
        ours = lanes.multiply(ours, full)
        total = lanes.add(ours, theirs)
    is_clear: lanes.Lanes = lanes.equal(total, lanes.splat(0))
    colour: lanes.Lanes = lanes.weigh(
        source, ours, under, theirs, lanes.shift_right(total, 1), lanes.subtract(total, is_clear)
    )
    return lanes.choose(
        is_clear, under, lanes.either(colour, lanes.both(result_alpha, lanes.splat(ALPHA)))
    )


def composite_as(
    target: records.Target,
    start: c.i64,
    strip: records.Strip,
    paint: records.Paint,
    is_copy: c.flag,
    is_simple: c.flag,
) -> None:
    """The one loop. It is inlined with constant flags, which strip out what is not needed."""
    row: c.i64
    opacity: lanes.Lanes = lanes.splat(paint.opacity * 0x01010101)
    for row in range(strip.rows):
        word: c.u64 = strip.words[row]
        source: c.i64 = strip.origin + row * strip.pitch
        place: c.i64 = start + row * target.pitch
        while word:
            x: c.i64 = c.lowest_bit(word)
            chosen: lanes.Lanes = lanes.from_bits(word >> x)
            colours: lanes.Lanes = lanes.load_some(strip.pixels, source + x, chosen)
            if not is_simple:
                colours = lanes.scale_channels(colours, lanes.splat(paint.tint))
            if target.is_bgr:
                colours = lanes.swap_red_blue(colours)
            if not is_copy:
                alpha: lanes.Lanes = lanes.spread_alpha(colours)
                if paint.opacity < 255:
                    alpha = lanes.scale_channels(alpha, opacity)
                under: lanes.Lanes = lanes.either(
                    lanes.load_some(target.pixels, place + x, chosen),
                    lanes.either(
                        lanes.splat(target.alpha_fill), lanes.without(lanes.splat(ALPHA), chosen)
                    ),
                )
                colours = over(colours, under, alpha, NORMAL if is_simple else paint.blend)
            lanes.store_some(target.pixels, place + x, chosen, colours)
            word &= ~c.low_bits(x + lanes.WIDTH)


def composite(
    target: records.Target,
    x: c.i64,
    y: c.i64,
    strip: records.Strip,
    paint: records.Paint,
    is_copy: c.flag,
) -> None:
    """Draw a strip with its corner at (x, y). `is_copy` says that its pixels hide the target's."""
    start: c.i64 = target.origin + y * target.pitch + x
    if paint.tint != WHITE or paint.blend != NORMAL:
        composite_as(target, start, strip, paint, is_copy, False)
    elif is_copy:
        composite_as(target, start, strip, paint, True, True)
    else:
        composite_as(target, start, strip, paint, False, True)
