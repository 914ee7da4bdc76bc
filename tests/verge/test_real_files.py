"""Real games' files, against the values of an independent parser."""

import json
from hashlib import sha256

import numpy as np
import pytest

import spritecore as sc
from spritecore import verge
from tests.verge.builders import character

pytestmark = pytest.mark.filterwarnings("ignore:.*not drawn")
IS_NATIVE = sc.backend() == "native"


@pytest.fixture(scope="module")
def entries(data):
    expected = json.loads((data / "verge" / "expected.json").read_text())

    def of_type(kind):
        found = [(data / "verge" / name, e) for name, e in expected.items() if e["type"] == kind]
        assert found
        return [(path, entry) for path, entry in found if "error" not in entry]

    return of_type


def digest(array):
    return sha256(np.ascontiguousarray(array).tobytes()).hexdigest()


def check(path, entry, **found):
    assert found == {key: entry[key] for key in found}, path.name


def check_character(path, entry, hero):
    rgba = np.stack([frame.image.to_array() for frame in hero.frames])
    width, height = hero.size
    check(path, entry, frame_w=width, frame_h=height, frames=len(rgba), rgba_sha256=digest(rgba))
    check(path, entry, hotspot=list(hero.hotspot), idle=dict(hero.idle))
    for name, length in entry["anim_lengths"].items():
        # A string that never waits shows one frame for ever.
        assert hero._timelines[name].ends[-1] == max(length, 1)


def test_characters(entries, tmp_path):
    for path, entry in entries("chr"):
        hero = verge.load_chr(path)
        check_character(path, entry, hero)
        check(path, entry, anims=dict(hero.walks), custom=list(hero.custom))
        check(path, entry, tcolor=hero.transparent_colour)
        hero.save(tmp_path / "copy.chr")
        assert verge.load_chr(tmp_path / "copy.chr") == hero


def test_maks(entries, tmp_path):
    for path, entry in entries("mak"):
        mak, hero = verge.Mak(path), verge.load_mak(path)
        check_character(path, entry, hero)
        check(path, entry, keys=mak.keys, image_file=f"{path.parent.name}/{mak.image_path.name}")
        written = verge.compile_mak(path, tmp_path / "made.chr")
        assert verge.load_chr(written) == hero
        if entry.get("chr_file"):
            check(path, entry, chr_file=f"{path.parent.name}/{mak.chr_path.name}")
            shipped = verge.load_chr(mak.chr_path)
            assert shipped.frames == hero.frames
            check(path, entry, chr_anims_match=shipped.walks == hero.walks)


def test_tile_sets(entries):
    for path, entry in entries("vsp"):
        vsp = verge.load_vsp(path)
        rgba = sc.Image.from_array(vsp.tiles.reshape(-1, 16, 3), key=(255, 0, 255)).to_array()
        check(
            path,
            entry,
            tiles=len(vsp.tiles),
            rgba_sha256=digest(rgba),
            obs_pixels_per_tile=vsp.obstructions.sum((1, 2)).tolist(),
            obs_sha256=digest(vsp.obstructions),
            anim_count=len(vsp.animations),
            active_anims=[list(animation[1:]) for animation in vsp.animations if animation.delay],
            unterminated_blocks=vsp.unfinished_streams,
        )


def test_stored_maps(entries):
    for path, entry in entries("map"):
        file = verge.load_map_file(path)
        layers = [
            [x.name, list(x.parallax), *x.tiles.shape[::-1], x.lucent, digest(x.tiles)]
            for x in file.layers
        ]
        assert layers == [list(layer.values())[:6] for layer in entry["layers"]]
        assert json.loads(json.dumps(file.entities)) == [
            list(e.values()) for e in entry["entities"]
        ]
        check(
            path,
            entry,
            name=file.title,
            vsp=file.vsp_name,
            music=file.music,
            render_string=file.render_string,
            start_script=file.start_script,
            start=list(file.start),
            zones=[list(zone) for zone in file.zones],
            obs_layer_sha256=digest(file.obstruction_layer),
            zone_layer_sha256=digest(file.zone_layer),
            short_zone_block=file.has_short_zone_layer,
            unterminated_blocks=file.unfinished_streams,
            trailing_bytes=len(file.compiled_script),
        )


def playable(entries):
    """The interpreter takes the two smallest maps."""
    maps = sorted(entries("map"), key=lambda item: item[1]["width"] * item[1]["height"])
    return [(path, entry, verge.load_map(path)) for path, entry in maps[: None if IS_NATIVE else 2]]


def test_obstructions_and_views(entries):
    for path, entry, level in playable(entries):
        check(path, entry, obs_mask_sha256=digest(level.terrain.to_array()))
        canvas = sc.Canvas(*entry["view"]["size"])
        canvas.clear((0, 0, 0, 255))
        for entity in level.entities:
            entity.visible = False
        level.draw(canvas, camera=entry["view"]["camera"])
        assert digest(canvas.to_array()[..., :3]) == entry["view"]["rgb_sha256"], path.name


def test_older_formats_are_refused_by_name(data):
    with pytest.raises(sc.FormatError, match=r"BLANK\.VSP.*older format, VERGE 2's VSP version 3"):
        verge.load_vsp(data / "verge/reject/BLANK.VSP")
    with pytest.raises(sc.FormatError, match=r"UNTITLED\.MAP.*older format, the MAP of VERGE 2"):
        verge.load_map(data / "verge/reject/UNTITLED.MAP")


def test_a_maps_entities_get_their_characters(data):
    level = verge.load_map(data / "verge/verge3/paradise_isle2.map")
    (crystal,) = level.entities
    assert crystal.character == verge.load_chr(data / "verge/verge3/crystal.chr")
    assert (crystal.xy, crystal.mode, crystal.speed) == ((576, 688), "wander_box", 75)
    assert crystal.record.description == "Crystal"


@pytest.mark.parametrize("size", [(16, 16), (16, 8), (7, 21)], ids=str)
def test_hotspots_never_overlap_anything_on_long_random_walks(entries, size):
    rng = np.random.default_rng(size)
    for path, _, level in playable(entries):
        for entity in level.entities:
            entity.active = False
        # They start side by side, near something solid, so that there is much to bump into.
        walls = np.argwhere(level.file.obstruction_layer)[:, ::-1]
        centre = 16 * (walls[len(walls) // 2] if len(walls) else 0)
        walkers = []
        for x, y in centre + rng.integers(-150, 150, (400, 2)):
            if len(walkers) < 12 and not level.obstructed((x, y, *size)):
                flags = {"obstruct": True, "obstructable": True}
                walkers.append(level.spawn(character(*size), x, y, speed=x % 300 + 50, **flags))
        assert len(walkers) == 12, path.name
        level.player = walkers[0]
        for walker in walkers[1:4]:
            walker.wander((0, 0, 999, 999), delay=1)
        indices = [walker.index for walker in walkers]
        visited = set()
        for turn in range(240 if IS_NATIVE else 10):
            if turn % 12 == 0:
                keys = rng.choice(["up", "down", "left", "right"], 2).tolist()
                ways = np.tile(rng.integers(-1, 2, (4, 2)), (5, 1))
                for walker in walkers[4:8]:
                    walker.move(f"P{rng.choice(['U', 'L', 'UR', 'DL'])}{rng.integers(-60, 60)}")
            level.tick(3, keys=keys)
            level.step_many(indices[8:] * 5, ways)
            xy = level.xy[indices]
            assert not level.terrain.blocked_many(np.hstack([xy, [size] * 12])).any(), path.name
            assert (abs(xy[:, None] - xy) < size).all(2).sum() == 12, path.name
            visited.update(map(tuple, xy.tolist()))
        assert len(visited) > 3 * turn
