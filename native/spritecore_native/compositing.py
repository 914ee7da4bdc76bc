"""Combines groups of eight pixels with a target. All colours have straight alpha.

With source s, target d and their alphas as fractions a and b, a mode's formula f gives

    alpha = a + b(1 - a)        colour = (a((1 - b)s + b f(s, d)) + b(1 - a)d) / alpha

rounded to nearest. "add" is light instead: colour = (as + bd) / alpha, with alpha = min(1, a + b).
On an opaque pixel, mixing by a whole percent p of a source whose alpha is A out of 255 gives

    t = A p        colour = (f t + d (25500 - t) + bias) // 25500

where bias is 12750, or 0 for the floored form.
"""

from __future__ import annotations

from . import c, lanes, records
from . import paint_records as paints


def inverse(value: lanes.Lanes) -> lanes.Lanes:
    return lanes.differ(value, lanes.splat(-1))


def formula(mode: c.i64, source: lanes.Lanes, under: lanes.Lanes) -> lanes.Lanes:
    """The alpha channel of the result means nothing."""
    result: lanes.Lanes = source
    if mode == paints.ADD_CLAMP:
        result = lanes.add_channels(under, source)
    elif mode == paints.SUBTRACT:
        result = lanes.subtract_channels(under, source)
    elif mode == paints.MIN:
        result = lanes.min_channels(under, source)
    elif mode == paints.MAX:
        result = lanes.max_channels(under, source)
    elif mode == paints.ADD_WRAP:
        result = lanes.add_channels_wrapping(under, source)
    elif mode == paints.SUBTRACT_WRAP:
        result = lanes.subtract_channels_wrapping(under, source)
    elif mode == paints.MULTIPLY:
        result = lanes.scale_channels(source, under)
    elif mode == paints.AND:
        result = lanes.both(under, source)
    elif mode == paints.OR:
        result = lanes.either(under, source)
    elif mode == paints.XOR:
        result = lanes.differ(under, source)
    elif mode == paints.AND_NOT:
        result = lanes.without(under, source)
    elif mode == paints.OR_NOT:
        result = lanes.either(under, inverse(source))
    elif mode == paints.XOR_NOT:
        result = lanes.differ(under, inverse(source))
    elif mode == paints.INVERT:
        result = inverse(source)
    return result


def faded_alpha(source: lanes.Lanes, paint: records.Paint) -> lanes.Lanes:
    """The source's alpha times the opacity, in all four channels."""
    opacity: c.i64 = paint.opacity
    return lanes.scale_channels(lanes.spread_alpha(source), lanes.splat(opacity * 0x01010101))


def over_opaque(
    source: lanes.Lanes, under: lanes.Lanes, paint: records.Paint, mode: c.i64, way: c.i64
) -> lanes.Lanes:
    """A clear source pixel changes nothing, unless the way is REPLACING."""
    if way == paints.REPLACING:
        return source
    opaque: lanes.Lanes = lanes.splat(paints.ALPHA)
    colours: lanes.Lanes = formula(mode, source, under)
    if way == paints.CHOOSING:
        if mode != paints.NORMAL and mode != paints.ADD_CLAMP and mode != paints.MAX:
            colours = lanes.either(colours, opaque)
        return lanes.choose_by_sign(source, colours, under)
    if way == paints.VEILING:
        opacity: c.i64 = paint.opacity
        level: lanes.Lanes = lanes.splat(opacity * 0x01010101)
        return lanes.choose_by_sign(source, lanes.mix(colours, under, level), under)
    if way == paints.WEIGHING:
        whole: lanes.Lanes = lanes.splat(25500)
        share: lanes.Lanes = lanes.multiply(
            lanes.shift_right(source, 24), lanes.splat(paint.percent)
        )
        bias: lanes.Lanes = lanes.splat(12750 if paint.mixing == paints.BY_PERCENT else 0)
        colours = lanes.weigh(colours, share, under, lanes.subtract(whole, share), bias, whole)
        return lanes.either(colours, lanes.both(under, opaque))
    alpha: lanes.Lanes = (
        faded_alpha(source, paint) if way == paints.FADING else lanes.spread_alpha(source)
    )
    if mode == paints.ADD:
        return lanes.add_channels(under, lanes.scale_channels(source, alpha))
    return lanes.mix(lanes.either(colours, opaque), under, alpha)


def over_translucent(source: lanes.Lanes, under: lanes.Lanes, paint: records.Paint) -> lanes.Lanes:
    full: lanes.Lanes = lanes.splat(255)
    opaque: lanes.Lanes = lanes.splat(paints.ALPHA)
    alpha: lanes.Lanes = faded_alpha(source, paint)
    ours: lanes.Lanes = lanes.shift_right(alpha, 24)
    theirs: lanes.Lanes = lanes.shift_right(under, 24)
    total: lanes.Lanes
    result_alpha: lanes.Lanes
    if paint.blend == paints.ADD:
        result_alpha = lanes.add_channels(alpha, under)
        total = lanes.shift_right(result_alpha, 24)
    else:
        result_alpha = lanes.mix(opaque, under, alpha)
        if paint.blend != paints.NORMAL:
            colours: lanes.Lanes = formula(paint.blend, source, under)
            source = lanes.mix(colours, source, lanes.spread_alpha(under))
        theirs = lanes.multiply(theirs, lanes.subtract(full, ours))
        ours = lanes.multiply(ours, full)
        total = lanes.add(ours, theirs)
    is_clear: lanes.Lanes = lanes.equal(total, lanes.splat(0))
    colour: lanes.Lanes = lanes.weigh(
        source, ours, under, theirs, lanes.shift_right(total, 1), lanes.subtract(total, is_clear)
    )
    return lanes.choose(is_clear, under, lanes.either(colour, lanes.both(result_alpha, opaque)))


def draw_group(
    target: records.Target,
    place: c.i64,
    pixels: c.Pixels,
    start: c.i64,
    paint: records.Paint,
    mode: c.i64,
    way: c.i64,
) -> None:
    """All eight pixels lie inside the clip, and are opaque unless the group is only copied."""
    lane: c.i64 = 0
    while lane < 8:
        source: lanes.Lanes = lanes.ordered(lanes.load(pixels, start + lane), target.is_bgr)
        if way == paints.STENCILLING:
            lanes.store_some(
                target.pixels, place + lane, lanes.less(source, lanes.splat(0)), source
            )
        else:
            under: lanes.Lanes = lanes.load(target.pixels, place + lane)
            lanes.store(target.pixels, place + lane, over_opaque(source, under, paint, mode, way))
        lane += lanes.WIDTH


def draw_usual(
    target: records.Target,
    paint: records.Paint,
    groups: records.Groups,
    others: c.Ints,
    mode: c.i64,
    way: c.i64,
) -> c.i64:
    """Draw the groups that lie inside the clip and on opaque pixels. List and count the others."""
    i: c.i64
    other_count: c.i64 = 0
    corner: c.i64 = target.origin + groups.y * target.pitch + groups.x
    first: c.i64 = target.clip.left - groups.x
    span: c.u64 = max(target.clip.right - target.clip.left - 7, 0)
    minds_alpha: c.flag = not target.alpha_fill and (way > paints.CHOOSING or mode != paints.NORMAL)
    for i in range(groups.length):
        x: c.i64 = groups.spots[i] & 0xFFFF
        place: c.i64 = corner + (groups.spots[i] >> 16) * target.pitch + x
        if way > paints.CHOOSING:  # These loops are too long for the processor to see far ahead.
            c.prefetch_pixels(groups.pixels, 8 * i + 160)
        if c.is_rare(
            c.unsigned_of(x - first) >= span
            or (minds_alpha and not lanes.are_eight_opaque(target.pixels, place))
        ):
            others[other_count] = i
            other_count += 1
        else:
            draw_group(target, place, groups.pixels, 8 * i, paint, mode, way)
    return other_count


def copy_inside(
    target: records.Target, paint: records.Paint, groups: records.Groups, way: c.i64
) -> None:
    """`draw_usual` for opaque groups that all lie inside the clip, which spares a fifth of it."""
    i: c.i64
    corner: c.i64 = target.origin + groups.y * target.pitch + groups.x
    for i in range(groups.length):
        place: c.i64 = corner + (groups.spots[i] >> 16) * target.pitch + (groups.spots[i] & 0xFFFF)
        draw_group(target, place, groups.pixels, 8 * i, paint, paints.NORMAL, way)


def copy_rows(
    target: records.Target,
    paint: records.Paint,
    columns: paints.Columns,
    top: c.i64,
    rows: c.i64,
    way: c.i64,
) -> None:
    row: c.i64
    i: c.i64
    for row in range(rows):
        start: c.i64 = target.origin + (top + row) * target.pitch + target.clip.left
        pixels: c.Pixels = c.pixels_at(columns.pixels, row * columns.pitch)
        for i in range(columns.length):
            place: c.i64 = start + columns.places[i]
            draw_group(target, place, pixels, columns.sources[i], paint, paints.NORMAL, way)


def copy_columns(
    target: records.Target, paint: records.Paint, columns: paints.Columns, top: c.i64, rows: c.i64
) -> None:
    """Draw columns of opaque groups that lie inside the clip, a whole row at a time."""
    if columns.form == paints.FULL:
        copy_rows(target, paint, columns, top, rows, paints.REPLACING)
    elif paints.STENCILS_FAST:
        copy_rows(target, paint, columns, top, rows, paints.STENCILLING)
    else:
        copy_rows(target, paint, columns, top, rows, paints.CHOOSING)


def draw_others(
    target: records.Target,
    paint: records.Paint,
    groups: records.Groups,
    others: c.Ints,
    count: c.i64,
    is_copy: c.flag,
) -> None:
    """Draw the listed groups, wherever they lie and on whatever pixels."""
    i: c.i64
    opaque: lanes.Lanes = lanes.splat(paints.ALPHA)
    real_alpha: lanes.Lanes = lanes.splat(paints.ALPHA & ~target.alpha_fill)
    width: lanes.Lanes = lanes.splat(target.clip.right - target.clip.left)
    for i in range(count):
        spot: c.i64 = groups.spots[others[i]]
        start: c.i64 = target.origin + (groups.y + (spot >> 16)) * target.pitch
        lane: c.i64 = -lanes.WIDTH
        while lane < 8 - lanes.WIDTH:
            lane += lanes.WIDTH
            x: c.i64 = groups.x + (spot & 0xFFFF) + lane
            source: lanes.Lanes = lanes.load(groups.pixels, 8 * others[i] + lane)
            chosen: lanes.Lanes = lanes.both(
                lanes.within(lanes.counting(x - target.clip.left), width),
                lanes.less(lanes.splat(0), lanes.shift_right(source, 24)),
            )
            if not lanes.to_bits(chosen):
                continue
            result: lanes.Lanes = lanes.ordered(source, target.is_bgr)
            if not is_copy:
                # Lanes that are not loaded must not look translucent.
                fill: lanes.Lanes = lanes.without(opaque, lanes.both(chosen, real_alpha))
                under: lanes.Lanes = lanes.load_some(target.pixels, start + x, chosen)
                result = over_any(result, lanes.either(under, fill), paint)
            lanes.store_some(target.pixels, start + x, chosen, result)


def over_any(source: lanes.Lanes, under: lanes.Lanes, paint: records.Paint) -> lanes.Lanes:
    opaque: lanes.Lanes = lanes.splat(paints.ALPHA)
    result: lanes.Lanes = over_opaque(source, under, paint, paint.blend, general_way(paint))
    if lanes.all_set(under, opaque):
        return result
    is_opaque: lanes.Lanes = lanes.equal(lanes.both(under, opaque), opaque)
    return lanes.choose(is_opaque, result, over_translucent(source, under, paint))


def general_way(paint: records.Paint) -> c.i64:
    is_by_alpha: c.flag = paint.mixing == paints.BY_ALPHA or paint.blend == paints.ADD
    return paints.FADING if is_by_alpha else paints.WEIGHING


def draw_whole(
    target: records.Target, paint: records.Paint, groups: records.Groups, others: c.Ints
) -> c.i64:
    """`draw_usual` where each pixel is drawn wholly or not at all."""
    mode: c.i64 = paint.blend
    left: c.i64 = groups.x + (groups.spots[0] & 0xFFC0)
    if mode == paints.NORMAL and target.clip.left <= left < target.clip.right - 70:
        if groups.form == paints.FULL:
            copy_inside(target, paint, groups, paints.REPLACING)
        elif paints.STENCILS_FAST:
            copy_inside(target, paint, groups, paints.STENCILLING)
        else:
            copy_inside(target, paint, groups, paints.CHOOSING)
        return 0
    if mode == paints.NORMAL:
        return draw_usual(target, paint, groups, others, paints.NORMAL, paints.CHOOSING)
    if mode in (paints.ADD, paints.ADD_CLAMP):
        return draw_usual(target, paint, groups, others, paints.ADD_CLAMP, paints.CHOOSING)
    if mode == paints.SUBTRACT:
        return draw_usual(target, paint, groups, others, paints.SUBTRACT, paints.CHOOSING)
    if mode == paints.MIN:
        return draw_usual(target, paint, groups, others, paints.MIN, paints.CHOOSING)
    if mode == paints.MAX:
        return draw_usual(target, paint, groups, others, paints.MAX, paints.CHOOSING)
    if mode == paints.ADD_WRAP:
        return draw_usual(target, paint, groups, others, paints.ADD_WRAP, paints.CHOOSING)
    if mode == paints.SUBTRACT_WRAP:
        return draw_usual(target, paint, groups, others, paints.SUBTRACT_WRAP, paints.CHOOSING)
    if mode == paints.MULTIPLY:
        return draw_usual(target, paint, groups, others, paints.MULTIPLY, paints.CHOOSING)
    return draw_usual(target, paint, groups, others, mode, paints.CHOOSING)


def draw_mixed(
    target: records.Target, paint: records.Paint, groups: records.Groups, others: c.Ints
) -> c.i64:
    """`draw_usual` where pixels show through."""
    mode: c.i64 = paint.blend
    if mode == paints.ADD:
        return draw_usual(target, paint, groups, others, paints.ADD, paints.FADING)
    if mode != paints.NORMAL or paint.mixing != paints.BY_ALPHA:
        return draw_usual(target, paint, groups, others, mode, general_way(paint))
    if groups.form != paints.SOFT:
        return draw_usual(target, paint, groups, others, paints.NORMAL, paints.VEILING)
    if paint.opacity == 255:
        return draw_usual(target, paint, groups, others, paints.NORMAL, paints.MIXING)
    return draw_usual(target, paint, groups, others, paints.NORMAL, paints.FADING)


def draw(
    target: records.Target,
    paint: records.Paint,
    pixels: c.Pixels,
    spots: c.Pixels,
    count: c.i64,
    form: c.i64,
    x: c.i64,
    y: c.i64,
) -> None:
    """Draw groups of one strip, whose spots count from (x, y), in up to ROWS rows of the clip.

    The paint's tints and palette are not applied. Each `draw_usual` is inlined, and its constants
    strip out what it does not need.
    """
    if not count:
        return
    groups: records.Groups = records.Groups(pixels, spots, count, form, x, y)
    others: c.Ints = c.stack_ints(paints.MOST_GROUPS)
    is_whole: c.flag = form != paints.SOFT and paint.opacity == 255
    other_count: c.i64 = (
        draw_whole(target, paint, groups, others)
        if is_whole
        else draw_mixed(target, paint, groups, others)
    )
    if other_count:
        is_copy: c.flag = is_whole and paint.blend == paints.NORMAL
        draw_others(target, paint, groups, others, other_count, is_copy)
