"""Files, and the command line. Decoding is Pillow's or zlib's, so the rows time what we add to it.

Where no package reads a format, the baseline is the bare decoding, and we may take twice as long.
"""

import json
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import PIL.Image
import pygame
import pytest

import spritecore as sc
from bench.values import data_folder, plain, race_code
from spritecore import cli, doom, sheets, verge


@pytest.fixture(scope="module")
def data():
    return data_folder()


def decoded(path):
    return np.asarray(PIL.Image.open(path).convert("RGBA"))


@pytest.mark.parametrize("side", [64, 1000])
def test_png(race, freedoom, tmp_path, side):
    """All sides wait on zlib, so the target is 1."""
    monster = doom.load(freedoom / "freedoom1.wad").lumps["BOSSA1"].image
    monster.to_pil().resize((side, side)).save(path := tmp_path / "monster.png")
    names = {"sc": sc, "pygame": pygame, "decoded": decoded, "path": path}
    peers = {"pygame": "pygame.image.load(path)", "Pillow": "decoded(path)"}
    race_code(race, f"Open a PNG of {side}x{side}", names, "sc.Image.open(path)", peers, 1)


@pytest.mark.parametrize(
    "name", ["flixel-texturepacker/test-trim-rotation", "peachy/man", "peachy/countAndColours"]
)
def test_sheet(race, data, name):
    path = data / "sheets" / f"{name}.json"

    def bare():
        whole, pictures = PIL.Image.open(path.with_suffix(".png")).convert("RGBA"), []
        frames = json.loads(path.read_bytes())["frames"]
        for frame in frames.values() if isinstance(frames, dict) else frames:
            x, y, w, h = (frame["frame"][key] for key in "xywh")
            part = whole.crop((x, y, x + h, y + w) if frame["rotated"] else (x, y, x + w, y + h))
            pictures.append(part.transpose(2) if frame["rotated"] else part)
        return pictures

    for frame, picture in zip(sheets.load(path).frames, bare(), strict=True):
        assert np.array_equal(plain(frame.image), plain(picture))
    peers = {"json, and Pillow's crop": bare}
    race(f"Load the sheet {path.stem}", lambda: sheets.load(path), peers, target=0.5, brief=True)


def test_grid(race):
    rgba = np.random.default_rng(0).integers(0, 256, (512, 512, 4), np.uint8)
    image, cells = sc.Image.from_array(rgba), (16 * np.argwhere(np.ones((32, 32)))).tolist()
    surface = image.to_surface()

    def theirs():
        return [surface.subsurface(x, y, 16, 16).copy() for y, x in cells]

    assert sheets.grid(image, (16, 16))[33].image == sc.Image.from_surface(theirs()[33])
    case = "Cut a sheet into 1,024 frames"
    race(case, lambda: sheets.grid(image, (16, 16)), {"pygame": theirs}, target=1, brief=True)


def test_doom_folder(race, data):
    folder = data / "doom" / "nukeptile"

    def ours():
        return [frame.image for frame in doom.load(folder, strict=False).lumps.values()]

    def bare():
        return [decoded(path) for path in sorted(folder.glob("sprites/*.png"))]

    for image, picture in zip(ours(), bare(), strict=True):
        assert np.array_equal(plain(image), plain(picture))
    race("Doom: load a folder of PNGs", ours, {"Pillow": bare}, target=0.5, brief=True)


def test_verge_map(race, data):
    path = data / "verge" / "sully" / "CastleHeckStart.map"
    level = verge.load_map(path)
    grids = [level.vsp.tiles, level.vsp.obstructions, *(each.tiles for each in level.file.layers)]
    blocks = [zlib.compress(grid.tobytes()) for grid in grids]
    peers = {"zlib, on its tiles and layers": lambda: list(map(zlib.decompress, blocks))}
    race("VERGE: load a map", lambda: verge.load_map(path), peers, target=0.5, brief=True)


COMMANDS = {
    "check {wad}": 0.02,
    "inspect {wad} --no-sheet": 0.03,
    "inspect {data}/sheets/peachy/man.json -o {out}.png --force": 0.05,
    "render {data}/verge/sully/testmap.map -o {out}.png --force": 0.1,
    "render {wad} -a TROO:ABCD:3 -o {out}.gif --force": 0.02,
    "convert {wad} {out}.sprites --only TROO* --force": 0.05,
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("command", COMMANDS)
def test_command(race, freedoom, data, tmp_path, command):
    places = {"wad": freedoom / "freedoom1.wad", "data": data, "out": tmp_path / "out"}
    words = [word.format(**places) for word in command.split()]
    assert cli.main(words) == 0
    case = f"spritecore {words[0]} {Path(words[1]).name}, once started"
    race(case, lambda: cli.main(words), budget=COMMANDS[command], brief=True)


def test_start_up(race, monkeypatch, tmp_path):
    """With bytecode cached, as an installed package has it."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path))

    def python(*words):
        return lambda: subprocess.run([sys.executable, *words], check=True, capture_output=True)

    peers = {"Python with NumPy alone": python("-c", "import numpy")}
    race("spritecore --help", python("-m", "spritecore", "--help"), peers, target=0.5, brief=True)
