"""Times each case beside its peers in one run, and prints the ratios. Run with `pytest bench`."""

import os
import platform
from pathlib import Path

import pytest
from pytest_benchmark.fixture import BenchmarkFixture

import spritecore as sc
from bench import report
from spritecore_native import threads

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

TURNS = 3
LINES = []


def pytest_addoption(parser):
    parser.addoption("--chart", metavar="FILE", help="also save a chart of every ratio")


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
        area = request.path.stem.removeprefix("test_").replace("_", " ")
        row = report.Row(area, case, seconds, peer, times.get(peer), target, budget)
        LINES.append(row)
        if row.is_miss:
            pytest.fail(f"missed: {' '.join(str(row).split())}", pytrace=False)

    return run


def pytest_terminal_summary(terminalreporter, config):
    setting = (
        f"{platform.machine()}, {sc.backend()}, SIMD {sc.simd()}, {threads.count(None)} threads"
    )
    raced = report.ranked(LINES)
    lowest = [row for row in raced if row.verdict != "baselines"][:10]
    for title, lines in (setting, LINES), ("the lowest ratios", lowest):
        terminalreporter.section(title)
        for line in [report.HEADING, *lines]:
            terminalreporter.write_line(str(line))
    if config.getoption("chart"):
        report.save_chart(raced, config.getoption("chart"), setting)
