"""Subclasses raise, and never crash, if used before __init__. They survive being copied."""

import copy
import pickle

import numpy as np
import pytest

import spritecore as sc
from spritecore import director, hud, verge
from tests.safety.builders import crowd, square
from tests.safety.things import state_of

BOX = (0, 0, 2, 2)
POINTS = np.zeros((300, 2))


def draw_opaque(layer):
    layer.opacity = 1
    layer.draw(sc.Canvas(4, 4), (0, 0))


@pytest.mark.parametrize(
    ("kind", "use"),
    [
        (hud.Hud, len),
        (hud.Hud, lambda screen: screen.tick()),
        (hud.Hud, lambda screen: screen.random(5)),
        (hud.Hud, lambda screen: hud.Element(screen, 0).alive),
        (hud.Element, repr),
        (hud.Element, lambda element: element.alpha),
        (hud.Element, lambda element: setattr(element, "x", 1)),
        (verge.Entity, repr),
        (verge.Entity, lambda entity: entity.step(1, 0)),
        (sc.Terrain, lambda terrain: terrain.blocked_many(np.ones((300, 4)))),
        (sc.Terrain, lambda terrain: sc.Mover(terrain).move_many(POINTS, (2, 2), (1, 1))),
        (sc.Obstacles, lambda obstacles: obstacles.blocked(BOX)),
        (sc.Obstacles, lambda obstacles: sc.Mover(obstacles).move(BOX, 1, 1)),
        (sc.Mover, lambda mover: mover.move(BOX, 1, 1)),
        (sc.Mover, lambda mover: mover.move_many(POINTS, (2, 2), (1, 1))),
        (sc.Palette, lambda palette: sc.Image.from_indexed([[0]], palette)),
        (sc.TileLayer, draw_opaque),
        (sc.TileLayer, lambda layer: layer.tile_at(0, 0)),
        (sc.TileLayer, lambda layer: setattr(layer, "substitutes", None)),
        (director.Sprite, lambda sprite: sprite.hit(0, 0)),
    ],
)
def test_a_subclass_that_uses_itself_before_init_gets_an_error(kind, use):
    class Hasty(kind):
        def __init__(self):
            use(self)

    with pytest.raises(AttributeError):
        Hasty()


def with_extras(base):
    """A subclass with an `__init__` of its own, an attribute and a slot. Pickle can find it."""

    def start(self, tag, *arguments):
        base.__init__(self, *arguments)
        self.tag, self.slot = tag, [self] if base.__hash__ is object.__hash__ else None

    name = f"Own{base.__name__}"
    members = {"__init__": start, "__module__": __name__}
    slots = ("slot",) if base.__dictoffset__ else ("slot", "__dict__")
    globals()[name] = type(name, (base,), members | {"__slots__": slots})
    return globals()[name]


TERRAIN = sc.Terrain.from_array([[1, 0]])


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
@pytest.mark.parametrize(
    ("base", "arguments"),
    [
        (hud.Hud, ()),
        (hud.Script, (hud.parse("End"),)),
        (sc.Mover, (TERRAIN,)),
        (sc.Obstacles, (crowd(3), TERRAIN)),
        (sc.TileLayer, ([square(2).image], [[0, -1]])),
        (sc.TileSet, ([square(2).image],)),
        (sc.Canvas, (2, 3)),
        (sc.FrameSet, ([square(2)],)),
        (sc.Animation, ([square(2)], 3)),
        (verge.Character, ([square(2).image], BOX)),
    ],
)
def test_a_subclass_keeps_its_class_and_attributes_when_copied(base, arguments, duplicate):
    thing = with_extras(base)("mine", *arguments)
    twin = duplicate(thing)
    assert (type(twin), twin.tag, state_of(twin)) == (type(thing), "mine", state_of(thing))
    assert twin.slot == (thing.slot and [twin])


class Game(sc.World):
    def __init__(self):
        super().__init__()
        self.hero = self.spawn(square(4), 9, 0)
        self.mover = sc.Mover(sc.Obstacles(self))


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_world_may_hold_things_that_refer_to_it(duplicate):
    game = duplicate(Game())
    game.hero.x = 7
    assert game.mover.move(BOX, 20, 0).x == 5
