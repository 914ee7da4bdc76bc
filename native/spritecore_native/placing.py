"""The one placement rule: where a look lies in the world, under a pose or on a quad.

`sampler` then says which of its pixels each world pixel shows.
"""

from __future__ import annotations

from . import c, quads, records

ONE = 4294967296.0
# Lifts exact ties over the rounding of fixed-point steps, and is too small to move any other centre
# of an image that is stretched to a whole number of pixels.
TIE_BREAK = 32768.0
# Keeps transformed edges within 32 bits, and fixed-point coordinates within 64.
FARTHEST = 536870912.0


def cosine(degrees: c.f64) -> c.f64:
    """Exact at right angles, and the same in magnitude for angles that mirror each other.

    It is a Taylor series, which has no branch to predict and is the same with every C library.
    """
    angle: c.f64 = c.fabs(degrees if c.fabs(degrees) < 1e12 else c.fmod(degrees, 360))
    angle = c.fabs(angle - 360 * c.floor(angle * (1 / 360) + 0.5))
    x: c.f64 = (90 - angle) * 0.017453292519943295
    x2: c.f64 = x * x
    x4: c.f64 = x2 * x2
    low: c.f64 = (x2 * (1 / 120) - 1 / 6) + x4 * (x2 * (1 / 362880) - 1 / 5040)
    middle: c.f64 = (x2 * (1 / 6227020800.0) - 1 / 39916800) + x4 * (
        x2 * (1 / 355687428096000.0) - 1 / 1307674368000.0
    )
    high: c.f64 = x2 * (1 / 51090942171709440000.0) - 1 / 121645100408832000.0
    sine: c.f64 = x + x * x2 * (low + x4 * x4 * (middle + x4 * x4 * high))
    return 1 if angle == 0 else -1 if angle == 180 else sine


def matrix_of(pose: records.Pose) -> records.Matrix:
    rotation: c.f64 = pose.rotation if c.fabs(pose.rotation) < 1e6 else c.fmod(pose.rotation, 360)
    across: c.f64 = cosine(rotation)
    down: c.f64 = cosine(rotation - 90)
    return records.Matrix(
        pose.scale_x * across,
        -pose.scale_y * (cosine(rotation + pose.skew - 90) if pose.skew else down),
        pose.scale_x * down,
        pose.scale_y * (cosine(rotation + pose.skew) if pose.skew else across),
    )


def first_centre(edge: c.f64) -> c.i64:
    """The first pixel whose centre is at or past an edge."""
    return -c.floor(0.5 + 1e-9 - max(-FARTHEST, min(edge, FARTHEST)))


def transform_box(matrix: records.Matrix, box: records.Edges, margin: c.f64) -> records.Edges:
    """The pixels whose centres lie in the upright box round a transformed one, plus a margin."""
    if records.is_empty(box):
        return records.Edges(0, 0, 0, 0)
    middle_x: c.f64 = 0.5 * (box.left + box.right)
    middle_y: c.f64 = 0.5 * (box.top + box.bottom)
    half_width: c.f64 = 0.5 * (box.right - box.left)
    half_height: c.f64 = 0.5 * (box.bottom - box.top)
    x: c.f64 = matrix.xx * middle_x + matrix.xy * middle_y
    y: c.f64 = matrix.yx * middle_x + matrix.yy * middle_y
    reach_x: c.f64 = c.fabs(matrix.xx) * half_width + c.fabs(matrix.xy) * half_height + margin
    reach_y: c.f64 = c.fabs(matrix.yx) * half_width + c.fabs(matrix.yy) * half_height + margin
    return records.Edges(
        first_centre(x - reach_x),
        first_centre(y - reach_y),
        first_centre(x + reach_x),
        first_centre(y + reach_y),
    )


def pose_boxes(entries: records.Entries, start: c.i64, end: c.i64, poses: c.Reals) -> None:
    """`transform_box` for entries, each by its row's pose. In one loop, several overlap in time."""
    i: c.i64
    for i in range(start, end):
        pose: c.Reals = c.reals_at(poses, 4 * entries.rows[i])
        matrix: records.Matrix = matrix_of(records.Pose(pose[0], pose[1], pose[2], pose[3]))
        box: records.Edges = transform_box(matrix, records.box_of(entries, i), 0)
        records.put(entries, i, box, entries.rows[i], -1)


def transform_pixel(matrix: records.Matrix, x: c.i64, y: c.i64) -> records.Edges:
    """The pixel that the centre of another lands in."""
    left: c.i64 = first_centre(matrix.xx * (x + 0.5) + matrix.xy * (y + 0.5) - 0.5)
    top: c.i64 = first_centre(matrix.yx * (x + 0.5) + matrix.yy * (y + 0.5) - 0.5)
    return records.Edges(left, top, left + 1, top + 1)


def place_plain(look: records.Look, x: c.i64, y: c.i64) -> records.Placement:
    one: c.i64 = c.floor(ONE)
    return records.Placement(
        records.moved(look.image_box, x, y),
        records.moved(look.solid_box, x, y),
        True,
        0,
        c.NO_REALS,
        one >> 1,
        one,
        0,
        one >> 1,
        0,
        one,
    )


def place(look: records.Look, x: c.i64, y: c.i64, matrix: records.Matrix) -> records.Placement:
    """A look, transformed about the top-left corner of pixel (x, y)."""
    if matrix.xx == 1 and matrix.yy == 1 and matrix.xy == 0 and matrix.yx == 0:
        return place_plain(look, x, y)
    return place_box(look.image_box, look.solid_box, x, y, matrix)


def place_box(
    image_box: records.Edges, solid_box: records.Edges, x: c.i64, y: c.i64, matrix: records.Matrix
) -> records.Placement:
    """`place`, for any rectangle."""
    # The margin covers what TIE_BREAK and rounding add. `place_affine` widens it if they add more.
    box: records.Edges = transform_box(matrix, image_box, 1 / 32)
    solid_box = transform_box(matrix, solid_box, 1 / 32)
    return place_affine(image_box, x, y, matrix, records.Point(0, 0), box, solid_box)


def place_affine(
    image_box: records.Edges,
    x: c.i64,
    y: c.i64,
    matrix: records.Matrix,
    shift: records.Point,
    box: records.Edges,
    solid_box: records.Edges,
) -> records.Placement:
    """A rectangle, transformed and then shifted into two boxes that are relative to (x, y)."""
    determinant: c.f64 = matrix.xx * matrix.yy - matrix.xy * matrix.yx
    largest: c.f64 = max(c.fabs(matrix.xx), c.fabs(matrix.xy), c.fabs(matrix.yx), c.fabs(matrix.yy))
    span: c.i64 = box.right - box.left + box.bottom - box.top + 128
    across: c.i64 = box.right - box.left + 128
    down: c.i64 = box.bottom - box.top + 128
    # How far the look's coordinates run over the box, times the determinant.
    run: c.f64 = max(
        c.fabs(matrix.yy) * across + c.fabs(matrix.xy) * down,
        c.fabs(matrix.yx) * across + c.fabs(matrix.xx) * down,
    )
    if records.is_empty(box) or run >= 2 * c.fabs(determinant) * FARTHEST:
        nowhere: records.Edges = records.Edges(x, y, x, y)  # Flat, or too thin to sample.
        return records.Placement(nowhere, nowhere, False, 0, c.NO_REALS, 0, 0, 0, 0, 0, 0)
    drift: c.f64 = largest * (2 * TIE_BREAK + span)  # The most that sampling strays, times ONE.
    if 32 * drift > ONE and not records.is_empty(solid_box):
        more: c.i64 = c.floor(c.ratio(drift, ONE)) + 1
        solid_box = records.Edges(
            solid_box.left - more,
            solid_box.top - more,
            solid_box.right + more,
            solid_box.bottom + more,
        )
    inverse: c.f64 = c.ratio(ONE, determinant)
    left: c.f64 = box.left + 0.5 - shift.x
    top: c.f64 = box.top + 0.5 - shift.y
    u: c.f64 = (matrix.yy * left - matrix.xy * top) * inverse
    v: c.f64 = (matrix.xx * top - matrix.yx * left) * inverse
    return records.Placement(
        records.moved(box, x, y),
        records.moved(records.common(box, solid_box), x, y),
        False,
        0,
        c.NO_REALS,
        c.floor(u - image_box.left * ONE + TIE_BREAK),
        c.floor(matrix.yy * inverse + 0.5),
        c.floor(-matrix.xy * inverse + 0.5),
        c.floor(v - image_box.top * ONE + TIE_BREAK),
        c.floor(-matrix.yx * inverse + 0.5),
        c.floor(matrix.xx * inverse + 0.5),
    )


def quad_point(
    quad: c.Reals, kind: c.i64, base: records.Edges, x: c.f64, y: c.f64
) -> records.Point:
    """Where a point lands when the box `base` is made to fill a quad."""
    if x in (base.left, base.right) and y in (base.top, base.bottom):
        corner: c.i64 = 2 * ((x != base.left) ^ (3 if y != base.top else 0))
        return records.Point(quad[corner], quad[corner + 1])
    s: c.f64 = c.ratio(x - base.left, max(base.right - base.left, 1))
    return quads.point_at(quad, kind, s, c.ratio(y - base.top, max(base.bottom - base.top, 1)))


def quad_box(
    quad: c.Reals, kind: c.i64, base: records.Edges, box: records.Edges, margin: c.f64
) -> records.Edges:
    """`transform_box` for a quad."""
    if records.is_empty(box) or records.is_empty(base) or kind == quads.FLAT:
        return records.Edges(0, 0, 0, 0)
    first: records.Point = quad_point(quad, kind, base, box.left, box.top)
    second: records.Point = quad_point(quad, kind, base, box.right, box.top)
    third: records.Point = quad_point(quad, kind, base, box.right, box.bottom)
    fourth: records.Point = quad_point(quad, kind, base, box.left, box.bottom)
    return records.Edges(
        first_centre(min(first.x, second.x, third.x, fourth.x) - margin),
        first_centre(min(first.y, second.y, third.y, fourth.y) - margin),
        first_centre(max(first.x, second.x, third.x, fourth.x) + margin),
        first_centre(max(first.y, second.y, third.y, fourth.y) + margin),
    )


def quad_pixel(
    quad: c.Reals, kind: c.i64, base: records.Edges, x: c.i64, y: c.i64
) -> records.Edges:
    """`transform_pixel` for a quad."""
    centre: records.Point = quad_point(quad, kind, base, x + 0.5, y + 0.5)
    left: c.i64 = first_centre(centre.x - 0.5)
    top: c.i64 = first_centre(centre.y - 0.5)
    return records.Edges(left, top, left + 1, top + 1)


def place_quad(
    look: records.Look, x: c.i64, y: c.i64, quad: c.Reals, kind: c.i64, base: records.Edges
) -> records.Placement:
    """A look, mapped so that `base` fills a quad. The quad must outlive the result."""
    box: records.Edges = quad_box(quad, kind, base, look.image_box, 1 / 32)
    # Mapping the solid box as well would double the cost of a hit test.
    solid_box: records.Edges = look.solid_box if records.is_empty(look.solid_box) else box
    width: c.i64 = max(base.right - base.left, 1)
    height: c.i64 = max(base.bottom - base.top, 1)
    if kind in (quads.AFFINE, quads.FLAT):
        matrix: records.Matrix = records.Matrix(
            c.ratio(quad[2] - quad[0], width),
            c.ratio(quad[6] - quad[0], height),
            c.ratio(quad[3] - quad[1], width),
            c.ratio(quad[7] - quad[1], height),
        )
        shift: records.Point = records.Point(
            quad[0] - matrix.xx * base.left - matrix.xy * base.top,
            quad[1] - matrix.yx * base.left - matrix.yy * base.top,
        )
        return place_affine(look.image_box, x, y, matrix, shift, box, solid_box)
    return records.Placement(
        records.moved(box, x, y),
        records.moved(records.common(box, solid_box), x, y),
        False,
        kind,
        quad,
        base.left - look.image_box.left,
        width,
        x,
        base.top - look.image_box.top,
        y,
        height,
    )
