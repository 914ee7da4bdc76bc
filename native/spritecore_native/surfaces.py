"""The pixels of pygame's surfaces. Whoever has a surface has imported pygame, so we never do."""

from __future__ import annotations

import sys
from typing import Any

from . import arguments, c, transfers

PYGAME: Any = None
SURFACE: Any = ()
# Surface's own methods, so that no subclass can misstate where the pixels lie.
GET_SIZE: Any = None
GET_PITCH: Any = None
GET_SHIFTS: Any = None
GET_KEY: Any = None
GET_ADDRESS: Any = None
MUST_LOCK: Any = None


def checked_size(surface: Any) -> tuple[Any, Any]:
    global PYGAME, SURFACE, GET_SIZE, GET_PITCH, GET_SHIFTS, GET_KEY, GET_ADDRESS, MUST_LOCK
    if PYGAME is None and hasattr(module := sys.modules.get("pygame"), "Surface"):
        SURFACE = module.Surface  # type: ignore[union-attr]
        GET_SIZE, GET_PITCH, GET_SHIFTS = SURFACE.get_size, SURFACE.get_pitch, SURFACE.get_shifts
        GET_KEY, MUST_LOCK = SURFACE.get_colorkey, SURFACE.mustlock
        GET_ADDRESS = SURFACE._pixels_address.__get__
        PYGAME = module
    if not isinstance(surface, SURFACE):
        raise TypeError(f"surface must be a pygame.Surface, got {surface!r}")
    width, height = size = GET_SIZE(surface)
    arguments.check_size(width, height)
    return size  # type: ignore[no-any-return]


class View:
    """32-bit pixels, which stay where they are for as long as the view lives."""

    owner: Any
    pixels: c.Pixels
    width: c.i64
    height: c.i64
    pitch: c.i64
    is_bgr: c.flag
    has_alpha: c.flag
    key: c.u32
    """Without alpha, the colour that is clear. It is past 24 bits if none is."""

    def convert(self) -> None:
        """Take a copy in RGBA, which is then the `owner`."""
        copy = c.new_bytes(4 * self.width * self.height)
        pixels: c.Pixels = c.pixels_of(copy)
        job = transfers.conversion(self.pixels, self.pitch, self.is_bgr, self.has_alpha, self.key)
        job.perform(pixels, self.width, self.height, self.width)
        self.owner, self.pixels, self.pitch = copy, pixels, self.width
        self.is_bgr, self.has_alpha = False, True


def view_of(surface: Any) -> View:
    """The surface's own memory if it has one of the usual layouts, and SDL's conversion if not."""
    red: c.i64
    green: c.i64
    blue: c.i64
    alpha: c.i64
    view: View = View.__new__(View)
    view.width, view.height = checked_size(surface)
    red, green, blue, alpha = GET_SHIFTS(surface)
    key = GET_KEY(surface)
    view.has_alpha, view.is_bgr = alpha == 24, red == 16
    stride: c.i64 = GET_PITCH(surface)
    is_usual: c.flag = green == 8 and red ^ blue == 16 and red * blue == 0 and stride & 3 == 0
    if not is_usual or (key is not None if view.has_alpha else SURFACE.get_bytesize(surface) != 4):
        # This gives the colour key an alpha of 0. `pygame.image.tobytes` would drop a keyed
        # surface's alpha, and darken one of 16 bits.
        surface = SURFACE.convert(surface, PYGAME.image.frombytes(bytes(4), (1, 1), "RGBA"))
        view.has_alpha, view.is_bgr, key, stride = True, False, None, GET_PITCH(surface)
    view.key = 1 << 24 if key is None else arguments.colour("key", key) & 0xFFFFFF
    view.owner, view.pitch = surface, stride >> 2
    if not view.width or not view.height:
        view.pixels = c.pixels_of(b"")
        return view
    # A lock takes longer than a small sprite's pixels. Only a large one is read without the GIL.
    if view.width * view.height >= 1 << 15 or MUST_LOCK(surface):
        view.owner = memoryview(SURFACE.get_view(surface, "2"))
    count: c.i64 = (view.height - 1) * view.pitch + view.width
    view.pixels = c.pixels_from(GET_ADDRESS(surface), count)
    return view
