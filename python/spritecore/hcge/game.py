"""`Game`: the world of players and objects, the status objects over it, and the loaded defs."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any, Literal, TypeVar, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spritecore_native import arguments
from spritecore_native.actor import Actor
from spritecore_native.surface import Surface

from ..snapshot import Snapshot
from ..world import World
from .defs import Def, ObjectDef
from .sets import SpriteSet

if TYPE_CHECKING:
    from .owners import Owner

Scope = Literal["game", "zone", "act"]
SomeDef = TypeVar("SomeDef", bound=Def)


def _listed(ids: Any) -> list[Any]:
    """Ids or actors, in any form that a world takes, as ids. The world checks them."""
    is_plain = isinstance(ids, Collection) and not isinstance(ids, np.ndarray)
    return [getattr(each, "id", each) for each in (ids if is_plain else np.ravel(ids).tolist())]


class OwnerWorld(World):
    """A world that knows the owner behind each id, and holds bulk changes to the owners' rules."""

    def __init__(self, threads: int | None = None) -> None:
        super().__init__(threads)
        self._owners: dict[int, Owner] = {}

    def actor(self, actor_id: int) -> Actor:
        """The very player or object that has an id."""
        handle = super().actor(actor_id)
        return self._owners.get(handle.id, handle)

    def remove(self, ids: ArrayLike) -> None:
        chosen = _listed(ids)
        super().remove(ids)
        for actor_id in chosen:
            self._owners.pop(actor_id, None)

    def update(self, ids: ArrayLike, *, frames: Any = None, **changes: Any) -> None:
        if frames is not None:
            owners = list(filter(None, map(self._owners.get, _listed(ids))))
            if (
                isinstance(frames, str | int | np.integer)
                and len({id(o.sprites) for o in owners}) > 1
            ):
                raise ValueError(f"frames={frames!r} is ambiguous: the owners have different sets")
            for owner in owners:
                frames = owner._admit(frames)
        super().update(ids, frames=frames, **changes)

    def _extras(self) -> Any:
        return self, dict(self._owners)

    def _restore(self, snapshot: Snapshot, extras: Any) -> None:
        if extras is None or extras[0] is not self:
            raise ValueError("owners belong to one game, so it can restore only its own snapshots")
        super()._restore(snapshot, None)
        self._owners = dict(extras[1])

    def sides(self, ids: ArrayLike) -> NDArray[np.int64]:
        """The left, top, right and bottom of each owner's MainBounds, ends included, as (n, 4)."""
        boxes = self.get(ids, "bounds").astype(np.int64)
        if not boxes[:, 2:].all():
            raise LookupError(f"actor {np.ravel(ids)[boxes[:, 2:].min(1).argmin()]} has no bounds")
        boxes[:, 2:] += boxes[:, :2] - 1
        return boxes


class Game(OwnerWorld):
    """A `World` of players and game objects. Status objects are in a world apart, `status`."""

    def __init__(self, threads: int | None = None) -> None:
        super().__init__(threads)
        self.status = OwnerWorld(threads)
        self._loaded: dict[object, tuple[Def, Scope]] = {}

    def load(self, definition: SomeDef, scope: Scope = "game") -> SomeDef:
        """Make a def's sprites available, until it is unloaded or its scope ends."""
        if not isinstance(definition, Def):
            raise TypeError(f"definition must be a def or a status script, got {definition!r}")
        arguments.choice("scope", scope, get_args(Scope))
        if definition._origin in self._loaded:
            raise ValueError(f"{definition} is loaded already")
        self._loaded[definition._origin] = definition, scope
        return definition

    def unload(self, definition: Def) -> None:
        """Remove the owners made from a def, and stop others' animations that use its sprites."""
        if self._loaded.pop(getattr(definition, "_origin", None), None) is None:
            raise ValueError(f"{definition!r} is not loaded")
        for world in (self, self.status):
            for owner in list(world._owners.values()):
                owner._give_up(definition._origin)

    def end_act(self) -> None:
        """Unload what was loaded for the act."""
        for definition in self.loaded("act"):
            self.unload(definition)

    def end_zone(self) -> None:
        """Unload what was loaded for the zone, and for its act."""
        for definition in (*self.loaded("act"), *self.loaded("zone")):
            self.unload(definition)

    def loaded(self, scope: Scope | None = None) -> tuple[Def, ...]:
        """The defs of one scope or of all, in the order of loading."""
        if scope is not None:
            arguments.choice("scope", scope, get_args(Scope))
        return tuple(each for each, where in self._loaded.values() if scope in (None, where))

    def object_sets(self, scope: Scope | None = None) -> tuple[SpriteSet, ...]:
        """The Game, Zone or Act object sprite sets, or all of them."""
        defs = [each for each in self.loaded(scope) if isinstance(each, ObjectDef)]
        return tuple(sprites for each in defs for sprites in each.sets)

    def advance(self, ticks: float = 1) -> NDArray[np.int64]:
        """Step every animation. The result, as for `World`, leaves out status objects."""
        finished = super().advance(ticks)
        self.status.advance(ticks)
        return finished

    def draw(
        self,
        canvas: Surface,
        camera: tuple[float, float] | None = None,
        *,
        layer: int | None = None,
    ) -> None:
        """Draw players and objects, and then status objects, which the camera does not move."""
        super().draw(canvas, camera, layer=layer)
        self.status.draw(canvas, (0, 0), layer=layer)

    def _extras(self) -> Any:
        return *super()._extras(), self.status.snapshot(), dict(self._loaded)

    def _restore(self, snapshot: Snapshot, extras: Any) -> None:
        super()._restore(snapshot, extras)
        self.status.restore(extras[2])
        self._loaded = dict(extras[3])

    def __repr__(self) -> str:
        return f"<Game of {len(self)} actors and {len(self._loaded)} defs>"
