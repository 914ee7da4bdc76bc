"""`World`: actors that collide, are picked and are drawn."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from operator import length_hint
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spritecore_native import actor as native_actor
from spritecore_native import limits
from spritecore_native.actor import Actor
from spritecore_native.errors import check_limit
from spritecore_native.scene import Scene

from .animation import Animation
from .frame import Frame, FrameSet
from .image import Image
from .snapshot import Snapshot

if TYPE_CHECKING:
    from .explanation import Explanation

Source = Image | Frame | FrameSet | Animation


class BoxHits(NamedTuple):
    """What `World.box_hits` found. Column 0 is always the first kind, and column 1 the second."""

    pairs: NDArray[np.int64]
    """(n, 2) ids, sorted, each ordered pair once."""
    actors: NDArray[np.int64]
    """(m, 2) ids, with a row for each two boxes that met, in the order of `pairs`."""
    animations: NDArray[np.int32]
    """(m, 2) indices into each actor's `animations`."""
    boxes: NDArray[np.int32]
    """(m, 2) indices into that animation's frame's boxes of the kind."""
    overlaps: NDArray[np.int32]
    """(m, 4): x, y, width and height of the area that the two boxes share."""


class QueryCounts(NamedTuple):
    """The work that one query did. One that stops early counts what it had done by then."""

    candidates: int
    """Overlaps of boxes that the spatial index found."""
    pixel_tests: int
    """Candidates whose pixels were compared."""
    hits: int
    """Pairs that passed every test, boxes that met, or points that picked an actor."""


class World(Scene):
    """A scene of actors. Large calls use `threads` threads: by default, one for each core.

    Ids count up from 0 and only `restore` winds them back. One thread may use a world at a time.
    """

    def spawn(self, source: Source | None, x: float = 0, y: float = 0, **properties: Any) -> Actor:
        """Add an actor. `properties` are those of `Actor`, and `frame`, an index into `source`."""
        return Actor(self, source, x, y, **properties)

    def spawn_many(
        self,
        frames: Source | Iterable[Frame | Image],
        xy: ArrayLike,
        *,
        frame: ArrayLike = 0,
        **properties: Any,
    ) -> NDArray[np.int64]:
        """Add an actor at each row of `xy`, and return their ids. Properties are as in `update`."""
        check_limit("xy", length_hint(xy), "rows", limits.ACTORS)
        if isinstance(frames, Iterable) and not isinstance(frames, FrameSet):
            frames = FrameSet(frames)
        return self._spawn_many(frames, xy, frame, properties)

    def actor(self, actor_id: int) -> Actor:
        """A handle on the actor with an id."""
        return native_actor.existing(self, actor_id)

    def box_hits(
        self,
        kind: str = "attack",
        other_kind: str = "hurt",
        *,
        between: tuple[int | None, int | None] = (None, None),
        max_pairs: int | None = None,
    ) -> BoxHits:
        """Where a box of `kind` meets another actor's box of `other_kind`.

        Named boxes come from every animation, and "bounds" from the primary alone. `between` gives
        the layers of each side. `max_pairs` bounds the number of boxes that meet.
        """
        return BoxHits(*self._box_hits(kind, other_kind, between, max_pairs))

    @property
    def last_query(self) -> QueryCounts:
        """The counts of the latest search of this world: for pairs, box hits, actors or picks."""
        return QueryCounts(*self._counts())

    def explain(
        self,
        a: Actor | int,
        b: Actor | int,
        test: str | tuple[str, str] = "pixel",
        *,
        within: int | None = None,
        between: tuple[int | None, int | None] | None = None,
    ) -> Explanation:
        """Why `pairs`, with the same arguments, does or does not list two actors.

        For `box_hits`, let `test` be the kind of box on `a` and the kind on `b`.
        """
        from .explanation import Explanation

        actors = native_actor.existing(self, a), native_actor.existing(self, b)
        return Explanation(self, actors, test, within, between)

    def snapshot(self) -> Snapshot:
        """Every actor and animation clock as it is now. No art is copied."""
        return Snapshot(self._table, self._extras())

    def restore(self, snapshot: Snapshot) -> None:
        """Go back, or forward, to a snapshot. Any world may restore it, any number of times.

        Ids go back too, so the same calls hand out the same ids again. An `Actor` or `Playback`
        names only the one that it was made for, and is alive whenever that one is in the world.
        """
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"snapshot must be a Snapshot, got {snapshot!r}")
        self._restore(snapshot, snapshot._extras)

    def _extras(self) -> Any:
        """What a subclass adds to a snapshot, and gets back in `_restore`."""
        return None

    def _restore(self, snapshot: Snapshot, extras: Any) -> None:
        snapshot._load_into(self._table)

    def __iter__(self) -> Iterator[Actor]:
        """The actors alive now, except any that are removed before their turn."""
        return (self.actor(actor_id) for actor_id in self.ids.tolist() if actor_id in self)

    def __repr__(self) -> str:
        return f"<World of {len(self)} actors>"
