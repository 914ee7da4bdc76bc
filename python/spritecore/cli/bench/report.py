"""Results as a table, as JSON and as a chart."""

from __future__ import annotations

import json
import math
import platform
from collections.abc import Sequence
from itertools import cycle

import PIL.Image
from PIL import ImageDraw, ImageFont

import spritecore as sc

from ..text import duration, table
from .timing import Result

INKS = ["#2563eb", "#0891b2", "#16a34a", "#9333ea", "#ca8a04", "#db2777"]
PEER_INK, TEXT, RULE = "#ea580c", "#1f2937", "#e5e7eb"
PANEL_WIDTH, PANEL_HEIGHT, SHARPNESS = 460, 330, 3


def _settings(results: Sequence[Result]) -> list[str]:
    return list(dict.fromkeys(result.setting for result in results))


def _rows(results: Sequence[Result]) -> dict[tuple[str, int], dict[str, Result]]:
    rows: dict[tuple[str, int], dict[str, Result]] = {}
    for result in results:
        rows.setdefault((result.scene, result.actors), {})[result.setting] = result
    scenes = list(dict.fromkeys(scene for scene, _ in rows))
    return dict(sorted(rows.items(), key=lambda row: (scenes.index(row[0][0]), row[0][1])))


def check_agreement(results: Sequence[Result]) -> None:
    for (scene, actors), row in _rows(results).items():
        if len({result.digest for result in row.values()}) > 1:
            found = ", ".join(f"{name} {result.pairs:,}" for name, result in row.items())
            raise ValueError(f"the pairs of {scene} with {actors:,} actors differ: {found}")


def as_table(results: Sequence[Result]) -> str:
    settings = _settings(results)
    has_peer = any(result.backend is None for result in results)
    lines = [["scene", "actors", "pairs", *settings, "actors/s", *["speed-up"] * has_peer]]
    for (scene, actors), row in _rows(results).items():
        best = min((r for r in row.values() if r.backend), key=lambda result: result.seconds)
        line = [scene, f"{actors:,}", f"{best.pairs:,}"]
        line += [duration(row[name].seconds) if name in row else "-" for name in settings]
        line.append(f"{float(f'{actors / best.seconds:.3g}'):,.0f}")
        ratios = [f"{r.seconds / best.seconds:.3g}x" for r in row.values() if not r.backend]
        lines.append(line + (ratios or ["-"] * has_peer))
    return table(lines)


def as_json(results: Sequence[Result], art: str) -> bytes:
    machine = {"system": platform.platform(), "python": platform.python_version()}
    rows = [result._asdict() for result in results]
    return json.dumps({**machine, "art": art, "results": rows}, indent=1).encode()


def as_chart(results: Sequence[Result], art: str) -> sc.Image:
    """Time against actors on logarithmic axes, with a panel for each scene."""
    scenes = list(dict.fromkeys(result.scene for result in results))
    peers = {result.setting: PEER_INK for result in results if not result.backend}
    inks = dict(zip(_settings(results), cycle(INKS))) | peers
    top = 62 + 20 * ((len(inks) - 1) // 6)
    chart = Chart(2 * PANEL_WIDTH, top + PANEL_HEIGHT * ((len(scenes) + 1) // 2))
    chart.write(16, 22, f"Time to move all actors and find their pairs, with {art}", 16)
    for number, (setting, ink) in enumerate(inks.items()):
        x, y = 16 + 148 * (number % 6), 48 + 20 * (number // 6)
        chart.line([(x, y), (x + 18, y)], ink, 3)
        chart.write(x + 24, y, setting, 12)
    for number, scene in enumerate(scenes):
        corner = PANEL_WIDTH * (number % 2), top + PANEL_HEIGHT * (number // 2)
        chart.panel(corner, scene, results, inks)
    return sc.Image.from_pil(chart.picture.reduce(SHARPNESS))


class Chart:
    """Drawn large and then reduced, since Pillow's lines are not smooth."""

    def __init__(self, width: int, height: int) -> None:
        self.picture = PIL.Image.new("RGB", (width * SHARPNESS, height * SHARPNESS), "white")
        self._pen = ImageDraw.Draw(self.picture)

    def write(self, x: float, y: float, text: str, size: int, anchor: str = "lm") -> None:
        font = ImageFont.load_default(size * SHARPNESS)
        self._pen.text((x * SHARPNESS, y * SHARPNESS), text, TEXT, font, anchor)

    def line(self, points: list[tuple[float, float]], ink: str, width: int, dot: int = 0) -> None:
        large = [(x * SHARPNESS, y * SHARPNESS) for x, y in points]
        self._pen.line(large, ink, width * SHARPNESS)
        for point in large if dot else ():
            self._pen.circle(point, dot * SHARPNESS, ink)

    def panel(
        self, corner: tuple[int, int], scene: str, results: Sequence[Result], inks: dict[str, str]
    ) -> None:
        across = _decades([result.actors for result in results])
        up = _decades([result.seconds for result in results])
        left, right = corner[0] + 66, corner[0] + PANEL_WIDTH - 34
        top, bottom = corner[1] + 34, corner[1] + PANEL_HEIGHT - 46

        def x_of(actors: float) -> float:
            return left + (right - left) * (math.log10(actors) - across[0]) / (len(across) - 1)

        def y_of(seconds: float) -> float:
            return bottom + (top - bottom) * (math.log10(seconds) - up[0]) / (len(up) - 1)

        self.write(left, top - 16, scene, 15)
        self.write((left + right) / 2, bottom + 32, "actors", 12, "mm")
        for actors in (10**power for power in across):
            self.line([(x_of(actors), top), (x_of(actors), bottom)], RULE, 1)
            self.write(x_of(actors), bottom + 13, f"{actors:,}", 12, "mm")
        for seconds in (10.0**power for power in up):
            self.line([(left, y_of(seconds)), (right, y_of(seconds))], RULE, 1)
            self.write(left - 8, y_of(seconds), duration(seconds), 12, "rm")
        for setting, ink in inks.items():
            own = (r for r in results if (r.scene, r.setting) == (scene, setting))
            self.line(sorted((x_of(r.actors), y_of(r.seconds)) for r in own), ink, 2, 3)


def _decades(values: Sequence[float]) -> range:
    low = math.floor(math.log10(min(values)))
    return range(low, max(math.ceil(math.log10(max(values))), low + 1) + 1)
