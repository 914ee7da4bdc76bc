"""`spritecore render`: a map, a HUD script or an animation, as a still or an animated image."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import spritecore as sc
from spritecore import overlay

from . import sources
from .layout import extent
from .options import add_force, check_suffix, colour, new_file, numbers, whole
from .text import counted, printable

STILLS, MOVIES = (".png", ".jpg", ".jpeg", ".bmp"), (".gif", ".apng", ".webp")
CLEAR = (0, 0, 0, 0)
MAP_STEP, MAP_VIEW = 4, (640, 480)
"""Ticks between the pictures of a moving map, and the most of it that is shown unless asked."""
Page = tuple[sc.Image, float]
"""A picture, and the ticks for which it shows."""


def add_to(commands: Any) -> None:
    parser = commands.add_parser(
        "render",
        help="draw a map, a HUD script or an animation",
        description=f"Save one moment ({', '.join(STILLS)}) or many ({', '.join(MOVIES)}).",
    )
    parser.set_defaults(run=run)
    add = parser.add_argument
    add("file", type=Path, metavar="FILE")
    add(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="default: a new FILE-render.png for a map, and otherwise .gif, here",
    )
    add(
        "-a",
        "--animation",
        metavar="NAME",
        help="an animation, a mod's script, or for Doom TROO, TROO:ABCD or TROO:ABCD:3",
    )
    add("--at", type=whole(0, 100_000), default=0, metavar="TICK", help="the moment of a still")
    add("--ticks", type=whole(1, 100_000), metavar="N", help="how long a map or a script runs")
    add("--view", type=numbers(4, -(1 << 24)), metavar="X,Y,W,H", help="the part to draw")
    add("--zoom", type=whole(1, 64), default=1, metavar="N", help="magnify the pixels")
    add("--background", type=colour, default=CLEAR, metavar="COLOUR", help="default: clear")
    add("--overlay", action="store_true", help="show boxes and hotspots, or a map's obstructions")
    add_force(parser)
    sources.add_options(parser)


def run(options: argparse.Namespace) -> None:
    source = sources.load(options.file, options)
    suffix = "png" if isinstance(source, sources.Map) and not options.ticks else "gif"
    default = f"{options.file.resolve().stem}-render.{suffix}"
    check_suffix(options.output or Path(default), STILLS + MOVIES)
    with new_file(options.output, default, force=options.force) as path:
        moves = path.suffix.lower() in MOVIES
        loops = True
        if isinstance(source, sources.Map):
            pages = _map(source, options, moves)
        elif isinstance(source, sources.HudSource):
            pages = _script(source, options, moves)
        else:
            animation = source.animation(options.animation)
            pages, loops = _animation(animation, options, moves), animation.mode != "once"
        shown = [(_zoomed(image, options.zoom), ticks) for image, ticks in pages]
        if moves:
            save_pages(path, shown, source.ticks_per_second, loops)
        else:
            save_still(path, shown[0][0])
    size = "{}x{}".format(*shown[0][0].size)
    print(printable(f"Wrote {path}: {counted(len(shown), 'picture')} of {size}"))


def save_pages(path: Path, pages: list[Page], ticks_per_second: float, loops: bool) -> None:
    milliseconds = [min(max(1000 * ticks / ticks_per_second, 1), 65_535) for _, ticks in pages]
    sc.save_animation(path, [image for image, _ in pages], milliseconds, loop=loops)


def save_still(path: Path, image: sc.Image) -> None:
    from spritecore._pillow import WITH_ALPHA, format_of

    image.save(path, background=None if format_of(path, None) in WITH_ALPHA else (0, 0, 0))


def pages_of(
    animation: sc.Animation,
    view: sc.Box,
    background: tuple[int, ...] = CLEAR,
    has_overlay: bool = False,
) -> Iterator[Page]:
    """Each step of one cycle, as a viewer would see it."""
    from .contact_sheet import colours_of

    world, canvas = sc.World(), sc.Canvas(view.width, view.height)
    canvas.camera = view.x, view.y
    actor, colours = world.spawn(animation), colours_of(animation.frames)
    for index in animation._steps:
        if ticks := animation.durations[index]:
            actor.frame = animation.frames[index]
            canvas.clear(background)
            world.draw(canvas)
            if has_overlay:
                overlay.draw(world, canvas, boxes=colours)
            yield canvas.to_image(), ticks


def check_room(count: int, view: sc.Box, zoom: int = 1) -> None:
    if view.is_empty:
        raise ValueError("--view must have a width and a height")
    if count * view.width * view.height * zoom**2 > sc.limits.IMAGE_PIXELS:
        raise sc.LimitError(
            f"{counted(count, 'picture')} of {view.width * zoom}x{view.height * zoom} would pass "
            f"the limit of {sc.limits.IMAGE_PIXELS:,} pixels"
        )


def _zoomed(image: sc.Image, zoom: int) -> sc.Image:
    if zoom == 1:
        return image
    return sc.Image.from_array(image.to_array().repeat(zoom, 0).repeat(zoom, 1))


def _animation(animation: sc.Animation, options: argparse.Namespace, moves: bool) -> Iterator[Page]:
    view = extent(animation.frames, with_marks=options.overlay)
    view = sc.Box(*options.view) if options.view else view
    if not moves:
        actor = sc.World().spawn(animation)
        actor.world.advance(options.at)
        animation = sc.Animation([actor.frame])
    check_room(len(animation._steps), view, options.zoom)
    return pages_of(animation, view, options.background, options.overlay)


def _map(source: sources.Map, options: argparse.Namespace, moves: bool) -> Iterator[Page]:
    level = source.level
    view = sc.Box(*options.view or (0, 0, *level.terrain.size))
    if moves and not options.view:
        width, height = min(view.width, MAP_VIEW[0]), min(view.height, MAP_VIEW[1])
        x = min(max(16 * level.file.start[0] - width // 2, 0), view.width - width)
        y = min(max(16 * level.file.start[1] - height // 2, 0), view.height - height)
        view = sc.Box(x, y, width, height)
    count = -(-(options.ticks or 200) // MAP_STEP) if moves else 1
    check_room(count, view, options.zoom)
    canvas = sc.Canvas(view.width, view.height)
    level.tick(options.at)
    for _ in range(count):
        canvas.clear(options.background)
        level.draw(canvas, (view.x, view.y))
        if options.overlay:
            level.draw_overlay(canvas, (view.x, view.y))
        yield canvas.to_image(), MAP_STEP
        level.tick(MAP_STEP)


def _script(source: sources.HudSource, options: argparse.Namespace, moves: bool) -> Iterator[Page]:
    from spritecore import hud

    script = source.script if isinstance(source, sources.HudScript) else options.animation
    if script is None:
        raise ValueError(f"{source.path} is a whole mod: name one of its scripts with --animation")
    count = (options.ticks or 2 * hud.TICKS_PER_SECOND) if moves else 1
    pictures = hud.preview(script, source.library, options.at + count)[options.at :]
    width, height = pictures[0].size
    view = sc.Box(*options.view or (-(width // 2), -(height // 2), width, height))
    check_room(count, view, options.zoom)
    frames = [sc.Frame.centred(picture) for picture in pictures]
    return pages_of(sc.Animation(frames), view, options.background)
