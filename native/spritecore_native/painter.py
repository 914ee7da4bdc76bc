"""Draws a world in bands of rows, which stay in the cache and need no locks between threads.

Within a band, a run of sprites that hide what is under them is drawn front to back, so that no
pixel of the run is written twice.
"""

from __future__ import annotations

import numpy as np

from . import actors, blend, brush, c, filtering, records, shapes, sorting, threads
from . import filter_records as filters

try:
    import cython
except ImportError:
    from . import c as cython

# A sprite is one frame of one actor, on screen. These are its fields.
ROW, LOOK, FIRST_BAND, LAST_BAND, HIDES = 0, 1, 2, 3, 4
FIELDS = 5
SHORTEST_RUN = 8


def is_filtered(state: c.i64) -> c.flag:
    return state & actors.POSED != 0 and state & (actors.SMOOTH | actors.ANTIALIAS) != 0


class Painter(threads.Job):
    def __init__(self, table: actors.Actors, thread_count: c.i64) -> None:
        self.table = table
        self.threads = thread_count
        self.sorter = sorting.Sorter()
        self.sprite_room = self.bin_room = self.brush_width = -1
        self.area = self.band_rows = self.layers = 0
        self.reserve_sprites(0)

    def reserve_sprites(self, count: c.i64) -> None:
        self.sprite_storage = np.empty(FIELDS * (count + 1), np.int32)
        self.sprites, self.sprite_room = c.ints_of(self.sprite_storage), count

    def draw(self, target: records.Target, layers: c.u32) -> None:
        if records.is_empty(target.clip):
            return
        width: c.i64 = target.clip.right - target.clip.left
        height: c.i64 = target.clip.bottom - target.clip.top
        self.target, self.layers = target, layers
        # As few bands as share out evenly, since each one that a sprite crosses costs a visit.
        bands: c.i64 = -(-height // (brush.ROWS * self.threads)) * self.threads
        self.band_rows = max(-(-height // bands), 16)
        bands = -(-height // self.band_rows)
        count: c.i64
        while True:
            with cython.nogil:
                count = self.gather()
            if count <= self.sprite_room:
                break
            self.reserve_sprites(count + (count >> 3))
        if bands + 2 + self.binned > self.bin_room:
            self.bin_storage = np.empty(bands + 2 + self.binned + (self.binned >> 3), np.int32)
            self.bins, self.bin_room = c.ints_of(self.bin_storage), len(self.bin_storage)
        if width > self.brush_width:
            self.brush_storage = brush.new_storage(width, self.threads)
            self.brush_words, self.brush_width = c.words_of(self.brush_storage), width
            self.brush_pixels = c.pixels_of(self.brush_storage)
        if self.table.has_depths:
            self.sorter.reserve(count)
        with cython.nogil:
            self.bin(count, bands)
        threads.run(self, bands, self.threads if self.area > 150_000 else 1)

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

    def gather(self) -> c.i64:
        """List the sprites that show. Those that do not fit are only counted."""
        row: c.i64
        box: records.Edges
        count: c.i64 = 0
        clip: records.Edges = self.target.clip
        looks: records.Looks = self.table.library.looks
        inverse: c.i64 = c.quotient(c.low_bits(32), self.band_rows) + 1  # Exact for 16-bit rows.
        self.area = self.binned = 0
        for row in range(self.table.count):
            state: c.i64 = self.table.states[row]
            if not self.table.shows(row, self.layers):
                continue
            track: c.i64 = self.table.heads[row]
            look: c.i64 = self.table.looks[row]
            while look >= 0:
                if state & actors.POSED:
                    is_soft: c.flag = state & actors.ANTIALIAS != 0
                    box = filtering.reach(shapes.placement(self.table, row, look), is_soft)
                else:
                    corner: c.Ints = c.ints_at(self.table.corners, 2 * row)
                    box = records.moved(looks[look].image_box, corner[0], corner[1])
                box = records.common(box, clip)
                if not records.is_empty(box):
                    sprite: c.Ints = c.ints_at(self.sprites, FIELDS * min(count, self.sprite_room))
                    sprite[ROW], sprite[LOOK] = row, look
                    sprite[FIRST_BAND] = (box.top - clip.top) * inverse >> 32
                    sprite[LAST_BAND] = (box.bottom - 1 - clip.top) * inverse >> 32
                    sprite[HIDES] = not is_filtered(state) and blend.hides(
                        looks[look], self.paint_of(row)
                    )
                    self.binned += sprite[LAST_BAND] - sprite[FIRST_BAND] + 1
                    self.area += (box.right - box.left) * (box.bottom - box.top)
                    count += 1
                if not state & actors.LAYERED:
                    break
                track = self.table.tracks.following[track]
                look = self.table.look_of(row, track)
        return count

    def bin(self, count: c.i64, bands: c.i64) -> None:
        """List each band's sprites, back to front. bins[b] says where band b's list starts."""
        i: c.i64
        band: c.i64
        bins: c.Ints = self.bins
        if self.table.has_depths:
            sign: c.u64 = c.shift_left(1, 63)
            for i in range(count):
                depth: c.u64 = self.table.depth_bits[self.sprites[FIELDS * i + ROW]]
                self.sorter.keys[i] = depth ^ (c.low_bits(64) if depth & sign else sign)
                self.sorter.items[i] = i
            self.sorter.sort(count)
        for band in range(bands + 2):
            bins[band] = 0
        for i in range(count):
            for band in range(
                self.sprites[FIELDS * i + FIRST_BAND], self.sprites[FIELDS * i + LAST_BAND] + 1
            ):
                bins[band + 2] += 1
        bins[0] = bins[1] = bands + 2
        for band in range(bands):
            bins[band + 2] += bins[band + 1]
        for i in range(count):
            start: c.i64 = FIELDS * (self.sorter.items[i] if self.table.has_depths else i)
            for band in range(
                self.sprites[start + FIRST_BAND], self.sprites[start + LAST_BAND] + 1
            ):
                bins[bins[band + 1]] = start
                bins[band + 1] += 1

    def run(self, part: c.i64, worker: c.i64) -> None:
        i: c.i64
        tools: records.Brush = brush.brush_in(
            self.brush_words, self.brush_pixels, self.brush_width, worker
        )
        band: records.Target = brush.band_of(
            self.target, self.target.clip.top + part * self.band_rows, self.band_rows
        )
        start: c.i64 = self.bins[part]
        last: c.i64 = self.bins[part + 1] - 1
        while start < self.bins[part + 1]:
            end: c.i64 = start
            while end < self.bins[part + 1] and self.sprites[self.bins[end] + HIDES]:
                end += 1
            if end - start >= SHORTEST_RUN:
                brush.uncover(tools, band.clip.right - band.clip.left)
                for i in range(end - 1, start - 1, -1):
                    self.prefetch(band, max(i - 2, start), max(i - 5, start), 0)
                    self.draw_sprite(band, self.bins[i], tools, True)
                    if i & 63 == 63 and self.is_interrupted():
                        return
            else:
                end = max(end, start + 1)
                for i in range(start, end):
                    self.prefetch(band, min(i + 1, last), min(i + 3, last), 24)
                    self.draw_sprite(band, self.bins[i], tools, False)
                    if i & 63 == 63 and self.is_interrupted():
                        return
            start = end

    def prefetch(self, band: records.Target, soon: c.i64, later: c.i64, lines: c.i64) -> None:
        """Ask for one sprite's first lines and another's look, since art outgrows the caches."""
        i: c.i64
        looks: records.Looks = self.table.library.looks
        records.prefetch_look(looks, self.sprites[self.bins[later] + LOOK])
        sprite: c.i64 = self.bins[soon]
        look: c.i64 = self.sprites[sprite + LOOK]
        top: c.i64 = (
            self.table.corners[2 * self.sprites[sprite + ROW] + 1] + looks[look].image_box.top
        )
        v: c.i64 = max(band.clip.top - top, 0)
        for i in range(6):
            c.prefetch_words(looks[look].cover.words, v + 8 * i)
        for i in range(lines):
            c.prefetch_pixels(
                looks[look].pixels, looks[look].origin + v * looks[look].y_step + 16 * i
            )

    def draw_sprite(
        self, band: records.Target, sprite: c.i64, tools: records.Brush, is_behind: c.flag
    ) -> None:
        row: c.i64 = self.sprites[sprite + ROW]
        look: c.i64 = self.sprites[sprite + LOOK]
        state: c.i64 = self.table.states[row]
        if not state & actors.POSED:
            corner: c.Ints = c.ints_at(self.table.corners, 2 * row)
            brush.draw_moved(
                band,
                self.table.library.looks,
                look,
                corner[0],
                corner[1],
                self.paint_of(row),
                tools,
                is_behind,
            )
            return
        placed: records.Placement = shapes.placement(self.table, row, look)
        if is_filtered(state) and not placed.warp:
            shown: records.Look = self.table.library.looks[look]
            filter: filters.Filter = filtering.covering(
                shown.cover.width,
                shown.cover.height,
                False,
                state & actors.SMOOTH != 0,
                state & actors.ANTIALIAS != 0,
            )
            filtering.draw(band, shown, placed, self.paint_of(row), filter, tools)
            return
        brush.draw_band(
            band, self.table.library.looks[look], placed, self.paint_of(row), tools, is_behind
        )
