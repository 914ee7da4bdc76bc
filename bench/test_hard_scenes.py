"""Pairs in hard scenes: against peers, and as actors, frames and threads are added."""

import os
import subprocess
import sys
import tracemalloc
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import numpy as np
import pygame
import pytest

import spritecore as sc
from bench.crowds import CROWDS, crowd, frames_of, monsters, speckles, still_crowd
from bench.peers import Bands, Sweep, last_apart
from bench.scenes import best_times, over, race_steps, same_pairs, time_of
from spritecore.cli.bench import peer as pygame_peer
from spritecore.cli.bench.peer import banded_sweep, floored, masks_of, touching
from spritecore.cli.bench.scenes import Scene, sizes_of

TESTS = {"bounds": "Box pairs", "pixel": "Pixel pairs"}
each_test = pytest.mark.parametrize("test", TESTS)


def race_crowd(race, name, scene, ours=None, target=2):
    """Against the fastest of some broad phases, after checking them all."""
    ours, xy = ours or scene.start(), scene.places[-1]
    room = 2 * len(replace(scene, test="bounds").start()(xy)) + 1000
    sweeps = {"Numba": Sweep(room), "Numba bands": Bands(room), "NumPy": banded_sweep}
    if name.startswith("one huge"):
        sweeps = {peer: last_apart(sweep) for peer, sweep in sweeps.items()}
    masks = " + pygame" * (scene.test == "pixel")
    peers = {peer + masks: pygame_peer.start(scene, sweep) for peer, sweep in sweeps.items()}
    for peer in peers.values():
        assert same_pairs(ours(xy), peer(xy))
    best = min(peers, key=lambda peer: time_of(lambda: peers[peer](xy)))
    case = f"{TESTS[scene.test]}, {name}, {len(xy):,}"
    race_steps(race, case, scene.places, ours, {best: peers[best]}, target=target, brief=True)


@each_test
@pytest.mark.parametrize("name", CROWDS)
def test_crowd(race, freedoom, name, test):
    race_crowd(race, name, replace(CROWDS[name](monsters(freedoom), 10_000), test=test))


@each_test
@pytest.mark.parametrize(("count", "target"), [(20, 1), (1000, 2)])
def test_small_crowd(race, freedoom, count, target, test):
    """With 20 actors, both sides are mostly Python's call overhead."""
    race_crowd(
        race, "Freedoom 1", replace(crowd(monsters(freedoom), count), test=test), target=target
    )


@each_test
def test_a_million(note, freedoom, test):
    """The peer takes up to a second, so it is timed once."""
    scene = replace(crowd(monsters(freedoom), 1_000_000), test=test)
    ours, peer, xy = scene.start(), pygame_peer.start(scene, Bands(3_000_000)), scene.places[0]
    pygame_peer.start(crowd(scene.frames, 20), Bands(1000))(xy[:20])  # Loads Numba's code.
    answers = []
    peer_seconds = time_of(lambda: answers.append(peer(xy)))
    assert same_pairs(ours(xy), answers[0])
    (seconds,) = best_times(lambda: ours(xy))
    ratio = peer_seconds / seconds
    note(f"{TESTS[test]}, 1,000,000: {seconds * 1e3:.1f} ms, {ratio:.1f}x Numba bands (at least 2)")
    assert ratio >= 2


def start_still(scene, threads=None):
    world = sc.World(threads)
    movers = world.spawn_many(scene.frames, scene.places[0], frame=scene.which)[::100]

    def step(xy):
        world.update(movers, xy=xy[::100])
        return world.pairs(scene.test)

    return step


@each_test
def test_mostly_still(race, freedoom, test):
    scene = replace(still_crowd(monsters(freedoom), 10_000), test=test)
    race_crowd(race, "99% still", scene, ours=start_still(scene))


def start_churn(scene, threads=None):
    """Each step replaces a tenth of the actors, from all over the table, and moves the rest."""
    world, count = sc.World(threads), len(scene.which) // 10
    world.spawn_many(scene.frames, scene.places[0], frame=scene.which)

    def step(xy):
        world.remove(world.ids[::10])
        world.update(world.ids, xy=xy[:-count])
        world.spawn_many(scene.frames, xy[-count:], frame=scene.which[:count])
        return world.pairs(scene.test)

    return step


@each_test
def test_spawning_and_removal(race, freedoom, test):
    scene = replace(crowd(monsters(freedoom), 10_000), test=test)
    ours, sweep, stays = start_churn(scene), Bands(100_000), np.arange(10_000) % 10 > 0
    sizes, masks = sizes_of(scene.frames), masks_of(scene.frames)
    ids, which = np.arange(10_000), scene.which

    def peer(xy):
        nonlocal ids, which
        ids = np.concatenate([ids.compress(stays), ids[-1] + np.arange(1, 1001)])
        which = np.concatenate([which.compress(stays), scene.which[:1000]])
        corners = floored(xy)
        pairs = sweep(corners, sizes.take(which, axis=0))
        return ids.take(touching(pairs, corners, masks.take(which)) if test == "pixel" else pairs)

    for xy in scene.places * 4:
        assert same_pairs(ours(xy), peer(xy))
    case, name = f"{TESTS[test]}, a tenth respawned, 10,000", " + pygame" * (test == "pixel")
    race_steps(race, case, scene.places, ours, {f"Numba bands{name}": peer}, target=2, brief=True)


def start_turning(scene, threads=None):
    world = sc.World(threads)
    ids = world.spawn_many(scene.frames, scene.places[0], frame=scene.which)
    angles = {key: 10.0 * turns + 1 for key, turns in turns_of(scene).items()}

    def step(xy):
        world.update(ids, xy=xy, rotation=angles[id(xy)])
        return world.pairs(scene.test)

    return step


def turns_of(scene):
    """For each arrangement, every actor's angle in steps of ten degrees."""
    return {id(xy): xy[:, 0].astype(np.intp) % 36 for xy in scene.places}


def turned_ahead(frames, test):
    """The offset, size and pygame mask of each frame at each angle, from our own drawing."""
    boxes, masks, world = [], [], sc.World()
    for frame in frames:
        for turn in range(36):
            actor = world.spawn(frames_of([frame.mask.to_array()])[0], rotation=10 * turn + 1)
            box = actor.bounds
            canvas = sc.Canvas(box.width, box.height)
            world.draw(canvas, (box.x, box.y))
            mask = sc.Mask.from_array(canvas.to_array()[..., 3])
            part = mask.bounds() if test == "pixel" else sc.Box(0, 0, *mask.size)
            boxes.append((box.x + part.x, box.y + part.y, part.width, part.height))
            masks.append(pygame.mask.from_surface(mask.crop(part).to_image().to_surface()))
            actor.remove()
    return np.array(boxes, np.int32), np.fromiter(masks, object)


@each_test
def test_every_actor_turning(race, freedoom, test):
    """The peer looks up masks that were turned beforehand, since turning them is far slower."""
    scene = replace(crowd(sc.FrameSet(list(monsters(freedoom))[::16]), 10_000), test=test)
    ours, sweep = start_turning(scene), Bands(100_000)
    (boxes, masks), turns = turned_ahead(scene.frames, test), turns_of(scene)

    def peer(xy):
        looks = 36 * scene.which + turns[id(xy)]
        own = boxes.take(looks, axis=0)
        corners = floored(xy) + own[:, :2] + 256
        pairs = sweep(corners, np.ascontiguousarray(own[:, 2:]))
        return touching(pairs, corners, masks.take(looks)) if test == "pixel" else pairs

    assert same_pairs(ours(scene.places[0]), peer(scene.places[0]))
    case, peers = f"{TESTS[test]}, all turning, 10,000", {"Numba bands, 36 ready turns": peer}
    race_steps(race, case, scene.places, ours, peers, target=2, brief=True)


def start_under_a_giant(scene, threads=None):
    """One small mask is scaled to cover the scene."""
    world, scale = sc.World(threads), round(len(scene.which) ** 0.5)
    ids = world.spawn_many(scene.frames, scene.places[0], frame=scene.which)
    world.spawn(speckles(0.1, 58, 256)[0], scale=scale)

    def step(xy):
        world.update(ids, xy=xy)
        return world.pairs(scene.test)

    return step


@each_test
def test_one_huge_scaled_actor(race, freedoom, test):
    """The peer has the mask ready at full size."""
    scene = replace(crowd(monsters(freedoom), 1024), test=test)
    solid = speckles(0.1, 58, 256)[0].mask.to_array().repeat(32, axis=0).repeat(32, axis=1)
    step, frames = start_under_a_giant(scene), sc.FrameSet([*scene.frames, *frames_of([solid])])
    places = [np.r_[xy, [[0, 0]]] for xy in scene.places]
    with_giant = Scene(frames, np.r_[scene.which, len(scene.frames)], places, test)
    race_crowd(race, "one huge scaled actor", with_giant, ours=lambda xy: step(xy[:-1]))


STARTS = {
    "99% still": start_still,
    "a tenth respawned": start_churn,
    "all turning": start_turning,
    "one huge scaled actor": start_under_a_giant,
}


def started(name, frames, count, test, threads):
    """A scene's places and its step."""
    scene = replace(
        (CROWDS | {"99% still": still_crowd}).get(name, crowd)(frames, count), test=test
    )
    return scene.places, STARTS[name](scene, threads) if name in STARTS else scene.start(threads)


def growth_of(name, frames, count, test):
    """How time and memory grow from `count` actors to ten times as many, on one thread."""
    steps, sizes, peaks = [], [], []
    for actors in (count, 10 * count):
        tracemalloc.start()
        places, step = started(name, frames, actors, test, 1)
        results = [len(step(xy)) for xy in places]
        peaks.append(tracemalloc.get_traced_memory()[0] - sum(xy.nbytes for xy in places))
        tracemalloc.stop()
        steps.append(over(places, step))
        sizes.append((len(places), len(places[0]) + np.mean(results)))
    rounds, work = np.transpose(sizes)
    seconds = best_times(*steps, seconds=0.02) / rounds
    # A crowd's edge is thinner than its middle, so results can grow by a little more than ten.
    scale = min(10 * work[0] / work[1], 1)
    return scale * seconds[1] / seconds[0], scale * peaks[1] / peaks[0]


@pytest.mark.parametrize(
    ("name", "count"), [*((name, 10_000) for name in CROWDS | STARTS), ("Freedoom 1", 100_000)]
)
def test_cost_follows_the_number_of_actors(note, freedoom, name, count):
    boxes, pixels = (growth_of(name, monsters(freedoom), count, test) for test in TESTS)
    memory = max(boxes[1], pixels[1])
    note(
        f"10 x {count:,}, {name}: box pairs take {boxes[0]:.1f}x, pixel pairs {pixels[0]:.1f}x,"
        f" memory {memory:.1f}x (at most 13)"
    )
    assert max(boxes[0], pixels[0], memory) <= 13


def test_a_steady_run_does_not_grow(note, freedoom):
    frames, world, rng = monsters(freedoom), sc.World(), np.random.RandomState(10)
    animations = cycle([sc.Animation(list(frames)[i : i + 4], 3, "once") for i in range(50)])
    places, held = cycle(rng.uniform(0, 600, (7, 100, 2))), []
    world.spawn_many(frames, next(places))
    tracemalloc.start()
    for tick in range(11_001):
        xy = next(places)
        world.remove(world.ids[tick % 5 :: 20])
        world.spawn_many(next(animations), xy[:5], rotation=tick)
        world.update(world.ids, xy=xy)
        world.advance(1), world.pairs(), world.box_hits("bounds", "bounds"), world.pick_many(xy)
        if tick % 1000 == 0:
            held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    growth = held[-1] - held[1]
    note(f"10,000 frames of spawning, moving and searching add {growth} bytes (at most 4,096)")
    assert growth <= 4096


@pytest.mark.parametrize(
    ("name", "count", "test", "least"),
    [("Freedoom 1", 100_000, "pixel", 1.6), ("all turning", 10_000, "pixel", 1.6)]
    # Two runs of the same code differ by a few percent.
    + [("Freedoom 1", count, test, 0.95) for count in (20, 300, 1000, 5000) for test in TESTS],
)
def test_two_threads(note, freedoom, name, count, test, least):
    steps = (over(*started(name, monsters(freedoom), count, test, threads)) for threads in (1, 2))
    one, two = best_times(*steps, seconds=0.2 if least > 1 else 0.03)
    note(f"{TESTS[test]}, {name}, {count:,}: two threads give {one / two:.2f}x (at least {least})")
    assert one / two >= least


def test_with_simd_off(note, freedoom):
    command = [sys.executable, "-m", "bench.without_simd", freedoom]
    settings = os.environ | {"SPRITECORE_SIMD": "0", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    lines = subprocess.check_output(command, cwd=Path(__file__).parents[1], env=settings, text=True)
    races = (line.split(" ", 1) for line in lines.splitlines())
    ranked = sorted((float(ratio), case) for ratio, case in races)
    note(f"With SIMD off, the closest of {len(ranked)} collision races (at least 1x):")
    for ratio, case in ranked[:3]:
        note(f"    {case}: {ratio:.1f}x")
    assert ranked[0][0] >= 1


def test_import(note):
    code = "import time, numpy; t = time.time(); import spritecore; print(time.time() - t)"
    seconds = min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5))
    note(f"import spritecore adds {seconds * 1e3:.0f} ms to NumPy's import (at most 50)")
    assert seconds < 0.05
