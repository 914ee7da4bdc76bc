"""`SpriteSet`: everything that some files add up to."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from spritecore_native import arguments

from ..canvas import Canvas
from .colours import NO_PALETTE, Colours, light_row, scale_at
from .fuzz import Fuzz
from .lumps import Lumps
from .merging import Sides
from .names import FRAME_LETTERS, INVISIBLE, canonical
from .problems import Problem
from .ranges import Rules
from .sprite import Sprite

_SUPPLIED = {INVISIBLE[:4]: {"A": Sides(((INVISIBLE, False),) * 16, 1)}}


@dataclass(frozen=True, eq=False, repr=False)
class SpriteSet(Mapping[str, Sprite]):
    """Sprites by prefix, made by `load`. TNT1 resolves even when no file lists it."""

    rules: Rules
    lumps: Lumps
    problems: tuple[Problem, ...]
    """The warnings, and with `strict=False` the errors too."""
    _colours: Colours | None
    _frames: dict[str, dict[str, Sides]]
    _sprites: dict[str, Sprite] = field(default_factory=dict)

    __eq__ = object.__eq__
    __hash__ = object.__hash__

    @property
    def colours(self) -> Colours:
        """The newest PLAYPAL and COLORMAP. Raises `ValueError` if no file had a PLAYPAL."""
        if self._colours is None:
            raise ValueError(NO_PALETTE)
        return self._colours

    def __getitem__(self, prefix: str) -> Sprite:
        if prefix not in self._sprites:
            frames = self._frames_of(prefix)
            letters = FRAME_LETTERS[: FRAME_LETTERS.index(max(frames)) + 1]
            sides = {letter: frames.get(letter) for letter in letters}
            self._sprites[prefix] = Sprite(canonical(prefix), sides, self.lumps)
        return self._sprites[prefix]

    def combine(self, *prefixes: str) -> Sprite:
        """Several sprites as one, so that one call turns a mixed crowd. By default, all of them."""
        sides = {
            canonical(prefix) + letter: frame
            for prefix in prefixes or {**self._frames, **_SUPPLIED}
            for letter, frame in self._frames_of(prefix).items()
        }
        return Sprite(canonical("+".join(prefixes)) or "the set", sides, self.lumps)

    def draw(
        self,
        canvas: Canvas,
        prefix: str,
        frame: str | int,
        x: float,
        y: float,
        *,
        rotation: str | int = 1,
        distance: float | None = None,
        sector_light: int | None = None,
        extra_light: int = 0,
        full_bright: bool = False,
        fixed: int | None = None,
        player: int = 1,
        palette_number: int = 0,
        fuzz: Fuzz | None = None,
    ) -> None:
        """Draw a thing whose ground point is at (x, y), as the game would.

        distance: sets the scale, for a view as wide as the canvas's clip, and dims the thing.
        sector_light, extra_light, full_bright, fixed: see `light_row`. Without `sector_light`,
            `full_bright` or `fixed`, COLORMAP is not used.
        player, palette_number: see `Colours.palette`.
        fuzz: draws only a shimmer, whatever the colours.
        """
        arguments.instance("canvas", canvas, Canvas)
        name, is_mirrored = self[prefix].view(frame, rotation)
        scale = 1 if distance is None else scale_at(distance, canvas.clip.width or 1)
        if fuzz is not None:
            arguments.instance("fuzz", fuzz, Fuzz)
            return fuzz.draw(canvas, self.lumps[name], x, y, flip_x=is_mirrored, scale=scale)
        row = None
        if sector_light is not None or full_bright or fixed is not None:
            row = light_row(
                sector_light or 0,
                1 if distance is None else scale_at(distance),
                extra_light=extra_light,
                full_bright=full_bright,
                fixed=fixed,
            )
        if (row, player, palette_number) == (None, 1, 0):
            return canvas.blit(self.lumps[name], x, y, flip_x=is_mirrored, scale=scale)
        swap = self.colours.palette(palette_number, light=row, player=player)
        picture = self.lumps.indexed(name)
        return canvas.blit(picture, x, y, flip_x=is_mirrored, scale=scale, palette=swap)

    def _frames_of(self, prefix: str) -> dict[str, Sides]:
        key = canonical(prefix) if isinstance(prefix, str) else prefix
        if frames := self._frames.get(prefix) or self._frames.get(key) or _SUPPLIED.get(key):
            return frames
        hint = ": whole names are in .lumps" if prefix in self.lumps else ""
        raise KeyError(f"no sprite has the prefix {prefix!r} under the {self.rules} rules{hint}")

    def __iter__(self) -> Iterator[str]:
        return iter(self._frames)

    def __len__(self) -> int:
        return len(self._frames)

    def __repr__(self) -> str:
        return f"<SpriteSet of {len(self):,} sprites in {len(self.lumps):,} lumps, {self.rules}>"
