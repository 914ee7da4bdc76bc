"""Checks on what callers pass. Each names the argument and the value when it raises."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np

from . import c, limits, records
from .errors import LimitError

try:
    import cython
except ImportError:
    from . import c as cython

REACH = float(limits.COORDINATE)
FINITE = 1.7976931348623157e308
FLOAT64, INT64, INT32 = np.dtype(np.float64), np.dtype(np.int64), np.dtype(np.int32)
ndarray, empty = np.ndarray, np.empty


class CheckedBox:
    """The storage of a `Box`, from which `edges` takes its answer without unpacking it."""

    __slots__ = ("_data", "_edges")
    _edges: records.Edges
    _data: Any


def refusal(name: str, value: c.f64, low: c.f64, high: c.f64, is_limit: c.flag) -> Any:
    """The error for a number out of range. `is_limit` says that `high` is a stated limit."""
    shown = int(value) if c.fabs(value) < 1e18 and value == c.floor(value) else value
    if not c.fabs(value) <= FINITE:
        return ValueError(f"{name} must be finite, got {shown}")
    kind = LimitError if is_limit and c.fabs(value) > high else ValueError
    return kind(f"{name} must be from {low:,.0f} to {high:,.0f}, got {shown}")


def number(name: str, value: Any, low: c.f64, high: c.f64, is_limit: c.flag) -> c.f64:
    result: c.f64 = c.plain_real(value)
    return result if low <= result <= high else any_number(name, value, low, high, is_limit)


def any_number(name: str, value: Any, low: c.f64, high: c.f64, is_limit: c.flag) -> c.f64:
    """Kept apart from `number`, since a `try` costs as much as the rest of the usual case."""
    result: c.f64
    try:
        result = c.real(value)
    except TypeError:
        raise TypeError(f"{name} must be a number, got {value!r}") from None
    except OverflowError:
        raise LimitError(f"{name} is too large for a float") from None
    if not low <= result <= high:
        raise refusal(name, result, low, high, is_limit)
    return result


def finite(name: str, value: Any) -> c.f64:
    return number(name, value, -FINITE, FINITE, False)


def coordinate(name: str, value: Any) -> c.f64:
    return number(name, value, -REACH, REACH, True)


def pixel(name: str, value: Any) -> c.i64:
    """The pixel that a coordinate falls in."""
    return c.floor(number(name, value, -REACH, REACH, True))


def whole(name: str, value: Any, low: c.i64, high: c.i64, is_limit: c.flag) -> c.i64:
    plain: c.f64 = c.plain_real(value)
    if type(value) is int and c.fabs(plain) < 1e15 and low <= plain <= high:
        return c.floor(plain)
    return any_whole(name, value, low, high, is_limit)


def any_whole(name: str, value: Any, low: c.i64, high: c.i64, is_limit: c.flag) -> c.i64:
    try:
        result = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, got {value!r}") from None
    if not low <= result <= high:
        kind = LimitError if is_limit and abs(result) > high else ValueError
        raise kind(f"{name} must be from {low:,} to {high:,}, got {result}")
    return result


def truth(name: str, value: Any) -> c.flag:
    if value is not True and value is not False and np.asarray(value).dtype.kind not in "biu":
        raise TypeError(f"{name} must be True or False, got {value!r}")
    return bool(value)


def choice(name: str, value: Any, choices: Any) -> c.i64:
    """The position of a word among those allowed."""
    if value is choices[0]:  # Mostly the default, which then costs no search.
        return 0
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}; got {value!r}")
    return int(choices.index(value))


def instance(name: str, value: Any, kind: Any) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be of type {kind.__name__}, got {value!r}")


def pair(name: str, value: Any) -> tuple[Any, Any]:
    try:
        first, second = value
    except (TypeError, ValueError) as error:
        raise type(error)(f"{name} must be a pair, got {value!r}") from None
    return first, second


def length(name: str, value: Any, most: c.f64) -> c.i64:
    """The width or height of a box."""
    result: c.f64 = number(name, value, 0, most, True)
    if result != c.floor(result):
        raise ValueError(f"{name} must be a whole number, got {value!r}")
    return c.floor(result)


def edges(name: str, box: Any) -> records.Edges:
    """A `Box`, or any four numbers in the same order."""
    if isinstance(box, CheckedBox):
        known: CheckedBox = box
        own: records.Edges = known._edges
        # A kernel's own boxes may lie past the limits that a caller's have.
        if max(-own.left, -own.top, own.right, own.bottom) <= REACH:
            return own
    try:
        x, y, width, height = box
    except (TypeError, ValueError) as error:
        raise type(error)(f"{name} must be (x, y, width, height), got {box!r}") from None
    left: c.i64 = pixel("x", x)
    top: c.i64 = pixel("y", y)
    return records.Edges(
        left,
        top,
        left + length("width", width, 2 * REACH),
        top + length("height", height, 2 * REACH),
    )


def size(width: Any, height: Any) -> tuple[int, int]:
    """The size of an image, mask or canvas."""
    across: c.i64 = whole("width", width, 0, limits.IMAGE_SIDE, True)
    down: c.i64 = whole("height", height, 0, limits.IMAGE_SIDE, True)
    if across * down > limits.IMAGE_PIXELS:
        raise LimitError(f"{width}x{height} is past the limit of {limits.IMAGE_PIXELS:,} pixels")
    return across, down


def check_size(width: c.i64, height: c.i64) -> None:
    """`size`, at no cost to a sprite."""
    if c.unsigned_of(width | height) > 255:
        size(width, height)


def colour(name: str, value: Any) -> c.u32:
    """Three or four channels from 0 to 255, as a pixel."""
    result: c.u32 = 0
    channel: c.u32
    i: c.i64
    is_sized = type(value) is tuple or (hasattr(value, "__len__") and not isinstance(value, str))
    if not is_sized or not 3 <= len(value) <= 4:
        raise ValueError(f"{name} must be (red, green, blue) with optional alpha, got {value!r}")
    channels = tuple(value)
    for i in range(4):
        item = channels[i] if i < len(channels) else 255
        is_byte: c.flag = type(item) is int and 0 <= c.plain_real(item) <= 255
        channel = item if is_byte else whole(f"each channel of {name}", item, 0, 255, False)
        result |= channel << 8 * i
    return result


def numbers(name: str, values: Any, dtype: Any) -> c.Array:
    """A contiguous, aligned array of this type. It may be the caller's own.

    If so it may change at any time, so read each item once, and check or clamp what was read.
    """
    array: Any = values
    if type(array) is ndarray and array.dtype is dtype:
        flags = array.flags
        if flags.c_contiguous and flags.aligned:
            return array
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"the rows of {name} must all have one length") from None
    if array.size and array.dtype.kind not in ("biuf" if dtype is FLOAT64 else "biu"):
        wanted = "numbers" if dtype is FLOAT64 else "whole numbers of up to 64 bits"
        raise TypeError(f"{name} must hold {wanted}, got {array.dtype}")
    return np.array(array, dtype, order="C")


def own_numbers(name: str, values: Any, dtype: Any) -> c.Array:
    """`numbers` that nobody else can change once they have been checked."""
    array = numbers(name, values, dtype)
    return array.copy() if array is values else array


def rows_of(name: str, array: c.Array, columns: c.i64) -> c.Array:
    """Check that an array has the shape (n, columns). An empty list counts as no rows."""
    shape = array.shape
    if len(shape) == 2 and shape[1] == columns:
        return array
    if shape == (0,):
        return array.reshape(0, columns)
    raise ValueError(f"{name} must have the shape (n, {columns}), got {shape}")


def item_name(name: str, array: c.Array, index: c.i64) -> str:
    place = ", ".join(map(str, np.unravel_index(index, array.shape)))
    return f"{name}[{place}]" if place else name


def reals(name: str, values: Any, low: c.f64, high: c.f64, is_limit: c.flag) -> c.Array:
    """A new float64 array of any shape whose items are all in range."""
    return check_reals(name, own_numbers(name, values, FLOAT64), low, high, is_limit)


def check_reals(name: str, array: c.Array, low: c.f64, high: c.f64, is_limit: c.flag) -> c.Array:
    items: c.Reals = c.reals_of(array)
    i: c.i64
    count: c.i64 = array.size
    good: c.i64 = 0
    for i in range(count):
        good += (items[i] >= low) & (items[i] <= high)
    if good < count:
        for i in range(count):
            if not low <= items[i] <= high:
                raise refusal(item_name(name, array, i), items[i], low, high, is_limit)
    return array


def wholes(name: str, values: Any, low: c.i64, high: c.i64, is_limit: c.flag) -> c.Array:
    """A new int64 array of any shape whose items are all in range."""
    array = own_numbers(name, values, INT64)
    items: c.Longs = c.longs_of(array)
    i: c.i64
    count: c.i64 = array.size
    good: c.i64 = 0
    for i in range(count):
        good += (items[i] >= low) & (items[i] <= high)
    if good < count:
        for i in range(count):
            whole(item_name(name, array, i), items[i], low, high, is_limit)
    return array


def coordinates(name: str, values: Any) -> c.Array:
    return reals(name, values, -REACH, REACH, True)


def floor_all(items: c.Reals, count: c.i64, pixels: c.Ints) -> None:
    i: c.i64
    for i in range(count):
        pixels[i] = c.floor_small(items[i])


def floor_near(items: c.Reals, count: c.i64, pixels: c.Ints) -> c.flag:
    """Like `narrow_all`, for floats."""
    i: c.i64
    reach: c.f64 = REACH
    good: c.i64 = 0
    for i in range(count):
        item: c.f64 = items[i]
        is_near: c.flag = c.fabs(item) <= reach
        good += is_near
        pixels[i] = c.floor_small(item if is_near else 0)
    return good == count


def narrow_all(items: c.Longs, count: c.i64, reach: c.i64, pixels: c.Ints) -> c.flag:
    """Copy to 32 bits, and say whether every item is surely within a reach that is a power of 2."""
    i: c.i64
    seen: c.u64 = 0
    for i in range(count):
        item: c.i64 = items[i]
        seen |= (c.unsigned_of(item) + c.unsigned_of(reach)) & c.low_bits(64)
        pixels[i] = c.wrap32(item)
    return seen < c.unsigned_of(2 * reach)


def pixels(name: str, values: Any, columns: c.i64) -> c.Array:
    """The pixels that (n, columns) coordinates fall in, as a new int32 array."""
    is_whole: c.flag = type(values) is ndarray and values.dtype.kind == "i"
    array = rows_of(name, numbers(name, values, INT64 if is_whole else FLOAT64), columns)
    result = empty(array.shape, INT32)
    out: c.Ints = c.ints_of(result)
    count: c.i64 = array.size
    is_near: c.flag
    if is_whole:
        is_near = narrow_all(c.longs_of(array), count, c.floor(REACH), out)
    else:
        items: c.Reals = c.reals_of(array)
        with cython.nogil:
            is_near = floor_near(items, count, out)
    return result if is_near else pixels(name, coordinates(name, array), columns)
