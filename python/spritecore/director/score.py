"""The Score: what each channel shows in each frame."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Self

from spritecore_native import arguments, channels, limits

from .properties import EMPTY, WRITERS, State

if TYPE_CHECKING:
    from .stage import Stage

_first = attrgetter("first")


def frame_number(name: str, value: Any) -> int:
    return arguments.whole(name, value, 1, limits.DIRECTOR_FRAMES, True)


class Span:
    """One sprite in the Score: a channel from frame `first` to `last`. `Score.add` makes it."""

    def __init__(
        self,
        stage: Stage,
        channel: int,
        first: int,
        last: int,
        name: str,
        behaviours: Iterable[Callable[[], object]],
    ) -> None:
        self._stage = stage
        self.channel = stage._channel(channel)
        self.first = frame_number("first", first)
        self.last = arguments.whole("last", last, self.first, limits.DIRECTOR_FRAMES, True)
        arguments.instance("name", name, str)
        self.name = name
        self.behaviours = tuple(behaviours)
        for maker in self.behaviours:
            if not callable(maker):
                raise TypeError(f"behaviours must be classes or functions that make one: {maker!r}")
        # For each keyframe: its number, what was set there, and the whole state from there on.
        self._frames = [self.first]
        self._changes: list[State] = [{}]
        self._states = [EMPTY]

    def keyframe(self, frame: int, **properties: Any) -> Self:
        """Set properties of the sprite from one of its frames on, until they are next set."""
        number = arguments.whole("frame", frame, self.first, self.last, False)
        for name in properties.keys() - WRITERS.keys():
            raise TypeError(f"the Score has no property {name!r}; it has {', '.join(WRITERS)}")
        state = channels.state_at(self, number)
        changes: State = {}
        for name, write in WRITERS.items():
            if name in properties:
                changes |= write(self._stage, state | changes, name, properties[name])
        self._record(number, changes)
        return self

    def _record(self, frame: int, changes: State) -> None:
        at = bisect_right(self._frames, frame) - 1
        if self._frames[at] != frame:
            at += 1
            self._frames.insert(at, frame)
            self._changes.insert(at, {})
            self._states.insert(at, EMPTY)
        angles = {name: round(changes[name], 2) for name in ("rotation", "skew") if name in changes}
        self._changes[at] |= changes | angles
        for i in range(at, len(self._frames)):
            self._states[i] = (self._states[i - 1] if i else EMPTY) | self._changes[i]

    def __repr__(self) -> str:
        return f"<Span of channel {self.channel}, frames {self.first} to {self.last}>"


class Score:
    """A stage's spans. Edits show when the playhead next enters a frame."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._spans: dict[int, list[Span]] = {}
        self.frame_scripts: dict[int, object] = {}
        """By frame: an object that gets frame and mouse events after the sprites."""

    def add(
        self,
        channel: int,
        first: int,
        last: int,
        *,
        name: str = "",
        behaviours: Iterable[Callable[[], object]] = (),
        **properties: Any,
    ) -> Span:
        """Author a sprite, with properties as `Sprite` has them.

        behaviours: classes or functions, which are called each time the sprite begins.
        """
        span = Span(self._stage, channel, first, last, name, behaviours)
        span.keyframe(first, **properties)
        spans = self._spans.get(span.channel, [])
        at = bisect_right(spans, span.last, key=_first)
        if at and spans[at - 1].last >= span.first:
            raise ValueError(f"frames {first} to {last} overlap {spans[at - 1]!r}")
        self._spans.setdefault(span.channel, spans).insert(at, span)
        self._stage.sprite(span.channel)  # The playhead visits only channels that are in use.
        return span

    def remove(self, span: Span) -> None:
        """Take a span out of the Score."""
        arguments.instance("span", span, Span)
        if span not in self._spans.get(span.channel, ()):
            raise ValueError(f"{span!r} is not in this Score")
        self._spans[span.channel].remove(span)

    def span_at(self, channel: int, frame: int) -> Span | None:
        """The span that holds a channel in a frame, or None."""
        number = arguments.whole("frame", frame, -(1 << 62), 1 << 62, False)
        span: Span | None = channels.span_at(self._spans.get(channel, []), number)
        return span

    @property
    def last_frame(self) -> int:
        """The end of the last span, or 0."""
        return max((span.last for span in self), default=0)

    def __iter__(self) -> Iterator[Span]:
        """By channel, then by frame."""
        return iter([span for channel in sorted(self._spans) for span in self._spans[channel]])
