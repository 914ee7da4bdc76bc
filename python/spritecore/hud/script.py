"""`Script`: a list of commands, and the error that points into one."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, overload

from spritecore_native import arguments
from spritecore_native.errors import FormatError
from spritecore_native.making import check_unmade, reduced

from .commands import Command

_DEAD_ENDS = {"End", "Delete", "Restart", "RandomBranch"}


class ScriptError(FormatError):
    """A fault in a script, with its `file`, `line`, `column`, `cause` and `suggestion`."""

    def __init__(self, file: str, line: int, column: int, cause: str, suggestion: str) -> None:
        super().__init__(file, line, column, cause, suggestion)
        self.file, self.line, self.column = file, line, column
        self.cause, self.suggestion = cause, suggestion

    def __str__(self) -> str:
        return (
            f"{self.file}, line {self.line}, column {self.column}: {self.cause}; {self.suggestion}"
        )


class Script(Sequence[Command]):
    """An immutable sequence of commands. `str` gives it as source that Star Rod reads.

    Scripts are equal if their commands are. `name` and `file` serve only to tell them apart.
    """

    def __init__(
        self, commands: Iterable[Command], name: str = "script", file: str | None = None
    ) -> None:
        check_unmade(self, "_commands")
        self._commands, self._name, self._file = tuple(commands), name, file or name
        for command in self._commands:
            arguments.instance("each of commands", command, Command)
        self._hash = hash(self._commands)
        # Text, because that remembers its hash, and a linker asks once for each branch.
        self._lines = str([command.line for command in self._commands])
        # Jumps only go back, so nothing after one of these is ever reached.
        if not any(command.name in _DEAD_ENDS for command in self._commands):
            line = max((command.line for command in self._commands), default=0) + 1
            raise ScriptError(self._file, line, 1, "the script runs off its end", "add End")

    @property
    def name(self) -> str:
        return self._name

    @property
    def file(self) -> str:
        return self._file

    @property
    def images(self) -> tuple[str | int, ...]:
        """The name or raster address of each image that the script shows, once each."""
        shown = (command.args[1] for command in self if command.form.prefix)
        return tuple(dict.fromkeys(shown))  # type: ignore[arg-type]

    @overload
    def __getitem__(self, index: int) -> Command: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Command, ...]: ...
    def __getitem__(self, index: int | slice) -> Command | tuple[Command, ...]:
        return self._commands[index]

    def __len__(self) -> int:
        return len(self._commands)

    def __iter__(self) -> Iterator[Command]:
        return iter(self._commands)

    def __eq__(self, other: object) -> bool:
        return self._commands == other._commands if isinstance(other, Script) else NotImplemented

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self, Script.__init__, self._commands, self._name, self._file)

    def __str__(self) -> str:
        lines, is_in_loop = [], False
        for command in self:
            is_in_loop &= command.name not in ("Loop", "Restart", "End")
            lines.append("    " * is_in_loop + f"{command}\n")
            is_in_loop |= command.name == "Loop"
        return "".join(lines)

    def __repr__(self) -> str:
        return f"<Script {self._name} of {len(self)} commands>"


def likeliest(word: str, choices: Iterable[str], otherwise: str) -> str:
    """A suggestion for a word that is not one of the choices."""
    spellings = {choice.casefold(): choice for choice in choices}
    close = difflib.get_close_matches(word[:200].casefold(), spellings, 1)
    return f"did you mean {spellings[close[0]]}?" if close else otherwise
