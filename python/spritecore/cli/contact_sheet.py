"""A page of frames: each with its boxes and hotspots, and beside it, its mask."""

from __future__ import annotations

import math
from itertools import cycle

import numpy as np
from PIL import ImageDraw, ImageFont

import spritecore as sc
from spritecore import overlay
from spritecore.sheets import Sheet

from .layout import extent, shelves
from .text import printable

WIDTH, TALLEST, LARGEST_CELL, MOST_FRAMES = 1800, 16_000, 880, 4096
MARGIN, GAP, HEADER, LABEL = 12, 12, 52, 15
PAPER, CELL, MASK_CELL, TEXT = (24, 26, 38), (84, 88, 104), (40, 44, 60), (205, 210, 230)
HOTSPOT, POSITION = (255, 230, 0), (255, 255, 255)
OTHER_BOXES = [(255, 150, 40), (0, 220, 220), (190, 120, 255), (160, 255, 160), (255, 150, 200)]
ART, MASKS = 1, 2


def colours_of(frames: sc.FrameSet) -> dict[str, tuple[int, ...]]:
    """For the bounds and every kind of box: the overlay's own colour, if it has one."""
    spare = cycle(OTHER_BOXES)
    kinds = dict.fromkeys(["bounds", *(kind for frame in frames for kind in frame.boxes)])
    return {kind: tuple(overlay.COLOURS.get(kind) or next(spare)) for kind in kinds}


def draw(sheet: Sheet, title: str) -> tuple[sc.Image, int]:
    """The page, and how many of the frames it had room for."""
    frames, font = sheet.frames[:MOST_FRAMES], ImageFont.load_default(11)
    labels = [printable(name)[-40:] for name in sheet.names[:MOST_FRAMES]]
    boxes = [extent([frame], with_marks=True) for frame in frames]
    sides = np.array([max(box.width, box.height) for box in boxes])
    zoom = np.clip((192 if len(frames) <= 32 else 64) // np.median(sides), 1, 12)
    scales = np.minimum(zoom, LARGEST_CELL / sides)
    cells = [
        (math.ceil(box.width * scale) + 4, math.ceil(box.height * scale) + 4)
        for box, scale in zip(boxes, scales, strict=True)
    ]
    sizes = [
        (max(2 * width + 2, math.ceil(font.getlength(label))), height + LABEL)
        for (width, height), label in zip(cells, labels, strict=True)
    ]
    corners, _ = shelves(sizes, WIDTH, GAP)
    shown = sum(y <= TALLEST for _, y in corners)
    corners, (width, height) = shelves(sizes[:shown], WIDTH, GAP)

    world, canvas = sc.World(), sc.Canvas(max(width, 560) + 2 * MARGIN, height + HEADER + MARGIN)
    canvas.clear(PAPER)
    crosses = []
    for frame, box, scale, cell, (x, y) in zip(frames, boxes, scales, cells, corners, strict=False):
        left, top = x + MARGIN, y + HEADER + LABEL
        canvas.fill((left, top, *cell), CELL)
        canvas.fill((left + cell[0] + 2, top, *cell), MASK_CELL)
        at_x, at_y = left + 2 - box.x * scale, top + 2 - box.y * scale
        actor = world.spawn(frame, at_x, at_y, scale=scale, layer=ART, smooth=scale < 1)
        world.spawn(frame, at_x + cell[0] + 2, at_y, scale=scale, layer=MASKS)
        if frame.offset != (0, 0) and sc.Box(left, top, *cell).hit(at_x, at_y):
            crosses.append((int(at_x), int(at_y), POSITION))
        crosses += [(*actor.hotspot(index), HOTSPOT) for index in range(len(frame.hotspots))]
    colours = colours_of(frames[:shown])
    world.draw(canvas, layer=ART)
    overlay.draw(world, canvas, boxes=colours, hotspots=False, layer=ART)
    for _ in range(3):  # The shade is translucent, and here there is nothing to see through it.
        overlay.draw(world, canvas, boxes={}, hotspots=False, masks=True, layer=MASKS)
    for x, y, colour in crosses:
        canvas.fill((x - 3, y, 7, 1), colour)
        canvas.fill((x, y - 3, 1, 7), colour)

    page = canvas.to_image().to_pil()
    pen = ImageDraw.Draw(page)
    pen.text((MARGIN, 8), printable(title), TEXT, ImageFont.load_default(15))
    for label, (x, y) in zip(labels, corners, strict=False):
        pen.text((x + MARGIN, y + HEADER), label, TEXT, font)
    legend = [("mask", overlay.MASK_COLOUR[:3]), ("position", POSITION), ("hotspot", HOTSPOT)]
    x = MARGIN
    for name, ink in [*legend, *colours.items()][:24]:
        pen.rectangle((x, 33, x + 8, 41), ink)
        pen.text((x + 13, 30), text := printable(name)[:24], TEXT, font)
        x += 26 + math.ceil(font.getlength(text))
    return sc.Image.from_pil(page), shown
