"""`Entity`: something that stands or walks on a level."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar, get_args

from spritecore_native import arguments, limits
from spritecore_native import walk_records as w
from spritecore_native.box import Box
from spritecore_native.walkers import Walker

from .character import FACINGS, Character, Facing
from .coordinates import pixel_of
from .mapfile import EntityRecord
from .scripts import compile_script

if TYPE_CHECKING:
    from .level import Level

T = TypeVar("T")
Mode = Literal["still", "wander_zone", "wander_box", "script"]
MODES: tuple[Mode, ...] = get_args(Mode)
DEFAULT_HOTSPOT = Box(0, 0, w.TILE, w.TILE)


class Setting(Generic[T]):
    """A field of an entity's row: `check` makes a value a number, and `present` turns it back."""

    def __init__(
        self, field: int, default: T, check: Callable[[str, Any], int], present: Callable[[int], T]
    ) -> None:
        self.field, self.default, self.check, self.present = field, default, check, present

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        SETTINGS[name] = self

    def __get__(self, entity: Entity, owner: type | None = None) -> T:
        return self if entity is None else self.present(entity._read(self.field))

    def __set__(self, entity: Entity, value: T) -> None:
        entity._walkers.write(entity.index, self.field, [self.check(self.name, value)])


SETTINGS: dict[str, Setting[Any]] = {}


def _flag(field: int, default: bool) -> Setting[bool]:
    return Setting(field, default, arguments.truth, bool)


def _check_facing(name: str, value: Any) -> int:
    return arguments.choice(name, value, FACINGS)


def _check_speed(name: str, value: Any) -> int:
    return arguments.whole(name, value, 0, limits.VERGE_SPEED, True)


def check_lucent(name: str, value: Any) -> int:
    return max(0, min(int(arguments.finite(name, value)), 100))


def _check_frame(name: str, value: Any) -> int:
    return -1 if value is None else arguments.whole(name, value, 0, limits.FRAMES, False)


class Entity(Walker):
    """Made by `Level.spawn`. Its x and y are the top-left corner of its hotspot."""

    obstruct = _flag(w.OBSTRUCT, False)
    """Whether its hotspot stops others."""
    obstructable = _flag(w.OBSTRUCTABLE, False)
    """Whether the map and others stop it. The player has rules of its own."""
    active = _flag(w.ACTIVE, True)
    """If not, it neither moves nor obstructs, but is still drawn."""
    visible = _flag(w.VISIBLE, True)
    speed = Setting(w.SPEED, 100, _check_speed, int)
    """Turns in 100 ticks. A turn walks one pixel."""
    facing: Setting[Facing] = Setting(w.FACING, "down", _check_facing, FACINGS.__getitem__)
    lucent = Setting(w.LUCENT, 0, check_lucent, int)
    """Percent transparency, clamped to 0 to 100."""
    special_frame: Setting[int | None] = Setting(
        w.SHOWN, None, _check_frame, lambda frame: None if frame < 0 else frame
    )
    """A frame that overrides the walking and idle ones."""

    __slots__ = ("level", "record")

    def __init__(self, level: Level, index: int) -> None:
        super().__init__(level._walkers, index)
        self.level = level
        self.record: EntityRecord | None = None
        """What the map stores about it, such as its description and the name of its script."""

    @property
    def xy(self) -> tuple[int, int]:
        """Setting it, or x or y, drops the current target and brings any followers along."""
        return self.x, self.y

    @xy.setter
    def xy(self, value: Sequence[float]) -> None:
        self._walkers.place(self.index, *pixel_of("xy", value))

    @property
    def character(self) -> Character | None:
        """Setting it changes the hotspot too. With None, that is 16x16 and nothing is drawn."""
        return self.level._cast.characters[self._read(w.CHARACTER)]

    @character.setter
    def character(self, value: Character | None) -> None:
        self._walkers.write(self.index, w.CHARACTER, [self.level._cast.number_of(value)])
        self._walkers.write(self.index, w.WIDTH, hotspot_of(value)[2:])

    @property
    def hotspot(self) -> Box:
        """The box that it covers on the map."""
        return Box(self.x, self.y, self._read(w.WIDTH), self._read(w.HEIGHT))

    @property
    def mode(self) -> Mode:
        """Where its orders come from. A script that has ended leaves it "still"."""
        return MODES[self._read(w.MODE)]

    @property
    def target(self) -> tuple[int, int]:
        """Where it is walking to: its position, if it is at rest."""
        return self._read(w.TARGET_X), self._read(w.TARGET_Y)

    @property
    def leader(self) -> Entity | None:
        return None if (index := self._read(w.LEADER)) < 0 else self.level.entities[index]

    @property
    def frame(self) -> int:
        """The index of the character's frame that is shown."""
        with self._walkers.guard:
            return self.level._cast.tables.gaits.frame_of(self._walkers, self.index)

    def frame_on_screen(self, camera: Sequence[float]) -> tuple[int, int]:
        """Where the top-left corner of its frame is drawn."""
        (x, y), hotspot = pixel_of("camera", camera), hotspot_of(self.character)
        return self.x - hotspot.x - x, self.y - hotspot.y - y

    def move(self, script: str) -> None:
        """Start a move script, such as "L2 U4 W50 B"."""
        if not isinstance(script, str):
            raise TypeError(f"script must be a string, got {script!r}")
        self._walkers.set_mode(self.index, w.SCRIPTED, compile_script(script))

    def wander(self, box: Sequence[int] | None = None, *, delay: int = 75) -> None:
        """Walk at random, a tile at a time, waiting `delay` ticks with each.

        box: the first column, first row, last column and last row to use. By default, the zone.
        """
        pause = arguments.whole("delay", delay, 0, limits.TICKS, True)
        reach = limits.COORDINATE
        edges = arguments.wholes("box", (0,) * 4 if box is None else box, -reach, reach, True)
        if edges.shape != (4,):
            raise ValueError(f"box must be two columns and rows, got {box!r}")
        self._walkers.write(self.index, w.DELAY, [pause, *edges])
        self._walkers.set_mode(self.index, w.WANDER_ZONE if box is None else w.WANDER_BOX, None)

    def follow(self, leader: Entity) -> None:
        """Stand where the leader was 16 steps ago. Clears `obstruct` and `obstructable`."""
        self.level._check_entity("leader", leader)
        if (follower := leader._read(w.FOLLOWER)) not in (-1, self.index):
            raise ValueError(f"entity {leader.index} has a follower: follow entity {follower}")
        if follower < 0 and leader._read(w.HEAD) == self._read(w.HEAD):
            raise ValueError(f"entity {self.index} cannot follow itself or one of its followers")
        self._walkers.follow(self.index, leader.index)

    def stop(self) -> None:
        """End its script, wandering or following, where it stands."""
        self._walkers.set_mode(self.index, w.STILL, None)

    def __reduce__(self) -> tuple[Any, ...]:
        state = self._walkers, self.index, self.level, self.record
        return _blank, (), state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        Walker.__init__(self, *state[:2])
        self.level, self.record = state[2:]

    def __repr__(self) -> str:
        return f"<Entity {self.index} at {self.xy}, facing {self.facing}>"


def _blank() -> Entity:
    return Entity.__new__(Entity)


def hotspot_of(character: Character | None) -> Box:
    return DEFAULT_HOTSPOT if character is None else character.hotspot
