# cython: nonecheck=True
# A subclass may use itself before it has called __init__, when its kernel objects are still None.
"""The compiled part of `spritecore.Canvas`."""

from __future__ import annotations

from typing import Any

import numpy as np

from . import (
    arguments,
    art,
    blend,
    brush,
    c,
    fields,
    filtering,
    guard,
    placing,
    quads,
    records,
    strokes,
    transfers,
)
from . import paint_records as paints
from . import threads as pool
from .box import Box, trusted_box
from .palette import as_palette
from .signatures import Word

# The very objects that the defaults are, so that a plain blit is known without any arithmetic.
ZERO, ONE = 0, 1


def art_of(source: Any) -> art.Art:
    result = getattr(source, "_art", None) or getattr(getattr(source, "_frame", None), "_art", None)
    if not isinstance(result, art.Art):
        raise TypeError(f"source must be an Image or a Frame, got {source!r}")
    return result


def matrix_of(scale: Any, rotation: Any, skew: Any) -> records.Matrix:
    is_pair: c.flag = not isinstance(scale, (int, float)) and np.iterable(scale)
    scale_x, scale_y = arguments.pair("scale", scale) if is_pair else (scale, scale)
    pose: records.Pose = records.Pose(
        arguments.number("scale", scale_x, 0, fields.MOST_SCALE, True),
        arguments.number("scale", scale_y, 0, fields.MOST_SCALE, True),
        arguments.finite("rotation", rotation),
        arguments.finite("skew", skew),
    )
    return placing.matrix_of(pose)


class Surface:
    def _attach(
        self,
        memory: c.Array,
        origin: c.i64,
        pitch: c.i64,
        width: c.i64,
        height: c.i64,
        order: str,
        thread_count: Any,
    ) -> None:
        """`memory` is a flat array that spans every row."""
        self.threads, self._threads_asked = pool.count(thread_count), thread_count
        self._guard = guard.Guard("Canvas", nests=True)
        self._memory: Any = memory
        self.width, self.height, self.order = width, height, order
        self._camera_x = self._camera_y = 0.0
        self._target = records.Target(
            c.pixels_of(memory),
            origin,
            pitch,
            records.Edges(0, 0, width, height),
            order[0] == "B",
            paints.ALPHA if order[3] == "X" else 0,
        )

    def _detach(self) -> None:
        """Let go of the memory, and have no pixels from now on."""
        self._guard.check_idle()
        self.width = self.height = 0
        self._memory = bytearray(4)
        nowhere: records.Edges = records.Edges(0, 0, 0, 0)
        self._target = records.Target(c.pixels_of(self._memory), 0, 0, nowhere, False, 0)

    def _held(self) -> Any:
        """A context that keeps other threads out, for a call that takes several steps."""
        return self._guard

    @property
    def clip(self) -> Box:
        """The box of canvas pixels that drawing may change. Set None for the whole canvas."""
        box: records.Edges = self._target.clip
        return trusted_box(box.left, box.top, box.right, box.bottom)

    @clip.setter
    def clip(self, value: Any) -> None:
        box: records.Edges = records.Edges(0, 0, self.width, self.height)
        if value is not None:
            box = records.common(box, arguments.edges("clip", value))
        if records.is_empty(box):
            box = records.Edges(0, 0, 0, 0)
        self._guard.check()
        self._target = brush.clipped(self._target, box)

    @property
    def camera(self) -> tuple[float, float]:
        """The world position of the top-left pixel. Blits and fills are placed in the world."""
        return self._camera_x, self._camera_y

    @camera.setter
    def camera(self, value: Any) -> None:
        x, y = arguments.pair("camera", value)
        self._camera_x, self._camera_y = (
            arguments.coordinate("camera", x),
            arguments.coordinate("camera", y),
        )

    def _view(self, camera: Any) -> records.Target:
        """The target in world coordinates, as a camera sees it. None is the canvas's own."""
        if camera is None:
            return brush.seen_from(self._target, c.floor(self._camera_x), c.floor(self._camera_y))
        x, y = arguments.pair("camera", camera)
        return brush.seen_from(
            self._target, arguments.pixel("camera", x), arguments.pixel("camera", y)
        )

    def clear(self, colour: Any = (0, 0, 0, 0)) -> None:
        """Replace every pixel inside the clip with a colour."""
        job: strokes.Clearing = strokes.Clearing()
        job.pixel = arguments.colour("colour", colour)
        with self._guard:
            job.apply(self._target, self._target.clip, self.threads)

    def to_array(self) -> c.Array:
        """A new (height, width, 4) array of RGBA."""
        with self._guard:
            own: records.Target = self._target
            rgba = np.empty((self.height, self.width, 4), np.uint8)
            # No colour is the key, which lies past 24 bits.
            job: transfers.Conversion = transfers.conversion(
                own.pixels, own.pitch, own.is_bgr, not own.alpha_fill, 1 << 24
            )
            job.origin = own.origin
            job.perform_on(self.threads, c.pixels_of(rgba), self.width, self.height, self.width)
        return rgba

    def fill(self, box: Any, colour: Any, *, blend: Word = "normal") -> None:
        """Draw a box of one colour, which blends like a sprite's pixels."""
        self._fill(arguments.edges("box", box), arguments.colour("colour", colour), blend)

    def _fill(self, box: records.Edges, pixel: c.u32, mode: Any) -> None:
        job: strokes.Filling = strokes.Filling()
        job.pixel, job.mode = pixel, blend.number_of(mode)
        self._apply(job, box)

    def blit(
        self,
        source: Any,
        x: Any = 0,
        y: Any = 0,
        *,
        flip_x: Any = False,
        flip_y: Any = False,
        scale: Any = 1,
        rotation: Any = 0,
        skew: Any = 0,
        quad: Any = None,
        bilinear: Any = False,
        opacity: Any = 1,
        blend: Word = "normal",
        mixing: Word = "alpha",
        tint: Any = None,
        dark_tint: Any = None,
        palette: Any = None,
        smooth: Any = False,
        antialias: Any = False,
        repeat: Any = None,
    ) -> None:
        """Draw a frame exactly as an actor at (x, y) with these properties would be drawn.

        An image has its top-left corner at (x, y), and flips in place. `scale` may be a pair.
        `repeat` is a width and height to fill with copies of the image, before it is transformed.
        """
        frame: art.Art = art_of(source)
        flips: c.i64 = arguments.truth("flip_x", flip_x) + 2 * arguments.truth("flip_y", flip_y)
        is_posed: c.flag = not (scale is ONE and rotation is ZERO and skew is ZERO)
        matrix: records.Matrix = (
            matrix_of(scale, rotation, skew) if is_posed else records.Matrix(1, 0, 0, 1)
        )
        left: c.i64 = arguments.pixel("x", x)
        top: c.i64 = arguments.pixel("y", y)
        look: records.Look = frame.looks[flips]
        placed: records.Placement = placing.place(look, left, top, matrix)
        is_bilinear: c.flag = arguments.truth("bilinear", bilinear)
        if quad is not None:
            if repeat is not None:
                raise ValueError("give either quad or repeat, not both")
            storage = fields.corners_of(quad, -1).copy()
            corners: c.Reals = c.reals_of(storage)
            kind: c.i64 = quads.kind_of(corners, is_bilinear)
            placed = placing.place_quad(look, left, top, corners, kind, look.image_box)
        colours = None if palette is None else as_palette(palette)
        paint: records.Paint = self._check_paint(blend, mixing, opacity, tint, dark_tint, colours)
        can_filter: c.flag = not placed.is_plain and not placed.warp
        is_smooth: c.flag = arguments.truth("smooth", smooth) and can_filter
        is_soft: c.flag = arguments.truth("antialias", antialias) and can_filter
        width: c.i64 = look.width
        height: c.i64 = look.height
        if repeat is not None:
            width, height = arguments.size(*arguments.pair("repeat", repeat))
            box: records.Edges = records.Edges(0, 0, width, height)
            box = records.moved(box, look.image_box.left, look.image_box.top)
            placed = placing.place_box(box, box, left, top, matrix)
        is_filtered: c.flag = repeat is not None or is_smooth or is_soft
        if not is_filtered and paints.area_of(placed.box) < paints.BRIEF_AREA:
            self._guard.check()
            tools: records.Brush = brush.brush_in(c.stack_words(brush.words_for(0)))
            brush.draw(self._view(None), look, placed, paint, tools)
            return
        job: strokes.Blitting = strokes.Blitting()
        job.look, job.placed, job.paint, job.is_filtered = look, placed, paint, is_filtered
        if is_filtered:
            job.filter = filtering.covering(width, height, repeat is not None, is_smooth, is_soft)
        self._apply(job, filtering.reach(placed, is_soft))

    def _check_paint(
        self, mode: Any, mixing: Any, opacity: Any, tint: Any, dark_tint: Any, palette: Any
    ) -> records.Paint:
        return blend.ink_of(
            blend.number_of(mode),
            blend.mixing_of(mixing),
            arguments.number("opacity", opacity, 0, 1, False),
            paints.WHITE if tint is None else arguments.colour("tint", tint),
            0 if dark_tint is None else arguments.colour("dark_tint", dark_tint),
            c.NO_PIXELS if palette is None else c.pixels_of(palette._pixels),
            palette is not None,
        )

    def _apply(self, job: strokes.Stroke, box: records.Edges) -> None:
        self._guard.enter()
        try:
            job.apply(self._view(None), box, self.threads)
        finally:
            self._guard.leave()
