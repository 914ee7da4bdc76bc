"""`Obstacles`: a world's solid actors, with or without terrain."""

from __future__ import annotations

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from spritecore_native.blockers import Blockers
from spritecore_native.making import reduced
from spritecore_native.sweeps import Barrier

from .terrain import Terrain
from .world import World

Test = Literal["pixel", "bounds"]


class Obstacles(Blockers):
    """A live view for sweeps, rays and movers: changes to the world and terrain show at once.

    layer: the layers whose actors are solid, hidden ones included. By default, all.
    test: "pixel" for their solid pixels, or "bounds" for each primary frame's bounds.
    """

    __slots__ = ()

    def __init__(
        self,
        world: World,
        terrain: Terrain | None = None,
        *,
        layer: int | None = None,
        test: Test = "pixel",
    ) -> None:
        if not isinstance(world, World):
            raise TypeError(f"world must be a World, got {world!r}")
        if not isinstance(terrain, Terrain | None):
            raise TypeError(f"terrain must be a Terrain, got {terrain!r}")
        super().__init__(world, terrain or Barrier(False), layer, test, None)

    @property
    def terrain(self) -> Terrain | None:
        return self._terrain if isinstance(self._terrain, Terrain) else None

    @property
    def test(self) -> Test:
        return "pixel" if self._is_pixels else "bounds"

    def _without(self, ids: NDArray[np.int64]) -> Blockers:
        return Blockers(self.world, self._terrain, self.layer, self.test, ids)

    def __reduce__(self) -> tuple[Any, ...]:
        options: dict[str, Any] = {"layer": self.layer, "test": self.test}
        return reduced(self, Obstacles.__init__, self.world, self.terrain, **options)

    def __repr__(self) -> str:
        return f"<Obstacles of {self.world!r} and {self.terrain!r}>"
