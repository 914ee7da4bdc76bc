"""Sifts a batch of overlapping boxes for the pairs whose pixels touch.

A pair that does not is marked by a negative first. `gathering` says what the entries' extras are.
"""

from __future__ import annotations

from . import actors, bits, c, figure_records, figures, grid, lanes, records, shapes, threads
from . import touch_records as columns


def keep_touching(
    job: threads.Job,
    table: actors.Actors,
    index: grid.Index,
    posed: figure_records.Figures,
    batch: records.Batch,
    count: c.i64,
) -> c.i64:
    i: c.i64
    looks: records.Looks = table.library.looks
    entries: records.Entries = index.sorted
    doubts: c.i64 = glance(looks, index.cards, batch, count)
    for i in range(doubts):
        a: c.i64 = batch.firsts[batch.spare[i]]
        b: c.i64 = batch.seconds[batch.spare[i]]
        if i & 15 == 15 and entries.bottoms[a] > entries.tops[a] + 256 and job.is_interrupted():
            return 0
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
            soon: c.i64 = batch.spare[min(i + 4, doubts - 1)]
            figure_records.prefetch_figure(posed, max(-2 - entries.extras[batch.firsts[soon]], 0))
            figure_records.prefetch_figure(posed, max(-2 - entries.extras[batch.seconds[soon]], 0))
            touches = figures_touch(table, entries, posed, a, b)
        batch.firsts[batch.spare[i]] = a if touches else -1
    return drop_marked(batch, count)


def figures_touch(
    table: actors.Actors,
    entries: records.Entries,
    posed: figure_records.Figures,
    a: c.i64,
    b: c.i64,
) -> c.flag:
    """For two entries of which at least one has a figure."""
    if entries.extras[a] >= 0:
        a, b = b, a
    look: c.i64 = entries.extras[b]
    if look < 0:
        return figures.touch(posed[-2 - entries.extras[a]], posed[-2 - look])
    one: c.i64 = c.shift_left(1, 32)
    solid: records.Bits = table.library.looks[look].solid
    cuts: c.Ints = c.ints_at(table.library.cuts, 4 * look)
    plain: figure_records.Figure = figure_records.Figure(
        solid, records.box_of(entries, b), one >> 1, one, 0, one >> 1, 0, one, cuts
    )
    return figures.touch(posed[-2 - entries.extras[a]], plain)


def glance(looks: records.Looks, cards: c.Ints, batch: records.Batch, count: c.i64) -> c.i64:
    """Try the middle rows of each overlap, and list in `spare` the pairs that this leaves in doubt.

    Most pairs that touch do so there. It takes three passes, so that the one that reads the masks
    is short and has no branch to predict, and many are fetched at once.
    """
    i: c.i64
    plan: c.Ints = c.stack_ints(8 * columns.PIECE)
    for i in range(count, count + lanes.WIDTH - 1):
        batch.firsts[i] = batch.seconds[i] = 0
    doubts: c.i64 = 0
    start: c.i64 = 0
    while start < count:
        length: c.i64 = min(count - start, columns.PIECE)
        firsts: c.Ints = c.ints_at(batch.firsts, start)
        aim(cards, firsts, c.ints_at(batch.seconds, start), length, plan)
        for i in range(length):
            plan[columns.MISSES + i] = -c.wrap32(not meets(looks, c.ints_at(plan, i)))
        i = 0
        while i < length:
            misses: lanes.Lanes = lanes.load_ints(plan, columns.MISSES + i)
            has_more: lanes.Lanes = lanes.load_ints(plan, columns.HAS_MORE + i)
            marked: lanes.Lanes = lanes.either(
                lanes.load_ints(firsts, i), lanes.without(misses, has_more)
            )
            lanes.store_ints(firsts, i, marked)
            doubtful: c.u64 = lanes.first_bits(
                lanes.to_bits(lanes.both(misses, has_more)), length - i
            )
            doubts = lanes.append(batch.spare, doubts, start + i, doubtful)
            i += lanes.WIDTH
        start += columns.PIECE
    return doubts


def aim(cards: c.Ints, firsts: c.Ints, seconds: c.Ints, count: c.i64, plan: c.Ints) -> None:
    """Say where to look in the masks of each pair. `a` is the one that begins further left."""
    i: c.i64 = 0
    zero: lanes.Lanes = lanes.splat(0)
    while i < count:
        one: lanes.Four = lanes.load_fours(cards, firsts, i)
        other: lanes.Four = lanes.load_fours(cards, seconds, i)
        swaps: lanes.Lanes = lanes.less(other.first, one.first)
        a: lanes.Four = choose(swaps, other, one)
        b: lanes.Four = choose(swaps, one, other)
        dx: lanes.Lanes = lanes.subtract(b.first, a.first)
        top: lanes.Lanes = lanes.most(a.second, b.second)
        last_row: lanes.Lanes = lanes.least(
            lanes.add(a.second, lanes.shift_right(a.third, 16)),
            lanes.add(b.second, lanes.shift_right(b.third, 16)),
        )
        spare_rows: lanes.Lanes = lanes.subtract(
            last_row, lanes.add(top, lanes.splat(lanes.ROWS - 1))
        )
        top = lanes.add(top, lanes.shift_right(lanes.most(spare_rows, zero), 1))
        a_last: lanes.Lanes = lanes.both(a.third, lanes.splat(0xFFFF))
        b_last: lanes.Lanes = lanes.both(b.third, lanes.splat(0xFFFF))
        is_wide: lanes.Lanes = lanes.less(
            lanes.splat(63), lanes.least(lanes.subtract(a_last, dx), b_last)
        )
        is_complex: lanes.Lanes = lanes.less(lanes.either(a.fourth, b.fourth), zero)
        lanes.store_ints(plan, columns.A_LOOK + i, lanes.either(a.fourth, is_complex))
        lanes.store_ints(plan, columns.B_LOOK + i, b.fourth)
        lanes.store_ints(plan, columns.A_ROW + i, lanes.subtract(top, a.second))
        lanes.store_ints(plan, columns.B_ROW + i, lanes.subtract(top, b.second))
        lanes.store_ints(plan, columns.DX + i, dx)
        lanes.store_ints(
            plan, columns.SPILLS + i, lanes.less(lanes.either(dx, lanes.splat(63)), a_last)
        )
        has_more: lanes.Lanes = lanes.either(lanes.less(zero, spare_rows), is_wide)
        lanes.store_ints(plan, columns.HAS_MORE + i, lanes.either(has_more, is_complex))
        i += lanes.WIDTH


def choose(chosen: lanes.Lanes, a: lanes.Four, b: lanes.Four) -> lanes.Four:
    return lanes.Four(
        lanes.choose(chosen, a.first, b.first),
        lanes.choose(chosen, a.second, b.second),
        lanes.choose(chosen, a.third, b.third),
        lanes.choose(chosen, a.fourth, b.fourth),
    )


def meets(looks: records.Looks, plan: c.Ints) -> c.flag:
    if plan[columns.A_LOOK] < 0:
        return False
    ours: records.Bits = looks[plan[columns.A_LOOK]].solid
    dx: c.i64 = plan[columns.DX]
    spills: c.i64 = plan[columns.SPILLS]
    low: c.Words = c.words_at(ours.words, (dx >> 6) * ours.pitch + plan[columns.A_ROW])
    theirs: c.Words = c.words_at(looks[plan[columns.B_LOOK]].solid.words, plan[columns.B_ROW])
    return lanes.rows_meet(
        low, c.words_at(low, ours.pitch & spills), dx & 63, 64 - (dx & 63 & spills), theirs
    )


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
