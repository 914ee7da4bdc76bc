import n64img.image
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc
from spritecore import n64

BITS = {name: int(name.lstrip("abcgir")) for name in n64.FORMATS}
PALETTE = np.random.default_rng(1).permutation(65536)[:256].astype(">u2").tobytes()
THREE_BITS = [0, 36, 73, 109, 146, 182, 219, 255]
each_format = pytest.mark.parametrize("format", n64.FORMATS)


def palette_for(format):
    return PALETTE if format.startswith("ci") else None


def noise(size, seed=0):
    return np.random.default_rng(seed).bytes(size)


def colour(format, texel):
    if format.startswith("ci"):
        return colour("rgba16", int.from_bytes(PALETTE[2 * texel : 2 * texel + 2]))
    if format == "rgba16":
        fives = [texel >> shift & 31 for shift in (11, 6, 1)]
        return [v * 8 + v // 4 for v in fives] + [255 * (texel & 1)]
    if format == "rgba32":
        return list(texel.to_bytes(4))
    intensity, alpha = {
        "ia4": (THREE_BITS[texel >> 1 & 7], 255 * (texel & 1)),
        "ia8": (17 * (texel >> 4), 17 * (texel & 15)),
        "ia16": divmod(texel, 256),
        "i4": (17 * texel, 17 * texel),
        "i8": (texel, texel),
    }[format]
    return [intensity] * 3 + [alpha]


def naive(data, format, width, height, stride):
    digits = BITS[format] // 4
    rows = [data[y * stride :].hex() for y in range(height)]
    texels = [int(row[x * digits : (x + 1) * digits], 16) for row in rows for x in range(width)]
    return np.array([colour(format, t) for t in texels], np.uint8).reshape(height, width, 4)


@pytest.mark.parametrize(
    ("format", "data", "pixels"),
    [
        ("rgba16", "F801 0843 FFFE", [(255, 0, 0, 255), (8, 8, 8, 255), (255, 255, 255, 0)]),
        ("ia8", "8F", [(136, 136, 136, 255)]),
        ("ia4", "E3", [(255, 255, 255, 0), (36, 36, 36, 255)]),
        ("i4", "1F", [(17,) * 4, (255,) * 4]),
        ("ci4", "1F", [colour("ci4", 1), colour("ci4", 15)]),
    ],
)
def test_vectors(format, data, pixels):
    found = n64.decode(bytes.fromhex(data), format, len(pixels), 1, palette_for(format))
    assert found.tolist() == [[list(pixel) for pixel in pixels]]


@each_format
def test_every_tail_length_and_nothing_past_the_output(format):
    for width in range(100):
        stride = (width * BITS[format] + 7) // 8
        data = noise(2 * stride, width)
        room = np.full(8 * width + 192, 0xAB, np.uint8)
        start = 64 + 4 * (width % 16)
        out = room[start : start + 8 * width].reshape(2, width, 4)
        assert n64.decode(data, format, width, 2, palette_for(format), out, stride=stride) is out
        assert np.array_equal(out, naive(data, format, width, 2, stride))
        assert set(room[:start]) == set(room[start + 8 * width :]) == {0xAB}


@each_format
@given(st.integers(1, 40), st.integers(1, 4), st.integers(0, 3), st.booleans(), st.integers(0, 99))
def test_padded_and_flipped_rows_decode_and_encode_back(format, width, height, pad, flip_y, seed):
    stride = (width * BITS[format] + 7) // 8 + pad
    data, palette = noise(stride * height, seed), palette_for(format)
    options = {"stride": stride, "flip_y": flip_y}
    pixels = n64.decode(data[: len(data) - pad], format, width, height, palette, **options)
    assert np.array_equal(
        pixels[:: -1 if flip_y else 1], naive(data, format, width, height, stride)
    )
    again = n64.encode(pixels, format, palette, **options)
    assert len(again) == len(data)
    assert np.array_equal(n64.decode(again, format, width, height, palette, **options), pixels)


@each_format
def test_encoding_restores_the_bytes(format):
    data = bytes(range(256)) + noise(32 * BITS[format] * 8 - 256)
    image = n64.decode_image(data, format, 64, 32, palette_for(format))
    assert np.array_equal(image.to_array(), n64.decode(data, format, 64, 32, palette_for(format)))
    assert n64.encode(image, format) == data
    assert n64.encode(image.to_array(), format, palette_for(format)) == data


@pytest.mark.parametrize("format", ["rgba16", "ia4", "ia8", "i4", "i8"])
def test_encoding_takes_the_nearest_level(format):
    ramp = np.arange(256, dtype=np.uint8).repeat(3).reshape(1, 256, 3)
    found = n64.decode(n64.encode(ramp, format), format, 256, 1)[0, :, 0].astype(int)
    best = np.abs(np.arange(256)[:, None] - np.unique(found)).min(axis=1)
    assert len(np.unique(found)) == {"rgba16": 32, "ia4": 8, "i8": 256}.get(format, 16)
    assert (np.abs(found - np.arange(256)) <= best + 1).all()


@each_format
def test_agrees_with_n64img(format):
    data = noise(32 * 4 * BITS[format])
    theirs = getattr(n64img.image, format.upper())(data, 32, 32)
    channels = np.frombuffer(theirs.parse(), np.uint8).reshape(32, 32, -1)
    ours = n64.decode(data, format, 32, 32, palette_for(format), opaque=True)
    if format.startswith("ci"):
        # Its palettes round up, which puts some levels 1 above the console's.
        theirs.set_palette(PALETTE)
        expected = np.array(theirs.palette)[channels[..., 0]]
        assert set(np.unique(expected - ours)) == {0, 1}
        assert np.array_equal(expected >> 3, ours >> 3)
    elif format in ("i4", "i8"):
        assert (ours[..., :3] == channels).all()
        assert (ours[..., 3] == 255).all()
    else:
        assert np.array_equal(ours, channels[..., [0, 0, 0, 1]] if "i" in format else channels)


def test_every_form_of_palette_data_and_format_name():
    data = noise(32)
    expected = naive(data, "ci4", 8, 8, 4)
    palette = n64.decode_palette(PALETTE)
    words = np.frombuffer(PALETTE, ">u2")
    rgba = palette.to_array()
    for form in (bytearray(PALETTE), words, words.astype("<u2"), palette, rgba, rgba.tolist()):
        assert np.array_equal(n64.decode(data, "CI-4", 8, 8, form), expected)
    assert (n64.decode(data, "ci4", 8, 8, rgba[:, :3])[..., 3] == 255).all()
    array = np.frombuffer(data, np.uint8)
    for form in (memoryview(data), array.reshape(8, 4), array.repeat(2)[::2], data + b"more"):
        assert np.array_equal(n64.decode(form, "ci4", 8, 8, PALETTE), expected)
    assert n64.encode_palette(palette) == PALETTE


def test_out_may_be_part_of_an_atlas_or_hold_the_data():
    data = noise(64)
    expected = naive(data, "ia8", 8, 8, 8)
    atlas = np.zeros((8, 20, 4), np.uint8)
    n64.decode(data, "ia8", 8, 8, out=atlas[:, 4:12])
    assert np.array_equal(atlas[:, 4:12], expected)
    assert not atlas[:, :4].any()
    both = np.frombuffer(bytearray(data * 4), np.uint8)
    assert np.array_equal(n64.decode(both, "ia8", 8, 8, out=both.reshape(8, 8, 4)), expected)


@pytest.mark.parametrize("count", [0, 5, 3000 if sc.backend() == "native" else 7])
def test_batches_equal_single_calls(count):
    icons = [noise(12 * 10, seed) for seed in range(count)]
    palettes = [noise(32, seed) for seed in range(count)]
    pairs = zip(icons, palettes, strict=True)
    expected = np.reshape([n64.decode(i, "ci4", 24, 10, p) for i, p in pairs], (count, 10, 24, 4))
    joined, words = b"".join(icons), b"".join(palettes)
    rgba = n64.decode(words, "rgba16", 16, count)
    for data, colours in [(icons, palettes), (joined, words), (joined, rgba)]:
        assert np.array_equal(n64.decode_many(data, "ci4", 24, 10, palettes=colours), expected)
    placed = n64.decode_many(joined, "ci4", 24, 10, PALETTE, offsets=range(0, 120 * count, 120))
    assert np.array_equal(placed, n64.decode_many(icons, "ci4", 24, 10, PALETTE))


@pytest.mark.skipif(sc.backend() == "python", reason="the interpreter uses one thread")
@pytest.mark.parametrize("flip_y", [False, True])
def test_a_texture_large_enough_for_threads(flip_y):
    data = np.frombuffer(noise(1000 * 700), np.uint8).reshape(700, 1000)
    expected = n64.decode_palette(PALETTE).to_array()[data[:: -1 if flip_y else 1]]
    assert np.array_equal(n64.decode(data, "ci8", 1000, 700, PALETTE, flip_y=flip_y), expected)


def test_made_palettes_are_exact_when_the_colours_fit_and_close_otherwise():
    few = n64.decode(noise(128), "ci4", 16, 16, PALETTE)
    palette = n64.make_palette(few, "ci4")
    assert np.array_equal(n64.decode(n64.encode(few, "ci4", palette), "ci4", 16, 16, palette), few)
    many = np.full((32, 32, 4), 255, np.uint8)
    many[..., 0], many[..., 1] = np.mgrid[:256:8, :256:8]
    many[:4, :, 3] = 0
    palette = n64.make_palette(many, "ci4")
    found = n64.decode(n64.encode(many, "ci4", palette), "ci4", 32, 32, palette)
    assert np.array_equal(found[..., 3], many[..., 3])
    assert np.abs(found[4:].astype(int) - many[4:]).max() < 64


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: n64.decode(bytes(31), "ci4", 8, 8, PALETTE), sc.FormatError, "32 bytes, got 31"),
        (lambda: n64.decode(bytes(32), "ci4", 8, 8, bytes(30)), sc.FormatError, "16 colours"),
        (lambda: n64.decode(bytes(64), "ci8", 8, 8, [(0, 0, 0)] * 16), sc.FormatError, "256 col"),
        (lambda: n64.decode(bytes(32), "ci4", 8, 8), ValueError, "needs a palette"),
        (lambda: n64.decode(bytes(32), "i4", 8, 8, PALETTE), ValueError, "palette is for"),
        (lambda: n64.decode(bytes(4), "i4", 3, 2), ValueError, "stride=2"),
        (lambda: n64.decode(bytes(4), "i4", 3, 2, stride=1), ValueError, "stride must be from 2"),
        (lambda: n64.decode(bytes(4), "yuv", 2, 2), ValueError, "one of ci4"),
        (lambda: n64.decode("text", "i8", 2, 2), TypeError, "data must be bytes"),
        (lambda: n64.decode(b"", "i8", -1, 2), ValueError, "width"),
        (lambda: n64.decode(b"", "i8", 65536, 65536), sc.LimitError, "limit"),
        (lambda: n64.decode(b"a", "i8", 1, 1, out=np.zeros((1, 1, 4))), TypeError, "uint8"),
        (lambda: n64.decode(b"a", "i8", 1, 1, out=np.zeros(4, "u1")), ValueError, "shape"),
        (
            lambda: n64.decode(b"a", "i8", 1, 1, out=np.frombuffer(b"abcd", "u1").reshape(1, 1, 4)),
            ValueError,
            "read-only",
        ),
        (lambda: n64.decode_many(bytes(5), "i8", 2, 2), sc.FormatError, "whole number"),
        (lambda: n64.decode_many([bytes(3)], "i8", 2, 2), sc.FormatError, "too short"),
        (lambda: n64.decode_many(bytes(8), "i8", 2, 2, offsets=[5]), ValueError, "0 to 4, got 5"),
        (lambda: n64.decode_many(bytes(4), "ci4", 2, 2, palettes=bytes(32)), ValueError, "each of"),
        (lambda: n64.encode(np.zeros((2, 2, 4), "u1"), "ci4"), ValueError, "make_palette"),
        (lambda: n64.encode(np.zeros((2, 3, 4), "u1"), "ia4"), ValueError, "stride=2"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()
