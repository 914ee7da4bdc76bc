"""Small stand-ins for the files that the manual assumes its reader has."""

import json
import shutil
from pathlib import Path

import numpy as np

import spritecore as sc
from spritecore import doom
from tests.verge import builders

GREYS = doom.Colours(np.arange(256, dtype=np.uint8).repeat(3).tobytes())
SPINNER = "SetTileSize ( .IconSize:8x8 )\nLoop\nSetRGBA ( 2 ~ImageRGBA:dot )\nRestart\nEnd\n"


def wedge(width=8, height=8):
    return sc.Image.from_indexed(200 * np.tri(height, width, dtype=int), GREYS.palette(), key=0)


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def write_doom():
    frame = sc.Frame(wedge(), (-4, -8))
    names = [f"TROO{f}{r}" for f in "ABCD" for r in ("1", f"2{f}8", f"3{f}7", f"4{f}6", "5")]
    doom.save_wad("freedoom2.wad", dict.fromkeys(names, frame), colours=GREYS)
    doom.save_wad("monsters.wad", {"POSSA0": frame})
    write("more-sprites/sprites/TROOA1.png", doom.encode_png(frame))
    Path(shutil.make_archive("monsters", "zip", "more-sprites")).rename("monsters.pk3")


def write_verge():
    for folder in "", "maps/":
        write(f"{folder}town.map", builders.map_bytes())
        write(f"{folder}t.vsp", builders.vsp_bytes())
    Path("res/chrs").mkdir(parents=True)
    for name in "res/A.chr", "res/chrs/hero.chr":
        builders.character().save(name)


def write_hud():
    images = '<ImageAssets><Image name="dot" fmt="RGBA-32"/></ImageAssets>'
    write("my-mod/image/ImageAssets.xml", images)
    write("my-mod/image/assets/dot.png", wedge()._repr_png_())
    for name in "HeartPiece", "Spinner":
        write(f"my-mod/image/hudscripts/{name}.hs", SPINNER)
    write("Spinner.hs", SPINNER)


def write_all():
    for name, size in {"hero": (16, 8), "icon": (8, 8), "walk": (64, 48)}.items():
        wedge(*size).save(f"{name}.png")
    frames = [{"frame": {"x": x, "y": 0, "w": 8, "h": 8}} for x in (0, 8)]
    tags = [{"name": "punch", "from": 0, "to": 1}]
    write("hero.json", json.dumps({"frames": frames, "meta": {"frameTags": tags}}))
    write("game.py", "import spritecore as sc\nsc.Mask.full(70, 3).hit(65, 2)\n")
    write_doom()
    write_verge()
    write_hud()
