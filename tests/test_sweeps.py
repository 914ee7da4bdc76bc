import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc
from tests.solid_oracles import CASES, Pixels


def terrain_of(*boxes, size=(200, 200), outside="empty"):
    terrain = sc.Terrain.from_array(sc.Mask(*size), outside=outside)
    for box in boxes:
        terrain.fill(box)
    return terrain


@pytest.mark.parametrize("outside", ["empty", "solid"])
@pytest.mark.parametrize("largest", [1, 20])
def test_sweeps_agree_with_stepping(outside, largest):
    rng = np.random.default_rng(largest)
    solid = rng.random((200, 260)) < 0.02 / largest
    terrain, pixels = sc.Terrain.from_array(solid, outside=outside), Pixels(solid, outside)
    count = 3 * CASES
    boxes = np.hstack(
        [rng.integers(-20, 220, (count, 2)), rng.integers(1, largest + 1, (count, 2))]
    )
    deltas = rng.integers(-6, 7, (count, 2)) * rng.choice([1, 5, 31], (count, 1))
    hits = terrain.sweep_many(boxes, deltas)
    for i, (box, delta) in enumerate(zip(boxes.tolist(), deltas.tolist(), strict=True)):
        position, normal = pixels.sweep(*box[:2], box[2:], *delta)
        hit = terrain.sweep(box, *delta)
        assert (hits.hit[i], tuple(hits.position[i])) == (normal is not None, position)
        if normal is None:
            assert (hit, hits.fraction[i], hits.actor[i]) == (None, 1, -1)
            continue
        assert (hit.position, hit.normal, hit.actor) == (position, normal, -1)
        assert pixels.blocked(*hit.point, 1, 1)
        assert sc.Box(*position, *box[2:]).moved(-normal[0], -normal[1]).hit(*hit.point)
        assert hit == tuple(tuple(f[i]) if f.ndim == 2 else f[i] for f in hits[1:])
    if largest == 1:
        rays = terrain.ray_many(boxes[:, :2], boxes[:, :2] + deltas)
        assert all(map(np.array_equal, rays, hits))


def test_a_fast_bullet_stops_at_a_thin_wall_from_every_start():
    terrain = terrain_of((100, 0, 2, 200))
    hits = terrain.sweep_many([(x, 50, 4, 4) for x in range(57, 97)], (40, 0))
    assert hits.hit.all()
    assert (hits.position == (96, 50)).all()
    assert (hits.normal == (-1, 0)).all()


def test_nothing_tunnels_at_the_greatest_speed():
    terrain, far = terrain_of((100, 100, 1, 1)), sc.limits.COORDINATE
    assert terrain.ray(-far, 100, far, 100).point == (100, 100)
    assert terrain.sweep((-far, -far, 3, 3), 2 * far, 2 * far).point == (100, 100)
    assert terrain.ray(-far, 101, far, 101) is None


@given(
    st.integers(0, 38), st.integers(0, 38), st.integers(1, 39), st.integers(1, 39), st.booleans()
)
def test_no_ray_leaks_through_a_diagonal_wall(x, y, end_x, end_y, is_back):
    terrain = sc.Terrain.from_array(np.eye(40)[::-1])
    near, far = (x, min(y, 38 - x)), (end_x, max(end_y, 40 - end_x))
    hit = terrain.ray(*far, *near) if is_back else terrain.ray(*near, *far)
    assert sum(hit.point) == 39
    assert sum(hit.position) == (40 if is_back else 38)


def test_a_ray_straight_through_the_walls_corners_is_stopped():
    terrain = sc.Terrain.from_array(np.eye(40)[::-1])
    assert terrain.ray_many([(0, 0), (1, 0), (39, 39)], [(39, 39), (39, 38), (0, 0)]).hit.all()


def test_touching_is_not_contact():
    terrain = terrain_of((16, 0, 32, 32))
    assert terrain.sweep((0, 32, 16, 16), -1, -1) is None
    assert terrain.sweep((0, 32, 16, 16), 60, 0) is None
    assert terrain.sweep((-10, 0, 16, 16), 10, 0) is None
    assert terrain.sweep((-10, 0, 16, 16), 20, 0) == ((0, 0), (16, 0), (-1, 0), 0.5, -1)


def test_fractions_are_added_before_flooring():
    terrain = terrain_of((10, 0, 1, 9))
    assert terrain.sweep((8.5, 0, 1, 1), 1.25, 0) is None
    assert terrain.sweep((8.5, 0, 1, 1), 1.5, 0).position == (9, 0)
    assert terrain.sweep_many([(8.5, 0, 1, 1)] * 2, [(1.25, 0), (1.5, 0)]).hit.tolist() == [0, 1]


def test_a_start_inside_is_a_hit_with_no_normal_and_an_empty_box_hits_nothing():
    terrain = terrain_of((10, 10, 5, 5))
    assert terrain.sweep((8, 8, 4, 4), -9, 0) == ((8, 8), (10, 10), (0, 0), 0, -1)
    assert terrain.sweep((0, 10, 0, 4), 50, 0) is None


def test_rays_fan_out_from_one_point():
    hits = terrain_of(outside="solid").ray_many((9, 9), [(-50, 9), (9, 900), (20, 20)])
    assert hits.point.tolist() == [[-1, 9], [9, 200], [20, 20]]
    assert hits.normal.tolist() == [[1, 0], [0, -1], [0, 0]]


def test_slope_gives_the_normal_of_a_surface():
    terrain = sc.Terrain.from_array(np.tri(40))
    assert terrain.slope(20, 20) == pytest.approx((0.5**0.5, -(0.5**0.5)))
    assert terrain.slope(20, 39) == (0, 1)
    assert terrain.slope(30, 5) == (0, 0)


def test_bad_sweeps_are_named():
    terrain = terrain_of()
    with pytest.raises(ValueError, match="dx must be finite"):
        terrain.sweep((0, 0, 1, 1), np.nan, 0)
    with pytest.raises(sc.LimitError, match=r"y \+ dy"):
        terrain.sweep((0, 0, 1, 1), 0, 2**32)
    with pytest.raises(ValueError, match=r"deltas must have the shape \(1, 2\)"):
        terrain.sweep_many([(0, 0, 1, 1)], [(1, 1), (2, 2)])
    with pytest.raises(ValueError, match=r"ends\[1, 0\] must be finite"):
        terrain.ray_many((0, 0), [(1, 1), (np.inf, 2)])
