"""Whether the solid pixels of one actor's primary frame all lie on another's.

A large area is halved until one frame is all clear or the other all solid under it, so the work
follows the outlines and not the area.
"""

from __future__ import annotations

import numpy as np

from . import actors, bits, c, handle, library, records, sampler, scene, shapes, threads

# What is known of the inner actor's pixels so far.
NONE_SEEN = 0
ALL_INSIDE = 1
ONE_OUTSIDE = 2
SCANNED_AREA = 1 << 14
PART = 4


def texels_under(
    look: records.Look, placed: records.Placement, box: records.Edges
) -> records.Edges:
    """The part of a solid mask that a box shows. The mapping is linear, so corners bound it."""
    i: c.i64
    left: c.i64 = sampler.u_at(placed, box.left, box.top) >> 32
    top: c.i64 = sampler.v_at(placed, box.left, box.top) >> 32
    part: records.Edges = records.Edges(left, top, left + 1, top + 1)
    for i in range(1, 4):
        x: c.i64 = box.right - 1 if i & 1 else box.left
        y: c.i64 = box.bottom - 1 if i & 2 else box.top
        left, top = sampler.u_at(placed, x, y) >> 32, sampler.v_at(placed, x, y) >> 32
        part = library.around(part, records.Edges(left, top, left + 1, top + 1))
    return records.moved(
        part, look.image_box.left - look.solid_box.left, look.image_box.top - look.solid_box.top
    )


def holds(outer: records.Edges, box: records.Edges) -> c.flag:
    is_across: c.flag = outer.left <= box.left and box.right <= outer.right
    return is_across and outer.top <= box.top and box.bottom <= outer.bottom


def covers(look: records.Look, placed: records.Placement, box: records.Edges) -> c.flag:
    """True only if every pixel of a box is solid."""
    y: c.i64
    if placed.warp or not holds(placed.solid_box, box):
        return False
    part: records.Edges = texels_under(look, placed, box)
    if not holds(records.Edges(0, 0, look.solid.width, look.solid.height), part):
        return False
    x: c.i64 = part.left
    while x < part.right:
        for y in range(part.top, part.bottom):
            if ~bits.window(look.solid, x, y) & c.low_bits(part.right - x):
                return False
        x += 64
    return True


def scan(
    inner: records.Look,
    ours: records.Placement,
    outer: records.Look,
    theirs: records.Placement,
    area: records.Edges,
    known: c.i64,
) -> c.i64:
    y: c.i64
    for y in range(area.top, area.bottom):
        x: c.i64 = area.left
        while x < area.right:
            word: c.u64 = sampler.solid_word(inner, ours, x, y, c.low_bits(area.right - x))
            if word:
                run: records.Edges = records.Edges(
                    x + c.lowest_bit(word), y, x + c.highest_bit(word) + 1, y + 1
                )
                if not holds(theirs.solid_box, run):
                    return ONE_OUTSIDE
                if sampler.solid_word(outer, theirs, x, y, word) != word:
                    return ONE_OUTSIDE
                known = ALL_INSIDE
            x += 64
    return known


def search(
    inner: records.Look,
    ours: records.Placement,
    outer: records.Look,
    theirs: records.Placement,
    area: records.Edges,
    known: c.i64,
) -> c.i64:
    """Add what an area shows to what is known."""
    width: c.i64 = area.right - area.left
    height: c.i64 = area.bottom - area.top
    if known == ONE_OUTSIDE or records.is_empty(area):
        return known
    if not ours.warp and not bits.any_in_box(inner.solid, texels_under(inner, ours, area)):
        return known
    if known == ALL_INSIDE and covers(outer, theirs, area):
        return known
    if width * height <= SCANNED_AREA:
        return scan(inner, ours, outer, theirs, area, known)
    x: c.i64 = (area.left + area.right) >> 1
    y: c.i64 = (area.top + area.bottom) >> 1
    first: records.Edges = records.Edges(area.left, area.top, area.right, y)
    second: records.Edges = records.Edges(area.left, y, area.right, area.bottom)
    if width > height:
        first = records.Edges(area.left, area.top, x, area.bottom)
        second = records.Edges(x, area.top, area.right, area.bottom)
    known = search(inner, ours, outer, theirs, first, known)
    return search(inner, ours, outer, theirs, second, known)


def lies_within(table: actors.Actors, inner: c.i64, outer: c.i64) -> c.flag:
    """False if the inner one has no solid pixel."""
    looks: records.Looks = table.library.looks
    a: c.i64 = table.looks[inner]
    b: c.i64 = table.looks[outer]
    ours: records.Placement = shapes.placement(table, inner, a)
    theirs: records.Placement = shapes.placement(table, outer, b)
    area: records.Edges = ours.solid_box
    if (area.right - area.left) * (area.bottom - area.top) <= SCANNED_AREA:
        # Most sprites show a pixel outside sooner than `search` could rule anything out.
        return scan(looks[a], ours, looks[b], theirs, area, NONE_SEEN) == ALL_INSIDE
    return search(looks[a], ours, looks[b], theirs, area, NONE_SEEN) == ALL_INSIDE


def within(inner: handle.Handle, outer: handle.Handle) -> bool:
    """For two actors of one world."""
    return lies_within(inner._table, inner._row(), outer._row())


class Nestings(threads.Job):
    table: actors.Actors
    count: c.i64
    rows: c.Ints
    answers: c.Bytes

    def run(self, part: c.i64, worker: c.i64) -> None:
        i: c.i64
        for i in range(part * PART, min((part + 1) * PART, self.count)):
            self.answers[i] = lies_within(self.table, self.rows[2 * i], self.rows[2 * i + 1])


def within_many(world: scene.Scene, pairs: c.Array) -> c.Array:
    """`within` for each row of an (n, 2) array of ids."""
    job: Nestings = Nestings()
    result = np.empty(len(pairs), np.bool_)
    job.table, job.count, job.answers = world._table, len(pairs), c.bytes_of(result)
    with job.table.guard:
        world._editor.select(pairs.ravel())
        storage = world._editor.selected_rows()
        job.rows = c.ints_of(storage)
        threads.run(job, (job.count + PART - 1) // PART, 1)
    return result
