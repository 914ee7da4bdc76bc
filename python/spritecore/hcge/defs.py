"""What loads sprite sets: character defs, object defs and status scripts."""

from __future__ import annotations

from collections.abc import Iterable

from .._files import PathLike
from .files import SpriteFile
from .sets import SpriteSet
from .sprite import Sprite

Sets = PathLike | SpriteFile | SpriteSet | Iterable[SpriteSet]


class Origin:
    """What a def marks its sprites with. It holds no sprites, so that each pickles alone."""

    def __init__(self, label: str) -> None:
        self.label = label


class Def:
    """Takes its own copy of a sprite file's sets. `definition[name or index]` gives one.

    sprites: the path of a sprite file, a `SpriteFile`, or one or more sets.
    create: whether a missing file gives one blank frame.
    """

    def __init__(self, name: str, sprites: Sets, *, create: bool = False) -> None:
        if isinstance(sprites, SpriteSet):
            file = SpriteFile([sprites])
        elif isinstance(sprites, Iterable) and not isinstance(sprites, str):
            file = sprites if isinstance(sprites, SpriteFile) else SpriteFile(sprites)
        else:
            file = SpriteFile.open(sprites, create=create)
        self.name = name
        self._origin = Origin(f"{type(self).__name__} {name!r}")
        sets = (each._loaded_by(self._origin, map(self._copy, each)) for each in file)
        self._file = SpriteFile(sets)
        # Kept as it came, so that saving an edit loses nothing that this kind of def ignores.
        self._source = _copied(file)

    def _copy(self, sprite: Sprite) -> Sprite:
        return sprite.replace()

    @property
    def sets(self) -> tuple[SpriteSet, ...]:
        return self._file.sets

    def edit(self) -> SpriteFile:
        """A copy of the sets to edit and save. This def does not change."""
        return _copied(self._source)

    def __getitem__(self, key: str | int) -> SpriteSet:
        return self._file[key]

    def __repr__(self) -> str:
        return f"<{self._origin.label}>"


class CharacterDef(Def):
    """A player character, whose sprites are exactly one set."""

    def __init__(self, name: str, sprites: Sets, *, create: bool = False) -> None:
        super().__init__(name, sprites, create=create)
        if len(self._file) != 1:
            raise ValueError(f"{self._origin.label} needs exactly one set, got {len(self._file)}")

    @property
    def sprites(self) -> SpriteSet:
        """The one set."""
        return self._file[0]


class ObjectDef(Def):
    """Sets for game objects. They are Game, Zone or Act sets by where `Game.load` puts the def."""


class StatusScript(Def):
    """Sets for status objects. Their sprites have no properties, and turn over in place."""

    def _copy(self, sprite: Sprite) -> Sprite:
        return Sprite(sprite.image, backward_x=0, upside_down_y=0)


def _copied(file: SpriteFile) -> SpriteFile:
    return SpriteFile((each.copy() for each in file), file.path)
