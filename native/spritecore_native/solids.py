"""The questions that terrain and actors both answer: box tests, sweeps and rays."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import arguments, c, limits, records, solid_records, sweeps, threads

REACH = limits.COORDINATE
BOXES_IN_PART = 1024
SWEEPS_IN_PART = 128
COLUMNS = 7
FLOAT64, INT64, INT32 = np.dtype(np.float64), np.dtype(np.int64), np.dtype(np.int32)


class Hit(NamedTuple):
    """The first contact of a sweep or a ray."""

    position: tuple[int, int]
    """The last free place: the box's top-left corner, or the ray's pixel."""
    point: tuple[int, int]
    """The solid pixel that was met."""
    normal: tuple[int, int]
    """Out of the face that was met. (0, 0) if the start was not free."""
    fraction: float
    """How much of the way was covered."""
    actor: int
    """The id of the actor that was met, or -1 for terrain."""


class Hits(NamedTuple):
    """The fields of `Hit` as arrays. Without a hit, position and point are the end of the way."""

    hit: c.Array
    position: c.Array
    point: c.Array
    normal: c.Array
    fraction: c.Array
    actor: c.Array


class Solid(sweeps.Barrier):
    """`ignore` is an actor, or its id, that does not count: usually the one that asks."""

    def __init__(self, thread_count: Any) -> None:
        self.threads = threads.count(thread_count)
        self.exists = True

    def hit(self, x: Any, y: Any) -> bool:
        """Whether the pixel that holds the point is solid."""
        column: c.i64 = arguments.pixel("x", x)
        row: c.i64 = arguments.pixel("y", y)
        self.enter(4)
        depth: c.i64 = self.depth(column, row, sweeps.NOBODY)
        self.leave()
        return depth > 0

    def hit_many(self, xy: ArrayLike) -> c.Array:
        """`hit` for each row of an (n, 2) array."""
        return self.blocked_many(pixel_boxes("xy", xy))

    def blocked(self, box: Any, *, ignore: Any = None) -> bool:
        """Whether a box holds a solid pixel."""
        edges: records.Edges = arguments.edges("box", box)
        skip: c.i64 = skipped(ignore)
        if records.is_empty(edges):
            return False
        self.enter(4)
        owner: c.i64 = self.find_between(edges.left, edges.top, edges.right, edges.bottom, skip)
        self.leave()
        return owner != sweeps.NOTHING

    def blocked_many(self, xywh: ArrayLike) -> c.Array:
        """`blocked` for each row of an (n, 4) array."""
        job: BoxTests = BoxTests(self, xywh)
        self.share(job, (job.count + BOXES_IN_PART - 1) // BOXES_IN_PART)
        if job.is_refused:
            checked_boxes(job.boxes)
        return job.result

    def sweep(self, box: Any, dx: Any, dy: Any, *, ignore: Any = None) -> Hit | None:
        """The first contact of a box that moves by (dx, dy). None if the way is free."""
        edges: records.Edges = arguments.edges("box", box)
        x: c.i64 = arguments.pixel("x + dx", c.real(box[0]) + arguments.finite("dx", dx))
        y: c.i64 = arguments.pixel("y + dy", c.real(box[1]) + arguments.finite("dy", dy))
        return self.cast_one(edges, x - edges.left, y - edges.top, ignore)

    def sweep_many(self, xywh: ArrayLike, deltas: ArrayLike, *, ignore: Any = None) -> Hits:
        """`sweep` for each row of an (n, 4) array, by one (dx, dy) or one for each."""
        given = arguments.rows_of("xywh", arguments.numbers("xywh", xywh, FLOAT64), 4)
        boxes = checked_boxes(given)
        moves = each("deltas", arguments.numbers("deltas", deltas, FLOAT64), (len(boxes), 2))
        return self.cast_all(
            boxes, arguments.pixels("xy + deltas", given[:, :2] + moves, 2), ignore
        )

    def ray(self, x: Any, y: Any, end_x: Any, end_y: Any, *, ignore: Any = None) -> Hit | None:
        """The first solid pixel on the way from one point to another. None if there is none."""
        column: c.i64 = arguments.pixel("x", x)
        row: c.i64 = arguments.pixel("y", y)
        dx: c.i64 = arguments.pixel("end_x", end_x) - column
        dy: c.i64 = arguments.pixel("end_y", end_y) - row
        return self.cast_one(records.Edges(column, row, column + 1, row + 1), dx, dy, ignore)

    def ray_many(self, starts: ArrayLike, ends: ArrayLike, *, ignore: Any = None) -> Hits:
        """`ray` for each row of two (n, 2) arrays. Either may be one point for all."""
        firsts = arguments.numbers("starts", starts, FLOAT64)
        lasts = arguments.numbers("ends", ends, FLOAT64)
        if firsts.shape == (2,):
            firsts = each("starts", firsts, (lasts.size // 2, 2))
        boxes = pixel_boxes("starts", firsts)
        lasts = each("ends", lasts, (len(boxes), 2))
        return self.cast_all(boxes, arguments.pixels("ends", lasts, 2), ignore)

    def slope(self, x: Any, y: Any, radius: Any = 4) -> tuple[float, float]:
        """The unit normal of the surface round a point, for bounces. (0, 0) if it has none."""
        dx: c.i64
        dy: c.i64
        column: c.i64 = arguments.pixel("x", x)
        row: c.i64 = arguments.pixel("y", y)
        reach: c.i64 = arguments.whole("radius", radius, 1, limits.STEP, True)
        away_x: c.f64 = 0
        away_y: c.f64 = 0
        self.enter(4)
        for dy in range(-reach, reach + 1):
            for dx in range(-reach, reach + 1):
                is_inside: c.flag = dx * dx + dy * dy <= reach * reach
                if is_inside and self.depth(column + dx, row + dy, sweeps.NOBODY):
                    away_x, away_y = away_x - dx, away_y - dy
        self.leave()
        size: c.f64 = c.sqrt(away_x * away_x + away_y * away_y)
        return away_x / max(size, 1.0), away_y / max(size, 1.0)

    def test_boxes(self, xywh: c.Longs, count: c.i64, hits: c.Bytes) -> c.flag:
        """Test each box, and say whether all were valid."""
        i: c.i64
        for i in range(count):
            x: c.i64 = xywh[4 * i]
            y: c.i64 = xywh[4 * i + 1]
            width: c.i64 = xywh[4 * i + 2]
            height: c.i64 = xywh[4 * i + 3]
            if not is_valid(x, y, width, height):
                return False
            box: records.Edges = records.Edges(x, y, x + width, y + height)
            hits[i] = width > 0 and height > 0 and self.find(box, sweeps.NOBODY) != sweeps.NOTHING
        return True

    def share(self, job: threads.Job, parts: c.i64) -> None:
        self.enter(parts * BOXES_IN_PART)
        try:
            threads.run(job, parts, self.threads if parts > 4 else 1)
        finally:
            self.leave()

    def cast_one(self, box: records.Edges, dx: c.i64, dy: c.i64, ignore: Any) -> Hit | None:
        skip: c.i64 = skipped(ignore)
        self.enter(4)
        moved: solid_records.Travel = contact(self, box, dx, dy, skip)
        pixel: records.Edges = touched(self, box, moved, skip)
        owner: c.i64 = moved.owner if moved.owner == sweeps.NOTHING else self.find(pixel, skip)
        self.leave()
        if owner == sweeps.NOTHING:
            return None
        position, point = (box.left + moved.dx, box.top + moved.dy), (pixel.left, pixel.top)
        normal = moved.normal_x, moved.normal_y
        return tuple.__new__(Hit, (position, point, normal, fraction(moved, dx, dy), owner))

    def cast_all(self, boxes: c.Array, ends: c.Array, ignore: Any) -> Hits:
        job: Casts = Casts(self, boxes, ends, each("ignore", all_skipped(ignore), (len(boxes),)))
        self.share(job, (job.count + SWEEPS_IN_PART - 1) // SWEEPS_IN_PART)
        table, owners = job.table, job.table[:, 6]
        return Hits(
            owners != sweeps.NOTHING,
            table[:, 0:2],
            table[:, 2:4],
            table[:, 4:6],
            job.fractions,
            np.maximum(owners, -1),
        )


def lengths(name: str, values: Any, most: c.i64) -> c.Array:
    """Widths and heights, as a new int32 array."""
    i: c.i64
    sizes = arguments.reals(name, values, 0, most, True)
    result = np.empty(sizes.shape, INT32)
    given: c.Reals = c.reals_of(sizes)
    whole: c.Ints = c.ints_of(result)
    arguments.floor_all(given, sizes.size, whole)
    for i in range(sizes.size):
        if whole[i] != given[i]:
            arguments.length(arguments.item_name(name, sizes, i), given[i], most)
    return result


def row_step(name: str, values: c.Array, shape: Any) -> c.i64:
    """The distance between the rows of an array with one for each item: 0 if one serves all."""
    if values.shape == shape[1:]:
        return 0
    if values.shape != shape and (values.size or shape[0]):
        raise ValueError(f"{name} must have the shape {shape} or {shape[1:]}, got {values.shape}")
    return shape[1] if len(shape) > 1 else 1


def each(name: str, values: c.Array, shape: Any) -> c.Array:
    """An array with a row for each item, from such an array or from one row for all."""
    return (values if row_step(name, values, shape) else np.tile(values, shape[0])).reshape(shape)


def skipped(ignore: Any) -> c.i64:
    if ignore is None:
        return sweeps.NOBODY
    return arguments.whole("ignore", ignore, -1, (1 << 63) - 1, False)


def all_skipped(ignore: Any) -> c.Array:
    is_one: c.flag = ignore is None or np.ndim(ignore) == 0
    return arguments.numbers("ignore", skipped(ignore) if is_one else ignore, INT64)


def pixel_boxes(name: str, xy: Any) -> c.Array:
    points = arguments.pixels(name, xy, 2)
    boxes = np.ones((len(points), 4), INT32)
    boxes.view(INT64)[:, :1] = points.view(INT64)  # As pairs, which NumPy copies much faster.
    return boxes


def checked_boxes(xywh: c.Array) -> c.Array:
    corners = arguments.pixels("xywh", xywh[:, :2], 2)
    return np.hstack([corners, lengths("xywh[:, 2:]", xywh[:, 2:], 2 * REACH)])


def is_valid(x: c.i64, y: c.i64, width: c.i64, height: c.i64) -> c.flag:
    highest: c.u64 = max(
        max(c.unsigned_of(min(x, 2 * REACH) + REACH), c.unsigned_of(min(y, 2 * REACH) + REACH)),
        max(c.unsigned_of(width), c.unsigned_of(height)),
    )
    return highest <= c.unsigned_of(2 * REACH)


def contact(
    solid: Solid, box: records.Edges, dx: c.i64, dy: c.i64, skip: c.i64
) -> solid_records.Travel:
    if records.is_empty(box):
        return solid_records.Travel(dx, dy, 0, 0, sweeps.NOTHING)
    owner: c.i64 = solid.find(box, skip)
    if owner != sweeps.NOTHING:
        return solid_records.Travel(0, 0, 0, 0, owner)
    return sweeps.travel(solid, sweeps.OPEN, box, dx, dy, skip)


def touched(
    solid: Solid, box: records.Edges, moved: solid_records.Travel, skip: c.i64
) -> records.Edges:
    """The pixel that a travel met, or else the box at its end."""
    box = records.moved(box, moved.dx, moved.dy)
    if moved.normal_x or moved.normal_y:
        box = solid_records.front(box, -moved.normal_x, -moved.normal_y)
    return box if moved.owner == sweeps.NOTHING else sweeps.first_pixel(solid, box, skip)


def fraction(moved: solid_records.Travel, dx: c.i64, dy: c.i64) -> c.f64:
    if moved.owner == sweeps.NOTHING:
        return 1.0
    steps: c.f64 = c.fabs(moved.dx) + c.fabs(moved.dy)
    return c.ratio(steps, max(c.fabs(dx) + c.fabs(dy), 1.0))


class BoxTests(threads.Job):
    """Boxes are checked as they are read, since a pass of its own would double the time."""

    def __init__(self, solid: Solid, xywh: Any) -> None:
        kind = xywh.dtype if isinstance(xywh, np.ndarray) else FLOAT64
        self.is_narrow = kind == INT32
        self.is_real = kind.kind != "i"
        dtype = FLOAT64 if self.is_real else INT32 if self.is_narrow else INT64
        self.boxes = arguments.rows_of("xywh", arguments.numbers("xywh", xywh, dtype), 4)
        self.solid, self.count, self.is_refused = solid, len(self.boxes), False
        self.result: c.Array = np.empty(self.count, np.bool_)
        self.scratch = np.empty(4 * min(BOXES_IN_PART, self.count) * solid.threads, INT64)
        self.hits, self.widened = c.bytes_of(self.result), c.longs_of(self.scratch)
        self.longs, self.ints = c.longs_of(self.boxes), c.ints_of(self.boxes)
        self.reals = c.reals_of(self.boxes)

    def widen(self, first: c.i64, count: c.i64, out: c.Longs) -> c.flag:
        """Copy boxes as 64-bit whole numbers, and say whether they could be."""
        i: c.i64
        if self.is_narrow:
            ints: c.Ints = c.ints_at(self.ints, 4 * first)
            for i in range(4 * count):
                out[i] = ints[i]
            return True
        reals: c.Reals = c.reals_at(self.reals, 4 * first)
        good: c.i64 = 0
        most: c.f64 = 2 * REACH
        for i in range(4 * count):
            item: c.f64 = reals[i]
            is_near: c.flag = c.fabs(item) <= most
            good += is_near
            out[i] = c.floor_small(item if is_near else 0)
        for i in range(0, 4 * count, 4):
            good -= (out[i + 2] != reals[i + 2]) | (out[i + 3] != reals[i + 3])
        return good == 4 * count

    def run(self, part: c.i64, worker: c.i64) -> None:
        first: c.i64 = part * BOXES_IN_PART
        count: c.i64 = min(BOXES_IN_PART, self.count - first)
        boxes: c.Longs
        if self.is_real or self.is_narrow:
            boxes = c.longs_at(self.widened, 4 * BOXES_IN_PART * worker)
            if not self.widen(first, count, boxes):
                self.is_refused = True
                return
        else:
            boxes = c.longs_at(self.longs, 4 * first)
        if not self.solid.test_boxes(boxes, count, c.bytes_at(self.hits, first)):
            self.is_refused = True
        if part & 1:  # Among a pile of actors, each box may have to look at all of them.
            self.is_interrupted()


class Casts(threads.Job):
    def __init__(self, solid: Solid, boxes: c.Array, ends: c.Array, skips: c.Array) -> None:
        self.solid, self.count, self.inputs = solid, len(boxes), (boxes, ends, skips)
        self.table = np.empty((self.count, COLUMNS), INT64)
        self.fractions = np.empty(self.count)
        self.boxes, self.ends, self.skips = c.ints_of(boxes), c.ints_of(ends), c.longs_of(skips)
        self.rows, self.shares = c.longs_of(self.table), c.reals_of(self.fractions)

    def run(self, part: c.i64, worker: c.i64) -> None:
        i: c.i64
        for i in range(part * SWEEPS_IN_PART, min((part + 1) * SWEEPS_IN_PART, self.count)):
            x: c.i64 = self.boxes[4 * i]
            y: c.i64 = self.boxes[4 * i + 1]
            dx: c.i64 = self.ends[2 * i] - x
            dy: c.i64 = self.ends[2 * i + 1] - y
            skip: c.i64 = self.skips[i]
            box: records.Edges = records.Edges(
                x, y, x + self.boxes[4 * i + 2], y + self.boxes[4 * i + 3]
            )
            moved: solid_records.Travel = contact(self.solid, box, dx, dy, skip)
            pixel: records.Edges = touched(self.solid, box, moved, skip)
            row: c.Longs = c.longs_at(self.rows, COLUMNS * i)
            row[0], row[1] = x + moved.dx, y + moved.dy
            row[2], row[3] = pixel.left, pixel.top
            row[4], row[5] = moved.normal_x, moved.normal_y
            row[6] = moved.owner if moved.owner == sweeps.NOTHING else self.solid.find(pixel, skip)
            self.shares[i] = fraction(moved, dx, dy)
            if (
                c.fabs(moved.dx) + c.fabs(moved.dy) > 4096 or i & 31 == 15
            ) and self.is_interrupted():
                return
