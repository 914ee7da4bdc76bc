import numpy as np
import pygame
import pytest

import spritecore as sc
from bench.scenes import SCREEN, race_steps, sprites
from spritecore.cli.bench.peer import floored
from spritecore.cli.bench.scenes import arrangements

KEY = (255, 0, 255)
GROUND = (30, 40, 50)


class Scene:
    """The same sprites in a world, and ready for pygame. Each side has its own BGRX screen."""

    def __init__(self, frames, count, threads=None, **properties):
        rng = np.random.RandomState(7)
        self.which = rng.randint(len(frames), size=count)
        self.places = arrangements(rng, count, 0, np.subtract(SCREEN, 50))[:4]
        self.world = sc.World(threads)
        self.ids = self.world.spawn_many(frames, self.places[0], frame=self.which, **properties)
        self.screen = pygame.display.set_mode(SCREEN)
        self.screen.fill(GROUND)
        self.canvas = sc.Canvas.wrap(np.empty((*SCREEN[::-1], 4), np.uint8), "BGRX")
        self.canvas.clear(GROUND)

    def ours(self, xy):
        self.world.update(self.ids, xy=xy)
        self.world.draw(self.canvas)

    def blitting(self, surfaces, flags=0):
        shown = [surfaces[i] for i in self.which]
        return lambda xy: self.screen.fblits(zip(shown, floored(xy).tolist(), strict=True), flags)

    def differences(self):
        theirs = pygame.surfarray.array3d(self.screen).swapaxes(0, 1)
        return np.abs(self.canvas.to_array()[..., :3].astype(int) - theirs).max(axis=2)


def keyed(image, flags=pygame.RLEACCEL):
    surface = pygame.Surface(image.size).convert()
    surface.fill(KEY)
    surface.blit(image.to_surface())
    surface.set_colorkey(KEY, flags)
    return surface


@pytest.fixture
def frames(freedoom):
    """Without the few sprites that use the peer's key colour."""
    return sc.FrameSet(
        f for f in sprites(freedoom) if not (f.image.to_array() == (*KEY, 255)).all(2).any()
    )


@pytest.mark.parametrize(
    ("count", "threads", "target"), [(10_000, None, 3), (10_000, 1, 2), (1000, None, 2)]
)
def test_cutouts(race, frames, count, threads, target):
    scene = Scene(frames, count, threads)
    peer = scene.blitting([keyed(frame.image) for frame in frames])
    scene.ours(scene.places[0]), peer(scene.places[0])
    assert not scene.differences().any()
    case = f"Draw {count:,} cut-outs{', 1 thread' if threads else ''}"
    race_steps(race, case, scene.places, scene.ours, {"pygame RLE": peer}, target=target)


def test_translucent(race, frames):
    images = [
        sc.Image.from_array(frame.image.to_array() & (255, 255, 255, 128)) for frame in frames
    ]
    scene = Scene([sc.Frame(image) for image in images], 10_000)
    surfaces = [image.to_surface().convert_alpha() for image in images]
    peers = {
        "pygame premultiplied": scene.blitting(
            [s.premul_alpha() for s in surfaces], pygame.BLEND_PREMULTIPLIED
        ),
        "pygame straight": scene.blitting(surfaces),
    }
    for peer in peers.values():
        scene.canvas.clear(GROUND), scene.screen.fill(GROUND)
        scene.ours(scene.places[0]), peer(scene.places[0])
        assert scene.differences().max() <= 3  # pygame does not round to nearest.
    race_steps(race, "Draw 10,000 translucent", scene.places[:1], scene.ours, peers, target=2)


def test_rotated(race, frames):
    scene = Scene([sc.Frame.centred(frame.image) for frame in frames], 1000)
    surfaces = [keyed(frames[i].image, 0) for i in scene.which]
    rotate = pygame.transform.rotate

    def angles(xy):
        return xy.sum(axis=1) % 360

    def ours(xy):
        scene.world.update(scene.ids, xy=xy, rotation=angles(xy))
        scene.world.draw(scene.canvas)

    def peer(xy):
        turned = map(rotate, surfaces, (-angles(xy)).tolist())
        for surface, (x, y) in zip(turned, floored(xy).tolist(), strict=True):
            scene.screen.blit(surface, (x - surface.width // 2, y - surface.height // 2))

    ours(scene.places[0]), peer(scene.places[0])
    # The two sample up to a pixel apart, so compare which pixels they cover.
    covered = (scene.canvas.to_array()[..., :3] != GROUND).any(2)
    theirs = (pygame.surfarray.array3d(scene.screen) != GROUND).any(2).T
    assert (covered & theirs).sum() > 0.92 * (covered | theirs).sum()
    race_steps(race, "Draw 1,000 at new angles", scene.places[:2], ours, {"pygame": peer}, target=5)
