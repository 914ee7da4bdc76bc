"""Reads and changes many actors in one call. Every check comes before the first write."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np

from . import actors, arguments, c, fields, records, shapes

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
        self.row_storage: c.Array = np.empty(0, np.int32)
        self.rows = c.ints_of(self.row_storage)

    def row(self, i: c.i64) -> c.i64:
        return self.start + i if self.start >= 0 else self.rows[i]

    def select(self, ids: Any) -> None:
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
        first: c.i64 = self.start
        self.start = -1
        if first >= 0 and self.table.dead and self.select_living(wanted, first):
            return
        self.row_storage = np.empty(self.count, np.int32)
        self.rows = c.ints_of(self.row_storage)
        with cython.nogil:
            found: c.i64 = self.table.find_many(wanted, self.count, self.rows)
        if found < self.count:
            raise self.table.missing(wanted[found])

    def is_run(self, wanted: c.Longs) -> c.flag:
        """Whether the ids are those of the living actors from `start` on, as they mostly are."""
        i: c.i64
        if self.start + self.count > self.table.count:
            return False
        ids: c.Longs = c.longs_at(self.table.ids, self.start)
        states: c.Ints = c.ints_at(self.table.states, self.start)
        differences: c.i64 = 0
        first: c.i64 = ids[0] if self.count else 0
        if self.count and ids[self.count - 1] - first == self.count - 1:
            for i in range(self.count):  # With no gaps, the table's own ids need not be read.
                differences |= (first + i) ^ wanted[i]
        else:
            for i in range(self.count):
                differences |= ids[i] ^ wanted[i]
        state: c.i32 = 0
        for i in range(self.count if self.table.dead else 0):
            state |= states[i]
        return not differences and not state & actors.DEAD

    def select_living(self, wanted: c.Longs, first: c.i64) -> c.flag:
        """Like `is_run`, when there are dead rows between them."""
        i: c.i64
        last: c.i64 = self.table.find(wanted[self.count - 1], 0)
        if not self.count <= last - first + 1 <= 4 * self.count:
            return False
        self.row_storage = self.table.living_rows(first, self.count)
        self.rows = c.ints_of(self.row_storage)
        differences: c.i64 = self.count - len(self.row_storage)
        for i in range(len(self.row_storage)):
            differences |= self.table.ids[self.rows[i]] ^ wanted[i]
        return not differences

    def selected_rows(self) -> c.Array:
        if self.start < 0:
            return self.row_storage
        return np.arange(self.start, self.start + self.count, dtype=np.int32)

    def check_points(self, name: str, values: Any) -> c.Array:
        """They may be the caller's own, since a copy would cost as much as writing them."""
        array = arguments.numbers(name, values, arguments.FLOAT64)
        arguments.check_reals(name, array, -arguments.REACH, arguments.REACH, True)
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
        reach: c.f64 = arguments.REACH  # They were checked, but may have changed since.
        x: c.f64
        exact: c.Reals = self.table.xy
        corners: c.Ints = self.table.corners
        with cython.nogil:
            if self.start >= 0 and stride:
                exact, corners = (
                    c.reals_at(exact, 2 * self.start),
                    c.ints_at(corners, 2 * self.start),
                )
                for i in range(2 * self.count):
                    x = max(-reach, min(xy[i], reach))
                    exact[i], corners[i] = x, c.floor_small(x)
            else:
                for i in range(self.count):
                    place: c.i64 = 2 * self.row(i)
                    x = max(-reach, min(xy[i * stride], reach))
                    y: c.f64 = max(-reach, min(xy[i * stride + 1], reach))
                    exact[place], exact[place + 1] = x, y
                    corners[place], corners[place + 1] = c.floor_small(x), c.floor_small(y)
            self.note_changes()

    def note_changes(self) -> None:
        i: c.i64
        if self.count > min(actors.MOST_CHANGES, 16 + (self.table.count >> 3)):
            self.table.change_count = -1
        for i in range(self.count if self.table.change_count >= 0 else 0):
            self.table.changed(self.row(i))

    def write_steps(self, steps: c.Ints) -> None:
        i: c.i64
        looks: c.Ints = self.table.looks
        for i in range(self.count):
            row: c.i64 = self.row(i)
            if self.table.heads[row] or self.table.library.steps[steps[i]].length:
                self.table.show(row, steps[i])
            else:
                looks[row] = 4 * steps[i] | looks[row] & 3
        self.note_changes()

    def write_fields(self, changes: c.Table) -> None:
        field: c.i64
        for field, array in changes.items():
            values: c.Reals = c.reals_of(array)
            stride: c.i64 = array.ndim
            with cython.nogil:
                fields.write_many(
                    self.table, self.start, self.rows, self.count, field, values, stride
                )

    def steps_for(self, frames: Any, frame: Any, count: c.i64) -> c.Array:
        """Select rows past the end, for new actors, and return the step that each would show."""
        self.table.tidy()
        self.start, self.count = self.table.count, count
        return self.check_steps(self.table.library.add("frames", frames), frame)

    def spawn(self, frames: Any, xy: Any, frame: Any, properties: c.Table) -> c.Array:
        i: c.i64
        points = arguments.rows_of("xy", arguments.coordinates("xy", xy), 2)
        step_storage = self.steps_for(frames, frame, len(points))
        changes = self.check_fields(properties)
        self.table.reserve(self.count)
        steps: c.Ints = c.ints_of(step_storage)
        if self.count and self.table.library.steps[steps[0]].length:
            self.table.tracks.reserve(self.count)
        ids = np.arange(self.table.next_id, self.table.next_id + self.count)
        with cython.nogil:
            for i in range(self.count):
                self.table.append(steps[i])
        self.write_points(points)
        self.write_fields(changes)
        return ids

    def update(self, xy: Any, frames: Any, frame: Any, properties: c.Table) -> None:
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
                self.write_steps(steps)
        if points is not None:
            self.write_points(points)
        if changes:
            self.write_fields(changes)

    def move(self, deltas: Any) -> None:
        i: c.i64
        array = self.check_points("deltas", deltas)
        steps: c.Reals = c.reals_of(array)
        stride: c.i64 = 2 * (array.ndim - 1)
        result = arguments.empty((self.count, 2))
        xy: c.Reals = c.reals_of(result)
        for i in range(self.count):
            place: c.i64 = 2 * self.row(i)
            x: c.f64 = self.table.xy[place] + steps[i * stride]
            y: c.f64 = self.table.xy[place + 1] + steps[i * stride + 1]
            xy[2 * i], xy[2 * i + 1] = x, y
        self.write_points(self.check_points("the new xy", result))

    def remove(self) -> None:
        i: c.i64
        with cython.nogil:
            for i in range(self.count):
                self.table.remove(self.row(i))
        self.table.compact()

    def read(self, name: Any) -> c.Array:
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
            fields.read_many(self.table, self.start, self.rows, self.count, field, values)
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
