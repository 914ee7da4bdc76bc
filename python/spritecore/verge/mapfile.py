"""MAP files, as they are stored. `Level` brings one to life."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spritecore_native import arguments, limits
from spritecore_native.errors import FormatError
from spritecore_native.walk_records import SCRIPTED

from .._files import PathLike
from .reading import Reader
from .scripts import compile_script

OLDER = {b"MAP\xf9": "the MAP of VERGE 2", b"\x04": "perhaps the MAP of VERGE 1"}


class Layer(NamedTuple):
    tiles: NDArray[np.uint16]
    """(rows, columns). Layers need not have one size."""
    name: str = ""
    parallax: tuple[float, float] = (1.0, 1.0)
    lucent: int = 0
    """Percent transparency."""


class Zone(NamedTuple):
    name: str = ""
    script: str = ""
    chance: int = 0
    """Out of 255: how often the zone fires when the player enters one of its tiles."""
    delay: int = 0
    activated_from_beside: int = 0


class EntityRecord(NamedTuple):
    """An entity as a map stores it. Places are in tiles."""

    x: int
    y: int
    facing: int
    """1 up, 2 down, 3 left, 4 right. 0 is down as well."""
    obstructable: int
    obstruct: int
    turns_to_player: int
    speed: int
    activation: int
    mode: int
    """0 still, 1 wander in the zone, 2 wander in the box, 3 follow the move script."""
    wander_box: tuple[int, int, int, int]
    """First column, first row, last column and last row."""
    wander_delay: int
    move_script: str
    chr_name: str
    description: str
    script: str


@dataclass(frozen=True, eq=False, repr=False)
class MapFile:
    """The map's size is that of its first layer, which obstructions and zones share."""

    layers: Sequence[Layer]
    obstruction_layer: NDArray[np.uint8]
    zone_layer: NDArray[np.uint16]
    render_string: str
    zones: Sequence[Zone] = ()
    entities: Sequence[EntityRecord] = ()
    start: tuple[int, int] = (0, 0)
    title: str = ""
    vsp_name: str = ""
    music: str = ""
    start_script: str = ""
    compiled_script: bytes = b""
    unfinished_streams: int = 0
    """How many of the file's compressed blocks had no ending, and so no checksum."""
    has_short_zone_layer: bool = False
    """Whether the zone layer had to be padded with zeros."""

    def __repr__(self) -> str:
        return f"<MapFile {self.title!r} of {len(self.layers)} layers>"


def render_order(text: str, layer_count: int) -> list[int | str]:
    """A render string as layer indices from 0, "E" and "R"."""
    if not isinstance(text, str):
        raise TypeError(f"render_string must be a string, got {text!r}")
    order: list[int | str] = []
    for token in filter(None, map(str.strip, text.upper().split(","))):
        if token in ("E", "R"):
            order.append(token)
        elif token.isdecimal() and len(token) < 10 and 1 <= int(token) <= layer_count:
            order.append(int(token) - 1)
        else:
            raise FormatError(
                f"a render string lists E, R and layers 1 to {layer_count}, got {token!r}"
            )
    return order


def _layer(reader: Reader, number: int) -> Layer:
    name, *parallax, width, height, lucent = reader.fields(f"layer {number}", "256s2d2HB")
    if not all(abs(factor) <= limits.SCALE for factor in parallax):
        raise reader.error(
            f"layer {number}'s parallax must be within {limits.SCALE}, got {parallax}"
        )
    tiles = reader.block(f"layer {number}", 2 * width * height).view("<u2").reshape(height, width)
    return Layer(tiles, name, (parallax[0], parallax[1]), lucent)


def _entity(reader: Reader, index: int) -> EntityRecord:
    fields = reader.fields(f"entity {index}", "2H4BH2B5H4x256s256s256s256s")
    entity = EntityRecord._make((*fields[:9], fields[9:13], *fields[13:]))
    try:
        arguments.whole("its facing", entity.facing, 0, 4, False)
        arguments.whole("its mode", entity.mode, 0, SCRIPTED, False)
        if entity.mode == SCRIPTED:
            compile_script(entity.move_script)
    except ValueError as error:
        raise reader.error(f"entity {index}: {error}") from None
    return entity


def load_map_file(path: PathLike) -> MapFile:
    """Read a MAP of version 2, and none of the files that it names."""
    reader = Reader(path)
    reader.begin("MAP", b"V3MAP\0", 2, OLDER)
    reader.integer("the script's offset")
    title, vsp_name, music = reader.fields("the list of names", "256s256s256s")
    render_offset = reader.offset
    render_string, start_script, x, y = reader.fields("the start-up settings", "256s256s2H")
    layers = [_layer(reader, index + 1) for index in range(reader.count("the layer count", 1))]
    try:
        render_order(render_string, len(layers))
    except ValueError as error:
        reader.field_start = render_offset
        raise reader.error(str(error)) from None
    shape, cells = layers[0].tiles.shape, layers[0].tiles.size
    obstructions = reader.block("obstructions", cells).reshape(shape)
    stored = reader.block("zones", 2 * cells, may_be_short=True)
    zone_layer = np.zeros(2 * cells, np.uint8)
    zone_layer[: len(stored)] = stored
    zones = [
        Zone(*reader.fields("a zone", "256s256s3B")) for _ in range(reader.count("the zone count"))
    ]
    entities = [_entity(reader, index) for index in range(reader.count("the entity count"))]
    return MapFile(
        tuple(layers),
        obstructions,
        zone_layer.view("<u2").reshape(shape),
        render_string,
        tuple(zones),
        tuple(entities),
        (x, y),
        title,
        vsp_name,
        music,
        start_script,
        reader.take("the compiled script", max(reader.remaining, 4)),
        reader.unfinished_streams,
        len(stored) < 2 * cells,
    )
