import pytest

from spritecore.director import Behaviour, Stage
from tests.director.builders import Logger, covered, dot, plain, put


class Mover(Behaviour):
    script_num = 12

    def shove(self, channel):
        self.stage.sprite(channel).loc_h = 99
        return self.sprite_num, self.stage.current_sprite_num


def playing(**options):
    stage = Stage(120, 9, **options)
    for channel in (1, 2):
        span = stage.score.add(channel, 1, 5, member=dot(), loc=(10, 0), behaviours=[Mover])
        span.keyframe(3, loc=(20, 4))
    stage.score.add(1, 6, 9, member=dot(), loc=(30, 0))
    stage.go(1)
    return stage


def test_example_31_who_wrote_decides_how_long_it_lasts():
    outside, own, neighbour, puppet = playing(), playing(), playing(), playing()
    outside.sprite(1).loc_h = 99
    assert own.send_sprite(1, "shove", 1) == (1, 1)
    neighbour.send_sprite(2, "shove", 1)
    puppet.puppet_sprite(1, True)
    puppet.sprite(1).loc_h = 99
    for stage, after in [(outside, 10), (own, 99), (neighbour, 10), (puppet, 99)]:
        assert stage.sprite(1).hit(99, 0) and covered(stage)[0, 99]
        stage.step()
        assert stage.sprite(1).loc_h == after
        assert stage.sprite_at(99, 0) == (after == 99)


def test_example_32_the_score_returns_at_the_next_frame():
    stage = playing()
    sprite = put(stage, 1, plain(2, 2), puppet=True, loc_h=99, width=7, quad=[(0, 0)] * 4)
    stage.go(3)
    sprite.puppet = False
    assert sprite.loc_h == 99
    stage.go(3)
    assert (sprite.rect, sprite.stretch) == ((20, 4, 21, 5), False)


@pytest.mark.parametrize("auto_puppet", [False, True])
def test_a_write_is_held_alone_and_for_the_span(auto_puppet):
    stage = playing(auto_puppet=auto_puppet)
    stage.send_sprite(2 if auto_puppet else 1, "shove", 1)
    stage.go(4)
    assert stage.sprite(1).loc == (99, 4)
    stage.go(6)
    assert (stage.sprite(1).loc, stage.sprite(1).script_instance_list) == ((30, 0), [])
    stage.go(2)
    assert (stage.sprite(1).loc, stage.sprite(1).script_num) == ((10, 0), 12)


def test_a_sync_leaves_what_is_not_score_data():
    stage = playing()
    sprite = put(stage, 1, dot(), visible=False, loc_z=-5, constraint=2, cursor=280)
    stage.go(6)
    assert (sprite.visible, sprite.loc_z, sprite.constraint, sprite.cursor) == (False, -5, 2, 280)
    assert not sprite.hit(30, 0)


@pytest.mark.parametrize("is_puppet", [False, True])
def test_example_33_span_events(is_puppet):
    stage, log = Stage(9, 9), []
    stage.score.add(4, 2, 4, member=dot(), behaviours=[lambda: Logger(stage, log)])
    stage.puppet_sprite(4, is_puppet)
    for frame in (1, 2, 2, 3, 5, 3):
        stage.go(frame)
    assert log == [("begin_sprite", 4, 2), ("end_sprite", 4, 3), ("begin_sprite", 4, 3)]
    assert (stage.sprite(4).member is None) == is_puppet


def test_example_34_a_dynamic_channel_has_no_span_events():
    stage, log = Stage(9, 9), []
    sprite = stage.sprite(900)
    sprite.make_scripted_sprite(dot())
    sprite.script_instance_list = [Logger(stage, log, ("begin_", "end_", "enter_"))]
    for frame in (1, 7):
        stage.go(frame)
        assert sprite.hit(4, 4) and covered(stage)[4, 4]
    sprite.remove_scripted_sprite()
    stage.step()
    assert log == [("enter_frame", 900, 1), ("enter_frame", 900, 7)]
    assert (sprite.member_num, stage.sprites) == (0, [])


def test_the_order_of_events_between_adjacent_spans():
    stage, log = Stage(9, 9), []

    def logger():
        return Logger(stage, log, ("begin_", "end_", "exit_", "enter_", "prepare_", "step_"))

    for channel, first, last in [(2, 1, 2), (1, 1, 1), (1, 2, 2)]:
        stage.score.add(channel, first, last, behaviours=[logger])
    stage.sprite(1).loc_z, stage.sprite(2).visible = 50, False
    stage.movie_scripts, stage.actor_list = [logger()], [logger()]
    stage.step()
    log.clear()
    stage.step()
    assert log == [
        *[("exit_frame", channel, 1) for channel in (1, 2, 0)],
        ("end_sprite", 1, 1),
        ("begin_sprite", 1, 2),
        ("step_frame", 0, 2),
        *[
            (event, channel, 2)
            for event in ("prepare_frame", "enter_frame")
            for channel in (1, 2, 0)
        ],
    ]


def test_a_frame_script_can_loop_until_something_jumps():
    stage = playing()

    class Hold:
        def exit_frame(self):
            stage.go(stage.frame)

    stage.score.frame_scripts[2] = Hold()
    for _ in range(4):
        stage.step()
    assert stage.frame == 2
    stage.go(4)
    stage.step()
    assert stage.frame == 5


def test_a_handler_that_raises_leaves_no_sprite_current():
    stage = playing()
    with pytest.raises(ValueError, match="channel"):
        stage.send_sprite(1, "shove", 0)
    stage.sprite(1).loc_h = 50
    stage.step()
    assert (stage.current_sprite_num, stage.sprite(1).loc_h) == (0, 10)


def test_the_three_idioms():
    stage, log = Stage(40, 9), []
    for width in range(1, 7):
        stage.cast.add(plain(width, 1))
    stage.score.add(900, 1, 9, member=2)
    stage.score.add(901, 1, 9, member=1)  # A placeholder.
    stage.go(1)
    channel = next(ch for ch in range(900, 951) if stage.sprite(ch).member_num < 2)
    stage.puppet_sprite(channel, True)
    assert (channel, stage.sprite(902).member_num) == (901, 0)

    sprite = stage.sprite(channel)
    for _ in range(5):
        sprite.member_num = 3 + stage.frame % 4
        assert covered(stage).sum() == 3 + stage.frame % 4
        stage.step()

    sprite.script_instance_list.append(Logger(stage, log, "enter_"))
    sprite.loc_h = -2000
    stage.step()
    assert log == [("enter_frame", 901, 7)]
    assert covered(stage).sum() == 2
    assert sprite.hit(-2000, 0)
    assert put(stage, 5, dot(), loc_h=-2000).within(sprite)


def test_names_and_recording():
    stage = playing()
    stage.score.add(8, 1, 2, name="hudPanel", rotation=12.3456)
    stage.go(2)
    assert stage.sprite("HUDpanel") is stage.sprite(8)
    assert stage.sprite(8).rotation == 12.35
    with pytest.raises(ValueError, match="recording"):
        stage.sprite(1).name = "ball"
    with stage.recording():
        stage.sprite(1).name, stage.sprite(1).blend = "ball", 40
    for frame, blend in [(1, 100), (4, 40)]:
        stage.go(frame)
        assert stage.sprite("ball").blend == blend
    with pytest.raises(KeyError, match="hudPanel"):
        stage.sprite("hudPanel")


def test_edits_to_the_score():
    stage = playing()
    for bad in [(1, 5, 5), (2, 3, 20), (3, 4, 3), (0, 1, 1)]:
        with pytest.raises(ValueError, match=r"overlap|last|channel"):
            stage.score.add(*bad)
    with pytest.raises(TypeError, match="locH"):
        stage.score.add(3, 1, 1, locH=4)
    assert (len(list(stage.score)), stage.score.last_frame) == (3, 9)
    stage.score.remove(stage.sprite(2).span)
    stage.sprite(1).span.keyframe(1, ink=8)
    stage.go(4)
    assert [(sprite.sprite_num, sprite.ink) for sprite in stage.sprites] == [(1, 8)]
