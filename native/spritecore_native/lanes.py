"""The vector vocabulary of the kernels, as the interpreter runs it: on one lane.

`Lanes` holds WIDTH 32-bit values, each a number, a pixel or a choice (all bits set, or none).
Kernels step by WIDTH and never ask what it is, so one loop serves every build.
"""

import operator
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from .c import Bytes, Ints, Longs, Pixels, Words, flag, i64, shift_left, u64

Lanes: TypeAlias = int
WIDTH = 1
ROWS = 1
"""How many rows `rows_meet` reads: at most 16."""
FLAGS = 1
"""How many bytes `load_flag_bits` and `store_flag_bits` cover. It divides 64."""

_ALL = 0xFFFF_FFFF


class Four(NamedTuple):
    first: Lanes
    second: Lanes
    third: Lanes
    fourth: Lanes


def _signed(value: Lanes) -> int:
    return value - (value >> 31 << 32)


def splat(value: i64) -> Lanes:
    return value & _ALL


def load(items: Pixels, index: i64) -> Lanes:
    return items[index] & _ALL


load_ints = load_bytes = load


def store(items: Pixels, index: i64, value: Lanes) -> None:
    items[index] = value


def store_ints(items: Ints, index: i64, value: Lanes) -> None:
    items[index] = _signed(value)


def load_some(items: Pixels, index: i64, chosen: Lanes) -> Lanes:
    """Load the chosen lanes, and touch no memory for the others, which become 0."""
    return items[index] if chosen else 0


def store_some(items: Pixels, index: i64, chosen: Lanes, value: Lanes) -> None:
    if chosen:
        items[index] = value


def store_flags(items: Bytes, index: i64, chosen: Lanes) -> None:
    """Store each choice as a byte, 1 or 0."""
    items[index] = chosen & 1


def load_triples(items: Bytes, index: i64) -> Lanes:
    """Pixels of three bytes each, with an alpha of 0. It may read up to four bytes more."""
    return items[index] | items[index + 1] << 8 | items[index + 2] << 16


def load_flag_bits(items: Bytes, index: i64) -> u64:
    """A bit for each of FLAGS bytes, set if the byte is not 0."""
    return int(items[index] != 0)


def store_flag_bits(items: Bytes, index: i64, bits: u64) -> None:
    """Store each of the lowest FLAGS bits as a byte."""
    items[index] = bits & 1


def transpose(
    source: Pixels, first: i64, step: i64, target: Pixels, place: i64, pitch: i64
) -> None:
    """Copy WIDTH rows of WIDTH pixels, `step` apart, to the columns of rows `pitch` apart."""
    target[place] = source[first]


def load_evens(items: Ints, index: i64) -> Lanes:
    """The first of each of WIDTH pairs."""
    return items[index] & _ALL


def load_odds(items: Ints, index: i64) -> Lanes:
    return items[index + 1] & _ALL


def gather(items: Pixels, indices: Lanes, chosen: Lanes) -> Lanes:
    return items[indices] if chosen else 0


gather_ints = gather
gather_bytes = gather
"""The buffer needs three spare bytes at its end."""


def gather_bits(words: Words, indices: Lanes, bits: Lanes, chosen: Lanes) -> Lanes:
    """Of the chosen lanes, those where bit `bits` mod 64 of word `indices` is set."""
    return _ALL * (words[indices] >> (bits & 63) & 1) if chosen else 0


def expand_nibbles(items: Bytes, index: i64, colours: Pixels, pixels: Pixels) -> None:
    """Look up both halves of WIDTH bytes, high half first, in 16 colours. Stores at 2 * index."""
    pair = items[index]
    pixels[2 * index], pixels[2 * index + 1] = colours[pair >> 4], colours[pair & 15]


def expand_nibbles_wide(items: Bytes, count: i64, colours: Pixels, pixels: Pixels) -> i64:
    """`expand_nibbles` on the first of `count` bytes, if the CPU has AVX-512. Returns how many."""
    return 0


def ramp(start: i64, step: i64) -> Lanes:
    """The whole part of start + lane * step, both in 32.32 fixed point."""
    return (start >> 32) & _ALL


def reverse(value: Lanes) -> Lanes:
    return value


def append(items: Ints, count: i64, first: i64, bits: u64) -> i64:
    """Add first + lane to a list for each set bit, and return its length. Writes WIDTH items."""
    items[count] = first
    return count + (bits & 1)


def store_packed(items: Ints, count: i64, value: Lanes, bits: u64) -> None:
    """Store the lanes whose bits are set side by side, from item `count` on. Writes WIDTH items."""
    items[count] = _signed(value)


def counting(first: i64) -> Lanes:
    """first + lane."""
    return first & _ALL


def load_fours(items: Ints, indices: Ints, index: i64) -> Four:
    """Rows of a table with four columns, one for each of WIDTH indices."""
    start = 4 * indices[index]
    return Four(*(item & _ALL for item in items[start : start + 4]))


def add(a: Lanes, b: Lanes) -> Lanes:
    return (a + b) & _ALL


def subtract(a: Lanes, b: Lanes) -> Lanes:
    return (a - b) & _ALL


def multiply(a: Lanes, b: Lanes) -> Lanes:
    return (a * b) & _ALL


shift_right: Callable[[Lanes, i64], Lanes] = operator.rshift
both: Callable[[Lanes, Lanes], Lanes] = operator.and_
either: Callable[[Lanes, Lanes], Lanes] = operator.or_
differ: Callable[[Lanes, Lanes], Lanes] = operator.xor


def least(a: Lanes, b: Lanes) -> Lanes:
    """Compares as signed numbers, as do `most` and `less`."""
    return a if less(a, b) else b


def most(a: Lanes, b: Lanes) -> Lanes:
    return b if less(a, b) else a


def without(a: Lanes, b: Lanes) -> Lanes:
    return a & ~b


def less(a: Lanes, b: Lanes) -> Lanes:
    return _ALL if a ^ 0x8000_0000 < b ^ 0x8000_0000 else 0


def equal(a: Lanes, b: Lanes) -> Lanes:
    return _ALL if a == b else 0


def within(a: Lanes, limit: Lanes) -> Lanes:
    """Where 0 <= a < limit."""
    return _ALL if a < limit else 0


def choose(chosen: Lanes, a: Lanes, b: Lanes) -> Lanes:
    return a if chosen else b


def choose_by_sign(signs: Lanes, a: Lanes, b: Lanes) -> Lanes:
    """a where the top bit is set."""
    return a if signs >> 31 else b


def to_bits(chosen: Lanes) -> u64:
    """The top bit of each lane."""
    return chosen >> 31


def longs_below(items: Longs, index: i64, limit: i64) -> u64:
    """A bit for each of WIDTH 64-bit items, set if it is less than the limit."""
    return int(items[index] < limit)


def first_bits(bits: u64, count: i64) -> u64:
    """The bits of the first `count` lanes, or of all if there are fewer."""
    return bits & 1 if count else 0


def all_set(value: Lanes, bits: Lanes) -> flag:
    """Whether every lane has all of these bits."""
    return value & bits == bits


def from_bits(bits: u64) -> Lanes:
    """Choices from the lowest WIDTH bits."""
    return _ALL * (bits & 1)


def are_eight_opaque(pixels: Pixels, index: i64) -> flag:
    return min(pixels[index : index + 8]) >= 0xFF00_0000


def spread_alpha(pixel: Lanes) -> Lanes:
    """A pixel's alpha in all four channels."""
    return (pixel >> 24) * 0x0101_0101


def swap_red_blue(pixel: Lanes) -> Lanes:
    return (pixel & 0xFF00_FF00) | (pixel >> 16 & 255) | (pixel & 255) << 16


def ordered(pixel: Lanes, is_bgr: flag) -> Lanes:
    """From RGBA to a target's order of bytes, or back."""
    return swap_red_blue(pixel) if is_bgr else pixel


def _channelwise(formula: Callable[[int, int], int], a: Lanes, b: Lanes) -> Lanes:
    """Apply a formula to each channel, saturating at 255."""
    return (
        min(formula(a & 255, b & 255), 255)
        | min(formula(a >> 8 & 255, b >> 8 & 255), 255) << 8
        | min(formula(a >> 16 & 255, b >> 16 & 255), 255) << 16
        | min(formula(a >> 24, b >> 24), 255) << 24
    )


def add_channels(a: Lanes, b: Lanes) -> Lanes:
    return _channelwise(operator.add, a, b)


def subtract_channels(a: Lanes, b: Lanes) -> Lanes:
    return _channelwise(lambda x, y: max(x - y, 0), a, b)


def add_channels_wrapping(a: Lanes, b: Lanes) -> Lanes:
    return _channelwise(lambda x, y: (x + y) & 255, a, b)


def subtract_channels_wrapping(a: Lanes, b: Lanes) -> Lanes:
    return _channelwise(lambda x, y: (x - y) & 255, a, b)


def max_channels(a: Lanes, b: Lanes) -> Lanes:
    return _channelwise(max, a, b)


def min_channels(a: Lanes, b: Lanes) -> Lanes:
    return _channelwise(min, a, b)


def scale_channels(a: Lanes, b: Lanes) -> Lanes:
    return _channelwise(lambda x, y: (x * y + 127) // 255, a, b)


def scale_channels_down(a: Lanes, b: Lanes) -> Lanes:
    return _channelwise(lambda x, y: x * y // 255, a, b)


def mix_channels(a: Lanes, b: Lanes, weights: Lanes) -> Lanes:
    """`mix`, with a weight for each channel."""
    return sum(mix(a, b, weights >> shift) & 255 << shift for shift in (0, 8, 16, 24))


def mix(a: Lanes, b: Lanes, weight: Lanes) -> Lanes:
    """weight / 255 of a and the rest of b. `weight` holds one byte four times."""
    share = weight & 255
    return _channelwise(lambda x, y: (x * share + y * (255 - share) + 127) // 255, a, b)


def weigh(a: Lanes, a_weight: Lanes, b: Lanes, b_weight: Lanes, bias: Lanes, total: Lanes) -> Lanes:
    """A weighted sum of two colours, with alpha 0. Sums are under 2**24, totals 1 to 65535."""
    return _channelwise(lambda x, y: (x * a_weight + y * b_weight + bias) // total, a, b) & 0xFFFFFF


def rows_meet(low: Words, high: Words, right: i64, left: i64, other: Words) -> flag:
    """Whether (low >> right | high << left) shares a bit with other, in any of ROWS rows.

    `left` may be 64, which leaves `high` out.
    """
    return (low[0] >> right | shift_left(high[0], left)) & other[0] != 0


# `Rows` holds DEPTH 64-bit words, which are rows of a bitmap. A shift by 64 gives 0.
Rows: TypeAlias = int
DEPTH = 1
load_rows: Callable[[Words, i64], Rows] = operator.getitem
store_rows = store
splat_rows: Callable[[u64], Rows] = int
filled_rows: Callable[[Rows], u64] = bool
"""A bit for each row that is not 0."""
rows_left, rows_right = shift_left, shift_right
rows_both, rows_either, rows_without = both, either, without
sum_rows: Callable[[Rows], i64] = int


def add_popcounts(totals: Rows, value: Rows) -> Rows:
    """Add to each total the number of bits that are set in the word beside it."""
    return totals + value.bit_count()
