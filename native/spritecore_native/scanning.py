"""Compares boxes with the entries of a spatial index, and batches those that overlap."""

from __future__ import annotations

from . import c, lanes, records, runs, search

# So many of the entries after each one are tested without asking whether they are candidates.
NEIGHBOURS = 4


class Scanner(search.Search):
    def sweep(self, cells: records.Grid, start: c.i64, end: c.i64, batch: records.Batch) -> c.i64:
        """Pair each of a grid's entries from start to end with the later ones that it overlaps."""
        offset: c.i64
        entries: records.Entries = self.index.sorted
        count: c.i64 = 0
        run_count: c.i64
        if cells.wraps:
            run_count = runs.list_wrapped(cells, entries, start, end, batch.runs)
        else:
            run_count = runs.list_beside(
                cells, entries, start, end, NEIGHBOURS, batch.runs, batch.spare
            )
            if cells.bands > 1:
                run_count = runs.list_below(cells, entries, start, end, batch.runs, run_count)
            for offset in range(1, NEIGHBOURS + 1):
                count = scan_neighbours(entries, start, end, offset, batch, count)
        return self.scan_runs(entries, run_count, batch, count)

    def scan_runs(
        self, boxes: records.Entries, run_count: c.i64, batch: records.Batch, count: c.i64
    ) -> c.i64:
        """Scan eight entries of every run, and again with what is left of them, until none is.

        Finishing one run before the next would cost a wrongly predicted branch for most.
        """
        i: c.i64
        entries: records.Entries = self.index.sorted
        tags: c.Ints = batch.runs
        starts: c.Ints = c.ints_at(tags, search.RUN_ROOM)
        ends: c.Ints = c.ints_at(starts, search.RUN_ROOM)
        rounds: c.i64 = 0
        while run_count and rounds < 4:
            for i in range(run_count):
                box: records.Edges = records.box_of(boxes, tags[i])
                end: c.i64 = min(ends[i], starts[i] + 8)
                count = scan(self, entries, starts[i], end, box, tags[i], batch, count)
            run_count, rounds = runs.shorten(tags, run_count, 8), rounds + 1
        for i in range(run_count):
            if not self.is_stopped:
                box = records.box_of(boxes, tags[i])
                count = scan(self, entries, starts[i], ends[i], box, tags[i], batch, count)
        return count

    def probe_many(
        self,
        cells: records.Grid,
        boxes: records.Entries,
        start: c.i64,
        end: c.i64,
        batch: records.Batch,
        count: c.i64,
    ) -> c.i64:
        """`probe` for up to `search.PART` boxes, each tagged with its position."""
        i: c.i64
        tallest: c.i64 = runs.tallest_listed(cells) if end - start > 2 else 0
        if tallest:
            run_count: c.i64 = runs.list_near(cells, boxes, start, end, batch.runs)
            count = self.scan_runs(boxes, run_count, batch, count)
        for i in range(start, end):
            if boxes.bottoms[i] - boxes.tops[i] > tallest and boxes.lefts[i] < boxes.rights[i]:
                count = self.probe(cells, records.box_of(boxes, i), i, batch, count)
        return count

    def probe(
        self,
        cells: records.Grid,
        box: records.Edges,
        tag: c.i64,
        batch: records.Batch,
        count: c.i64,
    ) -> c.i64:
        """Like `scan`, for all of a grid's entries."""
        band: c.i64
        entries: records.Entries = self.index.sorted
        span: records.Edges = cells_near(cells, box)
        columns: c.i64 = span.right - span.left
        if records.is_empty(span) or self.is_stopped:
            return count
        if probe_cost(cells, columns, span.bottom - span.top) >= cells.end - cells.start:
            return scan(self, entries, cells.start, cells.end, box, tag, batch, count)
        for band in range(span.top, span.bottom):
            key: c.i64 = band * cells.stride + span.left
            if cells.wraps:
                count = self.scan_shared(cells, band, key, columns, box, tag, batch, count)
            else:
                end: c.i64 = cells.starts[key + columns]
                count = scan(self, entries, cells.starts[key], end, box, tag, batch, count)
        return count

    def scan_shared(
        self,
        cells: records.Grid,
        band: c.i64,
        key: c.i64,
        keys: c.i64,
        box: records.Edges,
        tag: c.i64,
        batch: records.Batch,
        count: c.i64,
    ) -> c.i64:
        """Scan keys that several bands share, and keep only the entries of one band."""
        i: c.i64
        entries: records.Entries = self.index.sorted
        key = c.remainder(key, cells.size)
        while keys:
            taken: c.i64 = min(keys, cells.size - key)
            for i in range(cells.starts[key], cells.starts[key + taken]):
                batch.firsts[count], batch.seconds[count] = tag, i
                count += (
                    ((entries.tops[i] - cells.top) >> cells.y_shift == band)
                    & (entries.lefts[i] < box.right)
                    & (box.left < entries.rights[i])
                    & (entries.tops[i] < box.bottom)
                    & (box.top < entries.bottoms[i])
                )
                if count >= search.BATCH:
                    self.flush(batch.firsts, batch.part, count)
                    count = 0
            key, keys = 0, keys - taken
        return count


def boxes_at(entries: records.Entries, i: c.i64) -> lanes.Four:
    return lanes.Four(
        lanes.load_ints(entries.lefts, i),
        lanes.load_ints(entries.tops, i),
        lanes.load_ints(entries.rights, i),
        lanes.load_ints(entries.bottoms, i),
    )


def overlapping(a: lanes.Four, b: lanes.Four) -> lanes.Lanes:
    """Sets only the top bit, which is quicker on one lane. No two edges are over 2**31 apart."""
    return lanes.both(
        lanes.both(lanes.subtract(a.first, b.third), lanes.subtract(b.first, a.third)),
        lanes.both(lanes.subtract(a.second, b.fourth), lanes.subtract(b.second, a.fourth)),
    )


def scan_neighbours(
    entries: records.Entries,
    start: c.i64,
    end: c.i64,
    offset: c.i64,
    batch: records.Batch,
    count: c.i64,
) -> c.i64:
    """Test each entry against the one `offset` later, if its run reaches that far."""
    i: c.i64 = start
    while i < end:
        hits: c.u64 = lanes.to_bits(
            lanes.both(
                overlapping(boxes_at(entries, i), boxes_at(entries, i + offset)),
                lanes.subtract(lanes.counting(i + offset), lanes.load_ints(batch.spare, i - start)),
            )
        )
        lanes.append(batch.firsts, count, i, hits)
        count = lanes.append(batch.seconds, count, i + offset, hits)
        i += lanes.WIDTH
    return count


def scan(
    scanner: Scanner,
    entries: records.Entries,
    start: c.i64,
    end: c.i64,
    box: records.Edges,
    tag: c.i64,
    batch: records.Batch,
    count: c.i64,
) -> c.i64:
    """Add (tag, position) to the batch for each entry in a run that overlaps a box."""
    ours: lanes.Four = lanes.Four(
        lanes.splat(box.left), lanes.splat(box.top), lanes.splat(box.right), lanes.splat(box.bottom)
    )
    while True:
        hits: c.u64 = lanes.to_bits(overlapping(ours, boxes_at(entries, start)))
        lanes.store_ints(batch.firsts, count, lanes.splat(tag))
        count = lanes.append(batch.seconds, count, start, lanes.first_bits(hits, end - start))
        if count >= search.BATCH:
            scanner.flush(batch.firsts, batch.part, count)
            count = 0
        start += lanes.WIDTH
        if start >= end:
            return count


def cells_near(cells: records.Grid, box: records.Edges) -> records.Edges:
    """The columns and bands whose entries may overlap a box."""
    return records.Edges(
        max(box.left - cells.widest + 1 - cells.left, 0) >> cells.x_shift,
        max(box.top - cells.tallest + 1 - cells.top, 0) >> cells.y_shift,
        min(((box.right - 1 - cells.left) >> cells.x_shift) + 1, cells.columns),
        min(((box.bottom - 1 - cells.top) >> cells.y_shift) + 1, cells.bands),
    )


def probe_cost(cells: records.Grid, columns: c.i64, bands: c.i64) -> c.i64:
    """The work of looking at a block of cells, in entries that a plain scan would get through."""
    return bands * (16 + 4 * columns if cells.wraps else 16)
