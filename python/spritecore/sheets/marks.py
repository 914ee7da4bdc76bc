"""What an artist marks on a sheet: tags, which become animations, and slices."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from spritecore_native import limits
from spritecore_native.box import Box
from spritecore_native.errors import LimitError

from .._json import Node
from ..animation import Animation, Mode
from .sheet import Sheet

DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")


def read_box(node: Node, data: object = None) -> Box:
    return Box(node["x"].whole(), node["y"].whole(), node["w"].whole(0), node["h"].whole(0), data)


class Slice:
    """A named box, with perhaps a pivot. Each key holds from its frame until the next key."""

    def __init__(self, node: Node) -> None:
        self.name = node["name"].text()
        data = node["data"].text() if "data" in node else None
        self._starts: list[int] = []
        self._boxes: list[Box] = []
        self._pivot_starts: list[int] = []
        self._pivots: list[tuple[int, int]] = []
        for key in sorted(node["keys"].items(), key=lambda key: key["frame"].whole()):
            box = read_box(key["bounds"], data)
            self._starts.append(key["frame"].whole())
            self._boxes.append(box)
            if "pivot" in key:
                pivot = key["pivot"]
                self._pivot_starts.append(self._starts[-1])
                self._pivots.append((box.x + pivot["x"].whole(), box.y + pivot["y"].whole()))

    @property
    def has_pivot(self) -> bool:
        return bool(self._pivots)

    def box_at(self, frame: int) -> Box | None:
        """None before the first key, and under a key of no size, which is how a slice is hidden."""
        index = bisect_right(self._starts, frame) - 1
        return None if index < 0 or self._boxes[index].is_empty else self._boxes[index]

    def pivot_at(self, frame: int) -> tuple[int, int]:
        """Every frame has one, so that neither the position nor a hotspot's index jumps."""
        return self._pivots[max(bisect_right(self._pivot_starts, frame) - 1, 0)]


def read_animations(root: Node, sheet: Sheet) -> dict[str, Animation]:
    animations: dict[str, Animation] = {}
    uses: Counter[str] = Counter()
    steps = 0
    for name, node, order, mode in _sequences(root, sheet):
        if (steps := steps + len(order)) > limits.FRAMES:
            raise _too_long(node)
        unique = name
        while unique in animations:
            uses[name] += 1
            unique = f"{name} ({uses[name] + 1})"
        with node.blamed():
            animations[unique] = sheet.animation(order, mode)
    return animations


def _sequences(root: Node, sheet: Sheet) -> Iterator[tuple[str, Node, list[int], Mode]]:
    for tag in root.get("meta", {}).get("frameTags", []).items():
        yield tag["name"].text(), tag, *_order_of(tag, len(sheet))
    for name, node in root.get("animations", {}).members():
        for item in node.items():
            if item.text() not in sheet:
                raise item.unlike("the name of a frame")
        yield name, node, [sheet._index(frame) for frame in node.value], "loop"


def _order_of(tag: Node, count: int) -> tuple[list[int], Mode]:
    first, last = tag["from"].whole(0), tag["to"].whole(0)
    if not first <= last < count:
        raise tag.error(f"runs from frame {first} to {last}, but the sheet has 0 to {count - 1}")
    direction = tag.get("direction", "forward").text().strip().lower()
    if direction not in DIRECTIONS:
        raise tag["direction"].unlike(f"one of {', '.join(DIRECTIONS)}")
    order = list(range(first, last + 1))[:: -1 if direction.endswith("reverse") else 1]
    bounces = direction.startswith("pingpong")
    repeat = tag.get("repeat", 0)
    if isinstance(repeat.value, str):
        with repeat.blamed():
            repeat.value = int(repeat.value)
    if not (passes := repeat.whole(0)):
        return order, "pingpong" if bounces else "loop"
    if passes * len(order) > limits.FRAMES:
        raise _too_long(tag)
    if not bounces:
        return order * passes, "once"
    # Each way counts as a pass, and the frame at a turn is shown once.
    cycle = order + order[-2:0:-1]
    return (cycle * passes)[: passes * (len(order) - 1) + 1], "once"


def _too_long(node: Node) -> LimitError:
    return LimitError(f"{node.place}: the animations are past the limit of {limits.FRAMES:,} steps")
