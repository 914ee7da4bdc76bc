"""Finding a loop that never waits, which would hang the game, before any element enters it."""

from __future__ import annotations

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from spritecore_native import hud_records as hud

State = tuple[int, int]
"""The place of the next command, and the place that Restart goes to."""

_ENDS = {hud.END, hud.DELETE}
_WAITS = {*_ENDS, hud.SET_RGBA, hud.SET_CI, hud.SET_ICON, hud.RANDOM_DELAY}
_JUMPS = {hud.RESTART, hud.RANDOM_RESTART, hud.RANDOM_BRANCH}


def endless_jump(rows: NDArray[np.int32], entry: int) -> int | None:
    """The place of a jump that a script can reach, and after which no luck leads to a wait."""
    first = entry + 1, entry + 1
    states, sources = [first], defaultdict[State, list[State]](list, {first: []})
    for state in states:
        for following in _following(rows, state):
            if following not in sources:
                states.append(following)
            sources[following].append(state)
    hopeful = [state for state in states if rows.item(state[0], 0) in _WAITS]
    doomed = set(states).difference(hopeful)
    for state in hopeful:
        hopeful += (saved := doomed.intersection(sources[state]))
        doomed -= saved
    return min((place for place, _ in doomed if rows.item(place, 0) in _JUMPS), default=None)


def _following(rows: NDArray[np.int32], state: State) -> list[State]:
    place, loop = state
    opcode, a, b = rows[place].tolist()
    if opcode == hud.RANDOM_BRANCH:
        return [(target + 1, loop) for target in rows[place + 1 : place + 1 + a, 1].tolist()]
    if opcode == hud.RANDOM_RESTART:  # It restarts if a number from 0 to |a| is below b.
        return [(loop, loop)] * (b > 0) + [(place + 1, loop)] * (b <= abs(a))
    if opcode == hud.RESTART:
        return [(loop, loop)]
    return [] if opcode in _ENDS else [(place + 1, place + 1 if opcode == hud.LOOP else loop)]
