"""Hotspot tests, digging, rays and moving bodies, against pygame-ce's masks."""

import math
from functools import cache

import numpy as np
import pygame
import pytest

import spritecore as sc
from bench.scenes import sprites
from bench.values import pygame_mask, race_code

SIDE = 4096
HOTSPOT = (16, 16)


@cache
def level(kind, tile=16, threads=None):
    """A fifth of the cells hold a wall, a slope, a disc or a thin bar."""
    y, x = np.mgrid[:tile, :tile] + 0.5
    disc = np.hypot(x - tile / 2, y - tile / 2) < tile * 0.4
    tiles = np.array([x < 0, x > 0, x < y, x > y, disc, y < tile / 4])
    rng = np.random.default_rng(0)
    grid = rng.choice(6, (SIDE // tile,) * 2, p=[0.8, 0.08, 0.03, 0.03, 0.03, 0.03])
    solid = np.concatenate(np.concatenate(tiles[grid], 1), 1)
    if kind == "bitmap":
        return sc.Terrain.from_array(solid, threads=threads), pygame_mask(solid)
    return sc.Terrain.from_tiles(grid, tiles, threads=threads), pygame_mask(solid)


@pytest.mark.parametrize(
    ("kind", "tile", "count", "threads", "target"),
    [
        ("bitmap", 16, 100_000, None, 15),
        ("tiles", 16, 100_000, None, 15),
        ("bitmap", 16, 100_000, 1, 15),
        ("tiles", 16, 100_000, 1, 15),
        ("tiles", 8, 100_000, None, 15),
        ("tiles", 24, 100_000, None, 15),
        ("tiles", 32, 100_000, None, 15),
        ("tiles", 16, 100, None, 2),
    ],
)
def test_hotspots(race, kind, tile, count, threads, target):
    terrain, mask = level(kind, tile, threads)
    xy = np.random.default_rng(1).integers(0, SIDE - 32, (count, 2))
    boxes, points = np.hstack([xy, np.tile(HOTSPOT, (count, 1))]), list(map(tuple, xy.tolist()))
    overlap, hotspot = mask.overlap, pygame.Mask(HOTSPOT, fill=True)

    def peer():
        return [overlap(hotspot, point) is not None for point in points]

    assert terrain.blocked_many(boxes).tolist() == peer()
    case = f"{count:,} hotspots, {kind} {tile}{', 1 thread' if threads else ''}"
    race(case, lambda: terrain.blocked_many(boxes), {"Mask.overlap": peer}, target=target)


def test_single_hotspots(race):
    terrain, mask = level("tiles")
    points = list(map(tuple, np.random.default_rng(1).integers(0, SIDE, (1000, 2)).tolist()))
    boxes = [(*point, *HOTSPOT) for point in points]
    blocked, overlap, hotspot = terrain.blocked, mask.overlap, pygame.Mask(HOTSPOT, fill=True)
    sides = lambda: [blocked(b) for b in boxes], lambda: [overlap(hotspot, p) for p in points]
    assert sides[0]() == [point is not None for point in sides[1]()]
    race("one blocked call", sides[0], {"Mask.overlap": sides[1]}, target=2, calls=1000)


def test_points(race):
    terrain, _ = level("tiles")
    solid, xy = terrain.to_array().ravel(), np.random.default_rng(1).integers(0, SIDE, (100_000, 2))

    def peer():
        return solid.take(xy[:, 1] * SIDE + xy[:, 0])

    assert np.array_equal(terrain.hit_many(xy), peer())
    race("100,000 points on terrain", lambda: terrain.hit_many(xy), {"NumPy take": peer}, target=2)


def test_masks(race):
    terrain, mask = level("tiles")
    disc = np.hypot(*np.mgrid[-16:16, -16:16]) < 15
    ours, theirs, overlap = sc.Mask.from_array(disc), pygame_mask(disc), mask.overlap
    xy = np.random.default_rng(1).integers(0, SIDE, (20_000, 2))
    points = list(map(tuple, xy.tolist()))

    def peer():
        return [overlap(theirs, point) is not None for point in points]

    assert terrain.overlaps_many(ours, xy).tolist() == peer()
    case = "20,000 masks of 32x32 on terrain"
    race(case, lambda: terrain.overlaps_many(ours, xy), {"Mask.overlap": peer}, target=2)


def free_places(terrain, count, size):
    xy = np.random.default_rng(2).uniform(64, SIDE - 64, (4 * count + 100, 2))
    return xy[~terrain.blocked_many(np.hstack([xy, np.tile(size, (len(xy), 1))]))][:count]


def step_bodies(overlap, body, bodies):
    """The mover's path, a pixel at a time, with one overlap test for each step."""
    ends, floor = [], math.floor
    for x, y, dx, dy in bodies:
        way_x, way_y = 1 if dx > 0 else -1, 1 if dy > 0 else -1
        dx, dy, x, y = floor(x + dx), floor(y + dy), floor(x), floor(y)
        left_x = across = abs(dx - x)
        left_y = down = abs(dy - y)
        lateness = down - across
        while left_x or left_y:
            if left_x and (lateness <= 0 or not left_y):
                if not overlap(body, (x + way_x, y)):
                    x, left_x, lateness = x + way_x, left_x - 1, lateness + 2 * down
                elif left_y and not lateness and not overlap(body, (x, y + way_y)):
                    y, left_y, lateness = y + way_y, left_y - 1, -2 * across
                else:
                    left_x = 0
            elif overlap(body, (x, y + way_y)):
                left_y = 0
            else:
                y, left_y, lateness = y + way_y, left_y - 1, lateness - 2 * across
        ends.append([x, y])
    return ends


@pytest.mark.parametrize(
    ("kind", "count", "speed", "threads", "target"),
    [
        ("bitmap", 10_000, 8, None, 30),
        ("tiles", 10_000, 8, None, 30),
        ("tiles", 10_000, 8, 1, 30),
        ("tiles", 10_000, 2, None, 30),
        ("tiles", 10_000, 40, None, 30),
        ("tiles", 20, 8, None, 2),
    ],
)
def test_moving_bodies(race, kind, count, speed, threads, target):
    terrain, mask = level(kind, threads=threads)
    size, mover = (12, 16), sc.Mover(terrain)
    xy = free_places(terrain, count, size)
    deltas = np.random.default_rng(3).uniform(-speed, speed, xy.shape)
    task = mask.overlap, pygame.Mask(size, fill=True), np.hstack([xy, deltas]).tolist()
    assert np.floor(mover.move_many(xy, size, deltas).xy).tolist() == step_bodies(*task)
    race(
        f"{count:,} bodies at up to {speed} px, {kind}{', 1 thread' if threads else ''}",
        lambda: mover.move_many(xy, size, deltas),
        {"stepping Mask.overlap": lambda: step_bodies(*task)},
        target=target,
    )


def test_walkers_and_rays(race):
    terrain, _ = level("tiles")
    mover, size = sc.Mover(terrain, step_up=2, snap_down=2), (12, 16)
    xy = mover.move_many(free_places(terrain, 10_000, size), size, (0, 500)).xy
    deltas = np.random.default_rng(3).uniform((-4, 0), (4, 1), xy.shape)
    race("10,000 walkers on the ground", lambda: mover.move_many(xy, size, deltas))
    ends = xy + np.random.default_rng(4).uniform(-500, 500, xy.shape)
    race("10,000 rays of up to 500 px", lambda: terrain.ray_many(xy, ends))


CALLS = {
    # The calls of target 1 are mostly Python's call overhead.
    "hit": ("terrain.hit(700, 900)", "mask.get_at((700, 900))", 1),
    "overlaps": (
        "terrain.overlaps(disc, 701, 903)",
        "bool(mask.overlap(their_disc, (701, 903)))",
        1,
    ),
    "from_array, 1024x1024": ("sc.Terrain.from_array(corner)", "pygame_mask(corner)", 2),
    "carve and fill, 32x32": (
        "terrain.carve(disc, 701, 903) or terrain.fill(disc, 701, 903) or terrain",
        "mask.erase(their_disc, (701, 903)) or mask.draw(their_disc, (701, 903)) or mask",
        1,
    ),
}


@pytest.mark.parametrize("call", CALLS)
def test_call(race, call):
    corner = level("tiles")[0].to_array((0, 0, 1024, 1024))
    disc = np.hypot(*np.mgrid[-16:16, -16:16]) < 15
    names = {"sc": sc, "pygame_mask": pygame_mask, "corner": corner}
    names |= {"terrain": sc.Terrain.from_array(corner), "mask": pygame_mask(corner)}
    names |= {"disc": sc.Mask.from_array(disc), "their_disc": pygame_mask(disc)}
    ours, theirs, target = CALLS[call]
    repeats = 1 if "from_array" in call else 20
    race_code(race, f"Terrain: {call}", names, ours, {"pygame": theirs}, target, repeats)


@pytest.mark.parametrize("count", [20, 1000])
def test_obstacles(race, freedoom, count):
    """Freedoom 1's sprites as scenery."""
    rng, frames, world = np.random.default_rng(5), sprites(freedoom, "freedoom1.wad"), sc.World()
    side = int(120 * count**0.5)
    chosen, xy = rng.integers(0, len(frames), count), rng.integers(0, side, (count, 2))
    world.spawn_many(frames, xy, frame=chosen)
    masks = [pygame_mask(frames[i].mask.to_array()) for i in chosen]
    rects = [mask.get_rect(topleft=place) for mask, place in zip(masks, xy.tolist(), strict=True)]
    boxes = np.hstack([rng.integers(0, side, (1000, 2)), np.tile(HOTSPOT, (1000, 1))])
    wanted, hotspot = list(map(pygame.Rect, boxes.tolist())), pygame.Mask(HOTSPOT, fill=True)

    def meets(box):
        for i in box.collidelistall(rects):
            if masks[i].overlap(hotspot, (box.x - rects[i].x, box.y - rects[i].y)):
                return True
        return False

    obstacles, peers = sc.Obstacles(world), {"pygame": lambda: list(map(meets, wanted))}
    assert obstacles.blocked_many(boxes).tolist() == peers["pygame"]()
    case = f"1,000 hotspots among {count:,} actors"
    race(case, lambda: obstacles.blocked_many(boxes), peers, target=2, brief=True)


def test_memory(note):
    grid = np.random.default_rng(0).integers(0, 2, (4096, 4096), np.uint8)
    terrain = sc.Terrain.from_tiles(grid, [None, sc.Mask.full(16, 16)])
    note(f"a terrain of 4,096 x 4,096 tiles takes {terrain.nbytes / 1e6:.0f} MB")
    assert terrain.nbytes < 150e6
