"""Checksums and compression would stop nearly every mutation, so inputs come without them.

Each `seal_` turns an input into a real file, and each `open_` makes an input of a real file.
"""

import re
import struct
import zipfile
import zlib
from collections.abc import Callable, Mapping
from io import BytesIO

from tests.doom.builders import chunk, pk3
from tests.verge.builders import block

PNG = b"\x89PNG\r\n\x1a\n"
DIVIDER = b"\n=====\n"


def _with_pixels(data: bytes, change: Callable[[bytes], bytes]) -> bytes:
    """A PNG with its IDAT chunks changed and every checksum right. Other data stays as it is."""
    if not data.startswith(PNG):
        return data
    parts, at = [PNG], len(PNG)
    while (end := at + 12 + int.from_bytes(data[at : at + 4])) <= len(data):
        kind, body = data[at + 4 : at + 8], data[at + 8 : end - 4]
        parts.append(chunk(kind, change(body) if kind == b"IDAT" else body))
        at = end
    return b"".join([*parts, data[at:]])


def seal_png(data: bytes) -> bytes:
    # Spare rows let a mutated header ask for more pixels than the seed had.
    return _with_pixels(data, lambda rows: zlib.compress(rows + bytes(4096), 1))


def open_png(data: bytes) -> bytes:
    return _with_pixels(data, zlib.decompress)


def seal_blocks(data: bytes) -> bytes:
    """In a VERGE file, a size and {{bytes}} become a block that repeats them to that size."""

    def sealed(found: re.Match[bytes]) -> bytes:
        size, pattern = int.from_bytes(found[1], "little"), found[2]
        return bytes(block((pattern * (size // len(pattern) + 1))[:size]))

    return re.sub(rb"(?s)(..[\0-\7]\0)\{\{(.+?)\}\}", sealed, data)


def open_blocks(data: bytes) -> bytes:
    if (start := data.find(b"\x78\x9c", 8)) < 0:
        return data
    end = start + struct.unpack_from("<i", data, start - 4)[0]
    inner = zlib.decompressobj().decompress(data[start:end], 256)
    return data[: start - 4] + b"{{" + inner + b"}}" + open_blocks(data[end:])


def joined(members: Mapping[str, bytes]) -> bytes:
    return DIVIDER.join(name.encode() + b"\n" + open_png(data) for name, data in members.items())


def seal_zip(data: bytes) -> bytes:
    """An input that is a ZIP already stays one, so that ZIP's own records are mutated as well."""
    if data.startswith(b"PK"):
        return data
    parts = (part.partition(b"\n") for part in data.split(DIVIDER))
    members = {
        name[:999].replace(b"\0", b"").decode("latin-1") or "_": seal_png(body)
        for name, _, body in parts
    }
    return bytes(pk3(members, zipfile.ZIP_STORED))


def open_zip(data: bytes) -> bytes:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return joined({name: archive.read(name) for name in archive.namelist()})
