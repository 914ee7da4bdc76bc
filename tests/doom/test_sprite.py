"""Choosing rotations, mirroring and animations."""

import math

import numpy as np
import pytest

import spritecore as sc
from spritecore import doom
from tests.doom.builders import EIGHT, MIRRORED, PLAYPAL, grid, picture, post, sprite_wad, wad

SIXTEEN = "192A3B4C5D6E7F8G"
TURNS = [0, 11, 11.25, 22, 22.5, 45, 90, 180, 270, 337, 337.5, 348.75]


@pytest.fixture
def sprite(load):
    """Frame A has 8 angles, B has 16, C has one, D is missing and E has one."""
    return load(sprite_wad([*MIRRORED, *(f"B{turn}" for turn in SIXTEEN), "C0", "E0"]))["TEST"]


@pytest.mark.parametrize(("angles", "expected"), [(8, "111122357811"), (16, "119992357GG1")])
def test_the_worked_rotations(angles, expected):
    places = [(100 * math.cos(d), 100 * math.sin(d)) for d in np.radians(TURNS)]
    assert "".join(doom.rotation(0, (0, 0), place, angles=angles) for place in places) == expected
    for bearing, viewer in enumerate([(9, 5), (9, 9), (5, 9), (1, 9), (1, 5), (1, 1), (5, 1)]):
        turned = [doom.rotation(45 * bearing - d, (5, 5), viewer, angles=angles) for d in TURNS]
        assert "".join(turned) == expected


def test_y_down():
    assert doom.rotation(0, (0, 0), (0, 100)) == "3"
    assert doom.rotation(0, (0, 0), (0, -100), y_down=True) == "3"


def test_the_bearing_is_sharp_at_every_boundary():
    for slot in range(16):
        for nudge, step in ((-1e-7, 0), (1e-7, 1)):
            for facing in (0, 3.7, 14.1):
                d = math.radians(11.25 + 22.5 * slot + facing + nudge)
                seen = doom.rotation(facing, (0, 0), (math.cos(d), math.sin(d)), angles=16)
                assert seen == SIXTEEN[(slot + step) % 16]


@pytest.mark.parametrize(("count", "threads"), [(0, 1), (1, 1), (13, 1), (40_003, 1), (40_003, 2)])
@pytest.mark.parametrize("y_down", [False, True])
def test_choose_many_against_numpy(sprite, count, threads, y_down):
    random = np.random.default_rng(count)
    xy, facing = random.uniform(-999, 999, (count, 2)), random.uniform(-720, 720, count)
    frames = random.choice([0, 1, 2, 4], count)
    indices, flips = sprite.choose_many(frames, facing, xy, (7, -3), y_down=y_down, threads=threads)
    d = np.degrees(np.arctan2((-3 - xy[:, 1]) * (-1 if y_down else 1), 7 - xy[:, 0])) - facing
    eighth, slot = ((d + 22.5) // 45 % 8).astype(int), ((d + 11.25) // 22.5 % 16).astype(int)
    names = np.select(
        [frames == 0, frames == 1, frames == 2],
        [np.array(MIRRORED + MIRRORED[3:0:-1])[eighth], "B" + np.array([*SIXTEEN])[slot], "C0"],
        "E0",
    )
    assert np.array_equal(np.array(sprite.lump_names)[indices], "TEST" + names)
    assert np.array_equal(flips, (frames == 0) & (eighth > 4))
    for i in range(min(count, 13)):
        one = sprite.choose(frames[i], facing[i], xy[i], (7, -3), y_down=y_down)
        assert one == (indices[i], flips[i])


@pytest.mark.parametrize("nudge", [-1e-3, -1e-5, -1e-7, 0, 1e-5, 1e-3])
def test_the_quick_estimate_never_changes_an_answer(sprite, nudge):
    random = np.random.default_rng(0)
    for facing, slot in zip(random.uniform(-2100, 2100, 150), range(150), strict=True):
        d = math.radians(facing + 11.25 + 22.5 * slot + nudge)
        xy = np.array([[math.cos(d), math.sin(d)]] * 9) * -(10.0 ** random.integers(-12, 8))
        indices, _ = sprite.choose_many("B", facing, xy, (0, 0))
        assert {sprite.lump_names[i][5] for i in indices} == {SIXTEEN[(slot + (nudge >= 0)) % 16]}


def test_one_frame_and_one_facing_serve_all(sprite):
    indices, flips = sprite.choose_many("a", 90, [(0, -5), (5, 0), (-5, 0), (0, 0)], (0, 0))
    assert [sprite.lump_names[index][4:] for index in indices] == ["A1", "A3A7", "A3A7", "A3A7"]
    assert flips.tolist() == [False, False, True, True]


def test_a_frame_without_rotation_9_turns_as_if_it_had_eight(load):
    sprite = load(sprite_wad([*EIGHT, "AA"]))["TEST"]
    seen = [sprite.choose("A", -d, (0, 0), (1, 0))[0] for d in (22, 22.5, 44, 45, 67, 67.5)]
    assert [sprite.lump_names[index][5] for index in seen] == [*"122AA3"]


@pytest.mark.parametrize(
    ("changes", "error", "cause"),
    [
        ({"frame": "D"}, KeyError, "no frame 'D'"),
        ({"frame": [0, 3]}, KeyError, "no frame 3"),
        ({"frame": [0, 2**40]}, ValueError, "frame must"),
        ({"frame": [-1, 0]}, ValueError, "frame must"),
        ({"frame": [0, 5]}, KeyError, "no frame 5"),
        ({"frame": [0.5, 1]}, TypeError, "frame must"),
        ({"frame": [0]}, ValueError, "one value or 2"),
        ({"facing": [0, math.nan]}, ValueError, r"facing\[1\] must be finite"),
        ({"xy": [1, 2, 3]}, ValueError, "xy must have the shape"),
        ({"xy": [(0, 0), (math.inf, 0)]}, ValueError, "finite"),
        ({"xy": [(1, 2), (2**30, 7)]}, sc.LimitError, r"xy\[1, 0\]"),
        ({"viewer": 5}, TypeError, "viewer must be a pair"),
    ],
)
def test_bad_arguments(sprite, changes, error, cause):
    good = {"frame": "A", "facing": 0, "xy": [(0, 0), (1, 1)], "viewer": (5, 5)}
    with pytest.raises(error, match=cause):
        sprite.choose_many(**good | changes)


def test_bad_lookups(load, sprite):
    for turn in (0, "H", "19", 10):
        with pytest.raises(ValueError, match="rotation must"):
            sprite.view("A", turn)
    with pytest.raises(KeyError, match=r"whole names are in \.lumps"):
        load(sprite_wad(["A0"]))["TESTA0"]


def test_a_mixed_crowd(iwad):
    crowd = iwad.combine("TROO", "bar1", "TNT1")
    frames = [crowd.number(name) for name in ("TROOA", "BAR1B", "TNT1A")]
    indices, flips = crowd.choose_many(frames, 45, np.zeros((3, 2)), (9, 0))
    names = [crowd.lump_names[index] for index in indices]
    assert list(zip(names, flips, strict=True)) == [
        iwad["TROO"].view("A", 8),
        ("BAR1B0", False),
        ("TNT1A0", False),
    ]
    assert set(iwad.combine().lump_names) == {*iwad.lumps, "TNT1A0"}


def lopsided(width, left):
    data = picture([post(0, [x]) for x in range(width)], 1, left, 1)
    return wad(PLAYPAL, "S_START", ("TESTA0B0", data), "S_END")


@pytest.mark.parametrize(
    ("options", "first"),
    [
        ({"rules": "vanilla"}, 83),
        ({"rules": "boom"}, 83),
        ({}, 73),
        ({"mirroring": "about-pixel"}, 74),
        ({"rules": "vanilla", "mirroring": "reflect"}, 73),
    ],
)
def test_mirrored_offsets(load, options, first):
    sprite = load(lopsided(44, 17), **options)["TEST"]
    plain, mirrored = sprite.picture("A"), sprite.picture("B")
    assert (plain.offset, mirrored.offset) == ((83 - 100, -1), (first - 100, -1))
    assert plain.flipped_offset[0] == first - 100
    assert grid(mirrored) == [list(range(44))[::-1]]


def test_padding_makes_the_mirror_rules_agree(load):
    assert load(lopsided(30, 20))["TEST"].picture("B").offset[0] == -10
    for rules in ("ports", "vanilla"):
        assert load(lopsided(40, 20), rules=rules)["TEST"].picture("B").offset[0] == -20


def test_a_sequence_becomes_an_animation(iwad):
    imp = iwad["TROO"]
    attack = imp.animation("EFG", [8, 8, 6], rotation=7, mode="once")
    assert attack == sc.Animation([imp.picture(frame, 7) for frame in "EFG"], [8, 8, 6], "once")
    assert imp.animation("AABB", 3).length == 12
