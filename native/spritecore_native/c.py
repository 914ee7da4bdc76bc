"""The scalar vocabulary of the kernels, as the interpreter runs it. c.pxd gives its C meaning.

A pointer is a memoryview here, so the interpreter checks the bounds that C does not.
"""

import ctypes
import math
import operator
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

i32: TypeAlias = int
i64: TypeAlias = int
u32: TypeAlias = int
u64: TypeAlias = int
f32: TypeAlias = float
"""Only for estimates with a margin of error, since the interpreter keeps more digits."""
f64: TypeAlias = float
flag: TypeAlias = bool
Bytes: TypeAlias = memoryview
Shorts: TypeAlias = memoryview
Ints: TypeAlias = memoryview
Longs: TypeAlias = memoryview
Pixels: TypeAlias = memoryview
Words: TypeAlias = memoryview
Reals: TypeAlias = "memoryview[float]"
Array: TypeAlias = NDArray[Any]
"""A NumPy array: a Python object in both backends."""
Table: TypeAlias = dict[Any, Any]
"""A dict, for signatures that a header repeats: Cython cannot match subscripted types there."""

COMPILED: bool = False
gil = nogil = nullcontext()
NO_REALS: Reals = np.zeros(0).data  # type: ignore[assignment]
NO_BYTES: Bytes = memoryview(b"")
NO_PIXELS: Pixels = np.zeros(0, np.uint32).data


def _pointer_to(dtype: type) -> Callable[[Any], Any]:
    """The address of a contiguous buffer. The caller keeps the buffer alive."""
    return lambda array: np.frombuffer(array, dtype).data


bytes_of: Callable[[Any], Bytes] = _pointer_to(np.uint8)
shorts_of: Callable[[Any], Shorts] = _pointer_to(np.uint16)
ints_of: Callable[[Any], Ints] = _pointer_to(np.int32)
longs_of: Callable[[Any], Longs] = _pointer_to(np.int64)
pixels_of: Callable[[Any], Pixels] = _pointer_to(np.uint32)
words_of: Callable[[Any], Words] = _pointer_to(np.uint64)
reals_of: Callable[[Any], Reals] = _pointer_to(np.float64)
# The same memory as some words, seen as other items.
bytes_in, ints_in, pixels_in = bytes_of, ints_of, pixels_of


new_bytes: Callable[[i64], Any] = bytearray
"""A buffer of rubbish, for a kernel to fill before anyone else sees it."""


def pixels_from(address: Any, count: i64) -> Pixels:
    """Another library's memory. The caller keeps its owner alive."""
    return pixels_of((ctypes.c_uint32 * count).from_address(address))


def _pointer_at(items: "memoryview[Any]", index: i64) -> "memoryview[Any]":
    """The address of an item."""
    if index < 0:
        raise IndexError(index)
    return items[index:]


bytes_at = ints_at = longs_at = pixels_at = words_at = reals_at = _pointer_at


def _copy(target: "memoryview[Any]", source: "memoryview[Any]", size: i64) -> None:
    """Copy `size` bytes between buffers that do not overlap."""
    target.cast("B")[:size] = source.cast("B")[:size]


copy_bytes = copy_pixels = copy_to_pixels = copy_from_pixels = _copy


def two_bytes(items: Bytes, index: i64) -> u32:
    """A little-endian number at any address."""
    return items[index] | items[index + 1] << 8


def four_bytes(items: Bytes, index: i64) -> u32:
    return two_bytes(items, index) | two_bytes(items, index + 2) << 16


def stack_ints(count: i64) -> Ints:
    """A little scratch memory that lasts until the calling function returns."""
    return np.zeros(count, np.int32).data


def stack_words(count: i64) -> Words:
    return np.zeros(count, np.uint64).data


allocate = stack_words
"""Words that start on a cache line, without the GIL. Callers check `is_null`, and must `free`."""


def is_null(words: Words) -> flag:
    return False


def free(words: Words) -> None:
    pass


is_rare = bool
"""A condition, with a hint that it seldom holds."""


def plain_real(number: Any) -> f64:
    """A `float` or a modest `int` as a float, and anything else as NaN. It never raises."""
    is_plain = type(number) is float or (type(number) is int and abs(number) < 1 << 63)
    return float(number) if is_plain else math.nan


def real(number: Any) -> f64:
    """A number as a float. Unlike `float`, it refuses text."""
    return math.ldexp(number, 0)


popcount = int.bit_count


def lowest_bit(word: u64) -> i64:
    """The position of the lowest set bit of a word that is not 0."""
    return (word & -word).bit_length() - 1


def highest_bit(word: u64) -> i64:
    """The position of the highest set bit of a word that is not 0."""
    return word.bit_length() - 1


def low_bits(count: i64) -> u64:
    """A word whose lowest `count` bits are set: all of them for 64 or more."""
    return (1 << min(count, 64)) - 1


def shift_left(word: u64, count: i64) -> u64:
    """Shift by 0 to 63, dropping what leaves the word."""
    return (word << count) & 0xFFFF_FFFF_FFFF_FFFF


def unsigned_of(value: i64) -> u64:
    return value & 0xFFFF_FFFF_FFFF_FFFF


def wrap32(value: i64) -> i32:
    return ((value + 0x8000_0000) & 0xFFFF_FFFF) - 0x8000_0000


def reverse_bits(word: u64) -> u64:
    return int(f"{word:064b}"[::-1], 2)


# Division without the sign and zero checks of `//`, `%` and `/`. The divisor is never 0, and the
# whole-number forms take no negative operand.
quotient: Callable[[i64, i64], i64] = operator.floordiv
remainder: Callable[[i64, i64], i64] = operator.mod
ratio: Callable[[f64, f64], f64] = operator.truediv


def single(value: f64) -> f64:
    """The nearest 32-bit float. Rounding each result of + - * / so gives 32-bit arithmetic."""
    return float(np.float32(value))


to_real = float
floor: Callable[[f64], i64] = math.floor
floor_small = floor
"""For results that fit in 32 bits. Unlike `floor`, it vectorises."""
fabs, fmod, sqrt = math.fabs, math.fmod, math.sqrt
to_f32, truncate32, fabs32, ratio32 = float, int, fabs, ratio


def _prefetch(items: "memoryview[Any]", index: i64) -> None:
    """Ask for an item's cache line. The index may be out of range."""


prefetch_ints = prefetch_longs = prefetch_reals = prefetch_pixels = prefetch_words = _prefetch


# The interpreter runs the parts of a job in turn, so its atomics need no protection.
def atomic_read(cells: Longs, index: i64) -> i64:
    return cells[index]


def atomic_add(cells: Longs, index: i64, amount: i64) -> i64:
    """Add to a cell and return what it held before."""
    return atomic_swap(cells, index, cells[index] + amount)


def atomic_swap(cells: Longs, index: i64, value: i64) -> i64:
    before, cells[index] = cells[index], value
    return before


def atomic_replace(cells: Longs, index: i64, old: i64, new: i64) -> flag:
    """Store `new` if the cell still holds `old`, and say whether it did."""
    if cells[index] != old:
        return False
    cells[index] = new
    return True


Lock: TypeAlias = threading.Semaphore
wait, signal = Lock.acquire, Lock.release


def new_lock() -> Any:
    """A lock that a thread without the GIL can `wait` on until another calls `signal`."""
    return Lock(0)


def lock_of(handle: Lock) -> Lock:
    return handle


def pause() -> None:
    """Tell the processor that this is a waiting loop."""


yield_core = pause
nanoseconds = time.monotonic_ns
thread_id = threading.get_ident


def handle_signals() -> None:
    """Run the handlers of the signals that have come. The interpreter does so unasked."""


def cpu_has_avx2() -> flag:
    return False


def nonecheck(is_on: bool) -> Any:
    """Stands in for Cython's directive. The interpreter never reads through None."""
    return lambda item: item
