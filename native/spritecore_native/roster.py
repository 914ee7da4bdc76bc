# cython: nonecheck=True
# A subclass may use itself before it has called __init__, when its kernel objects are still None.
"""The base of `Scene`: the calls of a world that list, read and change its actors."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import actors, arguments, c, edits, limits, ticking
from .signatures import Real, Whole, Word


class Roster:
    _table: actors.Actors
    _editor: edits.Editor
    _ticker: ticking.Ticker

    def __len__(self) -> int:
        return self._table.count - self._table.dead

    @property
    def ids(self) -> c.Array:
        """The id of every actor, in the order of spawning."""
        with self._table.guard:
            return self._table.living_ids()

    def __contains__(self, actor_id: Any) -> bool:
        """Whether an id, or a handle, names a living actor."""
        if getattr(actor_id, "world", self) is not self or not getattr(actor_id, "alive", True):
            return False
        number = operator.index(actor_id)
        self._table.guard.check()
        return 0 <= number < self._table.next_id and self._table.find(number, 0) >= 0

    def _spawn_many(self, frames: Any, xy: Any, frame: Any, properties: c.Table) -> c.Array:
        with self._table.guard:
            return self._editor.spawn(frames, xy, frame, properties)

    def update(
        self,
        ids: ArrayLike,
        *,
        xy: ArrayLike | None = None,
        frame: ArrayLike | None = None,
        frames: Any = None,
        **properties: Any,
    ) -> None:
        """Set properties of many actors, each to one value for all or one for each.

        `frame` is an index into the frames that each actor has, or into `frames` if that is given.
        The other properties are those of `Actor`.
        """
        self._table.guard.enter()
        try:
            self._editor.select(ids)
            self._editor.update(xy, frames, frame, properties)
        finally:
            self._table.guard.leave()

    def move(self, ids: ArrayLike, deltas: ArrayLike) -> None:
        """Add one (dx, dy) to many actors' positions, or one to each."""
        with self._table.guard:
            self._editor.select(ids)
            self._editor.move(deltas)

    def remove(self, ids: ArrayLike) -> None:
        """Remove actors. An id may be listed twice, as it is in a column of pairs."""
        with self._table.guard:
            self._editor.select(ids)
            self._editor.remove()

    def get(self, ids: ArrayLike, name: Word) -> c.Array:
        """One property of many actors, as a new array: any that `update` sets, or "bounds"."""
        with self._table.guard:
            self._editor.select(ids)
            return self._editor.read(name)

    def hotspots(self, ids: ArrayLike, index: Whole = 0) -> c.Array:
        """The world position of one hotspot of each actor's primary frame, as (n, 2)."""
        number: c.i64 = arguments.whole("index", index, 0, limits.BOXES, False)
        with self._table.guard:
            self._editor.select(ids)
            boxes = self._editor.read_boxes(number)
        if not boxes[:, 2].all():
            raise IndexError(f"actor {np.ravel(ids)[boxes[:, 2].argmin()]} has no hotspot {index}")
        return boxes[:, :2].copy()

    def advance(self, ticks: Real = 1) -> c.Array:
        """Step every animation. Returns (n, 2): the actor and playback ids of those that finish."""
        with self._table.guard:
            return self._ticker.advance(ticks)
