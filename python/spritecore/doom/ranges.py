"""Which lumps are sprites, as the markers round them say under each rule set."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from .problems import Log
from .wads import ENDS, STARTS, Directory, Lump

Rules = Literal["ports", "boom", "vanilla"]

_MARKERS = frozenset(STARTS + ENDS)


def sprite_lumps(directories: Sequence[Directory], rules: Rules, log: Log) -> list[Lump]:
    """The lumps in sprite ranges, oldest first."""
    if rules == "vanilla":
        return _in_last_range(directories, log)
    lumps = []
    for directory in directories:
        for lump in directory.read(_marked(directory, rules == "ports", log)):
            if lump.size > 8 or (rules == "boom" and (lump.size or not _is_label(lump.name))):
                lumps.append(lump)
            elif not _is_label(lump.name):
                cause = f"{lump.size} bytes are too few for a picture"
                log.warning(lump.file, lump.name, "ignored", cause)
    return lumps


def _is_label(name: str) -> bool:
    return name.endswith(("_START", "_END"))


def _marked(directory: Directory, nests: bool, log: Log) -> list[int]:
    """The entries between markers of either spelling."""
    names = directory.names
    markers = [entry for entry, name in enumerate(names) if name in _MARKERS]
    runs = [list(run) for _, run in groupby(markers, lambda entry: names[entry] in STARTS)]
    entries: list[int] = []
    for number, run in enumerate(runs):
        if names[run[0]] in ENDS:
            continue
        ends = runs[number + 1] if number + 1 < len(runs) else []
        if len(run) > 1:
            log.warning(
                directory.file, names[run[1]], "markers", "opens a range that is open already"
            )
        if not ends:
            cause = "has no end marker, so its range runs to the end of the file"
            log.warning(directory.file, names[run[0]], "markers", cause)
        end = ends[: len(run) if nests else 1][-1] if ends else len(names)
        entries += [entry for entry in range(run[0], end) if names[entry] not in _MARKERS]
    return entries


def _in_last_range(directories: Sequence[Directory], log: Log) -> list[Lump]:
    """From the last S_START to the last S_END, even if they are in different files."""
    last = {
        name: (number, entry)
        for number, directory in enumerate(directories)
        for entry, name in enumerate(directory.names)
        if name in ("S_START", "S_END")
    }
    start, end = last.get("S_START", (len(directories), 0)), last.get("S_END", (-1, 0))
    if "S_START" in last and end < start:
        log.error(directories[start[0]].file, "S_START", "markers", "has no S_END after it")
    elif "S_END" in last and end < start:
        log.error(directories[end[0]].file, "S_END", "markers", "has no S_START before it")
    lumps = []
    for number, directory in enumerate(directories):
        inside = [entry for entry in range(len(directory.names)) if start < (number, entry) < end]
        lumps += directory.read(inside)
        if hidden := sorted(set(_marked(directory, False, Log())).difference(inside)):
            cause = (
                "is hidden, being outside the one range from the last S_START to the last S_END"
                + (f", and so are {len(hidden) - 1:,} more sprites" if len(hidden) > 1 else "")
            )
            log.warning(directory.file, directory.names[hidden[0]], "hidden", cause)
    return lumps
