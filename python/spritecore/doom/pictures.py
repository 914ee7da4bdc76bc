"""One sprite's bytes: Doom's picture format, or a PNG with its offsets in a grAb chunk."""

import struct
from io import BytesIO

import numpy as np
from numpy.typing import ArrayLike

from spritecore_native import limits, posts
from spritecore_native.errors import FormatError, LimitError
from spritecore_native.palette import Palette, as_palette

from ..frame import Frame
from ..image import Image
from .colours import match_palette

Data = bytes | memoryview

_HEADER = struct.Struct("<4h")
_PNG = b"\x89PNG\r\n\x1a\n"
_CHUNK = struct.Struct(">I4s")
_GRAB = struct.Struct(">2i")
_INT16 = range(-(1 << 15), 1 << 15)


def is_png(data: Data) -> bool:
    return data[: len(_PNG)] == _PNG


def resembles_picture(data: Data) -> bool:
    if len(data) <= _HEADER.size:
        return False
    width, height, _, _ = _HEADER.unpack_from(data)
    column = int.from_bytes(data[_HEADER.size : _HEADER.size + 4], "little")
    return is_png(data) or (min(width, height) > 0 and 8 + 4 * width <= column < len(data))


def decode(data: Data, palette: Palette | ArrayLike | None = None) -> Frame:
    """A frame with the offset (-left, -top), from a picture or a PNG. A picture needs a palette."""
    view = memoryview(data).cast("B")
    colours = None if palette is None else as_palette(palette)
    return Frame(*image_and_offset(view, colours))


def image_and_offset(data: Data, palette: Palette | None) -> tuple[Image, tuple[int, int]]:
    if is_png(data):
        return _decode_png(data, palette)
    if len(data) < _HEADER.size:
        raise FormatError(f"{len(data)} bytes are too few for a picture")
    if palette is None or len(palette) < 256:
        raise ValueError("Doom's picture format holds only indices: pass a palette of 256 colours")
    width, height, left, top = _HEADER.unpack_from(data)
    if width <= 0 or height <= 0:
        raise FormatError(f"not a PNG, and as a picture its size would be {width}x{height}")
    if _HEADER.size + 4 * width > len(data):
        raise FormatError(f"not a PNG, and {len(data):,} bytes are too few for {width:,} columns")
    _check_area(width, height)
    pixels, indices = posts.unpack(data, _HEADER.size, width, height, palette._pixels)
    return Image._adopt(pixels, indices, palette), (-left, -top)


def _check_area(width: int, height: int) -> None:
    if width * height > limits.DOOM_PICTURE_PIXELS:
        raise LimitError(
            f"{width}x{height} is past the limit of {limits.DOOM_PICTURE_PIXELS:,} pixels"
        )


def _decode_png(data: Data, palette: Palette | None) -> tuple[Image, tuple[int, int]]:
    # Editors have written grAb with a wrong checksum, so the decoder never gets to see the chunk.
    kept, at = [_PNG], len(_PNG)
    left = top = 0
    while at + _CHUNK.size <= len(data):
        length, kind = _CHUNK.unpack_from(data, at)
        if kind == b"IDAT":
            break
        body = data[at + _CHUNK.size : at + _CHUNK.size + length]
        if kind == b"IHDR" and len(body) >= 8:
            _check_area(*struct.unpack_from(">2I", body))
        if kind != b"grAb":
            kept.append(bytes(data[at : at + length + 12]))
        elif len(body) < _GRAB.size:
            raise FormatError(f"the grAb chunk has {len(body)} bytes, not {_GRAB.size}")
        else:
            left, top = (value if value in _INT16 else 0 for value in _GRAB.unpack_from(body))
        at += length + 12
    stream = BytesIO(b"".join([*kept, data[at:]]))
    stream.name = "PNG"
    return _in_game_palette(Image.open(stream), palette), (-left, -top)


def _in_game_palette(image: Image, palette: Palette | None) -> Image:
    """A PNG keeps its indices only if they mean the same colours in the game's palette."""
    if (indices := image.indices) is None:
        return image
    solid = image._pixels >> 24 != 0
    if palette is not None and (palette._pixels[indices] == image._pixels)[solid].all():
        return Image.from_indexed(indices * solid, palette, solid=solid)
    return Image._adopt(np.where(solid, image._pixels, np.uint32(0)))


def _checked_offsets(frame: Frame) -> tuple[int, int]:
    if not isinstance(frame, Frame):
        raise TypeError(f"frame must be a Frame, got {frame!r}")
    if 0 in frame.image.size:
        raise ValueError(f"a sprite needs at least one row and column, got {frame!r}")
    _check_area(*frame.image.size)
    left, top = -frame.offset[0], -frame.offset[1]
    if not all(value in _INT16 for value in (*frame.image.size, left, top)):
        raise LimitError(f"a sprite's size and offsets must fit in 16 bits, got {frame!r}")
    return left, top


def encode_picture(frame: Frame, palette: Palette | ArrayLike | None = None) -> bytes:
    """Doom's picture format, in the nearest colours of `palette` or the image's own indices."""
    left, top = _checked_offsets(frame)
    image = frame.image if palette is None else match_palette(frame.image, palette)
    if (indices := image.indices) is None:
        raise ValueError("the image is not indexed: pass the game's palette as palette=")
    columns = posts.pack(indices, image._pixels >> 24 >= 128, _HEADER.size)
    return _HEADER.pack(*image.size, left, top) + columns


def encode_png(frame: Frame) -> bytes:
    """A PNG with a grAb chunk. It keeps an image's indices if one is free to stand for clear."""
    from PIL import Image as pillow
    from PIL.PngImagePlugin import PngInfo

    chunks = PngInfo()
    chunks.add(b"grAb", _GRAB.pack(*_checked_offsets(frame)))
    rgba, indices, palette = frame.image.to_array(), frame.image.indices, frame.image.palette
    picture = pillow.fromarray(rgba)
    if indices is not None and palette is not None:
        clear = rgba[..., 3] == 0
        colours = palette._pixels.copy()
        free = np.flatnonzero(np.bincount(indices[~clear], minlength=256) == 0)
        if len(free) or not clear.any():
            if clear.any():
                indices[clear] = free[-1]
                colours[free[-1]] &= 0xFFFFFF
            picture = pillow.fromarray(indices)
            picture.putpalette(colours.tobytes(), "RGBA")
    stream = BytesIO()
    picture.save(stream, "PNG", pnginfo=chunks)
    return stream.getvalue()
