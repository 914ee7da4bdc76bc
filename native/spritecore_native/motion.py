"""One body's move: sweep, slide along what is met, and follow the ground."""

from __future__ import annotations

from . import c, limits, records, solid_records, sweeps

# Contact flags.
LEFT = 1
RIGHT = 2
UP = 4
DOWN = 8
INSIDE = 16
BURIED_WAY = limits.STEP


def side(dx: c.i64, dy: c.i64) -> c.i64:
    """The flag for the side that leads a step along one axis."""
    return LEFT * (dx < 0) + RIGHT * (dx > 0) + UP * (dy < 0) + DOWN * (dy > 0)


def is_in(solid: sweeps.Barrier, box: records.Edges, skip: c.i64) -> c.flag:
    return solid.find_between(box.left, box.top, box.right, box.bottom, skip) != sweeps.NOTHING


def stands(
    solid: sweeps.Barrier, platforms: sweeps.Barrier, box: records.Edges, skip: c.i64
) -> c.flag:
    sole: records.Edges = solid_records.front(box, 0, 1)
    return is_in(solid, sole, skip) or (
        platforms.exists and sweeps.surface(platforms, sole, skip) != sweeps.NOTHING
    )


def climb(
    solid: sweeps.Barrier,
    platforms: sweeps.Barrier,
    box: records.Edges,
    way: c.i64,
    gait: solid_records.Gait,
) -> c.i64:
    """How far a body rises to walk one pixel, or -1 if it cannot.

    It takes the least rise that clears what is solid, or more to mount a one-way surface.
    """
    rise: c.i64
    best: c.i64 = -1
    ahead: records.Edges = solid_records.front(box, way, 0)
    ankle: records.Edges = records.Edges(
        ahead.left, box.bottom - gait.step_up, ahead.right, box.bottom
    )
    has_ramp: c.flag = platforms.exists and gait.step_up > 0 and platforms.is_near(ankle, gait.skip)
    for rise in range(gait.step_up + 1):
        column: records.Edges = records.moved(ahead, 0, -rise)
        ceiling: records.Edges = solid_records.front(records.moved(box, 0, 1 - rise), 0, -1)
        if rise and is_in(solid, ceiling, gait.skip):
            break
        if not is_in(solid, column, gait.skip):
            if not has_ramp:
                return rise
            sole: records.Edges = solid_records.front(column, 0, 1)
            if best < 0 or sweeps.surface(platforms, sole, gait.skip) != sweeps.NOTHING:
                best = rise
    return best


def walk(
    solid: sweeps.Barrier,
    platforms: sweeps.Barrier,
    box: records.Edges,
    dx: c.i64,
    gait: solid_records.Gait,
) -> solid_records.Travel:
    """Follow the ground until the way is done, a wall is met, or the ground falls away."""
    way: c.i64 = solid_records.sign(dx)
    x: c.i64 = 0
    y: c.i64 = 0
    tries_run: c.flag = True
    while x != dx:
        here: records.Edges = records.moved(box, x, y)
        # Ground under both ends of a run, at one pixel, is under the body all along it.
        run: c.i64 = way * min((dx - x) * way, box.right - box.left - 1)
        if tries_run and run * way > 1:
            ahead: records.Edges = solid_records.front(here, run, 0)
            ankle: records.Edges = records.Edges(
                ahead.left, ahead.bottom - max(gait.step_up, 1), ahead.right, ahead.bottom
            )
            shared: records.Edges = records.Edges(
                here.left + max(run, 0), here.top, here.right + min(run, 0), here.bottom
            )
            if (
                not solid.is_near(ahead, gait.skip)
                and not (platforms.exists and platforms.is_near(ankle, gait.skip))
                and stands(solid, platforms, shared, gait.skip)
            ):
                x += run
                continue
        rise: c.i64 = climb(solid, platforms, here, way, gait)
        if rise < 0:
            return solid_records.Travel(x, y, -way, 0, sweeps.NOTHING)
        x, y = x + way, y - rise
        here = records.moved(box, x, y)
        tries_run = x & 15 == 0
        if not rise and not stands(solid, platforms, here, gait.skip):
            fall: solid_records.Travel = sweeps.travel(
                solid, platforms, here, 0, gait.snap_down + 1, gait.skip
            )
            if not fall.normal_y:
                break
            y += fall.dy
    return solid_records.Travel(x, y, 0, 0, sweeps.NOTHING)


def weight(solid: sweeps.Barrier, edge: records.Edges, skip: c.i64) -> c.i64:
    x: c.i64
    y: c.i64
    total: c.i64 = 0
    if solid.is_near(edge, skip):
        for y in range(edge.top, edge.bottom):
            for x in range(edge.left, edge.right):
                total += solid.depth(x, y, skip)
    return total


def may_wriggle(
    solid: sweeps.Barrier,
    platforms: sweeps.Barrier,
    box: records.Edges,
    dx: c.i64,
    dy: c.i64,
    skip: c.i64,
) -> c.flag:
    """A body that overlaps something may take any step that does not bury it deeper."""
    entered: records.Edges = solid_records.front(box, dx, dy)
    if dy > 0 and sweeps.surface(platforms, entered, skip) != sweeps.NOTHING:
        return False
    vacated: records.Edges = solid_records.front(records.moved(box, dx, dy), -dx, -dy)
    return weight(solid, entered, skip) <= weight(solid, vacated, skip)


def lift(solid: sweeps.Barrier, box: records.Edges, gait: solid_records.Gait) -> c.i64:
    """The step up that frees a body whose feet are buried, or 0."""
    rise: c.i64
    for rise in range(1, gait.step_up + 1):
        if is_in(solid, solid_records.front(box, 0, -rise), gait.skip):
            break
        if not is_in(solid, records.moved(box, 0, -rise), gait.skip):
            return rise
    return 0


def move(
    solid: sweeps.Barrier,
    platforms: sweeps.Barrier,
    box: records.Edges,
    dx: c.i64,
    dy: c.i64,
    way_x: c.i64,
    way_y: c.i64,
    gait: solid_records.Gait,
) -> solid_records.Shift:
    """Move a box by whole pixels. The ways are the signs of the unrounded move."""
    skip: c.i64 = gait.skip
    start: records.Edges = box
    walks: c.flag = way_y >= 0 and gait.step_up + gait.snap_down > 0
    if walks:
        way_y = 1
    if records.is_empty(box):
        return solid_records.Shift(dx, dy, 0)

    contacts: c.i64 = 0
    is_buried: c.flag = is_in(solid, box, skip)
    if is_buried:
        contacts = INSIDE
        rise: c.i64 = lift(solid, box, gait)
        box, is_buried = records.moved(box, 0, -rise), rise == 0
    steps: c.i64 = 0
    while is_buried and (dx or dy) and steps < BURIED_WAY:
        step_x: c.i64 = way_x if dx * way_x >= dy * way_y else 0
        step_y: c.i64 = 0 if step_x else way_y
        if may_wriggle(solid, platforms, box, step_x, step_y, skip):
            box, dx, dy = records.moved(box, step_x, step_y), dx - step_x, dy - step_y
            is_buried = is_in(solid, box, skip)
        else:
            contacts |= side(step_x, step_y)
            dx, dy = 0 if step_x else dx, 0 if step_y else dy
        steps += 1

    while (dx or dy) and not is_buried:
        moved: solid_records.Travel
        if walks and dx and stands(solid, platforms, box, skip):
            moved = walk(solid, platforms, box, dx, gait)
        else:
            moved = sweeps.travel(solid, platforms, box, dx, dy, skip)
            dy = 0 if moved.normal_y else dy - moved.dy
        box = records.moved(box, moved.dx, moved.dy)
        dx -= moved.dx
        contacts |= side(0, -moved.normal_y)
        # A walker that meets a step just as it lands still gets to try it.
        if moved.normal_x and not (
            walks
            and stands(solid, platforms, box, skip)
            and climb(solid, platforms, box, way_x, gait) >= 0
        ):
            contacts |= side(way_x, 0)
            dx = 0

    # A body that leans on something is in contact, even if it is too slow to reach the next pixel.
    if not is_buried:
        if (
            way_y
            and not contacts & (UP | DOWN)
            and sweeps.obstacle(solid, platforms, box, 0, way_y, skip) != sweeps.NOTHING
        ):
            contacts |= side(0, way_y)
        if (
            way_x
            and not contacts & (LEFT | RIGHT)
            and is_in(solid, solid_records.front(box, way_x, 0), skip)
            and not (walks and contacts & DOWN and climb(solid, platforms, box, way_x, gait) >= 0)
        ):
            contacts |= side(way_x, 0)
    return solid_records.Shift(box.left - start.left, box.top - start.top, contacts)
