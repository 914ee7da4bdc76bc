"""`Contacts`: which pairs are new since the last frame."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spritecore_native import arguments, contacts


class ContactChanges(NamedTuple):
    """Three (n, 2) arrays of ids, each in the order that its pairs were given."""

    began: NDArray[np.int64]
    continuing: NDArray[np.int64]
    ended: NDArray[np.int64]


class Contacts:
    """Follows the result of one query from frame to frame, so that one punch lands once."""

    def __init__(self) -> None:
        self._pairs = np.zeros((0, 2), np.int64)

    @property
    def pairs(self) -> NDArray[np.int64]:
        """The pairs now in contact."""
        return self._pairs.copy()

    def update(self, pairs: ArrayLike) -> ContactChanges:
        """Take this frame's (n, 2) pairs. (a, b) and (b, a) are different contacts."""
        old = self._pairs
        new = arguments.rows_of("pairs", arguments.numbers("pairs", pairs, old.dtype), 2)
        old_verdicts, verdicts = contacts.compare(old, new)
        changes = ContactChanges(
            new.compress(verdicts == contacts.ALONE, axis=0),
            new.compress(verdicts == contacts.SHARED, axis=0),
            old.compress(old_verdicts == contacts.ALONE, axis=0),
        )
        self._pairs = new.compress(verdicts != contacts.REPEATED, axis=0)
        return changes
