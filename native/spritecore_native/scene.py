# cython: nonecheck=True
# A subclass may use itself before it has called __init__, when its kernel objects are still None.
"""The compiled part of `spritecore.World`."""

from __future__ import annotations

import copy
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import (
    actors,
    arguments,
    art,
    c,
    edits,
    fields,
    grid,
    masks,
    painter,
    pairing,
    queries,
    records,
    roster,
    search,
    surface,
    threads,
    ticking,
)
from .kinds import warn_if_misspelt
from .making import OnLoading
from .signatures import OfInit, Point, TwoLayers, Whole, Word

# fmt: off
KERNEL_ATTRIBUTES = {
    "threads", "_threads_asked", "_table", "_editor", "_ticker", "_pairing", "_queries",
    "_painter", "world", "id", "_last_row", "_era",
}
# fmt: on


def is_pixel_test(test: Any) -> c.flag:
    if test == "pixel":
        return True
    if test != "bounds":
        raise ValueError(f'test must be "pixel" or "bounds", got {test!r}')
    return False


def kind_of(name: str, kind: Any) -> c.i64:
    """The number of a kind of box. One that no frame has matches nothing."""
    if not isinstance(kind, str):
        raise TypeError(f"{name} must be the name of a kind of box, got {kind!r}")
    number = art.KINDS.get(kind)
    if number is None:
        warn_if_misspelt(kind)
        return art.kind_number(kind)
    return number


def own_attributes(owner: Any) -> dict[str, Any]:
    """What a subclass added to an object. The interpreter keeps the kernels' objects there too."""
    return {
        name: value
        for name, value in getattr(owner, "__dict__", {}).items()
        if c.COMPILED or name not in KERNEL_ATTRIBUTES
    }


def blank(kind: Any) -> Any:
    """An object for unpickling to fill."""
    return kind.__new__(kind)


def set_up(world: Scene, table: actors.Actors, thread_count: Any) -> None:
    world._set_up(table, thread_count)


class Scene(roster.Roster):
    __signature__ = OfInit()

    def __init__(self, threads: Whole | None = None) -> None:
        """A world with no actors."""
        self._set_up(actors.Actors(), threads)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        vars(self).update(state[1])

    def __reduce__(self) -> tuple[Any, ...]:
        """It is set up before its attributes are loaded, since they may be built on it."""
        setting_up = OnLoading(set_up, self, self._table, self._threads_asked)
        return blank, (type(self),), (setting_up, own_attributes(self))

    def __copy__(self) -> Scene:
        """Two worlds cannot share a table, since each one's index follows its changes."""
        twin: Scene = blank(type(self))
        table: actors.Actors = actors.Actors()
        art_library, *rows = self._table.__getstate__()
        table.__setstate__((copy.copy(art_library), *rows))
        twin._set_up(table, self._threads_asked)
        vars(twin).update(own_attributes(self))
        return twin

    def _set_up(self, table: actors.Actors, thread_count: Any) -> None:
        if getattr(self, "_table", None) is not None:
            raise TypeError("this World has been set up already")
        index: grid.Index = grid.Index()
        self.threads = threads.count(thread_count)
        self._threads_asked = thread_count
        self._table = table
        self._editor = edits.Editor(self._table)
        self._ticker = ticking.Ticker(self._table, self.threads)
        self._pairing = pairing.Pairs(self._table, index, self.threads)
        self._queries = queries.Queries(self._table, index, self.threads)
        self._painter = painter.Painter(self._table, self.threads)

    def _counts(self) -> tuple[int, int, int]:
        self._table.guard.check()
        counts: c.Longs = self._pairing.counts
        return counts[search.CANDIDATES], counts[search.PIXEL_TESTS], counts[search.FOUND]

    def _prepare_pairs(self, test: Any, within: Any, between: Any) -> None:
        if between is None:
            first = second = fields.layer_bits("within", within)
        elif within is None:
            first, second = self._two_layers(between)
        else:
            raise ValueError("give either within or between, not both")
        self._pairing.prepare(is_pixel_test(test), first, second)

    def _two_layers(self, between: Any) -> tuple[int, int]:
        first, second = arguments.pair("between", between)
        return fields.layer_bits("between", first), fields.layer_bits("between", second)

    def pairs(
        self,
        test: Word = "pixel",
        *,
        within: Whole | None = None,
        between: TwoLayers | None = None,
        max_pairs: Whole | None = None,
    ) -> c.Array:
        """The ids of the actors that overlap, as (n, 2), each pair once.

        test: "pixel" for solid pixels, or "bounds" for each primary frame's bounds.
        within: only actors on these layers. The lower id comes first.
        between: two sets of layers. Column 0 is on the first, and column 1 on the second.
        max_pairs: raise `LimitError` past this many. By default, `limits.PAIRS`.
        """
        limit: c.i64 = search.pair_limit(max_pairs)
        self._table.guard.enter()
        try:
            self._prepare_pairs(test, within, between)
            return self._pairing.all_pairs(limit)
        finally:
            self._table.guard.leave()

    def count_pairs(
        self,
        test: Word = "pixel",
        *,
        within: Whole | None = None,
        between: TwoLayers | None = None,
    ) -> int:
        """How many rows `pairs` has, with no limit and no memory for them."""
        with self._table.guard:
            self._prepare_pairs(test, within, between)
            return self._pairing.count_pairs(search.NO_LIMIT)

    def any_pair(
        self,
        test: Word = "pixel",
        *,
        within: Whole | None = None,
        between: TwoLayers | None = None,
    ) -> bool:
        """Whether `pairs` has a row. It stops at the first."""
        with self._table.guard:
            self._prepare_pairs(test, within, between)
            return self._pairing.count_pairs(0) > 0

    def first_pair(
        self,
        test: Word = "pixel",
        *,
        within: Whole | None = None,
        between: TwoLayers | None = None,
    ) -> tuple[int, int] | None:
        """The first row of `pairs`, or None, without finding the rest."""
        with self._table.guard:
            self._prepare_pairs(test, within, between)
            return self._pairing.first_pair()

    def _box_hits(
        self, kind: Any, other_kind: Any, between: Any, max_pairs: Any
    ) -> tuple[c.Array, ...]:
        limit: c.i64 = search.pair_limit(max_pairs)
        first_layers, second_layers = self._two_layers(between)
        with self._table.guard:
            self._pairing.prepare_boxes(
                kind_of("kind", kind),
                kind_of("other_kind", other_kind),
                first_layers,
                second_layers,
            )
            return self._pairing.box_hits(limit)

    def _ask(self, form: c.i64, values: c.Array, count: c.i64, test: Any, layer: Any) -> None:
        self._queries.ask(
            form, c.ints_of(values), count, is_pixel_test(test), fields.layer_bits("layer", layer)
        )

    def query_point(
        self, x: Any, y: Any, test: Word = "pixel", *, layer: Whole | None = None
    ) -> c.Array:
        """The ids of the actors at a point, in rising order."""
        return self.query_box((x, y, 1, 1), test, layer=layer)

    def query_box(self, box: Any, test: Word = "pixel", *, layer: Whole | None = None) -> c.Array:
        """The ids of the actors that overlap a box, in rising order."""
        area: records.Edges = arguments.edges("box", box)
        self._table.guard.enter()
        try:
            single: c.Ints = self._queries.single
            single[0], single[2] = area.left, area.right - area.left
            single[1], single[3] = area.top, area.bottom - area.top
            self._queries.ask(
                queries.BOXES, single, 1, is_pixel_test(test), fields.layer_bits("layer", layer)
            )
            return self._queries.answer_one()
        finally:
            self._table.guard.leave()

    def query_mask(
        self,
        mask: masks.Bitmap,
        x: Any,
        y: Any,
        test: Word = "pixel",
        *,
        layer: Whole | None = None,
    ) -> c.Array:
        """The ids of the actors that overlap a mask with its corner at (x, y), in rising order."""
        left: c.i64 = arguments.pixel("x", x)
        top: c.i64 = arguments.pixel("y", y)
        with self._table.guard:
            self._queries.ask_mask(
                mask.bits, left, top, is_pixel_test(test), fields.layer_bits("layer", layer)
            )
            return self._queries.answer_one()

    def query_points(
        self,
        xy: ArrayLike,
        test: Word = "pixel",
        *,
        layer: Whole | None = None,
        max_pairs: Whole | None = None,
    ) -> c.Array:
        """Sorted rows of (index of point, id of an actor there), for an (n, 2) array."""
        points = arguments.pixels("xy", xy, 2)
        with self._table.guard:
            self._ask(queries.POINTS, points, len(points), test, layer)
            return self._queries.answer(search.pair_limit(max_pairs))

    def query_boxes(
        self,
        xywh: ArrayLike,
        test: Word = "pixel",
        *,
        layer: Whole | None = None,
        max_pairs: Whole | None = None,
    ) -> c.Array:
        """Sorted rows of (index of box, id of an actor in it), for an (n, 4) array."""
        boxes = arguments.pixels("xywh", xywh, 4)
        if boxes[:, 2:].min(initial=0) < 0:
            raise ValueError(f"xywh[{boxes[:, 2:].min(axis=1).argmin()}] has a negative size")
        with self._table.guard:
            self._ask(queries.BOXES, boxes, len(boxes), test, layer)
            return self._queries.answer(search.pair_limit(max_pairs))

    def query_actors(
        self,
        ids: ArrayLike,
        test: Word = "pixel",
        *,
        layer: Whole | None = None,
        max_pairs: Whole | None = None,
    ) -> c.Array:
        """Sorted rows of (index into ids, id of another actor that this one overlaps)."""
        with self._table.guard:
            self._editor.select(ids)
            rows = self._editor.selected_rows()
            self._ask(queries.ACTORS, rows, len(rows), test, layer)
            return self._queries.answer(search.pair_limit(max_pairs))

    def first_hits(
        self, ids: ArrayLike, test: Word = "pixel", *, layer: Whole | None = None
    ) -> c.Array:
        """For each actor, the lowest id among the others that it overlaps, or -1."""
        with self._table.guard:
            self._editor.select(ids)
            rows = self._editor.selected_rows()
            result = np.empty(len(rows), np.int64)
            self._ask(queries.ACTORS, rows, len(rows), test, layer)
            self._queries.choose(c.longs_of(result), queries.OLDEST)
            return result

    def pick(self, x: Any, y: Any, *, layer: Whole | None = None) -> int:
        """The id of the frontmost visible actor with a solid pixel at a point, or -1."""
        left: c.i64 = arguments.pixel("x", x)
        top: c.i64 = arguments.pixel("y", y)
        self._table.guard.enter()
        try:
            self._queries.single[0], self._queries.single[1] = left, top
            self._queries.ask(
                queries.POINTS, self._queries.single, 1, True, fields.layer_bits("layer", layer)
            )
            self._queries.choose(self._queries.single_pick, queries.FRONTMOST)
            return self._queries.single_pick[0]
        finally:
            self._table.guard.leave()

    def pick_many(self, xy: ArrayLike, *, layer: Whole | None = None) -> c.Array:
        """`pick` for each row of an (n, 2) array."""
        points = arguments.pixels("xy", xy, 2)
        result = np.empty(len(points), np.int64)
        with self._table.guard:
            self._ask(queries.POINTS, points, len(points), "pixel", layer)
            self._queries.choose(c.longs_of(result), queries.FRONTMOST)
        return result

    def draw(
        self,
        canvas: surface.Surface,
        camera: Point | None = None,
        *,
        layer: Whole | None = None,
    ) -> None:
        """Draw the visible actors, by rising z and then in the order of spawning.

        camera: the world position of the canvas's top-left pixel. By default, `canvas.camera`.
        layer: only actors on these layers.
        """
        layers: c.u32 = fields.layer_bits("layer", layer)
        with self._table.guard, canvas._guard:
            self._painter.draw(canvas._view(camera), layers)
