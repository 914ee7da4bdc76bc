import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc

BLACK, RED, BLUE = (0, 0, 0), (255, 0, 0), (0, 0, 255)


@st.composite
def images(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    shape = draw(st.integers(0, 5)), draw(st.sampled_from([0, 1, 9, 63, 64, 65, 128]))
    if draw(st.booleans()):
        return sc.Image.from_array(rng.integers(0, 256, (*shape, 4)))
    return sc.Image.from_indexed(rng.integers(0, 9, shape), rng.integers(0, 256, (9, 4)), key=3)


@given(images(), st.sampled_from([0, 1, 127, 128, 255]))
def test_a_mask_holds_the_pixels_of_enough_alpha(image, threshold):
    alpha = image.to_array()[..., 3]
    assert image.mask(threshold) == sc.Mask.from_array(alpha >= threshold)
    assert image.mask() == sc.Mask.from_array(alpha >= 128)


@given(images(), st.integers(-70, 70), st.integers(-6, 6), st.integers(0, 70), st.integers(0, 6))
def test_rearranging_moves_pixels_and_indices_alike(image, x, y, width, height):
    def cropped(grid):
        padded = np.pad(grid, [(20, 20), (200, 200), (0, 0)][: grid.ndim])
        return padded[20 + y : 20 + y + height, 200 + x : 200 + x + width]

    for result, oracle in [
        (image.crop((x + 0.5, y, width, height)), cropped),
        (image.flip(x=True), np.fliplr),
        (image.flip(y=True), np.flipud),
        (image.turn(), lambda grid: np.fliplr(grid.swapaxes(0, 1))),
        (image.turn(-1), lambda grid: np.flipud(grid.swapaxes(0, 1))),
    ]:
        assert np.array_equal(result.to_array(), oracle(image.to_array()))
        assert result.mask() == sc.Mask.from_array(oracle(image.mask().to_array()))
        assert result.palette == image.palette
        assert image.palette is None or np.array_equal(result.indices, oracle(image.indices))


@given(images())
def test_images_pickle(image):
    twin = pickle.loads(pickle.dumps(image))
    assert twin == image != image.crop((0, 0, 200, 1))
    assert hash(twin) == hash(image)
    assert np.array_equal(sc.Image.from_pil(image.to_pil()).to_array(), image.to_array())


def test_arrays_of_any_layout_are_copied():
    rgba = np.arange(48, dtype=np.uint8).reshape(3, 4, 4)
    image, expected = sc.Image.from_array(rgba.swapaxes(0, 1)), rgba.swapaxes(0, 1).copy()
    rgba[:] = image.to_array()[:] = 0
    assert np.array_equal(image.to_array(), expected)
    indices = np.asfortranarray(np.array([[0, 1, 1], [0, 0, 1]], np.uint8))
    keyed = sc.Image.from_indexed(indices, [RED, BLUE], key=0)
    assert np.array_equal(keyed.mask().to_array(), indices)


def test_a_colour_key():
    image = sc.Image.from_array([[RED, BLUE]], key=RED)
    assert image.to_array().tolist() == [[[0, 0, 0, 0], [0, 0, 255, 255]]]


def test_of_two_equal_colours_only_the_keyed_one_is_clear():
    image = sc.Image.from_indexed([[0, 1]], [BLACK, BLACK], key=0)
    assert image.mask().count() == sc.Image.from_pil(image.to_pil()).mask().count() == 1
    recoloured = image.with_palette([RED, BLUE])
    assert recoloured.to_array().tolist() == [[[0, 0, 0, 0], [0, 0, 255, 255]]]
    assert recoloured.indices.tolist() == [[0, 1]]


def test_palettes():
    palette = sc.Palette([RED, BLUE])
    assert palette.to_array().tolist() == [[*RED, 255], [*BLUE, 255]]
    assert pickle.loads(pickle.dumps(palette)) == sc.Palette(palette) == palette
    assert hash(sc.Palette(palette)) == hash(palette)
    assert palette != sc.Palette([(*RED, 255), (*BLUE, 255), (0, 0, 0, 0)])


HUGE = np.broadcast_to(np.uint8(0), (60_000, 60_000, 4))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (sc.Image, TypeError, "Image.open"),
        (lambda: sc.Image.from_array([RED]), ValueError, "shape"),
        (lambda: sc.Image.from_array([[(0, 256, 0)]]), ValueError, r"rgba\[0, 0, 1\]"),
        (lambda: sc.Image.from_array(np.ones((1, 1, 4))), TypeError, "whole numbers"),
        (lambda: sc.Image.from_array(HUGE), sc.LimitError, "60000x60000"),
        (lambda: sc.Image.from_array(np.broadcast_to(0, HUGE.shape)), sc.LimitError, "60000x"),
        (lambda: sc.Image.from_array([[RED]], key="red"), ValueError, "key"),
        (lambda: sc.Image.from_array([[RED]]).with_palette([RED]), ValueError, "not indexed"),
        (lambda: sc.Image.from_array([[RED]]).mask(256), ValueError, "threshold"),
        (lambda: sc.Image.from_array([[RED]]).crop((0, 0, 10**5, 1)), sc.LimitError, "width"),
        (lambda: sc.Image.from_indexed([[2]], [RED, BLUE]), ValueError, "up to 2"),
        (lambda: sc.Image.from_indexed([[0]], [RED], solid=[1]), ValueError, "solid"),
        (lambda: sc.Image.from_pil([[RED]]), TypeError, "Pillow image"),
        (lambda: sc.Palette([]), ValueError, "1 to 256 rows"),
        (lambda: sc.Palette([RED] * 257), ValueError, "1 to 256 rows"),
        (lambda: sc.Palette([(0, 0, -1)]), ValueError, r"palette\[0, 2\]"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize("size", [(1, 9), (9, 1), (7, 23), (67, 41), (8, 8), (531, 277)])
def test_every_pass_equals_numpy_at_sizes_that_leave_ragged_ends(size):
    """The last size is shared among threads."""
    if size[0] > 100 and sc.backend() == "python":
        pytest.skip("too slow for the interpreter")
    rng, (width, height) = np.random.default_rng(size), size
    colours = rng.integers(0, 256, (256, 4), np.uint8)
    indices = rng.integers(0, 256, (height, width), np.uint8)
    solid = rng.random((height, width)) < 0.8
    image = sc.Image.from_indexed(indices, colours, key=7, solid=solid)
    rgba = colours[indices] * (solid & (indices != 7))[..., None]
    assert np.array_equal(image.to_array(), rgba)
    assert np.array_equal(sc.Image.from_array(rgba).to_array(), rgba)
    opaque = sc.Image.from_array(rgba[..., :3]).to_array()
    assert np.array_equal(opaque, np.dstack([rgba[..., :3], np.full(indices.shape, 255)]))

    def padded(grid):
        return np.pad(grid, [(2, 1), (0, 3), (0, 0)][: grid.ndim])[:, 1:]

    for moved, move in [
        *((image.turn(n), lambda grid, n=n: np.rot90(grid, -n)) for n in range(-1, 4)),
        (image.flip(x=True), np.fliplr),
        (image.flip(y=True), np.flipud),
        (image.crop((1, -2, width + 2, height + 3)), padded),
    ]:
        assert np.array_equal(moved.to_array(), move(rgba))
        assert np.array_equal(moved.indices, move(indices))

    is_key = (rgba[..., :3] == rgba[0, 0, :3]).all(axis=2, keepdims=True)
    assert np.array_equal(image.keyed(rgba[0, 0]).to_array(), rgba * ~is_key)
    assert np.array_equal(image.keyed(9).to_array(), rgba * (indices != 9)[..., None])
    swapped = image.with_palette(colours[::-1]).to_array()
    assert np.array_equal(swapped, colours[::-1][indices] * (rgba[..., 3:] > 0))
    painted = image.mask().to_image((1, 2, 3), (4, 5, 6, 7)).to_array()
    assert np.array_equal(painted, np.where(rgba[..., 3:] >= 128, (1, 2, 3, 255), (4, 5, 6, 7)))
