"""The picture of an `Explanation`. Its world holds only its two actors, on layers 1 and 2."""

from __future__ import annotations

from functools import reduce

import numpy as np

from spritecore_native.actor import Actor
from spritecore_native.box import Box

from . import overlay
from .canvas import Canvas
from .image import Image
from .mask import Mask
from .world import World

Actors = tuple[Actor, Actor]
Tested = tuple[list[Box], list[Box]]
"""The boxes that were tested, for each actor."""

WIDEST_GAP = 32
"""Actors that are further apart do not count as near."""
WINDOW, PANEL, MARGIN = 448, 448, 3
"""The most world pixels across a panel, the size it is enlarged toward, and the room round all."""
SIDE_COLOURS = (64, 170, 255), (255, 150, 40)
SHARED_COLOUR, PAPER = (255, 255, 255), (24, 26, 38)


def picture_of(actors: Actors, tested: Tested, shared: tuple[int, int] | None) -> Image:
    """`shared` is one pixel that is solid in both actors, if there is one."""
    rows = [_row(actors, tested, window) for window in _windows(actors, tested, shared)]
    page = Canvas(max(row.width for row in rows) + 16, sum(row.height + 8 for row in rows) + 8)
    page.clear(PAPER)
    top = 8
    for row in rows:
        page.blit(row, 8, top)
        top += row.height + 8
    return page.to_image()


def solid_masks(world: World, window: Box) -> tuple[Mask, Mask]:
    """The solid pixels of each actor inside a box."""

    def mask_of(layer: int) -> Mask:
        canvas, corner = Canvas(window.width, window.height), (window.x, window.y)
        overlay.draw(world, canvas, corner, boxes={}, hotspots=False, masks=True, layer=layer)
        return Mask.from_array(canvas.pixels[..., 3])

    return mask_of(1), mask_of(2)


def _windows(actors: Actors, tested: Tested, shared: tuple[int, int] | None) -> list[Box]:
    """What to show: both actors if they fit, or else where they meet, or else each alone."""
    extents = []
    for actor, own in zip(actors, tested, strict=True):
        boxes = [*own, actor.solid_bounds, actor.bounds]
        shown = [box for box in boxes if box and not box.is_empty]
        extents.append(reduce(Box.union, shown or [Box(*actor.xy, 1, 1)]))
    whole = extents[0].union(extents[1])
    if max(whole.width, whole.height) <= WINDOW:
        return [grown(whole, MARGIN)]
    if shared:
        return [_centred(Box(*shared, 1, 1), WINDOW // 2, WINDOW // 2)]
    if near := grown(extents[0], WIDEST_GAP).intersection(grown(extents[1], WIDEST_GAP)):
        extents = [near]
    return [
        grown(_centred(box, min(box.width, WINDOW), min(box.height, WINDOW)), MARGIN)
        for box in extents
    ]


def _row(actors: Actors, tested: Tested, window: Box) -> Image:
    """The art and, beside it, the solid pixels. Both have the tested boxes outlined."""
    zoom = min(max(PANEL // max(window.width, window.height), 1), 24)
    art, solids = Canvas(window.width, window.height), Canvas(window.width, window.height)
    checks = np.indices((window.height, window.width)).sum(axis=0)[..., None] % 2 * (zoom > 3)
    art.clear((72, 76, 92))
    actors[0].world.draw(art, (window.x, window.y))
    solids.pixels[:] = np.where(checks, (34, 37, 52, 255), (40, 44, 60, 255))
    a, b = solid_masks(actors[0].world, window)
    for mask, colour in zip((a, b), SIDE_COLOURS, strict=True):
        solids.pixels[mask.to_array(), :3] = np.multiply(colour, 0.72)
    if actors[0] != actors[1]:
        solids.pixels[(a & b).to_array(), :3] = SHARED_COLOUR

    width, height = window.width * zoom, window.height * zoom
    row = Canvas(2 * width + 8, height)
    for left, panel in (0, art), (width + 8, solids):
        row.clip = left, 0, width, height
        row.blit(panel, left, 0, scale=zoom)
        for boxes, colour in zip(tested, SIDE_COLOURS, strict=True):
            for box in boxes:
                if part := box.intersection(grown(window, 1)):
                    x, y, across, down = (n * zoom for n in part.moved(-window.x, -window.y))
                    for edge in y, y + down - 1:
                        row.fill((left + x, edge, across, 1), colour)
                    for edge in x, x + across - 1:
                        row.fill((left + edge, y, 1, down), colour)
    return row.to_image()


def grown(box: Box, margin: int) -> Box:
    return Box(box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin)


def _centred(on: Box, width: int, height: int) -> Box:
    return Box(on.x + (on.width - width) // 2, on.y + (on.height - height) // 2, width, height)
