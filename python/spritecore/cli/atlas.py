"""Writing a sheet as one image and Aseprite's JSON, which `sheets.load` reads back."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

import spritecore as sc
from spritecore.sheets import Sheet

from .layout import extent, image_box, shelves

Json = dict[str, Any]


def pack(sheet: Sheet, image_name: str, ticks_per_second: float) -> tuple[sc.Image, Json]:
    """Frames are stored once each, as if trimmed from drawings that share a corner."""
    entries = list(zip(sheet.names, sheet.frames, sheet.durations, strict=True))
    tags = [_tag(name, animation, entries) for name, animation in sheet.animations.items()]
    frames = [frame for _, frame, _ in entries]
    picture, corners = _picture(frames)
    whole = extent(frames).union((0, 0, 1, 1))
    flips_in_place = all(min(*frame.offset, *frame.flipped_offset) >= 0 for frame in frames)
    described = [
        {
            "filename": name,
            "frame": _box(sc.Box(*corners[frame.image], *frame.image.size)),
            "rotated": False,
            "duration": round(1000 * ticks / ticks_per_second, 3),
        }
        | _placing(frame, whole, flips_in_place)
        for name, frame, ticks in entries
    ]
    meta = {
        "app": "spritecore",
        "image": image_name,
        "size": {"w": picture.width, "h": picture.height},
        "frameTags": tags,
        "slices": [
            *_box_slices(frames, whole),
            *_hotspot_slices(frames, sheet.hotspot_names, whole),
        ],
    }
    return picture, {"frames": described, "meta": meta}


def _box(box: sc.Box) -> Json:
    return dict(zip("xywh", box, strict=True))


def _placing(frame: sc.Frame, whole: sc.Box, flips_in_place: bool) -> Json:
    """A frame flips about its pivot or, if it has none, about the middle of its drawing."""
    box = image_box(frame)
    twice_x, twice_y = box.right + frame.flipped_offset[0], box.bottom + frame.flipped_offset[1]
    drawing = sc.Box(0, 0, twice_x, twice_y) if flips_in_place else whole
    placing = {
        "trimmed": box != drawing,
        "spriteSourceSize": _box(box.moved(-drawing.x, -drawing.y)),
        "sourceSize": {"w": drawing.width, "h": drawing.height},
    }
    if flips_in_place:
        return placing
    # A pivot lies on the near edge of the position's pixel, or in its middle.
    x, y = (twice_x == 1) / 2 - whole.x, (twice_y == 1) / 2 - whole.y
    return placing | {"pivot": {"x": x / whole.width, "y": y / whole.height}}


def _picture(frames: list[sc.Frame]) -> tuple[sc.Image, dict[sc.Image, tuple[int, int]]]:
    images = sorted(dict.fromkeys(frame.image for frame in frames), key=lambda each: -each.height)
    side = math.isqrt(sum((image.width + 1) * (image.height + 1) for image in images))
    corners, size = shelves((image.size for image in images), side + side // 8, 1)
    pixels: np.ndarray[Any, Any] = sc.Canvas(*size).pixels
    for image, (x, y) in zip(images, corners, strict=True):
        pixels[y : y + image.height, x : x + image.width] = image.to_array()
    return sc.Image.from_array(pixels), dict(zip(images, corners, strict=True))


def _tag(name: str, animation: sc.Animation, entries: list[tuple[str, sc.Frame, float]]) -> Json:
    """A tag is a run of frames. If the animation is not one already, a run is added for it."""
    steps = list(zip(animation.frames, animation.durations, strict=True))
    starts = (index for index, entry in enumerate(entries) if entry[1] is steps[0][0])
    first = next(
        (i for i in starts if [entry[1:] for entry in entries[i : i + len(steps)]] == steps), None
    )
    if first is None:
        first = len(entries)
        entries += [(f"{name} {number}", *step) for number, step in enumerate(steps)]
    direction = "pingpong" if animation.mode == "pingpong" else "forward"
    tag = {"name": name, "from": first, "to": first + len(steps) - 1, "direction": direction}
    return tag | ({"repeat": "1"} if animation.mode == "once" else {})


def _keys(values: list[Json]) -> list[Json]:
    """A key holds until the next, so only changes need one."""
    return [{"frame": i} | key for i, key in enumerate(values) if not i or key != values[i - 1]]


def _box_slices(frames: list[sc.Frame], whole: sc.Box) -> Iterator[Json]:
    """A slice is one box with one text, so each place in a list, and each text, gets its own."""
    slices: dict[tuple[str, int, str], dict[int, sc.Box]] = {}
    for index, frame in enumerate(frames):
        bounds = {} if frame.bounds == image_box(frame) else {"bounds": (frame.bounds,)}
        for kind, group in (bounds | dict(frame.boxes)).items():
            for place, box in enumerate(group):
                text = "" if box.data is None else str(box.data)
                slices.setdefault((kind, place, text), {})[index] = box.moved(-whole.x, -whole.y)
    for (kind, _, text), boxes in sorted(slices.items(), key=lambda each: each[0][1]):
        keys = [{"bounds": _box(boxes.get(i, sc.Box(0, 0, 0, 0)))} for i in range(len(frames))]
        yield {"name": kind, "keys": _keys(keys)} | ({"data": text} if text else {})


def _hotspot_slices(
    frames: list[sc.Frame], names: tuple[str, ...], whole: sc.Box
) -> Iterator[Json]:
    """A hotspot is the pivot of a slice of no size. A frame that lacks one has it at (0, 0)."""
    count = max(len(frame.hotspots) for frame in frames)
    labels = [names[i] if i < len(names) else f"hotspot {i}" for i in range(count)]
    spots = [[(*frame.hotspots[i : i + 1], (0, 0))[0] for frame in frames] for i in range(count)]
    if count == 1 and set(spots[0]) != {(0, 0)}:  # A lone pivot would be taken for the position.
        labels, spots = ["hotspot 0", "origin"], [spots[0], [(0, 0)] * len(frames)]
    for label, places in zip(labels, spots, strict=True):
        boxes = (sc.Box(x - whole.x, y - whole.y, 0, 0) for x, y in places)
        keys = [{"bounds": _box(box), "pivot": {"x": 0, "y": 0}} for box in boxes]
        yield {"name": label, "keys": _keys(keys)}
