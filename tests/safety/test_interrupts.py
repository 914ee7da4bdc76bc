"""Ctrl-C stops a long call soon, and leaves its objects usable.

Each call here would take from ten seconds to hours. Time is the process's CPU time, so a busy
machine changes nothing.
"""

import os
import signal
import time
from contextlib import contextmanager

import numpy as np
import pytest

import spritecore as sc
from spritecore import director
from tests.hud.scripts import script
from tests.safety.builders import IS_NATIVE, crowd, floor_of, hud_of, picture_of, square
from tests.verge.builders import character, level_of

PILE = 200_000 if IS_NATIVE else 1500


@contextmanager
def signalled(handler):
    before = signal.signal(signal.SIGVTALRM, lambda *_: handler())
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.03)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def ctrl_c():
    raise KeyboardInterrupt


def interrupt(call, handler=ctrl_c):
    start = time.process_time()
    with pytest.raises(KeyboardInterrupt), signalled(handler):
        call()
    assert time.process_time() - start < 3


def assert_whole(world):
    """Thins a pile out to three actors, and checks what is found among them."""
    ids = world.ids
    assert len(ids) == PILE
    world.remove(ids[3:])
    assert sorted(world.pairs().tolist()) == [[0, 1], [0, 2], [1, 2]]
    assert world.first_hits([0, 1]).tolist() == [1, 0]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(
    "call",
    [
        lambda world: world.count_pairs("pixel"),
        lambda world: world.count_pairs("bounds", between=(1, 3)),
        lambda world: world.first_hits(world.ids),
        lambda world: world.pick_many(np.ones((PILE, 2))),
        lambda world: world.pairs("bounds", max_pairs=1 << 60),
        lambda world: world.query_actors(world.ids, layer=2),
    ],
)
def test_searches_of_a_pile(call, threads):
    world = crowd(PILE, 1, threads)
    interrupt(lambda: call(world))
    assert_whole(world)


def sieves():
    """Two masks that interleave, so that a test must look at all of both."""
    even = np.indices((500, 500)).sum(axis=0) % 2 == 0
    return sc.Mask.from_array(even), sc.Mask.from_array(~even)


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize(
    "call",
    [
        lambda world: world.any_pair(between=(1, 2)),
        lambda world: world.first_hits(world.ids[:600], layer=2),
    ],
)
def test_pixel_tests_of_large_frames(call, scale):
    if not IS_NATIVE:
        pytest.skip("the interpreter takes minutes to build these frames")
    world = sc.World(2)
    for layer, mask in enumerate(sieves(), 1):
        world.spawn_many(sc.Frame(mask.to_image()), np.zeros((3000, 2)), layer=layer, scale=scale)
    interrupt(lambda: call(world))
    world.remove(np.setdiff1d(world.ids, [0, 1, 3000]))
    assert world.first_hits([0, 3000]).tolist() == [1, -1]


@pytest.mark.parametrize("threads", [1, 3])
def test_a_draw(threads):
    world, canvas = sc.World(threads), sc.Canvas(2000, 200)
    world.spawn_many(square(4, 100), np.zeros((PILE, 2)), scale=500)
    interrupt(lambda: world.draw(canvas))
    world.update(world.ids, frames=square(4))
    assert_whole(world)
    canvas.clear((1, 2, 3))
    assert canvas.to_array()[0, 0].tolist() == [1, 2, 3, 255]


def test_a_batch_of_blits_is_not_drawn_again():
    canvas = sc.Canvas(2000, 200)
    interrupt(lambda: canvas.blit_many(square(4, 100), np.zeros((PILE, 2)), scale=500))
    canvas.clear()
    canvas.blit_many(square(2), [(0, 0)])
    assert np.count_nonzero(canvas.to_array()[..., 3]) == 4


def test_a_hud_draw():
    screen = hud_of(PILE, 1, alpha=100, stretch_x=200, stretch_y=200)
    interrupt(lambda: screen.draw(sc.Canvas(2000, 200)))
    screen.remove(screen.ids[1:])
    assert any(picture_of(screen))


def test_hud_ticks_stop_between_two_and_keep_their_events():
    if not IS_NATIVE:
        pytest.skip("the interpreter stops wherever it is")
    screen, twin = hud_of(5000), hud_of(5000)
    for each in screen, twin:
        each.play(each.ids[1:], script("H; Loop; A1; B2; Restart"))
    interrupt(lambda: screen.tick(1_000_000))
    assert 0 < screen.time < 1_000_000
    assert len(screen.events()) == len(twin.tick(screen.time)) > 0
    assert picture_of(screen) == picture_of(twin)


def test_verge_ticks():
    level = level_of()
    level.spawn(character(), 16, 16).wander()
    interrupt(lambda: level.tick(10**9))
    before = level.time
    level.tick()
    assert level.time == before + 1 > 1


@pytest.mark.parametrize("blocking", [False, True])
def test_a_batch_of_long_walks(blocking):
    terrain = floor_of(60_000 if IS_NATIVE else 3000)
    mover, xy = sc.Mover(terrain, step_up=1), np.tile((0, 23), (PILE, 1))
    is_blocking = blocking & (np.arange(PILE) == 0)
    interrupt(lambda: mover.move_many(xy, (1, 1), (59_000, 0), blocking=is_blocking))
    terrain.carve((0, 0, 9, 32))
    assert mover.move((0, 0, 1, 1), 0, 50).y == 50


def test_a_batch_of_sweeps_among_actors():
    world = crowd(PILE // 20, 1)
    obstacles, boxes = sc.Obstacles(world, layer=2), np.tile((-50, 2, 2, 2), (PILE, 1))
    interrupt(lambda: obstacles.sweep_many(boxes, (100, 0)))
    interrupt(lambda: obstacles.blocked_many(np.ones((5 * PILE, 4))))
    world.update(0, layer=2)
    assert obstacles.sweep(boxes[0], 100, 0).actor == 0


def test_batches_of_large_masks():
    if not IS_NATIVE:
        pytest.skip("the interpreter takes minutes to build these masks")
    (even, odd), places = sieves(), np.zeros((6_000_000, 2), np.int32)
    interrupt(lambda: even.overlaps_many(odd, places))
    terrain = sc.Terrain.from_array(even)
    interrupt(lambda: terrain.overlaps_many(odd, places))
    terrain.carve((0, 0, 1, 1))
    assert not terrain.hit(0, 0)


def test_nested_pairs_of_a_stage():
    if not IS_NATIVE:
        pytest.skip("the interpreter takes minutes to build this member")
    stage, combed = director.Stage(9, 9), sc.Mask.from_array(np.indices((999, 999))[0] % 2)
    member = director.Member(combed.to_image((0, 0, 0), (255, 255, 255)))
    for number in range(1, 300):
        sprite = stage.sprite(number)
        sprite.member, sprite.ink, sprite.rotation = member, "matte", 30
    interrupt(stage.within_pairs)
    assert stage.sprite(1).within(2)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_handler_that_returns_changes_no_answer(threads):
    count = 10_000 if IS_NATIVE else 300
    world, other, seen = crowd(count, 1, threads), crowd(3, 1), []

    def handler():
        seen.append((len(world), len(other.pairs())))
        with pytest.raises(RuntimeError, match="in use by a call that has not returned"):
            world.remove(0)

    with signalled(handler):
        assert world.count_pairs() == count * (count - 1) // 2
    assert seen == [(count, 3)]


def test_a_handler_cannot_take_the_canvas_from_a_draw():
    world, canvas = sc.World(2), sc.Canvas(2000, 200)
    world.spawn_many(square(4, 100), np.zeros((PILE, 2)), scale=500)
    with pytest.raises(RuntimeError, match="Canvas is in use"), signalled(canvas.release):
        world.draw(canvas)
    assert canvas.size == (2000, 200)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.unsanitised
def test_a_handler_may_fork():
    count = 10_000 if IS_NATIVE else 300
    world, children = crowd(count, 1, 3), []
    is_right = False
    try:
        with signalled(lambda: children.append(os.fork())):
            is_right = world.count_pairs() == count * (count - 1) // 2
    finally:
        if children == [0]:
            os._exit(0 if is_right else 1)
    assert is_right and os.waitpid(children[0], 0)[1] == 0
