"""Tests on the solid pixels of actors' primary frames: many points, and lying within another."""

from __future__ import annotations

from typing import Any

import numpy as np

from . import actors, arguments, c, handle, point_tests, records, sampler, scene, shapes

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


def lies_within(table: actors.Actors, inner: c.i64, outer: c.i64) -> c.flag:
    """False if the inner one has no solid pixel."""
    y: c.i64
    looks: records.Looks = table.library.looks
    ours: records.Placement = shapes.placement(table, inner, table.looks[inner])
    theirs: records.Placement = shapes.placement(table, outer, table.looks[outer])
    area: records.Edges = ours.solid_box
    fence: records.Edges = theirs.solid_box
    seen: c.u64 = 0
    for y in range(area.top, area.bottom):
        x: c.i64 = area.left
        while x < area.right:
            wanted: c.u64 = c.low_bits(area.right - x)
            word: c.u64 = sampler.solid_word(looks[table.looks[inner]], ours, x, y, wanted)
            if word and not (
                fence.top <= y < fence.bottom
                and fence.left <= x + c.lowest_bit(word)
                and x + c.highest_bit(word) < fence.right
                and sampler.solid_word(looks[table.looks[outer]], theirs, x, y, word) == word
            ):
                return False
            seen |= word
            x += 64
    return seen != 0


def within(inner: handle.Handle, outer: handle.Handle) -> bool:
    """For two actors of one world."""
    return lies_within(inner._table, inner._row(), outer._row())


def within_many(world: scene.Scene, pairs: c.Array) -> c.Array:
    """`within` for each row of an (n, 2) array of ids."""
    i: c.i64
    count: c.i64 = len(pairs)
    result = np.empty(count, np.bool_)
    answers: c.Bytes = c.bytes_of(result)
    table: actors.Actors = world._table
    with table.guard:
        world._editor.select(pairs.ravel())
        storage = world._editor.selected_rows()
        rows: c.Ints = c.ints_of(storage)
        with cython.nogil:
            for i in range(count):
                answers[i] = lies_within(table, rows[2 * i], rows[2 * i + 1])
    return result
