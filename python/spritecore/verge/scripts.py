"""Move scripts, from text to the orders that the tick runs."""

from __future__ import annotations

import re
from functools import lru_cache

from spritecore_native import limits
from spritecore_native import walk_records as w
from spritecore_native.errors import FormatError, LimitError, check_limit

from .character import FACINGS

WAYS = {"D": (0, 1), "U": (0, -1), "L": (-1, 0), "R": (1, 0)}
FACING_OF = {facing[0].upper(): number for number, facing in enumerate(FACINGS)}
# The letters that take a number, with its range.
SETTINGS = {
    "X": (w.GO_TO_COLUMN, -limits.COORDINATE // 16, limits.COORDINATE // 16),
    "Y": (w.GO_TO_ROW, -limits.COORDINATE // 16, limits.COORDINATE // 16),
    "S": (w.SET_SPEED, 0, limits.VERGE_SPEED),
    "W": (w.WAIT, 0, limits.TICKS),
    "F": (w.FACE, 0, 3),
    "Z": (w.SHOW, 0, limits.VERGE_ITEMS),
}
BARE = {"T": (w.SET_UNIT, 16), "P": (w.SET_UNIT, 1), "B": (w.REPEAT, 0), "H": (w.HALT, 0)}
COMMAND = re.compile(r"([UD][LR]|[LR][UD]|[UDLRXYSWFZ])\s*(-?[0-9]{1,18})?|\S")

Script = tuple[tuple[int, int, int, int], ...]


@lru_cache(256)
def compile_script(text: str) -> Script:
    """An order and three numbers for each command, and one to halt at the end."""
    check_limit("the move script", len(text), "characters", limits.SCRIPT_LENGTH)
    orders: list[tuple[int, int, int, int]] = []
    for command in COMMAND.finditer(text.upper()):
        letters, number = command[1], int(command[2] or 0)
        place = f"{command[0].strip()!r} at character {command.start() + 1} of the move script"
        if command[0] in BARE:
            orders.append((*BARE[command[0]], 0, 0))
        elif letters is None:
            raise FormatError(f"{place} is not a command")
        elif letters in SETTINGS:
            order, low, high = SETTINGS[letters]
            if not low <= number <= high:
                kind = LimitError if abs(number) > high > 3 else FormatError
                raise kind(f"{place} needs a number from {low:,} to {high:,}")
            orders.append((order, number, 0, 0))
        elif abs(number) > limits.COORDINATE:
            raise LimitError(f"{place} goes further than the limit of {limits.COORDINATE:,}")
        else:
            dx, dy = (number * sum(WAYS[letter][axis] for letter in letters) for axis in (0, 1))
            orders.append((w.WALK, FACING_OF[letters[0]], dx, dy))
    return (*orders, (w.HALT, 0, 0, 0))
