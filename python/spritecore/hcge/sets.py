"""`SpriteSet`: one owner's sprites in order, and the animations that refer to that order."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from numpy.typing import ArrayLike

from spritecore_native import arguments

from ..animation import Animation, Mode
from ..image import Colour, File, Image
from .sprite import Sprite

if TYPE_CHECKING:
    from ..sheets import Sheet


class Steps(NamedTuple):
    """An animation as a set stores it."""

    frames: tuple[int, ...]
    durations: tuple[float, ...]
    mode: Mode


class SpriteSet:
    """A named list of sprites to edit. Animations follow their sprites through every edit.

    A def holds a copy of its own, which cannot be edited.
    """

    def __init__(self, name: str, sprites: Iterable[Sprite] = ()) -> None:
        arguments.instance("name", name, str)
        self._name = name
        self._sprites = [_checked(sprite) for sprite in sprites]
        self._animations: dict[str, Steps] = {}
        self._origin: object = None
        self._built: dict[str, Animation] = {}

    @classmethod
    def from_sheet(cls, name: str, sheet: Sheet) -> Self:
        """The frames and tagged animations of a sprite sheet."""
        from ..sheets import Sheet

        arguments.instance("sheet", sheet, Sheet)
        result = cls(name, map(Sprite.from_frame, sheet.frames))
        numbers = {id(frame): number for number, frame in enumerate(sheet.frames)}
        for tag, animation in sheet.animations.items():
            frames = [numbers[id(frame)] for frame in animation.frames]
            result.set_animation(tag, frames, animation.durations, animation.mode)
        return result

    @property
    def name(self) -> str:
        return self._name

    @property
    def animations(self) -> Mapping[str, Steps]:
        """Each animation as indices, by name. `animation(name)` gives one to play."""
        return MappingProxyType(self._animations)

    def animation(self, name: str) -> Animation:
        """An animation of the sprites as they are now."""
        if name not in self._built:
            if name not in self._animations:
                known = list(self._animations)
                raise KeyError(f"set {self._name!r} has no animation {name!r}, only {known}")
            self._built[name] = self._build(*self._animations[name])
        return self._built[name]

    def _build(self, frames: Sequence[int], durations: ArrayLike, mode: Mode) -> Animation:
        return Animation([self._sprites[index] for index in frames], durations, mode)

    def set_animation(
        self, name: str, frames: Iterable[int], durations: ArrayLike = 1, mode: Mode = "loop"
    ) -> None:
        """Add or change an animation of the sprites with these indices. See `Animation`."""
        self._begin_edit()
        order = tuple(arguments.whole("each frame", i, 0, len(self) - 1, False) for i in frames)
        ticks = self._build(order, durations, mode).durations
        arguments.instance("name", name, str)
        self._animations[name] = Steps(order, ticks, mode)

    def remove_animation(self, name: str) -> None:
        """Forget an animation. Its sprites stay."""
        self._begin_edit()
        del self._animations[name]

    def add(self, sprite: Sprite, index: int | None = None) -> int:
        """Put a sprite at the end, or so that it has this index. Returns its index."""
        self._begin_edit()
        end = len(self)
        place = end if index is None else arguments.whole("index", index, 0, end, False)
        self._sprites.append(_checked(sprite))
        if place != end:
            self.move(end, place)
        return place

    def remove(self, index: int) -> Sprite:
        """Take a sprite out, and out of every animation. One with no time left goes too."""
        sprite, order = self[index], list(range(len(self)))
        del order[index]
        self._reorder(order)
        return sprite

    def move(self, index: int, new_index: int) -> None:
        """Reorder the sprites so that one has a new index."""
        order = list(range(len(self)))
        order.insert(self._index(new_index), order.pop(self._index(index)))
        self._reorder(order)

    def _reorder(self, order: list[int]) -> None:
        self._begin_edit()
        self._sprites = [self._sprites[old] for old in order]
        numbers = {old: new for new, old in enumerate(order)}
        for name, (frames, durations, mode) in list(self._animations.items()):
            kept = [step for step, old in enumerate(frames) if old in numbers]
            ticks = tuple(durations[step] for step in kept)
            if any(ticks):
                self._animations[name] = Steps(tuple(numbers[frames[i]] for i in kept), ticks, mode)
            else:
                del self._animations[name]

    def edit(self, index: int, **changes: Any) -> None:
        """Change some of a sprite's properties, named as the arguments of `Sprite`."""
        self[index] = self[index].replace(**changes)

    def centre(self, index: int) -> None:
        """Centre a sprite's image on the position."""
        self[index] = self[index].with_centred_image()

    def import_image(
        self, path: File, index: int | None = None, *, key: Colour | int | None = None
    ) -> int:
        """Read an image file into a new sprite, or into the one at `index`. Returns its index."""
        image = Image.open(path, key=key)
        if index is None:
            return self.add(Sprite(image))
        self.edit(index, image=image)
        return self._index(index)

    def export_image(self, index: int, path: File, **options: Any) -> None:
        """Write a sprite's image, as `Image.save` does."""
        self[index].image.save(path, **options)

    def copy(self, name: str | None = None) -> SpriteSet:
        """A copy that can be edited, perhaps under another name."""
        sprites = self if self._origin is None else (sprite.replace() for sprite in self)
        result = SpriteSet(self._name if name is None else name, sprites)
        result._animations = dict(self._animations)
        return result

    def _loaded_by(self, origin: object, sprites: Iterable[Sprite]) -> SpriteSet:
        """A def's copy, of sprites that nobody else has seen yet."""
        result = SpriteSet(self._name, (sprite._loaded_by(origin) for sprite in sprites))
        result._animations, result._origin = dict(self._animations), origin
        return result

    def _begin_edit(self) -> None:
        if self._origin is not None:
            raise TypeError(f"set {self._name!r} belongs to a def: edit a copy, from its edit()")
        self._built.clear()

    def _index(self, index: int) -> int:
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"set {self._name!r} has {len(self)} sprites, and no sprite {index}")
        return index % len(self)

    def __getitem__(self, index: int) -> Sprite:
        return self._sprites[self._index(index)]

    def __setitem__(self, index: int, sprite: Sprite) -> None:
        self._begin_edit()
        self._sprites[self._index(index)] = _checked(sprite)

    def __len__(self) -> int:
        return len(self._sprites)

    def __iter__(self) -> Iterator[Sprite]:
        return iter(self._sprites)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SpriteSet):
            return NotImplemented
        shown = ("_name", "_animations", "_sprites")
        return all(getattr(self, name) == getattr(other, name) for name in shown)

    def __repr__(self) -> str:
        return f"<SpriteSet {self._name!r} of {len(self)} sprites>"


def _checked(sprite: Sprite) -> Sprite:
    if not isinstance(sprite, Sprite):
        raise TypeError(f"a set holds Sprites (see Sprite.from_frame), got {sprite!r}")
    return sprite
