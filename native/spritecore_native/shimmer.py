"""Draws a sprite as a disturbance of what lies behind it.

Each solid pixel takes the colour of a pixel above or below, recoloured through a table. The result
is that of going through columns left to right, each from the top, in place. A column never reads
another, so once each knows its first step they can all go down together.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from . import arguments, art, c, fields, guard, lanes, packing, placing, records, sampler, surface

try:
    import cython
except ImportError:
    from . import c as cython


def column_sums(words: c.Words, rows: c.i64, x: c.i64) -> lanes.Lanes:
    row: c.i64
    count: lanes.Lanes = lanes.splat(0)
    for row in range(rows):
        count = lanes.subtract(count, lanes.from_bits(words[row] >> x))
    return count


class Shimmer:
    def __init__(self, colours: Any, replacements: Any, downward: Any) -> None:
        """A pixel nearest to one of 256 `colours` becomes that one's replacement.

        `downward` is a cycle, with a step for each pixel drawn, of whether it reads from below.
        """
        if getattr(self, "guard", None) is not None:
            raise TypeError("this effect has been set up already")
        cycles = np.resize(np.asarray(downward, bool), len(downward) + 31)
        windows = np.lib.stride_tricks.sliding_window_view(cycles, 32)
        choices = np.packbits(windows, axis=1).view(">u4").astype(np.uint32).ravel()
        known, scratch = np.zeros(1 << 17, np.uint32), np.zeros(160, np.uint32)
        self.buffers = [colours._pixels, replacements._pixels, choices, known, scratch]
        self.colours = c.pixels_of(colours._pixels)
        self.replacements = c.pixels_of(replacements._pixels)
        self.choices = c.pixels_of(choices)
        """For each step, its choice and the next 31, from the top bit down."""
        self.known = c.pixels_of(known)
        self.steps = c.pixels_of(scratch)
        self.upcoming, self.spill = c.pixels_at(self.steps, 64), c.pixels_at(self.steps, 128)
        self.period, self.position, self.row_room = len(choices), 0, 0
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

    def search(self, pixel: c.u32) -> c.u32:
        """The replacement of the first of the nearest colours, without alpha."""
        i: c.i32
        red: c.i32 = pixel & 255
        green: c.i32 = pixel >> 8 & 255
        blue: c.i32 = pixel >> 16 & 255
        best: c.i32 = 0x7FFF_FFFF
        for i in range(256):
            other: c.i32 = self.colours[i] & 0xFFFFFF
            r: c.i32 = (other & 255) - red
            g: c.i32 = (other >> 8 & 255) - green
            b: c.i32 = (other >> 16) - blue
            best = min(best, (r * r + g * g + b * b) << 8 | i)
        return self.replacements[best & 255] & 0xFFFFFF

    def recolour(self, pixels: lanes.Lanes, chosen: lanes.Lanes) -> lanes.Lanes:
        """Replacements with the pixels' own alpha, remembered so that few need a search.

        Multiplying shuffles the 24-bit colours. The top 17 bits then pick a slot, and the other 7
        are stored over the answer, with an eighth to say that the slot is in use.
        """
        key: lanes.Lanes = lanes.multiply(pixels, lanes.splat(0x3779_B100))
        slot: lanes.Lanes = lanes.shift_right(key, 15)
        tag: lanes.Lanes = lanes.both(lanes.shift_right(key, 8), lanes.splat(127))
        tag = lanes.either(tag, lanes.splat(128))
        found: lanes.Lanes = lanes.gather(self.known, slot, chosen)
        is_known: lanes.Lanes = lanes.equal(lanes.shift_right(found, 24), tag)
        unknown: c.u64 = lanes.to_bits(lanes.without(chosen, is_known))
        if unknown:
            lanes.store(self.spill, 0, pixels)
            lanes.store(self.spill, 8, slot)
            lanes.store(self.spill, 16, tag)
            lanes.store(self.spill, 24, found)
            self.learn(unknown)
            found = lanes.load(self.spill, 24)
        colour: lanes.Lanes = lanes.splat(0xFFFFFF)
        return lanes.either(lanes.both(found, colour), lanes.without(pixels, colour))

    def learn(self, unknown: c.u64) -> None:
        spill: c.Pixels = self.spill
        while unknown:
            lane: c.i64 = c.lowest_bit(unknown)
            unknown &= unknown - 1
            spill[24 + lane] = spill[16 + lane] << 24 | self.search(spill[lane])
            self.known[spill[8 + lane]] = spill[24 + lane]

    def deal_steps(self, words: c.Words, rows: c.i64, width: c.i64) -> None:
        """Find the step at which each column of a strip starts."""
        x: c.i64 = 0
        while x < width:
            lanes.store(self.steps, x, column_sums(words, rows, x))
            x += lanes.WIDTH
        position: c.i64 = self.position
        for x in range(width):
            taken: c.i64 = self.steps[x]
            self.steps[x] = position
            position += taken
            while position >= self.period:
                position -= self.period
        self.position = position

    def deal_choices(self, words: c.Words, rows: c.i64, width: c.i64) -> None:
        """Give each column its next 32 choices, and move its step past some rows."""
        period: lanes.Lanes = lanes.splat(self.period)
        x: c.i64 = 0
        while x < width:
            inside: lanes.Lanes = lanes.within(lanes.counting(x), lanes.splat(width))
            step: lanes.Lanes = lanes.both(lanes.load(self.steps, x), inside)
            lanes.store(self.upcoming, x, lanes.gather(self.choices, step, inside))
            step = lanes.add(step, column_sums(words, rows, x))
            while not lanes.all_set(lanes.within(step, period), lanes.splat(-1)):
                step = lanes.subtract(step, lanes.without(period, lanes.within(step, period)))
            lanes.store(self.steps, x, step)
            x += lanes.WIDTH

    def cover_row(self, target: records.Target, start: c.i64, word: c.u64, room: c.i64) -> None:
        """`room` is how many pixels of the row lie inside the clip."""
        while word:
            x: c.i64 = c.lowest_bit(word) & -lanes.WIDTH
            chosen: lanes.Lanes = lanes.from_bits(word >> x)
            word &= ~c.low_bits(x + lanes.WIDTH)
            choices: lanes.Lanes = lanes.load(self.upcoming, x)
            lanes.store(self.upcoming, x, lanes.add(choices, lanes.both(choices, chosen)))
            pixels: lanes.Lanes = lanes.choose_by_sign(
                choices,
                lanes.load_some(target.pixels, start + x + target.pitch, chosen),
                lanes.load_some(target.pixels, start + x - target.pitch, chosen),
            )
            pixels = self.recolour(lanes.ordered(pixels, target.is_bgr), chosen)
            pixels = lanes.ordered(pixels, target.is_bgr)
            if x + lanes.WIDTH > room:
                lanes.store_some(target.pixels, start + x, chosen, pixels)
            else:  # The next row can read a whole store back at once, but not a masked one.
                pixels = lanes.choose(chosen, pixels, lanes.load(target.pixels, start + x))
                lanes.store(target.pixels, start + x, pixels)

    def cover(
        self,
        target: records.Target,
        look: records.Look,
        placed: records.Placement,
        area: records.Edges,
        words: c.Words,
    ) -> None:
        row: c.i64
        left: c.i64
        rows: c.i64 = area.bottom - area.top
        for left in range(area.left, area.right, 64):
            width: c.i64 = min(area.right - left, 64)
            if placed.is_plain:
                solid: records.Edges = placed.solid_box
                strip: records.Bits = records.Bits(words, width, rows, rows + 15)
                packing.extract(
                    look.solid, left - solid.left, area.top - solid.top, False, False, strip
                )
            else:
                for row in range(rows):
                    y: c.i64 = area.top + row
                    words[row] = sampler.solid_word(look, placed, left, y, c.low_bits(width))
            self.deal_steps(words, rows, width)
            for row in range(rows):
                if row & 31 == 0:
                    self.deal_choices(c.words_at(words, row), 32 if rows - row > 32 else 0, width)
                start: c.i64 = target.origin + (area.top + row) * target.pitch + left
                self.cover_row(target, start, words[row], target.clip.right - left)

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
        placed: records.Placement = placing.place(
            look,
            arguments.pixel("x", x),
            arguments.pixel("y", y),
            placing.matrix_of(records.Pose(size, size, 0, 0)),
        )
        with self.guard, canvas._guard:
            target: records.Target = canvas._view(None)
            clip: records.Edges = target.clip
            area: records.Edges = records.common(
                placed.solid_box,
                records.Edges(clip.left, clip.top + 1, clip.right, clip.bottom - 1),
            )
            if records.is_empty(area):
                return
            if area.bottom - area.top + 15 > self.row_room:
                self.row_storage = np.empty(area.bottom - area.top + 15, np.uint64)
                self.words, self.row_room = c.words_of(self.row_storage), len(self.row_storage)
            with cython.nogil:
                self.cover(target, look, placed, area, self.words)
