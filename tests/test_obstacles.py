import pickle

import numpy as np
import pytest

import spritecore as sc
from spritecore import Touch
from tests.solid_oracles import CASES, Pixels, drawn

SOLID, GHOST = 1, 2


def frame_of(solid, **properties):
    return sc.Frame(sc.Image.from_array(np.dstack([solid * 255] * 4)), **properties)


BLOCK = frame_of(np.ones((10, 10), int))


def test_sweeps_meet_exactly_what_is_drawn():
    rng = np.random.default_rng(1)
    world, count = sc.World(), 40 if sc.backend() == "native" else 8
    ids = world.spawn_many(
        frame_of(drawn("##....", "#.....", "######", "#....#"), offset=(-3, -2)),
        rng.uniform(30, 170, (count, 2)),
        rotation=rng.choice([0, 0, 30, 90], count),
        scale=rng.choice([1, 1, 2.5], count),
        flip_x=rng.random(count) < 0.5,
        layer=rng.choice([SOLID, SOLID, GHOST], count),
    )
    ground = rng.random((200, 200)) < 0.001
    obstacles = sc.Obstacles(world, sc.Terrain.from_array(ground), layer=SOLID)
    for _ in range(3):
        world.draw(canvas := sc.Canvas(200, 200), layer=SOLID)
        pixels = Pixels(ground | (canvas.to_array()[..., 3] > 0))
        boxes = np.hstack([rng.integers(0, 200, (CASES, 2)), rng.integers(1, 9, (CASES, 2))])
        deltas = rng.integers(-150, 150, (CASES, 2))
        hits = obstacles.sweep_many(boxes, deltas)
        assert obstacles.blocked_many(boxes).tolist() == [
            pixels.blocked(*b) for b in boxes.tolist()
        ]
        for i, (box, delta) in enumerate(zip(boxes.tolist(), deltas.tolist(), strict=True)):
            position, normal = pixels.sweep(*box[:2], box[2:], *delta)
            assert (tuple(hits.position[i]), tuple(hits.normal[i])) == (position, normal or (0, 0))
            x, y = hits.point[i]
            if normal and not ground[y, x]:
                assert hits.actor[i] == world.query_point(x, y, layer=SOLID).min()
            else:
                assert hits.actor[i] == -1
        world.move(ids[:3], (7, -5))


def test_far_apart_clusters_are_all_found():
    rng = np.random.default_rng(2)
    centres = rng.integers(-(10**8), 10**8, (4, 1, 2))
    side = 30 if sc.backend() == "native" else 9
    xy = (centres + np.argwhere(np.ones((side, side))) * 12).reshape(-1, 2)
    world = sc.World()
    ids = world.spawn_many(BLOCK, xy)
    hits = sc.Obstacles(world).ray_many(xy - (2, 0), xy + 1)
    assert np.array_equal(hits.actor, ids)


def test_bounds_layers_and_ignoring():
    world = sc.World()
    shooter = world.spawn(BLOCK, 0, 0)
    dot = world.spawn(frame_of(drawn("#"), bounds=(-4, -4, 9, 9)), 50, 5)
    pixels, bounds = sc.Obstacles(world, layer=SOLID), sc.Obstacles(world, test="bounds")
    assert pixels.ray(5, 5, 99, 5).actor == shooter.id
    assert pixels.ray(5, 5, 99, 5, ignore=shooter) == ((49, 5), (50, 5), (-1, 0), 44 / 94, dot.id)
    assert pixels.ray(5, 4, 99, 4, ignore=shooter) is None
    assert bounds.ray_many((5, 4), [(99, 4)] * 2, ignore=[shooter.id, -1]).point[:, 0].tolist() == [
        46,
        5,
    ]
    dot.layer = GHOST
    assert pixels.ray(20, 5, 99, 5) is None
    world.remove([dot.id])
    assert bounds.ray(20, 5, 99, 5) is None
    assert pickle.loads(pickle.dumps(bounds)).hit(9, 9)


def test_no_ray_tunnels_through_an_actor():
    world, far = sc.World(), sc.limits.COORDINATE
    dot = world.spawn(frame_of(drawn("#")), 77, 77)
    assert sc.Obstacles(world).ray(-far, -far, far, far).actor == dot.id


def test_a_body_is_stopped_by_solid_actors_and_stands_on_one_way_actors():
    world = sc.World()
    world.spawn(BLOCK, 40, 0, layer=SOLID)
    world.spawn(BLOCK, 0, 40, layer=GHOST)
    mover = sc.Mover(sc.Obstacles(world, layer=SOLID), platforms=sc.Obstacles(world, layer=GHOST))
    assert mover.move((0, 0, 4, 4), 500, 0) == (36, 0, Touch.RIGHT)
    assert mover.move((0, 0, 4, 4), 0, 500) == (0, 36, Touch.DOWN)
    assert mover.move((0, 60, 4, 4), 0, -50) == (0, 10, 0)


def test_solid_actors_that_move_together_never_overlap():
    rng = np.random.default_rng(3)
    world = sc.World()
    frame = frame_of(np.ones((10, 10), int), offset=(-5, -10))
    ids = world.spawn_many(frame, np.argwhere(np.ones((4, 4))) * 14 + 12.5)
    room = sc.Terrain.from_array(sc.Mask(70, 70), outside="solid")
    mover, touched = sc.Mover(sc.Obstacles(world, room)), 0
    for _ in range(CASES // 4):
        moving = rng.permutation(ids)[:12]
        contacts = mover.move_actors(world, moving, frame.bounds, rng.uniform(-9, 9, (12, 2)))
        touched |= np.bitwise_or.reduce(contacts)
        assert not world.any_pair()
        assert not room.blocked_many(world.get(ids, "bounds")).any()
    assert touched == Touch.LEFT | Touch.RIGHT | Touch.UP | Touch.DOWN


def test_a_larger_frame_changes_the_mask_and_not_the_movement_box():
    world = sc.World()
    frames = sc.FrameSet([frame_of(np.ones((4, 4), int)), frame_of(np.ones((4, 40), int))])
    ids = world.spawn_many(frames, [(0.25, 0)])
    wall = sc.Terrain.from_array(np.tile(np.arange(30) == 20, (9, 1)))
    world.update(ids, frame=1)
    assert sc.Obstacles(world).hit(39, 0)
    assert sc.Mover(wall).move_actors(world, ids, (0, 0, 4, 4), (10.5, 0)).tolist() == [0]
    assert world.get(ids, "xy").tolist() == [[10.75, 0]]


def test_a_bad_move_of_actors_changes_nothing():
    world = sc.World()
    ids = world.spawn_many(BLOCK, [(0, 0), (20, 0)])
    mover = sc.Mover(sc.Obstacles(world))
    for movers, deltas, error in (
        (ids, [(1, 1), (np.nan, 1)], ValueError),
        ([0, 0], (1, 1), ValueError),
        ([0, 7], (1, 1), KeyError),
    ):
        with pytest.raises(error):
            mover.move_actors(world, movers, (0, 0, 10, 10), deltas)
    assert world.get(ids, "xy").tolist() == [[0, 0], [20, 0]]
