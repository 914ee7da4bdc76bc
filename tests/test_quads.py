"""An actor's quad: drawn, picked and collided by one mapping."""

import pickle

import numpy as np
import pytest

import spritecore as sc
from tests.oracle import IS_NATIVE, solid_frame

SIDE = 80 if IS_NATIVE else 30
SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
TRAPEZIUM = ((0, 0), (8, 0), (6, 4), (2, 4))


def numbered(width, height, solid=True):
    """Each pixel's red and green are its column and row."""
    row, column = np.mgrid[:height, :width]
    alpha = np.broadcast_to(255 * solid, row.shape)
    return sc.Image.from_array(np.dstack([column, row, row, alpha]))


def drawn(world):
    canvas = sc.Canvas(SIDE, SIDE)
    world.draw(canvas)
    return canvas.to_array().astype(int)


def centres():
    return np.dstack(np.mgrid[:SIDE, :SIDE][::-1]) + 0.5


def homography(quad):
    """From the quad to the unit square, by solving the eight equations."""
    rows = []
    for (x, y), (s, t) in zip(quad, SQUARE, strict=True):
        rows += [[x, y, 1, 0, 0, 0, -s * x, -s * y], [0, 0, 0, x, y, 1, -t * x, -t * y]]
    return np.append(np.linalg.solve(rows, SQUARE.ravel()), 1).reshape(3, 3)


def bilinear(quad, s, t):
    weights = np.stack([(1 - s) * (1 - t), s * (1 - t), s * t, (1 - s) * t], -1)
    return weights @ quad


@pytest.mark.parametrize("seed", range(20 if IS_NATIVE else 6))
def test_convex_quads_are_seen_in_perspective(seed):
    rng = np.random.RandomState(seed)
    quad = (SQUARE * 0.6 + 0.2 + rng.uniform(-0.14, 0.14, (4, 2))) * SIDE
    if seed % 3 == 0:
        quad[2] = quad[1] + quad[3] - quad[0]
    quad = np.roll(quad[:: rng.choice([1, -1])], seed, axis=0)
    world = sc.World()
    frame = sc.Frame(numbered(13, 7), offset=(-5, 3))
    world.spawn(frame, 9, -4, quad=quad - (9, -4), flip_x=seed % 2, rotation=40)
    mapped = np.dstack([centres(), np.ones((SIDE, SIDE))]) @ homography(quad).T
    texels = np.floor(mapped[..., :2] / mapped[..., 2:] * (13, 7) + 2.0**-17)
    inside = ((texels >= 0) & (texels < (13, 7))).all(axis=2)
    texels[..., 0] = 12 - texels[..., 0] if seed % 2 else texels[..., 0]
    picture = drawn(world)
    assert np.array_equal(picture[..., 3] > 0, inside)
    assert np.array_equal(picture[inside][:, :2], texels[inside])


@pytest.mark.parametrize("seed", range(12 if IS_NATIVE else 4))
def test_any_quad_is_filled_bilinearly(seed):
    quad = np.random.RandomState(seed).uniform(1, SIDE - 1, (4, 2))
    world = sc.World()
    world.spawn(sc.Frame(numbered(250, 250)), quad=quad, bilinear=True)
    picture = drawn(world)
    shown = picture[..., 3] > 0
    s, t = (picture[shown][:, :2].T + 0.5) / 250
    assert np.abs(bilinear(quad, s, t) - centres()[shown]).max(initial=0) <= SIDE / 250
    # The image is a family of straight lines, and covers a centre if one of them sweeps over it.
    s = np.linspace(0, 1, 400)[:, None, None]
    top, bottom = (
        (corners[..., 0] + 1j * corners[..., 1] - centres() @ (1, 1j))
        for corners in (bilinear(quad, s, 0 * s), bilinear(quad, s, 0 * s + 1))
    )
    product = top * bottom.conj()
    is_between = (product.real[1:] < 0) & (product.real[:-1] < 0)
    swept = (is_between & (product.imag[1:] * product.imag[:-1] < 0)).any(axis=0)
    assert swept.any()
    assert shown[swept].all()


@pytest.mark.parametrize("seed", range(30 if IS_NATIVE else 4))
def test_what_is_drawn_is_picked_and_collides(seed):
    rng = np.random.RandomState(seed)
    solid = np.pad(rng.rand(9, 70) < 0.5, 2)
    quad = rng.uniform(0, SIDE, (4, 2)) if seed % 2 else rng.randint(0, SIDE, (4, 2))
    world = sc.World()
    actor = world.spawn(sc.Frame(numbered(74, 13, solid)), quad=quad, flip_y=seed % 3 == 0)
    shown = drawn(world)[..., 3].ravel() > 0
    points = centres().reshape(-1, 2)
    assert np.array_equal(world.pick_many(points) == actor.id, shown)
    dots = world.spawn_many(solid_frame(1, 1), points)
    assert sorted(world.pairs()[:, 1]) == dots[shown].tolist()


def test_the_middle_of_a_trapezium():
    world = sc.World()
    frame = solid_frame(1001, 1, hotspots=[(500, 0)])
    actor = world.spawn(frame, quad=np.multiply(TRAPEZIUM, 1000) + 0.5)
    assert actor.hotspot() == (4000, 2667)
    actor.bilinear = True
    assert actor.hotspot() == (4000, 2000)
    assert actor.bounds == sc.Box(0, 0, 8000, 4000)


def test_further_animations_follow_the_primary():
    whole, layered = sc.World(), sc.World()
    image, quad = numbered(8, 6), np.multiply(TRAPEZIUM, 3.3)
    whole.spawn(sc.Frame(image), quad=quad)
    actor = layered.spawn(solid_frame(8, 6, (0, 0, 0, 0)), quad=quad)
    actor.play(sc.Frame(image.crop((0, 0, 3, 6))))
    actor.play(sc.Frame(image.crop((3, 0, 5, 6)), offset=(3, 0)))
    assert np.array_equal(drawn(layered), drawn(whole))
    canvas = sc.Canvas(SIDE, SIDE)
    canvas.blit(image, quad=quad, smooth=True)
    assert np.array_equal(canvas.to_array(), drawn(whole))


@pytest.mark.parametrize("quad", [[(3, 3)] * 4, [(0.5, 0.5), (9.5, 9.5), (4.5, 4.5), (2.5, 2.5)]])
def test_a_flat_quad_is_nowhere(quad):
    world = sc.World()
    world.spawn(solid_frame(4, 4), quad=quad)
    assert not drawn(world).any()
    assert (world.pick_many(centres().reshape(-1, 2)) == -1).all()


def test_quads_are_set_read_and_kept():
    world = sc.World()
    ids = world.spawn_many(solid_frame(2, 2), np.zeros((200, 2)))
    actor = world.actor(ids[-1])
    assert actor.quad is None
    assert world.pick(5, 1) == -1
    actor.quad = TRAPEZIUM
    assert world.pick(5, 1) == actor.id
    world.remove(ids[:-2])
    assert pickle.loads(pickle.dumps(actor)).quad == TRAPEZIUM
    assert np.isnan(world.get(ids[-2:], "quad")[0]).all()
    world.update(ids[-2:], quad=[SQUARE, SQUARE * 2])
    assert np.array_equal(world.get(ids[-2:], "quad"), [SQUARE, SQUARE * 2])
    for bad in ([(0, 0)] * 3, [(0, np.nan)] * 4, [(0, 1e12)] * 4):
        with pytest.raises(ValueError, match="quad"):
            actor.quad = bad
    assert actor.quad == ((0, 0), (2, 0), (2, 2), (0, 2))
    world.update(ids[-2:], quad=None)
    assert actor.quad is None
