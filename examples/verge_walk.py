"""A walk round a VERGE map, saved as verge_walk.gif.

With no argument, the map is a small one made here. Or name a .map file, to walk round that.
"""

import sys

import numpy as np
from numpy.typing import NDArray

import spritecore as sc
from spritecore import verge

MAGENTA = (255, 0, 255)
PLAN = """
    ####################
    #..................#
    #..o....o....~~~~..#
    #............~~~~..#
    #....7##F....~~~~..#
    #....####..........#
    #....L##J..o.....o.#
    #..................#
    #..o.......***.....#
    #..........***..o..#
    #..................#
    ####################
"""
ROUTE = [("up", 80), ("right", 125), ("down", 95), ("left", 170), ("up", 40), ("left", 30)]


def village() -> verge.Level:
    y, x = np.mgrid[:16, :16]
    shapes = {".": x < 0, "*": x < 0, "#": x >= 0, "~": x >= 0, "o": np.hypot(x - 7.5, y - 7.5) < 8}
    shapes |= {"7": x + y > 14, "F": x <= y, "L": x >= y, "J": x + y < 16}
    cells = np.array([[list(shapes).index(mark) for mark in line] for line in PLAN.split()])
    noise = np.random.default_rng(0).integers(0, 14, (16, 16, 1))

    def tile(shape: NDArray[np.bool_], colour: tuple[int, int, int]) -> NDArray[np.int64]:
        return np.where(shape[..., None], colour + noise, MAGENTA)

    tiles = [tile(shape, (130, 120, 110)) for shape in shapes.values()]
    tiles[0], tiles[1] = (
        tile(x >= 0, (70, 140, 70)),
        tile((x % 5 == 2) & (y % 6 == 2), (240, 210, 60)),
    )
    tiles[4] = tile(shapes["o"], (20, 85, 45))
    water = len(tiles)
    tiles += [(40, 90, 190) + 30 * ((x + 2 * y + 2 * i) % 8 < 2)[..., None] for i in range(4)]
    ripple = verge.TileAnimation("water", water, water + 3, delay=15, mode=0)
    vsp = verge.Vsp(np.array(tiles), np.array(list(shapes.values())), (ripple,))

    layers = [verge.Layer(0 * cells), verge.Layer(np.where(cells == 3, water, cells))]
    zones = [verge.Zone(), verge.Zone("flowers", chance=255)]
    return verge.Level(verge.MapFile(layers, cells, cells == 1, "1,2,E", zones, start=(5, 9)), vsp)


def person(coat: tuple[int, int, int]) -> verge.Character:
    """Three frames of 16x24: standing, and a stride with each leg. Only the feet collide."""
    images = []
    for lifted in None, 4, 9:
        canvas = sc.Canvas(16, 24)
        canvas.fill((4, 0, 8, 8), (240, 200, 160))
        canvas.fill((2, 8, 12, 10), coat)
        for left in 4, 9:
            canvas.fill((left, 18, 3, 3 if left == lifted else 6), (40, 30, 30))
        images.append(canvas.to_image())
    walks = dict.fromkeys(("up", "down", "left", "right"), "F1W6F0W3F2W6F0W3")
    return verge.Character(images, (2, 16, 12, 8), walks=walks)


def main() -> None:
    level = verge.load_map(sys.argv[1]) if len(sys.argv) > 1 else village()
    x, y = (16 * cell for cell in level.file.start)
    level.player = level.spawn(person((200, 50, 50)), x, y, obstruct=True)
    level.spawn(person((60, 80, 220)), x, y).follow(level.player)
    villager = level.spawn(person((150, 70, 170)), x + 160, y, obstruct=True, obstructable=True)
    villager.wander(delay=20)

    canvas, pictures = sc.Canvas(256, 160), []
    for key, ticks in ROUTE:
        for _ in range(ticks // 5):
            for event in level.tick(5, keys=key):
                print(f"tick {event.time}: {event.zone.name} at tile {event.column}, {event.row}")
            canvas.clear((0, 0, 0, 255))
            level.draw(canvas)
            if key == "left":
                level.draw_overlay(canvas)
            pictures.append(canvas.to_image())
    sc.save_animation("verge_walk.gif", pictures, 50)


if __name__ == "__main__":
    main()
