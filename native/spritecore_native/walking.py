"""The rules of top-down walkers: boxes that take turns to step one pixel towards a target.

A step tests only the pixels that the box enters, so a walker that overlaps something can leave it.
"""

from __future__ import annotations

from . import c, crowds, limits, records, solid_records, sweeps
from . import walk_records as w

REACH = limits.COORDINATE


class Town:
    """What the rules act on. `walkers.Walkers` owns the memory."""

    count: c.i64
    time: c.i64
    player: c.i64
    stride: c.i64
    allows_diagonals: c.flag
    key_x: c.i64
    key_y: c.i64
    prefers_across: c.flag
    columns: c.i64
    rows: c.i64
    event_count: c.i64
    dice: c.u64
    crowd: crowds.Crowd
    table: c.Longs
    orders: c.Longs
    events: c.Longs
    trails: c.Ints
    zones: c.Shorts
    chances: c.Bytes


def row_of(town: Town, i: c.i64) -> c.Longs:
    return c.longs_at(town.table, w.FIELDS * i)


def box_of(row: c.Longs) -> records.Edges:
    return records.Edges(row[w.X], row[w.Y], row[w.X] + row[w.WIDTH], row[w.Y] + row[w.HEIGHT])


def is_at_target(row: c.Longs) -> c.flag:
    return (row[w.X] ^ row[w.TARGET_X]) | (row[w.Y] ^ row[w.TARGET_Y]) == 0


def facing_of(dx: c.i64, dy: c.i64, otherwise: c.i64) -> c.i64:
    if dx:
        return w.LEFT + (dx > 0)
    return w.DOWN + (dy < 0) if dy else otherwise


def roll(town: Town, sides: c.i64) -> c.i64:
    """A number below `sides`, from a 64-bit xorshift."""
    town.dice ^= c.shift_left(town.dice, 13)
    town.dice ^= town.dice >> 7
    town.dice ^= c.shift_left(town.dice, 17)
    return ((town.dice >> 32) * sides) >> 32


def zone_in(town: Town, column: c.i64, row: c.i64) -> c.i64:
    is_inside: c.flag = 0 <= column < town.columns and 0 <= row < town.rows
    return town.zones[row * town.columns + column] if is_inside else 0


def is_tested(town: Town, i: c.i64) -> c.flag:
    """A script could hang on a blocked player, so nothing stops the player under one."""
    row: c.Longs = row_of(town, i)
    return row[w.MODE] != w.SCRIPTED if i == town.player else row[w.OBSTRUCTABLE] != 0


def is_free(town: Town, i: c.i64, box: records.Edges, dx: c.i64, dy: c.i64) -> c.flag:
    """Whether a walker may go from a box straight along an axis, or one pixel diagonally."""
    end: records.Edges = records.moved(box, dx, dy)
    if not (-REACH <= end.left <= REACH and -REACH <= end.top <= REACH):
        return False
    if records.is_empty(box) or not is_tested(town, i):
        return True
    if dx * dy == 0:  # One test, with no branch on its direction.
        return (dx | dy) == 0 or is_clear(town, solid_records.front(box, dx, dy))
    columns: records.Edges = solid_records.front(records.moved(box, 0, dy), dx, 0)
    rows: records.Edges = solid_records.front(records.moved(box, dx, 0), 0, dy)
    return is_clear(town, columns) and is_clear(town, rows)


def is_clear(town: Town, box: records.Edges) -> c.flag:
    found: c.i64 = town.crowd.find_between(box.left, box.top, box.right, box.bottom, sweeps.NOBODY)
    return found == sweeps.NOTHING


def relist(town: Town, i: c.i64) -> None:
    row: c.Longs = row_of(town, i)
    if row[w.ACTIVE] and row[w.OBSTRUCT]:
        town.crowd.place(i, box_of(row))
    else:
        town.crowd.lift(i)


def lead(town: Town, i: c.i64, x: c.i64, y: c.i64) -> None:
    """Move a walker, and each of its followers to where the one ahead was TRAIL steps ago."""
    facing: c.i64 = row_of(town, i)[w.FACING]
    while True:
        row: c.Longs = row_of(town, i)
        if row[w.FOLLOWER] >= 0:
            entry: c.Ints = c.ints_at(town.trails, 3 * (w.TRAIL * i + row[w.TRAIL_END]))
            entry[0], entry[1], entry[2] = row[w.X], row[w.Y], facing
            row[w.TRAIL_END] = (row[w.TRAIL_END] + 1) & (w.TRAIL - 1)
        row[w.X], row[w.Y], row[w.FACING] = x, y, facing
        if row[w.LEADER] >= 0:
            row[w.TARGET_X], row[w.TARGET_Y] = x, y
        if row[w.OBSTRUCT]:
            relist(town, i)
        if row[w.FOLLOWER] < 0:
            return
        oldest: c.Ints = c.ints_at(town.trails, 3 * (w.TRAIL * i + row[w.TRAIL_END]))
        x, y, facing = oldest[0], oldest[1], oldest[2]
        i = row[w.FOLLOWER]


def note_zone(town: Town, row: c.Longs, dx: c.i64, dy: c.i64) -> None:
    """If a step takes the player's centre into another tile, that tile's zone may fire."""
    x: c.i64 = row[w.X] + (row[w.WIDTH] >> 1)
    y: c.i64 = row[w.Y] + (row[w.HEIGHT] >> 1)
    column: c.i64 = (x + dx) >> 4
    line: c.i64 = (y + dy) >> 4
    if column == x >> 4 and line == y >> 4:
        return
    zone: c.i64 = zone_in(town, column, line)
    if town.chances[zone] and roll(town, 255) < town.chances[zone]:
        event: c.Longs = c.longs_at(town.events, 4 * town.event_count)
        event[0], event[1], event[2], event[3] = zone, column, line, town.time
        town.event_count += 1


def shift(town: Town, i: c.i64, dx: c.i64, dy: c.i64) -> None:
    row: c.Longs = row_of(town, i)
    if i == town.player:
        note_zone(town, row, dx, dy)
    row[w.STEPS] += 1
    lead(town, i, row[w.X] + dx, row[w.Y] + dy)


def choose(town: Town, i: c.i64, dx: c.i64, dy: c.i64, may_slide: c.flag) -> solid_records.Shift:
    """The first free step of: the diagonal; up or down, then its slides; across, then its slides.

    The walker turns to face that step, or the way it pushes if there is none.
    """
    option: c.i64
    row: c.Longs = row_of(town, i)
    for option in range(7):
        slide: c.i64 = -1 if option == 2 or option == 5 else option == 3 or option == 6
        is_held: c.flag = dx * dy != 0 if option == 0 else dy != 0 if option < 4 else dx != 0
        step_x: c.i64 = slide if 0 < option < 4 else dx
        step_y: c.i64 = slide if option >= 4 else dy
        if is_held and (may_slide or not slide) and is_free(town, i, box_of(row), step_x, step_y):
            row[w.FACING] = facing_of(step_x, step_y, row[w.FACING])
            return solid_records.Shift(step_x, step_y, 0)
    row[w.FACING] = facing_of(dx, dy, row[w.FACING])
    return solid_records.Shift(0, 0, 0)


def step(town: Town, i: c.i64, dx: c.i64, dy: c.i64) -> c.flag:
    """Take a step at once, sliding past corners, and say whether there was one to take."""
    row: c.Longs = row_of(town, i)
    if not row[w.ACTIVE] or row[w.LEADER] >= 0:
        return False
    taken: solid_records.Shift = choose(town, i, dx, dy, True)
    if not (taken.dx or taken.dy):
        return False
    if is_at_target(row):
        aim(row, row[w.X] + taken.dx, row[w.Y] + taken.dy)
    shift(town, i, taken.dx, taken.dy)
    row[w.STEPPED_UNTIL] = town.time + 2
    return True


def aim(row: c.Longs, x: c.i64, y: c.i64) -> None:
    row[w.TARGET_X], row[w.TARGET_Y] = max(-REACH, min(x, REACH)), max(-REACH, min(y, REACH))


def read_keys(town: Town) -> None:
    row: c.Longs = row_of(town, town.player)
    dx: c.i64 = town.key_x
    dy: c.i64 = town.key_y
    if (dx == 0) != (dy == 0):
        town.prefers_across = dx != 0
    elif not town.allows_diagonals:
        dx, dy = dx * town.prefers_across, dy * (not town.prefers_across)
    way: solid_records.Shift = choose(town, town.player, dx, dy, town.allows_diagonals)
    box: records.Edges = records.moved(box_of(row), way.dx, way.dy)
    steps: c.i64 = 1 if way.dx or way.dy else town.stride
    while steps < town.stride and is_free(town, town.player, box, way.dx, way.dy):
        box, steps = records.moved(box, way.dx, way.dy), steps + 1
    aim(row, box.left, box.top)


def wander(town: Town, i: c.i64) -> None:
    """Set off for one of the neighbouring tiles that are allowed and free, at random."""
    facing: c.i64
    row: c.Longs = row_of(town, i)
    column: c.i64 = row[w.X] >> 4
    line: c.i64 = row[w.Y] >> 4
    choices: c.i64 = 0
    for facing in range(4):
        dx: c.i64 = (facing == w.RIGHT) - (facing == w.LEFT)
        dy: c.i64 = (facing == w.DOWN) - (facing == w.UP)
        is_allowed: c.flag
        if row[w.MODE] == w.WANDER_ZONE:
            is_allowed = zone_in(town, column + dx, line + dy) == zone_in(town, column, line)
        elif dx:
            is_allowed = column < row[w.LAST_COLUMN] if dx > 0 else column > row[w.FIRST_COLUMN]
        else:
            is_allowed = line < row[w.LAST_ROW] if dy > 0 else line > row[w.FIRST_ROW]
        if is_allowed and is_free(town, i, box_of(row), w.TILE * dx, w.TILE * dy):
            # The nth choice takes over one time in n, which makes them all equally likely.
            choices += 1
            if roll(town, choices) == 0:
                aim(row, row[w.X] + w.TILE * dx, row[w.Y] + w.TILE * dy)
                row[w.FACING], row[w.WAKE] = facing, town.time + row[w.DELAY]


def obey(town: Town, row: c.Longs) -> None:
    """Run one order. As each takes a turn, a script that loops without moving cannot hang."""
    order: c.Longs = c.longs_at(town.orders, 4 * (row[w.SCRIPT] + row[w.COMMAND]))
    if row[w.COMMAND] == 0:
        row[w.UNIT] = w.TILE
    row[w.COMMAND] += 1
    if order[0] == w.WALK:
        row[w.FACING] = order[1]
        aim(row, row[w.X] + order[2] * row[w.UNIT], row[w.Y] + order[3] * row[w.UNIT])
    elif order[0] == w.GO_TO_COLUMN:
        aim(row, order[1] * w.TILE, row[w.Y])
        row[w.FACING] = facing_of(row[w.TARGET_X] - row[w.X], 0, row[w.FACING])
    elif order[0] == w.GO_TO_ROW:
        aim(row, row[w.X], order[1] * w.TILE)
        row[w.FACING] = facing_of(0, row[w.TARGET_Y] - row[w.Y], row[w.FACING])
    elif order[0] == w.SET_SPEED:
        row[w.SPEED] = order[1]
    elif order[0] == w.SET_UNIT:
        row[w.UNIT] = order[1]
    elif order[0] == w.WAIT:
        row[w.WAKE] = town.time + order[1]
    elif order[0] == w.FACE:
        row[w.FACING] = order[1]
    elif order[0] == w.SHOW:
        row[w.SHOWN] = order[1] if order[1] else -1
    elif order[0] == w.REPEAT:
        row[w.COMMAND] = 0
    else:
        row[w.MODE] = w.STILL


def think(town: Town, i: c.i64) -> None:
    row: c.Longs = row_of(town, i)
    if not row[w.ACTIVE] or row[w.LEADER] >= 0:
        return
    is_waiting: c.flag = row[w.WAKE] > town.time
    if (is_waiting or is_at_target(row)) and row[w.STEPPED_UNTIL] < town.time:
        row[w.STEPS] = 0
    if is_waiting:
        return
    row[w.CREDIT] += row[w.SPEED]
    while row[w.CREDIT] >= 100:
        row[w.CREDIT] -= 100
        if is_at_target(row):
            if row[w.MODE] == w.SCRIPTED:
                obey(town, row)
            elif row[w.MODE] != w.STILL:
                wander(town, i)
            elif i == town.player:
                read_keys(town)
        dx: c.i64 = solid_records.sign(row[w.TARGET_X] - row[w.X])
        dy: c.i64 = solid_records.sign(row[w.TARGET_Y] - row[w.Y])
        if (dx | dy) == 0:
            continue
        if is_free(town, i, box_of(row), dx, dy):
            shift(town, i, dx, dy)
        elif i == town.player:
            # Someone took the gap since the keys were read. Waiting for it would lock the keys.
            aim(row, row[w.X], row[w.Y])


def tick(town: Town) -> None:
    i: c.i64
    field: c.i64
    town.time += 1
    for i in range(town.count):
        for field in range(0, w.FIELDS, 8):
            c.prefetch_longs(town.table, w.FIELDS * (i + 8) + field)
        think(town, i)
    if town.player >= 0:
        row: c.Longs = row_of(town, town.player)
        is_awake: c.flag = row[w.ACTIVE] != 0 and row[w.WAKE] <= town.time and row[w.LEADER] < 0
        if is_awake and row[w.MODE] == w.STILL and is_at_target(row):
            read_keys(town)
