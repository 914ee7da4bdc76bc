import numpy as np
import pytest

import spritecore as sc
from spritecore.director import SYSTEM_PALETTE, Ink, Member, Stage
from tests.director.builders import alone, covered, drawn, grey, plain, put, ring
from tests.oracle import IS_NATIVE


def tinted(s, fore, back):
    return (fore * (255 - s) + back * s + 127) // 255


FORMULAS = {
    **dict.fromkeys([0, 8, 9, 32], lambda s, d, fore, back: tinted(s, fore, back)),
    1: lambda s, d, *_: d & s,
    2: lambda s, d, *_: d ^ (255 - s),
    3: lambda s, d, *_: d | (255 - s),
    4: lambda s, d, *_: 255 - s,
    5: lambda s, d, *_: d & (255 - s),
    6: lambda s, d, *_: d ^ s,
    7: lambda s, d, *_: d | s,
    33: lambda s, d, *_: np.minimum(255, d + s),
    34: lambda s, d, *_: (d + s) % 256,
    35: lambda s, d, *_: np.maximum(0, d - s),
    36: lambda s, d, fore, back: tinted(s, fore, 255),
    37: lambda s, d, *_: np.maximum(d, s),
    38: lambda s, d, *_: (d - s) % 256,
    39: lambda s, d, *_: np.minimum(d, s),
    40: lambda s, d, fore, back: np.minimum(255, 255 - (255 - s) * back // 255 + fore),
    41: lambda s, d, fore, back: np.minimum(255, s * back // 255 + fore),
}


@pytest.mark.parametrize("ink", Ink)
@pytest.mark.parametrize(
    ("blend", "fore", "back", "has_alpha"),
    [
        (100, (0, 0, 0), (255, 255, 255), False),
        (100, (20, 130, 7), (128, 1, 250), False),
        (37, (0, 0, 0), (255, 255, 255), False),
        (50, (255, 3, 90), (0, 200, 61), True),
    ],
)
def test_every_source_on_every_destination(ink, blend, fore, back, has_alpha):
    levels = np.arange(0, 256, 1 if IS_NATIVE else 15)
    s, d = np.meshgrid(levels, levels)
    # The channels differ, so no pixel is white or the key, and each sees every pair of values.
    source, under = np.dstack([s, 255 - s, s ^ 85]), np.dstack([d, d ^ 51, 255 - d])
    alpha = (s * 7 + d * 13) % 256 if has_alpha else np.full_like(s, 255)
    member = Member(sc.Image.from_array(np.dstack([source, alpha])), (0, 0))
    sprite = alone(member, member.size, ink=ink, blend=blend, color=fore, bg_color=back)
    canvas = sc.Canvas(*member.size)
    canvas.blit(sc.Image.from_array(under))
    sprite.stage.draw(canvas)
    f, t = FORMULAS[ink](source, under, np.array(fore), np.array(back)), alpha[..., None] * blend
    assert np.array_equal(
        canvas.to_array()[..., :3], (f * t + under * (25500 - t) + 12750) // 25500
    )
    assert (canvas.to_array()[..., 3] == 255).all()


def result(source, under=100, **properties):
    colour = source if isinstance(source, tuple) else (source,) * 3
    pixel = drawn(alone(plain(1, 1, colour), (1, 1), **properties).stage, (under,) * 3)[0, 0]
    return pixel[0] if len(set(pixel)) == 1 else tuple(pixel)


def test_example_12_bitwise_inks():
    assert [result(200, ink=ink) for ink in range(1, 8)] == [64, 83, 119, 55, 36, 172, 236]


def test_example_13_arithmetic_inks():
    assert [result(200, ink=ink) for ink in (33, 34, 35, 37, 38, 39)] == [255, 44, 0, 200, 156, 100]


def test_example_14_blend_mixes_the_result_of_an_ink():
    assert (result(200, blend=50), result(200, blend=50, ink=33)) == (150, 178)


def test_example_15_alpha_and_blend_multiply():
    assert [result((255, 255, 255, 128), 0, blend=blend) for blend in (100, 50)] == [128, 64]


def test_example_16_black_becomes_the_fore_colour():
    shown = [result(level, color=(255, 0, 0)) for level in (0, 128, 255)]
    assert shown == [(255, 0, 0), (255, 128, 128), 255]


def test_example_17_darken_and_lighten():
    colours = {"color": (20,) * 3, "bg_color": (128,) * 3}
    assert [result(200, ink=ink, **colours) for ink in (41, 40)] == [120, 248]


def test_example_18_a_mask_is_the_next_member():
    stage = Stage(4, 1)
    put(stage, 1, stage.cast.add(plain(4, 1, (200,) * 3)), ink=9)
    assert drawn(stage, (100,) * 3)[0, :, 0].tolist() == [200] * 4
    mask = stage.cast.add(Member(grey([[0, 128, 255]]), (0, 0)))
    assert drawn(stage, (100,) * 3)[0, :, 0].tolist() == [200, 150, 100, 100]
    mask.reg_point = (-1, 0)
    assert drawn(stage, (100,) * 3)[0, :, 0].tolist() == [100, 200, 150, 100]
    stage.cast.remove(2)
    assert drawn(stage, (100,) * 3)[0, :, 0].tolist() == [200] * 4


def test_example_19_what_each_ink_covers():
    assert [covered(alone(ring(), ink=ink).stage).sum() for ink in (0, 8, 36)] == [25, 9, 8]


@pytest.mark.parametrize("ink", [4, 5, 6, 7, 32, 33, 34, 35, 37, 38, 39, 40, 41])
def test_these_inks_leave_the_white_surround_out(ink):
    area = covered(alone(ring(), (5, 5), ink=ink, color=(9, 9, 9)).stage)
    assert area.sum() == area[1:4, 1:4].sum()


def test_the_key_is_the_back_colour():
    assert covered(alone(ring(), ink=36, bg_color=(0, 0, 0)).stage).sum() == 17


def test_alpha_replaces_the_matte_and_key_unless_it_is_not_used():
    member = Member(sc.Image.from_array([[(255, 255, 255, 255), (9, 9, 9, 0)]]), (0, 0))
    for ink in (8, 36):
        sprite = alone(member, (2, 1), ink=ink)
        member.use_alpha = True
        assert covered(sprite.stage).tolist() == [[True, False]]
        member.use_alpha = False
        assert covered(sprite.stage).tolist() == [[False, True]]


def test_colours_and_opacity_each_have_two_forms():
    sprite = alone(ring())
    assert (sprite.fore_color, sprite.back_color, len(SYSTEM_PALETTE)) == (255, 0, 256)
    sprite.fore_color, sprite.bg_color = 35, (0, 0, 250)
    assert (sprite.color, sprite.back_color) == ((255, 0, 0), 210)
    sprite.blend = 50
    assert sprite.blend_level == 128
    sprite.blend_level = 63
    assert (sprite.blend, sprite.blend_level) == (25, 63)


def test_report_1_reverse_works_on_colours_and_not_on_indices():
    image = sc.Image.from_indexed([[1, 0]], [(0, 0, 0), (255, 255, 255)])
    stage = alone(Member(image, (0, 0)), (2, 1), ink=2).stage
    assert drawn(stage, (100,) * 3).tolist() == [[[100] * 3, [155] * 3]]


@pytest.mark.parametrize(("is_legacy", "count"), [(False, 25), (True, 9)])
def test_report_4_blended_copy(is_legacy, count):
    stage = Stage(9, 9, matte_blended_copy=is_legacy)
    put(stage, 1, ring(), blend=50)
    assert covered(stage).sum() == count


def test_report_5_a_small_mask_is_not_smeared():
    stage = Stage(6, 6)
    put(stage, 1, stage.cast.add(plain(6, 6, reg_point=None)), ink=9, loc=(3, 3))
    stage.cast.add(plain(2, 2, reg_point=None))
    assert np.argwhere(covered(stage)).tolist() == [[2, 2], [2, 3], [3, 2], [3, 3]]


def test_report_6_darken_keeps_colours():
    assert result((200, 30, 90), ink=41) == (200, 30, 90)


@pytest.mark.parametrize("size", [5, 13, 21, 50])
def test_report_7_no_bright_ring_at_any_size(size):
    disc = Member(grey(255 * (np.hypot(*np.mgrid[-10:11, -10:11]) > 8)), (0, 0))
    assert not covered(alone(disc, (50, 50), ink=33, width=size, height=size).stage).any()
