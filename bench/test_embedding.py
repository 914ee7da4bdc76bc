import numpy as np
import pygame
import pytest

import spritecore as sc
from bench.scenes import SCREEN, sprites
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


@pytest.mark.parametrize("side", [32, 512])
def test_mask_from_surface(race, side):
    rgba = np.zeros((side, side, 4), np.uint8)
    rgba[np.hypot(*np.indices((side, side)) - side / 2) < side / 2] = 255
    surface = sc.Image.from_array(rgba).to_surface()
    assert sc.Mask.from_surface(surface).count() == pygame.mask.from_surface(surface).count()
    race(
        f"Mask from a surface of {side}x{side}",
        lambda: sc.Mask.from_surface(surface),
        {"pygame": lambda: pygame.mask.from_surface(surface)},
        target=2 if side > 32 else None,
    )
    race(f"Image from a surface of {side}x{side}", lambda: sc.Image.from_surface(surface))


def test_canvas_from_surface(race):
    surface = pygame.Surface(SCREEN, 0, 32)
    race("Canvas from a surface, once a frame", lambda: sc.Canvas.from_surface(surface))
