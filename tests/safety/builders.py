"""Ordinary objects, for the tests that misuse them."""

import numpy as np

import spritecore as sc
from spritecore import hud
from tests.hud.scripts import script

IS_NATIVE = sc.backend() == "native"
BLINK = script("H; Loop; A1; PlaySound(1); B2; Restart")


def square(side, alpha=255, **options):
    return sc.Frame(sc.Image.from_array(np.full((side, side, 4), (200, 90, 9, alpha))), **options)


def crowd(count, spread=40, threads=2, **properties):
    world = sc.World(threads)
    frames = [
        square(side, boxes={"attack": [(0, 0, 3, 3)], "hurt": [(1, 1, 4, 4)]}) for side in (4, 6)
    ]
    xy = np.random.RandomState(0).uniform(0, spread, (count, 2))
    world.spawn_many(sc.Animation(frames, 2), xy, **properties)
    return world


def hud_of(count, spread=40, threads=2, **properties):
    library = hud.Library()
    for name, side in ("A", 16), ("B", 8):
        library.add_image(name, square(side).image)
    screen = hud.Hud(library, threads=threads)
    screen.spawn_many(BLINK, np.random.RandomState(0).uniform(0, spread, (count, 2)), **properties)
    return screen


def floor_of(width, height=32, **options):
    """Open air above a floor 8 pixels thick."""
    solid = np.zeros((height, width), bool)
    solid[-8:] = True
    return sc.Terrain.from_array(solid, **options)


def picture_of(scene, size=(48, 48)):
    canvas = sc.Canvas(*size)
    scene.draw(canvas)
    return canvas.to_array().tobytes()
