"""The sprite model of HCGE, the HiColor Game Engine. It does not read that engine's own files."""

from .defs import CharacterDef, ObjectDef, StatusScript
from .files import SpriteFile
from .game import Game
from .owners import GameObject, Player, RunningAnimation, StatusObject
from .sets import SpriteSet, Steps
from .sprite import ATTACK, HURT, MAIN_BOUNDS, Corners, Sprite

__all__ = [
    "ATTACK",
    "HURT",
    "MAIN_BOUNDS",
    "CharacterDef",
    "Corners",
    "Game",
    "GameObject",
    "ObjectDef",
    "Player",
    "RunningAnimation",
    "Sprite",
    "SpriteFile",
    "SpriteSet",
    "StatusObject",
    "StatusScript",
    "Steps",
]
