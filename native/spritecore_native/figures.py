"""Tests whether two scaled or turned masks share a pixel, as the sampler would show them.

Each mask lies in an octagon: its box with the corners cut off. Only the pixels that lie in both
octagons are sampled, and there are few of those unless the two do touch.
"""

from __future__ import annotations

from . import c, figure_records, lanes, magnified, placing, records

ROWS = 64
COLUMN = ROWS + 8
# These keep a slab within 32 bits, and one that is cut short at FAR out of sight on every row.
FAR = 1 << 29
STEEPEST = 1 << 22
WIDEST = 1 << 28
"""Two figures must share less width than this. Only a quad can stretch one so far."""


def corner_cut(mask: records.Bits) -> c.i64:
    """The least x + y of any solid pixel, in a mask that is cropped to them."""
    cut: c.i64 = min(mask.width, mask.height)
    strip: c.i64 = 0
    while 64 * strip < cut:
        y: c.i64 = 0
        while 64 * strip + y < cut:
            word: c.u64 = mask.words[strip * mask.pitch + y]
            cut = min(cut, 64 * strip + c.lowest_bit(word) + y) if word else cut
            y += 1
        strip += 1
    return cut


def figure_of(look: records.Look, placed: records.Placement, cuts: c.Ints) -> figure_records.Figure:
    x: c.i64 = placed.solid_box.left - placed.box.left
    y: c.i64 = placed.solid_box.top - placed.box.top
    left: c.i64 = (look.solid_box.left - look.image_box.left) << 32
    top: c.i64 = (look.solid_box.top - look.image_box.top) << 32
    return figure_records.Figure(
        look.solid,
        placed.solid_box,
        placed.u + x * placed.ux + y * placed.uy - left,
        placed.ux,
        placed.uy,
        placed.v + x * placed.vx + y * placed.vy - top,
        placed.vx,
        placed.vy,
        cuts,
    )


def posed(
    look: records.Look, x: c.i64, y: c.i64, pose: records.Pose, cuts: c.Ints
) -> figure_records.Figure:
    """A look at a position, with its box drawn in to the octagon."""
    matrix: records.Matrix = placing.matrix_of(pose)
    placed: records.Placement = placing.place_box(look.image_box, look.solid_box, x, y, matrix)
    figure: figure_records.Figure = figure_of(look, placed, cuts)
    if max(pose.scale_x, pose.scale_y) > 16:  # Its box may hold a margin for rounding.
        return figure
    across: c.f64 = min(c.fabs(matrix.xx), c.fabs(matrix.xy))
    down: c.f64 = min(c.fabs(matrix.yx), c.fabs(matrix.yy))
    leftmost: c.i64 = (matrix.xx < 0) + 2 * (matrix.xy < 0)
    topmost: c.i64 = (matrix.yx < 0) + 2 * (matrix.yy < 0)
    box: records.Edges = records.Edges(
        figure.box.left + c.floor(across * cuts[leftmost]),
        figure.box.top + c.floor(down * cuts[topmost]),
        figure.box.right - c.floor(across * cuts[3 - leftmost]),
        figure.box.bottom - c.floor(down * cuts[3 - topmost]),
    )
    return cut_to(figure, box)


def cut_to(figure: figure_records.Figure, box: records.Edges) -> figure_records.Figure:
    x: c.i64 = box.left - figure.box.left
    y: c.i64 = box.top - figure.box.top
    return figure_records.Figure(
        figure.solid,
        box,
        figure.u + x * figure.ux + y * figure.uy,
        figure.ux,
        figure.uy,
        figure.v + x * figure.vx + y * figure.vy,
        figure.vx,
        figure.vy,
        figure.cuts,
    )


# From here on, pixels are counted from the corner of the figure's box.


def is_solid(figure: figure_records.Figure, x: c.i64, y: c.i64) -> c.flag:
    """With no branch, since nothing could predict one."""
    u: c.i64 = (figure.u + x * figure.ux + y * figure.uy) >> 32
    v: c.i64 = (figure.v + x * figure.vx + y * figure.vy) >> 32
    inside: c.i64 = (u >= 0) & (u < figure.solid.width) & (v >= 0) & (v < figure.solid.height)
    word: c.u64 = figure.solid.words[((u >> 6) * figure.solid.pitch + v) & -inside]
    return word >> (u & 63) & inside != 0


def are_solid(a: figure_records.Figure, b: figure_records.Figure, x: c.i64, y: c.i64) -> c.flag:
    return is_solid(a, x, y) & is_solid(b, x, y)


def solid_lanes(
    figure: figure_records.Figure, x: c.i64, y: c.i64, chosen: lanes.Lanes
) -> lanes.Lanes:
    """Of the chosen pixels from (x, y) rightward, the solid ones."""
    u: lanes.Lanes = lanes.ramp(figure.u + x * figure.ux + y * figure.uy, figure.ux)
    v: lanes.Lanes = lanes.ramp(figure.v + x * figure.vx + y * figure.vy, figure.vx)
    inside: lanes.Lanes = lanes.both(
        lanes.within(u, lanes.splat(figure.solid.width)),
        lanes.within(v, lanes.splat(figure.solid.height)),
    )
    strip: lanes.Lanes = lanes.multiply(lanes.shift_right(u, 6), lanes.splat(figure.solid.pitch))
    return lanes.gather_bits(figure.solid.words, lanes.add(strip, v), u, lanes.both(inside, chosen))


def touch_on_span(
    a: figure_records.Figure, b: figure_records.Figure, x: c.i64, y: c.i64, end: c.i64
) -> c.flag:
    while x < end:
        ours: lanes.Lanes = solid_lanes(a, x, y, lanes.less(lanes.counting(x), lanes.splat(end)))
        if lanes.to_bits(ours) and lanes.to_bits(solid_lanes(b, x, y, ours)):
            return True
        x += lanes.WIDTH
    return False


def write_slab(
    slab: c.Ints, unit: c.f64, start: c.i64, x_step: c.i64, y_step: c.i64, low: c.i64, high: c.i64
) -> None:
    """Say where a fixed-point coordinate is in a range, on up to ROWS rows.

    On row i, that is from slab[0] + i * slab[2] to slab[1] + i * slab[2], at `unit` to the pixel.
    """
    inverse: c.f64 = c.ratio(unit, x_step + (x_step == 0))
    slope: c.f64 = -y_step * inverse
    if c.is_rare((c.fabs(inverse) > unit * 1e-6) | (c.fabs(slope) > STEEPEST)):
        slab[0], slab[1], slab[2] = -FAR, FAR, 0
        return
    middle: c.f64 = (((low + high) << 31) - start) * inverse
    reach: c.f64 = c.fabs(((high - low) << 31) * inverse) + 0.01 * unit + 2 * ROWS
    slab[0] = max(-FAR, min(c.floor(middle - reach), FAR))
    slab[1] = max(-FAR, min(c.floor(middle + reach), FAR))
    slab[2] = c.floor(slope)


def write_octagon(
    slabs: c.Ints, unit: c.f64, figure: figure_records.Figure, first: c.i64, step: c.i64
) -> None:
    """Four slabs, for the rows from `first` on that are `step` apart."""
    width: c.i64 = figure.solid.width
    height: c.i64 = figure.solid.height
    cuts: c.Ints = figure.cuts
    u: c.i64 = figure.u + first * figure.uy
    v: c.i64 = figure.v + first * figure.vy
    ux: c.i64 = figure.ux
    vx: c.i64 = figure.vx
    uy: c.i64 = step * figure.uy
    vy: c.i64 = step * figure.vy
    write_slab(slabs, unit, u, ux, uy, 0, width)
    write_slab(c.ints_at(slabs, 3), unit, v, vx, vy, 0, height)
    write_slab(
        c.ints_at(slabs, 6), unit, u + v, ux + vx, uy + vy, cuts[0], width + height - cuts[3]
    )
    write_slab(
        c.ints_at(slabs, 9), unit, u - v, ux - vx, uy - vy, cuts[2] - height, width - cuts[1]
    )


def list_spans(slabs: c.Ints, shift: c.i64, width: c.i64, count: c.i64, spans: c.Ints) -> c.i64:
    """The rows with pixels in all eight slabs, in three columns: row, first pixel and end."""
    slab: c.i64
    listed: c.i64 = 0
    i: c.i64 = 0
    while i < count:
        low: lanes.Lanes = lanes.splat(0)
        high: lanes.Lanes = lanes.splat((width << shift) - 1)
        for slab in range(0, 24, 3):
            lean: lanes.Lanes = lanes.multiply(lanes.counting(i), lanes.splat(slabs[slab + 2]))
            low = lanes.most(low, lanes.add(lean, lanes.splat(slabs[slab])))
            high = lanes.least(high, lanes.add(lean, lanes.splat(slabs[slab + 1])))
        if listed and lanes.all_set(lanes.less(high, low), lanes.splat(-1)):
            break  # What the octagons share is convex, so it has ended.
        low = lanes.shift_right(lanes.add(low, lanes.splat(c.low_bits(shift))), shift)
        high = lanes.add(high, lanes.splat(c.low_bits(shift) + 1))
        high = lanes.shift_right(lanes.most(high, lanes.splat(0)), shift)
        kept: c.u64 = lanes.first_bits(lanes.to_bits(lanes.less(low, high)), count - i)
        lanes.store_packed(spans, COLUMN + listed, low, kept)
        lanes.store_packed(spans, 2 * COLUMN + listed, high, kept)
        listed = lanes.append(spans, listed, i, kept)
        i += lanes.WIDTH
    return listed


def touch(a: figure_records.Figure, b: figure_records.Figure) -> c.flag:
    """Whether a world pixel is solid in both."""
    area: records.Edges = records.common(a.box, b.box)
    if records.is_empty(area):
        return False
    a, b = cut_to(a, area), cut_to(b, area)
    width: c.i64 = area.right - area.left
    height: c.i64 = area.bottom - area.top
    if are_solid(a, b, width >> 1, height >> 1):
        return True
    left: c.i64 = (5 * width) >> 4
    top: c.i64 = (5 * height) >> 4
    right: c.i64 = width - 1 - left
    bottom: c.i64 = height - 1 - top
    if (
        are_solid(a, b, left, top)
        | are_solid(a, b, right, top)
        | are_solid(a, b, left, bottom)
        | are_solid(a, b, right, bottom)
    ):
        return True
    if is_magnified(a) or is_magnified(b):
        solid: records.Edges = magnified.solid_area(a if is_magnified(a) else b)
        if width * height > 512 or records.is_empty(solid):
            return not records.is_empty(solid) and touch_by_halves(cut_to(a, solid), b)
    # Each pass spreads its rows over the whole area, so that a hit is found early wherever it lies.
    passes: c.i64 = (height + ROWS - 1) >> 6
    scratch: c.Ints = c.stack_ints(3 * COLUMN + 24)
    first: c.i64 = 0
    while first < passes:
        if touch_on_rows(
            a, b, first, passes, c.quotient(height - first + passes - 1, passes), scratch
        ):
            return True
        first += 1
    return False


def is_magnified(figure: figure_records.Figure) -> c.flag:
    """At least four times."""
    across: c.i64 = max(figure.ux, -figure.ux, figure.vx, -figure.vx)
    return max(across, figure.uy, -figure.uy, figure.vy, -figure.vy) <= 1 << 30


def touch_by_halves(a: figure_records.Figure, b: figure_records.Figure) -> c.flag:
    """Each half of a's box may shrink again round the solid pixels of a magnified mask."""
    box: records.Edges = a.box
    is_wide: c.flag = box.right - box.left > box.bottom - box.top
    x: c.i64 = (box.left + box.right) >> 1 if is_wide else box.right
    y: c.i64 = box.bottom if is_wide else (box.top + box.bottom) >> 1
    first: records.Edges = records.Edges(box.left, box.top, x, y)
    second: records.Edges = records.Edges(
        x if is_wide else box.left, box.top if is_wide else y, box.right, box.bottom
    )
    # Changing places lets both masks be asked, if both are magnified.
    return touch(b, cut_to(a, first)) or touch(b, cut_to(a, second))


def touch_on_rows(
    a: figure_records.Figure,
    b: figure_records.Figure,
    first: c.i64,
    step: c.i64,
    count: c.i64,
    spans: c.Ints,
) -> c.flag:
    """`touch`, for figures cut to one box, on up to ROWS evenly spaced rows."""
    i: c.i64
    width: c.i64 = a.box.right - a.box.left
    shift: c.i64 = min(27 - c.highest_bit(width), 12)
    unit: c.f64 = c.low_bits(shift) + 1
    slabs: c.Ints = c.ints_at(spans, 3 * COLUMN)
    write_octagon(slabs, unit, a, first, step)
    write_octagon(c.ints_at(slabs, 12), unit, b, first, step)
    rows: c.i64 = list_spans(slabs, shift, width, count, spans)
    for i in range(rows):
        # From the middle outward, where the octagons share most.
        span: c.Ints = c.ints_at(spans, (rows >> 1) + ((i >> 1) ^ -(i & 1)))
        if touch_on_span(a, b, span[COLUMN], first + step * span[0], span[2 * COLUMN]):
            return True
    return False
