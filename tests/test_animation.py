from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc
from tests.oracle import solid_frame

FRAMES = [solid_frame(2, 2, (i, 0, 0, 255), hotspots=[(i, 0)]) for i in range(6)]


def shown(animation, ticks):
    world = sc.World()
    actor, indices = world.spawn(animation), []
    for _ in range(ticks):
        indices.append(actor.frame_index)
        world.advance(1)
    return indices


@pytest.mark.parametrize(
    ("mode", "durations", "expected"),
    [
        ("loop", [2, 1, 1], [0, 0, 1, 2, 0, 0, 1, 2]),
        ("once", [2, 1, 1], [0, 0, 1, 2, 2, 2, 2, 2]),
        ("pingpong", [1, 2, 1], [0, 1, 1, 2, 1, 1, 0, 1]),
        ("pingpong", [1, 1], [0, 1, 0, 1, 0, 1, 0, 1]),
        ("loop", [0, 1, 0, 1], [1, 3, 1, 3, 1, 3, 1, 3]),
    ],
)
def test_modes(mode, durations, expected):
    assert shown(sc.Animation(FRAMES[: len(durations)], durations, mode), 8) == expected


fractions = st.builds(Fraction, st.integers(0, 40), st.sampled_from([1, 1, 2, 3, 10]))


@given(
    st.lists(fractions, min_size=1, max_size=6).filter(any),
    st.sampled_from(["loop", "once", "pingpong"]),
    st.sampled_from([0, 1, 1, 0.5, 3]),
    st.lists(fractions, max_size=20),
)
def test_clocks_agree_with_exact_arithmetic(durations, mode, speed, steps):
    order = list(range(len(durations)))
    order += order[-2:0:-1] if mode == "pingpong" else []
    ends = np.cumsum([durations[i] for i in order])
    animation = sc.Animation(FRAMES[: len(durations)], [float(d) for d in durations], mode)
    world = sc.World()
    actor = world.spawn(None)
    playback = actor.play(animation, speed=speed)
    time, was_over = 0, False
    for ticks in steps:
        time += ticks * Fraction(speed)
        is_over = mode == "once" and time >= ends[-1]
        finished = world.advance(float(ticks)).tolist()
        assert finished == [[actor.id, playback.id]] * int(is_over and not was_over)
        step = len(order) - 1 if is_over else np.argmax(ends > time % ends[-1])
        assert actor.frame is playback.frame is FRAMES[order[step]]
        assert playback.finished == is_over
        was_over = is_over


def top_colour(world):
    canvas = sc.Canvas(1, 1)
    world.draw(canvas)
    return canvas.to_array()[0, 0, 0]


def test_the_oldest_is_primary_and_the_newest_is_in_front():
    world = sc.World()
    actor = world.spawn(FRAMES[1])
    second, third = actor.play(FRAMES[2]), actor.play(FRAMES[3])
    assert (actor.hotspot(0), top_colour(world)) == ((1, 0), 3)
    second.replace(FRAMES[4])
    assert [playback.frame for playback in actor.animations] == [FRAMES[i] for i in (1, 4, 3)]
    actor.animations[0].stop()
    assert (actor.animations, actor.hotspot(0)) == ((second, third), (4, 0))
    third.stop(), third.stop()
    assert (third.running, top_colour(world)) == (False, 4)
    with pytest.raises(KeyError, match="has stopped"):
        third.pause()


def test_an_actor_with_no_animation_is_nowhere():
    world = sc.World()
    actor = world.spawn(FRAMES[1])
    world.spawn(FRAMES[0])
    actor.animations[0].stop()
    assert (actor.frame, actor.bounds, actor.frame_index, actor.animations) == (None, None, -1, ())
    assert not world.any_pair("bounds")
    with pytest.raises(IndexError):
        actor.hotspot(0)
    with pytest.raises(ValueError, match="frame"):
        world.update(actor.id, frame=1)
    actor.play(FRAMES[2])
    assert world.pairs().tolist() == [[0, 1]]


def test_pause_seek_and_speed():
    world = sc.World()
    (playback,) = world.spawn(sc.Animation(FRAMES, 2)).animations
    playback.pause(), world.advance(5)
    assert (playback.paused, playback.time) == (True, 0)
    playback.seek(15)
    assert (playback.time, playback.frame_index) == (3, 1)
    playback.resume()
    playback.speed = 0.5
    world.advance(4)
    assert (playback.time, playback.actor.frame_index) == (5, 2)
    playback.frame_index = 4
    assert (playback.time, playback.actor.hotspot()) == (8, (4, 0))
    with pytest.raises(ValueError, match="speed"):
        playback.speed = -1


def test_an_animation_may_stop_itself_and_a_finished_one_may_run_again():
    world, once = sc.World(), sc.Animation(FRAMES[:2], 1, "once")
    actor = world.spawn(once)
    (held,), passing = actor.animations, actor.play(once, hold=False)
    assert world.advance(9).tolist() == [[0, held.id], [0, passing.id]]
    assert actor.animations == (held,)
    held.seek(0)
    assert (held.finished, world.advance(1).tolist()) == (False, [])
    assert world.advance(1).tolist() == [[0, held.id]]


def test_a_batch_starts_on_chosen_frames_and_queries_follow_the_clock():
    world = sc.World()
    growing = sc.Animation([solid_frame(side, side) for side in (1, 5)], 1)
    ids = world.spawn_many(growing, [(0, 0), (10, 0)], frame=[0, 1])
    assert world.pick_many([(4, 4), (14, 4)]).tolist() == [-1, 1]
    world.advance(1)
    assert world.pick_many([(4, 4), (14, 4)]).tolist() == [0, -1]
    assert world.get(ids, "frame").tolist() == [1, 0]


@pytest.mark.parametrize("rotation", [0, 90, 180, 33, -110])
@pytest.mark.parametrize("flips", range(4))
def test_a_hotspot_and_a_box_stay_on_their_pixel(rotation, flips):
    pixels = np.zeros((5, 9, 4), np.uint8)
    pixels[1, 6] = 255
    frame = sc.Frame(
        sc.Image.from_array(pixels),
        (-3, -4),
        boxes={"hurt": [(3, -3, 1, 1)]},
        hotspots=[(3, -3)],
        flipped_offset=(2, -7),
    )
    world, canvas = sc.World(), sc.Canvas(120, 120)
    actor = world.spawn(
        frame, 60.5, 60.5, flip_x=flips & 1, flip_y=flips & 2, rotation=rotation, scale=3
    )
    world.draw(canvas)
    assert actor.hit(*actor.hotspot(0))
    assert world.hotspots([actor.id], 0).tolist() == [list(actor.hotspot(0))]
    assert actor.boxes("hurt")[0].contains(canvas.to_image().mask().bounds())


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (([], 1), ValueError),
        ((FRAMES, [1, 2]), ValueError),
        ((FRAMES, 0), ValueError),
        ((FRAMES, -1), ValueError),
        ((FRAMES, np.nan), ValueError),
        ((FRAMES, 10**9), sc.LimitError),
        ((FRAMES, 1, "bounce"), ValueError),
        (([FRAMES[0].mask], 1), TypeError),
    ],
)
def test_bad_animations(arguments, error):
    with pytest.raises(error):
        sc.Animation(*arguments)


def test_one_punch_lands_once():
    world, contacts = sc.World(), sc.Contacts()
    fist = solid_frame(2, 2, boxes={"attack": [(0, 0, 9, 2), (0, 1, 9, 2)]})
    world.spawn(sc.Animation([FRAMES[0], fist], [1, 3]))
    world.spawn(solid_frame(2, 2, boxes={"hurt": [(0, 0, 2, 2)]}), 6, 0)
    counts = []
    for _ in range(6):
        counts.append([len(pairs) for pairs in contacts.update(world.box_hits().pairs)])
        world.advance(1)
    assert counts == [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 1, 0], [0, 0, 1], [1, 0, 0]]


ids = st.sampled_from([0, 1, 2, 3, 2**31, 2**40])


@given(st.lists(st.lists(st.tuples(ids, ids), max_size=25), max_size=5))
def test_contacts_agree_with_sets(history):
    contacts, old = sc.Contacts(), []
    for pairs in history:
        new = [list(pair) for pair in dict.fromkeys(pairs)]
        changes = contacts.update(pairs)
        assert changes.began.tolist() == [pair for pair in new if pair not in old]
        assert changes.continuing.tolist() == [pair for pair in new if pair in old]
        assert changes.ended.tolist() == [pair for pair in old if pair not in new]
        old = new


def test_a_hotspot_on_the_line_between_two_pixels_takes_the_earlier():
    assert sc.World().spawn(solid_frame(9, 9, hotspots=[(3, 5)]), scale=2).hotspot() == (6, 10)
