import numpy as np
import omg
import pytest

import spritecore as sc
from spritecore import doom
from tests.doom.builders import RGB, dot, grid
from tests.doom.test_real_files import omgifol_summaries, summaries

DOT = doom.decode(dot(5), RGB)


def test_omgifol_reads_a_saved_iwad_and_tall_pictures(data, freedoom, tmp_path):
    sprites = doom.load(freedoom / "freedoom2.wad", data / "doom" / "tall_deutex.wad")
    names = [name for name in sprites.lumps if name[:4] in ("TALL", "TROO", "VILE", "PISG")]
    lumps = {name: sprites.lumps[name] for name in names}
    doom.save_wad(tmp_path / "out.wad", lumps, colours=sprites.colours)
    assert omgifol_summaries(tmp_path / "out.wad") == summaries(lumps, lumps)
    back = doom.load(tmp_path / "out.wad", rules="vanilla", mirroring="reflect")
    assert (dict(back.lumps), back.colours) == (lumps, sprites.colours)


def test_pngs_round_trip_in_a_wad_and_in_a_folder(iwad, freedoom, tmp_path):
    lumps = {name: iwad.lumps[name] for name in iwad["SKUL"].lump_names}
    doom.save_wad(tmp_path / "out.wad", lumps, png=True, markers=("SS_START", "SS_END"))
    assert omg.WadIO(str(tmp_path / "out.wad")).entries[0].name == "SS_START"
    (tmp_path / "mod" / "sprites").mkdir(parents=True)
    for name, frame in lumps.items():
        doom.save_png(tmp_path / "mod" / "sprites" / f"{name}.png", frame)
    for path in (tmp_path / "out.wad", tmp_path / "mod"):
        back = doom.load(path, palette=iwad.colours.palette()).lumps
        assert summaries(back, back) == summaries(lumps, lumps)
        assert all(grid(back[name]) == grid(frame) for name, frame in lumps.items())


def test_save_picture(tmp_path):
    doom.save_picture(tmp_path / "dot.lmp", DOT)
    assert omg.Graphic((tmp_path / "dot.lmp").read_bytes()).to_pixels() == [5]


@pytest.mark.parametrize(
    ("lumps", "cause"),
    [
        ({"TOOLONGA0": DOT}, "not a sprite's name"),
        ({"TESTA0": DOT, "testa0": DOT}, "two of the names"),
        ({"TESTA0": sc.Frame(sc.Image.from_array(np.zeros((1, 1, 3), int)))}, "TESTA0.*palette="),
        ({"TESTA0": DOT, "TESTB0": doom.decode(dot(5), RGB[::-1])}, "different palettes"),
    ],
)
def test_a_refused_save_leaves_the_old_file(tmp_path, lumps, cause):
    (path := tmp_path / "old.wad").write_bytes(b"old")
    with pytest.raises(ValueError, match=cause):
        doom.save_wad(path, lumps)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
