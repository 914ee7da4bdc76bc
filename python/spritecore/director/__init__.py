"""Macromedia Director's sprites: casts, a Score, channels, inks and hit tests."""

from spritecore_native.staging import Rect

from .behaviours import Behaviour
from .casts import CastLib
from .colours import SYSTEM_PALETTE
from .inks import Ink
from .members import CastMember, Member, Shape
from .mouse import Mouse
from .score import Score, Span
from .sprite import Sprite
from .stage import Stage

__all__ = [
    "SYSTEM_PALETTE",
    "Behaviour",
    "CastLib",
    "CastMember",
    "Ink",
    "Member",
    "Mouse",
    "Rect",
    "Score",
    "Shape",
    "Span",
    "Sprite",
    "Stage",
]
