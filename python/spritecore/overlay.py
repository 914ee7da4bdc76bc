"""A debugging view of what actors collide with, drawn over a scene."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType

from spritecore_native import arguments, art, tracing

from .canvas import Canvas
from .image import Colour
from .world import World

COLOURS: Mapping[str, Colour] = MappingProxyType(
    {"bounds": (0, 0, 255), "hurt": (255, 0, 0), "attack": (0, 255, 0)}
)
MASK_COLOUR = (255, 0, 255, 112)
FLASH_COLOURS = (255, 255, 255), (0, 0, 0)
FLASH_TICKS = 8
_MASKS = -1


def draw(
    world: World,
    canvas: Canvas,
    camera: tuple[float, float] | None = None,
    *,
    time: float = 0,
    boxes: Mapping[str, Colour] = COLOURS,
    hotspots: bool = True,
    masks: bool = False,
    layer: int | None = None,
) -> None:
    """Outline every actor's boxes. Invisible actors are included, since they still collide.

    time: in ticks, by which hotspots flash between white and black.
    boxes: the kinds to outline, in order, and their colours.
    masks: whether to shade the solid pixels as well.
    camera, layer: as for `World.draw`.
    """
    flash = FLASH_COLOURS[int(arguments.finite("time", time) // FLASH_TICKS % 2)]
    arguments.instance("boxes", boxes, Mapping)
    for kind in boxes:
        if not isinstance(kind, str):
            raise TypeError(f"a kind of box must be a string, got {kind!r}")
    passes: list[tuple[int, Colour]] = [(_MASKS, MASK_COLOUR)] if masks else []
    passes += [(art.kind_number(kind), colour) for kind, colour in boxes.items()]
    passes += [(art.kind_number(None), flash)] if hotspots else []
    pixels = [(kind, arguments.colour("each colour in boxes", colour)) for kind, colour in passes]
    tracer = tracing.Tracer(world, canvas, camera, layer)
    for number, pixel in pixels:
        tracer.trace(number, pixel)
