"""`Animation`: frames with durations."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from typing import Any, Literal, get_args

from numpy.typing import ArrayLike

from spritecore_native import arguments, art, limits
from spritecore_native.errors import LimitError
from spritecore_native.making import check_unmade, reduced

from .frame import Frame, FrameSet
from .image import Image

Mode = Literal["loop", "once", "pingpong"]


class Animation:
    """Frames shown in turn. Immutable: each actor that plays it keeps its own clock.

    durations: in ticks, one for each frame or one for all. Fractions are fine.
    mode: "loop" starts again; "once" finishes and holds its last frame; "pingpong" runs forward
        and back for ever, and does not show the first or last frame twice in a row.
    """

    def __init__(
        self, frames: Iterable[Frame | Image], durations: ArrayLike = 1, mode: Mode = "loop"
    ) -> None:
        check_unmade(self, "_frames")
        self._frames = frames if isinstance(frames, FrameSet) else FrameSet(frames)
        count = len(self._frames)
        if not count:
            raise ValueError("an animation needs at least one frame")
        arguments.choice("mode", mode, get_args(Mode))
        ticks = arguments.reals("durations", durations, 0, limits.TICKS, True)
        if ticks.shape not in ((), (count,)):
            raise ValueError(f"durations must be one number or {count}, got shape {ticks.shape}")
        self._durations: tuple[float, ...] = tuple(
            ticks.tolist() if ticks.ndim else [ticks.item()] * count
        )
        self._mode = mode
        self._steps = [*range(count), *(range(count - 2, 0, -1) if mode == "pingpong" else ())]
        self._ends: list[int] = list(
            accumulate(round(self._durations[i] * art.TICK) for i in self._steps)
        )
        if not self._ends[-1]:
            raise ValueError(f"durations must add up to more than 0, got {durations!r}")
        if self.length > limits.TICKS:
            raise LimitError(f"{self.length:,.0f} ticks are past the limit of {limits.TICKS:,}")

    @property
    def frames(self) -> FrameSet:
        return self._frames

    @property
    def durations(self) -> tuple[float, ...]:
        return self._durations

    @property
    def mode(self) -> Mode:
        return self._mode

    @property
    def length(self) -> float:
        """The ticks in one cycle: there and back, for a ping-pong."""
        return self._ends[-1] / art.TICK

    @cached_property
    def _reel(self) -> art.Reel:
        arts = [self._frames[index]._art for index in self._steps]
        return art.Reel(arts, self._steps, self._ends, self._mode != "once")

    def _frame_at(self, index: int) -> Frame:
        return self._frames[index]

    def _arguments(self) -> tuple[Any, ...]:
        return self._frames, self._durations, self._mode

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Animation):
            return NotImplemented
        return self._arguments() == other._arguments()

    def __hash__(self) -> int:
        return hash(self._arguments())

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self, Animation.__init__, *self._arguments())

    def __repr__(self) -> str:
        return f"<Animation of {len(self._frames)} frames, {self.length:g} ticks, {self._mode}>"
