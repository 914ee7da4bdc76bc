"""Wording and laying out what commands print."""

from collections.abc import Iterable, Sequence


def printable(text: object) -> str:
    """On one line, with nothing that a terminal would take for a command."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in str(text))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed(names: Iterable[object], most: int = 12) -> str:
    items = [str(name) for name in names]
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if items[most:] else "")


def duration(seconds: float) -> str:
    rounded = float(f"{seconds:.3g}")
    units = (("s", 1), ("ms", 1e-3), ("us", 1e-6))
    unit, size = next((each for each in units if rounded >= each[1]), ("ns", 1e-9))
    return f"{rounded / size:g} {unit}"


def table(rows: Sequence[Sequence[str]]) -> str:
    """The first column is set to the left, and the rest to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    )
