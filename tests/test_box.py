import math
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc

places = st.integers(-20, 20).map(lambda quarters: quarters / 4)
boxes = st.builds(sc.Box, places, places, st.integers(0, 8), st.integers(0, 8))


def pixels(box):
    x, y, width, height = box or (0, 0, 0, 0)
    return {(x + i, y + j) for i in range(width) for j in range(height)}


@given(boxes, boxes, places, places)
def test_boxes_act_as_sets_of_pixels(a, b, x, y):
    assert a.hit(x, y) == ((math.floor(x), math.floor(y)) in pixels(a))
    assert a.overlaps(b) == a.overlaps(tuple(b)) == bool(pixels(a) & pixels(b))
    assert a.contains(b) == (pixels(b) <= pixels(a))
    assert pixels(a.intersection(b)) == pixels(a) & pixels(b)
    assert a.is_empty == (not pixels(a))
    if both := pixels(a) | pixels(b):
        xs, ys = zip(*both, strict=True)
        assert a.union(b) == sc.Box.from_edges(min(xs), min(ys), max(xs) + 1, max(ys) + 1)


def test_corners_are_floored_and_touching_is_not_overlapping():
    assert sc.Box(-0.9, 0.9, 1, 1) == (-1, 0, 1, 1)
    assert not sc.Box(0, 32, 16, 16).overlaps((16, 0, 32, 32))


def test_data_follows_a_box():
    box = sc.Box(1, 2, 3, 4, {"damage": 7})
    assert box.moved(-1.5, 1) == (-1, 3, 3, 4)
    assert box.moved(1, 1).data == pickle.loads(pickle.dumps(box)).data == {"damage": 7}
    assert repr(box) == "Box(1, 2, 3, 4, data={'damage': 7})"
    with pytest.raises(AttributeError):
        box.data = None


@pytest.mark.parametrize(
    ("values", "error", "message"),
    [
        ((0, 0, -1, 1), ValueError, "width"),
        ((0, 0, 1, 1.5), ValueError, "height must be a whole number"),
        ((math.nan, 0, 1, 1), ValueError, "x must be finite"),
        ((0, 2**32, 1, 1), sc.LimitError, "y must be from"),
        (("0", 0, 1, 1), TypeError, "x must be a number"),
    ],
)
def test_bad_boxes(values, error, message):
    with pytest.raises(error, match=message):
        sc.Box(*values)


def test_a_box_stands_in_for_its_tuple():
    box = sc.Box(1, 2, 3, 4, "damage")
    assert (len(box), box[-1], box[:2], [*box]) == (4, 4, (1, 2), [1, 2, 3, 4])
    assert {box: "found"}[1, 2, 3, 4] == "found" and box != (1, 2, 3, 5) and box != [1, 2, 3, 4]
    assert sorted([box, sc.Box(1, 1, 9, 9)]) == [(1, 1, 9, 9), box]
    assert np.array([box, box]).tolist() == [[1, 2, 3, 4]] * 2
    with pytest.raises(sc.LimitError, match="x must be from"):
        box.moved(sc.limits.COORDINATE, 0)
