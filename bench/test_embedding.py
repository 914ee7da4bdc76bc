import pickle

import numpy as np
import pygame
import pytest

import spritecore as sc
from bench.scenes import SCREEN, sprites
from bench.values import race_code
from spritecore.cli.bench.scenes import arrangements


@pytest.mark.parametrize(("count", "budget"), [(100, None), (10_000, 100e-6), (100_000, None)])
def test_snapshot_and_restore(race, freedoom, count, budget):
    rng, world = np.random.RandomState(1), sc.World()
    xy = arrangements(rng, count)[0]
    ids = world.spawn_many(sc.Animation(sprites(freedoom), 4), xy, frame=np.arange(count) % 1000)
    # As in rollback, each comes from a ring, and not from the cache in which the last one left it.
    ring = []
    for _ in range(8):
        ring.append(world.snapshot())
        world.move(ids, (1, 0))
        world.advance(1)

    def restore_all():
        for snapshot in reversed(ring):
            world.restore(snapshot)

    def save_all():
        for index in range(len(ring)):
            ring[index] = world.snapshot()

    restore_all()
    assert np.array_equal(world.get(ids, "xy"), xy)
    race(f"Restore {count:,} animated actors", restore_all, calls=len(ring), budget=budget)
    race(f"Snapshot {count:,} animated actors", save_all, calls=len(ring))


@pytest.mark.parametrize(("side", "target"), [(32, 1), (512, 2)])
@pytest.mark.parametrize("clear", ["alpha", "a colour key"])
def test_mask_from_surface(race, clear, side, target):
    """At 32x32, both sides are mostly the calls that ask pygame where the pixels are."""
    rgba = np.zeros((side, side, 4), np.uint8)
    rgba[np.hypot(*np.indices((side, side)) - side / 2) < side / 2] = 255
    surface = sc.Image.from_array(rgba).to_surface()
    if clear != "alpha":
        surface = surface.convert(pygame.Surface((1, 1), 0, 32))
        surface.set_colorkey((0, 0, 0))
    names = {"sc": sc, "pygame": pygame, "surface": surface}
    peers = {"pygame": "pygame.mask.from_surface(surface)"}
    case = f"Mask from a surface of {side}x{side} with {clear}"
    race_code(race, case, names, "sc.Mask.from_surface(surface)", peers, target, repeats=5)


def test_pickling_a_world(race, freedoom):
    frames, rng, world = (
        sprites(freedoom, "freedoom1.wad")[:10],
        np.random.RandomState(1),
        sc.World(),
    )
    ids = world.spawn_many(frames, xy := arrangements(rng, 10_000)[0], frame=np.arange(10_000) % 10)
    rects = [pygame.FRect(x, y, 50, 50) for x, y in xy.tolist()]
    assert np.array_equal(pickle.loads(pickle.dumps(world)).get(ids, "xy"), xy)
    race(
        "Pickle and unpickle 10,000 actors",
        lambda: pickle.loads(pickle.dumps(world)),
        {"pygame, for their Rects alone": lambda: pickle.loads(pickle.dumps(rects))},
        target=2,
        brief=True,
    )


def test_canvas_from_surface(race):
    surface = pygame.Surface(SCREEN, 0, 32)
    race("Canvas from a surface, once a frame", lambda: sc.Canvas.from_surface(surface))
