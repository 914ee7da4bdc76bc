import copy
import enum
import gc
import os
import pickle
import threading
import warnings
import weakref

import numpy as np
import pytest

import spritecore as sc
from tests.oracle import IS_NATIVE, random_scene, solid_frame

FRAMES = sc.FrameSet(solid_frame(side, side) for side in (2, 4, 6))
GREY = sc.Palette([(9, 9, 9)])
# For each property: its default, and two other values.
PROPERTIES = {
    "x": (0, -0.25, 3e8),
    "y": (0, 7.5, -1),
    "z": (0, -2.5, 1e300),
    "layer": (1, 0, 2**32 - 1),
    "visible": (True, False, True),
    "flip_x": (False, True, False),
    "flip_y": (False, True, False),
    "scale": (1, 0, 2.5),
    "scale_x": (1, 0.1, 1024),
    "scale_y": (1, 3, 0),
    "rotation": (0, -725.5, 90),
    "skew": (0, 12, -12),
    "opacity": (1, 0.001, 0),
    "blend": ("normal", "add", "multiply"),
    "tint": ((255, 255, 255, 255), (1, 2, 3, 4), (255, 0, 0, 255)),
    "palette": (None, GREY, None),
}


def state(world):
    names = [*PROPERTIES, "frame", "bounds"]
    return [world.ids.tolist(), *(world.get(world.ids, name).tolist() for name in names)]


def small_world():
    world = sc.World()
    world.spawn_many(FRAMES, [(0, 0), (1, 1), (50, 50)], frame=[0, 1, 2])
    return world


@pytest.mark.parametrize("name", PROPERTIES)
def test_a_property_reads_back_however_it_was_set(name):
    default, first, second = PROPERTIES[name]
    world = sc.World()
    a, b = world.spawn(FRAMES), world.spawn(FRAMES, **{name: first})
    assert (getattr(a, name), getattr(b, name)) == (default, first)
    setattr(a, name, second)
    assert np.array_equal(world.get([b, a], name), [first, second])
    world.update([a.id, b.id], **{name: [first, second]})
    assert (getattr(a, name), getattr(b, name)) == (first, second)
    world.update(world.ids, **{name: default})
    assert (getattr(a, name), getattr(b, name)) == (default, default)
    (later,) = world.spawn_many(FRAMES, [(0, 0)], **{name: first})
    assert getattr(world.actor(later), name) == first


def test_slow_movement_adds_up_in_both_directions():
    world = sc.World()
    right, left = (world.spawn(FRAMES, 10, 0) for _ in range(2))
    for _ in range(4):
        right.move(0.25, 0)
        world.move(left.id, (-0.25, 0))
    assert (right.bounds.x, left.bounds.x) == (11, 9)


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.int16, np.uint8, ">f8"])
def test_any_array_of_numbers_is_a_position(dtype):
    xy = np.arange(80).astype(dtype).reshape(2, 40).T[::-2]
    xy.flags.writeable = False
    world = sc.World()
    assert np.array_equal(world.get(world.spawn_many(FRAMES, xy), "xy"), xy)


def test_frames_change_by_index_or_by_set():
    world = small_world()
    world.update([2, 0], frame=[0, 2])
    assert [actor.frame for actor in world] == [FRAMES[2], FRAMES[1], FRAMES[0]]
    world.update(1, frames=FRAMES[::-1], frame=2)
    assert (world.actor(1).frame, world.actor(1).frame_index) == (FRAMES[0], 2)
    world.actor(1).frame = FRAMES[2]
    assert world.actor(1).bounds == (1, 1, 6, 6)


@pytest.mark.parametrize(
    ("changes", "error", "message"),
    [
        ({"xy": [(1, 1), (2, np.nan), (3, 3)]}, ValueError, r"xy\[1, 1\] must be finite, got nan"),
        ({"xy": [(1, 1), (2, 2), (2**32, 3)]}, sc.LimitError, r"xy\[2, 0\].*4294967296"),
        ({"xy": np.zeros((2, 2))}, ValueError, r"shape \(3, 2\)"),
        ({"xy": np.zeros((3, 3))}, ValueError, r"got \(3, 3\)"),
        ({"xy": [("1", "2")] * 3}, TypeError, "xy must hold numbers"),
        ({"frame": [0, 3, 0]}, ValueError, r"frame\[1\] must be from 0 to 2, got 3"),
        ({"frame": -1}, ValueError, "frame"),
        ({"frame": 0.5}, TypeError, "whole numbers"),
        ({"frames": "hero.png"}, TypeError, "frames must be"),
        ({"rotation": [0, 0, np.inf]}, ValueError, r"rotation\[2\]"),
        ({"rotation": [0, 0]}, ValueError, "one value or 3"),
        ({"scale": -1}, ValueError, "scale"),
        ({"scale": 1025}, sc.LimitError, "scale"),
        ({"layer": 2**32}, ValueError, "layer"),
        ({"layer": [1, -1, 1]}, ValueError, r"layer\[1\]"),
        ({"visible": "no"}, TypeError, "visible"),
        ({"opacity": 255}, ValueError, "opacity"),
        ({"tint": (0, 0, 256)}, ValueError, "tint"),
        ({"blend": "plus"}, ValueError, "plus"),
        ({"angle": 3}, TypeError, "no property 'angle'"),
    ],
)
def test_a_bad_update_changes_nothing(changes, error, message):
    world = small_world()
    before = state(world)
    with pytest.raises(error, match=message):
        world.update(world.ids, **({"xy": (9, 9), "frame": 1, "z": 4} | changes))
    assert state(world) == before


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda w: w.spawn(FRAMES, np.nan, 0), ValueError),
        (lambda w: w.spawn(FRAMES, 0, 0, frame=3), ValueError),
        (lambda w: w.spawn(FRAMES, z=1, scale=-1), ValueError),
        (lambda w: w.spawn(FRAMES[0].mask), TypeError),
        (lambda w: w.spawn(sc.FrameSet()), ValueError),
        (lambda w: w.spawn_many(FRAMES, [(0, 0), (1, 1)], layer=[1, 2, 3]), ValueError),
        (lambda w: w.spawn_many(FRAMES, (0, 0)), ValueError),
        (lambda w: w.remove([0, 1, 3]), KeyError),
        (lambda w: w.remove([-1]), KeyError),
        (lambda w: w.remove([0.5]), TypeError),
        (lambda w: w.remove(w.ids > 1), TypeError),
        (lambda w: w.update([False, False, True], z=1), TypeError),
        (lambda w: w.pick(0, 0, layer=1.5), TypeError),
        (lambda w: w.pairs(max_pairs="5"), TypeError),
        (lambda w: w.actor(small_world().actor(1)), ValueError),
        (lambda w: w.move(w.ids, [(1, 1), (1, 1), (2**29, 0)]), sc.LimitError),
        (lambda w: w.actor(0).move(0, 2**29 + 1), sc.LimitError),
        (lambda w: setattr(w.actor(0), "xy", (5, np.nan)), ValueError),
        (lambda w: w.pairs("mask"), ValueError),
        (lambda w: w.pairs(within=1, between=(1, 2)), ValueError),
        (lambda w: w.pairs(between=1), TypeError),
        (lambda w: w.pairs(max_pairs=-1), ValueError),
        (lambda w: w.pick(np.nan, 0), ValueError),
        (lambda w: w.pick_many(np.zeros((3, 3))), ValueError),
        (lambda w: w.pick_many(np.array([[2**40, 0]])), sc.LimitError),
        (lambda w: w.query_box((0, 0, -1, 5)), ValueError),
        (lambda w: w.query_boxes([(0, 0, -1, 5)]), ValueError),
        (lambda w: w.advance(-1), ValueError),
        (lambda w: w.hotspots(w.ids, 0), IndexError),
        (lambda w: w.actor(0).overlaps(small_world().actor(1)), ValueError),
        (lambda w: w.remove([small_world().actor(1)]), ValueError),
        (lambda w: w.draw(sc.Canvas(2, 2), camera=(np.nan, 0)), ValueError),
    ],
)
def test_a_bad_call_changes_nothing(call, error):
    world = small_world()
    before = state(world)
    with pytest.raises(error):
        call(world)
    assert state(world) == before
    assert world.spawn(FRAMES).id == 3


def test_arguments_need_not_be_of_the_exact_built_in_type():
    world, canvas = small_world(), sc.Canvas(2, 2)
    word, layer = enum.StrEnum("Word", "bounds add alpha z"), enum.IntFlag("Layer", "SHIPS").SHIPS
    assert world.pairs(word.bounds, between=[layer, np.uint32(1)]).tolist() == [[0, 1]]
    assert world.query_point(0, 0, word.bounds, layer=layer).tolist() == [0]
    assert world.get([0], word.z).tolist() == [0]
    world.draw(canvas, camera=np.array([49, 49]))
    canvas.blit(FRAMES[0], 1, -1, blend=word.add, mixing=word.alpha)
    canvas.fill((0, 1, 1, 1), (0, 0, 0, 7), blend=word.add)
    assert canvas.to_array()[..., 3].tolist() == [[0, 255], [7, 255]]


def test_spawn_takes_xy_like_any_other_property():
    assert sc.World().spawn(FRAMES, xy=(1.5, 2)).xy == (1.5, 2)


def test_an_actor_of_another_world_is_not_in_this_one():
    world, stranger = small_world(), small_world().actor(1)
    assert (stranger in world, stranger.id in world) == (False, True)


@pytest.mark.parametrize(
    ("kind", "use"),
    [
        (sc.Actor, lambda actor: setattr(actor, "x", 5)),
        (sc.Actor, lambda actor: actor.play(FRAMES)),
        (sc.Actor, lambda actor: actor.overlapping()),
        (sc.Actor, repr),
        (sc.World, len),
        (sc.World, lambda world: world.spawn(FRAMES)),
        (sc.World, lambda world: world.pairs()),
        (sc.Canvas, lambda canvas: canvas.blit(FRAMES[0])),
    ],
)
def test_a_subclass_that_uses_itself_before_init_gets_an_error(kind, use):
    class Hasty(kind):
        def __init__(self):
            use(self)

    with pytest.raises(AttributeError):
        Hasty()


def test_a_copy_of_a_world_has_actors_of_its_own():
    world = small_world()
    assert world.pick(1, 1) == 1
    twin = copy.copy(world)
    assert (state(twin), twin.pick(1, 1)) == (state(world), 1)
    twin.remove(1)
    assert (twin.pick(1, 1), world.pick(1, 1)) == (0, 1)
    assert twin.actor(0).frame is FRAMES[0]


def test_a_dead_id_raises_and_never_names_a_newer_actor():
    world = small_world()
    actor = world.actor(1)
    actor.remove()
    assert world.spawn(FRAMES).id == 3
    assert (actor.alive, actor in world, 1 in world, 2 in world) == (False, False, False, True)
    for call in (lambda: actor.x, actor.remove, lambda: world.update([0, 1, 2], z=1)):
        with pytest.raises(KeyError, match="actor 1 was removed"):
            call()
    with pytest.raises(KeyError, match="actor 9 is not in this world"):
        world.actor(9)


def test_ids_hold_through_heavy_spawning_and_removal():
    rng, world, expected = np.random.RandomState(0), sc.World(), {}
    first = world.spawn(FRAMES, -9, -9)
    for _ in range(30):
        xy = rng.randint(0, 10**6, (rng.randint(80), 2))
        expected.update(zip(world.spawn_many(FRAMES, xy).tolist(), xy.tolist(), strict=True))
        doomed = [i for i in expected if rng.rand() < 0.4]
        world.remove(doomed * 2)
        expected = {i: place for i, place in expected.items() if i not in doomed}
        shuffled = rng.permutation(list(expected)).astype(int)
        assert world.get(shuffled, "xy").tolist() == [expected[i] for i in shuffled]
        assert world.pick_many(world.get(shuffled, "xy")).tolist() == shuffled.tolist()
        assert world.ids.tolist() == [0, *expected]
        assert not any(i in world for i in doomed)
    assert first.xy == (-9, -9)


def test_an_empty_world_and_empty_batches():
    world = sc.World()
    assert world.spawn_many(FRAMES, []).shape == (0,)
    world.update([], xy=[], z=[]), world.remove([]), world.move([], []), world.draw(sc.Canvas(2, 2))
    assert world.pairs().shape == world.box_hits().pairs.shape == world.advance().shape == (0, 2)
    assert (world.pick(0, 0), world.pick_many([]).tolist(), len(world)) == (-1, [], 0)


def test_results_are_the_callers_own_and_a_loop_may_remove():
    world = small_world()
    pairs, xy = world.pairs(), world.get(world.ids, "xy")
    xy += 5
    seen = []
    for actor in world:
        seen.append(actor.xy)
        if actor.id == 0:
            world.remove(1)
    assert not len(world.pairs())
    assert (pairs.tolist(), seen) == ([[0, 1]], [(0, 0), (50, 50)])


def test_art_that_no_actor_shows_is_let_go():
    world, canvas = sc.World(), sc.Canvas(1, 1)
    image = sc.Image.from_indexed([[0]], [(1, 1, 1)])
    kept = world.spawn(sc.Animation([FRAMES[0], sc.Frame(image)], 1), palette=GREY)
    label = world.spawn(FRAMES, 100, 100)
    shown = []
    for _ in range(4300):
        label.frame = frame = sc.Frame(image)
        shown.append(weakref.ref(frame))
    gc.collect()
    assert sum(frame() is not None for frame in shown) < 500
    world.advance(1), world.draw(canvas)
    assert (kept.frame_index, canvas.to_array().tolist()) == (1, [[[9, 9, 9, 255]]])
    assert label.frame is shown[-1]()


class Hero(sc.Actor):
    """Its attributes have names that a careless library would use for itself."""

    def __init__(self, world):
        super().__init__(world, sc.Animation(FRAMES, 2), 3, 4)
        self.sword = self.play(FRAMES[1])
        self.table = self.row = self.step = self.head = self.read = self.write = "mine"


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_world_pickles_with_its_actors(clone):
    world, _, _ = random_scene(5, paint=True)
    world.hero = Hero(world)
    world.remove(1), world.advance(3)
    twin = clone(world.hero).world
    canvases = sc.Canvas(60, 60), clone(sc.Canvas(60, 60))
    for each, canvas in zip((world, twin), canvases, strict=True):
        each.advance(1), each.draw(canvas), each.spawn(FRAMES)
    assert state(twin) == state(world)
    assert np.array_equal(twin.pairs(), world.pairs())
    assert np.array_equal(canvases[0].to_array(), canvases[1].to_array())
    assert (twin.hero.frame_index, twin.hero.sword.frame, twin.hero.row) == (2, FRAMES[1], "mine")
    twin.hero.x = 99
    assert world.hero.x == 3


def crowd(threads=2):
    world = sc.World(threads)
    count = 6000 if IS_NATIVE else 100
    world.spawn_many(
        FRAMES, np.random.RandomState(0).uniform(0, 4 * count**0.5, (count, 2)), frame=2
    )
    return world


@pytest.mark.parametrize("shares_world", [True, False])
def test_threads_get_the_right_answer_or_are_told_the_world_is_busy(shares_world):
    world, outcomes = crowd(), []
    expected = world.pairs()

    def work(own):
        for _ in range(40):
            try:
                own.remove(own.spawn_many(FRAMES, [(-50, -50)], layer=0))
                outcomes.append(np.array_equal(own.pairs(), expected))
            except RuntimeError as error:
                outcomes.append(shares_world and "in use by another thread" in str(error))

    threads = [
        threading.Thread(target=work, args=[world if shares_world else crowd()]) for _ in range(3)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert outcomes == [True] * 120


@pytest.mark.unsanitised
def test_workers_survive_a_fork():
    world = crowd()
    expected = world.pairs()
    with warnings.catch_warnings(action="ignore"):  # The test runner may have threads of its own.
        child = os.fork()
    if not child:
        has_workers = np.array_equal(world.pairs(), expected) and threading.active_count() > 1
        os._exit(0 if has_workers or not IS_NATIVE else 1)
    assert os.waitpid(child, 0)[1] == 0
    assert np.array_equal(world.pairs(), expected)
