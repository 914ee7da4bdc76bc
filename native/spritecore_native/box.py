"""`Box`. It lives beside the kernels because compiled methods return it."""

from __future__ import annotations

from typing import Any, Self

from . import arguments


class Box(tuple[int, int, int, int]):
    """A half-open rectangle of whole pixels, which unpacks to x, y, width and height.

    x and y are floored. `data` is any value of yours, such as an attack's damage. It follows the
    box through flips and moves, and plays no part in equality.
    """

    __module__ = "spritecore"
    __match_args__ = ("x", "y", "width", "height")
    data: Any = None

    def __new__(cls, x: float, y: float, width: int, height: int, data: Any = None) -> Self:
        box = super().__new__(cls, arguments.box_fields("box", (x, y, width, height)))
        if data is not None:
            box.__dict__["data"] = data
        return box

    @classmethod
    def from_edges(cls, left: int, top: int, right: int, bottom: int, data: Any = None) -> Self:
        """The box that runs up to, and not including, `right` and `bottom`."""
        return cls(left, top, right - left, bottom - top, data)

    @property
    def x(self) -> int:
        return self[0]

    @property
    def y(self) -> int:
        return self[1]

    @property
    def width(self) -> int:
        return self[2]

    @property
    def height(self) -> int:
        return self[3]

    left, top = x, y

    @property
    def right(self) -> int:
        """The first column past the box."""
        return self[0] + self[2]

    @property
    def bottom(self) -> int:
        """The first row past the box."""
        return self[1] + self[3]

    @property
    def is_empty(self) -> bool:
        return not (self[2] and self[3])

    def hit(self, x: float, y: float) -> bool:
        """Whether the point is inside."""
        column, row = arguments.pixel("x", x), arguments.pixel("y", y)
        return self.x <= column < self.right and self.y <= row < self.bottom

    def overlaps(self, other: BoxLike) -> bool:
        """Whether the boxes share a pixel. Touching is not overlapping."""
        return self.intersection(other) is not None

    def contains(self, other: BoxLike) -> bool:
        """Whether the other box has no pixel outside this one."""
        box = as_box("other", other)
        return box.is_empty or self.intersection(box) == box

    def intersection(self, other: BoxLike) -> Box | None:
        """The pixels in both boxes. None if there are none."""
        box = as_box("other", other)
        left, top = max(self.x, box.x), max(self.y, box.y)
        right, bottom = min(self.right, box.right), min(self.bottom, box.bottom)
        return trusted_box(left, top, right, bottom) if left < right and top < bottom else None

    def union(self, other: BoxLike) -> Box:
        """The smallest box that holds every pixel of both."""
        box = as_box("other", other)
        if box.is_empty or self.is_empty:
            return self if box.is_empty else box
        left, top = min(self.x, box.x), min(self.y, box.y)
        return Box.from_edges(left, top, max(self.right, box.right), max(self.bottom, box.bottom))

    def moved(self, dx: float, dy: float) -> Box:
        x, y = self.x + arguments.finite("dx", dx), self.y + arguments.finite("dy", dy)
        return Box(x, y, self.width, self.height, self.data)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Box cannot be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        return trusted_box, (self.x, self.y, self.right, self.bottom, self.data)

    def __repr__(self) -> str:
        data = "" if self.data is None else f", data={self.data!r}"
        return f"Box({self.x}, {self.y}, {self.width}, {self.height}{data})"


BoxLike = Box | tuple[float, float, int, int]


def as_box(name: str, value: Any) -> Box:
    """Check an argument that is a `Box`, or any four numbers in the same order."""
    return (
        value if isinstance(value, Box) else tuple.__new__(Box, arguments.box_fields(name, value))
    )


def trusted_box(left: int, top: int, right: int, bottom: int, data: Any = None) -> Box:
    """A box from edges that a kernel worked out, and that need no checks."""
    box = tuple.__new__(Box, (left, top, right - left, bottom - top))
    if data is not None:
        box.__dict__["data"] = data
    return box
