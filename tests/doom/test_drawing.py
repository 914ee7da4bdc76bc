"""Colours, light, fuzz and scale, through the core."""

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc
from spritecore import doom
from tests.doom.builders import PLAYPAL, RGB, picture, png, post, wad
from tests.doom.test_pictures import WORKED, frame_of
from tests.doom.test_sprite import lopsided
from tests.guards import guarded

SIGNS = "+-+-++-++- +++-+++--- -+--++++-+ -++--++--- -++++-++-+".replace(" ", "")
ROWS = ((np.arange(256) + 3 * np.arange(34)[:, None]) % 256).astype(np.uint8)
"""Row n adds 3n to an index."""
PALETTES = np.stack([RGB, RGB[:, [0, 2, 1]]])
COLOURS = doom.Colours(PALETTES.tobytes(), ROWS.tobytes())


@pytest.fixture
def sprites(load):
    tables = ("PLAYPAL", PALETTES.tobytes()), ("COLORMAP", ROWS.tobytes())
    green = png((*(RGB[113] + (0, 1, 0)), 255))
    return load(wad(*tables, "S_START", ("TESTA0", WORKED), ("TESTB0", green), "S_END"))


def drawn(sprites, frame="A", **options):
    """The index of each pixel drawn, by place. A colour's red is its index."""
    canvas = sc.Canvas(320, 60)
    sprites.draw(canvas, "TEST", frame, 100, 50, **options)
    rgba = canvas.to_array()
    return {(x, y): rgba[y, x, 0] for y, x in np.argwhere(rgba[..., 3]).tolist()}


def test_the_worked_placement_and_translation(sprites):
    assert drawn(sprites) == {(99, 47): 112, (99, 48): 113, (100, 49): 176}
    assert list(drawn(sprites, player=4).values()) == [32, 33, 176]


@pytest.mark.parametrize(("player", "ramp"), [(1, 112), (2, 96), (3, 64), (4, 32)])
def test_only_the_green_ramp_moves(player, ramp):
    expected = [*range(112), *range(ramp, ramp + 16), *range(128, 256)]
    assert doom.translation(player).tolist() == expected


def test_translation_then_light_then_palette(sprites):
    canvas = sc.Canvas(1, 1)
    sprites.draw(canvas, "TEST", "A", 1, 3, player=4, fixed=2, palette_number=1)
    assert canvas.to_array()[0, 0].tolist() == [*PALETTES[1, 32 + 6], 255]


@pytest.mark.parametrize(
    ("options", "row"),
    [
        ({"sector_light": 160}, 12),
        ({"sector_light": 160, "distance": 80}, 4),
        ({"sector_light": 160, "extra_light": 1}, 8),
        ({"sector_light": 0}, 31),
        ({"sector_light": 0, "full_bright": True}, 0),
        ({"full_bright": True, "fixed": doom.INVULNERABILITY_ROW}, 32),
    ],
)
def test_light(sprites, options, row):
    assert next(iter(drawn(sprites, **options).values())) == 112 + 3 * row


def test_light_row_is_clamped():
    assert [doom.light_row(128, scale) for scale in (0, 0.124, 0.125, 99)] == [28, 28, 27, 5]
    assert [doom.light_row(level, 0, extra_light=2) for level in (-99, 255)] == [31, 0]


def test_scale_by_distance(sprites):
    assert (doom.scale_at(160), doom.scale_at(160, 640)) == (1, 2)
    near = drawn(sprites, distance=80)
    assert (len(near), min(near), max(near)) == (12, (98, 44), (101, 49))


def test_a_png_is_matched_to_the_palette_only_to_be_recoloured(sprites, load):
    assert sprites.lumps["TESTB0"].image.indices is None
    assert set(drawn(sprites, "B", player=2).values()) == {97}
    data = wad(PLAYPAL, "S_START", ("TESTA0", png((*RGB[9], 200))), "S_END")
    assert load(data, paletted=True).lumps["TESTA0"].image.indices.tolist() == [[9] * 3] * 2


def test_bad_colours(sprites, load):
    for options in ({"player": 5}, {"palette_number": 2}, {"fixed": 34}, {"distance": 0}):
        with pytest.raises(ValueError, match="must be"):
            drawn(sprites, **options)
    with pytest.raises(ValueError, match="needs a COLORMAP"):
        drawn(load(lopsided(1, 0)), sector_light=9)


@pytest.mark.parametrize(("rules", "first"), [("vanilla", 83), ("ports", 73)])
def test_a_mirrored_thing_collides_where_it_is_drawn(load, rules, first):
    data = picture([post(0, [7])] * 3 + [b""] * 41, 1, 17, 1)
    sprites = load(wad(PLAYPAL, "S_START", ("TESTA0B0", data), "S_END"), rules=rules)
    thing, places = sprites["TEST"], [(x, 49) for x in range(first + 41, first + 44)]
    assert list(drawn(sprites, "B")) == places

    indices, flips = thing.choose_many("B", 0, [(100, 50)], (0, 0))
    turned, animated = sc.World(), sc.World()
    turned.update(turned.spawn_many(thing.frames, [(100, 50)]), frame=indices, flip_x=flips)
    animated.spawn(thing.animation("B"), 100, 50)
    for world in (turned, animated):
        assert [(x, 49) for x in range(200) if world.pick(x, 49) >= 0] == places


def test_the_worked_fuzz():
    canvas = sc.Canvas(1, 5)
    canvas.blit(sc.Image.from_indexed([[10], [20], [30], [40], [50]], RGB))
    fuzz = doom.Fuzz(doom.Colours(RGB.tobytes(), bytes(range(256)) * 7))
    fuzz.draw(canvas, frame_of([[1]] * 3), 0, 1)
    assert (canvas.to_array()[:, 0, 0].tolist(), fuzz.step) == ([10, 30, 30, 50, 50], 3)
    assert pickle.loads(pickle.dumps(fuzz)).step == 3


@given(
    seed=st.integers(0, 999),
    place=st.tuples(st.integers(-20, 40), st.integers(-8, 12)),
    pose=st.fixed_dictionaries({"flip_x": st.booleans(), "scale": st.sampled_from([1, 0.6, 2.3])}),
    order=st.sampled_from(["RGBA", "BGRA"]),
    clip=st.sampled_from([None, (3, 2, 70, 7), (0, 4, 90, 2)]),
)
def test_fuzz_against_a_naive_one(seed, place, pose, order, clip):
    random = np.random.default_rng(seed)
    screen = random.integers(0, 256, (12, 90))
    frame = frame_of(random.integers(-2, 3, (9, 70)), (-5, -2))
    pixels = guarded(np.zeros((12, 90, 4), np.uint8), gap=40)
    shape, canvas = sc.Canvas(90, 12), sc.Canvas.wrap(pixels[::-1], order)
    canvas.blit(sc.Image.from_indexed(screen, PALETTES[1]))
    for target in (shape, canvas):
        target.clip, target.camera = clip, (4, -1)
    shape.blit(frame, *place, **pose)
    fuzz = doom.Fuzz(COLOURS, 1, step=(step := seed % 50))
    fuzz.draw(canvas, frame, *place, **pose)

    for x, y in np.argwhere(shape.to_array()[..., 3].T):
        if canvas.clip.top < y < canvas.clip.bottom - 1:
            screen[y, x] = ROWS[6, screen[y + (1 if SIGNS[step % 50] == "+" else -1), x]]
            step += 1
    assert np.array_equal(canvas.to_array()[..., :3], PALETTES[1][screen])
    assert fuzz.step == step % 50


def test_fuzz_outranks_light_and_takes_any_colour_for_its_nearest(sprites):
    canvas = sc.Canvas(9, 9)
    canvas.clear((*(RGB[50] + (1, 0, 0)), 255))
    sprites.draw(canvas, "TEST", "A", 4, 6, fixed=32, fuzz=doom.Fuzz(sprites.colours))
    assert canvas.to_array()[3, 3].tolist() == [*RGB[50 + 18], 255]


def test_fuzz_on_more_colours_than_it_can_remember():
    side = 400 if sc.backend() == "native" else 20
    rgba = np.random.default_rng(0).integers(0, 256, (3, side * side // 3, 4), np.uint8)
    rgba[2] = rgba[0]
    canvas = sc.Canvas.wrap(guarded(rgba))
    fuzz = doom.Fuzz(COLOURS)
    nearest = [((rgba[0, :, :3].astype(int) - colour) ** 2).sum(axis=1) for colour in RGB]
    expected = np.column_stack([RGB[ROWS[6, np.argmin(nearest, axis=0)]], rgba[0, :, 3]])
    for _ in range(2):
        fuzz.draw(canvas, frame_of(np.ones(rgba.shape[:2], int)), 0, 0)
        assert np.array_equal(canvas.to_array()[1], expected)
