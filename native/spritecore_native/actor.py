# cython: nonecheck=True
# A subclass may use itself before it has called __init__, when its kernel objects are still None.
"""`Actor`: one sprite in a world."""

from __future__ import annotations

import operator
from typing import Any

from . import (
    actors,
    arguments,
    c,
    fields,
    handle,
    limits,
    playback,
    queries,
    records,
    scene,
    shapes,
    tracks,
)
from . import box as boxing
from .box import Box
from .errors import LimitError
from .signatures import OfInit


def existing(world: scene.Scene, actor_id: Any) -> Actor:
    """A new handle on a living actor."""
    if getattr(actor_id, "world", world) is not world:
        raise ValueError(f"actor {actor_id.id} is in another world")
    if actor_id not in world:
        raise world._table.missing(getattr(actor_id, "id", actor_id))
    actor: Actor = Actor.__new__(Actor)
    actor._attach(world, world._table.find(operator.index(actor_id), 0))
    return actor


class Actor(handle.Handle):
    """A handle on one actor. Making one spawns it, as `world.spawn` does; it can be subclassed.

    Once the actor is removed, all but `id`, `world` and `alive` raise `KeyError`.
    """

    __signature__ = OfInit()

    def __init__(
        self, world: scene.Scene, source: Any, x: Any = 0, y: Any = 0, **properties: Any
    ) -> None:
        """Spawn an actor."""
        field: c.i64
        if getattr(self, "world", None) is not None:
            raise TypeError("this Actor has been spawned already")
        if "xy" in properties:
            x, y = arguments.pair("xy", properties.pop("xy"))
        new_x: c.f64 = arguments.coordinate("x", x)
        new_y: c.f64 = arguments.coordinate("y", y)
        table: actors.Actors = world._table
        table.guard.enter()
        try:
            table.tidy()
            step: c.i64 = 0 if source is None else table.library.add("source", source)
            if "frame" in properties:
                step = table.library.step_of(step, "frame", properties.pop("frame"))
            changes: list[Any] = []
            for name, value in properties.items():
                field = fields.number_of(name)
                if field == fields.QUAD:
                    changes.extend(fields.check_quads(table, value, -1).items())
                else:
                    changes.append((field, fields.check(table, field, value)))
            table.reserve(1)
            table.tracks.reserve(1 if table.library.steps[step].length else 0)
            row: c.i64 = table.append(step)
            table.move(row, new_x, new_y)
            for field, value in changes:
                fields.write(table, row, field, value)
            self._attach(world, row)
        finally:
            table.guard.leave()

    def remove(self) -> None:
        """Take it out of its world."""
        with self._table.guard:
            self._table.remove(self._row())
            self._table.compact()

    def _step(self) -> c.i64:
        row: c.i64 = self._row()
        return self._table.looks[row] >> 2

    @property
    def frame(self) -> Any:
        """The frame that the primary animation shows, or None if none is running.

        Setting a `Frame` replaces that animation with it.
        """
        return self._table.library.frame_of(self._step())

    @frame.setter
    def frame(self, value: Any) -> None:
        with self._table.guard:
            self._table.tidy()
            step: c.i64 = self._table.library.add("frame", value)
            self._table.tracks.reserve(1)
            self._table.show(self._row(), step)

    @property
    def frame_index(self) -> int:
        """Which frame of its set or primary animation the actor shows, or -1 for none."""
        step: c.i64 = self._step()
        return self._table.library.steps[step].frame if step else -1

    @frame_index.setter
    def frame_index(self, value: Any) -> None:
        self._table.guard.enter()
        try:
            step: c.i64 = self._table.library.step_of(self._step(), "frame_index", value)
            self._table.show(self._row(), step)
        finally:
            self._table.guard.leave()

    def _head(self) -> c.i64:
        """The primary track. A still frame gets one only now, when something asks for it."""
        row: c.i64 = self._row()
        if not self._table.heads[row] and self._step():
            self._table.tracks.reserve(1)
            self._table.start_primary(row, self._step())
        return self._table.heads[row]

    @property
    def animations(self) -> tuple[playback.Playback, ...]:
        """What the actor is running, oldest first: the order of drawing. The first is primary."""
        result = []
        with self._table.guard:
            track: c.i64 = self._head()
            while track:
                result.append(playback.Playback(self, self._table.tracks.ids[track]))
                track = self._table.tracks.following[track]
        return tuple(result)

    def play(self, animation: Any, *, speed: Any = 1, hold: Any = True) -> playback.Playback:
        """Start a further animation, or show a further frame, in front of the others.

        An animation that plays once holds its last frame, or stops itself if `hold` is false.
        """
        rate: c.f64 = arguments.number("speed", speed, 0, limits.TICKS, True)
        state: c.i64 = 0 if arguments.truth("hold", hold) else tracks.STOPS_WHEN_FINISHED
        with self._table.guard:
            self._table.tidy()
            step: c.i64 = self._table.library.add("animation", animation)
            clocks: tracks.Tracks = self._table.tracks
            last: c.i64 = self._head()
            count: c.i64 = 1
            while clocks.following[last]:
                last, count = clocks.following[last], count + 1
            if count >= limits.ANIMATIONS:
                raise LimitError(f"an actor runs at most {limits.ANIMATIONS} animations at once")
            clocks.reserve(1)
            row: c.i64 = self._row()
            track: c.i64 = clocks.start(self._table.library.steps, step, row)
            clocks.states[track] = state
            clocks.pace(self._table.library.steps, track, rate, False)
            if last:
                clocks.following[last] = track
            else:
                self._table.heads[row] = track
            self._table.show_tracks(row)
            return playback.Playback(self, clocks.ids[track])

    @property
    def bounds(self) -> Box | None:
        """The primary frame's bounds in the world, or None if no animation is running."""
        row: c.i64 = self._row()
        step: c.i64 = self._table.looks[row] >> 2
        if not step:
            return None
        box: records.Edges = shapes.bounds(self._table, row)
        own = self._table.library.frame_of(step)._bounds
        return boxing.trusted_box(
            box.left, box.top, box.right, box.bottom, None if own is None else own.data
        )

    @property
    def solid_bounds(self) -> Box | None:
        """A box round the solid pixels of every animation, or None if there can be none.

        It is the tightest, unless the actor is transformed.
        """
        box: records.Edges = shapes.solid_box(self._table, self._row())
        if records.is_empty(box):
            return None
        return boxing.trusted_box(box.left, box.top, box.right, box.bottom)

    def boxes(self, kind: Any) -> list[Box]:
        """The world boxes of one kind, with their data, from every animation in order."""
        i: c.i64
        number: c.i64 = scene.kind_of("kind", kind)
        result = []
        with self._table.guard:
            row: c.i64 = self._row()
            track: c.i64 = self._table.heads[row]
            look: c.i64 = self._table.looks[row]
            while look >= 4:
                frame = self._table.library.frame_of(look >> 2)
                own = iter([frame.bounds] if number == shapes.BOUNDS else frame.boxes.get(kind, ()))
                for i in range(self._table.library.looks[look].box_count):
                    entry: c.Ints = c.ints_at(self._table.library.looks[look].boxes, 5 * i)
                    if entry[0] == number:
                        box: records.Edges = shapes.box_at(self._table, row, entry)
                        result.append(
                            boxing.trusted_box(
                                box.left, box.top, box.right, box.bottom, next(own).data
                            )
                        )
                track = 0 if number == shapes.BOUNDS else self._table.tracks.following[track]
                look = self._table.look_of(row, track)
        return result

    def hotspot(self, index: Any = 0) -> tuple[int, int]:
        """The world pixel of one of the primary frame's hotspots."""
        number: c.i64 = arguments.whole("index", index, -limits.BOXES, limits.BOXES, False)
        spot: records.Edges = shapes.hotspot(self._table, self._row(), number)
        if records.is_empty(spot):
            raise IndexError(f"actor {self.id} has no hotspot {index}")
        return spot.left, spot.top

    def hit(self, x: Any, y: Any) -> bool:
        """Whether the actor has a solid pixel at a point."""
        left: c.i64 = arguments.pixel("x", x)
        top: c.i64 = arguments.pixel("y", y)
        return shapes.touches_box(
            self._table, self._row(), records.Edges(left, top, left + 1, top + 1)
        )

    def _row_of(self, other: handle.Handle) -> c.i64:
        if other._table is not self._table:
            raise ValueError(f"actor {other.id} is in another world")
        return other._row()

    def overlaps(self, other: handle.Handle, test: Any = "pixel") -> bool:
        """The test of `world.pairs` for one pair, whatever their layers. Never true of itself."""
        is_pixels: c.flag = scene.is_pixel_test(test)
        row: c.i64 = self._row()
        other_row: c.i64 = self._row_of(other)
        if is_pixels:
            return row != other_row and shapes.touches(self._table, row, other_row)
        return row != other_row and shapes.boxes_meet(
            self._table, row, shapes.BOUNDS, other_row, shapes.BOUNDS
        )

    def box_hit(self, other: handle.Handle, kind: Any = "attack", other_kind: Any = "hurt") -> bool:
        """The test of `world.box_hits` for one pair, whatever their layers."""
        own: c.i64 = scene.kind_of("kind", kind)
        theirs: c.i64 = scene.kind_of("other_kind", other_kind)
        row: c.i64 = self._row()
        other_row: c.i64 = self._row_of(other)
        return row != other_row and shapes.boxes_meet(self._table, row, own, other_row, theirs)

    def overlapping(self, test: Any = "pixel", *, layer: Any = None) -> c.Array:
        """The ids of the other actors that this one overlaps, in rising order."""
        world: scene.Scene = self.world
        is_pixels: c.flag = scene.is_pixel_test(test)
        layers: c.u32 = fields.layer_bits("layer", layer)
        self._table.guard.enter()
        try:
            world._queries.single[0] = self._row()
            world._queries.ask(queries.ACTORS, world._queries.single, 1, is_pixels, layers)
            return world._queries.answer_one()
        finally:
            self._table.guard.leave()

    def __reduce__(self) -> tuple[Any, ...]:
        return (
            scene.blank,
            (type(self),),
            (self.world, self._table, self.id, self._era, scene.own_attributes(self)),
        )

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.world, self._table, self.id, self._era, attributes = state
        self._last_row = 0
        if attributes:
            vars(self).update(attributes)

    def __repr__(self) -> str:
        place = "at ({:g}, {:g})".format(*self.xy) if self.alive else "(removed)"
        return f"<{type(self).__name__} {self.id} {place}>"
