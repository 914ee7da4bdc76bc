"""The same sprites in a world and in pygame, each side with a BGRX screen of its own."""

from functools import cache

import numpy as np
import pygame

import spritecore as sc
from bench.scenes import SCREEN, sprites
from spritecore.cli.bench.peer import floored
from spritecore.cli.bench.scenes import arrangements

KEY = (255, 0, 255)
GROUND = (30, 40, 50)


class Screens:
    """`spread` is the size of the area that the sprites' corners lie in."""

    def __init__(self, frames, count, threads=None, size=SCREEN, spread=None, **properties):
        rng = np.random.RandomState(7)
        self.frames, self.which = frames, rng.randint(len(frames), size=count)
        self.places = arrangements(rng, count, 0, spread or np.subtract(size, 50))[:4]
        self.world = sc.World(threads)
        self.ids = self.world.spawn_many(frames, self.places[0], frame=self.which, **properties)
        self.screen = pygame.display.set_mode(size)
        self.canvas = sc.Canvas.wrap(np.empty((*size[::-1], 4), np.uint8), "BGRX")
        self.clear()

    def clear(self):
        self.screen.fill(GROUND)
        self.canvas.clear(GROUND)

    def ours(self, xy):
        self.world.update(self.ids, xy=xy)
        self.world.draw(self.canvas)

    def blitting(self, surfaces, flags=0):
        shown = [surfaces[i] for i in self.which]
        return lambda xy: self.screen.fblits(zip(shown, floored(xy).tolist(), strict=True), flags)

    def difference(self, ours, peer):
        """The most that a channel differs by, when both sides draw the first arrangement."""
        self.clear()
        ours(self.places[0]), peer(self.places[0])
        ours, theirs = self.canvas.pixels[..., :3], self.screen.get_view("1")
        theirs = np.asarray(theirs).view(np.uint8).reshape(self.canvas.pixels.shape)[..., :3]
        return (np.maximum(ours, theirs) - np.minimum(ours, theirs)).max()


def keyed(image, flags=pygame.RLEACCEL):
    surface = pygame.Surface(image.size).convert()
    surface.fill(KEY)
    surface.blit(image.to_surface())
    surface.set_colorkey(KEY, flags)
    return surface


@cache
def unkeyed_sprites(freedoom, wad="freedoom2.wad"):
    """Without the few sprites that use the peer's key colour."""
    return sc.FrameSet(
        f for f in sprites(freedoom, wad) if not (f.image.to_array() == (*KEY, 255)).all(2).any()
    )


def painted(solid):
    """Frames of random colours, from (count, height, width) flags."""
    pixels = np.random.RandomState(3).randint(0, 255, (*solid.shape, 4)).astype(np.uint8)
    pixels[..., 3] = 255 * solid
    return sc.FrameSet(sc.Frame(sc.Image.from_array(rgba)) for rgba in pixels)


def discs(side, count=8):
    y, x = np.mgrid[:side, :side] - (side - 1) / 2
    return painted(np.array([np.hypot(x, y) < side / 2] * count))


def speckled(share):
    return painted(np.random.RandomState(4).rand(64, 64, 64) < share)
