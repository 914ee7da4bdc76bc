import json
import pickle

import numpy as np
import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc

RGBA = np.random.default_rng(0).integers(1, 256, (8, 12, 4), np.uint8) | np.uint8([0, 0, 0, 255])


def box(x, y, w, h):
    return {"x": x, "y": y, "w": w, "h": h}


def strip(count=6, **meta):
    frames = [{"frame": box(2 * i, 0, 2, 8), "duration": 50 * (i + 1)} for i in range(count)]
    return {"frames": frames, "meta": meta}


def trimmed(**more):
    frame = {"frame": box(4, 1, 3, 2), "spriteSourceSize": box(1, 5, 3, 2)}
    return {"frames": {"a": frame | {"sourceSize": {"w": 10, "h": 8}} | more}}


def key(frame, *bounds, pivot=None):
    return {
        "frame": frame,
        "bounds": box(*bounds),
        "pivot": pivot and dict(zip("xy", pivot, strict=True)),
    }


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sheet")
    sc.Image.from_array(RGBA).save(folder / "s.png")

    def write_and_load(document, **options):
        text = document if isinstance(document, bytes) else json.dumps(document).encode()
        (folder / "s.json").write_bytes(text)
        return sc.sheets.load(folder / "s.json", **options)

    return write_and_load


def test_every_real_export_matches_pillow(data):
    paths = sorted((data / "sheets").rglob("*.json"))
    assert len(paths) == 8
    for path in paths:
        sheet, document = sc.sheets.load(path), json.loads(path.read_text())
        atlas = PIL.Image.open(path.with_name(path.name.split(".")[0] + ".png")).convert("RGBA")
        entries = document["frames"]
        entries = entries if isinstance(entries, dict) else {e["filename"]: e for e in entries}
        assert sheet.names == tuple(entries)
        for frame, entry in zip(sheet.frames, entries.values(), strict=True):
            x, y, w, h = entry["frame"].values()
            if entry["rotated"]:
                expected = atlas.crop((x, y, x + h, y + w)).rotate(90, expand=True)
            else:
                expected = atlas.crop((x, y, x + w, y + h))
            assert np.array_equal(frame.image.to_array(), expected), path.name
            assert frame.offset == tuple(entry["spriteSourceSize"].values())[:2]
        tags = document["meta"].get("frameTags", [])
        assert list(sheet.animations) == [tag["name"] for tag in tags]
        assert pickle.loads(pickle.dumps(sheet)) == sheet


def test_real_rotation_and_slices(data):
    folder = data / "sheets" / "flixel-texturepacker"
    upright, turned = (sc.sheets.load(folder / f"test-trim{end}.json") for end in ("", "-rotation"))
    assert np.array_equal(upright[0].image.to_array(), turned[0].image.to_array())
    faces = sc.sheets.load(data / "sheets" / "peachy" / "faces.json")[0].boxes
    assert (len(faces), faces["Smile"], faces["Skull"][0].data) == (5, ((32, 0, 32, 32),), "ded")


def test_a_rotated_frame_is_read_across_and_turned_anticlockwise(load):
    sheet = load({"frames": [{"frame": box(1, 1, 2, 3), "rotated": True}]})
    assert np.array_equal(sheet[0].image.to_array(), np.rot90(RGBA[1:3, 1:4]))


def test_a_trimmed_frame_flips_within_its_drawing(load):
    frame = load(trimmed())["a"]
    assert (frame.offset, frame.flipped_offset) == ((1, 5), (6, 1))
    for word in ("pivot", "anchor"):
        frame = load(trimmed(**{word: {"x": 0.5, "y": 1}}))["a"]
        assert (frame.offset, frame.flipped_offset) == ((-4, -3), (1, 1))
    assert load(trimmed(pivot={"x": 0.5, "y": 1}), pivot=(0, 0))["a"].offset == (1, 5)


@pytest.mark.parametrize("pivot", [None, (0.5, 0.5), (0.25, 1)])
def test_a_trimmed_frame_is_drawn_where_the_whole_one_is(load, pivot):
    drawing = sc.Image.from_array(RGBA[1:3, 4:7]).crop((-1, -5, 10, 8))
    frames = load(trimmed(), pivot=pivot)[0], sc.sheets.grid(drawing, (10, 8), pivot=pivot)[0]
    for flip_x, flip_y in np.ndindex(2, 2):
        canvases = sc.Canvas(30, 30), sc.Canvas(30, 30)
        for canvas, frame in zip(canvases, frames, strict=True):
            canvas.blit(frame, 15, 15, flip_x=flip_x, flip_y=flip_y)
        assert canvases[0].to_image() == canvases[1].to_image()
        assert canvases[0].to_image().mask().count() == 6


def test_a_frame_of_odd_width_flips_in_place_about_its_centre(load):
    frame = load({"frames": [{"frame": box(0, 0, 5, 3)}]}, pivot=(0.5, 0.5))[0]
    assert frame.offset == frame.flipped_offset == (-2, -1)


def test_inner_padding_does_not_move_the_art(load):
    assert load(trimmed(frame=box(3, 0, 5, 4)))["a"].offset == (0, 4)


def test_durations_become_ticks(load):
    assert load(strip(2)).durations == (3, 6)
    assert load(strip(2), ticks_per_second=1000).animation().durations == (50, 100)
    assert load(trimmed()).durations == (6,)


@pytest.mark.parametrize(
    ("direction", "repeat", "order", "mode"),
    [
        ("forward", None, [1, 2, 3], "loop"),
        ("Reverse", "0", [3, 2, 1], "loop"),
        ("pingpong", None, [1, 2, 3], "pingpong"),
        ("pingpong_reverse", None, [3, 2, 1], "pingpong"),
        ("forward", "2", [1, 2, 3, 1, 2, 3], "once"),
        ("pingpong", "1", [1, 2, 3], "once"),
        ("pingpong", 2, [1, 2, 3, 2, 1], "once"),
        ("pingpong_reverse", "3", [3, 2, 1, 2, 3, 2, 1], "once"),
    ],
)
def test_tags(load, direction, repeat, order, mode):
    tag = {"name": "walk", "from": 1, "to": 3, "direction": direction, "repeat": repeat}
    sheet = load(strip(frameTags=[tag]))
    frames, ticks = [sheet[i] for i in order], [3 * (i + 1) for i in order]
    assert sheet.animations["walk"] == sc.Animation(frames, ticks, mode)


def test_names_that_repeat_lose_nothing(load):
    tags = [{"name": "a", "from": i, "to": i} for i in range(3)]
    assert list(load(strip(frameTags=tags)).animations) == ["a", "a (2)", "a (3)"]
    first, second = (json.dumps(frame) for frame in strip(2)["frames"])
    sheet = load(f'{{"frames": {{"a": {first}, "a": {second}}}}}'.encode())
    assert (sheet.names, sheet["a"]) == (("a", "a"), sheet[0])


def test_a_slice_holds_until_its_next_key(load):
    keys = [key(4, 0, 0, 0, 0), key(2, 1, 2, 3, 4), key(9, 0, 0, 1, 1)]
    sheet = load(strip(slices=[{"name": "attack", "keys": keys}]))
    found = [frame.boxes.get("attack") for frame in sheet.frames]
    assert found == [None, None, ((1, 2, 3, 4),), ((1, 2, 3, 4),), None, None]


def test_slices_give_boxes_bounds_pivots_and_hotspots(load):
    slices = [
        {"name": "bounds", "keys": [key(1, 0, 2, 2, 6, pivot=(1, 6))]},
        {"name": "hurt", "keys": [key(0, 0, 0, 2, 2)]},
        {"name": "hurt", "keys": [key(0, 0, 4, 1, 1)]},
    ]
    sheet = load(strip(slices=slices))
    assert {frame.offset for frame in sheet.frames} == {(-1, -8)}
    assert sheet[1].bounds == (-1, -6, 2, 6)
    assert sheet[1].boxes == {"hurt": ((-1, -8, 2, 2), (-1, -4, 1, 1))}

    slices.append({"name": "gun", "keys": [key(0, 1, 3, 1, 1, pivot=(0, 0))]})
    assert load(strip(slices=slices))[0].offset == (0, 0)
    sheet = load(strip(slices=slices), pivot="bounds")
    assert (sheet.hotspot_names, sheet[0].hotspots) == (("bounds", "gun"), ((0, 0), (0, -5)))
    slices[-1]["name"] = "Origin"
    assert load(strip(slices=slices))[0].offset == (-1, -3)
    with pytest.raises(ValueError, match="pivot must name a slice"):
        load(strip(slices=slices), pivot="hurt")


def test_pages_and_named_animations(load):
    pages = [{"frames": [{"filename": name, "frame": box(0, 0, 2, 2)}]} for name in "ab"]
    images = [sc.Image.from_array(RGBA), sc.Image.from_array(RGBA[4:])]
    sheet = load({"textures": pages, "animations": {"go": ["b", "a"]}}, image=images)
    shown = [frame.image for frame in sheet.animations["go"].frames]
    assert shown == [image.crop((0, 0, 2, 2)) for image in reversed(images)]


@pytest.mark.parametrize(
    ("written", "actual"),
    [
        ("art/hero.png", "art/hero.png"),
        ("Art\\Hero.PNG", "art/hero.png"),
        ("C:\\art\\hero.png", "hero.png"),
        ("../old/hero.png", "hero.png"),
        ("gone.png", "s.aseprite.png"),
        ("x" * 5000 + "\0", "S.png"),
        (None, "s.webp"),
    ],
    ids=range(7),
)
def test_the_image_is_found(tmp_path, written, actual):
    (tmp_path / "art").mkdir()
    sc.Image.from_array(RGBA).save(tmp_path / actual)
    (tmp_path / "s.aseprite.json").write_text(json.dumps(strip(image=written)))
    assert np.array_equal(
        sc.sheets.load(tmp_path / "s.aseprite.json")[0].image.to_array(), RGBA[:, :2]
    )


def test_an_image_outside_the_folder_must_be_passed(tmp_path):
    (tmp_path / "in").mkdir()
    sc.Image.from_array(RGBA).save(tmp_path / "a.png")
    for written in ("../a.png", str(tmp_path / "a.png")):
        (tmp_path / "in" / "s.json").write_text(json.dumps(strip(image=written)))
        with pytest.raises(sc.FormatError, match=r"'a\.png'.*pass image="):
            sc.sheets.load(tmp_path / "in" / "s.json")
    assert len(sc.sheets.load(tmp_path / "in" / "s.json", image=tmp_path / "a.png")) == 6


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_windows_saves_it(load, encoding):
    text = json.dumps(strip(), indent=1).replace("\n", "\r\n")
    assert load(text.encode(encoding)) == load(strip())


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (b'{"frames": [\n}', "not JSON.*line 2"),
        (b"[" * 100_000, "not JSON"),
        ([], "must be an object"),
        ({}, 'has no "frames"'),
        (strip(7), r"frames\[6\]: .* outside the image, of 12x8"),
        (trimmed(frame=box(0, 0, -1, 1)), r"frames\.a\.frame\.w: must be a number from 0"),
        (trimmed(duration=float("nan")), r"frames\.a\.duration"),
        (strip(frameTags=[{"name": "a", "from": 4, "to": 6}]), r"meta\.frameTags\[0\]: runs from"),
        (strip(frameTags=[{"name": "a", "from": 0, "to": 0, "direction": "up"}]), ".*direction"),
        (strip() | {"animations": {"a": ["b"]}}, r"animations\.a\[0\]: must be the name"),
    ],
    ids=range(10),
)
def test_bad_files_name_the_place(load, document, message):
    with pytest.raises(sc.FormatError, match=r"s\.json: " + message):
        load(document)


def test_short_files_that_ask_for_much(load):
    for document in [
        {"frames": [{"frame": box(i, 0, 8000, 8000)} for i in range(5)]},
        strip(frameTags=[{"name": "a", "from": 0, "to": 5, "repeat": "1000000"}]),
        strip(1500, slices=[{"name": "a", "keys": []}] * 1500),
    ]:
        with pytest.raises(sc.LimitError, match=r"s\.json"):
            load(document)


@given(st.data())
def test_any_wrong_value_loads_or_is_refused_clearly(load, data):
    tags = [{"name": "a", "from": 0, "to": 0, "direction": "pingpong", "repeat": "2"}]
    meta = {
        "frameTags": tags,
        "slices": [{"name": "s", "keys": [key(0, 0, 0, 1, 1, pivot=(0, 0))]}],
    }
    holder = document = trimmed(rotated=False, duration=5) | {"meta": meta}
    while True:
        place = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else [0]))
        if not isinstance(holder[place], dict | list) or data.draw(st.integers(0, 4)) == 4:
            break
        holder = holder[place]
    holder[place] = data.draw(st.sampled_from([None, [], {}, [1], "x", -1, 0, 0.5, 1e30, 2**20]))
    try:
        assert len(load(document)) <= 1
    except (sc.FormatError, sc.LimitError) as error:
        assert "s.json" in str(error)


def test_an_image_that_is_where_it_says_needs_no_listing_of_the_folder(load, monkeypatch):
    monkeypatch.delattr("pathlib.Path.iterdir")
    assert len(load(strip(image="s.png"))) == 6


def test_pages_that_name_one_image_read_it_once(load, monkeypatch):
    opened, original = [], sc.Image.open
    monkeypatch.setattr(sc.Image, "open", lambda path: opened.append(path) or original(path))
    sheet = load({"textures": [strip(2) | {"image": name} for name in ("s.png", "S.PNG") * 3]})
    assert (len(sheet), len(opened)) == (12, 1)
    assert np.array_equal(sheet[11].image.to_array(), RGBA[:, 2:4])
