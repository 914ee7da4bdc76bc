import contextlib
import json
import os
import pickle
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc
from spritecore import hcge

VERSION_1 = Path(__file__).with_name("version1.sprites")

numbers = st.integers(-500, 500)
points = st.tuples(numbers, numbers)
data = (
    st.none() | numbers | st.text(max_size=3) | st.fixed_dictionaries({"damage": st.lists(numbers)})
)
boxes = st.builds(sc.Box, numbers, numbers, st.integers(1, 9), st.integers(1, 9), data)


@st.composite
def images(draw):
    rng = np.random.default_rng(draw(st.integers(0, 5)))
    shape = draw(st.integers(1, 5)), draw(st.integers(1, 5))
    colours = draw(st.sampled_from([None, 1, 2, 17, 256]))
    if colours is None:
        return sc.Image.from_array(rng.choice([0, 77, 255], (*shape, 4)))
    indices = rng.integers(0, draw(st.sampled_from([colours, 256])), shape)
    solid = (indices < colours) & (rng.random(shape) < draw(st.sampled_from([0.5, 1])))
    return sc.Image.from_indexed(indices, rng.choice([0, 77, 255], (colours, 4)), solid=solid)


sprites = st.builds(
    hcge.Sprite,
    images(),
    points,
    backward_x=st.none() | numbers,
    upside_down_y=st.none() | numbers,
    main_bounds=st.none() | boxes,
    attack=st.lists(boxes, max_size=2),
    hurt=st.lists(st.tuples(numbers, numbers, numbers, numbers), max_size=2),
    hotspots=st.lists(points, max_size=2),
)


@st.composite
def files(draw):
    file = hcge.SpriteFile()
    for name in draw(st.lists(st.text(max_size=4) | st.just("../a"), max_size=3, unique=True)):
        new = file.add(hcge.SpriteSet(name, draw(st.lists(sprites, max_size=3))))
        for label in draw(st.lists(st.text(max_size=4), max_size=2 if len(new) else 0)):
            frames = draw(st.lists(st.integers(0, len(new) - 1), min_size=1, max_size=4))
            durations = [draw(st.floats(0.01, 100)) for _ in frames]
            new.set_animation(label, frames, durations, draw(st.sampled_from(["loop", "once"])))
    return file


def unseen(file):
    """What equality leaves out: boxes' data, and which values follow the image."""
    return [
        (
            sprite.replace(image=sprite.image.crop((0, 0, 7, 7))),
            [box.data for box in (sprite.bounds, *sprite.boxes["attack"])],
        )
        for each in file
        for sprite in each
    ]


@given(file=files())
def test_a_file_round_trips(tmp_path_factory, file):
    path = tmp_path_factory.getbasetemp() / "round.sprites"
    file.save(path)
    first = path.read_bytes()
    for twin in (hcge.SpriteFile.open(path), pickle.loads(pickle.dumps(file))):
        assert twin == file
        assert unseen(twin) == unseen(file)
        twin.save()
        assert path.read_bytes() == first


def test_version_1_still_opens():
    hero, empty = hcge.SpriteFile.open(VERSION_1)
    assert (hero.name, empty.name, len(empty)) == ("héro", "empty", 0)
    first, second = hero
    assert first.image.to_array().tolist() == [[[1, 2, 3, 4], [5, 6, 7, 255]]]
    assert (first.offset, first.backward_x, first.upside_down_y) == ((-1, -2), 3, 1)
    assert (first.main_bounds, first.hotspots) == ((-4, -5, 6, 7), ((8, 9), (-1, 0)))
    assert (first.attack, first.hurt) == (((1, 2, 3, 4),), ((0, 0, 0, 0), (-2, -2, 2, 2)))
    assert first.boxes["attack"][0].data == {"damage": 5}
    colours = [(9, 9, 9), (200, 0, 0)]
    assert second.image == sc.Image.from_indexed([[0, 1, 1]], colours, solid=[[1, 1, 0]])
    assert dict(hero.animations) == {"walk": ((1, 0), (2.5, 4), "pingpong")}


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    path = tmp_path / "a.sprites"
    file = hcge.SpriteFile.open(VERSION_1)
    file.save(path)
    before = path.read_bytes()
    for value in (object(), {1: 2}, (1, 2)):
        file[0].edit(0, hurt=[sc.Box(0, 0, 1, 1, value)])
        with pytest.raises(TypeError, match="JSON"):
            file.save()
    file.remove(0)

    def full_disk(descriptor):
        raise OSError("no space left")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        file.save()
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_no_claim_is_made_to_the_engines_own_format(tmp_path):
    with pytest.raises(ValueError, match=r"not HCGE's own \.spr"):
        hcge.SpriteFile().save(tmp_path / "a.SPR")
    (tmp_path / "b.spr").write_bytes(bytes(100))
    with pytest.raises(sc.FormatError, match=r"b\.spr: not a sprite file"):
        hcge.SpriteFile.open(tmp_path / "b.spr", create=True)


def rewritten(path, change, encoding="utf-8", compression=ZIP_DEFLATED):
    with ZipFile(VERSION_1) as old, ZipFile(path, "w", compression) as new:
        index = json.loads(old.read("sprites.json"))
        change(index)
        for name in set(old.namelist()) - {"sprites.json"}:
            new.writestr(name, old.read(name))
        text = json.dumps(index, indent=1, ensure_ascii=False).replace("\n", "\r\n")
        new.writestr("sprites.json", text.encode(encoding))
    return path


def test_a_file_edited_on_windows(tmp_path):
    path = rewritten(tmp_path / "a.sprites", lambda index: index.update(notes="x"), "utf-8-sig")
    assert hcge.SpriteFile.open(path) == hcge.SpriteFile.open(VERSION_1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda index: index.update(version=2, sets=0), "version 2 is newer than 1"),
        (lambda index: index.update(format="other"), "format: must be 'spritecore sprites'"),
        (lambda index: index["images"][0].update(file="gone.png"), "holds no gone.png"),
        (lambda index: index["images"][0].update(file="sprites.json"), "sprites.json is not a PNG"),
        (lambda index: index["images"][0].update(colours=2), "an image with a palette"),
        (lambda index: index["images"][1].update(cleared="images/0.png"), r"images\[1\]: solid"),
        (lambda index: index["sets"][1].update(name="héro"), r"sets\[1\]\.name"),
        (lambda index: index["sets"][0]["frames"][1].update(image=2), r"frames\[1\]\.image"),
        (lambda index: index["sets"][0]["frames"][0].update(offset=[1]), "2 whole numbers"),
        (
            lambda index: index["sets"][0]["frames"][0].update(
                hurt=[{"corners": [0] * 4, "data": [1e999]}]
            ),
            r"hurt\[0\]\.data",
        ),
        (lambda index: index["sets"][0]["frames"].pop(), r"animations\.walk\.frames\[0\]"),
        (lambda index: index["sets"][0]["animations"]["walk"].update(mode="x"), "walk: mode"),
    ],
)
def test_bad_files_name_the_place(tmp_path, change, message):
    with pytest.raises(sc.FormatError, match=rf"a\.sprites: .*{message}"):
        hcge.SpriteFile.open(rewritten(tmp_path / "a.sprites", change))


def test_damage_is_refused_or_harmless(tmp_path):
    whole, expected, refused = VERSION_1.read_bytes(), hcge.SpriteFile.open(VERSION_1), 0
    for place in range(len(whole)):
        damaged = whole[:place] + bytes([whole[place] ^ 0x81]) + whole[place + 1 :]
        (tmp_path / "a.sprites").write_bytes(damaged)
        refused += 1
        with contextlib.suppress(sc.FormatError, sc.LimitError):
            assert hcge.SpriteFile.open(tmp_path / "a.sprites") == expected
            refused -= 1
    assert refused > len(whole) // 2


def test_limits(tmp_path, monkeypatch):
    with pytest.raises(sc.FormatError, match="stored or deflated"):
        hcge.SpriteFile.open(rewritten(tmp_path / "a.sprites", len, compression=ZIP_BZIP2))
    file = hcge.SpriteFile.open(VERSION_1)
    for limit, value in [("SPRITE_FILE_INDEX", 100), ("IMAGE_PIXELS", 4)]:
        with monkeypatch.context() as patch:
            patch.setattr(sc.limits, limit, value)
            with pytest.raises(sc.LimitError, match="version1"):
                hcge.SpriteFile.open(VERSION_1)
            with pytest.raises(sc.LimitError):
                file.save(tmp_path / "b.sprites")


def test_a_png_that_unpacks_to_far_more_than_the_file_is_not_read(tmp_path, monkeypatch):
    path = rewritten(
        tmp_path / "a.sprites", lambda index: index["images"][0].update(file="big.png")
    )
    with ZipFile(path, "a", ZIP_DEFLATED) as archive:
        archive.writestr("big.png", archive.read("images/0.png") + bytes(1 << 22))
    assert hcge.SpriteFile.open(path) == hcge.SpriteFile.open(VERSION_1)
    monkeypatch.setattr(sc.limits, "SPRITE_FILE_INDEX", 1 << 20)
    with pytest.raises(sc.LimitError, match=r"a\.sprites: big\.png"):
        hcge.SpriteFile.open(path)
