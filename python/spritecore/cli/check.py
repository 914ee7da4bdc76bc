"""`spritecore check`: everything that is wrong with Doom sprites and HUD scripts."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import spritecore as sc

from . import sources
from .text import counted, printable

if TYPE_CHECKING:
    from spritecore import hud


class Finding(NamedTuple):
    text: str
    is_error: bool = True


def add_to(commands: Any) -> None:
    parser = commands.add_parser(
        "check",
        help="validate Doom sprite sets and HUD scripts",
        description="List every problem, and exit with 1 if any is an error. Doom files are "
        "checked as one set, later ones over earlier. Other kinds of file are simply read.",
    )
    parser.set_defaults(run=run)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    sources.add_options(parser)


def run(options: argparse.Namespace) -> int:
    from spritecore import doom

    kinds = [(path, sources.kind_of(path, options)) for path in options.files]
    found = []
    if wads := [path for path, kind in kinds if kind is sources.DoomSet]:
        paths = filter(None, (options.iwad, *wads))
        found += [Finding(str(p), p.is_error) for p in doom.validate(*paths, rules=options.rules)]
        if not found and not any(doom.load(path, strict=False).lumps for path in wads):
            found.append(Finding(f"{wads[-1]}: warning: it has no sprites", is_error=False))
    for path, kind in kinds:
        try:
            found += [] if kind is sources.DoomSet else _findings(kind(path, options))
        except (sc.FormatError, sc.LimitError) as error:
            found.append(Finding(str(error)))
    found = list(dict.fromkeys(found))
    errors = sum(finding.is_error for finding in found)
    for finding in found:
        print(printable(finding.text))
    print(f"{counted(errors, 'error')}, {counted(len(found) - errors, 'warning')}")
    return int(bool(found if options.strict else errors))


def _findings(source: sources.Source) -> Iterator[Finding]:
    if isinstance(source, sources.HudScript):
        yield from _in_script(source.script, source.library if source.has_mod else None)
    elif isinstance(source, sources.HudMod):
        for name in source.library.script_names:
            try:
                yield from _in_script(source.library.script(name), source.library)
            except (FileNotFoundError, sc.FormatError, sc.LimitError) as error:
                yield Finding(str(error))


def _in_script(script: hud.Script, library: hud.Library | None) -> Iterator[Finding]:
    """Names that the mod lacks, and a loop that never waits. Addresses cannot be checked."""
    from spritecore import hud

    # What it branches to is checked in its own right, so here each branch just ends.
    trial = hud.Library()
    for command in script:
        for value in command.args:
            if command.name == "RandomBranch":
                trial.add_script(value, "End")  # type: ignore[arg-type]
            elif value not in script.images:
                continue
            if library is None or not isinstance(value, str):
                continue
            try:
                library.script(value) if command.name == "RandomBranch" else library.image(value)
            except (KeyError, FileNotFoundError, sc.FormatError) as error:
                yield Finding(str(hud.Source(script, command).blame(error).args[0]))
    try:
        hud.Hud(trial).spawn(script)
    except hud.ScriptError as error:
        yield Finding(str(error))
    if library is None and any(isinstance(name, str) for name in script.images):
        yield Finding(f"{script.file}: warning: with no --root, names are not checked", False)
