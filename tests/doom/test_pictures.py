import struct
from io import BytesIO

import numpy as np
import omg
import PIL.Image
import png as pypng
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc
from spritecore import doom
from tests.doom.builders import PLAYPAL, RGB, chunk, grid, picture, png, post, wad

WORKED = bytes.fromhex("0200030001000300 1000000017000000 000200707100FF 020100B000FF")
GRAB = chunk(b"grAb", bytes.fromhex("FFFFFF76FFFFFF98"))


def test_the_worked_picture():
    frame = doom.decode(WORKED, RGB)
    assert grid(frame) == [[112, -1], [113, -1], [-1, 176]]
    assert frame.offset == (-1, -3)
    assert frame.image.to_array()[2].tolist() == [[0, 0, 0, 0], [*RGB[176], 255]]


def test_booms_invisible_picture():
    assert grid(doom.decode(bytes.fromhex("01000100000000000C000000FF"), RGB)) == [[-1]]


@pytest.mark.parametrize(
    ("starts", "rows"),
    [([10, 200], [10, 200]), ([200, 100], [200, 300]), ([254, 254, 10], [254, 508, 518])],
)
def test_tall_posts(starts, rows):
    frame = doom.decode(picture([b"".join(post(start, [9]) for start in starts)], 600), RGB)
    assert np.flatnonzero(frame.mask.to_array()).tolist() == rows


def test_an_empty_post_is_a_stepping_stone():
    frame = doom.decode(picture([post(254, []) + post(0, [9])], 300), RGB)
    assert np.flatnonzero(frame.mask.to_array()).tolist() == [254]


def test_a_long_post_is_read_in_full_and_every_index_is_solid():
    frame = doom.decode(picture([post(0, range(255)) + post(254, []) + post(1, [255])], 256), RGB)
    assert grid(frame) == [[index] for index in range(256)]


def test_posts_are_cut_at_the_height():
    frame = doom.decode(picture([post(1, [5, 6, 7]) + post(9, [8]), b""], 2), RGB)
    assert grid(frame) == [[-1, -1], [5, -1]]


@pytest.mark.parametrize(
    ("data", "error", "cause"),
    [
        (WORKED[:12] + b"\xff\xff\xff\xff" + WORKED[16:], sc.FormatError, "column 1.*outside"),
        (WORKED[:12] + b"\x1d\0\0\0" + WORKED[16:], sc.FormatError, "column 1.*outside"),
        (WORKED[:-1], sc.FormatError, "column 1.*past the end"),
        (picture([b"\0\xf0\0\1"], 9), sc.FormatError, "column 0.*past the end"),
        (picture([post(0, []) * 50_000], 9), sc.FormatError, "far more posts"),
        (picture([post(0, [1] * 255) * 99], 255), sc.FormatError, "far more posts"),
        (WORKED[:12], sc.FormatError, "too few for 2 columns"),
        (struct.pack("<4h", -1, 5, 0, 0) + bytes(9), sc.FormatError, "-1x5"),
        (picture([b""] * 9000, 32767), sc.LimitError, "9000x32767"),
        (png()[:45], sc.FormatError, ""),
        (png()[:16] + struct.pack(">2I", 9000, 9000) + png()[24:], sc.LimitError, "9000x9000"),
        (png(before=chunk(b"grAb", b"abc")), sc.FormatError, "grAb chunk has 3 bytes"),
    ],
    ids=range(12),
)
def test_a_bad_picture_is_named_when_used(load, data, error, cause):
    lumps = load(wad(PLAYPAL, "S_START", ("BADDA0", data), ("GOODA0", WORKED), "S_END")).lumps
    assert lumps["GOODA0"].image.size == (2, 3)
    with pytest.raises(error, match=rf"1\.wad, lump BADDA0: .*{cause}"):
        lumps["BADDA0"]


@given(st.lists(st.tuples(st.integers(0, 28), st.integers(0, 255)), max_size=4), st.integers(0, 9))
def test_damage_is_refused_or_read_as_omgifol_reads_it(changes, cut):
    data = bytearray(WORKED)
    for place, value in changes:
        data[place] = value
    data = bytes(data[: len(data) - max(0, cut - 6)])
    try:
        frame = doom.decode(data, RGB)
    except sc.FormatError:
        return
    assert np.ravel(grid(frame)).tolist() == omgifol_indices(data)


def omgifol_indices(data):
    return [-1 if index is None else index for index in omg.Graphic(data).to_pixels()]


@pytest.mark.parametrize(
    ("data", "offset"),
    [
        (png(), (0, 0)),
        (png(before=GRAB), (138, 104)),
        (png(before=GRAB[:-4] + b"oops"), (138, 104)),
        (png(after=GRAB), (0, 0)),
        (png(before=chunk(b"grAb", struct.pack(">2i", 40_000, 7))), (0, -7)),
    ],
    ids=["absent", "present", "bad checksum", "too late", "too large"],
)
def test_grab(load, data, offset):
    frame = load(wad("S_START", ("TESTA0", data), "S_END")).lumps["TESTA0"]
    assert frame.offset == offset
    assert frame.image.to_array().tolist() == [[[1, 2, 3, 255]] * 3] * 2


def test_a_pngs_own_indices_are_not_taken_for_the_games():
    source = PIL.Image.new("P", (1, 1), 1)
    source.putpalette([0, 0, 0, *RGB[200]])
    source.save(stream := BytesIO(), "PNG")
    image = doom.decode(stream.getvalue(), RGB).image
    assert image.indices is None
    assert doom.match_palette(image, RGB).indices.tolist() == [[200]]


def frame_of(indices, offset=(0, 0)):
    indices = np.array(indices)
    return sc.Frame(sc.Image.from_indexed(indices % 256, RGB, solid=indices >= 0), offset)


@st.composite
def frames(draw):
    """Columns of runs whose ends gather round the rows where the encoding changes."""
    lengths = st.sampled_from([0, 1, 2, 100, 126, 127, 128, 129, 253, 254, 255, 256, 508, 509])
    columns = draw(st.lists(st.lists(lengths, min_size=1, max_size=6), min_size=1, max_size=3))
    height = max(1, *map(sum, columns))
    random = np.random.default_rng(draw(st.integers(0, 99)))
    indices = random.integers(0, 256, (height, len(columns)))
    for x, runs in enumerate(columns):
        indices[: sum(runs), x][np.repeat(np.arange(len(runs)) % 2 == 0, runs)] = -1
    return frame_of(indices, draw(st.tuples(*[st.integers(-32767, 32768)] * 2)))


@given(frames())
def test_omgifol_and_we_read_the_pictures_we_write(frame):
    data = doom.encode_picture(frame)
    assert omgifol_indices(data) == np.ravel(grid(frame)).tolist()
    assert omg.Graphic(data).offsets == (-frame.offset[0], -frame.offset[1])
    assert grid(doom.decode(data, RGB)) == grid(frame)


@pytest.mark.parametrize("height", [1, 2, 3, 254, 255, 32767])
def test_the_costliest_column_fits_its_buffer(height):
    frame = frame_of(np.where(np.arange(height) % 2, -1, 7)[:, None])
    assert grid(doom.decode(doom.encode_picture(frame), RGB)) == grid(frame)


def test_no_post_is_too_long_for_the_original_engine():
    data = doom.encode_picture(frame_of([[5]] * 200))
    assert (data[12], data[13], data[144], data[145]) == (0, 128, 128, 72)


@given(frames())
def test_pypng_and_we_read_the_pngs_we_write(frame):
    data = doom.encode_png(frame)
    chunks = dict(pypng.Reader(bytes=data).chunks())
    assert struct.unpack(">2i", chunks[b"grAb"]) == (-frame.offset[0], -frame.offset[1])
    assert list(chunks).index(b"grAb") < list(chunks).index(b"IDAT")
    back = doom.decode(data, RGB)
    assert back.offset == frame.offset
    assert np.array_equal(back.image.to_array(), frame.image.to_array())


def test_a_png_keeps_indices_and_partial_alpha():
    indexed = frame_of([[0, 255, -1]])
    assert grid(doom.decode(doom.encode_png(indexed), RGB)) == [[0, 255, -1]]
    misty = sc.Frame(sc.Image.from_array([[(9, 8, 7, 100)]]), (3, -4))
    assert doom.decode(doom.encode_png(misty)) == misty


def test_match_palette_finds_the_nearest_colour():
    rgba = np.random.default_rng(1).integers(0, 256, (70, 70, 4), np.uint8)
    nearest = ((rgba[:, :, None, :3].astype(int) - RGB) ** 2).sum(axis=3).argmin(axis=2)
    data = doom.encode_picture(sc.Frame(sc.Image.from_array(rgba)), RGB)
    assert grid(doom.decode(data, RGB)) == np.where(rgba[..., 3] >= 128, nearest, -1).tolist()


def test_what_cannot_be_encoded():
    with pytest.raises(ValueError, match="palette="):
        doom.encode_picture(sc.Frame(sc.Image.from_array([[(1, 2, 3)]])))
    for encode in (doom.encode_picture, doom.encode_png):
        with pytest.raises(sc.LimitError, match="16 bits"):
            encode(frame_of([[1]], (-32768, 0)))
        with pytest.raises(ValueError, match="at least one row"):
            encode(frame_of(np.zeros((0, 3), int)))
        with pytest.raises(TypeError, match="Frame"):
            encode(frame_of([[1]]).image)


def test_a_picture_comes_back_from_a_png_equal():
    frame = doom.decode(picture([post(0, [0, 7]), post(2, [255])], 3, 1, 2), RGB)
    assert doom.decode(doom.encode_png(frame), RGB) == frame
