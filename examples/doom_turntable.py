"""Turn a Doom monster through all its angles, and write doom_turntable.gif and .png.

    python doom_turntable.py [IWAD [MOD ...]] [--thing TROO]

With no files it uses Freedoom if that is installed, and otherwise makes a monster of its own.
"""

import argparse
from itertools import product
from pathlib import Path

import numpy as np

import spritecore as sc
from spritecore import doom

FREEDOOM = Path("/usr/share/games/doom/freedoom2.wad")
GROUND = (70, 78, 104)


def model(rotation: int, stride: float) -> sc.Frame:
    """A monster of balls, each with its place (forward, left, up), radius and colour."""
    balls = [((0.0, 0, 30), 19, (205, 70, 60)), ((-19.0, 0, 22), 5, (150, 45, 45))]
    for side in (-1, 1):
        balls.append(((stride * side, 9 * side, 7), 7, (150, 45, 45)))
        balls.append(((0, 12 * side, 48), 4, (240, 220, 170)))
        balls.append(((14, 7 * side, 35), 6, (255, 255, 255)))
        balls.append(((19, 7 * side, 35), 3, (20, 20, 30)))
    up, right = np.mgrid[55.5:0:-1, -27.5:28]
    rgba, nearest = np.zeros((56, 56, 4)), np.full((56, 56), -99.0)
    for (forward, left, height), radius, colour in balls:
        centre = complex(forward, left) * np.exp(-1j * np.pi / 4 * (rotation - 1))
        bulge = np.sqrt(np.maximum(radius**2 - (right - centre.imag) ** 2 - (up - height) ** 2, 0))
        shown = (bulge > 0) & (centre.real + bulge > nearest)
        nearest[shown] = centre.real + bulge[shown]
        rgba[shown, :3] = np.outer(0.4 + 0.6 * bulge[shown] / radius, colour)
        rgba[shown, 3] = 255
    return sc.Frame(sc.Image.from_array(rgba.astype(np.uint8)), (-28, -56))


def own_wad(prefix: str) -> Path:
    strides = zip("ABCD", (-7, 0, 7, 0), strict=True)
    lumps = {
        f"{prefix}{letter}{rotation}": model(rotation, stride)
        for (letter, stride), rotation in product(strides, range(1, 9))
    }
    doom.save_wad("doom_turntable.wad", lumps, png=True)
    return Path("doom_turntable.wad")


parser = argparse.ArgumentParser(description="Turn a Doom monster through all its angles.")
parser.add_argument("files", nargs="*", type=Path, help="the IWAD, then any mods")
parser.add_argument("--thing", default="BOSS", help="the sprite's prefix (default: %(default)s)")
options = parser.parse_args()

sprites = doom.load(*options.files or [FREEDOOM if FREEDOOM.exists() else own_wad(options.thing)])
monster = sprites[options.thing]
walk = monster.frame_names[:4]
boxes = [monster.picture(frame, turn).bounds for frame in walk for turn in "192A3B4C5D6E7F8G"]
reach = max(max(-box.left, box.right) for box in boxes) + 6
top, bottom = min(box.top for box in boxes) - 6, max(box.bottom for box in boxes) + 6

# The animation: one actor, told each tic what a viewer to its south sees as it turns on the spot.
world = sc.World()
ids = world.spawn_many(monster.frames, [(3 * reach, -3 * top)], scale=3)
canvas = sc.Canvas(6 * reach, 3 * (bottom - top))
pages = []
for tic in range(32):
    facing = 270 - tic * 360 / 32
    index, flip = monster.choose(walk[tic % len(walk)], facing, (0, 0), viewer=(0, -100))
    world.update(ids, frame=index, flip_x=flip)
    canvas.clear(GROUND)
    world.draw(canvas)
    pages.append(canvas.to_image())
sc.save_animation("doom_turntable.gif", pages, 140)

# The sheet: a row for each frame, and a column for each rotation.
turns = "192A3B4C5D6E7F8G" if monster.angles(walk[0]) == 16 else "12345678"
sheet = sc.Canvas(2 * reach * len(turns), (bottom - top) * len(walk))
sheet.clear(GROUND)
for (row, frame), (column, turn) in product(enumerate(walk), enumerate(turns)):
    sheet.blit(monster.picture(frame, turn), reach * (2 * column + 1), row * (bottom - top) - top)
sheet.save("doom_turntable.png")
print(f"Wrote doom_turntable.gif and doom_turntable.png, of {monster.name}")
