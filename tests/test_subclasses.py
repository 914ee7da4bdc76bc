"""A compiled class that is used before its __init__ has run raises, and never crashes."""

import numpy as np
import pytest

import spritecore as sc
from spritecore import director, hud, verge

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
