"""Cast libraries: members by number and by name."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeVar

from spritecore_native import arguments, limits

from .members import CastMember

Kind = TypeVar("Kind", bound=CastMember)


class CastLib:
    """Numbered members, counted from 1. Names match in any letter case, lowest number first."""

    def __init__(self, name: str, number: int) -> None:
        self.name = name
        self.number = number
        self._members: dict[int, CastMember] = {}
        self._highest = 0

    def add(self, member: Kind, number: int | None = None) -> Kind:
        """Put a member in an empty place: by default, after the highest ever used."""
        if not isinstance(member, CastMember):
            raise TypeError(f"member must be a Member or a Shape, got {member!r}")
        if member.cast_lib is not None:
            raise ValueError(f"{member!r} is already in {member.cast_lib!r}")
        wanted = self._highest + 1 if number is None else number
        place = arguments.whole("number", wanted, 1, limits.DIRECTOR_MEMBERS, True)
        if place in self._members:
            raise ValueError(f"member {place} of {self!r} is already {self._members[place]!r}")
        self._members[place], self._highest = member, max(self._highest, place)
        member.cast_lib, member.number = self, place
        member._refresh()
        self._mask_changed(place)
        return member

    def remove(self, key: int | str) -> None:
        """Empty a place. Sprites that show its member go on showing it."""
        member = self[key]
        del self._members[member.number]
        self._mask_changed(member.number)
        member.cast_lib, member.number = None, 0
        member._refresh()

    def get(self, key: int | str) -> CastMember | None:
        """The member with a number or a name, or None."""
        if isinstance(key, str):
            name = key.casefold()
            named = [n for n, member in self._members.items() if member.name.casefold() == name]
            return self._members[min(named)] if named and name else None
        return self._members.get(arguments.whole("member", key, 0, 1 << 31, False))

    def _mask_changed(self, number: int) -> None:
        """Each member is the mask of the one before it."""
        if number - 1 in self._members:
            self._members[number - 1]._refresh()

    def __getitem__(self, key: int | str) -> CastMember:
        member = self.get(key)
        if member is None:
            raise KeyError(f"{self!r} has no member {key!r}")
        return member

    def __contains__(self, key: int | str) -> bool:
        return self.get(key) is not None

    def __iter__(self) -> Iterator[CastMember]:
        return iter([self._members[number] for number in sorted(self._members)])

    def __len__(self) -> int:
        return len(self._members)

    def __repr__(self) -> str:
        return f"<CastLib {self.number} {self.name!r}>"
