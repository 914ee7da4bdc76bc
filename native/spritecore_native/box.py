"""`Box`. It lives beside the kernels because compiled methods return it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Self

from . import arguments, c, records
from .signatures import OfInit


class Box(arguments.CheckedBox):
    """A half-open rectangle of whole pixels, which unpacks to x, y, width and height.

    It equals the tuple of those four. x and y are floored. `data` is any value of yours, such as an
    attack's damage. It follows the box through flips and moves, and plays no part in equality.
    """

    __slots__ = ()
    __signature__ = OfInit()
    __match_args__ = ("x", "y", "width", "height")

    def __init__(self, x: Any, y: Any, width: Any, height: Any, data: Any = None) -> None:
        """A box with its top-left corner at (x, y)."""
        left: c.i64 = arguments.pixel("x", x)
        top: c.i64 = arguments.pixel("y", y)
        right: c.i64 = left + arguments.length("width", width, 2 * arguments.REACH)
        bottom: c.i64 = top + arguments.length("height", height, 2 * arguments.REACH)
        self._edges, self._data = records.Edges(left, top, right, bottom), data

    @classmethod
    def from_edges(cls, left: Any, top: Any, right: Any, bottom: Any, data: Any = None) -> Self:
        """The box that runs up to, and not including, `right` and `bottom`."""
        return cls(left, top, right - left, bottom - top, data)

    @property
    def x(self) -> int:
        return self._edges.left

    @property
    def y(self) -> int:
        return self._edges.top

    @property
    def width(self) -> int:
        return self._edges.right - self._edges.left

    @property
    def height(self) -> int:
        return self._edges.bottom - self._edges.top

    @property
    def left(self) -> int:
        return self._edges.left

    @property
    def top(self) -> int:
        return self._edges.top

    @property
    def right(self) -> int:
        """The first column past the box."""
        return self._edges.right

    @property
    def bottom(self) -> int:
        """The first row past the box."""
        return self._edges.bottom

    @property
    def data(self) -> Any:
        return self._data

    @property
    def is_empty(self) -> bool:
        return records.is_empty(self._edges)

    def hit(self, x: Any, y: Any) -> bool:
        """Whether the point is inside."""
        column: c.i64 = arguments.pixel("x", x)
        row: c.i64 = arguments.pixel("y", y)
        own: records.Edges = self._edges
        return own.left <= column < own.right and own.top <= row < own.bottom

    def overlaps(self, other: Any, /) -> bool:
        """Whether the boxes share a pixel. Touching is not overlapping."""
        return not records.is_empty(records.common(self._edges, edges_of(other)))

    def contains(self, other: Any, /) -> bool:
        """Whether the other box has no pixel outside this one."""
        own: records.Edges = self._edges
        box: records.Edges = edges_of(other)
        return records.is_empty(box) or (
            min(box.left - own.left, box.top - own.top) >= 0
            and min(own.right - box.right, own.bottom - box.bottom) >= 0
        )

    def intersection(self, other: Any, /) -> Box | None:
        """The pixels in both boxes. None if there are none."""
        shared: records.Edges = records.common(self._edges, edges_of(other))
        return None if records.is_empty(shared) else made(shared, None)

    def union(self, other: Any, /) -> Box:
        """The smallest box that holds every pixel of both."""
        own: records.Edges = self._edges
        box: records.Edges = edges_of(other)
        if records.is_empty(box) or records.is_empty(own):
            return self if records.is_empty(box) else as_box("other", other)
        left: c.i64 = min(own.left, box.left)
        top: c.i64 = min(own.top, box.top)
        right: c.i64 = max(own.right, box.right)
        return made(records.Edges(left, top, right, max(own.bottom, box.bottom)), None)

    def moved(self, dx: Any, dy: Any) -> Box:
        """The same size and data, in another place."""
        own: records.Edges = self._edges
        x: c.f64 = own.left + arguments.finite("dx", dx)
        y: c.f64 = own.top + arguments.finite("dy", dy)
        if max(c.fabs(x), c.fabs(y)) > arguments.REACH:
            arguments.edges("box", (x, y, 0, 0))
        return made(records.moved(own, c.floor(x) - own.left, c.floor(y) - own.top), self._data)

    def __len__(self) -> int:
        return 4

    def __iter__(self) -> Iterator[int]:
        return iter(fields_of(self))

    def __getitem__(self, index: Any) -> Any:
        return fields_of(self)[index]

    def __eq__(self, other: object) -> bool:
        return fields_of(self) == other

    def __lt__(self, other: Any) -> bool:
        return fields_of(self) < tuple(other)

    def __hash__(self) -> int:
        return hash(fields_of(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return trusted_box, (self.x, self.y, self.right, self.bottom, self._data)

    def __repr__(self) -> str:
        data = "" if self._data is None else f", data={self._data!r}"
        return f"Box({self.x}, {self.y}, {self.width}, {self.height}{data})"


BoxLike = Box | tuple[float, float, int, int]


def fields_of(box: Box) -> tuple[Any, ...]:
    own: records.Edges = box._edges
    return own.left, own.top, own.right - own.left, own.bottom - own.top


def edges_of(other: Any) -> records.Edges:
    if isinstance(other, Box):
        box: Box = other
        return box._edges
    return arguments.edges("other", other)


def made(edges: records.Edges, data: Any) -> Box:
    box: Box = Box.__new__(Box)
    box._edges, box._data = edges, data
    return box


def as_box(name: str, value: Any) -> Box:
    """Check an argument that is a `Box`, or any four numbers in the same order."""
    return value if isinstance(value, Box) else made(arguments.edges(name, value), None)


def trusted_box(left: c.i64, top: c.i64, right: c.i64, bottom: c.i64, data: Any = None) -> Box:
    """A box from edges that a kernel worked out, and that need no checks."""
    return made(records.Edges(left, top, right, bottom), data)
