"""From the text of a .hs file to a `Script`."""

from __future__ import annotations

import re
from pathlib import Path

from spritecore_native import limits
from spritecore_native.errors import check_limit

from .._files import PathLike, read_text
from . import commands
from .commands import ALIASES, FORMS, ICON_SIZES, SOUNDS, Argument, Command, Form
from .script import Script, ScriptError, likeliest

_COMMENT = re.compile(r"/%.*?(?:%/|\Z)|%[^\n]*", re.DOTALL)
_TOKEN = re.compile(r"[(),]|[^\s(),]+")
_NUMBER = re.compile(r"([-+]?[0-9]{1,64})[`']|[-+]?[0-9A-Fa-f]{1,64}")
_FLOAT = re.compile(r"([-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]+)?)[fd]?", re.IGNORECASE)
_FORMS = {name.casefold(): FORMS[ALIASES.get(name, name)] for name in [*FORMS, *ALIASES]}
_CONSTANTS = {f".IconSize:{name}": number for name, number in ICON_SIZES.items()}
_CONSTANTS |= {f".Sound:{name}": number for name, number in SOUNDS.items()}
_FOLDED_CONSTANTS = {name.casefold(): number for name, number in _CONSTANTS.items()}

Token = re.Match[str]


class _Fault(Exception):
    """The index in the line, the cause and a suggestion."""


def parse(text: str, name: str = "script", *, file: str | None = None) -> Script:
    """Read a script. The names of images and other scripts are looked up when it is used."""
    if not isinstance(text, str):
        raise TypeError(f"text must be a string (load_script takes a path), got {type(text)}")
    check_limit(file or name, len(text), "characters", limits.SCRIPT_LENGTH)
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    # Comments become spaces, so that what is left keeps its line and column.
    text = _COMMENT.sub(lambda comment: re.sub(r"[^\n]", " ", comment[0]), text)
    found = []
    for number, line in enumerate(text.split("\n"), 1):
        if tokens := list(_TOKEN.finditer(line)):
            try:
                found.append(_command(tokens, number))
            except _Fault as fault:
                index, cause, suggestion = fault.args
                raise ScriptError(file or name, number, index + 1, cause, suggestion) from None
    return Script(found, name, file)


def load_script(path: PathLike) -> Script:
    """Read a .hs file. The script takes the file's name."""
    return parse(read_text(path, limits.SCRIPT_LENGTH), Path(path).stem, file=str(path))


def _command(tokens: list[Token], line: int) -> Command:
    first = tokens[0]
    if (index := first.string.find("\N{REPLACEMENT CHARACTER}")) >= 0:
        raise _Fault(index, "this is not UTF-8 text", "save the file as UTF-8")
    if (form := _FORMS.get(first[0].casefold())) is None:
        is_comment = first[0].startswith(("//", "/*", "#", ";"))
        hint = "comments start with %" if is_comment else f"the commands are {', '.join(FORMS)}"
        raise _Fault(
            first.start(), f"unknown command {first[0]!r}", likeliest(first[0], FORMS, hint)
        )
    inside = _bracketed(form, tokens)
    is_named = len(inside) > 1 and inside[1][0].startswith("~")
    operands = commands.operands_of(form, len(inside), is_named)
    args = [_argument(form, *pair) for pair in zip(operands, inside, strict=False)]
    if len(inside) not in commands.argument_counts(form, is_named):
        place = inside[len(operands)] if len(inside) > len(operands) else tokens[-1]
        amount = "too many" if len(inside) > len(operands) else "too few"
        raise _Fault(place.start(), f"{amount} arguments", f"write {form.usage}")
    return Command(form.name, commands.trimmed(form, args), line)


def _bracketed(form: Form, tokens: list[Token]) -> list[Token]:
    """The arguments of a line."""
    if len(tokens) == 1:
        return []
    if tokens[1][0] != "(":
        raise _unexpected(tokens[1], f"write {form.usage} on a line of its own")
    for index, token in enumerate(tokens[2:], 2):
        if token[0] in (",", "("):
            raise _unexpected(token, "put only spaces between arguments")
        if token[0] == ")":
            if index + 1 < len(tokens):
                raise _unexpected(tokens[index + 1], "put one command on each line")
            return tokens[2:index]
    raise _Fault(tokens[-1].end(), "the ( is not closed", "add ) on the same line")


def _unexpected(token: Token, suggestion: str) -> _Fault:
    is_comment = token[0].startswith(("//", "/*", "#"))
    hint = "comments start with %" if is_comment else suggestion
    return _Fault(token.start(), f"unexpected {token[0]!r}", hint)


def _argument(form: Form, operand: str, token: Token) -> Argument:
    text = token[0]
    prefix, colon, name = text.partition(":")
    prefix = prefix.casefold() + colon
    if operand == "image":
        if prefix != form.prefix.casefold() or not name:
            cause = f"{form.name} cannot take {text!r}"
            raise _Fault(token.start(), cause, f"write {form.prefix}{name or 'name'}")
        return name
    if operand == "sound" and prefix == ".sound:" and name:
        return name
    if operand == "script" and not commands.ADDRESS.fullmatch(text):
        if name := name if prefix == "~hudscript:" else text.removeprefix("$"):
            return name
        raise _Fault(token.start(), f"{text!r} names no script", "write the script's name")
    word = _scale(token) if operand == "scale" else _integer(form, operand, token)
    try:
        return commands.argument_of(operand, word)
    except ValueError as error:
        hint = "write a number such as 0.5" if operand == "scale" else _presets()
        raise _Fault(token.start(), str(error), hint) from None


def _scale(token: Token) -> int:
    if not (number := _FLOAT.fullmatch(token[0])):
        raise _Fault(token.start(), f"{token[0]!r} is not a scale", "write a decimal such as 1.5")
    if not abs(float(number[1])) <= 32767:
        raise _Fault(token.start(), f"{token[0]} does not fit in 16.16 bits", "stay within 32767")
    return commands.scale_word(number[1])


def _integer(form: Form, operand: str, token: Token) -> int:
    text = token[0]
    if text.casefold() in _FOLDED_CONSTANTS:
        return _FOLDED_CONSTANTS[text.casefold()]
    if number := _NUMBER.fullmatch(text):
        value = int(number[1]) if number[1] else int(text, 16)
        if not -(1 << 63) <= value < 1 << 63:
            raise _Fault(token.start(), f"{text} is too large", "a word has 8 hex digits")
        return value
    if re.match(r"\.[A-Za-z]", text):
        hint = _presets() if operand in commands.SIZE_OPERANDS else "write its number"
        raise _Fault(token.start(), f"unknown constant {text!r}", likeliest(text, _CONSTANTS, hint))
    raise _Fault(token.start(), f"{text!r} is not a number", _number_hint(form, operand, text))


def _number_hint(form: Form, operand: str, text: str) -> str:
    if text.casefold() in ICON_SIZES:
        return f"write .IconSize:{text.casefold()}"
    if text.casefold().startswith("0x"):
        return f"numbers are hex already, so write {text[2:]}"
    if operand == "raster":
        return f"to name an image, write {form.prefix}{text}"
    if operand == "sound":
        return f"to name a sound, write .Sound:{text}"
    if operand == "mask" and text.upper() in commands.Flag.__members__:
        return f"write its mask, {commands.Flag[text.upper()]:08X}"
    return f"write {form.usage}, with whole numbers in hex (3C) or decimal (60`)"


def _presets() -> str:
    return f"write .IconSize: and one of {', '.join(ICON_SIZES)}"
