"""Our own Numba kernels, against the Python interface."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

pytest.importorskip("numba")

from numba import njit
from numba.core import event

import spritecore as sc
from spritecore import jit
from spritecore.jit import parallel
from tests.guards import guarded


def boxes(rng, *shape):
    return np.concatenate([rng.uniform(-9, 99, (*shape, 2)), rng.integers(0, 9, (*shape, 2))], -1)


@pytest.mark.parametrize("dtype", [np.int32, np.int64, np.float64, np.float32, np.int8])
def test_hits_and_obstructions(rng, solid, dtype):
    mask, terrain = sc.Mask.from_array(solid), sc.Terrain.from_array(solid)
    xy, xywh = boxes(rng, 9000).astype(dtype)[:, :2], boxes(rng, 2100).astype(dtype)
    assert np.array_equal(parallel.hit_many(mask, xy), mask.hit_many(xy))
    assert np.array_equal(parallel.blocked_many(terrain, xywh), terrain.blocked_many(xywh))
    assert parallel.hit_many(mask, []).shape == (0,)


@pytest.mark.parametrize("row", [0, 2099])
def test_an_error_on_any_thread_reaches_the_caller(rng, solid, row):
    xywh, terrain = boxes(rng, 2100), sc.Terrain.from_array(solid)
    xywh[row, 3] = 1.5
    with pytest.raises(ValueError, match="whole number"):
        parallel.blocked_many(terrain, xywh)
    with pytest.raises(TypeError, match="mask must be a Mask"):
        parallel.hit_many(terrain, xywh[:, :2])


def test_sweeps(rng, solid):
    terrain, xywh = sc.Terrain.from_array(solid), boxes(rng, 600)
    for deltas in (rng.uniform(-30, 30, (600, 2)), (3, -7.5)):
        ours, theirs = parallel.sweep_many(terrain, xywh, deltas), terrain.sweep_many(xywh, deltas)
        assert all(map(np.array_equal, ours, theirs))


def test_box_pairs_of_many_scenes(rng):
    scenes = boxes(rng, 70, 60)
    scenes[41] = 1
    found = parallel.box_pairs_many(scenes)
    assert len(found[41]) == 60 * 59 // 2
    assert [rows.tolist() for rows in found] == [jit.box_pairs(each).tolist() for each in scenes]
    with pytest.raises(sc.LimitError, match="max_pairs"):
        parallel.box_pairs_many(scenes, max_pairs=sum(map(len, found)) - 1)


@pytest.mark.parametrize("shape", [(32,), (16, 4), (20, 32), (20, 16, 4)])
def test_ci4(rng, shape):
    data, palettes = (rng.integers(0, 256, size, np.uint8) for size in [(20, 2048), shape])
    found = guarded(np.zeros((20, 64, 64, 4), np.uint8))
    parallel.expand_ci4_many(data, palettes, 64, 64, out=found)
    assert np.array_equal(found, parallel.expand_ci4_many(data, palettes, 64, 64))
    for i in (0, 7, 19):
        palette = palettes[i] if shape[0] == 20 else palettes
        assert (found[i] == sc.n64.decode(data[i], "ci4", 64, 64, palette=palette)).all()
    with pytest.raises(ValueError, match="out must have the shape"):
        parallel.expand_ci4_many(data, palettes, 64, 64, out=found[1:])
    with pytest.raises(ValueError, match="data must have the shape"):
        parallel.expand_ci4_many(data, palettes, 64, 65)


def test_callers_on_several_threads(rng, scale):
    scenes = boxes(rng, 10 * scale, 200)
    expected = np.vstack(parallel.box_pairs_many(scenes))
    with ThreadPoolExecutor(4) as pool:
        for found in pool.map(parallel.box_pairs_many, [scenes] * 8):
            assert np.array_equal(np.vstack(found), expected)


FORKING = """
import multiprocessing, numpy as np, spritecore as sc

def count():
    return sc.jit.parallel.hit_many(sc.Mask.full(1, 1), np.zeros((9000, 2))).sum()

with (count(), multiprocessing.get_context("fork").Pool(1))[1] as pool:
    print(pool.apply_async(count).get(60))
"""


@pytest.mark.unsanitised
def test_batches_survive_a_fork(script):
    assert script(FORKING) == "9000"


@pytest.fixture
def worlds(rng, frames, solid):
    terrain = sc.Terrain.from_array(solid)
    worlds = jit.Worlds(frames, 15, 40, terrain=terrain, blocked_layers=2, step_up=2)
    worlds.xy, worlds.velocity = rng.uniform(0, 80, (15, 40, 2)), rng.uniform(-6, 6, (15, 40, 2))
    worlds.frame, worlds.layer = rng.integers(0, 4, (2, 15, 40))
    worlds.flip_x, worlds.flip_y = rng.random((2, 15, 40)) < 0.5
    return worlds


def as_world(worlds, index):
    """One of the worlds as a `World`, in which an id is an actor's index."""
    world = sc.World()
    names = "frame", "layer", "flip_x", "flip_y"
    properties = {name: getattr(worlds, name)[index] for name in names}
    ids = world.spawn_many(worlds.frames, worlds.xy[index], **properties)
    world.remove(ids[worlds.layer[index] == 0])
    return world


@pytest.mark.parametrize("test", ["pixel", "bounds"])
def test_worlds_step_as_a_mover_and_a_world_do(worlds, test):
    before = pickle.loads(pickle.dumps(worlds))
    step = worlds.step(test)
    mover = sc.Mover(worlds.terrain, step_up=2)
    for index in (0, 6, 14):
        layers, xy, velocity = before.layer[index], before.xy[index], before.velocity[index]
        ends, contacts = xy + velocity * (layers[:, None] > 0), np.zeros(40)
        ids = np.flatnonzero(layers & 2)
        offsets = as_world(before, index).get(ids, "bounds")[:, :2] - np.floor(xy[ids]).astype(int)
        ends[ids], contacts[ids] = mover.move_many(xy[ids], (6, 5), velocity[ids], offset=offsets)
        assert (worlds.xy[index] == ends).all() and (step.contacts[index] == contacts).all()
        pairs = as_world(worlds, index).pairs(test)
        pairs = np.vstack([pairs, pairs[:, ::-1]])
        assert len(pairs)
        for actor in range(40):
            met = pairs[pairs[:, 0] == actor, 1]
            assert step.first[index, actor] == min(met, default=-1)
            assert step.layers[index, actor] == np.bitwise_or.reduce(layers[met])


def test_worlds_draw_as_a_world_does(worlds, rng):
    cameras = rng.uniform(-5, 30, (15, 2))
    pictures = worlds.draw(60, 50, cameras, background=(9, 8, 7, 255))
    for index in (0, 14):
        canvas = sc.Canvas(60, 50)
        canvas.clear((9, 8, 7, 255))
        as_world(worlds, index).draw(canvas, tuple(cameras[index]))
        assert (pictures[index] == canvas.to_array()).all()


@pytest.mark.parametrize(("name", "value"), [("frame", 4), ("frame", -1), ("velocity", np.nan)])
def test_a_step_that_raises_moves_nothing(worlds, name, value):
    worlds.layer[14, 39] = 1
    getattr(worlds, name)[14, 39] = value
    before = worlds.xy.copy()
    with pytest.raises((IndexError, ValueError)):
        worlds.step()
    assert (worlds.xy == before).all()


@njit
def rivals(a, b, teams, visits):
    visits[a] += 1
    return teams[a] != teams[b]


def test_pairs_pass_through_a_filter(rng, frames):
    world = sc.World()
    world.spawn_many(frames, rng.uniform(0, 60, (50, 2)), frame=rng.integers(0, 4, 50))
    teams, visits, pairs = rng.integers(0, 2, 50), np.zeros(50, np.int64), world.pairs("bounds")
    expected = [[a, b] for a, b in pairs.tolist() if teams[a] != teams[b]]
    assert 0 < len(expected) < len(pairs)
    assert jit.pairs(world, rivals, teams, visits, test="bounds").tolist() == expected
    assert (visits == np.bincount(pairs[:, 0], minlength=50)).all()
    with pytest.raises(ValueError, match="negative"):
        jit.filter_pairs([[0, -1]], rivals, teams, visits)
    with pytest.raises(TypeError, match="njit"):
        jit.filter_pairs(pairs, rivals.py_func)


def test_a_later_process_finds_everything_in_the_cache(script):
    jit.warm_up()
    text = """
from numba.core import event
from spritecore import jit

with event.install_recorder("numba:run_pass") as recorder:
    jit.warm_up()
print(len(recorder.buffer))
"""
    assert script(text) == "0"


def test_nothing_compiles_after_warming_up(worlds, rng, solid):
    keep = njit(lambda a, b, least: a >= least)
    jit.warm_up({keep: (0,)})
    with event.install_recorder("numba:compiler_lock") as recorder:
        worlds.step(), worlds.draw(8, 8)
        for xywh in (boxes(rng, 5), boxes(rng, 5).astype(np.int16)[::-1], [[1, 2, 3, 4]]):
            parallel.hit_many(sc.Mask(1, 1), np.array(xywh)[:, :2])
            parallel.blocked_many(worlds.terrain, xywh)
            parallel.sweep_many(worlds.terrain, xywh, (1, 1))
            parallel.box_pairs_many([xywh])
        parallel.expand_ci4_many(np.zeros((1, 2), np.uint8), np.zeros((16, 4), np.uint8), 2, 2)
        assert jit.filter_pairs([[1, 2], [3, 4]], keep, 2).tolist() == [[3, 4]]
    assert recorder.buffer == []
