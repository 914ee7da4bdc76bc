"""Doom's sprites."""

from .sprites import SpriteSet, load

__all__ = ["SpriteSet", "load"]
