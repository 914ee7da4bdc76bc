import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc
from spritecore import verge
from tests.verge.builders import character, level_of

Y, X = np.mgrid[:64, :64]
SQUARE = (X // 16 == 1) & (Y // 16 == 1)
HERO = character()
EXAMPLES = [
    (SQUARE, (32, 40), (32, 0)),
    (SQUARE, (31, 40), (32, 0)),
    (SQUARE, (30, 40), (30, 32)),
    (X + Y < 40, (10, 40), (40, 0)),
    (X + 2 * Y < 60, (10, 40), (10, 25)),
]


def with_player(solid=None, x=48, y=48, hero=HERO, **options):
    level = level_of(solid, **options)
    level.player = level.spawn(hero, x, y)
    return level, level.player


def path_of(level, entity, ticks):
    return [level.tick() or entity.xy for _ in range(ticks)]


@pytest.mark.parametrize(("solid", "start", "end"), EXAMPLES)
def test_the_player_slides_past_slopes_and_corners(solid, start, end):
    level, player = with_player(solid, *start)
    level.tick(60, keys="up")
    assert player.xy == end


@pytest.mark.parametrize(("solid", "start", "end"), EXAMPLES)
def test_so_does_any_entity_on_a_direct_step(solid, start, end):
    entity = level_of(solid).spawn(HERO, *start, obstructable=True)
    assert [entity.step(0, -1) for _ in range(60)][::59] == [True, False]
    assert entity.xy == end


def test_a_scripted_entity_waits_and_goes_on_when_the_way_clears():
    level = level_of(SQUARE)
    entity = level.spawn(HERO, 31, 40, obstructable=True)
    entity.move("U2")
    level.tick(60)
    assert (entity.xy, entity.target) == ((31, 32), (31, 8))
    level.set_obstruction(1, 1, 0)
    level.tick(60)
    assert (entity.xy, entity.mode) == ((31, 8), "still")


def test_a_diagonal_step_tests_the_whole_of_a_wide_hotspot():
    level, player = with_player((X == 22) & (Y == 18), 10, 10, character(16, 8))
    level.tick(keys={"down", "right"})
    assert player.xy == (11, 10)


@pytest.mark.parametrize(
    ("script", "start"), [("UR9", (16, 32)), ("D-3", (16, 32)), ("UR9", (0, 20))]
)
def test_a_script_is_tested_on_the_way_it_really_goes(script, start):
    level = level_of(SQUARE)
    entity = level.spawn(HERO, *start, obstructable=True)
    entity.move(script)
    assert path_of(level, entity, 3) == [start] * 3


def test_a_planned_step_is_tested_again_when_it_is_walked():
    level, player = with_player()
    level.player_step = 16
    level.tick(keys="right")
    level.spawn(HERO, 70, 48, obstruct=True)
    level.tick(30)
    assert player.xy == (54, 48)
    level.tick(keys="up")
    assert player.xy == (54, 47), "the keys are not locked"


def test_keys():
    level, player = with_player()
    level.tick(5, keys=["left", "right", "up", "down"])
    assert player.xy == (48, 48)
    level.tick(5, keys={"up", "left"})
    assert (player.xy, player.target, player.facing) == ((43, 43), (42, 42), "left")
    level.player_diagonals = False
    for keys, end in (
        ({"down", "right"}, (42, 46)),
        ("right", (46, 47)),
        ({"up", "right"}, (51, 47)),
    ):
        level.tick(5, keys=keys)
        assert player.xy == end
    with pytest.raises(ValueError, match="keys must be among"):
        level.tick(keys="north")


def test_facing_follows_a_slide_or_else_the_key():
    level, player = with_player(X + Y < 40, 10, 30)
    level.tick(keys="up")
    assert player.facing == "right"
    level, player = with_player(None, 0, 0)
    level.tick(keys="up")
    assert (player.xy, player.facing) == ((0, 0), "up")


def test_the_player_on_keys_is_always_obstructable_and_under_a_script_never():
    level, player = with_player(SQUARE, 16, 40)
    player.obstructable, player.obstruct = False, True
    level.tick(30, keys="up")
    assert player.xy == (16, 32)
    player.obstructable = True
    other = level.spawn(HERO, 48, 0, obstructable=True, speed=50)
    other.move("L3")
    level.player_move("U2")
    level.tick(32, keys="down")
    assert player.xy == (16, 0)
    level.tick(60)
    assert (player.mode, other.xy) == ("still", (32, 0))


@pytest.mark.parametrize(
    ("mover", "other", "end"),
    [
        ({"obstructable": True}, {"obstruct": True}, 24),
        ({"obstructable": True}, {"obstruct": True, "visible": False}, 24),
        ({"obstructable": True}, {"obstruct": True, "active": False}, 112),
        ({"obstructable": True}, {}, 112),
        ({}, {"obstruct": True}, 144),
    ],
)
def test_who_stops_whom(mover, other, end):
    level = level_of()
    entity = level.spawn(HERO, 0, 0, speed=1000, **mover)
    level.spawn(HERO, 40, 15, **other)
    entity.move("R9")
    level.tick(20)
    assert entity.x == end


def test_entities_move_in_index_order():
    level = level_of()
    left, right = level.spawn_many(HERO, [(0, 0), (17, 0)], obstruct=True, obstructable=True)
    left.move("R1")
    right.move("L1")
    level.tick()
    assert level.xy.tolist() == [[1, 0], [17, 0]]


def test_an_entity_in_overlap_walks_out_and_an_empty_hotspot_touches_nothing():
    level = level_of(SQUARE)
    assert level.spawn(HERO, 20, 20, obstructable=True).step(1, 0)
    assert level.spawn(character(0, 9), 16, 20, obstructable=True).step(1, 0)


def test_a_new_character_brings_its_hotspot():
    level = level_of()
    entity = level.spawn(HERO, 8, 8, obstruct=True)
    entity.character = character(40, 2)
    assert (level.obstructed((47, 9, 1, 1)), level.obstructed((8, 10, 9, 9))) == (True, False)


@given(st.integers(0, 900), st.integers(0, 40))
def test_speed_is_pixels_in_a_hundred_ticks(speed, ticks):
    level = level_of()
    entity = level.spawn(HERO, 0, 0, speed=speed)
    entity.move("R999")
    level.tick(ticks)
    assert entity.x == speed * ticks // 100


@pytest.mark.parametrize(
    ("script", "ticks", "position", "facing"),
    [
        ("l1 u 2", 48, (32, 16), "up"),
        ("P UL3", 9, (45, 45), "up"),
        ("P R2 T D1", 20, (50, 64), "down"),
        ("X1Y5", 99, (16, 80), "down"),
        ("R0", 1, (48, 48), "right"),
        ("F1", 1, (48, 48), "up"),
        ("S200 R1", 3, (52, 48), "right"),
        ("W5 R1", 6, (49, 48), "right"),
        ("R1 P R1 B", 35, (81, 48), "right"),
        ("R1 H R1", 99, (64, 48), "right"),
        ("D-1", 99, (48, 32), "down"),
    ],
)
def test_move_scripts(script, ticks, position, facing):
    level = level_of()
    entity = level.spawn(HERO, 48, 48)
    entity.move(script)
    level.tick(ticks)
    assert (entity.xy, entity.facing) == (position, facing)


@pytest.mark.parametrize("script", ["B", "F0 B", "S65535 W0 U0 B"])
def test_a_loop_that_never_moves_cannot_hang_a_tick(script):
    level = level_of()
    entity = level.spawn(HERO, 0, 0, speed=sc.limits.VERGE_SPEED)
    entity.move(script)
    level.tick(3)
    assert (level.time, entity.mode, entity.xy) == (3, "script", (0, 0))


@pytest.mark.parametrize("script", ["R1,D1", "F4", "5", "W-1", "S70000", "R" + "9" * 30])
def test_a_bad_script_is_named_and_changes_nothing(script):
    entity = level_of().spawn(HERO, 0, 0)
    with pytest.raises(
        (sc.FormatError, sc.LimitError), match=r"at character \d of the move script"
    ):
        entity.move(script)
    assert entity.mode == "still"


def test_a_script_runs_on_while_many_others_come_and_go():
    level = level_of()
    patient, fickle = level.spawn_many(HERO, [(0, 0)] * 2)
    patient.move("P R1 D1 B")
    for turn in range(400):
        fickle.move(f"W{turn}")
        level.tick()
    assert patient.xy == (100, 100)


def test_frames_follow_pixels_walked_and_not_ticks():
    level = level_of()
    entity = level.spawn(HERO, 48, 48, speed=50, facing="up")
    assert entity.frame == 3
    entity.move("U1")
    assert [level.tick(2) or entity.frame for _ in range(5)] == [1, 2, 1, 1, 2]
    level.tick(40)
    assert entity.frame == 3
    entity.special_frame = 0
    assert entity.frame == 0
    entity.move("Z2 Z0")
    assert [level.tick(2) or entity.special_frame for _ in range(2)] == [2, None]


def test_direct_steps_animate_until_they_stop():
    level = level_of()
    entity = level.spawn(HERO, 48, 48)
    assert [entity.step(1, 0) and (level.tick() or entity.frame) for _ in range(3)] == [1, 2, 1]
    level.tick(2)
    assert entity.frame == 0


def test_wandering_is_seeded_and_keeps_to_its_box():
    def path(seed):
        level = level_of(seed=seed)
        entity = level.spawn(HERO, 32, 32, speed=1600)
        entity.wander((1, 2, 3, 3), delay=0)
        return path_of(level, entity, 150)

    assert path(1) == path(1) != path(2)
    assert set(path(1)) == {(x, y) for x in (16, 32, 48) for y in (32, 48)}


def test_wandering_keeps_to_its_zone_and_looks_a_whole_tile_ahead():
    zones = np.zeros((4, 4), int)
    zones[1] = 7
    level = level_of((X == 35) & (Y == 17), zone_layer=zones)
    entity = level.spawn(character(4, 4), 16, 16, speed=1600, obstructable=True)
    entity.wander(delay=0)
    assert path_of(level, entity, 20) == [(0, 16), (16, 16)] * 10


def test_a_wanderer_waits_just_after_its_first_pixel():
    level = level_of()
    entity = level.spawn(HERO, 0, 0)
    entity.wander((0, 0, 1, 0), delay=3)
    assert [x for x, _ in path_of(level, entity, 5)] == [1, 1, 1, 2, 3]


def test_followers_stand_where_their_leader_was_sixteen_steps_ago():
    level = level_of()
    last, leader, second = level.spawn_many(HERO, [(9, 9), (0, 0), (70, 5)], obstruct=True)
    last.follow(second)
    second.follow(leader)
    leader.move("R2 D3")
    trail = [(0, 0)] * 32
    for _ in range(80):
        level.tick()
        trail.append(leader.xy)
        assert (second.xy, last.xy) == (trail[-17], trail[-33])
        assert second.frame == last.frame == leader.frame
    assert (last.facing, last.obstruct, last.leader) == ("down", False, second)
    with pytest.raises(ValueError, match="its followers"):
        leader.follow(last)
    with pytest.raises(ValueError, match="follow entity 2"):
        last.follow(leader)
    second.stop()
    leader.xy = second.xy = 5, 6
    leader.x = 90
    assert level.xy.tolist() == [[5, 6], [90, 6], [5, 6]]


def test_a_zone_fires_when_the_players_centre_enters_one_of_its_tiles():
    zones = [verge.Zone(), verge.Zone("door", "enter", 255), verge.Zone("never")]
    layer = np.tile([0, 1, 1, 2, 9, 0, 0, 0], (8, 1))
    level, player = with_player(None, 0, 0, zone_layer=layer, zones=zones)
    assert level.tick(100, keys="right") == [(1, zones[1], 1, 0, 8), (1, zones[1], 2, 0, 24)]
    player.xy = 7, 32
    player.step(1, 0)
    assert level.tick() == [(1, zones[1], 1, 2, 100)]
    level.set_zone(1, 3, 2)
    assert level.tick(16, keys="down") == []


def test_a_zone_fires_by_its_chance():
    level, player = with_player(None, 0, 0, zones=[verge.Zone(chance=51)])
    player.speed = 1600
    level.player_move("R1 L1 B")
    assert 60 < len(level.tick(500)) < 140


def test_a_pickled_level_plays_on_alike():
    level, player = with_player(SQUARE, 0, 0)
    wanderer, pacer, pet = level.spawn_many(HERO, [(32, 32), (0, 48), (0, 0)], obstruct=True)
    wanderer.wander(delay=2)
    pacer.move("R1 L1 B")
    pet.follow(player)
    level.tick(20, keys="right")
    twin = pickle.loads(pickle.dumps(pacer)).level
    for each in level, twin:
        each.tick(90, keys="down")
    assert np.array_equal(twin.xy, level.xy)
    assert twin.obstructed(wanderer.hotspot)
    assert twin.player.character == HERO


def test_bad_settings_spawn_nothing():
    level = level_of()
    for error, settings in (
        (TypeError, {"colour": 1}),
        (ValueError, {"facing": "north"}),
        (sc.LimitError, {"speed": 10**6}),
    ):
        with pytest.raises(error, match=next(iter(settings))):
            level.spawn(HERO, 0, 0, **settings)
    with pytest.raises(ValueError, match="another level"):
        level.player = level_of().spawn(HERO, 0, 0)
    assert (level.entities, level.player) == ((), None)
