"""Changes the colours of groups before they are combined with a target. Alpha never rises."""

from __future__ import annotations

from . import c, lanes, records
from . import paint_records as paints


def look_up(
    pixels: c.Pixels, indices: c.Bytes, count: c.i64, palette: c.Pixels, out: c.Pixels
) -> c.flag:
    """Give groups the colours of another palette, and say whether any alpha fell."""
    i: c.i64
    lane: c.i64
    for i in range(count):  # Faster than a gather on AMD's cores, and on many of Intel's.
        c.prefetch_pixels(pixels, 8 * i)
        for lane in range(8):
            out[8 * i + lane] = palette[indices[8 * i + lane]]
    changes: lanes.Lanes = lanes.splat(0)
    i = 0
    while i < 8 * count:
        limit: lanes.Lanes = lanes.either(lanes.load(pixels, i), lanes.splat(0xFFFFFF))
        colours: lanes.Lanes = lanes.min_channels(lanes.load(out, i), limit)
        changes = lanes.either(changes, lanes.differ(colours, limit))
        lanes.store(out, i, colours)
        i += lanes.WIDTH
    return not lanes.all_set(lanes.differ(changes, lanes.splat(-1)), lanes.splat(paints.ALPHA))


def tinted(source: lanes.Lanes, paint: records.Paint) -> lanes.Lanes:
    """White becomes the tint and black the dark tint, but for two modes that have their own way."""
    light: lanes.Lanes = lanes.splat(paint.tint)
    dark: lanes.Lanes = lanes.splat(paint.dark_tint)
    if paint.blend == paints.DIM:
        return lanes.add_channels(lanes.scale_channels_down(source, light), dark)
    if paint.blend == paints.BRIGHTEN:
        shade: lanes.Lanes = lanes.scale_channels_down(lanes.differ(source, lanes.splat(-1)), light)
        return lanes.add_channels(lanes.differ(shade, lanes.splat(-1)), dark)
    return lanes.mix_channels(light, dark, source)


def tint(pixels: c.Pixels, count: c.i64, paint: records.Paint, out: c.Pixels) -> None:
    """The tint's alpha is 255 and the dark tint's 0, so each formula keeps the source's."""
    i: c.i64 = 0
    while i < 8 * count:
        lanes.store(out, i, tinted(lanes.load(pixels, i), paint))
        i += lanes.WIDTH
