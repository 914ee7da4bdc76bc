import numpy as np
import pygame
import pytest

import spritecore as sc
from spritecore import hud

SIZE = (1920, 1080)


def cycle(*durations, setup="", each=""):
    steps = [f"{each}\nSetIcon ( {d}` ~ImageIcon:{n % 8} )" for n, d in enumerate(durations)]
    head = f"EnableCI4\nSetTileSize ( .IconSize:32x32 )\n{setup}\nLoop"
    return hud.parse("\n".join([head, *steps, "Restart", "End"]))


MIXED = [
    cycle(60),
    cycle(8, 8),
    cycle(60, 4, 4, 4, 4, 4),
    cycle(2, 2, 2, 2, each="SetScale ( 0.75 )"),
    cycle(3, 3, 3, each="AddTexelOffsetX ( 1 )\nSetAlpha ( 80 )"),
    cycle(1, 2, each="RandomDelay ( 2 9 )"),
    cycle(4, setup="SetSizesFixedScale ( .IconSize:16x16 .IconSize:32x32 )"),
    cycle(24, 2, each="PlaySound ( 3F1 )"),
]


def icons():
    """Eight round 32x32 CI4 icons."""
    y, x = np.mgrid[:32, :32] - 15.5
    indices = np.where(np.hypot(x, y) < 15, 1 + (np.hypot(x, y) + x // 4).astype(int) % 15, 0)
    palettes = np.random.default_rng(0).integers(1, 256, (8, 16, 3))
    return {str(n): sc.Image.from_indexed(indices, palettes[n], key=0) for n in range(8)}


def crowd(scripts, count):
    """Elements out of step with each other, so that no pattern helps the branch predictor."""
    random = np.random.default_rng(0)
    screen = hud.Hud(hud.Library(icons()))
    xy = random.integers(0, SIZE, (count, 2))
    chosen = random.integers(0, len(scripts), count)
    ids = screen.spawn_many(scripts, xy, script=chosen)
    starts = random.integers(0, 24, count)
    for tick in range(24):
        for number, script in enumerate(scripts):
            screen.play(ids[(starts == tick) & (chosen == number)], script)
        screen.tick()
    return screen


@pytest.mark.parametrize(
    ("name", "scripts"),
    [
        ("two icons of 8 ticks", [cycle(8, 8)]),
        ("eight kinds of script", MIXED),
        ("a new icon every tick", [cycle(*[1] * n) for n in range(1, 9)]),
    ],
)
def test_tick(race, name, scripts):
    screen = crowd(scripts, 100_000)
    case = f"Tick, each of 100,000: {name}"
    race(case, lambda: screen.tick(24), budget=10e-9, calls=24 * 100_000)


def test_a_screenful(race):
    screen, canvas = crowd(MIXED, 20), sc.Canvas(*SIZE)
    element = next(iter(screen))
    race("Tick 20 elements", screen.tick)
    race("Draw 20 elements", lambda: screen.draw(canvas))
    race("Move one element", lambda: setattr(element, "x", 5))
    race("Spawn and remove one element", lambda: screen.spawn(MIXED[1], 5, 5).remove())


def surface_of(image):
    return pygame.image.frombytes(image.to_array().tobytes(), image.size, "RGBA")


@pytest.mark.parametrize("count", [1000, 10_000])
def test_draw(race, count):
    """The peer is handed each element's image and place, and only draws."""
    screen, canvas = crowd([cycle(*[4] * 8)], count), sc.Canvas(*SIZE)
    target, sprites = pygame.Surface(SIZE, depth=32), {}
    for name, image in icons().items():
        sprites[name] = pygame.Surface(image.size, depth=32)
        sprites[name].blit(surface_of(image))
        sprites[name].set_colorkey((0, 0, 0), pygame.RLEACCEL)
    batch = [(sprites[e.image], tuple(e.rect())[:2]) for e in screen]
    screen.draw(canvas)
    target.fblits(batch)
    assert canvas.to_array()[..., :3].tobytes() == pygame.image.tobytes(target, "RGB")
    peers = {"pygame-ce fblits, RLE": lambda: target.fblits(batch)}
    race(f"Draw {count:,} elements", lambda: screen.draw(canvas), peers, target=2)


def test_draw_filtered(race):
    """The two filters round differently, so the pictures are compared on average."""
    screen = crowd([cycle(60, setup="SetFlags ( 808000 )")], 1000)
    screen.update(screen.ids, rotation=np.random.default_rng(1).uniform(0, 360, 1000))
    canvas, target = sc.Canvas(*SIZE), pygame.Surface(SIZE, depth=32)
    canvas.clear((0, 0, 0))
    icon, poses = surface_of(icons()["0"]), [(e.xy, -e.rotation) for e in screen]

    def rotozoom():
        for centre, angle in poses:
            turned = pygame.transform.rotozoom(icon, angle, 1)
            target.blit(turned, turned.get_rect(center=centre))

    screen.draw(canvas)
    rotozoom()
    ours, theirs = canvas.to_array()[..., :3], pygame.surfarray.array3d(target).swapaxes(0, 1)
    assert ours.mean() == pytest.approx(theirs.mean(), rel=0.05)
    assert (ours.any(axis=2) == theirs.any(axis=2)).mean() > 0.95
    peers = {"pygame-ce rotozoom": rotozoom}
    race("Draw 1,000 rotated, filtered elements", lambda: screen.draw(canvas), peers, target=2)
