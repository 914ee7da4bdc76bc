"""Nintendo 64 textures: CI4, CI8, RGBA16, RGBA32, IA4, IA8, IA16, I4 and I8."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spritecore_native import textures
from spritecore_native.palette import Palette
from spritecore_native.textures import FORMATS, decode, decode_many

from .image import Image

__all__ = [
    "FORMATS",
    "decode",
    "decode_image",
    "decode_many",
    "decode_palette",
    "encode",
    "encode_palette",
    "make_palette",
]

Data = bytes | bytearray | memoryview | NDArray[Any]
PaletteLike = Data | Palette | Sequence[Sequence[int]]

_PALETTE_SIZES = {"ci4": 16, "ci8": 256}
_INDEX_AS_RED = np.arange(256, dtype=np.uint8).repeat(4).reshape(256, 4)


def decode_image(
    data: Data,
    format: str,
    width: int,
    height: int,
    palette: PaletteLike | None = None,
    *,
    stride: int | None = None,
    flip_y: bool = False,
    opaque: bool = False,
) -> Image:
    """`decode`, to an `Image`. A ci4 or ci8 image is indexed, so it draws with any palette."""
    texture = (data, format, width, height)
    rgba = decode(*texture, palette, stride=stride, flip_y=flip_y, opaque=opaque)
    if palette is None:
        return Image._adopt(rgba.view(np.uint32)[..., 0])
    colours = _colours(palette, _PALETTE_SIZES[textures.format_name(format)])
    indices = decode(*texture, _INDEX_AS_RED, stride=stride, flip_y=flip_y)[..., 0]
    return Image.from_indexed(indices, colours)


def decode_palette(data: PaletteLike) -> Palette:
    """A palette from up to 256 RGBA16 words."""
    return Palette(_colours(data, 0))


def encode_palette(colours: PaletteLike, format: str | None = None) -> bytes:
    """Colours as RGBA16 words, padded with clear ones to a palette of `format` if it is given."""
    words = encode(_colours(colours, 0)[np.newaxis], "rgba16")
    if format is None:
        return words
    size = _palette_size(format)
    if len(words) > 2 * size:
        raise ValueError(f"a {format} palette has {size} colours, got {len(words) // 2}")
    return words.ljust(2 * size, b"\0")


def encode(
    image: Image | ArrayLike,
    format: str,
    palette: PaletteLike | None = None,
    *,
    stride: int | None = None,
    flip_y: bool = False,
) -> bytes:
    """The texels nearest to an image, or to an array of RGB or RGBA.

    In ci4 and ci8 each pixel takes the nearest colour of `palette`. Without one, an indexed image
    keeps its own indices.
    """
    source, format = _as_image(image), textures.format_name(format)
    values = source._pixels
    if palette is not None:
        colours = _colours(palette, 0)[: _palette_size(format)]
        values = textures.match(values, Palette(colours).to_array().tobytes())
    elif format in _PALETTE_SIZES:
        if (indices := source.indices) is None:
            raise ValueError(f"{format} needs an indexed image or a palette: see make_palette")
        if (highest := int(indices.max(initial=0))) >= _PALETTE_SIZES[format]:
            raise ValueError(f"the image uses index {highest}, and {format} stops at 15")
        values = indices.astype(np.uint32)
    return textures.pack(values, format, stride, flip_y)


def make_palette(image: Image | ArrayLike, format: str) -> bytes:
    """RGBA16 bytes to `encode` an image with: its own colours if they fit, or else a median cut."""
    import PIL.Image

    size = _palette_size(format)
    words = np.frombuffer(encode(image, "rgba16"), ">u2")
    if len(distinct := np.unique(words)) <= size:
        return encode_palette(distinct, format)
    opaque = _colours(words[words & 1 == 1], 0)[np.newaxis, :, :3]
    spare = int(opaque.shape[1] < len(words))
    colours = np.zeros((size, 4), np.uint8)
    if opaque.size:
        reduced = PIL.Image.fromarray(opaque).quantize(size - spare)
        chosen = np.reshape(reduced.getpalette("RGBA") or [], (-1, 4))[: size - spare]
        colours[spare : spare + len(chosen)] = chosen
    return encode_palette(colours)


def _as_image(image: Image | ArrayLike) -> Image:
    return image if isinstance(image, Image) else Image.from_array(image)


def _colours(palette: PaletteLike, entries: int) -> NDArray[np.uint8]:
    return np.frombuffer(textures.palette_table(palette, entries), np.uint8).reshape(-1, 4)


def _palette_size(format: str) -> int:
    if (name := textures.format_name(format)) not in _PALETTE_SIZES:
        raise ValueError(f"palette is for ci4 and ci8, not {name}")
    return _PALETTE_SIZES[name]
