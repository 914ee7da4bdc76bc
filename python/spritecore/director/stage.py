"""`Stage`: channels, casts, a Score and its playhead."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spritecore_native import arguments, limits
from spritecore_native.channels import Dispatcher
from spritecore_native.palette import Palette, as_palette

from ..canvas import Canvas
from . import playhead
from .casts import CastLib
from .colours import SYSTEM_PALETTE, Rgb, as_rgb
from .members import CastMember
from .mouse import Mouse
from .outlines import Areas, Outlines, channel_world
from .score import Score, frame_number
from .sprite import Sprite
from .trails import Trails

SpriteKey = Sprite | int | str


class Stage:
    """A movie's sprite layer.

    color: what `draw` paints behind the sprites. None leaves the canvas as it is.
    palette: what `fore_color` and `back_color` index.
    auto_puppet: every script's write lasts for the span, and not only a behaviour's own.
    matte_blended_copy: a Copy sprite that is blended loses its white surround, as in old movies.
    needs_two_mattes: `intersects` and `within` compare mattes only if both sprites have one.
    """

    def __init__(
        self,
        width: int,
        height: int,
        *,
        color: Sequence[int] | None = None,
        channels: int = 1000,
        palette: Palette | ArrayLike = SYSTEM_PALETTE,
        auto_puppet: bool = False,
        matte_blended_copy: bool = False,
        needs_two_mattes: bool = False,
        threads: int | None = None,
    ) -> None:
        self._size = arguments.size(width, height)
        self._channels = arguments.whole("channels", channels, 1, limits.DIRECTOR_CHANNELS, True)
        self._palette = as_palette(palette)
        self.color = color
        self._dispatcher = Dispatcher()
        self.auto_puppet = auto_puppet
        self._matte_blended_copy = arguments.truth("matte_blended_copy", matte_blended_copy)
        self.score = Score(self)
        self.mouse = Mouse(self)
        self.cast = CastLib("Internal", 1)
        self.movie_scripts: list[object] = []
        """Objects that get frame and mouse events last."""
        self.actor_list: list[object] = []
        """Objects that get `step_frame` in each frame."""
        self._cast_libs = [self.cast]
        self._world = channel_world(self._channels, threads)
        self._outlines = Outlines(
            self, threads, arguments.truth("needs_two_mattes", needs_two_mattes)
        )
        self._sprites: dict[int, Sprite] = {}
        self._in_order: list[Sprite] = []
        self._trailing: set[int] = set()  # The channels that leave trails.
        self._trails: Trails | None = None
        self._frame = 0
        self._next_frame: int | None = None

    @property
    def width(self) -> int:
        return self._size[0]

    @property
    def height(self) -> int:
        return self._size[1]

    @property
    def channels(self) -> int:
        return self._channels

    @property
    def palette(self) -> Palette:
        return self._palette

    @property
    def matte_blended_copy(self) -> bool:
        return self._matte_blended_copy

    @property
    def auto_puppet(self) -> bool:
        return self._dispatcher.auto_puppet

    @auto_puppet.setter
    def auto_puppet(self, value: bool) -> None:
        self._dispatcher.auto_puppet = arguments.truth("auto_puppet", value)

    @property
    def color(self) -> Rgb | None:
        return self._color

    @color.setter
    def color(self, value: Sequence[int] | None) -> None:
        self._color = None if value is None else as_rgb("color", value)

    # Looking things up.

    def sprite(self, key: SpriteKey) -> Sprite:
        """A channel by its number, or by the name of the sprite that it now holds."""
        if type(key) is int and key in self._sprites:
            return self._sprites[key]
        if isinstance(key, Sprite):
            if key._stage is not self:
                raise ValueError(f"{key!r} is on another stage")
            return key
        if isinstance(key, str):
            for sprite in self._in_order if key else ():
                if sprite.name.casefold() == key.casefold():
                    return sprite
            raise KeyError(f"frame {self._frame} has no sprite named {key!r}")
        number = self._channel(key)
        if number not in self._sprites:
            self._sprites[number] = Sprite(self, number)
            # A new list, since an event may be on its way down the old one.
            self._in_order = self._in_order.copy()
            insort(self._in_order, self._sprites[number], key=attrgetter("_number"))
        return self._sprites[number]

    def _channel(self, value: Any) -> int:
        return arguments.whole("channel", value, 1, self._channels, False)

    @property
    def sprites(self) -> list[Sprite]:
        """The channels that show a member, in order."""
        return [sprite for sprite in self._in_order if sprite.member is not None]

    @property
    def cast_libs(self) -> tuple[CastLib, ...]:
        return tuple(self._cast_libs)

    def add_cast_lib(self, name: str) -> CastLib:
        """Make an empty cast library, with the next number."""
        arguments.instance("name", name, str)
        self._cast_libs.append(CastLib(name, len(self._cast_libs) + 1))
        return self._cast_libs[-1]

    def cast_lib(self, key: int | str) -> CastLib:
        """A cast library by its number, from 1, or its name in any letter case."""
        if not isinstance(key, str):
            return self._cast_libs[
                arguments.whole("cast_lib", key, 1, len(self._cast_libs), False) - 1
            ]
        for cast in self._cast_libs:
            if cast.name.casefold() == key.casefold():
                return cast
        raise KeyError(f"there is no cast library named {key!r}")

    def member(self, key: int | str, cast_lib: int | str | None = None) -> CastMember:
        """By default a number is in the first cast, and a name in the first that has it."""
        if cast_lib is not None or not isinstance(key, str):
            return self.cast_lib(1 if cast_lib is None else cast_lib)[key]
        for cast in self._cast_libs:
            if (member := cast.get(key)) is not None:
                return member
        raise KeyError(f"no cast library has a member named {key!r}")

    # The playhead and events.

    @property
    def frame(self) -> int:
        """The playhead: 0 until it first moves."""
        return self._frame

    @property
    def current_sprite_num(self) -> int:
        """The channel whose handler is running, or 0."""
        current = self._dispatcher.current
        return 0 if current is None else current.sprite_num

    def go(self, frame: int, canvas: Canvas | None = None) -> None:
        """Step to a frame. Called from a handler, it only chooses where the next step goes."""
        self._next_frame = frame_number("frame", frame)
        if not self._dispatcher.is_running:
            self.step(canvas)

    def step(self, canvas: Canvas | None = None) -> None:
        """Leave this frame and enter the next, drawing it if given a canvas."""
        if self._dispatcher.is_running:
            raise RuntimeError("a handler cannot step the playhead; call go() to redirect it")
        if canvas is not None:
            arguments.instance("canvas", canvas, Canvas)
        chosen, self._next_frame = self._next_frame, None
        if self._frame:
            self._broadcast("exit_frame")
        # A jump that was asked for first wins, or a frame that loops could never be left.
        frame, self._next_frame = chosen or self._next_frame or self._frame + 1, None
        playhead.change_spans(self, frame)
        self._dispatcher.along("step_frame", scripts=self.actor_list)
        self._broadcast("prepare_frame")
        if canvas is not None:
            self.draw(canvas)
        self._broadcast("enter_frame")
        self.mouse._enter_frame()

    def _scripts(self) -> list[object]:
        return [self.score.frame_scripts.get(self._frame), *self.movie_scripts]

    def _broadcast(self, event: str) -> None:
        self._dispatcher.along(event, self._in_order, self._scripts())

    def send_sprite(self, sprite: SpriteKey, event: str, *values: Any) -> Any:
        """Call a handler of each of a sprite's behaviours, and return the last result."""
        return self._dispatcher.to_sprites([self.sprite(sprite)], event, *values)

    def send_all_sprites(self, event: str, *values: Any) -> Any:
        """`send_sprite` to every channel in order."""
        return self._dispatcher.to_sprites(self._in_order, event, *values)

    def stop_event(self) -> None:
        """Keep the present event from the member, frame and movie scripts that have not had it."""
        self._dispatcher.is_stopped = self._dispatcher.is_running

    def puppet_sprite(self, sprite: SpriteKey, is_puppet: bool = True) -> None:
        """Set a sprite's `puppet`."""
        self.sprite(sprite).puppet = is_puppet

    @contextmanager
    def recording(self) -> Iterator[None]:
        """While this lasts, writes to sprites also go into the Score, from the present frame on."""
        if not self._frame:
            raise ValueError("go to a frame before recording")
        before, self._dispatcher.is_recording = self._dispatcher.is_recording, True
        try:
            yield
        finally:
            self._dispatcher.is_recording = before

    # Hit tests.

    def sprite_at(self, x: float, y: float) -> int:
        """The channel of the frontmost sprite whose hit area holds a point, or 0."""
        return max(self._world.pick(x, y), 0)

    def sprite_at_many(self, xy: ArrayLike) -> NDArray[np.int64]:
        """`sprite_at` for each row of an (n, 2) array."""
        numbers = self._world.pick_many(xy)
        return numbers.clip(0, out=numbers)

    def rollover(self, sprite: SpriteKey | None = None) -> int:
        """Whether the pointer is over a sprite, whatever covers it. Given none, `sprite_at` it."""
        loc = self.mouse.loc
        if sprite is None:
            return 0 if loc is None else self.sprite_at(*loc)
        hit = self.sprite(sprite).hit
        return loc is not None and hit(*loc)

    @property
    def click_on(self) -> int:
        """The frontmost sprite with a script at the last press, or 0."""
        return self.mouse.click_on

    def intersecting_pairs(self, *, max_pairs: int | None = None) -> NDArray[np.int64]:
        """Sorted rows of two channels whose sprites intersect, the lower first."""
        return self._outlines.all_pairs(Areas.pairs, max_pairs)

    def within_pairs(self, *, max_pairs: int | None = None) -> NDArray[np.int64]:
        """Sorted rows of a channel and another that it is within. The limit is on intersections."""
        return self._outlines.all_pairs(Areas.nested_pairs, max_pairs)

    # Drawing.

    def draw(self, canvas: Canvas) -> None:
        """Draw the stage at the canvas's top-left corner: its colour, any trails, the sprites."""
        arguments.instance("canvas", canvas, Canvas)
        clip, camera = canvas.clip, canvas.camera
        canvas.clip, canvas.camera = clip.intersection((0, 0, *self._size)) or (0, 0, 0, 0), (0, 0)
        try:
            if self._color is not None:
                canvas.clear(self._color)
            self._draw_trails(canvas)
            self._world.draw(canvas)
        finally:
            canvas.clip, canvas.camera = clip, camera

    def _draw_trails(self, canvas: Canvas) -> None:
        changed, self._dispatcher.changed = self._dispatcher.changed, set()
        if self._trails is None and self._trailing:
            self._trails, changed = Trails(*self._size), set(self._sprites)
        if self._trails is not None:
            self._trails.draw(canvas, [self._sprites[number] for number in changed])

    def clear_trails(self) -> None:
        """Wipe what sprites with `trails` have left behind."""
        if self._trails is not None:
            self._trails.clear()

    def __repr__(self) -> str:
        return f"<Stage {self.width}x{self.height} at frame {self._frame}>"
