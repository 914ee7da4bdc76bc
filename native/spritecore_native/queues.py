"""The pieces that one thread draws from, back to front, and its scratch memory.

Each thread cuts the whole scene into pieces for itself. That takes no longer than if one did it
while the others waited, and sharing what one core has just written can cost more than drawing it.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from . import blend, brush, c, decals, records
from . import paint_records as paints


class Queue:
    def __init__(self, room: c.i64, width: c.i64, following: Any) -> None:
        """Room for some pieces on a target of some width. `following` is the next thread's."""
        self.room, self.width = room, width
        self.following: Queue = following
        self.batch = -1
        pitch: c.i64 = room + 16
        columns = np.empty(4 * pitch, np.int32)
        pieces, paint_table = paints.new_pieces(room + 1), paints.new_paints(room + 1)
        whole_rows = np.full(paints.COVERED_PITCH, c.low_bits(64), np.uint64)
        brush_storage = brush.new_storage(width)
        self.storage = columns, pieces, paint_table, whole_rows, brush_storage
        self.pieces: paints.Pieces = paints.pieces_of(pieces)
        self.paint_table: paints.Paints = paints.paints_of(paint_table)
        self.tops = c.ints_of(columns)
        self.bottoms = c.ints_at(self.tops, pitch)
        self.numbers, self.spans = c.ints_at(self.tops, 2 * pitch), c.ints_at(self.tops, 3 * pitch)
        self.whole_rows = c.words_of(whole_rows)
        self.brush: records.Brush = brush.brush_in(c.words_of(brush_storage))

    def start(self, batch: c.i64, clip: records.Edges) -> None:
        self.batch, self.clip = batch, clip
        self.count = self.area = self.hiding_area = 0
        self.paint_key = -1

    def use(self, paint: records.Paint, key: c.i64) -> None:
        """Set the paint of the pieces that follow. `key` is for telling when it must change."""
        self.paint_number, self.paint_key = min(self.count, self.room), key
        self.paint_table[self.paint_number] = paint
        self.is_opaque = blend.is_opaque(paint)

    def add_look(self, item: c.i64, looks: records.Looks, look: c.i64, x: c.i64, y: c.i64) -> None:
        """Add a look that is only moved, to (x, y)."""
        strip: c.i64
        box: records.Edges = records.moved(looks[look].image_box, x, y)
        area: records.Edges = records.common(box, self.clip)
        if records.is_empty(area):
            return
        decal: records.Decals = looks[look].decal
        if not records.is_filled(decal) and not decals.prepare(looks[look]):
            self.add_box(item, look, box, False)
            return
        hides: c.flag = self.is_opaque & looks[look].is_cutout
        for strip in range((area.left - box.left) >> 6, (area.right - box.left + 63) >> 6):
            row: c.i64 = strip * decal[0].pitch + area.top - box.top
            left: c.i64 = box.left + 64 * strip
            self.pieces[self.count_in(left, area, hides)] = paints.Piece(
                c.words_at(decal[0].cover, row),
                c.ints_at(decal[0].starts, row),
                decal,
                left,
                area.top,
                min(left + 64, area.right),
                area.bottom,
                box.left,
                box.top,
                item,
                look,
                self.paint_number,
                paints.PACKED + paints.HIDES * hides,
            )

    def add_box(self, item: c.i64, look: c.i64, box: records.Edges, is_cutout: c.flag) -> None:
        """Add a sprite for `Bands.draw_unpacked`. Only a cut-out is ever asked to draw behind."""
        strip: c.i64
        area: records.Edges = records.common(box, self.clip)
        if records.is_empty(area):
            return
        # The same strips as in `add_look`, so threads agree on the count even if one lacks a decal.
        for strip in range((area.left - box.left) >> 6, (area.right - box.left + 63) >> 6):
            left: c.i64 = box.left + 64 * strip
            self.pieces[self.count_in(left, area, False)] = paints.Piece(
                self.whole_rows,
                self.tops,
                records.NO_DECALS,
                max(left, area.left),
                area.top,
                min(left + 64, area.right),
                area.bottom,
                0,
                0,
                item,
                look,
                self.paint_number,
                paints.HIDES if is_cutout and self.is_opaque else 0,
            )

    def count_in(self, left: c.i64, area: records.Edges, hides: c.flag) -> c.i64:
        """The number of the next piece. Those that do not fit are only counted."""
        number: c.i64 = min(self.count, self.room)
        size: c.i64 = (min(left + 64, area.right) - left) * (area.bottom - area.top)
        self.tops[number], self.bottoms[number] = area.top, area.bottom
        self.count += 1
        self.area += size
        self.hiding_area += size * hides
        return number
