"""The art and scenes that the benchmarks share."""

from functools import cache

import numpy as np
import pygame

import spritecore as sc

SCREEN = (1920, 1080)


@cache
def sprites(freedoom, wad="freedoom2.wad"):
    """Freedoom's sprites of at most 128x128, each with its corner at the position."""
    images = [frame.image for frame in sc.doom.load(freedoom / wad).lumps.values()]
    return sc.FrameSet(sc.Frame(image) for image in images if 1 < max(image.size) <= 128)


def surface_of(image):
    return pygame.image.frombytes(image.to_array().tobytes(), image.size, "RGBA")


@cache
def pygame_masks(frames):
    return np.fromiter((pygame.mask.from_surface(surface_of(f.image)) for f in frames), object)


def sizes_of(frames):
    return np.array([frame.image.size for frame in frames], np.int32)


def arrangements(rng, count, low=0, high=None):
    """Random places. By default they fill a square that gives each sprite about two box pairs.

    There are enough of them that no branch predictor can learn the scene.
    """
    high = 58 * count**0.5 if high is None else high
    return [rng.uniform(low, high, (count, 2)) for _ in range(np.clip(30_000 // count, 1, 16))]


def over(places, step):
    """A function that runs one step on each arrangement."""

    def run():
        for xy in places:
            step(xy)

    return run


def race_steps(race, case, places, ours, peers, **options):
    rivals = {name: over(places, step) for name, step in peers.items()}
    race(case, over(places, ours), rivals, calls=len(places), **options)


def same_pairs(ours, theirs):
    return sorted(map(sorted, ours.tolist())) == sorted(map(sorted, theirs.tolist()))
