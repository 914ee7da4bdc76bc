"""Nothing that draws or decodes reaches past the memory it is given, at any width."""

import os
import subprocess
import sys

import numpy as np
import pytest
from numpy.lib.stride_tricks import as_strided

import spritecore as sc
from spritecore import director, doom, hud, n64
from tests.doom.builders import RGB
from tests.guards import IS_SANITISED, check_guards, guarded
from tests.verge.builders import character, level_of

# Round the widths of a vector, a strip and a word of a mask.
WIDTHS = [*range(1, 18), 31, 33, 63, 64, 65, 71, 129] if sc.backend() == "native" else [1, 9]
HEIGHT = 5
NOISE = np.random.default_rng(0).integers(0, 256, (9, 140, 4), np.uint8)
SOFT, OPAQUE = sc.Image.from_array(NOISE), sc.Image.from_array(NOISE[..., :3])
CUTOUT = sc.Image.from_indexed(NOISE[..., 0] & 3, RGB, key=0)


def blits(**options):
    def draw(canvas):
        for image in (OPAQUE, SOFT, CUTOUT):
            for x in (-3, canvas.width - 1, canvas.width - image.width):
                canvas.blit(image, x, -2, **options)

    return draw


def crowd(canvas):
    xy = np.random.default_rng(1).uniform((-140, -9), canvas.size, (12, 2))
    for image in (CUTOUT, SOFT):
        canvas.blit_many(sc.Frame(image), xy)


def tiles(canvas):
    for image in (OPAQUE, CUTOUT, SOFT):
        for size in ((8, 8), (16, 3), (7, 2)):
            layer = sc.TileLayer(sc.TileSet.from_image(image, size), [[0, 1]], outside="repeat")
            layer.draw(canvas, (3, 1))


def shimmer(canvas):
    doom.Fuzz(doom.Colours(RGB.tobytes(), bytes(34 * 256))).draw(canvas, sc.Frame(OPAQUE), -1, -1)


def stage(canvas):
    scene = director.Stage(*canvas.size)
    for channel, ink in enumerate((0, 8, 34, 36), 1):
        scene.sprite(channel).member, scene.sprite(channel).ink = director.Member(OPAQUE), ink
    scene.draw(canvas)


def level(canvas):
    scene = level_of(np.eye(160, dtype=bool))
    scene.spawn(character(), canvas.width - 2, HEIGHT - 2)
    scene.draw(canvas, (0, 0))
    scene.draw_overlay(canvas, (0, 0))


def icons(canvas):
    screen = hud.Hud(hud.Library({"a": SOFT}))
    script = hud.parse("SetTileSize ( .IconSize:192x32 )\nSetRGBA ( 1 ~ImageRGBA:a )\nEnd")
    for rotation in (0, 5):
        screen.spawn(script, 90, 10, rotation=rotation)
    screen.draw(canvas)


DRAWINGS = {
    "clear": lambda canvas: canvas.clear((1, 2, 3, 4)),
    "fill": lambda canvas: canvas.fill((-1, -1, 200, 9), (1, 2, 3, 99)),
    "plain": blits(),
    "flipped": blits(flip_x=True, opacity=0.5),
    "ink": blits(blend="add", tint=(9, 99, 199)),
    "turned": blits(rotation=1, scale=1.2),
    "smooth": blits(scale=1.2, smooth=True, antialias=True),
    "repeated": blits(repeat=(200, 20)),
    "quad": blits(quad=[(0, 0), (150, 1), (140, 20), (-2, 9)]),
    **{draw.__name__: draw for draw in (crowd, tiles, shimmer, stage, level, icons)},
}


@pytest.mark.parametrize("name", DRAWINGS)
@pytest.mark.parametrize(("gap", "step"), [(0, 1), (68, 1), (68, -1)])
def test_drawing_stays_inside_a_wrapped_buffer(name, gap, step):
    has_drawn = False
    for width in WIDTHS:
        before = NOISE[-HEIGHT:, :width]
        lent, own = guarded(before[::step], gap)[::step], before.copy()
        for pixels in (lent, own):
            DRAWINGS[name](sc.Canvas.wrap(pixels))
        assert np.array_equal(lent, own)
        has_drawn |= not np.array_equal(lent, before)
    assert has_drawn


@pytest.mark.parametrize("format", n64.FORMATS)
def test_decoding_stays_inside_data_and_out(format):
    palette = RGB[: 16 if format == "ci4" else 256] if format.startswith("ci") else None
    bits = int(format.lstrip("abcgir"))
    for width in (2 * half for half in WIDTHS):
        data = np.resize(NOISE, 2 * 3 * width * bits // 8)
        expected = n64.decode_many(data, format, width, 3, palette)
        one, many = guarded(~expected[1]), guarded(~expected)
        n64.decode(guarded(data[len(data) // 2 :]), format, width, 3, palette, one)
        n64.decode_many(guarded(data), format, width, 3, palette, many)
        assert np.array_equal(one, expected[1]) and np.array_equal(many, expected)


@pytest.mark.skipif(IS_SANITISED, reason="the sanitiser would end the process first")
@pytest.mark.parametrize(("gap", "rows", "columns"), [(0, 3, 2), (4, 2, 3)])
def test_guard_bytes_notice_an_overrun(gap, rows, columns):
    pixels = guarded(np.zeros((2, 2, 4), np.uint8), gap)
    sc.Canvas.wrap(as_strided(pixels, (rows, columns, 4), pixels.strides)).clear()
    with pytest.raises(AssertionError, match="guard bytes"):
        check_guards()


OVERRUN = """
import numpy as np, spritecore as sc
short = np.zeros(3 * 403 - 1, np.uint32)
canvas = sc.Canvas.wrap(np.lib.stride_tricks.as_strided(short, (3, 403), (4 * 403, 4)))
canvas.blit(sc.Image.from_array([[(9, 9, 9, 99)]]), 402, 2)
"""


@pytest.mark.skipif(not IS_SANITISED, reason="needs the sanitised build")
def test_the_sanitiser_notices_one_pixel_too_many():
    # Without log_path, so that this report is not taken for a real one.
    variables = os.environ | {"ASAN_OPTIONS": "detect_leaks=0", "UBSAN_OPTIONS": ""}
    done = subprocess.run(
        [sys.executable, "-c", OVERRUN], env=variables, capture_output=True, text=True, check=False
    )
    assert done.returncode and "heap-buffer-overflow" in done.stderr
