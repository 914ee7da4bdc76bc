"""A thousand coin hunts, stepped at once as for reinforcement learning. Writes many_worlds.png."""

import numba
import numpy as np
from numpy.typing import NDArray

import spritecore as sc
from spritecore import jit

COUNT, COINS, SIDE = 1024, 12, 96
HUNTER, COIN = 1, 2


def disc(radius: int, colour: tuple[int, int, int]) -> sc.Frame:
    y, x = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    inside = (x * x + y * y <= radius * radius + radius)[..., None]
    return sc.Frame.centred(sc.Image.from_array(inside * np.array([*colour, 255], np.uint8)))


def steer(
    terrain: sc.Terrain,
    xy: NDArray[np.float64],
    layer: NDArray[np.uint32],
    out: NDArray[np.float64],
) -> None:
    """Head each hunter for the nearest coin that no wall hides."""
    for world in range(len(xy)):
        x, y, nearest = xy[world, 0, 0], xy[world, 0, 1], np.inf
        for coin in range(1, COINS + 1):
            dx, dy = xy[world, coin, 0] - x, xy[world, coin, 1] - y
            distance = max(np.hypot(dx, dy), 1.0)
            is_better = layer[world, coin] and distance < nearest
            if is_better and not jit.sweep(terrain, (x - 5, y - 5, 11, 11), dx, dy).hit:
                nearest = distance
                out[world, 0, 0], out[world, 0, 1] = 2 * dx / distance, 2 * dy / distance


def main() -> None:
    solid = np.zeros((SIDE, SIDE), bool)
    solid[44:52, 24:72] = True
    walls = sc.Terrain.from_array(solid, outside="solid")
    frames = [disc(5, (80, 200, 255)), disc(2, (255, 210, 60))]
    worlds = jit.Worlds(frames, COUNT, 1 + COINS, terrain=walls, blocked_layers=HUNTER)
    worlds.frame, worlds.layer = [0] + COINS * [1], [HUNTER] + COINS * [COIN]
    rng = np.random.default_rng(0)
    worlds.xy = rng.uniform((6, 6), (SIDE - 6, 38), (COUNT, 1 + COINS, 2))
    worlds.xy[:, ::2, 1] += 52

    policy = numba.njit(steer)
    for _ in range(60):
        policy(walls, worlds.xy, worlds.layer, worlds.velocity)
        worlds.layer[worlds.step().layers & HUNTER != 0] = 0
    print(f"coins taken in each world: {(worlds.layer == 0).sum() / COUNT:.1f} of {COINS}")

    views = np.empty((COUNT, SIDE, SIDE, 4), np.uint8)
    views[:] = np.where(solid[..., None], (120, 120, 140, 255), (20, 22, 34, 255))
    worlds.draw(SIDE, SIDE, background=None, out=views)
    tiles = np.pad(views[:32], [(0, 0), (1, 1), (1, 1), (0, 0)], constant_values=255)
    sheet = np.vstack([np.hstack(list(row)) for row in np.split(tiles, 4)])
    sc.Image.from_array(sheet).save("many_worlds.png")


if __name__ == "__main__":
    main()
