"""Compares one list of pairs with another."""

from __future__ import annotations

import numpy as np

from . import c

try:
    import cython
except ImportError:
    from . import c as cython

# What `compare` finds each pair to be.
ALONE, SHARED, REPEATED = 0, 1, 2


def slot_of(slots: c.Ints, size: c.i64, pairs: c.Longs, i: c.i64) -> c.i64:
    """Where a pair is in a hash table of positions, or where it would go."""
    first: c.i64 = pairs[2 * i]
    second: c.i64 = pairs[2 * i + 1]
    slot: c.i64 = ((first & 0x7FFFFFFF) * 0x5851F42D + (second & 0x7FFFFFFF) * 0x2545F491) >> 8 & (
        size - 1
    )
    while slots[slot] >= 0 and (
        pairs[2 * slots[slot]] != first or pairs[2 * slots[slot] + 1] != second
    ):
        slot = (slot + 1) & (size - 1)
    return slot


def compare(old: c.Array, new: c.Array) -> tuple[c.Array, c.Array]:
    """A verdict on each pair of two (n, 2) int64 arrays. `old` has no repeats."""
    i: c.i64
    both = np.concatenate([old, new])
    old_count: c.i64 = len(old)
    count: c.i64 = len(both)
    size: c.i64 = c.shift_left(4, c.highest_bit(count + 1))
    table, result = np.full(size, -1, np.int32), np.zeros(count, np.uint8)
    pairs: c.Longs = c.longs_of(both)
    slots: c.Ints = c.ints_of(table)
    verdicts: c.Bytes = c.bytes_of(result)
    shared: c.i64 = SHARED
    repeated: c.i64 = REPEATED
    with cython.nogil:
        for i in range(count):
            slot: c.i64 = slot_of(slots, size, pairs, i)
            if slots[slot] >= old_count:
                verdicts[i] = repeated
            elif slots[slot] >= 0:
                verdicts[i] = verdicts[slots[slot]] = shared
            slots[slot] = i
    return result[:old_count], result[old_count:]
