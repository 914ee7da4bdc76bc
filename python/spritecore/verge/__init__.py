"""VERGE 3: characters, tile sets and maps, and entities that walk on them pixel by pixel."""

from .character import Character, load_chr
from .coordinates import tile_corner, tile_of, tile_on_screen
from .entity import Entity
from .level import Level, ZoneEvent
from .loading import load_map
from .mak import Mak, compile_mak, load_mak
from .mapfile import EntityRecord, Layer, MapFile, Zone, load_map_file
from .vsp import TileAnimation, Vsp, load_vsp

__all__ = [
    "Character",
    "Entity",
    "EntityRecord",
    "Layer",
    "Level",
    "Mak",
    "MapFile",
    "TileAnimation",
    "Vsp",
    "Zone",
    "ZoneEvent",
    "compile_mak",
    "load_chr",
    "load_mak",
    "load_map",
    "load_map_file",
    "load_vsp",
    "tile_corner",
    "tile_of",
    "tile_on_screen",
]
