"""One of every public object, each made when it is first asked for, and a way to compare them."""

import inspect
from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np

import spritecore as sc
from spritecore import director, doom, hcge, hud, sheets, verge
from tests.safety.builders import crowd, floor_of, hud_of, picture_of, square
from tests.verge.builders import character, level_of

COLOURS = np.array([(i, 255 - i, i * 7 % 256) for i in range(256)], np.uint8)
ACTOR_COLUMNS = "xy", "frame", "rotation", "z", "layer", "opacity", "tint", "quad", "bounds"


def staged():
    stage = director.Stage(16, 16, channels=4)
    for number in 1, 2:
        stage.cast.add(director.Member(square(4 + number).image, name=f"m{number}"))
        stage.sprite(number).make_scripted_sprite(number, (6, 6))
    return stage


def peopled():
    level = level_of(np.zeros((32, 48), bool))
    level.player = level.spawn_many(character(4, 4), [(4, 4), (20, 4)])[0]
    return level


def showing(owner):
    owner.play("walk")
    return owner


def loaded_game(definitions):
    game = hcge.Game(threads=2)
    for definition in definitions:
        game.load(definition, "game")
    showing(hcge.GameObject(game, definitions[0][0], 1, 1))
    return game


def doom_sprites(things):
    doom.save_wad(path := things.folder / "a.wad", {"TESTA0": things.frame}, png=True)
    return doom.load(path, palette=COLOURS)


def sprite_set(things):
    sprites = hcge.SpriteSet("set", [things.hcge_sprite] * 2)
    sprites.set_animation("walk", [0, 1])
    return sprites


RECIPES = {
    "palette": lambda t: sc.Palette(COLOURS),
    "image": lambda t: sc.Image.from_indexed(np.arange(16).reshape(4, 4), COLOURS[:16], key=0),
    "mask": lambda t: t.image.mask(),
    "components": lambda t: t.mask.components(),
    "box": lambda t: sc.Box(0, 0, 4, 4),
    "frame": lambda t: sc.Frame(t.image, boxes={"hurt": [t.box]}, hotspots=[(1, 1)]),
    "frames": lambda t: sc.FrameSet([t.frame, square(3)]),
    "animation": lambda t: sc.Animation(t.frames, 2),
    "canvas": lambda t: sc.Canvas(12, 12),
    "world": lambda t: crowd(5, 6),
    "actor": lambda t: t.world.spawn(t.animation, 2, 2),
    "playback": lambda t: t.actor.play(t.animation),
    "snapshot": lambda t: crowd(40).snapshot(),
    "explanation": lambda t: t.world.explain(0, 1),
    "contacts": lambda t: sc.Contacts(),
    "terrain": lambda t: sc.Terrain.from_tiles([[0, 1], [1, -1]], [t.mask, ~t.mask], threads=2),
    "obstacles": lambda t: sc.Obstacles(t.world, t.terrain),
    "mover": lambda t: sc.Mover(t.obstacles, platforms=floor_of(16, 16), step_up=1),
    "tile_set": lambda t: sc.TileSet([t.image, t.image.flip(x=True)]),
    "tile_layer": lambda t: sc.TileLayer(t.tile_set, [[0, 1], [1, -1]]),
    "sheet": lambda t: sheets.grid(t.image, (2, 2)),
    "stage": lambda t: staged(),
    "sprite": lambda t: t.stage.sprite(1),
    "member": lambda t: t.stage.member(1),
    "shape": lambda t: director.Shape("oval", 5, 5),
    "cast_lib": lambda t: t.stage.cast,
    "mouse": lambda t: t.stage.mouse,
    "score": lambda t: t.stage.score,
    "span": lambda t: t.score.add(3, 1, 5, member=1),
    "colours": lambda t: doom.Colours(COLOURS.tobytes() * 2, bytes(range(256)) * 34),
    "fuzz": lambda t: doom.Fuzz(t.colours),
    "doom_sprites": doom_sprites,
    "doom_sprite": lambda t: t.doom_sprites["TEST"],
    "lumps": lambda t: t.doom_sprites.lumps,
    "hcge_sprite": lambda t: hcge.Sprite(t.image, hurt=[t.box], hotspots=[(1, 1), (2, 2)]),
    "sprite_set": sprite_set,
    "sprite_file": lambda t: hcge.SpriteFile([t.sprite_set]),
    "object_def": lambda t: hcge.ObjectDef("thing", t.sprite_set),
    "character_def": lambda t: hcge.CharacterDef("hero", t.sprite_set),
    "status_script": lambda t: hcge.StatusScript("score", t.sprite_set),
    "game": lambda t: loaded_game([t.object_def, t.character_def, t.status_script]),
    "game_object": lambda t: showing(hcge.GameObject(t.game, t.object_def[0])),
    "player": lambda t: showing(hcge.Player(t.game, t.character_def)),
    "status_object": lambda t: showing(hcge.StatusObject(t.game, t.status_script[0])),
    "running_animation": lambda t: t.game_object.play("walk"),
    "hud": lambda t: hud_of(3, 10),
    "element": lambda t: t.hud.element(0),
    "library": lambda t: t.hud.library,
    "script": lambda t: t.element.script,
    "events": lambda t: hud_of(2).tick(3),
    "character": lambda t: character(),
    "level": lambda t: peopled(),
    "entity": lambda t: t.level.entities[1],
    "vsp": lambda t: t.level.vsp,
    "map_file": lambda t: t.level.file,
}


class Things:
    def __init__(self, folder):
        self.folder = folder

    def __getattr__(self, name):
        if name not in RECIPES:
            raise AttributeError(name)
        vars(self)[name] = thing = RECIPES[name](self)
        return thing

    def make_all(self):
        for name in RECIPES:
            getattr(self, name)
        return self

    def state(self):
        """All that can be seen of the things that have been made."""
        return {name: state_of(thing) for name, thing in vars(self).items() if name in RECIPES}


def properties_of(kind):
    members = inspect.getmembers_static(kind)
    return [
        name
        for name, member in members
        if name[0] != "_"
        and (inspect.isdatadescriptor(member) or isinstance(member, cached_property))
        and name != "last_query"
    ]


def plain(value):
    """A value in a form that compares equal between two sets of things."""
    if isinstance(value, np.ndarray):
        return value.shape, repr(value.tolist()) if value.dtype == object else value.tobytes()
    if isinstance(value, tuple | list | Iterator):
        return [plain(item) for item in value]
    if isinstance(value, Mapping):
        return list(value)
    if inspect.isroutine(value):
        return value.__name__
    if hasattr(value, "to_array"):
        return plain(value.to_array())
    return repr(value).split(" at 0x")[0]


def state_of(thing):
    state = {"": plain(thing)}
    for name in properties_of(type(thing)):
        try:
            state[name] = plain(getattr(thing, name))
        except KeyError:  # A handle on something that has been removed.
            state[name] = None
    if isinstance(thing, sc.World):
        state |= {name: plain(thing.get(thing.ids, name)) for name in ACTOR_COLUMNS}
        state["pairs"] = plain(thing.query_actors(thing.ids[:9]))
    if isinstance(thing, hud.Hud):
        state |= {name: plain(thing.get(thing.ids, name)) for name in ("xy", "timer", "alpha")}
    if isinstance(thing, sc.World | sc.TileLayer | hud.Hud | director.Stage | verge.Level):
        state["picture"] = picture_of(thing, (12, 12))
    return state
