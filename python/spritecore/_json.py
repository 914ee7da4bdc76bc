"""Reading JSON so that every complaint names the file and the place."""

from __future__ import annotations

import json
import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from spritecore_native import limits
from spritecore_native.errors import FormatError, LimitError

from ._files import PathLike, read_bytes

FARTHEST = 2 * limits.OFFSET + limits.IMAGE_SIDE
"""Of a length or a place in a drawing: a box may reach the limit on both sides of the pivot."""


class _Repeating(dict[str, Any]):
    """An object that has one name twice, as exporters do write. It remembers every member."""

    members: list[tuple[str, Any]]


def _object_of(members: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(plain := dict(members)) == len(members):
        return plain
    repeating = _Repeating(plain)
    repeating.members = members
    return repeating


class Node:
    """A value, and where in which file it is."""

    __slots__ = ("_key", "_parent", "value")

    def __init__(self, value: Any, key: str | int, parent: Node | None = None) -> None:
        self.value, self._key, self._parent = value, key, parent

    @classmethod
    def parse(cls, data: bytes, file: str) -> Node:
        try:
            return cls(json.loads(data, object_pairs_hook=_object_of), file)
        except (ValueError, RecursionError) as error:
            raise FormatError(f"{file}: not JSON: {error}") from None

    @classmethod
    def read(cls, path: PathLike) -> Node:
        return cls.parse(read_bytes(path, limits.INDEX_BYTES), str(path))

    @property
    def place(self) -> str:
        if self._parent is None:
            return str(self._key)
        if self._parent._parent is None:
            return f"{self._parent.place}: {self._key}"
        is_word = isinstance(self._key, str) and self._key.isidentifier()
        return self._parent.place + (f".{self._key}" if is_word else f"[{self._key!r}]")

    def error(self, cause: str) -> FormatError:
        return FormatError(f"{self.place}: {cause}")

    def unlike(self, wanted: str) -> FormatError:
        return self.error(f"must be {wanted}, got {reprlib.repr(self.value)}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Report against this place what a constructor refuses."""
        try:
            yield
        except FormatError:
            raise
        except LimitError as error:
            raise LimitError(f"{self.place}: {error}") from None
        except ValueError as error:
            raise self.error(str(error)) from None

    def _object(self) -> dict[str, Any]:
        if not isinstance(self.value, dict):
            raise self.unlike("an object")
        return self.value

    def __contains__(self, key: str) -> bool:
        return self._object().get(key) is not None

    def __getitem__(self, key: str) -> Node:
        if (value := self._object().get(key)) is None:
            raise self.error(f'has no "{key}"')
        return Node(value, key, self)

    def get(self, key: str, default: Any) -> Node:
        value = self._object().get(key)
        return Node(default if value is None else value, key, self)

    def members(self) -> list[tuple[str, Node]]:
        members = getattr(self.value, "members", self._object().items())
        return [(key, Node(value, key, self)) for key, value in members]

    def items(self) -> list[Node]:
        if not isinstance(self.value, list):
            raise self.unlike("a list")
        return [Node(value, index, self) for index, value in enumerate(self.value)]

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.unlike("text")
        return self.value

    def flag(self) -> bool:
        if self.value not in (True, False):
            raise self.unlike("true or false")
        return bool(self.value)

    def number(self, low: float = -FARTHEST, high: float = FARTHEST) -> float:
        if type(self.value) not in (int, float) or not low <= self.value <= high:
            raise self.unlike(f"a number from {low:,} to {high:,}")
        return float(self.value)

    def whole(self, low: int = -FARTHEST, high: int = FARTHEST) -> int:
        if type(self.value) is int and low <= self.value <= high:
            return self.value
        if not self.number(low, high).is_integer():
            raise self.unlike("a whole number")
        return int(self.value)

    def wholes(self, count: int) -> tuple[Any, ...]:
        if len(items := self.items()) != count:
            raise self.unlike(f"{count} whole numbers")
        return tuple(item.whole() for item in items)
