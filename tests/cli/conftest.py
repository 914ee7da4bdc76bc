from pathlib import Path

import pytest

import spritecore as sc
from spritecore import doom, hcge
from spritecore.cli import main
from tests.cli.builders import BLUE, RED, SCRIPT, wedge


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def run(folder, capsys):
    """Run a command that must end with a status, and return what it printed."""

    def run(*words, status=0):
        assert main([str(word) for word in words]) == status
        return capsys.readouterr().out

    return run


@pytest.fixture
def refusal(folder, capsys):
    """Run a command that must fail and leave no file behind, and return its one line."""

    def refusal(*words):
        before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
        try:
            assert main([str(word) for word in words]) == 1
        except SystemExit as exit:
            assert exit.code == 2
        assert {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()} == before
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return refusal


@pytest.fixture
def hero(folder):
    sprites = hcge.SpriteSet("hero")
    sprites.add(hcge.Sprite(wedge(RED), (-4, -8), hurt=[(-2, -6, 2, -1)], hotspots=[(1, -3)]))
    attack = [(3, -5, 9, -2), sc.Box(0, 0, 2, 2, "low")]
    sprites.add(
        hcge.Sprite(
            wedge(BLUE, 5, 6),
            (-1, -6),
            main_bounds=(0, -4, 3, -1),
            attack=attack,
            hotspots=[(2, 2)],
        )
    )
    sprites.set_animation("walk_left", [0, 1], 6)
    sprites.set_animation("jab", [1, 0, 1], [3, 6, 12], "once")
    hcge.SpriteFile([sprites]).save("hero.sprites")
    return sprites


@pytest.fixture
def mod(folder):
    for part in "assets", "hudscripts":
        Path("mod/image", part).mkdir(parents=True)
    entries = "".join(f'<Image name="{name}" fmt="RGBA-32"/>' for name in ("red", "blue"))
    Path("mod/image/ImageAssets.xml").write_text(f"<ImageAssets>{entries}</ImageAssets>")
    wedge(RED).save("mod/image/assets/red.png")
    wedge(BLUE).save("mod/image/assets/blue.png")
    (script := Path("mod/image/hudscripts/Blink.hs")).write_text(SCRIPT)
    return script


@pytest.fixture
def game(folder):
    colours = doom.Colours(bytes([0, 0, 0, 255, 0, 0, 0, 0, 255]).ljust(768, b"\0"))
    lumps = {"TROOA0": sc.Frame(wedge(RED), (-4, -8)), "TROOB0": sc.Frame(wedge(BLUE), (-3, -8))}
    doom.save_wad("game.wad", lumps, colours=colours)
    doom.save_wad("mod.wad", {"POSSA1": lumps["TROOB0"]}, palette=colours.palette())
    return lumps
