"""One step past each limit. Run as a script, this tries them under caps on memory and CPU."""

import ast
import itertools
import json
import os
import re
import resource
import struct
import subprocess
import sys
import time
import zipfile
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import spritecore as sc
from spritecore import director, doom, hcge, hud, limits, n64, sheets, verge
from tests.doom import builders as doom_files
from tests.safety.builders import BLINK, IS_NATIVE, floor_of, square
from tests.verge.builders import character, chr_bytes, level_of, map_bytes

ROOT = Path(__file__).parents[2]
NAMES = [name for name in vars(limits) if name.isupper()]
SPARE_MEMORY = 256 << 20
CPU_SECONDS = 20
DOT = square(1)


def rows(count, *shape):
    """An array that takes no memory."""
    return np.broadcast_to(np.uint8(0), (count, *shape))


def file_of(name, start=b"", size=0):
    """Zeros, which take no room on the disk, pad it to a size."""
    Path(name).write_bytes(start)
    os.truncate(name, max(size, len(start)))
    return name


def zip_of(name, members, claims):
    """An archive whose directory claims other sizes for some members."""
    with zipfile.ZipFile(name, "w") as archive:
        for member, data in members.items():
            archive.writestr(member, data)
        for member, size in claims.items():
            archive.getinfo(member).file_size = size
    return name


def png_claiming(width, height):
    png = doom_files.png()
    return (
        png[:8]
        + doom_files.chunk(b"IHDR", struct.pack(">2I", width, height) + png[24:29])
        + png[33:]
    )


def sheet_of(frames, slices=0, side=1):
    cuts = [{"frame": {"x": i % 9, "y": 0, "w": side, "h": side}} for i in range(frames)]
    key = {"frame": 0, "bounds": cuts[0]["frame"]}
    meta = {"slices": [{"name": f"s{i}", "keys": [key]} for i in range(slices)]}
    return file_of("sheet.json", json.dumps({"frames": cuts, "meta": meta}).encode())


def gif_of(frames, side):
    """One pixel changes in each frame, but a frame is the whole picture."""
    header = b"GIF89a" + struct.pack("<2H3B", side, side, 0x80, 0, 0) + bytes(6)
    frame = b"," + struct.pack("<4HB", 0, 0, 1, 1, 0) + b"\2\2\x44\1\0"
    return file_of("a.gif", header + frame * frames + b";")


def sprite_file_of(claims, images=1, side=1):
    sc.Canvas(side, side).save("a.png")
    index = {
        "format": "spritecore sprites",
        "version": 1,
        "images": [{"file": "a.png"}] * images,
        "sets": [],
    }
    return zip_of(
        "a.sprites",
        {"sprites.json": json.dumps(index), "a.png": Path("a.png").read_bytes()},
        claims,
    )


def overlapping_wad(lumps, size):
    entries = b"".join(struct.pack("<2i8s", 12 + i, size - i, b"TESTA0") for i in range(lumps))
    return file_of("a.wad", struct.pack("<4s2i", b"PWAD", lumps, 12 + size) + bytes(size) + entries)


def folder_with(size):
    os.makedirs("sprites", exist_ok=True)
    file_of("sprites/TESTA0.png", size=size)
    return "sprites"


def pile(count):
    world = sc.World(1)
    world.spawn_many(DOT, rows(count, 2))
    return world


def busy_actor(count):
    actor = sc.World().spawn(DOT)
    for _ in range(count - 1):
        actor.play(DOT)
    return actor


def sprite():
    return director.Stage(1, 1).sprite(1)


def entity():
    return level_of().spawn(character(), 0, 0)


# For a number one past a limit, the calls that must refuse it. Each has its input ready.
CASES = {
    "IMAGE_SIDE": lambda n: [
        partial(sc.Canvas, n, 1),
        partial(sc.Mask, 1, n),
        partial(sc.Image.from_array, rows(n, 1, 4)),
        partial(DOT.image.crop, (0, 0, n, 1)),
        partial(sc.Image.open, file_of("wide.png", png_claiming(n, 1))),
    ],
    "IMAGE_PIXELS": lambda n: [
        partial(sc.Canvas, 1 << 15, (n >> 15) + 1),
        partial(sc.Mask.from_array, rows(1 << 15, (n >> 15) + 1)),
        partial(sc.Image.from_indexed, rows(1 << 15, (n >> 15) + 1), [(0, 0, 0)]),
        partial(floor_of(16).to_mask, (0, 0, 1 << 15, (n >> 15) + 1)),
        partial(n64.decode_many, bytes(1 << 19), "i4", 1024, 1024, offsets=[0] * ((n >> 20) + 1)),
        partial(sheets.load, sheet_of(9, side=6000)),
        partial(sheets.load, gif_of((n >> 24) + 1, 4096)),
        partial(hcge.SpriteFile.open, sprite_file_of({}, (n >> 22) + 1, 2048)),
        partial(hud.preview, BLINK, ticks=(n >> 20) + 1, size=(1024, 1024), zoom=1),
    ],
    "STRIDE": lambda n: [partial(sc.Canvas.wrap, np.zeros((2, n // 4 + 1), np.uint32)[:, :1])],
    "COORDINATE": lambda n: [
        partial(sc.World().spawn, DOT, n, 0),
        partial(sc.World().spawn_many, DOT, [(0, -n)]),
        partial(pile(1).move, 0, (n, 0)),
        partial(pile(1).pick_many, np.array([(n, 0)])),
        partial(sc.Canvas(1, 1).blit, DOT, 0, n),
        partial(sc.Box, -n, 0, 1, 1),
        partial(floor_of(16).ray, 0, 0, n, 0),
    ],
    "OFFSET": lambda n: [
        partial(sc.Frame, DOT.image, (n, 0)),
        partial(sc.Frame, DOT.image, boxes={"hurt": [(0, 0, n, 1)]}),
        partial(sc.World().spawn, DOT, quad=[(0, 0), (n, 0), (1, 1), (0, 1)]),
    ],
    "SCALE": lambda n: [
        partial(pile(1).update, 0, scale=n),
        partial(sc.Canvas(1, 1).blit, DOT, scale=n),
    ],
    "TICKS": lambda n: [partial(pile(1).advance, n), partial(sc.Animation, [DOT] * 2, n / 2)],
    "ACTORS": lambda n: [
        partial(sc.World().spawn_many, DOT, rows(n, 2)),
        partial(sc.Canvas(1, 1).blit_many, DOT, rows(n, 2)),
    ],
    "PAIRS": lambda n: [pile(100_000).pairs, partial(pile(5000).query_points, rows(5000, 2))],
    "FRAMES": lambda n: [
        partial(sc.FrameSet, [DOT] * n),
        partial(sc.Animation, itertools.repeat(DOT)),
        partial(sheets.grid, sc.Canvas(1024, (n >> 10) + 1).to_image(), (1, 1)),
    ],
    "BOXES": lambda n: [partial(sc.Frame, DOT.image, hotspots=[(0, 0)] * (n - 1))],
    "ANIMATIONS": lambda n: [partial(busy_actor(n - 1).play, DOT)],
    "THREADS": lambda n: [partial(sc.World, n), partial(hud.Hud, threads=n)],
    "TILE_SIDE": lambda n: [partial(sc.Terrain.from_tiles, [[0]], [sc.Mask(n, 1)])],
    "TILE_PIXELS": lambda n: [partial(sc.TileSet, [square(256).image] * ((n >> 16) + 1))],
    "TILE_CELLS": lambda n: [
        partial(sc.TileLayer, [DOT.image], rows(n, 1)),
        partial(sc.Terrain.from_tiles, rows(n, 1), [DOT.mask]),
    ],
    "TERRAIN_BLOCKS": lambda n: [
        partial(
            sc.Terrain.from_tiles(rows(1, n >> 13), [sc.Mask(1024, 1024)]).fill, (0, 1, n >> 3, 1)
        )
    ],
    "BODY_SIDE": lambda n: [partial(sc.Mover(floor_of(16)).move, (0, 0, n, 1), 1, 1)],
    "STEP": lambda n: [
        partial(sc.Mover, floor_of(16), step_up=n),
        partial(floor_of(16).slope, 0, 0, n),
    ],
    "SCRIPT_LENGTH": lambda n: [
        partial(hud.parse, "End".ljust(n)),
        partial(hud.load_script, file_of("a.hs", size=n)),
        partial(hud.disassemble, bytes(n)),
        partial(verge.load_mak, file_of("a.mak", size=n)),
        partial(entity().move, "L" * n),
        partial(character, walk="W" * n),
    ],
    "INDEX_BYTES": lambda n: [partial(sheets.load, file_of("a.json", size=n))],
    "FILE_BYTES": lambda n: [
        partial(load, file_of("a.bin", size=n))
        for load in (verge.load_chr, verge.load_vsp, verge.load_map)
    ],
    "SPRITE_FILE_INDEX": lambda n: [
        partial(hcge.SpriteFile.open, sprite_file_of({"sprites.json": n}))
    ],
    "SPRITE_FILE_UNPACKING": lambda n: [
        partial(hcge.SpriteFile.open, sprite_file_of({"a.png": n << 20}))
    ],
    "SHEET_BOXES": lambda n: [partial(sheets.load, sheet_of(2048, (n >> 11) + 1))],
    "DIRECTOR_CHANNELS": lambda n: [partial(director.Stage, 1, 1, channels=n)],
    "DIRECTOR_MEMBERS": lambda n: [partial(sprite().stage.cast.add, director.Member(DOT.image), n)],
    "DIRECTOR_FRAMES": lambda n: [partial(sprite().stage.score.add, 1, 1, n)],
    "DIRECTOR_SIZE": lambda n: [
        partial(director.Shape, "oval", n, 1),
        partial(setattr, sprite(), "width", n),
    ],
    "DOOM_LUMPS": lambda n: [
        partial(doom.load, file_of("a.wad", struct.pack("<4s2i", b"PWAD", n, 12), 12 + 16 * n))
    ],
    "DOOM_LUMP_BYTES": lambda n: [partial(doom.load, folder_with(n))],
    "DOOM_UNPACKING": lambda n: [
        partial(doom.load, zip_of("a.pk3", {"sprites/TESTA0": b""}, {"sprites/TESTA0": n << 20})),
        partial(doom.load, overlapping_wad(2 * n, 100_000)),
    ],
    "DOOM_PICTURE_PIXELS": lambda n: [
        partial(doom.decode, doom_files.picture([b""] * 8192, (n >> 13) + 1), doom_files.RGB)
    ],
    "HUD_ELEMENTS": lambda n: [partial(hud.Hud().spawn_many, BLINK, rows(n, 2))],
    "HUD_TICKS": lambda n: [partial(hud.Hud().tick, n)],
    "VERGE_BYTES": lambda n: [
        partial(verge.load_map_file, file_of("a.map", map_bytes(size=(1 << 14, (n >> 15) + 1))))
    ],
    "VERGE_ITEMS": lambda n: [partial(verge.load_chr, file_of("a.chr", chr_bytes(b"", count=n)))],
    "VERGE_ENTITIES": lambda n: [partial(level_of().spawn_many, None, rows(n, 2))],
    "VERGE_SPEED": lambda n: [
        partial(setattr, entity(), "speed", n),
        partial(entity().move, f"S{n}"),
    ],
}


def refusals(name):
    """The kind of error, its message and its CPU seconds, for each case of a limit."""
    for call in CASES[name](getattr(limits, name) + 1):
        start = time.process_time()
        try:
            call()
        except (ValueError, MemoryError) as error:
            yield type(error).__name__, str(error), time.process_time() - start
        else:
            yield "nothing", "", 0


def main():
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (in_use + SPARE_MEMORY,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS,) * 2)
    json.dump({name: list(refusals(name)) for name in sys.argv[1:]}, sys.stdout)


def is_tried(name):
    return IS_NATIVE or name != "PAIRS"


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("needs Linux's cap on memory")
    reply = subprocess.run(
        [sys.executable, __file__, *filter(is_tried, CASES)],
        cwd=tmp_path_factory.mktemp("limits"),
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), *sys.path])},
        stdout=subprocess.PIPE,
        check=True,
    )
    return json.loads(reply.stdout)


def test_every_limit_has_a_case():
    assert list(CASES) == NAMES


@pytest.mark.unsanitised
@pytest.mark.parametrize("name", list(filter(is_tried, CASES)))
def test_past_a_limit_the_refusal_takes_little_memory_and_time(name, results):
    assert results[name]
    for kind, message, _ in results[name]:
        assert kind == "LimitError", message
        # An archive's message gives the bytes that its size allows.
        stated = "limit of" if "UNPACKING" in name else str(getattr(limits, name))
        assert stated in message.replace(",", "")


def test_the_manual_lists_every_limit_with_its_value_and_meaning():
    body = ast.parse(Path(limits.__file__).read_text()).body
    stated = [
        (name, f"{getattr(limits, name):,}", following.value.value.removesuffix("."))
        for node, following in itertools.pairwise(body)
        if isinstance(node, ast.Assign) and (name := node.targets[0].id)
    ]
    page = (ROOT / "docs/limits.md").read_text()
    assert re.findall(r"\| `(\w+)` \| (.+) \| (.+) \|$", page, re.MULTILINE) == stated
    assert len(stated) == len(NAMES)


if __name__ == "__main__":
    main()
