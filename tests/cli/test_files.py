"""`inspect`, `check`, `render` and `convert`."""

import json
from pathlib import Path

import numpy as np
import pytest

import spritecore as sc
from spritecore import doom, hcge, hud, n64, overlay, sheets, verge
from spritecore.cli import contact_sheet, main, sources

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)
SCRIPT = "SetTileSize ( .IconSize:8x8 )\nLoop\nSetRGBA ( 2 ~ImageRGBA:red )\n"
SCRIPT += "SetRGBA ( 3 ~ImageRGBA:blue )\nRestart\nEnd\n"


def wedge(colour, width=8, height=8):
    return sc.Image.from_array(np.tri(height, width, dtype=np.uint8)[..., None] * np.uint8(colour))


def shown(frame):
    canvas = sc.Canvas(256, 256)
    canvas.blit(frame, 128, 128)
    return canvas.to_image()


def colours_in(path):
    return set(map(tuple, sc.Image.open(path).to_array().reshape(-1, 4)[:, :3].tolist()))


@pytest.fixture
def hero(folder):
    sprites = hcge.SpriteSet("hero")
    sprites.add(hcge.Sprite(wedge(RED), (-4, -8), hurt=[(-2, -6, 2, -1)], hotspots=[(1, -3)]))
    attack = [(3, -5, 9, -2), sc.Box(0, 0, 2, 2, "low")]
    sprites.add(
        hcge.Sprite(
            wedge(BLUE, 5, 6),
            (-1, -6),
            main_bounds=(0, -4, 3, -1),
            attack=attack,
            hotspots=[(2, 2)],
        )
    )
    sprites.set_animation("walk_left", [0, 1], 6)
    sprites.set_animation("jab", [1, 0, 1], [3, 6, 12], "once")
    hcge.SpriteFile([sprites]).save("hero.sprites")
    return sprites


@pytest.fixture
def mod(folder):
    for part in "assets", "hudscripts":
        Path("mod/image", part).mkdir(parents=True)
    entries = "".join(f'<Image name="{name}" fmt="RGBA-32"/>' for name in ("red", "blue"))
    Path("mod/image/ImageAssets.xml").write_text(f"<ImageAssets>{entries}</ImageAssets>")
    wedge(RED).save("mod/image/assets/red.png")
    wedge(BLUE).save("mod/image/assets/blue.png")
    (script := Path("mod/image/hudscripts/Blink.hs")).write_text(SCRIPT)
    return script


@pytest.fixture
def game(folder):
    colours = doom.Colours(bytes([0, 0, 0, 255, 0, 0, 0, 0, 255]).ljust(768, b"\0"))
    lumps = {"TROOA0": sc.Frame(wedge(RED), (-4, -8)), "TROOB0": sc.Frame(wedge(BLUE), (-3, -8))}
    doom.save_wad("game.wad", lumps, colours=colours)
    doom.save_wad("mod.wad", {"POSSA1": lumps["TROOB0"]}, palette=colours.palette())
    return lumps


class TestInspect:
    def test_boxes_hotspots_and_masks_are_drawn(self, run, hero):
        out = run("inspect", "hero.sprites")
        assert "hurt (1)" in out and "attack (2)" in out
        assert "jab (3 frames, once)" in out and "Wrote hero-contact.png" in out
        colours = colours_in("hero-contact.png")
        assert {overlay.COLOURS["attack"], contact_sheet.HOTSPOT, RED[:3]} <= colours
        assert any(red > 200 and green < 20 and blue > 200 for red, green, blue in colours)
        assert "hero-contact-2.png" in run("inspect", "hero.sprites")

    @pytest.mark.parametrize(
        ("name", "words"),
        [
            ("sheets/peachy/man.json", "WalkDown (2 frames, loop)"),
            ("sheets/peachy/man.png", "frames:     1: man"),
            ("verge/verge3/darin.chr", "hotspot:    (0, 16, 16, 16)"),
            ("verge/sully/sully.mak", "VERGE character"),
            ("verge/sully/HAHN01.VSP", "VERGE tile set"),
            ("doom/miniwad.wad", "sprites:    138: PISF"),
            ("hud/eldexterr+ttyd64", "Star Rod mod"),
        ],
    )
    def test_real_files(self, run, data, folder, name, words):
        assert words in run("inspect", data / name, "--no-sheet")
        assert not list(folder.iterdir())

    def test_a_mod_shows_only_its_own_lumps(self, run, refusal, game):
        assert "--iwad" in refusal("inspect", "mod.wad")
        out = run("inspect", "mod.wad", "--iwad", "./game.wad")
        assert "frames:     1: POSSA1" in out and "problems" in out

    def test_hud_scripts_as_text_and_as_words(self, run, mod):
        assert "2: red, blue" in run("inspect", mod)
        Path("blink.bin").write_bytes(
            hud.assemble(hud.load_script(mod), images={"red": 8, "blue": 16})
        )
        assert "00000008, 00000010" in run("inspect", "blink.bin", "--raw", "hud")
        assert "1: Blink" in run("inspect", "mod")

    def test_a_long_sheet_says_what_it_left_out(self, run, hero, monkeypatch):
        monkeypatch.setattr(contact_sheet, "MOST_FRAMES", 1)
        assert "with the first 1 frames" in run("inspect", "hero.sprites")


class TestCheck:
    def test_doom(self, run, game):
        assert run("check", "game.wad") == "0 errors, 0 warnings\n"
        out = run("check", "game.wad", "mod.wad", "--rules", "Vanilla", status=1)
        assert "mod.wad, lump POSSA1: frame A of POSS lacks rotation 2, 3" in out

    def test_hud(self, run, mod):
        assert run("check", "mod", mod) == "0 errors, 0 warnings\n"
        mod.write_text(SCRIPT.replace("red", "rde").replace("Restart", "RandomBranch ( $Blonk )"))
        mod.with_name("Spin.hs").write_text("Loop\nRestart\nEnd\n")
        mod.with_name("Typo.hs").write_text("Loop\nRestrat\nEnd\n")
        out = run("check", "mod", status=1)
        assert "line 3: no image is named 'rde'" in out and "line 5: no script is named" in out
        assert "never waits" in out and "Restrat" in out and out.endswith("4 errors, 0 warnings\n")

    def test_warnings_fail_only_when_strict(self, run, folder):
        Path("alone.hs").write_text(SCRIPT)
        assert "names are not checked" in run("check", "alone.hs")
        run("check", "alone.hs", "--strict", status=1)
        Path("empty").mkdir()
        assert "warning" in run("check", "empty")


class TestRender:
    def test_an_animation_keeps_its_places_and_times(self, run, hero):
        run("render", "hero.sprites", "-a", "JAB", "--view=-128,-128,256,256", "-o", "jab.gif")
        movie = sheets.load("jab.gif")
        assert (movie.durations, movie.mode) == ((3, 6, 12), "once")
        for frame, index in zip(movie.frames, (1, 0, 1), strict=True):
            assert frame.mask == shown(hero[index]).mask()

    def test_a_still(self, run, hero):
        run("render", "hero.sprites", "-a", "jab", "--at", 3, "--zoom", 2, "-o", "a.png")
        assert sc.Image.open("a.png").mask().count() == 4 * 36 and RED[:3] in colours_in("a.png")
        run("render", "hero.sprites", "--at", 6, "--overlay", "--background", "Gray", "-o", "b.png")
        assert {overlay.COLOURS["attack"], (128, 128, 128)} <= colours_in("b.png")

    def test_a_hud_script(self, run, mod):
        run("render", mod, "--ticks", 10)
        expected = hud.preview("Blink", hud.load("mod"), 10)
        for frame, picture in zip(sheets.load("Blink-render.gif").frames, expected, strict=True):
            assert shown(frame) == shown(sc.Frame(picture))
        run("render", "mod", "-a", "Blink", "--at", 3, "-o", "late.png")
        assert sc.Image.open("late.png") == expected[3] != expected[0]

    def test_doom(self, run, refusal, game):
        assert "3 pictures of 9x8" in run("render", "game.wad", "-a", "troo:aba")
        assert "no sprite has the prefix 'CYBR'" in refusal("render", "game.wad", "-a", "CYBR")

    @pytest.mark.filterwarnings("ignore:.*not found")
    def test_a_map(self, run, data):
        path = data / "verge/sully/testmap.map"
        run("render", path, "--view", "32,16,64,48", "--at", 30, "-o", "map.png")
        level, canvas = verge.load_map(path), sc.Canvas(64, 48)
        level.tick(30)
        level.draw(canvas, (32, 16))
        assert sc.Image.open("map.png") == canvas.to_image()
        out = run("render", path, "--view", "0,0,32,32", "--ticks", 9, "--overlay")
        assert "testmap-render.gif: 3 pictures" in out
        if sc.backend() == "native":
            assert "VERGE map" in run("inspect", path)


class TestConvert:
    def test_through_a_sheet_and_back(self, run, hero):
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

    def test_real_sheets_keep_every_pixel_in_place(self, run, data):
        for path in sorted(data.glob("sheets/*/*.json"))[:: 1 if sc.backend() == "native" else 4]:
            run("convert", path, "out.json", "--force")
            before, after = sheets.load(path), sheets.load("out.json")
            assert list(after.animations) == list(before.animations)
            for a, b in zip(before.frames, after.frames, strict=False):
                assert (a.offset, dict(a.boxes)) == (b.offset, dict(b.boxes))
                assert a.flipped_offset == b.flipped_offset
                assert np.array_equal(a.image.to_array(), b.image.to_array())

    @pytest.mark.parametrize("pivot", [None, {"x": 0, "y": 0}, {"x": 0.5, "y": 1}])
    def test_trimmed_frames_flip_as_before(self, run, pivot):
        wedge(RED).save("a.png")
        kept = {"x": 1, "y": 2, "w": 3, "h": 4}
        frame = {"frame": kept, "spriteSourceSize": kept, "pivot": pivot}
        frames = [frame | {"sourceSize": {"w": width, "h": 12}} for width in (9, 20)]
        Path("a.json").write_text(json.dumps({"frames": frames}))
        run("convert", "a.json", "b.json")
        assert sheets.load("b.json").frames == sheets.load("a.json").frames

    def test_a_character(self, run, hero):
        run("convert", "hero.sprites", "hero.chr")
        character = verge.load_chr("hero.chr")
        assert character.walks["left"] == "F0W10F1W10" and character.size == (8, 8)
        assert [frame.mask.count() for frame in character.frames] == [36, 20]

    def test_a_mak_gives_the_chr_that_it_describes(self, run, data):
        run("convert", data / "verge/sully/sully.mak", "a.chr")
        verge.compile_mak(data / "verge/sully/sully.mak", "b.chr")
        assert Path("a.chr").read_bytes() == Path("b.chr").read_bytes()

    @pytest.mark.parametrize("middle", ["sprites/", "imps/", "m.json", "m.wad"])
    def test_doom_there_and_back(self, run, game, middle):
        run("convert", "game.wad", middle)
        run("convert", middle, "back.wad", "--iwad", "game.wad")
        back = doom.load("back.wad", palette=doom.load("game.wad").colours.palette()).lumps
        assert {name: shown(back[name]) for name in back} == {n: shown(game[n]) for n in game}

    def test_doom_pictures_and_new_lumps(self, run, refusal, game, hero):
        run("convert", "game.wad", "imp.lmp", "--only", "trooa0")
        run("convert", "imp.lmp", "imp.png", "--iwad", "game.wad")
        run("convert", "imp.png", "imp.sprites")
        assert shown(hcge.SpriteFile.open("imp.sprites")[0][0]) == shown(game["TROOA0"])
        assert "--prefix" in refusal("convert", "hero.sprites", "hero.wad")
        run("convert", "hero.sprites", "hero.wad", "--prefix", "hero")
        assert shown(doom.load("hero.wad").lumps["HEROB0"]) == shown(hero[1])

    @pytest.mark.parametrize("format", n64.FORMATS)
    def test_textures(self, run, format):
        image = wedge((255, 255, 255, 255))
        image.save("a.png")
        run("convert", "a.png", f"a.{format}")
        run("convert", "a.png", "b.bin", "--raw", format)
        assert Path(f"a.{format}").read_bytes() == Path("b.bin").read_bytes()
        run("convert", f"a.{format}", "back.png", "--size", "8x8")
        assert np.array_equal(sc.Image.open("back.png").to_array(), image.to_array())

    def test_a_keyed_grid_to_a_gif(self, run):
        sc.Image.from_array([[(255, 0, 255), RED[:3], BLUE[:3], (255, 0, 255)]]).save("a.bmp")
        run("convert", "a.bmp", "a.gif", "--cell", "2x1", "--key", "FF00FF")
        masks = [frame.mask.to_array().tolist() for frame in sheets.load("a.gif").frames]
        assert masks == [[[False, True]], [[True, False]]]

    def test_a_sheets_image_never_replaces_the_input(self, run):
        wedge(RED).save("a.png")
        assert "a-atlas.png" in run("convert", "a.png", "a.json", "--cell", "4x8", "--force")
        assert sc.Image.open("a.png") == wedge(RED) and len(sheets.load("a.json")) == 2

    def test_names_from_a_file_stay_inside_the_folder(self, run, folder):
        names = ["../up", str(folder / "abs"), "..\\up", "..", "", "A", "a", "x" * 999, "\0\x1b[2J"]
        frames = [{"filename": n, "frame": {"x": 0, "y": 0, "w": 8, "h": 8}} for n in names]
        wedge(RED).save("a.png")
        Path("a.json").write_text(json.dumps({"frames": frames}))
        run("convert", "a.json", "out/deep/")
        written = {path for path in folder.rglob("*.png") if path != folder / "a.png"}
        assert {path.parent for path in written} == {folder / "out/deep"}
        assert len({path.name.lower() for path in written}) == len(names)
        assert "\x1b" not in run("inspect", "a.json")


def test_nothing_is_overwritten_unasked(run, refusal, hero):
    Path("out").mkdir()
    for name in "a.png", "a.pal", "out/1.png":
        Path(name).write_bytes(b"mine")
    for words in (
        "inspect hero.sprites -o a.png",
        "render hero.sprites -o a.png",
        "convert hero.sprites a.json",
        "convert hero.sprites a.ci4 --only 0",
        "convert hero.sprites out",
    ):
        assert "exists already: add --force" in refusal(*words.split())
    run("convert", "hero.sprites", "out", "--force")
    assert doom.decode(Path("out/1.png").read_bytes()).offset == hero[1].offset


@pytest.mark.parametrize("contents", [b"", b"\xff\xfe junk\n" * 40])
@pytest.mark.parametrize("suffix", [s for s in sources.KINDS if s not in sources.IMAGES[1:]])
def test_a_damaged_file_gives_one_line_that_names_it(refusal, suffix, contents):
    Path(f"bad{suffix}").write_bytes(contents)
    for words in ["inspect"], ["render"], ["convert", "out.json"]:
        assert f"bad{suffix}" in refusal(words[0], f"bad{suffix}", *words[1:])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("inspect gone.wad", "gone.wad: No such file"),
        ("inspect hero.sprites --only zz", "matches --only: it has 0, 1"),
        ("inspect hero.sprites --cell 8", "must be 2 numbers"),
        ("inspect hero.sprites --key nope", "must be a colour"),
        ("inspect hero.sprites -o none/a.png", "none/a.png: No such file"),
        ("render hero.sprites -a run", "no animation 'run': it has walk_left, jab"),
        ("render hero.sprites -o a.mp4", "must end in one of"),
        ("render hero.sprites --view 0,0,60000,60000", "would pass the limit"),
        ("render hero.sprites --view 0,0,0,5", "a width and a height"),
        ("convert hero.sprites a.png", "holds one frame"),
        ("convert hero.sprites a.map", "must end in one of"),
        ("convert hero.sprites a.bin --only 0", "with --raw"),
        ("convert hero.sprites a.lmp --only 0", "add --iwad"),
    ],
)
def test_bad_requests(refusal, hero, words, cause):
    assert cause in refusal(*words.split())


def test_force_spares_the_art_of_the_input(run, refusal):
    wedge(RED).save("a.png")
    frames = {"a": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}}
    Path("a.aseprite.json").write_text(json.dumps({"frames": frames}))
    assert "a-atlas.png" in run("convert", "a.aseprite.json", "a.json", "--force")
    assert "a.png belongs to the input" in refusal("convert", "a.aseprite.json", "./", "--force")
    assert sc.Image.open("a.png") == wedge(RED)
    run("convert", "a.png", "a.ci4")
    assert "a.pal belongs" in refusal("convert", "a.ci4", "a.ci8", "--size", "8x8", "--force")


def test_force_spares_the_image_of_a_mak(run):
    wedge(RED).save("a.png")
    keys = [
        "chr_version 5",
        "in a.png",
        "frame_w 4",
        "frame_h 4",
        "frames_per_row 1",
        "frame_rows 1",
    ]
    keys += [f"{facing}_{use}" for facing in "udlr" for use in ("idle 0", "walk F0W1")]
    Path("a.mak").write_text("\n".join(keys))
    run("convert", "a.mak", "a.json", "--force")
    assert sc.Image.open("a.png") == wedge(RED)


def test_only_takes_names_as_they_are_written(run):
    wedge(RED).save("a.png")
    frame = {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}
    Path("a.json").write_text(json.dumps({"frames": {"run [1]": frame, "jump": frame}}))
    assert "1: run [1]" in run("inspect", "a.json", "--only", "Run [1]", "--no-sheet")
    doom.save_wad("v.wad", {"VILE^0": sc.Frame(wedge(RED))}, png=True)
    assert "1: VILE\\0" in run("inspect", "v.wad", "--only", "vile^*", "--no-sheet")


def test_an_odd_width_is_refused_in_the_commands_own_terms(refusal):
    wedge(RED, 7).save("a.png")
    Path("b.i4").write_bytes(bytes(32))
    assert "its width cannot be 7" in refusal("convert", "a.png", "a.ci4")
    assert "its width cannot be 7" in refusal("inspect", "b.i4", "--size", "7x8")


@pytest.mark.filterwarnings("always")
def test_boxes_that_a_sprite_file_cannot_hold_are_reported(folder, capsys):
    wedge(RED).save("a.png")
    box = {"x": 0, "y": 0, "w": 4, "h": 4}
    slices = [{"name": name, "keys": [{"frame": 0, "bounds": box}]} for name in ("hurt", "feet")]
    Path("a.json").write_text(json.dumps({"frames": [{"frame": box}], "meta": {"slices": slices}}))
    assert main(["convert", "a.json", "a.sprites"]) == 0
    assert capsys.readouterr().err.endswith("so it lacks feet\n")
