"""Draws many sprites in bands of rows, which stay in the cache and need no locks between threads.

Sprites are cut into pieces. A band goes through those that cross it from the front, to find the
rows that nothing opaque hides, and then draws these rows from the back.
"""

from __future__ import annotations

from . import brush, c, lanes, occlusion, queues, records, threads
from . import paint_records as paints


def list_crossing(queue: queues.Queue, top: c.i64, bottom: c.i64) -> c.i64:
    tops: c.Ints = queue.tops
    bottoms: c.Ints = queue.bottoms
    total: c.i64 = queue.count
    count: c.i64 = 0
    i: c.i64 = 0
    while i < total:
        crosses: lanes.Lanes = lanes.both(
            lanes.less(lanes.load_ints(tops, i), lanes.splat(bottom)),
            lanes.less(lanes.splat(top), lanes.load_ints(bottoms, i)),
        )
        chosen: c.u64 = lanes.first_bits(lanes.to_bits(crosses), total - i)
        count = lanes.append(queue.numbers, count, i, chosen)
        i += lanes.WIDTH
    return count


def find_spans(queue: queues.Queue, band: records.Target, end: c.i64) -> c.i64:
    """Keep the pieces that show, at the end of the list, and return where they start.

    A span is the first row of the band that shows, plus 256 times the row after the last.
    """
    i: c.i64
    clip: records.Edges = band.clip
    numbers: c.Ints = queue.numbers
    start: c.i64 = end
    culls: c.flag = 2 * queue.hiding_area > paints.area_of(queue.clip)
    if culls:
        occlusion.clear(queue.brush.covered, clip.right - clip.left)
    for i in range(end - 1, -1, -1):
        paints.prefetch_piece(queue.pieces, numbers[max(i - 6, 0)])
        number: c.i64 = numbers[i]
        piece: paints.Piece = queue.pieces[number]
        top: c.i64 = max(piece.top, clip.top)
        rows: c.i64 = min(piece.bottom, clip.bottom) - top
        skipped: c.i64 = top - piece.top if piece.traits & paints.PACKED else 0
        seen: c.u64 = c.low_bits(rows)
        if culls:
            prefetch_cover(queue, clip.top, numbers[max(i - 2, 0)])
            x: c.i64 = piece.left - clip.left
            seen = occlusion.expose(
                queue.brush.covered,
                x,
                top - clip.top,
                rows,
                c.words_at(piece.cover, skipped),
                c.low_bits(piece.right - piece.left) & ~c.low_bits(max(-x, 0)),
                piece.traits == paints.PACKED + paints.HIDES,
                queue.brush.words,
            )
        first: c.i64 = c.lowest_bit(seen | c.shift_left(1, 63))
        last: c.i64 = c.highest_bit(seen | 1)
        c.prefetch_ints(piece.starts, skipped + first)
        c.prefetch_ints(piece.starts, skipped + last + 1)
        paints.prefetch_decal(piece.decal)
        numbers[start - 1] = number
        queue.spans[start - 1] = 257 * (top - clip.top) + first + 256 * (last + 1)
        start -= seen != 0
    return start


def prefetch_cover(queue: queues.Queue, band_top: c.i64, number: c.i64) -> None:
    line: c.i64
    row: c.i64 = max(band_top - queue.pieces[number].top, 0)
    for line in range(6):
        c.prefetch_words(queue.pieces[number].cover, row + 8 * line)


def prefetch_groups(queue: queues.Queue, band_top: c.i64, number: c.i64, span: c.i64) -> None:
    """Ask for a piece's first lines, since art outgrows the caches."""
    line: c.i64
    piece: paints.Piece = queue.pieces[number]
    if piece.traits & paints.PACKED:
        first: c.i64 = piece.starts[band_top + (span & 255) - piece.top]
        for line in range(10):
            c.prefetch_words(piece.decal[0].block, 4 * first + 8 * line)
        for line in range(3):
            c.prefetch_pixels(piece.decal[0].spots, first + 16 * line)


class Bands(threads.Job):
    """A subclass numbers its items from back to front, and gives `add` and `draw_unpacked`."""

    def __init__(self, thread_count: c.i64) -> None:
        # Each thread cuts up the whole scene and keeps the pieces, so more would only cost memory.
        self.threads = min(thread_count, 16)
        self.queue = queues.Queue(0, 0, None)
        self.queue_count, self.batch = 1, 0

    def add(self, item: c.i64, queue: queues.Queue) -> None:
        """Add an item's sprites to a queue. Several threads may ask at once."""

    def draw_unpacked(
        self,
        band: records.Target,
        area: records.Edges,
        piece: paints.Piece,
        paint: records.Paint,
        tools: records.Brush,
        is_behind: c.flag,
    ) -> None:
        """Draw an area of a piece that has no decal, as `brush.draw_sampled` does."""

    def reserve(self, room: c.i64, width: c.i64, count: c.i64) -> None:
        if room <= self.queue.room and width <= self.queue.width and count <= self.queue_count:
            return
        room, width = max(room + (room >> 3), self.queue.room), max(width, self.queue.width)
        count = max(count, self.queue_count)
        queue: queues.Queue = queues.Queue(room, width, None)
        for _ in range(1, count):
            queue = queues.Queue(room, width, queue)
        self.queue, self.queue_count = queue, count

    def paint(self, target: records.Target, item_count: c.i64) -> None:
        if records.is_empty(target.clip):
            return
        width: c.i64 = target.clip.right - target.clip.left
        height: c.i64 = target.clip.bottom - target.clip.top
        self.target: records.Target = target
        self.first, self.item_count = 0, item_count
        self.needed = min(item_count, paints.MOST_PIECES)
        while self.first < item_count:
            self.batch += 1
            self.reserve(self.needed, width, 1)
            workers: c.i64 = self.threads
            if item_count < paints.THREADED_ITEMS:
                self.fill(self.queue)
                if self.queue.area < paints.THREADED_AREA:
                    workers = 1
            # As few bands as fit the cache and share out evenly, since each crossing costs a visit.
            rows: c.i64 = min(max(paints.BAND_AREA // width, paints.ROWS // 2), paints.ROWS)
            bands: c.i64 = -(-height // (rows * workers)) * workers
            self.band_rows = max(-(-height // bands), 16)
            bands = -(-height // self.band_rows)
            self.reserve(0, width, min(workers, bands))
            threads.run(self, bands, workers)
            if self.needed <= self.queue.room:
                self.first = self.end
                c.handle_signals()

    def fill(self, queue: queues.Queue) -> None:
        """Queue as many items as make a batch. Every thread comes to the same end."""
        queue.start(self.batch, self.target.clip)
        item: c.i64 = self.first
        while item < self.item_count and queue.count < paints.MOST_PIECES:
            self.add(item, queue)
            item += 1
        self.end, self.needed = item, queue.count

    def run(self, part: c.i64, worker: c.i64) -> None:
        self.run_from(self.queue, part, worker)

    def run_from(self, queue: queues.Queue, part: c.i64, distance: c.i64) -> None:
        if distance:
            self.run_from(queue.following, part, distance - 1)
            return
        if queue.batch != self.batch:
            self.fill(queue)
        if queue.count > queue.room:
            return
        clip: records.Edges = self.target.clip
        top: c.i64 = clip.top + part * self.band_rows
        band: records.Target = brush.cut_to(
            self.target, records.Edges(clip.left, top, clip.right, top + self.band_rows)
        )
        end: c.i64 = list_crossing(queue, top, band.clip.bottom)
        i: c.i64 = find_spans(queue, band, end)
        while i < end and not (i & 255 == 255 and self.is_interrupted()):
            if queue.pieces[queue.numbers[i]].traits & paints.PACKED:
                following: c.i64 = min(i + 1, end - 1)
                prefetch_groups(queue, top, queue.numbers[following], queue.spans[following])
                self.draw_packed(queue, top, queue.numbers[i], queue.spans[i])
                i += 1
            else:
                i = self.draw_run(queue, band, i, end)

    def draw_packed(self, queue: queues.Queue, band_top: c.i64, number: c.i64, span: c.i64) -> None:
        piece: paints.Piece = queue.pieces[number]
        first: c.i64 = piece.starts[band_top + (span & 255) - piece.top]
        brush.draw_groups(
            self.target,
            queue.paint_table[piece.paint],
            piece.decal,
            first,
            piece.starts[band_top + (span >> 8) - piece.top] - first,
            piece.x,
            piece.y,
            queue.brush.tile,
        )

    def draw_run(
        self, queue: queues.Queue, band: records.Target, start: c.i64, end: c.i64
    ) -> c.i64:
        """Draw some unpacked pieces from a place in the band's list, and return the next place.

        Sampling is slow, so a pile of cut-outs is drawn from the front, each where it still shows.
        """
        i: c.i64
        stop: c.i64 = start
        while stop < end and queue.pieces[queue.numbers[stop]].traits == paints.HIDES:
            stop += 1
        is_behind: c.flag = stop - start >= paints.SHORTEST_RUN
        if is_behind:
            occlusion.clear(queue.brush.covered, band.clip.right - band.clip.left)
        stop = max(stop, start + 1)
        for i in range(stop - start):
            place: c.i64 = stop - 1 - i if is_behind else start + i
            piece: paints.Piece = queue.pieces[queue.numbers[place]]
            top: c.i64 = band.clip.top + (queue.spans[place] & 255)
            bottom: c.i64 = band.clip.top + (queue.spans[place] >> 8)
            area: records.Edges = records.Edges(piece.left, top, piece.right, bottom)
            paint: records.Paint = queue.paint_table[piece.paint]
            self.draw_unpacked(band, area, piece, paint, queue.brush, is_behind)
            if i & 63 == 63 and self.is_interrupted():
                return end
        return stop
