"""A VERGE tick, with every entity wandering, blocking and being blocked."""

import numpy as np

import spritecore as sc
from spritecore import verge

TICKS = 32


def town(count):
    """A tenth of the tiles are walls, and a tenth hold an entity, whatever the count."""
    rng, side = np.random.default_rng(0), int((10 * count) ** 0.5)
    walls = (rng.random((side, side)) < 0.1).astype(np.uint8)
    vsp = verge.Vsp(rng.integers(0, 255, (2, 16, 16, 3)), np.ones((2, 16, 16)))
    level = verge.Level(verge.MapFile([verge.Layer(walls)], walls, 0 * walls, "1,E"), vsp)
    villager = verge.Character([sc.Image.from_array(np.full((32, 16, 3), 200))], (0, 16, 16, 16))
    xy = 16 * rng.permutation(np.argwhere(walls == 0))[:count, ::-1]
    for entity in level.spawn_many(villager, xy, obstruct=True, obstructable=True):
        entity.wander(delay=0)
    return level


def test_a_tick_grows_linearly(race):
    small, large = [town(1000) for _ in range(10)], town(10_000)
    large.tick(TICKS)
    assert (large.xy != town(10_000).xy).any(1).mean() > 0.5
    race(
        "a tick of 10,000 entities",
        lambda: large.tick(TICKS),
        {"ten ticks of 1,000": lambda: [level.tick(TICKS) for level in small]},
        target=0.75,
        calls=TICKS,
    )


def test_a_frame_of_a_small_game(race):
    level, canvas = town(50), sc.Canvas(320, 240)
    level.player = level.entities[0]
    race("a tick of 50 entities", lambda: level.tick(keys="up"))
    race("a 320x240 view of them", lambda: level.draw(canvas))
