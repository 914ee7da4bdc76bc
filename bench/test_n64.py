"""Each side ends with a (height, width, 4) array of its own. Peers' tables are built beforehand."""

import io
from itertools import product

import n64img.image
import numpy as np
import pigment64
import PIL.Image
import pytest

from spritecore import n64

RANDOM = np.random.default_rng(0)
PALETTE = RANDOM.bytes(512)
BITS = {name: int(name.lstrip("abcgir")) for name in n64.FORMATS}


def palette_for(format):
    return PALETTE[: 2 << BITS[format]] if format.startswith("ci") else None


def table_peer(data, format, side, chunk_bytes):
    """One lookup for each chunk of the data."""
    chunks = np.arange(256**chunk_bytes, dtype=f"u{chunk_bytes}")
    texels = 8 * chunk_bytes // BITS[format]
    table = n64.decode(chunks, format, texels, len(chunks), palette_for(format))
    table, index = table.reshape(len(chunks), -1).view(f"V{4 * texels}").ravel(), chunks.dtype
    shape = (side, side, 4)
    return lambda: table.take(np.frombuffer(data, index), mode="wrap").view(np.uint8).reshape(shape)


def pillow_peer(data, format, side):
    def direct(mode):
        image = PIL.Image.frombuffer(mode, (side, side), data, "raw", mode, 0, 1)
        return np.asarray(image if mode == "RGBA" else image.convert("RGBA"))

    def indexed():
        image = PIL.Image.frombuffer("P", (side, side), data, "raw", raw_mode, 0, 1)
        image.putpalette(colours, "RGBA")
        return np.asarray(image.convert("RGBA"))

    if BITS[format] > 8:
        return {"rgba32": lambda: direct("RGBA"), "ia16": lambda: direct("LA")}.get(format)
    raw_mode, count = ("P;4", 16) if BITS[format] == 4 else ("P", 256)
    ramp = bytes.fromhex("0123456789abcdef") if count == 16 else bytes(range(256))
    colours = n64.decode(ramp, format, count, 1, palette_for(format)).tobytes()
    return indexed


def pigment_peer(data, format, side):
    """It only writes PNG, and that alone is timed."""
    colours = n64.decode_palette(PALETTE).to_array().tobytes() if format.startswith("ci") else None
    return lambda: pigment64.native_to_png(data, format, side, side, colours)


@pytest.mark.parametrize(("format", "side"), [*product(n64.FORMATS, [256, 32]), ("rgba32", 1024)])
def test_decode(race, format, side):
    data, palette = RANDOM.bytes(side * side * BITS[format] // 8), palette_for(format)
    parse = getattr(n64img.image, format.upper())(data, side, side).parse
    peers = {
        f"NumPy {8 * size}-bit table": table_peer(data, format, side, size)
        for size in (1, 2)
        # A 16-bit table takes far longer to build than to use, and each palette would need one.
        if BITS[format] <= 8 * size and not (palette and size == 2)
    }
    if pillow := pillow_peer(data, format, side):
        peers["Pillow"] = pillow
    if format.startswith("rgba"):
        peers["n64img"] = lambda: np.frombuffer(parse(), np.uint8).reshape(side, side, 4).copy()

    def ours():
        return n64.decode(data, format, side, side, palette)

    for peer in peers.values():
        assert np.array_equal(peer(), ours())
    # These two stop short of RGBA, and only that part is timed.
    peers["pigment64"] = pigment_peer(data, format, side)
    if BITS[format] == 4 or format == "ia8":
        peers["n64img"] = parse
    # An icon is mostly call overhead, and in rgba32 both sides are the same one copy.
    target = 1 if side == 32 or format == "rgba32" else 3 if format == "ci4" else 2
    race(f"Decode {format}, {side}x{side}", ours, peers, target=target, brief=True)


def test_ci4_against_filling_the_output(race):
    data, out = RANDOM.bytes(256 * 128), np.empty((256, 256, 4), np.uint8)
    pixels = out.view(np.uint32)
    fills = {"fill with bytes": lambda: out.fill(7), "fill with pixels": lambda: pixels.fill(258)}

    def ours():
        n64.decode(data, "ci4", 256, 256, PALETTE, out)

    race("Decode ci4 into out=, 256x256", ours, fills, target=1 / 1.5)


@pytest.mark.parametrize("count", [100, 4000])
def test_many_icons(race, count):
    data, palettes = RANDOM.bytes(count * 512), RANDOM.bytes(count * 32)
    colours = n64.decode(palettes, "rgba16", 16, count).view(np.uint32)[..., 0]
    pairs = np.stack(np.divmod(np.arange(256), 16), axis=1)
    tables = colours.take(pairs.ravel(), axis=1).view(np.uint64)
    icons = np.frombuffer(data, np.uint8).reshape(count, 512)
    bases = np.arange(count)[:, None] * 256

    def peer():
        return tables.take(icons + bases, mode="wrap").view(np.uint8).reshape(count, 32, 32, 4)

    def ours():
        return n64.decode_many(data, "ci4", 32, 32, palettes=palettes)

    assert np.array_equal(ours(), peer())
    race(f"Decode {count:,} ci4 icons, a palette each", ours, {"NumPy tables": peer}, target=3)


def test_encode(race):
    rgba = n64.decode(RANDOM.bytes(2 * 256 * 256), "rgba16", 256, 256)
    pixels, png = rgba.view(np.uint32)[..., 0], io.BytesIO()
    PIL.Image.fromarray(rgba).save(png, "png", compress_level=0)

    def shifts():
        red, green, blue = (pixels & 0xF8) << 8, pixels >> 5 & 0x7C0, pixels >> 18 & 0x3E
        return (red | green | blue | pixels >> 31).astype(">u2").tobytes()

    peers = {"NumPy": shifts, "pigment64": lambda: pigment64.PNGImage(png.getvalue()).as_rgba16()}
    for peer in peers.values():
        assert bytes(peer()) == n64.encode(rgba, "rgba16")
    race("Encode rgba16, 256x256", lambda: n64.encode(rgba, "rgba16"), peers, target=2)
