import tracemalloc

import numpy as np
import pygame
import pytest

import spritecore as sc
from bench.peers import Bands, Sweep
from bench.scenes import SCREEN, race_steps, same_pairs, sprites
from spritecore.cli.bench import peer as pygame_peer
from spritecore.cli.bench import scenes
from spritecore.cli.bench.peer import floored, masks_of
from spritecore.cli.bench.scenes import arrangements, sizes_of


def race_scene(race, case, scene, target):
    masks = " + pygame" * (scene.test == "pixel")
    ours = scene.start()
    peers = {
        f"Numba{masks}": pygame_peer.start(scene, Sweep(10 * len(scene.which))),
        f"Numba bands{masks}": pygame_peer.start(scene, Bands(10 * len(scene.which))),
        f"NumPy{masks}": pygame_peer.start(scene),
    }
    for peer in peers.values():
        assert same_pairs(ours(scene.places[-1]), peer(scene.places[-1]))
    race_steps(race, case, scene.places, ours, peers, target=target)


def stepping(world, query):
    ids = world.ids

    def step(xy):
        world.update(ids, xy=xy)
        return query()

    return step


@pytest.mark.parametrize("count", [1000, 10_000, 100_000])
def test_pixel_pairs(race, freedoom, count):
    race_scene(race, f"Pixel pairs, {count:,}", scenes.pixels(sprites(freedoom), count), 10)


@pytest.mark.parametrize("count", [1000, 10_000, 100_000])
def test_box_pairs(race, freedoom, count):
    race_scene(race, f"Box pairs, {count:,}", scenes.bounds(sprites(freedoom), count), 6)


def test_small_scene(race, freedoom):
    rng, frames, world = np.random.RandomState(1), sprites(freedoom), sc.World()
    which, places = rng.randint(len(frames), size=20), arrangements(rng, 20)
    world.spawn_many(frames, places[0], frame=which)
    masks, rects = (
        masks_of(frames)[which].tolist(),
        [pygame.Rect(0, 0, *size) for size in sizes_of(frames)[which].tolist()],
    )
    ours = stepping(world, world.pairs)

    def peer(xy):
        for rect, corner in zip(rects, xy.tolist(), strict=True):
            rect.topleft = corner
        return [
            (i, j)
            for i, a in enumerate(rects)
            for j in a.collidelistall(rects)
            if j > i and masks[i].overlap(masks[j], (rects[j].x - a.x, rects[j].y - a.y))
        ]

    assert same_pairs(ours(places[0]), np.array(peer(places[0])))
    race_steps(race, "Pixel pairs, 20", places, ours, {"pygame": peer}, target=1)


def test_bullets(race, freedoom):
    scene = scenes.bullets(sprites(freedoom), 5200)
    race_scene(race, "5,000 bullets against 200 enemies", scene, 10)


def test_one_overlap_call(race, freedoom):
    rng, frames, count = np.random.RandomState(3), sprites(freedoom), 20_000
    first, second = rng.randint(len(frames), size=(2, count))
    sizes = sizes_of(frames)
    dx, dy = rng.randint(1 - sizes[second], sizes[first]).T.tolist()
    own = np.fromiter((frame.mask for frame in frames), object)
    cases, peer_cases = (
        list(zip(masks[first], masks[second], dx, dy, strict=True))
        for masks in (own, masks_of(frames))
    )

    def ours():
        return [a.overlaps(b, x, y) for a, b, x, y in cases]

    def peer():
        return [a.overlap(b, (x, y)) for a, b, x, y in peer_cases]

    assert ours() == [point is not None for point in peer()]
    race("One mask.overlaps call", ours, {"pygame": peer}, calls=count, target=2)


def test_attack_against_hurt(race, freedoom):
    rng, count, world = np.random.RandomState(4), 5000, sc.World()
    # One attack box and one hurt box in each frame.
    boxes = np.concatenate(
        [rng.randint(-30, 10, (64, 2, 2)), rng.randint(10, 40, (64, 2, 2))], axis=2
    )
    frames = [
        frame.replace(boxes={"attack": [attack], "hurt": [hurt]})
        for frame, (attack, hurt) in zip(sprites(freedoom), boxes, strict=False)
    ]
    animations = [sc.Animation([frame, frames[0]], 4) for frame in frames]
    which, places = rng.randint(64, size=(count, 3)), arrangements(rng, count)
    for first, *others in which:
        actor = world.spawn(animations[first])
        for other in others:
            actor.play(animations[other])
    ours = stepping(world, lambda: world.box_hits("attack", "hurt").pairs)
    sweep, boxes = Bands(1_000_000), np.add(boxes, (64, 64, 0, 0)).astype(np.int32)  # None under 0.

    def peer(xy):
        placed = boxes.take(which, axis=0).reshape(count, 6, 4)
        corners = (placed[..., :2] + floored(xy)[:, None]).reshape(-1, 2)
        pairs = sweep(corners, placed[..., 2:].reshape(-1, 2))
        a, b = pairs.compress((pairs[:, 0] ^ pairs[:, 1]) & 1, axis=0).T
        attacker, victim = np.where(a & 1, b, a) // 6, np.where(a & 1, a, b) // 6
        keys = np.sort((attacker * count + victim)[attacker != victim])
        return np.column_stack(np.divmod(keys[np.diff(keys, prepend=-1) != 0], count))

    assert np.array_equal(ours(places[0]), peer(places[0]))
    race_steps(
        race, "Attack against hurt, 5,000 x 3", places[:2], ours, {"NumPy + Numba": peer}, target=6
    )


def test_memory(note, freedoom):
    rng, frames, count = np.random.RandomState(6), sprites(freedoom), 1_000_000
    xy, canvas = rng.uniform(0, 58_000, (count, 2)), sc.Canvas(*SCREEN)
    sc.World().spawn(frames)
    tracemalloc.start()
    world = sc.World()
    world.spawn_many(frames, xy, frame=rng.randint(len(frames), size=count))
    world.pairs("bounds"), world.pairs("pixel"), world.pick(0, 0), world.draw(canvas)
    held = tracemalloc.get_traced_memory()[0] / count
    tracemalloc.stop()
    note(f"Bytes for each of 1,000,000 actors, with all scratch memory: {held:.0f} (at most 256)")
    assert held <= 256
