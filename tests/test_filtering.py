import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import map_coordinates

import spritecore as sc

SIDE = 48 if sc.backend() == "native" else 28
MIDDLE = SIDE // 2
scales = st.tuples(st.floats(0.4, 3), st.floats(0.4, 3))
angles = st.floats(0, 360)


def speckled(width=7, height=5, alphas=(0, 90, 255, 255)):
    random = np.random.default_rng(width)
    rgba = random.integers(0, 256, (height, width, 4), np.uint8)
    rgba[..., 3] = random.choice(alphas, (height, width))
    return sc.Image.from_array(rgba)


def drawn(source, x=MIDDLE, y=MIDDLE, **properties):
    canvas = sc.Canvas(SIDE, SIDE)
    canvas.blit(source, x, y, **properties)
    return canvas.to_array()


def premultiplied(rgba):
    return np.dstack([rgba[..., :3] * (rgba[..., 3:] / 255), rgba[..., 3]])


@given(scales, angles, st.booleans(), st.booleans())
def test_smooth_is_bilinear_in_premultiplied_colour(scale, rotation, flip, repeats):
    image, pose = speckled(), {"scale": scale, "rotation": rotation, "flip_x": flip}
    size = (16, 11) if repeats else image.size
    y, x = np.mgrid[:SIDE, :SIDE] + 0.5 - MIDDLE
    turned = (x + 1j * y) * np.exp(-1j * np.radians(rotation))
    places = [turned.imag / scale[1] - 0.5, turned.real / scale[0] - 0.5]
    source = premultiplied(image.to_array()[:, :: -1 if flip else 1])
    mode = "grid-wrap" if repeats else "nearest"
    expected = np.dstack(
        [map_coordinates(source[..., k], places, order=1, mode=mode) for k in range(4)]
    )
    expected *= drawn(speckled(*size, [255]), **pose)[..., 3:] > 0
    found = drawn(image, smooth=True, repeat=size if repeats else None, **pose)
    assert np.abs(premultiplied(found) - expected).max() <= 3.5


@given(scales, angles, st.integers(0, 30), st.integers(0, 30), st.integers(1, 7))
def test_repeating_equals_a_tiled_image(scale, rotation, width, height, period):
    image, pose = speckled(period, 3), {"scale": scale, "rotation": rotation}
    tiled = sc.Image.from_array(np.tile(image.to_array(), (10, 30, 1))[:height, :width])
    assert np.array_equal(drawn(image, repeat=(width, height), **pose), drawn(tiled, **pose))


@given(st.floats(1, 3), angles, st.booleans())
def test_antialiased_alpha_is_the_share_of_each_pixel_that_is_covered(scale, rotation, has_margin):
    rgba = np.pad(np.full((4, 6, 4), 255, np.uint8), [(2 * has_margin,)] * 2 + [(0,)])
    frame = sc.Frame.centred(sc.Image.from_array(rgba))
    y, x = (np.mgrid[: 8 * SIDE, : 8 * SIDE] + 0.5) / 8 - MIDDLE
    turned = (x + 1j * y) * np.exp(-1j * np.radians(rotation)) / scale
    inside = (np.abs(turned.real) < 3) & (np.abs(turned.imag) < 2)
    expected = inside.reshape(SIDE, 8, SIDE, 8).mean(axis=(1, 3))
    found = drawn(frame, scale=scale, rotation=rotation, antialias=True)
    assert np.abs(found[..., 3] / 255 - expected).max() < 0.13
    assert found[..., 3].sum() / 255 == pytest.approx(24 * scale**2, rel=0.03)
    assert (found[found[..., 3] > 0, :3] == 255).all()


def test_antialiasing_keeps_the_inside_crisp():
    frame = sc.Frame.centred(speckled(9, 9, [255]))
    hard, soft = drawn(frame, rotation=31), drawn(frame, rotation=31, antialias=True)
    solid = soft[..., 3] == 255
    assert solid.sum() > 50
    assert np.array_equal(soft[solid], hard[solid])


@pytest.mark.parametrize(
    "pose", [{}, {"rotation": 90}, {"scale": 2}, {"scale": 3, "rotation": 180}]
)
def test_antialiasing_changes_nothing_on_the_pixel_grid(pose):
    assert np.array_equal(drawn(speckled(), antialias=True, **pose), drawn(speckled(), **pose))


def test_a_swapped_palette_is_filtered_too():
    indices, colours = [[0, 1], [2, 1]], [(9, 0, 0), (0, 200, 0), (0, 0, 90)]
    original = sc.Image.from_indexed(indices, [(1, 1, 1)] * 3)
    assert np.array_equal(
        drawn(original, scale=5, smooth=True, palette=colours),
        drawn(sc.Image.from_indexed(indices, colours), scale=5, smooth=True),
    )


@pytest.mark.parametrize(("smooth", "antialias"), [(True, False), (False, True), (True, True)])
def test_actors_are_drawn_like_blits_and_collide_as_before(smooth, antialias):
    frame = sc.Frame.centred(speckled(alphas=(0, 255, 255)))
    world, expected, found = sc.World(), sc.Canvas(40, 80), sc.Canvas(40, 80)
    for number in range(12):
        pose = {"scale": 2.5, "rotation": 25 * number, "smooth": smooth, "antialias": antialias}
        actor = world.spawn(frame, 20, 20 + 3 * number, **pose)
        expected.blit(frame, 20, 20 + 3 * number, **pose)
    assert (actor.smooth, actor.antialias) == (smooth, antialias)
    world.draw(found)
    assert np.array_equal(found.to_array(), expected.to_array())
    column = [(20, y) for y in range(80)]
    picked = world.pick_many(column)
    world.update(np.unique(picked[picked >= 0]), smooth=False, antialias=False)
    assert np.array_equal(world.pick_many(column), picked)


@pytest.mark.parametrize("scale", [0, 1e-9, (1e-7, 1024), 1024])
def test_extreme_scales_and_empty_images(scale):
    options = {"scale": scale, "rotation": 45, "smooth": True, "antialias": True}
    alpha = drawn(sc.Frame.centred(speckled(alphas=[255])), **options)[..., 3]
    assert (alpha == (255 if scale == 1024 else 0)).all()
    assert not drawn(speckled(0, 0), repeat=(9, 9), **options).any()
