"""Writing sprites to files."""

from collections.abc import Mapping

from numpy.typing import ArrayLike

from spritecore_native import arguments
from spritecore_native.palette import Palette, as_palette

from .._files import PathLike, replacing
from ..frame import Frame
from .colours import Colours
from .names import canonical, parse_name
from .pictures import encode_picture, encode_png
from .wads import ENDS, STARTS, write_wad


def save_picture(path: PathLike, frame: Frame, palette: Palette | ArrayLike | None = None) -> None:
    """Write what `encode_picture` gives."""
    with replacing(path) as file:
        file.write(encode_picture(frame, palette))


def save_png(path: PathLike, frame: Frame) -> None:
    """Write what `encode_png` gives."""
    with replacing(path) as file:
        file.write(encode_png(frame))


def save_wad(
    path: PathLike,
    lumps: Mapping[str, Frame],
    *,
    palette: Palette | ArrayLike | None = None,
    png: bool = False,
    colours: Colours | None = None,
    markers: tuple[str, str] = ("S_START", "S_END"),
) -> None:
    """Write a PWAD with one range of sprites.

    palette: pictures take its nearest colours. Without it, they keep their own indices.
    png: whether to store PNGs, which keep every colour, and not pictures.
    colours: a PLAYPAL and COLORMAP to include, so that the file loads alone. Implies `palette`.
    """
    if not isinstance(lumps, Mapping):
        raise TypeError(f"lumps must map each name to a Frame, got {lumps!r}")
    if len(markers) != 2 or markers[0] not in STARTS or markers[1] not in ENDS:
        raise ValueError(f"markers must be one of {STARTS} and one of {ENDS}, got {markers!r}")
    if colours is not None:
        arguments.instance("colours", colours, Colours)
    if palette is None and colours is not None:
        palette = colours.palette()
    target = None if palette is None else as_palette(palette)
    sprites: dict[str, bytes] = {}
    for name, frame in lumps.items():
        parse_name(name)
        if canonical(name) in sprites:
            raise ValueError(f"two of the names come to {canonical(name)}")
        try:
            sprites[canonical(name)] = encode_png(frame) if png else encode_picture(frame, target)
        except (TypeError, ValueError) as error:
            raise type(error)(f"lump {name}: {error}") from None
    if not png and target is None and len({frame.image.palette for frame in lumps.values()}) > 1:
        raise ValueError("the images have different palettes: pass the game's as palette=")
    tables = zip(("PLAYPAL", "COLORMAP"), colours._lumps, strict=True) if colours else ()
    entries = [*(table for table in tables if table[1]), (markers[0], b""), *sprites.items()]
    with replacing(path) as file:
        write_wad(file, [*entries, (markers[1], b"")])
