import copy
import math
import operator
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc

WIDTHS = [1, 7, 8, 9, 63, 64, 65, 127, 128, 129]


@st.composite
def grids(draw):
    shape = draw(st.sampled_from([1, 3, 4, 5, 17])), draw(st.sampled_from(WIDTHS))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    return rng.random(shape) < draw(st.sampled_from([0.01, 0.1, 0.5, 1]))


@st.composite
def meetings(draw):
    """Two grids, and an offset at which they at least nearly meet."""
    a, b = draw(grids()), draw(grids())
    dx, dy = (draw(st.integers(-4 * b.shape[i] - 4, 4 * a.shape[i] + 4)) / 4 for i in (1, 0))
    return a, b, dx, dy


def placed(solid, shape, dx, dy):
    result = np.zeros(shape, bool)
    for y, x in np.argwhere(solid) + np.array([math.floor(dy), math.floor(dx)]):
        if 0 <= y < shape[0] and 0 <= x < shape[1]:
            result[y, x] = True
    return result


def box_round(solid):
    ys, xs = np.nonzero(solid)
    return sc.Box.from_edges(xs.min(), ys.min(), xs.max() + 1, ys.max() + 1) if len(xs) else None


def assert_holds(mask, solid):
    assert np.array_equal(mask.to_array(), solid)
    # Equality and counting read whole words, so they also catch stray bits past the edges.
    assert mask == sc.Mask.from_array(solid)
    assert mask.count() == solid.sum()


@given(grids())
def test_one_mask(solid):
    mask = sc.Mask.from_array(solid)
    assert_holds(mask, solid)
    assert mask.size == solid.shape[::-1]
    assert mask.bounds() == box_round(solid)
    assert_holds(~mask, ~solid)
    assert_holds(mask.flip(x=True), solid[:, ::-1])
    assert_holds(mask.flip(y=True), solid[::-1])
    assert_holds(mask.flip(True, True), solid[::-1, ::-1])
    for twin in (pickle.loads(pickle.dumps(mask)), copy.deepcopy(mask)):
        assert twin == mask != ~mask
        assert hash(twin) == hash(mask)


@given(grids(), st.integers(0, 40))
def test_points(solid, count):
    mask, (height, width) = sc.Mask.from_array(solid), solid.shape
    xy = np.random.default_rng(count).uniform(-2, (width + 2, height + 2), (count, 2))
    whole = np.floor(xy).astype(int)
    expected = [0 <= x < width and 0 <= y < height and solid[y, x] for x, y in whole]
    assert [mask.hit(x, y) for x, y in xy] == expected
    for points in (xy, xy.tolist(), np.asfortranarray(xy), whole, whole.astype(np.int16)):
        assert mask.hit_many(points).tolist() == expected


@given(meetings())
def test_two_masks(meeting):
    a, b, dx, dy = meeting
    ours, theirs = sc.Mask.from_array(a), sc.Mask.from_array(b)
    moved = placed(b, a.shape, dx, dy)
    assert ours.overlaps(theirs, dx, dy) == (a & moved).any()
    assert ours.overlap_area(theirs, dx, dy) == (a & moved).sum()
    assert ours.overlap_bounds(theirs, dx, dy) == box_round(a & moved)
    assert ours.contains(theirs, dx, dy) == ((a & moved).sum() == b.sum())
    assert_holds(ours.union(theirs, dx, dy), a | moved)
    assert_holds(ours.intersection(theirs, dx, dy), a & moved)
    assert_holds(ours.difference(theirs, dx, dy), a & ~moved)
    assert_holds(ours.symmetric_difference(theirs, dx, dy), a ^ moved)
    cropped = placed(a, b.shape, -math.floor(dx), -math.floor(dy))
    assert_holds(ours.crop((dx, dy, *theirs.size)), cropped)


@pytest.mark.parametrize("width", [63, 64, 65, 128])
def test_one_pixel_is_found_at_every_offset(width):
    a, b = np.zeros((2, 6, width), bool)
    a[5, -1] = a[0, 0] = b[4, -1] = b[1, 0] = True
    offsets = [(dx, dy) for dx in range(-width - 1, width + 2) for dy in range(-7, 8)]
    found = sc.Mask.from_array(a).overlaps_many(sc.Mask.from_array(b), offsets)
    expected = {(0, 1), (0, -1), (width - 1, 4), (1 - width, -4)}
    assert {offset for offset, hit in zip(offsets, found, strict=True) if hit} == expected


@pytest.mark.parametrize("width", [63, 64, 65, 128])
def test_touching_is_not_overlapping(width):
    row = sc.Mask.full(width, 1)
    offsets = [width - 1, width, 1 - width, -width, 0.5 - width]
    assert [row.overlap_area(row, dx, 0) for dx in offsets] == [1, 0, 1, 0, 0]
    assert [row.overlaps(row, dx, 0) for dx in offsets] == [True, False, True, False, False]


def test_the_overlap_has_an_area_and_bounds():
    solid = np.zeros((4, 101), bool)
    solid[3, 2] = solid[0, 100] = True
    mask, full = sc.Mask.from_array(solid), sc.Mask.full(101, 4)
    assert (full.overlap_area(mask), full.overlap_bounds(mask)) == (2, (2, 0, 99, 4))


def test_arrays_are_unpacked_and_never_shared():
    solid = np.ones((2, 70), bool)
    mask = sc.Mask.from_array(solid)
    solid[:] = mask.to_array()[:] = False
    assert (mask.to_array().shape, mask.to_array().dtype, mask.count()) == ((2, 70), bool, 140)


def test_any_layout_and_any_number_is_accepted():
    values = np.array([[0, 256, -1], [0.25, 0, 0]])
    values.flags.writeable = False
    assert_holds(sc.Mask.from_array(values.T[::-1]), values.T[::-1] != 0)


def test_a_mask_combined_with_itself_does_not_smear():
    mask = sc.Mask.from_array([[1, 0, 0, 0, 0, 0, 0, 0]])
    assert (mask.union(mask, 1).count(), mask.count()) == (2, 1)
    combined = [do(mask, ~mask) for do in (operator.or_, operator.and_, operator.sub, operator.xor)]
    assert [each.count() for each in combined] == [8, 0, 1, 8]


@pytest.mark.parametrize("size", [(0, 0), (0, 5), (5, 0)])
def test_no_size_is_legal_and_never_hits(size):
    empty, full = sc.Mask.full(*size), sc.Mask.full(9, 9)
    assert not (empty.hit(0, 0) or empty.overlaps(full, -2, -2) or full.overlaps(empty, 2, 2))
    assert not empty.hit_many(np.zeros((20, 2))).any()
    assert empty.bounds() is None
    assert pickle.loads(pickle.dumps(empty)) == empty.flip(True, True) == empty


MASK = sc.Mask.full(4, 4)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: sc.Mask(-1, 4), ValueError, "width must be from 0"),
        (lambda: sc.Mask(1.5, 4), TypeError, "width must be a whole number"),
        (lambda: sc.Mask(60_000, 60_000), sc.LimitError, "60000x60000"),
        (lambda: MASK.crop((0, 0, 10**6, 1)), sc.LimitError, "width"),
        (lambda: MASK.hit(math.nan, 0), ValueError, "x must be finite"),
        (lambda: MASK.hit("1", 0), TypeError, "x must be a number"),
        (lambda: MASK.overlaps(MASK, 2**32, 0), sc.LimitError, "dx"),
        (lambda: MASK.hit_many([[0, 0], [0, math.nan]]), ValueError, r"xy\[1, 1\]"),
        (lambda: MASK.hit_many(np.array([[2**32, 0]])), sc.LimitError, r"xy\[0, 0\]"),
        (lambda: MASK.hit_many([0, 0]), ValueError, r"shape \(n, 2\)"),
        (lambda: MASK.union(None), TypeError, "other must be a Mask"),
        (lambda: MASK.flip("x"), TypeError, "True or False"),
        (lambda: MASK.__init__(9, 9), TypeError, "cannot be changed"),
        (lambda: sc.Mask.from_array([1, 0]), ValueError, "shape"),
        (lambda: sc.Mask.from_array([["#"]]), TypeError, "bools or numbers"),
        (lambda: sc.Mask.from_array([[0, math.nan]]), ValueError, r"solid\[0, 1\] is nan"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize("method", ["overlaps", "overlap_area", "overlap_bounds", "contains"])
@pytest.mark.parametrize("other", [None, "mask"])
def test_the_other_must_be_a_mask(method, other):
    with pytest.raises((TypeError, AttributeError)):
        getattr(MASK, method)(other, 0, 0)


def test_a_damaged_pickle_cannot_set_a_pixel_outside_the_mask():
    restore, (width, height, storage) = sc.Mask(70, 3).__reduce__()
    assert restore(width, height, b"\xff" * len(storage)) == sc.Mask.full(70, 3)
    with pytest.raises(ValueError, match="are not a mask of 70x4"):
        restore(width, height + 1, storage)


@pytest.mark.parametrize("count", [0, 1, 2, 5, 400])
def test_bounds_of_scattered_pixels_in_a_large_mask(count):
    for seed in range(8):
        rng, solid = np.random.default_rng(seed), np.zeros((150, 200 - 8 * (seed & 1)), bool)
        ys, xs = rng.integers(0, solid.shape, (count, 2)).T
        solid[ys, xs] = True
        edges = (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1) if count else None
        assert sc.Mask.from_array(solid).bounds() == (edges and sc.Box.from_edges(*edges))
