"""The compiled part of `spritecore.TileLayer`: hands the tiles in view to `compositing`."""

from __future__ import annotations

from typing import Any

import numpy as np

from . import (
    arguments,
    brush,
    c,
    compositing,
    limits,
    records,
    surface,
    threads,
    tile_codes,
)
from . import blend as blending
from . import paint_records as paints

try:
    import cython
except ImportError:
    from . import c as cython

BLANK = 3
"""A form of picture beside those of groups."""
MOST_COLUMNS = limits.TILE_SIDE // 8
"""Groups across that are copied at a time: enough for the widest tile."""


class Atlas:
    """An (n, height, width) array of pixels, in strips that are whole groups wide.

    No group is left out, so all pictures share their spots. Flipped copies are made only if asked.
    """

    def __init__(self, tiles: c.Array, has_flips: c.flag) -> None:
        self.source, self.code_shift = tiles, 0 if has_flips else 3
        self.count, self.height, self.width = tiles.shape
        self.strips, self.pitch = (self.width + 63) >> 6, min((self.width + 7) & -8, 64)
        pixels = tile_codes.orientations(tiles) if has_flips else np.insert(tiles, 0, 0, axis=0)
        alpha = pixels.view(np.uint8)[..., 3::4]
        forms = np.where(((alpha > 0) & (alpha < 255)).any((1, 2)), paints.SOFT, paints.CUTOUT)
        forms[(alpha == 255).all((1, 2)) & (self.width % 8 == 0)] = paints.FULL
        forms[~alpha.any((1, 2))] = BLANK
        pixels = np.pad(pixels, [(0, 0), (0, 0), (0, self.strips * self.pitch - self.width)])
        pixels = pixels.reshape(len(forms), self.height, self.strips, self.pitch).swapaxes(1, 2)
        spots = np.arange(paints.ROWS)[:, None] << 16 | np.arange(0, self.pitch, 8)
        self.storage = pixels.copy(), spots.astype(np.uint32), forms.astype(np.uint8)
        self.pixels, self.spots = c.pixels_of(self.storage[0]), c.pixels_of(self.storage[1])
        self.forms = c.bytes_of(self.storage[2])


@cython.nonecheck(True)  # A subclass may use itself before __init__.
class Tiling:
    columns: c.i64
    rows: c.i64

    def __init__(self, tile_set: Any, grid: Any, thread_count: Any) -> None:
        if getattr(self, "_codes", None) is not None:
            raise TypeError("this TileLayer has been set up already")
        atlas: Atlas = tile_set._plain
        codes = tile_codes.grid_of(grid, atlas.count, atlas.width == atlas.height)
        self.threads, self.tile_set = threads.count(thread_count), tile_set
        self._atlas: Atlas = tile_set._flipped if np.bitwise_or.reduce(codes, None) & 7 else atlas
        self._codes, self.codes = codes, c.ints_of(codes)
        self.rows, self.columns = codes.shape
        self.factor_x = self.factor_y = self.strength = 1.0
        self.beyond, self.repeats = 0, False
        self.mode, self.mix = paints.NORMAL, paints.BY_ALPHA
        self.substitutes = None

    @property
    def tiles(self) -> Any:
        return self.tile_set

    @property
    def parallax(self) -> tuple[float, float]:
        """How far the layer scrolls for each pixel that the camera moves, across and down."""
        return self.factor_x, self.factor_y

    @parallax.setter
    def parallax(self, value: Any) -> None:
        x, y = arguments.pair("parallax", (value, value) if np.ndim(value) == 0 else value)
        across: c.f64 = arguments.number("parallax", x, -limits.SCALE, limits.SCALE, True)
        self.factor_y = arguments.number("parallax", y, -limits.SCALE, limits.SCALE, True)
        self.factor_x = across

    @property
    def opacity(self) -> float:
        return self.strength

    @opacity.setter
    def opacity(self, value: Any) -> None:
        self.strength = arguments.number("opacity", value, 0, 1, False)

    @property
    def blend(self) -> str:
        return blending.NAMES[self.mode]

    @blend.setter
    def blend(self, value: Any) -> None:
        self.mode = blending.number_of(value)

    @property
    def mixing(self) -> str:
        return blending.MIXINGS[self.mix]

    @mixing.setter
    def mixing(self, value: Any) -> None:
        self.mix = blending.mixing_of(value)

    @property
    def outside(self) -> int | str:
        """What lies beyond the grid: a tile, -1 for none, or "repeat" for the grid again."""
        return "repeat" if self.repeats else tile_codes.decode(self.beyond)

    @outside.setter
    def outside(self, value: Any) -> None:
        repeats: c.flag = isinstance(value, str) and value == "repeat"
        self.beyond = 0 if repeats else self.admit("outside", value)
        self.repeats = repeats

    @property
    def substitutes(self) -> Any:
        """For each tile, the one drawn in its place, or -1. Set this to animate, or None."""
        return self.shown_storage[1:] - 1

    @substitutes.setter
    def substitutes(self, value: Any) -> None:
        count: c.i64 = self._atlas.count
        given = np.arange(count) if value is None else value
        tiles = arguments.wholes("substitutes", given, -1, count - 1, False)
        if tiles.shape != (count,):
            raise ValueError(f"substitutes must have the shape ({count},), got {tiles.shape}")
        shown = np.zeros(count + 1, np.int32)
        shown[1:] = tiles + 1
        self.shown_storage = shown

    def admit(self, name: str, tile: Any) -> c.i64:
        """The code of a tile, which the atlas is then able to draw."""
        is_square: c.flag = self._atlas.width == self._atlas.height
        code: c.i64 = tile_codes.checked(name, tile, self._atlas.count, is_square)
        if code & 7:
            self._atlas = self.tile_set._flipped
        return code

    @cython.nonecheck(False)  # type: ignore[untyped-decorator]
    def code_in(self, column: c.i64, row: c.i64) -> c.i64:
        if 0 <= column < self.columns and 0 <= row < self.rows:
            return self.codes[row * self.columns + column]
        if self.repeats and self.columns and self.rows:
            return self.codes[row % self.rows * self.columns + column % self.columns]
        return self.beyond

    def tile(self, column: Any, row: Any) -> int:
        """The tile in a cell, with its flips. -1 if there is none."""
        across: c.i64 = arguments.pixel("column", column)
        return tile_codes.decode(self.code_in(across, arguments.pixel("row", row)))

    def tile_at(self, x: Any, y: Any) -> int:
        """The tile in the cell that holds a point of the layer."""
        column: c.i64 = arguments.pixel("x", x) // self._atlas.width
        return tile_codes.decode(
            self.code_in(column, arguments.pixel("y", y) // self._atlas.height)
        )

    def set_tile(self, column: Any, row: Any, tile: Any) -> None:
        """Change one cell. The tile may carry `TileFlip` flags, or be -1."""
        cell: c.i64 = arguments.whole("row", row, 0, self.rows - 1, False) * self.columns
        cell += arguments.whole("column", column, 0, self.columns - 1, False)
        self.codes[cell] = self.admit("tile", tile)

    def draw(self, canvas: surface.Surface, camera: Any = None) -> None:
        """Draw what a camera sees. By default, the canvas's own."""
        x, y = (
            (canvas._camera_x, canvas._camera_y)
            if camera is None
            else arguments.pair("camera", camera)
        )
        left: c.i64 = c.floor(arguments.coordinate("camera", x) * self.factor_x)
        self._draw_from(canvas, left, c.floor(arguments.coordinate("camera", y) * self.factor_y))

    def _draw_from(self, canvas: surface.Surface, left: c.i64, top: c.i64) -> None:
        """Draw with the layer's pixel (left, top) in the canvas's corner."""
        with canvas._guard:
            target: records.Target = brush.seen_from(canvas._target, left, top)
            clip: records.Edges = target.clip
            if records.is_empty(clip) or self.strength == 0:
                return
            job: Rows = Rows(self)
            is_large: c.flag = paints.area_of(clip) > paints.THREADED_AREA
            job.target, job.parts = target, self.threads if is_large else 1
            threads.run(job, job.parts, job.parts)


class Rows(threads.Job):
    """It holds on to what it reads, so the layer may change meanwhile.

    Each thread has one run of rows, so that it writes memory in order.
    """

    target: records.Target
    parts: c.i64

    @cython.nonecheck(True)  # type: ignore[untyped-decorator]
    def __init__(self, layer: Tiling) -> None:
        self.layer, self.atlas, self.storage = layer, layer._atlas, layer.shown_storage
        self.pixels = self.atlas.pixels
        self.shown = c.ints_of(self.storage)
        self.paint = blending.ink_of(
            layer.mode, layer.mix, layer.strength, paints.WHITE, 0, c.NO_PIXELS, False
        )
        self.is_opaque = blending.is_opaque(self.paint)

    def run(self, part: c.i64, worker: c.i64) -> None:
        row: c.i64
        clip: records.Edges = self.target.clip
        first: c.i64 = clip.top // self.atlas.height
        count: c.i64 = (clip.bottom - 1) // self.atlas.height + 1 - first
        end: c.i64 = (clip.right - 1) // self.atlas.width + 1
        most: c.i64 = MOST_COLUMNS // ((self.atlas.width + 7) >> 3)
        for row in range(
            first + count * part // self.parts, first + count * (part + 1) // self.parts
        ):
            y: c.i64 = row * self.atlas.height
            top: c.i64 = max(clip.top, y)
            while top < min(clip.bottom, y + self.atlas.height):
                rows: c.i64 = min(clip.bottom, y + self.atlas.height, top + paints.ROWS) - top
                column: c.i64 = clip.left // self.atlas.width
                while column < end:
                    self.draw_tiles(row, column, min(column + most, end), top, rows)
                    column += most
                top += rows

    def draw_tiles(self, row: c.i64, first: c.i64, end: c.i64, top: c.i64, rows: c.i64) -> None:
        """Draw some rows of pixels of tiles that lie side by side.

        Tiles that are only copied are collected, since the processor foresees writes along a row.
        """
        column: c.i64
        strip: c.i64
        i: c.i64
        width: c.i64 = self.atlas.width
        height: c.i64 = self.atlas.height
        pitch: c.i64 = self.atlas.pitch
        clip: records.Edges = self.target.clip
        sources: c.Ints = c.stack_ints(2 * MOST_COLUMNS)
        places: c.Ints = c.ints_at(sources, MOST_COLUMNS)
        count: c.i64 = 0
        shared_form: c.i64 = paints.FULL
        for column in range(first, end):
            code: c.i64 = self.layer.code_in(column, row)
            picture: c.i64 = (8 * self.shown[code >> 3] + (code & 7)) >> self.atlas.code_shift
            form: c.i64 = self.atlas.forms[picture]
            if form == BLANK:
                continue
            is_copied: c.flag = self.is_opaque and form != paints.SOFT
            x: c.i64 = column * width
            for strip in range(max(clip.left - x, 0) >> 6, (min(clip.right - x, width) + 63) >> 6):
                start: c.i64 = ((picture * self.atlas.strips + strip - row) * height + top) * pitch
                left: c.i64 = x + 64 * strip
                if is_copied and clip.left <= left <= clip.right - pitch:
                    shared_form = min(shared_form, form)
                    for i in range(0, min(pitch, x + width - left), 8):
                        sources[count], places[count] = start + i, left - clip.left + i
                        count += 1
                else:  # The last strip of a full tile may still end in clear groups.
                    self.draw_strip(start, min(form, paints.CUTOUT), left, top, rows)
        listed: paints.Columns = paints.Columns(
            self.pixels, pitch, sources, places, count, shared_form
        )
        compositing.copy_columns(self.target, self.paint, listed, top, rows)

    def draw_strip(self, start: c.i64, form: c.i64, x: c.i64, y: c.i64, rows: c.i64) -> None:
        pixels: c.Pixels = c.pixels_at(self.pixels, start)
        count: c.i64 = rows * self.atlas.pitch >> 3
        compositing.draw(self.target, self.paint, pixels, self.atlas.spots, count, form, x, y)
