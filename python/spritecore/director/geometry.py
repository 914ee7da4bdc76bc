"""The geometry pipeline: registration point, stretch, flip, then rotation and skew or a quad."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from spritecore_native import limits
from spritecore_native.actor import Actor

from ..frame import Frame

State = dict[str, Any]
"""The values of a channel that the Score can set. `properties.EMPTY` lists them."""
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


def size_of(state: State) -> tuple[int, int]:
    """Before any rotation, skew or quad."""
    member = state["member"]
    size: tuple[int, int] = state["size"] if state["stretch"] else member.size if member else (0, 0)
    return size


def _anchor(point: int, natural: int, drawn: int, is_flipped: bool) -> int:
    """A registration point, stretched with halves rounded away from zero."""
    distance = (2 * abs(point) * drawn + natural) // (2 * natural) if natural else 0
    anchor = distance if point >= 0 else -distance
    return drawn - anchor if is_flipped else anchor


def local_rect(state: State) -> Rect:
    """The stretched and flipped box, relative to `loc`."""
    member = state["member"]
    width, height = size_of(state)
    if member is None:
        return Rect(0, 0, width, height)
    x = _anchor(member.reg_point[0], member.width, width, state["flip_h"])
    y = _anchor(member.reg_point[1], member.height, height, state["flip_v"])
    return Rect(-x, -y, width - x, height - y)


def upright_rect(state: State) -> Rect:
    """The box on the stage, as it would be with no rotation, skew or quad."""
    left, top, right, bottom = local_rect(state)
    x, y = state["loc_h"], state["loc_v"]
    return Rect(left + x, top + y, right + x, bottom + y)


def is_upright(state: State) -> bool:
    return not (state["rotation"] or state["skew"] or state["quad"])


def _direction(degrees: float) -> tuple[float, float]:
    """Cosine and sine. Rounding makes them exact at right angles."""
    angle = math.radians(degrees % 360)
    return (math.cos(angle) + 8) - 8, (math.sin(angle) + 8) - 8


def local_quad(state: State) -> Quad:
    """The four corners, relative to `loc`."""
    if state["quad"]:
        written: Quad = state["quad"]
        return written
    left, top, right, bottom = local_rect(state)
    cos, sin = _direction(state["rotation"])
    lean_cos, lean_sin = _direction(state["rotation"] % 360 + state["skew"] % 360)
    corners = (left, top), (right, top), (right, bottom), (left, bottom)
    return [(x * cos - y * lean_sin, x * sin + y * lean_cos) for x, y in corners]


def quad_of(state: State) -> Quad:
    return tuple((x + state["loc_h"], y + state["loc_v"]) for x, y in local_quad(state))


def rect_of(state: State) -> Rect:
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


def pose(actor: Actor, frame: Frame, state: State) -> tuple[int, int]:
    """Make an actor show a frame in a sprite's shape. Returns the way from `loc` to its position.

    That is the first corner's pixel, whatever the frame, which must flip in place.
    """
    actor.frame, actor.flip_x, actor.flip_y = frame, state["flip_h"], state["flip_v"]
    if is_upright(state) and size_of(state) == frame.image.size:
        left, top, _, _ = local_rect(state)
        actor.quad = None
    else:
        corners = local_quad(state)
        left, top = math.floor(corners[0][0]), math.floor(corners[0][1])
        actor.quad = [(x - left, y - top) for x, y in corners]
    return max(-REACH, min(left, REACH)), max(-REACH, min(top, REACH))
