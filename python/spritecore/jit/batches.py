"""Turns a function over a range of items into a cached kernel that shares them among threads."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numpy.typing import ArrayLike

from . import entries
from .checks import Array, jitable
from .handles import EDITION, unowned

Part = Callable[[int, int, Any], None]
IS_INTERPRETED = bool(numba.config.DISABLE_JIT)


class Threads:
    """Numba's threads end the process if used by two callers at once, or after a fork."""

    turn = threading.Lock()

    @classmethod
    def leave_to_parent(cls) -> None:
        cls.turn = threading.Lock()
        try:
            is_usable = numba.threading_layer() != "omp"
        except ValueError:  # They have not been started.
            is_usable = True
        if not is_usable:
            cls.turn.acquire()


os.register_at_fork(after_in_child=Threads.leave_to_parent)


def batch(part: Part) -> Callable[[int, int, tuple[Any, ...]], None]:
    """`part(start, end, arguments)` becomes `run(count, items_in_part, arguments)`."""
    jitable(part)
    edition = EDITION

    def fails(start: int, end: int, arguments: Any) -> int:
        try:
            part(start, end, arguments if IS_INTERPRETED else unowned(arguments))
        except Exception:  # noqa: BLE001
            return 1
        return 0

    def kernel(count: int, step: int, is_shared: bool, arguments: Any) -> int:
        parts = (count + step - 1) // step
        failures = 0
        if is_shared:
            for number in numba.prange(parts):
                failures += fails(number * step, min(number * step + step, count), arguments)
        # An exception cannot leave a thread, so the work is done again here to raise it.
        if failures or not is_shared:
            for start in range(0, count, step):
                part(start, min(start + step, count), arguments)
        return edition  # Being in the closure makes it part of the cache's key.

    def run(count: int, step: int, arguments: tuple[Any, ...]) -> None:
        turn = Threads.turn
        is_shared = count > step and turn.acquire(blocking=False)
        try:
            compiled(count, step, is_shared, arguments)
        finally:
            if is_shared:
                turn.release()

    # Numba names cache files and symbols after functions, and keys them by a pickle of the closure.
    # That is the same in every process only if its functions can be found by name.
    for role, function in {"part": part, "fails": fails, "kernel": kernel}.items():
        function.__module__, function.__qualname__ = part.__module__, f"{part.__name__}.{role}"
        setattr(run, role, function)
    # Left to inherit this from its two callers, all that it calls would be compiled twice.
    numba.extending.register_jitable(error_model="python")(fails)
    compiled = numba.njit(parallel=True, nogil=True, cache=True)(kernel)
    return run


def frozen(values: ArrayLike, dtype: Any) -> Array:
    """A read-only contiguous array, so that every caller's array has the one compiled type."""
    array = np.ascontiguousarray(values, dtype)
    view = array.view() if array.flags.aligned else array.copy()
    view.setflags(write=False)
    return view


def require(name: str, value: Any, kind: type) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, got {value!r}")


def pixels_out(out: Array | None, shape: tuple[int, ...]) -> Array:
    if out is None:
        return np.empty(shape, np.uint8)
    entries.check({"out": entries.PIXELS}, [entries.type_of(out)], TypeError)
    if out.shape != shape:
        raise ValueError(f"out must have the shape {shape}, got {out.shape}")
    return out
