"""The paths that only large, long-running or near-missing scenes take, against plain arithmetic."""

from itertools import combinations

import numpy as np
import pytest

import spritecore as sc
from tests.oracle import IS_NATIVE, Model, solid_frame

FRAMES = [solid_frame(2, 2, (i, 0, 0, 255)) for i in range(4)]


def cornerless_frame(rng):
    """A shape that leaves corners of its box empty, so that its octagon matters."""
    height, width = rng.randint(3, rng.choice([24, 90 if IS_NATIVE else 40]), 2)
    y, x = np.mgrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    shapes = [x * x + y * y <= 1, abs(x) + abs(y) <= 1, x + y > 0.1, abs(x - y) < 0.1]
    image = sc.Image.from_array(np.dstack([255 * shapes[rng.randint(4)]] * 4))
    return sc.Frame(image, rng.randint(-30, 10, 2))


@pytest.mark.parametrize("seed", range(12 if IS_NATIVE else 3))
def test_turned_shapes_that_barely_touch_or_barely_miss(seed):
    rng, world, models = np.random.RandomState(seed), sc.World(), []
    for _ in range(24):
        pose = {
            "rotation": rng.choice([0, 45, 90, 1e-4, rng.uniform(-720, 720)]),
            "skew": rng.choice([0, 0, 30, 135]),
            "scale_x": rng.choice([1, 1, 0.3, 3]),
            "scale_y": rng.choice([1, 1, 0.7, 3]),
            "flip_x": rng.rand() < 0.5,
            "flip_y": rng.rand() < 0.5,
        }
        frame = cornerless_frame(rng)
        if max(frame.image.size) < 25:
            pose |= {"scale_x": rng.uniform(4, 12), "scale_y": rng.uniform(5, 9)}
        models.append(Model([frame], 0, 0, pose))
        models[-1].spawn(world)
    solids = [np.array([*model.solid()], int).reshape(-1, 2) for model in models]
    for a, b in rng.permutation(list(combinations(range(24), 2)))[:20]:
        # Each one's outermost pixel in some direction is put on the other's, and then one step off.
        direction = rng.normal(size=2)
        if not (len(solids[a]) and len(solids[b])):
            continue
        offset = solids[a][(solids[a] @ direction).argmax()]
        offset = offset - solids[b][(solids[b] @ direction).argmin()]
        world.update(world.ids, xy=(0, 0), layer=np.isin(world.ids, (a, b)))
        for step, touches in [((0, 0), True), (np.sign(direction) * (rng.permutation(2)), False)]:
            world.update(b, xy=offset + step)
            assert world.pairs().tolist() == [[a, b]] * touches
            assert world.actor(a).overlaps(world.actor(b)) == touches


LAYOUTS = {
    "uniform": lambda xy: xy,
    "one row": lambda xy: xy * [20, 0],
    "one column": lambda xy: xy * [0, 20],
    "at the limits": lambda xy: np.where(xy % 2, 1, -1) * (sc.limits.COORDINATE - 300 - xy),
    "far to the top left": lambda xy: xy + 300 - sc.limits.COORDINATE,
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_batches_of_boxes_of_any_size(layout):
    rng, world, count = np.random.RandomState(1), sc.World(2), 3000 if IS_NATIVE else 300
    sizes = rng.randint(1, 20, (16, 2))
    which, xy = rng.randint(16, size=count), LAYOUTS[layout](rng.randint(600, size=(count, 2)))
    world.spawn_many([solid_frame(*size) for size in sizes], xy, frame=which)
    corners = xy + rng.randint(-90, 90, (count, 2))
    extents = rng.choice([0, 1, 5, 63, 64, 65, 400], (count, 2))
    corners[:3], extents[:3] = -sc.limits.COORDINATE, sc.limits.COORDINATE
    corners[1, 0] = corners[2, 1] = sc.limits.COORDINATE
    starts = np.maximum(corners[:, None], xy)
    ends = np.minimum((corners + extents)[:, None], xy + sizes[which])
    expected = np.argwhere((starts < ends).all(axis=2))
    assert np.array_equal(world.query_boxes(np.c_[corners, extents], "bounds"), expected)


@pytest.mark.parametrize("layout", ["uniform", "one column", "at the limits"])
@pytest.mark.parametrize(("test", "count"), [("pixel", 4600), ("bounds", 18_000)][: 1 + IS_NATIVE])
def test_a_scene_that_is_indexed_in_halves(layout, test, count):
    rng = np.random.RandomState(4)
    sizes = np.r_[rng.randint(1, 20, (15, 2)), [[400, 30]]]
    which, xy = rng.randint(15, size=count), LAYOUTS[layout](rng.randint(2000, size=(count, 2)))
    which[::500] = 15
    worlds, on = [sc.World(1), sc.World(2)], np.arange(count) % 20 > 0
    for world in worlds:
        world.spawn_many([solid_frame(*size) for size in sizes], xy, frame=which, layer=on)
    order, expected = np.flatnonzero(on)[xy[on, 1].argsort()], []
    for gap in range(1, count):  # Each actor against the one so many further down.
        near = np.sort([order[:-gap], order[gap:]], axis=0).T
        near = near[np.ptp(xy[near, 1], axis=1) < 30]
        if not len(near):
            break
        meet = xy[near].max(axis=1) < (xy + sizes[which])[near].min(axis=1)
        expected += near[meet.all(axis=1)].tolist()
    for _ in range(4 if IS_NATIVE else 1):  # Threads join in once calls follow each other.
        one, two = (world.pairs(test) for world in worlds)
        assert np.array_equal(one, two)
    assert sorted(one.tolist()) == sorted(expected)


def test_queries_between_changes_of_few_and_of_all():
    rng, world, count = np.random.RandomState(2), sc.World(), 400
    xy = rng.randint(60, size=(count, 2))
    ids = world.spawn_many(FRAMES[0], xy)
    for movers, asked in rng.choice([0, 1, 3, 40, count], (60 if IS_NATIVE else 20, 2)):
        chosen = rng.permutation(count)[:movers]
        xy[chosen] = rng.randint(60, size=(movers, 2))
        world.update(ids[chosen], xy=xy[chosen])
        points = rng.randint(60, size=(asked, 2))
        is_under = np.isin(points[:, None] - xy, (0, 1)).all(axis=2)
        assert np.array_equal(world.pick_many(points), np.where(is_under, ids, -1).max(axis=1))


def test_ids_among_removed_actors():
    world = sc.World()
    ids = world.spawn_many(FRAMES[0], np.arange(200).reshape(100, 2))
    world.remove(ids[::3])
    living = np.delete(ids, slice(None, None, 3))
    assert np.array_equal(world.ids, living)
    for chosen in (living, living[5:40], living[::2], living[::-1], np.r_[living[:9], 14, 14]):
        assert np.array_equal(world.get(chosen, "x"), 2 * chosen)
    with pytest.raises(KeyError, match="actor 3 was removed"):
        world.get([1, 2, 3, 5], "x")


@pytest.mark.parametrize("mode", ["loop", "once"])
def test_many_clocks_on_two_threads(mode):
    rng, world, count = np.random.RandomState(3), sc.World(2), 170_000 if IS_NATIVE else 300
    durations = np.array([2, 0, 3, 1])
    ends, start = durations.cumsum(), rng.choice([0, 2, 3], count)
    ids = world.spawn_many(sc.Animation(FRAMES, durations, mode), np.zeros((count, 2)), frame=start)
    tenths, speeds = 10 * (ends - durations)[start], np.full(count, 10)
    for i in rng.permutation(count)[:200]:
        speeds[i] = rng.choice([0, 1, 7, 25])
        world.actor(i).animations[0].speed = speeds[i] / 10
    for tick in range(12):
        if tick == 2:  # So many that the rest change rows.
            stays = rng.rand(count) < 0.3
            world.remove(ids[~stays])
            ids, tenths, speeds = ids[stays], tenths[stays], speeds[stays]
        was_running, tenths = tenths < 60, tenths + speeds
        tenths = tenths % 60 if mode == "loop" else np.minimum(tenths, 60)
        assert np.array_equal(world.advance(1)[:, 0], ids[was_running & (tenths == 60)])
        frames = np.minimum(np.searchsorted(10 * ends, tenths, "right"), 3)
        assert np.array_equal(world.get(ids, "frame"), frames)


def test_clocks_outlast_64_bits_of_world_time():
    world, animation = sc.World(), sc.Animation(FRAMES, [2, 2, 2, 1])
    steady, slow, paused = (world.spawn(animation).animations[0] for _ in range(3))
    slow.speed = 2.0**-40
    world.advance(3)
    paused.pause()
    for _ in range(300):
        world.advance(2**29)
    assert steady.time == (3 + 300 * 2**29) % 7
    assert slow.time == pytest.approx(300 * 2.0**-11, abs=1e-6)
    assert paused.time == 3
