"""`Sprite`: a frame, described in HCGE's terms."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeVar

from spritecore_native import arguments
from spritecore_native.box import Box

from ..frame import Frame, Point
from ..image import Image

MAIN_BOUNDS, ATTACK, HURT = "bounds", "attack", "hurt"
Item = TypeVar("Item")


class Corners(NamedTuple):
    """A box as HCGE gives it. Unlike a `Box`, it includes both of its ends."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, box: Box) -> Corners:
        return cls(box.left, box.top, box.right - 1, box.bottom - 1)


Area = Box | Sequence[float]
"""A `Box`, or two opposite corners as (x1, y1, x2, y2)."""


def as_box(name: str, area: Area, data: Any = None) -> Box:
    if isinstance(area, Box):
        if area.is_empty:
            raise ValueError(f"{name} must hold at least one pixel, got {area}")
        return area if data is None else Box(area.x, area.y, area.width, area.height, data)
    try:
        x1, y1, x2, y2 = area
    except (TypeError, ValueError) as error:
        raise type(error)(f"{name} must be a Box or (x1, y1, x2, y2), got {area!r}") from None
    left, right = sorted((arguments.pixel(name, x1), arguments.pixel(name, x2)))
    top, bottom = sorted((arguments.pixel(name, y1), arguments.pixel(name, y2)))
    return Box.from_edges(left, top, right + 1, bottom + 1, data)


class Sprite(Frame):
    """An image and its properties, all relative to the owner's position. Immutable.

    offset: the display offsets, to the image's top-left corner.
    backward_x, upside_down_y: what replaces each offset when the image is mirrored or flipped.
        None keeps it in step with the offset, so that the image turns about the position.
    main_bounds: by default, the image's rectangle.
    attack, hurt: any number of boxes. A box is (x1, y1, x2, y2), both ends included, or a `Box`.
    hotspots: a hotspot's ID is its index.
    """

    _origin: object = None
    """Stands for the def that loaded this copy."""

    def __init__(
        self,
        image: Image,
        offset: Point = (0, 0),
        *,
        backward_x: float | None = None,
        upside_down_y: float | None = None,
        main_bounds: Area | None = None,
        attack: Iterable[Area] = (),
        hurt: Iterable[Area] = (),
        hotspots: Iterable[Point] = (),
    ) -> None:
        in_step = Frame(image, offset).flipped_offset
        if 0 in image.size:
            raise ValueError(f"image must have at least one pixel, got {image!r}")
        x = None if backward_x is None else arguments.pixel("backward_x", backward_x)
        y = None if upside_down_y is None else arguments.pixel("upside_down_y", upside_down_y)
        self._apart = x, y
        super().__init__(
            image,
            offset,
            None if main_bounds is None else as_box("main_bounds", main_bounds),
            {
                ATTACK: [as_box("each attack box", area) for area in attack],
                HURT: [as_box("each hurt box", area) for area in hurt],
            },
            hotspots,
            flipped_offset=(in_step[0] if x is None else x, in_step[1] if y is None else y),
        )

    @classmethod
    def from_frame(cls, frame: Frame) -> Self:
        """From any frame. Kinds of box other than attack and hurt, and its mask, are left out."""
        arguments.instance("frame", frame, Frame)
        image = frame.image if 0 not in frame.image.size else frame.image.crop((0, 0, 1, 1))
        x, y = (
            None if theirs == usual else theirs
            for theirs, usual in zip(
                frame.flipped_offset, Frame(image, frame.offset).flipped_offset, strict=True
            )
        )
        attack, hurt = (
            [box for box in frame.boxes.get(kind, ()) if not box.is_empty]
            for kind in (ATTACK, HURT)
        )
        return cls(
            image,
            frame.offset,
            backward_x=x,
            upside_down_y=y,
            main_bounds=frame._bounds,
            attack=attack,
            hurt=hurt,
            hotspots=frame.hotspots,
        )

    @property
    def backward_x(self) -> int:
        return self.flipped_offset[0]

    @property
    def upside_down_y(self) -> int:
        return self.flipped_offset[1]

    @property
    def main_bounds(self) -> Corners:
        return Corners.of(self.bounds)

    @property
    def attack(self) -> tuple[Corners, ...]:
        return tuple(map(Corners.of, self.boxes[ATTACK]))

    @property
    def hurt(self) -> tuple[Corners, ...]:
        return tuple(map(Corners.of, self.boxes[HURT]))

    def with_centred_image(self) -> Self:
        """With the image centred on the position. The boxes and hotspots stay where they are."""
        return self.replace(offset=(-(self.image.width // 2), -(self.image.height // 2)))

    def in_step(self) -> Self:
        """With backward X and upside-down Y following the offsets from now on."""
        return self.replace(backward_x=None, upside_down_y=None)

    def apart(self) -> Self:
        """With backward X and upside-down Y fixed at their present values."""
        return self.replace(backward_x=self.backward_x, upside_down_y=self.upside_down_y)

    def with_box(self, kind: str, area: Area, index: int | None = None, data: Any = None) -> Self:
        """With a further attack or hurt box, or with the one at `index` changed."""
        boxes = self._boxes_of(kind)
        if index is not None and data is None and not isinstance(area, Box):
            data = boxes[index].data
        return self.replace(**{kind: _with(boxes, index, as_box("area", area, data))})

    def without_box(self, kind: str, index: int) -> Self:
        """Less one attack or hurt box."""
        return self.replace(**{kind: _without(self._boxes_of(kind), index)})

    def with_hotspot(self, point: Point, index: int | None = None) -> Self:
        """With a further hotspot, which gets the next ID, or with the one at `index` moved."""
        return self.replace(hotspots=_with(list[Point](self.hotspots), index, point))

    def without_hotspot(self, index: int) -> Self:
        """The IDs of later hotspots fall by one."""
        return self.replace(hotspots=_without(self.hotspots, index))

    def _boxes_of(self, kind: str) -> tuple[Box, ...]:
        if kind not in (ATTACK, HURT):
            raise ValueError(f'kind must be "attack" or "hurt", got {kind!r}')
        return self.boxes[kind]

    def _arguments(self) -> dict[str, Any]:
        return {
            "image": self._image,
            "offset": self._offset,
            "backward_x": self._apart[0],
            "upside_down_y": self._apart[1],
            "main_bounds": self._bounds,
            "attack": self._boxes[ATTACK],
            "hurt": self._boxes[HURT],
            "hotspots": self._hotspots,
        }

    def _loaded_by(self, origin: object) -> Self:
        """Mark a sprite that nobody else has seen yet."""
        self._origin = origin
        return self

    @cached_property
    def _display_only(self) -> Sprite:
        """All that a status object takes of a sprite."""
        bare = self.replace(main_bounds=None, attack=(), hurt=(), hotspots=())
        return bare._loaded_by(self._origin)

    def __reduce__(self) -> tuple[Any, ...]:
        return *super().__reduce__(), {"_origin": self._origin}


def _with(items: Sequence[Item], index: int | None, item: Item) -> list[Item]:
    result = list(items)
    if index is None:
        result.append(item)
    else:
        result[index] = item
    return result


def _without(items: Sequence[Item], index: int) -> list[Item]:
    result = list(items)
    del result[index]
    return result
