"""What scripts tell the code that owns them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from spritecore_native import hud_records as hud

from .program import Source

Kind = Literal["sound", "finish", "delete"]
_KINDS: dict[int, Kind] = {
    hud.SOUND_EVENT: "sound",
    hud.FINISH_EVENT: "finish",
    hud.DELETE_EVENT: "delete",
}


class Event(NamedTuple):
    time: int
    id: int
    kind: Kind
    sound: str | int | None = None
    """The name or number, as the script wrote it."""


class Events(Sequence[Event]):
    """Events in the order they happened. The arrays serve a large HUD without an object each."""

    def __init__(self, rows: NDArray[np.int64], sources: Sequence[Source]) -> None:
        self._rows, self._sources = rows, sources

    @property
    def finished(self) -> NDArray[np.int64]:
        """The ids of the elements that reached End."""
        return self._column(hud.FINISH_EVENT, 1)

    @property
    def deleted(self) -> NDArray[np.int64]:
        """The ids of the elements that were freed."""
        return self._column(hud.DELETE_EVENT, 1)

    @property
    def sounds(self) -> list[str | int]:
        """The name or number of each sound played."""
        return [self._sound(place) for place in self._column(hud.SOUND_EVENT, 3).tolist()]

    def _column(self, kind: int, column: int) -> NDArray[np.int64]:
        return self._rows[:, column].compress(self._rows[:, 2] == kind)

    def _sound(self, place: int) -> Any:
        return self._sources[place].command.args[0]

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> Events: ...
    def __getitem__(self, index: int | slice) -> Event | Events:
        if isinstance(index, slice):
            return Events(self._rows[index], self._sources)
        time, id, kind, place = self._rows[index].tolist()
        return Event(
            time, id, _KINDS[kind], self._sound(place) if kind == hud.SOUND_EVENT else None
        )

    def __len__(self) -> int:
        return len(self._rows)

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Sequence) else NotImplemented

    def __repr__(self) -> str:
        return repr(list(self))
