"""What holds for every command that reads or writes files."""

import json
from pathlib import Path

import pytest

import spritecore as sc
from spritecore import doom
from spritecore.cli import main, sources
from tests.cli.builders import RED, wedge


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
