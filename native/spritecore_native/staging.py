"""A Director sprite's place: registration point, stretch, flip, rotation and skew or a quad."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from . import arguments, c, limits, records

Quad = Sequence[tuple[float, float]]

REACH = limits.COORDINATE // 2
"""Of a `loc`, and of a sprite's corner from there: their sum is a position in the core."""


class Rect(NamedTuple):
    """Right and bottom are excluded."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top


def coordinate(name: Any, value: Any) -> c.i64:
    return c.floor(arguments.number(name, value, -arguments.REACH / 2, arguments.REACH / 2, True))


def size_of(state: c.Table) -> tuple[Any, Any]:
    """Before any rotation, skew or quad."""
    if state["stretch"]:
        return state["size"]  # type: ignore[no-any-return]
    return (0, 0) if state["member"] is None else state["member"]._size


def anchor_of(point: c.i64, natural: c.i64, drawn: c.i64, is_flipped: c.flag) -> c.i64:
    """A registration point, stretched with halves rounded away from zero."""
    twice: c.i64 = 2 * max(point, -point) * drawn + natural
    distance: c.i64 = c.quotient(twice, 2 * natural) if natural else 0
    anchor: c.i64 = distance if point >= 0 else -distance
    return drawn - anchor if is_flipped else anchor


def local_edges(state: c.Table) -> records.Edges:
    """The stretched and flipped box, relative to `loc`."""
    width: c.i64
    height: c.i64
    member = state["member"]
    width, height = size_of(state)
    if member is None:
        return records.Edges(0, 0, width, height)
    point, natural = member._reg_point, member._size
    x: c.i64 = anchor_of(point[0], natural[0], width, state["flip_h"])
    y: c.i64 = anchor_of(point[1], natural[1], height, state["flip_v"])
    return records.Edges(-x, -y, width - x, height - y)


def as_rect(box: records.Edges) -> Any:
    return tuple.__new__(Rect, (box.left, box.top, box.right, box.bottom))


def local_rect(state: c.Table) -> Any:
    return as_rect(local_edges(state))


def upright_rect(state: c.Table) -> Any:
    """The box on the stage, as it would be with no rotation, skew or quad."""
    return as_rect(records.moved(local_edges(state), state["loc_h"], state["loc_v"]))


def is_upright(state: c.Table) -> c.flag:
    return not (state["rotation"] or state["skew"] or state["quad"])


def _direction(degrees: Any) -> tuple[float, float]:
    """Cosine and sine. Rounding makes them exact at right angles."""
    angle = math.radians(degrees % 360)
    return (math.cos(angle) + 8) - 8, (math.sin(angle) + 8) - 8


def local_quad(state: c.Table) -> Any:
    """The four corners, relative to `loc`."""
    if state["quad"]:
        return state["quad"]
    left, top, right, bottom = local_rect(state)
    cos, sin = _direction(state["rotation"])
    lean_cos, lean_sin = _direction(state["rotation"] % 360 + state["skew"] % 360)
    corners = (left, top), (right, top), (right, bottom), (left, bottom)
    return [(x * cos - y * lean_sin, x * sin + y * lean_cos) for x, y in corners]


def quad_of(state: c.Table) -> Any:
    return tuple((x + state["loc_h"], y + state["loc_v"]) for x, y in local_quad(state))


def rect_of(state: c.Table) -> Any:
    """The box round the quad. An edge within a millionth of a whole pixel counts as on it."""
    if is_upright(state):
        return upright_rect(state)
    across, down = zip(*local_quad(state), strict=True)
    x, y = state["loc_h"], state["loc_v"]
    return Rect(
        x + math.floor(min(across) + 1e-6),
        y + math.floor(min(down) + 1e-6),
        x + math.ceil(max(across) - 1e-6),
        y + math.ceil(max(down) - 1e-6),
    )


def pose(actor: Any, frame: Any, state: c.Table) -> tuple[Any, Any]:
    """Make an actor show a frame in a sprite's shape. Returns the way from `loc` to its position.

    That is the first corner's pixel, whatever the frame, which must flip in place.
    """
    left: c.i64
    top: c.i64
    actor.frame, actor.flip_x, actor.flip_y = frame, state["flip_h"], state["flip_v"]
    if is_upright(state) and size_of(state) == frame._image.size:
        box: records.Edges = local_edges(state)
        left, top, actor.quad = box.left, box.top, None
    else:
        corners = local_quad(state)
        left, top = math.floor(corners[0][0]), math.floor(corners[0][1])
        actor.quad = [(x - left, y - top) for x, y in corners]
    reach: c.i64 = REACH
    return max(-reach, min(left, reach)), max(-reach, min(top, reach))
