"""A channel's state, and the actor that shows it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from weakref import ref

from spritecore_native import channels, staging

from .inks import RECIPES, Coverage, Ink
from .members import BLANK, Shape
from .properties import EMPTY, State

if TYPE_CHECKING:
    from spritecore_native.actor import Actor

    from .score import Span
    from .stage import Stage

SHAPE = frozenset({"member", "size", "stretch", "flip_h", "flip_v", "rotation", "skew", "quad"})
PAINT = frozenset({"ink", "blend", "color", "bg_color"})
COPY, MATTE = Ink.COPY, Ink.MATTE


class Channel(channels.Channel):
    """The base of `Sprite`."""

    # Slots make a write to a misspelt property, such as Lingo's own locH, an error.
    __slots__ = ("__weakref__", "_authored", "_has_fore", "_ref", "_visible", "cursor", "hit")

    _stage: Stage
    _number: int
    _actor: Actor
    _span: Span | None
    cursor: Any
    """Whatever the host understands. `Mouse.cursor` gives it back over the hit area."""
    hit: Callable[[float, float], bool]
    """hit(x, y): whether a stage point is in the hit area, whatever covers it."""

    def __init__(self, stage: Stage, number: int) -> None:
        self._stage, self._dispatcher, self._number = stage, stage._dispatcher, number
        self._state, self._synced, self._held = dict(EMPTY), EMPTY, set()
        self._visible, self._puppet = True, False
        self._constraint, self.cursor = 0, None
        self._spans, self._span = stage.score._spans.setdefault(number, []), None
        self._behaviours = []
        self._authored: list[Any] = []  # The behaviours that the span made.
        self._actor, self._area, self._shift = stage._world.actor(number), None, (0, 0)
        self._has_fore: bool | None = None
        self._bind()

    def _bind(self) -> None:
        self.hit = self._actor.hit  # The compiled method itself: a wrapper would double its time.
        self._ref = ref(self)

    def _record(self, changes: State) -> None:
        self._recorded_span()._record(self._stage.frame, changes)

    def _recorded_span(self) -> Span:
        score, frame = self._stage.score, self._stage.frame
        return score.span_at(self._number, frame) or score.add(self._number, frame, frame)

    def _refresh(self) -> None:
        """Show the member again, since it has changed."""
        self._apply({"member": self._state["member"]})

    def _show(self, changes: State) -> None:
        state, actor, stage = self._state, self._actor, self._stage
        member, ink = state["member"], state["ink"]
        blend, coverage, uses_fore, uses_back = RECIPES[ink]
        if member is not None and self._ref not in member._sprites:
            member._watch(self)
        frame = BLANK  # Unlike an invisible actor, it is not hit.
        if member is not None and self._visible:
            if ink is COPY and state["blend"] < 100 and stage.matte_blended_copy:
                coverage = Coverage.MATTE
            frame = member._frame(staging.size_of(state), coverage, state["bg_color"], ink is MATTE)
        if not SHAPE.isdisjoint(changes) or frame is not actor.frame:
            self._shift = staging.pose(actor, frame, state)
            stage._outlines.forget(self)
        elif "ink" in changes:
            stage._outlines.forget(self)
        # A shape is black, so its colour is the fore colour under every ink.
        has_fore = uses_fore or isinstance(member, Shape)
        if has_fore is not self._has_fore or not PAINT.isdisjoint(changes):
            actor.blend, actor.opacity, self._has_fore = blend, state["blend"] / 100, has_fore
            actor.dark_tint = state["color"] if has_fore else None
            actor.tint = state["bg_color"] if uses_back else None
        if "trails" in changes:
            (stage._trailing.add if state["trails"] else stage._trailing.discard)(self._number)

    def __getstate__(self) -> dict[str, Any]:
        names = {*channels.Channel.__slots__, *Channel.__slots__} - {"__weakref__", "_ref", "hit"}
        return {name: getattr(self, name) for name in sorted(names)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            setattr(self, name, value)
        self._bind()
        if self._state["member"] is not None:
            self._state["member"]._watch(self)
