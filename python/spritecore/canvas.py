"""`Canvas`: pixels to draw on."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from operator import length_hint
from typing import TYPE_CHECKING, Any, Literal, Self, cast, get_args

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import ArrayLike, NDArray

from spritecore_native import BACKEND, arguments, limits
from spritecore_native.errors import check_limit
from spritecore_native.making import check_unmade, reduced
from spritecore_native.scattering import Scatterer
from spritecore_native.surface import Surface

from .frame import Frame, FrameSet
from .image import Colour, File, Image
from .world import Source, World

if TYPE_CHECKING:
    import pygame

Order = Literal["RGBA", "BGRA", "RGBX", "BGRX"]


class Canvas(Surface):
    """A target with straight alpha. A new one is transparent.

    threads: the most that its own large calls use. By default, the cores this process may use.
    """

    def __init__(self, width: int, height: int, *, threads: int | None = None) -> None:
        width, height = arguments.size(width, height)
        self._take(np.zeros((height, width, 4), np.uint8), "RGBA", threads)

    @classmethod
    def wrap(
        cls,
        buffer: Any,
        order: Order = "RGBA",
        *,
        size: tuple[int, int] | None = None,
        stride: int | None = None,
        threads: int | None = None,
    ) -> Self:
        """Draw straight into the caller's memory, which is never copied.

        buffer: (height, width, 4) bytes or (height, width) 32-bit pixels. Rows may lie any whole
            number of pixels apart, even upward, but each row's pixels must be side by side.
        order: the bytes of a pixel. X is a byte that means nothing: such a canvas is opaque.
        size, stride: for a flat buffer, its width and height, and the bytes from row to row.
        """
        arguments.choice("order", order, get_args(Order))
        try:
            view = memoryview(buffer)
        except TypeError:
            raise TypeError(f"buffer must be an array or buffer, got {type(buffer)}") from None
        if view.readonly:
            raise ValueError("buffer is read-only")
        if size is None and stride is not None:
            raise ValueError("stride needs size")
        canvas = cls.__new__(cls)
        canvas._take(_channels(view) if size is None else _rows(view, size, stride), order, threads)
        return canvas

    @classmethod
    def from_surface(cls, surface: pygame.Surface, *, threads: int | None = None) -> Self:
        """Draw straight into a 32-bit pygame surface, inside the clip that it has now.

        pygame cannot blit to the surface until the canvas is released or dropped.
        """
        from . import _pygame

        pixels, order = _pygame.target_of(surface, get_args(Order))
        canvas = cls.wrap(pixels, cast(Order, order), threads=threads)
        canvas.clip = tuple(surface.get_clip())
        canvas._held().precondition = _pygame.screen_check(surface)
        return canvas

    def release(self) -> None:
        """Let go of the pixels, and be 0x0 from now on. A `with` block does this at its end."""
        target, nothing = vars(self).get("_target"), np.zeros((0, 0, 4), np.uint8)
        self._detach()
        _let_go(target)
        self._channels: NDArray[np.uint8] = nothing
        self._held().precondition = None

    def __del__(self) -> None:
        _let_go(vars(self).get("_target"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def _take(self, channels: NDArray[np.uint8], order: str, threads: int | None) -> None:
        check_unmade(self, "_channels")
        width, height = arguments.size(channels.shape[1], channels.shape[0])
        stride = channels.strides[0] if height > 1 else 4 * width
        self._channels = channels
        if not channels.size:
            return self._attach(np.zeros(0, np.uint32), 0, 0, width, height, order, threads)
        if channels.strides[2] != 1 or (width > 1 and channels.strides[1] != 4):
            raise ValueError(f"a row's pixels must be side by side, got strides {channels.strides}")
        if abs(stride) < 4 * width or stride % 4 or channels.ctypes.data % 4:
            raise ValueError(
                f"rows must not overlap and must start on 4 bytes, got stride {stride}"
            )
        arguments.whole("the stride in bytes", abs(stride), 0, limits.STRIDE, True)
        span = (height - 1) * abs(stride)
        memory = as_strided(channels[-1 if stride < 0 else 0], (span + 4 * width,), (1,))
        return self._attach(
            memory, span // 4 if stride < 0 else 0, stride // 4, width, height, order, threads
        )

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def pixels(self) -> NDArray[np.uint8]:
        """The canvas's own memory, as (height, width, 4) in its own order."""
        with self._held():
            return self._channels.view()

    @cached_property
    def _scratch(self) -> World:
        return World(self.threads)

    @cached_property
    def _scatterer(self) -> Scatterer:
        return Scatterer(self._scratch)

    def blit_many(
        self,
        frames: Source | Iterable[Frame | Image],
        xy: ArrayLike,
        *,
        frame: ArrayLike = 0,
        **properties: Any,
    ) -> None:
        """Draw what `World.spawn_many` would add with the same arguments."""
        check_limit("xy", length_hint(xy), "rows", limits.ACTORS)
        if not properties and isinstance(frames, Frame | FrameSet):
            self._scatterer.draw(self, frames, xy, frame)
            return
        with self._held():
            ids = self._scratch.spawn_many(frames, xy, frame=frame, **properties)
            try:
                self._scratch.draw(self)
            finally:
                self._scratch.remove(ids)

    def to_image(self) -> Image:
        """A copy of the pixels as they are now."""
        return Image._adopt(self.to_array().view(np.uint32).reshape(self.height, self.width))

    @property
    def _frame(self) -> Frame:
        """A canvas is blitted from a copy, so it may be blitted onto itself."""
        return self.to_image()._frame

    def save(
        self, path: File, format: str | None = None, *, background: Colour | None = None
    ) -> None:
        """Write an image file, as `Image.save` does."""
        self.to_image().save(path, format, background=background)

    def _repr_png_(self) -> bytes | None:
        return self.to_image()._repr_png_()

    def __reduce__(self) -> tuple[Any, ...]:
        settings = self.order, self._threads_asked, self.clip, self.camera
        return reduced(self, Canvas._load, self.pixels.copy(), *settings)

    def _load(
        self, channels: Any, order: Order, threads: int | None, clip: Any, camera: Any
    ) -> None:
        self._take(channels.copy(), order, threads)
        self.clip, self.camera = clip, camera

    def __repr__(self) -> str:
        return f"<Canvas {self.width}x{self.height}, {self.order}>"


def _let_go(target: Any) -> None:
    """Interpreted, kernels keep a view of their last target, which would keep its owner locked."""
    if target is not None and BACKEND == "python":
        target.pixels.release()


def _channels(view: memoryview) -> NDArray[np.uint8]:
    array = np.asarray(view)
    if array.ndim == 2 and array.dtype.kind in "iu" and array.itemsize == 4:
        return array[..., None].view(np.uint8)
    if array.ndim != 3 or array.shape[2] != 4 or array.dtype != np.uint8:
        raise ValueError(
            "buffer must be (height, width, 4) bytes or (height, width) 32-bit pixels, or come "
            f"with size=; got {array.shape} of {array.dtype}"
        )
    return array


def _rows(view: memoryview, size: tuple[int, int], stride: int | None) -> NDArray[np.uint8]:
    width, height = arguments.size(*arguments.pair("size", size))
    step = (
        4 * width
        if stride is None
        else arguments.whole("stride", stride, 4 * width, 1 << 40, False)
    )
    needed = step * (height - 1) + 4 * width if height else 0
    if not view.c_contiguous or view.nbytes < needed:
        raise ValueError(f"{width}x{height} needs {needed} contiguous bytes, got {view.nbytes}")
    return as_strided(np.frombuffer(view, np.uint8), (height, width, 4), (step, 4, 1))
