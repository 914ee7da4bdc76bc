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
from .handles import EDITION

Part = Callable[[int, int, Any], None]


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
            part(start, end, arguments)
        except Exception:  # noqa: BLE001
            return 1
        return 0

    def kernel(count: int, step: int, is_shared: bool, arguments: Any) -> int:
        parts = (count + step - 1) // step
        failures = 0
        if is_shared:
            for number in numba.prange(parts):
                start = np.int64(number) * step
                failures += fails(start, min(start + step, count), arguments)  # type: ignore[arg-type]
        # An exception cannot leave a thread, so the work is done again here to raise it.
        if failures or not is_shared:
            for start in range(0, count, step):  # type: ignore[assignment]
                part(start, min(start + step, count), arguments)  # type: ignore[arg-type]
        return edition  # Numba keys its cache by what a closure holds.

    # Numba names cache files and symbols after functions.
    for function in (fails, kernel):
        function.__qualname__ = f"{part.__name__}_{function.__name__}"
    jitable(fails)
    compiled = numba.njit(parallel=True, nogil=True, cache=True)(kernel)

    def run(count: int, step: int, arguments: tuple[Any, ...]) -> None:
        turn = Threads.turn
        is_shared = count > step and turn.acquire(blocking=False)
        try:
            compiled(count, step, is_shared, arguments)
        finally:
            if is_shared:
                turn.release()

    return run


def frozen(values: ArrayLike, dtype: Any) -> Array:
    """A read-only contiguous array, so that every caller's array has the one compiled type."""
    view = np.require(values, dtype, ["C", "A", "E"]).view()
    view.flags.writeable = False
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
