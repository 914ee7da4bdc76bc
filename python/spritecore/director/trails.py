"""Trails: the old images of sprites, kept as pixels behind the live ones."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from spritecore_native.box import Box

from ..canvas import Canvas
from ..image import Image

if TYPE_CHECKING:
    from .sprite import Sprite

PLACE = ("x", "y", "flip_x", "flip_y", "quad", "bilinear")
LOOK = (*PLACE, "blend", "mixing", "opacity", "tint", "dark_tint")
NOWHERE = Box(0, 0, 0, 0)
_look_of = attrgetter(*LOOK)


class Picture(NamedTuple):
    """A sprite as it was drawn."""

    image: Image
    look: tuple[Any, ...]
    box: Box | None
    depth: tuple[float, int]
    has_trails: bool


class Trails:
    def __init__(self, width: int, height: int) -> None:
        self.box = Box(0, 0, width, height)
        self.backdrop = Canvas(width, height)  # Clear where there is no trail.
        self.used = NOWHERE  # A box round every trail, and the image of what it holds.
        self.image: Image | None = None
        self.pictures: dict[int, Picture] = {}

    def clear(self) -> None:
        self.backdrop.clear()
        self.used, self.image = NOWHERE, None

    def picture_of(self, sprite: Sprite) -> Picture:
        actor, has_trails = sprite._actor, sprite.trails
        box = (bounds := actor.bounds) and bounds.intersection(self.box)
        return Picture(actor.frame.image, _look_of(actor), box, (actor.z, actor.id), has_trails)

    def draw(self, canvas: Canvas, changed: Iterable[Sprite]) -> None:
        """Stamp or wipe where sprites have left, then draw. The canvas holds the bare stage."""
        left = []
        for sprite in changed:
            old, new = self.pictures.get(sprite._number), self.picture_of(sprite)
            self.pictures[sprite._number] = new
            if old and old.box and (old.image, old.look) != (new.image, new.look):
                left.append((old, old.box))
        stamps = sorted((item for item in left if item[0].has_trails), key=lambda s: s[0].depth)
        if stamps:
            ground = canvas.to_image()
            for picture, box in stamps:
                self.stamp(picture, box, ground)
        elif self.image is None:
            return
        wiped = [box for picture, box in left if not picture.has_trails and box.overlaps(self.used)]
        for box in wiped:
            self.pixels_in(box)[:] = 0
        if stamps or wiped:
            self.image = Image.from_array(self.pixels_in(self.used))
        canvas.blit(self.image, self.used.x, self.used.y)

    def stamp(self, picture: Picture, box: Box, ground: Image) -> None:
        """An ink needs the stage's pixels under it, so those that it covers are copied first."""
        look, self.used = dict(zip(LOOK, picture.look, strict=True)), self.used.union(box)
        covered = Canvas(box.width, box.height)
        covered.camera = box.x, box.y
        covered.blit(picture.image, **look)
        pixels = self.pixels_in(box)
        is_new = (covered.pixels[..., 3:] > 0) & (pixels[..., 3:] == 0)
        np.copyto(pixels, ground.crop(box).to_array(), where=is_new)
        self.backdrop.blit(picture.image, **look)

    def pixels_in(self, box: Box) -> Any:
        return self.backdrop.pixels[box.top : box.bottom, box.left : box.right]
