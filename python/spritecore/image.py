"""`Image`: immutable pixels."""

from __future__ import annotations

import io
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import IO, TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from spritecore_native import arguments
from spritecore_native.art import Reel
from spritecore_native.decals import Rack
from spritecore_native.rasters import Raster

from ._files import PathLike
from .mask import Mask

if TYPE_CHECKING:
    import PIL.Image
    import pygame

    from .frame import Frame

Colour = Sequence[int]
File = PathLike | IO[bytes]


class Image(Raster):
    """RGBA pixels with straight alpha. An indexed image also keeps its indices and palette."""

    _mask_type = Mask

    if TYPE_CHECKING:

        def mask(self, threshold: int = 128) -> Mask: ...
        def matte(self) -> Mask: ...

    def __init__(self) -> None:
        raise TypeError("make an Image with Image.open, .from_array, .from_pil or .from_indexed")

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

    def to_pil(self) -> PIL.Image.Image:
        """A new Pillow image of mode "RGBA"."""
        from . import _pillow

        return _pillow.to_picture(self)

    def to_surface(self) -> pygame.Surface:
        """A new 32-bit pygame surface with alpha, in the order of channels it blits fastest."""
        import pygame

        if pixels := self._to_bgra():
            return pygame.image.frombuffer(pixels, self.size, "BGRA")
        return pygame.Surface(self.size, pygame.SRCALPHA, 32)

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

    @cached_property
    def _rack(self) -> Rack:
        """Where drawing keeps a packed copy of each orientation that it has met."""
        return Rack(4)

    @cached_property
    def _frame(self) -> Frame:
        """The image as a frame that starts at the position and flips in place."""
        from .frame import Frame

        return Frame(self, flipped_offset=(0, 0))

    @property
    def _reel(self) -> Reel:
        return self._frame._reel

    def _frame_at(self, index: int) -> Frame:
        return self._frame

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Image):
            return NotImplemented
        return self is other or (
            np.array_equal(self._pixels, other._pixels)
            and self.palette == other.palette
            and np.array_equal(self._indices, other._indices)  # type: ignore[arg-type]
        )

    @cached_property
    def _hash(self) -> int:
        return hash((self.size, self._pixels.tobytes()))

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self)._adopt, (self._pixels, self._indices, self.palette)

    def __repr__(self) -> str:
        return f"<Image {self.width}x{self.height}{'' if self.palette is None else ', indexed'}>"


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
