"""Tests whether two scaled or turned masks share a pixel, as the sampler would show them.

Each mask lies in an octagon: its box with the corners cut off. Only the pixels that lie in both
octagons are sampled, and there are few of those unless the two do touch.
"""

from __future__ import annotations

from . import bits, c, figure_records, lanes, placing, records

ROWS = 64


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
    figure: figure_records.Figure = figure_of(look, placing.place(look, x, y, matrix), cuts)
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


def is_solid(figure: figure_records.Figure, x: c.i64, y: c.i64) -> c.flag:
    """With no branch, since nothing could predict one."""
    u: c.i64 = (figure.u + x * figure.ux + y * figure.uy) >> 32
    v: c.i64 = (figure.v + x * figure.vx + y * figure.vy) >> 32
    inside: c.i64 = (u >= 0) & (u < figure.solid.width) & (v >= 0) & (v < figure.solid.height)
    word: c.u64 = figure.solid.words[((u >> 6) * figure.solid.pitch + v) & -inside]
    return word >> (u & 63) & inside != 0


def is_surely_clear(figure: figure_records.Figure, width: c.i64, height: c.i64) -> c.flag:
    """Whether a figure is magnified, and the few pixels of its mask under its box are all clear."""
    if (
        max(
            figure.ux,
            -figure.ux,
            figure.uy,
            -figure.uy,
            figure.vx,
            -figure.vx,
            figure.vy,
            -figure.vy,
        )
        >> 31
    ):
        return False
    ux: c.i64 = (width - 1) * figure.ux
    uy: c.i64 = (height - 1) * figure.uy
    vx: c.i64 = (width - 1) * figure.vx
    vy: c.i64 = (height - 1) * figure.vy
    under: records.Edges = records.Edges(
        (figure.u + min(ux, 0) + min(uy, 0)) >> 32,
        (figure.v + min(vx, 0) + min(vy, 0)) >> 32,
        ((figure.u + max(ux, 0) + max(uy, 0)) >> 32) + 1,
        ((figure.v + max(vx, 0) + max(vy, 0)) >> 32) + 1,
    )
    return not bits.any_in_box(figure.solid, under)


def slab_of(
    start: c.i64, x_step: c.i64, y_step: c.i64, low: c.i64, high: c.i64
) -> figure_records.Slab:
    """Holds the pixels, on up to ROWS rows, where a fixed-point coordinate is in a range."""
    if c.is_rare(c.unsigned_of(x_step + (1 << 20)) < 1 << 21):
        return figure_records.Slab(-1e18, 1e18, 0)
    inverse: c.f64 = c.ratio(1, x_step)
    one: c.f64 = ((low << 32) - start) * inverse
    other: c.f64 = ((high << 32) - start) * inverse
    slope: c.f64 = -y_step * inverse
    margin: c.f64 = 0.01 + 1e-6 * (c.fabs(one) + c.fabs(other) + ROWS * c.fabs(slope))
    return figure_records.Slab(
        c.to_f32(min(one, other) + 1 - margin),
        c.to_f32(max(one, other) + 1 + margin),
        c.to_f32(slope),
    )


def octagon_of(figure: figure_records.Figure, first: c.i64, step: c.i64) -> figure_records.Octagon:
    """On the rows from `first` on that are `step` apart."""
    width: c.i64 = figure.solid.width
    height: c.i64 = figure.solid.height
    cuts: c.Ints = figure.cuts
    u: c.i64 = figure.u + first * figure.uy
    v: c.i64 = figure.v + first * figure.vy
    uy: c.i64 = step * figure.uy
    vy: c.i64 = step * figure.vy
    return figure_records.Octagon(
        slab_of(u, figure.ux, uy, 0, width),
        slab_of(v, figure.vx, vy, 0, height),
        slab_of(u + v, figure.ux + figure.vx, uy + vy, cuts[0], width + height - cuts[3]),
        slab_of(u - v, figure.ux - figure.vx, uy - vy, cuts[2] - height, width - cuts[1]),
    )


def low_on(octagon: figure_records.Octagon, row: c.f32) -> c.f32:
    return max(
        octagon.across.low + octagon.across.slope * row,
        octagon.down.low + octagon.down.slope * row,
        octagon.falling.low + octagon.falling.slope * row,
        octagon.rising.low + octagon.rising.slope * row,
    )


def high_on(octagon: figure_records.Octagon, row: c.f32) -> c.f32:
    return min(
        octagon.across.high + octagon.across.slope * row,
        octagon.down.high + octagon.down.slope * row,
        octagon.falling.high + octagon.falling.slope * row,
        octagon.rising.high + octagon.rising.slope * row,
    )


def find_spans(
    a: figure_records.Octagon,
    b: figure_records.Octagon,
    width: c.i32,
    count: c.i32,
    lows: c.Ints,
    highs: c.Ints,
) -> None:
    """The pixels of each row that lie in both octagons, in a loop that vectorises."""
    i: c.i32
    zero: c.f32 = 0
    far: c.f32 = 2e9
    for i in range(count):
        row: c.f32 = i
        lows[i] = c.truncate32(min(max(low_on(a, row), low_on(b, row), zero), far))
        highs[i] = min(c.truncate32(max(min(high_on(a, row), high_on(b, row), far), zero)), width)


def touch(a: figure_records.Figure, b: figure_records.Figure) -> c.flag:
    """Whether a world pixel is solid in both."""
    area: records.Edges = records.common(a.box, b.box)
    if records.is_empty(area):
        return False
    a, b = cut_to(a, area), cut_to(b, area)
    width: c.i64 = area.right - area.left
    height: c.i64 = area.bottom - area.top
    if is_solid(a, width >> 1, height >> 1) & is_solid(b, width >> 1, height >> 1):
        return True
    if is_surely_clear(a, width, height) or is_surely_clear(b, width, height):
        return False
    # Each pass spreads its rows over the whole area, so that a hit is found early wherever it lies.
    passes: c.i64 = (height + ROWS - 1) >> 6
    scratch: c.Ints = c.stack_ints(3 * ROWS + 8)
    first: c.i64 = 0
    while first < passes:
        if touch_on_rows(
            a, b, first, passes, c.quotient(height - first + passes - 1, passes), scratch
        ):
            return True
        first += 1
    return False


def touch_on_rows(
    a: figure_records.Figure,
    b: figure_records.Figure,
    first: c.i64,
    step: c.i64,
    count: c.i64,
    lows: c.Ints,
) -> c.flag:
    """`touch`, for figures cut to one box, on up to ROWS evenly spaced rows."""
    highs: c.Ints = c.ints_at(lows, ROWS)
    shared: c.Ints = c.ints_at(highs, ROWS)
    ours: figure_records.Octagon = octagon_of(a, first, step)
    theirs: figure_records.Octagon = octagon_of(b, first, step)
    find_spans(ours, theirs, a.box.right - a.box.left, (count + 7) & -8, lows, highs)
    rows: c.i64 = 0
    i: c.i64 = 0
    while i < count:
        is_open: lanes.Lanes = lanes.less(lanes.load_ints(lows, i), lanes.load_ints(highs, i))
        rows = lanes.append(shared, rows, i, lanes.first_bits(lanes.to_bits(is_open), count - i))
        i += lanes.WIDTH
    for i in range(rows):
        # From the middle outward, where the octagons share most.
        row: c.i64 = shared[(rows >> 1) + ((i >> 1) ^ -(i & 1))]
        y: c.i64 = first + step * row
        x: c.i64 = lows[row]
        while x < highs[row]:
            chosen: lanes.Lanes = lanes.less(lanes.counting(x), lanes.splat(highs[row]))
            if lanes.to_bits(
                lanes.both(solid_lanes(a, x, y, chosen), solid_lanes(b, x, y, chosen))
            ):
                return True
            x += lanes.WIDTH
    return False
