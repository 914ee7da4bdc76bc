"""Image files, through Pillow. Imported on first use, because Pillow is slow to load."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import accumulate, pairwise
from pathlib import Path
from typing import IO, Any, BinaryIO

import numpy as np
import PIL.Image
from numpy.typing import NDArray
from PIL import GifImagePlugin, ImageSequence, PngImagePlugin

from spritecore_native import arguments, limits
from spritecore_native.errors import FormatError, LimitError

from ._files import PathLike, replacing
from .image import Colour, File, Image

Picture = PIL.Image.Image

# Raster formats only: for some others, Pillow would run an outside program on the file.
READ = ["PNG", "GIF", "BMP", "JPEG", "PPM", "PCX", "WEBP", "TIFF", "DDS", "QOI", "ICO", "TGA"]
WITH_ALPHA = {"PNG", "GIF", "WEBP", "TIFF", "DDS", "QOI", "TGA"}
WITH_PALETTE = {"PNG", "GIF", "BMP", "PCX", "TIFF", "TGA"}
OPTIONS: dict[str, dict[str, Any]] = {"WEBP": {"lossless": True, "exact": True}}


@contextmanager
def opened(source: File) -> Iterator[Picture]:
    """A file's picture. What goes wrong while it is decoded is reported against the file."""
    with ExitStack() as stack:
        if isinstance(source, str | os.PathLike):
            source = stack.enter_context(open(source, "rb"))
        elif not hasattr(source, "read") or not isinstance(source.read(0), bytes):
            raise TypeError(f"path must be a path or a binary file, got {type(source).__name__}")
        name = getattr(source, "name", "image")
        try:
            picture = PIL.Image.open(source, formats=READ)
            arguments.size(*picture.size)
            if isinstance(picture, PngImagePlugin.PngImageFile) and picture.fp:
                # Decoding skips the checksums, and so would take damage for pixels.
                # `picture.verify` makes this same call, but then cannot be decoded.
                picture.fp.seek(picture.tile[0].offset - 8)
                PngImagePlugin.ChunkStream(picture.fp).verify()
            yield picture
        except (LimitError, PIL.Image.DecompressionBombError) as error:
            raise LimitError(f"{name}: {error}") from None
        except PIL.UnidentifiedImageError:
            raise FormatError(f"{name}: no sound header of {', '.join(READ)} at byte 0") from None
        except MemoryError:
            raise
        except Exception as error:  # Pillow's decoders raise a dozen kinds.
            raise FormatError(f"{name}: damaged image data: {error}") from error


def read(source: File) -> Image:
    with opened(source) as picture:
        return to_image(picture)


def read_animation(source: File) -> tuple[list[Image], list[float], bool]:
    """Every frame, its milliseconds, and whether the file asks to be repeated."""
    images, durations = [], []
    with opened(source) as picture:
        repeats = picture.info.get("loop", 1) != 1 or (
            picture.format == "GIF" and "loop" in picture.info
        )
        has_poster = bool(picture.info.get("default_image"))
        count = getattr(picture, "n_frames", 1)
        for frame in ImageSequence.Iterator(picture):
            # A GIF may grow as it goes, so this is asked again for each frame.
            if count * frame.width * frame.height > limits.IMAGE_PIXELS:
                raise LimitError(f"its frames are past the limit of {limits.IMAGE_PIXELS:,} pixels")
            images.append(to_image(frame))
            durations.append(float(frame.info.get("duration", 0)))
    return images[has_poster:], durations[has_poster:], repeats


def to_image(picture: Picture) -> Image:
    arguments.size(*picture.size)
    # Pillow drops a palette that happens to be a ramp of greys.
    if picture.mode == "L" and picture.format in ("GIF", "BMP", "PCX"):
        picture = picture.convert("P")
    if picture.mode == "P":
        return _indexed(picture)
    key = picture.info.get("transparency")
    is_deep = picture.mode.startswith("I;16") or (picture.mode, picture.format) == ("I", "PPM")
    if not is_deep and (key is None or picture.mode not in ("L", "RGB")):
        data = (picture if picture.mode == "RGBA" else picture.convert("RGBA")).tobytes()
        return Image._adopt(np.ndarray((picture.height, picture.width), np.uint32, data))

    # Pillow clips 16-bit grey, and compares a PNG's key with samples that it has since rescaled.
    layout = picture.tile[0].args if getattr(picture, "tile", None) else None  # type: ignore[attr-defined]
    low_bytes = _low_bytes(picture) if layout == "RGB;16B" and picture.format == "PNG" else None
    samples = np.atleast_3d(np.asarray(picture))
    rgba = np.full((picture.height, picture.width, 4), 255, np.uint8)
    rgba[..., :3] = samples >> 8 if is_deep else samples
    if low_bytes is not None:
        samples = samples.astype(np.uint16) << 8 | low_bytes
    if key is not None:
        scale = 85 if layout == "L;2" else 17 if layout == "L;4" else 1
        rgba[(samples == np.multiply(key, scale)).all(axis=2), 3] = 0
    return Image.from_array(rgba)


def _low_bytes(picture: Any) -> NDArray[np.uint8]:
    """What Pillow discards of a 16-bit PNG: it keeps them if told the other byte order."""
    twin = PIL.Image.open(picture.fp, formats=["PNG"])
    twin.tile = [tile._replace(args="RGB;16L") for tile in twin.tile]
    return np.asarray(twin)


def _indexed(picture: Picture) -> Image:
    indices = np.ndarray((picture.height, picture.width), np.uint8, picture.tobytes())
    table = bytearray(picture.getpalette("RGBA") or ())
    if len(table) < 1024:  # Viewers show an index that is past the palette as black.
        table += b"\0\0\0\xff" * (int(indices.max(initial=0)) + 1 - len(table) // 4)
    colours = np.frombuffer(table, np.uint8).reshape(-1, 4)
    clear = picture.info.get("transparency")
    if isinstance(clear, bytes):
        colours[: len(clear), 3] = np.frombuffer(clear[: len(colours)], np.uint8)
    elif clear is not None:
        colours[clear : clear + 1, 3] = 0
    return Image.from_indexed(indices, colours)


def to_picture(image: Image) -> Picture:
    return PIL.Image.frombytes("RGBA", image.size, image._pixels.data)


def paletted(indices: NDArray[np.uint8], colours: NDArray[np.uint8]) -> Picture:
    picture = PIL.Image.frombytes("P", indices.shape[::-1], indices.tobytes())
    picture.putpalette(colours[:, :3].tobytes())
    if (colours[:, 3] < 255).any():
        picture.info["transparency"] = colours[:, 3].tobytes()
    return picture


def _own_palette(image: Image) -> Picture | None:
    """The image with its indices kept, if a palette can say which of its pixels are clear."""
    if image.palette is None or (indices := image.indices) is None:
        return None
    colours = np.zeros((max(len(image.palette), int(indices.max()) + 1), 4), np.uint8)
    colours[: len(image.palette)] = image.palette.to_array()
    clear = image._pixels >> 24 == 0
    is_clear = np.zeros(len(colours), bool)
    is_clear[indices[clear]] = True
    if (is_clear.take(indices) != clear).any():
        return None
    colours[is_clear, 3] = 0
    return paletted(indices, colours)


def _for_gif(image: Image, needs_clear: bool = False) -> Picture:
    """At most 256 colours, of which one stands for every pixel with alpha under 128."""
    clear = image._pixels >> 24 < 128
    needs_clear = needs_clear or bool(clear.any())
    picture = _own_palette(image)
    if picture is None or (needs_clear and len(np.unique(np.asarray(picture)[~clear])) == 256):
        rgb = image.to_array()[..., :3]
        rgb[clear] = rgb[~clear][0] if not clear.all() else 0
        picture = PIL.Image.fromarray(rgb).quantize(256 - needs_clear)
    picture.info.clear()
    if needs_clear:
        indices = np.array(picture)
        spare = np.flatnonzero(np.bincount(indices[~clear], minlength=256) == 0)
        index = int(next(iter(np.intersect1d(spare, indices[clear])), spare[0]))
        indices[clear] = index
        picture.frombytes(indices.tobytes())
        picture.putpalette(bytes(picture.getpalette() or ()).ljust(3 * index + 3, b"\0"))
        picture.info["transparency"] = index
    return picture


def format_of(target: File, named: str | None) -> str:
    suffix = f".{named}" if named else Path(str(getattr(target, "name", target))).suffix
    found = PIL.Image.registered_extensions().get(suffix.lower())
    if found not in READ or found == "ICO":
        choices = ", ".join(name for name in READ if name != "ICO")
        raise ValueError(f"cannot save as {suffix or target!r}: the formats are {choices}")
    return found


@contextmanager
def _writing(target: File) -> Iterator[IO[bytes]]:
    if isinstance(target, str | os.PathLike):
        with replacing(target) as file:
            yield file
    else:
        yield target


def _check_size(image: Image) -> None:
    if 0 in image.size:
        raise ValueError(f"no format holds an image of {image.width}x{image.height}")


def write(image: Image, target: File, named: str | None, background: Colour | None) -> None:
    kind = format_of(target, named)
    _check_size(image)
    if background is not None:
        under = PIL.Image.new("RGBA", image.size, arguments.colour("background", background))
        image = to_image(PIL.Image.alpha_composite(under, to_picture(image)))
    is_opaque = bool((image._pixels >> 24 == 255).all())
    if not is_opaque and kind not in WITH_ALPHA:
        raise ValueError(f"{kind} cannot hold transparency: save as PNG, or pass background=")
    picture = None
    if kind == "GIF":
        picture = _for_gif(image)
    elif kind == "PNG" or (is_opaque and kind in WITH_PALETTE):
        picture = _own_palette(image)
    if picture is None:
        picture = to_picture(image) if kind in WITH_ALPHA else to_picture(image).convert("RGB")
    with _writing(target) as file:
        picture.save(file, kind, **OPTIONS.get(kind, {"optimize": False}))


def write_animation(
    path: PathLike, images: Sequence[Image], durations: Sequence[float], loop: bool
) -> None:
    kind = format_of(path, None)
    if kind not in ("GIF", "PNG", "WEBP"):
        raise ValueError(f"an animation must be a .gif, .png, .apng or .webp, got {str(path)!r}")
    _check_size(images[0])
    # Rounding each frame's end, and not its length, keeps the whole in time.
    step = 10 if kind == "GIF" else 1
    ends = [round(end / step) * step for end in accumulate(durations, initial=0.0)]
    delays = [max(end - start, 1) for start, end in pairwise(ends)]
    with replacing(path) as file:
        if kind == "GIF":
            _write_gif(file, images, delays, loop)
        else:
            first, *rest = map(to_picture, images)
            options = {"duration": delays, "loop": int(not loop), **OPTIONS.get(kind, {})}
            first.save(file, kind, save_all=True, append_images=rest, **options)


def _write_gif(file: BinaryIO, images: Sequence[Image], delays: Sequence[int], loop: bool) -> None:
    """Frame by frame, because Pillow's own differencing damages frames that have clear pixels."""
    # Some readers wipe a frame to clear only if that frame has a clear colour of its own.
    needs_clear = any((image._pixels >> 24 < 128).any() for image in images)
    for number, (image, delay) in enumerate(zip(images, delays, strict=True)):
        picture = _for_gif(image, needs_clear)
        if number == 0:
            info = {"duration": delay, "loop": 0 if loop else None}
            file.writelines(GifImagePlugin.getheader(picture.copy(), info=info)[0])
        # Browsers show a frame that is shorter than 20 ms for 100.
        options: dict[Any, Any] = {"duration": max(delay, 20), "disposal": 2, **picture.info}
        file.writelines(GifImagePlugin.getdata(picture, include_color_table=True, **options))
    file.write(b";")
