"""The result of one race, and the chart of them all."""

from typing import NamedTuple

import numpy as np

from spritecore.cli.text import duration


class Row(NamedTuple):
    area: str
    case: str
    seconds: float
    peer: str
    peer_seconds: float | None
    target: float | None
    budget: float | None

    @property
    def ratio(self):
        return self.peer_seconds / self.seconds

    @property
    def is_miss(self):
        too_slow = self.budget is not None and self.seconds > self.budget
        return too_slow or (self.target is not None and self.ratio < self.target)

    def __str__(self):
        text = f"{self.case:<54}{duration(self.seconds):>9}"
        if self.peer:
            text += f"{duration(self.peer_seconds):>10}{self.ratio:>7.1f}x"
        goal = f"{self.target:g}x" if self.target else duration(self.budget) if self.budget else ""
        return f"{text:<81}{goal:>8} {'MISS' if self.is_miss else '':<4} {self.peer}".rstrip()


HEADING = f"{'case':<54}{'ours':>9}{'peer':>10}{'ratio':>8}{'target':>8}"


def against_peers(rows):
    """The races that another package ran in, slowest first. One against ourselves aims under 1x."""
    raced = [row for row in rows if isinstance(row, Row) and row.peer and (row.target or 1) >= 1]
    return sorted(raced, key=lambda row: row.ratio)


def save_chart(rows, path, title):
    """A dot for each race, in a line for each area."""
    from matplotlib.figure import Figure

    areas = sorted({row.area for row in rows}, reverse=True)
    figure = Figure((9, 1.4 + 0.3 * len(areas)), layout="constrained")
    axes, jitter = figure.subplots(), np.random.RandomState(0)
    for is_miss, label, marker, colour in (
        (False, "meet their targets", "o", "#2a6fb0"),
        (True, "miss them", "x", "#c62828"),
    ):
        chosen = [row for row in rows if row.is_miss == is_miss]
        heights = [areas.index(row.area) + jitter.uniform(-0.25, 0.25) for row in chosen]
        ratios = [row.ratio for row in chosen]
        axes.scatter(ratios, heights, 18, colour, marker, alpha=0.7, label=f"{len(chosen)} {label}")
    ticks = [0.5, 1, 2, 5, 10, 20, 100, 1000]
    axes.set_xscale("log")
    axes.set_xticks(ticks, [f"{tick:g}x" for tick in ticks])
    axes.set_yticks(range(len(areas)), areas)
    axes.set(xlabel="times as fast as the best peer", title=title, axisbelow=True)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.grid(color="0.9")
    axes.legend(loc="lower right")
    figure.savefig(path, dpi=100)
