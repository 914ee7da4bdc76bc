import copy
import pickle

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import spritecore as sc
from spritecore import hud
from tests.hud import naive
from tests.hud.scripts import commands, numbers, script, script_flags, words

BLINK = script("H; Loop; A2; B1; Restart; End", "Blink")
STATE = ("flags", "timer", "image", "alpha", "scale", "offset", "size")
lively = commands(numbers(0, 5), numbers(-300, 300), script_flags | words, st.sampled_from("PQ"))
bodies = st.lists(lively, min_size=4, max_size=14).map(
    lambda lines: hud.parse("\n".join([*lines, "SetIcon ( 2 0 0 )", "Restart"]))
)


def state(element):
    return element.alive and {name: getattr(element, name) for name in STATE}


@settings(max_examples=150 if sc.backend() == "native" else 25)
@given(bodies, bodies, st.integers(0, 2**32 - 1))
def test_random_scripts_run_as_in_the_naive_interpreter(first, second, seed):
    scripts, names = {"P": first, "Q": second}, "PQPQQPPQP"
    game, screen = naive.Game(scripts, seed), hud.Hud(hud.Library(scripts=scripts), seed=seed)
    try:
        theirs = [naive.Element(game, name) for name in names]
        ours = [screen.spawn(name) for name in names]
        for _ in range(16):
            assert list(map(state, ours)) == list(map(state, theirs))
            for element in theirs:
                element.tick()
            found = [e.sound if e.kind == "sound" else e.kind for e in screen.tick()]
            assert (found, screen.seed) == (game.events, game.seed)
            game.events.clear()
    except (naive.Stuck, hud.ScriptError):
        assume(False)


@pytest.mark.parametrize("ticks", [3, 7, 0, 200])
def test_growth_is_in_32_bit_floats(ticks):
    pulse = script(f"SetSizesFixedScale(8x16 40x24); A{ticks}; Restart")
    theirs, ours = naive.Element(naive.Game({"P": pulse}, 1), "P"), hud.Hud().spawn(pulse)
    for _ in range(60):
        assert ours.size == theirs.size
        theirs.tick()
        ours.hud.tick()


def test_events():
    screen = hud.Hud()
    talker = screen.spawn(script("PlaySound(.Sound:Coin); A2; PlaySound(211); End"))
    brief = screen.spawn(script("A1; Delete"))
    events = screen.tick(200)
    assert events == [
        (0, talker.id, "sound", "Coin"),
        (2, talker.id, "sound", 0x211),
        (2, talker.id, "finish", None),
        (2, brief.id, "delete", None),
    ]
    assert events.sounds == ["Coin", 0x211]
    assert (events.finished.tolist(), events.deleted.tolist()) == ([talker.id], [brief.id])
    assert talker.finished
    assert not screen.tick()
    assert (len(screen), screen.time) == (1, 201)


def test_no_event_is_lost_in_a_crowd():
    screen, count = hud.Hud(), 9000 if sc.backend() == "native" else 2600
    noisy = script("PlaySound(1); PlaySound(2); A1; Restart")
    ids = screen.spawn_many(noisy, np.zeros((count, 2)))
    events = screen.tick(2)
    assert events.sounds == [1, 2] * count * 3
    assert [event.id for event in events[-2 * count :: 2]] == ids.tolist()


def test_the_lowest_free_slot_is_taken_under_a_new_id():
    screen = hud.Hud()
    ids = screen.spawn_many(BLINK, np.zeros((50, 2)))
    stale = screen.element(ids[3])
    screen.remove(ids[[40, 3, 3, 49]])
    new = screen.spawn_many(BLINK, np.zeros((4, 2)))
    assert screen.ids[[3, 40, 49, 50]].tolist() == new.tolist()
    assert not set(new) & set(ids)
    assert not stale.alive
    for use in (
        lambda: stale.timer,
        stale.remove,
        lambda: screen.element(-1),
        lambda: screen.element(1 << 31),
    ):
        with pytest.raises(KeyError, match="no element"):
            use()


@pytest.mark.parametrize(
    ("body", "culprit"),
    [
        ("Loop; PlaySound(1); Restart", "Spin, line 3"),
        ("RandomRestart(5 6); End", "Spin, line 1"),
        ("PlaySound(7); A2; Loop; SetAlpha(1); Restart", "Spin, line 5"),
        ("A1; Loop; RandomRestart(5 0); Restart", "Spin, line 3"),
        ("A1; Loop; RandomBranch(Back)", "Spin, line 3"),
        ("A1; RandomBranch(Wait Trap)", "Trap, line 2"),
    ],
)
def test_a_script_with_a_loop_that_never_waits_is_refused(body, culprit):
    screen, spin = hud.Hud(branch_targets()), script(body, "Spin")
    element = screen.spawn(BLINK)
    before = state(element)
    for start in (screen.spawn, element.play):
        with pytest.raises(hud.ScriptError, match=f"{culprit}, .* never waits"):
            start(spin)
        assert (len(screen), screen.seed, screen.events(), state(element)) == (1, 1, [], before)


def branch_targets():
    bodies = {"Back": "Restart", "Wait": "B1; Restart", "Trap": "Loop; Restart"}
    return hud.Library(scripts={name: script(body, name) for name, body in bodies.items()})


@pytest.mark.parametrize(
    "body",
    [
        "RandomRestart(5 5); B1; End",
        "B1; RandomBranch(Back)",
        "Loop; RandomBranch(Back Wait)",
        "B1; RandomRestart(5 6); Loop; Restart",
        "B1; End; Loop; Restart",
    ],
)
def test_a_loop_that_can_wait_or_is_out_of_reach_is_allowed(body):
    screen = hud.Hud(branch_targets())
    element = screen.spawn(script(body))
    screen.tick(5)
    assert element.image == "B"


def test_a_run_too_long_for_one_tick_goes_on_in_the_next():
    screen = hud.Hud()
    element = screen.spawn(script("PlaySound(1); " * 10_001 + "A1; End"))
    assert (element.image, len(screen.events())) == (None, 10_000)
    assert (screen.tick().sounds, element.image) == ([1], "A")


def test_branches_by_name_and_by_address():
    library = hud.Library(scripts={"Face": script("A1; Restart", "Face")})
    screen, chooser = hud.Hud(library), script("Loop; RandomBranch(Face 80080A4C)", "Choose")
    with pytest.raises(KeyError, match="Choose, line 2: no script is at 80080A4C"):
        screen.spawn(chooser)
    library.add_script(0x80080A4C, script("B1; Restart"))
    ids = screen.spawn_many(chooser, np.zeros((8, 2)))
    assert "".join(screen.get(ids, "image")) == "ABABABBB"
    assert screen.element(ids[0]).script.name == "Face"
    library.add_script("Face", script("C1; Restart"))
    screen.seed = 1
    assert (screen.spawn(chooser).image, screen.element(ids[0]).image) == ("C", "A")


def test_stepping_gives_source_lines_and_the_states_of_ticking():
    pulse = script("SetSizesFixedScale(16x16 32x32); Loop; A4; SetAlpha(9); B2; Restart", "Pulse")
    stepped, ticked = (hud.Hud().spawn(pulse, start=False) for _ in range(2))
    assert (stepped.image, str(stepped.next)[:33]) == (None, "Pulse, line 1: SetSizesFixedScale")
    for lines, ticks in [([1, 2, 3], 1), ([4, 5], 4), ([6, 3], 2)]:
        assert [stepped.step().line for _ in lines] == lines
        ticked.hud.tick(ticks)
        assert state(stepped) == state(ticked)
    stepped.step()
    stepped.hud.tick()
    ticked.hud.tick(4)
    assert state(stepped) == state(ticked)


def test_changing_script_keeps_what_the_game_keeps():
    first = script("H; SetFlags(1000); SetScale(2); SetAlpha(9); SetTexelOffset(1 2); A1; End")
    element = hud.Hud().spawn(first, 5, 6, depth=3, tint=(1, 2, 3))
    element.hud.tick()
    element.play(script("B7; End"))
    assert state(element) == dict(zip(STATE, (0x5001, 7, "B", 9, 1, (0, 0), (16, 16)), strict=True))
    assert (element.xy, element.depth, element.tint) == ((5, 6), 3, (1, 2, 3))


def test_the_pivot_needs_transform_data():
    pivoted = script("SetRotPivotOffset(3 1FFFE); A1; Restart")
    element = hud.Hud().spawn(pivoted)
    assert element.pivot == (0, 0)
    element.rotation = 0
    element.hud.tick()
    assert element.pivot == element.hud.spawn(pivoted, rotation=9).pivot == (3, -2)


def test_batches_set_and_get_what_attributes_do():
    screen = hud.Hud()
    ids = screen.spawn_many([BLINK, script("H; C1; End")], np.zeros((3, 2)), script=[1, 0, 1])
    assert screen.get(ids, "image").tolist() == ["C", "A", "C"]
    values = {"depth": -4, "alpha": 9, "scale": 1.5, "variable": 7, "tint": (1, 2, 3), "x": -0.5}
    screen.update(ids[1:], xy=[(1, 2), (3, 4)], offset=(5, 6))
    screen.update(ids[1:], **values)
    for name, value in values.items():
        setattr(screen.element(ids[0]), name, value)
        assert np.array_equal(screen.get(ids, name), [value] * 3)
        assert getattr(screen.element(ids[2]), name) == value
    assert screen.get(ids, "xy")[:, 1].tolist() == [0, 2, 4]
    assert screen.get(ids, "offset").tolist() == [[0, 0], [5, 6], [5, 6]]
    assert screen.get(ids, "flags").tolist() == [0x7004831] * 3
    assert screen.element(ids[1]).size == (24, 24)


@pytest.mark.parametrize(
    ("bad", "error"),
    [
        ({"alpha": 256}, ValueError),
        ({"alpha": 0.5}, TypeError),
        ({"scale": 0}, ValueError),
        ({"depth": [1, 2]}, ValueError),
        ({"rotation": np.nan}, ValueError),
        ({"stretch_x": 1e12}, sc.LimitError),
        ({"tint": (1, 2)}, ValueError),
        ({"timer": 1}, TypeError),
        ({"colour": 1}, TypeError),
    ],
)
def test_a_bad_property_changes_nothing(bad, error):
    screen = hud.Hud()
    element = screen.spawn(BLINK)
    with pytest.raises(error):
        screen.update([element.id], x=7, **bad)
    with pytest.raises(error):
        screen.spawn(BLINK, **bad)
    assert (element.x, len(screen)) == (0, 1)


@pytest.mark.parametrize("clone", [lambda x: pickle.loads(pickle.dumps(x)), copy.deepcopy])
def test_a_copy_carries_on_alike(clone):
    screen = hud.Hud(seed=5)
    noisy = script("H; Loop; PlaySound(1); A1; RandomDelay(1 4); RandomRestart(9 8); Delete")
    screen.remove(screen.spawn_many(noisy, np.zeros((40, 2)))[::3])
    element = clone(screen.element(1))
    twin = element.hud
    assert state(element) == state(screen.element(1))
    assert twin.spawn(BLINK).id == screen.spawn(BLINK).id
    assert clone(twin.tick(30)) == screen.tick(30)
    assert list(map(state, twin)) == list(map(state, screen))


def test_a_pair_is_set_whole_or_not_at_all():
    screen = hud.Hud()
    element = screen.spawn(BLINK)
    element.xy, element.offset = (5, 6), (-1, 2)
    with pytest.raises(ValueError, match="offset_y"):
        element.offset = 3, 200
    assert (element.x, element.y, element.offset) == (5, 6, (-1, 2))
    assert {element, screen.element(element.id)} == {element} != {hud.Hud().spawn(BLINK)}
