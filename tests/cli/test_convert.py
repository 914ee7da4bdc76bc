import json
from pathlib import Path

import numpy as np
import pytest

import spritecore as sc
from spritecore import doom, hcge, n64, sheets, verge
from tests.cli.builders import BLUE, RED, shown, wedge


def test_through_a_sheet_and_back(run, hero):
    run("convert", "hero.sprites", "sheet.json")
    run("convert", "sheet.json", "back.sprites")
    (back,) = hcge.SpriteFile.open("back.sprites")
    for name in hero.animations:
        ours, theirs = back.animation(name), hero.animation(name)
        assert (ours.mode, ours.durations) == (theirs.mode, theirs.durations)
        for a, b in zip(ours.frames, theirs.frames, strict=True):
            for part in "image", "offset", "flipped_offset", "bounds", "attack", "hurt":
                assert getattr(a, part) == getattr(b, part)
            assert a.hotspots[:1] == b.hotspots
    assert back[1].boxes["attack"][1].data == "low"


def test_the_widest_box_goes_through_a_sheet(run):
    far = sc.limits.OFFSET
    box = sc.Box(-far, 0, 2 * far, 1)
    sprite = hcge.Sprite(sc.Mask.full(2, 2).to_image(), (far - 2, 0), hurt=[box])
    hcge.SpriteFile([hcge.SpriteSet("wide", [sprite])]).save("wide.sprites")
    run("convert", "wide.sprites", "wide.json")
    (frame,) = sheets.load("wide.json").frames
    assert (frame.offset, frame.boxes["hurt"]) == (sprite.offset, (box,))


def test_real_sheets_keep_every_pixel_in_place(run, data):
    for path in sorted(data.glob("sheets/*/*.json"))[:: 1 if sc.backend() == "native" else 4]:
        run("convert", path, "out.json", "--force")
        before, after = sheets.load(path), sheets.load("out.json")
        assert list(after.animations) == list(before.animations)
        for a, b in zip(before.frames, after.frames, strict=False):
            assert (a.offset, dict(a.boxes)) == (b.offset, dict(b.boxes))
            assert a.flipped_offset == b.flipped_offset
            assert np.array_equal(a.image.to_array(), b.image.to_array())


@pytest.mark.parametrize("pivot", [None, {"x": 0, "y": 0}, {"x": 0.5, "y": 1}])
def test_trimmed_frames_flip_as_before(run, pivot):
    wedge(RED).save("a.png")
    kept = {"x": 1, "y": 2, "w": 3, "h": 4}
    frame = {"frame": kept, "spriteSourceSize": kept, "pivot": pivot}
    frames = [frame | {"sourceSize": {"w": width, "h": 12}} for width in (9, 20)]
    Path("a.json").write_text(json.dumps({"frames": frames}))
    run("convert", "a.json", "b.json")
    assert sheets.load("b.json").frames == sheets.load("a.json").frames


def test_a_character(run, hero):
    run("convert", "hero.sprites", "hero.chr")
    character = verge.load_chr("hero.chr")
    assert character.walks["left"] == "F0W10F1W10" and character.size == (8, 8)
    assert [frame.mask.count() for frame in character.frames] == [36, 20]


def test_a_mak_gives_the_chr_that_it_describes(run, data):
    run("convert", data / "verge/sully/sully.mak", "a.chr")
    verge.compile_mak(data / "verge/sully/sully.mak", "b.chr")
    assert Path("a.chr").read_bytes() == Path("b.chr").read_bytes()


@pytest.mark.parametrize("middle", ["sprites/", "imps/", "m.json", "m.wad"])
def test_doom_there_and_back(run, game, middle):
    run("convert", "game.wad", middle)
    run("convert", middle, "back.wad", "--iwad", "game.wad")
    back = doom.load("back.wad", palette=doom.load("game.wad").colours.palette()).lumps
    assert {name: shown(back[name]) for name in back} == {n: shown(game[n]) for n in game}


def test_doom_pictures_and_new_lumps(run, refusal, game, hero):
    run("convert", "game.wad", "imp.lmp", "--only", "trooa0")
    run("convert", "imp.lmp", "imp.png", "--iwad", "game.wad")
    run("convert", "imp.png", "imp.sprites")
    assert shown(hcge.SpriteFile.open("imp.sprites")[0][0]) == shown(game["TROOA0"])
    assert "--prefix" in refusal("convert", "hero.sprites", "hero.wad")
    run("convert", "hero.sprites", "hero.wad", "--prefix", "hero")
    assert shown(doom.load("hero.wad").lumps["HEROB0"]) == shown(hero[1])


@pytest.mark.parametrize("format", n64.FORMATS)
def test_textures(run, format):
    image = wedge((255, 255, 255, 255))
    image.save("a.png")
    run("convert", "a.png", f"a.{format}")
    run("convert", "a.png", "b.bin", "--raw", format)
    assert Path(f"a.{format}").read_bytes() == Path("b.bin").read_bytes()
    run("convert", f"a.{format}", "back.png", "--size", "8x8")
    assert np.array_equal(sc.Image.open("back.png").to_array(), image.to_array())


def test_a_keyed_grid_to_a_gif(run):
    sc.Image.from_array([[(255, 0, 255), RED[:3], BLUE[:3], (255, 0, 255)]]).save("a.bmp")
    run("convert", "a.bmp", "a.gif", "--cell", "2x1", "--key", "FF00FF")
    masks = [frame.mask.to_array().tolist() for frame in sheets.load("a.gif").frames]
    assert masks == [[[False, True]], [[True, False]]]


def test_a_sheets_image_never_replaces_the_input(run):
    wedge(RED).save("a.png")
    assert "a-atlas.png" in run("convert", "a.png", "a.json", "--cell", "4x8", "--force")
    assert sc.Image.open("a.png") == wedge(RED) and len(sheets.load("a.json")) == 2


def test_names_from_a_file_stay_inside_the_folder(run, folder):
    names = ["../up", str(folder / "abs"), "..\\up", "..", "", "A", "a", "x" * 999, "\0\x1b[2J"]
    frames = [{"filename": n, "frame": {"x": 0, "y": 0, "w": 8, "h": 8}} for n in names]
    wedge(RED).save("a.png")
    Path("a.json").write_text(json.dumps({"frames": frames}))
    run("convert", "a.json", "out/deep/")
    written = {path for path in folder.rglob("*.png") if path != folder / "a.png"}
    assert {path.parent for path in written} == {folder / "out/deep"}
    assert len({path.name.lower() for path in written}) == len(names)
    assert "\x1b" not in run("inspect", "a.json")
