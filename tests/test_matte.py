import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

import spritecore as sc
from tests.oracle import IS_NATIVE


def matte_of(ink):
    return sc.Image.from_array(np.dstack([np.where(ink, 0, 255)] * 3)).matte().to_array()


@given(st.integers(1, 200), st.integers(1, 40), st.sampled_from([0.1, 0.35, 0.42, 0.6]))
def test_random_pictures_match_scipy(width, height, density):
    ink = np.random.RandomState(width * height).rand(height, width) < density
    assert np.array_equal(matte_of(ink), ndimage.binary_fill_holes(ink))


@pytest.mark.parametrize("width", [1, 63, 64, 65, 128, 129])
def test_each_edge_lets_the_flood_in(width):
    for y, x in [(0, width // 2), (4, width // 2), (2, 0), (2, width - 1)]:
        ink = np.ones((5, width), bool)
        ink[y, x] = False
        assert np.array_equal(matte_of(ink), ink)


@pytest.mark.parametrize("is_turned", [False, True])
def test_a_long_winding_way_is_followed_to_its_end(is_turned):
    side = 1025 if IS_NATIVE else 133
    ink = np.ones((side, side), bool)
    ink[1:-1:2, 1:-1] = ink[2:-1:4, -2] = ink[4:-1:4, 1] = False
    ink = ink.T if is_turned else ink
    assert matte_of(ink).all()
    ink[1, 0] = False
    assert np.array_equal(matte_of(ink), ink)


def test_only_pure_white_is_flooded_whatever_its_alpha():
    row = [(255, 255, 255, 255), (255, 254, 255, 255), (255, 255, 255, 0), (0, 0, 0, 0)]
    assert sc.Image.from_array([row]).matte().to_array().tolist() == [[False, True, False, True]]


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0)])
def test_an_empty_image(shape):
    assert matte_of(np.zeros(shape, bool)).shape == shape


@pytest.mark.parametrize("dtype", [np.int64, np.int32, np.int16, np.float64])
def test_many_points_of_any_type(dtype):
    rng = np.random.RandomState(0)
    mask = sc.Mask.from_array(rng.rand(50, 90) < 0.5)
    points = rng.uniform(-20, 110, (1203, 2)).astype(dtype)
    assert mask.hit_many(points).tolist() == [mask.hit(x, y) for x, y in points.tolist()]


@pytest.mark.parametrize(("dtype", "far"), [(np.int64, 1 << 32), (np.int32, 1 << 30)])
def test_a_far_point_is_refused_and_never_wraps_round(dtype, far):
    points = np.zeros((700, 2), dtype)
    points[600, 1] = far
    with pytest.raises(sc.LimitError, match=r"xy\[600, 1\]"):
        sc.Mask(4, 4).hit_many(points)


def test_threads_share_a_long_list_of_points():
    rng = np.random.RandomState(1)
    solid, points = rng.rand(70, 130) < 0.5, rng.randint(0, (130, 70), (41_003, 2))
    assert np.array_equal(sc.Mask.from_array(solid).hit_many(points), solid[*points.T[::-1]])
