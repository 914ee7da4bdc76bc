"""Draws a placed rectangle whose look is interpolated, repeated or smoothed at its edges.

The sampler's placement says which point of the rectangle lies under each world pixel. Colours are
mixed in proportion to their alpha, so that those of clear pixels never show.
"""

from __future__ import annotations

from . import brush as brushes
from . import c, lanes, placing, records, sampler
from . import filter_records as filters

MOST_TEXELS = 4194304.0
"""Keeps 256ths of a pixel within 31 bits."""


def covering(
    width: c.i64, height: c.i64, repeats: c.flag, smooth: c.flag, antialias: c.flag
) -> filters.Filter:
    """A rectangle that shows a look pixel for pixel, from its corner."""
    return filters.Filter(
        filters.Wrapping(width, 0, 1), filters.Wrapping(height, 0, 1), repeats, smooth, antialias
    )


def reach(placed: records.Placement, antialias: c.flag) -> records.Edges:
    """The pixels that drawing may change. A smoothed edge also shades the ones it only grazes."""
    box: records.Edges = placed.box
    if antialias and not records.is_empty(box):
        return records.Edges(box.left - 1, box.top - 1, box.right + 1, box.bottom + 1)
    return box


def scaled(ramp: filters.Ramp, factor: c.f64, shift: c.f64) -> filters.Ramp:
    """factor * ramp + shift, in 256ths."""
    return filters.Ramp(
        c.floor(256 * (ramp.start * factor + shift * placing.ONE)),
        c.floor(256 * factor * ramp.right),
        c.floor(256 * factor * ramp.down),
    )


def value_at(ramp: filters.Ramp, i: c.i64, j: c.i64) -> c.i64:
    return ramp.start + i * ramp.right + j * ramp.down


def axis_of(
    ramp: filters.Ramp,
    wrapping: filters.Wrapping,
    texels: c.i64,
    span: c.i64,
    filter: filters.Filter,
) -> filters.Axis:
    """Its length is 0 if the box, whose sides add up to `span`, is too large or thin to sample."""
    right: c.f64 = c.ratio(ramp.right, placing.ONE)
    down: c.f64 = c.ratio(ramp.down, placing.ONE)
    pace: c.f64 = c.sqrt(right * right + down * down)
    step: c.f64 = c.fabs(wrapping.step)
    farthest: c.f64 = max(1.0, pace, pace * step) * span + c.fabs(wrapping.start)
    if pace * step == 0 or farthest >= MOST_TEXELS:
        return filters.Axis(ramp, 0, ramp, texels, 256)
    zoom: c.f64 = c.ratio(1, pace) if filter.antialias else 1.0
    # Interpolation counts from the centres of the look's pixels, and not from their corners.
    start: c.f64 = wrapping.start - (0.5 if filter.smooth or filter.antialias else 0.0)
    # Neighbours mix across one world pixel: a shade less, so that whole scales stay exact.
    band: c.f64 = 1.0 if filter.smooth or pace * step > 0.999 else pace * step - 1 / 128
    return filters.Axis(
        scaled(ramp, zoom, 0),
        c.floor(256 * zoom * wrapping.length + 0.5),
        scaled(ramp, wrapping.step, start),
        texels,
        c.floor(c.ratio(256, max(band, 1 / 256))),
    )


def clamp(value: lanes.Lanes, highest: c.i64) -> lanes.Lanes:
    top: lanes.Lanes = lanes.splat(highest)
    value = lanes.without(value, lanes.less(value, lanes.splat(0)))
    return lanes.choose(lanes.less(top, value), top, value)


def coverage(axis: filters.Axis, i: c.i64, j: c.i64, antialias: c.flag) -> lanes.Lanes:
    """How much of each pixel, from 0 to 256, lies between the rectangle's edges on this axis."""
    distance: lanes.Lanes = lanes.ramp(value_at(axis.inside, i, j), axis.inside.right)
    if not antialias:
        return lanes.both(lanes.within(distance, lanes.splat(axis.length)), lanes.splat(256))
    past_first: lanes.Lanes = clamp(lanes.add(distance, lanes.splat(128)), 256)
    past_last: lanes.Lanes = clamp(lanes.add(distance, lanes.splat(128 - axis.length)), 256)
    return lanes.subtract(past_first, past_last)


def wrapped(value: c.i64, period: c.i64) -> c.i64:
    return period - 1 - c.remainder(-1 - value, period) if value < 0 else c.remainder(value, period)


def position(axis: filters.Axis, i: c.i64, j: c.i64, repeats: c.flag) -> lanes.Lanes:
    """Where each pixel falls in the look, in 256ths."""
    first: c.i64 = value_at(axis.texel, i, j)
    if not repeats:
        return clamp(lanes.ramp(first, axis.texel.right), 256 * (axis.texels - 1))
    period: c.i64 = axis.texels << 40
    place: lanes.Lanes = lanes.ramp(wrapped(first, period), wrapped(axis.texel.right, period))
    # Each lane is less than one period past the one before.
    periods: c.i64 = lanes.WIDTH >> 1
    while periods:
        excess: lanes.Lanes = lanes.splat(256 * axis.texels * periods)
        place = lanes.subtract(place, lanes.without(excess, lanes.less(place, excess)))
        periods >>= 1
    return place


def following(axis: filters.Axis, texel: lanes.Lanes) -> lanes.Lanes:
    """The next column or row. The first follows the last, with no share unless it repeats."""
    texel = lanes.add(texel, lanes.splat(1))
    return lanes.both(texel, lanes.within(texel, lanes.splat(axis.texels)))


def share(axis: filters.Axis, place: lanes.Lanes) -> lanes.Lanes:
    """The following pixel's share, from 0 to 256. Sharpness narrows the band where both count."""
    fraction: lanes.Lanes = lanes.both(place, lanes.splat(255))
    if axis.sharpness == 256:
        return fraction
    steep: lanes.Lanes = lanes.multiply(fraction, lanes.splat(axis.sharpness))
    steep = lanes.add(steep, lanes.splat(128 * (257 - axis.sharpness)))
    return lanes.shift_right(clamp(steep, 65536), 8)


def with_alpha(colours: lanes.Lanes, alpha: lanes.Lanes) -> lanes.Lanes:
    """`alpha` counts 256ths."""
    alpha = lanes.both(lanes.add(alpha, lanes.splat(128)), lanes.splat(0xFF00))
    colours = lanes.both(colours, lanes.splat(0xFFFFFF))
    return lanes.either(colours, lanes.multiply(alpha, lanes.splat(0x10000)))


def between(a: lanes.Lanes, b: lanes.Lanes, share_of_b: lanes.Lanes) -> lanes.Lanes:
    share_of_a: lanes.Lanes = lanes.subtract(lanes.splat(256), share_of_b)
    a_weight: lanes.Lanes = lanes.multiply(lanes.shift_right(a, 24), share_of_a)
    b_weight: lanes.Lanes = lanes.multiply(lanes.shift_right(b, 24), share_of_b)
    total: lanes.Lanes = lanes.add(a_weight, b_weight)
    divisor: lanes.Lanes = lanes.subtract(total, lanes.equal(total, lanes.splat(0)))
    half: lanes.Lanes = lanes.shift_right(total, 1)
    return with_alpha(lanes.weigh(a, a_weight, b, b_weight, half, divisor), total)


def fetch(
    look: records.Look, paint: records.Paint, u: lanes.Lanes, v: lanes.Lanes, chosen: lanes.Lanes
) -> lanes.Lanes:
    """The sampler's `fetch`, sparing the call to another module in the usual case."""
    if paint.has_palette or look.x_step < 0 or look.y_step < 0:
        return sampler.fetch(look, paint, u, v, chosen)
    index: lanes.Lanes = lanes.add(lanes.multiply(v, lanes.splat(look.y_step)), u)
    return lanes.gather(look.pixels, index, chosen)


def colours_at(
    look: records.Look,
    paint: records.Paint,
    filter: filters.Filter,
    across: filters.Axis,
    down: filters.Axis,
    i: c.i64,
    j: c.i64,
) -> lanes.Lanes:
    """The colours from column i of row j of the placement's box, rightward."""
    zero: lanes.Lanes = lanes.splat(0)
    covered: lanes.Lanes = lanes.multiply(
        coverage(across, i, j, filter.antialias), coverage(down, i, j, filter.antialias)
    )
    chosen: lanes.Lanes = lanes.less(zero, covered)
    if not lanes.to_bits(chosen):
        return zero
    x: lanes.Lanes = position(across, i, j, filter.repeats)
    y: lanes.Lanes = position(down, i, j, filter.repeats)
    u: lanes.Lanes = lanes.shift_right(x, 8)
    v: lanes.Lanes = lanes.shift_right(y, 8)
    top_left: lanes.Lanes = fetch(look, paint, u, v, chosen)
    if not filter.smooth and not filter.antialias:
        return top_left
    top_right: lanes.Lanes = fetch(look, paint, following(across, u), v, chosen)
    bottom_left: lanes.Lanes = fetch(look, paint, u, following(down, v), chosen)
    bottom_right: lanes.Lanes = fetch(look, paint, following(across, u), following(down, v), chosen)
    colours: lanes.Lanes = between(
        between(top_left, top_right, share(across, x)),
        between(bottom_left, bottom_right, share(across, x)),
        share(down, y),
    )
    if not filter.antialias:
        return colours
    alpha: lanes.Lanes = lanes.multiply(lanes.shift_right(colours, 24), covered)
    if not filter.smooth:  # Only the outline is softened: pixels that are not clear stay crisp.
        is_left: lanes.Lanes = lanes.equal(lanes.both(x, lanes.splat(128)), zero)
        nearest: lanes.Lanes = lanes.choose(
            lanes.equal(lanes.both(y, lanes.splat(128)), zero),
            lanes.choose(is_left, top_left, top_right),
            lanes.choose(is_left, bottom_left, bottom_right),
        )
        colours = lanes.choose(lanes.equal(lanes.shift_right(nearest, 24), zero), colours, nearest)
    return with_alpha(colours, lanes.shift_right(alpha, 8))


def draw(
    target: records.Target,
    look: records.Look,
    placed: records.Placement,
    paint: records.Paint,
    filter: filters.Filter,
    brush: records.Brush,
    area: records.Edges,
) -> None:
    """Draw an area of the clip.

    `placed` is the placement of the filter's rectangle, which need not be the look's size.
    """
    y: c.i64
    box: records.Edges = placed.box
    area = records.common(reach(placed, filter.antialias), area)
    if records.is_empty(area) or records.is_empty(look.image_box):
        return
    span: c.i64 = box.right - box.left + box.bottom - box.top + 16
    across: filters.Axis = axis_of(
        filters.Ramp(placed.u, placed.ux, placed.uy), filter.across, look.width, span, filter
    )
    down: filters.Axis = axis_of(
        filters.Ramp(placed.v, placed.vx, placed.vy), filter.down, look.height, span, filter
    )
    if not across.length or not down.length:
        return
    is_mixed: c.flag = filter.smooth or filter.antialias
    is_cutout: c.flag = look.is_cutout and not is_mixed and not paint.has_palette
    top: c.i64 = area.top
    while top < area.bottom:
        rows: c.i64 = min(area.bottom - top, 64)
        left: c.i64 = area.left
        while left < area.right:
            for y in range(rows):
                word: c.u64 = 0
                x: c.i64 = 0
                while x < min(area.right - left, 64):
                    colours: lanes.Lanes = colours_at(
                        look, paint, filter, across, down, left + x - box.left, top + y - box.top
                    )
                    lanes.store(brush.tile, 64 * y + x, colours)
                    shown: lanes.Lanes = lanes.less(lanes.splat(0), lanes.shift_right(colours, 24))
                    word |= lanes.to_bits(shown) << x
                    x += lanes.WIDTH
                brush.words[y] = word & c.low_bits(area.right - left)
            brushes.draw_tile(target, paint, brush, left, top, rows, is_cutout)
            left += 64
        top += 64
