"""Pairs of actors, passed one by one through a user's compiled function."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numpy.typing import ArrayLike

from spritecore_native import arguments

from ..world import World
from .batches import frozen
from .checks import Array

Filter = Callable[..., Any]
INT64 = np.dtype(np.int64)
POSITIVE = (1 << 62) - 1


def loop_round(keep: Filter) -> Callable[[Array, tuple[Any, ...]], Array]:
    """A loop of its own lets the compiler inline each filter."""

    def loop(rows: Array, extras: tuple[Any, ...]) -> Array:
        out = np.empty((len(rows), 2), np.int64)
        kept = np.uint64(0)
        for i in range(len(rows)):
            a, b = rows[i, 0], rows[i, 1]
            if (a | b) >> 62:
                raise ValueError("pairs must hold ids, which are never negative")
            out[kept, 0], out[kept, 1] = a, b
            # The mask spares the filter's indexing the test for a negative index.
            kept += np.uint64(1 if keep(a & POSITIVE, b & POSITIVE, *extras) else 0)
        return out[:kept]

    return numba.njit(nogil=True)(loop)  # type: ignore[no-any-return]


def filter_pairs(pairs: ArrayLike, keep: Filter, *extras: Any) -> Array:
    """The rows of an (n, 2) array for which the `@njit` function `keep(a, b, *extras)` is true.

    It is called once for each row, in order, so it may also act on the pair.
    """
    # Kept on the filter, so that the two are freed together.
    if (loop := getattr(keep, "_pair_loop", None)) is None:
        if not ((callable(keep) and numba.config.DISABLE_JIT) or numba.extending.is_jitted(keep)):
            raise TypeError(f"keep must be a function decorated with numba.njit, got {keep!r}")
        loop = vars(keep)["_pair_loop"] = loop_round(keep)
    rows = arguments.rows_of("pairs", arguments.numbers("pairs", pairs, INT64), 2)
    result: Array = loop(frozen(rows, INT64), extras)
    return result


def pairs(world: World, keep: Filter, *extras: Any, test: str = "pixel", **options: Any) -> Array:
    """`filter_pairs` over `world.pairs(test, **options)`."""
    return filter_pairs(world.pairs(test, **options), keep, *extras)
