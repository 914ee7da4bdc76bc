import copy
import gc
import multiprocessing
import pickle
import weakref

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc
from spritecore import hcge
from spritecore_native import actors, tracks


def frame(seed, size=6):
    rgba = np.random.RandomState(seed).randint(256, size=(size, size, 4))
    return sc.Frame(sc.Image.from_array(rgba), boxes={"hurt": [(0, 0, 4, 4)]})


FRAMES = sc.FrameSet(map(frame, range(4)))
WALK, SLASH = sc.Animation(FRAMES, [1, 2, 3, 1.5]), sc.Animation(FRAMES[1:], 2, "once")
QUAD = [(0, 0), (9, 1), (7, 8), (-1, 6)]


def play(world, seed):
    """Random calls of every kind. Returns what they returned."""
    rng, log = np.random.RandomState(seed), []
    for _ in range(4):
        log.append(world.spawn_many(FRAMES, rng.uniform(0, 30, (rng.randint(25), 2))).tolist())
        actor = world.spawn([WALK, frame(seed)][rng.randint(2)], *rng.uniform(0, 30, 2))
        log.append(actor.play(SLASH, hold=bool(rng.randint(2)), speed=1.5).id)
        actor.quad = QUAD if rng.rand() < 0.1 else None
        some = world.ids[rng.rand(len(world)) < 0.2]
        world.update(some, z=rng.randint(2), rotation=rng.rand() * 90, tint=(200, 90, 30), layer=3)
        world.update(some[::2], flip_x=True, opacity=0.5, blend="add", frames=WALK)
        log.append(world.advance(rng.uniform(0, 4)).tolist())
        world.remove(world.ids[rng.rand(len(world)) < rng.choice([0.1, 0.9])])
        log.append(world.query_box((5, 5, 12, 12)).tolist())
    return log


def observe(world):
    canvas = sc.Canvas(36, 36)
    picked = world.pick_many(np.mgrid[:36:5, :36:5].reshape(2, -1).T)
    world.draw(canvas)
    results = world.ids, picked, world.pairs(), world.box_hits("hurt", "hurt").pairs, canvas.pixels
    return [result.tolist() for result in results]


@given(st.integers(0, 999), st.integers(0, 999), st.integers(0, 999))
def test_a_replay_equals_a_world_that_never_went_astray(before, astray, after):
    world, straight = sc.World(), sc.World()
    play(world, before), play(straight, before)
    snapshot = world.snapshot()
    play(world, astray)
    world.restore(snapshot)
    assert observe(world) == observe(straight)
    assert play(world, after) == play(straight, after)
    assert observe(world) == observe(straight)


def test_snapshots_restore_in_any_order_and_into_any_world():
    world, moments = sc.World(), []
    for seed in range(4):
        moments.append((world.snapshot(), observe(world)))
        play(world, seed)
    others = sc.World(), pickle.loads(pickle.dumps(world))
    for index in 3, 0, 2, 2, 1, 3:
        snapshot, expected = moments[index]
        for number, target in enumerate((world, *others)):
            for version in snapshot, pickle.loads(pickle.dumps(snapshot)):
                target.restore(version)
                assert observe(target) == expected
                target.spawn(frame(10 * index + number))


def test_every_column_is_saved():
    world = sc.World()
    world.spawn(WALK, quad=QUAD)
    _, rows, (clocks, *_), _ = world._table.__getstate__()
    assert set(rows) == {*actors.COLUMNS, "quads"}
    assert set(clocks) == set(tracks.COLUMNS)


def test_a_handle_lives_whenever_its_actor_is_in_the_world():
    world = sc.World()
    hero = world.spawn(WALK, 1, 2)
    slash = hero.play(SLASH)
    early = world.snapshot()
    bullet = world.spawn(FRAMES, 5, 5)
    late = world.snapshot()
    hero.remove()
    world.restore(early)
    assert (hero.xy, slash.running, bullet.alive) == ((1, 2), True, False)
    world.restore(pickle.loads(pickle.dumps(late)))
    assert (hero.xy, slash.running, bullet.xy) == ((1, 2), True, (5, 5))


def test_a_handle_never_names_the_next_holder_of_its_id():
    world = sc.World()
    hero = world.spawn(WALK)
    snapshot = world.snapshot()
    undone, old_slash = world.spawn(FRAMES, 5, 5), hero.play(SLASH)
    world.restore(snapshot)
    new, new_slash = world.spawn(FRAMES, 5, 5), hero.play(SLASH)
    assert (new.id, new_slash.id) == (undone.id, old_slash.id)
    assert new != undone and new_slash != old_slash
    assert not undone.alive and undone not in world
    for use in (
        lambda: undone.x,
        undone.remove,
        lambda: hero.overlaps(undone),
        lambda: world.remove(undone),
        lambda: world.update([hero, undone], z=1),
        lambda: world.actor(undone),
        lambda: world.explain(hero, undone),
    ):
        with pytest.raises(KeyError, match="actor 1 was undone by a restore"):
            use()
    old_slash.stop()
    assert new.alive and new_slash.running and not old_slash.running
    copies = pickle.loads(pickle.dumps((undone, new, old_slash, new_slash)))
    assert [a.alive for a in copies[:2]] == [p.running for p in copies[2:]] == [False, True]


def test_another_worlds_actors_are_not_ours():
    world = sc.World()
    shared = world.spawn(FRAMES)
    twin = copy.deepcopy(world)
    ours, theirs = world.spawn(FRAMES), twin.spawn(FRAMES)
    world.restore(twin.snapshot())
    assert ours.id == theirs.id and shared.alive and not ours.alive


def send_future(world, pipe):
    world.spawn(FRAMES)
    pipe.send(world.snapshot())


@pytest.mark.unsanitised
def test_a_forked_childs_actors_are_not_ours():
    world, context = sc.World(), multiprocessing.get_context("fork")
    shared = world.spawn(FRAMES)
    here, there = context.Pipe()
    child = context.Process(target=send_future, args=(world, there))
    child.start()
    there.close()
    ours = world.spawn(FRAMES)
    world.restore(here.recv())
    child.join()
    assert len(world) == 2 and shared.alive and not ours.alive


def test_art_is_shared_and_outlives_the_worlds_interest_in_it():
    world, art = sc.World(), frame(7)
    hero, watch = world.spawn(art), weakref.ref(art)
    snapshot = world.snapshot()
    del art
    blank = sc.Image.from_array(np.zeros((1, 1, 4), np.uint8))
    many = sc.Frame(blank)
    for _ in range(6):  # Enough new art that the world lets go of the old.
        hero.frame = sc.FrameSet([many] * 2000)
    world.restore(snapshot)
    assert hero.frame is watch()
    hero.remove()
    del world, hero, snapshot
    gc.collect()
    assert watch() is None


def test_a_bad_snapshot_changes_nothing():
    world = sc.World()
    world.spawn(WALK)
    with pytest.raises(TypeError, match="snapshot must be a Snapshot, got <World"):
        world.restore(sc.World())
    assert repr(world.snapshot()) == "<Snapshot of 1 actors>"


def test_a_game_gets_its_owners_defs_and_status_objects_back():
    game, sprites = hcge.Game(), hcge.SpriteSet("set", [hcge.Sprite(FRAMES[0].image)])
    foes = game.load(hcge.ObjectDef("foes", sprites), "act")
    crab = hcge.GameObject(game, foes[0], 3, 4)
    shown = crab.play(0)
    snapshot = game.snapshot()
    undone = crab.play(0)
    game.status.spawn(FRAMES)
    game.end_act()
    game.restore(snapshot)
    assert game.actor(crab.id) is crab and game.loaded() == (foes,) and not len(game.status)
    assert crab.play(0).id == undone.id and shown.running and not undone.running
    with pytest.raises(ValueError, match="only its own snapshots"):
        hcge.Game().restore(snapshot)
