"""What compiled code is told of a library object, and sequences of objects that it can index."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import numpy as np

from spritecore_native import flat

from ..canvas import Canvas
from ..frame import Frame, FrameSet
from ..image import Image
from ..mask import Mask
from ..terrain import Terrain

Item = TypeVar("Item", Mask, Frame, Image)
FIELDS = "public", "kernel", "width", "height"
"""A record: two addresses and a size. A sequence has its table as kernel, its length as width."""


def kernel_of(item: Any) -> Any:
    """The object that the entry points take."""
    if isinstance(item, Image):
        item = item._frame
    return item._art if isinstance(item, Frame) else item


def record_of(item: Any, kernel: Any) -> tuple[int, int, int, int]:
    sized = item.image if isinstance(item, Frame) else item
    return id(item), id(kernel), sized.width, sized.height


class View(Sequence[Item]):
    """Masks, frames or images that compiled code can index. A `FrameSet` needs no view."""

    def __init__(self, items: Iterable[Item]) -> None:
        self._items: tuple[Item, ...] = tuple(items)
        kinds = [
            kind
            for kind in (Frame, Mask, Image)
            if all(isinstance(item, kind) for item in self._items)
        ]
        if not kinds:
            names = ", ".join(sorted({type(item).__name__ for item in self._items}))
            raise TypeError(f"items must be all Masks, all Frames or all Images, got {names}")
        self._kind = kinds[0]
        self._kernels = [kernel_of(item) for item in self._items]
        self._table = np.array(list(map(record_of, self._items, self._kernels)), np.int64)
        self._address = self._table.ctypes.data

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __reduce__(self) -> tuple[Any, ...]:
        return View, (self._items,)


class Loan:
    """Keeps a terrain or a canvas alive while compiled code holds it, and other threads off it."""

    __slots__ = ("is_guarding", "item")

    def __init__(self, item: Terrain | Canvas) -> None:
        self.is_guarding, self.item = False, item
        flat.borrow(item)
        self.is_guarding = True

    def end_call(self) -> None:
        if self.is_guarding:
            self.is_guarding = False
            flat.give_back(self.item)

    # Numba does not end the call for the items of a list.
    __del__ = end_call


def lend(item: Any) -> tuple[Any, ...]:
    """An owner and a record. Users' caches call this by name, so it is permanent."""
    if isinstance(item, Mask):
        return item, id(item), id(item), item.width, item.height
    if isinstance(item, (Terrain, Canvas)):
        return Loan(item), *record_of(item, item)
    if isinstance(item, (Frame, Image)):
        kernel = kernel_of(item)
        return (item, kernel), *record_of(item, kernel)
    if isinstance(item, FrameSet) and "_view" not in vars(item):
        vars(item).setdefault("_view", View(item))
    view = getattr(item, "_view", item)
    return (item, view), id(item), view._address, len(view), 0
