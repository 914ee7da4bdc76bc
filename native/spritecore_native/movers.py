"""The compiled part of `spritecore.Mover`: moving one body, or a batch of them."""

from __future__ import annotations

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import arguments, c, crowds, limits, motion, records, solid_records, solids, sweeps, threads

try:
    import cython
except ImportError:
    from . import c as cython

REACH = float(limits.COORDINATE)
LARGEST = limits.BODY_SIDE
BODIES_IN_PART = 256
SCREENED_SIDE = 127


class Touch(IntEnum):
    """The bits of `contacts`: the sides on which a body was stopped, or leans on something."""

    LEFT = motion.LEFT
    RIGHT = motion.RIGHT
    UP = motion.UP
    DOWN = motion.DOWN
    INSIDE = motion.INSIDE
    """The body began its move in overlap."""


class Move(NamedTuple):
    x: float
    y: float
    contacts: int


class Moves(NamedTuple):
    xy: c.Array
    """(n, 2) float64: the new positions."""
    contacts: c.Array
    """(n,) uint8 of `Touch` bits."""


@cython.nonecheck(True)  # A subclass may use itself before __init__.
class Stepper:
    solid: solids.Solid
    _platforms: sweeps.Barrier

    def __init__(
        self, solid: solids.Solid, platforms: sweeps.Barrier, step_up: Any, snap_down: Any
    ) -> None:
        if getattr(self, "solid", None) is not None:
            raise TypeError("a mover cannot be changed")
        self.step_up = arguments.whole("step_up", step_up, 0, limits.STEP, True)
        self.snap_down = arguments.whole("snap_down", snap_down, 0, limits.STEP, True)
        self.solid, self._platforms = solid, platforms

    def enter(self, searches: c.i64) -> None:
        self.solid.enter(searches)
        try:
            self._platforms.enter(searches)
        except BaseException:
            self.solid.leave()
            raise

    def leave(self) -> None:
        self._platforms.leave()
        self.solid.leave()

    def move(self, box: Any, dx: Any, dy: Any, *, drop: Any = False, ignore: Any = None) -> Move:
        """Move one body. Its box is (x, y, width, height), where x and y may be fractional."""
        edges: records.Edges = arguments.edges("box", box)
        x: c.f64 = arguments.coordinate("x", box[0])
        y: c.f64 = arguments.coordinate("y", box[1])
        across: c.f64 = arguments.coordinate("dx", dx)
        down: c.f64 = arguments.coordinate("dy", dy)
        platforms: sweeps.Barrier = (
            sweeps.OPEN if arguments.truth("drop", drop) else self._platforms
        )
        gait: solid_records.Gait = solid_records.Gait(
            self.step_up, self.snap_down, solids.skipped(ignore)
        )
        shape: records.Edges = records.moved(edges, -edges.left, -edges.top)
        if max(shape.right, shape.bottom) > LARGEST:
            solids.lengths("size", (shape.right, shape.bottom), LARGEST)
        self.enter(4)
        end: solid_records.Outcome = move_by(self.solid, platforms, x, y, shape, across, down, gait)
        self.leave()
        return tuple.__new__(Move, (end.x, end.y, end.contacts))

    def move_many(
        self,
        xy: ArrayLike,
        size: ArrayLike,
        deltas: ArrayLike,
        *,
        offset: ArrayLike = (0, 0),
        drop: ArrayLike = False,
        blocking: ArrayLike = False,
        ignore: Any = None,
    ) -> Moves:
        """Move bodies whose positions are an (n, 2) array.

        Each other argument is one value for all bodies, or an array with a row for each.
        offset: from a position to its box's top-left corner, in whole pixels.
        drop: fall through one-way platforms.
        blocking: stop the other bodies. If any does, they move in turn, each seeing the moves made.
        ignore: the id of an actor that does not stop the body.
        """
        job: Bodies = Bodies(self, xy, size, deltas, offset, drop, ignore)
        blockers = flags_of("blocking", blocking, job.count)
        if blockers.any() if blockers.ndim else blockers:
            job.gather(solids.each("blocking", blockers, (job.count,)))
        parts: c.i64 = (job.count + BODIES_IN_PART - 1) // BODIES_IN_PART
        self.enter(4 * job.count)
        try:
            threads.run(job, parts, 1 if job.is_crowded or parts < 4 else self.solid.threads)
        finally:
            self.leave()
        return Moves(job.xy, job.contacts)


def goal_of(start: c.f64, delta: c.f64) -> c.f64:
    """A body stops at the end of the range of coordinates, so that its next move is legal."""
    return max(-REACH, min(start + delta, REACH))


def settled(start: c.f64, goal: c.f64, shift: c.i64, is_stopped: c.flag) -> c.f64:
    """The fraction of a pixel is kept only by a body that ends where it meant to."""
    pixel: c.i64 = c.floor(start) + shift
    if c.floor(goal) == pixel and not is_stopped:
        return goal
    return max(-REACH, c.to_real(pixel))


def move_by(
    solid: sweeps.Barrier,
    platforms: sweeps.Barrier,
    x: c.f64,
    y: c.f64,
    shape: records.Edges,
    dx: c.f64,
    dy: c.f64,
    gait: solid_records.Gait,
) -> solid_records.Outcome:
    """Move a body whose box is `shape`, relative to its position."""
    goal_x: c.f64 = goal_of(x, dx)
    goal_y: c.f64 = goal_of(y, dy)
    shift: solid_records.Shift = motion.move(
        solid,
        platforms,
        records.moved(shape, c.floor(x), c.floor(y)),
        c.floor(goal_x) - c.floor(x),
        c.floor(goal_y) - c.floor(y),
        (dx > 0) - (dx < 0),
        (dy > 0) - (dy < 0),
        gait,
    )
    return solid_records.Outcome(
        settled(x, goal_x, shift.dx, shift.contacts & (motion.LEFT | motion.RIGHT) != 0),
        settled(y, goal_y, shift.dy, shift.contacts & (motion.UP | motion.DOWN) != 0),
        shift.contacts,
    )


def flags_of(name: str, values: Any, count: c.i64) -> c.Array:
    flags = np.asarray(values)
    if flags.size and flags.dtype.kind not in "biu":
        raise TypeError(f"{name} must hold True or False, got {flags.dtype}")
    solids.row_step(name, flags, (count,))
    return flags.astype(np.bool_)


class Bodies(threads.Job):
    @cython.nonecheck(True)  # type: ignore[untyped-decorator]
    def __init__(
        self, mover: Stepper, xy: Any, size: Any, deltas: Any, offset: Any, drop: Any, ignore: Any
    ) -> None:
        starts = arguments.rows_of("xy", arguments.coordinates("xy", xy), 2)
        self.count = len(starts)
        sizes, moves = (
            solids.lengths("size", size, LARGEST),
            arguments.coordinates("deltas", deltas),
        )
        drops, skips = flags_of("drop", drop, self.count), solids.all_skipped(ignore)
        offsets = arguments.wholes("offset", offset, -limits.OFFSET, limits.OFFSET, True)
        self.offset_step = solids.row_step("offset", offsets, (self.count, 2))
        self.size_step = solids.row_step("size", sizes, (self.count, 2))
        self.delta_step = solids.row_step("deltas", moves, (self.count, 2))
        self.skip_step = solids.row_step("ignore", skips, (self.count,))
        self.drop_step = drops.ndim
        self.xy, self.contacts = np.empty((self.count, 2)), np.empty(self.count, np.uint8)
        near = np.empty(self.count, np.uint8)
        hulls = np.empty(4 * min(BODIES_IN_PART, self.count) * mover.solid.threads, np.int64)
        self.near, self.hulls = c.bytes_of(near), c.longs_of(hulls)
        self.inputs = [starts, sizes, moves, offsets, drops, skips, near, hulls]
        self.scenery = self.ledges = mover.solid
        if isinstance(mover._platforms, solids.Solid):
            self.ledges = mover._platforms
        self.starts, self.deltas = c.reals_of(starts), c.reals_of(moves)
        self.sizes, self.skips, self.drops = c.ints_of(sizes), c.longs_of(skips), c.bytes_of(drops)
        self.offsets = c.longs_of(offsets)
        self.ends, self.flags = c.reals_of(self.xy), c.bytes_of(self.contacts)
        self.solid: sweeps.Barrier = mover.solid
        self.platforms, self.is_crowded = mover._platforms, False
        self.step_up, self.snap_down = mover.step_up, mover.snap_down

    def gather(self, blockers: c.Array) -> None:
        """Make the chosen bodies solid to the others."""
        i: c.i64
        self.inputs.append(blockers)
        self.crowd = crowds.Crowd(self.count, self.solid)
        self.solid, self.blockers, self.is_crowded = self.crowd, c.bytes_of(blockers), True
        for i in range(self.count):
            self.take_place(i, self.starts)

    def shape_of(self, i: c.i64) -> records.Edges:
        size: c.Ints = c.ints_at(self.sizes, self.size_step * i)
        offset: c.Longs = c.longs_at(self.offsets, self.offset_step * i)
        return records.moved(records.Edges(0, 0, size[0], size[1]), offset[0], offset[1])

    def take_place(self, i: c.i64, xy: c.Reals) -> None:
        if self.blockers[i]:
            x: c.i64 = c.floor(xy[2 * i])
            y: c.i64 = c.floor(xy[2 * i + 1])
            self.crowd.place(i, records.moved(self.shape_of(i), x, y))

    def advance(self, i: c.i64, platforms: sweeps.Barrier) -> None:
        end: solid_records.Outcome = move_by(
            self.solid,
            platforms,
            self.starts[2 * i],
            self.starts[2 * i + 1],
            self.shape_of(i),
            self.deltas[self.delta_step * i],
            self.deltas[self.delta_step * i + 1],
            solid_records.Gait(self.step_up, self.snap_down, self.skips[self.skip_step * i]),
        )
        self.ends[2 * i], self.ends[2 * i + 1], self.flags[i] = end.x, end.y, end.contacts

    def screen(self, first: c.i64, count: c.i64, hulls: c.Longs, is_near: c.Bytes) -> None:
        """Move each body as if nothing were there, and flag those that come near something.

        Most do not, and one tight loop of box tests finds that several times faster.
        """
        i: c.i64
        walks: c.flag = self.step_up + self.snap_down > 0
        for i in range(count):
            body: c.i64 = first + i
            x: c.f64 = self.starts[2 * body]
            y: c.f64 = self.starts[2 * body + 1]
            dx: c.f64 = self.deltas[self.delta_step * body]
            dy: c.f64 = self.deltas[self.delta_step * body + 1]
            self.ends[2 * body], self.ends[2 * body + 1] = goal_of(x, dx), goal_of(y, dy)
            # One pixel more rules out leaning on something at the end.
            hull: records.Edges = solid_records.stretched(
                records.moved(self.shape_of(body), c.floor(x), c.floor(y)),
                c.floor(self.ends[2 * body]) - c.floor(x) + (dx > 0) - (dx < 0),
                c.floor(self.ends[2 * body + 1])
                - c.floor(y)
                + ((dy > 0) | (walks & (dy == 0)))
                - (dy < 0),
            )
            width: c.i64 = hull.right - hull.left
            height: c.i64 = hull.bottom - hull.top
            is_near[i] = (width | height) > SCREENED_SIDE
            hulls[4 * i], hulls[4 * i + 1] = hull.left, hull.top
            hulls[4 * i + 2], hulls[4 * i + 3] = 0 if is_near[i] else width, height
        self.flag_hits(self.scenery, first, count, hulls, is_near)
        if self.platforms.exists:
            self.flag_hits(self.ledges, first, count, hulls, is_near)

    def flag_hits(
        self, solid: solids.Solid, first: c.i64, count: c.i64, hulls: c.Longs, is_near: c.Bytes
    ) -> None:
        i: c.i64
        hits: c.Bytes = c.bytes_at(self.flags, first)
        is_unsure: c.flag = self.is_crowded or not solid.test_boxes(hulls, count, hits)
        for i in range(count):
            is_near[i] |= is_unsure | hits[i]
            hits[i] = 0

    def run(self, part: c.i64, worker: c.i64) -> None:
        i: c.i64
        first: c.i64 = part * BODIES_IN_PART
        count: c.i64 = min(BODIES_IN_PART, self.count - first)
        is_near: c.Bytes = c.bytes_at(self.near, first)
        self.screen(first, count, c.longs_at(self.hulls, 4 * BODIES_IN_PART * worker), is_near)
        for i in range(first, first + count):
            if not self.near[i]:
                continue
            if self.is_crowded:
                self.crowd.lift(i)
            if self.drops[self.drop_step * i]:
                self.advance(i, sweeps.OPEN)
            else:
                self.advance(i, self.platforms)
            if self.is_crowded:
                self.take_place(i, self.ends)
            is_long: c.flag = c.fabs(self.ends[2 * i] - self.starts[2 * i]) > SCREENED_SIDE
            if (is_long or i & 63 == 31) and self.is_interrupted():
                return
