import pickle
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc
from spritecore import verge
from tests.verge.builders import block, character, chr_bytes, map_bytes, vsp_bytes

RGB = bytes([1, 2, 3, 255, 0, 255])
FILES = [
    (verge.load_chr, chr_bytes(block(RGB))),
    (verge.load_vsp, vsp_bytes()),
    (verge.load_map_file, map_bytes()),
]
MAK = """chr_version 5
in Hero.PNG
out hero.chr
frame_w 2
frame_h 3
frames_per_row 2
frame_rows 1
d_idle 0
u_idle 1
l_idle 0
r_idle 1
d_walk F0W1
u_walk F1W2
l_walk F0W3
r_walk F1W4
"""
SHEET = np.random.default_rng(0).integers(0, 255, (4, 6, 4))


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("verge") / "sample"

    def load(loader, content):
        path.write_bytes(content)
        return loader(path)

    return load


@pytest.fixture
def mak(tmp_path):
    sc.Image.from_array(SHEET).save(tmp_path / "hero.png")

    def write(text):
        (tmp_path / "hero.mak").write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / "hero.mak"

    return write


@pytest.mark.parametrize(
    "content",
    [
        chr_bytes(block(RGB), custom=[b"F1", b"other"]),
        chr_bytes(RGB, compression=0),
        chr_bytes(block(RGB), compression=0),
        chr_bytes(block(bytes([3, 2, 1, 0, 255, 0, 255, 255])), depth=32),
    ],
)
def test_every_layout_of_chr_gives_the_same_frame(read, content):
    hero = read(verge.load_chr, content)
    assert hero.frames[0].image.to_array().tolist() == [[[1, 2, 3, 255], [0, 0, 0, 0]]]
    assert (hero.hotspot, hero.frames[0].offset) == ((0, 1, 2, 3), (0, -1))


@pytest.mark.parametrize(
    ("text", "frames"),
    [
        ("F0W2F3W1", [0, 0, 3, 0]),
        (" f1 w 1\tF2W1 ", [1, 2, 1, 2]),
        ("F1F2", [2, 2, 2, 2]),
        ("W1F1W1FW2", [0, 1, 0, 0]),
        ("F1W0F2W999999999", [2, 2, 2, 2]),
        ("", [0, 0, 0, 0]),
    ],
)
def test_walk_strings(text, frames):
    assert [character(walk=text).frame_at("left", steps) for steps in range(4)] == frames


def test_a_bad_walk_string_is_a_format_error():
    with pytest.raises(sc.FormatError, match=r"the down walk: .* got 'G'"):
        character(walk="F0G1")
    with pytest.raises(sc.FormatError, match="the up walk names frame 4 of 4"):
        character(walk="F4W1").animation("up")


def test_a_character_walks_in_a_world_and_pickles():
    hero = pickle.loads(pickle.dumps(character()))
    assert hero == character()
    assert hero.animation("up") == sc.Animation(hero.frames[1:3], [2, 1])


@pytest.mark.parametrize(("loader", "content"), FILES, ids=["chr", "vsp", "map"])
def test_every_truncation_is_a_format_error(read, loader, content):
    read(loader, content)
    for length in {*range(0, len(content), 11), len(content) - 1}:
        with pytest.raises(sc.FormatError, match=r"sample, byte \d+: "):
            read(loader, content[:length])


@given(st.sampled_from(FILES), st.floats(0, 0.999), st.sampled_from([b"\xff", b"\x7f" * 4, b"\0"]))
def test_damage_is_read_or_refused_and_never_crashes(read, file, share, damage):
    loader, content = file
    fields = [place for place, byte in enumerate(content) if byte]
    place = fields[int(share * len(fields))]
    try:
        read(loader, content[:place] + damage + content[place + len(damage) :])
    except (sc.FormatError, sc.LimitError) as error:
        assert "sample, byte" in str(error)


@pytest.mark.parametrize(
    ("loader", "content", "error", "message"),
    [
        (verge.load_chr, chr_bytes(block(RGB), count=2**31 - 1), sc.LimitError, "frame count"),
        (verge.load_chr, chr_bytes(block(RGB), count=-1), sc.FormatError, "at least 1"),
        (
            verge.load_chr,
            chr_bytes(block(RGB, 3 * 10**8), size=(10**4, 10**4)),
            sc.LimitError,
            "past",
        ),
        (
            verge.load_chr,
            chr_bytes(block(RGB, 243 * 10**6), size=(9000, 9000)),
            sc.FormatError,
            "holds 6",
        ),
        (verge.load_chr, chr_bytes(block(bytes(10**7), 6)), sc.FormatError, "holds more"),
        (verge.load_chr, chr_bytes(block(RGB)[:-1] + b"x"), sc.FormatError, "damaged"),
        (verge.load_chr, chr_bytes(block(RGB), walk=b"F0X1"), sc.FormatError, "down walk.*'X'"),
        (verge.load_chr, chr_bytes(block(RGB), depth=8), sc.FormatError, "24 or 32"),
        (verge.load_chr, b"\x02\x10\0\x20\0", sc.FormatError, "older format, VERGE 2's CHR"),
        (verge.load_vsp, vsp_bytes((0, 2, 5, 0)), sc.FormatError, "tile 0 to 2, in a set of 2"),
        (
            verge.load_map_file,
            map_bytes(size=(65535, 65535)),
            sc.FormatError,
            "layer 1 should hold",
        ),
        (
            verge.load_map_file,
            map_bytes(render=b"1,2"),
            sc.FormatError,
            "byte 782: a render string",
        ),
        (verge.load_map_file, map_bytes(parallax=np.nan), sc.FormatError, "parallax"),
        (
            verge.load_map_file,
            map_bytes(script=b"R1Q"),
            sc.FormatError,
            "entity 0: 'Q' at character 3",
        ),
        (verge.load_map_file, b"V3MAP\0\1\0\0\0", sc.FormatError, "older format, MAP version 1"),
        (verge.load_map_file, vsp_bytes(), sc.FormatError, "not a MAP"),
        (verge.load_map, map_bytes(), sc.FormatError, "tile set 't.vsp' is not in"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_lying_file_is_refused_before_memory_is_taken(read, loader, content, error, message):
    tracemalloc.start()
    try:
        with pytest.raises(error, match=message):
            read(loader, content)
        assert tracemalloc.get_traced_memory()[1] < 1e6
    finally:
        tracemalloc.stop()


def test_windows_names_are_found_in_any_case(tmp_path):
    for folder in "maps", "tiles", "res":
        (tmp_path / folder).mkdir()
    (path := tmp_path / "maps/town.map").write_bytes(map_bytes(vsp=b"..\\TILES\\t.vsp"))
    (tmp_path / "tiles/T.VSP").write_bytes(vsp_bytes())
    character(3, 5).save(tmp_path / "res/a.CHR")
    assert verge.load_map(path, root=tmp_path).entities[0].hotspot == (0, 0, 3, 5)
    with pytest.warns(UserWarning, match=r"Res\\A.chr not found"):
        assert verge.load_map(path).entities[0].character is None


def test_a_mak_cuts_frames_between_grid_lines_and_has_defaults(mak):
    hero = verge.load_mak(mak(MAK))
    assert hero.frames[1].image == sc.Image.from_array(SHEET[1:4, 4:6, :3])
    assert (hero.hotspot, hero.walks["down_right"]) == ((0, 16, 16, 16), "F1W4")
    packed = verge.load_mak(
        mak(MAK + "unpadded\nnum_custom 1\ncustom0 F1\ntcolor_g 1\nhotspot_x -2")
    )
    assert packed.frames[1].image == sc.Image.from_array(SHEET[0:3, 2:4, :3])
    assert (packed.custom, packed.transparent_colour, packed.hotspot.x) == (("F1",), 0xFF01FF, -2)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + MAK.replace("\n", "  \r\n\r\n"),
        MAK.replace("\n", "\r").replace(" ", "\t"),
        MAK.replace("frame_w 2", "  FRAME_W   2px # across") + "frame_w 9",
        "# frame_w 8\n// note\nauthor someone\n" + MAK.replace("F0W1", "F0W1 // slowly"),
        "# café\n".encode("cp1252") + MAK.encode(),
    ],
)
def test_a_mak_as_people_type_it(mak, text):
    assert verge.load_mak(mak(text)) == verge.load_mak(mak(MAK))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MAK.replace("frame_w 2", "frame_w"), "line 4: frame_w has no value"),
        (MAK.replace("frame_w 2", "frame_w two"), "line 4: frame_w must be from 1"),
        (MAK.replace("d_idle 0", ""), "d_idle is missing"),
        (MAK.replace("frame_h 3", "frame_h 4"), "image of 6x4, and the frames need 6x5"),
        (MAK.replace("Hero", "Other"), "line 2: in names 'Other.PNG'"),
        (MAK.replace("F1W2", "F1,W2"), "line 13: u_walk"),
        (MAK.replace("version 5", "version 2"), "older format"),
        (MAK.replace("out hero.chr", "out hero.png"), "must name a .chr"),
        (MAK.replace("out hero", "out " + "x" * 300), "out is a file name longer than 255"),
        ("pcx_name=hero;\nframe_w=16;", "VERGE 2's packer"),
        (MAK + "\0", "NUL bytes"),
        (MAK.encode("utf-16")[:-1], "hero.mak: .* truncated data"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "",
)
def test_a_bad_mak_is_explained(mak, text, message):
    with pytest.raises(sc.FormatError, match=message):
        verge.compile_mak(mak(text))


def test_a_mak_writes_only_beside_itself(mak, tmp_path):
    path = mak(MAK.replace("out hero.chr", "out ..\\..\\hero.chr"))
    assert verge.compile_mak(path) == tmp_path / "hero.chr"
    assert verge.load_chr(tmp_path / "hero.chr") == verge.load_mak(path)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_a_mak_compiles_whatever_its_strings_hold(mak, encoding):
    custom = "café €".encode(encoding)
    text = MAK.replace("F1W2", "F1\u2003W2").encode() + b"num_custom 1\ncustom0 " + custom
    written = verge.compile_mak(path := mak(text))
    assert custom + b"\0" in written.read_bytes()
    assert verge.load_chr(written) == verge.load_mak(path)
