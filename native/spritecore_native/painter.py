"""Lists the actors of a world that may show, from back to front, for `bands` to draw."""

from __future__ import annotations

from . import actors, bands, blend, brush, c, filtering, lanes, queues, records, shapes, sorting
from . import filter_records as filters
from . import paint_records as paints

try:
    import cython
except ImportError:
    from . import c as cython


def is_filtered(state: c.i64) -> c.flag:
    return state & actors.POSED != 0 and state & (actors.SMOOTH | actors.ANTIALIAS) != 0


class Painter(bands.Bands):
    def __init__(self, table: actors.Actors, thread_count: c.i64) -> None:
        bands.Bands.__init__(self, thread_count)
        self.table = table
        self.sorter = sorting.Sorter()

    def draw(self, target: records.Target, layers: c.u32) -> None:
        self.layers = layers
        count: c.i64
        while True:
            with cython.nogil:
                count = self.list_near(target.clip)
            if count + lanes.WIDTH <= self.sorter.capacity:
                break
            self.sorter.reserve(count + lanes.WIDTH)
        if self.table.has_depths:
            with cython.nogil:
                self.sort(count)
        self.paint(target, count)

    def list_near(self, clip: records.Edges) -> c.i64:
        """List the rows that no quick test puts off screen. Any that do not fit are counted."""
        reach: records.Edges = self.table.library.reach
        left: lanes.Lanes = lanes.splat(clip.left - reach.right)
        top: lanes.Lanes = lanes.splat(clip.top - reach.bottom)
        right: lanes.Lanes = lanes.splat(clip.right - reach.left)
        bottom: lanes.Lanes = lanes.splat(clip.bottom - reach.top)
        posed: lanes.Lanes = lanes.splat(actors.POSED)
        corners: c.Ints = self.table.corners
        states: c.Ints = self.table.states
        rows: c.Ints = self.sorter.items
        room: c.i64 = self.sorter.capacity - lanes.WIDTH
        total: c.i64 = self.table.count
        count: c.i64 = 0
        row: c.i64 = 0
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
            lanes.append(rows, min(count, room), row, chosen)
            count += c.popcount(chosen)
            row += lanes.WIDTH
        return count

    def sort(self, count: c.i64) -> None:
        i: c.i64
        sign: c.u64 = c.shift_left(1, 63)
        for i in range(count):
            depth: c.u64 = self.table.depth_bits[self.sorter.items[i]]
            self.sorter.keys[i] = depth ^ (c.low_bits(64) if depth & sign else sign)
        self.sorter.sort(count)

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
        if item + 12 < self.item_count:
            paints.prefetch_box(looks, self.table.looks[self.sorter.items[item + 12]])
            paints.prefetch_decal(looks[self.table.looks[self.sorter.items[item + 6]]].decal)
        row: c.i64 = self.sorter.items[item]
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
