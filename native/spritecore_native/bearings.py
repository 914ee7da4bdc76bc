"""Which side of a thing a viewer sees, and the picture that stands for it.

Angles are in degrees, anticlockwise from +x. The turn from a thing's facing to the viewer falls in
one of 32 sectors, whose edges include every boundary of both 8 and 16 views.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import arguments, c, lanes, limits
from . import threads as pool

SECTORS = 32
PART = 8192
REACH = float(limits.COORDINATE)


def bearing(x: c.f64, y: c.f64) -> c.f64:
    """atan2 to 1e-10 degrees. Unlike the C library's, it vectorises and is the same everywhere."""
    across: c.f64 = c.fabs(x)
    along: c.f64 = c.fabs(y)
    lesser: c.f64 = min(along, across)
    greater: c.f64 = max(across, along)
    # Past 22.5 degrees, measure from the diagonal, so that the series has a short way to go.
    is_steep: c.flag = lesser > 0.41421356237309503 * greater
    rise: c.f64 = lesser - greater if is_steep else lesser
    reach: c.f64 = lesser + greater if is_steep else greater
    slope: c.f64 = c.ratio(rise, max(5e-324, reach))
    square: c.f64 = slope * slope
    fourth: c.f64 = square * square
    low: c.f64 = 57.29577951303897 - 19.09859313866035 * square
    low += (11.45915191798391 - 8.184923409037783 * square) * fourth
    high: c.f64 = 6.361809090888622 - 5.152324935410152 * square
    high += (3.995792593920642 - 2.1572509966868147 * square) * fourth
    angle: c.f64 = (low + high * (fourth * fourth)) * slope + (45.0 if is_steep else 0.0)
    angle = 90.0 - angle if across < along else angle
    angle = 180.0 - angle if x < 0.0 else angle
    return -angle if y < 0.0 else angle


def rough_bearing(x: c.f32, y: c.f32, distance: c.f32) -> c.f32:
    """In sectors, to within 7e-5 of one. `distance` is |x| + |y|."""
    slope: c.f32 = c.ratio32(c.fabs32(y) - c.fabs32(x), distance)
    square: c.f32 = slope * slope
    series: c.f32 = c.to_f32(-0.4335788) + c.to_f32(0.1061123) * square
    series = c.to_f32(0.9174506) + series * square
    series = c.to_f32(-1.6822015) + series * square
    angle: c.f32 = c.to_f32(4) + (c.to_f32(5.0922757) + series * square) * slope
    angle = c.to_f32(16) - angle if x < c.to_f32(0) else angle
    return -angle if y < c.to_f32(0) else angle


def sector_towards(x: c.f64, y: c.f64, facing: c.f64) -> c.i32:
    # The nudge gives a boundary to the sector after it, whichever way the caller's sine rounded.
    return c.floor_small((bearing(x, y) - facing) * 0.08888888888888889 + 1e-9) & 31


def sector(facing: Any, xy: Any, viewer: Any, y_down: Any) -> c.i64:
    x, y = xy if type(xy) is tuple and len(xy) == 2 else arguments.pair("xy", xy)
    is_pair: c.flag = type(viewer) is tuple and len(viewer) == 2
    viewer_x, viewer_y = viewer if is_pair else arguments.pair("viewer", viewer)
    across: c.f64 = arguments.coordinate("viewer", viewer_x) - arguments.coordinate("xy", x)
    up: c.f64 = arguments.coordinate("viewer", viewer_y) - arguments.coordinate("xy", y)
    if y_down is not False and arguments.truth("y_down", y_down):
        up = -up
    return sector_towards(across, up, arguments.coordinate("facing", facing))


def each(name: str, array: c.Array, count: c.i64) -> c.Array:
    if array.shape == (count,):
        return array
    if array.shape != ():
        raise ValueError(f"{name} must be one value or {count}, got shape {array.shape}")
    return np.full(count, array)


class Choice(pool.Job):
    def __init__(
        self, buffers: list[c.Array], viewer_x: c.f64, viewer_y: c.f64, y_down: c.flag
    ) -> None:
        self.buffers = buffers
        table, rows, facings, xy, indices, flips = buffers
        self.count, self.row_count = len(xy), len(table)
        self.has_failed = False
        self.table, self.rows = c.pixels_of(table), c.longs_of(rows)
        self.facings, self.xy = c.reals_of(facings), c.reals_of(xy)
        self.indices, self.flips = c.ints_of(indices), c.bytes_of(flips)
        self.viewer_x, self.viewer_y = viewer_x, viewer_y
        self.up = -1.0 if y_down else 1.0

    def estimate(self, start: c.i64, end: c.i64) -> c.flag:
        """Find sectors in single precision, twice as wide a vector, and say if all are certain.

        Those that are not get -1.
        """
        i: c.i64
        # Locals, so that the compiler need not fear that a store changes them.
        facings: c.Reals = self.facings
        xy: c.Reals = self.xy
        sectors: c.Ints = self.indices
        viewer_x: c.f64 = self.viewer_x
        viewer_y: c.f64 = self.viewer_y
        up: c.f32 = self.up
        far: c.f32 = (REACH - max(c.fabs(viewer_x), c.fabs(viewer_y))) / 2
        near: c.f32 = 1e-20
        doubts: c.i32 = 0
        for i in range(start, end):
            x: c.f32 = viewer_x - xy[2 * i]
            y: c.f32 = c.to_f32(viewer_y - xy[2 * i + 1]) * up
            facing: c.f32 = facings[i]
            distance: c.f32 = c.fabs32(x) + c.fabs32(y)
            turn: c.f32 = rough_bearing(x, y, distance + near) - facing * c.to_f32(1 / 11.25)
            # False for NaN, and for anything that may be past a limit.
            is_usual: c.flag = (
                (distance > c.to_f32(1e-9)) & (distance < far) & (c.fabs32(facing) < c.to_f32(2000))
            )
            # The errors add up to less than a step of 1/8192 sector. Keep two from each boundary.
            steps: c.i32 = c.truncate32(
                (turn + c.to_f32(256)) * c.to_f32(8192) if is_usual else c.to_f32(0)
            )
            sectors[i] = steps
        # A loop of its own, or neither would vectorise.
        for i in range(start, end):
            found: c.i32 = sectors[i] >> 13 & 31 | (((sectors[i] + 2) & 8191) - 4) >> 31
            sectors[i] = found
            doubts |= found
        return doubts >= 0

    def settle(self, start: c.i64, end: c.i64) -> c.flag:
        """`measure` each vector's worth that has a doubt."""
        i: c.i64 = start
        while i < end:
            doubts: lanes.Lanes = lanes.less(lanes.load_ints(self.indices, i), lanes.splat(0))
            if lanes.to_bits(doubts) and not self.measure(i, min(i + lanes.WIDTH, end)):
                return False
            i += lanes.WIDTH
        return True

    def measure(self, start: c.i64, end: c.i64) -> c.flag:
        """Find sectors exactly, and say whether all the numbers were in range."""
        i: c.i64
        facings: c.Reals = self.facings
        xy: c.Reals = self.xy
        sectors: c.Ints = self.indices
        x: c.f64 = self.viewer_x
        y: c.f64 = self.viewer_y
        up: c.f64 = self.up
        good: c.i64 = 0
        for i in range(start, end):
            good += c.fabs(xy[2 * i]) <= REACH
            good += c.fabs(xy[2 * i + 1]) <= REACH
            good += c.fabs(facings[i]) <= REACH
        if good < 3 * (end - start):
            return False
        for i in range(start, end):
            sectors[i] = sector_towards(x - xy[2 * i], (y - xy[2 * i + 1]) * up, facings[i])
        return True

    def look_up(self, start: c.i64, end: c.i64) -> c.flag:
        """Turn sectors into pictures and flips, and say whether all the frames exist."""
        i: c.i64
        table: c.Pixels = self.table
        rows: c.Longs = self.rows
        indices: c.Ints = self.indices
        flips: c.Bytes = self.flips
        row_count: c.u64 = self.row_count
        for i in range(start, end):
            row: c.i64 = rows[i]
            indices[i] += c.wrap32(32 * row) if c.unsigned_of(row) < row_count else -32
        cells: lanes.Lanes = lanes.splat(32 * self.row_count)
        one: lanes.Lanes = lanes.splat(1)
        i = start
        while i < end:
            cell: lanes.Lanes = lanes.load_ints(indices, i)
            view: lanes.Lanes = lanes.gather(table, cell, lanes.within(cell, cells))
            lanes.store_flags(flips, i, lanes.equal(lanes.both(view, one), one))
            lanes.store_ints(indices, i, lanes.subtract(lanes.shift_right(view, 1), one))
            i += lanes.WIDTH
        seen: c.i32 = 0
        for i in range(start, end):
            seen |= indices[i]
        return seen >= 0

    def run(self, part: c.i64, worker: c.i64) -> None:
        start: c.i64
        for start in range(part * PART, min(part * PART + PART, self.count), 256):
            end: c.i64 = min(start + 256, self.count)
            has_sectors: c.flag = self.estimate(start, end) or self.settle(start, end)
            if not (has_sectors and self.look_up(start, end)):
                self.has_failed = True


class Views:
    """A table with a row for each frame and a column for each sector.

    A cell holds twice a picture's number, counted from 1, plus 1 if it is mirrored. A row of 0 is a
    missing frame. `rows` gives the row of each frame's name.
    """

    def __init__(self, table: ArrayLike, rows: dict[str, int]) -> None:
        if getattr(self, "_table", None) is not None:
            raise TypeError("a sprite cannot be changed")
        cells = np.array(table, np.int32).reshape(-1, SECTORS)
        cells.flags.writeable = False
        self._table, self._rows = cells, rows
        self.table, self.row_count = c.ints_of(cells), len(cells)

    def _respelt(self, name: str) -> str:
        """Another spelling to try, for a name that `rows` lacks."""
        return name

    def _missing(self, frame: Any) -> KeyError:
        return KeyError(frame)

    def number(self, frame: Any) -> c.i64:
        """The number of a frame that exists, from its name or its number."""
        row: c.i64
        if isinstance(frame, str):
            row = (
                self._rows[frame]
                if frame in self._rows
                else self._rows.get(self._respelt(frame), -1)
            )
        elif type(frame) is int and 0 <= frame < 0x7FFF_FFFF:
            row = frame
        else:
            row = arguments.whole("frame", frame, 0, 0x7FFF_FFFF, False)
        if not 0 <= row < self.row_count or self.table[32 * row] == 0:
            raise self._missing(frame)
        return row

    def choose(
        self, frame: Any, facing: Any, xy: Any, viewer: Any, *, y_down: Any = False
    ) -> tuple[int, bool]:
        """The index into `frames`, and the flip, for a thing at `xy` seen from `viewer`."""
        row: c.i64 = self.number(frame)
        view: c.i64 = self.table[32 * row + sector(facing, xy, viewer, y_down)]
        return (view >> 1) - 1, view & 1 != 0

    def choose_many(
        self,
        frame: ArrayLike,
        facing: ArrayLike,
        xy: ArrayLike,
        viewer: Any,
        *,
        y_down: Any = False,
        threads: Any = None,
    ) -> tuple[c.Array, c.Array]:
        """`choose` for an (n, 2) array. `frame` and `facing` are one value or n numbers."""
        viewer_x, viewer_y = arguments.pair("viewer", viewer)
        points = arguments.rows_of("xy", arguments.numbers("xy", xy, arguments.FLOAT64), 2)
        count: c.i64 = len(points)
        named = self.number(frame) if isinstance(frame, str) else frame
        rows = each("frame", arguments.numbers("frame", named, arguments.INT64), count)
        facings = each("facing", arguments.numbers("facing", facing, arguments.FLOAT64), count)
        room: c.i64 = count + lanes.WIDTH
        indices, flips = np.empty(room, np.int32), np.empty(room, np.bool_)
        job: Choice = Choice(
            [self._table, rows, facings, points, indices, flips],
            arguments.coordinate("viewer", viewer_x),
            arguments.coordinate("viewer", viewer_y),
            arguments.truth("y_down", y_down),
        )
        parts: c.i64 = (count + PART - 1) // PART
        pool.run(job, parts, pool.count(threads) if parts > 3 or threads is not None else 1)
        if job.has_failed:
            arguments.coordinates("xy", points)
            arguments.coordinates("facing", facing)
            self.number(int(rows[np.argmin(indices[:count])]))
        return indices[:count], flips[:count]
