"""What the benchmarks share. The scenes themselves are those of `spritecore bench`."""

from functools import cache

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
    return sorted(map(sorted, ours.tolist())) == sorted(map(sorted, theirs.tolist()))
