"""Lists the runs of a grid's entries that boxes may overlap.

A list of runs is three columns, `search.RUN_ROOM` apart: a box's tag, a start and an end.
"""

from __future__ import annotations

from . import c, lanes, records, search

FARTHEST = 0x7FFF_FFFF


def add(
    runs: c.Ints,
    count: c.i64,
    tags: lanes.Lanes,
    starts: lanes.Lanes,
    ends: lanes.Lanes,
    wanted: lanes.Lanes,
) -> c.i64:
    kept: c.u64 = lanes.to_bits(lanes.both(wanted, lanes.less(starts, ends)))
    lanes.store_packed(runs, count, tags, kept)
    lanes.store_packed(runs, search.RUN_ROOM + count, starts, kept)
    lanes.store_packed(runs, 2 * search.RUN_ROOM + count, ends, kept)
    return count + c.popcount(kept)


def add_one(runs: c.Ints, count: c.i64, tag: c.i64, start: c.i64, end: c.i64) -> c.flag:
    """Write a run after those listed, and say whether it is worth counting."""
    runs[count], runs[search.RUN_ROOM + count] = tag, start
    runs[2 * search.RUN_ROOM + count] = end
    return start < end


def shorten(runs: c.Ints, count: c.i64, length: c.i64) -> c.i64:
    """Take some entries off the front of every run, and return how many runs are left."""
    left: c.i64 = 0
    i: c.i64 = 0
    while i < count:
        left = add(
            runs,
            left,
            lanes.load_ints(runs, i),
            lanes.add(lanes.load_ints(runs, search.RUN_ROOM + i), lanes.splat(length)),
            lanes.load_ints(runs, 2 * search.RUN_ROOM + i),
            lanes.less(lanes.counting(i), lanes.splat(count)),
        )
        i += lanes.WIDTH
    return left


def cells_of(places: lanes.Lanes, origin: c.i64, shift: c.i64) -> lanes.Lanes:
    """The columns or bands that coordinates fall in."""
    return lanes.shift_right(lanes.subtract(places, lanes.splat(origin)), shift)


def list_beside(
    cells: records.Grid,
    entries: records.Entries,
    start: c.i64,
    end: c.i64,
    skipped: c.i64,
    runs: c.Ints,
    ends: c.Ints,
) -> c.i64:
    """For some of a grid's own entries, those after them in their band, but for the first few.

    `ends` gets the end of every run, listed or not, and 0 in any lane past the last.
    """
    count: c.i64 = 0
    i: c.i64 = start
    while i < end:
        wanted: lanes.Lanes = lanes.less(lanes.counting(i), lanes.splat(end))
        band: lanes.Lanes = cells_of(lanes.load_ints(entries.tops, i), cells.top, cells.y_shift)
        key: lanes.Lanes = lanes.add(
            lanes.multiply(band, lanes.splat(cells.stride)),
            cells_of(lanes.load_ints(entries.rights, i), cells.left + 1, cells.x_shift),
        )
        past: lanes.Lanes = lanes.gather_ints(c.ints_at(cells.starts, 1), key, wanted)
        lanes.store_ints(ends, i - start, past)
        count = add(runs, count, lanes.counting(i), lanes.counting(i + 1 + skipped), past, wanted)
        i += lanes.WIDTH
    return count


def list_below(
    cells: records.Grid,
    entries: records.Entries,
    start: c.i64,
    end: c.i64,
    runs: c.Ints,
    count: c.i64,
) -> c.i64:
    """Add, for those of a grid's own entries that reach into the next band, their runs there."""
    first: c.i64 = count
    while start < end:
        band: lanes.Lanes = cells_of(lanes.load_ints(entries.tops, start), cells.top, cells.y_shift)
        last: lanes.Lanes = cells_of(
            lanes.load_ints(entries.bottoms, start), cells.top + 1, cells.y_shift
        )
        key: lanes.Lanes = lanes.multiply(last, lanes.splat(cells.stride))
        left: lanes.Lanes = cells_of(
            lanes.load_ints(entries.lefts, start), cells.left + cells.widest - 1, cells.x_shift
        )
        right: lanes.Lanes = cells_of(
            lanes.load_ints(entries.rights, start), cells.left + 1, cells.x_shift
        )
        wanted: lanes.Lanes = lanes.both(
            lanes.less(lanes.counting(start), lanes.splat(end)), lanes.less(band, last)
        )
        right = lanes.add(lanes.add(key, right), lanes.splat(1))
        count = add(runs, count, lanes.counting(start), lanes.add(key, left), right, wanted)
        start += lanes.WIDTH
    return look_up(cells.starts, runs, first, count)


def look_up(starts: c.Ints, runs: c.Ints, first: c.i64, count: c.i64) -> c.i64:
    """Turn the runs from `first` on from runs of keys into runs of entries."""
    i: c.i64
    firsts: c.Ints = c.ints_at(runs, search.RUN_ROOM)
    pasts: c.Ints = c.ints_at(firsts, search.RUN_ROOM)
    for i in range(first, count):
        firsts[i], pasts[i] = starts[firsts[i]], starts[pasts[i]]
    return count


def list_wrapped(
    cells: records.Grid,
    entries: records.Entries,
    start: c.i64,
    end: c.i64,
    runs: c.Ints,
) -> c.i64:
    """`list_beside` and `list_below` where keys wrap round. Cells near a box never share a key."""
    i: c.i64
    count: c.i64 = 0
    for i in range(start, end):
        box: records.Edges = records.box_of(entries, i)
        band: c.i64 = (box.top - cells.top) >> cells.y_shift
        column: c.i64 = (box.left - cells.left) >> cells.x_shift
        key: c.i64 = c.remainder(band * cells.stride + column, cells.size)
        after: c.i64 = ((box.right - 1 - cells.left) >> cells.x_shift) - column + 1
        count = add_wrapped(cells, runs, count, i, i + 1, key + after, True)
        before: c.i64 = column - ((box.left - cells.widest + 1 - cells.left) >> cells.x_shift)
        key += cells.stride - before
        key -= cells.size if key >= cells.size else 0
        is_low: c.flag = (box.bottom - 1 - cells.top) >> cells.y_shift > band
        count = add_wrapped(cells, runs, count, i, cells.starts[key], key + before + after, is_low)
    return count


def add_wrapped(
    cells: records.Grid,
    runs: c.Ints,
    count: c.i64,
    tag: c.i64,
    start: c.i64,
    past: c.i64,
    is_wanted: c.flag,
) -> c.i64:
    """Add the entries from a position up to a key. Past the last key, they are two runs."""
    if past > cells.size:
        count += add_one(runs, count, tag, cells.start, cells.starts[past - cells.size]) & is_wanted
        past = cells.size
    return count + (add_one(runs, count, tag, start, cells.starts[past]) & is_wanted)


def tallest_listed(cells: records.Grid) -> c.i64:
    """The height of the tallest box that `list_near` serves. It meets at most four bands."""
    bands: c.i64 = 0 if cells.wraps else 2
    return min(bands << cells.y_shift, FARTHEST)


def list_near(
    cells: records.Grid, boxes: records.Entries, start: c.i64, end: c.i64, runs: c.Ints
) -> c.i64:
    """For boxes from anywhere, their runs in each band. Tall and empty boxes get none."""
    depth: c.i64
    # Every entry lies in this.
    left: c.i64 = cells.left + cells.widest
    right: c.i64 = min(cells.left + (cells.columns << cells.x_shift), FARTHEST)
    last_top: c.i64 = min(cells.top + (cells.bands << cells.y_shift), FARTHEST)
    bottom: c.i64 = min(last_top + cells.tallest, FARTHEST)
    count: c.i64 = 0
    for depth in range(4):
        deeper: lanes.Lanes = lanes.splat(0)
        i: c.i64 = start
        while i < end:
            box: lanes.Four = lanes.Four(
                lanes.most(lanes.load_ints(boxes.lefts, i), lanes.splat(left)),
                lanes.most(lanes.load_ints(boxes.tops, i), lanes.splat(cells.top)),
                lanes.least(lanes.load_ints(boxes.rights, i), lanes.splat(right)),
                lanes.least(lanes.load_ints(boxes.bottoms, i), lanes.splat(bottom)),
            )
            height: lanes.Lanes = lanes.subtract(
                lanes.load_ints(boxes.bottoms, i), lanes.load_ints(boxes.tops, i)
            )
            wanted: lanes.Lanes = lanes.without(
                lanes.both(lanes.less(box.first, box.third), lanes.less(box.second, box.fourth)),
                lanes.less(lanes.splat(tallest_listed(cells)), height),
            )
            wanted = lanes.both(wanted, lanes.less(lanes.counting(i), lanes.splat(end)))
            top: c.i64 = cells.top + cells.tallest - 1
            band: lanes.Lanes = cells_of(
                lanes.most(box.second, lanes.splat(top)), top, cells.y_shift
            )
            band = lanes.add(band, lanes.splat(depth))
            last: lanes.Lanes = cells_of(
                lanes.least(box.fourth, lanes.splat(last_top)), cells.top + 1, cells.y_shift
            )
            deeper = lanes.either(deeper, lanes.both(wanted, lanes.less(band, last)))
            key: lanes.Lanes = lanes.multiply(band, lanes.splat(cells.stride))
            first: lanes.Lanes = lanes.add(key, cells_of(box.first, left - 1, cells.x_shift))
            key = lanes.add(key, cells_of(box.third, cells.left + 1, cells.x_shift))
            wanted = lanes.without(wanted, lanes.less(last, band))
            count = add(
                runs, count, lanes.counting(i), first, lanes.add(key, lanes.splat(1)), wanted
            )
            i += lanes.WIDTH
        if not lanes.to_bits(deeper):
            break
    return look_up(cells.starts, runs, 0, count)
