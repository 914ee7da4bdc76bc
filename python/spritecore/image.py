"""`Image`: immutable pixels."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import IO, TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spritecore_native import arguments, mattes
from spritecore_native.box import Box, BoxLike, as_box
from spritecore_native.decals import Rack
from spritecore_native.palette import Palette, as_palette

from ._files import PathLike
from .mask import Mask

if TYPE_CHECKING:
    import PIL.Image
    import pygame

    from .frame import Frame

Colour = Sequence[int]
File = PathLike | IO[bytes]


class Image:
    """RGBA pixels with straight alpha. An indexed image also keeps its indices and palette."""

    _pixels: NDArray[np.uint32]
    """(height, width), contiguous and read-only."""
    _indices: NDArray[np.uint8] | None
    """Flat, with three spare bytes at the end for vector loads."""
    _palette: Palette | None

    def __init__(self) -> None:
        raise TypeError("make an Image with Image.open, .from_array, .from_pil or .from_indexed")

    @classmethod
    def _adopt(
        cls,
        pixels: NDArray[np.uint32],
        indices: NDArray[np.uint8] | None = None,
        palette: Palette | None = None,
    ) -> Self:
        """Take arrays that nobody else holds, without a copy or a check."""
        image = cls.__new__(cls)
        pixels.flags.writeable = False
        image._pixels, image._indices, image._palette = pixels, indices, palette
        return image

    @staticmethod
    def open(path: File, *, key: Colour | int | None = None) -> Image:
        """Read a path or a binary file: of an animation, the first frame. See `keyed` for `key`.

        A file with a palette gives an indexed image.
        """
        from . import _pillow

        image = _pillow.read(path)
        return image if key is None else image.keyed(key)

    @staticmethod
    def from_pil(picture: PIL.Image.Image, *, key: Colour | int | None = None) -> Image:
        """Copy a Pillow image. Mode "P" gives an indexed image. See `keyed` for `key`."""
        from . import _pillow

        if not isinstance(picture, _pillow.Picture):
            raise TypeError(f"picture must be a Pillow image, got {picture!r}")
        image = _pillow.to_image(picture)
        return image if key is None else image.keyed(key)

    @staticmethod
    def from_surface(surface: pygame.Surface) -> Image:
        """Copy a pygame surface. Its colour key becomes clear, and 8 bits give an indexed image."""
        from . import _pygame

        return _pygame.to_image(surface)

    @classmethod
    def from_array(cls, rgba: ArrayLike, *, key: Colour | None = None) -> Self:
        """Copy a (height, width, 4) or (height, width, 3) array. Colour `key` becomes clear."""
        channels = _bytes("rgba", rgba)
        if channels.ndim != 3 or channels.shape[2] not in (3, 4):
            raise ValueError(
                f"rgba must have the shape (height, width, 3 or 4), got {channels.shape}"
            )
        width, height = arguments.size(channels.shape[1], channels.shape[0])
        copy = np.full((height, width, 4), 255, np.uint8)
        copy[..., : channels.shape[2]] = channels
        image = cls._adopt(copy.view(np.uint32).reshape(height, width))
        return image if key is None else image.keyed(key)

    @classmethod
    def from_indexed(
        cls,
        indices: ArrayLike,
        palette: Palette | ArrayLike,
        *,
        key: int | None = None,
        solid: ArrayLike | None = None,
    ) -> Self:
        """From (height, width) indices. Pixels of index `key`, or not in `solid`, become clear."""
        grid, colours = _bytes("indices", indices), as_palette(palette)
        if grid.ndim != 2:
            raise ValueError(f"indices must have the shape (height, width), got {grid.shape}")
        arguments.size(grid.shape[1], grid.shape[0])
        shown = np.ones(grid.shape, bool) if solid is None else np.array(solid, bool)
        if shown.shape != grid.shape:
            raise ValueError(f"solid must have the shape {grid.shape}, got {shown.shape}")
        if key is not None:
            shown &= grid != arguments.whole("key", key, 0, 255, False)
        if (highest := int(grid.max(initial=0, where=shown))) >= len(colours):
            raise ValueError(f"indices go up to {highest}, in a palette of {len(colours)} colours")
        pixels = np.ascontiguousarray(np.where(shown, colours._pixels[grid], np.uint32(0)))
        return cls._adopt(pixels, _padded(grid), colours)

    @property
    def width(self) -> int:
        return int(self._pixels.shape[1])

    @property
    def height(self) -> int:
        return int(self._pixels.shape[0])

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def palette(self) -> Palette | None:
        return self._palette

    @property
    def indices(self) -> NDArray[np.uint8] | None:
        """A new (height, width) array, or None if the image is not indexed."""
        return None if self._indices is None else self._grid().copy()

    def _grid(self) -> NDArray[np.uint8]:
        if self._indices is None:
            raise ValueError(f"{self!r} is not indexed")
        return self._indices[: self._pixels.size].reshape(self._pixels.shape)

    def to_array(self) -> NDArray[np.uint8]:
        """A new (height, width, 4) array of RGBA."""
        return self._pixels.copy().view(np.uint8).reshape(self.height, self.width, 4)

    def to_pil(self) -> PIL.Image.Image:
        """A new Pillow image of mode "RGBA"."""
        from . import _pillow

        return _pillow.to_picture(self)

    def to_surface(self) -> pygame.Surface:
        """A new 32-bit pygame surface with alpha."""
        from . import _pygame

        return _pygame.to_surface(self)

    def _repr_png_(self) -> bytes | None:
        """What Jupyter shows."""
        if 0 in self.size:
            return None
        self.save(file := io.BytesIO(), "png")
        return file.getvalue()

    def save(
        self, path: File, format: str | None = None, *, background: Colour | None = None
    ) -> None:
        """Write to a binary file, or atomically to a path. `format` defaults to the extension.

        A format without transparency takes an image that has some only over a `background`.
        """
        from . import _pillow

        _pillow.write(self, path, format, background)

    def crop(self, box: BoxLike) -> Self:
        """The part inside a box. Where the box reaches outside, the result is clear."""
        wanted = as_box("box", box)
        arguments.size(wanted.width, wanted.height)
        shared = wanted.intersection(Box(0, 0, *self.size))

        def cut(whole: NDArray[Any]) -> NDArray[Any]:
            part = np.zeros((wanted.height, wanted.width), whole.dtype)
            if shared is not None:
                part[_slices(shared.moved(-wanted.x, -wanted.y))] = whole[_slices(shared)]
            return part

        return self._rearranged(cut)

    def flip(self, x: bool = False, y: bool = False) -> Self:
        """Mirrored left to right (`x`), top to bottom (`y`), or both."""
        across, down = (
            -1 if flag else 1 for flag in (arguments.truth("x", x), arguments.truth("y", y))
        )
        return self._rearranged(lambda grid: grid[::down, ::across])

    def turn(self, quarters: int = 1) -> Self:
        """Turned clockwise by quarter turns. A negative number turns anticlockwise."""
        turns = arguments.whole("quarters", quarters, -(2**31), 2**31, False)
        return self._rearranged(lambda grid: np.rot90(grid, -turns))

    def _rearranged(self, move: Callable[[NDArray[Any]], NDArray[Any]]) -> Self:
        indices = None if self._indices is None else _padded(move(self._grid()))
        return self._adopt(np.ascontiguousarray(move(self._pixels)), indices, self._palette)

    def keyed(self, key: Colour | int) -> Self:
        """With every pixel of a colour made clear or, given one number, every pixel of an index."""
        if isinstance(key, int | np.integer):
            if self._indices is None:
                raise ValueError(f"key must be a colour, as {self!r} is not indexed, got {key}")
            matches = self._grid() == arguments.whole("key", key, 0, 255, False)
        else:
            matches = self._pixels & 0xFFFFFF == arguments.colour("key", key) & 0xFFFFFF
        pixels = np.where(matches, np.uint32(0), self._pixels)
        return self._adopt(pixels, self._indices, self._palette)

    def with_palette(self, palette: Palette | ArrayLike) -> Self:
        """An indexed image in other colours. Pixels that were clear stay clear."""
        return self.from_indexed(self._grid(), palette, solid=self._pixels >> 24)

    def mask(self, threshold: int = 128) -> Mask:
        """The pixels whose alpha is at least the threshold."""
        least = arguments.whole("threshold", threshold, 0, 255, False)
        return Mask(self.width, self.height)._fill_from_alpha(self._pixels, least)

    def matte(self) -> Mask:
        """All but the pure white that is 4-connected to the border. Alpha plays no part."""
        mask = Mask(self.width, self.height)
        mattes.fill(mask, self._pixels)
        return mask

    @cached_property
    def _rack(self) -> Rack:
        """Where drawing keeps a packed copy of each orientation that it has met."""
        return Rack(4)

    @cached_property
    def _frame(self) -> Frame:
        """The image as a frame that starts at the position and flips in place."""
        from .frame import Frame

        return Frame(self, flipped_offset=(0, 0))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Image):
            return NotImplemented
        return self is other or (
            np.array_equal(self._pixels, other._pixels)
            and self._palette == other._palette
            and np.array_equal(self._indices, other._indices)  # type: ignore[arg-type]
        )

    @cached_property
    def _hash(self) -> int:
        return hash((self.size, self._pixels.tobytes()))

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self)._adopt, (self._pixels, self._indices, self._palette)

    def __repr__(self) -> str:
        return f"<Image {self.width}x{self.height}{'' if self._palette is None else ', indexed'}>"


def save_animation(
    path: PathLike, images: Iterable[Image], durations: ArrayLike, *, loop: bool = True
) -> None:
    """Write a .gif, .png, .apng or .webp atomically.

    durations: in milliseconds, one for each image or one for all.
    """
    from . import _pillow

    frames = list(images)
    if not frames:
        raise ValueError("an animation needs at least one image")
    for index, image in enumerate(frames):
        if not isinstance(image, Image):
            raise TypeError(f"images[{index}] must be an Image, got {image!r}")
        if image.size != frames[0].size:
            raise ValueError(f"images[{index}] has the size {image.size}, not {frames[0].size}")
    times = arguments.reals("durations", durations, 1, 65_535, False)
    if times.shape not in ((), (len(frames),)):
        raise ValueError(f"durations must be one number or {len(frames)}, got shape {times.shape}")
    each = np.broadcast_to(times, len(frames)).tolist()
    _pillow.write_animation(path, frames, each, arguments.truth("loop", loop))


def _slices(box: Box) -> tuple[slice, slice]:
    return slice(box.top, box.bottom), slice(box.left, box.right)


def _padded(grid: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return np.concatenate([grid.ravel(), np.zeros(3, np.uint8)])


def _bytes(name: str, values: ArrayLike) -> NDArray[np.uint8]:
    if isinstance(values, np.ndarray):
        if values.ndim >= 2:
            arguments.size(values.shape[1], values.shape[0])
        if values.dtype == np.uint8:
            return values
    return arguments.wholes(name, values, 0, 255, False).astype(np.uint8)
