"""The areas that `intersects` and `within` compare.

They are actors in worlds of their own, because a sprite that is invisible, or that has an alpha
threshold, is not hit where it intersects. Each is brought up to date only when it is asked about.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from spritecore_native import nesting, staging
from spritecore_native.actor import Actor

from ..world import World
from .inks import Ink
from .members import BLANK, Member

if TYPE_CHECKING:
    from .channel import Channel
    from .sprite import Sprite
    from .stage import Stage

Pairs = NDArray[np.int64]


def channel_world(channels: int, threads: int | None) -> World:
    """A world in which each actor's id, and its first depth, is the number of its channel."""
    world = World(threads)
    numbers = np.arange(channels + 1)
    world.spawn_many(BLANK, np.zeros((channels + 1, 2)), z=numbers, mixing="percent")
    return world


def has_matte(sprite: Sprite) -> bool:
    return sprite._state["ink"] == Ink.MATTE and isinstance(sprite._state["member"], Member)


class Areas:
    """Every channel's area: its quad, or its matte if it has one and mattes are used."""

    def __init__(self, stage: Stage, threads: int | None, uses_mattes: bool) -> None:
        self.stage, self.uses_mattes = stage, uses_mattes
        self.world = channel_world(stage.channels, threads)
        self.ids = self.world.ids
        self.actors: dict[int, Actor] = {}
        self.stale: set[int] = set()
        self.is_matte = np.zeros(len(self.ids), bool)

    def actor(self, sprite: Sprite) -> Actor:
        number = sprite._number
        if number in self.stale or number not in self.actors:
            actor = self.actors[number] = self.world.actor(number)
            member, size = sprite.member, staging.size_of(sprite._state)
            self.is_matte[number] = is_matte = self.uses_mattes and has_matte(sprite)
            frame = BLANK if member is None else member._outline(size, is_matte)
            staging.pose(actor, frame, sprite._state)
            actor.bilinear = sprite.bilinear
            self.stale.discard(number)
        actor = self.actors[number]
        actor.xy = sprite._actor.xy
        return actor

    def pairs(self, max_pairs: int | None) -> Pairs:
        """The lower channel first."""
        for number in list(self.stale):
            self.actor(self.stage.sprite(number))
        self.world.update(self.ids, xy=self.stage._world.get(self.ids, "xy"))
        return self.world.pairs(max_pairs=max_pairs)

    def nested_pairs(self, max_pairs: int | None) -> Pairs:
        """The inner channel first."""
        pairs = self.pairs(max_pairs)
        pairs = np.concatenate([pairs, pairs[:, ::-1]])
        return pairs.compress(nesting.within_many(self.world, pairs), axis=0)


class Outlines:
    def __init__(self, stage: Stage, threads: int | None, needs_two_mattes: bool) -> None:
        self.own = Areas(stage, threads, True)
        self.boxes = Areas(stage, threads, False) if needs_two_mattes else None

    def forget(self, sprite: Channel) -> None:
        """Note that a channel's area has changed, other than by moving."""
        sprite._area = None
        self.own.stale.add(sprite._number)
        if self.boxes:
            self.boxes.stale.add(sprite._number)

    def actors_of(self, first: Sprite, second: Sprite) -> tuple[Actor, Actor]:
        if self.boxes is None:  # The sprites can then keep them, and need not ask again.
            first._area, second._area = actors = self.own.actor(first), self.own.actor(second)
            return actors
        areas = self.own if has_matte(first) and has_matte(second) else self.boxes
        return areas.actor(first), areas.actor(second)

    def intersects(self, first: Sprite, second: Sprite) -> bool:
        if first is second:
            return self.within(first, second)
        return Actor.overlaps(*self.actors_of(first, second))

    def within(self, inner: Sprite, outer: Sprite) -> bool:
        return nesting.within(*self.actors_of(inner, outer))

    def all_pairs(self, find: Callable[[Areas, int | None], Pairs], max_pairs: int | None) -> Pairs:
        pairs = find(self.own, max_pairs)
        if self.boxes:
            boxed, is_matte = find(self.boxes, max_pairs), self.own.is_matte
            pairs = np.concatenate(
                [pairs[is_matte[pairs].all(axis=1)], boxed[~is_matte[boxed].all(axis=1)]]
            )
        return pairs.take(np.argsort(pairs[:, 0] << 32 | pairs[:, 1]), axis=0)
