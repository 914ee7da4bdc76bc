"""Files made by other people, against values from other decoders."""

import hashlib
import json

import numpy as np
import omg

from spritecore import doom

FREEDOOM_0_12_1 = "c72de2af7e2d0c17f6213e751a167e2f1913278aaf37ae6957854fe3cd6588ca"


def summary(rgba, left, top):
    shown = np.where(rgba[..., 3:] == 0, 0, rgba).astype(np.uint8)
    digest = hashlib.sha256(shown.tobytes()).hexdigest()[:16]
    return [rgba.shape[1], rgba.shape[0], left, top, digest]


def summaries(lumps, names):
    frames = {name: lumps[name] for name in names}
    return {
        name: summary(frame.image.to_array(), -frame.offset[0], -frame.offset[1])
        for name, frame in frames.items()
    }


def omgifol_summaries(path):
    wad = omg.WAD(str(path))
    palette = omg.palette.Palette(wad.data["PLAYPAL"].data[:768])
    found = {}
    for name, picture in wad.sprites.items():
        picture.palette = palette
        found[name] = summary(np.array(picture.to_Image("RGBA")), *picture.offsets)
    return found


def test_every_freedoom_sprite(freedoom, request):
    path = freedoom / "freedoom2.wad"
    if hashlib.sha256(path.read_bytes()).hexdigest() == FREEDOOM_0_12_1:
        listing = request.getfixturevalue("data") / "doom" / "freedoom2.expected.json"
        expected = json.loads(listing.read_text())
        assert len(expected) == 1461
    else:
        expected = omgifol_summaries(path)
    lumps = doom.load(path).lumps
    assert summaries(lumps, lumps) == expected


def test_omgifol_agrees_on_a_whole_iwad(data):
    path = data / "doom" / "miniwad.wad"
    lumps = doom.load(path).lumps
    assert summaries(lumps, lumps) == omgifol_summaries(path)
