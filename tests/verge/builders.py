"""Small levels and files, made here so that tests need no data."""

import struct
import zlib

import numpy as np

import spritecore as sc
from spritecore import verge


def character(width=16, height=16, walk="F1W2F2W1"):
    """Frame n is a 4x4 square whose red is n + 1."""
    images = [sc.Image.from_array(np.full((4, 4, 3), (n + 1, 0, 0))) for n in range(4)]
    walks = dict.fromkeys(("up", "down", "left", "right"), walk)
    return verge.Character(images, (0, 0, width, height), {"up": 3}, walks)


def level_of(solid=None, *, zone_layer=None, zones=(), seed=0):
    """A level whose obstructions are these pixels: by default, 128x128 free ones."""
    solid = np.zeros((128, 128), bool) if solid is None else solid
    shape = solid.shape[0] // 16, solid.shape[1] // 16
    tiles = solid.reshape(shape[0], 16, shape[1], 16).swapaxes(1, 2).reshape(-1, 16, 16)
    blank = np.zeros(shape, int)
    file = verge.MapFile(
        [verge.Layer(blank)],
        1 + np.arange(len(tiles)).reshape(shape),
        blank if zone_layer is None else zone_layer,
        "1,E",
        zones,
    )
    vsp = verge.Vsp(np.zeros((1, 16, 16, 3)), np.concatenate([tiles[:1], tiles]))
    return verge.Level(file, vsp, seed=seed)


def block(data, declared=None):
    stream = zlib.compress(data)
    return struct.pack("<2i", len(data) if declared is None else declared, len(stream)) + stream


def chr_bytes(pixels, *, depth=24, size=(2, 1), count=1, walk=b"F0W1", custom=(), compression=1):
    def strings(texts):
        return b"".join(struct.pack("<i", len(text)) + text + b"\0" for text in texts)

    header = struct.pack("<4s15i", b"CHR", 5, depth, 0, 0, 0, 1, 2, 3, *size, count, 0, 0, 0, 0)
    extras = struct.pack("<i", len(custom)) + strings(custom) + struct.pack("<i", compression)
    return header + strings([walk] * 8) + extras + pixels


def vsp_bytes(animation=(0, 1, 5, 0)):
    header = struct.pack("<4s5i", b"VSP", 6, 16, 1, 2, 1)
    middle = struct.pack("<i256s5i", 1, b"water", *animation, 2)
    return header + block(bytes(2 * 768)) + middle + block(bytes(256) + b"\7" * 256)


def map_bytes(*, render=b"1,E", vsp=b"t.vsp", size=(2, 1), parallax=1.0, script=b"R1"):
    names = b"".join(name.ljust(256, b"\0") for name in (b"title", vsp, b"", render, b""))
    layer = struct.pack("<2Hi256s2d2HB", 0, 0, 1, b"floor", parallax, 1, *size, 0)
    cells = (
        block(bytes(4), min(2 * size[0] * size[1], 2**31 - 1)) + block(b"\0\1") + block(bytes(4))
    )
    entity = struct.pack(
        "<2H4BH2B5H4x256s256s512x", *[0] * 6, 100, 0, 3, *[0] * 5, script, b"Res\\A.chr"
    )
    return (
        b"V3MAP\0"
        + struct.pack("<2i", 2, 0)
        + names
        + layer
        + cells
        + struct.pack("<2i", 0, 1)
        + entity
        + bytes(4)
    )
