"""The frames and palettes that one world uses, numbered so that kernels can look them up.

Step s of the library has the looks 4s to 4s + 3, one for each pair of flips. Step 0 is blank.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from . import arguments, art, c, decals, figures, masks, records

BLANK = art.Art(
    np.zeros(0, np.uint32),
    None,
    decals.Rack(4),
    masks.Bitmap(0, 0),
    (0, 0),
    (0, 0),
    [(0, 0, 0, 0, 0)],
)


def reel_of(name: str, source: Any) -> art.Reel:
    reel = getattr(source, "_reel", None)
    if not isinstance(reel, art.Reel):
        raise TypeError(f"{name} must be a Frame, a FrameSet or an Animation, got {source!r}")
    if not reel.arts:
        raise ValueError(f"{name} has no frames")
    return reel


def around(a: records.Edges, b: records.Edges) -> records.Edges:
    if records.is_empty(a) or records.is_empty(b):
        return b if records.is_empty(a) else a
    return records.Edges(
        min(a.left, b.left), min(a.top, b.top), max(a.right, b.right), max(a.bottom, b.bottom)
    )


def store_box(table: c.Ints, number: c.i64, box: records.Edges) -> None:
    table[4 * number], table[4 * number + 1] = box.left, box.top
    table[4 * number + 2], table[4 * number + 3] = box.right, box.bottom


class Library:
    def __init__(self) -> None:
        self.count = self.capacity = 0
        self.weight = 0  # Roughly the pixels that the library keeps alive.
        self.reach = records.Edges(0, 0, 0, 0)  # Holds the image of every look.
        self.firsts: dict[art.Reel, int] = {}
        self.sources: dict[int, Any] = {}
        self.frames: dict[int, Any] = {}  # Of the steps that have been asked about.
        self.palettes: list[Any] = [None]
        self.palette_numbers: dict[Any, int] = {}
        self.palette_storage = np.zeros((1, 256), np.uint32)
        self.colours = c.pixels_of(self.palette_storage)
        self.append(art.Reel([BLANK], [0], [], False))

    def add(self, name: str, source: Any) -> c.i64:
        """The first step of a frame, frame set or animation, which is added if it is new."""
        reel: art.Reel = reel_of(name, source)
        first = self.firsts.get(reel)
        if first is None:
            first = self.firsts[reel] = self.append(reel)
            self.sources[first] = source
        return first

    def __reduce__(self) -> tuple[Any, ...]:
        return Library, (), (list(self.sources.values()), self.palettes[1:])

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        """Adding the same things in the same order gives them the same numbers."""
        for source in state[0]:
            self.add("", source)
        for palette in state[1]:
            self.add_palette(palette)

    def append(self, reel: art.Reel) -> c.i64:
        i: c.i64
        flips: c.i64
        first: c.i64 = self.count
        count: c.i64 = len(reel.arts)
        self.reserve(first + count)
        frame_count: c.i64 = max(reel.frames) + 1
        length: c.i64 = reel.ends[-1] if reel.ends else 0
        begins: c.i64 = 0
        for i in range(count):
            frame: art.Art = reel.arts[i]
            ends: c.i64 = reel.ends[i] if length else 0
            self.steps[first + i] = records.Step(
                first, count, reel.frames[i], frame_count, begins, ends, length, reel.loops
            )
            begins = ends
            for flips in range(4):
                self.set_look(4 * (first + i) + flips, frame.looks[flips])
                self.set_cuts(4 * (first + i) + flips)
            self.weight += 1024 + frame.looks[0].width * frame.looks[0].height
        for i in range(first, first + count):
            self.set_successor(i)
        self.count += count
        return first

    def set_look(self, number: c.i64, look: records.Look) -> None:
        self.looks[number] = look
        self.reach = records.Edges(
            min(self.reach.left, look.image_box.left),
            min(self.reach.top, look.image_box.top),
            max(self.reach.right, look.image_box.right),
            max(self.reach.bottom, look.image_box.bottom),
        )
        own: records.Edges = records.Edges(
            look.boxes[1], look.boxes[2], look.boxes[3], look.boxes[4]
        )
        store_box(self.bounds, number, own)
        store_box(self.solid_boxes, number, look.solid_box)
        store_box(self.extents, number, around(own, look.solid_box))

    def set_successor(self, step: c.i64) -> None:
        """The step that follows, and its duration. That is 0 where an animation finishes."""
        is_last: c.flag = self.steps[step].ends == self.steps[step].length
        after: c.i64 = self.steps[step].first if is_last else step + 1
        duration: c.i64 = self.steps[after].ends - self.steps[after].begins
        self.successors[2 * step] = after
        self.successors[2 * step + 1] = duration if self.steps[step].loops or not is_last else 0

    def set_cuts(self, number: c.i64) -> None:
        """A look's top-left corner is another corner of each of its flips."""
        corner: c.i64
        cut: c.i64 = figures.corner_cut(self.looks[number].solid)
        for corner in range(4):
            self.cuts[4 * (number ^ corner) + corner] = cut

    def reserve(self, count: c.i64) -> None:
        i: c.i64
        if count <= self.capacity:
            return
        capacity: c.i64 = max(count, 2 * self.capacity, 4)
        storage = (
            records.new_steps(capacity),
            records.new_looks(4 * capacity),
            np.empty(4 * 16 * capacity, np.int32),
            np.empty(2 * capacity, np.int64),
        )
        steps: records.Steps = records.steps_of(storage[0])
        looks: records.Looks = records.looks_of(storage[1])
        for i in range(self.count):
            steps[i] = self.steps[i]
        for i in range(4 * self.count):
            looks[i] = self.looks[i]
        cuts: c.Ints = c.ints_of(storage[2])
        for i in range(16 * self.count):
            cuts[i] = self.cuts[i]
        self.storage, self.capacity = storage, capacity
        self.steps: records.Steps = steps
        self.looks: records.Looks = looks
        # What collision reads of each look gets compact tables, with four numbers in a row.
        self.cuts: c.Ints = cuts
        self.bounds = c.ints_at(cuts, 16 * capacity)
        self.solid_boxes = c.ints_at(cuts, 32 * capacity)
        self.extents = c.ints_at(cuts, 48 * capacity)  # Round both of those.
        for i in range(4 * self.count):
            self.set_look(i, looks[i])
        self.successors = c.longs_of(storage[3])
        for i in range(self.count):
            self.set_successor(i)

    def add_palette(self, palette: Any) -> c.i64:
        """The number of a `Palette`, or 0 for None."""
        if palette is None:
            return 0
        number = self.palette_numbers.get(palette)
        if number is None:
            number = len(self.palettes)
            if number == len(self.palette_storage):
                self.palette_storage = np.concatenate([self.palette_storage] * 2)
                self.colours = c.pixels_of(self.palette_storage)
            self.palette_storage[number] = palette._pixels
            self.palettes.append(palette)
            self.palette_numbers[palette] = number
            self.weight += 1024
        return number

    def step_of(self, step: c.i64, name: str, index: Any) -> c.i64:
        """The step of the same reel that first shows a frame."""
        number: c.i64 = arguments.whole(name, index, 0, self.steps[step].frame_count - 1, False)
        return self.steps[step].first + number

    def source_of(self, step: c.i64) -> Any:
        """The frame, frame set or animation that a step belongs to. None for the blank."""
        return self.sources.get(self.steps[step].first)

    def frame_of(self, step: c.i64) -> Any:
        frame = self.frames.get(step)
        if frame is None and step:
            frame = self.frames[step] = self.source_of(step)._frame_at(self.steps[step].frame)
        return frame

    def copy_steps(self, old: Library, steps: c.Array) -> c.Array:
        """Add the reels that some steps of another library belong to, and renumber those steps."""
        step: c.i64
        used, places = np.unique(steps, return_inverse=True)
        numbers = [0] * len(used)
        for index, step in enumerate(used.tolist()):
            if step:
                numbers[index] = self.add("", old.source_of(step)) + step - old.steps[step].first
        return np.array(numbers, np.int32)[places]

    def copy_palettes(self, old: Library, numbers: c.Array) -> c.Array:
        used, places = np.unique(numbers, return_inverse=True)
        return np.array([self.add_palette(old.palettes[n]) for n in used], np.int32)[places]
