import pytest

import spritecore as sc
from spritecore import hcge


@pytest.fixture
def sprites(sprite):
    result = hcge.SpriteSet("set", [sprite(1), sprite(2), sprite(3)])
    result.set_animation("go", [0, 1, 2, 1], [5, 6, 7, 8], "once")
    result.set_animation("rest", [1])
    return result


def widths(frames):
    return [frame.image.width for frame in frames]


def test_animations_follow_their_sprites(sprites, sprite):
    before = sprites.animation("go")
    assert sprites.add(sprite(4), 1) == 1
    sprites.move(0, -1)
    assert widths(sprites) == [4, 2, 3, 1]
    assert sprites.animation("go") == before
    assert sprites.remove(1).image.width == 2
    assert dict(sprites.animations) == {"go": ((2, 1), (5, 7), "once")}
    sprites[1] = sprite(9)
    assert widths(sprites.animation("go").frames) == [1, 9]
    sprites.remove_animation("go")
    with pytest.raises(KeyError, match="no animation 'go'"):
        sprites.animation("go")


def test_a_refused_edit_changes_nothing(sprites, sprite):
    before = sprites.copy()
    for error, edit in [
        (IndexError, lambda: sprites.move(0, 3)),
        (IndexError, lambda: sprites.remove(3)),
        (ValueError, lambda: sprites.add(sprite(), 4)),
        (TypeError, lambda: sprites.add(sc.Frame(sprite().image))),
        (ValueError, lambda: sprites.set_animation("go", [3])),
        (ValueError, lambda: sprites.set_animation("go", [0], [1, 2])),
        (ValueError, lambda: sprites.edit(0, attack=[(1, 2, 3)])),
        (ValueError, lambda: sprites.edit(0, main_bounds=sc.Box(0, 0, 0, 1))),
        (ValueError, lambda: sprites.edit(0, backward_x=float("nan"))),
        (ValueError, lambda: sprites.edit(0, image=sprite().image.crop((0, 0, 0, 0)))),
        (TypeError, lambda: sprites.edit(0, colour=1)),
        (ValueError, lambda: sprites[0].with_box("bounds", (0, 0, 0, 0))),
    ]:
        with pytest.raises(error):
            edit()
        assert sprites == before


def test_import_export_and_centre(tmp_path, sprites):
    sprites.export_image(2, tmp_path / "a.bmp")
    assert sprites.import_image(tmp_path / "a.bmp") == 3
    assert sprites[3].image == sprites[2].image
    sprites.edit(0, hotspots=[(1, 1)])
    sprites.import_image(tmp_path / "a.bmp", 0, key=(255, 255, 255))
    sprites.centre(0)
    assert (sprites[0].bounds, sprites[0].mask.count()) == ((-1, -2, 3, 4), 0)
    assert sprites[0].hotspots == ((1, 1),)


def test_boxes_and_hotspots_are_edited(sprite):
    marked = sprite().with_box("attack", (0, 0, 1, 1)).with_box("attack", (2, 2, 3, 3), data=7)
    marked = marked.with_box("attack", (4, 4, 5, 5), 1).without_box("attack", 0)
    assert (marked.attack, marked.boxes["attack"][0].data) == (((4, 4, 5, 5),), 7)
    marked = marked.replace(hotspots=[(0, 0), (1, 1), (2, 2)])
    assert marked.with_hotspot((9, 9), 2).without_hotspot(0).hotspots == ((1, 1), (9, 9))


def test_the_list_of_sets_is_edited():
    file = hcge.SpriteFile([hcge.SpriteSet("a"), hcge.SpriteSet("b")])
    file.add("c", 0)
    file.add("d")
    file.move("a", -1)
    file.rename("b", "e")
    assert file.remove(2).name == "d"
    for error, edit in [
        (ValueError, lambda: file.add("a")),
        (ValueError, lambda: file.rename("c", "a")),
        (IndexError, lambda: file.move("c", 3)),
        (KeyError, lambda: file.remove("b")),
    ]:
        with pytest.raises(error):
            edit()
    assert [each.name for each in file] == ["c", "e", "a"]


def test_a_set_from_a_real_sheet(data):
    sheet = sc.sheets.load(data / "sheets" / "peachy" / "man.json")
    sprites = hcge.SpriteSet.from_sheet("man", sheet)
    assert {name: sprites.animation(name) for name in sprites.animations} == sheet.animations
