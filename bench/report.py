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
    def verdict(self):
        """A target under 1x, or none, marks a baseline: it does less work than we do."""
        return "misses" if self.is_miss else "met" if (self.target or 0) >= 1 else "baselines"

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


def ranked(rows):
    """The rows that have a ratio, lowest first."""
    raced = [row for row in rows if isinstance(row, Row) and row.peer]
    return sorted(raced, key=lambda row: row.ratio)


def save_chart(rows, path, title):
    """A dot for each race, in a line for each area."""
    from matplotlib.figure import Figure

    areas = sorted({row.area for row in rows}, reverse=True)
    figure = Figure((9, 1.4 + 0.3 * len(areas)), layout="constrained")
    axes, jitter = figure.subplots(), np.random.RandomState(0)
    styles = {"met": ("o", "#2a6fb0"), "misses": ("x", "#c62828"), "baselines": ("s", "0.55")}
    for label, (marker, colour) in styles.items():
        chosen = [row for row in rows if row.verdict == label]
        heights = [areas.index(row.area) + jitter.uniform(-0.25, 0.25) for row in chosen]
        ratios = [row.ratio for row in chosen]
        axes.scatter(ratios, heights, 18, colour, marker, alpha=0.7, label=f"{len(chosen)} {label}")
    ticks = [0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200]
    axes.set_xscale("log")
    axes.set_xticks(ticks, [f"{tick:g}x" for tick in ticks])
    axes.set_yticks(range(len(areas)), areas)
    axes.set(xlabel="times as fast as the best peer, or the baseline", title=title, axisbelow=True)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.grid(color="0.9")
    axes.legend(loc="lower right")
    figure.savefig(path, dpi=100)
