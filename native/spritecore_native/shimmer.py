"""Draws a sprite as a disturbance of what lies behind it.

Each solid pixel takes the colour of a pixel above or below, recoloured through a table. A pixel may
read one that was just written, so the order is fixed: columns left to right, each from the top.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from . import arguments, art, c, fields, guard, records, sampler, surface

try:
    import cython
except ImportError:
    from . import c as cython


class Shimmer:
    def __init__(self, colours: Any, replacements: Any, downward: Any) -> None:
        """A pixel nearest to one of 256 `colours` becomes that one's replacement.

        `downward` is a cycle, with a step for each pixel drawn, of whether it reads from below.
        """
        if getattr(self, "guard", None) is not None:
            raise TypeError("this effect has been set up already")
        shifts = np.where(downward, 1, -1).astype(np.int32)
        known = np.zeros(4096, np.uint64)
        self.buffers = [colours._pixels, replacements._pixels, shifts, known]
        self.colours = c.pixels_of(colours._pixels)
        self.replacements = c.pixels_of(replacements._pixels)
        self.shifts, self.known = c.ints_of(shifts), c.words_of(known)
        self.period, self.position = len(shifts), 0
        self.guard = guard.Guard(type(self).__name__)

    @property
    def step(self) -> int:
        """The place in the cycle, which carries on from one sprite to the next."""
        return self.position

    @step.setter
    def step(self, value: Any) -> None:
        position: c.i64 = arguments.whole("step", value, 0, self.period - 1, False)
        self.guard.check()
        self.position = position

    def search(self, colour: c.u32, is_bgr: c.flag) -> c.u32:
        i: c.i32
        first: c.i32 = colour & 255
        green: c.i32 = colour >> 8 & 255
        third: c.i32 = colour >> 16 & 255
        red: c.i32 = third if is_bgr else first
        blue: c.i32 = first if is_bgr else third
        best: c.i32 = 0x7FFF_FFFF
        for i in range(256):
            other: c.i32 = self.colours[i] & 0xFFFFFF
            r: c.i32 = (other & 255) - red
            g: c.i32 = (other >> 8 & 255) - green
            b: c.i32 = (other >> 16) - blue
            best = min(best, (r * r + g * g + b * b) << 8 | i)
        found: c.u32 = self.replacements[best & 255] & 0xFFFFFF
        return found & 0xFF00 | found >> 16 | (found & 255) << 16 if is_bgr else found

    def replacement(self, pixel: c.u32, is_bgr: c.flag) -> c.u32:
        """Keeps the pixel's alpha. Answers are remembered, each beside its question."""
        key: c.u64 = pixel & 0xFFFFFF | (0x200_0000 if is_bgr else 0x100_0000)
        slot: c.u64 = key * 0x1E37_79B1 >> 17 & 4095
        if self.known[slot] >> 32 != key:
            self.known[slot] = key << 32 | self.search(pixel, is_bgr)
        return pixel >> 24 << 24 | self.known[slot] & 0xFFFFFF

    def cover(
        self,
        target: records.Target,
        look: records.Look,
        placed: records.Placement,
        area: records.Edges,
        words: c.Words,
    ) -> None:
        row: c.i64
        rows: c.i64 = area.bottom - area.top
        position: c.i64 = self.position
        left: c.i64 = area.left
        while left < area.right:
            wanted: c.u64 = c.low_bits(area.right - left)
            columns: c.u64 = 0
            for row in range(rows):
                words[row] = sampler.solid_word(look, placed, left, area.top + row, wanted)
                columns |= words[row]
            while columns:
                column: c.i64 = c.lowest_bit(columns)
                columns &= columns - 1
                for row in range(rows):
                    if words[row] >> column & 1:
                        at: c.i64 = target.origin + (area.top + row) * target.pitch + left + column
                        behind: c.u32 = target.pixels[at + self.shifts[position] * target.pitch]
                        target.pixels[at] = self.replacement(behind, target.is_bgr)
                        position = position + 1 if position + 1 < self.period else 0
            left += 64
        self.position = position

    def draw(
        self,
        canvas: surface.Surface,
        frame: Any,
        x: Any,
        y: Any,
        *,
        flip_x: Any = False,
        scale: Any = 1,
    ) -> None:
        """Disturb the frame's mask, placed as `Canvas.blit` would, but for the clip's end rows."""
        if not isinstance(canvas, surface.Surface):
            raise TypeError(f"canvas must be a Canvas, got {canvas!r}")
        source: art.Art = surface.art_of(frame)
        look: records.Look = source.looks[arguments.truth("flip_x", flip_x)]
        size: c.f64 = arguments.number("scale", scale, 0, fields.MOST_SCALE, True)
        placed: records.Placement = sampler.place(
            look,
            arguments.pixel("x", x),
            arguments.pixel("y", y),
            sampler.matrix_of(records.Pose(size, size, 0, 0)),
        )
        with self.guard, canvas.guard:
            target: records.Target = canvas.view(None)
            clip: records.Edges = target.clip
            area: records.Edges = records.common(
                placed.solid_box,
                records.Edges(clip.left, clip.top + 1, clip.right, clip.bottom - 1),
            )
            if records.is_empty(area):
                return
            scratch = np.empty(area.bottom - area.top, np.uint64)
            words: c.Words = c.words_of(scratch)
            with cython.nogil:
                self.cover(target, look, placed, area, words)
