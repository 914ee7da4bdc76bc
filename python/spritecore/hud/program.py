"""`Program`: the scripts that a HUD has used, linked into the form that its kernel runs."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from spritecore_native import hud_records as hud
from spritecore_native.errors import FormatError

from .commands import SIZE_OPERANDS, SIZES, Command, word_of
from .library import Library
from .loops import endless_jump
from .script import Script, ScriptError

Row = tuple[int, int, int]


class Source(NamedTuple):
    """A command and the script that it is in."""

    script: Script
    command: Command

    @property
    def line(self) -> int:
        return self.command.line

    def blame(self, error: KeyError | FileNotFoundError | FormatError) -> Exception:
        """The same error, saying that this line is the one that met it."""
        if isinstance(error, ScriptError):
            return error
        cause = error.args[0] if isinstance(error, KeyError) else error
        return type(error)(f"{self.script.file}, line {self.line}: {cause}")

    def __str__(self) -> str:
        return f"{self.script.file}, line {self.line}: {self.command}"


class Program:
    """Only ever grows, so that the places which elements and events hold stay good."""

    def __init__(self, library: Library) -> None:
        self.rows = np.zeros((0, 3), np.int32)
        self.sources: list[Source] = []
        self._library, self._version = library, library._script_version
        self._entries: dict[Any, int] = {}
        self._sound_entries: set[int] = set()

    def link(self, script: Script | str | int) -> int:
        """The place where a script starts. Adds it and all that it can branch to, if it is new."""
        if self._version != self._library._script_version:
            self._version, self._entries = self._library._script_version, {}
        if not isinstance(script, Script):
            script = self._library.script(script)
        if _identity(script) not in self._entries:
            self._add(script)
        if (entry := self._entries[_identity(script)]) not in self._sound_entries:
            self._check_waits(entry)
        return entry

    def _add(self, first: Script) -> None:
        rows: list[Row] = []
        sources: list[Source] = []
        entries: dict[Any, int] = {}
        branches: list[tuple[int, Any]] = []
        start, waiting = len(self.sources), [first]
        for script in waiting:
            if _identity(script) in entries or _identity(script) in self._entries:
                continue
            entries[_identity(script)] = start + len(rows)
            rows.append(_prescan(script))
            sources.append(Source(script, script[0]))
            for command in script:
                rows.append(_row(command))
                for target in self._targets(script, command):
                    waiting.append(target)
                    branches.append((len(rows), _identity(target)))
                    rows.append((hud.END, 0, 0))
                sources += [Source(script, command)] * (len(rows) - len(sources))
        self._entries |= entries
        for place, identity in branches:
            rows[place] = (hud.END, self._entries[identity], 0)
        if start + len(rows) > len(self.rows):
            self.rows = np.pad(self.rows, ((0, start + len(rows)), (0, 0)))
        self.rows[start : start + len(rows)] = np.array(rows, np.int64).astype(np.int32)
        self.sources += sources

    def _targets(self, script: Script, command: Command) -> list[Script]:
        if command.name != "RandomBranch":
            return []
        try:
            return [self._library.script(target) for target in command.args]  # type: ignore[arg-type]
        except (KeyError, FileNotFoundError) as error:
            raise Source(script, command).blame(error) from None

    def _check_waits(self, entry: int) -> None:
        if (place := endless_jump(self.rows, entry)) is not None:
            script, command = self.sources[place]
            cause, remedy = (
                f"{script.name} never waits",
                "put an image or a RandomDelay in the loop",
            )
            raise ScriptError(script.file, command.line, 1, cause, remedy)
        self._sound_entries.add(entry)


def _identity(script: Script) -> Any:
    return script, script.name, script.file, script._lines


def _packed(width: int, height: int) -> int:
    return width & 255 | (height & 255) << 8


def _row(command: Command) -> Row:
    opcode = command.form.opcode
    if opcode == hud.RANDOM_BRANCH:
        return opcode, len(command.args), 0
    words = [
        0 if isinstance(value, str) else word_of(operand, value)
        for operand, value in zip(command.operands, command.args, strict=True)
    ]
    if command.form.prefix:
        words[1] = not isinstance(command.args[1], str)  # The painter asks if the image is raw.
    elif opcode == hud.SET_CUSTOM_SIZE:
        words = [_packed(*words)]
    elif SIZE_OPERANDS.intersection(command.operands):
        words = [_packed(*SIZES[preset]) for preset in words]
    first, second, *_ = *words, 0, 0
    return opcode, first, second


def _prescan(script: Script) -> Row:
    """The last preset and custom size before the first End, which apply from the start."""
    preset = custom = -1
    for opcode, size, _ in map(_row, script):
        if opcode == hud.END:
            break
        if opcode in (hud.SET_TILE_SIZE, hud.AUTO_SCALE, hud.FIXED_SCALE):
            preset = size
        elif opcode == hud.SET_CUSTOM_SIZE:
            custom = size
    return hud.ENTER, preset, custom
