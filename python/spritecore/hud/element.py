"""`Element`: one running script, and where it is drawn."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from spritecore_native import arguments, hud_layout, hud_records, limits
from spritecore_native.box import Box, trusted_box
from spritecore_native.hud_elements import Handle, Property

from ..image import Image
from .commands import Flag
from .program import Source
from .script import Script

if TYPE_CHECKING:
    from .screen import Hud

_PLACE = -limits.COORDINATE, limits.COORDINATE
_ANGLE = -1e15, 1e15


def _pair(first: Property, second: Property, doc: str) -> Any:
    def read(element: Element) -> tuple[Any, Any]:
        return first.__get__(element, None), second.__get__(element, None)

    def write(element: Element, value: Any) -> None:
        x, y = arguments.pair("the value", value)
        second.check_many([y], 1)
        first.__set__(element, x)
        second.__set__(element, y)

    return property(read, write, doc=doc)


def _box(x: int, y: int, width: int, height: int) -> Box:
    """Unchecked, since an element at the limit of coordinates reaches past it."""
    return trusted_box(x, y, x + width, y + height)


class Element(Handle):
    """A handle that `Hud.spawn` returns. Its properties are the game's own state.

    Setting `alpha` or `scale` acts like SetAlpha or SetScale. Setting a rotation or a stretch
    gives the element transform data, which is the TRANSFORM flag.
    """

    __slots__ = ()
    if TYPE_CHECKING:
        hud: Hud

    x = Property(hud_records.X, float, *_PLACE)
    y = Property(hud_records.Y, float, *_PLACE)
    depth = Property(hud_records.DEPTH, int, -128, 127)
    alpha = Property(hud_records.ALPHA, int, 0, 255)
    scale = Property(hud_records.SCALE, float, 1 / 65536, limits.SCALE)
    variable = Property(hud_records.VARIABLE, int, 0, 15)
    timer = Property(hud_records.TIMER, int)
    offset_x = Property(hud_records.OFFSET_X, int, -128, 127)
    offset_y = Property(hud_records.OFFSET_Y, int, -128, 127)
    rotation = Property(hud_records.ROTATION, float, *_ANGLE)
    rotation_x = Property(hud_records.ROTATION_X, float, *_ANGLE)
    rotation_y = Property(hud_records.ROTATION_Y, float, *_ANGLE)
    stretch_x = Property(hud_records.STRETCH_X, float, -limits.SCALE, limits.SCALE)
    stretch_y = Property(hud_records.STRETCH_Y, float, -limits.SCALE, limits.SCALE)
    pivot_x = Property(hud_records.PIVOT_X, int, -32768, 32767)
    pivot_y = Property(hud_records.PIVOT_Y, int, -32768, 32767)
    _flags = Property(hud_records.FLAGS, int, 0, 0xFFFF_FFFF)
    _tint = Property(hud_records.TINT, int, 0, 0xFFFFFF)

    xy = _pair(x, y, "The centre, before the offset.")
    offset = _pair(offset_x, offset_y, "In texels. It moves the whole element.")
    pivot = _pair(pivot_x, pivot_y, "The element turns about its centre minus this.")

    @property
    def flags(self) -> Flag:
        return Flag(self._flags)

    @flags.setter
    def flags(self, value: int) -> None:
        self._flags = value

    @property
    def tint(self) -> tuple[int, ...]:
        return tuple(self._tint.to_bytes(3, "little"))

    @tint.setter
    def tint(self, value: Sequence[int]) -> None:
        self._tint = arguments.colour("tint", value) & 0xFFFFFF

    @property
    def finished(self) -> bool:
        """Whether its script has reached End."""
        return Flag.FINISHED in self.flags

    @property
    def visible(self) -> bool:
        """Whether drawing it would cover any pixels."""
        return hud_layout.is_visible(self.hud, self.hud._slot(self.id))

    @property
    def image(self) -> str | int | None:
        """The name or raster address that the last image command gave."""
        key: str | int | None = self.hud._image_key(self._whole(hud_records.IMAGE))
        return key

    @property
    def texture(self) -> Image | None:
        """The pixels that `image` stands for."""
        return None if self.image is None else self.hud._texture_of(self.hud._slot(self.id)).image

    @property
    def size(self) -> tuple[int, int]:
        """Width and height as drawn, before any transform."""
        box = self.rect()
        return box.width, box.height

    def rect(self, *, console_edges: bool = False) -> Box:
        """The pixels that it covers, before any transform. See `Hud.draw` for `console_edges`."""
        trims = arguments.truth("console_edges", console_edges)
        return _box(*hud_layout.rectangle_of(self.hud, self.hud._slot(self.id), trims))

    @property
    def bounds(self) -> Box:
        """A box round all that it draws, with its transform and shadow but no battle camera."""
        return _box(*hud_layout.bounds_of(self.hud, self.hud._slot(self.id)))

    @property
    def texel_step(self) -> tuple[int, int]:
        """Texels in 1,024 pixels, across and down."""
        return hud_layout.steps_of(self.hud, self.hud._slot(self.id))

    @property
    def script(self) -> Script:
        """The script that it is in now, which RandomBranch changes."""
        return self.next.script

    @property
    def next(self) -> Source:
        """The command that will run next, with its script and line."""
        return self.hud._program.sources[self._whole(hud_records.NEXT)]

    def step(self) -> Source:
        """Skip the rest of any wait, run one command, and return it. No other element moves."""
        with self.hud._guard:
            source = self.next
            self.hud._step(self.hud._slot(self.id))
            return source

    def play(self, script: Script | str | int, *, start: bool = True) -> None:
        """Change scripts as the game does: position, depth, tint, alpha and most flags stay."""
        self.hud.play([self.id], script, start=start)

    def remove(self) -> None:
        """Free it now. Unlike Delete, this gives no event."""
        self.hud.remove([self.id])

    def _whole(self, column: int) -> int:
        return int(self.hud._wholes[column, self.hud._slot(self.id)])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Element):
            return NotImplemented
        return self.hud is other.hud and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __reduce__(self) -> tuple[Any, ...]:
        return Element, (self.hud, self.id)

    def __repr__(self) -> str:
        state = f"{self.script.name}, line {self.next.line}" if self.alive else "freed"
        return f"<Element {self.id}: {state}>"


PROPERTIES = {field.name: field for field in vars(Element).values() if isinstance(field, Property)}
