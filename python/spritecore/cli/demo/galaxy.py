"""The demo's scene, which uses the library as a game would."""

from time import perf_counter
from typing import NamedTuple

import numpy as np

import spritecore as sc

from .cast import PHASES, Cast

WIDEST_VIEW = 2560
NARROWEST_VIEW = 1280


class Times(NamedTuple):
    """Seconds spent in the library in one frame."""

    update: float
    collide: float
    draw: float


class Galaxy:
    """Sprites on nested ellipses, each turned a little more, so that they crowd into two arms."""

    def __init__(self, cast: Cast, count: int, threads: int | None, seed: int) -> None:
        random = np.random.default_rng(seed)
        self.cast = cast
        width = np.sqrt(count * cast.room * 16 / 9)
        view = int(np.clip(np.ceil(round(width) / 160) * 160, NARROWEST_VIEW, WIDEST_VIEW))
        self.canvas = sc.Canvas(view, view * 9 // 16)
        self.is_cropped = width > view + 1
        # A galaxy far too large to see whole is seen where an arm passes.
        self.canvas.camera = (width * 0.22 * (width > 1.5 * view) - view / 2, -view * 9 / 32)

        self._reach = width / 2
        self._radii = np.sqrt(random.uniform(0.001, 1, count))
        self._angles = random.uniform(0, 2 * np.pi, count)
        self._speeds = random.uniform(0.9, 1.6, count) / (self._reach * (self._radii + 0.1))
        self._twists = np.exp(1j * (6 * (1 - self._radii) + random.normal(0, 0.16, count)))
        self._kinds = random.choice(len(cast.odds), count, p=cast.odds)
        shade = self._radii * 1.1 - 0.1 + random.normal(0, 0.1, count)
        self._hues = np.clip(shade * cast.hues, 0, cast.hues - 1).astype(int)
        self._phases = random.integers(0, 4 * PHASES, count)
        self._tick = 0

        self.world = sc.World(threads)
        self.ids = self.world.spawn_many(cast.frames, np.zeros((count, 2)))
        self.hits = np.empty((0, 2), np.int64)

    def step(self, backdrop: np.ndarray) -> Times:
        """Move, collide, mark the hits and draw."""
        self._tick += 1
        angles = self._angles + self._speeds * self._tick
        places = (
            (np.cos(angles) + 0.77j * np.sin(angles)) * self._twists * self._radii * self._reach
        )
        edge = 0.55 * self._reach
        xy = np.column_stack([places.real * 0.985, np.clip(places.imag * -0.63, -edge, edge)])
        depth = {"z": xy[:, 1].copy()} if self.cast.is_upright else {}
        poses = self._kinds * PHASES + (self._phases + self._tick) // 4 % PHASES
        per_hue = len(self.cast.odds) * PHASES
        frames = self._hues * per_hue + poses

        started = perf_counter()
        self.world.update(self.ids, xy=xy, frame=frames, **depth)
        moved = perf_counter()
        self.hits = self.world.pairs("pixel")
        collided = perf_counter()

        # A new world counts ids from 0, so they index the arrays.
        marked_ids = np.flatnonzero(np.bincount(self.hits.ravel()))
        marks = self.cast.hues * per_hue + poses[marked_ids]
        self.canvas.pixels[:] = backdrop
        marking = perf_counter()
        self.world.update(marked_ids, frame=marks)
        marked = perf_counter()
        self.world.draw(self.canvas)
        return Times(moved - started + marked - marking, collided - moved, perf_counter() - marked)

    @property
    def view(self) -> sc.Box:
        return sc.Box(*self.canvas.camera, *self.canvas.size)

    def count_in_view(self) -> int:
        return len(self.world.query_box(self.view, "bounds"))

    def shared_pixels(self, box: sc.Box) -> np.ndarray:
        """Which pixels of a box of the world are solid in two sprites or more."""
        once = twice = sc.Mask(box.width, box.height)
        for actor in map(self.world.actor, self.world.query_box(box).tolist()):
            mask, (x, y) = actor.frame.mask, actor.frame.offset
            corner = actor.x // 1 + x - box.left, actor.y // 1 + y - box.top
            twice |= once.intersection(mask, *corner)
            once = once.union(mask, *corner)
        return twice.to_array()
