"""Maps between a quad and the unit square, in which s runs across and t down.

A quad is eight numbers: x and y of its top-left, top-right, bottom-right and bottom-left corners.
"""

from __future__ import annotations

from . import c, records

# How a quad is filled. A `Placement` is warped by the last two only.
AFFINE, FLAT, PROJECTIVE, BILINEAR = 0, 1, 2, 3
OUTSIDE = 0xFFFFFFFF
"""Packed as a pixel is, the last of an image larger than any."""
TIE_BREAK = 0.00000762939453125
"""The sampler's own, in pixels."""


def sides_of(quad: c.Reals) -> records.Sides:
    return records.Sides(
        quad[2] - quad[0],
        quad[3] - quad[1],
        quad[6] - quad[0],
        quad[7] - quad[1],
        quad[0] - quad[2] + quad[4] - quad[6],
        quad[1] - quad[3] + quad[5] - quad[7],
    )


def turn_at(sides: records.Sides, s: c.f64, t: c.f64) -> c.f64:
    """The cross product of the two edges that meet at a corner."""
    return (sides.top_x + t * sides.twist_x) * (sides.left_y + s * sides.twist_y) - (
        sides.top_y + t * sides.twist_y
    ) * (sides.left_x + s * sides.twist_x)


def kind_of(quad: c.Reals, is_bilinear: c.flag) -> c.i64:
    """Only a convex quad has a perspective view, and on a parallelogram all the maps agree."""
    sides: records.Sides = sides_of(quad)
    first: c.f64 = turn_at(sides, 0, 0)
    second: c.f64 = turn_at(sides, 1, 0)
    third: c.f64 = turn_at(sides, 1, 1)
    fourth: c.f64 = turn_at(sides, 0, 1)
    least: c.f64 = min(first, second, third, fourth)
    most: c.f64 = max(first, second, third, fourth)
    if max(most, -least) < 1e-9:
        return FLAT
    if c.fabs(sides.twist_x) + c.fabs(sides.twist_y) < 1e-8:
        return AFFINE
    return PROJECTIVE if (least > 1e-9 or most < -1e-9) and not is_bilinear else BILINEAR


def perspective_of(sides: records.Sides) -> records.Perspective:
    far: c.f64 = turn_at(sides, 1, 1)
    across: c.f64 = c.ratio(turn_at(sides, 0, 1), far)
    down: c.f64 = c.ratio(turn_at(sides, 1, 0), far)
    return records.Perspective(
        sides.top_x * across,
        sides.left_x * down,
        sides.top_y * across,
        sides.left_y * down,
        across - 1,
        down - 1,
    )


def point_at(quad: c.Reals, kind: c.i64, s: c.f64, t: c.f64) -> records.Point:
    """Where a point of the square lands. One past the horizon lands very far away."""
    sides: records.Sides = sides_of(quad)
    if kind != PROJECTIVE:
        return records.Point(
            quad[0] + s * sides.top_x + t * sides.left_x + s * t * sides.twist_x,
            quad[1] + s * sides.top_y + t * sides.left_y + s * t * sides.twist_y,
        )
    view: records.Perspective = perspective_of(sides)
    depth: c.f64 = max(view.ws * s + view.wt * t + 1, 1e-30)
    return records.Point(
        quad[0] + c.ratio(view.xs * s + view.xt * t, depth),
        quad[1] + c.ratio(view.ys * s + view.yt * t, depth),
    )


def divided(value: c.f64, divisor: c.f64) -> c.f64:
    """Far outside any image, if there is no answer."""
    return c.ratio(value if divisor != 0 else 1e30, divisor if divisor != 0 else 1)


def pixel_at(grid: records.Texels, s: c.f64, t: c.f64) -> c.u32:
    u: c.f64 = grid.left + s * grid.across
    v: c.f64 = grid.top + t * grid.down
    is_inside: c.flag = (u >= 0) & (u < grid.width) & (v >= 0) & (v < grid.height)
    column: c.u32 = c.floor_small(u if is_inside else 65535)
    row: c.u32 = c.floor_small(v if is_inside else 65535)
    return column | row << 16


def projective_pixel(view: records.Perspective, grid: records.Texels, x: c.f64, y: c.f64) -> c.u32:
    scale: c.f64 = divided(
        1,
        (view.xs * view.yt - view.xt * view.ys)
        + (view.xt * view.ws - view.xs * view.wt) * y
        + (view.ys * view.wt - view.yt * view.ws) * x,
    )
    return pixel_at(grid, (view.yt * x - view.xt * y) * scale, (view.xs * y - view.ys * x) * scale)


def pixel_on_row(sides: records.Sides, grid: records.Texels, x: c.f64, y: c.f64, t: c.f64) -> c.u32:
    """For a point that lies on the line across a bilinear quad at t."""
    dx: c.f64 = sides.top_x + t * sides.twist_x
    dy: c.f64 = sides.top_y + t * sides.twist_y
    along: c.f64 = (x - t * sides.left_x) * dx + (y - t * sides.left_y) * dy
    return pixel_at(grid, divided(along, dx * dx + dy * dy), t)


def bilinear_pixel(sides: records.Sides, grid: records.Texels, x: c.f64, y: c.f64) -> c.u32:
    """t is a root of a quadratic. Where the image folds over itself, its upper part shows."""
    square: c.f64 = sides.twist_x * sides.left_y - sides.twist_y * sides.left_x
    linear: c.f64 = turn_at(sides, 0, 0) + x * sides.twist_y - y * sides.twist_x
    constant: c.f64 = x * sides.top_y - y * sides.top_x
    discriminant: c.f64 = linear * linear - 4 * square * constant
    root: c.f64 = c.sqrt(c.fabs(discriminant))
    half: c.f64 = -0.5 * (linear + (root if linear >= 0 else -root))  # Never cancels.
    near: c.u32 = pixel_on_row(sides, grid, x, y, divided(constant, half))
    far: c.u32 = pixel_on_row(sides, grid, x, y, divided(half, square))
    pixel: c.u32 = far if near == OUTSIDE else near
    return pixel if discriminant >= 0 else OUTSIDE


def texels_of(look: records.Look, placed: records.Placement) -> records.Texels:
    return records.Texels(
        placed.u + TIE_BREAK,
        placed.v + TIE_BREAK,
        placed.ux,
        placed.vy,
        look.width,
        look.height,
    )


def centre_of(placed: records.Placement, x: c.i64, y: c.i64) -> records.Point:
    """A world pixel's centre, from the quad's first corner."""
    return records.Point(x - placed.uy + 0.5 - placed.quad[0], y - placed.vx + 0.5 - placed.quad[1])


def pixel_under(look: records.Look, placed: records.Placement, x: c.i64, y: c.i64) -> c.u32:
    """The pixel of a warped look under a world pixel, as column | row << 16, or OUTSIDE."""
    sides: records.Sides = sides_of(placed.quad)
    centre: records.Point = centre_of(placed, x, y)
    if placed.warp == PROJECTIVE:
        return projective_pixel(perspective_of(sides), texels_of(look, placed), centre.x, centre.y)
    return bilinear_pixel(sides, texels_of(look, placed), centre.x, centre.y)


def pixels_under(
    look: records.Look, placed: records.Placement, x: c.i64, y: c.i64, count: c.i32, out: c.Pixels
) -> None:
    """`pixel_under` from (x, y) rightward, in loops that vectorise."""
    i: c.i32
    sides: records.Sides = sides_of(placed.quad)
    grid: records.Texels = texels_of(look, placed)
    first: c.f64 = x - placed.uy + 0.5
    left: c.f64 = placed.quad[0]
    down: c.f64 = centre_of(placed, x, y).y
    if placed.warp == PROJECTIVE:
        view: records.Perspective = perspective_of(sides)
        for i in range(count):
            out[i] = projective_pixel(view, grid, first + i - left, down)
    else:
        for i in range(count):
            out[i] = bilinear_pixel(sides, grid, first + i - left, down)
