"""Ordinary valid files for each target to start from, and the files that those name."""

import json
import struct
import zipfile
from collections.abc import Callable
from io import BytesIO
from pathlib import Path

import numpy as np

import spritecore as sc
from spritecore import doom, hud
from tests.doom.builders import MIRRORED, PLAYPAL, RGB, chunk, dot, picture, pk3, png, post, wad
from tests.verge.builders import block, chr_bytes, map_bytes, vsp_bytes

from .wrappers import DIVIDER, joined, open_blocks, open_png, open_zip

ART = sc.Image.from_indexed(np.arange(16 * 24).reshape(16, 24) % 13, RGB[:16], key=0)
CHR = chr_bytes(block(bytes(range(12))), count=2, walk=b"F0W2 F1W3", custom=[b"note"])
VSP = vsp_bytes()
MAK = """chr_version 5 // A comment
in Art.PNG
out art.chr
frame_w 4
frame_h 3
frames_per_row 3
frame_rows 2
hotspot_x 1
hotspot_y -1
hotspot_w 3
hotspot_h 2
tcolor_r 255
num_custom 1
custom0 note
ul_walk F1W1
""" + "".join(f"{way}_idle {n}\n{way}_walk F{n}W2 F5W10\n" for n, way in enumerate("dulr"))
SCRIPTS = [
    """EnableCI4 % A comment
    SetTileSize ( .IconSize:16x16 )
    Loop
    SetIcon ( 2` ~ImageIcon:ui/coin )
    SetCI ( 1 ~ImageCI:ui/coin_alt )
    Restart""",
    """/% A block %/ UseIA8
    SetCustomSize ( 18 10 )
    SetRGBA ( 1 ~ImageRGBA:glow )
    SetScale ( 1.5 )
    SetAlpha ( 80 )
    SetTexelOffset ( -1 2 )
    AddTexelOffsetX ( 1 )
    AddTexelOffsetY ( 1 )
    RandomDelay ( 1 3 )
    RandomRestart ( 100` 50` )
    Delete""",
    """SetFlags ( 00008800 )
    SetSizesAutoScale ( 1 3 )
    SetCI ( 1 80100000 80100200 )
    ClearFlags ( 800 )
    DisableCI4
    SetSizesFixedScale ( 2 0 )
    SetRotPivotOffset ( 1 -2 )
    SetRGBA ( 1 80100000 )
    PlaySound ( .Sound:Peril )
    SetVariable ( 7 )
    RandomBranch ( Coin 80080A4C )
    End""",
]
INDEX = b"""<?xml version="1.0" encoding="UTF-8"?>
<HudScripts><Item><Script name="Coin" offset="5BE4C"/></Item>
<Global><Script name="Glow"/></Global><Battle/><Menu/></HudScripts>"""
ASSETS = b"""<ImageAssets><!-- A comment -->
<Image name="ui/coin" fmt="CI-4" palcount="2" palette="E2F00"/><Image name="ui/coin_alt" fmt="I-4"/>
<Image name="glow" fmt="IA-8" flip="true" offset="E2E00" w="24" h="16"/></ImageAssets>"""


def png_of(image: sc.Image) -> bytes:
    image.save(stream := BytesIO(), "png")
    return stream.getvalue()


def pictures() -> list[bytes]:
    tall = [post(200, [1, 2]) + post(254, []) + post(10, [3]), b""]
    return [dot(1), picture(tall, 300, -3, 5), doom.encode_picture(sc.Frame(ART))]


def pngs() -> list[bytes]:
    grab = chunk(b"grAb", struct.pack(">2i", 2, -1))
    return [png(before=grab), png(after=grab), doom.encode_png(sc.Frame(ART, (-3, -9)))]


def wads() -> list[bytes]:
    turning = [(f"TROO{end}", dot(number)) for number, end in enumerate(MIRRORED)]
    plain = [(f"POSS{letter}0", data) for letter, data in zip("ABC", pictures(), strict=True)]
    return [
        wad(PLAYPAL, "S_START", *turning, "S_END"),
        wad("SS_START", *plain, ("BAL1A0", pngs()[0]), "SS_END"),
        wad(("COLORMAP", bytes(34 * 256)), "S_START", plain[0], "S_END", ("TESTA0", dot(2))),
    ]


def pk3s() -> list[bytes]:
    members = {"sprites/a/POSSA0.png": pngs()[0], "sprites/possb0.lmp": dot(3), "a.wad": wads()[0]}
    wrapped = {"mod/sprites/VILE^0.lmp": dot(1), "mod/PLAYPAL.pal": PLAYPAL[1]}
    methods = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA
    return [joined(members), joined(wrapped), *(pk3(members, method) for method in methods)]


def verge_files(*files: bytes) -> list[bytes]:
    return [*files, *map(open_blocks, files)]


def chrs() -> list[bytes]:
    deep = chr_bytes(block(bytes(8)), depth=32)
    return verge_files(CHR, deep, chr_bytes(bytes(6), compression=0))


def maps() -> list[bytes]:
    return verge_files(map_bytes(), map_bytes(render=b"E,1,R", parallax=0.5, script=b"PR9W2L9B"))


def binaries() -> list[bytes]:
    images = dict.fromkeys(["ui/coin", "ui/coin_alt", "glow"], (0x80100000, 0x80100200))
    return [hud.assemble(hud.parse(text), images=images, scripts={"Coin": 1}) for text in SCRIPTS]


def sheets() -> list[bytes]:
    box = {"x": 1, "y": 2, "w": 6, "h": 4}
    frame = {"frame": box, "spriteSourceSize": box, "sourceSize": {"w": 9, "h": 8}}
    tag = {"name": "walk", "from": 0, "to": 1, "direction": "pingpong", "repeat": "3"}
    key = {"frame": 0, "bounds": box, "pivot": {"x": 1, "y": 2}}
    slices = [{"name": "hurt", "data": "note", "keys": [key, {"frame": 1, "bounds": box}]}]
    meta = {"image": "art.png", "frameTags": [tag], "slices": slices}
    packed = frame | {"filename": "a", "rotated": True, "pivot": {"x": 0.5, "y": 1}}
    documents = [
        {"frames": {"a": frame | {"duration": 50}, "b": frame}, "meta": meta},
        {"frames": [packed], "animations": {"spin": ["a", "a"]}, "meta": {"image": "Art.png"}},
        {"textures": [{"image": "art.png", "frames": [packed]}] * 2},
    ]
    return [json.dumps(document).encode() for document in documents]


def sprite_files() -> list[bytes]:
    stored = (Path(__file__).parents[1] / "tests/hcge/version1.sprites").read_bytes()
    return [stored, open_zip(stored)]


SEEDS: dict[str, Callable[[], list[bytes]]] = {
    "wad": wads,
    "pk3": pk3s,
    "picture": pictures,
    "grab": lambda: [open_png(data) for data in pngs()],
    "chr": chrs,
    "mak": lambda: [MAK.encode(), f"unpadded\n{MAK}".encode()],
    "vsp": lambda: verge_files(*(vsp_bytes((0, 1, 1, mode)) for mode in range(4))),
    "map": maps,
    "move": lambda: [b"R2 D1 W5 L2 U1 B", b"p s200 ur5 dl-3 f2 z1 t x3 y4 h"],
    "walk": lambda: [b"F0W10F1W10", b"f2 w3 F1 W0 W007"],
    "hs": lambda: [text.encode() for text in SCRIPTS],
    "hud_binary": binaries,
    "hud_xml": lambda: [INDEX + DIVIDER + ASSETS],
    "sheet": sheets,
    "sprite_file": sprite_files,
}
