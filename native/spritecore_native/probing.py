"""Tests many points on the solid pixels of an actor's primary frame."""

from __future__ import annotations

from typing import Any

import numpy as np

from . import actors, arguments, c, handle, point_tests, records, sampler, shapes

try:
    import cython
except ImportError:
    from . import c as cython


def hit_many(actor: handle.Handle, xy: Any) -> c.Array:
    """Whether the actor is solid at each row of an (n, 2) array."""
    i: c.i64
    table: actors.Actors = actor._table
    row: c.i64 = actor._row()
    with table.guard:
        look: records.Look = table.library.looks[table.looks[row]]
        placed: records.Placement = shapes.placement(table, row, table.looks[row])
        if placed.is_plain:
            return point_tests.hit_many(look.solid, placed.solid_box.left, placed.solid_box.top, xy)
        storage = arguments.pixels("xy", xy, 2)
        points: c.Ints = c.ints_of(storage)
        count: c.i64 = len(storage)
        result = np.empty(count, np.bool_)
        hits: c.Bytes = c.bytes_of(result)
        with cython.nogil:
            for i in range(count):
                hits[i] = sampler.hit(look, placed, points[2 * i], points[2 * i + 1])
    return result
