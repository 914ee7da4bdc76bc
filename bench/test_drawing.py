"""Worlds drawn against pygame-ce. Where it can, the peer has its surfaces made beforehand."""

import tracemalloc
from functools import cache

import numpy as np
import psutil
import pygame
import pytest

import spritecore as sc
from bench.scenes import SCREEN, best_times, over, race_steps
from bench.screens import GROUND, Screens, discs, keyed, speckled, unkeyed_sprites
from spritecore.cli.bench.peer import floored


@pytest.fixture
def frames(freedoom):
    return unkeyed_sprites(freedoom)


@pytest.fixture
def others(freedoom):
    """A third of Freedoom 1, which nothing was tuned to."""
    return thinned(unkeyed_sprites(freedoom, "freedoom1.wad"))


@cache
def thinned(frames):
    return sc.FrameSet(list(frames)[::3])


def race_screens(race, case, screens, peers, ours=None, tolerance=0, target=2, **options):
    ours = ours or screens.ours
    for name, peer in peers.items():
        assert screens.difference(ours, peer) <= tolerance, name
    places = screens.places[: 1 if len(screens.ids) > 50_000 else 4]
    race_steps(race, f"Draw {case}", places, ours, peers, target=target, **options)


def run_lengths(screens, images=None):
    images = images or [frame.image for frame in screens.frames]
    return {"pygame RLE": screens.blitting([keyed(image) for image in images])}


def translucent(screens, images):
    surfaces = [image.to_surface().convert_alpha() for image in images]
    premultiplied = [surface.premul_alpha() for surface in surfaces]
    return {
        "pygame premultiplied": screens.blitting(premultiplied, pygame.BLEND_PREMULTIPLIED),
        "pygame straight": screens.blitting(surfaces),
    }


def masked(frames, bits):
    return [sc.Image.from_array(frame.image.to_array() & bits) for frame in frames]


@pytest.mark.parametrize(
    ("count", "threads", "target"), [(10_000, None, 3), (10_000, 1, 2), (1000, None, 2)]
)
def test_cutouts(race, frames, count, threads, target):
    screens = Screens(frames, count, threads)
    case = f"{count:,} cut-outs{', 1 thread' if threads else ''}"
    race_screens(race, case, screens, run_lengths(screens), target=target)


def test_translucent(race, frames):
    """pygame does not round to nearest."""
    images = masked(frames, (255, 255, 255, 128))
    screens = Screens([sc.Frame(image) for image in images], 10_000)
    screens.places = screens.places[:1]
    race_screens(race, "10,000 translucent", screens, translucent(screens, images), tolerance=3)


def race_turning(race, case, screens, turn, target, likeness, **options):
    def angles(xy):
        return xy.sum(axis=1) % 360

    def ours(xy):
        screens.world.update(screens.ids, xy=xy, rotation=angles(xy))
        screens.world.draw(screens.canvas)

    def peer(xy):
        for surface, (x, y) in zip(turn((-angles(xy)).tolist()), floored(xy).tolist(), strict=True):
            screens.screen.blit(surface, (x - surface.width // 2, y - surface.height // 2))

    ours(screens.places[0]), peer(screens.places[0])
    # The two sample up to a pixel apart, so compare which pixels they cover.
    covered = (screens.canvas.to_array()[..., :3] != GROUND).any(2)
    theirs = (pygame.surfarray.array3d(screens.screen) != GROUND).any(2).T
    assert (covered & theirs).sum() > likeness * (covered | theirs).sum()
    race_steps(race, case, screens.places[:2], ours, {"pygame": peer}, target=target, **options)


def test_rotated(race, frames):
    screens = Screens([sc.Frame.centred(frame.image) for frame in frames], 1000)
    surfaces = [keyed(frames[i].image, 0) for i in screens.which]

    def turn(angles):
        return map(pygame.transform.rotate, surfaces, angles)

    race_turning(race, "Draw 1,000 at new angles", screens, turn, 5, 0.92)


def test_rotated_smoothly(race, others):
    """The two filters also soften the edges differently."""
    centred = [sc.Frame.centred(frame.image) for frame in others]
    screens = Screens(centred, 300, smooth=True)
    surfaces = [others[i].image.to_surface().convert_alpha() for i in screens.which]

    def turn(angles):
        return map(pygame.transform.rotozoom, surfaces, angles, [1] * len(angles))

    race_turning(race, "Draw 300 at new angles, smoothly", screens, turn, 2, 0.85, brief=True)


def test_scaled(race, others):
    screens = Screens(others, 500, scale=2)
    surfaces = [keyed(others[i].image, 0) for i in screens.which]

    def peer(xy):
        doubled = (pygame.transform.scale_by(surface, 2) for surface in surfaces)
        screens.screen.fblits(zip(doubled, floored(xy).tolist(), strict=True))

    race_screens(race, "500 at twice the size", screens, {"pygame scale_by": peer}, brief=True)


SCENES = {
    "20 of Freedoom 1": lambda frames: (frames, 20, {}),
    "3,000 of Freedoom 1": lambda frames: (frames, 3000, {}),
    "100 on 320x240": lambda frames: (frames, 100, {"size": (320, 240)}),
    "1,000 icons on 320x240": lambda _: (discs(32), 1000, {"size": (320, 240)}),
    "10,000 on 3840x2160": lambda frames: (frames, 10_000, {"size": (3840, 2160)}),
    "2,000 in one row": lambda frames: (frames, 2000, {"spread": (SCREEN[0], 1)}),
    "2,000 in one column": lambda frames: (frames, 2000, {"spread": (1, SCREEN[1])}),
    "2,000 in one cluster": lambda frames: (frames, 2000, {"spread": (100, 100)}),
    "10,000 bullets of 8 px": lambda _: (discs(8), 10_000, {}),
    "200,000 bullets of 8 px": lambda _: (discs(8), 200_000, {}),
    "10 bosses of 1,000 px": lambda _: (discs(1000, 3), 10, {"spread": (900, 80)}),
    "300 noisy masks": lambda _: (speckled(0.5), 300, {}),
    "2,000 nearly empty masks": lambda _: (speckled(0.01), 2000, {}),
}


@pytest.mark.parametrize("name", SCENES)
def test_scene(race, others, name):
    frames, count, options = SCENES[name](others)
    screens = Screens(frames, count, **options)
    target = 2 if count != 20 else 1  # Too little work to hide the cost of the calls.
    race_screens(race, name, screens, run_lengths(screens), target=target, brief=True)


def test_flipped(race, others):
    screens = Screens([sc.Frame(f.image, flipped_offset=(0, 0)) for f in others], 1000, flip_x=True)
    flipped = [frame.image.flip(x=True) for frame in others]
    race_screens(race, "1,000 flipped", screens, run_lengths(screens, flipped), brief=True)


def test_tinted(race, others):
    screens = Screens(others, 1000, tint=(255, 255, 0))
    peers = run_lengths(screens, masked(others, (255, 255, 0, 255)))
    race_screens(race, "1,000 tinted", screens, peers, brief=True)


def test_faded(race, others):
    screens = Screens(others, 1000, opacity=128 / 255)
    peers = translucent(screens, masked(others, (255, 255, 255, 128)))
    race_screens(race, "1,000 at half opacity", screens, peers, tolerance=3, brief=True)


def test_palette_swapped(race, others):
    palette = sc.Palette(np.random.RandomState(5).randint(0, 255, (256, 3)))
    screens = Screens(others, 1000, palette=palette)
    peers = run_lengths(screens, [frame.image.with_palette(palette) for frame in others])
    race_screens(race, "1,000 with another palette", screens, peers, brief=True)


def test_new_depths_each_frame(race, others):
    screens = Screens(others, 3000)
    surfaces = np.fromiter((keyed(frame.image) for frame in others), object)[screens.which]

    def ours(xy):
        screens.world.update(screens.ids, xy=xy, z=xy[:, 1])
        screens.world.draw(screens.canvas)

    def peer(xy):
        order = xy[:, 1].argsort()
        screens.screen.fblits(zip(surfaces[order], floored(xy[order]).tolist(), strict=True))

    race_screens(race, "3,000 sorted anew by z", screens, {"pygame RLE": peer}, ours, brief=True)


def test_mostly_off_screen(race, others):
    """Nothing moves, so that the time is all drawing."""
    screens = Screens(others, 1_000_000, spread=(45_000, 45_000))
    surfaces = np.fromiter((keyed(frame.image) for frame in others), object)[screens.which]
    corners = floored(screens.places[0])
    x, y = corners.T.copy()

    def ours(_):
        screens.world.draw(screens.canvas)

    def peer(_):
        near = np.flatnonzero((x < SCREEN[0]) & (y < SCREEN[1]))
        screens.screen.fblits(zip(surfaces[near], corners[near].tolist(), strict=True))

    peers = {"NumPy, pygame RLE": peer}
    race_screens(race, "1,000 of 1,000,000 actors", screens, peers, ours, brief=True)


def stepping(frames, count, threads, **options):
    screens = Screens(frames, count, threads, **options)
    return over(screens.places, screens.ours)


@pytest.mark.parametrize(
    ("count", "options", "least"),
    [(10_000, {}, 1.6), (3000, {"opacity": 0.5}, 1.6), (1000, {"rotation": 30}, 1.6)]
    # Two runs of the same code differ by a few percent.
    + [(count, {}, 0.95) for count in (5, 20, 60, 200)],
)
def test_two_threads(note, frames, count, options, least):
    steps = (stepping(frames, count, threads, **options) for threads in (1, 2))
    one, two = best_times(*steps, seconds=0.2 if least > 1 else 0.03)
    case = " with ".join([f"Draw {count:,}", *options])
    note(f"{case}: two threads give {one / two:.2f}x (at least {least})")
    assert one / two >= least


@pytest.mark.parametrize(
    ("name", "count", "options"),
    [
        ("all on screen", 10_000, {}),
        ("translucent", 300, {"opacity": 0.5}),
        ("mostly off screen", 100_000, {"spread": (45_000, 45_000)}),
        ("on 320x240", 10_000, {"size": (320, 240)}),
    ],
)
def test_cost_follows_the_number_of_actors(note, others, name, count, options):
    steps, sizes = [], []
    for actors in (count, 10 * count):
        screens = Screens(others, actors, 1, **options)
        steps.append(lambda screens=screens: screens.world.draw(screens.canvas))
        tracemalloc.start()
        steps[-1]()
        sizes.append(tracemalloc.get_traced_memory()[0])
        tracemalloc.stop()
    few, many = best_times(*steps)
    time, memory = many / few, sizes[1] / sizes[0]
    note(f"10x the actors drawn, {name}: {time:.1f}x the time, {memory:.1f}x memory (at most 13)")
    assert max(time, memory) <= 13


def test_drawing_new_images_does_not_grow(note):
    """Packed pixels lie outside Python's heap, so this asks the system."""
    pixels, canvas, sizes = discs(64, 1)[0].image.to_array(), sc.Canvas(320, 240), []
    for tick in range(11_001):
        canvas.blit_many(sc.Frame(sc.Image.from_array(pixels)), [(tick % 300, 9)], flip_x=tick & 1)
        if tick % 1000 == 0:
            sizes.append(psutil.Process().memory_info().rss)
    growth = (sizes[-1] - sizes[1]) >> 10
    note(f"10,000 frames that each draw a new image of 16 kB add {growth} kB (at most 4,096)")
    assert growth <= 4096
