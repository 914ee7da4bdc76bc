"""The calls of `spritecore.n64` that are compiled whole: an icon takes under a microsecond."""

from __future__ import annotations

from typing import Any

import numpy as np

from . import arguments, c, limits, texels, threads
from . import texel_records as formats
from .errors import FormatError, LimitError

try:
    import cython
except ImportError:
    from . import c as cython

FORMATS = ("ci4", "ci8", "rgba16", "rgba32", "ia4", "ia8", "ia16", "i4", "i8")
KINDS = {name: (number, int(name.lstrip("abcgir"))) for number, name in enumerate(FORMATS)}
SIDE = limits.IMAGE_SIDE
PART_PIXELS = 1 << 16
SHARED_PIXELS = 1 << 19
BRIEF_PIXELS = 1 << 13
"""Expanding fewer than this takes about as long as releasing the GIL and taking it back."""
ndarray, empty, UINT8 = np.ndarray, np.empty, np.dtype(np.uint8)


def format_name(format: Any) -> str:
    """The name as FORMATS has it. Letter case and hyphens do not matter: "CI-4" is "ci4"."""
    if not isinstance(format, str):
        raise TypeError(f"format must be a string such as 'ci4', got {format!r}")
    name = format.strip().lower().replace("-", "")
    if name not in KINDS:
        raise ValueError(f"format must be one of {', '.join(FORMATS)}, got {format!r}")
    return name


def layout_of(
    format: Any, width: Any, height: Any, stride: Any, flip_y: Any, opaque: Any
) -> formats.Layout:
    number: c.i64
    bits: c.i64
    across: c.i64
    down: c.i64
    number, bits = KINDS[format if type(format) is str and format in KINDS else format_name(format)]
    across = arguments.whole("width", width, 0, SIDE, True)
    down = arguments.whole("height", height, 0, SIDE, True)
    if across * down >= SHARED_PIXELS:
        arguments.size(width, height)
    row: c.i64 = (across * bits + 7) >> 3
    pitch: c.i64 = row
    if stride is not None:
        pitch = arguments.whole("stride", stride, row, 1 << 30, True)
    elif across * bits & 7:
        raise ValueError(
            f"a row of {across} {FORMATS[number]} texels ends in half a byte: "
            f"give the bytes in a row, such as stride={row}"
        )
    alpha: c.u32 = 255 if arguments.truth("opaque", opaque) else 0
    size: c.i64 = (down - 1) * pitch + row if down and across else 0
    return formats.Layout(
        number, bits, across, down, pitch, size, arguments.truth("flip_y", flip_y), alpha << 24
    )


def bytes_in(name: str, data: Any) -> Any:
    """Any buffer, as a flat run of bytes."""
    if type(data) is bytes:
        return data
    try:
        view = memoryview(data)
    except TypeError:
        raise TypeError(f"{name} must be bytes or a buffer, got {type(data).__name__}") from None
    return view.cast("B") if view.c_contiguous and view.nbytes else view.tobytes()


def check_length(layout: formats.Layout, length: c.i64) -> None:
    if length < layout.size:
        raise FormatError(
            f"data is too short: a {layout.width}x{layout.height} {FORMATS[layout.format]} "
            f"texture takes {layout.size:,} bytes, got {length:,}"
        )


def palette_table(palette: Any, entries: c.i64) -> Any:
    """A palette's pixels in a new buffer: the first `entries` of them, or all of them for 0."""
    if type(palette) is not bytes:
        palette = palette.to_array() if hasattr(palette, "to_array") else palette
        if isinstance(palette, ndarray) and palette.ndim == 1 and palette.itemsize > 1:
            palette = arguments.wholes("palette", palette, 0, 0xFFFF, False).astype(">u2")
        elif isinstance(palette, (list, tuple)) or getattr(palette, "ndim", 1) > 1:
            palette = channel_rows(palette)
            return palette.reshape(-1, 4)[: enough(palette.size // 4, entries)].tobytes()
    words = bytes_in("palette", palette)
    count: c.i64 = enough(len(words) >> 1, entries)
    table = bytearray(4 * count)
    texels.expand_words(c.bytes_of(words), count, c.pixels_of(table))
    return table


def enough(count: c.i64, entries: c.i64) -> c.i64:
    if count < entries:
        raise FormatError(
            f"palette is too short: it needs {entries} colours "
            f"({2 * entries} bytes of RGBA16), got {count}"
        )
    return entries or count


def channel_rows(colours: Any) -> c.Array:
    """RGB or RGBA colours, as RGBA bytes."""
    channels: Any = colours
    if type(colours) is not ndarray or colours.dtype is not UINT8:
        channels = arguments.wholes("palette", colours, 0, 255, False).astype(UINT8)
    if channels.ndim < 2 or channels.shape[-1] not in (3, 4):
        raise ValueError(f"palette must have rows of 3 or 4 channels, got shape {channels.shape}")
    return channels if channels.shape[-1] == 4 else np.insert(channels, 3, 255, axis=-1)  # type: ignore[no-any-return]


def colours_for(layout: formats.Layout, palette: Any) -> Any:
    """The table that the format's texels are looked up in."""
    if layout.format <= formats.CI8:
        if palette is None:
            raise ValueError(f"a {FORMATS[layout.format]} texture needs a palette")
        return palette_table(palette, 1 << layout.bits)
    if palette is not None:
        raise ValueError(f"palette is for ci4 and ci8, not {FORMATS[layout.format]}")
    if layout.bits > 4:
        return b""
    table = bytearray(64)
    texels.fill_greys(layout.format, layout.alpha_fill, c.pixels_of(table))
    return table


def target_for(out: Any, shape: Any, data: Any) -> Any:
    """The array for a kernel to fill while it reads `data`: `out` itself, if that can be."""
    if out is None:
        return empty(shape, UINT8)
    if not isinstance(out, ndarray) or (out.dtype is not UINT8 and out.dtype != UINT8):
        got = getattr(out, "dtype", type(out).__name__)
        raise TypeError(f"out must be a uint8 array, got {got}")
    if out.shape != shape:
        raise ValueError(f"out must have the shape {shape}, got {out.shape}")
    flags = out.flags
    if not flags.writeable:
        raise ValueError("out is read-only")
    if flags.c_contiguous and (type(data) is bytes or not np.may_share_memory(out, data)):
        return out
    return empty(shape, UINT8)


def delivered(target: Any, out: Any) -> c.Array:
    if out is not None and out is not target:
        out[...] = target
    return target if out is None else out  # type: ignore[no-any-return]


class Expansion(threads.Job):
    """Textures of one layout, taken as one tall image and cut into bands."""

    layout: formats.Layout
    data: c.Bytes
    offsets: c.Longs
    colours: c.Pixels
    pixels: c.Pixels
    palette_step: c.i64
    rows: c.i64
    part_rows: c.i64

    def run(self, part: c.i64, worker: c.i64) -> None:
        height: c.i64 = self.layout.height
        row: c.i64 = part * self.part_rows
        end: c.i64 = min(row + self.part_rows, self.rows)
        texture: c.i64 = c.quotient(row, height)
        while row < end:
            first: c.i64 = texture * height
            texels.expand(
                self.layout,
                c.bytes_at(self.data, self.offsets[texture]),
                c.pixels_at(self.colours, texture * self.palette_step),
                c.pixels_at(self.pixels, first * self.layout.width),
                row - first,
                min(end - first, height),
            )
            texture += 1
            row = first + height


def expand_all(
    layout: formats.Layout,
    data: c.Bytes,
    offsets: Any,
    colours: c.Pixels,
    palette_step: c.i64,
    pixels: c.Pixels,
    most: c.i64,
) -> None:
    job: Expansion = Expansion()
    job.layout, job.data, job.offsets = layout, data, c.longs_of(offsets)
    job.colours, job.palette_step, job.pixels = colours, palette_step, pixels
    job.rows = len(offsets) * layout.height
    job.part_rows = PART_PIXELS // layout.width
    is_large: c.flag = job.rows * layout.width >= SHARED_PIXELS
    threads.run(job, -(-job.rows // job.part_rows), most if is_large else 1)


def decode(
    data: Any,
    format: Any,
    width: Any,
    height: Any,
    palette: Any = None,
    out: Any = None,
    *,
    stride: Any = None,
    flip_y: Any = False,
    opaque: Any = False,
) -> c.Array:
    """A texture as a (height, width, 4) array of RGBA, with the console's values.

    palette: for ci4 and ci8, RGBA16 bytes, rows of RGB or RGBA, or a `Palette`.
    out: a uint8 array to fill and return.
    stride: bytes from one row to the next. An odd width of 4-bit texels needs it.
    flip_y: the rows are stored bottom-up.
    opaque: i4 and i8 get an alpha of 255, and not their intensity.
    """
    layout: formats.Layout = layout_of(format, width, height, stride, flip_y, opaque)
    source = bytes_in("data", data)
    check_length(layout, len(source))
    table = colours_for(layout, palette)
    target = target_for(out, (layout.height, layout.width, 4), source)
    total: c.i64 = layout.width * layout.height
    first: c.Bytes = c.bytes_of(source)
    colours: c.Pixels = c.pixels_of(table)
    pixels: c.Pixels = c.pixels_of(target)
    if total >= SHARED_PIXELS:
        expand_all(layout, first, np.zeros(1, np.int64), colours, 0, pixels, threads.count(None))
    elif total >= BRIEF_PIXELS:
        with cython.nogil:
            texels.expand(layout, first, colours, pixels, 0, layout.height)
    elif total:
        texels.expand(layout, first, colours, pixels, 0, layout.height)
    return delivered(target, out)


def decode_many(
    data: Any,
    format: Any,
    width: Any,
    height: Any,
    palette: Any = None,
    out: Any = None,
    *,
    palettes: Any = None,
    offsets: Any = None,
    stride: Any = None,
    flip_y: Any = False,
    opaque: Any = False,
) -> c.Array:
    """Textures of one size and format as an (n, height, width, 4) array. See `decode`.

    data: a list of textures, or one buffer that holds them end to end or at `offsets`.
    palettes: in place of one `palette`, a list with one for each texture, or the same end to end.
    """
    layout: formats.Layout = layout_of(format, width, height, stride, flip_y, opaque)
    source, starts = locate(layout, data, offsets)
    count: c.i64 = len(starts)
    if count * layout.width * layout.height > limits.IMAGE_PIXELS:
        raise LimitError(f"{count:,} textures are past the limit of {limits.IMAGE_PIXELS:,} pixels")
    entries: c.i64 = 0 if palettes is None else 1 << layout.bits
    if palettes is None:
        table = colours_for(layout, palette)
    elif palette is not None or layout.format > formats.CI8:
        raise ValueError("palettes is for ci4 and ci8, and takes the place of palette")
    else:
        table = palette_tables(palettes, count, entries)
    target = target_for(out, (count, layout.height, layout.width, 4), source)
    if target.size:
        first: c.Bytes = c.bytes_of(source)
        most: c.i64 = threads.count(None)
        expand_all(layout, first, starts, c.pixels_of(table), entries, c.pixels_of(target), most)
    return delivered(target, out)


def locate(layout: formats.Layout, data: Any, offsets: Any) -> tuple[Any, Any]:
    """One buffer that holds a batch, and where each texture starts in it."""
    if isinstance(data, (list, tuple)):
        if offsets is not None:
            raise ValueError("offsets is for one buffer, not a list of textures")
        parts = [bytes_in("each texture", item)[: layout.size] for item in data]
        for part in parts:
            check_length(layout, len(part))
        return b"".join(parts), np.arange(len(parts), dtype=np.int64) * layout.size
    source = bytes_in("data", data)
    if offsets is not None:
        if np.size(offsets):
            check_length(layout, len(source))
        last: c.i64 = len(source) - layout.size
        return source, arguments.wholes("offsets", np.array(offsets), 0, last, False).reshape(-1)
    step: c.i64 = layout.stride * layout.height
    if not step or len(source) % step:
        raise FormatError(f"{len(source):,} bytes are not a whole number of {step:,}-byte textures")
    return source, np.arange(0, len(source), step, dtype=np.int64)


def palette_tables(palettes: Any, count: c.i64, entries: c.i64) -> Any:
    if isinstance(palettes, (list, tuple)):
        table = b"".join([palette_table(palette, entries) for palette in palettes])
    elif getattr(palettes, "ndim", 1) == 2:
        table = palette_table(palettes.reshape(-1), 0)
    else:
        table = palette_table(palettes, 0)
    if len(table) != 4 * entries * count:
        raise FormatError(
            f"palettes must hold {entries} colours for each of {count:,} textures, "
            f"got {len(table) // 4:,} colours"
        )
    return table


def pack(pixels: c.Array, format: Any, stride: Any, flip_y: Any) -> bytes:
    """Texels for a (height, width) array of pixels or, in ci4 and ci8, of indices that fit."""
    layout: formats.Layout = layout_of(format, pixels.shape[1], len(pixels), stride, flip_y, False)
    if layout.stride * layout.height > 4 * limits.IMAGE_PIXELS:
        raise LimitError(f"stride {stride} is past the limit of {4 * limits.IMAGE_PIXELS:,} bytes")
    data = bytearray(layout.stride * layout.height)
    source: c.Pixels = c.pixels_of(pixels)
    target: c.Bytes = c.bytes_of(data)
    with cython.nogil:
        texels.pack(layout, source, target)
    return bytes(data)


def match(pixels: c.Array, table: Any) -> c.Array:
    """For each pixel, the index of the nearest colour in a palette's table."""
    result, memo = empty(pixels.shape, np.uint32), np.zeros(2 * 4096, np.uint32)
    total: c.i64 = pixels.size
    count: c.i64 = len(table) >> 2
    source: c.Pixels = c.pixels_of(pixels)
    colours: c.Pixels = c.pixels_of(table)
    pairs: c.Pixels = c.pixels_of(memo)
    indices: c.Pixels = c.pixels_of(result)
    with cython.nogil:
        texels.match(source, total, colours, count, pairs, indices)
    return result
