"""Single calls on a canvas, against the same call in pygame-ce."""

import numpy as np
import pygame
import pytest

import spritecore as sc
from bench.scenes import SCREEN
from bench.screens import Screens, discs, keyed, painted
from spritecore.cli.bench.peer import floored

RED, MIST = (200, 10, 20), (200, 10, 20, 128)


@pytest.fixture
def screens():
    return Screens(discs(32), 1000)


def race_calls(race, screens, case, ours, peer, target, tolerance=0, calls=1):
    assert screens.difference(lambda _: ours(), lambda _: peer()) <= tolerance
    race(case, ours, {"pygame": peer}, target=target, calls=calls, brief=True)


def test_clear(race, screens):
    canvas, screen = screens.canvas, screens.screen
    case = "Clear 1920x1080"
    race_calls(race, screens, case, lambda: canvas.clear(RED), lambda: screen.fill(RED), 2)


@pytest.mark.parametrize(("side", "target"), [(8, 1), (100, 2), (1000, 2)])
def test_fill(race, screens, side, target):
    canvas, screen, box = screens.canvas, screens.screen, (33, 21, side, side)
    case = f"Fill {side}x{side}"
    race_calls(
        race, screens, case, lambda: canvas.fill(box, RED), lambda: screen.fill(RED, box), target
    )


def test_translucent_fill(race, screens):
    canvas, screen = screens.canvas, screens.screen
    mist = pygame.Surface(SCREEN, pygame.SRCALPHA)
    mist.fill(MIST)
    mist = mist.premul_alpha()

    def peer():
        screen.blit(mist, (0, 0), None, pygame.BLEND_PREMULTIPLIED)

    case, box = "Fill 1920x1080, translucent", (0, 0, *SCREEN)
    race_calls(race, screens, case, lambda: canvas.fill(box, MIST), peer, 2, tolerance=2)


@pytest.mark.parametrize(
    ("what", "make", "target"),
    [
        ("a disc of 8 px", lambda: discs(8, 1), 1),
        ("a disc of 32 px", lambda: discs(32, 1), 1),
        ("a disc of 128 px", lambda: discs(128, 1), 2),
        ("a disc of 1,000 px", lambda: discs(1000, 1), 2),
        ("an opaque 1920x1080", lambda: painted(np.ones((1, *SCREEN[::-1]), bool)), 2),
    ],
)
def test_blit(race, screens, what, make, target):
    canvas, screen, frame = screens.canvas, screens.screen, make()[0]
    is_opaque = frame.mask.count() == frame.image.width * frame.image.height
    surface = frame.image.to_surface().convert() if is_opaque else keyed(frame.image)
    places = [(0, 0)] if is_opaque else [(7 * i, 3 * i) for i in range(10)]

    def ours():
        for x, y in places:
            canvas.blit(frame, x, y)

    def peer():
        for place in places:
            screen.blit(surface, place)

    race_calls(race, screens, f"Blit {what}", ours, peer, target, calls=len(places))


@pytest.mark.parametrize("count", [20, 1000])
def test_blit_many(race, screens, count):
    canvas, frames, xy = screens.canvas, screens.frames, screens.places[0][:count]
    surfaces, which = [keyed(frame.image) for frame in frames], screens.which[:count]
    shown = [surfaces[i] for i in which]

    def ours():
        canvas.blit_many(frames, xy, frame=which)

    def peer():
        screens.screen.fblits(zip(shown, floored(xy).tolist(), strict=True))

    race_calls(race, screens, f"blit_many, {count:,} of 32 px", ours, peer, 2 if count > 20 else 1)


def test_to_array(race, screens):
    screens.ours(screens.places[0])
    screens.blitting([keyed(frame.image) for frame in screens.frames])(screens.places[0])

    def peer():
        return pygame.image.tobytes(screens.screen, "RGBA")

    assert screens.canvas.to_array().tobytes() == peer()
    case = "A BGRX canvas of 1920x1080 to RGBA"
    race(case, screens.canvas.to_array, {"pygame": peer}, target=2, brief=True)


def test_a_first_blit(race, screens):
    """Each side prepares its run lengths or groups on the first draw."""
    pixels = discs(64, 1)[0].image.to_array()

    def ours():
        screens.canvas.blit(sc.Image.from_array(pixels), 5, 5)

    def peer():
        screens.screen.blit(pygame.image.frombytes(pixels.tobytes(), (64, 64), "RGBA"), (5, 5))

    race_calls(race, screens, "Blit a new image of 64 px once", ours, peer, 1, tolerance=1)
