"""Sprite sheets: grids, animated images, and the JSON of Aseprite and TexturePacker."""

from .atlas import load
from .plain import grid, load_animated
from .sheet import Sheet

__all__ = ["Sheet", "grid", "load", "load_animated"]
