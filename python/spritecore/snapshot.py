"""`Snapshot`: a world at one moment, to go back to."""

from __future__ import annotations

import copy
from typing import Any
from weakref import WeakKeyDictionary

from spritecore_native.actors import Actors


class Snapshot:
    """Made by `World.snapshot`. Immutable: it copies the actors and only refers to their art."""

    def __init__(self, table: Actors, extras: Any) -> None:
        self._library, *self._rows = table.__getstate__()
        self._extras = extras
        # A world adds to its library, so no two worlds may share one.
        self._libraries = WeakKeyDictionary({table: self._library})

    def _load_into(self, table: Actors) -> None:
        if table not in self._libraries:
            self._libraries[table] = copy.copy(self._library)
        table.__setstate__((self._libraries[table], *self._rows))

    def __getstate__(self) -> tuple[Any, ...]:
        return self._library, self._rows, self._extras

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._library, self._rows, self._extras = state
        self._libraries = WeakKeyDictionary()

    def __repr__(self) -> str:
        count, dead, *_ = self._rows[-1]
        return f"<Snapshot of {count - dead} actors>"
