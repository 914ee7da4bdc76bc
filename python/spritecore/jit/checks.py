"""Numbers and arrays, checked and floored in the same way in Python and in compiled code."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numba import extending, types
from numba.core import errors
from numpy.typing import NDArray

from spritecore_native import limits
from spritecore_native.errors import LimitError

from .entries import type_of

Function = TypeVar("Function", bound=Callable[..., Any])
Array = NDArray[Any]
BoxTuple = tuple[float, float, float, float]

REACH = limits.COORDINATE
TOO_FAR = f"a position or a move is not a number within {REACH:,} of 0"
BAD_SIZE = f"a width or a height is not a whole number from 0 to {2 * REACH:,}"
BAD_BOX = f"{TOO_FAR}, or {BAD_SIZE}"


def jitable(function: Function) -> Function:
    """Leave a function as it is for Python, and let compiled code call it."""
    extending.register_jitable(function)
    return function


def leaf(function: Function) -> Function:
    """`jitable` for a function that makes no array, so need not count references."""
    extending.register_jitable(_nrt=False, forceinline=True)(function)
    return function


@leaf
def pixel(value: float) -> int:
    if not -REACH <= value <= REACH:
        raise LimitError(TOO_FAR)
    return math.floor(value)


@leaf
def length(value: float) -> int:
    if not 0 <= value <= 2 * REACH or value != math.floor(value):
        raise ValueError(BAD_SIZE)
    return math.floor(value)


@leaf
def flips_of(flip_x: bool, flip_y: bool) -> int:
    return (1 if flip_x else 0) + (2 if flip_y else 0)


@jitable
def converted(rows: Array, dtype: Any, columns: int) -> Array:
    """Two columns of positions, and then any of sizes."""
    result = np.empty((len(rows), columns), dtype)
    is_good = True
    for i in range(len(rows)):
        for column in range(columns):
            value = rows[i, column]
            reach = REACH if column < 2 else 2 * REACH
            is_near = (-reach <= value) & (value <= reach)
            result[i, column] = math.floor(value if is_near else 0)
            is_good &= is_near & ((column < 2) | (result[i, column] == value))
    if not is_good:
        raise LimitError(TOO_FAR if columns == 2 else BAD_BOX)
    return result


def table_of(name: str, dtype: type, columns: int) -> Callable[[Array], Array]:
    """A function that gives an array of numbers the form that kernels read, copying if it must."""
    bad_shape = f"{name} must be an array of numbers with the shape (n, {columns})"
    ready = type_of(np.zeros((0, columns), dtype))

    def unchanged(rows: Array) -> Array:
        if rows.shape[1] != columns:
            raise ValueError(bad_shape)
        return rows

    def copied(rows: Array) -> Array:
        if rows.shape[1] != columns:
            raise ValueError(bad_shape)
        return converted(rows, dtype, columns)

    def choose(given: Any, error: type[Exception]) -> Callable[[Array], Array]:
        is_table = isinstance(given, types.Array) and given.ndim == 2
        if not (is_table and isinstance(given.dtype, (types.Integer, types.Float))):
            raise error(f"{bad_shape}, got {given}")
        return unchanged if given.dtype == ready.dtype and given.layout == "C" else copied

    def table(rows: Array) -> Array:
        return choose(type_of(rows), TypeError)(rows)

    extending.overload(table, strict=False)(lambda rows: choose(rows, errors.TypingError))
    return table


points_of = table_of("xy", np.int32, 2)
boxes_of = table_of("xywh", np.int64, 4)
