import io
import os
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import PIL.Image
import pytest

import spritecore as sc

os.environ["SDL_VIDEODRIVER"] = "dummy"
pygame = pytest.importorskip("pygame")

RGBA = np.random.RandomState(0).randint(256, size=(9, 13, 4)).astype(np.uint8)
CUTOUT = sc.Image.from_array(np.dstack([RGBA[..., :3], (RGBA[..., 3] > 99) * 255]))
RGB_MASKS, BGR_MASKS = (0xFF, 0xFF00, 0xFF0000), (0xFF0000, 0xFF00, 0xFF)


@pytest.fixture(autouse=True)
def screen():
    pygame.display.init()
    yield pygame.display.set_mode((40, 30))
    pygame.quit()


def colours(surface):
    width, height = surface.get_size()
    return np.array([[surface.get_at((x, y)) for x in range(width)] for y in range(height)])


def noise(kind):
    source = pygame.image.frombytes(RGBA.tobytes(), (13, 9), "RGBA")
    if kind == "argb":
        return pygame.image.frombuffer(RGBA.tobytes(), (13, 9), "ARGB")
    if kind == "ragged":
        rows = np.pad(RGBA.reshape(9, -1), [(0, 0), (0, 3)])
        return pygame.image.frombuffer(rows.tobytes(), (13, 9), "RGBA", rows.shape[1])
    if kind == "part":
        return source.convert_alpha().subsurface(2, 1, 7, 5)
    if kind == 8:
        surface = pygame.image.frombytes(RGBA[..., 0].tobytes(), (13, 9), "P")
        surface.set_palette([(i, 255 - i, i // 2) for i in range(256)])
        return surface
    return source if kind == "rgba" else source.convert(kind)


@pytest.mark.parametrize("alpha", [0, 0xFF000000])
@pytest.mark.parametrize("masks", [RGB_MASKS, BGR_MASKS])
def test_drawing_equals_pygames_own_blit(masks, alpha):
    ours, theirs = (
        pygame.Surface((30, 20), pygame.SRCALPHA * bool(alpha), 32, (*masks, alpha)) for _ in "ab"
    )
    parts = [surface.subsurface(3, 2, 20, 15) for surface in (ours, theirs)]
    for part in parts:
        part.fill((10, 20, 30))
        part.set_clip(1, 0, 17, 12)
    world = sc.World()
    for place in (-2, -3), (9, 6):
        world.spawn(sc.Frame(CUTOUT), *place)
        parts[1].blit(CUTOUT.to_surface(), place)
    world.draw(sc.Canvas.from_surface(parts[0]))
    assert not ours.get_locked()
    assert np.array_equal(colours(ours), colours(theirs))


def test_a_with_block_gives_the_screen_back(screen):
    with sc.Canvas.from_surface(screen) as canvas:
        canvas.clear((1, 2, 3))
        canvas.blit_many(sc.Frame(CUTOUT), [(20, 20)])
        assert screen.get_locked()
    screen.blit(CUTOUT.to_surface(), (10, 10))
    canvas.clip = 0, 0, 40, 30
    canvas.clear((9, 9, 9))
    canvas.blit_many(sc.Frame(CUTOUT), [(0, 0)])
    assert screen.get_at((0, 0)) == (1, 2, 3, 255) and canvas.to_array().shape == (0, 0, 4)


@pytest.mark.parametrize("is_keyed", [False, True])
@pytest.mark.parametrize("kind", ["rgba", "argb", "ragged", "part", 32, 24, 16, 8])
def test_images_and_masks_from_each_kind_of_surface(kind, is_keyed):
    surface = noise(kind)
    expected = colours(surface)
    if is_keyed:
        surface.set_colorkey(surface.get_at((3, 2)), pygame.RLEACCEL)
        pygame.Surface((20, 20)).blit(surface)
        expected[(expected == expected[2, 3]).all(axis=2), 3] = 0
    image = sc.Image.from_surface(surface)
    shown = expected[..., 3] > 0
    assert np.array_equal(image.to_array()[..., 3], expected[..., 3])
    # SDL widens 5 bits to 8 in two ways.
    assert abs(image.to_array() - expected.astype(int))[shown].max() <= (kind == 16)
    assert (image.palette is not None) == (kind == 8)
    assert np.array_equal(sc.Mask.from_surface(surface, 50).to_array(), expected[..., 3] >= 50)
    if not is_keyed or isinstance(kind, int):
        assert sc.Mask.from_surface(surface).count() == pygame.mask.from_surface(surface).count()
    assert not surface.get_locked()


@pytest.mark.parametrize("rows", [9, 1, 0])
def test_round_trip(rows):
    image = sc.Image.from_array(RGBA[:rows])
    surface = image.to_surface()
    assert sc.Image.from_surface(surface) == image == sc.Canvas.from_surface(surface).to_image()
    assert sc.Mask.from_surface(surface) == image.mask()


@pytest.mark.parametrize("is_part", [False, True])
@pytest.mark.parametrize("free", [pygame.quit, lambda: pygame.display.set_mode((20, 10))])
def test_a_canvas_on_a_screen_that_is_gone_raises(screen, free, is_part):
    canvas = sc.Canvas.from_surface(screen.subsurface((1, 1, 9, 9)) if is_part else screen)
    world, layer = sc.World(), sc.TileLayer([CUTOUT], [[0]])
    free()
    for use in (
        canvas.clear,
        canvas.to_array,
        lambda: canvas.pixels,
        lambda: canvas.blit(CUTOUT),
        lambda: canvas.fill((0, 0, 9, 9), (1, 2, 3)),
        lambda: world.draw(canvas),
        lambda: layer.draw(canvas),
    ):
        with pytest.raises(ValueError, match="closed or resized"):
            use()
    canvas.release()
    assert canvas.to_array().size == 0


def test_a_large_part_of_a_surface_and_a_subclass_that_misstates_its_size():
    class Zoomed(pygame.Surface):
        _pixels_address = 8

        def get_size(self):
            return 9000, 9000

    side = 40 if sc.backend() == "python" else 400
    rgba = np.random.RandomState(1).randint(256, size=(side, side + 3, 4)).astype(np.uint8)
    part = sc.Image.from_array(rgba).to_surface().subsurface(2, 1, side, side - 1)
    assert np.array_equal(sc.Image.from_surface(part).to_array(), rgba[1:, 2:-1])
    assert np.array_equal(sc.Mask.from_surface(part).to_array(), rgba[1:, 2:-1, 3] >= 128)
    assert not part.get_locked()
    assert sc.Mask.from_surface(Zoomed((3, 2), 0, 32)) == sc.Mask.full(3, 2)


def test_bad_surfaces():
    with pytest.raises(ValueError, match=r"got 24-bit (BGR|RGB): use its convert\(32\)"):
        sc.Canvas.from_surface(noise(24))
    for kind in sc.Canvas, sc.Image, sc.Mask:
        with pytest.raises(TypeError, match=r"must be a pygame\.Surface, got 'hero\.png'"):
            kind.from_surface("hero.png")


def test_pygame_is_not_imported_until_it_is_used():
    code = "import sys, spritecore.cli; assert 'pygame' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_what_jupyter_shows():
    canvas = sc.Canvas(13, 9)
    canvas.blit(CUTOUT)
    solid = CUTOUT.mask().to_array()
    for thing in CUTOUT, sc.Frame(CUTOUT), canvas:
        shown = np.array(PIL.Image.open(io.BytesIO(thing._repr_png_())))
        assert np.array_equal(shown[solid], CUTOUT.to_array()[solid])
        assert not shown[~solid, 3].any()
    shown = np.array(PIL.Image.open(io.BytesIO(CUTOUT.mask()._repr_png_())))
    assert np.array_equal(shown, np.dstack([solid * 255] * 3 + [np.full((9, 13), 255)]))
    assert sc.Canvas(0, 3)._repr_png_() is None


def test_the_example_game_is_played_and_wound_back(screen):
    example = runpy.run_path(os.fspath(Path(__file__).parents[1] / "examples/pygame_meteors.py"))
    pygame.font.init()
    game, screen = example["Game"](), pygame.display.set_mode((640, 480))
    start = game.ship.x
    for key in pygame.K_LEFT, pygame.K_SPACE, pygame.K_ESCAPE:
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))
    example["play"](game, screen)
    assert game.ship.x == start - 5 and len(game.on(example["SHOT"])) == 1
    assert screen.get_at(tuple(map(int, game.ship.xy))) == pygame.Color("#40b0ff")

    game.world.spawn(game.rocks, game.ship.x, game.ship.y - 90, layer=example["METEOR"], frame=3)
    game.world.spawn_many(game.rocks, [(game.ship.x, game.ship.y - 20)] * 3, layer=4, frame=0)
    game.world.update(game.on(example["SHOT"]), xy=(game.ship.x, game.ship.y - 80))
    game.step(set())
    assert game.tally[1:] == (1, 0) and not game.ship.alive
    game.step({pygame.K_r})
    assert game.tally[1:] == (0, 3) and game.ship.x == start - 5
