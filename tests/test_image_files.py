import io
import struct
import zlib

import numpy as np
import PIL.Image
import png
import pytest
from PIL import ImageSequence

import spritecore as sc

RED, GREEN, BLACK, CLEAR = (255, 0, 0, 255), (0, 200, 0, 255), (0, 0, 0, 255), (0, 0, 0, 0)


def noise(seed=0, width=9, height=7):
    return np.random.default_rng(seed).integers(0, 256, (height, width, 4), np.uint8)


def visible(rgba):
    return np.where(rgba[..., 3:] > 0, rgba, 0)


def decoded_by_pypng(path):
    width, height, rows, info = png.Reader(bytes=path.read_bytes()).read()
    samples = np.array([list(row) for row in rows]).reshape(height, width, -1)
    if info["planes"] == 1 and not info["greyscale"]:
        colours = np.array([(*colour, 255)[:4] for colour in info["palette"]])
        return colours[samples[..., 0]], samples[..., 0]
    depth = info["bitdepth"]
    scaled = samples >> 8 if depth == 16 else samples * 255 // (2**depth - 1)
    rgba = np.full((height, width, 4), 255)
    rgba[..., :3] = scaled[..., : 1 if info["greyscale"] else 3]
    if info["alpha"]:
        rgba[..., 3] = scaled[..., -1]
    elif "transparent" in info:
        rgba[(samples == info["transparent"]).all(axis=2), 3] = 0
    return rgba, None


def test_every_image_of_the_png_suite(data):
    paths = sorted((data / "pngsuite").rglob("*.png"))
    assert len(paths) == 161
    for path in paths:
        rgba, indices = decoded_by_pypng(path)
        image = sc.Image.open(path)
        assert np.array_equal(image.to_array(), rgba), path.name
        assert np.array_equal(image.indices, indices), path.name
        with PIL.Image.open(path) as picture:
            assert sc.Image.from_pil(picture) == image, path.name
    clear = {path.stem: (~sc.Image.open(path).mask(1)).count() for path in paths}
    assert (clear["tbbn0g04"], clear["tbwn0g16"]) == (464, 453)


@pytest.mark.parametrize(
    ("row", "options"),
    [
        ([0x1234, 0x1235], {"greyscale": True, "bitdepth": 16, "transparent": 0x1234}),
        ([1, 2, 3, 1, 2, 4], {"greyscale": False, "bitdepth": 16, "transparent": (1, 2, 3)}),
        ([1, 2], {"greyscale": True, "bitdepth": 2, "transparent": 1}),
        ([1, 0], {"greyscale": True, "bitdepth": 1, "transparent": 1}),
    ],
)
def test_a_key_is_compared_at_the_depth_of_the_file(row, options):
    file = io.BytesIO()
    png.Writer(2, 1, **options).write(file, [row])
    assert sc.Image.open(file).to_array()[0, :, 3].tolist() == [0, 255]


@pytest.mark.parametrize("extension", ["png", "PNG", "webp", "tiff", "tga"])
def test_rgba_survives_saving(tmp_path, extension):
    image = sc.Image.from_array(noise())
    image.save(tmp_path / f"a.{extension}")
    assert sc.Image.open(str(tmp_path / f"a.{extension}")) == image


@pytest.mark.parametrize("extension", ["png", "gif", "bmp", "pcx", "tga", "tiff"])
@pytest.mark.parametrize(
    "colours", [noise(1, 256, 1)[0, :, :3], np.arange(768).reshape(-1, 3) // 3]
)
def test_indices_survive_saving(tmp_path, extension, colours):
    image = sc.Image.from_indexed(noise(2, 40, 30)[..., 0], colours)
    image.save(tmp_path / f"a.{extension}")
    assert sc.Image.open(tmp_path / f"a.{extension}") == image


@pytest.mark.parametrize("extension", ["png", "gif"])
@pytest.mark.parametrize("clear", [{"key": 1}, {"solid": [[1, 0, 0, 1]]}, {"solid": [[0] * 4]}])
def test_clear_pixels_of_an_indexed_image_survive_saving(tmp_path, extension, clear):
    image = sc.Image.from_indexed([[0, 1, 2, 2]], [BLACK, BLACK, RED], **clear)
    image.save(tmp_path / f"a.{extension}")
    again = sc.Image.open(tmp_path / f"a.{extension}")
    assert np.array_equal(visible(again.to_array()), image.to_array())


def test_a_key_is_a_colour_or_an_index(tmp_path):
    sc.Image.from_indexed([[0, 1, 2]], [BLACK, BLACK, RED]).save(tmp_path / "a.bmp")
    assert sc.Image.open(tmp_path / "a.bmp", key=0).mask().to_array().tolist() == [[0, 1, 1]]
    assert sc.Image.open(tmp_path / "a.bmp", key=(0, 0, 0)).mask().count() == 1
    with pytest.raises(ValueError, match="key must be a colour"):
        sc.Image.from_pil(PIL.Image.new("RGB", (1, 1)), key=0)


def test_pillow_images_are_copied_both_ways():
    image = sc.Image.from_array(noise())
    picture = image.to_pil()
    again = sc.Image.from_pil(picture)
    picture.putpixel((0, 0), RED)
    assert again == image == sc.Image.from_array(noise())


def test_transparency_is_not_lost_in_silence(tmp_path):
    image = sc.Image.from_array([[RED, CLEAR]])
    with pytest.raises(ValueError, match="BMP cannot hold transparency"):
        image.save(tmp_path / "a.bmp")
    with pytest.raises(ValueError, match=r"cannot save as '\.txt'"):
        image.save(tmp_path / "a.txt")
    with pytest.raises(ValueError, match="0x1"):
        image.crop((0, 0, 0, 1)).save(tmp_path / "a.png")
    assert not list(tmp_path.iterdir())
    image.save(tmp_path / "a.bmp", background=GREEN)
    assert sc.Image.open(tmp_path / "a.bmp") == sc.Image.from_array([[RED, GREEN]])


@pytest.mark.parametrize("kind", ["png", "gif", "bmp", "webp", "pcx", "jpg"])
def test_a_file_cut_short_is_refused(tmp_path, kind):
    file = io.BytesIO()
    sc.Image.from_array(noise(0, 10)[..., :3]).save(file, kind)
    for length in range(0, len(file.getvalue()) - 16, 23):
        (tmp_path / "cut").write_bytes(file.getvalue()[:length])
        with pytest.raises(sc.FormatError, match="cut: "):
            sc.Image.open(tmp_path / "cut")


def test_a_damaged_png_never_gives_other_pixels():
    file, image = io.BytesIO(), sc.Image.from_array(noise(0, 3, 3))
    image.save(file, "png")
    for place in range(len(file.getvalue()) - 12):
        damaged = bytearray(file.getvalue())
        damaged[place] ^= 1
        with pytest.raises(sc.FormatError):
            sc.Image.open(io.BytesIO(damaged))


@pytest.mark.parametrize("size", [(70_000, 1), (60_000, 60_000)])
def test_a_huge_header_is_refused(size):
    file = io.BytesIO()
    header = struct.pack(">IIBBBBB", *size, 8, 6, 0, 0, 0)
    png.write_chunks(file, [(b"IHDR", header), (b"IDAT", zlib.compress(b"")), (b"IEND", b"")])
    with pytest.raises(sc.LimitError):
        sc.Image.open(file)


def test_what_is_not_a_file(tmp_path):
    with pytest.raises(FileNotFoundError):
        sc.Image.open(tmp_path / "absent.png")
    for source in (b"\x89PNG", io.StringIO("text"), None):
        with pytest.raises(TypeError, match="path or a binary file"):
            sc.Image.open(source)


@pytest.mark.parametrize("extension", ["gif", "png", "apng", "webp"])
def test_animations_keep_frames_and_times(tmp_path, extension):
    rows = [[RED, GREEN, BLACK], [CLEAR, RED, CLEAR], [CLEAR] * 3, [BLACK, CLEAR, GREEN]]
    images = [sc.Image.from_array([row]) for row in rows]
    sc.save_animation(tmp_path / f"a.{extension}", iter(images), [100 / 3, 100 / 3, 100 / 3, 500])
    with PIL.Image.open(tmp_path / f"a.{extension}") as picture:
        assert picture.info["loop"] == 0
        frames = [
            (visible(np.asarray(frame.convert("RGBA"))).tolist(), frame.info["duration"])
            for frame in ImageSequence.Iterator(picture)
        ]
    assert [pixels for pixels, _ in frames] == [image.to_array().tolist() for image in images]
    assert sum(time for _, time in frames[:3]) == pytest.approx(100)
    assert frames[3][1] == 500


def test_a_gif_of_few_colours_is_exact(tmp_path):
    rgb = np.unique(noise(3, 250, 1)[0, :, :3] // 32, axis=0)[None]
    sc.save_animation(tmp_path / "a.gif", [sc.Image.from_array(rgb)], 20, loop=False)
    assert np.array_equal(sc.Image.open(tmp_path / "a.gif").to_array()[..., :3], rgb)


def test_bad_animations_write_nothing(tmp_path):
    image = sc.Image.from_array(noise())
    for name, images, durations, message in [
        ("a.gif", [], 20, "at least one"),
        ("a.gif", [image, image.turn()], 20, r"images\[1\] has the size"),
        ("a.gif", [image], [20, 20], "one number or 1"),
        ("a.gif", [image], float("nan"), "finite"),
        ("a.bmp", [image], 20, "must be a .gif"),
    ]:
        with pytest.raises(ValueError, match=message):
            sc.save_animation(tmp_path / name, images, durations)
    assert not list(tmp_path.iterdir())


def test_a_canvas_saves_with_the_options_of_an_image():
    sc.Canvas(2, 1).save(file := io.BytesIO(), "bmp", background=(1, 2, 3))
    assert sc.Image.open(file).to_array().tolist() == [[[1, 2, 3, 255]] * 2]
