"""Paper Mario's HUD scripts, as Star Rod writes them: parse, assemble, run and draw."""

from .binary import assemble, disassemble
from .commands import ICON_SIZES, SIZES, Command, Flag
from .element import Element
from .events import Event, Events
from .library import Library, load
from .parser import load_script, parse
from .preview import TICKS_PER_SECOND, preview
from .program import Source
from .project import Asset
from .screen import PASSES, Hud
from .script import Script, ScriptError

__all__ = [
    "ICON_SIZES",
    "PASSES",
    "SIZES",
    "TICKS_PER_SECOND",
    "Asset",
    "Command",
    "Element",
    "Event",
    "Events",
    "Flag",
    "Hud",
    "Library",
    "Script",
    "ScriptError",
    "Source",
    "assemble",
    "disassemble",
    "load",
    "load_script",
    "parse",
    "preview",
]
