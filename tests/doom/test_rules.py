"""Names, merging and validation under the three rule sets."""

import pytest

import spritecore as sc
from spritecore import doom
from tests.doom.builders import EIGHT, MIRRORED, PLAYPAL, dot, index_of, sprite_wad, wad

ALL_RULES = ["ports", "boom", "vanilla"]


def shown(sprites, turns="12345678"):
    """For each rotation of frame A: the group of its lump, its own name, and ' if mirrored."""
    views = [sprites["TEST"].view("A", turn) for turn in turns]
    return " ".join(
        f"{index_of(sprites.lumps[name])}{name[4:]}" + "'" * is_mirrored
        for name, is_mirrored in views
    )


def test_parse_name():
    assert doom.parse_name("TROOA2A8") == ("TROO", (("A", "2", False), ("A", "8", True)))
    assert doom.parse_name("bos2^g") == ("BOS2", (("\\", "G", False),))
    for name in ("TROO", "TROOA", "TROOAH", "TROOA1A", "TROO_0", "TROOA1A2B", "TRÖOA0"):
        with pytest.raises(ValueError, match="not a sprite's name"):
            doom.parse_name(name)


@pytest.mark.parametrize(
    ("older", "newer", "vanilla", "merged"),
    [
        (["A0"], ["A0"], "duplicate", " ".join(["1A0"] * 8)),
        (EIGHT, ["A0"], "mixed-rotations", " ".join(["1A0"] * 8)),
        (["A0"], EIGHT, "mixed-rotations", "1A1 1A2 1A3 1A4 1A5 1A6 1A7 1A8"),
        (["A0"], ["A1"], "mixed-rotations", " ".join(["1A1"] * 8)),
        (["A0"], ["A3"], "mixed-rotations", " ".join(["0A0"] * 8)),
        (MIRRORED, ["A2"], "duplicate", "0A1 1A2 0A3A7 0A4A6 0A5 0A4A6' 0A3A7' 0A2A8'"),
    ],
)
def test_overriding(load, problems, older, newer, vanilla, merged):
    data = sprite_wad(older, newer)
    assert shown(load(data)) == shown(load(data, rules="boom")) == merged
    assert {kind for _, kind, _ in problems(data, rules="vanilla")} == {vanilla}
    with pytest.raises(sc.FormatError, match=f"lump TEST{newer[0]}: frame A of TEST has"):
        load(data, rules="vanilla")


def test_a_partial_pwad_is_checked_after_merging(load):
    patch = wad("SS_START", ("TESTA3", dot(1)), "S_END")
    assert shown(load(sprite_wad(EIGHT), patch, rules="boom"), "234") == "0A2 1A3 0A4"


def test_the_second_pair_may_name_any_frame_and_rotation(load):
    sprite = load(sprite_wad(["A0D0", "B0C0", "E0E0"]))["TEST"]
    assert [sprite.view(frame, 0)[1] for frame in "ABCDE"] == [False, False, True, True, False]


def test_a_gap_is_a_missing_frame_and_ports_allow_it(load, problems):
    data = sprite_wad(["A0", "D0"])
    for rules in ("boom", "vanilla"):
        assert problems(data, rules=rules) == [("TESTD0", "missing-frame", True)]
        with pytest.raises(sc.FormatError, match=r"missing frame B, C$"):
            load(data, rules=rules)
    assert problems(data) == []
    with pytest.raises(KeyError, match="TEST has no frame 'B': it has A D"):
        load(data)["TEST"].picture("B")


@pytest.mark.parametrize("rules", ALL_RULES)
def test_missing_rotations(load, rules):
    with pytest.raises(sc.FormatError, match="frame A of TEST lacks rotation 8"):
        load(sprite_wad(EIGHT[:7]), rules=rules)
    sprite = load(sprite_wad(EIGHT[:7]), rules=rules, strict=False)["TEST"]
    assert [sprite.picture("A", turn).mask.count() for turn in (7, 8)] == [1, 0]


def test_sixteen_angles_are_for_ports_and_fill_in_by_pairs(load, problems):
    data = sprite_wad([*EIGHT[:7], "A9AG"])
    assert shown(load(data), "192A8G") == "0A1 0A9AG 0A2 0A2 0A9AG' 0A9AG'"
    assert load(data)["TEST"].angles("A") == 16
    assert ("TESTA9AG", "bad-name", True) in problems(data, rules="boom")


def test_older_in_between_angles_survive_rotation_0(load):
    assert shown(load(sprite_wad([*EIGHT, "A9"], ["A0"])), "192A") == "1A0 0A9 1A0 1A0"


@pytest.mark.parametrize("name", ["TESTAH", "TESTB", "TEST^0", "DEHACKED", "X"])
def test_ill_named_lumps(load, problems, name):
    data = wad(PLAYPAL, "S_START", ("TESTA0", dot(1)), (name, dot(2)), "S_END")
    assert problems(data) == [(name, "bad-name", False)]
    assert shown(load(data), "1") == "1A0"
    for rules in ("boom", "vanilla"):
        assert problems(data, rules=rules) == [(name, "bad-name", True)]


def test_ports_keep_a_good_first_pair(load):
    sprites = load(sprite_wad(["A0B"]))
    assert (sprites["TEST"].frame_names, sprites.problems[0].kind) == (("A",), "bad-name")


def test_vanilla_has_one_range(load, problems):
    base, lump = sprite_wad(["A0"]), ("MINEA0", dot(1))
    assert list(load(base, wad("S_START", lump, "S_END"), rules="vanilla")) == ["MINE"]
    assert problems(base, wad("S_START", lump, "S_END"), rules="vanilla") == [
        ("TESTA0", "hidden", False)
    ]
    assert list(load(base, wad("SS_START", lump, "SS_END"), rules="vanilla")) == ["TEST"]
    assert problems(wad("S_START", lump), rules="vanilla")[0] == ("S_START", "markers", True)
    assert problems(wad(lump, "S_END"), rules="vanilla") == [("S_END", "markers", True)]


def test_a_stretched_vanilla_range_takes_in_all_that_lies_between(load, problems):
    files = sprite_wad(["A0"]), wad("SS_START", ("MINEA0", dot(1)), "S_END")
    assert list(load(*files, rules="vanilla", strict=False)) == ["MINE", "TEST"]
    assert [lump for lump, _, _ in problems(*files, rules="vanilla")] == ["S_END", "SS_START"]


@pytest.mark.parametrize("rules", ALL_RULES)
@pytest.mark.parametrize("lumps", [[], [("TNT1A0", dot(1))]])
def test_tnt1a0_always_resolves_and_is_invisible(load, rules, lumps):
    sprites = load(wad(PLAYPAL, "S_START", *lumps, "S_END"), rules=rules)
    for frame in (sprites.lumps["TNT1A0"], sprites["TNT1"].picture("A", 5)):
        assert (frame.image.size, frame.offset, frame.mask.count()) == ((1, 1), (0, 0), 0)
    assert "TNT1A0" in sprites.lumps
    assert len(sprites.lumps) == len(lumps)


def test_the_validator_lists_everything_by_file_and_lump(written):
    broken = [("HALFA1", dot(1)), ("GAPSB0", dot(1)), ("OOPS", dot(1)), ("TORNA0", dot(1)[:-1])]
    paths = written(sprite_wad(["A0"]), b"junk", wad("SS_START", *broken, "SS_END"))
    found = doom.validate(*paths, rules="boom")
    assert {(problem.file, problem.lump, problem.kind) for problem in found} == {
        (str(paths[1]), "", "bad-file"),
        (str(paths[2]), "HALFA1", "missing-rotations"),
        (str(paths[2]), "GAPSB0", "missing-frame"),
        (str(paths[2]), "OOPS", "bad-name"),
        (str(paths[2]), "TORNA0", "bad-picture"),
    }
    with pytest.raises(sc.FormatError, match=r"and 3 more: spritecore\.doom\.validate"):
        doom.load(*paths, rules="boom")
