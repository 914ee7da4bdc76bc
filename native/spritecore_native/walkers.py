# cython: nonecheck=True
# A subclass may use itself before it has called __init__, when its kernel objects are still None.
"""The memory of a town of walkers, and the calls that change it. `walking` has the rules."""

from __future__ import annotations

from typing import Any

import numpy as np

from . import arguments, c, crowds, guard, limits, records, solids, sweeps, walking
from . import walk_records as w
from .errors import LimitError

try:
    import cython
except ImportError:
    from . import c as cython

EVENTS_IN_TICK = limits.VERGE_SPEED // 100 + 1


class Walkers(walking.Town):
    """Callers check what they pass. `chances` has a byte for each of the 65,536 zones."""

    def __init__(self, ground: solids.Solid, zones: c.Array, chances: c.Array, dice: c.u64) -> None:
        self.guard = guard.Guard("Level", nests=True)
        self.growth = guard.Guard("Level")
        """Held while `add` may not run, since it moves the table."""
        self.ground, self.zone_grid, self.chance_storage = ground, zones, chances
        self.rows, self.columns = zones.shape
        self.zones, self.chances, self.dice = c.shorts_of(zones), c.bytes_of(chances), dice | 1
        self.count = self.time = self.key_x = self.key_y = self.event_count = 0
        self.player, self.stride, self.allows_diagonals, self.prefers_across = -1, 1, True, False
        self.scripts: list[Any] = []
        self.fired: list[Any] = []
        self.event_storage = np.empty(0, np.int64)
        self.adopt(np.zeros((0, w.FIELDS), np.int64), np.zeros((0, w.TRAIL, 3), np.int32))
        self.pack_scripts(0)

    def __reduce__(self) -> tuple[Any, ...]:
        with self.guard:
            arrays = (
                self.table_storage[: self.count].copy(),
                self.trail_storage[: self.count].copy(),
            )
            keys = self.player, self.stride, self.allows_diagonals, self.prefers_across
            state = *arrays, self.scripts.copy(), self.fired.copy(), self.time, self.dice, keys
            return Walkers, (self.ground, self.zone_grid, self.chance_storage, 0), state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        table, trails, self.scripts, self.fired, self.time, self.dice, keys = state
        self.player, self.stride, self.allows_diagonals, self.prefers_across = keys
        self.count = len(table)
        self.adopt(table, trails)
        self.pack_scripts(0)

    def adopt(self, table: c.Array, trails: c.Array) -> None:
        i: c.i64
        self.crowd = crowds.Crowd(len(table), self.ground)
        self.table, self.trails = c.longs_of(table), c.ints_of(trails)
        self.table_storage, self.trail_storage = table, trails
        for i in range(self.count):
            walking.relist(self, i)

    def add(self, settings: c.Array, points: c.Array) -> None:
        """Append walkers with one row of settings at (n, 2) points. The caller holds `growth`."""
        i: c.i64
        with self.guard:
            first: c.i64 = self.count
            total: c.i64 = first + len(points)
            if total > limits.VERGE_ENTITIES:
                raise LimitError(f"a level holds at most {limits.VERGE_ENTITIES:,} entities")
            if total > len(self.table_storage):
                room = max(total, 2 * first)
                self.adopt(
                    np.resize(self.table_storage, (room, w.FIELDS)),
                    np.resize(self.trail_storage, (room, w.TRAIL, 3)),
                )
            self.table_storage[first:total] = settings
            self.table_storage[first:total, :2] = points
            self.scripts += [None] * len(points)
            for i in range(first, total):
                row: c.Longs = walking.row_of(self, i)
                row[w.FOLLOWER], row[w.LEADER], row[w.HEAD] = -1, -1, i
                walking.aim(row, row[w.X], row[w.Y])
                walking.relist(self, i)
            self.count = total

    def write(self, i: c.i64, field: c.i64, values: Any) -> None:
        """Set a run of a walker's fields."""
        with self.guard:
            row: c.Longs = walking.row_of(self, i)
            for value in values:
                row[field], field = value, field + 1
            walking.relist(self, i)

    def set_keys(self, player: c.i64, stride: c.i64, allows_diagonals: c.flag) -> None:
        self.guard.check()
        self.player, self.stride, self.allows_diagonals = player, stride, allows_diagonals

    def pack_scripts(self, more: c.i64) -> None:
        """Store afresh the scripts that are in use, with room for as much again."""
        live = [(i, script) for i, script in enumerate(self.scripts) if script]
        size = sum(map(len, {script for _, script in live})) + more
        self.order_storage = np.zeros((2 * size + self.count + 64, 4), np.int64)
        self.orders, self.orders_used = c.longs_of(self.order_storage), 0
        self.script_starts: dict[Any, int] = {}
        for i, script in live:
            self.table_storage[i, w.SCRIPT] = self.start_of(script)

    def start_of(self, script: Any) -> c.i64:
        if script not in self.script_starts:
            self.order_storage[self.orders_used : self.orders_used + len(script)] = script
            self.script_starts[script] = self.orders_used
            self.orders_used += len(script)
        return self.script_starts[script]

    def set_mode(self, i: c.i64, mode: c.i64, script: Any) -> None:
        """Drop what a walker was doing, following included, for something else."""
        with self.guard, self.growth:
            row: c.Longs = walking.row_of(self, i)
            if script:
                if self.orders_used + len(script) > len(self.order_storage):
                    self.pack_scripts(len(script))
                row[w.SCRIPT] = self.start_of(script)
            self.scripts[i] = script
            row[w.MODE], row[w.COMMAND], row[w.WAKE] = mode, 0, 0
            walking.aim(row, row[w.X], row[w.Y])
            if row[w.LEADER] >= 0:
                walking.row_of(self, row[w.LEADER])[w.FOLLOWER] = -1
                row[w.LEADER] = -1
                head: c.i64 = i
                while i >= 0:
                    row = walking.row_of(self, i)
                    row[w.HEAD], i = head, row[w.FOLLOWER]

    def place(self, i: c.i64, x: c.i64, y: c.i64) -> None:
        """Put a walker and its followers at rest on one spot."""
        with self.guard, self.growth:
            head: c.i64 = walking.row_of(self, i)[w.HEAD]
            facing: c.i64 = walking.row_of(self, i)[w.FACING]
            while i >= 0:
                row: c.Longs = walking.row_of(self, i)
                row[w.X], row[w.Y], row[w.HEAD] = x, y, head
                walking.aim(row, x, y)
                walking.relist(self, i)
                if row[w.FOLLOWER] >= 0:
                    self.trail_storage[i] = x, y, facing
                i = row[w.FOLLOWER]

    def follow(self, i: c.i64, leader: c.i64) -> None:
        """Put a walker, with its own followers, behind one that has none."""
        with self.guard:
            self.set_mode(i, w.STILL, None)
            with self.growth:
                row: c.Longs = walking.row_of(self, i)
                ahead: c.Longs = walking.row_of(self, leader)
                self.trail_storage[leader] = ahead[w.X], ahead[w.Y], ahead[w.FACING]
                row[w.LEADER], row[w.HEAD], row[w.FACING] = leader, ahead[w.HEAD], ahead[w.FACING]
                row[w.OBSTRUCT] = row[w.OBSTRUCTABLE] = 0
                ahead[w.FOLLOWER] = i
            self.place(i, ahead[w.X], ahead[w.Y])

    def begin(self, events: c.i64) -> None:
        self.guard.enter()
        try:
            if 4 * events > len(self.event_storage):
                self.event_storage = np.empty(4 * events, np.int64)
                self.events = c.longs_of(self.event_storage)
            self.ground.enter(0)
        except BaseException:
            self.guard.leave()
            raise

    def end(self) -> None:
        try:
            if self.event_count:
                self.fired += self.event_storage[: 4 * self.event_count].reshape(-1, 4).tolist()
        finally:
            self.event_count = 0
            self.ground.leave()
            self.guard.leave()

    def run_tick(self, key_x: c.i64, key_y: c.i64) -> None:
        self.begin(EVENTS_IN_TICK)
        try:
            self.key_x, self.key_y = key_x, key_y
            with cython.nogil:
                walking.tick(self)
        finally:
            self.end()

    def take_events(self) -> list[Any]:
        """Zone, column, row and time of each zone that has fired since the last call."""
        self.guard.check()
        fired, self.fired = self.fired, []
        return fired

    def step_many(self, indices: Any, deltas: Any) -> c.Array:
        i: c.i64
        chosen = arguments.wholes("indices", indices, 0, self.count - 1, False).flatten()
        total: c.i64 = len(chosen)
        steps = solids.each(
            "deltas", arguments.wholes("deltas", deltas, -1, 1, False), (total, 2)
        ).copy()
        result = np.empty(total, np.bool_)
        who: c.Longs = c.longs_of(chosen)
        where: c.Longs = c.longs_of(steps)
        moved: c.Bytes = c.bytes_of(result)
        self.begin(total)
        try:
            with cython.nogil:
                for i in range(total):
                    moved[i] = walking.step(self, who[i], where[2 * i], where[2 * i + 1])
        finally:
            self.end()
        return result

    def is_obstructed(self, box: Any) -> bool:
        edges: records.Edges = arguments.edges("box", box)
        self.guard.check()
        return not records.is_empty(edges) and self.crowd.find(edges, -1) != sweeps.NOTHING


class Walker:
    """A handle on one walker, with the calls that are made each frame."""

    def __init__(self, walkers: Walkers, index: Any) -> None:
        number: c.i64 = arguments.whole("index", index, 0, walkers.count - 1, False)
        self.index, self._walkers = number, walkers

    def row(self) -> c.Longs:
        self._walkers.guard.check()
        return walking.row_of(self._walkers, self.index)

    def _read(self, field: c.i64) -> int:
        return self.row()[field]

    @property
    def x(self) -> int:
        """The left edge of the hotspot, in map pixels."""
        return self.row()[w.X]

    @x.setter
    def x(self, value: Any) -> None:
        self._walkers.place(self.index, arguments.pixel("x", value), self.y)

    @property
    def y(self) -> int:
        """The top edge of the hotspot, in map pixels."""
        return self.row()[w.Y]

    @y.setter
    def y(self, value: Any) -> None:
        self._walkers.place(self.index, self.x, arguments.pixel("y", value))

    def step(self, dx: Any, dy: Any) -> bool:
        """Move one pixel now, sliding past corners as the player does. False if it cannot."""
        across: c.i64 = arguments.whole("dx", dx, -1, 1, False)
        down: c.i64 = arguments.whole("dy", dy, -1, 1, False)
        self._walkers.begin(1)
        try:
            return walking.step(self._walkers, self.index, across, down)
        finally:
            self._walkers.end()
