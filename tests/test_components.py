import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

import spritecore as sc

TOUCHING = {4: ndimage.generate_binary_structure(2, 1), 8: np.ones((3, 3))}


@st.composite
def grids(draw):
    width = draw(st.sampled_from([1, 2, 5, 9, 63, 64, 65, 128, 130]))
    density = draw(st.sampled_from([0.05, 0.3, 0.45, 0.6, 0.9, 1]))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    return rng.random((draw(st.integers(1, 12)), width)) < density


def drawn(*rows):
    return sc.Mask.from_array([[cell == "#" for cell in row] for row in rows])


@given(grids(), st.sampled_from([4, 8]))
def test_components_agree_with_scipy(solid, connectivity):
    labels, count = ndimage.label(solid, TOUCHING[connectivity])
    found = sc.Mask.from_array(solid).components(connectivity)
    assert len(found) == count
    assert np.array_equal(found.labels(), labels)
    assert found.areas.tolist() == np.bincount(labels.ravel())[1:].tolist()
    for index, (rows, columns) in enumerate(ndimage.find_objects(labels)):
        box, mask = found[index]
        assert box == sc.Box.from_edges(columns.start, rows.start, columns.stop, rows.stop)
        assert box == tuple(found.boxes[index])
        assert mask == sc.Mask.from_array(labels[rows, columns] == index + 1)


@given(grids())
def test_an_outline_walks_clockwise_over_every_outer_pixel(solid):
    mask = sc.Mask.from_array(solid)
    labels, count = ndimage.label(solid, TOUCHING[8])
    outlines = mask.outlines()
    assert len(outlines) == count
    for label, points in enumerate(outlines, 1):
        filled = ndimage.binary_fill_holes(labels == label)
        rim = np.argwhere(filled & ~ndimage.binary_erosion(filled))[:, ::-1].tolist()
        assert set(map(tuple, points.tolist())) == set(map(tuple, rim))
        assert points[0].tolist() == rim[0]
        following = np.roll(points, -1, axis=0)
        assert len(points) == 1 or (abs(following - points).max(axis=1) == 1).all()
        assert len(np.unique(np.hstack([points, following]), axis=0)) == len(points)
        assert (points[:, 0] * following[:, 1] - points[:, 1] * following[:, 0]).sum() >= 0
    assert mask.outline().tolist() == (outlines[0].tolist() if count else [])


def test_outlines_of_small_shapes():
    assert drawn("##", "##").outline().tolist() == [[0, 0], [1, 0], [1, 1], [0, 1]]
    assert drawn(".#.", "#.#").outline().tolist() == [[1, 0], [2, 1], [1, 0], [0, 1]]
    assert drawn("..", ".#").outline().tolist() == [[1, 1]]


def test_an_outline_far_longer_than_its_box():
    comb = np.zeros((30, 41), bool)
    comb[0], comb[:, ::2] = True, True
    assert set(map(tuple, sc.Mask.from_array(comb).outline().tolist())) == {
        (x, y) for y, x in np.argwhere(comb).tolist()
    }


@pytest.mark.parametrize("size", [(0, 0), (0, 3), (3, 0), (70, 2)])
def test_a_blank_mask_has_no_pieces(size):
    mask = sc.Mask(*size)
    assert list(mask.components()) == mask.outlines() == []
    assert mask.components().boxes.shape == (0, 4)
    assert mask.outline().shape == (0, 2)


def test_components_act_as_a_sequence():
    found = drawn("#.#", ".#.").components(4)
    assert found[-1].box == (1, 1, 1, 1)
    assert list(pickle.loads(pickle.dumps(found))) == list(found)
    with pytest.raises(IndexError):
        found[3]
    with pytest.raises(ValueError, match="connectivity must be 4 or 8, got 6"):
        drawn("#").components(6)
