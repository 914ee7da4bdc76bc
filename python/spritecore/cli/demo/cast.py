"""The demo's art: generated gems, or the monsters of a WAD."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import spritecore as sc
from spritecore import doom

Field = NDArray[np.float64]
Colour = tuple[int, int, int]

PHASES = 8
"""Frames in the cycle of each kind of sprite."""
HUES = [(150, 235, 255), (64, 208, 224), (66, 150, 255), (112, 112, 255), (170, 104, 245)]
"""From the middle of the galaxy to its rim. Warm colours are kept for hits."""
FIRE = [(110, 16, 8), (225, 70, 14), (255, 150, 30), (255, 208, 84)]


class Cast(NamedTuple):
    """Frame (hue * kinds + kind) * PHASES + phase. The last hue is the look of a hit."""

    name: str
    frames: sc.FrameSet
    odds: Field
    """How often each kind appears."""
    hues: int
    room: float
    """Pixels of world for each sprite."""
    is_upright: bool
    """Whether sprites stand on the ground, so that lower ones are in front."""


def _star(points: int, waist: float) -> Callable[[Field, Field], Field]:
    def depth(radius: Field, angle: Field) -> Field:
        notch = np.abs((angle * points / np.pi) % 2 - 1)
        return (1 / (1 + (1 / waist - 1) * notch) - radius) * 1.3

    return depth


def _ring(radius: Field, angle: Field) -> Field:
    return 0.24 - np.abs(radius - 0.72)


def _crescent(radius: Field, angle: Field) -> Field:
    bite: Field = np.abs(radius * np.exp(1j * angle) - 0.5) - 0.72
    return np.minimum(0.95 - radius, bite)


def _orb(radius: Field, angle: Field) -> Field:
    return 0.5 - radius**2


# How far inside each shape a point is, and the turns in which the shape comes round to itself.
SHAPES = [(_star(5, 0.45), 5), (_star(4, 0.38), 4), (_star(3, 0.42), 3), (_crescent, 1), (_ring, 1)]
SHAPES += [(_orb, 1)]
RADII = {4: 26.0, 5: 22.0, 7: 7.0, 10: 1.3, 16: 0.14}
"""Each size, and how common it is."""


def _ramp(levels: Field, stops: Sequence[Colour], solid: NDArray[np.bool_]) -> sc.Image:
    places = np.linspace(0, 1, len(stops))
    channels = [np.interp(levels, places, channel) for channel in zip(*stops, strict=True)]
    return sc.Image.from_array(np.dstack([*channels, solid * 255]).astype(np.uint8))


def _shades(hue: Colour) -> list[Colour]:
    def toward(other: Colour, share: float) -> Colour:
        red, green, blue = (round(a + (b - a) * share) for a, b in zip(hue, other, strict=True))
        return red, green, blue

    return [toward((14, 12, 60), 0.75), toward((14, 12, 60), 0.4), hue, toward((255,) * 3, 0.6)]


def generated() -> Cast:
    """Shapes that spin, bevelled by the slope of their depth and lit from the top left."""
    reliefs = []
    for size in RADII:
        y, x = (np.mgrid[-size:size, -size:size] + 0.5) / size
        for shape, symmetry in SHAPES:
            for phase in range(PHASES):
                turn = 2 * np.pi * phase / PHASES / symmetry
                depth = shape(np.hypot(x, y), np.arctan2(y, x) - turn)
                down, across = np.gradient(np.maximum(depth, 0) * size)
                light = 0.5 + 0.42 * (down + across) + 0.45 * depth
                reliefs.append((np.round(light * 6) / 6, depth > 0))
    frames = [
        sc.Frame.centred(_ramp(light, stops, solid))
        for stops in [*map(_shades, HUES), FIRE]
        for light, solid in reliefs
    ]
    odds = np.repeat(list(RADII.values()), len(SHAPES))
    return Cast("generated art", sc.FrameSet(frames), odds / odds.sum(), len(HUES), 368.64, False)


def from_wads(paths: Sequence[Path]) -> Cast:
    """Things that walk, each from four sides. Failing those, whatever there is."""
    sprites = doom.load(*paths)
    walkers = [
        sprite
        for sprite in sprites.values()
        if sprite.frame_names[:4] == tuple("ABCD") and sprite.angles("A") > 1
    ]
    cycles = _cycles(walkers, (1, 2, 3, 8)) or _cycles(list(sprites.values()), (1,))
    name = " + ".join(path.resolve().name for path in paths)
    if not cycles:
        raise ValueError(f"{name} has no visible sprite of up to 128x128 pixels")
    frames = [frame for cycle in cycles for frame in cycle]
    outlined = {frame: _outlined(frame) for frame in set(frames)}
    room = 8 * float(np.mean([frame.mask.count() for frame in frames]))
    odds = np.full(len(cycles), 1 / len(cycles))
    return Cast(
        name, sc.FrameSet([*frames, *map(outlined.__getitem__, frames)]), odds, 1, room, True
    )


def _cycles(sprites: list[doom.Sprite], rotations: Sequence[int]) -> list[list[sc.Frame]]:
    cycles = []
    for sprite in sprites:
        names = sprite.frame_names[:4]
        for rotation in rotations:
            cycle = [
                sprite.picture(names[i * len(names) // PHASES], rotation) for i in range(PHASES)
            ]
            if all(max(frame.image.size) <= 128 and frame.mask.count() for frame in cycle):
                cycles.append(cycle)
    return cycles


def _outlined(frame: sc.Frame) -> sc.Frame:
    """With a line round it that is only for show: its mask and bounds stay as they were."""
    mask = halo = frame.mask.crop((-2, -2, frame.image.width + 4, frame.image.height + 4))
    for step in [(1, 0), (-1, 0), (0, 1), (0, -1)] * 2:
        halo = halo.union(halo, *step)
    rgba = np.pad(frame.image.to_array(), [(2, 2), (2, 2), (0, 0)])
    rgba[(halo - mask).to_array()] = (*FIRE[2], 255)
    x, y = frame.offset
    return sc.Frame(sc.Image.from_array(rgba), (x - 2, y - 2), frame.bounds, mask=mask)
