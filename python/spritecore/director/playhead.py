"""What happens when the playhead passes from one frame to another."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .behaviours import attach

if TYPE_CHECKING:
    from .score import Span
    from .sprite import Sprite
    from .stage import Stage


def change_spans(stage: Stage, frame: int) -> None:
    """End the sprites that a frame lacks, take the Score's data, and begin those that are new."""
    span_at = stage.score.span_at
    changes = [
        (sprite, span)
        for sprite in stage._in_order
        if (span := span_at(sprite._number, frame)) is not sprite._span
    ]
    stage._dispatcher.to_sprites([sprite for sprite, _ in changes if sprite._span], "end_sprite")
    stage._frame = frame
    for sprite, span in changes:
        _replace_span(stage, sprite, span)
    for sprite in stage._in_order:
        sprite._sync(frame)
    begun = [(sprite, span) for sprite, span in changes if span]
    for sprite, span in begun:
        sprite._authored = [make() for make in span.behaviours]
        for behaviour in sprite._authored:
            attach(behaviour, sprite)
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
