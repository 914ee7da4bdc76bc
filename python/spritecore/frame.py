"""`Frame`: an image with its place and boxes. `FrameSet`: a sequence of frames."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import islice
from types import MappingProxyType
from typing import Any, Self, overload

from spritecore_native import arguments, art, kinds, limits
from spritecore_native.box import Box, BoxLike, as_box
from spritecore_native.errors import LimitError, check_limit
from spritecore_native.making import check_unmade, reduced
from spritecore_native.rasters import offset_of

from .image import Image
from .mask import Mask

Point = tuple[float, float]
_hotspot = partial(offset_of, "each hotspot")
_BOUNDS, _HOTSPOT = art.kind_number("bounds"), art.kind_number(None)


class Frame:
    """An image, placed relative to an actor's position, with boxes and hotspots. Immutable.

    offset: from the position to the image's top-left corner.
    bounds: the box that `pairs("bounds")` tests. By default, the image's box.
    boxes: lists of boxes by kind, such as {"hurt": [box]}.
    hotspots: pixels of interest, known by their index.
    mask: the solid pixels, of the image's size. By default, those with alpha of 128 or more.
    flipped_offset: the offset's x when flipped left to right, and its y when flipped top to
        bottom. By default the image turns about the position. Boxes and hotspots turn with it.

    Bounds, boxes and hotspots are relative to the position, like the offset, and not to the image.
    """

    def __init__(
        self,
        image: Image,
        offset: Point = (0, 0),
        bounds: BoxLike | None = None,
        boxes: Mapping[str, Iterable[BoxLike]] | None = None,
        hotspots: Iterable[Point] = (),
        *,
        mask: Mask | None = None,
        flipped_offset: Point | None = None,
    ) -> None:
        if not isinstance(image, Image):
            raise TypeError(f"image must be an Image, got {image!r}")
        if mask is not None and not isinstance(mask, Mask):
            raise TypeError(f"mask must be a Mask, got {mask!r}")
        if mask is not None and mask.size != image.size:
            raise ValueError(f"mask must have the image's size {image.size}, got {mask.size}")
        check_unmade(self, "_image")
        self._image, self._mask = image, mask
        self._offset = offset_of("offset", offset)
        self._flipped = (
            None if flipped_offset is None else offset_of("flipped_offset", flipped_offset)
        )
        self._bounds = None if bounds is None else _box("bounds", bounds)
        self._boxes = {} if boxes is None else _named_boxes(boxes)
        self._hotspots = tuple(map(_hotspot, hotspots))
        if self._boxes or self._hotspots:
            count = 1 + len(self._hotspots) + sum(map(len, self._boxes.values()))
            check_limit("a frame", count, "boxes and hotspots", limits.BOXES)

    @classmethod
    def centred(cls, image: Image, **properties: Any) -> Self:
        """A frame whose image is centred on the position."""
        arguments.instance("image", image, Image)
        return cls(image, (-(image.width // 2), -(image.height // 2)), **properties)

    @property
    def image(self) -> Image:
        return self._image

    @property
    def offset(self) -> tuple[int, int]:
        return self._offset

    @property
    def flipped_offset(self) -> tuple[int, int]:
        """The offset's x when flipped left to right, and its y when flipped top to bottom."""
        x, y = self._offset
        return self._flipped or (-x - self._image.width, -y - self._image.height)

    @property
    def bounds(self) -> Box:
        """The box that was given, or else the image's, relative to the position."""
        return self._bounds or Box(*self._offset, *self._image.size)

    @property
    def boxes(self) -> Mapping[str, tuple[Box, ...]]:
        return MappingProxyType(self._boxes)

    @property
    def hotspots(self) -> tuple[tuple[int, int], ...]:
        return self._hotspots

    @property
    def mask(self) -> Mask:
        """The solid pixels."""
        return self._image.mask() if self._mask is None else self._mask

    def replace(self, **changes: Any) -> Self:
        """A copy with some arguments changed. What was left to its default still follows it."""
        return type(self)(**(self._arguments() | changes))

    def _showing(self, image: Image) -> Frame:
        """`replace(image=image)` with no checks, for a plain frame that has not yet been used."""
        frame = Frame.__new__(Frame)
        frame.__dict__ = self.__dict__.copy()
        frame._image = image
        return frame

    def _arguments(self) -> dict[str, Any]:
        return {
            "image": self._image,
            "offset": self._offset,
            "bounds": self._bounds,
            "boxes": self._boxes,
            "hotspots": self._hotspots,
            "mask": self._mask,
            "flipped_offset": self._flipped,
        }

    @cached_property
    def _art(self) -> art.Art:
        bounds = self.bounds
        boxes = [(_BOUNDS, bounds.left, bounds.top, bounds.right, bounds.bottom)]
        for x, y in self._hotspots:
            boxes.append((_HOTSPOT, x, y, x + 1, y + 1))
        for kind, group in self._boxes.items():
            number = art.kind_number(kind)
            boxes += [(number, box.left, box.top, box.right, box.bottom) for box in group]
        image = self._image
        return art.Art(
            image._pixels,
            image._indices,
            image._rack,
            self.mask,
            self._offset,
            self.flipped_offset,
            boxes,
        )

    @cached_property
    def _reel(self) -> art.Reel:
        return art.Reel([self._art], [0], [], False)

    def _frame_at(self, index: int) -> Frame:
        return self

    @property
    def _kinds(self) -> dict[str, tuple[Box, ...]]:
        """A kind with no boxes is as good as absent."""
        return {kind: group for kind, group in self._boxes.items() if group}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Frame):
            return NotImplemented
        shown = ("offset", "flipped_offset", "bounds", "_kinds", "hotspots", "image", "mask")
        return self is other or all(getattr(self, name) == getattr(other, name) for name in shown)

    def __hash__(self) -> int:
        return hash((self._image, self._offset))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self._arguments()), ()

    def _repr_png_(self) -> bytes | None:
        return self._image._repr_png_()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._image.width}x{self._image.height} at {self._offset}>"


class FrameSet(Sequence[Frame]):
    """An immutable sequence of frames, which actors choose from by index.

    An `Image` stands for a frame that starts at the position and flips in place.
    """

    def __init__(self, frames: Iterable[Frame | Image] = ()) -> None:
        check_unmade(self, "_frames")
        given = islice(frames, limits.FRAMES + 1)  # They may be endless.
        self._frames = tuple([each._frame if isinstance(each, Image) else each for each in given])
        if len(self._frames) > limits.FRAMES:
            raise LimitError(f"there are more frames than the limit of {limits.FRAMES:,}")
        for index, frame in enumerate(self._frames):
            if not isinstance(frame, Frame):
                raise TypeError(f"frames[{index}] must be a Frame or an Image, got {frame!r}")

    @overload
    def __getitem__(self, index: int) -> Frame: ...
    @overload
    def __getitem__(self, index: slice) -> FrameSet: ...
    def __getitem__(self, index: int | slice) -> Frame | FrameSet:
        return FrameSet(self._frames[index]) if isinstance(index, slice) else self._frames[index]

    def __len__(self) -> int:
        return len(self._frames)

    def __iter__(self) -> Iterator[Frame]:
        return iter(self._frames)

    def __add__(self, other: Iterable[Frame]) -> FrameSet:
        return FrameSet((*self, *other))

    @cached_property
    def _reel(self) -> art.Reel:
        return art.Reel([frame._art for frame in self], range(len(self)), [], False)

    def _frame_at(self, index: int) -> Frame:
        return self._frames[index]

    def __eq__(self, other: object) -> bool:
        return self._frames == other._frames if isinstance(other, FrameSet) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._frames)

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self, FrameSet.__init__, self._frames)

    def __repr__(self) -> str:
        return f"<FrameSet of {len(self)}>"


def _box(name: str, value: Any) -> Box:
    box = as_box(name, value)
    if max(-box.left, -box.top, box.right, box.bottom) > limits.OFFSET:
        for corner in (box.left, box.top), (box.right, box.bottom):
            offset_of(f"each edge of {name}", corner)
    return box


def _named_boxes(boxes: Mapping[str, Iterable[BoxLike]]) -> dict[str, tuple[Box, ...]]:
    if not isinstance(boxes, Mapping):
        raise TypeError(f"boxes must map each kind to a list of boxes, got {boxes!r}")
    for kind in boxes:
        if not isinstance(kind, str):
            raise TypeError(f"a kind of box must be a string, got {kind!r}")
        if kind == "bounds":
            raise ValueError('"bounds" is not a kind of its own: pass that box as bounds=')
    kinds.IN_FRAMES.update(boxes)
    return {
        kind: tuple(_box(f"each box in boxes[{kind!r}]", box) for box in group)
        for kind, group in boxes.items()
    }
