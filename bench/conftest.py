"""Times each case beside its peers in one run, and prints the ratios. Run with `pytest bench`."""

import os
import platform
from pathlib import Path
from typing import NamedTuple

import pytest
from pytest_benchmark.fixture import BenchmarkFixture

import spritecore as sc
from spritecore.cli.text import duration
from spritecore_native import threads

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

TURNS = 3


class Row(NamedTuple):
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


LINES = []


@pytest.fixture(scope="session")
def freedoom():
    folder = Path(os.environ.get("SPRITECORE_FREEDOOM", "/usr/share/games/doom"))
    if not (folder / "freedoom2.wad").exists():
        pytest.skip(f"needs Freedoom in {folder}")
    return folder


@pytest.fixture
def note():
    """Print a measurement that is not a time, as a line of the table."""
    return LINES.append


@pytest.fixture
def race(request):
    """race(case, ours, peers={name: function}, target=ratio, budget=seconds, calls=1, brief=False).

    Each side's time is its best round, divided by `calls`. The sides take turns, so that a busy
    spell on the machine meets them all. The fastest peer is the one that counts. A ratio under
    `target`, or a time over `budget`, fails the case. A `brief` race takes a quarter of the time.
    """
    session = request.config._benchmarksession

    def best_time(function, seconds):
        options = session.options | {"max_time": seconds, "min_rounds": 3, "disable_gc": True}
        # The `benchmark` fixture times one function for each test, so each side gets its own.
        timer = BenchmarkFixture(
            request.node,
            add_stats=lambda stats: None,
            logger=session.logger,
            warner=request.node.warn,
            disabled=False,
            **options,
        )
        timer(function)
        return timer.stats.stats.min

    def run(case, ours, peers=None, *, target=None, budget=None, calls=1, brief=False):
        sides = {"spritecore": ours, **(peers or {})}
        limit = 0.02 if brief else 0.08
        turns = [
            {name: best_time(side, limit) for name, side in sides.items()} for _ in range(TURNS)
        ]
        times = {name: min(turn[name] for turn in turns) / calls for name in sides}
        seconds = times.pop("spritecore")
        peer = min(times, key=times.get, default="")
        row = Row(case, seconds, peer, times.get(peer), target, budget)
        LINES.append(row)
        if row.is_miss:
            pytest.fail(f"missed: {' '.join(str(row).split())}", pytrace=False)

    return run


def pytest_terminal_summary(terminalreporter):
    setting = f"{sc.backend()}, SIMD {sc.simd()}, {threads.count(None)} threads"
    terminalreporter.section(f"{platform.machine()}, {setting}")
    terminalreporter.write_line(f"{'case':<54}{'ours':>9}{'peer':>10}{'ratio':>8}{'target':>8}")
    for line in LINES:
        terminalreporter.write_line(str(line))
