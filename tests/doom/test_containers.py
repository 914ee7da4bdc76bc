import pickle
import struct
import tracemalloc
import zipfile

import pytest

import spritecore as sc
from spritecore import doom
from tests.doom.builders import PLAYPAL, RGB, dot, index_of, pk3, png, sprite_wad, wad

A, B, C = (("TESTA0", dot(1)), ("TESTB0", dot(2)), ("TESTC0", dot(3)))
BASE = wad(PLAYPAL)


def patched(data, at, value):
    return data[:at] + struct.pack("<i", value) + data[at:][4:]


def test_names_are_cut_at_nul_and_ignore_case(load):
    lumps = load(wad(PLAYPAL, "s_start", ("testa0\0Z", dot(1)), "s_End")).lumps
    assert list(lumps) == ["TESTA0"]
    assert lumps["Testa0"] is lumps["TESTA0"]
    assert "TESTB0" not in lumps
    assert lumps.get(5) is None


def test_every_listed_name_resolves_however_odd(load):
    odd = [(name, dot(1)) for name in ("TE\xdfTA0", "\xe9^\xffTA0")]
    sprites = load(wad(PLAYPAL, "S_START", *odd, "S_END"), pk3({"sprites/maßea0.png": png()}))
    assert [len(sprite.frames) for sprite in sprites.values()] == [1, 1, 1]


def test_the_last_of_a_name_wins(load):
    older = wad(PLAYPAL, "S_START", A, ("TESTA0", dot(7)), B, "S_END")
    newer = wad(("PLAYPAL", RGB[::-1].tobytes()), "SS_START", ("TESTB0", dot(8)), "SS_END")
    lumps = load(older, newer).lumps
    assert [index_of(frame) for frame in lumps.values()] == [7, 8]
    assert lumps["TESTA0"].image.palette == sc.Palette(RGB[::-1])


def test_a_markers_position_means_nothing(load):
    data = wad(PLAYPAL, "S_START", A, "S_END")
    assert index_of(load(patched(data, len(data) - 48, -5)).lumps["TESTA0"]) == 1


@pytest.mark.parametrize("rules", ["ports", "boom"])
@pytest.mark.parametrize("start", ["S_START", "SS_START"])
@pytest.mark.parametrize("end", ["S_END", "SS_END"])
def test_markers_pair_in_any_way_and_any_number_of_times(load, rules, start, end):
    outside = ("TESTD0", dot(4))
    data = wad(end, PLAYPAL, start, A, "S1_START", end, outside, start, B, end, C, end)
    sprites = load(data, rules=rules)
    assert (list(sprites.lumps), sprites.problems) == (["TESTA0", "TESTB0"], ())


def test_nested_markers(load):
    data = wad(PLAYPAL, "S_START", A, "SS_START", B, "SS_END", C, "S_END")
    assert len(load(data, rules="boom").lumps) == 2
    assert len(load(data).lumps) == 3
    assert [problem.kind for problem in load(data).problems] == ["markers"]


def test_a_lone_start_stops_at_the_end_of_its_file(load):
    sprites = load(wad(PLAYPAL, "S_START", A), wad(B, "S_END"))
    assert list(sprites.lumps) == ["TESTA0"]
    assert "1.wad, lump S_START: warning: has no end marker" in str(sprites.problems[0])


@pytest.mark.parametrize("size", [0, 8])
def test_an_older_sprite_shows_through_a_tiny_lump_only_in_ports(load, problems, size):
    files = sprite_wad(["A0"]), wad("S_START", ("TESTA0", bytes(size)), "S_END")
    assert index_of(load(*files).lumps["TESTA0"]) == 0
    assert problems(*files) == [("TESTA0", "ignored", False)]
    assert problems(*files, rules="boom") == [("TESTA0", "bad-picture", True)]


def test_a_pwad_alone_is_told_what_to_pass(load):
    pwad = wad("S_START", A, "S_END")
    with pytest.raises(sc.FormatError, match=r"1\.wad, lump TESTA0: .*IWAD first.*palette="):
        load(pwad)
    assert load(pwad, palette=RGB).lumps["TESTA0"].image.palette == sc.Palette(RGB)
    with pytest.raises(ValueError, match="IWAD first"):
        load(wad("S_START", ("TESTA0", png()), "S_END")).colours  # noqa: B018


SOUND = wad(PLAYPAL, "S_START", A, "S_END")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a WAD, a PK3 or a folder"),
        (b"7z\xbc\xaf\x27\x1c", "not a WAD, a PK3 or a folder"),
        (b"IWAD\1", "not a WAD"),
        (b"PK\3\4 and no more", "ZIP directory is damaged"),
        (patched(SOUND, 4, 2**31 - 1), "2,147,483,647 lumps"),
        (patched(SOUND, 4, -1), "-1 lumps"),
        (patched(SOUND, 8, -1), "at byte -1"),
        (SOUND[:-1], "outside the file"),
        (patched(SOUND, len(SOUND) - 32, 2**31 - 1), "lump TESTA0: .* outside"),
        (patched(SOUND, len(SOUND) - 32, -4), "lump TESTA0: .* outside"),
        (patched(SOUND, len(SOUND) - 28, 2**31 - 1), "lump TESTA0: .* outside"),
        (patched(SOUND, len(SOUND) - 28, -1), "lump TESTA0: .* outside"),
        (wad(("PLAYPAL", bytes(767))), "lump PLAYPAL: .*768 bytes"),
    ],
    ids=range(13),
)
def test_a_lying_file(load, data, cause):
    with pytest.raises(sc.FormatError, match=rf"1\.wad.*{cause}"):
        load(data)


def test_bad_arguments(tmp_path):
    with pytest.raises(FileNotFoundError):
        doom.load(tmp_path / "absent.wad")
    for paths in ([], [[tmp_path]], [3]):
        with pytest.raises(TypeError, match="one or more paths"):
            doom.load(*paths)
    for name, value in (("rules", "zdoom"), ("mirroring", "yes"), ("palette", RGB[:16])):
        with pytest.raises(ValueError, match=f"{name} must"):
            doom.load(tmp_path, **{name: value})


def test_a_set_outlives_its_files_and_pickles(written):
    (path,) = written(sprite_wad(["A0"], ["B0"]))
    sprites = doom.load(path, rules="boom")
    sprite, first = sprites["TEST"], sprites.lumps["TESTA0"]
    path.write_bytes(b"")
    copy, sprite_copy = pickle.loads(pickle.dumps((sprites, sprite)))
    assert (copy.lumps["TESTA0"], copy.colours) == (first, sprites.colours)
    assert index_of(sprite_copy.picture("B")) == 1
    assert sprite_copy.choose("B", 0, (0, 0), (1, 1)) == (1, False)


MOD = {
    "PlayPal.lmp": PLAYPAL[1],
    "Sprites/z/TESTA0.lmp": dot(1),
    "sprites/a/deep/testa0.lmp": dot(2),
    "sprites/x/vile^0.png": png(),
    "sprites/TESTB0C0 and more.v2.lmp": dot(3),
    "sprites/LIARA0.png": dot(4),
    "sprites/BAREA0": dot(5),
    "sprites/.gitignore": b"*.bak and so on",
    "sprites/README.txt": b"These are the sprites.",
    "graphics/MENUA0.png": png(),
    "more/sprites/DEEPA0.png": png(),
    "extra.WAD": wad("S_START", ("LIARA0", dot(6)), "S_END"),
}


@pytest.mark.parametrize("wrapper", ["", "mod-main/"])
@pytest.mark.parametrize("form", ["folder", "stored", "deflated", "bzip2", "lzma"])
def test_what_counts_in_an_archive(tmp_path, wrapper, form):
    members = {wrapper + name: data for name, data in MOD.items()}
    members["__MACOSX/sprites/._TESTA0.lmp"] = b"resource fork"
    path = tmp_path / "mod"
    if form == "folder":
        for name, data in members.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(data)
    else:
        method = getattr(zipfile, f"ZIP_{form.upper()}")
        path.write_bytes(pk3(members | {f"{wrapper}sprites/DIRSA0/": b""}, method))
    sprites = doom.load(path)
    assert sorted(sprites.lumps) == ["BAREA0", "LIARA0", "TESTA0", "TESTB0C0", "VILE\\0"]
    assert [index_of(sprites.lumps[name]) for name in ("TESTA0", "LIARA0")] == [1, 6]
    assert sprites["VILE"].number("\\") == sprites["vile"].number("^") == 27
    assert [(problem.lump, problem.kind) for problem in sprites.problems] == [("README", "ignored")]


def test_windows_paths_and_a_bare_sprites_folder(load, tmp_path):
    assert list(load(pk3({"sprites\\imp\\TESTA0.png": png()}))) == ["TEST"]
    (tmp_path / "Sprites").mkdir()
    (tmp_path / "Sprites" / "testa0.png").write_bytes(png())
    assert list(doom.load(tmp_path / "Sprites")) == ["TEST"]


def with_stated_size(archive, size):
    return patched(archive, archive.rindex(b"PK\1\2") + 24, size)


@pytest.mark.parametrize("name", ["sprites/BOMBA0.lmp", "bomba0.wad"])
def test_a_bomb_that_states_its_size(load, name):
    with pytest.raises(sc.LimitError, match="lump BOMBA0: unpacks to 2,000,000,000"):
        load(BASE, with_stated_size(pk3({name: dot(1)}), 2_000_000_000))


def test_a_bomb_in_many_pieces(load, monkeypatch):
    monkeypatch.setattr(sc.limits, "DOOM_LUMP_BYTES", 1 << 20)
    with pytest.raises(sc.LimitError, match="lump B000A0"):
        load(BASE, pk3({f"sprites/B{n:03}A0.lmp": bytes(1 << 19) for n in range(9)}))


def test_a_bomb_that_hides_its_size_is_not_unpacked(load):
    bomb = with_stated_size(pk3({"sprites/BOMBA0.lmp": bytes(30_000_000)}), 100)
    tracemalloc.start()
    try:
        with pytest.raises(sc.FormatError, match="lump BOMBA0: cannot be unpacked"):
            load(BASE, bomb)
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()


def test_any_damaged_byte_loads_or_gives_our_error(load):
    for sound in (SOUND, pk3({"sprites/TESTA0.png": png()})):
        refused = 0
        for at in range(len(sound))[-230:]:
            try:
                dict(load(sound[:at] + bytes([sound[at] ^ 0x81]) + sound[at + 1 :]).lumps)
            except (sc.FormatError, sc.LimitError):
                refused += 1
        assert refused > 20


@pytest.mark.parametrize("name", ["sprites", "imps"])
def test_a_folder_of_sprites_alone_names_their_real_files(tmp_path, name):
    (folder := tmp_path / name).mkdir()
    (folder / "trooa0.png").write_bytes(png())
    (folder / ".gitignore").write_text("*.bak")
    assert doom.load(folder).lumps.file_of("TROOA0") == str(folder / "trooa0.png")
    (folder / "mapinfo.txt").write_text("A mod's root holds no sprites.")
    assert ("TROOA0" in doom.load(folder).lumps) == (name == "sprites")


def test_lumps_may_be_alike_but_not_overlap_without_end(load):
    def overlapping(growth):
        data = wad(PLAYPAL, "S_START", ("TESTA0", dot(1) + bytes(9000)), "S_END")
        entries = [struct.pack("<2i8s", 780, 8000 + growth * n, b"%04dA0" % n) for n in range(1000)]
        return patched(data[:-32] + b"".join(entries) + data[-16:], 4, 1003)

    assert len(load(overlapping(0)).lumps) == 1000
    with pytest.raises(sc.LimitError, match="overlap to 8,500,268 bytes"):
        load(overlapping(1))
