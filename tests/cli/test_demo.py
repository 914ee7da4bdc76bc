import re
import subprocess
import sys

import numpy as np
import PIL.Image
import pytest

import spritecore as sc
from spritecore.cli import main
from spritecore.cli.demo import cast, galaxy, poster

SMALL = ["demo", "--sprites", "150", "--frames", "2"]


@pytest.fixture(scope="module")
def gems():
    return cast.generated()


def test_the_default_run(tmp_path):
    command = [sys.executable, "-m", "spritecore", "demo"]
    text = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    count = "10,000" if sc.backend() == "native" else "2,500"
    assert f"{count} sprites in a view" in text
    assert re.search(rf"{sc.backend()} backend, SIMD {sc.simd()}, \d+ thread", text)
    assert re.findall(r"(\w+) +[\d.,]+ ms", text) == ["update", "collide", "draw", "total"]
    with PIL.Image.open(tmp_path / "spritecore-demo.png") as picture:
        assert (np.array(picture)[..., :3] == cast.FIRE[2]).all(axis=2).sum() > 1000


def test_nothing_is_overwritten_unasked(folder, capsys):
    (mine := folder / "spritecore-demo.png").write_bytes(b"mine")
    assert main(SMALL) == 0
    assert "Wrote spritecore-demo-2.png" in capsys.readouterr().out
    assert main([*SMALL, "-o", mine.name]) == 1
    assert "--force" in capsys.readouterr().err
    assert mine.read_bytes() == b"mine"
    assert main([*SMALL, "-o", mine.name, "--force"]) == 0
    assert sc.Image.open(mine).size == (1280, 720)


@pytest.mark.parametrize(
    ("options", "name"),
    [(["--animate"], "spritecore-demo.gif"), (["-o", "A {0}.GIF"], "A {0}.GIF")],
)
def test_an_animation(folder, options, name):
    assert main([*SMALL, *options]) == 0
    with PIL.Image.open(folder / name) as picture:
        assert picture.n_frames == 2


def test_one_sprite_of_a_mod(folder, data, capsys):
    assert main(["demo", "-n", "1", "--frames", "1", "--wad", str(data / "doom" / "vile")]) == 0
    assert "1 sprite, pixel-perfect, with vile" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--sprites", "0"], "from 1 to 1,000,000"),
        (["--frames", "many"], "whole number"),
        (["--threads", "-1"], "from 1 to 256"),
        (["--colour"], "unrecognized"),
        (["--wad", "absent.wad"], "absent.wad: No such file"),
        (["--wad", __file__], "not a WAD"),
        (["--wad", "."], "no visible sprite"),
        (["-o", "nowhere/out.png"], "nowhere/out.png: No such file"),
        (["-o", "out.txt"], "must end in"),
        (["-o", "out.jpg", "--animate"], "must end in"),
    ],
)
def test_bad_input_gives_one_line_and_no_file(folder, capsys, options, cause):
    with pytest.raises(SystemExit) as stop:
        sys.exit(main([*SMALL, *options]))
    out, err = capsys.readouterr()
    assert stop.value.code in (1, 2)
    assert (out, err.count("\n"), cause in err) == ("", 1, True)
    assert not list(folder.iterdir())


def test_no_command_lists_the_commands(capsys):
    assert main([]) == 0
    assert "demo" in capsys.readouterr().out


@pytest.mark.parametrize("art", ["generated", "freedoom"])
def test_the_marked_sprites_are_those_that_share_a_pixel(art, gems, request):
    if art == "freedoom":
        gems = cast.from_wads([request.getfixturevalue("freedoom") / "freedoom2.wad"])
    scene = galaxy.Galaxy(gems, 60, None, 1)
    scene.step(poster.sky(*scene.canvas.size, False))

    def pixels_of(actor):
        corner = np.floor(actor.xy).astype(int) + actor.frame.offset
        return set(map(tuple, (np.argwhere(actor.frame.mask.to_array().T) + corner).tolist()))

    solid = {actor.id: pixels_of(actor) for actor in scene.world}
    shared = {(a, b): solid[a] & solid[b] for a in solid for b in solid if a != b}
    first_mark = gems.hues * len(gems.odds) * cast.PHASES
    marked = {actor.id for actor in scene.world if actor.frame_index >= first_mark}
    assert marked == {a for (a, _), pixels in shared.items() if pixels} != set()
    shown = np.argwhere(scene.shared_pixels(sc.Box(-900, -600, 1800, 1200)).T) - (900, 600)
    assert set(map(tuple, shown.tolist())) == set().union(*shared.values())
