"""`Sprite`: the properties of one channel, as Lingo knows them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spritecore_native import arguments, channels, probing, staging
from spritecore_native.staging import Quad, Rect, coordinate

from . import colours
from .channel import Channel
from .inks import Ink
from .members import CastMember
from .properties import WRITERS, State
from .score import Span

if TYPE_CHECKING:
    from .stage import Stage

Value = TypeVar("Value")
PLACE = "loc_h", "loc_v"


class Scored(channels.Property, Generic[Value]):
    def __init__(self, read: Callable[[State], Value] | None = None) -> None:
        self.read = read

    def __set_name__(self, owner: type, name: str) -> None:
        self.name, self.writer = name, WRITERS[name]

    if TYPE_CHECKING:

        def __get__(self, sprite: Sprite, owner: type | None = None) -> Value: ...


class ColourIndex(Scored[int]):
    def __init__(self, rgb_name: str) -> None:
        self.rgb_name = rgb_name

    def __get__(self, sprite: Sprite, owner: type | None = None) -> int:
        if sprite is None:
            return self
        index: int | None = sprite._state[self.name]
        if index is None:
            return colours.nearest_index(sprite._state[self.rgb_name], sprite._stage.palette)
        return index


def _cast_lib_num(state: State) -> int:
    cast = getattr(state["member"], "cast_lib", None)
    return 0 if cast is None else int(cast.number)


class Sprite(Channel):
    """One channel of a stage, whether or not it holds a sprite. `Stage.sprite` gives it."""

    __slots__ = ()

    member = Scored[CastMember | None]()
    """Set a member, its name, its number in the first cast, or None."""
    member_num = Scored[int](lambda state: getattr(state["member"], "number", 0))
    cast_lib_num = Scored[int](_cast_lib_num)

    loc = Scored[tuple[int, int]](lambda state: (state["loc_h"], state["loc_v"]))
    loc_h = Scored[int]()
    loc_v = Scored[int]()
    rect = Scored[Rect](staging.rect_of)
    """Reads the box round the quad. Writing it, or a part of it, stretches the unrotated box."""
    left = Scored[int](lambda state: staging.rect_of(state).left)
    top = Scored[int](lambda state: staging.rect_of(state).top)
    right = Scored[int](lambda state: staging.rect_of(state).right)
    bottom = Scored[int](lambda state: staging.rect_of(state).bottom)
    width = Scored[int](lambda state: staging.rect_of(state).width)
    height = Scored[int](lambda state: staging.rect_of(state).height)
    stretch = Scored[bool]()
    flip_h = Scored[bool]()
    flip_v = Scored[bool]()
    rotation = Scored[float]()
    skew = Scored[float]()
    quad = Scored[Quad](staging.quad_of)
    """Four stage points, clockwise from the top-left. Set None to undo writing them."""

    ink = Scored[Ink]()
    blend = Scored[int]()
    blend_level = Scored[int]()
    color = Scored[colours.Rgb]()
    bg_color = Scored[colours.Rgb]()
    fore_color = ColourIndex("color")
    back_color = ColourIndex("bg_color")
    trails = Scored[bool]()
    moveable_sprite = Scored[bool]()
    editable = Scored[bool]()

    @property
    def stage(self) -> Stage:
        return self._stage

    @property
    def sprite_num(self) -> int:
        return self._number

    @property
    def span(self) -> Span | None:
        """The span that has begun in this channel and not yet ended."""
        return self._span

    @property
    def name(self) -> str:
        """The name of the span at the playhead. It can be set only while recording."""
        span = self._stage.score.span_at(self._number, self._stage.frame)
        return "" if span is None else span.name

    @name.setter
    def name(self, value: str) -> None:
        arguments.instance("name", value, str)
        if not self._dispatcher.is_recording:
            raise ValueError("name can be set only in Score.add or inside stage.recording()")
        self._recorded_span().name = value

    @property
    def puppet(self) -> bool:
        """Whether the Score leaves the channel alone. Clearing it also ends behaviours' writes."""
        return self._puppet

    @puppet.setter
    def puppet(self, value: bool) -> None:
        self._puppet = arguments.truth("puppet", value)
        if not self._puppet:
            self._held.clear()
            self._synced = None

    @property
    def visible(self) -> bool:
        """An invisible sprite is not drawn or hit, but still intersects and gets frame events."""
        return self._visible

    @visible.setter
    def visible(self, value: bool) -> None:
        self._visible = arguments.truth("visible", value)
        self._refresh()

    @property
    def loc_z(self) -> int:
        """Higher is in front, and among equals the higher channel. At first, the channel."""
        return int(self._actor.z)

    @loc_z.setter
    def loc_z(self, value: int | None) -> None:
        depth = self._number if value is None else value
        self._actor.z = arguments.whole("loc_z", depth, -(1 << 31), (1 << 31) - 1, False)

    @property
    def bilinear(self) -> bool:
        """Whether a convex quad is filled bilinearly, as others are, and not in perspective."""
        return self._actor.bilinear

    @bilinear.setter
    def bilinear(self, value: bool) -> None:
        self._actor.bilinear = value
        self._refresh()

    @property
    def constraint(self) -> int:
        """The channel whose rect fences writes of `loc`, or 0."""
        return self._constraint

    @constraint.setter
    def constraint(self, value: Sprite | int | str) -> None:
        self._constraint = 0 if value == 0 else self._stage.sprite(value).sprite_num

    def constrain_h(self, x: float) -> int:
        """The nearest x from `left` to `right`, both included. An empty channel is no fence."""
        return self._clamped(coordinate("x", x), 0)

    def constrain_v(self, y: float) -> int:
        """`constrain_h`, from `top` to `bottom`."""
        return self._clamped(coordinate("y", y), 1)

    def _clamped(self, value: int, axis: int) -> int:
        if self.member is None:
            return value
        low, high = self.rect[axis::2]
        return coordinate("loc", max(low, min(value, high)))

    def _fenced(self, changes: State) -> State:
        fence, wanted = self._stage.sprite(self._constraint), self._state | changes
        loc = {key: fence._clamped(wanted[key], axis) for axis, key in enumerate(PLACE)}
        return {key: value for key, value in loc.items() if key in changes or value != wanted[key]}

    @property
    def script_instance_list(self) -> list[Any]:
        """The live behaviours: the list itself, which may be changed."""
        return self._behaviours

    @script_instance_list.setter
    def script_instance_list(self, value: Iterable[object]) -> None:
        instances = list(value)
        for instance in instances:
            if isinstance(instance, type):
                raise TypeError(f"script_instance_list holds instances, got the class {instance!r}")
        for instance in instances:
            channels.attach(instance, self)
        self._behaviours = instances

    @property
    def script_num(self) -> int:
        """The `script_num` of the first behaviour, or 0."""
        return getattr(self._behaviours[0], "script_num", 0) if self._behaviours else 0

    def make_scripted_sprite(
        self, member: CastMember | int | str | None = None, loc: tuple[float, float] | None = None
    ) -> None:
        """Puppet the channel and fill it: by default, at the middle of the stage."""
        stage = self._stage
        place = (stage.width // 2, stage.height // 2) if loc is None else loc
        changes = WRITERS["loc"](stage, self._state, "loc", place)
        if member is not None:
            changes |= WRITERS["member"](stage, self._state, "member", member)
        self.puppet = True
        self._write(changes)

    def remove_scripted_sprite(self) -> None:
        """Give the channel back to the Score, and drop the behaviours that scripts gave it."""
        self.puppet = False
        self._behaviours = list(self._authored)

    def hit_many(self, xy: ArrayLike) -> NDArray[np.bool_]:
        """`hit` for each row of an (n, 2) array."""
        return probing.hit_many(self._actor, xy)

    def __repr__(self) -> str:
        shown = "empty" if self.member is None else f"{self.member!r} at {self.loc}"
        return f"<Sprite {self._number}: {shown}>"
