"""`spritecore inspect`: a summary of a file, and a contact sheet of its frames."""

from __future__ import annotations

import argparse
from collections import Counter
from pathlib import Path
from typing import Any

from . import sources
from .options import add_force, check_suffix, new_file
from .text import counted, listed, printable


def add_to(commands: Any) -> None:
    parser = commands.add_parser(
        "inspect",
        help="summarise a file, and draw its frames with boxes, hotspots and masks",
        description="Print what a file holds, and save a contact sheet. It reads folders of Doom "
        f"sprites, Star Rod mods, and {' '.join(sources.KINDS)}",
    )
    parser.set_defaults(run=run)
    parser.add_argument("file", type=Path, metavar="FILE")
    add = parser.add_mutually_exclusive_group().add_argument
    add("-o", "--output", type=Path, metavar="FILE", help="default: a new FILE-contact.png, here")
    add("--no-sheet", action="store_true", help="only print the summary")
    add_force(parser)
    sources.add_options(parser)


def run(options: argparse.Namespace) -> None:
    from . import contact_sheet  # Here, so that other commands need not load Pillow.

    source = sources.load(options.file, options)
    sheet, name = source.sheet, options.file.resolve()
    facts = [(label, value) for label, value in (*source.facts(), *_facts(source)) if value != ""]
    lines = [f"{options.file}: {source.kind}", *(f"  {a + ':':<12}{b}" for a, b in facts)]
    if sheet.frames and not options.no_sheet:
        default = f"{name.stem}-contact.png"
        check_suffix(options.output or Path(default), (".png", ".webp", ".jpg", ".jpeg", ".bmp"))
        with new_file(options.output, default, force=options.force) as path:
            picture, shown = contact_sheet.draw(sheet, f"{name.name}: {source.kind}")
            picture.save(path)
        rest = f", with the first {shown:,} frames: choose others with --only"
        lines.append(f"Wrote {path}{rest if shown < len(sheet) else ''}")
    print(*map(printable, lines), sep="\n")


def _facts(source: sources.Source) -> sources.Facts:
    sheet = source.sheet
    yield "frames", f"{len(sheet):,}: {listed(sheet.names)}" if sheet.frames else 0
    sizes = Counter("{}x{}".format(*frame.image.size) for frame in sheet.frames)
    yield "sizes", listed((size for size, _ in sizes.most_common()), 6)
    palettes = {frame.image.palette for frame in sheet.frames} - {None}
    yield "palettes", len(palettes) or ""
    boxes = Counter(
        kind for frame in sheet.frames for kind, group in frame.boxes.items() for _ in group
    )
    yield "boxes", listed(f"{kind} ({count:,})" for kind, count in boxes.items())
    yield "hotspots", sum(len(frame.hotspots) for frame in sheet.frames) or ""
    animations = [
        f"{name} ({counted(len(each.frames), 'frame')}, {each.mode})"
        for name, each in sheet.animations.items()
    ]
    yield "animations", listed(animations)
