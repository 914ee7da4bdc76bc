"""A script as pictures, with no ROM to build."""

from __future__ import annotations

from typing import Any

from spritecore_native import arguments, limits
from spritecore_native.errors import LimitError

from ..canvas import Canvas
from ..image import Colour, Image
from .library import Key, Library
from .screen import Hud
from .script import Script

TICKS_PER_SECOND = 30


def preview(
    script: Script | Key,
    library: Library | None = None,
    ticks: int = 60,
    *,
    size: tuple[int, int] | None = None,
    background: Colour = (0, 0, 0, 0),
    zoom: int = 1,
    seed: int = 1,
    console_edges: bool = False,
    **properties: Any,
) -> list[Image]:
    """One element's picture at each tick, from its creation on, as `save_animation` takes them.

    size: of the screen, with the element in the middle. By default, enough for all that it draws.
    zoom: magnifies the finished pictures.
    properties: any that `Hud.update` takes.
    """
    ticks = arguments.whole("ticks", ticks, 1, limits.HUD_TICKS, True)
    zoom = arguments.whole("zoom", zoom, 1, limits.SCALE, True)

    def started() -> Hud:
        hud = Hud(library, seed=seed)
        hud.spawn(script, **properties)
        return hud

    width, height = arguments.size(*arguments.pair("size", size or _room(started(), ticks)))
    if ticks * width * height * zoom**2 > limits.IMAGE_PIXELS:
        raise LimitError(
            f"{ticks:,} pictures of {width * zoom}x{height * zoom} are past the limit of "
            f"{limits.IMAGE_PIXELS:,} pixels"
        )
    hud, canvas, pictures = started(), Canvas(width, height), []
    canvas.camera = -(width // 2), -(height // 2)
    for _ in range(ticks):
        canvas.clear(background)
        hud.draw(canvas, console_edges=console_edges)
        pictures.append(Image.from_array(canvas.to_array().repeat(zoom, 0).repeat(zoom, 1)))
        hud.tick()
    return pictures


def _room(hud: Hud, ticks: int) -> tuple[int, int]:
    """A size that holds an element about the origin over some ticks, with its shadow."""
    across = down = 1
    for _ in range(ticks):
        for element in hud:
            if element.visible:
                box = element.bounds
                across, down = max(across, -box.left, box.right), max(down, -box.top, box.bottom)
        hud.tick()
    return 2 * across, 2 * down
