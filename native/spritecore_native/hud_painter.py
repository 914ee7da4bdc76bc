"""Turns HUD elements into placements and paints, and has the core draw them in bands."""

from __future__ import annotations

from typing import Any

import numpy as np

from . import (
    art,
    bands,
    blend,
    brush,
    c,
    filtering,
    hud_elements,
    hud_layout,
    placing,
    queues,
    records,
    surface,
)
from . import filter_records as filters
from . import hud_records as hud
from . import paint_records as paints

try:
    import cython
except ImportError:
    from . import c as cython


def wrapping_of(
    length: c.i64, step: c.i64, is_flipped: c.flag, from_corner: c.flag, is_smooth: c.flag
) -> filters.Wrapping:
    """On a flat element the console samples at each pixel's corner, and not at its centre: pixel k
    shows texel k * step >> 10. Its filter looks half a texel further on."""
    pace: c.f64 = c.ratio(step, 1024)
    start: c.f64 = (1.0 if is_smooth else 0.0) + 1 / 2048 - 0.5 * pace if from_corner else 0.0
    if is_flipped:
        return filters.Wrapping(length, start + length * pace, -pace)
    return filters.Wrapping(length, start, pace)


class HudPainter(bands.Bands):
    """A stamp is an element or its shadow. Its texture is a first look, plus a colouring."""

    looks: records.Looks
    stamps: c.Ints

    def __init__(self, thread_count: c.i64) -> None:
        bands.Bands.__init__(self, thread_count)
        self.arts: list[art.Art] = []
        self.numbers: dict[Any, int] = {}
        self.known = np.zeros(0, np.int32)
        """The number of each named image and of its shadow, by place in the program, or -1."""

    def draw(
        self,
        owner: hud_elements.Elements,
        slots: c.Array,
        canvas: surface.Surface,
        camera: c.Array,
        trims: c.flag,
    ) -> None:
        i: c.i64
        self.camera, self.program = c.reals_of(camera), owner.machine.program
        self.table, self.trims = owner.machine.table, trims
        if len(self.known) < 2 * len(owner.program):
            self.known = np.full(2 * len(owner.program), -1, np.int32)
        count: c.i64 = len(slots)
        storage = np.empty(2 * count * hud.STAMP_FIELDS, np.int32)
        self.stamps = c.ints_of(storage)
        order: c.Ints = c.ints_of(slots)
        known: c.Ints = c.ints_of(self.known)
        with cython.nogil:
            count = self.list_stamps(order, count, known)
        for i in range(count):
            if self.stamps[hud.STAMP_FIELDS * i + hud.TEXTURE] < 0:
                self.resolve(owner, c.ints_at(self.stamps, hud.STAMP_FIELDS * i))
        with canvas._guard:
            self.paint(canvas._view(None), count)

    def list_stamps(self, slots: c.Ints, count: c.i64, known: c.Ints) -> c.i64:
        i: c.i64
        total: c.i64 = 0
        for i in range(count):
            is_shadow: c.i64 = (
                1 if hud.get(self.table, hud.FLAGS, slots[i]) & hud.DROP_SHADOW else 0
            )
            while is_shadow >= 0:
                stamp: c.Ints = c.ints_at(self.stamps, hud.STAMP_FIELDS * total)
                stamp[hud.SLOT], stamp[hud.IS_SHADOW] = slots[i], is_shadow
                stamp[hud.TEXTURE] = known[2 * hud.get(self.table, hud.IMAGE, slots[i]) + is_shadow]
                total += 1
                is_shadow -= 1
        return total

    def resolve(self, owner: Any, stamp: c.Ints) -> None:
        """Ask the owner for a texture. What a raw address holds depends on the element too."""
        flips: c.i64
        index: c.i64
        slot: c.i64 = stamp[hud.SLOT]
        place: c.i64 = hud.get(self.table, hud.IMAGE, slot)
        is_raw: c.flag = self.program[3 * place + 2] != 0
        key: Any = place, stamp[hud.IS_SHADOW]
        if is_raw:
            format: c.i64 = hud.get(self.table, hud.FLAGS, slot) & (hud.FMT_CI4 | hud.FMT_IA8)
            key += (
                hud.get(self.table, hud.PALETTE, slot),
                hud.size(self.table, hud.TILE, slot),
                format,
            )
        if key not in self.numbers:
            image, colouring = owner._stamp_of(slot, stamp[hud.IS_SHADOW])
            added: art.Art = surface.art_of(image)
            first: c.i64 = len(self.arts)
            if first & (first - 1) == 0:
                self.look_storage = records.new_looks(8 * first + 4)
                self.looks, first = records.looks_of(self.look_storage), 0
            self.numbers[key] = 4 * len(self.arts) + colouring
            self.arts.append(added)
            for index in range(first, len(self.arts)):
                frame: art.Art = self.arts[index]
                for flips in range(4):
                    self.looks[4 * index + flips] = frame.looks[flips]
        stamp[hud.TEXTURE] = self.numbers[key]
        if not is_raw:
            self.known[2 * place + stamp[hud.IS_SHADOW]] = stamp[hud.TEXTURE]

    def placement(self, stamp: c.Ints, box: records.Edges) -> records.Placement:
        shift: c.i64 = 2 * stamp[hud.IS_SHADOW]
        return hud_layout.placement(self.table, stamp[hud.SLOT], box, self.camera, shift)

    def add(self, item: c.i64, queue: queues.Queue) -> None:
        stamp: c.Ints = c.ints_at(self.stamps, hud.STAMP_FIELDS * item)
        tint: c.u32 = self.tint_of(stamp)
        if tint != queue.paint_key:
            queue.use(blend.paint_of(paints.NORMAL, 1, tint), tint)
        slot: c.i64 = stamp[hud.SLOT]
        flags: c.i64 = hud.get(self.table, hud.FLAGS, slot)
        look: c.i64 = stamp[hud.TEXTURE] & ~3
        box: records.Edges = hud_layout.rectangle(self.table, slot)
        is_plain: c.flag = self.is_plain(stamp, box)
        image: records.Edges = self.image_box(stamp, box)
        if is_plain:
            look |= flags >> 12 & 3
            box = records.moved(box, 2 * stamp[hud.IS_SHADOW], 2 * stamp[hud.IS_SHADOW])
        else:
            placed: records.Placement = self.placement(stamp, box)
            box = filtering.reach(placed, hud_layout.is_antialiased(flags, placed))
        if self.trims:
            box = hud_layout.trimmed(self.table, slot, box)
        if is_plain and paints.area_of(box) == paints.area_of(image):
            queue.add_look(item, self.looks, look, image.left, image.top)
        else:
            queue.add_box(item, look, box, False)

    def is_plain(self, stamp: c.Ints, box: records.Edges) -> c.flag:
        """Whether a stamp's rectangle shows its image, or a part of it, pixel for pixel."""
        flags: c.i64 = hud.get(self.table, hud.FLAGS, stamp[hud.SLOT])
        return (
            not flags & (hud.TRANSFORM | hud.BATTLE_CAM | hud.FILTER_TEX)
            and box.right - box.left <= self.looks[stamp[hud.TEXTURE] & ~3].width
            and box.bottom - box.top <= self.looks[stamp[hud.TEXTURE] & ~3].height
            and hud_layout.is_unscaled(self.table, stamp[hud.SLOT])
        )

    def image_box(self, stamp: c.Ints, box: records.Edges) -> records.Edges:
        """Where the whole image of a plain stamp lies."""
        flags: c.i64 = hud.get(self.table, hud.FLAGS, stamp[hud.SLOT])
        image: records.Edges = self.looks[stamp[hud.TEXTURE] & ~3].image_box
        x: c.i64 = box.right - image.right if flags & hud.FLIPX else box.left
        y: c.i64 = box.bottom - image.bottom if flags & hud.FLIPY else box.top
        return records.moved(image, x + 2 * stamp[hud.IS_SHADOW], y + 2 * stamp[hud.IS_SHADOW])

    def tint_of(self, stamp: c.Ints) -> c.u32:
        """With the stamp's opacity as its alpha."""
        slot: c.i64 = stamp[hud.SLOT]
        colouring: c.i64 = stamp[hud.TEXTURE] & 3
        flags: c.i64 = hud.get(self.table, hud.FLAGS, slot)
        if colouring == hud.AS_FLAGS_SAY:
            colouring = hud.AS_IA8 if flags & hud.FMT_IA8 else hud.AS_RGBA32
        alpha: c.i64 = hud.get(self.table, hud.ALPHA, slot)
        tint: c.i64 = (
            0xFFFFFF if colouring == hud.AS_RGBA32 else hud.get(self.table, hud.TINT, slot)
        )
        if stamp[hud.IS_SHADOW]:
            alpha, tint = 72, 0xFFFFFF
        elif colouring != hud.AS_IA8 and not flags & hud.TRANSPARENT:
            alpha = 255
        return tint | alpha << 24

    def draw_unpacked(
        self,
        band: records.Target,
        area: records.Edges,
        piece: paints.Piece,
        paint: records.Paint,
        tools: records.Brush,
        is_behind: c.flag,
    ) -> None:
        stamp: c.Ints = c.ints_at(self.stamps, hud.STAMP_FIELDS * piece.item)
        look: records.Look = self.looks[piece.look]
        box: records.Edges = hud_layout.rectangle(self.table, stamp[hud.SLOT])
        if self.is_plain(stamp, box):
            image: records.Edges = self.image_box(stamp, box)
            placed: records.Placement = placing.place_plain(look, image.left, image.top)
            brush.draw(brush.cut_to(band, area), look, placed, paint, tools)
        else:
            self.draw_filtered(band, area, stamp, paint, tools)

    def draw_filtered(
        self,
        band: records.Target,
        area: records.Edges,
        stamp: c.Ints,
        paint: records.Paint,
        tools: records.Brush,
    ) -> None:
        slot: c.i64 = stamp[hud.SLOT]
        flags: c.i64 = hud.get(self.table, hud.FLAGS, slot)
        look: records.Look = self.looks[stamp[hud.TEXTURE] & ~3]
        box: records.Edges = hud_layout.rectangle(self.table, slot)
        placed: records.Placement = self.placement(stamp, box)
        width: c.i64 = box.right - box.left
        height: c.i64 = box.bottom - box.top
        step_x: c.i64 = hud_layout.drawn_step(self.table, slot, 0)
        step_y: c.i64 = hud_layout.drawn_step(self.table, slot, 1)
        is_flat: c.flag = hud_layout.is_flat(placed)
        smooth: c.flag = flags & hud.FILTER_TEX != 0
        # Scaling sets REPEATED in passing, and should not filter in the image's far edge.
        overflows: c.flag = (width - 1) * step_x >> 10 >= look.width or (
            height - 1
        ) * step_y >> 10 >= look.height
        filter: filters.Filter = filters.Filter(
            wrapping_of(width, step_x, flags & hud.FLIPX != 0, is_flat, smooth),
            wrapping_of(height, step_y, flags & hud.FLIPY != 0, is_flat, smooth),
            overflows and flags & hud.REPEATED != 0,
            smooth,
            hud_layout.is_antialiased(flags, placed),
        )
        filtering.draw(band, look, placed, paint, filter, tools, area)
