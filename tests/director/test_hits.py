import itertools

import numpy as np
import pytest

import spritecore as sc
from spritecore.director import Member, Shape, Stage
from tests.director.builders import (
    Logger,
    alone,
    dot,
    grey,
    hit_area,
    plain,
    points_of,
    put,
    ring,
    ring_levels,
)
from tests.oracle import IS_NATIVE


def test_example_20_a_diagonal_seals_and_only_pure_white_floods():
    corner, side = ring_levels(), ring_levels()
    corner[1, 1] = side[1, 2] = 255
    pictures = corner, side, np.minimum(ring_levels(), 254)
    assert [Member(grey(levels)).matte.count() for levels in pictures] == [8, 7, 25]


def test_example_21_only_matte_ink_hits_the_matte():
    points = [(0, 0), (2, 2), (5, 2)]
    assert [alone(ring(), ink=8).hit(*point) for point in points] == [False, True, False]
    assert [alone(ring(), ink=36).hit(*point) for point in points] == [True, True, False]


def test_example_22_alpha_threshold():
    sprite = alone(plain(1, 1, (0, 0, 0, 127)))
    other = put(sprite.stage, 2, dot())
    for threshold, is_hit in [(0, True), (127, True), (128, False)]:
        sprite.member.alpha_threshold = threshold
        assert sprite.hit(0, 0) is is_hit
        assert sprite.intersects(other)


def test_example_23_depth_then_channel():
    stage = Stage(9, 9)
    put(stage, 7, dot())
    lower = put(stage, 3, dot())
    for loc_z, topmost in [(3, 7), (7, 7), (8, 3), (None, 7)]:
        lower.loc_z = loc_z
        assert stage.sprite_at(0, 0) == topmost


def test_example_24_and_report_8_a_label_does_not_block_a_button():
    stage, log = Stage(9, 9), []
    button = put(stage, 3, ring(), puppet=True)
    button.script_instance_list.append(Logger(stage, log, "mouse_w"))
    put(stage, 7, plain(7, 7), ink=36, puppet=True)
    stage.mouse.press(2, 2)
    assert (stage.rollover(), stage.rollover(3), stage.click_on) == (7, True, 3)
    for _ in range(3):
        stage.step()
    assert log == [("mouse_within", 3, frame) for frame in (1, 2, 3)]


def two(first, first_ink, loc, second, second_ink, **options):
    stage = Stage(9, 9, channels=2, **options)
    return put(stage, 1, first, ink=first_ink, loc=loc), put(stage, 2, second, ink=second_ink)


def test_example_25_touching_is_not_intersecting_and_visibility_does_not_count():
    first, second = two(ring(), 0, (5, 0), ring(), 0)
    assert not first.intersects(second)
    first.loc_h = 4
    assert first.intersects(second)
    first.visible = False
    assert first.intersects(2)
    assert not first.hit(5, 1)


def test_example_26_and_report_3_mattes_must_share_a_pixel():
    first, second = two(ring(), 8, (3, 3), ring(), 8)
    assert not first.intersects(second)
    first.loc = (2, 2)
    assert first.intersects(second)


@pytest.mark.parametrize("option", [False, True])
def test_example_27_each_sprite_uses_its_own_shape(option):
    first, second = two(ring(), 8, (4, 4), ring(), 0, needs_two_mattes=option)
    assert second.intersects(first) is option


@pytest.mark.parametrize("option", [False, True])
def test_example_28_within_a_matte(option):
    for ink, loc, answer in [(8, (2, 2), True), (8, (0, 0), False), (0, (0, 0), option)]:
        inner, outer = two(dot(), ink, loc, ring(), 8, needs_two_mattes=option)
        assert inner.within(outer) is answer


def test_example_29_within_compares_pixels_and_not_boxes():
    outer, inner = two(plain(3, 3), 8, (1, 1), ring(), 8)
    assert inner.within(outer)
    assert inner.within(inner)
    assert inner.intersects(inner)


def test_a_miss_on_a_matte_passes_down_and_a_faded_sprite_is_hit():
    stage = Stage(9, 9)
    put(stage, 1, ring(), blend=0)
    put(stage, 2, ring(), ink=8)
    assert stage.sprite_at_many([(0, 0), (2, 2), (8, 8)]).tolist() == [1, 2, 0]
    assert not stage.sprite(3).hit(0, 0)
    assert not stage.sprite(3).intersects(1)


def test_a_member_builds_its_matte_once_and_again_when_its_pixels_change():
    member = ring()
    first, second = alone(member, ink=8), alone(member, ink=8, loc=(1, 0))
    assert member.matte is member.matte
    assert not (first.hit(0, 0) or second.hit(1, 0))
    member.image = grey(np.zeros((5, 5), int))
    assert first.hit(0, 0) and second.hit(1, 0)


def scramble(sprite, rng, members):
    sprite.member = members[rng.randint(len(members))]
    sprite.loc, sprite.ink = rng.randint(22, 42, 2), rng.choice([0, 8, 8, 36])
    sprite.flip_h, sprite.rotation = rng.rand() < 0.5, rng.choice([0, 0, rng.uniform(0, 360)])
    sprite.quad, sprite.stretch, sprite.loc_z = None, False, rng.randint(3)
    if rng.rand() < 0.3:
        sprite.width = rng.randint(16)
    if rng.rand() < 0.2:
        sprite.quad = rng.uniform(15, 50, (4, 2))


@pytest.mark.parametrize("option", [False, True])
@pytest.mark.parametrize("seed", range(10 if IS_NATIVE else 1))
def test_all_pairs_and_all_points_agree_with_sets_of_pixels(seed, option):
    rng, stage = np.random.RandomState(seed), Stage(64, 64, channels=14, needs_two_mattes=option)
    members = [Member(grey(255 * (rng.rand(n, n + 2) < 0.5))) for n in (1, 2, 5, 14)]
    members += [Shape("oval", 9, 7), None]
    sprites = [stage.sprite(number) for number in range(1, 15)]
    for share in (1, 0.3):
        for sprite in sprites:
            if rng.rand() < share:
                scramble(sprite, rng, members)
            sprite.loc_v += rng.randint(-1, 2)
        own, boxes = {}, {}
        for sprite in sprites:
            own[sprite], ink, sprite.ink = hit_area(sprite), sprite.ink, 0
            boxes[sprite], sprite.ink = hit_area(sprite), ink
        met, nested = [], []
        for a, b in itertools.permutations(sprites, 2):
            both = all(s.ink == 8 and isinstance(s.member, Member) for s in (a, b))
            areas = boxes if option and not both else own
            shared, numbers = (areas[a] & areas[b]).sum(), [a.sprite_num, b.sprite_num]
            met += [numbers] * bool(shared and numbers[0] < numbers[1])
            nested += [numbers] * bool(0 < shared == areas[a].sum())
        assert stage.intersecting_pairs().tolist() == met
        assert stage.within_pairs().tolist() == nested
        for a, b in itertools.permutations(range(1, 15), 2):
            assert stage.sprite(a).intersects(b) == (sorted([a, b]) in met)
            assert stage.sprite(a).within(b) == ([a, b] in nested)
        topmost = np.zeros((64, 64), int)
        for sprite in sorted(sprites, key=lambda sprite: sprite.loc_z):
            topmost[own[sprite]] = sprite.sprite_num
        assert np.array_equal(stage.sprite_at_many(points_of(stage)), topmost.ravel())


def test_too_many_pairs():
    stage = Stage(9, 9)
    for number in range(1, 9):
        put(stage, number, dot())
    with pytest.raises(sc.LimitError):
        stage.intersecting_pairs(max_pairs=5)


@pytest.mark.parametrize("seed", range(40 if IS_NATIVE else 1))
def test_within_agrees_with_every_pixel_of_sprites_large_enough_to_be_halved(seed):
    rng, side = np.random.RandomState(seed), 420 if IS_NATIVE else 200
    stage, levels = Stage(side, side), np.zeros((15, 15), int)
    levels[: rng.randint(9), : rng.randint(9)] = 255
    outer = put(stage, 1, Member(grey(levels), reg_point=(7, 7)), ink=8)
    inner = put(stage, 2, Member(grey(levels), reg_point=(7, 7)), ink=rng.choice([0, 8, 8]))
    outer.rotation = inner.rotation = rng.choice([0, 90, rng.uniform(0, 360)])
    outer.width = outer.height = side * 2 // 3
    inner.width = inner.height = side * 2 // 3 - rng.choice([0, 0, 1, 30])
    outer.loc = side // 2, side // 2
    inner.loc = np.add(outer.loc, rng.choice([0, 0, 0, 1, 9], 2))
    ours, theirs = hit_area(inner), hit_area(outer)
    assert inner.within(outer) == (not (ours & ~theirs).any())
    assert outer.within(inner) == (not (theirs & ~ours).any())


@pytest.mark.skipif(not IS_NATIVE, reason="the outlines alone are 100,000 pixels long")
def test_within_at_the_greatest_size():
    stage, most = Stage(1, 1), sc.limits.DIRECTOR_SIZE
    first, second = (put(stage, n, dot(), width=most, height=most, rotation=30) for n in (1, 2))
    assert first.within(second)
    second.loc_h += 1
    assert not first.within(second)
