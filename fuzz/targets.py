"""Each target reads one input, and then uses what it read. It has a folder to itself."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import get_args

import numpy as np

import spritecore as sc
from spritecore import doom, hcge, hud, verge
from spritecore.doom.ranges import Rules
from spritecore.verge.scripts import compile_script
from tests.doom.builders import RGB
from tests.verge.builders import character, level_of

from . import seeds
from .wrappers import DIVIDER, seal_blocks, seal_png, seal_zip

REFUSALS = (sc.FormatError, sc.LimitError, FileNotFoundError)
FEW = 4
"""How many of a file's things are used, since an input should take milliseconds."""
PNG, IWAD, PALETTE = seeds.png_of(seeds.ART), seeds.wads()[0], sc.Palette(RGB)
MEMORY = bytes(range(256)) * 1024


def run(target: str, data: bytes, folder: Path) -> bool:
    """Whether an input was accepted. Any exception that comes out is a finding."""
    with suppress(*REFUSALS), warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", "(?s).* not found in ")
        TARGETS[target](data, folder)
        return True
    return False


def written(path: Path, data: bytes) -> Path:
    path.write_bytes(data)
    return path


def beside(path: Path, data: bytes) -> Path:
    """A file that inputs name, and that is the same for all of them."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return path


def play(shown: Iterable[sc.Frame | sc.Animation]) -> None:
    world = sc.World(threads=1)
    for number, each in enumerate(islice(shown, FEW)):
        world.spawn(each, 8, 8)
        world.spawn(each, 9, 9, flip_x=True, flip_y=number > 1, rotation=30 * (number & 1))
    world.advance(7)
    world.pairs("pixel"), world.pairs("bounds"), world.box_hits("attack", "hurt"), world.pick(9, 9)
    world.draw(sc.Canvas(40, 30))


def doom_file(path: Path) -> None:
    base = beside(path.with_name("base.wad"), IWAD)
    rules = get_args(Rules)[path.stat().st_size % len(get_args(Rules))]
    doom.validate(path, rules=rules)
    sprites = doom.load(base, path, rules=rules, strict=False)
    is_sound = not any(problem.is_error for problem in sprites.problems)
    things = list(islice(sprites.values(), FEW))
    for thing in things:
        for frame in thing.frame_names[:FEW]:
            sprites.draw(sc.Canvas(40, 30), thing.name, frame, 8, 8, player=1 + is_sound)
    play(thing.picture(frame, 8) for thing in things for frame in thing.frame_names[:1])
    if not is_sound:
        doom.load(base, path)


def picture(data: bytes, _: Path) -> None:
    frame = doom.decode(data, PALETTE)
    play([frame])
    again = doom.decode(doom.encode_picture(frame, PALETTE), PALETTE)
    assert again.offset == frame.offset and again.mask.count() == frame.mask.count()


def walk_about(level: verge.Level, walker: verge.Character | None = None) -> None:
    level.player = level.spawn(walker, 0, 0)
    for key in ("right", "down"):
        level.tick(20, keys=key)
        level.draw(canvas := sc.Canvas(40, 30))
    level.draw_overlay(canvas)


def use_character(walker: verge.Character, folder: Path) -> None:
    walk_about(level_of(np.zeros((64, 64), bool)), walker)
    walker.save(folder / "again.chr")
    assert verge.load_chr(folder / "again.chr").walks == walker.walks
    play([walker.animation("down")])


def chr_file(data: bytes, folder: Path) -> None:
    use_character(verge.load_chr(written(folder / "a.chr", seal_blocks(data))), folder)


def mak(data: bytes, folder: Path) -> None:
    beside(folder / "art.png", PNG)
    settings = verge.Mak(written(folder / "a.mak", data))
    use_character(settings.character(), folder)
    assert settings.chr_path.parent == folder


def vsp(data: bytes, folder: Path) -> None:
    tiles = verge.load_vsp(written(folder / "a.vsp", seal_blocks(data)))
    cells = np.arange(9, dtype=np.uint16).reshape(3, 3)
    file = verge.MapFile([verge.Layer(cells)] * 2, cells.astype(np.uint8), cells, "1,E,2")
    walk_about(verge.Level(file, tiles))


def map_file(data: bytes, folder: Path) -> None:
    beside(folder / "t.vsp", seeds.VSP), beside(folder / "res/a.chr", seeds.CHR)
    walk_about(verge.load_map(written(folder / "a.map", seal_blocks(data))))


def move(data: bytes, _: Path) -> None:
    compile_script(text := data.decode(errors="replace"))  # Before the cost of a level.
    level = level_of(np.eye(64, dtype=bool)[::-1])
    for is_stopped in (False, True):
        entity = level.spawn(character(), 0, 16, obstructable=is_stopped)
        entity.move(text)
    walk_about(level)


def walk(data: bytes, folder: Path) -> None:
    use_character(character(walk=data.decode(errors="replace")), folder)


@contextmanager
def naming_anything() -> Iterator[None]:
    """A sound script may name what its library lacks. The error for that gives the line."""
    try:
        yield
    except KeyError as error:
        if not re.search(r", line \d+: (no|a CI4) ", str(error)):
            raise


def run_script(script: hud.Script, library: hud.Library) -> None:
    screen, canvas = hud.Hud(library, threads=1), sc.Canvas(40, 30)
    with naming_anything():
        screen.spawn(script, 20, 15)
        screen.spawn(script, 3, 3, rotation=30)
        for ticks in (1, 1, 1, 2, 40):
            screen.draw(canvas, console_edges=ticks > 1)
            list(screen.tick(ticks))


def use_script(script: hud.Script) -> None:
    library = hud.Library()
    for command in script:
        for operand, value in zip(command.operands, command.args, strict=True):
            if operand == "script" and not isinstance(value, float):
                library.add_script(value, script)
            elif operand == "image":
                library.add_image(str(value), seeds.ART)
            elif operand in ("raster", "palette"):
                library.add_memory(int(value), MEMORY)
    run_script(script, library)


def hud_text(data: bytes, folder: Path) -> None:
    script = hud.load_script(written(folder / "a.hs", data))
    assert hud.parse(str(script)) == script
    use_script(script)


def hud_binary(data: bytes, _: Path) -> None:
    script = hud.disassemble(data)
    assert hud.assemble(script) == data
    use_script(script)


def hud_xml(data: bytes, folder: Path) -> None:
    for name in ("ui/coin", "ui/coin_alt", "glow"):
        beside(folder / f"assets/{name}.png", PNG)
    for name, text in zip(("Coin", "Glow"), seeds.SCRIPTS, strict=False):
        beside(folder / f"hudscripts/{name}.hs", text.encode())
    index, _, assets = data.partition(DIVIDER)
    written(folder / "HudScripts.xml", index), written(folder / "ImageAssets.xml", assets)
    library = hud.load(folder)
    for name in islice(library.assets, FEW):
        library.image(name)
    for name in library.script_names[:FEW]:
        run_script(library.script(name), library)


def sheet(data: bytes, folder: Path) -> None:
    beside(folder / "art.png", PNG)
    found = sc.sheets.load(written(folder / "a.json", data))
    play([*found.animations.values(), *found.frames])


def sprite_file(data: bytes, folder: Path) -> None:
    file = hcge.SpriteFile.open(written(folder / "a.sprites", seal_zip(data)))
    for each in hcge.ObjectDef("thing", file).sets[:FEW]:
        play([*map(each.animation, each.animations), *each])
    file.save()
    assert hcge.SpriteFile.open(folder / "a.sprites") == file


TARGETS: dict[str, Callable[[bytes, Path], None]] = {
    "wad": lambda data, folder: doom_file(written(folder / "a.wad", data)),
    "pk3": lambda data, folder: doom_file(written(folder / "a.pk3", seal_zip(data))),
    "picture": picture,
    "grab": lambda data, folder: picture(seal_png(data), folder),
    "chr": chr_file,
    "mak": mak,
    "vsp": vsp,
    "map": map_file,
    "move": move,
    "walk": walk,
    "hs": hud_text,
    "hud_binary": hud_binary,
    "hud_xml": hud_xml,
    "sheet": sheet,
    "sprite_file": sprite_file,
}
