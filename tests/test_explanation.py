import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc
from spritecore.explanation_picture import SHARED_COLOUR, SIDE_COLOURS


def shape(*rows, **properties):
    solid = np.array([[cell == "#" for cell in row] for row in rows])
    return sc.Frame(sc.Image.from_array(np.dstack([solid * 255] * 4)), **properties)


CUP = shape("#.....#", "#.....#", "#.....#", "#######", boxes={"hurt": [(0, 0, 7, 4)]})
DOT = shape("...", ".#.", "...", boxes={"attack": [(0, 0, 1, 1), (9, 0, 2, 2)]})


def pair(x, y, **properties):
    world = sc.World()
    return world, world.spawn(CUP), world.spawn(DOT, x, y, **properties)


@pytest.mark.parametrize(
    ("place", "arguments", "collides", "stage", "words"),
    [
        ((2, 2), {}, True, "pixels", "1 is solid in both, within (3, 3, 1, 1)"),
        ((2, 0), {}, False, "pixels", "none is solid in both; the nearest two are 2 apart"),
        ((2, 0), {"test": "bounds"}, True, "boxes", "overlap by 3x3"),
        ((6, 0), {}, False, "boxes", "only touch"),
        ((9, 8), {}, False, "boxes", "have a gap of 3 across and 5 down"),
        ((2, 2), {"within": 2}, False, "layers", "not in a query of layer 0b10"),
        ((2, 2), {"between": (1, 4)}, False, "layers", "layer 0b1 against layer 0b100"),
        ((-9, 0), {"test": ("hurt", "attack")}, True, "boxes", "(0, 0, 2, 2) overlap by 2x2"),
        ((2, 2), {"test": ("attack", "hurt")}, False, "boxes", '0 has no "attack" box'),
    ],
)
def test_each_reason(place, arguments, collides, stage, words):
    world, a, b = pair(*place)
    why = world.explain(a, b.id, **arguments)
    assert (why.collides, bool(why), why.stage) == (collides, collides, stage)
    assert words in why.reason and why.reason in str(why)
    assert (why.picture.to_array()[..., :3] == SHARED_COLOUR).all(axis=2).any()


def test_odd_actors():
    world, a, b = pair(2, 2, visible=False, layer=0)
    assert world.explain(a, a).stage == "identity"
    why = world.explain(a, b)
    assert "1 on no layer" in why.reason
    assert why.notes[:2] == [
        "1 is invisible, which does not stop it colliding",
        "their solid pixels do overlap",
    ]
    empty = world.explain(a, world.spawn(None))
    assert empty.reason == "2 has no solid pixels, as it runs no animation"
    assert min(*empty.picture.size, *world.explain(a, a).picture.size) > 0
    assert (b.visible, b.layer) == (False, 0)


@given(st.integers(0, 9999), st.sampled_from([{}, {"within": 1}, {"between": (1, 2)}]))
def test_it_agrees_with_the_queries_and_with_picking(seed, layers):
    rng, world = np.random.RandomState(seed), sc.World()
    a, b = (
        world.spawn(
            [CUP, DOT][rng.randint(2)],
            *rng.uniform(0, 6, 2),
            scale=rng.choice([1, 2.5]),
            rotation=rng.choice([0, 33]),
            layer=rng.choice([0, 1, 2, 3, 3, 3]),
        )
        for _ in range(2)
    )
    b.play(DOT)
    for test in "pixel", "bounds":
        assert world.explain(a, b, test, **layers).collides == world.any_pair(test, **layers)
    between = layers.get("between", (None, None))
    listed = [1, 0] in world.box_hits(between=between).pairs.tolist()
    why = world.explain(b, a, ("attack", "hurt"), between=between)
    assert why.collides == listed
    shared = sum(a.hit(x, y) and b.hit(x, y) for x in range(-8, 26) for y in range(26))
    assert why.shared_pixels == shared


def test_the_picture_shows_each_solid_pixel():
    world, a, b = pair(2, 2)
    why = world.explain(a, b)
    b.x = 50
    pixels = pickle.loads(pickle.dumps(why)).picture.to_array()[..., :3]
    solids = pixels[:, pixels.shape[1] // 2 :]
    cup = np.multiply(SIDE_COLOURS[0], 0.72).astype(int)
    counts = [(solids[20::24, 16::24] == colour).all(2).sum() for colour in (cup, SHARED_COLOUR)]
    assert counts == [12, 1]
    assert "<img src=" in why._repr_html_()


@pytest.mark.parametrize("properties", [{"x": 1 << 28}, {"x": -1100, "y": -1100, "scale": 1024}])
def test_distance_and_size_do_not_make_the_picture_large(properties):
    world = sc.World()
    why = world.explain(world.spawn(CUP), world.spawn(DOT, **properties))
    assert why.collides == ("scale" in properties)
    assert max(why.picture.size) < 1000


def test_bad_arguments():
    world, a, b = pair(0, 0)
    with pytest.raises(ValueError, match="another world"):
        world.explain(a, sc.World().spawn(DOT))
    with pytest.raises(KeyError, match="actor 7 is not in this world"):
        world.explain(a, 7)
    with pytest.raises(ValueError, match="two kinds of box, got 'pixels'"):
        world.explain(a, b, "pixels")
    with pytest.raises(ValueError, match="not both"):
        world.explain(a, b, within=1, between=(1, 2))


@pytest.mark.parametrize("threads", [1, 2])
def test_counts_against_a_naive_count(threads):
    rng, world = np.random.RandomState(1), sc.World(threads)
    assert world.last_query == (0, 0, 0)
    count = 1500 if sc.backend() == "native" else 60
    xy = rng.randint(4 * count**0.5, size=(count, 2))
    ids = world.spawn_many(shape("#.....#", "." * 7, "." * 7, "###.###"), xy)
    near = ((abs(xy[:, None] - xy) < (7, 4)).all(axis=2).sum() - count) // 2
    hits = len(world.pairs())
    assert world.last_query == (near, near, hits) and 0 < hits < near
    world.explain(0, 1)
    assert world.last_query == (near, near, hits)
    world.count_pairs("bounds")
    assert world.last_query == (near, 0, near)
    world.query_actors(ids)
    assert world.last_query == (2 * near + count, 2 * near, 2 * hits)


def test_counts_of_picks_and_box_hits():
    world, _, _ = pair(2, 0)
    world.pick_many([(0, 0), (1, 0), (50, 50)])
    assert world.last_query == sc.QueryCounts(candidates=2, pixel_tests=2, hits=1)
    world.box_hits()
    assert world.last_query == (1, 0, 1)
