from pathlib import Path

import pytest

from spritecore import hud, overlay
from spritecore.cli import contact_sheet
from tests.cli.builders import RED, colours_in


def test_boxes_hotspots_and_masks_are_drawn(run, hero):
    out = run("inspect", "hero.sprites")
    assert "hurt (1)" in out and "attack (2)" in out
    assert "jab (3 frames, once)" in out and "Wrote hero-contact.png" in out
    colours = colours_in("hero-contact.png")
    assert {overlay.COLOURS["attack"], contact_sheet.HOTSPOT, RED[:3]} <= colours
    assert any(red > 200 and green < 20 and blue > 200 for red, green, blue in colours)
    assert "hero-contact-2.png" in run("inspect", "hero.sprites")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("sheets/peachy/man.json", "WalkDown (2 frames, loop)"),
        ("sheets/peachy/man.png", "frames:     1: man"),
        ("verge/verge3/darin.chr", "hotspot:    (0, 16, 16, 16)"),
        ("verge/sully/sully.mak", "VERGE character"),
        ("verge/sully/HAHN01.VSP", "VERGE tile set"),
        ("doom/miniwad.wad", "sprites:    138: PISF"),
        ("hud/eldexterr+ttyd64", "Star Rod mod"),
    ],
)
def test_real_files(run, data, folder, name, words):
    assert words in run("inspect", data / name, "--no-sheet")
    assert not list(folder.iterdir())


def test_a_mod_shows_only_its_own_lumps(run, refusal, game):
    assert "--iwad" in refusal("inspect", "mod.wad")
    out = run("inspect", "mod.wad", "--iwad", "./game.wad")
    assert "frames:     1: POSSA1" in out and "problems" in out


def test_hud_scripts_as_text_and_as_words(run, mod):
    assert "2: red, blue" in run("inspect", mod)
    Path("blink.bin").write_bytes(hud.assemble(hud.load_script(mod), images={"red": 8, "blue": 16}))
    assert "00000008, 00000010" in run("inspect", "blink.bin", "--raw", "hud")
    assert "1: Blink" in run("inspect", "mod")


def test_a_long_sheet_says_what_it_left_out(run, hero, monkeypatch):
    monkeypatch.setattr(contact_sheet, "MOST_FRAMES", 1)
    assert "with the first 1 frames" in run("inspect", "hero.sprites")
