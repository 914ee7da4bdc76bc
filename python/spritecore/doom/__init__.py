"""Doom's sprites: WADs and PK3s, names, rotations, light and drawing. See docs/doom.md."""

from .colours import (
    GOGGLES_ROW,
    INVULNERABILITY_ROW,
    Colours,
    light_row,
    match_palette,
    scale_at,
    translation,
)
from .fuzz import Fuzz
from .loading import load, validate
from .lumps import Lumps
from .names import parse_name, rotation
from .pictures import decode, encode_picture, encode_png
from .problems import Problem
from .saving import save_picture, save_png, save_wad
from .sprite import Sprite
from .sprite_set import SpriteSet

__all__ = [
    "GOGGLES_ROW",
    "INVULNERABILITY_ROW",
    "Colours",
    "Fuzz",
    "Lumps",
    "Problem",
    "Sprite",
    "SpriteSet",
    "decode",
    "encode_picture",
    "encode_png",
    "light_row",
    "load",
    "match_palette",
    "parse_name",
    "rotation",
    "save_picture",
    "save_png",
    "save_wad",
    "scale_at",
    "translation",
    "validate",
]
