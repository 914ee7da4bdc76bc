import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc
from spritecore import overlay

LETTERS = {(0, 0, 255): "B", (0, 255, 0): "G", (255, 0, 0): "R", (255, 255, 255): "*"}
IMAGE = sc.Image.from_indexed(
    np.random.default_rng(0).random((9, 70)) < 0.6, [(9, 9, 9)] * 2, key=0
)
FRAME = sc.Frame(IMAGE, (-30, -4), boxes={"hurt": [(-5, -9, 1, 7), (0, 0, 20, 1), (3, 3, 9, 9)]})


def letters(world, **options):
    canvas = sc.Canvas(8, 4)
    overlay.draw(world, canvas, **options)
    rows = canvas.to_array().tolist()
    return ["".join(LETTERS.get(tuple(p[:3]), "o") if p[3] else "." for p in row) for row in rows]


def test_colours_flashing_and_which_animations_count():
    world = sc.World()
    body = sc.Frame(IMAGE, bounds=(0, 0, 4, 4), boxes={"hurt": [(4, 2, 2, 2)]}, hotspots=[(1, 1)])
    hero = world.spawn(body, visible=False)
    hero.play(sc.Frame(IMAGE, boxes={"attack": [(5, 0, 9, 3)]}, hotspots=[(2, 2)]))
    world.spawn(body, 1, 1).remove()
    world.spawn(None)
    assert letters(world) == ["BBBB.GGG", "B*.B.G..", "B..BRGGG", "BBBBRR.."]
    assert [letters(world, time=tick)[1][1] for tick in (7, 8, 15.5, 16)] == list("*oo*")
    assert letters(world, boxes={"hurt": (0, 0, 255)}, hotspots=False)[1:3] == [
        "........",
        "....BB..",
    ]
    assert letters(world, layer=2) == ["........"] * 4


@given(st.integers(0, 360), st.sampled_from([0.5, 1, 2]), st.booleans(), st.floats(-40, 40))
def test_it_shows_what_collides(rotation, scale, flip_x, x):
    world, camera = sc.World(), (-45, -20)
    actor = world.spawn(FRAME, x, 0, rotation=rotation, scale=scale, flip_x=flip_x)
    shaded, drawn, outlined, expected = (sc.Canvas(90, 40) for _ in range(4))
    overlay.draw(world, shaded, camera, boxes={}, masks=True)
    world.draw(drawn, camera)
    assert shaded.to_image().mask(1) == drawn.to_image().mask()

    outlined.camera = expected.camera = camera
    overlay.draw(world, outlined, boxes={"hurt": (255, 0, 0, 100)})
    for box in actor.boxes("hurt"):
        ring = np.full((box.height, box.width, 4), (255, 0, 0, 100))
        ring[1:-1, 1:-1] = 0
        expected.blit(sc.Image.from_array(ring), box.x, box.y)
    assert outlined.to_image() == expected.to_image()


def test_bad_arguments_draw_nothing():
    world, canvas = sc.World(), sc.Canvas(9, 9)
    world.spawn(FRAME)
    with pytest.raises(ValueError, match="each colour in boxes"):
        overlay.draw(world, canvas, boxes={"bounds": (0, 0, 255), "hurt": "red"})
    with pytest.raises(ValueError, match="time"):
        overlay.draw(world, canvas, time=float("nan"))
    assert not canvas.to_array().any()
