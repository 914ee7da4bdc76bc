"""Draws many frames as they are, without the cost of making actors of them."""

from __future__ import annotations

from typing import Any

from . import arguments, bands, blend, brush, c, placing, queues, records, scene, surface
from . import paint_records as paints


class Scatterer(bands.Bands):
    def __init__(self, world: scene.Scene) -> None:
        """The world, which nothing else may use meanwhile, only lends its numbering of frames."""
        bands.Bands.__init__(self, world.threads)
        self.world = world

    def draw(self, canvas: surface.Surface, frames: Any, xy: Any, frame: Any) -> None:
        with self.world._table.guard, canvas._guard:
            corners = arguments.pixels("xy", xy, 2)
            steps = self.world._editor.steps_for(frames, frame, len(corners))
            self.corners, self.steps = c.ints_of(corners), c.ints_of(steps)
            self.looks: records.Looks = self.world._table.library.looks
            self.paint(canvas._view(None), len(corners))

    def add(self, item: c.i64, queue: queues.Queue) -> None:
        if queue.paint_key < 0:
            queue.use(blend.paint_of(paints.NORMAL, 1, paints.WHITE), 0)
        corner: c.Ints = c.ints_at(self.corners, 2 * item)
        queue.add_look(item, self.looks, 4 * self.steps[item], corner[0], corner[1])

    def draw_unpacked(
        self,
        band: records.Target,
        area: records.Edges,
        piece: paints.Piece,
        paint: records.Paint,
        tools: records.Brush,
        is_behind: c.flag,
    ) -> None:
        corner: c.Ints = c.ints_at(self.corners, 2 * piece.item)
        look: records.Look = self.looks[piece.look]
        placed: records.Placement = placing.place_plain(look, corner[0], corner[1])
        brush.draw_sampled(band, look, placed, paint, tools, area, is_behind)
