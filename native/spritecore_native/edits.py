"""Reads and changes many actors in one call. Every check comes before the first write."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np

from . import actors, arguments, art, c, fields, limits, records, shapes, tracks

try:
    import cython
except ImportError:
    from . import c as cython

BOOL = np.dtype(np.bool_)


def id_in(table: actors.Actors, item: Any) -> Any:
    """The id of an `Actor`. Anything else is left as it is."""
    if not hasattr(item, "world"):
        return item
    if item.world._table is not table:
        raise ValueError(f"actor {item.id} is in another world")
    return operator.index(item)


class Editor:
    """Works on a selection: `count` rows from `start` on, or those in `rows` if `start` is -1."""

    def __init__(self, table: actors.Actors) -> None:
        self.table = table
        self.start = self.count = 0

    def row(self, i: c.i64) -> c.i64:
        return self.start + i if self.start >= 0 else self.rows[i]

    def select(self, ids: Any) -> None:
        i: c.i64 = 0
        if isinstance(ids, (list, tuple, set, frozenset)):
            ids = [id_in(self.table, item) for item in ids]
        elif type(ids) is not arguments.ndarray:
            ids = id_in(self.table, ids)
        given = ids if type(ids) is arguments.ndarray else np.asarray(ids)
        if given.dtype is BOOL:  # A mask would be read as the ids 0 and 1.
            raise TypeError("ids must be whole numbers, got booleans: choose with ids[mask]")
        array = arguments.numbers("ids", given, arguments.INT64)
        if array.ndim > 1:
            raise ValueError(f"ids must be one id or a list of them, got shape {array.shape}")
        wanted: c.Longs = c.longs_of(array)
        self.count = array.size
        self.start = self.table.find(wanted[0], 0) if self.count else 0
        if self.start >= 0 and self.is_run(wanted):
            return
        self.start = -1
        self.row_storage = np.empty(self.count, np.int32)
        self.rows = c.ints_of(self.row_storage)
        row: c.i64 = -1
        with cython.nogil:
            for i in range(self.count):
                row = self.rows[i] = self.table.find(wanted[i], row + 1)
                if row < 0:
                    break
        if row < 0:
            raise self.table.missing(wanted[i])

    def is_run(self, wanted: c.Longs) -> c.flag:
        """Whether the ids are those of the living actors from `start` on, as they mostly are."""
        i: c.i64
        if self.start + self.count > self.table.count:
            return False
        ids: c.Longs = c.longs_at(self.table.ids, self.start)
        states: c.Ints = c.ints_at(self.table.states, self.start)
        differences: c.i64 = 0
        for i in range(self.count):
            differences |= ids[i] ^ wanted[i]
        state: c.i32 = 0
        for i in range(self.count if self.table.dead else 0):
            state |= states[i]
        return not differences and not state & actors.DEAD

    def selected_rows(self) -> c.Array:
        if self.start < 0:
            return self.row_storage
        return np.arange(self.start, self.start + self.count, dtype=np.int32)

    def check_points(self, name: str, values: Any) -> c.Array:
        array = arguments.coordinates(name, values)
        shape = array.shape
        if shape != (self.count, 2) and shape != (2,) and (self.count or array.size):
            raise ValueError(f"{name} must have the shape ({self.count}, 2) or (2,), got {shape}")
        return array

    def check_steps(self, first: c.i64, frame: Any) -> c.Array:
        """The steps that frame indices name in the reel at `first`, or for -1 each actor's own."""
        i: c.i64
        array = arguments.numbers("frame", frame, arguments.INT64)
        if array.ndim and array.shape != (self.count,):
            raise ValueError(f"frame must be one index or {self.count}, got shape {array.shape}")
        indices: c.Longs = c.longs_of(array)
        stride: c.i64 = array.ndim
        result = np.empty(self.count, arguments.INT32)
        out: c.Ints = c.ints_of(result)
        steps: records.Steps = self.table.library.steps
        for i in range(self.count):
            step: c.i64 = first if first >= 0 else self.table.looks[self.row(i)] >> 2
            index: c.i64 = indices[i * stride]
            if not 0 <= index < steps[step].frame_count:
                name = arguments.item_name("frame", array, i * stride)
                last = steps[step].frame_count - 1
                raise ValueError(f"{name} must be from 0 to {last}, got {index}")
            out[i] = steps[step].first + index
        return result

    def check_fields(self, properties: c.Table) -> c.Table:
        changes = {}
        for name, values in properties.items():
            field: c.i64 = fields.number_of(name)
            if field == fields.QUAD:
                changes.update(fields.check_quads(self.table, values, self.count))
            elif values is not None or field in (fields.TINT, fields.DARK_TINT, fields.PALETTE):
                changes[field] = fields.check_many(self.table, field, values, self.count)
        return changes

    def write_points(self, array: c.Array) -> None:
        i: c.i64
        xy: c.Reals = c.reals_of(array)
        stride: c.i64 = 2 * (array.ndim - 1)
        if self.start < 0 or not stride or self.count < 16:
            with cython.nogil:
                for i in range(self.count):
                    self.table.move(self.row(i), xy[i * stride], xy[i * stride + 1])
            return
        self.table.change_count = -1
        exact: c.Reals = c.reals_at(self.table.xy, 2 * self.start)
        corners: c.Ints = c.ints_at(self.table.corners, 2 * self.start)
        with cython.nogil:
            for i in range(2 * self.count):
                exact[i], corners[i] = xy[i], c.floor_small(xy[i])

    def write_fields(self, changes: c.Table) -> None:
        i: c.i64
        field: c.i64
        for field, array in changes.items():
            values: c.Reals = c.reals_of(array)
            stride: c.i64 = array.ndim
            with cython.nogil:
                for i in range(self.count):
                    fields.write(self.table, self.row(i), field, values[i * stride])

    def spawn(self, frames: Any, xy: Any, frame: Any, properties: c.Table) -> c.Array:
        i: c.i64
        points = arguments.rows_of("xy", arguments.coordinates("xy", xy), 2)
        self.table.tidy()
        first: c.i64 = self.table.library.add("frames", frames)
        self.start, self.count = self.table.count, len(points)
        step_storage = self.check_steps(first, frame)
        changes = self.check_fields(properties)
        self.table.reserve(self.count)
        self.table.tracks.reserve(self.count if self.table.library.steps[first].length else 0)
        ids = np.arange(self.table.next_id, self.table.next_id + self.count)
        steps: c.Ints = c.ints_of(step_storage)
        with cython.nogil:
            for i in range(self.count):
                self.table.append(steps[i])
        self.write_points(points)
        self.write_fields(changes)
        return ids

    def update(self, xy: Any, frames: Any, frame: Any, properties: c.Table) -> None:
        i: c.i64
        self.table.tidy()
        points = None if xy is None else self.check_points("xy", xy)
        first: c.i64 = -1 if frames is None else self.table.library.add("frames", frames)
        step_storage = None
        if frames is not None or frame is not None:
            step_storage = self.check_steps(first, 0 if frame is None else frame)
        changes = self.check_fields(properties) if properties else None
        if step_storage is not None:
            if first >= 0 and self.table.library.steps[first].length:
                self.table.tracks.reserve(self.count)
            steps: c.Ints = c.ints_of(step_storage)
            with cython.nogil:
                for i in range(self.count):
                    self.table.show(self.row(i), steps[i])
        if points is not None:
            self.write_points(points)
        if changes:
            self.write_fields(changes)

    def move(self, deltas: Any) -> None:
        array = self.check_points("deltas", deltas)
        if self.count:
            self.write_points(arguments.coordinates("the new xy", self.read("xy") + array))

    def remove(self) -> None:
        i: c.i64
        with cython.nogil:
            for i in range(self.count):
                self.table.remove(self.row(i))
        self.table.compact()

    def read(self, name: Any) -> c.Array:
        i: c.i64
        if name == "xy" and self.start >= 0:
            return self.table.columns["xy"][self.start : self.start + self.count].copy()
        if name == "xy":
            return self.table.columns["xy"].take(self.row_storage, axis=0)
        if name == "bounds":
            return self.read_boxes(-1)
        if name == "quad":
            return fields.read_quads(self.table, self.selected_rows())
        if name == "frame":
            return self.read_frames()
        field: c.i64 = fields.number_of(name)
        result = np.empty(self.count)
        values: c.Reals = c.reals_of(result)
        with cython.nogil:
            for i in range(self.count):
                values[i] = fields.read(self.table, self.row(i), field)
        return fields.present_many(self.table, field, result)

    def read_frames(self) -> c.Array:
        i: c.i64
        result = np.empty(self.count, np.int64)
        out: c.Longs = c.longs_of(result)
        with cython.nogil:
            for i in range(self.count):
                step: c.i64 = self.table.looks[self.row(i)] >> 2
                out[i] = self.table.library.steps[step].frame if step else -1
        return result

    def read_boxes(self, hotspot: c.i64) -> c.Array:
        """x, y, width and height of one hotspot of each actor, or of its bounds for -1."""
        i: c.i64
        box: records.Edges
        result = np.empty((self.count, 4), np.int64)
        out: c.Longs = c.longs_of(result)
        with cython.nogil:
            for i in range(self.count):
                if hotspot < 0:
                    box = shapes.bounds(self.table, self.row(i))
                else:
                    box = shapes.hotspot(self.table, self.row(i), hotspot)
                out[4 * i], out[4 * i + 2] = box.left, box.right - box.left
                out[4 * i + 1], out[4 * i + 3] = box.top, box.bottom - box.top
        return result

    def advance(self, ticks: Any) -> c.Array:
        """Step every animation, and list the actor and playback ids of those that finish."""
        row: c.i64
        units: c.f64 = arguments.number("ticks", ticks, 0, limits.TICKS, True) * art.TICK
        table: actors.Actors = self.table
        clocks: tracks.Tracks = table.tracks
        finished = np.empty((clocks.live, 2), np.int64)
        out: c.Longs = c.longs_of(finished)
        count: c.i64 = 0
        with cython.nogil:
            for row in range(table.count if clocks.live else 0):
                track: c.i64 = table.heads[row]
                while track:
                    step: c.i64 = clocks.steps[track]
                    following: c.i64 = clocks.following[track]
                    if clocks.advance(table.library.steps, track, units):
                        out[2 * count], out[2 * count + 1] = table.ids[row], clocks.ids[track]
                        count += 1
                        if clocks.states[track] & tracks.STOPS_WHEN_FINISHED:
                            table.stop(row, track)
                    if clocks.steps[track] != step:
                        table.show_tracks(row)
                    track = following
        return finished[:count].copy()
