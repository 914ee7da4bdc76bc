import pytest

import spritecore as sc
from spritecore import hud, overlay, sheets, verge
from tests.cli.builders import RED, colours_in, shown


def test_an_animation_keeps_its_places_and_times(run, hero):
    run("render", "hero.sprites", "-a", "JAB", "--view=-128,-128,256,256", "-o", "jab.gif")
    movie = sheets.load("jab.gif")
    assert (movie.durations, movie.mode) == ((3, 6, 12), "once")
    for frame, index in zip(movie.frames, (1, 0, 1), strict=True):
        assert frame.mask == shown(hero[index]).mask()


def test_a_still(run, hero):
    run("render", "hero.sprites", "-a", "jab", "--at", 3, "--zoom", 2, "-o", "a.png")
    assert sc.Image.open("a.png").mask().count() == 4 * 36 and RED[:3] in colours_in("a.png")
    run("render", "hero.sprites", "--at", 6, "--overlay", "--background", "Gray", "-o", "b.png")
    assert {overlay.COLOURS["attack"], (128, 128, 128)} <= colours_in("b.png")


def test_a_hud_script(run, mod):
    run("render", mod, "--ticks", 10)
    expected = hud.preview("Blink", hud.load("mod"), 10)
    for frame, picture in zip(sheets.load("Blink-render.gif").frames, expected, strict=True):
        assert shown(frame) == shown(sc.Frame(picture))
    run("render", "mod", "-a", "Blink", "--at", 3, "-o", "late.png")
    assert sc.Image.open("late.png") == expected[3] != expected[0]


def test_doom(run, refusal, game):
    assert "3 pictures of 9x8" in run("render", "game.wad", "-a", "troo:aba")
    assert "no sprite has the prefix 'CYBR'" in refusal("render", "game.wad", "-a", "CYBR")


@pytest.mark.filterwarnings("ignore:.*not found")
def test_a_map(run, data):
    path = data / "verge/sully/testmap.map"
    run("render", path, "--view", "32,16,64,48", "--at", 30, "-o", "map.png")
    level, canvas = verge.load_map(path), sc.Canvas(64, 48)
    level.tick(30)
    level.draw(canvas, (32, 16))
    assert sc.Image.open("map.png") == canvas.to_image()
    out = run("render", path, "--view", "0,0,32,32", "--ticks", 9, "--overlay")
    assert "testmap-render.gif: 3 pictures" in out
    if sc.backend() == "native":
        assert "VERGE map" in run("inspect", path)
