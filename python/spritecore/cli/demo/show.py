"""Running the demo, and reporting on it."""

from pathlib import Path

import numpy as np

import spritecore as sc

from .cast import Cast
from .galaxy import NARROWEST_VIEW, Galaxy, Times
from .poster import Poster, sky

LONGEST_ANIMATION = 150
"""Frames. They are all held in memory until the end."""
FRAME_MILLISECONDS = 40


def play(
    cast: Cast, count: int, frames: int, threads: int | None, seed: int, path: Path, animates: bool
) -> str:
    """Run the scene, save it, and return what to print."""
    galaxy = Galaxy(cast, count, threads, seed)
    backdrop = sky(*galaxy.canvas.size, cast.is_upright)
    galaxy.step(backdrop)  # Not timed: the first frame starts threads and takes memory.
    # Pictures are made afterwards, so that their cost does not empty the caches between frames.
    times = Times(*np.median([galaxy.step(backdrop) for _ in range(frames)], axis=0))

    title = f"{count:,} sprite{'s' * (count != 1)}, pixel-perfect"
    rows = [(name, _duration(seconds)) for name, seconds in times._asdict().items()]
    used = galaxy.world.threads if sc.backend() == "native" else 1
    setting = f"{sc.backend()} backend, SIMD {sc.simd()}, {used} thread{'s' * (used != 1)}"
    poster = Poster(galaxy)

    def picture() -> sc.Image:
        counts = [("colliding pairs", f"{len(galaxy.hits):,}")]
        if galaxy.is_cropped:
            counts.append(("sprites in view", f"{galaxy.count_in_view():,}"))
        page = poster.compose(title, counts + rows, setting)
        if animates:
            page.thumbnail((NARROWEST_VIEW, NARROWEST_VIEW), reducing_gap=1)
        return sc.Image.from_pil(page)

    if animates:
        pages = []
        for _ in range(min(frames, LONGEST_ANIMATION)):
            galaxy.step(backdrop)
            pages.append(picture())
        sc.save_animation(path, pages, FRAME_MILLISECONDS)
    else:
        picture().save(path)

    width, height = galaxy.canvas.size
    near = galaxy.world.count_pairs("bounds")
    notes = (
        "new positions and frames for every sprite",
        f"{len(galaxy.hits):,} pairs share a pixel, of {near:,} whose boxes overlap",
        f"{galaxy.count_in_view():,} sprites in a view of {width}x{height}",
    )
    table = [(*row, note) for row, note in zip(rows, notes, strict=True)]
    table.append(("total", _duration(sum(times)), f"{1 / sum(times):,.0f} frames a second"))
    return "\n".join(
        [
            f"{title}, with {cast.name}",
            setting,
            "",
            f"Time per frame (median of {frames:,})",
            *(f"  {name:<8}{duration:>10}   {note}" for name, duration, note in table),
            "",
            f"Wrote {path}. Hits are marked in orange.",
        ]
    )


def _duration(seconds: float) -> str:
    return f"{seconds * 1000:,.{3 if seconds < 1e-4 else 2}f} ms"
