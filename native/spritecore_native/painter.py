"""Lists the actors of a world that may show, from back to front, for `bands` to draw."""

from __future__ import annotations

import numpy as np

from . import (
    actors,
    bands,
    blend,
    brush,
    c,
    filtering,
    lanes,
    queues,
    records,
    shapes,
    sorting,
    threads,
)
from . import filter_records as filters
from . import paint_records as paints

try:
    import cython
except ImportError:
    from . import c as cython

PART_ROWS = 1 << 16
CACHED_STEPS = 128
"""A library of no more frames than this stays in the cache, and needs no prefetching."""


def is_filtered(state: c.i64) -> c.flag:
    return state & actors.POSED != 0 and state & (actors.SMOOTH | actors.ANTIALIAS) != 0


class Lookout(threads.Job):
    """Lists the rows that no quick test puts off screen."""

    rows: c.Ints
    ends: c.Ints

    def __init__(self) -> None:
        self.room = -1

    def search(self, table: actors.Actors, clip: records.Edges, thread_count: c.i64) -> c.i64:
        part: c.i64
        i: c.i64
        parts: c.i64 = (table.count + PART_ROWS - 1) // PART_ROWS
        if table.capacity > self.room:
            self.storage = np.empty(table.capacity + table.capacity // PART_ROWS + 1, np.int32)
            self.rows, self.room = c.ints_of(self.storage), table.capacity
            self.ends = c.ints_at(self.rows, self.room)
        self.table, self.clip = table, clip
        if parts < 2:
            self.run(0, 0)
            return self.ends[0]
        threads.run(self, parts, thread_count)
        count: c.i64 = 0
        for part in range(parts):
            for i in range(part * PART_ROWS, self.ends[part]):
                self.rows[count] = self.rows[i]
                count += 1
        return count

    def run(self, part: c.i64, worker: c.i64) -> None:
        reach: records.Edges = self.table.library.reach
        clip: records.Edges = self.clip
        left: lanes.Lanes = lanes.splat(clip.left - reach.right)
        top: lanes.Lanes = lanes.splat(clip.top - reach.bottom)
        right: lanes.Lanes = lanes.splat(clip.right - reach.left)
        bottom: lanes.Lanes = lanes.splat(clip.bottom - reach.top)
        posed: lanes.Lanes = lanes.splat(actors.POSED)
        corners: c.Ints = self.table.corners
        states: c.Ints = self.table.states
        first: c.i64 = part * PART_ROWS
        total: c.i64 = min(first + PART_ROWS, self.table.count)
        rows: c.Ints = self.rows
        end: c.i64 = first
        row: c.i64 = first
        while row < total:
            x: lanes.Lanes = lanes.load_evens(corners, 2 * row)
            y: lanes.Lanes = lanes.load_odds(corners, 2 * row)
            near: lanes.Lanes = lanes.both(
                lanes.both(lanes.less(left, x), lanes.less(x, right)),
                lanes.both(lanes.less(top, y), lanes.less(y, bottom)),
            )
            is_posed: lanes.Lanes = lanes.equal(
                lanes.both(lanes.load_ints(states, row), posed), posed
            )
            chosen: c.u64 = lanes.first_bits(
                lanes.to_bits(lanes.either(near, is_posed)), total - row
            )
            end = lanes.append(rows, end, row, chosen)
            row += lanes.WIDTH
        self.ends[part] = end


class Painter(bands.Bands):
    def __init__(self, table: actors.Actors, thread_count: c.i64) -> None:
        bands.Bands.__init__(self, thread_count)
        self.table = table
        self.lookout, self.sorter = Lookout(), sorting.Sorter()

    def draw(self, target: records.Target, layers: c.u32) -> None:
        self.layers = layers
        count: c.i64 = self.lookout.search(self.table, target.clip, self.threads)
        self.rows = self.lookout.rows
        if self.table.has_depths:
            self.sorter.reserve(count)
            with cython.nogil:
                self.sort(count)
        self.paint(target, count)

    def sort(self, count: c.i64) -> None:
        i: c.i64
        sign: c.u64 = c.shift_left(1, 63)
        for i in range(count):
            depth: c.u64 = self.table.depth_bits[self.rows[i]]
            self.sorter.keys[i] = depth ^ (c.low_bits(64) if depth & sign else sign)
            self.sorter.items[i] = self.rows[i]
        self.sorter.sort(count)
        self.rows = self.sorter.items

    def are_painted_alike(self, row: c.i64, other: c.i64) -> c.flag:
        return (
            self.table.blends[row] == self.table.blends[other]
            and self.table.opacities[row] == self.table.opacities[other]
            and self.table.tints[row] == self.table.tints[other]
            and self.table.palettes[row] == self.table.palettes[other]
            and self.table.mixings[row] == self.table.mixings[other]
            and self.table.dark_tints[row] == self.table.dark_tints[other]
        )

    def paint_of(self, row: c.i64) -> records.Paint:
        palette: c.i64 = self.table.palettes[row]
        return blend.ink_of(
            self.table.blends[row],
            self.table.mixings[row],
            self.table.opacities[row],
            self.table.tints[row],
            self.table.dark_tints[row],
            c.pixels_at(self.table.library.colours, 256 * palette),
            palette != 0,
        )

    def add(self, item: c.i64, queue: queues.Queue) -> None:
        looks: records.Looks = self.table.library.looks
        if self.table.library.count > CACHED_STEPS and item + 12 < self.item_count:
            paints.prefetch_box(looks, self.table.looks[self.rows[item + 12]])
            paints.prefetch_decal(looks[self.table.looks[self.rows[item + 6]]].decal)
        row: c.i64 = self.rows[item]
        if not self.table.shows(row, self.layers):
            return
        if queue.paint_key < 0 or not self.are_painted_alike(row, queue.paint_key):
            queue.use(self.paint_of(row), row)
        state: c.i64 = self.table.states[row]
        track: c.i64 = self.table.heads[row]
        look: c.i64 = self.table.looks[row]
        while look >= 0:
            if state & actors.POSED:
                is_soft: c.flag = state & actors.ANTIALIAS != 0
                box: records.Edges = filtering.reach(
                    shapes.placement(self.table, row, look), is_soft
                )
                queue.add_box(row, look, box, looks[look].is_cutout and not is_filtered(state))
            else:
                corner: c.Ints = c.ints_at(self.table.corners, 2 * row)
                queue.add_look(row, looks, look, corner[0], corner[1])
            if not state & actors.LAYERED:
                break
            track = self.table.tracks.following[track]
            look = self.table.look_of(row, track)

    def draw_unpacked(
        self,
        band: records.Target,
        area: records.Edges,
        piece: paints.Piece,
        paint: records.Paint,
        tools: records.Brush,
        is_behind: c.flag,
    ) -> None:
        state: c.i64 = self.table.states[piece.item]
        look: records.Look = self.table.library.looks[piece.look]
        placed: records.Placement = shapes.placement(self.table, piece.item, piece.look)
        if is_filtered(state) and not placed.warp:
            filter: filters.Filter = filtering.covering(
                look.width,
                look.height,
                False,
                state & actors.SMOOTH != 0,
                state & actors.ANTIALIAS != 0,
            )
            filtering.draw(band, look, placed, paint, filter, tools, area)
            return
        area = records.common(area, placed.box)
        if not records.is_empty(area):
            brush.draw_sampled(band, look, placed, paint, tools, area, is_behind)
