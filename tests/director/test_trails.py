import pytest

from spritecore.director import Stage
from tests.director.builders import drawn, plain, put

GREY = (100, 100, 100)


@pytest.fixture(params=[None, GREY])
def stage(request):
    return Stage(8, 1, color=request.param)


def row(stage):
    return drawn(stage, GREY if stage.color is None else (7, 7, 7))[0, :, 0].tolist()


def lay_trail(stage, **properties):
    sprite = put(stage, 1, plain(1, 1), trails=True, **properties)
    for x in range(4):
        sprite.loc_h = x
        row(stage)
    return sprite


@pytest.mark.parametrize(("properties", "level"), [({}, 0), ({"ink": 2}, 155), ({"blend": 50}, 50)])
def test_each_old_image_is_inked_once_and_is_never_hit(stage, properties, level):
    lay_trail(stage, **properties)
    assert row(stage) == row(stage) == [level] * 4 + [100] * 4
    assert stage.sprite_at(0, 0) == 0
    stage.clear_trails()
    assert row(stage) == [100] * 3 + [level] + [100] * 4


def test_report_2_only_a_real_change_wipes_a_trail(stage):
    wiper = put(stage, 2, plain(2, 1), blend=0, loc=(1, 0))
    lay_trail(stage)
    wiper.loc = (5, 0)
    wiper.loc, wiper.ink, wiper.member, wiper.editable = (1, 0), 0, wiper.member, True
    assert row(stage)[:4] == [0, 0, 0, 0]
    wiper.loc = (5, 0)
    assert row(stage)[:4] == [0, 100, 100, 0]


def test_a_trail_from_off_the_stage(stage):
    sprite = put(stage, 1, plain(3, 3), trails=True)
    for x in (-2000, -2, 7, 50):
        sprite.loc = (x, -1)
        shown = row(stage)
    assert shown == [0, 100, 100, 100, 100, 100, 100, 0]
