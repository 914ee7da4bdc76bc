from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc
from tests.guards import guarded
from tests.oracle import (
    IS_NATIVE,
    back_to_front,
    composite,
    random_frame,
    random_model,
    random_scene,
    solid_frame,
)

seeds = st.integers(0, 2**31)


def background(rng, width=100, height=140):
    pixels = rng.randint(0, 256, (height, width, 4)).astype(np.uint8)
    pixels[..., 3] = [255, 255, 0, pixels[..., 3]][rng.randint(4)]
    return pixels


@pytest.mark.parametrize(
    "options", [{"paint": True}, {"kind": "cutout", "count": 60 if IS_NATIVE else 20, "spread": 50}]
)
@given(seeds)
def test_a_world_draws_like_the_model(options, seed):
    world, models, rng = random_scene(seed, **options)
    expected = background(rng)
    canvas = sc.Canvas.wrap(guarded(expected, gap=40))
    camera = tuple(rng.uniform(-30, 10, 2))
    if rng.rand() < 0.5:
        canvas.clip = (*rng.randint(-10, 40, 2), *rng.randint(0, 100, 2))
    world.draw(canvas, camera)
    for actor_id in back_to_front(models):
        models[actor_id].draw(expected, camera, canvas.clip)
    assert np.array_equal(canvas.to_array(), expected)


@given(seeds)
def test_a_blit_draws_like_the_model(seed):
    rng = np.random.RandomState(seed)
    expected = background(rng)
    canvas = sc.Canvas.wrap(guarded(expected, gap=40))
    canvas.camera = rng.uniform(-30, 10, 2)
    for _ in range(4):
        model = random_model(rng, [random_frame(rng)], paint=True)
        model.frames, model.properties["visible"] = model.frames[:1], True
        names = {"flip_x", "flip_y", "rotation", "skew", "opacity", "blend", "tint", "palette"}
        options = {name: value for name, value in model.properties.items() if name in names}
        canvas.blit(
            model.frames[0], model.x, model.y, scale=(model.scale_x, model.scale_y), **options
        )
        model.draw(expected, canvas.camera)
    assert np.array_equal(canvas.to_array(), expected)


@given(seeds)
def test_what_is_drawn_is_what_is_picked_and_what_collides(seed):
    rng = np.random.RandomState(seed)
    model = random_model(rng, [random_frame(rng, "cutout")], spread=20, plain=0)
    model.properties |= {"visible": True, "layer": 1}
    side = 64 if IS_NATIVE else 24
    world, canvas = sc.World(), sc.Canvas(side, side)
    model.spawn(world)
    world.draw(canvas, camera=(-10, -10))
    drawn = np.flatnonzero(canvas.to_array()[..., 3]).tolist()
    points = np.argwhere(np.ones((side, side)))[:, ::-1] - 10
    assert np.flatnonzero(world.pick_many(points) == 0).tolist() == drawn
    world.spawn_many(solid_frame(1, 1), points)
    assert sorted(world.pairs()[:, 1] - 1) == drawn


@pytest.mark.parametrize("blend", ["normal", "add", "multiply"])
@pytest.mark.parametrize("is_opaque", [True, False])
def test_blends_over_every_alpha(blend, is_opaque):
    rng = np.random.RandomState(0)
    levels = np.arange(0, 256, 1 if IS_NATIVE else 5)
    source, under = rng.randint(0, 256, (2, len(levels), len(levels), 4))
    source[..., 3], under[..., 3] = levels, 255 if is_opaque else levels[:, None]
    canvas = sc.Canvas.wrap(guarded(under.astype(np.uint8)))
    canvas.blit(sc.Image.from_array(source), blend=blend)
    assert np.array_equal(canvas.to_array(), composite(source, under, blend))


def test_translucent_over_translucent():
    canvas = sc.Canvas(1, 1)
    canvas.clear((0, 0, 255, 128))
    canvas.blit(solid_frame(1, 1, (255, 0, 0, 128)))
    assert canvas.to_array().tolist() == [[[170, 0, 85, 192]]]


@pytest.mark.parametrize(("width", "drawn", "columns"), [(3, 5, [0, 0, 1, 2, 2]), (4, 2, [1, 3])])
def test_stretching_takes_the_pixel_under_each_centre(width, drawn, columns):
    image = sc.Image.from_array([[(x, 0, 0, 255) for x in range(width)]])
    canvas = sc.Canvas(drawn, 1)
    canvas.blit(image, scale=(drawn / width, 1))
    assert canvas.to_array()[0, :, 0].tolist() == columns


def test_a_right_angle_turns_clockwise_and_loses_nothing():
    pixels = np.random.RandomState(0).randint(0, 256, (3, 5, 3))
    canvas = sc.Canvas(3, 5)
    canvas.blit(sc.Image.from_array(pixels), 3, 0, rotation=90)
    assert np.array_equal(canvas.to_array()[..., :3], np.rot90(pixels, -1))


def test_an_image_flips_in_place_and_a_frame_about_its_position():
    image = sc.Image.from_array([[(1, 0, 0), (2, 0, 0)]])
    canvas = sc.Canvas(4, 2)
    canvas.blit(image, 2, 0, flip_x=True)
    canvas.blit(sc.Frame(image), 2, 1, flip_x=True)
    assert canvas.to_array()[..., 0].tolist() == [[0, 0, 2, 1], [2, 1, 0, 0]]


def test_a_negative_fraction_is_floored():
    canvas = sc.Canvas(3, 1)
    canvas.camera = -1, 0
    canvas.blit(solid_frame(1, 1), -0.9, 0)
    assert canvas.to_array()[0, :, 3].tolist() == [255, 0, 0]


def test_a_fill_is_clipped_and_blends():
    canvas = sc.Canvas(150, 70)
    canvas.fill((-5, 0, 8, 1), (9, 9, 9))
    assert np.argwhere(canvas.to_array()[..., 3]).tolist() == [[0, 0], [0, 1], [0, 2]]
    canvas.clear((0, 0, 255, 128))
    canvas.fill((-(10**8), -(10**8), 10**9, 10**9), (255, 0, 0, 128))
    assert (canvas.to_array() == (170, 0, 85, 192)).all()


def test_clear_keeps_to_the_clip():
    canvas = sc.Canvas(3, 2)
    canvas.clip = (1, -4, 9, 5)
    canvas.clear((1, 2, 3))
    assert canvas.clip == (1, 0, 2, 1)
    assert canvas.to_array()[..., 2].tolist() == [[0, 3, 3], [0, 0, 0]]


def test_a_canvas_blits_onto_itself_as_if_copied_first():
    pixels = background(np.random.RandomState(3), 20, 20)
    canvas, other = sc.Canvas.wrap(guarded(pixels)), sc.Canvas.wrap(guarded(pixels))
    canvas.blit(canvas, 1, 2)
    other.blit(sc.Image.from_array(pixels), 1, 2)
    assert np.array_equal(canvas.to_array(), other.to_array())


def test_blit_many_is_a_blit_for_each():
    rng = np.random.RandomState(4)
    frames, xy = [random_frame(rng) for _ in range(3)], rng.uniform(0, 40, (9, 2))
    which, angles = rng.randint(3, size=9), rng.uniform(0, 360, 9)
    together, singly = sc.Canvas(50, 50), sc.Canvas(50, 50)
    for _ in range(2):
        together.blit_many(frames, xy, frame=which, rotation=angles, opacity=0.5)
        for i in range(9):
            singly.blit(frames[which[i]], *xy[i], rotation=angles[i], opacity=0.5)
    assert singly.to_array().any()
    assert np.array_equal(together.to_array(), singly.to_array())


def test_blit_many_with_no_properties():
    rng = np.random.RandomState(5)
    frames, xy = sc.FrameSet(random_frame(rng) for _ in range(3)), rng.uniform(-9, 40, (9, 2))
    which, together, singly = rng.randint(3, size=9), sc.Canvas(50, 50), sc.Canvas(50, 50)
    together.camera = singly.camera = (-3.5, 2)
    together.blit_many(frames, xy, frame=which)
    together.blit_many(frames[1], [])
    with pytest.raises(ValueError, match=r"frame\[1\] must be from 0 to 2, got 3"):
        together.blit_many(frames, xy[:2], frame=[0, 3])
    for i in range(9):
        singly.blit(frames[which[i]], *xy[i])
    assert singly.to_array().any()
    assert np.array_equal(together.to_array(), singly.to_array())


def test_huge_scales_and_thin_images_draw():
    canvas = sc.Canvas(20, 20)
    canvas.blit(solid_frame(300, 300), -1000, -1000, scale=1000, rotation=10)
    assert canvas.to_array().all()
    canvas.clear()
    canvas.blit(solid_frame(40000, 2), 12, -39990, rotation=90)
    assert np.array_equal(
        np.argwhere(canvas.to_array()[..., 3]), np.argwhere(np.ones((10, 2))) + np.array([0, 10])
    )


def test_drawing_by_layer():
    world, canvas = sc.World(), sc.Canvas(3, 1)
    world.spawn_many(solid_frame(1, 1), [(0, 0), (1, 0), (2, 0)], layer=[0, 1, 2])
    world.draw(canvas, layer=2)
    assert canvas.to_array()[0, :, 3].tolist() == [0, 0, 255]
    world.draw(canvas)
    assert canvas.to_array().all()


@pytest.mark.parametrize("order", ["RGBA", "BGRA", "RGBX", "BGRX"])
@pytest.mark.parametrize("step", [1, 2, -1, -3])
def test_wrapped_memory_is_drawn_in_place_and_nothing_round_it(order, step):
    world, _, _ = random_scene(7, paint=True, spread=40)
    memory = np.full((140, 60, 4), 77, np.uint8)
    window = memory[10:-10, 5:-5][::step]
    wrapped, own = sc.Canvas.wrap(window, order), sc.Canvas(50, len(window))
    wrapped.clear((10, 20, 30, 99))
    own.clear((10, 20, 30, 255 if "X" in order else 99))
    for canvas in (wrapped, own):
        world.draw(canvas)
    assert np.array_equal(wrapped.to_array(), own.to_array())
    assert np.array_equal(window[..., order.index("R")], own.to_array()[..., 0])
    window[...] = 77
    assert (memory == 77).all()


def test_flat_and_32_bit_buffers():
    flat = bytearray(20)
    canvas = sc.Canvas.wrap(flat, "BGRA", size=(2, 2), stride=12)
    canvas.clear((1, 2, 3, 4))
    assert list(flat) == [3, 2, 1, 4] * 2 + [0] * 4 + [3, 2, 1, 4] * 2
    with pytest.raises(BufferError):
        flat.clear()
    words = np.zeros((2, 3), np.uint32)
    sc.Canvas.wrap(words[:, 1:]).clear((1, 0, 0, 0))
    assert words.tolist() == [[0, 1, 1]] * 2


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    ("buffer", "options", "message"),
    [
        (bytes(16), {"size": (2, 2)}, "read-only"),
        (read_only(np.zeros((2, 2, 4), np.uint8)), {}, "read-only"),
        (np.zeros((2, 4, 4), np.uint8)[:, ::2], {}, "side by side"),
        (np.zeros((2, 2, 4), np.uint8)[..., ::-1], {}, "side by side"),
        (np.zeros((2, 3), np.uint32).T, {}, "side by side"),
        (np.zeros((2, 2, 3), np.uint8), {}, "height, width, 4"),
        (np.zeros((2, 2, 4)), {}, "float64"),
        (np.zeros(17, np.uint8)[1:], {"size": (2, 2)}, "start on 4 bytes"),
        (bytearray(15), {"size": (2, 2)}, "needs 16"),
        (bytearray(16), {"size": (2, 2), "stride": 4}, "stride"),
        (bytearray(16), {"size": (2, 2), "order": "ARGB"}, "order"),
    ],
)
def test_memory_that_cannot_be_drawn_on_is_refused(buffer, options, message):
    with pytest.raises(ValueError, match=message):
        sc.Canvas.wrap(buffer, **options)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"x": np.nan}, ValueError, "x must be finite"),
        ({"y": 2**32}, sc.LimitError, "y must be from"),
        ({"scale": 1e6}, sc.LimitError, "scale"),
        ({"scale": -1}, ValueError, "scale"),
        ({"opacity": 128}, ValueError, "opacity must be from 0 to 1, got 128"),
        ({"blend": "burn"}, ValueError, "burn"),
        ({"tint": (300, 0, 0)}, ValueError, "tint"),
        ({"rotation": "90"}, TypeError, "rotation"),
    ],
)
def test_a_bad_blit_draws_nothing(options, error, message):
    canvas = sc.Canvas(2, 2)
    with pytest.raises(error, match=message):
        canvas.blit(solid_frame(2, 2), **options)
    assert not canvas.to_array().any()


def test_canvas_sizes():
    empty = sc.Canvas(0, 5)
    empty.blit(solid_frame(2, 2))
    assert empty.to_array().shape == (5, 0, 4)
    with pytest.raises(ValueError, match="width"):
        sc.Canvas(-1, 5)
    with pytest.raises(sc.LimitError):
        sc.Canvas(60000, 60000)


def test_blit_many_keeps_a_second_thread_out_from_start_to_end():
    canvas, frame, attempts = sc.Canvas(2, 1), solid_frame(1, 1), []

    def frames():
        with ThreadPoolExecutor() as pool:
            attempts.append(pool.submit(canvas.blit_many, frame, [(1, 0)]))
        yield frame

    canvas.blit_many(frames(), [(0, 0)])
    with pytest.raises(RuntimeError, match="Canvas is in use by another thread"):
        attempts[0].result()
    assert canvas.to_array()[0, :, 3].tolist() == [255, 0]
