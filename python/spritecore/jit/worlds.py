"""`Worlds`: many small, independent scenes in arrays, stepped and drawn at once."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spritecore_native import arguments, limits

from ..frame import Frame, FrameSet
from ..terrain import Terrain
from . import collision, drawing
from .batches import batch, frozen, pixels_out, require
from .checks import Array, jitable, pixel

NO_TERRAIN = Terrain.from_array(np.zeros((1, 1), bool))
ACTORS_IN_PART = 512
ALL_LAYERS = 0xFFFFFFFF


class Step(NamedTuple):
    """What each actor met, as (worlds, actors) arrays."""

    first: NDArray[np.int32]
    """The lowest index among the other actors that it overlaps, or -1."""
    layers: NDArray[np.uint32]
    """The layers of all those actors together."""
    contacts: NDArray[np.uint8]
    """The `Touch` bits of its move against the terrain."""


class Column:
    """An array whose shape and dtype stay as they are: assigning to it copies values in."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, worlds: Worlds, owner: type) -> Array:
        return self if worlds is None else worlds._columns[self.name].view()

    def __set__(self, worlds: Worlds, values: ArrayLike) -> None:
        column, given = worlds._columns[self.name], np.asarray(values)
        if column.dtype.kind in "iu":
            most = len(worlds.frames) - 1 if self.name == "frame" else ALL_LAYERS
            given = arguments.wholes(self.name, given, 0, most, False).reshape(given.shape)
        column[...] = given


class Worlds:
    """`count` scenes with room for `actors` each, which share frames and terrain and nothing else.

    The state is in arrays whose first two axes are world and actor. Write to them freely.

    terrain: stops the bounds of the actors on `blocked_layers`, as a `Mover` would.
    """

    xy = Column()
    velocity = Column()
    frame = Column()
    """An index into `frames`."""
    layer = Column()
    """A set of bits, 1 at first. An actor with none is absent: not moved, met or drawn."""
    flip_x = Column()
    flip_y = Column()

    def __init__(
        self,
        frames: Iterable[Frame],
        count: int,
        actors: int,
        *,
        terrain: Terrain | None = None,
        blocked_layers: int = ALL_LAYERS,
        step_up: int = 0,
        snap_down: int = 0,
    ) -> None:
        self.frames = frames if isinstance(frames, FrameSet) else FrameSet(frames)
        count = arguments.whole("count", count, 0, limits.ACTORS, True)
        actors = arguments.whole("actors", actors, 0, limits.ACTORS // max(count, 1), True)
        if terrain is not None:
            require("terrain", terrain, Terrain)
        self.terrain = terrain
        self._gait = (
            arguments.whole("blocked_layers", blocked_layers, 0, ALL_LAYERS, False),
            arguments.whole("step_up", step_up, 0, limits.STEP, True),
            arguments.whole("snap_down", snap_down, 0, limits.STEP, True),
        )
        shape = count, actors
        self._columns: dict[str, Array] = {
            "xy": np.zeros((*shape, 2)),
            "velocity": np.zeros((*shape, 2)),
            "frame": np.zeros(shape, np.int32),
            "layer": np.ones(shape, np.uint32),
            "flip_x": np.zeros(shape, np.bool_),
            "flip_y": np.zeros(shape, np.bool_),
        }

    def __len__(self) -> int:
        return len(self.layer)

    def __repr__(self) -> str:
        return f"<{len(self)} Worlds of {self.layer.shape[1]} actors>"

    def _looks(self) -> tuple[Any, ...]:
        return self.frames, self.frame, self.layer, self.flip_x, self.flip_y

    def step(self, test: str = "pixel") -> Step:
        """Move every actor by its velocity, then find what it overlaps by "pixel" or "bounds"."""
        is_pixels = arguments.choice("test", test, ("bounds", "pixel")) == 1
        shape = self.layer.shape
        found = Step(*(np.empty(shape, kind) for kind in (np.int32, np.uint32, np.uint8)))
        ends = np.empty((*shape, 2))
        ground = (NO_TERRAIN, 0, 0, 0) if self.terrain is None else (self.terrain, *self._gait)
        given = *self._looks(), self.xy, self.velocity, ends, *found, is_pixels, *ground
        step_part(len(self), 1 + ACTORS_IN_PART // (shape[1] + 1), given)
        self._columns["xy"][...] = ends
        return found

    def draw(
        self,
        width: int,
        height: int,
        camera: ArrayLike = (0, 0),
        *,
        background: Any = (0, 0, 0, 255),
        out: Array | None = None,
    ) -> Array:
        """A (worlds, height, width, 4) array of RGBA. Later actors are in front.

        camera: the position of the top-left pixel, for all worlds or for each.
        background: a colour, or None to draw over what `out` holds.
        """
        width, height = arguments.size(width, height)
        cameras = arguments.pixels("camera", np.reshape(camera, (-1, 2)), 2)
        if np.shape(camera) not in {(2,), (len(self), 2)}:
            raise ValueError(f"camera must be (x, y), or {len(self)} of them, got {camera!r}")
        if background is None and out is None:
            raise ValueError("background=None needs out")
        colour = -1 if background is None else arguments.colour("background", background)
        out = pixels_out(out, (len(self), height, width, 4))
        given = *self._looks(), self.xy, frozen(cameras, np.int32), colour, out
        draw_part(len(self), 1 + 32768 // (width * height + 1), given)
        return out


@jitable
def frame_at(frames: FrameSet, index: int) -> Frame:
    if index < 0:
        raise IndexError("frame must not be negative")
    return frames[index]


@batch
def step_part(start: int, end: int, given: Any) -> None:
    frames, indices, layers, flips_x, flips_y, xy, velocity, ends = given[:8]
    firsts, met, contacts, is_pixels, terrain, blocked_layers, step_up, snap_down = given[8:]
    boxes = np.empty((layers.shape[1], 4), np.int64)
    for world in range(start, end):
        for a in range(len(boxes)):
            x, y = xy[world, a, 0], xy[world, a, 1]
            box, touch = (0, 0, 0, 0), 0
            if layers[world, a]:
                frame = frame_at(frames, indices[world, a])
                flips = flips_x[world, a], flips_y[world, a]
                dx, dy = velocity[world, a, 0], velocity[world, a, 1]
                if layers[world, a] & blocked_layers:
                    left, top, width, height = collision.bounds(frame, 0, 0, flips)
                    x, y, touch = collision.move(
                        terrain, (x, y, width, height), dx, dy, step_up, snap_down, (left, top)
                    )
                else:
                    x, y = x + dx, y + dy
                box = collision.placed_box(frame, x, y, flips, is_pixels)
            boxes[a, 0], boxes[a, 1], boxes[a, 2], boxes[a, 3] = box
            ends[world, a, 0], ends[world, a, 1] = x, y
            firsts[world, a], met[world, a], contacts[world, a] = -1, 0, touch
        pairs = collision.box_pairs(boxes)
        for i in range(len(pairs)):
            a, b = pairs[i, 0], pairs[i, 1]
            if is_pixels and not collision.frames_overlap(
                frames[indices[world, a]],
                ends[world, a, 0],
                ends[world, a, 1],
                frames[indices[world, b]],
                ends[world, b, 0],
                ends[world, b, 1],
                (flips_x[world, a], flips_y[world, a]),
                (flips_x[world, b], flips_y[world, b]),
            ):
                continue
            for one, other in ((a, b), (b, a)):
                met[world, one] |= layers[world, other]
                if not 0 <= firsts[world, one] < other:
                    firsts[world, one] = other


@batch
def draw_part(start: int, end: int, given: Any) -> None:
    frames, indices, layers, flips_x, flips_y, xy, cameras, colour, out = given
    for world in range(start, end):
        if colour >= 0:
            words = out[world].reshape(-1).view(np.uint32)
            for i in range(len(words)):
                words[i] = colour
        camera = cameras[world % len(cameras)]
        for a in range(layers.shape[1]):
            if layers[world, a]:
                x, y = pixel(xy[world, a, 0]) - camera[0], pixel(xy[world, a, 1]) - camera[1]
                frame = frame_at(frames, indices[world, a])
                drawing.blit(out[world], frame, x, y, flips_x[world, a], flips_y[world, a])
