"""HUD scripts, and the Star Rod mods that hold them."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import spritecore as sc
from spritecore import sheets
from spritecore._files import read_bytes

from ..text import counted, listed
from .source import Facts, Source, sheet_of

if TYPE_CHECKING:
    from spritecore import hud


class HudSource(Source):
    """Its frames are the images that it names. Those that cannot be read are left out."""

    ticks_per_second = 30
    library: hud.Library

    def image_names(self) -> list[str | int]:
        raise NotImplementedError

    @cached_property
    def images(self) -> dict[str, sc.Image | None]:
        found: dict[str, sc.Image | None] = {}
        for key in self.image_names():
            found[name := key if isinstance(key, str) else f"{key:08X}"] = None
            with suppress(KeyError, FileNotFoundError, sc.FormatError):
                found[name] = self.library.image(key)
        return found

    def whole_sheet(self) -> sheets.Sheet:
        return sheet_of({name: sc.Frame(image) for name, image in self.images.items() if image})

    def facts(self) -> Facts:
        yield "unread", listed(name for name, image in self.images.items() if image is None)


class HudScript(HudSource):
    kind = "HUD script"

    def read(self) -> None:
        from spritecore import hud

        if self.path.suffix.lower() == ".hs":
            self.script = hud.load_script(self.path)
        else:
            self.script = hud.disassemble(read_bytes(self.path), str(self.path))
        root = self.options.root
        mod = hud.load(root) if root else hud_mod(self.path.resolve().parent.parent)
        self.library, self.has_mod = mod or hud.Library(), mod is not None

    def image_names(self) -> list[str | int]:
        return list(self.script.images)

    def facts(self) -> Facts:
        kinds = dict.fromkeys(command.name for command in self.script)
        yield "commands", f"{len(self.script):,}: {listed(kinds)}"
        yield from super().facts()


class HudMod(HudSource):
    kind = "Star Rod mod"

    def read(self) -> None:
        from spritecore import hud

        self.library = hud.load(self.path)

    def image_names(self) -> list[str | int]:
        return list(self.library.assets)

    def facts(self) -> Facts:
        names = self.library.script_names
        yield "scripts", f"{len(names):,}: {listed(names)}" if names else 0
        yield "assets", counted(len(self.library.assets), "image")
        yield from super().facts()


def hud_mod(folder: Path) -> hud.Library | None:
    from spritecore import hud

    try:
        return hud.load(folder)
    except (FileNotFoundError, PermissionError):
        return None
