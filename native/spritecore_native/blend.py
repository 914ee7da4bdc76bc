"""Combines strips of sprite pixels with a target. All colours have straight alpha.

With source s, target d and their alphas as fractions a and b, a blend function f gives

    alpha = a + b(1 - a)        colour = (a((1 - b)s + b f(s, d)) + b(1 - a)d) / alpha

rounded to nearest. "add" is light instead: colour = (as + bd) / alpha, with alpha = min(1, a + b).
"""

from __future__ import annotations

from typing import Any

from . import arguments, c, lanes, records

NORMAL, ADD, MULTIPLY = 0, 1, 2
# fmt: off
NAMES = (
    "normal", "add", "multiply",
    "add_clamp", "add_wrap", "subtract", "subtract_wrap", "min", "max",
    "and", "or", "xor", "and_not", "or_not", "xor_not", "invert", "dim", "brighten",
)
# fmt: on
BY_ALPHA, BY_PERCENT = 0, 1
MIXINGS = ("alpha", "percent", "percent_floor")
ALPHA = 0xFF000000
WHITE = 0xFFFFFFFF
LOOK_AHEAD = 32
GROUP_ROOM = 8 * 64 + LOOK_AHEAD + 8


def number_of(name: Any) -> c.i64:
    return arguments.choice("blend", name, NAMES)


def mixing_of(name: Any) -> c.i64:
    return arguments.choice("mixing", name, MIXINGS)


def paint_of(
    blend: c.i64, opacity: c.f64, tint: c.u32, palette: c.Pixels, has_palette: c.flag
) -> records.Paint:
    return ink_of(blend, BY_ALPHA, opacity, tint, 0, palette, has_palette)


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
    if mixing != BY_ALPHA:
        percent = c.floor(c.ratio(level, 2.55) + 0.5)
        level = percent * 2.55
        if percent == 100 and mixing == BY_PERCENT:
            mixing = BY_ALPHA  # The same answers, sooner.
    return records.Paint(
        blend,
        c.floor(level + 0.5),
        tint | ALPHA,
        dark_tint & 0xFFFFFF,
        palette,
        has_palette,
        blend > MULTIPLY or mixing != BY_ALPHA or dark_tint & 0xFFFFFF != 0,
        mixing,
        percent,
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


def composite_simple(
    onto: c.Pixels,
    is_bgr: c.flag,
    has_alpha: c.flag,
    strip: records.Strip,
    opacity: c.i64,
    groups: c.Ints,
    count: c.i64,
    is_copy: c.flag,
) -> c.i64:
    """The usual case: normal blending, untinted, on opaque pixels well inside the clip.

    It writes whole vectors back, which is faster than writing chosen lanes. It returns how many
    groups it drew before it met a translucent one.
    """
    i: c.i64
    pixels: c.Pixels = strip.pixels
    sources: c.Ints = c.ints_at(groups, GROUP_ROOM)
    places: c.Ints = c.ints_at(sources, GROUP_ROOM)
    ahead: c.Ints = c.ints_at(sources, LOOK_AHEAD)
    level: lanes.Lanes = lanes.splat(opacity * 0x01010101)
    opaque: lanes.Lanes = lanes.splat(ALPHA)
    for i in range(count):
        c.prefetch_pixels(pixels, ahead[i] + 7)
        group: c.i64 = groups[i]
        source: c.i64 = sources[i]
        place: c.i64 = places[i]
        if has_alpha and not is_copy and not lanes.are_eight_opaque(onto, place):
            return i
        lane: c.i64 = 0
        while lane < 8:
            chosen: lanes.Lanes = lanes.from_bits_at(strip.words, 8 * group + lane)
            colours: lanes.Lanes = lanes.load_some(pixels, source + lane, chosen)
            under: lanes.Lanes = lanes.load(onto, place + lane)
            if is_bgr:
                colours = lanes.swap_red_blue(colours)
            if is_copy:
                colours = lanes.choose(chosen, colours, under)
            else:  # Lanes that are not chosen have alpha 0, and so change nothing.
                alpha: lanes.Lanes = lanes.spread_alpha(colours)
                if opacity < 255:
                    alpha = lanes.scale_channels(alpha, level)
                colours = lanes.mix(lanes.either(colours, opaque), under, alpha)
            lanes.store(onto, place + lane, colours)
            lane += lanes.WIDTH
    return count


def composite_ordered(
    target: records.Target,
    onto: c.Pixels,
    strip: records.Strip,
    opacity: c.i64,
    groups: c.Ints,
    count: c.i64,
    is_copy: c.flag,
) -> c.i64:
    """Gives each byte order a copy of the loop, which is short enough for a test in it to show."""
    if target.is_bgr and target.alpha_fill:
        return composite_simple(onto, True, False, strip, opacity, groups, count, is_copy)
    if target.is_bgr:
        return composite_simple(onto, True, True, strip, opacity, groups, count, is_copy)
    if target.alpha_fill:
        return composite_simple(onto, False, False, strip, opacity, groups, count, is_copy)
    return composite_simple(onto, False, True, strip, opacity, groups, count, is_copy)


def composite_any(
    target: records.Target,
    onto: c.Pixels,
    strip: records.Strip,
    paint: records.Paint,
    groups: c.Ints,
    count: c.i64,
    is_copy: c.flag,
) -> None:
    i: c.i64
    sources: c.Ints = c.ints_at(groups, GROUP_ROOM)
    places: c.Ints = c.ints_at(sources, GROUP_ROOM)
    level: lanes.Lanes = lanes.splat(paint.opacity * 0x01010101)
    real_alpha: lanes.Lanes = lanes.splat(ALPHA & ~target.alpha_fill)
    for i in range(count):
        c.prefetch_pixels(strip.pixels, sources[i + LOOK_AHEAD] + 7)
        lane: c.i64 = 0
        while lane < 8:
            chosen: lanes.Lanes = lanes.from_bits_at(strip.words, 8 * groups[i] + lane)
            source: c.i64 = sources[i] + lane
            place: c.i64 = places[i] + lane
            lane += lanes.WIDTH
            if lanes.WIDTH == 1 and not lanes.to_bits(chosen):
                continue
            colours: lanes.Lanes = lanes.load_some(strip.pixels, source, chosen)
            if paint.tint != WHITE:
                colours = lanes.scale_channels(colours, lanes.splat(paint.tint))
            if target.is_bgr:
                colours = lanes.swap_red_blue(colours)
            if not is_copy:
                alpha: lanes.Lanes = lanes.scale_channels(lanes.spread_alpha(colours), level)
                # Lanes that are not loaded must not look translucent.
                fill: lanes.Lanes = lanes.without(
                    lanes.splat(ALPHA), lanes.both(chosen, real_alpha)
                )
                under: lanes.Lanes = lanes.either(lanes.load_some(onto, place, chosen), fill)
                colours = over(colours, under, alpha, paint.blend)
            lanes.store_some(onto, place, chosen, colours)


def lowest_row(target: records.Target, x: c.i64, y: c.i64, rows: c.i64) -> c.Pixels:
    """The lowest address that a strip draws on, from which `list_groups` counts."""
    row: c.i64 = y + rows - 1 if target.pitch < 0 else y
    return c.pixels_at(target.pixels, target.origin + row * target.pitch + x)


def list_groups(strip: records.Strip, pitch: c.i64, groups: c.Ints) -> c.i64:
    """List the groups of 8 pixels to draw, then where each lies in the strip and in the target.

    One loop over these is far better predicted than a loop for each row.
    """
    i: c.i64
    count: c.i64 = 0
    for i in range(strip.rows):
        count = lanes.append_bytes(groups, count, 8 * i, strip.words[i])
    sources: c.Ints = c.ints_at(groups, GROUP_ROOM)
    places: c.Ints = c.ints_at(sources, GROUP_ROOM)
    i = 0
    while i < count:
        group: lanes.Lanes = lanes.load_ints(groups, i)
        row: lanes.Lanes = lanes.shift_right(group, 3)
        x: lanes.Lanes = lanes.multiply(lanes.both(group, lanes.splat(7)), lanes.splat(8))
        source: lanes.Lanes = lanes.add(lanes.multiply(row, lanes.splat(strip.pitch)), x)
        place: lanes.Lanes = lanes.add(lanes.multiply(row, lanes.splat(pitch)), x)
        lanes.store_ints(sources, i, lanes.add(source, lanes.splat(strip.origin)))
        lanes.store_ints(
            places, i, lanes.add(place, lanes.splat(max(-pitch, 0) * (strip.rows - 1)))
        )
        i += lanes.WIDTH
    while i < count + LOOK_AHEAD:
        lanes.store_ints(sources, i, lanes.splat(strip.origin))
        i += lanes.WIDTH
    return count


def composite(
    target: records.Target,
    x: c.i64,
    y: c.i64,
    strip: records.Strip,
    paint: records.Paint,
    is_cutout: c.flag,
) -> None:
    """Draw a strip of up to 64 rows with its corner at (x, y).

    `is_cutout` says that every pixel that it draws is opaque.
    """
    is_copy: c.flag = is_cutout and paint.blend == NORMAL and paint.opacity == 255
    groups: c.Ints = c.stack_ints(3 * GROUP_ROOM)
    count: c.i64 = list_groups(strip, target.pitch, groups)
    onto: c.Pixels = lowest_row(target, x, y, strip.rows)
    done: c.i64 = 0
    if paint.tint == WHITE and paint.blend == NORMAL and x + 64 <= target.clip.right:
        # Each call is inlined, and its constants strip out what it does not need.
        if is_copy:
            done = composite_ordered(target, onto, strip, 255, groups, count, True)
        elif paint.opacity == 255:
            done = composite_ordered(target, onto, strip, 255, groups, count, False)
        else:
            done = composite_ordered(target, onto, strip, paint.opacity, groups, count, False)
    if done < count:
        composite_any(target, onto, strip, paint, c.ints_at(groups, done), count - done, is_copy)


def composite_solid(
    target: records.Target, x: c.i64, y: c.i64, strip: records.Strip, width: c.i64
) -> None:
    """`composite` for a strip that hides all of its first `width` columns, a multiple of 8."""
    row: c.i64
    for row in range(strip.rows):
        source: c.i64 = strip.origin + row * strip.pitch
        place: c.i64 = target.origin + (y + row) * target.pitch + x
        i: c.i64 = 0
        while i < width:
            colours: lanes.Lanes = lanes.load(strip.pixels, source + i)
            if target.is_bgr:
                colours = lanes.swap_red_blue(colours)
            lanes.store(target.pixels, place + i, colours)
            i += lanes.WIDTH
