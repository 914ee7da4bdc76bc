"""Scenes that defeat simple broad phases, on art and seeds that nothing was tuned to."""

from dataclasses import replace
from functools import cache

import numpy as np

import spritecore as sc
from bench.scenes import sprites
from spritecore.cli.bench.scenes import Scene, arrangements


def frames_of(solids):
    images = (sc.Image.from_array(np.dstack([solid * np.uint8(255)] * 4)) for solid in solids)
    return [sc.Frame(image) for image in images]


def disc(side):
    steps = np.arange(side) - (side - 1) / 2
    return np.hypot(steps[:, None], steps) < side / 2


def monsters(freedoom):
    return sprites(freedoom, "freedoom1.wad")


@cache
def speckles(share, side, count):
    """Masks with a share of their pixels solid, and two corners, so that none can be cropped."""
    solids = np.random.RandomState(9).rand(count, side, side) < share
    solids[:, 0, 0] = solids[:, -1, -1] = True
    return sc.FrameSet(frames_of(solids))


def crowd(frames, count, spacing=58, layout=lambda xy, i: xy):
    rng, numbers = np.random.RandomState(8), np.arange(count)[:, None]
    places = arrangements(rng, count, high=spacing * count**0.5)
    places = [layout(xy, rng.permutation(numbers)) for xy in places]
    return Scene(frames, rng.randint(len(frames), size=count), places)


def beside_a_giant(count):
    """The giant covers a fifth of the scene."""
    scene = crowd(speckles(0.5, 8, 64), count - 1, spacing=16)
    side = int(8 * count**0.5)
    frames = sc.FrameSet([*scene.frames, *frames_of([disc(side)])])
    places = [np.r_[xy, [[side / 2, side / 2]]] for xy in scene.places]
    return Scene(frames, np.r_[scene.which, len(scene.frames)], places)


def still_crowd(frames, count):
    """Only every hundredth actor moves."""
    scene = crowd(frames, count)
    places = [scene.places[0].copy() for _ in range(3)]
    for turn, xy in enumerate(places):
        xy[::100] = np.roll(xy[::100], turn, axis=0)
    return replace(scene, places=places)


# Each makes a scene from Freedoom's monsters and a number of actors.
CROWDS = {
    "Freedoom 1": crowd,
    "one row": lambda art, n: crowd(art, n, layout=lambda xy, i: i * [30, 0] + xy % 9),
    "one column": lambda art, n: crowd(art, n, layout=lambda xy, i: i * [0, 30] + xy % 9),
    "one tight cluster": lambda art, n: crowd(art, n // 10, spacing=8),
    "two far clusters": lambda art, n: crowd(art, n, 41, lambda xy, i: xy + i % 2 * 10**8),
    "a sparse world": lambda art, n: crowd(art, n, spacing=5800),
    "one huge actor": lambda art, n: beside_a_giant(n),
    "8 px bullets": lambda art, n: crowd(sc.FrameSet(frames_of([disc(8)])), n, spacing=8),
    "1,000 px bosses": lambda art, n: crowd(sc.FrameSet(frames_of([disc(1000)])), n // 10, 1000),
    "noisy masks": lambda art, n: crowd(speckles(0.1, 58, 256), n),
    "nearly empty masks": lambda art, n: crowd(speckles(0.001, 58, 256), n),
    "nearly empty bosses": lambda art, n: crowd(speckles(0.00002, 1000, 2), n // 10, 1000),
}
