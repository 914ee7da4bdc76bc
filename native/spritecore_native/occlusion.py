"""One bit for each pixel of a band, set where something opaque is in front.

The bits lie in strips of 64 columns, COVERED_PITCH words apart, from 64 columns left of the band.
"""

from __future__ import annotations

from . import c, lanes
from . import paint_records as paints


def words_for(width: c.i64) -> c.i64:
    return paints.COVERED_PITCH * ((width >> 6) + 3)


def clear(covered: c.Words, width: c.i64) -> None:
    i: c.i64
    for i in range(words_for(width)):
        covered[i] = 0


def expose(
    covered: c.Words,
    x: c.i64,
    y: c.i64,
    rows: c.i64,
    words: c.Words,
    inside: c.u64,
    covers: c.flag,
    out: c.Words,
) -> c.u64:
    """Find the pixels of a strip at (x, y) that nothing covers, and return which rows have any.

    The strip's pixels are the `inside` bits of its words. `covers` marks them as covered. The last
    step may read and write a few words more. If it covers, those must be 0 or lie below the band.
    """
    shift: c.i64 = x & 63
    low: c.i64 = ((x >> 6) + 1) * paints.COVERED_PITCH + y
    high: c.i64 = low + paints.COVERED_PITCH
    marked: lanes.Rows = lanes.splat_rows(inside if covers else 0)
    seen: c.u64 = 0
    row: c.i64 = 0
    while row < rows:
        own: lanes.Rows = lanes.load_rows(words, row)
        first: lanes.Rows = lanes.load_rows(covered, low + row)
        second: lanes.Rows = lanes.load_rows(covered, high + row)
        hidden: lanes.Rows = lanes.rows_either(
            lanes.rows_right(first, shift), lanes.rows_left(second, 64 - shift)
        )
        shown: lanes.Rows = lanes.rows_without(
            lanes.rows_both(own, lanes.splat_rows(inside)), hidden
        )
        own = lanes.rows_both(own, marked)
        lanes.store_rows(covered, low + row, lanes.rows_either(first, lanes.rows_left(own, shift)))
        lanes.store_rows(
            covered, high + row, lanes.rows_either(second, lanes.rows_right(own, 64 - shift))
        )
        lanes.store_rows(out, row, shown)
        seen |= lanes.filled_rows(shown) << row
        row += lanes.DEPTH
    return seen & c.low_bits(rows)
