"""Pixel-perfect 2D sprite collision and drawing."""

import os
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

import spritecore_native
from spritecore_native import limits
from spritecore_native.actor import Actor
from spritecore_native.box import Box
from spritecore_native.errors import FormatError, LimitError
from spritecore_native.movers import Touch
from spritecore_native.palette import Palette
from spritecore_native.playback import Playback

from .animation import Animation
from .canvas import Canvas
from .contacts import ContactChanges, Contacts
from .frame import Frame, FrameSet
from .image import Image, save_animation
from .mask import Mask
from .mover import Mover
from .obstacles import Obstacles
from .snapshot import Snapshot
from .terrain import Terrain, TileFlip
from .tiles import TileLayer, TileSet
from .world import BoxHits, QueryCounts, World

if TYPE_CHECKING:
    from . import director as director
    from . import doom as doom
    from . import hcge as hcge
    from . import hud as hud
    from . import jit as jit
    from . import n64 as n64
    from . import overlay as overlay
    from . import sheets as sheets
    from . import verge as verge

__all__ = [
    "Actor",
    "Animation",
    "Box",
    "BoxHits",
    "Canvas",
    "ContactChanges",
    "Contacts",
    "FormatError",
    "Frame",
    "FrameSet",
    "Image",
    "LimitError",
    "Mask",
    "Mover",
    "Obstacles",
    "Palette",
    "Playback",
    "QueryCounts",
    "Snapshot",
    "Terrain",
    "TileFlip",
    "TileLayer",
    "TileSet",
    "Touch",
    "World",
    "backend",
    "get_include",
    "limits",
    "save_animation",
    "simd",
]

_LOADED_ON_USE = {"director", "doom", "hcge", "hud", "jit", "n64", "overlay", "sheets", "verge"}


def backend() -> str:
    """ "native" for the compiled kernels, or "python" under SPRITECORE_BACKEND=python."""
    return spritecore_native.BACKEND


def simd() -> str:
    """The vector instructions in use: "avx2" or "none"."""
    return spritecore_native.SIMD


def get_include() -> str:
    """The folder for Cython's `include_path`, to `cimport` the kernels of `spritecore_native`."""
    return os.path.dirname(spritecore_native.inventory.FOLDER)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> ModuleType:
        if name not in _LOADED_ON_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(f".{name}", __name__)
