"""The single calls of a canvas, as jobs whose rows threads share if they are large."""

from __future__ import annotations

from . import brush, c, filtering, records, threads
from . import filter_records as filters
from . import paint_records as paints


class Stroke(threads.Job):
    """A subclass gives `cover`."""

    def cover(self, band: records.Target, tools: records.Brush) -> None:
        """Do the work that lies in a band's clip."""

    def apply(self, target: records.Target, box: records.Edges, thread_count: c.i64) -> None:
        """`box` holds all that may change."""
        self.target: records.Target = target
        self.area: records.Edges = records.common(box, target.clip)
        size: c.i64 = paints.area_of(self.area)
        if size < paints.BRIEF_AREA:
            self.run(0, 0)
            return
        parts: c.i64 = (self.area.bottom - self.area.top + paints.ROWS - 1) // paints.ROWS
        threads.run(self, parts, thread_count if size > paints.THREADED_AREA else 1)

    def run(self, part: c.i64, worker: c.i64) -> None:
        clip: records.Edges = self.target.clip
        top: c.i64 = self.area.top + part * paints.ROWS
        is_whole: c.flag = paints.area_of(self.area) < paints.BRIEF_AREA
        bottom: c.i64 = self.area.bottom if is_whole else top + paints.ROWS
        self.cover(
            brush.cut_to(self.target, records.Edges(clip.left, top, clip.right, bottom)),
            brush.brush_in(c.stack_words(brush.words_for(0))),
        )


class Clearing(Stroke):
    pixel: c.u32

    def cover(self, band: records.Target, tools: records.Brush) -> None:
        brush.overwrite(band, band.clip, self.pixel)


class Filling(Stroke):
    pixel: c.u32
    mode: c.i64

    def cover(self, band: records.Target, tools: records.Brush) -> None:
        brush.fill(band, self.area, self.pixel, self.mode, tools)


class Blitting(Stroke):
    look: records.Look
    placed: records.Placement
    paint: records.Paint
    filter: filters.Filter
    is_filtered: c.flag

    def cover(self, band: records.Target, tools: records.Brush) -> None:
        if self.is_filtered:
            filtering.draw(band, self.look, self.placed, self.paint, self.filter, tools, band.clip)
        else:
            brush.draw(band, self.look, self.placed, self.paint, tools)
