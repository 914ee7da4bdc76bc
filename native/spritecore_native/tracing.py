# cython: nonecheck=True
# A subclass may use itself before it has called __init__, when its kernel objects are still None.
"""Draws what actors collide with: the outlines of their boxes, and their solid pixels."""

from __future__ import annotations

from typing import Any

from . import blend, brush, c, fields, records, sampler, scene, shapes, surface
from . import paint_records as paints

try:
    import cython
except ImportError:
    from . import c as cython

SOLID = -1


class Tracer:
    def __init__(
        self, world: scene.Scene, canvas: surface.Surface, camera: Any, layer: Any
    ) -> None:
        self.table = world._table
        self.canvas = canvas
        self.layers = fields.layer_bits("layer", layer)
        self.camera = camera
        self.paint = blend.paint_of(paints.NORMAL, 1, paints.WHITE)
        self.storage = brush.new_storage(0)
        self.tools = brush.brush_in(c.words_of(self.storage))

    def trace(self, kind: c.i64, pixel: c.u32) -> None:
        """Draw every box of a kind, given by its number, or every mask for -1."""
        row: c.i64
        with self.table.guard, self.canvas._guard:
            self.target, self.pixel = self.canvas._view(self.camera), pixel
            with cython.nogil:
                for row in range(self.table.count):
                    if self.table.layers[row] & self.layers or self.layers == fields.ALL_LAYERS:
                        self.trace_actor(row, kind)

    def trace_actor(self, row: c.i64, kind: c.i64) -> None:
        i: c.i64
        track: c.i64 = self.table.heads[row]
        look: c.i64 = self.table.looks[row]
        is_primary_only: c.flag = shapes.BOUNDS <= kind <= shapes.HOTSPOT
        # The first four looks are those of no frame, which is also what a removed actor has.
        while look >= 4:
            if kind == SOLID:
                self.shade(self.table.library.looks[look], shapes.placement(self.table, row, look))
            for i in range(self.table.library.looks[look].box_count):
                entry: c.Ints = c.ints_at(self.table.library.looks[look].boxes, 5 * i)
                if entry[0] == kind:
                    self.outline(shapes.box_at(self.table, row, entry))
            track = 0 if is_primary_only else self.table.tracks.following[track]
            look = self.table.look_of(row, track)

    def fill(self, left: c.i64, top: c.i64, right: c.i64, bottom: c.i64) -> None:
        area: records.Edges = records.Edges(left, top, right, bottom)
        brush.fill(self.target, area, self.pixel, paints.NORMAL, self.tools)

    def outline(self, box: records.Edges) -> None:
        """The box's own outermost pixels, each once, so that a translucent colour stays even."""
        if records.is_empty(records.common(box, self.target.clip)):
            return
        self.fill(box.left, box.top, box.right, box.top + 1)
        self.fill(box.left, max(box.bottom - 1, box.top + 1), box.right, box.bottom)
        self.fill(box.left, box.top + 1, box.left + 1, box.bottom - 1)
        self.fill(max(box.right - 1, box.left + 1), box.top + 1, box.right, box.bottom - 1)

    def shade(self, look: records.Look, placed: records.Placement) -> None:
        i: c.i64
        y: c.i64
        area: records.Edges = records.common(placed.solid_box, self.target.clip)
        tools: records.Brush = self.tools
        for y in range(area.top, area.bottom):
            x: c.i64 = area.left
            while x < area.right:
                for i in range(64):
                    tools.tile[i] = self.pixel
                tools.words[0] = sampler.solid_word(look, placed, x, y, c.low_bits(area.right - x))
                brush.draw_tile(self.target, self.paint, tools, x, y, 1, False)
                x += 64
