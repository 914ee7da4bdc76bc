"""Cast members: the pixels that sprites show, and the frames that the core draws them with."""

from __future__ import annotations

import math
from collections.abc import Hashable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal
from weakref import ref

import numpy as np
from numpy.typing import NDArray

from spritecore_native import arguments, limits
from spritecore_native.rasters import offset_of

from ..frame import Frame
from ..image import Image
from ..mask import Mask
from .colours import WHITE, Rgb
from .inks import Coverage

if TYPE_CHECKING:
    from .casts import CastLib
    from .sprite import Sprite

Pair = tuple[int, int]

BLANK = Frame(Image.from_array(np.zeros((0, 0, 4), np.uint8)))
DOT = Frame(Image.from_array([[(0, 0, 0)]]), flipped_offset=(0, 0))
KEY = Coverage.KEY
KEPT_FRAMES = 16
LARGEST_DRAWING = 4096
"""A shape with a longer side is drawn this large and then stretched."""


class CastMember:
    """What bitmaps and shapes share. `script` is an object that gets its sprites' mouse events."""

    cast_lib: CastLib | None = None
    number = 0
    """Its place in `cast_lib`, or 0 while it is in none."""
    _size: Pair
    _reg_point: Pair = (0, 0)

    def __init__(self, name: str, script: object) -> None:
        if not isinstance(name, str):
            raise TypeError(f"name must be a string, got {name!r}")
        self.name = name
        self.script = script

    @property
    def size(self) -> Pair:
        return self._size

    @property
    def width(self) -> int:
        return self._size[0]

    @property
    def height(self) -> int:
        return self._size[1]

    @property
    def reg_point(self) -> Pair:
        """The point of the member that a sprite's `loc` places."""
        return self._reg_point

    def _frame(self, size: Pair, coverage: Coverage, key: Rgb, is_matte: bool) -> Frame:
        """What a sprite of a size draws. Its mask is the hit area."""
        raise NotImplementedError

    def _outline(self, size: Pair, is_matte: bool) -> Frame:
        """A frame whose mask `intersects` and `within` compare."""
        raise NotImplementedError

    @cached_property
    def _frames(self) -> dict[Hashable, Frame]:
        return {}

    def _keep(self, key: Hashable, image: Image, area: Mask | None) -> Frame:
        """A frame whose mask is an area, or for None the whole box."""
        if len(self._frames) >= KEPT_FRAMES:  # A size or key colour may be new in every frame.
            del self._frames[next(iter(self._frames))]
        frame = Frame(image, mask=image.mask(0) if area is None else area, flipped_offset=(0, 0))
        self._frames[key] = frame
        return frame

    @cached_property
    def _sprites(self) -> set[ref[Sprite]]:
        """Every sprite that has shown this member. A `WeakSet` is several times slower to ask."""
        return set()

    def _watch(self, sprite: Sprite) -> None:
        self._sprites.add(ref(sprite, self._sprites.discard))

    def _refresh(self) -> None:
        self._frames.clear()
        for reference in self._sprites.copy():
            if (sprite := reference()) is not None:
                sprite._refresh()

    def __getstate__(self) -> dict[str, Any]:
        return {key: item for key, item in vars(self).items() if key not in ("_frames", "_sprites")}

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.number} {self.name!r}, {self.width}x{self.height}>"


class Member(CastMember):
    """A bitmap. Changing it changes every sprite that shows it, at once.

    reg_point: by default, the middle.
    use_alpha: by default, whether any pixel is not opaque.
    alpha_threshold: with alpha, the least that is hit. 0 makes the whole box count.
    """

    def __init__(
        self,
        image: Image,
        reg_point: tuple[float, float] | None = None,
        *,
        name: str = "",
        use_alpha: bool | None = None,
        alpha_threshold: int = 0,
        script: object = None,
    ) -> None:
        super().__init__(name, script)
        self._use_alpha = None if use_alpha is None else arguments.truth("use_alpha", use_alpha)
        self.image = image
        self.alpha_threshold = alpha_threshold
        self.reg_point = (image.width // 2, image.height // 2) if reg_point is None else reg_point

    @property
    def image(self) -> Image:
        return self._image

    @image.setter
    def image(self, image: Image) -> None:
        if not isinstance(image, Image):
            raise TypeError(f"image must be an Image, got {image!r}")
        self._image, self._size = image, image.size
        self._has_alpha = image.mask(255).count() < image.width * image.height
        self._matte: Mask | None = None
        self._changed()

    @property
    def reg_point(self) -> Pair:
        """The point of the member that a sprite's `loc` places."""
        return self._reg_point

    @reg_point.setter
    def reg_point(self, point: tuple[float, float]) -> None:
        self._reg_point = offset_of("reg_point", point)
        self._changed()

    @property
    def use_alpha(self) -> bool:
        """Whether the image's alpha takes the place of matte, mask and key colour."""
        return self._has_alpha if self._use_alpha is None else self._use_alpha

    @use_alpha.setter
    def use_alpha(self, value: bool) -> None:
        self._use_alpha, self._matte = arguments.truth("use_alpha", value), None
        self._changed()

    @property
    def alpha_threshold(self) -> int:
        return self._alpha_threshold

    @alpha_threshold.setter
    def alpha_threshold(self, value: int) -> None:
        self._alpha_threshold = arguments.whole("alpha_threshold", value, 0, 255, False)
        self._matte = None
        self._changed()

    @property
    def matte(self) -> Mask:
        """What Matte ink hits and collides with. It is built once."""
        if self._matte is None:
            least = max(1, self._alpha_threshold)
            self._matte = self._image.mask(least) if self.use_alpha else self._image.matte()
        return self._matte

    def _changed(self) -> None:
        self._refresh()
        if self.cast_lib is not None:
            self.cast_lib._mask_changed(self.number)

    def _frame(self, size: Pair, coverage: Coverage, key: Rgb, is_matte: bool) -> Frame:
        name = coverage, key if coverage is KEY else None, is_matte
        if frame := self._frames.get(name):
            return frame
        has_area = is_matte or (self.use_alpha and self._alpha_threshold)
        image = self._image if self.use_alpha else self._covered(coverage, key)
        return self._keep(name, image, self.matte if has_area else None)

    def _outline(self, size: Pair, is_matte: bool) -> Frame:
        if is_matte in self._frames:
            return self._frames[is_matte]
        return self._keep(is_matte, self._image, self.matte if is_matte else None)

    def _covered(self, coverage: Coverage, key: Rgb) -> Image:
        """The image, with the ink's coverage as its alpha."""
        if coverage is Coverage.ALL and not self._has_alpha:
            return self._image
        rgba = self._image.to_array()
        rgba[..., 3] = 255
        if coverage is Coverage.MATTE:
            rgba[..., 3] *= self.matte.to_array()
        elif coverage is Coverage.MASK and self.cast_lib is not None:
            mask = self.cast_lib.get(self.number + 1)
            if isinstance(mask, Member):
                rgba[..., 3] = self._alpha_from(mask)
        return Image.from_array(rgba, key=key if coverage is Coverage.KEY else None)

    def _alpha_from(self, mask: Member) -> NDArray[np.uint8]:
        """The darkness of a mask, with the two registration points aligned. Beyond it, 0."""
        rgba = mask.image.to_array()
        rgba[..., 3] = 255 - rgba[..., :3] @ np.array([299, 587, 114]) // 1000
        x, y = np.subtract(mask.reg_point, self.reg_point)
        return Image.from_array(rgba).crop((x, y, *self.size)).to_array()[..., 3]


class Shape(CastMember):
    """A rectangle or an oval in the sprite's fore colour, filled or outlined. Immutable.

    It is drawn afresh at each size, is placed by its top-left corner, and is hit on its whole box.
    """

    def __init__(
        self,
        shape_type: Literal["rect", "oval"],
        width: int,
        height: int,
        *,
        filled: bool = True,
        line_size: int = 1,
        name: str = "",
        script: object = None,
    ) -> None:
        super().__init__(name, script)
        self._is_oval = bool(arguments.choice("shape_type", shape_type, ("rect", "oval")))
        self._size = (
            arguments.whole("width", width, 0, limits.DIRECTOR_SIZE, True),
            arguments.whole("height", height, 0, limits.DIRECTOR_SIZE, True),
        )
        self._filled = arguments.truth("filled", filled)
        self._line_size = arguments.whole("line_size", line_size, 0, limits.DIRECTOR_SIZE, True)

    @property
    def shape_type(self) -> str:
        return "oval" if self._is_oval else "rect"

    @property
    def filled(self) -> bool:
        return self._filled

    @property
    def line_size(self) -> int:
        return self._line_size

    def _frame(self, size: Pair, coverage: Coverage, key: Rgb, is_matte: bool) -> Frame:
        if self._filled and not self._is_oval and max(size) > 256:
            return DOT  # Stretching it is exact, and takes no memory.
        if size in self._frames:
            return self._frames[size]
        solid = self._inside(size, 0)
        if not self._filled:
            solid &= ~self._inside(size, self._line_size)
        rgba = np.zeros((*solid.shape, 4), np.uint8)
        rgba[..., 3] = solid * np.uint8(255)
        return self._keep(size, Image.from_array(rgba), None)

    def _outline(self, size: Pair, is_matte: bool) -> Frame:
        return self._frame(size, Coverage.ALL, WHITE, False)

    def _inside(self, size: Pair, inset: int) -> NDArray[np.bool_]:
        """The pixels whose centres lie in the shape, made smaller all round."""
        across, down = (_squared_distances(side, inset) for side in size)
        if self._is_oval:
            return across <= 1 - down[:, None]
        return (across <= 1) & (down[:, None] <= 1)


def _squared_distances(side: int, inset: int) -> NDArray[np.float64]:
    """From the middle of a side to each pixel's centre, in radii."""
    count = min(side, LARGEST_DRAWING)
    radius = count / 2 - math.ceil(inset * count / max(side, 1))
    if radius <= 0:
        return np.full(count, np.inf)
    return np.square((np.arange(count, dtype=np.float64) - (count - 1) / 2) / radius)
