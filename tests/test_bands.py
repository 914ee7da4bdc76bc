"""Scenes large enough to be culled, split into batches and shared among threads."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc
from spritecore_native import blend, decals, limits
from tests.guards import guarded
from tests.oracle import IS_NATIVE, composite, random_frame

native_only = pytest.mark.skipif(not IS_NATIVE, reason="too large for the interpreter")


def blob(rng, width, height, alpha=255):
    """A ragged shape with holes and some blank rows."""
    pixels = rng.randint(0, 256, (height, width, 4)).astype(np.uint8)
    is_solid = rng.rand(height, width) < rng.choice([0.1, 0.9, 1])
    pixels[..., 3] = alpha * (is_solid & (rng.rand(height, 1) < rng.choice([0.7, 1])))
    return pixels


def paste(target, pixels, x, y, clip=None):
    whole = sc.Box(0, 0, *target.shape[1::-1])
    box = sc.Box(x, y, *pixels.shape[1::-1]).intersection(clip or whole)
    if box:
        under = target[box.top : box.bottom, box.left : box.right]
        source = pixels[box.top - y : box.bottom - y, box.left - x : box.right - x]
        under[:] = composite(source.astype(int), under.astype(int))


def ground(width, height):
    return np.full((height, width, 4), (9, 80, 7, 255), np.uint8)


@given(st.integers(0, 2**31), st.sampled_from([1, 2, 5]))
def test_a_pile_shows_what_drawing_each_in_turn_would(seed, threads):
    rng, scale = np.random.RandomState(seed), 4 if IS_NATIVE else 1
    size, count = (70 * scale, 40 * scale), 150 * scale if IS_NATIVE else 25
    pictures = [blob(rng, *rng.randint(1, 40 * scale, 2), alpha) for alpha in [255] * 6 + [99]]
    xy, which = rng.randint(-30 * scale, size, (count, 2)), rng.randint(7, size=count)
    flips, z = rng.rand(2, count) < 0.3, rng.randint(3, size=count)
    is_turned = rng.rand(count) < rng.choice([0, 0.3, 1])
    world = sc.World(threads)
    frames = [sc.Frame(sc.Image.from_array(pixels), flipped_offset=(0, 0)) for pixels in pictures]
    options = {"flip_x": flips[0], "flip_y": flips[1], "rotation": 180 * is_turned, "z": z}
    world.spawn_many(frames, xy, frame=which, **options)
    expected = ground(*size)
    canvas = sc.Canvas.wrap(guarded(expected, gap=40))
    canvas.clip = [None, (3, 5, 7, 999), (11, 3, size[0] - 20, size[1] - 7)][rng.randint(3)]
    world.draw(canvas)
    for i in np.argsort(z, kind="stable"):
        pixels = np.flip(pictures[which[i]], [1 - axis for axis in (0, 1) if flips[axis, i]])
        corner = xy[i] - is_turned[i] * np.array(pixels.shape[1::-1])
        paste(expected, pixels[::-1, ::-1] if is_turned[i] else pixels, *corner, canvas.clip)
    assert np.array_equal(canvas.to_array(), expected)


def random_paint(rng):
    paint = {
        "blend": str(rng.choice(blend.NAMES)),
        "mixing": str(rng.choice(blend.MIXINGS)),
        "opacity": rng.choice([0.999, rng.rand()]),
        "tint": tuple(rng.randint(256, size=3).tolist()),
        "dark_tint": tuple(rng.randint(256, size=3).tolist()),
        "palette": sc.Palette(rng.randint(256, size=(256, rng.randint(3, 5)))),
        "rotation": rng.uniform(0, 360),
        "smooth": True,
        "antialias": True,
    }
    return {name: value for name, value in paint.items() if rng.rand() < 0.25}


@given(st.integers(0, 2**31), st.sampled_from(["RGBA", "BGRX"]))
def test_any_paint_looks_the_same_in_bands_alone_and_through_a_slit(seed, order):
    """A clip narrower than a group has every pixel drawn by the general formulas."""
    rng = np.random.RandomState(seed)
    width, height, count = (150, 70, 60) if IS_NATIVE else (20, 6, 3)
    frames = [random_frame(rng) for _ in range(4)]
    under = rng.randint(256, size=(height, width, 4)).astype(np.uint8)
    under[rng.rand(height, width) < 0.95, 3] = 255
    banded, alone, slit = (sc.Canvas.wrap(guarded(under, gap=12)[::-1], order) for _ in range(3))
    corner = np.array([limits.COORDINATE - width, 10 - limits.COORDINATE])
    banded.camera = alone.camera = slit.camera = corner
    world = sc.World()
    for x, y in corner + rng.randint(-10, (width, height), (count, 2)):
        frame, paint = frames[rng.randint(4)], random_paint(rng)
        world.spawn(frame, x, y, **paint)
        alone.blit(frame, x, y, **paint)
    world.draw(banded)
    for left in range(0, width, 7):
        slit.clip = (left, 0, 7, height)
        world.draw(slit)
    assert np.array_equal(banded.to_array(), alone.to_array())
    assert np.array_equal(banded.to_array(), slit.to_array())


@native_only
@pytest.mark.parametrize("threads", [1, 3])
def test_more_sprites_than_one_batch_are_each_drawn_once_and_in_order(threads):
    rng, count = np.random.RandomState(0), 100_000
    dot = sc.Frame(sc.Image.from_array([[(255, 255, 255)]]))
    xy, reds = rng.randint(200, size=(count, 2)), rng.randint(256, size=count)
    tints = np.column_stack([reds, np.ones((count, 2), int)])
    for mode in ("normal", "add_wrap"):
        world, canvas, expected = sc.World(threads), sc.Canvas(200, 200), np.zeros((200, 200), int)
        canvas.clear((0, 0, 0))
        world.spawn_many(dot, xy, tint=tints, blend=mode)
        world.draw(canvas)
        for (x, y), red in zip(xy.tolist(), reds.tolist(), strict=True):
            expected[y, x] = red + (expected[y, x] if mode == "add_wrap" else 0)
        assert np.array_equal(canvas.to_array()[..., 0], expected & 255)


@native_only
def test_few_actors_of_very_many_are_on_screen():
    world, canvas = sc.World(2), sc.Canvas(4, 1)
    ids = world.spawn_many(sc.Frame(sc.Image.from_array([[(255,) * 3]])), np.full((300_001, 2), 9))
    shown = ids[[0, 70_000, 70_001, 200_000, -1]]
    xy = [(0, 0), (1, 0), (2, 0), (1, 0), (3, 0)]
    world.update(shown, xy=xy, tint=[(red, 0, 0) for red in range(1, 6)])
    world.draw(canvas)
    assert canvas.to_array()[0, :, 0].tolist() == [1, 4, 3, 5]


def test_a_far_actor_shows_if_its_offset_or_its_scale_reaches_the_screen():
    world, canvas, dot = sc.World(), sc.Canvas(2, 1), sc.Image.from_array([[(7, 7, 7)]])
    world.spawn(sc.Frame(dot, offset=(-5000, 300)), 5000, -300)
    world.spawn(sc.Frame(dot, offset=(-100, 0)), 90_001, 0, scale=900)
    world.draw(canvas)
    assert canvas.to_array()[0, :, 0].tolist() == [7, 7]


@native_only
def test_threads_that_meet_an_image_at_the_same_time_all_draw_it():
    rng, start = np.random.RandomState(0), Barrier(4)
    pictures = [blob(rng, 700, 500) for _ in range(6)]
    frames = [sc.Frame(sc.Image.from_array(pixels)) for pixels in pictures]

    def draw(threads):
        world, canvas = sc.World(threads), sc.Canvas.wrap(ground(600, 400))
        world.spawn_many(frames, [(-37, -9)] * 6, frame=range(6))
        start.wait()
        world.draw(canvas)
        return canvas.to_array()

    expected = ground(600, 400)
    for pixels in pictures:
        paste(expected, pixels, -37, -9)
    with ThreadPoolExecutor(4) as pool:
        assert all(np.array_equal(drawn, expected) for drawn in pool.map(draw, [1, 2, 1, 2]))


@pytest.mark.skipif(IS_NATIVE, reason="compiled kernels cannot be patched")
def test_an_image_that_cannot_be_packed_is_sampled(monkeypatch):
    monkeypatch.setattr(decals, "fill", lambda look: False)
    pixels, world, expected = blob(np.random.RandomState(1), 90, 9), sc.World(), ground(80, 8)
    frame = sc.Frame(sc.Image.from_array(pixels))
    blitted, drawn = sc.Canvas.wrap(expected.copy()), sc.Canvas.wrap(expected.copy())
    world.spawn(frame, -5, 1)
    world.draw(drawn), blitted.blit(frame, -5, 1), paste(expected, pixels, -5, 1)
    assert np.array_equal(drawn.to_array(), expected)
    assert np.array_equal(blitted.to_array(), expected)


@native_only
@pytest.mark.parametrize("order", ["RGBA", "BGRX"])
@pytest.mark.parametrize("threads", [1, 3])
def test_large_single_calls(order, threads):
    rng, expected = np.random.RandomState(2), ground(803, 611)
    canvas = sc.Canvas.wrap(guarded(np.zeros_like(expected), gap=12), order, threads=threads)
    canvas.clear(expected[0, 0])
    canvas.clip = (5, 3, 791, 600)
    for colour, box in ((1, 2, 3, 255), (9, -4, 700, 333)), ((250, 9, 99, 77), (-3, 70, 999, 500)):
        canvas.fill(box, colour)
        paste(expected, np.full((box[3], box[2], 4), colour), *box[:2], canvas.clip)
    for alpha, x, y in (255, -70, 31), (140, 133, -65):
        canvas.blit(sc.Image.from_array(pixels := blob(rng, 777, 555, alpha)), x, y)
        paste(expected, pixels, x, y, canvas.clip)
    assert np.array_equal(canvas.to_array(), expected)
    assert pickle.loads(pickle.dumps(canvas)).threads == canvas.threads == threads


@pytest.mark.parametrize("side", [8, 72])
def test_a_row_of_very_many_tiles(side):
    rng, width = np.random.RandomState(3), 4400
    pictures = [blob(rng, side, 2), ground(side, 2) + np.uint8([1, 1, 1, 0])]
    grid, expected = rng.randint(2, size=(1, width // side + 1)), ground(width, 2)
    canvas = sc.Canvas.wrap(guarded(expected, gap=40))
    sc.TileLayer(map(sc.Image.from_array, pictures), grid).draw(canvas, (3, 0))
    paste(expected, np.hstack([pictures[tile] for tile in grid[0]]), -3, 0)
    assert np.array_equal(canvas.to_array(), expected)
