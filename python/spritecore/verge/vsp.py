"""VSP files: picture tiles, their animations, and obstruction tiles."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spritecore_native import arguments
from spritecore_native.walk_records import TILE

from .._files import PathLike
from .reading import Reader

FORWARD, BACKWARD, RANDOM, PINGPONG = range(4)
OLDER = {b"\x02\0": "VERGE 1's VSP version 2", b"\x03\0": "VERGE 2's VSP version 3"}
OLDER |= {bytes([version, 0]): f"VERGE 2's VSP version {version}" for version in (4, 5)}


class TileAnimation(NamedTuple):
    """Tiles `first` to `last` take each other's place, every `delay` + 1 ticks."""

    name: str
    first: int
    last: int
    delay: int
    mode: int
    """0 forward, 1 backward, 2 at random, 3 ping-pong."""

    @property
    def is_running(self) -> bool:
        return self.delay > 0 and self.first < self.last

    def steps(self, time: int) -> int:
        return max(0, (time - 1) // (self.delay + 1))

    def shown(self, time: int, seed: int = 0) -> NDArray[np.int64]:
        """The tile that each of its tiles shows after a number of ticks."""
        count, steps = self.last - self.first + 1, self.steps(time)
        places = np.arange(count)
        if self.mode == RANDOM and steps:
            places = np.random.default_rng((seed, self.first, steps)).integers(count, size=count)
        elif self.mode == PINGPONG:
            places = count - 1 - abs((places + steps) % (2 * count - 2) - (count - 1))
        else:
            places = (places + (-steps if self.mode == BACKWARD else steps)) % count
        return self.first + places


@dataclass(frozen=True, eq=False, repr=False)
class Vsp:
    """A tile set."""

    tiles: NDArray[np.uint8]
    """(n, 16, 16, 3) RGB. Magenta is clear, except in the first layer drawn."""
    obstructions: NDArray[np.bool_]
    """(m, 16, 16). They have indices of their own, and index 0 never obstructs."""
    animations: tuple[TileAnimation, ...] = ()
    unfinished_streams: int = 0
    """How many of the file's compressed blocks had no ending, and so no checksum."""

    def __post_init__(self) -> None:
        for name, dtype, shape in (
            ("tiles", np.uint8, (TILE, TILE, 3)),
            ("obstructions", np.bool_, (TILE, TILE)),
        ):
            array = np.asarray(getattr(self, name))
            if dtype is np.uint8 and array.dtype != dtype:
                array = arguments.reals(name, array, 0, 255, False)
            array = array.astype(dtype)
            if array.shape[1:] != shape:
                raise ValueError(f"each of {name} must have the shape {shape}, got {array.shape}")
            array.flags.writeable = False
            object.__setattr__(self, name, array)
        for animation in self.animations:
            check_animation(animation, len(self.tiles))

    def obstruction_masks(self) -> NDArray[np.bool_]:
        """What each of the 256 indices blocks: nothing for 0, and all for one past the table."""
        masks = np.ones((256, TILE, TILE), bool)
        masks[: len(self.obstructions)] = self.obstructions[:256]
        masks[0] = False
        return masks

    def __repr__(self) -> str:
        return f"<Vsp of {len(self.tiles)} tiles and {len(self.obstructions)} obstructions>"


def check_animation(animation: TileAnimation, tiles: int) -> None:
    _, first, last, _, mode = animation
    if animation.is_running and not (first >= 0 and last < tiles):
        raise ValueError(f"an animation runs from tile {first} to {last}, in a set of {tiles}")
    if animation.is_running and not FORWARD <= mode <= PINGPONG:
        raise ValueError(f"an animation's mode must be from 0 to 3, got {mode}")


def load_vsp(path: PathLike) -> Vsp:
    """Read a VSP of version 6."""
    reader = Reader(path)
    reader.begin("VSP", b"VSP\0", 6, OLDER)
    if (size := reader.fields("the tile format", "2i")[0]) != TILE:
        raise reader.error(f"the tile size must be {TILE}, got {size}")
    count = reader.count("the tile count")
    if (compression := reader.integer("the compression")) != 1:
        raise reader.error(f"the compression must be 1, got {compression}")
    tiles = reader.block("tiles", count * TILE * TILE * 3).reshape(count, TILE, TILE, 3)
    animations = []
    for _ in range(reader.count("the animation count")):
        animations.append(TileAnimation(*reader.fields("an animation", "256s4i")))
        try:
            check_animation(animations[-1], count)
        except ValueError as error:
            raise reader.error(str(error)) from None
    count = reader.count("the obstruction count")
    obstructions = reader.block("obstructions", count * TILE * TILE).reshape(count, TILE, TILE)
    return Vsp(tiles, obstructions != 0, tuple(animations), reader.unfinished_streams)
