"""What writing each property of a sprite changes. A writer checks its value and alters nothing."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np

from spritecore_native import arguments, limits, staging
from spritecore_native.channels import write_axis, write_loc
from spritecore_native.staging import REACH, Quad, Rect, coordinate, rect_of

from . import colours
from .inks import Ink, as_ink
from .members import CastMember

if TYPE_CHECKING:
    from .stage import Stage

State = dict[str, Any]
"""The values of a channel that the Score can set."""
Writer = Callable[["Stage", State, str, Any], State]

EMPTY: State = {
    "member": None,
    "loc_h": 0,
    "loc_v": 0,
    "size": None,
    "stretch": False,
    "flip_h": False,
    "flip_v": False,
    "rotation": 0.0,
    "skew": 0.0,
    "quad": None,  # Relative to loc.
    "ink": Ink.COPY,
    "blend": 100,
    "blend_level": 255,
    "color": colours.BLACK,
    "fore_color": None,  # The index, if the colour was given as one.
    "bg_color": colours.WHITE,
    "back_color": None,
    "trails": False,
    "moveable_sprite": False,
    "editable": False,
}
"""The state of a channel with no sprite."""


def _length(name: str, value: Any) -> int:
    return math.floor(arguments.number(name, value, 0, limits.DIRECTOR_SIZE, True))


def _plain(check: Callable[[str, Any], Any]) -> Writer:
    return lambda stage, state, name, value: {name: check(name, value)}


def _member(stage: Stage, state: State, name: str, value: Any) -> State:
    if value is None or isinstance(value, CastMember):
        return {"member": value}
    return {"member": None if isinstance(value, Integral) and not value else stage.member(value)}


def _member_num(stage: Stage, state: State, name: str, value: Any) -> State:
    """A number in the cast of the present member, or in the first if there is none."""
    number = arguments.whole(name, value, 0, limits.DIRECTOR_MEMBERS, False)
    cast = getattr(state["member"], "cast_lib", None)
    cast = stage.cast if cast is None else cast
    return {"member": cast._members.get(number) or cast[number] if number else None}


def _cast_lib_num(stage: Stage, state: State, name: str, value: Any) -> State:
    if not getattr(state["member"], "number", 0):
        raise ValueError("cast_lib_num needs a member that is in a cast; set member instead")
    return {"member": stage.cast_lib(value)[state["member"].number]}


def _stretch(stage: Stage, state: State, name: str, value: Any) -> State:
    if arguments.truth(name, value):
        return {"stretch": True, "size": state["size"] or staging.size_of(state)}
    return {"stretch": False}


def _side(stage: Stage, state: State, name: str, value: Any) -> State:
    width, height = staging.size_of(state)
    length = _length(name, value)
    changes = {"stretch": True, "size": (length, height) if name == "width" else (width, length)}
    if not state["quad"]:
        return changes
    axis, edges = int(name == "height"), list(rect_of(state | {"loc_h": 0, "loc_v": 0}))
    start = round(edges[axis] * length / max(edges[axis + 2] - edges[axis], 1))
    return changes | {"quad": _spanning(state["quad"], axis, start, start + length)}


def _spanning(quad: Quad, axis: int, start: float, end: float) -> Quad:
    """A quad, stretched along one axis to run from `start` to `end`."""
    points = np.array(quad)
    low, high = points[:, axis].min(), points[:, axis].max()
    points[:, axis] = start + (end - start) * ((points[:, axis] - low) / (high - low or 1))
    return tuple(map(tuple, points.tolist()))


def _rect(stage: Stage, state: State, name: str, value: Any) -> State:
    if not isinstance(value, Collection) or len(value) != 4:
        raise ValueError(f"rect must be (left, top, right, bottom), got {value!r}")
    edges = [coordinate(name, edge) for edge in value]
    (left, right), (top, bottom) = sorted(edges[::2]), sorted(edges[1::2])
    size = (
        _length(f"the width of {name}", right - left),
        _length(f"the height of {name}", bottom - top),
    )
    changes: State = {"stretch": True, "size": size}
    local = staging.local_rect(state | changes)
    changes |= write_loc(stage, state, "loc", (left - local.left, top - local.top))
    if state["quad"]:
        quad = _spanning(state["quad"], 0, local.left, local.right)
        changes["quad"] = _spanning(quad, 1, local.top, local.bottom)
    return changes


def _edge(stage: Stage, state: State, name: str, value: Any) -> State:
    rect = rect_of(state) if state["quad"] else staging.upright_rect(state)
    return _rect(stage, state, "rect", rect._replace(**{name: coordinate(name, value)}))


def _quad(stage: Stage, state: State, name: str, value: Any) -> State:
    if value is None:
        return {"quad": None}
    corners = arguments.reals(name, value, -REACH, REACH, True)
    if corners.shape != (4, 2):
        raise ValueError(f"quad must be four points, got {value!r}")
    points = corners.tolist()
    for side, values in zip(("width", "height"), zip(*points, strict=True), strict=True):
        _length(f"the {side} of quad", max(values) - min(values))
    return {"quad": tuple((x - state["loc_h"], y - state["loc_v"]) for x, y in points)}


def _blend(stage: Stage, state: State, name: str, value: Any) -> State:
    """One opacity on two scales. Drawing uses the percent."""
    full = 100 if name == "blend" else 255
    amount = int(arguments.number(name, value, 0, full, False) + 0.5)
    return {
        "blend": (amount * 100 + full // 2) // full,
        "blend_level": (amount * 255 + full // 2) // full,
    }


def _colour(rgb_name: str, index_name: str) -> Writer:
    def write(stage: Stage, state: State, name: str, value: Any) -> State:
        rgb, index = colours.both_forms(name, value, stage.palette)
        return {rgb_name: rgb, index_name: index}

    return write


# In the order in which a Score applies them, since some depend on those before.
WRITERS: dict[str, Writer] = {
    "member": _member,
    "member_num": _member_num,
    "cast_lib_num": _cast_lib_num,
    **dict.fromkeys(["flip_h", "flip_v"], _plain(arguments.truth)),
    "loc": write_loc,
    **dict.fromkeys(["loc_h", "loc_v"], write_axis),
    **dict.fromkeys(["width", "height"], _side),
    "rect": _rect,
    **dict.fromkeys(Rect._fields, _edge),
    "stretch": _stretch,
    **dict.fromkeys(["rotation", "skew"], _plain(arguments.finite)),
    "quad": _quad,
    "ink": _plain(lambda name, value: as_ink(value)),
    **dict.fromkeys(["blend", "blend_level"], _blend),
    **dict.fromkeys(["color", "fore_color"], _colour("color", "fore_color")),
    **dict.fromkeys(["bg_color", "back_color"], _colour("bg_color", "back_color")),
    **dict.fromkeys(["trails", "moveable_sprite", "editable"], _plain(arguments.truth)),
}
