import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc
from spritecore import Touch
from tests.solid_oracles import CASES, Pixels


def terrain_of(*boxes, outside="empty"):
    terrain = sc.Terrain.from_array(sc.Mask(200, 200), outside=outside)
    for box in boxes:
        terrain.fill(box)
    return terrain


def hills(rng, base):
    heights = base + np.cumsum(rng.choice([-4, -1, -1, 0, 0, 0, 0, 0, 0, 1, 1, 4], 200))
    return np.arange(120)[:, None] >= heights


def ramp():
    """Level at y = 100 up to x = 50, then 45 degrees up to y = 60, then level."""
    return np.arange(200)[:, None] >= np.clip(149 - np.arange(200), 60, 100)


@pytest.mark.parametrize("gait", [(0, 0), (1, 1), (3, 0), (0, 2), (4, 5)], ids=str)
def test_moves_agree_with_stepping_and_never_end_in_overlap(gait):
    rng = np.random.default_rng(sum(gait))
    solid = hills(rng, 85) | (rng.random((120, 200)) < 0.001)
    platforms = hills(rng, 60)
    platforms[3:] &= ~platforms[:-3]
    pixels = Pixels(solid, "solid", platforms)
    terrain = sc.Terrain.from_array(solid, outside="solid")
    ledges = sc.Terrain.from_array(platforms)
    mover = sc.Mover(terrain, platforms=ledges, step_up=gait[0], snap_down=gait[1])
    xy, sizes = rng.uniform(0, (190, 70), (CASES, 2)), rng.integers(1, 14, (CASES, 2))
    is_free = ~terrain.blocked_many(np.hstack([xy, sizes]))
    xy, sizes = xy[is_free], sizes[is_free]
    for _ in range(6):
        deltas = rng.uniform((-20, -6), (20, 30), xy.shape) * rng.choice([0, 0.1, 1, 1], xy.shape)
        moved = mover.move_many(xy, sizes, deltas)
        for i, (start, size, delta) in enumerate(np.stack([xy, sizes, deltas], 1).tolist()):
            size = [int(side) for side in size]
            assert tuple(np.floor(moved.xy[i])) == pixels.move(*start, size, *delta, *gait)
            assert mover.move((*start, *size), *delta) == (*moved.xy[i], moved.contacts[i])
        xy = moved.xy
        assert not terrain.blocked_many(np.hstack([xy, sizes])).any()


@pytest.mark.parametrize(("dx", "end"), [(0.25, 11), (-0.25, 9)])
def test_slow_movement_works_both_ways(dx, end):
    mover, x = sc.Mover(terrain_of()), 10
    for _ in range(4):
        x = mover.move((x, 0, 4, 4), dx, 0).x
    assert x == end


def test_movement_does_not_pause_at_zero():
    assert sc.Mover(terrain_of((-1, 0, 1, 1))).move((0.1, 5, 1, 1), -1, 0) == (-0.9, 5, 0)


def test_touching_corners_part_without_contact():
    assert sc.Mover(terrain_of((16, 0, 32, 32))).move((0, 32, 16, 16), -1, -1) == (-1, 31, 0)


def test_tile_seams_do_not_snag():
    floor = sc.Terrain.from_tiles([[-1] * 9, [0] * 9], [sc.Mask.full(16, 16)])
    assert sc.Mover(floor).move((0, 0, 16, 16), 100.5, 3) == (100.5, 0, Touch.DOWN)


@pytest.mark.parametrize(
    ("delta", "end"),
    [
        ((500, 7.5), (190, 57.5, Touch.RIGHT)),
        ((-500, -7.5), (0, 42.5, Touch.LEFT)),
        ((3.5, -500), (53.5, 0, Touch.UP)),
        ((2**29, 2**29), (190, 190, Touch.RIGHT | Touch.DOWN)),
    ],
)
def test_a_body_slides_along_what_stops_it(delta, end):
    assert sc.Mover(terrain_of(outside="solid")).move((50, 50, 10, 10), *delta) == end


def test_a_body_at_rest_under_light_gravity_is_always_grounded():
    assert sc.Mover(terrain_of((0, 20, 200, 1))).move((5, 10, 4, 10), 0, 0.1) == (5, 10, Touch.DOWN)


@pytest.mark.parametrize("speed", [0.25, 1, 3, 17])
def test_a_walker_climbs_a_slope_and_comes_down_it_on_the_ground(speed):
    mover = sc.Mover(sc.Terrain.from_array(ramp()), step_up=1, snap_down=1)
    x, y = 38, 90
    for dx, height in (speed, 50), (-speed, 90):
        for _ in range(round(51 / speed)):
            x, y, contacts = mover.move((x, y, 6, 10), dx, 0.5)
            assert contacts == Touch.DOWN
        assert y == height


def test_without_a_gait_a_slope_is_a_wall_one_way_and_a_cliff_the_other():
    mover = sc.Mover(sc.Terrain.from_array(ramp()))
    assert mover.move((38, 90, 6, 10), 20, 0) == (44, 90, Touch.RIGHT)
    assert mover.move((90, 50, 6, 10), -20, 0) == (70, 50, 0)


def test_steps_are_limited_by_their_height_and_by_the_ceiling():
    terrain = terrain_of((0, 50, 200, 9), (30, 47, 99, 3), (60, 43, 9, 4))
    mover = sc.Mover(terrain, step_up=3, snap_down=3)
    assert mover.move((10, 40, 6, 10), 99, 1) == (54, 37, Touch.RIGHT | Touch.DOWN)
    assert mover.move((40, 37, 6, 10), -30, -0.5) == (10, 36.5, 0), "a jump is not snapped down"
    terrain.fill((0, 37, 200, 1))
    assert mover.move((10, 40, 6, 10), 99, 1)[:2] == (24, 40)


def test_one_way_platforms_stop_only_a_fall_from_above():
    mover = sc.Mover(terrain_of(), platforms=terrain_of((20, 50, 60, 8)))
    assert mover.move((30, 0, 6, 10), 0, 5000) == (30, 40, Touch.DOWN)
    assert mover.move((30, 70, 6, 10), 0, -60) == (30, 10, 0)
    assert mover.move((0, 45, 6, 10), 99, 0) == (99, 45, 0)
    assert mover.move((30, 41, 6, 10), 0, 30) == (30, 71, 0)
    moved = mover.move_many([(30, 40)] * 2, (6, 10), (0, 9), drop=[True, False])
    assert moved.xy[:, 1].tolist() == [49, 40]


def test_a_one_way_ramp_can_be_climbed():
    mover = sc.Mover(terrain_of(), platforms=sc.Terrain.from_array(ramp()), step_up=1, snap_down=1)
    assert mover.move((38, 90, 6, 10), 60, 1) == (98, 50, Touch.DOWN)


@pytest.mark.parametrize("delta", [(60, 0), (-60, 0), (0, 60), (0, -60), (45, -45)])
def test_a_buried_body_walks_out(delta):
    moved = sc.Mover(terrain_of((70, 70, 60, 60))).move((95, 95, 10, 10), *delta)
    assert moved == (95 + delta[0], 95 + delta[1], Touch.INSIDE)


def test_a_body_in_overlap_goes_no_deeper_and_is_stopped_again_once_free():
    terrain = terrain_of((0, 50, 200, 2), (0, 10, 200, 1))
    sunk, mover = (20, 41, 6, 10), sc.Mover(terrain)
    assert mover.move(sunk, 9, 99) == (29, 41, Touch.INSIDE | Touch.DOWN)
    assert mover.move(sunk, 0, -99) == (20, 11, Touch.INSIDE | Touch.UP)
    assert sc.Mover(terrain, step_up=2).move(sunk, 9, 99) == (29, 40, Touch.INSIDE | Touch.DOWN)


def test_a_buried_body_cannot_leave_a_walled_map_but_can_come_back():
    mover = sc.Mover(terrain_of((0, 150, 200, 50), outside="solid"))
    assert mover.move((20, 170, 6, 10), 0, 2**29)[:2] == (20, 190)
    assert mover.move((-90, 20, 6, 10), -5, 0)[:2] == (-90, 20)
    assert mover.move((-90, 20, 6, 10), 100, 0)[:2] == (10, 20)


def test_blocking_bodies_move_in_turn():
    mover = sc.Mover(terrain_of())
    xy, deltas = [(0, 0), (30, 0), (60, 0)], [(15, 0), (-15, 0), (-99, 0)]
    moved = mover.move_many(xy, (10, 10), deltas, blocking=[True, False, True])
    assert moved.xy[:, 0].tolist() == [15, 25, 25]
    assert moved.contacts.tolist() == [0, Touch.LEFT, Touch.LEFT]


@given(st.integers(0, 999))
def test_blocking_bodies_of_any_size_never_overlap(seed):
    rng = np.random.default_rng(seed)
    xy = np.array([(x, y) for x in range(-60, 60, 30) for y in range(-60, 60, 30)] + [(70, -900)])
    sizes = np.vstack([rng.integers(1, 30, (16, 2)), (300, 2000)])
    for _ in range(2):
        deltas = rng.uniform(-40, 40, xy.shape)
        xy = sc.Mover(terrain_of()).move_many(xy, sizes, deltas, blocking=True).xy
    low = np.floor(xy)
    meets = ((low[:, None] < low + sizes) & (low < (low + sizes)[:, None])).all(2)
    assert np.array_equal(meets, np.eye(17, dtype=bool))


def test_threads_change_nothing_and_a_mover_pickles():
    rng = np.random.default_rng(5)
    solid, xy = hills(rng, 70), rng.uniform(0, 70, (25 * CASES, 2))
    deltas = rng.uniform(-9, 9, xy.shape)
    one, three = (sc.Mover(sc.Terrain.from_array(solid, threads=n), step_up=2) for n in (1, 3))
    moves = [m.move_many(xy, (3, 3), deltas) for m in (one, pickle.loads(pickle.dumps(three)))]
    assert all(map(np.array_equal, *moves))


def test_a_body_stops_at_the_end_of_the_range_of_coordinates():
    far = sc.limits.COORDINATE
    assert sc.Mover(terrain_of()).move((far - 1, -far, 1, 1), 9, -9) == (far, -far, 0)


def test_bad_moves_are_named():
    mover = sc.Mover(terrain_of())
    with pytest.raises(ValueError, match=r"deltas\[1, 0\] must be finite"):
        mover.move_many([(0, 0)] * 2, (1, 1), [(0, 0), (np.nan, 0)])
    with pytest.raises(ValueError, match=r"size\[1\] must be from 0"):
        mover.move_many([(0, 0)], (1, -1), (0, 0))
    with pytest.raises(ValueError, match="drop must have the shape"):
        mover.move_many([(0, 0)], (1, 1), (0, 0), drop=[True, False])
    with pytest.raises(sc.LimitError, match="size"):
        mover.move((0, 0, 10**9, 1), 1, 1)
    with pytest.raises(TypeError, match="solid must be a Terrain"):
        sc.Mover(np.ones((3, 3)))
    assert mover.move_many([], (1, 1), []).xy.shape == (0, 2)


def test_actors_stand_for_their_ids_as_they_do_in_a_world():
    world, dot = sc.World(), sc.Frame(sc.Image.from_array([[(0, 0, 0)]]))
    a, b = world.spawn(dot, 0, 0), world.spawn(dot, 0, 1)
    mover = sc.Mover(sc.Terrain.from_array(np.zeros((4, 4)), outside="solid"))
    assert mover.move_actors(world, [a, b], (0, 0, 1, 1), (1, 0)).tolist() == [0, 0]
    assert mover.move_actors(world, a, (0, 0, 1, 1), (9, 0)).tolist() == [sc.Touch.RIGHT]
    assert (a.xy, b.xy) == ((3, 0), (1, 1))
    with pytest.raises(ValueError, match="another world"):
        mover.move_actors(world, [sc.World().spawn(dot)], (0, 0, 1, 1), (1, 0))
