import math
import pickle

import numpy as np
import pytest

import spritecore as sc
from tests.guards import guarded
from tests.solid_oracles import oriented

BACKGROUND = (10, 200, 90, 255)


def random_tiles(rng, width, height):
    """One each of opaque, cut-out, translucent and blank."""
    pixels = rng.integers(0, 256, (4, height, width, 4), np.uint8)
    pixels[0, ..., 3], pixels[3, ..., 3] = 255, 0
    pixels[1, ..., 3] = 255 * (pixels[1, ..., 3] > 128)
    return pixels


def canvas_of(width=90, height=75, order="RGBA"):
    canvas = sc.Canvas.wrap(guarded(np.zeros((height, width, 4), np.uint8), gap=40), order)
    canvas.clear(BACKGROUND)
    return canvas


def shown(layer, camera=(0, 0), size=(4, 1)):
    """The red channel that a layer of one-pixel tiles draws."""
    layer.draw(canvas := sc.Canvas(*size), camera)
    return canvas.to_array()[..., 0].tolist()


DOTS = sc.TileSet(sc.Image.from_array([[(red, 0, 0)]]) for red in (1, 2, 3))


@pytest.mark.parametrize("size", [(16, 16), (7, 7), (5, 9), (70, 70), (130, 3)], ids=str)
@pytest.mark.parametrize(
    ("order", "paint"),
    [
        ("RGBA", {}),
        ("BGRX", {"opacity": 0.4}),
        ("RGBA", {"blend": "add"}),
        ("RGBA", {"opacity": 0.75, "mixing": "percent_floor"}),
    ],
    ids=str,
)
def test_a_layer_draws_as_its_tiles_would_be_blitted(size, order, paint):
    rng, (width, height) = np.random.default_rng(1), size
    pixels = random_tiles(rng, width, height)
    grid = rng.integers(-1, 4, (50 // height + 2, 60 // width + 2))
    flags = rng.integers(0, 8, grid.shape) & (7 if width == height else 6)
    grid = np.where(grid < 0, -1, grid + (flags << 29))
    layer = sc.TileLayer(map(sc.Image.from_array, pixels), grid, parallax=(0.5, 1.5), **paint)
    for camera in (-9, -3.5), (37, 11):
        ours, expected = canvas_of(order=order), canvas_of(order=order)
        ours.clip = expected.clip = (3, 2, 84, 70)
        layer.draw(ours, camera)
        expected.camera = math.floor(camera[0] * 0.5), math.floor(camera[1] * 1.5)
        for (row, column), value in np.ndenumerate(grid):
            if value >= 0:
                image = sc.Image.from_array(oriented(pixels[value & 3], value))
                expected.blit(image, column * width, row * height, **paint)
        assert np.array_equal(ours.to_array(), expected.to_array())


def test_a_tiled_gid_turns_image_and_mask_alike():
    tiles = sc.TileSet(map(sc.Image.from_array, random_tiles(np.random.default_rng(2), 8, 8)))
    grid = [[1 + (flags << 29) for flags in range(8)]]
    sc.TileLayer(tiles, grid).draw(canvas := sc.Canvas(64, 8))
    terrain = sc.Terrain.from_tiles(grid, tiles.masks())
    assert np.array_equal(canvas.to_array()[..., 3] > 0, terrain.to_array())


def test_what_lies_outside():
    layer = sc.TileLayer(DOTS, [[0, 1]])
    assert shown(layer, (-1, 0)) == [[0, 1, 2, 0]]
    layer.outside = 2
    assert shown(layer, (-1, 0)) == [[3, 1, 2, 3]]
    layer.outside = "repeat"
    assert shown(layer, (-1, -7)) == [[2, 1, 2, 1]]
    assert (layer.tile(-1, 5), layer.tile_at(-0.5, 0)) == (1, 1)
    assert shown(sc.TileLayer(DOTS, np.zeros((0, 3), int), outside="repeat")) == [[0] * 4]


def test_changes_show_in_the_next_draw_and_survive_pickling():
    layer = sc.TileLayer(DOTS, [[0, 1, 2, -1]])
    layer.set_tile(3, 0, 0 + sc.TileFlip.X)
    layer.substitutes = [2, -1, 1]
    assert shown(layer) == shown(pickle.loads(pickle.dumps(layer))) == [[3, 0, 2, 3]]
    assert layer.to_array().tolist() == [[0, 1, 2, sc.TileFlip.X]]
    layer.substitutes = None
    assert shown(layer) == [[1, 2, 3, 1]]


def test_the_canvas_has_the_default_camera_and_a_far_one_is_safe():
    canvas, far = sc.Canvas(2, 1), sc.limits.COORDINATE
    canvas.camera = (1, 0)
    sc.TileLayer(DOTS, [[0, 1, 2]]).draw(canvas)
    assert canvas.to_array()[0, :, 0].tolist() == [2, 3]
    layer = sc.TileLayer(DOTS, [[0, 1]], parallax=1024, outside="repeat")
    assert shown(layer, (far, -far)) == [[1, 2, 1, 2]]


@pytest.mark.skipif(sc.backend() == "python", reason="the interpreter has no threads")
def test_threads_change_nothing():
    rng = np.random.default_rng(3)
    tiles = sc.TileSet(map(sc.Image.from_array, random_tiles(rng, 12, 12)))
    grid, canvases = rng.integers(0, 4, (60, 60)), [canvas_of(600, 500), canvas_of(600, 500)]
    for threads, canvas in zip((1, 3), canvases, strict=True):
        sc.TileLayer(tiles, grid, threads=threads).draw(canvas, (5, 5))
    assert np.array_equal(*(canvas.to_array() for canvas in canvases))


def test_a_sheet_is_cut_row_by_row():
    rgb = np.random.default_rng(4).integers(0, 256, (9, 12, 3))
    tiles = sc.TileSet.from_image(sc.Image.from_array(rgb), (2, 3), margin=1, spacing=2)
    assert (len(tiles), tiles.tile_size) == (6, (2, 3))
    assert tiles[4] == sc.Image.from_array(rgb[6:9, 5:7])


def test_bad_input_is_named_and_changes_nothing():
    layer = sc.TileLayer(DOTS, [[0, 1, 2, 0]])
    with pytest.raises(ValueError, match="tile names tile 3 in a set of 3"):
        layer.set_tile(0, 0, 3)
    with pytest.raises(ValueError, match="column must be from 0 to 3"):
        layer.set_tile(4, 0, 0)
    for name, value in ("opacity", 2), ("parallax", (2, np.nan)), ("substitutes", [0, 3, 0]):
        with pytest.raises(ValueError, match=name):
            setattr(layer, name, value)
    with pytest.raises(ValueError, match="at least one tile"):
        sc.TileSet.from_image(DOTS[0], (2, 2))
    with pytest.raises(TypeError, match=r"images\[0\] must be an Image"):
        sc.TileSet([np.zeros((2, 2, 4))])
    assert shown(layer, (1, 0)) == [[2, 3, 1, 0]]
