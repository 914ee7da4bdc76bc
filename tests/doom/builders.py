"""Files built byte by byte, without the code under test."""

import struct
import zipfile
import zlib
from io import BytesIO

import numpy as np
import PIL.Image

RGB = np.array([(i, 255 - i, i * 7 % 256) for i in range(256)], np.uint8)
PLAYPAL = ("PLAYPAL", RGB.tobytes())
EIGHT = ["A1", "A2", "A3", "A4", "A5", "A6", "A7", "A8"]
MIRRORED = ["A1", "A2A8", "A3A7", "A4A6", "A5"]


def post(start, indices):
    return bytes([start, len(indices), 0, *indices, 0])


def picture(columns, height, left=0, top=0):
    """`columns` holds the posts of each column, without the byte that ends it."""
    positions = np.cumsum([8 + 4 * len(columns)] + [len(posts) + 1 for posts in columns[:-1]])
    header = struct.pack(f"<4h{len(columns)}I", len(columns), height, left, top, *positions)
    return header + b"".join(posts + b"\xff" for posts in columns)


def dot(index):
    return picture([post(0, [index])], 1)


def index_of(frame):
    return int(frame.image.indices[0, 0])


def grid(frame):
    """Indices, with -1 for clear."""
    return np.where(frame.mask.to_array(), frame.image.indices.astype(int), -1).tolist()


def wad(*lumps):
    """Each lump is a name and its bytes, or the name of a marker."""
    body = directory = b""
    for lump in lumps:
        name, data = (lump, b"") if isinstance(lump, str) else lump
        directory += struct.pack("<2i8s", 12 + len(body), len(data), name.encode("latin-1"))
        body += data
    return struct.pack("<4s2i", b"PWAD", len(lumps), 12 + len(body)) + body + directory


def sprite_wad(*groups):
    """One range of TEST lumps. Each is a dot whose index is the number of its group."""
    lumps = [(f"TEST{end}", dot(number)) for number, group in enumerate(groups) for end in group]
    return wad(PLAYPAL, "S_START", *lumps, "S_END")


def pk3(members, compression=zipfile.ZIP_DEFLATED):
    stream = BytesIO()
    with zipfile.ZipFile(stream, "w", compression) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png(colour=(1, 2, 3, 255), before=b"", after=b""):
    """A 3x2 PNG, with chunks before and after its pixels."""
    stream = BytesIO()
    PIL.Image.new("RGBA", (3, 2), colour).save(stream, "PNG")
    data = stream.getvalue()
    return data[:33] + before + data[33:-12] + after + data[-12:]
