import copy
import pickle

import numpy as np
import pytest

import spritecore as sc
from spritecore.director import Behaviour, Member, Shape, Stage
from spritecore.director.properties import WRITERS
from tests.director.builders import alone, box, covered, dot, drawn, plain, put, ring

NAN = float("nan")


def test_members_by_number_and_name():
    stage = Stage(9, 9)
    ball = stage.cast.add(plain(1, 1, name="Ball"))
    extra = stage.add_cast_lib("Extras")
    bat, net = extra.add(plain(2, 2, name="bat"), 1), extra.add(Shape("rect", 3, 3, name="net"), 7)
    assert [stage.member(key) for key in (1, "ball", "BAT")] == [ball, ball, bat]
    assert (stage.member(7, "extras"), list(extra), 7 in extra) == (net, [bat, net], True)
    sprite = put(stage, 1, "ball", cast_lib_num=2)
    assert sprite.member is bat
    sprite.member_num = 7
    assert (sprite.member, sprite.cast_lib_num, sprite.width) == (net, 2, 3)
    sprite.member_num = 0
    assert (sprite.member, sprite.cast_lib_num) == (None, 0)
    sprite.member = 1
    assert sprite.member is ball
    sprite.member = 0
    assert sprite.member is None
    for member, number in [(ball, 3), (dot(), 7)]:
        with pytest.raises(ValueError, match="already"):
            extra.add(member, number)


def test_a_reg_point_is_the_middle_and_moving_it_moves_the_sprite():
    sprite = alone(Member(plain(5, 4).image))
    assert sprite.rect == (-2, -2, 3, 2)
    sprite.member.reg_point = (-4, 0)
    assert np.argwhere(covered(sprite.stage))[0].tolist() == [0, 4]


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        *[("ink", value, ValueError) for value in (10, 31, 42, -1, "glow")],
        ("ink", 8.5, TypeError),
        *[(name, NAN, ValueError) for name in ("loc_h", "rotation", "skew", "blend", "width")],
        ("loc", (5, NAN), ValueError),
        ("loc", (1e12, 0), sc.LimitError),
        ("loc", "ab", TypeError),
        ("rect", (0, 0, 10**6, 10**6), sc.LimitError),
        ("rect", (0, 0, NAN, 1), ValueError),
        ("rect", (0, 0, 1), ValueError),
        ("rect", (0, 0, (1, 2), 1), TypeError),
        ("height", 10**9, sc.LimitError),
        ("width", -1, ValueError),
        ("quad", [(0, 0)] * 3, ValueError),
        ("quad", [(0, 0), (1e6, 0), (1, 1), (0, 1)], sc.LimitError),
        ("quad", [(0, NAN)] * 4, ValueError),
        ("blend", 101, ValueError),
        ("color", (0, 0, 256), ValueError),
        ("fore_color", 256, ValueError),
        ("member", "nobody", KeyError),
        ("member", 1.5, TypeError),
        ("member_num", 4, KeyError),
        ("constraint", 13, ValueError),
        ("loc_z", 1 << 40, ValueError),
        ("visible", "no", TypeError),
        ("sprite_num", 2, AttributeError),
        ("locH", 2, AttributeError),
    ],
)
def test_a_bad_write_says_why_and_changes_nothing(name, value, error):
    sprite = alone(box(), (50, 40), loc=(20, 20), rotation=10)
    before = {key: getattr(sprite, key) for key in WRITERS}, drawn(sprite.stage).tolist()
    with pytest.raises(error, match=name.split("_")[0] + "|channel"):
        setattr(sprite, name, value)
    assert ({key: getattr(sprite, key) for key in WRITERS}, drawn(sprite.stage).tolist()) == before


@pytest.mark.parametrize("channel", [0, -1, 1001, 2.0, None])
def test_a_bad_channel(channel):
    with pytest.raises((ValueError, TypeError), match="channel must be"):
        Stage(9, 9).sprite(channel)


def test_a_sprite_of_another_stage():
    with pytest.raises(ValueError, match="another stage"):
        alone(dot()).intersects(alone(dot()))


def test_drawing_stays_on_the_stage_and_leaves_the_canvas_settings():
    stage, canvas = Stage(3, 2, color=(9, 9, 9)), sc.Canvas(5, 5)
    put(stage, 1, plain(9, 1), puppet=True)
    canvas.clip, canvas.camera = (1, 0, 4, 4), (70, 70)
    stage.step(canvas)
    assert canvas.to_array()[:2, 1, 0].tolist() == [0, 9]
    assert np.argwhere(canvas.to_array()[..., 3]).tolist() == [[0, 1], [0, 2], [1, 1], [1, 2]]
    assert (canvas.clip, canvas.camera) == (sc.Box(1, 0, 4, 4), (70, 70))


class Walker(Behaviour):
    def prepare_frame(self):
        self.sprite.loc_h += 3


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda stage: pickle.loads(pickle.dumps(stage))])
def test_a_copy_plays_on_alone(clone):
    stage = Stage(30, 12, channels=9)
    stage.score.add(1, 1, 9, member=stage.cast.add(ring()), ink=8, trails=True, behaviours=[Walker])
    stage.score.add(2, 1, 9, member=Shape("oval", 9, 5), loc=(12, 0), rotation=20)
    for _ in range(2):
        stage.step(sc.Canvas(30, 12))
    assert not stage.sprite(1).intersects(2)
    twin = clone(stage)
    twin.step()
    assert (twin.sprite(1).hit(12, 2), stage.sprite(1).hit(12, 2)) == (True, False)
    assert twin.intersecting_pairs().tolist() == [[1, 2]]
    stage.step()
    assert np.array_equal(drawn(twin), drawn(stage))
    twin.member(1).reg_point = (9, 0)
    assert (twin.sprite(1).hit(2, 2), stage.sprite(1).hit(2, 2)) == (True, False)


def test_casts_are_listed_and_found_by_number_or_name():
    stage = Stage(9, 9)
    extra = stage.add_cast_lib("Extras")
    assert stage.cast_libs == (stage.cast, extra)
    assert stage.cast_lib(2) is stage.cast_lib("extras") is extra
    with pytest.raises(KeyError, match="Props"):
        stage.cast_lib("Props")


def test_an_event_goes_to_all_sprites_in_order_and_gives_the_last_answer():
    heard = []

    class Listener(Behaviour):
        def ring(self, times):
            heard.append((self.sprite_num, times))
            return self.sprite_num

    stage = Stage(9, 9)
    for channel in 7, 3:
        stage.sprite(channel).script_instance_list = [Listener()]
    assert stage.send_all_sprites("ring", 2) == 7
    assert heard == [(3, 2), (7, 2)]


def test_the_mouse_is_down_from_press_to_release():
    mouse = Stage(9, 9).mouse
    mouse.press(1, 2)
    assert (mouse.is_down, mouse.loc) == (True, (1, 2))
    mouse.release(3, 4)
    assert (mouse.is_down, mouse.loc) == (False, (3, 4))


def test_cast_libs_are_listed_in_the_order_of_their_numbers():
    stage = Stage(9, 9)
    before = stage.cast_libs
    props = stage.add_cast_lib("Props")
    assert (list(before), list(stage.cast_libs)) == ([stage.cast], [stage.cast, props])
    assert [cast.number for cast in stage.cast_libs] == [1, 2]
    assert stage.cast_lib(2) is stage.cast_lib("props") is props
