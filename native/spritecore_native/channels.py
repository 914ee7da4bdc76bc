# cython: nonecheck=True
"""What a Director stage does for each channel in each frame: events, the Score's data and writes.

A state is a dict of the values that the Score can set. `director.Sprite` decides how one is shown.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from . import arguments, c, nesting, staging


class Dispatcher:
    """Calls handlers, and knows on whose behalf one is running and what becomes of its writes."""

    __slots__ = (
        *("current", "owner", "is_running", "is_stopped"),
        *("is_recording", "auto_puppet", "changed"),
    )

    def __init__(self) -> None:
        self.current: Any = None
        self.owner: Any = None
        """The current sprite, if it is one of its behaviours that is running."""
        self.is_running = self.is_stopped = self.is_recording = self.auto_puppet = False
        self.changed: set[int] = set()
        """The channels that have changed since the last drawing."""

    def to_sprites(self, sprites: Iterable[Any], event: Any, *values: Any) -> Any:
        """Send an event to every behaviour of some sprites. Returns the last handler's result."""
        sprite: Channel
        result = None
        before = self.current, self.owner, self.is_running
        self.is_running = True
        try:
            for sprite in sprites:
                if not sprite._behaviours:
                    continue
                self.current = self.owner = sprite
                for behaviour in tuple(sprite._behaviours):
                    handler = getattr(behaviour, event, None)
                    if handler is not None:
                        # The list is the caller's to append to, and behaviours may be shared.
                        if getattr(behaviour, "sprite", None) is not sprite:
                            attach(behaviour, sprite)
                        result = handler(*values) if values else handler()
        finally:
            self.current, self.owner, self.is_running = before
        return result

    def to_scripts(self, scripts: Iterable[object], event: Any, sprite: Any) -> None:
        """Send an event to scripts that belong to no sprite, until one stops it."""
        before = self.current, self.owner, self.is_running
        self.current, self.owner, self.is_running = sprite, None, True
        try:
            for script in tuple(scripts):
                handler = getattr(script, event, None)
                if handler is not None and not self.is_stopped:
                    handler()
        finally:
            self.current, self.owner, self.is_running = before

    def along(
        self,
        event: Any,
        sprites: Iterable[Any] = (),
        scripts: Iterable[object] = (),
        *,
        target: Any = None,
    ) -> None:
        """Send an event to sprites, or to one target and its member's script, then to scripts."""
        before, self.is_stopped = self.is_stopped, False
        try:
            self.to_sprites(sprites if target is None else [target], event)
            if target is not None and target.member is not None:
                self.to_scripts([target.member.script], event, target)
            self.to_scripts(scripts, event, None)
        finally:
            self.is_stopped = before

    def __getstate__(self) -> tuple[Any, ...]:
        return None, {name: getattr(self, name) for name in Dispatcher.__slots__}


def attach(behaviour: Any, sprite: Any) -> None:
    behaviour.sprite, behaviour.sprite_num = sprite, sprite._number


class Channel:
    """A subclass sets every field, and has `_show`, `_record` and `_fenced`."""

    __slots__ = (
        *("_stage", "_dispatcher", "_number", "_state", "_puppet", "_constraint", "_behaviours"),
        *("_spans", "_span", "_synced", "_held", "_actor", "_area", "_shift"),
    )
    _stage: Any
    _dispatcher: Dispatcher
    _number: Any
    _state: dict[str, Any]
    _puppet: c.flag
    _constraint: c.i64
    _behaviours: list[Any]
    _spans: list[Any]
    """The Score's own list for this channel."""
    _span: Any
    _synced: Any
    """The Score's data, while the state still equals it in all that is not held."""
    _held: set[str]
    """What the Score leaves alone until the span ends."""
    _actor: Any
    _area: Any
    """The actor that `intersects` and `within` compare, while it is known to be right."""
    _shift: tuple[Any, ...]
    """From `loc` to the position of those actors."""

    def _write(self, changes: Any, holds: c.flag = False) -> None:
        write(self, changes, holds)

    def _apply(self, changes: Any) -> None:
        apply(self, changes)

    def intersects(self, other: Any) -> Any:
        """Whether a stage pixel is in both areas: the matte with Matte ink, or else the quad."""
        peer: Channel = peer_of(self, other)
        if self._area is None or peer._area is None or peer is self:
            return self._stage._outlines.intersects(self, peer)
        return self._area.overlaps(peer._area)

    def within(self, other: Any) -> Any:
        """Whether this sprite has an area, and all of it lies in the other's."""
        peer: Channel = peer_of(self, other)
        if self._area is None or peer._area is None:
            return self._stage._outlines.within(self, peer)
        return nesting.within(self._area, peer._area)


def peer_of(sprite: Channel, other: Any) -> Channel:
    peer: Channel = other if isinstance(other, Channel) else sprite._stage.sprite(other)
    return peer if peer._stage is sprite._stage else sprite._stage.sprite(other)


def write(sprite: Channel, changes: Any, holds: c.flag) -> None:
    """A script's write."""
    dispatcher: Dispatcher = sprite._dispatcher
    if dispatcher.is_recording:
        subclass: Any = sprite
        subclass._record(changes)
        sprite._synced = None
    elif holds or dispatcher.owner is sprite or dispatcher.auto_puppet:
        for key in changes:
            sprite._held.add(key)
    else:
        sprite._synced = None
    apply(sprite, changes)


def apply(sprite: Channel, changes: Any) -> None:
    state = sprite._state
    for key, value in changes.items():
        state[key] = value
    if len(changes) > ("loc_h" in changes) + ("loc_v" in changes):
        subclass: Any = sprite
        subclass._show(changes)
    x, y = state["loc_h"] + sprite._shift[0], state["loc_v"] + sprite._shift[1]
    sprite._actor.move_to(x, y)
    if sprite._area is not None:
        sprite._area.move_to(x, y)
    sprite._dispatcher.changed.add(sprite._number)


def last_up_to(items: Any, frame: c.i64, are_spans: c.flag) -> c.i64:
    """The place of the last of some frames, or spans, that begins by a frame. -1 if none does."""
    low: c.i64 = 0
    high: c.i64 = len(items)
    while low < high:
        middle: c.i64 = (low + high) >> 1
        first: c.i64 = items[middle].first if are_spans else items[middle]
        low, high = (middle + 1, high) if first <= frame else (low, middle)
    return low - 1


def span_at(spans: Any, frame: c.i64) -> Any:
    place: c.i64 = last_up_to(spans, frame, True)
    last: c.i64 = spans[place].last if place >= 0 else frame - 1
    return spans[place] if frame <= last else None


def state_at(span: Any, frame: c.i64) -> Any:
    """The same object for as long as nothing changes."""
    states = span._states
    return states[last_up_to(span._frames, frame, False) if len(states) > 1 else 0]


def new_spans(sprites: Iterable[Any], frame: c.i64) -> list[Any]:
    """Each sprite whose span is not the one that a frame has, and that span or None."""
    sprite: Channel
    found = []
    for sprite in sprites:
        span = span_at(sprite._spans, frame)
        if span is not sprite._span:
            found.append((sprite, span))
    return found


def sync(sprites: Iterable[Any], frame: c.i64, empty: Any) -> None:
    """Take the Score's data again, except where a script has authority."""
    sprite: Channel
    for sprite in sprites:
        data: dict[str, Any] = empty if sprite._span is None else state_at(sprite._span, frame)
        if data is sprite._synced or sprite._puppet:
            continue
        sprite._synced, changes = data, {}
        for key, value in data.items():
            own = sprite._state[key]
            if own is not value and own != value and key not in sprite._held:
                changes[key] = value
        apply(sprite, changes)


def write_axis(stage: Any, state: Any, name: Any, value: Any) -> dict[str, Any]:
    return {name: staging.coordinate(name, value)}


def write_loc(stage: Any, state: Any, name: Any, value: Any) -> dict[str, Any]:
    x, y = arguments.pair(name, value)
    return {"loc_h": staging.coordinate(name, x), "loc_v": staging.coordinate(name, y)}


class Property:
    """A value that the Score can set. It reads as the state holds it, unless there is a `read`.

    `writer(stage, state, name, value)` checks a value, and gives the changes that it makes.
    """

    name: Any
    read: Any
    writer: Any

    def __get__(self, instance: Any, owner: Any) -> Any:
        if instance is None:
            return self
        sprite: Channel = instance
        return sprite._state[self.name] if self.read is None else self.read(sprite._state)

    def __set__(self, instance: Any, value: Any) -> None:
        sprite: Channel = instance
        changes = self.writer(sprite._stage, sprite._state, self.name, value)
        if sprite._constraint and self.name in ("loc", "loc_h", "loc_v"):
            changes = instance._fenced(changes)
        write(sprite, changes, False)
