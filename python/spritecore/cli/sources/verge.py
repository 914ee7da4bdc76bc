"""VERGE's characters, tile sets and maps."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import spritecore as sc
from spritecore import sheets

from ..text import listed
from .source import Facts, Source, sheet_of

FACINGS = ("up", "down", "left", "right")


class Character(Source):
    kind = "VERGE character"
    ticks_per_second = 100

    def read(self) -> None:
        from spritecore import verge

        load = verge.load_mak if self.path.suffix.lower() == ".mak" else verge.load_chr
        self.character = load(self.path)

    def files(self) -> list[Path]:
        from spritecore.verge.mak import Mak

        is_mak = self.path.suffix.lower() == ".mak"
        return [self.path, Mak(self.path).image_path] if is_mak else [self.path]

    def whole_sheet(self) -> sheets.Sheet:
        frames = {str(index): frame for index, frame in enumerate(self.character.frames)}
        walks = {}
        for facing in FACINGS:
            with suppress(ValueError):  # Real files name frames that they lack.
                walks[facing] = self.character.animation(facing)
        return replace(sheet_of(frames, 10), animations=walks)

    def facts(self) -> Facts:
        yield "hotspot", tuple(self.character.hotspot)
        for facing in FACINGS:
            yield facing, f"idle {self.character.idle[facing]}, {self.character.walks[facing]}"


class TileSet(Source):
    kind = "VERGE tile set"

    def read(self) -> None:
        from spritecore import verge

        self.vsp = verge.load_vsp(self.path)

    def whole_sheet(self) -> sheets.Sheet:
        tiles = (sc.Image.from_array(tile, key=(255, 0, 255)) for tile in self.vsp.tiles)
        blocks = (sc.Mask.from_array(block).to_image() for block in self.vsp.obstructions)
        frames = {str(index): sc.Frame(image) for index, image in enumerate(tiles)}
        return sheet_of(frames | {f"obs{i}": sc.Frame(image) for i, image in enumerate(blocks)})

    def facts(self) -> Facts:
        yield "tiles", f"{len(self.vsp.tiles):,}, and {len(self.vsp.obstructions):,} obstructions"
        running = [each for each in self.vsp.animations if each.is_running]
        yield "animated", listed(f"{each.first}-{each.last}" for each in running)


class Map(Source):
    kind = "VERGE map"
    ticks_per_second = 100

    def read(self) -> None:
        from spritecore import verge

        self.level = verge.load_map(self.path, root=self.options.root)

    def whole_sheet(self) -> sheets.Sheet:
        """One frame, whose mask is the obstructions and whose hotspot is the start."""
        canvas = sc.Canvas(*self.level.terrain.size)
        self.level.draw(canvas, (0, 0))
        column, row = self.level.file.start
        frame = sc.Frame(
            canvas.to_image(),
            boxes={"entity": [entity.hotspot for entity in self.level.entities]},
            hotspots=[(16 * column, 16 * row)],
            mask=self.level.terrain.to_mask(),
        )
        return sheet_of({self.path.stem: frame})

    def facts(self) -> Facts:
        file = self.level.file
        rows, columns = file.obstruction_layer.shape
        yield "title", file.title
        yield "tiles", f"{columns}x{rows} of {file.vsp_name}, starting at {file.start}"
        yield "layers", f"{listed(layer.name for layer in file.layers)}; as {file.render_string}"
        yield "zones", listed(zone.name for zone in file.zones)
        yield "entities", listed(entity.chr_name for entity in file.entities)
