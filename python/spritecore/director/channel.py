"""A channel's state: who has authority over it, and the actor that shows it."""

from __future__ import annotations

from collections.abc import Callable, KeysView
from typing import TYPE_CHECKING, Any

from . import geometry
from .geometry import State
from .inks import RECIPES, Coverage, Ink
from .members import BLANK, Shape
from .properties import EMPTY

if TYPE_CHECKING:
    from .score import Span
    from .stage import Stage

PLACE = frozenset({"loc_h", "loc_v"})
SHAPE = frozenset({"member", "size", "stretch", "flip_h", "flip_v", "rotation", "skew", "quad"})
PAINT = frozenset({"member", "ink", "blend", "color", "bg_color"})


class Channel:
    """The base of `Sprite`."""

    # Slots make a write to a misspelt property, such as Lingo's own locH, an error.
    __slots__ = (
        *("__weakref__", "_stage", "_number", "_state", "_visible", "_puppet", "_constraint"),
        *("_behaviours", "_span", "_authored", "_synced", "_held", "_actor", "_shift"),
        *("cursor", "hit"),
    )

    cursor: Any
    """Whatever the host understands. `Mouse.cursor` gives it back over the hit area."""
    hit: Callable[[float, float], bool]
    """hit(x, y): whether a stage point is in the hit area, whatever covers it."""

    def __init__(self, stage: Stage, number: int) -> None:
        self._stage, self._number = stage, number
        self._state = dict(EMPTY)
        self._visible, self._puppet = True, False
        self._constraint, self.cursor = 0, None
        self._behaviours: list[Any] = []
        self._span: Span | None = None
        self._authored: list[Any] = []  # The behaviours that the span made.
        self._synced: State | None = EMPTY  # The Score's data, while the state still equals it.
        self._held: set[str] = set()  # What the Score leaves alone until the span ends.
        self._actor = stage._world.actor(number)
        self._shift = 0, 0
        self.hit = self._actor.hit  # The compiled method itself: a wrapper would double its time.

    def _write(self, changes: State, holds: bool = False) -> None:
        """A script's write."""
        stage = self._stage
        if stage._is_recording:
            self._recorded_span()._record(stage.frame, changes)
        elif holds or stage._dispatcher.owner is self or stage.auto_puppet:
            self._held.update(changes)
        self._synced = None
        self._apply(changes)

    def _recorded_span(self) -> Span:
        score, frame = self._stage.score, self._stage.frame
        return score.span_at(self._number, frame) or score.add(self._number, frame, frame)

    def _sync(self, frame: int) -> None:
        """Take the Score's data again, except where a script has authority."""
        data = EMPTY if self._span is None else self._span._state_at(frame)
        if data is self._synced or self._puppet:
            return
        self._synced, state, held = data, self._state, self._held
        self._apply({key: data[key] for key in data if state[key] != data[key] and key not in held})

    def _apply(self, changes: State) -> None:
        state = self._state
        state.update(changes)
        if not PLACE.issuperset(changes):
            self._show(changes.keys())
        x, y = self._shift
        self._actor.move_to(state["loc_h"] + x, state["loc_v"] + y)
        self._stage._changed.add(self._number)

    def _refresh(self) -> None:
        """Show the member again, since it has changed."""
        self._apply({"member": self._state["member"]})

    def _show(self, keys: KeysView[str]) -> None:
        state, actor = self._state, self._actor
        member, ink = state["member"], state["ink"]
        recipe = RECIPES[ink]
        if "member" in keys and member is not None:
            member._sprites.add(self)
        frame = BLANK  # Unlike an invisible actor, it is not hit.
        if member is not None and self._visible:
            is_blended = ink == Ink.COPY and state["blend"] < 100 and self._stage.matte_blended_copy
            coverage = Coverage.MATTE if is_blended else recipe.coverage
            size = geometry.size_of(state)
            frame = member._frame(size, coverage, state["bg_color"], ink == Ink.MATTE)
        if not SHAPE.isdisjoint(keys) or frame is not actor.frame:
            self._shift = geometry.pose(actor, frame, state)
            self._stage._outlines.forget(self._number)
        elif "ink" in keys:
            self._stage._outlines.forget(self._number)
        if not PAINT.isdisjoint(keys):
            # A shape is black, so its colour is the fore colour under every ink.
            has_fore = recipe.uses_fore or isinstance(member, Shape)
            actor.blend, actor.opacity = recipe.blend, state["blend"] / 100
            actor.dark_tint = state["color"] if has_fore else None
            actor.tint = state["bg_color"] if recipe.uses_back else None

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        for name, value in state[1].items():
            setattr(self, name, value)
        self.hit = self._actor.hit  # `deepcopy` leaves a compiled method bound to the original.
        if self._state["member"] is not None:
            self._state["member"]._sprites.add(self)
