"""Passes that fill an image from another, or from indices or a mask. Threads share large ones.

A method copies fields to locals, so that the compiler need not fear that a store changes them.
"""

from __future__ import annotations

from typing import Any

from . import c, lanes, records, threads


class Pass(threads.Job):
    def fill(self, top: c.i64, bottom: c.i64) -> None:
        pass

    def run(self, part: c.i64, worker: c.i64) -> None:
        self.fill(part * self.band, min((part + 1) * self.band, self.height))

    def perform(self, target: c.Pixels, width: c.i64, height: c.i64, pitch: c.i64) -> None:
        self.perform_on(None, target, width, height, pitch)

    def perform_on(
        self, thread_count: Any, target: c.Pixels, width: c.i64, height: c.i64, pitch: c.i64
    ) -> None:
        self.target, self.width, self.height, self.pitch = target, width, height, pitch
        if width * height >= 1 << 15:
            self.band: c.i64 = max(c.quotient(1 << 15, width) & -16, 16)
            most: c.i64 = threads.count(thread_count) if width * height >= 1 << 17 else 1
            threads.run(self, c.quotient(height + self.band - 1, self.band), most)
        elif width and height:
            self.fill(0, height)


class Move(Pass):
    """Pixel (x, y) comes from origin + x * across + y * down. One of the steps is 1 or -1."""

    source: c.Pixels
    origin: c.i64
    across: c.i64
    down: c.i64

    def fill(self, top: c.i64, bottom: c.i64) -> None:
        x: c.i64
        y: c.i64
        source: c.Pixels = self.source
        width: c.i64 = self.width
        if self.across == 1 and self.down == self.pitch == width:
            whole: c.Pixels = c.pixels_at(source, self.origin + top * width)
            c.copy_pixels(c.pixels_at(self.target, top * width), whole, 4 * width * (bottom - top))
            return
        if self.across != 1 and self.across != -1:
            self.turn(top, bottom)
            return
        for y in range(top, bottom):
            first: c.i64 = self.origin + y * self.down
            row: c.Pixels = c.pixels_at(self.target, y * self.pitch)
            if self.across == 1:
                c.copy_pixels(row, c.pixels_at(source, first), 4 * width)
            elif width < lanes.WIDTH:
                for x in range(width):
                    row[x] = source[first - x]
            else:
                x = 0
                while x < width:
                    x = min(x + lanes.WIDTH, width)  # The last step overlaps the one before.
                    lanes.store(
                        row, x - lanes.WIDTH, lanes.reverse(lanes.load(source, first + 1 - x))
                    )

    def turn(self, top: c.i64, bottom: c.i64) -> None:
        """In squares of a vector's width. The last of a row or column overlaps the one before."""
        x: c.i64
        y: c.i64
        source: c.Pixels = self.source
        target: c.Pixels = self.target
        across: c.i64 = self.across
        pitch: c.i64 = self.pitch
        if min(self.width, bottom - top) < lanes.WIDTH:
            for y in range(top, bottom):
                for x in range(self.width):
                    target[y * pitch + x] = source[self.origin + x * across + y * self.down]
            return
        y = top
        while y < bottom:
            y = min(y + lanes.WIDTH, bottom)
            row: c.i64 = y - lanes.WIDTH if self.down > 0 else y - 1
            first: c.i64 = self.origin + row * self.down
            step: c.i64 = pitch * self.down
            last: c.i64 = self.width - lanes.WIDTH
            x = 0
            while x < last + lanes.WIDTH:
                x = min(x, last)
                lanes.transpose(source, first + x * across, across, target, row * pitch + x, step)
                x += lanes.WIDTH


def move(source: c.Pixels, origin: c.i64, across: c.i64, down: c.i64) -> Move:
    job: Move = Move.__new__(Move)
    job.source, job.origin, job.across, job.down = source, origin, across, down
    return job


def move_bytes(
    source: c.Bytes,
    origin: c.i64,
    across: c.i64,
    down: c.i64,
    target: c.Bytes,
    width: c.i64,
    height: c.i64,
    pitch: c.i64,
) -> None:
    """`Move`, for indices."""
    x: c.i64
    y: c.i64
    for y in range(height if width else 0):
        first: c.i64 = origin + y * down
        row: c.Bytes = c.bytes_at(target, y * pitch)
        if across == 1:
            c.copy_bytes(row, c.bytes_at(source, first), width)
        elif across == -1:  # A loop of its own, which vectorises.
            for x in range(width):
                row[x] = source[first - x]
        else:
            for x in range(width):
                row[x] = source[first + x * across]


class Widening(Pass):
    """From three bytes for each pixel."""

    source: c.Bytes

    def fill(self, top: c.i64, bottom: c.i64) -> None:
        source: c.Bytes = self.source
        target: c.Pixels = self.target
        opaque: c.u32 = c.shift_left(255, 24)
        i: c.i64 = top * self.width
        end: c.i64 = bottom * self.width
        while i + lanes.WIDTH + 2 <= end:
            pixels: lanes.Lanes = lanes.load_triples(source, 3 * i)
            lanes.store(target, i, lanes.either(pixels, lanes.splat(opaque)))
            i += lanes.WIDTH
        while i < end:
            target[i] = c.two_bytes(source, 3 * i) | source[3 * i + 2] << 16 | opaque
            i += 1


def widening(source: c.Bytes) -> Widening:
    job: Widening = Widening.__new__(Widening)
    job.source = source
    return job


class Lookup(Pass):
    """From indices. A pixel becomes clear if its flag is 0, or if it was clear before."""

    indices: c.Bytes
    colours: c.Pixels
    flags: c.Bytes
    before: c.Pixels
    has_flags: c.flag
    has_before: c.flag

    def fill(self, top: c.i64, bottom: c.i64) -> None:
        i: c.i64
        k: c.i64
        indices: c.Bytes = self.indices
        colours: c.Pixels = self.colours
        target: c.Pixels = self.target
        start: c.i64 = top * self.width
        while start < bottom * self.width:
            end: c.i64 = min(start + 2048, bottom * self.width)
            i = start
            while i + 4 <= end:
                four: c.u32 = c.four_bytes(indices, i)
                for k in range(4):
                    target[i + k] = colours[four >> 8 * k & 255]
                i += 4
            for k in range(i, end):
                target[k] = colours[indices[k]]
            if self.has_flags:
                flags: c.Bytes = self.flags
                for i in range(start, end):
                    target[i] &= -(flags[i] != 0)
            if self.has_before:
                before: c.Pixels = self.before
                for i in range(start, end):
                    target[i] &= -(before[i] >> 24 != 0)
            start = end


def highest(indices: c.Bytes, count: c.i64) -> c.i64:
    i: c.i64
    most: c.i32 = 0
    for i in range(count):
        most = max(most, indices[i])
    return most


class Keying(Pass):
    """The pixels of one colour, or of one index, become clear."""

    source: c.Pixels
    indices: c.Bytes
    is_indexed: c.flag
    key: c.u32

    def fill(self, top: c.i64, bottom: c.i64) -> None:
        i: c.i64
        source: c.Pixels = self.source
        target: c.Pixels = self.target
        key: c.u32 = self.key
        if self.is_indexed:
            indices: c.Bytes = self.indices
            for i in range(top * self.width, bottom * self.width):
                target[i] = source[i] * (indices[i] != key)
        else:
            for i in range(top * self.width, bottom * self.width):
                target[i] = source[i] * (source[i] & 0xFFFFFF != key)


class Conversion(Pass):
    """Between RGBA and BGRA. A source without alpha is opaque, except where its colour is `key`."""

    source: c.Pixels
    origin: c.i64
    source_pitch: c.i64
    swaps: c.flag
    has_alpha: c.flag
    key: c.u32

    def fill(self, top: c.i64, bottom: c.i64) -> None:
        y: c.i64
        swaps: c.flag = self.swaps
        has_alpha: c.flag = self.has_alpha
        key: c.u32 = self.key
        is_flat: c.flag = self.source_pitch == self.width
        count: c.i64 = self.width * (bottom - top if is_flat else 1)
        for y in range(top, top + 1 if is_flat else bottom):
            source: c.Pixels = c.pixels_at(self.source, self.origin + y * self.source_pitch)
            target: c.Pixels = c.pixels_at(self.target, y * self.width)
            x: c.i64 = 0
            while x + lanes.WIDTH <= count:
                lanes.store(target, x, converted(lanes.load(source, x), swaps, has_alpha, key))
                x += lanes.WIDTH
            if x < count:
                rest: lanes.Lanes = lanes.from_bits(c.low_bits(count - x))
                pixel: lanes.Lanes = lanes.load_some(source, x, rest)
                lanes.store_some(target, x, rest, converted(pixel, swaps, has_alpha, key))


def converted(pixel: lanes.Lanes, swaps: c.flag, has_alpha: c.flag, key: c.u32) -> lanes.Lanes:
    if swaps:
        pixel = lanes.swap_red_blue(pixel)
    if has_alpha:
        return pixel
    alpha: lanes.Lanes = lanes.splat(-0x1000000)
    colour: lanes.Lanes = lanes.without(pixel, alpha)
    return lanes.either(colour, lanes.without(alpha, lanes.equal(colour, lanes.splat(key))))


def conversion(
    source: c.Pixels, pitch: c.i64, swaps: c.flag, has_alpha: c.flag, key: c.u32
) -> Conversion:
    job: Conversion = Conversion.__new__(Conversion)
    job.source, job.origin, job.source_pitch = source, 0, pitch
    job.swaps, job.has_alpha, job.key = swaps, has_alpha, key
    return job


class Painting(Pass):
    """From a mask, in two colours."""

    mask: records.Bits
    solid: c.u32
    clear: c.u32

    def fill(self, top: c.i64, bottom: c.i64) -> None:
        y: c.i64
        mask: records.Bits = self.mask
        solid: lanes.Lanes = lanes.splat(self.solid)
        clear: lanes.Lanes = lanes.splat(self.clear)
        for y in range(top, bottom):
            row: c.Pixels = c.pixels_at(self.target, y * mask.width)
            x: c.i64 = 0
            while x < mask.width:
                word: c.u64 = mask.words[(x >> 6) * mask.pitch + y] >> (x & 63)
                pixel: lanes.Lanes = lanes.choose(lanes.from_bits(word), solid, clear)
                if x + lanes.WIDTH <= mask.width:
                    lanes.store(row, x, pixel)
                else:
                    lanes.store_some(row, x, lanes.from_bits(c.low_bits(mask.width - x)), pixel)
                x += lanes.WIDTH
