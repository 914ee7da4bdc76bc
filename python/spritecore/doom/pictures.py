"""Doom's picture format."""

import struct

from spritecore_native import limits, posts
from spritecore_native.errors import FormatError, LimitError
from spritecore_native.palette import Palette

from ..frame import Frame
from ..image import Image

HEADER = struct.Struct("<4h")


def decode_picture(data: bytes | memoryview, palette: Palette) -> Frame:
    """An indexed frame whose offset is (-left, -top)."""
    if len(data) < HEADER.size:
        raise FormatError(f"{len(data)} bytes are too few for a picture")
    width, height, left, top = HEADER.unpack_from(data)
    if width < 0 or height < 0:
        raise FormatError(f"a picture cannot be {width}x{height}")
    if width * height > limits.DOOM_PICTURE_PIXELS:
        raise LimitError(
            f"{width}x{height} is past the limit of {limits.DOOM_PICTURE_PIXELS:,} pixels"
        )
    pixels, indices = posts.unpack(data, HEADER.size, width, height, palette._pixels)
    return Frame(Image._adopt(pixels, indices, palette), (-left, -top))
