"""Which lump shows each frame from each side, once newer lumps have overridden older ones."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from spritecore_native.bearings import SECTORS

from .names import FRAME_LETTERS, INVISIBLE, ROTATIONS, slot_of, split
from .problems import Log
from .ranges import Rules
from .wads import Lump

View = tuple[str, bool]
"""A lump's name, and whether it is mirrored."""
Claim = tuple[Lump, str, bool]
"""A lump, the rotation that it stands for, and whether it is mirrored."""

_SLOTS = {"0": range(0, 16, 2)} | {
    turn: range(slot, slot + 1) for slot, turn in enumerate(ROTATIONS)
}


class Sides(NamedTuple):
    """One frame, with a view for each of ROTATIONS. `angles` is 1, 8 or 16."""

    views: tuple[View, ...]
    angles: int

    def by_sector(self) -> list[View]:
        if self.angles == 16 and self.views[0][0] == self.views[1][0]:
            # Ports take this for a frame of eight angles, and turn it half a step early.
            return [self.views[(sector + 2) // 2 % 16] for sector in range(SECTORS)]
        return [self.views[slot_of(sector, self.angles)] for sector in range(SECTORS)]


def merge(
    lumps: Sequence[Lump], rules: Rules, log: Log
) -> tuple[list[Lump], dict[str, dict[str, Sides]]]:
    """The well-named lumps, and the frames of each prefix by letter."""
    named = []
    claims: dict[str, list[Claim]] = defaultdict(list)
    for lump in lumps:
        uses, fault = split(lump.name, 16 if rules == "ports" else 8)
        if fault:
            (log.warning if rules == "ports" else log.error)(
                lump.file, lump.name, "bad-name", fault
            )
        if uses:
            named.append(lump)
        # Claims are met last to first, and a lump's own first pair comes before its second.
        for letter, turn, is_mirrored in reversed(uses):
            claims[lump.name[:4] + letter].append((lump, turn, is_mirrored))

    sprites: dict[str, dict[str, Sides]] = {}
    for frame, group in sorted(claims.items()):
        frames = sprites.setdefault(frame[:4], {})
        if rules == "vanilla":
            _check_clashes(frame, group, log)
        if rules != "ports":
            _check_gap(frame, max(frames, default=""), group[-1][0], log)
        frames[frame[4]] = _sides(frame, group, log)
    return named, sprites


def _sides(frame: str, claims: list[Claim], log: Log) -> Sides:
    if len(claims) == 1 and claims[0][1] == "0":  # Most frames.
        return Sides(((claims[0][0].name, claims[0][2]),) * 16, 1)
    slots: list[View | None] = [None] * 16
    rotates = False
    for lump, turn, is_mirrored in reversed(claims):
        for slot in _SLOTS[turn]:
            if slots[slot] is None:
                slots[slot] = lump.name, is_mirrored
                rotates = turn != "0"
    blank = INVISIBLE, False
    if not rotates:
        return Sides((slots[0] or blank,) * 16, 1)
    views = [slots[slot] or slots[slot ^ 1] for slot in range(16)]
    if None in views:
        missing = ", ".join(ROTATIONS[slot] for slot in range(0, 16, 2) if views[slot] is None)
        lump = claims[-1][0]
        cause = f"frame {frame[4]} of {frame[:4]} lacks rotation {missing}"
        log.error(lump.file, lump.name, "missing-rotations", cause)
    return Sides(tuple([view or blank for view in views]), 16 if any(slots[1::2]) else 8)


def _check_clashes(frame: str, claims: list[Claim], log: Log) -> None:
    """The original engine lets nothing override anything."""
    subject = f"frame {frame[4]} of {frame[:4]}"
    taken: dict[str, Lump] = {}
    for lump, turn, _ in claims:
        if turn in taken:
            cause = f"{subject} has rotation {turn} already, from {_place(taken[turn])}"
            log.error(lump.file, lump.name, "duplicate", cause)
        elif taken and (turn == "0" or "0" in taken):
            other = taken.get("0") or next(iter(taken.values()))
            cause = f"{subject} has both rotation 0 and numbered rotations, with {_place(other)}"
            log.error(lump.file, lump.name, "mixed-rotations", cause)
        taken.setdefault(turn, lump)


def _check_gap(frame: str, previous: str, lump: Lump, log: Log) -> None:
    if skipped := [letter for letter in FRAME_LETTERS if previous < letter < frame[4]]:
        cause = f"{frame[:4]} has frame {frame[4]} but is missing frame {', '.join(skipped)}"
        log.error(lump.file, lump.name, "missing-frame", cause)


def _place(lump: Lump) -> str:
    return f"{lump.name} in {lump.file}"
