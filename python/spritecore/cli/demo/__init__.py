"""`spritecore demo`: a galaxy of sprites, collided and drawn against the clock."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import Any

import spritecore as sc

from ..options import add_force, check_suffix, new_file, whole

STILLS, ANIMATIONS = (".png", ".jpg", ".jpeg", ".webp", ".bmp"), (".webp", ".gif", ".png", ".apng")


def add_to(commands: Any) -> None:
    is_native = sc.backend() == "native"
    parser = commands.add_parser(
        "demo",
        help="collide and draw a galaxy of sprites, and time it",
        description="Move a galaxy of sprites, find every pair that shares a pixel, draw them, "
        "print the time for each frame, and save a picture with the hits marked.",
    )
    parser.set_defaults(run=run)
    add = parser.add_argument
    add(
        "-n",
        "--sprites",
        type=whole(1, 1_000_000),
        default=10_000 if is_native else 2500,
        metavar="N",
        help="how many sprites (default: %(default)s)",
    )
    add(
        "--frames",
        type=whole(1, 100_000),
        default=60 if is_native else 3,
        metavar="N",
        help="how many frames to run (default: %(default)s)",
    )
    add(
        "--wad",
        type=Path,
        nargs="+",
        action="extend",
        metavar="FILE",
        help="take the art from Doom WADs, PK3s or folders, the IWAD first",
    )
    add("--animate", action="store_true", help="save an animation (a .gif output implies it)")
    add(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="where to save (default: a new spritecore-demo.png, or .gif, in this folder)",
    )
    add_force(parser)
    add(
        "--threads",
        type=whole(1, sc.limits.THREADS),
        metavar="N",
        help="how many threads (default: one for each core)",
    )
    add("--seed", type=whole(0, 2**32), default=0, metavar="N", help="which galaxy (default: 0)")


def run(options: argparse.Namespace) -> None:
    from . import cast, show  # Here, so that other commands need not load Pillow.

    default = f"spritecore-demo.{'gif' if options.animate else 'png'}"
    suffix = Path(options.output or default).suffix.lower()
    animates = options.animate or (suffix in ANIMATIONS and suffix not in STILLS)
    allowed = ANIMATIONS if animates else tuple(dict.fromkeys(STILLS + ANIMATIONS))
    check_suffix(Path(options.output or default), allowed)
    with new_file(options.output, default, force=options.force) as path:
        art = cast.from_wads(options.wad) if options.wad else cast.generated()
        report = show.play(
            art, options.sprites, options.frames, options.threads, options.seed, path, animates
        )
    print(report)
