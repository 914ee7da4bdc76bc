"""What the benchmarks share. The scenes themselves are those of `spritecore bench`."""

import time
from functools import cache

import numpy as np

import spritecore as sc
from spritecore.cli.bench.scenes import cornered, small

SCREEN = (1920, 1080)


@cache
def sprites(freedoom, wad="freedoom2.wad"):
    """Freedoom's sprites of at most 128x128, each with its corner at the position."""
    return cornered(small(sc.doom.load(freedoom / wad).lumps.values()))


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
    def keys(pairs):
        first, second = pairs.reshape(-1, 2).astype(np.int64).T
        return np.sort(np.minimum(first, second) << 32 | np.maximum(first, second))

    return np.array_equal(keys(ours), keys(theirs))


def best_times(*functions, seconds=0.05):
    """Each function's best round, in turns."""
    times, end = [], time.perf_counter() + seconds * len(functions)
    while len(times) < 3 or time.perf_counter() < end:
        times.append([min(time_of(function), time_of(function)) for function in functions])
    return np.min(times, axis=0)


def time_of(function):
    start = time.perf_counter()
    function()
    return time.perf_counter() - start
