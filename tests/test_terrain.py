import copy
import pickle
import threading
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc
from tests.solid_oracles import CASES, Pixels, drawn, oriented

TILE_SIZES = [(16, 16), (8, 8), (32, 32), (64, 16), (4, 32), (1, 1), (24, 24), (5, 19), (70, 3)]


def random_terrain(rng, tile_size, outside):
    """A terrain and its pixels. A tile size of None gives a bitmap."""
    if tile_size is None:
        solid = rng.random((83, 131)) < 0.004
        solid[30:70, 40:80] = True
        return sc.Terrain.from_array(solid, outside=outside), solid
    width, height = tile_size
    tiles = rng.random((4, height, width)) < max(0.006, 0.3 / width / height)
    tiles[1, 0, 0] = True
    grid = rng.integers(-1, 4, (90 // height + 1, 120 // width + 1))
    flags = rng.integers(0, 8, grid.shape) & (7 if width == height else 6)
    grid = np.where(grid < 0, -1, grid + (flags << 29))
    blank = np.zeros_like(tiles[0])
    solid = np.block(
        [[blank if v < 0 else oriented(tiles[v & 3], v) for v in row] for row in grid.tolist()]
    )
    return sc.Terrain.from_tiles(grid, tiles, outside=outside), solid


every_kind = pytest.mark.parametrize("tile_size", [None, *TILE_SIZES], ids=str)
both_rules = pytest.mark.parametrize("outside", ["empty", "solid"])


@every_kind
@both_rules
def test_points_boxes_and_masks_agree_with_the_pixels(tile_size, outside):
    rng = np.random.default_rng(1)
    terrain, solid = random_terrain(rng, tile_size, outside)
    pixels = Pixels(solid, outside)
    assert np.array_equal(terrain.to_array(), solid)
    for box in (-7, -3, 150, 120), (3, 5, 70, 9), (400, 2, 3, 3):
        assert np.array_equal(terrain.to_array(box), pixels.part(*box))

    xy = rng.integers(-20, 140, (10 * CASES, 2))
    sizes = rng.integers(0, rng.choice([4, 18, 35, 70], (len(xy), 1)), xy.shape)
    boxes = np.hstack([xy, sizes])
    expected = [pixels.blocked(*box) for box in boxes.tolist()]
    assert terrain.blocked_many(boxes).tolist() == expected
    assert [terrain.blocked(box) for box in boxes.tolist()] == expected
    expected = [pixels.blocked(x, y, 1, 1) for x, y in xy.tolist()]
    assert terrain.hit_many(xy + 0.75).tolist() == expected
    assert [terrain.hit(x, y) for x, y in xy] == expected

    for shape in (9, 70), (20, 20):
        stencil = rng.random(shape) < 0.1
        mask, places = sc.Mask.from_array(stencil), xy[:CASES].tolist()
        expected = [(pixels.part(x, y, *mask.size) & stencil).any() for x, y in places]
        assert terrain.overlaps_many(mask, places).tolist() == expected
        assert [terrain.overlaps(mask, x, y) for x, y in places] == expected


@every_kind
def test_carving_and_filling_show_in_the_next_query(tile_size):
    rng = np.random.default_rng(2)
    terrain, solid = random_terrain(rng, tile_size, "empty")
    tiles = terrain.tile_at_many(points := rng.integers(-5, 130, (50, 2)))
    padded = np.pad(solid, 100)
    for turn in range(CASES // 3):
        x, y, width, height = *rng.integers(-30, 90, 2).tolist(), *rng.integers(0, 70, 2).tolist()
        stencil = rng.random((height, width)) < (0.7 if turn % 3 else 1)
        change = terrain.fill if turn % 2 else terrain.carve
        if turn % 3:
            change(sc.Mask.from_array(stencil), x, y)
        else:
            change((x, y, width, height))
        padded[100 + y :, 100 + x :][:height, :width][stencil] = turn % 2
        solid = padded[100:-100, 100:-100]
        assert np.array_equal(terrain.to_array(), solid)
        assert terrain.blocked((x, y, 9, 9)) == Pixels(solid).blocked(x, y, 9, 9)
    assert np.array_equal(terrain.tile_at_many(points), tiles)


@given(st.integers(-40, 40), st.integers(-40, 40), st.integers(0, 40), st.integers(0, 40))
def test_a_box_is_blocked_by_a_lone_pixel_only_if_it_holds_it(x, y, width, height):
    terrain = sc.Terrain.from_array(sc.Mask(96, 96))
    terrain.fill((47, 48, 1, 1))
    box = sc.Box(47 + x, 48 + y, width, height)
    assert terrain.blocked(box) == terrain.blocked_many([box])[0] == box.hit(47, 48)


def test_digging_one_cell_leaves_others_of_the_same_tile_alone():
    terrain = sc.Terrain.from_tiles([[0, 0, 0]], [sc.Mask.full(2, 2)])
    terrain.carve((2, 0, 1, 1))
    assert np.array_equal(terrain.to_array(), drawn("##.###", "######"))
    terrain.set_tile(1, 0, 0)
    terrain.set_tile(2, 0, -1)
    assert np.array_equal(terrain.to_array(), drawn("####..", "####.."))
    assert [terrain.tile(column, 0) for column in range(4)] == [0, 0, -1, -1]


def test_a_tiled_gid_is_transposed_and_then_flipped():
    corner = drawn("##.", "...", "...")
    terrain = sc.Terrain.from_tiles([[0xA000002D]], [None] * 45 + [corner])
    assert np.array_equal(terrain.to_array(), drawn("..#", "..#", "..."))
    assert terrain.tile(0, 0) == 45 + sc.TileFlip.X + sc.TileFlip.TRANSPOSE


def test_lookup_by_position_floors_and_has_a_value_for_outside():
    terrain = sc.Terrain.from_tiles([[0, 1], [1, 0]], [None, sc.Mask.full(8, 8)])
    assert terrain.cell_at(-1, 9) == (-1, 1)
    assert terrain.tile_at(-1, 9) == -1
    assert terrain.tile_at_many([(-0.5, 9), (0, 9), (15.9, 15.9), (16, 0)]).tolist() == [
        -1,
        1,
        0,
        -1,
    ]


@pytest.mark.parametrize("dtype", ["i2", "i4", "i8", "u1", "f4", "f8", ">i4"])
@pytest.mark.parametrize("threads", [1, 3])
def test_batches_take_any_numbers_in_any_layout(dtype, threads):
    solid = np.eye(100, dtype=bool)
    boxes = np.random.default_rng(3).integers(0, 40, (200, 4))
    expected = [Pixels(solid).blocked(*box) for box in boxes.tolist()]
    repeats = CASES // 2 if sc.backend() == "native" else 1
    many = np.asfortranarray(np.tile(boxes, (repeats, 1)).astype(dtype))
    terrain = sc.Terrain.from_array(solid, threads=threads)
    assert terrain.blocked_many(many).tolist() == expected * repeats


def test_nothing_at_all():
    terrain = sc.Terrain.from_array(np.zeros((0, 5)), outside="solid")
    assert terrain.to_array().shape == (0, 5)
    assert terrain.blocked((0, 0, 1, 1))
    assert not terrain.blocked((0, 0, 0, 9))
    assert terrain.blocked_many([]).shape == terrain.hit_many([]).shape == (0,)
    assert terrain.sweep_many([], []).hit.shape == terrain.ray_many([], []).hit.shape == (0,)


@pytest.mark.parametrize(
    ("row", "error", "message"),
    [
        ((0, 0, -1, 4), ValueError, r"\[1, 0\] must be from 0"),
        ((0, 0, 1.5, 4), ValueError, r"\[1, 0\] must be a whole number"),
        ((0, np.nan, 1, 4), ValueError, r"xywh\[1, 1\] must be finite"),
        ((2**32, 0, 1, 1), sc.LimitError, r"xywh\[1, 0\]"),
        ((2**63 - 1, 0, 1, 1), sc.LimitError, r"xywh\[1, 0\]"),
        ((0, 0, 1, 2**40), sc.LimitError, r"\[1, 1\]"),
    ],
)
def test_bad_boxes_are_named(row, error, message):
    terrain = sc.Terrain.from_array(np.ones((20, 20)))
    with pytest.raises(error, match=message):
        terrain.blocked_many(np.array([(0, 0, 1, 1), row]))
    with pytest.raises(error):
        terrain.carve(row)
    assert terrain.to_array().all()


@pytest.mark.parametrize(
    ("grid", "tiles", "error", "message"),
    [
        ([[0, 2]], [np.ones((2, 2))] * 2, ValueError, r"grid\[0, 1\] names tile 2 in a set of 2"),
        ([[-2]], [np.ones((2, 2))], ValueError, r"grid\[0, 0\]"),
        ([[1 << 29]], [np.ones((2, 3))], ValueError, "square"),
        ([[0.5]], [np.ones((2, 2))], TypeError, "whole numbers"),
        ([0], [np.ones((2, 2))], ValueError, "rows, columns"),
        ([[0]], [np.ones((2, 2)), np.ones((3, 2))], ValueError, r"tile_masks\[1\]"),
        ([[0]], [None], ValueError, "at least one"),
        (np.broadcast_to(0, (1 << 15, 1 << 15)), [np.ones((2, 2))], sc.LimitError, "cells"),
    ],
)
def test_bad_tiles_are_named(grid, tiles, error, message):
    with pytest.raises(error, match=message):
        sc.Terrain.from_tiles(grid, tiles)


@pytest.mark.skipif(sc.backend() == "python", reason="sixteen million cells")
def test_memory_follows_the_tiles():
    grid = np.broadcast_to(np.arange(4096, dtype=np.uint16) % 2, (4096, 4096))
    tracemalloc.start()
    terrain = sc.Terrain.from_tiles(grid, [None, sc.Mask.full(32, 32)])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 75e6
    assert terrain.hit(131071, 131071)
    with pytest.raises(sc.LimitError):
        terrain.to_array()


def test_dug_cells_give_their_memory_back():
    terrain = sc.Terrain.from_array(sc.Mask(16 * 60, 16))
    before = terrain.nbytes
    for x in range(0, terrain.width, 16):
        terrain.fill((x, 3, 5, 5))
        terrain.carve((x, 0, 16, 16))
    assert terrain.nbytes <= before + 256


@pytest.mark.parametrize("clone", [copy.copy, lambda value: pickle.loads(pickle.dumps(value))])
def test_copies_are_whole_and_independent(clone):
    terrain, _ = random_terrain(np.random.default_rng(4), (24, 24), "solid")
    terrain.fill((5, 5, 60, 60))
    before, other = terrain.to_array(), clone(terrain)
    assert np.array_equal(other.to_array(), before)
    assert (other.outside, other.tile(1, 1)) == ("solid", terrain.tile(1, 1))
    other.carve((9, 9, 90, 30))
    assert not other.blocked((9, 9, 90, 30))
    assert np.array_equal(terrain.to_array(), before)


def test_digging_during_another_threads_batch_works_or_raises():
    terrain = sc.Terrain.from_array(sc.Mask(1024, 64))
    terrain.fill((0, 60, 1024, 4))
    boxes = np.tile([(5, 50, 12, 12), (5, 30, 12, 12)], (CASES * 10, 1))
    answers = [terrain.blocked_many(boxes)]

    def retried(action):
        while True:
            try:
                return action()
            except RuntimeError as error:
                assert "another thread" in str(error)

    def read():
        answers.extend(retried(lambda: terrain.blocked_many(boxes)) for _ in range(10))

    reader = threading.Thread(target=read)
    reader.start()
    for x in range(0, 1024, 16):
        retried(lambda x=x: terrain.fill((x, 0, 3, 3)))
    reader.join()
    assert len(answers) == 11
    assert all(answer[::2].all() and not answer[1::2].any() for answer in answers)
    assert terrain.to_mask((0, 0, 1024, 16)).count() == 64 * 9


def test_images_and_tile_sets_stand_for_their_masks():
    slope = sc.Image.from_indexed(np.tri(4, dtype=int), [(0, 0, 0), (9, 9, 9)], key=0)
    assert np.array_equal(sc.Terrain.from_array(slope).to_array(), np.tri(4))
    tiled = sc.Terrain.from_tiles([[-1, 0]], sc.TileSet([slope]))
    assert np.array_equal(tiled.to_array(), np.hstack([np.zeros((4, 4)), np.tri(4)]))
