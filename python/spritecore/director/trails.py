"""Trails: the old images of sprites, kept as pixels behind the live ones."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from spritecore_native.box import Box

from ..canvas import Canvas
from ..image import Image

if TYPE_CHECKING:
    from .sprite import Sprite

PLACE = ("x", "y", "flip_x", "flip_y", "quad", "bilinear")
LOOK = (*PLACE, "blend", "mixing", "opacity", "tint", "dark_tint")


class Picture(NamedTuple):
    """A sprite as it was drawn."""

    image: Image
    look: dict[str, Any]
    box: Box | None
    depth: tuple[int, int]
    has_trails: bool


class Trails:
    def __init__(self, width: int, height: int) -> None:
        self.box = Box(0, 0, width, height)
        self.backdrop = Canvas(width, height)  # Clear where there is no trail.
        self.image: Image | None = None
        self.pictures: dict[int, Picture] = {}

    def clear(self) -> None:
        self.backdrop.clear()
        self.image = None

    def picture_of(self, sprite: Sprite) -> Picture:
        actor = sprite._actor
        box = actor.bounds and actor.bounds.intersection(self.box)
        look = {name: getattr(actor, name) for name in LOOK}
        return Picture(actor.frame.image, look, box, (sprite.loc_z, actor.id), sprite.trails)

    def draw(self, canvas: Canvas, changed: Iterable[Sprite]) -> None:
        """Stamp or wipe where sprites have left, then draw. The canvas holds the bare stage."""
        left = []
        for sprite in changed:
            old, new = self.pictures.get(sprite.sprite_num), self.picture_of(sprite)
            self.pictures[sprite.sprite_num] = new
            if old and old.box and (old.image, old.look) != (new.image, new.look):
                left.append((old, old.box))
        stamps = sorted((item for item in left if item[0].has_trails), key=lambda s: s[0].depth)
        if stamps:
            ground = canvas.to_image()
            for picture, box in stamps:
                self.stamp(picture, box, ground)
        elif self.image is None:
            return
        for picture, box in left:
            if not picture.has_trails:
                self.pixels_in(box)[:] = 0
        if left:
            self.image = self.backdrop.to_image()
        canvas.blit(self.image)

    def stamp(self, picture: Picture, box: Box, ground: Image) -> None:
        """An ink needs the stage's pixels under it, so those that it covers are copied first."""
        covered = Canvas(box.width, box.height)
        covered.camera = box.x, box.y
        covered.blit(picture.image, **picture.look)
        pixels = self.pixels_in(box)
        is_new = (covered.pixels[..., 3:] > 0) & (pixels[..., 3:] == 0)
        np.copyto(pixels, ground.crop(box).to_array(), where=is_new)
        self.backdrop.blit(picture.image, **picture.look)

    def pixels_in(self, box: Box) -> Any:
        return self.backdrop.pixels[box.top : box.bottom, box.left : box.right]
