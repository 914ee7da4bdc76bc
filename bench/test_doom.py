"""Doom sprites: opening, decoding, encoding, choosing rotations and fuzz."""

import math
import tracemalloc

import numba
import numpy as np
import omg
import pytest

import spritecore as sc
from spritecore import doom


@pytest.fixture(scope="module")
def path(freedoom):
    return str(freedoom / "freedoom2.wad")


def omgifol_sprites(path, names=None):
    """Its quickest way: read only the lumps that are wanted, without sorting the rest."""
    wad = omg.WadIO(path)
    palette = omg.palette.Palette(wad.read("PLAYPAL")[:768])
    entries = names or range(wad.find("S_START") + 1, wad.find("S_END"))
    pictures = [omg.Graphic(wad.read(entry), palette=palette) for entry in entries]
    return [picture.to_Image("RGBA") for picture in pictures]


def test_decode_every_sprite(race, path):
    def ours():
        return [frame.image.to_array() for frame in doom.load(path).lumps.values()]

    assert all(map(np.array_equal, ours(), omgifol_sprites(path)))
    peers = {"omgifol": lambda: omgifol_sprites(path)}
    race("Doom: open freedoom2.wad, all sprites to RGBA", ours, peers, target=25)


def test_open_for_one_sprite(race, note, path):
    def ours():
        return doom.load(path).lumps["TROOA1"].image.to_array()

    tracemalloc.start()
    found = ours()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    note(f"Doom: memory to open freedoom2.wad for one sprite: {peak / 1e6:.1f} MB")
    assert peak < 10e6, "decoding every sprite takes over 20 MB"
    assert np.array_equal(found, omgifol_sprites(path, ["TROOA1"])[0])
    peers = {"omgifol": lambda: omgifol_sprites(path, ["TROOA1"])}
    race("Doom: open freedoom2.wad, one sprite to RGBA", ours, peers, target=2)


def test_encode(race, path):
    frames = doom.load(path)["TROO"].frames
    sources = [omg.Graphic(doom.encode_picture(frame)) for frame in frames]
    jobs = [(source.to_pixels(), *source.dimensions, *source.offsets) for source in sources]

    def omgifol():
        pictures = [omg.Graphic() for _ in jobs]
        for picture, job in zip(pictures, jobs, strict=True):
            picture.from_pixels(*job)
        return pictures

    back = [doom.decode(picture.data, frames[0].image.palette) for picture in omgifol()]
    assert back == list(frames)
    race(
        "Doom: encode a monster's pictures",
        lambda: [doom.encode_picture(frame) for frame in frames],
        {"omgifol": omgifol},
        target=2,
    )


def tables(sprite):
    """For frames A to D and each rotation: the picture's index, and whether it is mirrored."""
    views = [sprite.view(frame, turn) for frame in "ABCD" for turn in range(1, 9)]
    return [sprite.lump_names.index(name) for name, _ in views], [flip for _, flip in views]


@pytest.mark.parametrize(
    ("count", "threads", "target"), [(100_000, None, 3), (100_000, 1, 2), (100, None, 2)]
)
def test_rotations(race, path, count, threads, target):
    imp = doom.load(path)["TROO"]
    random = np.random.default_rng(0)
    xy, facing = random.uniform(-4000, 4000, (count, 2)), random.uniform(0, 360, count)
    frames = random.integers(0, 4, count)
    indices, flips = map(np.array, tables(imp), (np.int32, np.bool_))

    # Fresh temporaries would treble NumPy's time whenever the allocator gives them new pages.
    scratch = np.empty(count), np.empty(count), np.empty(count, np.intp), np.empty(count, np.intp)

    def numpy():
        turn, other, cell, row = scratch
        np.arctan2(np.subtract(20, xy[:, 1], turn), np.subtract(10, xy[:, 0], other), turn)
        turn *= 4 / np.pi
        turn -= np.multiply(facing, 1 / 45, other)
        turn += 16.5
        cell[:] = turn
        cell &= 7
        cell += np.left_shift(frames, 3, row)
        return indices.take(cell), flips.take(cell)

    def ours():
        return imp.choose_many(frames, facing, xy, (10, 20), threads=threads)

    assert all(map(np.array_equal, ours(), numpy()))
    case = f"Doom: rotations of {count:,} things{', 1 thread' if threads else ''}"
    race(case, ours, {"NumPy": numpy}, target=target)


def test_one_rotation(race, path):
    imp = doom.load(path)["TROO"]
    views = list(zip(*tables(imp), strict=True))
    things = [(i % 4, i * 7.3, (i * 3.1, 900 - i * 2.3)) for i in range(1000)]

    def by_hand():
        atan2, degrees = math.atan2, math.degrees
        return [
            views[8 * frame + int((degrees(atan2(20 - y, 10 - x)) - facing + 22.5) // 45) % 8]
            for frame, facing, (x, y) in things
        ]

    def ours():
        choose = imp.choose
        return [choose(frame, facing, xy, (10, 20)) for frame, facing, xy in things]

    assert ours() == by_hand()
    race("Doom: one rotation", ours, {"math.atan2": by_hand}, target=2, calls=len(things))


@numba.njit
def numba_fuzz(screen, solid, corners, darker, shifts):
    step = 0
    for left, top in corners:
        for x in range(solid.shape[0]):
            for y in range(solid.shape[1]):
                if solid[x, y]:
                    behind = screen[top + y + shifts[step], left + x]
                    screen[top + y, left + x] = darker[behind & 0xFFFFFF]
                    step = step + 1 if step < 49 else 0


def test_fuzz(race, path):
    sprites = doom.load(path)
    frame, palette = sprites.lumps["SARGA1"], sprites.colours.palette()
    random = np.random.default_rng(0)
    wall = sc.Image.from_indexed(random.integers(0, 256, (400, 640)), palette).to_array()
    xy = random.integers((100, 100), (540, 380), (50, 2))
    canvas, screen = sc.Canvas(640, 400), wall.copy()
    fuzz, places = doom.Fuzz(sprites.colours), xy.tolist()

    darker = np.zeros(1 << 24, np.uint32)
    darker[palette._pixels[::-1] & 0xFFFFFF] = sprites.colours.palette(light=6)._pixels[::-1]
    shifts = np.where(doom.fuzz._READS_BELOW, 1, -1)
    solid, corners = frame.mask.to_array().T.copy(), xy + frame.offset

    def ours():
        canvas.pixels[:], fuzz.step = wall, 0
        for x, y in places:
            fuzz.draw(canvas, frame, x, y)
        return canvas.pixels

    def theirs():
        screen[:] = wall
        numba_fuzz(screen.view(np.uint32)[..., 0], solid, corners, darker, shifts)
        return screen

    assert np.array_equal(ours(), theirs())
    race("Doom: 50 spectres", ours, {"Numba, with a 64 MB colour table": theirs}, target=2)
