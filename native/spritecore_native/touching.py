"""Sifts a batch of overlapping boxes for the pairs whose pixels touch.

A pair that does not is marked by a negative first. `gathering` says what the entries' extras are.
"""

from __future__ import annotations

from . import actors, bits, c, figure_records, figures, lanes, records, shapes


def keep_touching(
    table: actors.Actors,
    entries: records.Entries,
    posed: figure_records.Figures,
    batch: records.Batch,
    count: c.i64,
) -> c.i64:
    i: c.i64
    looks: records.Looks = table.library.looks
    doubts: c.i64 = glance(looks, entries, posed, batch, count)
    for i in range(doubts):
        a: c.i64 = batch.firsts[batch.spare[i]]
        b: c.i64 = batch.seconds[batch.spare[i]]
        touches: c.flag
        if entries.extras[a] | entries.extras[b] >= 0:
            touches = bits.overlap(
                looks[entries.extras[a]].solid,
                looks[entries.extras[b]].solid,
                entries.lefts[b] - entries.lefts[a],
                entries.tops[b] - entries.tops[a],
            )
        elif entries.extras[a] == -1 or entries.extras[b] == -1:
            touches = shapes.touches(table, entries.rows[a], entries.rows[b])
        else:
            touches = figures.touch(
                figure_at(table, entries, posed, a), figure_at(table, entries, posed, b)
            )
        batch.firsts[batch.spare[i]] = a if touches else -1
    return drop_marked(batch, count)


def figure_at(
    table: actors.Actors, entries: records.Entries, posed: figure_records.Figures, i: c.i64
) -> figure_records.Figure:
    look: c.i64 = entries.extras[i]
    if look < 0:
        return posed[-2 - look]
    one: c.i64 = c.shift_left(1, 32)
    solid: records.Bits = table.library.looks[look].solid
    cuts: c.Ints = c.ints_at(table.library.cuts, 4 * look)
    return figure_records.Figure(
        solid, records.box_of(entries, i), one >> 1, one, 0, one >> 1, 0, one, cuts
    )


def glance(
    looks: records.Looks,
    entries: records.Entries,
    posed: figure_records.Figures,
    batch: records.Batch,
    count: c.i64,
) -> c.i64:
    """Try the middle rows of each overlap, and list in `spare` the pairs that this leaves in doubt.

    Most pairs that touch do so there, and with no branch to predict, many are fetched at once.
    """
    i: c.i64
    doubts: c.i64 = 0
    for i in range(count):
        a: c.i64 = batch.firsts[i]
        b: c.i64 = batch.seconds[i]
        swap: c.i64 = (a ^ b) & -c.wrap32(entries.lefts[b] < entries.lefts[a])
        a, b = a ^ swap, b ^ swap
        batch.spare[doubts] = i
        if entries.extras[a] | entries.extras[b] < 0:
            figure_records.prefetch_figure(posed, max(-2 - entries.extras[a], 0))
            figure_records.prefetch_figure(posed, max(-2 - entries.extras[b], 0))
            doubts += 1
            continue
        dx: c.i64 = entries.lefts[b] - entries.lefts[a]
        top: c.i64 = max(entries.tops[a], entries.tops[b])
        spare_rows: c.i64 = min(entries.bottoms[a], entries.bottoms[b]) - top - lanes.ROWS
        top += max(spare_rows, 0) >> 1
        ours: records.Bits = looks[entries.extras[a]].solid
        theirs: records.Bits = looks[entries.extras[b]].solid
        words: c.Words = c.words_at(ours.words, (dx >> 6) * ours.pitch + top - entries.tops[a])
        spills: c.i64 = (dx | 63) + 1 < ours.width
        misses: c.i64 = not lanes.rows_meet(
            words,
            c.words_at(words, ours.pitch & -spills),
            dx & 63,
            64 - (dx & 63 & -spills),
            c.words_at(theirs.words, top - entries.tops[b]),
        )
        has_more: c.i64 = (spare_rows > 0) | (min(ours.width - dx, theirs.width) > 64)
        doubts += misses & has_more
        batch.firsts[i] |= -(misses & ~has_more)
    return doubts


def drop_marked(batch: records.Batch, count: c.i64) -> c.i64:
    kept: c.i64 = 0
    i: c.i64 = 0
    while i < count:
        firsts: lanes.Lanes = lanes.load_ints(batch.firsts, i)
        hits: c.u64 = lanes.first_bits(~lanes.to_bits(firsts), count - i)
        lanes.store_packed(batch.seconds, kept, lanes.load_ints(batch.seconds, i), hits)
        lanes.store_packed(batch.firsts, kept, firsts, hits)
        kept += c.popcount(hits)
        i += lanes.WIDTH
    return kept
