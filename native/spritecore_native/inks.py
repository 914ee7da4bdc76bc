"""The blend modes past `blend.MULTIPLY`, dark tints, and mixing by whole percents.

A mode's formula f(s, d) is mixed with the target d by the source's alpha a. With a percent p,

    t = a * p        colour = (f * t + d * (25500 - t) + bias) // 25500

where bias is 12750, or 0 for the floored form. Translucent target pixels mix as in `blend`.
"""

from __future__ import annotations

from . import blend, c, lanes, records
from . import ink_records as modes


def inverse(value: lanes.Lanes) -> lanes.Lanes:
    return lanes.differ(value, lanes.splat(-1))


def formula(mode: c.i64, source: lanes.Lanes, under: lanes.Lanes) -> lanes.Lanes:
    """The alpha channel of the result means nothing."""
    result: lanes.Lanes = source
    if mode == modes.ADD_CLAMP:
        result = lanes.add_channels(under, source)
    elif mode == modes.SUBTRACT:
        result = lanes.subtract_channels(under, source)
    elif mode == modes.MIN:
        result = lanes.min_channels(under, source)
    elif mode == modes.MAX:
        result = lanes.max_channels(under, source)
    elif mode == modes.ADD_WRAP:
        result = lanes.add_channels_wrapping(under, source)
    elif mode == modes.SUBTRACT_WRAP:
        result = lanes.subtract_channels_wrapping(under, source)
    elif mode == blend.MULTIPLY:
        result = lanes.scale_channels(source, under)
    elif mode == modes.AND:
        result = lanes.both(under, source)
    elif mode == modes.OR:
        result = lanes.either(under, source)
    elif mode == modes.XOR:
        result = lanes.differ(under, source)
    elif mode == modes.AND_NOT:
        result = lanes.without(under, source)
    elif mode == modes.OR_NOT:
        result = lanes.either(under, inverse(source))
    elif mode == modes.XOR_NOT:
        result = lanes.differ(under, inverse(source))
    elif mode == modes.INVERT:
        result = inverse(source)
    return result


def is_tinted(paint: records.Paint) -> c.flag:
    return paint.tint != blend.WHITE or paint.dark_tint != 0


def tinted(source: lanes.Lanes, paint: records.Paint) -> lanes.Lanes:
    """White becomes the tint and black the dark tint, but for two modes that have their own way."""
    light: lanes.Lanes = lanes.splat(paint.tint)
    dark: lanes.Lanes = lanes.splat(paint.dark_tint)
    if paint.blend == modes.DIM:
        return lanes.add_channels(lanes.scale_channels_down(source, light), dark)
    if paint.blend == modes.BRIGHTEN:
        return lanes.add_channels(inverse(lanes.scale_channels_down(inverse(source), light)), dark)
    return lanes.mix_channels(light, dark, source)


def mixed(source: lanes.Lanes, under: lanes.Lanes, paint: records.Paint) -> lanes.Lanes:
    opaque: lanes.Lanes = lanes.splat(blend.ALPHA)
    alpha: lanes.Lanes = lanes.scale_channels(
        lanes.spread_alpha(source), lanes.splat(paint.opacity * 0x01010101)
    )
    if paint.blend == blend.ADD:
        return blend.over(source, under, alpha, blend.ADD)
    colours: lanes.Lanes = formula(paint.blend, source, under)
    result: lanes.Lanes
    if paint.mixing == blend.BY_ALPHA:
        result = lanes.mix(colours, under, alpha)
    else:
        whole: lanes.Lanes = lanes.splat(25500)
        share: lanes.Lanes = lanes.multiply(
            lanes.shift_right(source, 24), lanes.splat(paint.percent)
        )
        bias: lanes.Lanes = lanes.splat(12750 if paint.mixing == blend.BY_PERCENT else 0)
        result = lanes.weigh(colours, share, under, lanes.subtract(whole, share), bias, whole)
    result = lanes.either(result, opaque)
    if lanes.all_set(under, opaque):
        return result
    colours = lanes.either(lanes.mix(colours, source, lanes.spread_alpha(under)), opaque)
    return lanes.choose(
        lanes.equal(lanes.both(under, opaque), opaque),
        result,
        blend.over_translucent(colours, under, alpha, blend.NORMAL),
    )


def composite_simple(
    target: records.Target,
    onto: c.Pixels,
    strip: records.Strip,
    groups: c.Ints,
    count: c.i64,
    mode: c.i64,
) -> c.i64:
    """The usual case: an untinted cut-out on opaque pixels, well inside the clip.

    It returns how many groups it drew before it met any others.
    """
    i: c.i64
    sources: c.Ints = c.ints_at(groups, blend.GROUP_ROOM)
    places: c.Ints = c.ints_at(sources, blend.GROUP_ROOM)
    ahead: c.Ints = c.ints_at(sources, blend.LOOK_AHEAD)
    opaque: lanes.Lanes = lanes.splat(blend.ALPHA)
    for i in range(count):
        c.prefetch_pixels(strip.pixels, ahead[i] + 7)
        group: c.i64 = groups[i]
        source: c.i64 = sources[i]
        place: c.i64 = places[i]
        if not (target.alpha_fill or lanes.are_eight_opaque(onto, place)):
            return i
        lane: c.i64 = 0
        while lane < 8:
            chosen: lanes.Lanes = lanes.from_bits_at(strip.words, 8 * group + lane)
            colours: lanes.Lanes = lanes.load_some(strip.pixels, source + lane, chosen)
            under: lanes.Lanes = lanes.load(onto, place + lane)
            if target.is_bgr:
                colours = lanes.swap_red_blue(colours)
            colours = lanes.either(formula(mode, colours, under), opaque)
            lanes.store(onto, place + lane, lanes.choose(chosen, colours, under))
            lane += lanes.WIDTH
    return count


def composite_any(
    target: records.Target,
    onto: c.Pixels,
    strip: records.Strip,
    paint: records.Paint,
    groups: c.Ints,
    count: c.i64,
) -> None:
    i: c.i64
    sources: c.Ints = c.ints_at(groups, blend.GROUP_ROOM)
    places: c.Ints = c.ints_at(sources, blend.GROUP_ROOM)
    opaque: lanes.Lanes = lanes.splat(blend.ALPHA)
    fill: lanes.Lanes = lanes.splat(target.alpha_fill)
    for i in range(count):
        c.prefetch_pixels(strip.pixels, sources[i + blend.LOOK_AHEAD] + 7)
        lane: c.i64 = 0
        while lane < 8:
            chosen: lanes.Lanes = lanes.from_bits_at(strip.words, 8 * groups[i] + lane)
            source: c.i64 = sources[i] + lane
            place: c.i64 = places[i] + lane
            lane += lanes.WIDTH
            if lanes.WIDTH == 1 and not lanes.to_bits(chosen):
                continue
            colours: lanes.Lanes = lanes.load_some(strip.pixels, source, chosen)
            if is_tinted(paint):
                colours = lanes.either(
                    lanes.without(tinted(colours, paint), opaque), lanes.both(colours, opaque)
                )
            if target.is_bgr:
                colours = lanes.swap_red_blue(colours)
            under: lanes.Lanes = lanes.load_some(onto, place, chosen)
            # Lanes that are not loaded must not look translucent.
            under = lanes.either(under, lanes.either(fill, lanes.without(opaque, chosen)))
            lanes.store_some(onto, place, chosen, mixed(colours, under, paint))


def composite(
    target: records.Target,
    x: c.i64,
    y: c.i64,
    strip: records.Strip,
    paint: records.Paint,
    is_cutout: c.flag,
) -> None:
    """Draw a strip of up to 64 rows with its corner at (x, y)."""
    groups: c.Ints = c.stack_ints(3 * blend.GROUP_ROOM)
    count: c.i64 = blend.list_groups(strip, target.pitch, groups)
    onto: c.Pixels = blend.lowest_row(target, x, y, strip.rows)
    mode: c.i64 = paint.blend
    done: c.i64 = 0
    if is_cutout and paint.opacity == 255 and not is_tinted(paint) and x + 64 <= target.clip.right:
        # Each call is inlined, and a constant mode leaves only its own formula in the loop.
        if mode in (blend.ADD, modes.ADD_CLAMP):
            done = composite_simple(target, onto, strip, groups, count, modes.ADD_CLAMP)
        elif mode == modes.SUBTRACT:
            done = composite_simple(target, onto, strip, groups, count, modes.SUBTRACT)
        elif mode == modes.MIN:
            done = composite_simple(target, onto, strip, groups, count, modes.MIN)
        elif mode == modes.MAX:
            done = composite_simple(target, onto, strip, groups, count, modes.MAX)
        elif mode == modes.ADD_WRAP:
            done = composite_simple(target, onto, strip, groups, count, modes.ADD_WRAP)
        elif mode == modes.SUBTRACT_WRAP:
            done = composite_simple(target, onto, strip, groups, count, modes.SUBTRACT_WRAP)
        else:
            done = composite_simple(target, onto, strip, groups, count, mode)
    if done < count:
        composite_any(target, onto, strip, paint, c.ints_at(groups, done), count - done)
