"""Narrows down where a magnified figure is solid, from the few pixels of its mask that show."""

from __future__ import annotations

from . import c, figure_records, records


def pixels_under(figure: figure_records.Figure) -> records.Edges:
    """The part of its mask that a figure's box shows."""
    width: c.i64 = figure.box.right - figure.box.left - 1
    height: c.i64 = figure.box.bottom - figure.box.top - 1
    ux: c.i64 = width * figure.ux
    uy: c.i64 = height * figure.uy
    vx: c.i64 = width * figure.vx
    vy: c.i64 = height * figure.vy
    under: records.Edges = records.Edges(
        (figure.u + min(ux, 0) + min(uy, 0)) >> 32,
        (figure.v + min(vx, 0) + min(vy, 0)) >> 32,
        ((figure.u + max(ux, 0) + max(uy, 0)) >> 32) + 1,
        ((figure.v + max(vx, 0) + max(vy, 0)) >> 32) + 1,
    )
    return records.common(under, records.Edges(0, 0, figure.solid.width, figure.solid.height))


def solid_part(mask: records.Bits, part: records.Edges) -> records.Edges:
    """The box round the solid pixels in part of a mask, which is empty if there are none."""
    strip: c.i64
    y: c.i64
    left: c.i64 = part.right
    top: c.i64 = part.bottom
    right: c.i64 = part.left
    bottom: c.i64 = part.top
    for strip in range(part.left >> 6, (part.right + 63) >> 6 if part.left < part.right else 0):
        inside: c.u64 = c.low_bits(part.right - 64 * strip)
        inside &= ~c.low_bits(max(part.left - 64 * strip, 0))
        columns: c.u64 = 0
        for y in range(part.top, part.bottom):
            word: c.u64 = mask.words[strip * mask.pitch + y] & inside
            columns |= word
            top, bottom = min(top, y if word else top), max(bottom, y + 1 if word else bottom)
        if columns:
            left = min(left, 64 * strip + c.lowest_bit(columns))
            right = 64 * strip + c.highest_bit(columns) + 1
    return records.Edges(left, top, right, bottom) if left < right else records.Edges(0, 0, 0, 0)


def pixel_after(place: c.f64) -> c.i64:
    return c.floor(max(-4e9, min(place, 4e9))) + 1


def solid_area(figure: figure_records.Figure) -> records.Edges:
    """A part of the figure's box that holds all the solid pixels in it."""
    part: records.Edges = solid_part(figure.solid, pixels_under(figure))
    determinant: c.i64 = figure.ux * figure.vy - figure.uy * figure.vx
    if records.is_empty(part) or not determinant:
        return part if records.is_empty(part) else figure.box
    inverse: c.f64 = c.ratio(1, determinant)
    u: c.f64 = ((part.left + part.right) << 31) - figure.u
    v: c.f64 = ((part.top + part.bottom) << 31) - figure.v
    across: c.f64 = ((part.right - part.left) << 31) * inverse
    down: c.f64 = ((part.bottom - part.top) << 31) * inverse
    x: c.f64 = (figure.vy * u - figure.uy * v) * inverse
    y: c.f64 = (figure.ux * v - figure.vx * u) * inverse
    reach_x: c.f64 = c.fabs(figure.vy * across) + c.fabs(figure.uy * down) + 0.1
    reach_y: c.f64 = c.fabs(figure.vx * across) + c.fabs(figure.ux * down) + 0.1
    area: records.Edges = records.Edges(
        pixel_after(x - reach_x),
        pixel_after(y - reach_y),
        pixel_after(x + reach_x),
        pixel_after(y + reach_y),
    )
    return records.common(figure.box, records.moved(area, figure.box.left, figure.box.top))
