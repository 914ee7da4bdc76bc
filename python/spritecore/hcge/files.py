"""`SpriteFile`: the list of sets that the editor works on."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Self

from .._files import PathLike
from ..image import Image
from . import archive
from .sets import SpriteSet
from .sprite import Sprite


class SpriteFile:
    """Sets in order, each with a name of its own. `file[name]` and `file[index]` give one."""

    def __init__(self, sets: Iterable[SpriteSet] = (), path: PathLike | None = None) -> None:
        self.path = None if path is None else Path(path).absolute()
        self._sets: dict[str, SpriteSet] = {}
        for each in sets:
            self.add(each)

    @classmethod
    def open(cls, path: PathLike, *, create: bool = False) -> Self:
        """Read a file. With `create`, a missing one gives one blank frame, on disk once saved."""
        try:
            return cls(archive.read(Path(path)), path)
        except FileNotFoundError:
            if not create:
                raise
        blank = Sprite(Image.from_array([[(0, 0, 0, 0)]]))
        return cls([SpriteSet("main", [blank])], path)

    def save(self, path: PathLike | None = None) -> None:
        """Write atomically: by default, to where the file was last opened or saved."""
        target = self.path if path is None else Path(path).absolute()
        if target is None:
            raise ValueError("this file has no path yet: pass one")
        if target.suffix.lower() == ".spr":
            raise ValueError(f"this is not HCGE's own .spr format: name {target.name} .sprites")
        archive.write(target, self.sets)
        self.path = target

    @property
    def sets(self) -> tuple[SpriteSet, ...]:
        return tuple(self._sets.values())

    def add(self, sprites: SpriteSet | str, index: int | None = None) -> SpriteSet:
        """Add a set, or an empty one of this name: at the end, or so that it has this index."""
        new = SpriteSet(sprites) if isinstance(sprites, str) else sprites
        if not isinstance(new, SpriteSet):
            raise TypeError(f"sprites must be a SpriteSet or a name, got {sprites!r}")
        self._check_unused(new.name)
        if index is None:
            self._sets[new.name] = new
        else:
            self._arrange(self.sets, index, new)
        return new

    def remove(self, key: str | int) -> SpriteSet:
        """Take out a set, by its name or index, and return it."""
        return self._sets.pop(self[key].name)

    def move(self, key: str | int, new_index: int) -> None:
        """Reorder the sets so that one has a new index."""
        self._place(self[key], self[key], new_index)

    def rename(self, key: str | int, name: str) -> SpriteSet:
        """Put a copy with another name in a set's place, and return it."""
        old = self[key]
        if name != old.name:
            self._check_unused(name)
        self._place(old, old.copy(name), list(self._sets).index(old.name))
        return self[name]

    def _place(self, old: SpriteSet, new: SpriteSet, index: int) -> None:
        self._arrange([each for each in self if each is not old], index, new)

    def _arrange(self, others: Sequence[SpriteSet], index: int, new: SpriteSet) -> None:
        if not -len(others) - 1 <= operator.index(index) <= len(others):
            raise IndexError(f"index must be from 0 to {len(others)}, got {index}")
        place = index % (len(others) + 1)
        self._sets = {each.name: each for each in (*others[:place], new, *others[place:])}

    def _check_unused(self, name: str) -> None:
        if name in self._sets:
            raise ValueError(f"there is already a set named {name!r}")

    def __getitem__(self, key: str | int) -> SpriteSet:
        if not isinstance(key, str):
            return self.sets[key]
        if key not in self._sets:
            raise KeyError(f"there is no set {key!r}, only {list(self._sets)}")
        return self._sets[key]

    def __contains__(self, name: str) -> bool:
        return name in self._sets

    def __iter__(self) -> Iterator[SpriteSet]:
        return iter(self.sets)

    def __len__(self) -> int:
        return len(self._sets)

    def __eq__(self, other: object) -> bool:
        return self.sets == other.sets if isinstance(other, SpriteFile) else NotImplemented

    def __repr__(self) -> str:
        return f"<SpriteFile of {list(self._sets)}>"
