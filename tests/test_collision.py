from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc
from tests.oracle import IS_NATIVE, back_to_front, random_box, random_scene, solid_frame

seeds = st.integers(0, 2**31)


def listed(pairs):
    return sorted(map(tuple, pairs.tolist()))


def overlapping(models, test):
    if test == "pixel":
        solid = {i: model.solid() for i, model in models.items()}
        return [(a, b) for a, b in combinations(models, 2) if solid[a] & solid[b]]
    boxes = {i: model.bounds() for i, model in models.items()}
    return [(a, b) for a, b in combinations(models, 2) if boxes[a].overlaps(boxes[b])]


@pytest.mark.parametrize("test", ["pixel", "bounds"])
@given(seeds)
def test_pairs_in_every_form(test, seed):
    world, models, _ = random_scene(seed)
    truth = overlapping(models, test)

    def on(first, second, a, b):
        return models[a].layer & first and models[b].layer & second

    for options in [
        {},
        {"within": 2},
        {"between": (1, 2)},
        {"between": (6, 3)},
        {"between": (1, 1)},
    ]:
        first, second = options.get("between", [options.get("within", -1)] * 2)
        expected = [
            (a, b) if on(first, second, a, b) else (b, a)
            for a, b in truth
            if on(first, second, a, b) or on(first, second, b, a)
        ]
        pairs = world.pairs(test, **options)
        assert listed(pairs) == sorted(expected)
        assert world.count_pairs(test, **options) == len(expected)
        assert world.any_pair(test, **options) == bool(expected)
        assert world.first_pair(test, **options) == (tuple(pairs[0]) if expected else None)
    actors = list(world)
    assert [(a.id, b.id) for a, b in combinations(actors, 2) if a.overlaps(b, test)] == truth
    assert not any(actor.overlaps(actor, test) for actor in actors)


@pytest.mark.parametrize("test", ["pixel", "bounds"])
@given(seeds)
def test_queries(test, seed):
    world, models, rng = random_scene(seed)

    def cells(x, y, width, height):
        return {(x + i, y + j) for i in range(width) for j in range(height)}

    shapes = {i: m.solid() if test == "pixel" else cells(*m.bounds()) for i, m in models.items()}

    def meeting(pixels, layer=-1, but=None):
        return [i for i in models if models[i].layer & layer and i != but and shapes[i] & pixels]

    points = rng.uniform(-20, 90, (20, 2))
    at_points = [meeting({tuple(np.floor(point).astype(int))}) for point in points]
    assert [world.query_point(*point, test).tolist() for point in points] == at_points
    assert world.query_points(points, test).tolist() == [
        [q, i] for q in range(20) for i in at_points[q]
    ]

    boxes = [random_box(rng).moved(*rng.randint(0, 70, 2)) for _ in range(10)]
    in_boxes = [meeting(cells(*box), 3) for box in boxes]
    assert [world.query_box(box, test, layer=3).tolist() for box in boxes] == in_boxes
    found = world.query_boxes(boxes, test, layer=3)
    assert found.tolist() == [[q, i] for q in range(10) for i in in_boxes[q]]

    solid = rng.rand(9, 70) < 0.05
    under = meeting({(x - 3, y + 20) for y, x in np.argwhere(solid)})
    assert world.query_mask(sc.Mask.from_array(solid), -2.5, 20.5, test).tolist() == under

    ids = list(models)[::-1]
    touched = [meeting(shapes[i], 6, but=i) for i in ids]
    assert [world.actor(i).overlapping(test, layer=6).tolist() for i in ids] == touched
    found = world.query_actors(ids, test, layer=6)
    assert found.tolist() == [[q, i] for q in range(len(ids)) for i in touched[q]]
    assert world.first_hits(ids, test, layer=6).tolist() == [min(t, default=-1) for t in touched]


@given(seeds)
def test_picking(seed):
    world, models, rng = random_scene(seed)
    solid = {i: model.solid() for i, model in models.items()}
    points = rng.randint(-20, 90, (300 if IS_NATIVE else 40, 2))
    for layer in (None, 2):
        order = [i for i in back_to_front(models) if layer is None or models[i].layer & layer]
        top = {pixel: i for i in order if models[i].visible for pixel in solid[i]}
        expected = [top.get(tuple(point), -1) for point in points]
        assert world.pick_many(points + 0.75, layer=layer).tolist() == expected
        assert [world.pick(x, y, layer=layer) for x, y in points] == expected
    assert [world.actor(0).hit(x, y) for x, y in points] == [tuple(p) in solid[0] for p in points]


@pytest.mark.parametrize(
    "kinds", [("attack", "hurt"), ("bounds", "hurt"), ("hurt", "hurt"), ("bounds", "bounds")]
)
@given(seeds)
def test_box_hits(kinds, seed):
    world, models, _ = random_scene(seed, spread=30)
    first, second = ({i: model.boxes(kind) for i, model in models.items()} for kind in kinds)
    truth = [
        (a, b, a_rank, b_rank, a_index, b_index, *a_box.intersection(b_box))
        for a, b in permutations(models, 2)
        for a_rank, a_index, a_box in first[a]
        for b_rank, b_index, b_box in second[b]
        if a_box.overlaps(b_box)
    ]
    for between in [(None, None), (1, 6)]:
        masks = [layers or -1 for layers in between]
        expected = [
            h for h in truth if models[h[0]].layer & masks[0] and models[h[1]].layer & masks[1]
        ]
        hits = world.box_hits(*kinds, between=between)
        assert listed(np.hstack(hits[1:])) == sorted(expected)
        assert list(map(tuple, hits.pairs.tolist())) == sorted({hit[:2] for hit in expected})
        assert list(map(tuple, hits.actors.tolist())) == listed(hits.actors)
    singly = {(a.id, b.id) for a in world for b in world if a.box_hit(b, *kinds)}
    assert singly == {hit[:2] for hit in truth}
    for actor in world:
        shown = [box for box in actor.boxes(kinds[0]) if not box.is_empty]
        assert shown == [box for *_, box in first[actor.id] if not box.is_empty]


def layouts(rng, count):
    """Positions and sizes that each strain the spatial index in another way."""
    side = int(20 * count**0.5)
    spread, usual = rng.randint(0, side, (count, 2)), rng.randint(1, 30, (count, 2))
    line, half = np.arange(count)[:, None], np.arange(count)[:, None] % 2
    yield "uniform", spread, usual
    yield "row", line * [9, 0], usual
    yield "column", line * [0, 9], usual
    yield "sparse row", line // 2 * [65536, 0], usual
    yield "far clusters", spread + half * 10**8 - 5 * 10**7, usual
    yield "corners of the range", spread + half * (2**30 - side) - 2**29, usual
    yield "dense", spread // 8, usual
    yield "one huge", spread, np.where(line == 3, 10**6, usual)
    yield "tiny cluster", np.where(half, spread // 20, spread), np.where(half, 1, 4 * usual)
    yield "planks", spread, np.where(half, [300, 1], [1, 300])
    yield "every size", spread * 30, 2 ** rng.randint(0, 14, (count, 2))
    yield "far and mixed", spread + half * 10**8, 2 ** rng.randint(0, 9, (count, 2))


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("layout", range(12))
def test_hard_layouts(layout, threads):
    rng = np.random.RandomState(layout)
    count = 4200 if IS_NATIVE and threads == 2 else 300
    _, xy, sizes = list(layouts(rng, count))[layout]
    distinct, which = np.unique(sizes, axis=0, return_inverse=True)
    dot = solid_frame(1, 1)
    frames = [dot.replace(bounds=(0, 0, *size)) for size in distinct]
    layers = rng.randint(1, 3, count)
    world = sc.World(threads)
    world.spawn_many(frames, xy, frame=which, layer=layers)
    before = (xy[:, 0, None] < (xy + sizes)[:, 0]) & (xy[:, 1, None] < (xy + sizes)[:, 1])
    meets = before & before.T & ~np.eye(count, dtype=bool)

    def in_order(pairs):
        return pairs[np.argsort(pairs @ [count, 1])]

    assert np.array_equal(in_order(world.pairs("bounds")), np.argwhere(np.triu(meets)))
    across = meets & (layers == 1)[:, None] & (layers == 2)
    assert np.array_equal(in_order(world.pairs("bounds", between=(1, 2))), np.argwhere(across))
    assert np.array_equal(world.query_actors(world.ids, "bounds"), np.argwhere(meets))


@given(seeds, st.integers(-(10**8), 10**8), st.integers(-(10**8), 10**8))
def test_moving_everything_by_whole_pixels_changes_nothing(seed, dx, dy):
    world, _, _ = random_scene(seed)
    before = world.pairs("pixel"), world.pairs("bounds")
    world.move(world.ids, (dx, dy))
    assert np.array_equal(world.pairs("pixel"), before[0])
    assert np.array_equal(world.pairs("bounds"), before[1])


def test_queries_follow_single_changes():
    rng = np.random.RandomState(1)
    world, frame = sc.World(), solid_frame(6, 6)
    xy = dict(enumerate(rng.randint(0, 100, (200, 2))))
    world.spawn_many(frame, list(xy.values()))
    for _ in range(3000 if IS_NATIVE else 300):
        place, chosen, action = rng.randint(0, 100, 2), rng.choice(list(xy)), rng.randint(8)
        if action == 0:
            xy[world.spawn(frame, *place).id] = place
        elif action == 1:
            world.remove(chosen)
            del xy[chosen]
        elif action == 2:
            world.pairs()
        else:
            world.actor(chosen).xy = xy[chosen] = place
        point = place + rng.randint(-2, 8, 2)
        offsets = point - np.array(list(xy.values()))
        expected = np.array(list(xy))[((offsets >= 0) & (offsets < 6)).all(axis=1)]
        assert world.query_point(*point).tolist() == expected.tolist()


def test_a_crowd_on_one_point_is_refused_but_can_be_counted():
    count = 100_000 if IS_NATIVE else 200
    world = sc.World()
    world.spawn_many(solid_frame(8, 8), np.zeros((count, 2)))
    with pytest.raises(sc.LimitError, match="max_pairs"):
        world.pairs("pixel", max_pairs=None if IS_NATIVE else 1000)
    assert world.any_pair()
    assert world.first_pair() == (0, 1)
    assert len(world.query_point(3, 3)) == count
    world.remove(world.ids[200:])
    assert world.count_pairs() == len(world.pairs(max_pairs=19900)) == 19900
    with pytest.raises(sc.LimitError, match="19,899"):
        world.pairs(max_pairs=19899)


@pytest.mark.parametrize("test", ["pixel", "bounds"])
def test_the_first_pair_of_a_crowd_in_a_world_that_was_first_asked_when_empty(test):
    world = sc.World()
    assert world.first_pair(test) is None
    world.remove(world.spawn_many(solid_frame(4, 4), np.zeros((7, 2))))
    world.spawn_many(solid_frame(4, 4), np.zeros((300, 2)))
    assert world.first_pair(test) == (7, 8)


@pytest.mark.parametrize(("a", "b", "hit"), [(0.9, 1.1, False), (0.1, 0.9, True), (-0.9, 0, False)])
def test_each_position_is_floored_on_its_own(a, b, hit):
    world = sc.World()
    world.spawn_many(solid_frame(1, 1), [(a, 0), (b, 0)])
    assert world.any_pair() == hit


def test_touching_and_empty_shapes_do_not_hit():
    world = sc.World()
    world.spawn_many(solid_frame(4, 4), [(0, 0), (4, 0), (0, 4), (4, 4)])
    world.spawn(solid_frame(0, 3), 2, 2)
    world.spawn(solid_frame(4, 4), 2, 2, scale=0)
    world.spawn(solid_frame(4, 4), 2, 2, skew=90)
    assert world.pairs("pixel").shape == (0, 2)
    assert not world.any_pair("bounds")


def test_a_move_or_a_change_of_layer_shows_at_once():
    world = sc.World()
    a, b = world.spawn(solid_frame(4, 4), 50, 50), world.spawn(solid_frame(4, 4))
    assert not len(b.overlapping())
    a.xy = 1, 1
    assert b.overlapping().tolist() == [a.id]
    a.layer = 0
    assert not len(b.overlapping())
    assert not world.any_pair()


def test_the_mask_follows_the_frame_and_bounds_need_not():
    frames = sc.FrameSet([solid_frame(side, side, bounds=(0, 0, 4, 4)) for side in (4, 40)])
    world = sc.World()
    actor = world.spawn(frames)
    assert not actor.hit(39, 39)
    actor.frame_index = 1
    assert actor.hit(39, 39)
    assert actor.bounds == (0, 0, 4, 4)


def test_a_flipped_box_keeps_its_data():
    frame = solid_frame(8, 8, boxes={"attack": [sc.Box(12, -44, 26, 10, data={"damage": 3})]})
    (box,) = sc.World().spawn(frame, flip_x=True).boxes("attack")
    assert (box, box.data) == ((-38, -44, 26, 10), {"damage": 3})


@pytest.mark.parametrize(
    ("width", "stretch"),
    [
        (65536, {"scale_x": 1000.3}),
        (65536, {"scale_x": 1000.7}),
        (4, {"quad": [(0, 0), (2**20, 0), (2**20, 1), (0, 1)]}),
    ],
)
def test_what_is_drawn_is_picked_at_the_greatest_stretch(width, stretch):
    """There the sampler's rounding amounts to whole pixels."""
    rgba = np.zeros((1, width, 4), np.uint8)
    rgba[0, -2] = 255
    world, canvas = sc.World(), sc.Canvas(64, 1)
    actor = world.spawn(sc.Frame(sc.Image.from_array(rgba)), **stretch)
    for column in (width - 2, width - 1):
        left = actor.bounds.width * column // width - 32
        canvas.clear(), world.draw(canvas, (left, 0))
        drawn = (canvas.to_array()[0, :, 3] == 255).tolist()
        assert set(drawn) == {False, True}
        assert [world.pick(left + x, 0) == actor.id for x in range(64)] == drawn
