"""Behaviours, and the sending of events to them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .sprite import Sprite
    from .stage import Stage


class Behaviour:
    """A base for scripts on sprites. Any object will do that can be given these two attributes.

    Define the handlers wanted: `begin_sprite`, `end_sprite`, `prepare_frame`, `enter_frame`,
    `exit_frame`, `mouse_down`, `mouse_up`, `mouse_up_outside`, `mouse_enter`, `mouse_within` and
    `mouse_leave`. They take no arguments.
    """

    sprite: Sprite
    sprite_num: int = 0
    script_num: int = 0
    """The number of the script member that this class stands for, if that matters to you."""

    @property
    def stage(self) -> Stage:
        return self.sprite.stage


def attach(behaviour: Any, sprite: Sprite) -> None:
    behaviour.sprite, behaviour.sprite_num = sprite, sprite.sprite_num


class Dispatcher:
    """Calls handlers, and knows on whose behalf one is running."""

    def __init__(self) -> None:
        self.current: Sprite | None = None
        self.owner: Sprite | None = None
        """The current sprite, if it is one of its behaviours that is running."""
        self.is_running = False
        self.is_stopped = False

    def to_sprites(self, sprites: Iterable[Sprite], event: str, *arguments: Any) -> Any:
        """Send an event to every behaviour of some sprites. Returns the last handler's result."""
        result = None
        before = self.current, self.owner, self.is_running
        self.is_running = True
        try:
            for sprite in sprites:
                if not sprite._behaviours:
                    continue
                self.current = self.owner = sprite
                for behaviour in tuple(sprite._behaviours):
                    handler = getattr(behaviour, event, None)
                    if handler is not None:
                        # The list is the caller's to append to, and behaviours may be shared.
                        if getattr(behaviour, "sprite", None) is not sprite:
                            attach(behaviour, sprite)
                        result = handler(*arguments)
        finally:
            self.current, self.owner, self.is_running = before
        return result

    def to_scripts(self, scripts: Iterable[object], event: str, sprite: Sprite | None) -> None:
        """Send an event to scripts that belong to no sprite, until one stops it."""
        before = self.current, self.owner, self.is_running
        self.current, self.owner, self.is_running = sprite, None, True
        try:
            for script in tuple(scripts):
                handler = getattr(script, event, None)
                if handler is not None and not self.is_stopped:
                    handler()
        finally:
            self.current, self.owner, self.is_running = before

    def along(
        self,
        event: str,
        sprites: Iterable[Sprite] = (),
        scripts: Iterable[object] = (),
        *,
        target: Sprite | None = None,
    ) -> None:
        """Send an event to sprites, or to one target and its member's script, then to scripts."""
        before, self.is_stopped = self.is_stopped, False
        try:
            self.to_sprites(sprites if target is None else [target], event)
            if target is not None and target.member is not None:
                self.to_scripts([target.member.script], event, target)
            self.to_scripts(scripts, event, None)
        finally:
            self.is_stopped = before
