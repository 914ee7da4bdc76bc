"""Between a `Script` and the big-endian words that the game runs."""

from __future__ import annotations

import struct
from collections.abc import Mapping, Sequence

from spritecore_native import arguments, limits
from spritecore_native import hud_records as hud
from spritecore_native.errors import FormatError, check_limit

from . import commands
from .commands import FORMS, SOUNDS, Argument, Command, Form
from .script import Script, ScriptError, likeliest

Images = Mapping[str, int | Sequence[int]]
"""For each name, the address of the raster, or of the raster and the palette."""
Numbers = Mapping[str, int]

_FORMS = {form.opcode: form for form in FORMS.values()}


def assemble(
    script: Script,
    *,
    images: Images | None = None,
    scripts: Numbers | None = None,
    sounds: Numbers | None = None,
) -> bytes:
    """The script's words. The mappings give the number for each name in it."""
    if not isinstance(script, Script):
        raise TypeError(f"script must be a Script, as parse returns, got {type(script).__name__}")
    tables = _tables(images, scripts, {**SOUNDS, **(sounds or {})})
    words = []
    for command in script:
        try:
            words += _words_of(command, tables)
        except LookupError as error:
            raise ScriptError(script.file, command.line, 1, *error.args) from None
    return struct.pack(f">{len(words)}I", *words)


def disassemble(
    data: bytes,
    name: str = "script",
    *,
    stop_at_end: bool = False,
    images: Images | None = None,
    scripts: Numbers | None = None,
    sounds: Numbers | None = None,
) -> Script:
    """The script that some words hold. Numbers that are in the mappings become names.

    With `stop_at_end`, whatever follows the first End is left unread, as in a slice of a ROM.
    """
    view = memoryview(data).cast("B")
    if stop_at_end:
        view = view[: limits.SCRIPT_LENGTH]
    check_limit(name, len(view), "bytes", limits.SCRIPT_LENGTH)
    tables = _tables(images, scripts, sounds)
    names = {kind: {words: key for key, words in table.items()} for kind, table in tables.items()}
    names["raster"] = {words[:1]: key for words, key in names["image"].items()}
    found: list[Command] = []
    offset = 0
    while offset < len(view) and not (stop_at_end and found and found[-1].name == "End"):
        try:
            form, words, end = _read_command(view, offset)
            args = _arguments_of(form, words, names)
            found.append(Command(form.name, commands.trimmed(form, args), len(found) + 1))
        except (ValueError, struct.error) as error:
            cause = "the data ends inside a command" if isinstance(error, struct.error) else error
            raise FormatError(f"{name}, byte {offset}: {cause}") from None
        offset = end
    return Script(found, name)


def _tables(*mappings: Images | None) -> dict[str, dict[str, tuple[int, ...]]]:
    """For each kind of operand, the words that each name stands for."""
    return {
        kind: {
            name: tuple(
                arguments.whole(f"{kind}s[{name!r}]", word, 0, 0xFFFF_FFFF, False)
                for word in (words if isinstance(words, Sequence) else [words])
            )
            for name, words in dict(mapping or {}).items()
        }
        for kind, mapping in zip(("image", "script", "sound"), mappings, strict=True)
    }


def _words_of(command: Command, tables: dict[str, dict[str, tuple[int, ...]]]) -> list[int]:
    form = command.form
    words = [len(command.args)] if form.opcode == hud.RANDOM_BRANCH else []
    for operand, value in zip(command.operands, command.args, strict=True):
        if not isinstance(value, str):
            words.append(commands.word_of(operand, value))
            continue
        if value not in tables[operand]:
            hint = likeliest(value, tables[operand], f"give it in {operand}s=")
            raise LookupError(f"the {operand} {value!r} has no number", hint)
        count = 2 if "palette" in form.operands else 1
        if len(tables[operand][value]) < count:
            raise LookupError(f"{value!r} has no palette address", "give (raster, palette)")
        words += tables[operand][value][:count]
    return [form.opcode, *words] + [0] * (len(form.operands) - len(words))


def _read_command(view: memoryview, offset: int) -> tuple[Form, tuple[int, ...], int]:
    (opcode,) = struct.unpack_from(">I", view, offset)
    if opcode not in _FORMS:
        raise ValueError(f"no command has the opcode {opcode:X}")
    form, offset = _FORMS[opcode], offset + 4
    count = len(form.operands)
    if opcode == hud.RANDOM_BRANCH:
        (count,), offset = struct.unpack_from(">I", view, offset), offset + 4
    return form, struct.unpack_from(f">{count}I", view, offset), offset + 4 * count


def _arguments_of(
    form: Form, words: tuple[int, ...], names: dict[str, dict[tuple[int, ...], str]]
) -> list[Argument]:
    operands = commands.operands_of(form, len(words), False)
    args = [
        names.get(operand, {}).get((word,), commands.argument_of(operand, word))
        for operand, word in zip(operands, words, strict=True)
    ]
    if "palette" in operands:
        args[1:3] = [names["image"][words[1:3]]] if words[1:3] in names["image"] else words[1:3]
    return args
