"""Files made by other people, against values from other decoders."""

import hashlib
import json
import shutil

import numpy as np
import omg
import pytest

from spritecore import doom

FREEDOOM_0_12_1 = "c72de2af7e2d0c17f6213e751a167e2f1913278aaf37ae6957854fe3cd6588ca"


def summary(rgba, left, top):
    shown = np.where(rgba[..., 3:] == 0, 0, rgba).astype(np.uint8)
    digest = hashlib.sha256(shown.tobytes()).hexdigest()[:16]
    return [rgba.shape[1], rgba.shape[0], left, top, digest]


def summaries(lumps, names):
    frames = {name: lumps[name] for name in names}
    return {
        name: summary(frame.image.to_array(), -frame.offset[0], -frame.offset[1])
        for name, frame in frames.items()
    }


def omgifol_summaries(path):
    wad = omg.WAD(str(path))
    palette = omg.palette.Palette(wad.data["PLAYPAL"].data[:768])
    found = {}
    for name, picture in wad.sprites.items():
        picture.palette = palette
        found[name] = summary(np.array(picture.to_Image("RGBA")), *picture.offsets)
    return found


def test_every_freedoom_sprite(freedoom, request):
    path = freedoom / "freedoom2.wad"
    if hashlib.sha256(path.read_bytes()).hexdigest() == FREEDOOM_0_12_1:
        listing = request.getfixturevalue("data") / "doom" / "freedoom2.expected.json"
        expected = json.loads(listing.read_text())
        assert len(expected) == 1461
    else:
        expected = omgifol_summaries(path)
    lumps = doom.load(path).lumps
    assert summaries(lumps, lumps) == expected


def test_omgifol_agrees_on_a_whole_iwad(data):
    path = data / "doom" / "miniwad.wad"
    lumps = doom.load(path).lumps
    assert summaries(lumps, lumps) == omgifol_summaries(path)


def expected_of(data, name):
    return json.loads((data / "doom" / f"{name}.expected.json").read_text())


@pytest.mark.parametrize("name", ["miniwad", "ambient_showcase", "tall_deutex"])
def test_wads(data, name):
    folder = data / "doom"
    lumps = doom.load(folder / "miniwad.wad", folder / f"{name}.wad").lumps
    expected = expected_of(data, name)
    assert summaries(lumps, expected) == expected
    assert set(lumps) == set(expected) | set(expected_of(data, "miniwad"))


@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize("name", ["woof", "bonsai", "nukeptile", "vile"])
def test_folders_and_pk3s(data, tmp_path, name, is_zipped):
    folder = data / "doom" / name
    sprites = doom.load(
        shutil.make_archive(tmp_path / name, "zip", folder) if is_zipped else folder
    )
    assert summaries(sprites.lumps, sprites.lumps) == expected_of(data, name)
    assert sprites.problems == ()


@pytest.mark.parametrize("rules", ["ports", "boom", "vanilla"])
@pytest.mark.parametrize("name", ["freedoom1.wad", "freedoom2.wad"])
def test_freedoom_is_sound_under_all_rules(freedoom, name, rules):
    assert doom.validate(freedoom / name, rules=rules) == []


def test_the_shape_of_freedoom(freedoom, iwad):
    if hashlib.sha256((freedoom / "freedoom2.wad").read_bytes()).hexdigest() != FREEDOOM_0_12_1:
        pytest.skip("these figures are those of Freedoom 0.12.1")
    angles = [sprite.angles(frame) for sprite in iwad.values() for frame in sprite.frame_names]
    assert (len(iwad), len(angles), angles.count(1), angles.count(8)) == (139, 635, 467, 168)
    assert iwad["SKEL"].view("D", 2) == ("SKELA8D2", True)
    assert tuple(iwad.lumps["PISGA0"].bounds) == (138, 104, 50, 64)
    assert [iwad.colours.row(row)[112] for row in (0, 6, 16, 31, 32)] == [112, 115, 120, 8, 110]
    assert iwad.colours.row(0)[247] == 0
    assert iwad.colours.playpal.shape == (14, 256, 3)


def test_real_mods_override_by_slot(data, freedoom):
    mods = [data / "doom" / name for name in ("nukeptile", "vile")]
    sprites = doom.load(freedoom / "freedoom2.wad", *mods)
    assert sprites["BOSS"].view("A", 8) == ("BOSSA2A8", True)
    assert "BOSSA8" not in sprites["BOSS"].lump_names
    assert {sprites["VILE"].view(27, turn) for turn in range(1, 9)} == {("VILE\\0", False)}
    assert sprites.lumps.file_of("vile^0").endswith("vile/sprites/vile^0.png")


def test_a_real_pwad_hides_the_iwad_only_from_vanilla(data, freedoom):
    paths = freedoom / "freedoom2.wad", data / "doom" / "ambient_showcase.wad"
    assert list(doom.load(*paths, rules="vanilla")) == ["BRS1"]
    assert {"BRS1", "TROO"} <= set(doom.load(*paths, rules="boom"))
