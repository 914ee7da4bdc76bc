"""The pointer: the host reports what it does, and sprites get the events."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from spritecore_native.staging import coordinate

if TYPE_CHECKING:
    from .sprite import Sprite
    from .stage import Stage


def is_scripted(sprite: Sprite) -> bool:
    return bool(sprite._behaviours) or getattr(sprite.member, "script", None) is not None


class Mouse:
    """A stage's pointer, `stage.mouse`. The host reports what it does."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.loc: tuple[int, int] | None = None
        """None until the pointer first moves, and after it leaves."""
        self.is_down = False
        self.click_on = 0
        """The scripted sprite that was last pressed, or 0 for the stage."""
        self._hovered: Sprite | None = None
        self._pressed: Sprite | None = None
        self._dragged: Sprite | None = None
        self._grip = 0, 0

    def move(self, x: float, y: float) -> None:
        """The pointer is now at a stage point."""
        self.loc = x, y = coordinate("x", x), coordinate("y", y)
        sprite = self._dragged
        if sprite is not None and sprite.moveable_sprite:
            dx, dy = self._grip
            changes = {"loc_h": coordinate("loc", x + dx), "loc_v": coordinate("loc", y + dy)}
            sprite._write(sprite._fenced(changes) if sprite.constraint else changes, holds=True)
        self._hover()

    def leave(self) -> None:
        """The pointer has left the window."""
        self.loc = None
        self._hover()

    def press(self, x: float, y: float) -> None:
        """The button went down at a stage point."""
        self.move(x, y)
        under = self._under()
        self.is_down = True
        self._pressed = next(filter(is_scripted, under), None)
        self.click_on = self._pressed.sprite_num if self._pressed else 0
        self._dragged = next((s for s in under if s.moveable_sprite or is_scripted(s)), None)
        if self._dragged and self.loc:
            self._grip = self._dragged.loc_h - self.loc[0], self._dragged.loc_v - self.loc[1]
        self._send("mouse_down", self._pressed, self._stage._scripts())

    def release(self, x: float, y: float) -> None:
        """The button came up at a stage point."""
        self.move(x, y)
        pressed, self._pressed, self._dragged, self.is_down = self._pressed, None, None, False
        if pressed is None or pressed.hit(x, y):
            self._send("mouse_up", pressed, self._stage._scripts())
        else:
            self._send("mouse_up_outside", pressed, [])

    @property
    def cursor(self) -> Any:
        """The `cursor` of the frontmost sprite under the pointer that has one, or None."""
        return next((sprite.cursor for sprite in self._under() if sprite.cursor is not None), None)

    def _under(self) -> list[Sprite]:
        """The sprites under the pointer, front to back."""
        if self.loc is None:
            return []
        sprites = map(self._stage.sprite, self._stage._world.query_point(*self.loc).tolist())
        return sorted(sprites, key=lambda sprite: (-sprite.loc_z, -sprite.sprite_num))

    def _send(self, event: str, sprite: Sprite | None, scripts: list[object]) -> None:
        self._stage._dispatcher.along(event, scripts=scripts, target=sprite)

    def _hover(self) -> None:
        old, new = self._hovered, next(filter(is_scripted, self._under()), None)
        if new is not old:
            self._hovered = new
            self._send("mouse_leave", old, [])
            self._send("mouse_enter", new, [])

    def _enter_frame(self) -> None:
        """Sprites may have moved under a pointer that is still."""
        self._hover()
        if self._hovered:
            self._send("mouse_within", self._hovered, [])

    def _forget(self, sprite: Sprite) -> None:
        """The next sprite in a channel does not inherit a press, a drag or a hover."""
        if self._hovered is sprite:
            self._hovered = None
        if self._pressed is sprite:
            self._pressed = None
        if self._dragged is sprite:
            self._dragged = None
