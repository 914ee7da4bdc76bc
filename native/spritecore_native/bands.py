"""Draws many sprites in bands of rows, which stay in the cache and need no locks between threads.

Sprites are cut into pieces. A band goes through those that cross it from the front, to find the
rows that nothing opaque hides, and then draws these rows from the back.
"""

from __future__ import annotations

import numpy as np

from . import blend, brush, c, decals, lanes, occlusion, records, threads
from . import paint_records as paints

try:
    import cython
except ImportError:
    from . import c as cython


class Bands(threads.Job):
    """A subclass numbers its items from back to front, and gives `add` and `draw_unpacked`."""

    def __init__(self, thread_count: c.i64) -> None:
        self.threads = thread_count
        self.room = self.brush_width = -1
        self.whole_storage = np.full(paints.COVERED_PITCH, c.low_bits(64), np.uint64)
        self.whole_rows = c.words_of(self.whole_storage)

    def add(self, item: c.i64) -> None:
        """Call `add_look` or `add_box` for each sprite of an item, and before that `use`."""

    def draw_unpacked(
        self,
        band: records.Target,
        area: records.Edges,
        piece: paints.Piece,
        tools: records.Brush,
        is_behind: c.flag,
    ) -> None:
        """Draw an area of a piece that has no decal, as `brush.draw_sampled` does."""

    def use(self, paint: records.Paint) -> None:
        """Set the paint of the pieces that follow. A batch starts with `paint_number` -1."""
        self.paint_number = min(self.count, self.room)
        self.paint_table[self.paint_number] = paint
        self.is_opaque = blend.is_opaque(paint)

    def add_look(self, item: c.i64, looks: records.Looks, look: c.i64, x: c.i64, y: c.i64) -> None:
        """Add a look that is only moved, to (x, y)."""
        strip: c.i64
        box: records.Edges = records.moved(looks[look].image_box, x, y)
        area: records.Edges = records.common(box, self.target.clip)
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
        """Add a sprite for `draw_unpacked`. Only a cut-out is ever asked to draw behind."""
        area: records.Edges = records.common(box, self.target.clip)
        left: c.i64 = area.left
        while left < area.right and area.top < area.bottom:
            self.pieces[self.count_in(left, area, False)] = paints.Piece(
                self.whole_rows,
                self.tops,
                records.NO_DECALS,
                left,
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
            left += 64

    def count_in(self, left: c.i64, area: records.Edges, hides: c.flag) -> c.i64:
        """The number of the next piece. Those that do not fit are only counted."""
        number: c.i64 = min(self.count, self.room)
        size: c.i64 = (min(left + 64, area.right) - left) * (area.bottom - area.top)
        self.tops[number], self.bottoms[number] = area.top, area.bottom
        self.count += 1
        self.area += size
        self.hiding_area += size * hides
        return number

    def reserve(self, count: c.i64) -> None:
        pitch: c.i64 = count + 16
        columns = np.empty((2 + 2 * self.threads) * pitch, np.int32)
        pieces, paint_table = paints.new_pieces(count + 1), paints.new_paints(count + 1)
        self.storage, self.room = (pieces, paint_table, columns), count
        self.pieces: paints.Pieces = paints.pieces_of(pieces)
        self.paint_table: paints.Paints = paints.paints_of(paint_table)
        self.tops = c.ints_of(columns)
        self.bottoms, self.lists = c.ints_at(self.tops, pitch), c.ints_at(self.tops, 2 * pitch)

    def paint(self, target: records.Target, item_count: c.i64) -> None:
        width: c.i64 = target.clip.right - target.clip.left
        height: c.i64 = target.clip.bottom - target.clip.top
        if records.is_empty(target.clip):
            return
        if self.room < 0:
            self.reserve(64)
        if width > self.brush_width:
            self.brush_storage = brush.new_storage(width, self.threads)
            self.brushes, self.brush_width = c.words_of(self.brush_storage), width
        self.target: records.Target = target
        first: c.i64 = 0
        while first < item_count:
            with cython.nogil:
                end: c.i64 = self.add_batch(first, item_count)
            if self.count > self.room:
                self.reserve(self.count + (self.count >> 3))
                continue
            workers: c.i64 = self.threads if self.area > paints.THREADED_AREA else 1
            # As few bands as fit the cache and share out evenly, since each crossing costs a visit.
            rows: c.i64 = min(max(paints.BAND_AREA // width, paints.ROWS // 2), paints.ROWS)
            bands: c.i64 = -(-height // (rows * workers)) * workers
            self.band_rows = max(-(-height // bands), 16)
            self.culls = 2 * self.hiding_area > width * height
            threads.run(self, -(-height // self.band_rows) if self.count else 0, workers)
            first = end
            if first < item_count:
                c.handle_signals()

    def add_batch(self, item: c.i64, item_count: c.i64) -> c.i64:
        self.count = self.area = self.hiding_area = 0
        self.paint_number = -1
        while item < item_count and self.count < paints.MOST_PIECES:
            self.add(item)
            item += 1
        return item

    def run(self, part: c.i64, worker: c.i64) -> None:
        clip: records.Edges = self.target.clip
        top: c.i64 = clip.top + part * self.band_rows
        band: records.Target = brush.cut_to(
            self.target, records.Edges(clip.left, top, clip.right, top + self.band_rows)
        )
        tools: records.Brush = brush.brush_in(self.brushes, self.brush_width, worker)
        numbers: c.Ints = c.ints_at(self.lists, 2 * worker * (self.room + 16))
        spans: c.Ints = c.ints_at(numbers, self.room + 16)
        end: c.i64 = self.list_crossing(top, band.clip.bottom, numbers)
        i: c.i64 = self.find_spans(band, tools, numbers, spans, end)
        while i < end and not (i & 255 == 255 and self.is_interrupted()):
            if self.pieces[numbers[i]].traits & paints.PACKED:
                self.prefetch_groups(top, numbers[min(i + 1, end - 1)], spans[min(i + 1, end - 1)])
                self.draw_packed(band, tools, numbers[i], spans[i])
                i += 1
            else:
                i += self.draw_run(band, tools, c.ints_at(numbers, i), c.ints_at(spans, i), end - i)

    def list_crossing(self, top: c.i64, bottom: c.i64, numbers: c.Ints) -> c.i64:
        tops: c.Ints = self.tops
        bottoms: c.Ints = self.bottoms
        total: c.i64 = self.count
        count: c.i64 = 0
        i: c.i64 = 0
        while i < total:
            crosses: lanes.Lanes = lanes.both(
                lanes.less(lanes.load_ints(tops, i), lanes.splat(bottom)),
                lanes.less(lanes.splat(top), lanes.load_ints(bottoms, i)),
            )
            chosen: c.u64 = lanes.first_bits(lanes.to_bits(crosses), total - i)
            count = lanes.append(numbers, count, i, chosen)
            i += lanes.WIDTH
        return count

    def find_spans(
        self, band: records.Target, tools: records.Brush, numbers: c.Ints, spans: c.Ints, end: c.i64
    ) -> c.i64:
        """Keep the pieces that show, at the end of the list, and return where they start.

        A span is the first row of the band that shows, plus 256 times the row after the last.
        """
        i: c.i64
        clip: records.Edges = band.clip
        start: c.i64 = end
        if self.culls:
            occlusion.clear(tools.covered, clip.right - clip.left)
        for i in range(end - 1, -1, -1):
            paints.prefetch_piece(self.pieces, numbers[max(i - 6, 0)])
            number: c.i64 = numbers[i]
            piece: paints.Piece = self.pieces[number]
            top: c.i64 = max(piece.top, clip.top)
            rows: c.i64 = min(piece.bottom, clip.bottom) - top
            skipped: c.i64 = top - piece.top if piece.traits & paints.PACKED else 0
            seen: c.u64 = c.low_bits(rows)
            if self.culls:
                self.prefetch_cover(clip.top, numbers[max(i - 2, 0)])
                x: c.i64 = piece.left - clip.left
                seen = occlusion.expose(
                    tools.covered,
                    x,
                    top - clip.top,
                    rows,
                    c.words_at(piece.cover, skipped),
                    c.low_bits(piece.right - piece.left) & ~c.low_bits(max(-x, 0)),
                    piece.traits == paints.PACKED + paints.HIDES,
                    tools.words,
                )
            first: c.i64 = c.lowest_bit(seen | c.shift_left(1, 63))
            last: c.i64 = c.highest_bit(seen | 1)
            c.prefetch_ints(piece.starts, skipped + first)
            c.prefetch_ints(piece.starts, skipped + last + 1)
            paints.prefetch_decal(piece.decal)
            numbers[start - 1] = number
            spans[start - 1] = 257 * (top - clip.top) + first + 256 * (last + 1)
            start -= seen != 0
        return start

    def prefetch_cover(self, band_top: c.i64, number: c.i64) -> None:
        line: c.i64
        row: c.i64 = max(band_top - self.pieces[number].top, 0)
        for line in range(6):
            c.prefetch_words(self.pieces[number].cover, row + 8 * line)

    def prefetch_groups(self, band_top: c.i64, number: c.i64, span: c.i64) -> None:
        """Ask for a piece's first lines, since art outgrows the caches."""
        line: c.i64
        piece: paints.Piece = self.pieces[number]
        if piece.traits & paints.PACKED:
            first: c.i64 = piece.starts[band_top + (span & 255) - piece.top]
            for line in range(10):
                c.prefetch_words(piece.decal[0].block, 4 * first + 8 * line)
            for line in range(3):
                c.prefetch_pixels(piece.decal[0].spots, first + 16 * line)

    def draw_packed(
        self, band: records.Target, tools: records.Brush, number: c.i64, span: c.i64
    ) -> None:
        piece: paints.Piece = self.pieces[number]
        first: c.i64 = piece.starts[band.clip.top + (span & 255) - piece.top]
        count: c.i64 = piece.starts[band.clip.top + (span >> 8) - piece.top] - first
        brush.draw_groups(
            band,
            self.paint_table[piece.paint],
            piece.decal,
            first,
            count,
            piece.x,
            piece.y,
            tools.tile,
        )

    def draw_run(
        self, band: records.Target, tools: records.Brush, numbers: c.Ints, spans: c.Ints, end: c.i64
    ) -> c.i64:
        """Draw some unpacked pieces from the start of a list, and count them.

        Sampling is slow, so a pile of cut-outs is drawn from the front, each where it still shows.
        """
        i: c.i64
        count: c.i64 = 0
        while count < end and self.pieces[numbers[count]].traits == paints.HIDES:
            count += 1
        is_behind: c.flag = count >= paints.SHORTEST_RUN
        if is_behind:
            occlusion.clear(tools.covered, band.clip.right - band.clip.left)
        count = max(count, 1)
        for i in range(count):
            place: c.i64 = count - 1 - i if is_behind else i
            piece: paints.Piece = self.pieces[numbers[place]]
            top: c.i64 = band.clip.top + (spans[place] & 255)
            bottom: c.i64 = band.clip.top + (spans[place] >> 8)
            area: records.Edges = records.Edges(piece.left, top, piece.right, bottom)
            self.draw_unpacked(band, area, piece, tools, is_behind)
            if i & 63 == 63 and self.is_interrupted():
                return end
        return count
