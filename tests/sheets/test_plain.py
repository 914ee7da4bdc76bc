import numpy as np
import PIL.Image
import pytest

import spritecore as sc

INDICES = np.arange(9 * 14).reshape(9, 14)
IMAGE = sc.Image.from_indexed(INDICES, [(i, 255 - i, 0) for i in range(128)])


def test_a_grid_is_cut_in_reading_order(tmp_path):
    IMAGE.save(tmp_path / "a.png")
    sheet = sc.sheets.grid(tmp_path / "a.png", (3, 2), margin=1, spacing=(1, 3), count=5, key=15)
    corners = [(1, 1), (5, 1), (9, 1), (1, 6), (5, 6)]
    assert [frame.image.indices.tolist() for frame in sheet.frames] == [
        INDICES[y : y + 2, x : x + 3].tolist() for x, y in corners
    ]
    assert [frame.mask.count() for frame in sheet.frames] == [5, 6, 6, 6, 6]
    assert sheet[0].offset == sheet[0].flipped_offset == (0, 0)


def test_animations_from_a_grid():
    sheet = sc.sheets.grid(IMAGE, (4, 9), durations=[1, 2, 3], pivot=(0.5, 1))
    assert sheet[0].offset == (-2, -9)
    assert sheet.animation([2, "0"], "once") == sc.Animation([sheet[2], sheet[0]], [3, 1], "once")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": (15, 1)}, "no cell of 15x1"),
        ({"size": (0, 1)}, "size must be from 1"),
        ({"size": (7, 9), "count": 3}, "count must be from 1 to 2"),
        ({"size": (7, 9), "spacing": -7}, "spacing"),
        ({"size": (7, 9), "durations": [1]}, "one number or 2"),
    ],
)
def test_bad_grids(options, message):
    with pytest.raises(ValueError, match=message):
        sc.sheets.grid(IMAGE, **options)


def test_too_many_cells():
    with pytest.raises(sc.LimitError):
        sc.sheets.grid(IMAGE.crop((0, 0, 1100, 1000)), (1, 1))


@pytest.mark.parametrize("extension", ["GIF", "png", "webp"])
@pytest.mark.parametrize("loop", [True, False])
def test_animated_files(tmp_path, extension, loop):
    images = [IMAGE.keyed(0), IMAGE.keyed(0).flip(x=True), IMAGE.keyed(0).flip(y=True)]
    sc.save_animation(tmp_path / f"a.{extension}", images, [50, 100, 200], loop=loop)
    sheet = sc.sheets.load(tmp_path / f"a.{extension}")
    assert (sheet.durations, sheet.animation().mode) == ((3, 6, 12), "loop" if loop else "once")
    for frame, image in zip(sheet.frames, images, strict=True):
        assert frame.mask == image.mask()
        solid = image.mask().to_array()
        assert np.array_equal(frame.image.to_array()[solid], image.to_array()[solid])
        assert extension != "GIF" or np.array_equal(
            frame.image.indices[solid], image.indices[solid]
        )


def test_partial_frames_are_laid_over_the_last_and_no_delay_means_100_ms(tmp_path):
    first = PIL.Image.new("RGB", (4, 1), "red")
    second = first.copy()
    second.putpixel((2, 0), (0, 0, 255))
    first.save(tmp_path / "a.gif", save_all=True, append_images=[second])
    sheet = sc.sheets.load_animated(tmp_path / "a.gif")
    assert np.array_equal(sheet[1].image.to_array()[..., :3], second)
    assert sheet.durations == (6, 6)


def test_a_gif_cut_short(tmp_path):
    sc.save_animation(tmp_path / "a.gif", [IMAGE, IMAGE.flip(x=True)], 50)
    (tmp_path / "a.gif").write_bytes((tmp_path / "a.gif").read_bytes()[:-40])
    with pytest.raises(sc.FormatError, match=r"a\.gif"):
        sc.sheets.load(tmp_path / "a.gif")
