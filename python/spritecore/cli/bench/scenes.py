"""The scenes that `spritecore bench` and the project's own benchmarks both time."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

import spritecore as sc

Places = NDArray[np.float64]
Pairs = NDArray[np.int64]
Step = Callable[[Places], Pairs]
LARGEST_SPRITE = 128


@dataclass(frozen=True)
class Scene:
    """Actors that all move between one search and the next."""

    frames: sc.FrameSet
    which: NDArray[Any]
    """Each actor's frame."""
    places: list[Places]
    test: str = "pixel"
    is_enemy: NDArray[np.bool_] | None = None
    """If given, only pairs of an enemy and another actor are wanted."""
    rotations: Places | None = None

    def start(self, threads: int | None = None) -> Step:
        """A function that moves the actors of a new world and finds their pairs."""
        world, test = sc.World(threads), self.test
        between, layers = (None, 1) if self.is_enemy is None else ((1, 2), 1 + self.is_enemy)
        ids = world.spawn_many(
            self.frames, self.places[0], frame=self.which, layer=layers, rotation=self.rotations
        )

        def step(xy: Places) -> Pairs:
            world.update(ids, xy=xy)
            return world.pairs(test, between=between)

        return step


def cornered(frames: Iterable[sc.Frame]) -> sc.FrameSet:
    """Each with its corner at the position, as other libraries place sprites."""
    return sc.FrameSet(sc.Frame(frame.image, mask=frame.mask) for frame in frames)


def small(frames: Iterable[sc.Frame]) -> list[sc.Frame]:
    return [frame for frame in frames if 1 < max(frame.image.size) <= LARGEST_SPRITE]


def sizes_of(frames: sc.FrameSet) -> NDArray[np.int32]:
    return np.array([frame.image.size for frame in frames], np.int32)


def arrangements(
    rng: np.random.RandomState, count: int, low: Any = 0, high: Any = None
) -> list[Places]:
    """Random places. By default they give sprites of 58x58 about two box pairs each.

    There are enough of them that no branch predictor can learn the scene.
    """
    high = 58 * count**0.5 if high is None else high
    return [rng.uniform(low, high, (count, 2)) for _ in range(np.clip(30_000 // count, 1, 16))]


def _side(frames: sc.FrameSet, count: int) -> float:
    """Of a square in which each sprite has about two box pairs."""
    return math.ceil(math.sqrt(sizes_of(frames).mean(axis=0).prod())) * math.sqrt(count)


def pixels(frames: sc.FrameSet, count: int) -> Scene:
    """a crowd, tested by solid pixels"""
    rng = np.random.RandomState(1)
    which = rng.randint(len(frames), size=count)
    return Scene(frames, which, arrangements(rng, count, high=_side(frames, count)))


def bounds(frames: sc.FrameSet, count: int) -> Scene:
    """the same crowd, tested by boxes"""
    return replace(pixels(frames, count), test="bounds")


def bullets(frames: sc.FrameSet, count: int) -> Scene:
    """25 bullets of 8x8 for each enemy, against the enemies alone"""
    rng, enemies = np.random.RandomState(2), max(count // 26, 1)
    disc = np.hypot(*np.indices((8, 8)) - 3.5) < 4
    bullet = sc.Frame(sc.Image.from_array(np.dstack([255 * disc] * 4)))
    which = np.r_[np.full(count - enemies, len(frames)), rng.randint(len(frames), size=enemies)]
    places = arrangements(rng, count, high=_side(frames, count))
    return Scene(sc.FrameSet([*frames, bullet]), which, places, is_enemy=which < len(frames))


def turned(frames: sc.FrameSet, count: int) -> Scene:
    """the crowd with each sprite at an angle of its own, tested by solid pixels"""
    return replace(pixels(frames, count), rotations=np.random.RandomState(3).uniform(0, 360, count))


SCENES = {make.__name__: make for make in (pixels, bounds, bullets, turned)}
