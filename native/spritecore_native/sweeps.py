"""Moving a box until it meets something. Rays, sweeps and the mover all follow this one path.

The path is a staircase of one-pixel steps, each along one axis, in the order in which the straight
line crosses pixel borders. With no diagonal step, nothing slips between pixels that share a corner.
"""

from __future__ import annotations

from . import c, records, solid_records

# What a search finds, besides the id of an actor.
NOTHING = -2
GROUND = -1
# The actor to skip when there is none.
NOBODY = -1


class Barrier:
    """Anything with solid pixels. This base has none. Searches pass over the actor `skip`."""

    exists: c.flag

    def __init__(self, exists: c.flag) -> None:
        self.exists = exists

    def find(self, box: records.Edges, skip: c.i64) -> c.i64:
        """The owner of some solid pixel in a box that is not empty, or NOTHING."""
        return NOTHING

    def find_between(
        self, left: c.i64, top: c.i64, right: c.i64, bottom: c.i64, skip: c.i64
    ) -> c.i64:
        """`find` for inner loops. Numbers go in registers; a struct stalls on the stack."""
        return self.find(records.Edges(left, top, right, bottom), skip)

    def is_near(self, box: records.Edges, skip: c.i64) -> c.flag:
        """False only if the box is free. May say True to spare itself a long search."""
        return self.find(box, skip) != NOTHING

    def depth(self, x: c.i64, y: c.i64, skip: c.i64) -> c.i64:
        """How strongly a pixel repels a buried body: 0 if it is free."""
        return self.find(records.Edges(x, y, x + 1, y + 1), skip) != NOTHING

    def enter(self, searches: c.i64) -> None:
        """Get ready for about this many searches, and refuse changes until `leave`."""

    def leave(self) -> None:
        pass


OPEN = Barrier(False)


def is_large(box: records.Edges) -> c.flag:
    """A diagonal sweep that searched the whole of a large hull would take quadratic time."""
    return box.right - box.left > 128 or box.bottom - box.top > 128


def surface(platforms: Barrier, row: records.Edges, skip: c.i64) -> c.i64:
    """The owner of some solid pixel in a row that has a free pixel above it, or NOTHING."""
    x: c.i64
    owner: c.i64 = platforms.find(row, skip)
    if owner == NOTHING or platforms.find(records.moved(row, 0, -1), skip) == NOTHING:
        return owner
    for x in range(row.left, row.right):
        pixel: records.Edges = records.Edges(x, row.top, x + 1, row.bottom)
        owner = platforms.find(pixel, skip)
        if owner != NOTHING and platforms.find(records.moved(pixel, 0, -1), skip) == NOTHING:
            return owner
    return NOTHING


def obstacle(
    solid: Barrier, platforms: Barrier, box: records.Edges, dx: c.i64, dy: c.i64, skip: c.i64
) -> c.i64:
    """What stops a step of one pixel along one axis, or NOTHING."""
    edge: records.Edges = solid_records.front(box, dx, dy)
    owner: c.i64 = solid.find_between(edge.left, edge.top, edge.right, edge.bottom, skip)
    if platforms.exists and owner == NOTHING and dy > 0:
        return surface(platforms, edge, skip)
    return owner


def is_clear(
    solid: Barrier, platforms: Barrier, box: records.Edges, dx: c.i64, dy: c.i64, skip: c.i64
) -> c.flag:
    """True only if no staircase from here to (dx, dy) can meet anything."""
    hull: records.Edges = solid_records.stretched(box, dx, dy)
    if is_large(hull):
        if solid.is_near(hull, skip):
            return False
    elif solid.find_between(hull.left, hull.top, hull.right, hull.bottom, skip) != NOTHING:
        return False
    below: records.Edges = records.Edges(hull.left, box.bottom, hull.right, hull.bottom)
    return not (platforms.exists and dy > 0 and platforms.is_near(below, skip))


def travel(
    solid: Barrier, platforms: Barrier, box: records.Edges, dx: c.i64, dy: c.i64, skip: c.i64
) -> solid_records.Travel:
    """Take a box that is free and not empty as far along (dx, dy) as it goes.

    Strides double across open space and halve near an obstacle, down to single steps.
    """
    way_x: c.i64 = solid_records.sign(dx)
    way_y: c.i64 = solid_records.sign(dy)
    across: c.i64 = dx * way_x
    down: c.i64 = dy * way_y
    length: c.i64 = max(across, down)
    x: c.i64 = 0
    y: c.i64 = 0
    done: c.i64 = 0
    stride: c.i64 = length
    # The most that is walked step by step. Along an axis, the hull is the path itself.
    short: c.i64 = 4 if across and down else 1
    while done < length:
        goal: c.i64 = min(done + stride, length)
        aside: c.i64 = min(across, down)
        if aside and goal < length:
            aside = c.quotient(2 * goal * aside + length, 2 * length)
        goal_x: c.i64 = goal if across >= down else aside
        goal_y: c.i64 = aside if across >= down else goal
        if goal - done > short:
            if not is_clear(
                solid, platforms, box, way_x * (goal_x - x), way_y * (goal_y - y), skip
            ):
                stride = max((goal - done) >> 1, short)
                continue
            box = records.moved(box, way_x * (goal_x - x), way_y * (goal_y - y))
            x, y = goal_x, goal_y
        while x < goal_x or y < goal_y:
            lateness: c.i64 = (2 * x + 1) * down - (2 * y + 1) * across
            step_x: c.i64 = way_x if lateness <= 0 else 0
            step_y: c.i64 = 0 if lateness <= 0 else way_y
            owner: c.i64 = obstacle(solid, platforms, box, step_x, step_y, skip)
            if owner != NOTHING:
                # Where the line runs exactly through a corner, either way round it will do.
                if lateness or obstacle(solid, platforms, box, 0, way_y, skip) != NOTHING:
                    return solid_records.Travel(way_x * x, way_y * y, -step_x, -step_y, owner)
                step_x, step_y = 0, way_y
            box = records.moved(box, step_x, step_y)
            x += step_x * way_x
            y += step_y * way_y
        stride = 2 * (goal - done)
        done = goal
    return solid_records.Travel(dx, dy, 0, 0, NOTHING)


def first_pixel(solid: Barrier, box: records.Edges, skip: c.i64) -> records.Edges:
    """The leftmost solid pixel in the topmost row that has one, of a box that is not free."""
    while box.bottom - box.top > 1 or box.right - box.left > 1:
        half: records.Edges
        rest: records.Edges
        if box.bottom - box.top > 1:
            half = records.Edges(box.left, box.top, box.right, (box.top + box.bottom) >> 1)
            rest = records.Edges(box.left, half.bottom, box.right, box.bottom)
        else:
            half = records.Edges(box.left, box.top, (box.left + box.right) >> 1, box.bottom)
            rest = records.Edges(half.right, box.top, box.right, box.bottom)
        box = rest if solid.find(half, skip) == NOTHING else half
    return box
