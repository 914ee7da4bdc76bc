import pytest

from spritecore.director import Behaviour, Stage
from tests.director.builders import Logger, dot, plain, put, ring


@pytest.fixture
def log():
    return []


@pytest.fixture
def stage(log):
    stage = Stage(30, 30)
    for channel, ink in [(1, 0), (2, 8)]:
        behaviours = [lambda: Logger(stage, log, "mouse_")]
        stage.score.add(channel, 1, 2, member=ring(), ink=ink, behaviours=behaviours)
    stage.go(1)
    return stage


def events(log):
    names = [(event.removeprefix("mouse_"), channel) for event, channel, _ in log]
    log.clear()
    return names


def test_hovering_follows_the_hit_area(stage, log):
    for point in [(0, 0), (0, 1), (2, 2), (9, 9)]:
        stage.mouse.move(*point)
    assert events(log) == [("enter", 1), ("leave", 1), ("enter", 2), ("leave", 2)]
    stage.sprite(1).puppet, stage.sprite(1).loc = True, (8, 8)
    stage.step()
    stage.mouse.leave()
    assert events(log) == [("enter", 1), ("within", 1), ("leave", 1)]
    assert (stage.rollover(), stage.rollover(1)) == (0, False)


def test_a_click_goes_to_one_sprite_then_to_member_frame_and_movie_scripts(stage, log):
    order = [[], [], []]
    scripts = [Logger(stage, own, "mouse_d") for own in order]
    stage.sprite(2).member.script, stage.score.frame_scripts[1] = scripts[:2]
    stage.movie_scripts.append(scripts[2])
    stage.mouse.press(2, 2)
    stage.mouse.release(2, 2)
    assert events(log) == [("enter", 2), ("down", 2), ("up", 2)]
    assert [events(own) for own in order] == [[("down", 2)], [("down", 0)], [("down", 0)]]

    class Greedy(Behaviour):
        def mouse_down(self):
            self.stage.stop_event()

    stage.sprite(2).script_instance_list.append(Greedy())
    stage.mouse.press(2, 2)
    assert order == [[], [], []]
    stage.mouse.press(20, 20)
    assert (stage.click_on, events(order[2])) == (0, [("down", 0)])


def test_a_release_elsewhere_goes_to_the_pressed_sprite(stage, log):
    stage.mouse.press(2, 2)
    stage.mouse.release(0, 0)
    assert events(log)[-1] == ("up_outside", 2)


def test_the_next_sprite_in_a_channel_does_not_get_the_release(stage, log):
    stage.score.add(2, 3, 3, member=ring(), behaviours=[lambda: Logger(stage, log, "mouse_up")])
    stage.mouse.press(2, 2)
    stage.go(3)
    stage.mouse.release(2, 2)
    assert events(log) == [("enter", 2), ("down", 2)]


def test_a_member_script_makes_a_sprite_clickable(stage):
    put(stage, 9, plain(9, 9, script=object()))
    stage.mouse.press(2, 2)
    assert stage.click_on == 9
    stage.sprite(9).visible = False
    stage.mouse.press(2, 2)
    assert stage.click_on == 2


def test_dragging_is_constrained_and_lasts(stage):
    stage.score.add(5, 1, 9, member=plain(4, 4), loc=(10, 10), moveable_sprite=True)
    stage.score.add(4, 1, 9, member=dot(), rect=(8, 8, 20, 20))
    stage.go(1)
    stage.sprite(5).constraint = 4
    stage.mouse.press(12, 11)
    stage.mouse.release(17, 29)
    stage.mouse.move(0, 0)
    stage.step()
    assert stage.sprite(5).loc == (15, 20)


def test_the_cursor(stage):
    stage.sprite(2).cursor = "finger"
    stage.mouse.move(0, 0)
    assert stage.mouse.cursor is None
    stage.mouse.move(2, 2)
    assert stage.mouse.cursor == "finger"
