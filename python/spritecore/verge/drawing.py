"""Draws a level: its tile layers, its entities, and the overlay of what collides."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from spritecore_native import walk_records as w

from ..canvas import Canvas
from ..image import Image
from ..tiles import TileLayer, TileSet
from .reading import MAGENTA

if TYPE_CHECKING:
    from .level import Level

LUCENCY = "percent_floor"
OBSTRUCTION_COLOUR = (255, 255, 255, 128)
PLAYER_COLOUR, OBSTRUCT_COLOUR, PASSABLE_COLOUR = (
    (0, 255, 0, 128),
    (255, 0, 0, 128),
    (160, 0, 255, 128),
)


class Scenery:
    """The core's tile layers for a level's, made when they are first drawn.

    The first layer drawn shows magenta and tile 0, so it is kept apart, as an opaque layer.
    """

    def __init__(self, level: Level) -> None:
        self.level = level
        self.layers: dict[tuple[int, bool], TileLayer] = {}
        self.tile_sets: dict[bool, TileSet] = {}
        self.running = [animation for animation in level.vsp.animations if animation.is_running]
        self.steps = [0] * len(self.running)
        self.shown = np.arange(len(level.vsp.tiles))
        self.time = 0

    def indices(self, tiles: NDArray[np.uint16], is_opaque: bool) -> NDArray[np.int32]:
        is_drawn = (tiles < len(self.shown)) & (is_opaque | (tiles > 0))
        return np.where(is_drawn, tiles, np.int32(-1))

    def layer(self, index: int, is_opaque: bool) -> TileLayer:
        if is_opaque not in self.tile_sets:
            key = None if is_opaque else MAGENTA
            tiles = [Image.from_array(tile, key=key) for tile in self.level.vsp.tiles]
            self.tile_sets[is_opaque] = TileSet(tiles)
        if (index, is_opaque) not in self.layers:
            self.layers[index, is_opaque] = TileLayer(
                self.tile_sets[is_opaque],
                self.indices(self.level._layers[index].tiles, is_opaque),
                outside=0 if is_opaque else -1,
                substitutes=self.shown,
            )
        return self.layers[index, is_opaque]

    def set_tile(self, index: int, column: int, row: int, tile: int) -> None:
        for is_opaque in False, True:
            if layer := self.layers.get((index, is_opaque)):
                layer.set_tile(column, row, self.indices(np.array(tile, np.uint16), is_opaque))

    def animate(self) -> None:
        """Bring the tiles shown up to the level's time. Of two animations, the last step wins."""
        if self.time == self.level.time:
            return
        self.time = self.level.time
        steps = [animation.steps(self.time) for animation in self.running]
        due = sorted(
            (now * (animation.delay + 1), place, animation)
            for place, (animation, now) in enumerate(zip(self.running, steps, strict=True))
            if now != self.steps[place]
        )
        for *_, animation in due:
            self.shown[animation.first : animation.last + 1] = animation.shown(
                self.time, self.level.seed
            )
        for layer in self.layers.values() if due else ():
            layer.substitutes = self.shown
        self.steps = steps

    def draw_layer(
        self, canvas: Canvas, camera: tuple[int, int], index: int, is_first: bool
    ) -> None:
        if not len(self.shown):
            return
        stored, layer = self.level._layers[index], self.layer(index, is_first)
        lucent = 0 if is_first else min(stored.lucent, 100)
        layer.opacity, layer.mixing = (100 - lucent) / 100, LUCENCY if lucent else "alpha"
        # The engine rounds towards zero, where the core floors.
        across, down = stored.parallax
        layer._draw_from(canvas, int(camera[0] * across), int(camera[1] * down))

    def draw_entities(self, canvas: Canvas, camera: tuple[int, int]) -> None:
        frames, gaits = self.level._cast.tables
        shown = gaits.in_view(self.level._walkers, *camera, *canvas.size)
        if not len(shown):
            return
        lucent, look = shown[:, 3], {}
        if lucent.any():
            look = {"opacity": (100 - lucent) / 100, "mixing": np.where(lucent, LUCENCY, "alpha")}
        canvas.blit_many(frames, shown[:, :2] + np.floor(canvas.camera), frame=shown[:, 2], **look)

    def draw_overlay(self, canvas: Canvas, camera: tuple[int, int]) -> None:
        # Read from the terrain, so that what has been carved shows, and so does the map's edge.
        solid = self.level.terrain.to_array((*camera, *canvas.size))
        shade = Image.from_indexed(solid.view(np.uint8), [(0, 0, 0, 0), OBSTRUCTION_COLOUR])
        canvas.blit(shade, *canvas.camera)
        walkers = self.level._walkers
        table = walkers.table_storage[: walkers.count]
        boxes = table[:, w.X : w.HEIGHT + 1] - (*camera, 0, 0)
        is_near = (boxes[:, :2] < canvas.size) & (boxes[:, :2] + boxes[:, 2:] > 0)
        boxes[:, :2] += np.floor(canvas.camera).astype(int)
        for index in np.flatnonzero(is_near.all(1) & table[:, w.ACTIVE]):
            colour = OBSTRUCT_COLOUR if table[index, w.OBSTRUCT] else PASSABLE_COLOUR
            canvas.fill(boxes[index], PLAYER_COLOUR if index == walkers.player else colour)
