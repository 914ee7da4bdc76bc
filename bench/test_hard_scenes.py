"""Scenes that defeat simple broad phases, on art that nothing was tuned to."""

import subprocess
import sys
from timeit import repeat

import numpy as np
import pytest

import spritecore as sc
from bench.scenes import sprites

LAYOUTS = {
    "uniform": lambda xy, i: xy,
    "one row": lambda xy, i: i * [30, 0] + xy % 9,
    "one column": lambda xy, i: i * [0, 30] + xy % 9,
    "two far clusters": lambda xy, i: xy * 0.707 + i % 2 * 10**8,
    "a sparse world": lambda xy, i: xy * 100,
    "one huge actor": lambda xy, i: xy,
}


def best_of(function):
    return min(repeat(function, number=1, repeat=15))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_time_follows_the_number_of_actors(note, freedoom, layout):
    frames, times = sprites(freedoom, "freedoom1.wad"), []
    for count in (10_000, 100_000):
        rng, world, side = np.random.RandomState(8), sc.World(1), int(58 * count**0.5)
        xy = LAYOUTS[layout](rng.uniform(0, side, (count, 2)), np.arange(count)[:, None])
        world.spawn_many(frames, xy, frame=rng.randint(len(frames), size=count))
        if layout == "one huge actor":
            world.spawn(frames[0].replace(bounds=(0, 0, side, side)))
        times.append(best_of(lambda world=world: world.pairs("bounds")))
    growth = times[1] / times[0]
    note(f"Box pairs, {layout}: {times[0] * 1e5:.0f} ns an actor; 10x as many take {growth:.1f}x")
    assert growth <= 13


def test_import(note):
    code = "import time, numpy; t = time.time(); import spritecore; print(time.time() - t)"
    seconds = min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5))
    note(f"import spritecore adds {seconds * 1e3:.0f} ms to NumPy's import (at most 50)")
    assert seconds < 0.05
