"""`Level`: a map in play."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from operator import length_hint
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spritecore_native import arguments, limits
from spritecore_native import walk_records as w
from spritecore_native.box import BoxLike
from spritecore_native.errors import check_limit
from spritecore_native.walkers import Walkers

from ..canvas import Canvas
from ..terrain import Terrain
from .cast import Cast
from .character import FACINGS, Character
from .coordinates import pixel_of
from .drawing import Scenery
from .entity import SETTINGS, Entity, check_lucent, hotspot_of
from .mapfile import EntityRecord, MapFile, Zone, render_order
from .vsp import Vsp

STORED_FACINGS = ("down", "up", "down", "left", "right")


class ZoneEvent(NamedTuple):
    """A zone fired, as the player's centre entered one of its tiles."""

    number: int
    zone: Zone
    column: int
    row: int
    time: int


class Level:
    """Tiles, obstructions, zones and entities. One thread may use a level at a time.

    characters: those of the map's entities, by the name that it stores.
    seed: decides wandering, the chances of zones, and random tile animation.
    """

    def __init__(
        self,
        file: MapFile,
        vsp: Vsp,
        characters: Mapping[str, Character | None] | None = None,
        *,
        seed: int = 0,
    ) -> None:
        arguments.instance("file", file, MapFile)
        arguments.instance("vsp", vsp, Vsp)
        self._file, self._vsp = file, vsp
        self._seed = arguments.whole("seed", seed, 0, 2**63 - 1, False)
        self._layers = [x._replace(tiles=_grid("a layer", x.tiles, np.uint16)) for x in file.layers]
        obstructions = _grid("obstruction_layer", file.obstruction_layer, np.uint8)
        self._zones = _grid("zone_layer", file.zone_layer, np.uint16)
        shapes = [layer.tiles.shape for layer in self._layers[:1]]
        if not shapes == [obstructions.shape] == [self._zones.shape]:
            raise ValueError(f"obstructions and zones must have the first layer's shape, {shapes}")
        self.render_string = file.render_string
        masks = vsp.obstruction_masks()
        self._terrain = Terrain.from_tiles(obstructions, masks, outside="solid")
        chances = np.zeros(1 << 16, np.uint8)
        chances[: len(file.zones)] = [zone.chance for zone in file.zones]
        dice = random.Random(self._seed).getrandbits(64)
        self._walkers = Walkers(self._terrain, self._zones, chances, dice)
        self._cast = Cast()
        self._entities: list[Entity] = []
        for record in file.entities:
            self._spawn_stored(record, (characters or {}).get(record.chr_name))

    def _spawn_stored(self, record: EntityRecord, character: Character | None) -> None:
        entity = self.spawn(
            character,
            record.x * w.TILE,
            record.y * w.TILE,
            facing=STORED_FACINGS[record.facing],
            obstruct=record.obstruct,
            obstructable=record.obstructable,
            speed=record.speed,
        )
        entity.record = record
        if record.mode == w.SCRIPTED:
            entity.move(record.move_script)
        elif record.mode != w.STILL:
            box = record.wander_box if record.mode == w.WANDER_BOX else None
            entity.wander(box, delay=record.wander_delay)

    @property
    def file(self) -> MapFile:
        """The map as it was stored: its title, start, zones and so on."""
        return self._file

    @property
    def vsp(self) -> Vsp:
        """The tile set."""
        return self._vsp

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def terrain(self) -> Terrain:
        """The obstructions, without entities. All outside the map is solid."""
        return self._terrain

    @property
    def time(self) -> int:
        """Ticks so far. The engine runs 100 a second."""
        return self._walkers.time

    @property
    def entities(self) -> Sequence[Entity]:
        """In the order in which they move: the map's first, then those spawned."""
        return self._entity_view

    @cached_property
    def _entity_view(self) -> Sequence[Entity]:
        return tuple(self._entities)

    @property
    def xy(self) -> NDArray[np.int64]:
        """Each entity's x and y, as a new (n, 2) array."""
        with self._walkers.guard:
            return self._walkers.table_storage[: self._walkers.count, w.X : w.Y + 1].copy()

    def spawn(self, character: Character | None, x: float, y: float, **properties: Any) -> Entity:
        """Add an entity, its hotspot's corner at map pixel (x, y), with properties of `Entity`."""
        return self.spawn_many(character, [(x, y)], **properties)[0]

    def spawn_many(
        self, character: Character | None, xy: ArrayLike, **properties: Any
    ) -> list[Entity]:
        """`spawn` at each row of an (n, 2) array."""
        if unknown := properties.keys() - SETTINGS.keys():
            raise TypeError(f"an entity has no property {min(unknown)!r}; it has {list(SETTINGS)}")
        check_limit("xy", length_hint(xy), "rows", limits.VERGE_ENTITIES)
        points = arguments.pixels("xy", xy, 2)
        row = np.zeros(w.FIELDS, np.int64)
        for name, setting in SETTINGS.items():
            row[setting.field] = setting.check(name, properties.get(name, setting.default))
        row[w.CHARACTER] = self._cast.number_of(character)
        row[w.WIDTH : w.HEIGHT + 1] = hotspot_of(character)[2:]
        with self._walkers.guard, self._walkers.growth:
            self._walkers.add(row, points)
            added = [Entity(self, i) for i in range(len(self._entities), self._walkers.count)]
            self._entities += added
            vars(self).pop("_entity_view", None)
        return added

    def _check_entity(self, name: str, entity: Entity) -> None:
        if not isinstance(entity, Entity):
            raise TypeError(f"{name} must be an Entity, got {entity!r}")
        if entity.level is not self:
            raise ValueError(f"{name} belongs to another level")

    @property
    def player(self) -> Entity | None:
        """The entity that the keys move. Becoming the player stops it, and sets `obstructable`."""
        return None if self._walkers.player < 0 else self._entities[self._walkers.player]

    @player.setter
    def player(self, entity: Entity | None) -> None:
        if entity is not None:
            self._check_entity("player", entity)
            entity.stop()
            entity.obstructable = True
        index = -1 if entity is None else entity.index
        self._walkers.set_keys(index, self.player_step, self.player_diagonals)

    @property
    def player_step(self) -> int:
        """The most pixels that one reading of the keys walks. 16 moves a tile at a time."""
        return self._walkers.stride

    @player_step.setter
    def player_step(self, value: int) -> None:
        stride = arguments.whole("player_step", value, 1, limits.STEP, True)
        self._walkers.set_keys(self._walkers.player, stride, self.player_diagonals)

    @property
    def player_diagonals(self) -> bool:
        """Whether the keys move the player diagonally, and slide it past corners."""
        return self._walkers.allows_diagonals

    @player_diagonals.setter
    def player_diagonals(self, value: bool) -> None:
        allowed = arguments.truth("player_diagonals", value)
        self._walkers.set_keys(self._walkers.player, self.player_step, allowed)

    def player_move(self, script: str) -> None:
        """Take the player off the keys until a script ends. Nothing stops it meanwhile."""
        if self.player is None:
            raise ValueError("the level has no player")
        self.player.move(script)

    def tick(self, ticks: int = 1, *, keys: str | Iterable[str] = ()) -> list[ZoneEvent]:
        """Let time pass with some of "up", "down", "left" and "right" held.

        Returns the zones that have fired since the last call, in order.
        """
        held = {keys} if isinstance(keys, str) else set(keys)
        if not held.issubset(FACINGS):
            raise ValueError(f"keys must be among {FACINGS}, got {keys!r}")
        dx, dy = ("right" in held) - ("left" in held), ("down" in held) - ("up" in held)
        for _ in range(arguments.whole("ticks", ticks, 0, limits.TICKS, True)):
            self._walkers.run_tick(dx, dy)
        fired = self._walkers.take_events()
        return [ZoneEvent(number, self._file.zones[number], *rest) for number, *rest in fired]

    def step_many(self, indices: ArrayLike, deltas: ArrayLike) -> NDArray[np.bool_]:
        """`Entity.step` for each index in turn, by one (dx, dy) for all or one for each."""
        return self._walkers.step_many(indices, deltas)

    def obstructed(self, box: BoxLike) -> bool:
        """Whether a box meets an obstruction, the map's edge, or an entity that obstructs."""
        return self._walkers.is_obstructed(box)

    def _layer_index(self, layer: int) -> int:
        return arguments.whole("layer", layer, 0, len(self._layers) - 1, False)

    def get_tile(self, column: int, row: int, layer: int) -> int:
        """Layers count from 0, in stored order. Outside a grid, every getter gives 0."""
        return _get(self._layers[self._layer_index(layer)].tiles, column, row)

    def set_tile(self, column: int, row: int, layer: int, tile: int) -> None:
        """Change a cell of a layer, which counts from 0."""
        _set(self._layers[self._layer_index(layer)].tiles, column, row, "tile", tile)
        self._scenery.set_tile(layer, column, row, tile)

    def get_obstruction(self, column: int, row: int) -> int:
        """The index of a cell's obstruction tile. 0 is free."""
        return max(self._terrain.tile(column, row), 0)

    def set_obstruction(self, column: int, row: int, index: int) -> None:
        """Change a cell's obstruction tile, and so `terrain`."""
        self._terrain.set_tile(column, row, arguments.whole("index", index, 0, 255, False))

    def get_zone(self, column: int, row: int) -> int:
        """The number of a cell's zone: an index into `file.zones`."""
        return _get(self._zones, column, row)

    def set_zone(self, column: int, row: int, zone: int) -> None:
        """Put a cell in a zone, by its number."""
        _set(self._zones, column, row, "zone", zone)

    def get_lucent(self, layer: int) -> int:
        """A layer's percent transparency."""
        return self._layers[self._layer_index(layer)].lucent

    def set_lucent(self, layer: int, lucent: int) -> None:
        """Set a layer's percent transparency, clamped to 0 to 100."""
        index = self._layer_index(layer)
        self._layers[index] = self._layers[index]._replace(lucent=check_lucent("lucent", lucent))

    @property
    def render_string(self) -> str:
        """What is drawn, back to front: layers from 1, E for the entities, R for a hook."""
        return self._render_string

    @render_string.setter
    def render_string(self, text: str) -> None:
        self._order, self._render_string = render_order(text, len(self._layers)), text

    def camera_on(self, entity: Entity, size: Sequence[int]) -> tuple[int, int]:
        """The camera that centres a screen of some size on an entity, and stays on the map."""
        self._check_entity("entity", entity)
        (x, y, across, down), (width, height) = entity.hotspot, pixel_of("size", size)
        return (
            max(0, min(x + across // 2 - width // 2, self._terrain.width - width)),
            max(0, min(y + down // 2 - height // 2, self._terrain.height - height)),
        )

    @cached_property
    def _scenery(self) -> Scenery:
        return Scenery(self)

    def _camera(self, canvas: Canvas, camera: Sequence[float] | None) -> tuple[int, int]:
        arguments.instance("canvas", canvas, Canvas)
        if camera is None and self.player is not None:
            return self.camera_on(self.player, canvas.size)
        return pixel_of("camera", canvas.camera if camera is None else camera)

    def draw(
        self,
        canvas: Canvas,
        camera: Sequence[float] | None = None,
        *,
        hook: Callable[[Canvas], object] | None = None,
    ) -> None:
        """Draw by the render string, calling `hook` at each R.

        camera: the map pixel in the canvas's corner. By default it follows the player, if any.
        """
        corner, is_first = self._camera(canvas, camera), True
        with self._walkers.guard:
            self._scenery.animate()
            for item in self._order:
                if isinstance(item, int):
                    self._scenery.draw_layer(canvas, corner, item, is_first)
                    is_first = False
                elif item == "E":
                    self._scenery.draw_entities(canvas, corner)
                elif hook is not None:
                    hook(canvas)

    def draw_overlay(self, canvas: Canvas, camera: Sequence[float] | None = None) -> None:
        """Shade obstructions white, and hotspots green (player), red (obstructs) or purple."""
        with self._walkers.guard:
            self._scenery.draw_overlay(canvas, self._camera(canvas, camera))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_scenery"}

    def __repr__(self) -> str:
        rows, columns = self._zones.shape
        return f"<Level {self._file.title!r}, {columns}x{rows}, {len(self._entities)} entities>"


def _grid(name: str, values: ArrayLike, dtype: Any) -> NDArray[Any]:
    grid = np.asarray(values)
    if grid.dtype != dtype:
        grid = arguments.wholes(name, grid, 0, np.iinfo(dtype).max, False)
    if grid.ndim != 2:
        raise ValueError(f"{name} must have the shape (rows, columns), got {grid.shape}")
    return np.array(grid, dtype, order="C")


def _get(grid: NDArray[Any], column: int, row: int) -> int:
    x, y = arguments.pixel("column", column), arguments.pixel("row", row)
    return int(grid[y, x]) if 0 <= y < grid.shape[0] and 0 <= x < grid.shape[1] else 0


def _set(grid: NDArray[np.uint16], column: int, row: int, name: str, value: int) -> None:
    x = arguments.whole("column", column, 0, grid.shape[1] - 1, False)
    y = arguments.whole("row", row, 0, grid.shape[0] - 1, False)
    grid[y, x] = arguments.whole(name, value, 0, 0xFFFF, False)
