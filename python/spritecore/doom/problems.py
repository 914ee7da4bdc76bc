"""What can be wrong with a set of sprites."""

from dataclasses import dataclass
from typing import Literal

from spritecore_native.errors import FormatError, LimitError

Kind = Literal[
    "bad-file",
    "past-limit",
    "bad-picture",
    "bad-name",
    "markers",
    "ignored",
    "hidden",
    "no-palette",
    "duplicate",
    "mixed-rotations",
    "missing-frame",
    "missing-rotations",
]


@dataclass(frozen=True)
class Problem:
    """An error stops a set from loading; a warning does not. `lump` is "" for a whole file."""

    file: str
    lump: str
    kind: Kind
    cause: str
    is_error: bool = True

    def __str__(self) -> str:
        name = self.lump if self.lump.isprintable() else ascii(self.lump)
        place = f"{self.file}, lump {name}" if name else self.file
        return f"{place}: {'' if self.is_error else 'warning: '}{self.cause}"


class Log(list[Problem]):
    def error(self, file: str, lump: str, kind: Kind, cause: str) -> None:
        self.append(Problem(file, lump, kind, cause))

    def warning(self, file: str, lump: str, kind: Kind, cause: str) -> None:
        self.append(Problem(file, lump, kind, cause, is_error=False))

    def caught(self, file: str, lump: str, kind: Kind, error: Exception) -> None:
        self.error(file, lump, "past-limit" if isinstance(error, LimitError) else kind, str(error))

    def raise_first_error(self) -> None:
        if errors := [problem for problem in self if problem.is_error]:
            kind = LimitError if errors[0].kind == "past-limit" else FormatError
            others = f" (and {len(errors) - 1:,} more: spritecore.doom.validate lists them all)"
            raise kind(f"{errors[0]}{others if len(errors) > 1 else ''}")
