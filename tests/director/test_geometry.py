"""Tests named example_N are the worked examples of the rules in docs/director.md."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc
from spritecore.director import Member, Shape
from tests.director.builders import (
    GROUND,
    alone,
    box,
    covered,
    dot,
    drawn,
    grey,
    hit_area,
    plain,
    points_of,
    put,
    ring,
)


def boxed(**properties):
    return alone(box(), loc=(100, 50), **properties)


def test_example_1_flips_swing_about_the_reg_point():
    assert boxed().rect == (90, 45, 130, 65)
    assert boxed(flip_h=True).rect == (70, 45, 110, 65)
    assert boxed(flip_v=True).rect == (90, 35, 130, 55)


def test_example_2_width_stretches_about_the_reg_point():
    sprite = boxed(width=80)
    assert (sprite.rect, sprite.stretch) == ((80, 45, 160, 65), True)


def test_example_3_the_anchor_rounds_away_from_zero():
    assert boxed(width=42).left == 89
    assert alone(plain(40, 20, reg_point=(-10, 0)), width=42).left == 11


def test_example_4_a_rect_is_sorted_and_reads_back():
    sprite = boxed(rect=(80, 40, 0, 0))
    assert (sprite.rect, sprite.loc) == ((0, 0, 80, 40), (20, 10))


def test_example_5_a_quarter_turn():
    sprite = boxed(rotation=90)
    assert sprite.quad == ((105, 40), (105, 80), (85, 80), (85, 40))
    assert (sprite.rect, sprite.width, sprite.height) == ((85, 40, 105, 80), 20, 40)


def test_example_6_flip_comes_before_rotation():
    assert boxed(rotation=90, flip_h=True).rect == (85, 20, 105, 60)


def test_example_7_skew():
    sprite = boxed(skew=30)
    assert sprite.quad[0] == pytest.approx((92.5, 45.670), abs=1e-3)
    assert sprite.rect == (82, 45, 133, 63)


def test_example_8_half_a_turn_and_half_a_skew_is_a_mirror():
    turned, flipped = boxed(rotation=180, skew=180), boxed(flip_h=True)
    assert turned.rect == flipped.rect
    assert np.array_equal(drawn(turned.stage), drawn(flipped.stage))


def test_example_9_a_rotated_box_is_its_quad():
    sprite = alone(plain(10, 10, reg_point=(5, 5)), loc=(100, 100), rotation=45)
    assert sprite.rect == (92, 92, 108, 108)
    assert (sprite.hit(93, 93), sprite.hit(100, 94)) == (False, True)
    assert not put(sprite.stage, 2, dot(), loc=(93, 93)).intersects(sprite)


@pytest.mark.parametrize(("natural", "columns"), [(3, [0, 0, 1, 2, 2]), (4, [1, 3])])
def test_example_10_stretching_samples_pixel_centres(natural, columns):
    sprite = alone(Member(grey([np.arange(natural)]), (0, 0)), width=len(columns))
    assert drawn(sprite.stage)[0, : len(columns), 0].tolist() == columns


def test_example_11_a_quad_is_seen_in_perspective_or_filled_bilinearly():
    sprite = alone(Member(grey([[10, 20], [30, 40]])))
    sprite.quad = np.multiply([(0, 0), (8, 0), (6, 4), (2, 4)], 15)
    for is_bilinear, middle in [(False, 40), (True, 30)]:  # 2.667 and 2, times 15.
        sprite.bilinear = is_bilinear
        corner = drawn(sprite.stage)[middle - 1 : middle + 1, 59:61, 0]
        assert corner.tolist() == [[10, 20], [30, 40]]


ANGLES = st.sampled_from([0, 0, 90, 180, -90, 17.3, 30, 211.7, 725])


@given(st.integers(1, 30), st.integers(1, 30), st.booleans(), st.booleans(), ANGLES, ANGLES)
def test_the_pipeline_in_its_order(width, height, flip_h, flip_v, rotation, skew):
    source = np.random.RandomState(width).randint(4, 250, (7, 9, 3))
    sprite = alone(Member(sc.Image.from_array(source), (2, 6)), (70, 70), loc=(33, 36))
    sprite.rotation, sprite.skew, sprite.flip_h, sprite.flip_v = rotation, skew, flip_h, flip_v
    sprite.width, sprite.height = width, height
    anchor = np.floor(np.array([2 * width / 9, 6 * height / 7]) + 0.5)
    anchor = np.where([flip_h, flip_v], (width, height) - anchor, anchor)
    turn, lean = math.radians(rotation), math.radians(rotation + skew)
    axes = [[math.cos(turn), -math.sin(lean)], [math.sin(turn), math.cos(lean)]]
    wanted = np.full((70 * 70, 3), GROUND)
    if abs(skew) != 90:
        local = np.linalg.solve(axes, (points_of(sprite.stage) + 0.5 - (33, 36)).T).T + anchor
        u, v = np.floor(local / (width, height) * (9, 7) + 2.0**-17).astype(int).T
        inside = (u >= 0) & (u < 9) & (v >= 0) & (v < 7)
        wanted[inside] = source[:: -1 if flip_v else 1, :: -1 if flip_h else 1][
            v[inside], u[inside]
        ]
    assert np.array_equal(drawn(sprite.stage).reshape(-1, 3), wanted)
    assert np.array_equal(hit_area(sprite), covered(sprite.stage))


def test_a_quad_replaces_rotation_follows_loc_and_keeps_flips():
    sprite = alone(Member(grey([[10, 20]])), rotation=45, flip_h=True)
    sprite.quad = [(0, 0), (4, 0), (4, 1), (0, 1)]
    sprite.loc_h += 2
    assert sprite.rect == (2, 0, 6, 1)
    assert drawn(sprite.stage)[0, :7, 0].tolist() == [1, 1, 20, 20, 10, 10, 1]
    sprite.quad = None
    assert sprite.quad[1][1] != sprite.quad[0][1]


@given(*[st.integers(-50, 50)] * 4, st.booleans())
def test_any_rect_reads_back(left, top, right, bottom, is_flipped):
    sprite = boxed(flip_h=is_flipped, rect=(left, top, right, bottom))
    assert sprite.rect == (min(left, right), min(top, bottom), max(left, right), max(top, bottom))
    sprite.right = 77
    assert (sprite.left, sprite.right) == (min(left, right), 77)


def test_a_swap_keeps_a_stretched_size_only():
    sprite = boxed()
    sprite.member = plain(3, 4)
    assert sprite.rect == (100, 50, 103, 54)
    sprite.height = 9
    sprite.member = plain(7, 7)
    assert (sprite.width, sprite.height) == (3, 9)
    sprite.stretch = False
    assert (sprite.width, sprite.height) == (7, 7)


def test_a_long_sprite_one_pixel_thick_is_still_there():
    sprite = alone(plain(1, 20_000), width=sc.limits.DIRECTOR_SIZE, height=1)
    points = [(0, 0), (sprite.right - 1, 0), (sprite.right, 0), (5, 1), (5, -1)]
    assert [sprite.hit(*point) for point in points] == [True, True, False, False, False]
    assert sprite.within(sprite)


@pytest.mark.parametrize(
    ("name", "value", "quad"),
    [
        ("width", 16, [(10, 10), (26, 10), (22, 14), (14, 14)]),
        ("height", 2, [(10, 10), (18, 10), (16, 12), (12, 12)]),
        ("rect", (0, 0, 4, 8), [(0, 0), (4, 0), (3, 8), (1, 8)]),
        ("left", 2, [(2, 10), (18, 10), (14, 14), (6, 14)]),
        ("bottom", 18, [(10, 10), (18, 10), (16, 18), (12, 18)]),
    ],
)
def test_a_size_stretches_a_written_quad(name, value, quad):
    sprite = alone(plain(3, 3), loc=(10, 10), quad=[(10, 10), (18, 10), (16, 14), (12, 14)])
    setattr(sprite, name, value)
    assert (getattr(sprite, name), list(sprite.quad)) == (value, quad)


def test_one_pixel_stretches_exactly_to_the_limit():
    sprite = alone(dot(), width=sc.limits.DIRECTOR_SIZE)
    edges = [-1, 0, sprite.right - 1, sprite.right]
    assert [sprite.hit(x, 0) for x in edges] == [False, True, True, False]


@pytest.mark.parametrize(
    "properties",
    [
        {"width": 0},
        {"rect": (5, 5, 9, 5)},
        {"skew": 90},
        {"quad": [(0, 0), (9, 9), (5, 5), (2, 2)]},
    ],
)
@pytest.mark.parametrize("member", [ring, lambda: Shape("oval", 9, 9)])
def test_zero_area_is_not_drawn_hit_or_met(member, properties):
    sprite = alone(member(), (20, 20), **properties)
    assert not covered(sprite.stage).any()
    assert not hit_area(sprite).any()
    other = put(sprite.stage, 2, plain(50, 50), loc=(-20, -20))
    assert not (sprite.intersects(other) or sprite.within(other) or sprite.within(sprite))
    assert not len(sprite.stage.intersecting_pairs())


def test_shapes_are_drawn_afresh_at_each_size_in_the_fore_colour():
    sprite = alone(Shape("oval", 2, 2), (40, 30), width=40, height=30, color=(9, 200, 0))
    y, x = np.mgrid[:30, :40] + 0.5
    assert np.array_equal(covered(sprite.stage), np.hypot(x / 20 - 1, y / 15 - 1) <= 1)
    assert drawn(sprite.stage)[15, 20].tolist() == [9, 200, 0]
    sprite.ink = "add pin"
    assert drawn(sprite.stage)[15, 20].tolist() == [10, 202, 3]
    sprite.ink, sprite.member = 8, Shape("rect", 5, 5, filled=False, line_size=2)
    assert covered(sprite.stage).sum() == 40 * 30 - 36 * 26
    assert hit_area(sprite).all()
    sprite.member, sprite.rect = Shape("rect", 5, 5), (3, 2, 30_000, 20_000)
    assert covered(sprite.stage).sum() == 37 * 28


def test_example_30_a_constraint_includes_its_right_and_bottom():
    sprite = alone(dot())
    fence = put(sprite.stage, 2, dot(), rect=(40, 10, 60, 30))
    sprite.constraint = 2
    sprite.loc = (20, 99)
    assert sprite.loc == (40, 30)
    sprite.loc = (60, 30)
    assert sprite.loc == (60, 30)
    sprite.loc_h = 61
    assert (sprite.loc_h, fence.constrain_h(0), fence.constrain_v(99)) == (60, 40, 30)
    sprite.constraint = 0
    sprite.loc_h = 61
    assert sprite.loc_h == 61
