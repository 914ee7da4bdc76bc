"""`Mover`: moves boxes through what is solid."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spritecore_native import arguments, limits
from spritecore_native.making import reduced
from spritecore_native.movers import Stepper
from spritecore_native.solids import Solid, row_step
from spritecore_native.sweeps import Barrier

from .obstacles import Obstacles
from .world import World


class Mover(Stepper):
    """The rules by which bodies move. It keeps no bodies: positions go in and come out.

    solid: the `Terrain` or `Obstacles` that stops them. Changes to it show in the next move.
    platforms: another, whose top surfaces stop only bodies that come down on them.
    step_up: how far a body on the ground may rise for each pixel it walks. 1 climbs 45 degrees.
    snap_down: how far it may sink for each pixel it walks, to stay on the ground.
    """

    __slots__ = ()

    def __init__(
        self, solid: Solid, *, platforms: Solid | None = None, step_up: int = 0, snap_down: int = 0
    ) -> None:
        for name, value in ("solid", solid), ("platforms", platforms or solid):
            if not isinstance(value, Solid):
                raise TypeError(f"{name} must be a Terrain or Obstacles, got {value!r}")
        super().__init__(solid, platforms or Barrier(False), step_up, snap_down)

    @property
    def platforms(self) -> Solid | None:
        return self._platforms if isinstance(self._platforms, Solid) else None

    def move_actors(
        self,
        world: World,
        ids: ArrayLike,
        box: ArrayLike,
        deltas: ArrayLike,
        *,
        drop: ArrayLike = False,
    ) -> NDArray[np.uint8]:
        """Move actors in their world, and return the `Touch` bits of each.

        box: what collides, relative to the position: one (x, y, width, height), or one for each.
            It does not follow the frame, so a new frame cannot wedge an actor in a wall.

        Those that are solid themselves move in turn, and stop the others with this box.
        """
        arguments.instance("world", world, World)
        xy = world.get(ids, "xy")
        movers = np.array(ids, np.int64).reshape(-1)
        boxes = arguments.wholes("box", box, -limits.OFFSET, limits.OFFSET, True)
        row_step("box", boxes, (len(movers), 4))
        if not (np.diff(movers) > 0).all() and len(np.unique(movers)) < len(movers):
            raise ValueError("ids must name each actor once")
        stepper: Stepper = self
        blocking: ArrayLike = False
        if isinstance(self.solid, Obstacles) and self.solid.world is world:
            blocking = world.get(movers, "layer") & self.solid.layer != 0
            others = self.solid._without(movers)
            stepper = Stepper(others, self._platforms, self.step_up, self.snap_down)
        is_own = isinstance(self._platforms, Obstacles) and self._platforms.world is world
        moved = stepper.move_many(
            xy,
            boxes[..., 2:],
            deltas,
            offset=boxes[..., :2],
            drop=drop,
            blocking=blocking,
            ignore=movers if is_own else None,
        )
        world.update(movers, xy=moved.xy)
        return moved.contacts

    def __reduce__(self) -> tuple[Any, ...]:
        gait: dict[str, Any] = {"step_up": self.step_up, "snap_down": self.snap_down}
        return reduced(self, Mover.__init__, self.solid, platforms=self.platforms, **gait)

    def __repr__(self) -> str:
        return f"<Mover through {self.solid!r}>"
