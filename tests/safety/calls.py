"""Every public method, setter and constructor, found by reflection, with arguments that work."""

import inspect
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

import spritecore as sc
from spritecore import director, doom, hcge, hud, n64, overlay, sheets, verge
from tests.safety.builders import BLINK, square
from tests.safety.things import COLOURS, RECIPES, properties_of

POINTS = np.array([(1, 1), (2, 3)])
QUAD = np.array([(0, 0), (5, 1), (6, 6), (0, 4)])
LOOKS = {"rotation": 30, "z": 1, "tint": (9, 99, 199), "palette": COLOURS, "quad": QUAD}
MANY_LOOKS = {
    "rotation": np.array([0, 30]),
    "layer": np.array([1, 3]),
    "quad": np.stack([QUAD] * 2),
}
GRID = np.array([(0, 1), (1, 0)])


def the(name):
    return lambda things: getattr(things, name)


# A key is a parameter, after the method, the thing, or both if it needs them. "**" stands for
# further keywords, and "new" for a constructor. A function is called with the things. What is not
# listed keeps its default, or else is the thing of that name, or else is 1.
# fmt: off
GOOD = {
    "xy": POINTS, "deltas": POINTS, "starts": POINTS, "ends": POINTS + 5, "pairs": POINTS,
    "xywh": np.array([(0, 0, 4, 4), (3, 3, 2, 2)]), "ids": np.array([0, 2]), "box": (0, 0, 4, 4),
    "camera": (1, 1), "size": (2, 2), "colour": (9, 8, 7), "width": 4, "height": 4, "index": 0,
    "grid": GRID, "source": the("frame"), "images": lambda t: [t.image], "name": "other",
    "path": lambda t: t.folder / "out.png", "solid": GRID, "indices": GRID, "kind": "hurt",
    "rgba": np.full((2, 2, 4), 200), "buffer": lambda t: np.zeros((2, 2, 4), np.uint8),
    "picture": lambda t: t.image.to_pil(), "a": 0, "b": 1, "durations": 2,
    "other": lambda t: t.world.actor(1), "box.other": (1, 1, 4, 4), "mask.other": the("mask"),
    "box.right": 3, "box.bottom": 3, "box.value": 4, "frames.value": the("frame"),
    "palette.colours": COLOURS, "image.palette": COLOURS, "to_image.solid": (1, 2, 3),
    "frame.new.hotspots": POINTS, "frame.new.offset": (1, 1), "frame.new.bounds": (0, 0, 2, 2),
    "frames.frames": lambda t: [t.frame], "animation.durations": np.array([1, 2]),
    "canvas.wrap.size": None, "blit.quad": QUAD, "blit.palette": COLOURS, "blit.tint": (1, 2, 3),
    "world.spawn.**": LOOKS, "actor.new.**": LOOKS, "world.spawn_many.**": MANY_LOOKS,
    "world.update.**": MANY_LOOKS, "blit_many.**": MANY_LOOKS, "world.update.frames": the("frames"),
    "world.update.frame": np.array([1, 0]), "get.name": "xy", "world.hotspots.ids": the("actor"),
    "actor.quad": QUAD, "actor.palette": COLOURS, "actor.rotation": 30,
    "mover.solid": the("obstacles"), "move_many.blocking": np.array([True, False]),
    "terrain.shape": (1, 1, 5, 2), "tile_masks": lambda t: [t.mask, ~t.mask],
    "tile_set.sheet": the("image"), "tile_size": (2, 2), "tile_layer.tiles": the("tile_set"),
    "tile_layer.substitutes": np.array([1, 0]), "sheet.animation.frames": [0, 1],
    "sprite.other": 2, "sprite.quad": QUAD, "sprite.rect": (1, 1, 9, 9), "event": "jump",
    "shape_type": "oval", "cast_lib.member": the("shape"), "channel": 4, "last": 3,
    "score.frame": 1, "span.frame": 2, "stage.frame": 2, "keyframe.**": {"loc": (1, 1)},
    "playpal": COLOURS.tobytes(), "prefix": "TEST", "doom_sprites.frame": "A",
    "doom_sprites.key": "TEST", "doom_sprite.frame": "A", "doom_sprite.frames": "AA",
    "choose.xy": (0, 0), "viewer": (5, 5), "choose_many.frame": np.array([0, 0]),
    "lumps.name": "TESTA0", "lumps.key": "TESTA0", "area": (0, 0, 2, 2), "point": (1, 1),
    "sprites": the("sprite_set"), "sprite_set.sprites": lambda t: [t.hcge_sprite],
    "sprite_set.sprite": the("hcge_sprite"), "sprite_set.name": "walk", "sprite_set.frames": [1, 0],
    "sprite_file.key": 0, "new_index": 0, "sprite_file.sprites": lambda t: hcge.SpriteSet("more"),
    "definition": the("object_def"), "game.scope": "game", "game.ids": np.array([0]),
    "game.actor_id": 0, "game.source": lambda t: t.object_def[0][0], "game.update.xy": (1, 1),
    "game.snapshot": lambda t: t.game.snapshot(), "game.frames": lambda t: t.object_def[0][0],
    "game.deltas": (1, 1), "game.b": 0, "status_object.other": the("status_object"),
    "game_object.sprites": lambda t: t.object_def[0], "player.character": the("character_def"),
    "status_object.sprites": lambda t: t.status_script[0], "to": (0, 0, 9, 9),
    **{f"{name}.other": lambda t: t.game.actor(0) for name in ("game_object", "player")},
    **{f"{name}.animation": "walk" for name in ("game_object", "player", "status_object")},
    "running_animation.animation": "walk",
    "script": BLINK, "hud.scripts": BLINK, "hud.spawn_many.script": None, "library.key": "A",
    "hud.update.**": {"xy": POINTS, "alpha": np.array([1, 2])}, "hud.spawn.**": {"rotation": 9},
    "add_memory.data": bytes(64), "library.colours": COLOURS[:16], "commands": list(BLINK),
    "script.value": BLINK[0], "member.script": None, "shape.script": None, "text": "End",
    "hotspot": (0, 0, 2, 2), "character.facing": "up", "entity.script": "L2 U1",
    "level.script": "R1", "leader": lambda t: t.level.player, "level.layer": 0,
    "level.indices": np.array([0, 1]), "level.deltas": GRID, "file": the("map_file"),
    "level.player": the("entity"), "wander.box": (0, 0, 1, 1),
    "vsp.tiles": np.zeros((1, 16, 16, 3), np.uint8), "obstructions": np.zeros((1, 16, 16), bool),
    "n64.data": np.arange(64, dtype=np.uint8), "n64.format": "ci4", "n64.palette": bytes(32),
    "decode_many.offsets": np.array([0, 8]), "n64.colours": COLOURS[:16],
    "encode_palette.format": "rgba16", "n64.encode.format": "rgba16", "n64.encode.palette": None,
    "doom.palette": COLOURS, "doom.data": lambda t: doom.encode_png(t.frame), "doom.xy": (0, 0),
    "doom.name": "TESTA0", "doom.lumps": lambda t: {"TESTA0": t.frame}, "doom.colours": None,
    "disassemble.data": bytes(4), "assemble.script": hud.parse("End"), "assemble.images": None,
    "disassemble.images": None, "preview.ticks": 2, "preview.size": (8, 8), "parse.file": None,
    "preview.library": the("library"), "library.images": lambda t: {"A": square(8).image},
    "hud.assemble.scripts": None, "hud.disassemble.scripts": None, "sheets.durations": 1,
}
# fmt: on
MODULES = sc, director, doom, hcge, hud, n64, overlay, sheets, verge
LEFT_OUT = "load", "validate", "compile_mak", "open", "import_image", "from_surface", "to_surface"
"""The functions that read files, which are fuzzed instead, and those that need pygame."""
HANDED_OUT = {
    *("components", "playback", "snapshot", "explanation", "sprite", "span", "mouse", "score"),
    *("doom_sprites", "doom_sprite", "lumps", "running_animation", "element", "events", "entity"),
}
"""Things that only the library makes."""


class Call(NamedTuple):
    owner: str
    """The name of a thing, or of a module."""
    name: str
    parameters: tuple
    kind: str = "method"

    def __str__(self):
        return f"{self.owner}.{self.name}"

    def listed(self, name):
        keys = f"{self}.{name}", f"{self.name}.{name}", f"{self.owner}.{name}", name
        return next((key for key in keys if key in GOOD), None)

    def arguments(self, things):
        if self.kind != "function":
            getattr(things, self.owner)
        if self.kind == "setter":
            value = GOOD.get(str(self), lambda t: getattr(getattr(t, self.owner), self.name))
            return {"value": value(things) if inspect.isfunction(value) else value}
        arguments = dict(GOOD.get(f"{self}.**") or GOOD.get(f"{self.name}.**", {}))
        for parameter in self.parameters:
            name, value = parameter.name, parameter.default
            if key := self.listed(name):
                value = GOOD[key](things) if inspect.isfunction(GOOD[key]) else GOOD[key]
            elif value is parameter.empty:
                value = getattr(things, name, 1)
            arguments[name] = value
        return {k: v.copy() if isinstance(v, np.ndarray) else v for k, v in arguments.items()}

    def make(self, things, arguments):
        if self.kind == "setter":
            return setattr(getattr(things, self.owner), self.name, arguments["value"])
        if self.kind == "function":
            function = getattr(getattr(sc, self.owner, sc), self.name)
        elif self.name == "new":
            function = type(getattr(things, self.owner))
        else:
            function = getattr(getattr(things, self.owner), self.name)
        rest = dict(arguments)
        first = [rest.pop(p.name) for p in self.parameters if p.kind is not p.KEYWORD_ONLY]
        return function(*first, **rest)


def parameters_of(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return ()
    return tuple(p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD))


def is_wanted(name, member):
    is_public = name[0] != "_" and not name.startswith(LEFT_OUT)
    return is_public and inspect.isroutine(member) and not is_hidden_when_compiled(member)


def is_hidden_when_compiled(method):
    """The interpreter shows a kernel's C methods too."""
    code = getattr(method, "__code__", None)
    header = code and Path(code.co_filename).with_suffix(".pxd")
    return (
        header
        and header.exists()
        and re.search(rf"cdef .* {code.co_name}\(self", header.read_text())
    )


def is_settable(thing, name):
    try:
        setattr(thing, name, getattr(thing, name))
    except AttributeError:
        return False
    except ValueError:
        pass
    return True


def all_calls(things):
    for owner in RECIPES:
        thing = getattr(things, owner)
        if owner not in HANDED_OUT:
            yield Call(owner, "new", parameters_of(type(thing)))
        for name in properties_of(type(thing)):
            if is_settable(thing, name):
                yield Call(owner, name, (), "setter")
        for name in dir(type(thing)):
            if is_wanted(name, member := getattr(thing, name, None)):
                yield Call(owner, name, parameters_of(member))
    for module in MODULES:
        for name, member in vars(module).items():
            is_own = getattr(member, "__module__", "").startswith(module.__name__)
            if is_wanted(name, member) and is_own:
                yield Call(
                    module.__name__.rpartition(".")[2], name, parameters_of(member), "function"
                )
