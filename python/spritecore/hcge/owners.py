"""Players, game objects and status objects: actors that may show only certain sprites."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import index
from typing import Any, ClassVar, Literal

import numpy as np

from spritecore_native import arguments
from spritecore_native.actor import Actor
from spritecore_native.box import Box, BoxLike, as_box
from spritecore_native.playback import Playback

from ..animation import Animation
from ..frame import Frame, FrameSet
from ..world import Source
from .defs import CharacterDef, Def, ObjectDef, StatusScript
from .game import Game, OwnerWorld
from .sets import SpriteSet
from .sprite import Corners, Sprite

Shown = str | int | Source
"""The name of an animation or the index of a sprite, in the owner's set, or the thing itself."""
Side = Literal["left", "top", "right", "bottom"]


class RunningAnimation:
    """A `Playback` whose `replace` takes what its owner's `play` does, under the same rules."""

    __slots__ = ("_playback",)
    _playback: Playback

    def __init__(self, playback: Playback) -> None:
        object.__setattr__(self, "_playback", playback)

    def replace(self, animation: Shown) -> None:
        """Play another animation from its beginning, in this one's place."""
        self._playback.replace(self.actor._admit(animation))

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_playback"), name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._playback, name, value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RunningAnimation) and self._playback == other._playback

    def __hash__(self) -> int:
        return hash(self.id)

    def __reduce__(self) -> tuple[Any, ...]:
        return RunningAnimation, (self._playback,)

    def __repr__(self) -> str:
        return repr(self._playback)


class Owner(Actor):
    """Starts with no animation. `sprites` is the set in which names and indices are looked up."""

    _LENDERS: ClassVar[tuple[type[Def], ...]] = ()
    """The kinds of def whose sprites it may show."""

    def __init__(
        self, game: Game, sprites: SpriteSet, x: float = 0, y: float = 0, **properties: Any
    ) -> None:
        if not isinstance(game, Game):
            raise TypeError(f"game must be a Game, got {game!r}")
        if not isinstance(sprites, SpriteSet):
            raise TypeError(f"sprites must be a set of a loaded def, got {sprites!r}")
        self._game, self._sprites = game, sprites
        self._check(sprites._origin)
        super().__init__(self._world_in(game), None, x, y, **properties)
        self.world._owners[self.id] = self

    def _world_in(self, game: Game) -> OwnerWorld:
        return game

    @property
    def game(self) -> Game:
        return self._game

    @property
    def sprites(self) -> SpriteSet:
        return self._sprites

    def play(self, animation: Shown, *, speed: Any = 1, hold: Any = True) -> RunningAnimation:  # type: ignore[override]
        """Start an animation, or show one sprite, in front of those that are running."""
        playback = super().play(self._admit(animation), speed=speed, hold=hold)
        return RunningAnimation(playback)

    def switch(self, animation: Shown) -> RunningAnimation:
        """Replace the primary animation in its place, or start one if none is running."""
        if not (running := self.animations):
            return self.play(animation)
        running[0].replace(animation)
        return running[0]

    @property
    def animations(self) -> tuple[RunningAnimation, ...]:  # type: ignore[override]
        """What is running, from the back to the front. The first is the primary animation."""
        return tuple(map(RunningAnimation, super().animations))

    @property
    def frame(self) -> Any:
        """The primary sprite, or None. Setting it is `switch`."""
        return super().frame

    @frame.setter
    def frame(self, value: Shown) -> None:
        self.switch(value)

    primary_sprite = property(frame.fget)  # type: ignore[attr-defined]

    def remove(self) -> None:
        """Take it out of its game."""
        self.world.remove(index(self))

    def _admit(self, shown: Shown) -> Source:
        """What to hand to the core, if this owner may show it."""
        if isinstance(shown, str):
            return self._sprites.animation(shown)
        if isinstance(shown, int | np.integer):
            return self._sprites[shown]
        for origin in _origins(shown):
            self._check(origin)
        return shown

    def _check(self, origin: Any) -> None:
        refusal = f"a {type(self).__name__} cannot show sprites"
        if origin is None:
            raise ValueError(f"{refusal} that do not come from a def: take them from a loaded one")
        if origin not in self._game._loaded:
            raise ValueError(f"{refusal} of {origin.label}, which is not loaded")
        if not self._may_show(self._game._loaded[origin][0]):
            raise ValueError(f"{refusal} of {origin.label}")

    def _may_show(self, definition: Def) -> bool:
        return isinstance(definition, self._LENDERS)

    def _give_up(self, origin: object) -> None:
        if self._sprites._origin is origin:
            return self.remove()
        for running in super().animations:
            if origin in _origins(running.animation):
                running.stop()


class Body(Owner):
    """An owner that collides. `box_hit`, `boxes` and `hotspot` are the compiled ones of `Actor`."""

    @property
    def main_bounds(self) -> Corners:
        """The world position of the four sides of the primary sprite's MainBounds."""
        if (box := self.bounds) is None:
            raise LookupError(f"{self!r} runs no animation, and so has no MainBounds")
        return Corners.of(box)

    @contextmanager
    def keeping(self, side: Side = "bottom") -> Iterator[None]:
        """Make up for what the block does to one side of MainBounds, by moving the owner.

        Moves that the block itself makes are kept.
        """
        index = arguments.choice("side", side, Corners._fields)
        before = self._side_offset(index)
        yield
        shift = before - self._side_offset(index)
        self.move(*((0, shift) if index % 2 else (shift, 0)))

    def _side_offset(self, index: int) -> float:
        return self.main_bounds[index] - self.xy[index % 2] // 1


class Player(Body):
    """Shows only the one set of its own character def."""

    def __init__(
        self, game: Game, character: CharacterDef, x: float = 0, y: float = 0, **properties: Any
    ) -> None:
        if not isinstance(character, CharacterDef):
            raise TypeError(f"character must be a CharacterDef, got {character!r}")
        super().__init__(game, character.sprites, x, y, **properties)

    def _may_show(self, definition: Def) -> bool:
        return definition._origin is self._sprites._origin


class GameObject(Body):
    """Shows sprites of any loaded object def or character def."""

    _LENDERS = (ObjectDef, CharacterDef)


class StatusObject(Owner):
    """Placed on the screen. Shows sprites of any loaded def, and uses only their offsets."""

    _LENDERS = (StatusScript, ObjectDef, CharacterDef)

    def _world_in(self, game: Game) -> OwnerWorld:
        return game.status

    def _admit(self, shown: Shown) -> Source:
        source = super()._admit(shown)
        if isinstance(source, Sprite):
            return source._display_only
        frames = FrameSet(sprite._display_only for sprite in _frames(source))
        if isinstance(source, Animation):
            return Animation(frames, source.durations, source.mode)
        return frames

    @property
    def rectangle(self) -> Box:
        """Where the primary sprite's image would be if its offsets were 0."""
        if (sprite := self.frame) is None:
            raise LookupError(f"{self!r} runs no animation, and so has no size")
        return Box(self.x, self.y, *sprite.image.size)

    def align(
        self,
        to: BoxLike | StatusObject,
        horizontal: Literal["left", "centre", "right"] = "left",
        vertical: Literal["top", "centre", "bottom"] = "top",
        dx: float = 0,
        dy: float = 0,
    ) -> None:
        """Line up `rectangle` with a box or with another's `rectangle`, then move by (dx, dy)."""
        box = to.rectangle if isinstance(to, StatusObject) else as_box("to", to)
        _, _, width, height = self.rectangle
        x = (box.width - width) * _halves("horizontal", horizontal, "left", "right") // 2
        y = (box.height - height) * _halves("vertical", vertical, "top", "bottom") // 2
        self.move_to(box.x + x + arguments.finite("dx", dx), box.y + y + arguments.finite("dy", dy))


def _halves(name: str, value: str, near: str, far: str) -> int:
    choices = {near: 0, "centre": 1, "center": 1, far: 2}
    if value not in choices:
        raise ValueError(f'{name} must be "{near}", "centre" or "{far}", got {value!r}')
    return choices[value]


def _frames(source: Source) -> Sequence[Any]:
    if isinstance(source, Animation):
        return source.frames
    if not isinstance(source, Frame | FrameSet):
        raise TypeError(f"expected a name, an index, a Sprite or an Animation, got {source!r}")
    return [source] if isinstance(source, Frame) else source


def _origins(source: Source) -> set[object]:
    return {getattr(frame, "_origin", None) for frame in _frames(source)}
