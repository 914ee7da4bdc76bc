"""Where actors' pixels and boxes lie in the world, and the exact tests on them.

Pixels and named boxes come from every animation that an actor runs, bounds from the primary.
"""

from __future__ import annotations

from . import actors, bits, c, figures, library, placing, quads, records, sampler

BOUNDS = 0
HOTSPOT = 1


def quad_kind(table: actors.Actors, row: c.i64) -> c.i64:
    return quads.kind_of(table.quad_of(row), table.states[row] & actors.BILINEAR != 0)


def quad_placement(table: actors.Actors, row: c.i64, look: c.i64) -> records.Placement:
    """The primary frame's image fills the quad, and all else is mapped as it is."""
    return placing.place_quad(
        table.library.looks[look],
        table.corners[2 * row],
        table.corners[2 * row + 1],
        table.quad_of(row),
        quad_kind(table, row),
        table.library.looks[table.looks[row]].image_box,
    )


def placement(table: actors.Actors, row: c.i64, look: c.i64) -> records.Placement:
    x: c.i64 = table.corners[2 * row]
    y: c.i64 = table.corners[2 * row + 1]
    if table.states[row] & actors.POSED:
        if table.states[row] & actors.HAS_QUAD:
            return quad_placement(table, row, look)
        return placing.place(table.library.looks[look], x, y, placing.matrix_of(table.pose_of(row)))
    return placing.place_plain(table.library.looks[look], x, y)


def box_at(table: actors.Actors, row: c.i64, entry: c.Ints) -> records.Edges:
    """One entry of a look's boxes, in the world."""
    box: records.Edges = records.Edges(entry[1], entry[2], entry[3], entry[4])
    if table.states[row] & actors.HAS_QUAD:
        base: records.Edges = table.library.looks[table.looks[row]].image_box
        kind: c.i64 = quad_kind(table, row)
        if entry[0] == HOTSPOT:
            box = placing.quad_pixel(table.quad_of(row), kind, base, box.left, box.top)
        else:
            box = placing.quad_box(table.quad_of(row), kind, base, box, 0)
    elif table.states[row] & actors.POSED:
        matrix: records.Matrix = placing.matrix_of(table.pose_of(row))
        if entry[0] == HOTSPOT:
            box = placing.transform_pixel(matrix, box.left, box.top)
        else:
            box = placing.transform_box(matrix, box, 0)
    return records.moved(box, table.corners[2 * row], table.corners[2 * row + 1])


def bounds(table: actors.Actors, row: c.i64) -> records.Edges:
    if table.states[row] & actors.POSED:
        return box_at(table, row, table.library.looks[table.looks[row]].boxes)
    own: c.Ints = c.ints_at(table.library.bounds, 4 * table.looks[row])
    box: records.Edges = records.Edges(own[0], own[1], own[2], own[3])
    return records.moved(box, table.corners[2 * row], table.corners[2 * row + 1])


def hotspot(table: actors.Actors, row: c.i64, index: c.i64) -> records.Edges:
    """The pixel of one of the primary frame's hotspots. Empty if it has no such hotspot."""
    look: c.i64 = table.looks[row]
    if 0 <= index < table.library.looks[look].box_count - 1:
        entry: c.Ints = c.ints_at(table.library.looks[look].boxes, 5 * (index + 1))
        if entry[0] == HOTSPOT:
            return box_at(table, row, entry)
    return records.Edges(0, 0, 0, 0)


def solid_box(table: actors.Actors, row: c.i64) -> records.Edges:
    """A box that holds all of an actor's solid pixels."""
    if is_simple(table, row):
        return simple_box(table, row)
    box: records.Edges = records.Edges(0, 0, 0, 0)
    track: c.i64 = table.heads[row]
    look: c.i64 = table.looks[row]
    while look >= 0:
        box = library.around(box, placement(table, row, look).solid_box)
        track = table.tracks.following[track]
        look = table.look_of(row, track)
    return box


def extent(table: actors.Actors, row: c.i64) -> records.Edges:
    """A box that holds an actor's solid pixels and its bounds."""
    return library.around(solid_box(table, row), bounds(table, row))


def is_simple(table: actors.Actors, row: c.i64) -> c.flag:
    """Whether an actor is one mask, moved. Tests on such an actor need no placement."""
    return not table.states[row] & (actors.POSED | actors.LAYERED)


def simple_box(table: actors.Actors, row: c.i64) -> records.Edges:
    own: c.Ints = c.ints_at(table.library.solid_boxes, 4 * table.looks[row])
    box: records.Edges = records.Edges(own[0], own[1], own[2], own[3])
    return records.moved(box, table.corners[2 * row], table.corners[2 * row + 1])


def touches_box(table: actors.Actors, row: c.i64, box: records.Edges) -> c.flag:
    if is_simple(table, row):
        own: records.Edges = simple_box(table, row)
        if box.right - box.left == 1 and box.bottom - box.top == 1:
            return bits.hit(
                table.library.looks[table.looks[row]].solid, box.left - own.left, box.top - own.top
            )
        return bits.any_in_box(
            table.library.looks[table.looks[row]].solid, records.moved(box, -own.left, -own.top)
        )
    track: c.i64 = table.heads[row]
    look: c.i64 = table.looks[row]
    while look >= 0:
        if sampler.touch_box(table.library.looks[look], placement(table, row, look), box):
            return True
        track = table.tracks.following[track]
        look = table.look_of(row, track)
    return False


def cuts_of(table: actors.Actors, look: c.i64) -> c.Ints:
    return c.ints_at(table.library.cuts, 4 * look)


def looks_touch(
    a: records.Look,
    a_placed: records.Placement,
    a_cuts: c.Ints,
    b: records.Look,
    b_placed: records.Placement,
    b_cuts: c.Ints,
) -> c.flag:
    if a_placed.is_plain and b_placed.is_plain:
        dx: c.i64 = b_placed.solid_box.left - a_placed.solid_box.left
        return bits.overlap(a.solid, b.solid, dx, b_placed.solid_box.top - a_placed.solid_box.top)
    area: records.Edges = records.common(a_placed.solid_box, b_placed.solid_box)
    if records.is_empty(area):
        return False
    if a_placed.warp or b_placed.warp or area.right - area.left >= figures.WIDEST:
        return sampler.touch(a, a_placed, b, b_placed)
    return figures.touch(
        figures.figure_of(a, a_placed, a_cuts), figures.figure_of(b, b_placed, b_cuts)
    )


def touches_look(
    table: actors.Actors, row: c.i64, other: records.Look, placed: records.Placement, cuts: c.Ints
) -> c.flag:
    track: c.i64 = table.heads[row]
    look: c.i64 = table.looks[row]
    while look >= 0:
        ours: records.Placement = placement(table, row, look)
        if looks_touch(table.library.looks[look], ours, cuts_of(table, look), other, placed, cuts):
            return True
        track = table.tracks.following[track]
        look = table.look_of(row, track)
    return False


def touches(table: actors.Actors, row: c.i64, other: c.i64) -> c.flag:
    if is_simple(table, row) and is_simple(table, other):
        ours: records.Edges = simple_box(table, row)
        theirs: records.Edges = simple_box(table, other)
        return bits.overlap(
            table.library.looks[table.looks[row]].solid,
            table.library.looks[table.looks[other]].solid,
            theirs.left - ours.left,
            theirs.top - ours.top,
        )
    track: c.i64 = table.heads[row]
    look: c.i64 = table.looks[row]
    while look >= 0:
        placed: records.Placement = placement(table, row, look)
        if touches_look(table, other, table.library.looks[look], placed, cuts_of(table, look)):
            return True
        track = table.tracks.following[track]
        look = table.look_of(row, track)
    return False


def placed_box(table: actors.Actors, row: c.i64, entry: c.Ints) -> records.Edges:
    """`box_at`, with no call for an actor that is only moved."""
    if table.states[row] & actors.POSED:
        return box_at(table, row, entry)
    box: records.Edges = records.Edges(entry[1], entry[2], entry[3], entry[4])
    return records.moved(box, table.corners[2 * row], table.corners[2 * row + 1])


def box_meets(table: actors.Actors, row: c.i64, kind: c.i64, box: records.Edges) -> c.flag:
    """Whether any of an actor's boxes of one kind overlaps a box."""
    i: c.i64
    track: c.i64 = table.heads[row]
    look: c.i64 = table.looks[row]
    while look >= 0:
        for i in range(table.library.looks[look].box_count):
            entry: c.Ints = c.ints_at(table.library.looks[look].boxes, 5 * i)
            if entry[0] == kind and not records.is_empty(
                records.common(placed_box(table, row, entry), box)
            ):
                return True
        track = 0 if kind == BOUNDS else table.tracks.following[track]
        look = table.look_of(row, track)
    return False


def boxes_meet(
    table: actors.Actors, row: c.i64, kind: c.i64, other: c.i64, other_kind: c.i64
) -> c.flag:
    i: c.i64
    track: c.i64 = table.heads[row]
    look: c.i64 = table.looks[row]
    while look >= 0:
        for i in range(table.library.looks[look].box_count):
            entry: c.Ints = c.ints_at(table.library.looks[look].boxes, 5 * i)
            if entry[0] == kind and box_meets(
                table, other, other_kind, placed_box(table, row, entry)
            ):
                return True
        track = 0 if kind == BOUNDS else table.tracks.following[track]
        look = table.look_of(row, track)
    return False
