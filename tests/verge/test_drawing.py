import numpy as np
import pytest

import spritecore as sc
from spritecore import verge
from tests.verge.builders import character, level_of

MAGENTA = [255, 0, 255]
COLOURS = [[10, 0, 0], [20, 0, 0], [31, 0, 0], MAGENTA]


def level_with(*layers, render, animations=()):
    blank = np.zeros_like(layers[0].tiles)
    tiles = np.broadcast_to(np.array(COLOURS)[:, None, None], (4, 16, 16, 3))
    vsp = verge.Vsp(tiles, np.zeros((0, 16, 16)), animations)
    return verge.Level(verge.MapFile(layers, blank, blank, render), vsp)


def top_row(level, width=64, camera=(0, 0), **options):
    canvas = sc.Canvas(width, 1)
    canvas.clear((0, 0, 0, 255))
    canvas.camera = 1000.5, -7  # The camera given must win.
    level.draw(canvas, camera, **options)
    return canvas.to_array()[0, :, 0].tolist()


def test_only_the_first_layer_drawn_shows_tile_0_and_magenta():
    level = level_with(verge.Layer([[1, 1, 1]]), verge.Layer([[0, 3, 99]], lucent=50), render="2")
    assert top_row(level)[::16] == [10, 255, 0, 10]
    level.render_string = "1, 2"
    assert top_row(level)[::16] == [20, 20, 20, 10]
    level.set_tile(0, 0, 1, 2)
    assert top_row(level)[0] == (31 * 50 + 20 * 50) // 100
    level.set_lucent(1, 400)
    assert (top_row(level)[0], level.get_lucent(1)) == (20, 100)


def test_parallax_rounds_towards_zero():
    level = level_with(verge.Layer([[1, 2]], parallax=(0.5, 1)), render="1")
    assert top_row(level, 3, (-3, 0)) == [10, 20, 20]
    assert top_row(level, 3, (31, 0)) == [20, 31, 31]


def test_entities_are_drawn_by_rising_y_then_index_at_their_place_in_the_string():
    level = level_with(verge.Layer([[0, 0]]), verge.Layer([[0, 1]]), render="1,R,E,2")
    for x, y, frame in (0, 0, 0), (2, -1, 1), (8, 0, 2), (9, 0, 3), (14, 0, 0), (4, 0, 9):
        level.spawn(character(), x, y, special_frame=frame, active=False)
    level.spawn(character(), 5, 0, visible=False)
    level.spawn(None, 5, 0)
    expected = [1, 1, 1, 1, 2, 2, 7, 7, 3, 4, 4, 4, 4, 7, 1, 1, 20]
    assert top_row(level, 17, hook=lambda canvas: canvas.clear((7, 0, 0))) == expected
    level.entities[0].lucent = 25
    assert top_row(level)[0] == (1 * 75 + 10 * 25) // 100
    level.render_string = "1"
    assert set(top_row(level)) == {10}


@pytest.mark.parametrize(
    ("mode", "tiles"), [(0, [1, 2, 0, 1, 2]), (1, [1, 0, 2, 1, 0]), (3, [1, 2, 1, 0, 1])]
)
def test_tile_animation(mode, tiles):
    animations = verge.TileAnimation("", 0, 2, 2, mode), verge.TileAnimation("", 1, 1, 1, 3)
    level = level_with(verge.Layer([[1]]), render="1", animations=animations)
    seen = [level.tick() or top_row(level, 1)[0] for _ in range(15)]
    assert seen == [COLOURS[tile][0] for tile in tiles for _ in range(3)]


def test_random_tile_animation_depends_on_time_and_not_on_draws():
    animations = (verge.TileAnimation("", 1, 2, 1, 2),)
    often, once = (level_with(verge.Layer([[1]]), render="1", animations=animations) for _ in "ab")
    seen = [often.tick() or top_row(often, 1)[0] for _ in range(40)]
    once.tick(40)
    assert (set(seen), top_row(once, 1)[0]) == ({20, 31}, seen[-1])


def test_getting_and_setting_cells():
    level = level_with(verge.Layer([[1, 2]]), render="1")
    level.set_obstruction(1, 0, 5)
    level.set_zone(0, 0, 300)
    assert (level.get_tile(1, 0, 0), level.get_obstruction(1, 0), level.get_zone(0, 0)) == (
        2,
        5,
        300,
    )
    assert level.get_tile(-1, 0, 0) == level.get_obstruction(2, 0) == level.get_zone(0, 1) == 0
    assert [level.terrain.hit(x, 0) for x in (-1, 15, 16)] == [True, False, True]
    for change in level.set_obstruction, level.set_zone:
        with pytest.raises(ValueError, match="column must be from 0 to 1"):
            change(-1, 0, 1)
    assert not level.file.obstruction_layer.any()
    level.terrain.set_tile(1, 0, 7)
    assert level.get_obstruction(1, 0) == 7


@pytest.mark.parametrize(
    ("text", "error"),
    [(None, TypeError), ("1,2", sc.FormatError), ("9" * 5000, sc.FormatError)],
    ids=["none", "no such layer", "long"],
)
def test_a_bad_render_string_is_named_and_changes_nothing(text, error):
    level = level_of()
    with pytest.raises(error, match=r"render.string"):
        level.render_string = text
    assert level.render_string == "1,E"


def test_the_overlay_shows_obstructions_and_hotspots():
    level = level_of(np.tile(np.arange(16) == 1, (16, 1)))
    level.player = level.spawn(character(1, 1), 2, 0)
    level.spawn(character(1, 1), 3, 0, obstruct=True)
    level.draw_overlay(canvas := sc.Canvas(6, 1), (-1, 0))
    white, clear = [255, 255, 255, 128], [0] * 4
    expected = [white, clear, white, [0, 255, 0, 128], [255, 0, 0, 128], clear]
    assert canvas.to_array()[0].tolist() == expected


def test_the_camera_follows_the_player_and_stays_on_the_map():
    level = level_of()
    level.player = player = level.spawn(character(4, 4), 60, 125)
    assert level.camera_on(player, (40, 30)) == (42, 98)
    assert level.camera_on(player, (200, 30)) == (0, 98)
    level.draw(canvas := sc.Canvas(40, 30))
    assert np.argwhere(canvas.to_array()[..., 0])[0].tolist() == [27, 18]


def test_the_four_conversions():
    assert verge.tile_of(37, -1) == (2, -1)
    assert verge.tile_corner(37, -1) == (32, -16)
    assert verge.tile_on_screen(37, 50, (10, 20)) == (22, 28)
    hero = verge.Character([sc.Image.from_array(np.full((32, 32, 3), 9))], (8, 16, 16, 16))
    entity = level_of().spawn(hero, 37, 50)
    assert entity.frame_on_screen((10, 20)) == (19, 14)
    entity.level.draw(canvas := sc.Canvas(40, 30), (10, 20))
    assert np.argwhere(canvas.to_array()[..., 0])[0].tolist() == [14, 19]
