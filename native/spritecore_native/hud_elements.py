# cython: nonecheck=True
# A subclass may use itself before it has called __init__, when its kernel objects are still None.
"""The compiled part of `spritecore.hud.Hud` and its elements: their memory, ids and properties."""

from __future__ import annotations

from typing import Any

import numpy as np

from . import arguments, c, guard, hud_machine, limits
from . import hud_records as hud
from .errors import LimitError

try:
    import cython
except ImportError:
    from . import c as cython

SPARE = 24
"""Slots past the last, which vector loops may touch. They also keep columns in different sets of
the cache."""
MOST_TICKS = limits.HUD_TICKS


class Elements:
    """An id is a slot, plus 2**32 for each element that had the slot before."""

    def _attach(self) -> None:
        if getattr(self, "_guard", None) is not None:
            raise TypeError("this Hud has been set up already")
        self._no_events: Any = None
        self._guard = guard.Guard("Hud")
        self.machine = hud_machine.Machine()
        self.queue = np.empty((0, 4), np.int64)
        self.adopt(
            np.zeros((hud.WHOLE_COLUMNS, SPARE), np.int32),
            np.zeros((hud.REAL_COLUMNS, SPARE), np.float64),
            bytearray(SPARE),
        )
        self._load(np.zeros((0, 3), np.int32))

    def adopt(self, wholes: Any, reals: Any, used: Any) -> None:
        due = np.empty(len(used), np.int32)
        self._wholes, self._reals, self._used, self.due = wholes, reals, used, due
        self.machine.table = hud.Table(c.ints_of(wholes), c.reals_of(reals), len(used))
        self.machine.used, self.machine.due = c.bytes_of(used), c.ints_of(due)

    def reserve(self, slots: c.i64) -> None:
        if slots > limits.HUD_ELEMENTS:
            raise LimitError(f"{slots:,} elements are past the limit, {limits.HUD_ELEMENTS:,}")
        room: c.i64 = self.machine.table.pitch - SPARE
        if slots > room:
            more: c.i64 = max(slots - room, room >> 1, 32)
            wider = ((0, 0), (0, more))
            self.adopt(
                np.pad(self._wholes, wider), np.pad(self._reals, wider), self._used + bytes(more)
            )

    def make_event_room(self) -> None:
        if not self.machine.has_event_room():
            queue = np.empty((2 * (self.machine.event_count + hud_machine.PATIENCE), 4), np.int64)
            queue[: self.machine.event_count] = self.queue[: self.machine.event_count]
            self.queue = queue
            self.machine.events, self.machine.event_room = c.longs_of(queue), len(queue)

    def _load(self, program: c.Array) -> None:
        """Take a program that starts with the last one."""
        self.program = program
        self.machine.program = c.ints_of(program)

    def holds(self, id: c.i64) -> c.flag:
        slot: c.i64 = id & hud_machine.WORD
        if slot >= self.machine.end or not self.machine.used[slot]:
            return False
        return self.machine.id_of(slot) == id

    def _slot(self, id: c.i64) -> c.i64:
        self._guard.check()
        if not self.holds(id):
            raise KeyError(f"no element has the id {id}")
        return id & hud_machine.WORD

    def _slots(self, ids: Any) -> c.Array:
        i: c.i64
        slots = arguments.numbers("ids", ids, np.dtype(np.int64)).flatten()
        items: c.Longs = c.longs_of(slots)
        for i in range(len(slots)):
            items[i] = items[i] & hud_machine.WORD if self.holds(items[i]) else self._slot(items[i])
        return slots

    def _ids(self, slots: c.Array) -> c.Array:
        return self._wholes[hud.GENERATION, slots].astype(np.int64) << 32 | slots  # type: ignore[no-any-return]

    def _create(self, count: c.i64) -> c.Array:
        """Take the lowest free slots."""
        i: c.i64
        self.reserve(self.machine.count + count)
        slots = np.empty(count, np.int64)
        items: c.Longs = c.longs_of(slots)
        for i in range(count):
            if self.machine.used[self.machine.first_free]:
                self.machine.first_free = self._used.find(0, self.machine.first_free)
            items[i] = self.machine.first_free
            self.machine.create(items[i])
            self.machine.first_free += 1
        return slots

    def _start(self, slots: c.Array, entries: c.Array, runs: c.flag) -> None:
        """Give each slot its script."""
        i: c.i64
        items: c.Longs = c.longs_of(slots)
        scripts: c.Longs = c.longs_of(entries)
        for i in range(len(slots)):
            self.make_event_room()
            self.machine.restart(items[i], scripts[i])
            if runs:
                self.machine.run(items[i])

    def _free(self, slots: c.Array) -> None:
        i: c.i64
        items: c.Longs = c.longs_of(slots)
        for i in range(len(slots)):
            if self.machine.used[items[i]]:
                self.machine.free(items[i])

    def _step(self, slot: c.i64) -> None:
        self.make_event_room()
        self.machine.step(slot)

    def tick(self, ticks: Any = 1) -> Any:
        """Update every element, in slot order, and return `events()`.

        Ctrl-C stops it between two ticks, and the events are kept for the next call.
        """
        left: c.i64 = arguments.whole("ticks", ticks, 0, MOST_TICKS, True)
        machine: hud_machine.Machine = self.machine
        due: c.i64
        done: c.i64
        self._guard.enter()
        try:
            while left:
                left -= 1
                self.make_event_room()
                machine.clock += 1
                with cython.nogil:
                    due = machine.count_down()
                    done = machine.update(0, due)
                if done < due:
                    self._finish_tick(done, due)
                if left:
                    c.handle_signals()
            return self.events()
        finally:
            self._guard.leave()

    def _finish_tick(self, done: c.i64, due: c.i64) -> None:
        """Go on with a tick whose events have filled the queue."""
        i: c.i64
        machine: hud_machine.Machine = self.machine
        try:
            while done < due:
                self.make_event_room()
                with cython.nogil:
                    done = machine.update(done, due)
        except MemoryError:  # The rest miss this tick. A timer left at 0 would miss 255.
            for i in range(done, due):
                slot: c.i64 = machine.due[i]
                machine.put(hud.TIMER, slot, (machine.get(hud.TIMER, slot) + 1) & 255)
            raise

    def events(self) -> Any:
        """The sounds, finishes and deletions that have not been returned yet, oldest first."""
        self._guard.check()
        count: c.i64 = self.machine.event_count
        if not count:
            return self._no_events
        events = self._events_of(self.queue[:count].copy())
        self.machine.event_count = 0
        return events

    # The subclass knows the scripts, and so supplies this and `_no_events`.
    def _events_of(self, rows: c.Array) -> Any:
        raise NotImplementedError

    @property
    def time(self) -> int:
        """How many ticks have passed."""
        return self.machine.clock

    @property
    def seed(self) -> int:
        """The state of the random generator, which all elements share."""
        return self.machine.seed

    @seed.setter
    def seed(self, value: Any) -> None:
        seed: c.i64 = arguments.whole("seed", value, 0, hud_machine.WORD, False)
        self._guard.check()
        self.machine.seed = seed

    def random(self, limit: Any) -> int:
        """The game's next number from 0 to `limit`, inclusive."""
        highest: c.i64 = arguments.whole("limit", limit, -0x7FFF_FFFF, 0x7FFF_FFFF, False)
        self._guard.check()
        return self.machine.random(highest)

    def __len__(self) -> int:
        return self.machine.count

    def _state(self) -> tuple[Any, ...]:
        with self._guard:
            arrays = self._wholes.copy(), self._reals.copy(), bytes(self._used)
            queue = self.queue[: self.machine.event_count].copy()
            return arrays, queue, self.machine.seed, self.machine.clock

    def _restore(self, state: Any) -> None:
        (wholes, reals, used), self.queue, self.machine.seed, self.machine.clock = state
        self.adopt(wholes.copy(), reals.copy(), bytearray(used))
        self.machine.event_count = len(self.queue)
        self.machine.count, self.machine.end = used.count(1), used.rfind(1) + 1


class Handle:
    def __init__(self, owner: Elements, id: c.i64) -> None:
        self.hud, self.id = owner, id

    @property
    def alive(self) -> bool:
        """False once the element has been freed, when its other properties raise KeyError."""
        self.hud._guard.check()
        return self.hud.holds(self.id)


class Property:
    """One column, as an attribute of an element and as a keyword of the batch calls.

    It is read-only unless it has a range.
    """

    def __init__(self, column: c.i64, kind: type, low: c.f64 = 1, high: c.f64 = 0) -> None:
        self.column, self.is_real, self.low, self.high = column, kind is float, low, high
        self.makes_transform = self.is_real and column >= hud.ROTATION
        self.name = ""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name.lstrip("_")

    def __get__(self, element: Any, owner: Any) -> Any:
        if element is None:
            return self
        handle: Handle = element
        value: c.f64 = self.load(handle.hud.machine, handle.hud._slot(handle.id))
        if self.is_real:
            return value
        return c.floor(value)

    def __set__(self, element: Any, value: Any) -> None:
        handle: Handle = element
        number: c.f64
        if self.low > self.high:
            raise AttributeError(f"{self.name} is read-only")
        if self.is_real:
            number = arguments.number(self.name, value, self.low, self.high, True)
        else:
            number = arguments.whole(self.name, value, c.floor(self.low), c.floor(self.high), False)
        self.store(handle.hud.machine, handle.hud._slot(handle.id), number)

    def load(self, machine: hud_machine.Machine, slot: c.i64) -> c.f64:
        if self.is_real:
            return machine.get_real(self.column, slot)
        if self.column == hud.VARIABLE:
            return (machine.get(hud.FLAGS, slot) & hud.VARIABLE) >> 24
        value: c.i64 = machine.get(self.column, slot)
        return value & hud_machine.WORD if self.column == hud.FLAGS else value

    def store(self, machine: hud_machine.Machine, slot: c.i64, value: c.f64) -> None:
        if self.is_real and self.column == hud.SCALE:
            machine.set_scale(slot, c.single(value))
        elif self.is_real:
            machine.put_real(self.column, slot, value + 0.0)
            if self.makes_transform:
                machine.change_flags(slot, 0, hud.TRANSFORM)
        elif self.column == hud.ALPHA:
            machine.set_alpha(slot, c.floor(value))
        elif self.column == hud.VARIABLE:
            machine.change_flags(slot, hud.VARIABLE, c.floor(value) << 24)
        else:
            machine.put(self.column, slot, c.floor(value))

    def check_many(self, values: Any, count: c.i64) -> c.Array:
        """One value for all or one for each, as a float for each."""
        if self.low > self.high:
            raise TypeError(f"{self.name} is read-only")
        if self.is_real:
            array = arguments.reals(self.name, values, self.low, self.high, True)
        else:
            array = arguments.wholes(
                self.name, values, c.floor(self.low), c.floor(self.high), False
            )
        if array.shape not in ((), (count,)):
            raise ValueError(f"{self.name} must be one value or {count}, got shape {array.shape}")
        return np.full(count, array, np.float64)

    def store_many(self, owner: Elements, slots: c.Array, checked: c.Array) -> None:
        i: c.i64
        count: c.i64 = len(slots)
        items: c.Longs = c.longs_of(slots)
        values: c.Reals = c.reals_of(checked)
        machine: hud_machine.Machine = owner.machine
        with cython.nogil:
            for i in range(count):
                self.store(machine, items[i], values[i])

    def load_many(self, owner: Elements, slots: c.Array) -> c.Array:
        i: c.i64
        count: c.i64 = len(slots)
        result = np.empty(count, np.float64)
        items: c.Longs = c.longs_of(slots)
        values: c.Reals = c.reals_of(result)
        machine: hud_machine.Machine = owner.machine
        with cython.nogil:
            for i in range(count):
                values[i] = self.load(machine, items[i])
        return result if self.is_real else result.astype(np.int64)
