"""Tile layers on a 1920x1080 screen, against pygame-ce's fblits of the tiles in view."""

import numpy as np
import pygame
import pytest

import spritecore as sc

SCREEN = (1920, 1080)
CAMERA = (1003, 517)


def tile_pixels(kind, side):
    rng = np.random.default_rng(0)
    pixels = rng.integers(0, 255, (256, side, side, 4), np.uint8)
    y, x = np.mgrid[:side, :side] / side
    centres = rng.random((2, 256, 1, 1))
    is_solid = np.hypot(x - centres[0], y - centres[1]) < 0.6
    pixels[..., 3] = 255 * is_solid if kind == "cut-out" else 255
    return pixels


def surface_of(rgba, kind):
    """The fastest form of each kind: plain, or a colour key with run lengths."""
    rgb = np.where(rgba[..., 3:], rgba[..., :3], np.uint8([255, 0, 255]))
    surface = pygame.image.frombytes(rgb.tobytes(), rgb.shape[:2], "RGB").convert()
    if kind == "cut-out":
        surface.set_colorkey((255, 0, 255), pygame.RLEACCEL)
    if kind == "half-clear":
        surface.set_alpha(102)
    return surface


@pytest.mark.parametrize(
    ("kind", "side", "size", "threads"),
    [
        ("opaque", 16, SCREEN, None),
        ("cut-out", 16, SCREEN, None),
        ("half-clear", 16, SCREEN, None),
        ("opaque", 32, SCREEN, None),
        ("opaque", 16, SCREEN, 1),
        ("opaque", 16, (320, 240), None),
        ("cut-out", 16, (320, 240), None),
    ],
)
def test_layer(race, kind, side, size, threads):
    pygame.display.init()
    screen = pygame.display.set_mode(size, depth=32)
    pixels = tile_pixels(kind, side)
    grid = np.random.default_rng(1).integers(0, 256, (1024, 1024))
    opacity = 0.4 if kind == "half-clear" else 1
    layer = sc.TileLayer(map(sc.Image.from_array, pixels), grid, opacity=opacity, threads=threads)
    surfaces = [surface_of(tile, kind) for tile in pixels]
    # The peer's list is made beforehand, as if the camera never moved.
    blits = [
        (surfaces[grid[row, column]], (column * side - CAMERA[0], row * side - CAMERA[1]))
        for row in range(CAMERA[1] // side, (CAMERA[1] + size[1] - 1) // side + 1)
        for column in range(CAMERA[0] // side, (CAMERA[0] + size[0] - 1) // side + 1)
    ]
    canvas = sc.Canvas.wrap(np.zeros((size[1], size[0], 4), np.uint8), "BGRX")
    screen.fill(0)
    screen.fblits(blits)
    layer.draw(canvas, CAMERA)
    theirs = pygame.surfarray.array3d(screen).swapaxes(0, 1).astype(int)
    assert abs(canvas.to_array()[..., :3] - theirs).max() <= (opacity < 1)
    race(
        f"{kind} {side} px tiles on {size[0]}x{size[1]}{', 1 thread' if threads else ''}",
        lambda: layer.draw(canvas, CAMERA),
        {"fblits": lambda: screen.fblits(blits)},
        target=2,
    )


def test_cost_follows_the_screen(race):
    tiles, canvas = (
        sc.TileSet(map(sc.Image.from_array, tile_pixels("opaque", 16))),
        sc.Canvas(*SCREEN),
    )
    grid = np.random.default_rng(1).integers(0, 256, (4096, 4096), np.uint8)
    large, small = sc.TileLayer(tiles, grid), sc.TileLayer(tiles, grid[:128, :192])
    peers = {"the same view of 192 x 128": lambda: small.draw(canvas, CAMERA)}
    race("a layer of 4,096 x 4,096 tiles", lambda: large.draw(canvas, CAMERA), peers, target=0.8)
