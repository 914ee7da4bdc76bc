"""Several threads on one object: each call is whole, or is refused as one too many."""

import os
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import numpy as np
import pytest

import spritecore as sc
from tests.safety.builders import BLINK, IS_NATIVE, crowd, floor_of, hud_of, picture_of, square
from tests.verge.builders import character, level_of

ROUNDS = 30 if IS_NATIVE else 2
MANY = 5000 if IS_NATIVE else 30


@pytest.fixture(autouse=True)
def frequent_switches():
    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(before)


def patiently(call, *arguments, **options):
    while True:
        try:
            return call(*arguments, **options)
        except RuntimeError as error:
            assert "another thread" in str(error)
            os.sched_yield()


def together(*tasks):
    """Run each task again and again, on a thread of its own."""
    with ThreadPoolExecutor(len(tasks)) as pool:
        list(pool.map(lambda task: [task() for _ in range(ROUNDS)], tasks))


def unchanging(call, *arguments):
    """A task that checks that a call still gives what it gives now."""
    expected = call(*arguments)

    def task():
        assert np.array_equal(patiently(call, *arguments), expected)

    return task


def test_a_world():
    world = crowd(MANY, 4 * MANY**0.5)
    ids, obstacles = world.ids, sc.Obstacles(world)
    xy, last = world.get(ids, "xy"), world.actor(ids[-1])

    def come_and_go():
        new = patiently(world.spawn_many, square(3), np.full((MANY, 2), -99), layer=0)
        patiently(world.remove, new)

    together(
        come_and_go,
        lambda: patiently(world.update, ids, xy=xy),
        lambda: patiently(sc.World().restore, patiently(world.snapshot)),
        unchanging(world.count_pairs),
        unchanging(world.pick_many, xy),
        unchanging(picture_of, world),
        unchanging(obstacles.hit_many, xy + 5),
        unchanging(lambda: last.xy),
    )
    assert np.array_equal(world.ids, ids)


def test_a_canvas():
    side = 400 if IS_NATIVE else 8
    canvas, one = sc.Canvas(side, side), square(1, 255).image.to_array() * 0 + (1, 0, 0, 255)
    dot, world = sc.Frame(sc.Image.from_array(one)), sc.World(2)
    world.spawn(dot, scale=side, blend="add")
    layer = sc.TileLayer([dot.image.crop((0, 0, 1, 1))], [[0]], blend="add", outside="repeat")
    canvas.clear((0, 0, 0))

    def look():
        assert len(np.unique(patiently(canvas.to_array)[::7, ::7, 0])) == 1

    together(
        lambda: patiently(world.draw, canvas),
        lambda: patiently(layer.draw, canvas),
        lambda: patiently(canvas.blit, dot, scale=side, blend="add"),
        lambda: patiently(canvas.blit_many, dot, [(0, 0)], scale=side, blend="add"),
        lambda: patiently(canvas.fill, (0, 0, side, side), (1, 0, 0), blend="add"),
        look,
    )
    assert (canvas.to_array()[..., 0] == 5 * ROUNDS).all()


def test_a_canvas_that_is_released_meanwhile():
    world, canvases = crowd(MANY, 400), [sc.Canvas(0, 0)]

    def replace():
        canvases.append(sc.Canvas(400, 400))
        patiently(canvases[-2].release)

    together(replace, lambda: patiently(world.draw, canvases[-1]))
    assert [canvas.width for canvas in canvases] == [0] * ROUNDS + [400]


def test_a_terrain():
    terrain, places = floor_of(16 * 2 * ROUNDS, 64), iter(range(0, 16 * 2 * ROUNDS, 16))
    xy = np.tile((5, 40), (MANY, 1))

    def dig():
        patiently(terrain.fill, (next(places), 0, 3, 3))

    together(
        dig,
        dig,
        unchanging(terrain.hit_many, np.add(xy, (0, 20))),
        unchanging(lambda: sc.Mover(terrain).move_many(xy, (4, 4), (3, 50)).xy),
        unchanging(lambda: terrain.ray_many(xy, (90, 90)).point),
        unchanging(terrain.to_array, (0, 16, 99, 48)),
    )
    assert terrain.to_mask((0, 0, terrain.width, 16)).count() == 2 * ROUNDS * 9


def test_a_hud():
    screen, twin = hud_of(MANY, 400), hud_of(MANY, 400)
    ids = screen.ids

    def come_and_go():
        patiently(screen.remove, patiently(screen.spawn_many, BLINK, np.zeros((MANY, 2))))

    together(
        come_and_go,
        lambda: patiently(screen.tick),
        lambda: patiently(screen.tick),
        lambda: patiently(picture_of, screen),
        unchanging(screen.get, ids, "xy"),
    )
    twin.tick(2 * ROUNDS)
    assert (screen.time, picture_of(screen)) == (twin.time, picture_of(twin))


def test_a_level():
    level = level_of()
    walker = level.spawn(character(), 0, 0, speed=100)
    walker.move("R7")
    together(
        lambda: patiently(level.tick),
        lambda: patiently(level.spawn_many, None, np.full((9, 2), 64)),
        lambda: patiently(picture_of, level),
    )
    assert (level.time, len(level.entities)) == (ROUNDS, 1 + 9 * ROUNDS)


def test_values_are_shared_from_their_first_use():
    frames = [sc.FrameSet(map(square, range(1, 9))) for _ in range(ROUNDS)]

    def use(each):
        world = sc.World()
        world.spawn_many(each, np.zeros((8, 2)), frame=np.arange(8))
        return picture_of(world), len(world.pairs())

    with ThreadPoolExecutor(3) as pool:
        results = set(pool.map(use, [each for each in frames for _ in range(3)]))
    assert results == {use(frames[0])}


@contextmanager
def meanwhile(task):
    is_done = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(lambda: [task() for _ in iter(is_done.is_set, True)])
        try:
            yield
        finally:
            is_done.set()
    future.result()


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(("kind", "wild"), [(float, np.nan), (float, 1e300), (int, -(2**62))])
def test_an_array_that_another_thread_spoils_is_refused_or_read_as_it_was(kind, wild):
    world, terrain, mask = crowd(MANY, 4 * MANY**0.5), floor_of(64, 64), square(9).mask
    ids, shared = world.ids, np.ones((MANY, 4), kind)
    xy, each = shared.reshape(-1, 2)[:MANY], shared.reshape(-1)[:MANY]
    calls = [
        lambda: (world.update(ids, xy=xy), world.any_pair(), picture_of(world)),
        lambda: (world.update(ids, scale=each, opacity=each), world.any_pair(), picture_of(world)),
        lambda: world.update(ids, frame=each),
        lambda: world.get(each, "x"),
        lambda: sc.Obstacles(world).blocked_many(shared),
        lambda: terrain.blocked_many(shared),
        lambda: terrain.hit_many(xy),
        lambda: terrain.sweep_many(shared, xy),
        lambda: sc.Mover(terrain, step_up=1).move_many(xy, xy, xy),
        lambda: (mask.hit_many(xy), mask.overlaps_many(mask, xy)),
    ]

    def spoil():  # NumPy lets go of the GIL to fill an array.
        shared.fill(wild)
        for _ in range(3):
            shared.fill(1)

    with meanwhile(spoil):
        for call in calls * ROUNDS:
            with suppress(ValueError, KeyError, TypeError):
                call()
            assert np.abs(world.get(ids, "xy")).max() <= sc.limits.COORDINATE
            assert (world.get(ids, "scale") == 1).all()


def in_a_child(is_right):
    with warnings.catch_warnings(action="ignore"):  # About forking with threads.
        child = os.fork()
    if not child:
        try:
            os._exit(0 if is_right() else 1)
        finally:
            os._exit(2)
    return os.waitpid(child, 0)[1] == 0


@pytest.mark.unsanitised
def test_forks_while_another_thread_keeps_the_workers_busy():
    ours, theirs = (crowd(MANY, 4 * MANY**0.5, 3) for _ in range(2))
    expected = ours.count_pairs()

    def is_right():
        with suppress(RuntimeError):  # The other thread, which is not here, may have been in it.
            assert theirs.count_pairs() == expected
        has_workers = ours.count_pairs() == expected and threading.active_count() > 1
        return has_workers if IS_NATIVE else ours.count_pairs() == expected

    with meanwhile(unchanging(theirs.count_pairs)):
        for _ in range(5):
            assert in_a_child(is_right)
            assert ours.count_pairs() == expected
