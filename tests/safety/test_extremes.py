"""Scenes in which every number is at a limit, or nearly nothing. Different routes must agree."""

from itertools import combinations

import numpy as np
import pytest

import spritecore as sc
from spritecore import limits
from tests.safety.builders import IS_NATIVE

FAR, OFFSET, SIDE = limits.COORDINATE, limits.OFFSET, limits.IMAGE_SIDE
LONG = SIDE if IS_NATIVE else 70
PLACES = [0, -1, 0.5, FAR, -FAR, FAR - 3, 2 - FAR, OFFSET, -OFFSET]
IMAGES = [
    sc.Mask.full(*size).to_image() for size in [(1, 1), (0, 5), (LONG, 1), (1, LONG), (65, 3)]
]
SEEDS = range(40 if IS_NATIVE else 2)


def pick(rng, *choices):
    return choices[rng.randint(len(choices))]


def frame_of(rng):
    offset = [pick(rng, 0, 0, -1, OFFSET, -OFFSET, -SIDE // 2) for _ in "xy"]
    box = pick(rng, (-OFFSET, -OFFSET, 2 * OFFSET, 2 * OFFSET), (OFFSET - 1, 0, 1, 1), (0, 0, 0, 0))
    return sc.Frame(pick(rng, *IMAGES), offset, pick(rng, None, box), {"hurt": [box]})


def pose_of(rng):
    corner = pick(rng, 1e-9, 3, OFFSET)
    quad = rng.choice([-corner, 0, corner], (4, 2))
    return {
        "scale_x": pick(rng, 1, 1, 0, 5e-324, 1e-5, limits.SCALE),
        "scale_y": pick(rng, 1, 1, 1e-5, limits.SCALE),
        "rotation": pick(rng, 0, 0, 90, 1e-9, 45, -1.7e308),
        "skew": pick(rng, 0, 0, 0, 90, 89.999999, 1.7e308),
        "flip_x": pick(rng, False, True),
        "quad": pick(rng, None, None, None, quad),
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_a_world(seed):
    rng, world = np.random.RandomState(seed), sc.World()
    actors = [
        world.spawn(frame_of(rng), pick(rng, *PLACES), pick(rng, *PLACES), **pose_of(rng))
        for _ in range(6)
    ]
    meeting = [[a.id, b.id] for a, b in combinations(actors, 2) if a.overlaps(b, "bounds")]
    assert sorted(world.pairs("bounds").tolist()) == meeting
    hurt = [[a.id, b.id] for a in actors for b in actors if a.box_hit(b, "hurt", "hurt")]
    assert world.box_hits("hurt", "hurt").pairs.tolist() == hurt
    for actor in actors:
        box = actor.solid_bounds or sc.Box(0, 0, 1, 1)
        middle = box.x + box.width // 2, box.y + box.height // 2
        for spot in actor.xy, box[:2], middle:
            camera = np.clip(np.floor(spot) - 4, -FAR, FAR - 9)
            points = np.indices((9, 9))[::-1].reshape(2, -1).T + camera
            expected = [max((a.id for a in actors if a.hit(*p)), default=-1) for p in points]
            assert world.pick_many(points).tolist() == expected
            world.draw(canvas := sc.Canvas(9, 9), camera)
            assert (canvas.pixels[..., 3].ravel() > 0).tolist() == [i >= 0 for i in expected]
            found = world.query_box((*camera, 9, 9))
            assert found.tolist() == np.unique(world.query_points(points)[:, 1]).tolist()
    world.update(world.ids, smooth=True, antialias=True)
    world.draw(sc.Canvas(9, 9), camera)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_terrain(seed):
    rng = np.random.RandomState(seed)
    side = pick(rng, 1, 3, 16, 200)
    tiles = [sc.Mask.full(side, side), sc.Mask(side, side)]
    grid = rng.randint(2, size=pick(rng, (1, 1), (1, 300), (300, 1), (0, 0)))
    terrain = sc.Terrain.from_tiles(grid, tiles, outside=pick(rng, "empty", "solid"))
    mover = sc.Mover(terrain, step_up=pick(rng, 0, 1, 9), snap_down=pick(rng, 0, 9))
    for _ in range(8):
        size = [pick(rng, 0, 1, 17, 300) for _ in "xy"]
        x, y, dx, dy = (pick(rng, *PLACES) for _ in range(4))
        box, huge = (x, y, *size), (x, y, pick(rng, 1, 2 * FAR), pick(rng, 1, 2 * FAR))
        assert terrain.blocked_many([box, huge]).tolist() == [*map(terrain.blocked, (box, huge))]
        hit = terrain.ray(x, y, dx, dy)
        assert terrain.ray_many([(x, y)], [(dx, dy)]).hit[0] == (hit is not None)
        assert not hit or max(map(abs, hit.point)) > FAR or terrain.hit(*hit.point)
        if terrain.outside == "empty" or not mover.step_up + mover.snap_down:
            moved = mover.move(box, dx, dy)
            assert mover.move_many([(x, y)], size, (dx, dy)).xy.tolist() == [[*moved[:2]]]
            assert terrain.blocked(box) or not terrain.blocked((*moved[:2], *size))
        pick(rng, terrain.carve, terrain.fill)(pick(rng, box, huge))


@pytest.mark.parametrize("size", [(LONG, 1), (1, LONG)])
def test_the_longest_canvas(size):
    canvas, world = sc.Canvas(*size), sc.World()
    world.spawn(sc.Frame(IMAGES[2 + (size[0] == 1)]), FAR - LONG, FAR - LONG)
    world.draw(canvas, (FAR - LONG,) * 2)
    assert canvas.pixels.all()
    canvas.clear()
    sc.TileLayer([IMAGES[0]], [[0]], outside="repeat", parallax=limits.SCALE).draw(
        canvas, (FAR, -FAR)
    )
    assert canvas.pixels.all()
