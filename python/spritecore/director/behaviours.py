"""`Behaviour`: a script on a sprite."""

from __future__ import annotations

from typing import TYPE_CHECKING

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
