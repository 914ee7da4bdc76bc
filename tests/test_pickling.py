"""Pickles cross between backends and processes. Run as a script, this file is the other end."""

import multiprocessing
import os
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from operator import methodcaller
from pathlib import Path

import numpy as np
import pytest

import spritecore as sc
from tests.safety.things import Things


def scene(count=30):
    """One of everything."""
    rng = np.random.RandomState(0)
    palette = sc.Palette(rng.randint(256, size=(4, 4)))
    image = sc.Image.from_indexed(rng.randint(4, size=(7, 9)), palette, key=0)
    box = sc.Box(0, 0, 4, 4, {"damage": 3})
    frame = sc.Frame(image, (-2, -1), boxes={"claw": [box], "shell": [box]}, hotspots=[(1, 1)])
    frames = sc.FrameSet([frame, sc.Frame(image.flip(x=True))])
    walk, world = sc.Animation(frames, [2, 3], "pingpong"), sc.World(threads=2)
    world.spawn_many(walk, rng.uniform(0, 5 * count**0.5, (count, 2)), rotation=rng.rand(count))
    hero = world.spawn(frame, 9, 9, palette=sc.Palette(rng.randint(256, size=(4, 3))))
    terrain, contacts = sc.Terrain.from_array(rng.rand(20, 20) < 0.1), sc.Contacts()
    mask, canvas = image.mask(), sc.Canvas(30, 30)
    world.draw(canvas)
    things = [palette, image, box, frame, frames, walk, world, hero, hero.play(walk), terrain]
    things += [contacts, contacts.update(world.pairs()), mask, canvas, world.snapshot()]
    things += [sc.Obstacles(world, terrain), world.box_hits("claw", "shell"), world.last_query]
    things += [sc.Mover(terrain), sc.Touch(1), max(sc.TileFlip), sc.FormatError(), sc.LimitError()]
    things += [tiles := sc.TileSet([image]), sc.TileLayer(tiles, [[0]]), world.explain(0, hero)]
    return {type(thing).__name__: thing for thing in things}


def use(things):
    world, canvas = things["World"], things["Canvas"]
    things["Actor"].x += 3
    things["Playback"].seek(2)
    world.draw(canvas)
    before = world.pairs()
    world.restore(things["Snapshot"])
    world.advance(2)
    things["TileLayer"].draw(canvas)
    arrays = before, canvas.pixels, world.box_hits("claw", "shell").pairs
    arrays += things["Contacts"].update(before).began, things["Terrain"].to_array()
    return [
        *(array.tolist() for array in arrays),
        *(things[name] for name in ("Palette", "Image", "Box", "Animation", "Mask")),
        str(things["Explanation"]),
        things["Obstacles"].blocked((0, 0, 3, 3)),
        things["Actor"].xy,
    ]


def test_the_scene_has_every_public_class():
    classes = {name for name in sc.__all__ if isinstance(getattr(sc, name), type)}
    assert classes <= set(scene())


def ask_the_other_backend(things, *options):
    other = "python" if sc.backend() == "native" else "native"
    reply = subprocess.run(
        [sys.executable, "-m", "tests.test_pickling", *options],
        input=pickle.dumps(things),
        cwd=Path(__file__).parents[1],
        stdout=subprocess.PIPE,
        env=os.environ | {"SPRITECORE_BACKEND": other},
        check=True,
    )
    backend, *answer = pickle.loads(reply.stdout)
    assert backend == other
    return answer


def test_there_and_back_through_the_other_backend():
    result, theirs = ask_the_other_backend(scene())
    assert result == use(scene()) == use(theirs)


def test_every_system_through_the_other_backend(tmp_path):
    things = Things(tmp_path)
    expected = things.make_all().state()
    theirs_seen, theirs = ask_the_other_backend(things, "systems")
    assert theirs.state() == expected
    for name, seen in theirs_seen.items():  # Compiled, plain attributes are properties too.
        shared = seen.keys() & expected[name].keys()
        assert {key: seen[key] for key in shared} == {key: expected[name][key] for key in shared}


@pytest.mark.parametrize("method", [pytest.param("fork", marks=pytest.mark.unsanitised), "spawn"])
def test_worlds_in_a_process_pool(method):
    world = scene(1500 if sc.backend() == "native" else 30)["World"]
    expected = world.pairs()  # Starts the worker threads, which a fork must survive.
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as pool:
        for pairs in pool.map(methodcaller("pairs"), [world] * 3, timeout=60):
            assert np.array_equal(pairs, expected)
        returned = pool.submit(partial(sc.World.snapshot, world)).result(60)
    world.remove(world.ids)
    world.restore(returned)
    assert np.array_equal(world.pairs(), expected)


if __name__ == "__main__":
    given = pickle.load(sys.stdin.buffer)
    answer = (
        (given.state(), Things(given.folder).make_all()) if sys.argv[1:] else (use(given), scene())
    )
    pickle.dump((sc.backend(), *answer), sys.stdout.buffer)
