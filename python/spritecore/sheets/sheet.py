"""`Sheet`, and the placing of frames that every kind of sheet shares."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from spritecore_native import arguments, limits
from spritecore_native.box import Box

from ..animation import Animation, Mode
from ..frame import Frame, FrameSet, Point
from ..image import Image

DEFAULT_MILLISECONDS = 100


@dataclass(frozen=True, repr=False)
class Sheet:
    """The frames of a sheet, in file order. `sheet[name]` and `sheet[index]` give one."""

    frames: FrameSet
    names: tuple[str, ...]
    durations: tuple[float, ...]
    """In ticks."""
    animations: Mapping[str, Animation] = field(default_factory=dict, hash=False)
    """By the name of the tag."""
    hotspot_names: tuple[str, ...] = ()
    """The slice that each of a frame's hotspots is the pivot of."""
    mode: Mode = "loop"

    def animation(
        self, frames: Iterable[int | str] | None = None, mode: Mode | None = None
    ) -> Animation:
        """These frames, by index or name, with their own durations. By default, all of them."""
        chosen = range(len(self)) if frames is None else [self._index(key) for key in frames]
        durations = [self.durations[index] for index in chosen]
        return Animation([self.frames[index] for index in chosen], durations, mode or self.mode)

    @cached_property
    def _indices(self) -> dict[str, int]:
        return {name: index for index, name in reversed(list(enumerate(self.names)))}

    def _index(self, key: int | str) -> int:
        return self._indices[key] if isinstance(key, str) else key

    def __getitem__(self, key: int | str) -> Frame:
        return self.frames[self._index(key)]

    def __contains__(self, name: str) -> bool:
        return name in self._indices

    def __len__(self) -> int:
        return len(self.frames)

    def __repr__(self) -> str:
        return f"<Sheet of {len(self)} frames and {len(self.animations)} animations>"


def tick_rate(ticks_per_second: float) -> float:
    rate = arguments.number("ticks_per_second", ticks_per_second, 0, 1e6, False)
    if not rate:
        raise ValueError("ticks_per_second must be more than 0")
    return rate


def pivot_in(size: tuple[int, int], fractions: Point | None) -> Point | None:
    """In pixels, a pivot that is given as fractions of a size."""
    if fractions is None:
        return None
    x, y = (
        arguments.number("pivot", part, -limits.OFFSET, limits.OFFSET, False)
        for part in arguments.pair("pivot", fractions)
    )
    return x * size[0], y * size[1]


def placed(
    image: Image,
    pivot: Point | None,
    corner: tuple[int, int] = (0, 0),
    size: tuple[int, int] | None = None,
    boxes: Mapping[str, list[Box]] | None = None,
    hotspots: Iterable[tuple[int, int]] = (),
) -> Frame:
    """A frame for an image that was trimmed from `corner` of a drawing of this `size`.

    The pivot, boxes and hotspots are in the drawing's pixels. The pivot goes on the position and
    the frame flips about it. With none, the drawing starts at the position and flips in place.
    """
    # Twice the axis, which may run along an edge or through the middle of a pixel.
    axis = (size or image.size) if pivot is None else [round(2 * part) for part in pivot]
    x, y = (0, 0) if pivot is None else (axis[0] // 2, axis[1] // 2)
    left, top = corner[0] - x, corner[1] - y
    moved: dict[str, Any] = {
        kind: [box.moved(-x, -y) for box in group] for kind, group in (boxes or {}).items()
    }
    return Frame(
        image,
        (left, top),
        moved.pop("bounds", [None])[0],
        moved,
        [(spot_x - x, spot_y - y) for spot_x, spot_y in hotspots],
        flipped_offset=(axis[0] - 2 * x - left - image.width, axis[1] - 2 * y - top - image.height),
    )
