"""`spritecore bench`: collision throughput by scene, actor count, backend, SIMD and threads."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

import spritecore as sc
from spritecore._files import replacing

from .. import sources
from ..options import add_force, check_suffix, new_file, whole
from . import scenes

if TYPE_CHECKING:
    from .timing import Result

COUNTS = {"native": [100, 1000, 10_000, 100_000], "python": [100, 1000]}


def add_to(commands: Any) -> None:
    parser = commands.add_parser(
        "bench",
        help="measure collision throughput",
        description="Time moving every actor and finding the pairs, beside pygame-ce if it is "
        "installed. Each combination of the values that you list is run.",
    )
    parser.set_defaults(run=run)

    def add_list(*names: str, **settings: Any) -> None:
        parser.add_argument(*names, nargs="+", action="extend", **settings)

    about = "; ".join(f"{name}: {make.__doc__}" for name, make in scenes.SCENES.items())
    add_list("--scene", type=str.lower, choices=list(scenes.SCENES), help=about)
    add_list("--art", type=Path, metavar="FILE", help="any files that `inspect` reads")
    add_list(
        "-n",
        "--actors",
        type=whole(2, 1_000_000),
        metavar="N",
        help="default: 100 to 100,000, or to 1,000 interpreted",
    )
    add_list("--backend", type=str.lower, choices=list(COUNTS), help="default: the one in use")
    add_list("--simd", type=str.lower, choices=["on", "off"], help="default: as in use")
    add_list(
        "--threads", type=whole(1, sc.limits.THREADS), metavar="N", help="default: 1 and all cores"
    )
    add = parser.add_argument
    add("--ms", type=whole(1, 60_000), default=150, metavar="N", help="time to spend on each case")
    add("--no-pygame", action="store_true", help="leave out pygame-ce")
    add("--json", type=Path, metavar="FILE", help="also write the results as JSON")
    add("--chart", type=Path, metavar="FILE", help="also draw time against actors, as a PNG")
    add_force(parser)
    sources.add_options(parser)


def run(options: argparse.Namespace) -> None:
    from . import report  # Here, so that other commands need not load Pillow.

    if options.chart:
        check_suffix(options.chart, (".png", ".webp", ".jpg", ".jpeg"))
        if options.json and options.json.resolve() == options.chart.resolve():
            raise ValueError("--json and --chart must name two files")
    with ExitStack() as files:
        for path in filter(None, (options.json, options.chart)):
            files.enter_context(new_file(path, "", force=options.force))
        frames, art = _art(options)
        results = list(_results(frames, options))
        report.check_agreement(results)
        print(f"Time to move all actors and find their pairs, with {art}\n")
        print(report.as_table(results))
        print("\nxN is the threads. The last columns go by the fastest setting.")
        if not options.no_pygame and not find_spec("pygame"):
            print("Install pygame-ce to compare with it.")
        if options.json:
            with replacing(options.json) as file:
                file.write(report.as_json(results, art))
        if options.chart:
            report.as_chart(results, art).save(options.chart)
    for path in filter(None, (options.json, options.chart)):
        print(f"Wrote {path}")


def _art(options: argparse.Namespace) -> tuple[sc.FrameSet, str]:
    from ..demo import cast

    if not options.art:
        gems = cast.generated()
        return scenes.cornered(gems.frames[: len(gems.odds) * cast.PHASES]), gems.name
    frames = []
    for source in (sources.load(path, options) for path in options.art):
        # A game's sprites include its weapons in hand, which fill the screen and never collide.
        is_game = isinstance(source, sources.DoomSet) and not options.only
        own = list(source.sheet.frames)
        frames += (scenes.small(own) or own) if is_game else own
    frames = [frame for frame in frames if min(frame.image.size)]
    name = " + ".join(path.resolve().name for path in options.art)
    if not frames:
        raise ValueError(f"{name} has no picture to use")
    return scenes.cornered(frames), f"{len(frames):,} from {name}"


def _results(frames: sc.FrameSet, options: argparse.Namespace) -> Iterator[Result]:
    from . import timing  # Here, so that other commands need not load what it does.

    names = list(dict.fromkeys(options.scene or scenes.SCENES))
    levels = dict.fromkeys(options.simd or ["off" if _is_simd_off() else "on"])
    runs = {}
    for backend, level in product(options.backend or [sc.backend()], levels):
        is_native = backend == "native"
        threads = sorted(set(options.threads or [1, sc.World().threads])) if is_native else [1]
        cases = product(names, sorted(set(options.actors or COUNTS[backend])), threads)
        runs[backend, is_native and level == "on"] = [timing.Case(*case) for case in cases]
    has_peer = not options.no_pygame and find_spec("pygame")
    shared = dict.fromkeys(case[:2] for cases in runs.values() for case in cases if has_peer)
    rivals = [case for case in shared if case[0] != "turned"]

    def each() -> Iterator[Result]:
        for setting, cases in runs.items():
            yield from timing.in_process(*setting, frames, cases, options.ms / 1000)
        for name, actors in rivals:
            os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
            from . import peer

            scene = scenes.SCENES[name](frames, actors)
            found = timing.measure(scene, peer.start(scene), options.ms / 1000)
            yield timing.Result(name, actors, peer.NAME, None, None, 1, *found)

    return _with_progress(each(), sum(map(len, runs.values())) + len(rivals))


def _is_simd_off() -> bool:
    return sc.backend() == "native" and sc.simd() == "none"


def _with_progress(results: Iterator[Result], total: int) -> Iterator[Result]:
    """A line for each result on standard error. On a terminal, each replaces the one before."""
    start, end = ("\r\x1b[K", "") if sys.stderr.isatty() else ("", "\n")
    try:
        print(f"{start}[0/{total}] starting", end=end, file=sys.stderr, flush=True)
        for number, result in enumerate(results, 1):
            line = f"[{number}/{total}] {result.scene}, {result.actors:,} actors, {result.setting}"
            print(start + line, end=end, file=sys.stderr, flush=True)
            yield result
    finally:
        print(start, end="", file=sys.stderr, flush=True)
