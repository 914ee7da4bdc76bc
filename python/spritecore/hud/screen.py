"""`Hud`: elements that tick and draw together."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from operator import length_hint
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spritecore_native import arguments, hud_layout, hud_records, limits
from spritecore_native import threads as pool
from spritecore_native.errors import FormatError, check_limit
from spritecore_native.hud_elements import Elements, Property
from spritecore_native.hud_painter import HudPainter
from spritecore_native.making import reduced

from ..canvas import Canvas
from ..image import Image
from .commands import Flag
from .element import PROPERTIES, Element
from .events import Events
from .library import Key, Library, Texture
from .program import Program
from .script import Script

Pass = Literal["world", "back", "transformed", "front", "manual"]
PASSES: tuple[Pass, ...] = get_args(Pass)[:-1]
Ids = NDArray[np.int64]
Changes = list[tuple[Property, NDArray[np.float64]]]

_PAIRS = {"xy": ("x", "y"), "offset": ("offset_x", "offset_y"), "pivot": ("pivot_x", "pivot_y")}


class Hud(Elements):
    """The game's HUD elements, without its limit of 320.

    library: where names and addresses are looked up. By default, a new and empty one.
    seed: the first state of the random generator.
    threads: for drawing. None stands for the cores that this process may use.
    """

    def __init__(
        self, library: Library | None = None, *, seed: int = 1, threads: int | None = None
    ) -> None:
        if library is not None and not isinstance(library, Library):
            raise TypeError(f"library must be a Library, got {library!r}")
        pool.count(threads)
        self._attach()
        self.seed = seed
        self._library = Library() if library is None else library
        self._threads = threads
        self._program = Program(self._library)
        self._no_events = Events(np.zeros((0, 4), np.int64), [])
        self._painter: tuple[int, HudPainter] | None = None

    if TYPE_CHECKING:

        def tick(self, ticks: int = 1) -> Events: ...
        def events(self) -> Events: ...

    @property
    def library(self) -> Library:
        return self._library

    def spawn(
        self,
        script: Script | Key,
        x: float = 0,
        y: float = 0,
        *,
        start: bool = True,
        **properties: Any,
    ) -> Element:
        """Create an element in the lowest free slot, and run its script up to the first wait.

        script: a `Script`, or the name or address of one in the library.
        start: False runs nothing yet, so that `step` begins at the first line.
        properties: any that `update` takes.
        """
        (id,) = self.spawn_many(script, [(x, y)], start=start, **properties).tolist()
        return Element(self, id)

    def spawn_many(
        self,
        scripts: Script | Key | Sequence[Script | Key],
        xy: ArrayLike,
        *,
        script: ArrayLike | None = None,
        start: bool = True,
        **properties: Any,
    ) -> Ids:
        """An element for each row of `xy`. Of several scripts, `script` gives each one's index."""
        check_limit("xy", length_hint(xy), "rows", limits.HUD_ELEMENTS)
        count = len(arguments.rows_of("xy", arguments.coordinates("xy", xy), 2))
        changes = _checked({"xy": xy, **properties}, count)
        runs = arguments.truth("start", start)
        with self._guard:
            entries = self._entries(scripts, script, count)
            slots = self._create(count)
            try:
                ids = self._ids(slots)
                # A transform comes first, so that the script's pivot is kept. The rest override it.
                self._store(slots, [pair for pair in changes if pair[0].makes_transform])
                self._start(slots, entries, runs)
            except BaseException:
                self._free(slots)
                raise
            self._store(slots, changes)
            return ids

    def play(self, ids: ArrayLike, script: Script | Key, *, start: bool = True) -> None:
        """Change elements' script, and run the new one up to its first wait."""
        runs = arguments.truth("start", start)
        with self._guard:
            slots = self._slots(ids)
            self._start(slots, self._entries(script, None, len(slots)), runs)

    def update(self, ids: ArrayLike, **properties: Any) -> None:
        """Set `xy`, or any property of `Element` that can be set, to one value or one each."""
        with self._guard:
            slots = self._slots(ids)
            self._store(slots, _checked(properties, len(slots)))

    def get(self, ids: ArrayLike, name: str) -> NDArray[Any]:
        """A property of many elements: "image", "timer", or any that `update` takes."""
        with self._guard:
            slots = self._slots(ids)
            if name == "image":
                places, which = np.unique(
                    self._wholes[hud_records.IMAGE, slots], return_inverse=True
                )
                return np.array([self._image_key(place) for place in places], object)[which]
            if name in _PAIRS:
                parts = [_property(part).load_many(self, slots) for part in _PAIRS[name]]
                return np.stack(parts, axis=1)
            values = _property(name).load_many(self, slots)
            if name == "tint":
                return (values[:, None] >> [0, 8, 16]).astype(np.uint8)
            return values

    def remove(self, ids: ArrayLike) -> None:
        """Free elements now. Unlike Delete, this gives no event."""
        with self._guard:
            self._free(self._slots(ids))

    @property
    def ids(self) -> Ids:
        """Of all elements, in slot order."""
        with self._guard:
            return self._ids(np.flatnonzero(np.frombuffer(self._used, np.uint8)))

    def element(self, id: int) -> Element:
        """A handle on the element with an id."""
        self._slot(arguments.whole("id", id, -(1 << 63), (1 << 63) - 1, False))
        return Element(self, id)

    def __iter__(self) -> Iterator[Element]:
        return iter([Element(self, id) for id in self.ids.tolist()])

    def draw(
        self,
        canvas: Canvas,
        passes: Pass | Iterable[Pass] | None = None,
        *,
        ids: ArrayLike | None = None,
        battle_cam: ArrayLike | None = None,
        console_edges: bool = False,
    ) -> None:
        """Draw from back to front: by pass, then from the largest depth down.

        passes: by default all of PASSES, and "manual" too if `ids` is given.
        ids: draw only these elements.
        battle_cam: a 2x3 matrix that takes (x, y, 1) to where BATTLE_CAM elements appear.
        console_edges: lose the last row and column of textures over 16 texels, as the game does.
        """
        arguments.instance("canvas", canvas, Canvas)
        camera = hud_layout.NO_CAMERA if battle_cam is None else _camera(battle_cam)
        trims = arguments.truth("console_edges", console_edges)
        with self._guard:
            if self._painter is None or self._painter[0] != self._library._image_version:
                self._painter = self._library._image_version, HudPainter(pool.count(self._threads))
            self._painter[1].draw(self, self._order(passes, ids), canvas, camera, trims)

    def drawing_order(self, passes: Pass | Iterable[Pass] | None = None) -> Ids:
        """The ids of the elements that `draw` would draw, from back to front."""
        with self._guard:
            return self._ids(self._order(passes, None))

    def _order(self, passes: Pass | Iterable[Pass] | None, ids: ArrayLike | None) -> NDArray[Any]:
        if passes is None:
            chosen = 0b01111 if ids is None else 0b11111
        else:
            names = {passes} if isinstance(passes, str) else set(passes)
            if not names <= set(get_args(Pass)):
                raise ValueError(f"passes must be among {get_args(Pass)}, got {passes!r}")
            chosen = sum(1 << get_args(Pass).index(name) for name in names)
        slots = None if ids is None else np.unique(self._slots(ids))
        return hud_layout.drawing_order(self, chosen, slots)

    def _entries(self, scripts: Any, indices: ArrayLike | None, count: int) -> Ids:
        """Where each element's script starts in the program."""
        is_one = isinstance(scripts, Script | str) or not isinstance(scripts, Iterable)
        try:
            entries = [self._program.link(script) for script in ([scripts] if is_one else scripts)]
        finally:
            self._load(self._program.rows)
        if indices is None:
            indices = 0 if len(entries) == 1 else np.arange(len(entries))
        chosen = arguments.wholes("script", indices, 0, len(entries) - 1, False)
        if chosen.shape not in ((), (count,)):
            raise ValueError(f"give one script or index, or {count}; got shape {chosen.shape}")
        return np.full(count, np.array(entries, np.int64)[chosen])

    def _store(self, slots: Ids, changes: Changes) -> None:
        for field, values in changes:
            field.store_many(self, slots, values)

    def _events_of(self, rows: NDArray[np.int64]) -> Events:
        return Events(rows, self._program.sources)

    def _image_key(self, place: int) -> Any:
        return None if place < 0 else self._program.sources[place].command.args[1]

    def _texture_of(self, slot: int) -> Texture:
        state = self._wholes[:, slot].tolist()
        flags, source = state[hud_records.FLAGS], self._program.sources[state[hud_records.IMAGE]]
        palette = None
        if state[hud_records.PALETTE] >= 0:
            args: Any = self._program.sources[state[hud_records.PALETTE]].command.args
            palette = args[1] if isinstance(args[1], str) else args[2]
        format = "ia8" if flags & Flag.FMT_IA8 else "ci4" if flags & Flag.FMT_CI4 else "rgba32"
        size = max(state[hud_records.CUSTOM if flags & Flag.CUSTOM_SIZE else hud_records.TILE], 0)
        key = self._image_key(state[hud_records.IMAGE])
        try:
            return self._library._resolve(key, palette, format, (size & 255, size >> 8))
        except (KeyError, FileNotFoundError, FormatError) as error:
            raise source.blame(error) from None

    def _stamp_of(self, slot: int, is_shadow: bool) -> tuple[Image, int]:
        """What the painter draws for an element or its shadow, and how that is coloured."""
        image, format = self._texture_of(slot)
        if is_shadow:
            image = Image._adopt(image._pixels & np.uint32(0xFF000000) | np.uint32(0x282828))
        if format is not None:
            colourings = {"c": hud_records.AS_CI4, "r": hud_records.AS_RGBA32}
            return image, colourings.get(format[0], hud_records.AS_IA8)
        command = self._program.sources[self._wholes[hud_records.IMAGE, slot]].command
        return image, hud_records.AS_FLAGS_SAY if command.name == "SetRGBA" else hud_records.AS_CI4

    def __reduce__(self) -> tuple[Any, ...]:
        parts = self._library, self._threads, self._program, self._state()
        return reduced(self, Hud._unpickle, *parts)

    def _unpickle(
        self, library: Library, threads: int | None, program: Program, state: Any
    ) -> None:
        Hud.__init__(self, library, threads=threads)
        self._program = program
        self._load(program.rows)
        self._restore(state)

    def __repr__(self) -> str:
        return f"<Hud of {len(self):,} elements, at tick {self.time:,}>"


def _property(name: str) -> Property:
    if name not in PROPERTIES:
        names = ", ".join([*_PAIRS, *PROPERTIES])
        raise TypeError(f"an element has no property {name!r}; it has {names}")
    return PROPERTIES[name]


def _checked(properties: dict[str, Any], count: int) -> Changes:
    changes = []
    parts: dict[str, Any]
    for name, values in properties.items():
        if name in _PAIRS:
            pairs = np.asarray(values)
            if pairs.shape not in ((2,), (count, 2)) and (count or pairs.size):
                raise ValueError(f"{name} must be one pair or {count}, got shape {pairs.shape}")
            parts = dict(zip(_PAIRS[name], pairs.T if pairs.size else ([], []), strict=True))
        elif name == "tint":
            channels = arguments.wholes(name, values, 0, 255, False)
            if channels.shape[-1:] not in ((3,), (4,)):
                raise ValueError(f"tint must be a colour or rows of colours, got {channels.shape}")
            parts = {name: channels[..., :3] @ [1, 1 << 8, 1 << 16]}
        else:
            parts = {name: values}
        for part, numbers in parts.items():
            changes.append((_property(part), _property(part).check_many(numbers, count)))
    return changes


def _camera(matrix: ArrayLike) -> NDArray[np.float64]:
    rows = arguments.coordinates("battle_cam", matrix)
    if rows.shape not in ((2, 3), (3, 3)) or rows[2:].tolist() not in ([], [[0, 0, 1]]):
        raise ValueError(f"battle_cam must be an affine 2x3 or 3x3 matrix, got {rows.tolist()}")
    arguments.reals("battle_cam", rows[:2, :2], -limits.SCALE, limits.SCALE, True)
    return rows
