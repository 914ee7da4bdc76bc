"""What the demo's picture has besides sprites: a sky, a caption and a magnifier."""

from collections.abc import Sequence

import numpy as np
import PIL.Image
from numpy.typing import NDArray
from PIL import ImageDraw, ImageFont

import spritecore as sc

from .cast import FIRE, HUES
from .galaxy import Galaxy

WHITE, GREY, PANEL, RULE = (255, 255, 255), (168, 178, 212), (10, 11, 28), (96, 108, 160)


def sky(width: int, height: int, is_lit: bool) -> NDArray[np.uint8]:
    """A glow that fades outward. Dark art needs a lit one to stand out against."""
    y, x = np.ogrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    glow = np.exp(-2.2 * (x * x + y * y))
    ends = [(44, 52, 78), (84, 98, 130)] if is_lit else [(5, 6, 18), (24, 24, 66)]
    shades = np.linspace((*ends[0], 255), (*ends[1], 255), 49).astype(np.uint8)
    return shades[(glow * 48).astype(int)]  # type: ignore[no-any-return]


class Poster:
    """Lengths are in units of a 160th of the picture's width, so that all sizes look alike."""

    def __init__(self, galaxy: Galaxy) -> None:
        self._galaxy = galaxy
        self._unit = galaxy.canvas.width // 160
        self._zoom = 3 if galaxy.cast.is_upright else max(4, self._unit // 2 - 1)
        self._detail = self._choose_detail()

    def _choose_detail(self) -> sc.Box:
        """A part near the magnifier that has both hits and free sprites in its middle."""
        galaxy, unit = self._galaxy, self._unit
        size = 40 * unit // self._zoom, 26 * unit // self._zoom
        places = [
            (galaxy.view.left + x * unit - size[0], galaxy.view.top + y * unit - size[1], *size)
            for x in range(114, 70, -3)
            for y in range(68, 40, -3)
        ]
        middles = np.array(places) + np.array([*size, -2 * size[0], -2 * size[1]]) // 5
        place, ids = galaxy.world.query_boxes(middles).T
        is_hit = np.isin(ids, galaxy.hits)
        hit, free = (np.bincount(place, kind, len(places)) for kind in (is_hit, ~is_hit))
        return sc.Box(*places[np.argmax(np.minimum(hit, 5) * (np.minimum(free, 5) + 0.5))])

    def compose(self, title: str, rows: Sequence[tuple[str, str]], footer: str) -> PIL.Image.Image:
        picture = PIL.Image.fromarray(self._galaxy.canvas.to_array()).convert("RGB")
        self._pen = ImageDraw.Draw(picture, "RGBA")
        self._magnify(picture)
        self._panel(2, 1.6, 38, 13.8 + 2.9 * len(rows))
        self._write(4, 5.8, "spritecore", 3.1, WHITE)
        self._write(4, 8.7, title, 1.6, GREY)
        for number, (label, value) in enumerate(rows):
            self._write(4, 12.6 + 2.9 * number, label, 1.9, GREY)
            self._write(36, 12.6 + 2.9 * number, value, 1.9, WHITE, "rs")
        self._write(4, 12 + 2.9 * len(rows), footer, 1.35, GREY)
        return picture

    def _magnify(self, picture: PIL.Image.Image) -> None:
        unit, view = self._unit, self._galaxy.view
        x, y, width, height = self._detail
        source = x - view.left, y - view.top, x - view.left + width, y - view.top + height
        pixels = np.array(picture.crop(source))
        pixels[self._galaxy.shared_pixels(self._detail)] = WHITE
        enlarged = PIL.Image.fromarray(pixels.repeat(self._zoom, 0).repeat(self._zoom, 1))

        line = max(1, unit // 6)
        self._pen.line([source[2:], (118 * unit, 58 * unit)], WHITE, line)
        self._pen.rectangle(source, outline=WHITE, width=line)
        self._panel(116.5, 56.5, 158.5, 88.2)
        picture.paste(enlarged, (int(137.5 * unit) - enlarged.width // 2, int(57.5 * unit)))
        legend = [(118, FIRE[2], "colliding"), (130, WHITE, "shared pixel")]
        if not self._galaxy.cast.is_upright:
            legend.append((145, HUES[2], "free"))
        for left, colour, meaning in legend:
            self._pen.rectangle([unit * n for n in (left, 85.1, left + 1.3, 86.4)], colour)
            self._write(left + 2.1, 86.35, meaning, 1.6, GREY)
        self._write(157, 86.35, f"{self._zoom}x", 1.6, WHITE, "rs")

    def _panel(self, *edges: float) -> None:
        box = [edge * self._unit for edge in edges]
        self._pen.rounded_rectangle(box, self._unit, (*PANEL, 244), RULE, max(1, self._unit // 8))

    def _write(
        self, x: float, y: float, text: str, size: float, ink: tuple[int, ...], anchor: str = "ls"
    ) -> None:
        font = ImageFont.load_default(size * self._unit)
        self._pen.text((x * self._unit, y * self._unit), text, ink, font, anchor)
