"""`Explanation`: why two actors do or do not collide."""

from __future__ import annotations

import base64
import html
from functools import cached_property
from typing import Literal

import numpy as np

from spritecore_native import arguments
from spritecore_native.actor import Actor
from spritecore_native.box import Box

from .explanation_picture import WIDEST_GAP, grown, picture_of, solid_masks
from .image import Image
from .mask import Mask
from .world import World

Stage = Literal["identity", "layers", "boxes", "pixels"]
Test = str | tuple[str, str]

ALL_LAYERS = 0xFFFFFFFF
MOST_PIXELS = 1 << 26
"""The largest overlap of boxes in which shared pixels are counted."""


class Explanation:
    """Made by `World.explain`. It keeps a copy of the two actors, so later changes do not show.

    Printing it gives the verdict and each stage that led to it.
    """

    ids: tuple[int, int]
    collides: bool
    """Whether the query lists the two."""
    stage: Stage
    """The last stage reached. If they do not collide, this is the one that parted them."""
    steps: list[tuple[Stage, str]]
    """What each stage found."""
    notes: list[str]
    """What may be surprising, but did not decide the matter."""

    def __init__(
        self,
        world: World,
        actors: tuple[Actor, Actor],
        test: Test,
        within: int | None,
        between: tuple[int | None, int | None] | None,
    ) -> None:
        self.ids = actors[0].id, actors[1].id
        self._kinds = _kinds_of(test)
        self._is_ordered = not isinstance(test, str)
        self._world = _only(world, self.ids)
        self._actors = self._world.actor(self.ids[0]), self._world.actor(self.ids[1])
        self.steps, self.notes = [], []
        wanted = _wanted_layers(within, between)
        is_chosen = self._are_distinct() and self._check_layers(*wanted)
        is_hidden = [not actor.visible for actor in self._actors]
        # From here on a layer only tells the two apart.
        self._world.update(self.ids, layer=[1, 2] if len(self._world) == 2 else 3, visible=True)
        self.collides = is_chosen and self._check_boxes() and self._check_pixels()
        self.stage = self.steps[-1][0]
        self._add_notes(is_hidden)

    @property
    def reason(self) -> str:
        """What the last stage found."""
        return self.steps[-1][1]

    def _are_distinct(self) -> bool:
        if self.ids[0] == self.ids[1]:
            self.steps.append(("identity", "an actor never collides with itself"))
        return not self.steps

    def _check_layers(self, first: int, second: int) -> bool:
        a, b = (actor.layer for actor in self._actors)
        passes = bool(a & first and b & second)
        passes |= bool(b & first and a & second) and not self._is_ordered
        asked = _layers(first) if first == second else f"{_layers(first)} against {_layers(second)}"
        text = f"{self.ids[0]} is on {_layers(a)} and {self.ids[1]} on {_layers(b)}"
        self.steps.append(("layers", f"{text}, {'in' if passes else 'not in'} a query of {asked}"))
        return passes

    def _boxes(self, side: int) -> list[Box]:
        actor, kind = self._actors[side], self._kinds[side]
        boxes = [actor.solid_bounds] if kind is None else actor.boxes(kind)
        return [box for box in boxes if box is not None and box.width and box.height]

    def _check_boxes(self) -> bool:
        names = ["solid pixels" if kind is None else f'"{kind}" box' for kind in self._kinds]
        for side in (0, 1):
            if not self._boxes(side):
                cause = "" if self._actors[side].frame else ", as it runs no animation"
                self.steps.append(("boxes", f"{self.ids[side]} has no {names[side]}{cause}"))
                return False
        a, b = self._nearest_boxes()
        common = a.intersection(b)
        verdict = f"overlap by {common.width}x{common.height}" if common else _separation(a, b)
        subjects = [
            f"the {name} of {actor_id} at {tuple(box)}"
            for name, actor_id, box in zip(names, self.ids, (a, b), strict=True)
        ]
        lead = "the boxes round " if self._kinds[0] is None else ""
        self.steps.append(("boxes", f"{lead}{subjects[0]} and {subjects[1]} {verdict}"))
        return common is not None

    def _nearest_boxes(self) -> tuple[Box, Box]:
        others = self._boxes(1)
        edges = np.array([(box.left, box.top, box.right, box.bottom) for box in others])

        def nearest(box: Box) -> tuple[int, Box, Box]:
            past = edges[:, :2] - (box.right, box.bottom), (box.left, box.top) - edges[:, 2:]
            gaps = np.hstack(past).max(axis=1)
            return gaps.min(), box, others[gaps.argmin()]

        return min(map(nearest, self._boxes(0)), key=lambda found: found[0])[1:]

    def _check_pixels(self) -> bool:
        if self._kinds[0] is not None:
            return True
        touches = self._actors[0].overlaps(self._actors[1])
        count, box = self.shared_pixels, self.shared_bounds
        if count and box:
            text = f"{count:,} {'is' if count == 1 else 'are'} solid in both, within {tuple(box)}"
        elif touches:
            text = "some are solid in both"
        else:
            text = f"none is solid in both{self._gap()}"
        self.steps.append(("pixels", text))
        return touches

    def _add_notes(self, is_hidden: list[bool]) -> None:
        a, b = self._actors
        for actor_id, hidden in dict(zip(self.ids, is_hidden, strict=True)).items():
            if hidden:
                self.notes.append(f"{actor_id} is invisible, which does not stop it colliding")
        for test, subject in ("pixel", "solid pixels"), ("bounds", "bounds"):
            if not self.collides and a.overlaps(b, test):
                self.notes.append(f"their {subject} do overlap")

    def _common(self, margin: int = 0) -> Box | None:
        """Where the boxes round both actors' solid pixels meet, once grown by a margin."""
        a, b = (actor.solid_bounds for actor in self._actors)
        return grown(a, margin).intersection(grown(b, margin)) if a and b else None

    @cached_property
    def _shared(self) -> tuple[int | None, Box | None, tuple[int, int] | None]:
        """How many pixels are shared, the box round them, and one of them."""
        common = self._common()
        if common is None or self.ids[0] == self.ids[1]:
            return 0, None, None
        if common.width * common.height > MOST_PIXELS or max(common.width, common.height) >> 16:
            return None, None, None
        shared = Mask.intersection(*solid_masks(self._world, common))
        if (box := shared.bounds()) is None:
            return 0, None, None
        x = box.x + int(shared.crop((box.x, box.y, box.width, 1)).to_array().argmax())
        return shared.count(), box.moved(common.x, common.y), (common.x + x, common.y + box.y)

    @property
    def shared_pixels(self) -> int | None:
        """How many pixels are solid in both. None if the actors are too large to count them."""
        return self._shared[0]

    @property
    def shared_bounds(self) -> Box | None:
        """The world box round the pixels that were counted."""
        return self._shared[1]

    def _gap(self) -> str:
        window = self._common(WIDEST_GAP)
        if window is None or max(window.width, window.height) > 4096:
            return ""
        near, other = solid_masks(self._world, window)
        for distance in range(1, WIDEST_GAP + 1):
            for step in (1, 0), (-1, 0), (0, 1), (0, -1):
                near = near.union(near, *step)
            if near.overlaps(other):
                return f"; the nearest two are {distance} apart"
        return f"; the nearest two are more than {WIDEST_GAP} apart"

    @cached_property
    def picture(self) -> Image:
        """The art, and beside it the solid pixels: blue, orange, and white where they are shared.

        Actors that are far apart get a row each.
        """
        return picture_of(self._actors, (self._boxes(0), self._boxes(1)), self._shared[2])

    def __bool__(self) -> bool:
        return self.collides

    def _verdict(self) -> str:
        return f"{self.ids[0]} and {self.ids[1]} {'collide' if self.collides else 'do not collide'}"

    def __str__(self) -> str:
        lines = [*self.steps, *(("note", note) for note in self.notes)]
        return "\n".join([f"Actors {self._verdict()}", *(f"  {a + ':':<8}{b}" for a, b in lines)])

    def __repr__(self) -> str:
        return f"<Explanation: actors {self._verdict()}, by {self.stage}>"

    def _repr_html_(self) -> str:
        png = base64.b64encode(self.picture._repr_png_() or b"").decode()
        return f'<pre>{html.escape(str(self))}</pre><img src="data:image/png;base64,{png}">'


def _kinds_of(test: Test) -> tuple[str | None, str | None]:
    """The kind of box that is tested on each side. None stands for the solid pixels."""
    if test in ("pixel", "bounds"):
        return (None, None) if test == "pixel" else ("bounds", "bounds")
    if isinstance(test, tuple | list) and [type(kind) for kind in test] == [str, str]:
        return test[0], test[1]
    raise ValueError(f'test must be "pixel", "bounds" or two kinds of box, got {test!r}')


def _wanted_layers(within: int | None, between: object) -> tuple[int, int]:
    if within is not None and between is not None:
        raise ValueError("give either within or between, not both")
    name = "within" if between is None else "between"
    first, second = (
        ALL_LAYERS if bits is None else arguments.whole(name, bits, 0, ALL_LAYERS, False)
        for bits in ((within, within) if between is None else arguments.pair(name, between))
    )
    return first, second


def _only(world: World, ids: tuple[int, int]) -> World:
    """A copy of a world with none but two of its actors."""
    copy = World(threads=1)
    world.snapshot()._load_into(copy._table)
    copy.remove(np.setdiff1d(copy.ids, ids, assume_unique=ids[0] != ids[1]))
    # A second copy leaves behind the room that the others took.
    small = World(threads=1)
    small.restore(copy.snapshot())
    return small


def _layers(bits: int) -> str:
    return "all layers" if bits == ALL_LAYERS else f"layer {bits:#b}" if bits else "no layer"


def _separation(a: Box, b: Box) -> str:
    gaps = {
        "across": max(a.left - b.right, b.left - a.right),
        "down": max(a.top - b.bottom, b.top - a.bottom),
    }
    if not max(gaps.values()):
        return "only touch, which is not overlapping"
    return "have a gap of " + " and ".join(f"{gap} {way}" for way, gap in gaps.items() if gap > 0)
