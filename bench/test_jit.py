"""Kernels called from Numba beside the Cython batches, and Numba's batches on one core and two."""

import subprocess
import sys
from functools import partial

import numba
import numpy as np
import pytest

import spritecore as sc
from bench import peers, scenes
from spritecore import jit
from spritecore.cli.bench.peer import floored
from spritecore.cli.bench.scenes import arrangements, sizes_of
from spritecore.jit import parallel


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def terrain(rng):
    return sc.Terrain.from_array(np.kron(rng.random((128, 128)) < 0.2, np.ones((32, 32), bool)))


@pytest.fixture
def scaling(race):
    """Races a batch against itself on one thread."""
    if numba.config.NUMBA_NUM_THREADS < 2:
        pytest.skip("needs two cores")

    def on(threads, batch):
        numba.set_num_threads(threads)
        return batch()

    yield lambda case, batch: race(
        f"prange: {case}", partial(on, 2, batch), {"one thread": partial(on, 1, batch)}, target=1.6
    )
    numba.set_num_threads(numba.config.NUMBA_NUM_THREADS)


def hotspots(rng, count):
    return np.hstack([rng.integers(0, 4080, (count, 2)), np.full((count, 2), 16)])


@numba.njit(cache=True)
def overlaps_each(mask, other, offsets):
    out = np.empty(len(offsets), np.bool_)
    for i in range(len(offsets)):
        out[i] = jit.overlaps(mask, other, offsets[i, 0], offsets[i, 1])
    return out


def test_overlap_inside_njit(race, freedoom, rng):
    lumps = sc.doom.load(freedoom / "freedoom2.wad").lumps
    mask, other = lumps["TROOA1"].mask, lumps["PLAYA1"].mask
    offsets = rng.integers(-40, 40, (100_000, 2), np.int32)
    ours, batch = partial(overlaps_each, mask, other, offsets), mask.overlaps_many
    assert np.array_equal(ours(), batch(other, offsets))
    rivals = {"the Cython batch": partial(batch, other, offsets)}
    race("mask overlap inside @njit", ours, rivals, target=1 / 1.5, calls=len(offsets))
    race("entering @njit with two masks", partial(overlaps_each, mask, other, offsets[:0]))


def test_box_pairs_inside_njit(race, freedoom, rng):
    sizes = rng.choice(sizes_of(scenes.sprites(freedoom)), 10_000)
    corners = floored(arrangements(rng, 10_000)[0])
    boxes, sweep = np.hstack([corners, sizes]).astype(np.int64), peers.Sweep(100_000)
    ours = partial(numba.njit(lambda boxes: jit.box_pairs(boxes)), boxes)
    assert scenes.same_pairs(ours(), sweep(corners, sizes))
    rivals = {"Numba sort-and-sweep": partial(sweep, corners, sizes)}
    race("box pairs inside @njit, 10,000", ours, rivals, target=2)


@pytest.mark.parametrize("dtype", ["int32", "float64"])
def test_matte_hits(scaling, freedoom, rng, dtype):
    mask = scenes.sprites(freedoom)[0].mask
    xy = rng.uniform(-10, 70, (1_000_000, 2)).astype(dtype)
    assert np.array_equal(parallel.hit_many(mask, xy), mask.hit_many(xy))
    scaling(f"1,000,000 matte hits, {dtype}", partial(parallel.hit_many, mask, xy))


def test_hotspots(scaling, terrain, rng):
    boxes = hotspots(rng, 100_000)
    assert np.array_equal(parallel.blocked_many(terrain, boxes), terrain.blocked_many(boxes))
    scaling("100,000 hotspots", partial(parallel.blocked_many, terrain, boxes))


def test_sweeps(scaling, terrain, rng):
    given = hotspots(rng, 20_000).astype(float), rng.uniform(-20, 20, (20_000, 2))
    assert all(
        map(np.array_equal, parallel.sweep_many(terrain, *given), terrain.sweep_many(*given))
    )
    scaling("20,000 boxes swept over terrain", partial(parallel.sweep_many, terrain, *given))


def test_box_pairs(scaling, rng):
    boxes = np.dstack([rng.integers(0, 1834, (128, 1000, 2)), rng.integers(20, 90, (128, 1000, 2))])
    expected = peers.Sweep(10_000)(boxes[-1, :, :2], boxes[-1, :, 2:])
    assert scenes.same_pairs(parallel.box_pairs_many(boxes)[-1], expected)
    scaling("box pairs, 128 scenes of 1,000", partial(parallel.box_pairs_many, boxes))


def test_ci4(scaling, rng):
    data, palettes = (rng.integers(0, 256, (1024, size), np.uint8) for size in (2048, 32))
    out = parallel.expand_ci4_many(data, palettes, 64, 64)
    assert np.array_equal(out[-1], sc.n64.decode(data[-1], "ci4", 64, 64, palette=palettes[-1]))
    batch = partial(parallel.expand_ci4_many, data, palettes, 64, 64, out=out)
    scaling("1,024 CI4 textures of 64x64", batch)


def test_worlds(race, scaling, freedoom, rng):
    frames = scenes.sprites(freedoom)
    worlds = jit.Worlds(frames, 1024, 16)
    worlds.xy, worlds.frame = rng.uniform(0, 232, (1024, 16, 2)), rng.integers(0, 64, (1024, 16))
    singles = [sc.World() for _ in range(1024)]
    ids = np.arange(16)
    for world, xy, frame in zip(singles, worlds.xy, worlds.frame, strict=True):
        world.spawn_many(sc.FrameSet(frames[i] for i in frame), xy, frame=ids)

    def in_turn():
        return [
            world.update(ids, xy=xy) or world.pairs()
            for world, xy in zip(singles, worlds.xy + worlds.velocity, strict=True)
        ]

    for first, pairs in zip(worlds.step().first, in_turn(), strict=True):
        assert np.array_equal(np.flatnonzero(first >= 0), np.unique(pairs))
    race("step 1,024 worlds of 16", worlds.step, {"a World for each": in_turn}, target=2)
    scaling("step 1,024 worlds of 16", worlds.step)
    scaling("draw 1,024 worlds at 84x84", partial(worlds.draw, 84, 84, out=worlds.draw(84, 84)))


def test_pair_filter(race, rng):
    pairs, teams = rng.integers(0, 10_000, (20_000, 2)), rng.integers(0, 2, 10_000)
    ours = partial(jit.filter_pairs, pairs, numba.njit(lambda a, b, t: t[a] != t[b]), teams)

    def with_numpy():
        sides = teams.take(pairs)
        return pairs.compress(sides[:, 0] != sides[:, 1], axis=0)

    assert np.array_equal(ours(), with_numpy())
    race("filter 20,000 pairs", ours, {"NumPy take and compress": with_numpy}, target=2)


def test_first_call(race):
    mask = sc.Mask.full(8, 8)

    def compiled():
        return numba.njit(lambda mask: jit.overlaps(mask, mask, 1, 1))(mask)

    assert compiled()
    race("compile a function that calls jit.overlaps", compiled, budget=0.1, brief=True)


def test_import_leaves_numba_alone(note):
    code = "import sys, spritecore; sys.exit('numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
    note("import spritecore does not import Numba")
