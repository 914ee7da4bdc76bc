"""What happens when the playhead passes from one frame to another."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spritecore_native import channels

from .properties import EMPTY

if TYPE_CHECKING:
    from .score import Span
    from .sprite import Sprite
    from .stage import Stage


def change_spans(stage: Stage, frame: int) -> None:
    """End the sprites that a frame lacks, take the Score's data, and begin those that are new."""
    changes = channels.new_spans(stage._in_order, frame)
    stage._dispatcher.to_sprites([sprite for sprite, _ in changes if sprite._span], "end_sprite")
    stage._frame = frame
    for sprite, span in changes:
        _replace_span(stage, sprite, span)
    channels.sync(stage._in_order, frame, EMPTY)
    begun = [(sprite, span) for sprite, span in changes if span]
    for sprite, span in begun:
        sprite._authored = [make() for make in span.behaviours]
        for behaviour in sprite._authored:
            channels.attach(behaviour, sprite)
        sprite._behaviours = sprite._authored + sprite._behaviours
    stage._dispatcher.to_sprites([sprite for sprite, _ in begun], "begin_sprite")


def _replace_span(stage: Stage, sprite: Sprite, span: Span | None) -> None:
    """A puppet outlives its span, and so do the behaviours that scripts gave it."""
    if sprite.puppet:
        authored = set(map(id, sprite._authored))
        sprite._behaviours = [each for each in sprite._behaviours if id(each) not in authored]
    elif sprite._span:
        sprite._behaviours = []
        stage.mouse._forget(sprite)
    sprite._span, sprite._authored, sprite._synced = span, [], None
    sprite._held.clear()
