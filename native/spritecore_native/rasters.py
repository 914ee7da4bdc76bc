# mypy: disable-error-code="no-any-return"
"""The compiled part of `spritecore.Image`: its pixels, and all that makes one from another."""

from __future__ import annotations

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from . import arguments, c, limits, masks, mattes, packing, records, stencils, surfaces, transfers
from . import palette as palettes
from .box import BoxLike

UINT8 = np.dtype(np.uint8)


class Raster:
    width: c.i64
    height: c.i64
    palette: palettes.Palette | None
    _storage: Any
    _index_storage: Any
    """None, or a byte for each pixel and then three zeros, for vector loads."""
    _grid: Any
    _colours: c.Pixels

    @classmethod
    def _adopt(cls, pixels: c.Array, indices: Any = None, palette: Any = None) -> Self:
        """Take arrays that nobody else holds, without a copy."""
        height, width = pixels.shape
        if pixels.itemsize != 4 or (indices is not None and len(indices) != width * height + 3):
            raise ValueError(f"these are not the pixels of an image of {width}x{height}")
        pixels.setflags(write=False)
        image = holding(cls, pixels, width, height)
        image._grid, image._index_storage, image.palette = pixels, indices, palette
        return image

    @classmethod
    def from_array(cls, rgba: ArrayLike, *, key: Any = None) -> Self:
        """Copy a (height, width, 4) or (height, width, 3) array. Colour `key` becomes clear."""
        channels = bytes_in("rgba", rgba)
        shape = channels.shape
        if len(shape) != 3 or shape[2] not in (3, 4):
            raise ValueError(f"rgba must have the shape (height, width, 3 or 4), got {shape}")
        width: c.i64 = shape[1]
        height: c.i64 = shape[0]
        depth: c.i64 = shape[2]
        if depth == 4 and width * height < 1 << 17:
            image = holding(cls, channels.tobytes(), width, height)
        else:
            image, channels = unfilled(cls, width, height), contiguous(channels)
            if depth == 4:
                fill(image, transfers.move(c.pixels_of(channels), 0, 1, width))
            else:
                fill(image, transfers.widening(c.bytes_of(channels)))
        return image if key is None else image.keyed(key)

    @classmethod
    def from_indexed(
        cls, indices: ArrayLike, palette: Any, *, key: Any = None, solid: Any = None
    ) -> Self:
        """From (height, width) indices. Pixels of index `key`, or not in `solid`, become clear."""
        grid = bytes_in("indices", indices)
        colours: palettes.Palette = palettes.as_palette(palette)
        shape = grid.shape
        if len(shape) != 2:
            raise ValueError(f"indices must have the shape (height, width), got {shape}")
        image = unfilled(cls, shape[1], shape[0])
        copy, grid = new_indices(image.width * image.height), contiguous(grid)
        c.copy_bytes(c.bytes_of(copy), c.bytes_of(grid), image.width * image.height)
        job: transfers.Lookup = lookup(image, copy, colours)
        shown: Any = True
        if solid is not None:
            shown = np.asarray(solid, bool, "C")
            if shown.shape != shape:
                raise ValueError(f"solid must have the shape {shape}, got {shown.shape}")
            job.flags, job.has_flags = c.bytes_of(shown), True
        if key is not None:
            table = c.new_bytes(1024)
            job.colours = c.pixels_of(table)
            c.copy_pixels(job.colours, colours._colours, 1024)
            job.colours[arguments.whole("key", key, 0, 255, False)] = 0
        if may_overrun(image):
            check_indices(image, shown if key is None else shown & (grid != key))
        fill(image, job)
        return image

    @classmethod
    def from_surface(cls, surface: Any) -> Self:
        """Copy a pygame surface. Its colour key becomes clear, and 8 bits give an indexed image."""
        view: surfaces.View = surfaces.view_of(surface)
        view.convert()
        image = holding(cls, view.owner, view.width, view.height)
        if surface.get_bytesize() > 1 or not view.width * view.height:
            return image
        indices = np.frombuffer(surfaces.PYGAME.image.tobytes(surface, "P"), UINT8)
        colours = [colour[:3] for colour in surface.get_palette()]
        return cls.from_indexed(indices.reshape(-1, view.width), colours, solid=image._pixels >> 24)

    @classmethod
    def _from_mask(cls, mask: masks.Bitmap, solid: Any, clear: Any) -> Self:
        job: transfers.Painting = transfers.Painting.__new__(transfers.Painting)
        job.clear, job.solid = arguments.colour("clear", clear), arguments.colour("solid", solid)
        job.mask = mask.bits
        image = unfilled(cls, mask.bits.width, mask.bits.height)
        fill(image, job)
        return image

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def _pixels(self) -> c.Array:
        """(height, width) of uint32, contiguous and read-only."""
        if self._grid is None:
            grid = np.ndarray((self.height, self.width), np.uint32, self._storage)
            grid.setflags(write=False)
            self._grid = grid
        return self._grid

    @property
    def _indices(self) -> c.Array | None:
        """Flat, with the three zeros."""
        return None if self._index_storage is None else np.frombuffer(self._index_storage, UINT8)

    @property
    def indices(self) -> c.Array | None:
        """A new (height, width) array, or None if the image is not indexed."""
        if self._index_storage is None:
            return None
        return np.ndarray((self.height, self.width), UINT8, self._index_storage).copy()

    def to_array(self) -> c.Array:
        """A new (height, width, 4) array of RGBA."""
        result = arguments.empty((self.height, self.width, 4), UINT8)
        job = transfers.move(self._colours, 0, 1, self.width)
        job.perform(c.pixels_of(result), self.width, self.height, self.width)
        return result

    def _to_bgra(self) -> bytearray:
        copy = bytearray(4 * self.width * self.height)
        job = transfers.conversion(self._colours, self.width, True, True, 0)
        job.perform(c.pixels_of(copy), self.width, self.height, self.width)
        return copy

    def crop(self, box: BoxLike) -> Self:
        """The part inside a box. Where the box reaches outside, the result is clear."""
        wanted: records.Edges = arguments.edges("box", box)
        part: records.Edges = records.common(wanted, records.Edges(0, 0, self.width, self.height))
        return moved(
            self,
            part.top * self.width + part.left,
            1,
            self.width,
            wanted.right - wanted.left,
            wanted.bottom - wanted.top,
            records.moved(part, -wanted.left, -wanted.top),
        )

    def flip(self, x: Any = False, y: Any = False) -> Self:
        """Mirrored left to right (`x`), top to bottom (`y`), or both."""
        across: c.i64 = -1 if arguments.truth("x", x) else 1
        down: c.i64 = -self.width if arguments.truth("y", y) else self.width
        return turned(self, across, down, self.width, self.height)

    def turn(self, quarters: Any = 1) -> Self:
        """Turned clockwise by quarter turns. A negative number turns anticlockwise."""
        turns: c.i64 = arguments.whole("quarters", quarters, -(1 << 31), 1 << 31, False)
        way: c.i64 = 1 - (turns & 2)
        if turns & 1:
            return turned(self, -way * self.width, way, self.height, self.width)
        return turned(self, way, way * self.width, self.width, self.height)

    def keyed(self, key: Any) -> Self:
        """With every pixel of a colour made clear or, given one number, every pixel of an index."""
        job: transfers.Keying = transfers.Keying.__new__(transfers.Keying)
        job.source = self._colours
        job.is_indexed = type(key) is not tuple and isinstance(key, (int, np.integer))
        if not job.is_indexed:
            job.key = arguments.colour("key", key) & 0xFFFFFF
        elif self._index_storage is None:
            raise ValueError(f"key must be a colour, as {self!r} is not indexed, got {key}")
        else:
            job.key = arguments.whole("key", key, 0, 255, False)
            job.indices = c.bytes_of(self._index_storage)
        image = unfilled(type(self), self.width, self.height)
        image._index_storage, image.palette = self._index_storage, self.palette
        fill(image, job)
        return image

    def with_palette(self, palette: Any) -> Self:
        """An indexed image in other colours. Pixels that were clear stay clear."""
        if self._index_storage is None:
            raise ValueError(f"{self!r} is not indexed")
        image = unfilled(type(self), self.width, self.height)
        job: transfers.Lookup = lookup(image, self._index_storage, palettes.as_palette(palette))
        job.before, job.has_before = self._colours, True
        if may_overrun(image):
            check_indices(image, self._pixels >> 24 > 0)
        fill(image, job)
        return image

    def mask(self, threshold: Any = 128) -> Any:
        """The pixels whose alpha is at least the threshold."""
        least: c.i64 = arguments.whole("threshold", threshold, 0, 255, False)
        mask = unfilled_mask(self)
        packing.pack_alpha(self._colours, self.width, least, mask.bits)
        return mask

    def matte(self) -> Any:
        """All but the pure white that is 4-connected to the border. Alpha plays no part."""
        mask = unfilled_mask(self)
        masks.clear(mask.bits)
        mattes.fill(mask.bits, self._colours)
        return mask


def holding(kind: Any, storage: Any, width: c.i64, height: c.i64) -> Any:
    arguments.check_size(width, height)
    image: Raster = kind.__new__(kind)
    image._colours, image._storage = c.pixels_of(storage), storage
    image.width, image.height = width, height
    image.palette = image._index_storage = image._grid = None
    return image


def unfilled(kind: Any, width: c.i64, height: c.i64) -> Any:
    arguments.check_size(width, height)
    return holding(kind, c.new_bytes(4 * width * height), width, height)


def unfilled_mask(image: Raster) -> Any:
    kind: Any = type(image)
    return stencils.unfilled(kind._mask_type, image.width, image.height)


def fill(image: Raster, job: transfers.Pass) -> None:
    job.perform(image._colours, image.width, image.height, image.width)


def new_indices(count: c.i64) -> Any:
    storage = c.new_bytes(count + 3)
    indices: c.Bytes = c.bytes_of(storage)
    indices[count] = indices[count + 1] = indices[count + 2] = 0
    return storage


def moved(
    image: Raster,
    origin: c.i64,
    across: c.i64,
    down: c.i64,
    width: c.i64,
    height: c.i64,
    part: records.Edges,
) -> Any:
    """A new image of which a part is taken from this one, as `transfers.Move` takes it."""
    columns: c.i64 = max(part.right - part.left, 0)
    rows: c.i64 = max(part.bottom - part.top, 0)
    corner: c.i64 = part.top * width + part.left
    is_whole: c.flag = columns == width and rows == height
    arguments.check_size(width, height)
    storage = c.new_bytes(4 * width * height) if is_whole else bytearray(4 * width * height)
    result = holding(type(image), storage, width, height)
    if columns and rows:
        job = transfers.move(image._colours, origin, across, down)
        job.perform(c.pixels_at(result._colours, corner), columns, rows, width)
    if image._index_storage is not None:
        indices = new_indices(width * height) if is_whole else bytearray(width * height + 3)
        if columns and rows:
            source: c.Bytes = c.bytes_of(image._index_storage)
            target: c.Bytes = c.bytes_at(c.bytes_of(indices), corner)
            transfers.move_bytes(source, origin, across, down, target, columns, rows, width)
        result._index_storage, result.palette = indices, image.palette
    return result


def turned(image: Raster, across: c.i64, down: c.i64, width: c.i64, height: c.i64) -> Any:
    """All of an image, read from the corner at which both steps lead inward."""
    origin: c.i64 = -min(across, 0) * (width - 1) - min(down, 0) * (height - 1)
    return moved(image, origin, across, down, width, height, records.Edges(0, 0, width, height))


def lookup(image: Raster, indices: Any, palette: palettes.Palette) -> transfers.Lookup:
    """Give a new image its indices. The result is the pass that colours it."""
    image._index_storage, image.palette = indices, palette
    job: transfers.Lookup = transfers.Lookup.__new__(transfers.Lookup)
    job.indices, job.colours = c.bytes_of(indices), palette._colours
    job.has_flags = job.has_before = False
    return job


def may_overrun(image: Any) -> c.flag:
    """Whether any index is past the palette, be its pixel shown or not."""
    length: c.i64 = len(image.palette)
    if length == 256:
        return False
    return transfers.highest(c.bytes_of(image._index_storage), image.width * image.height) >= length


def check_indices(image: Any, shown: Any) -> None:
    if (most := int(image.indices.max(initial=0, where=shown))) >= len(image.palette):
        raise ValueError(f"indices go up to {most}, in a palette of {len(image.palette)} colours")


def bytes_in(name: str, values: Any) -> c.Array:
    """An array of uint8. It may be the caller's own."""
    if type(values) is arguments.ndarray and values.dtype is UINT8:
        return values
    if isinstance(values, np.ndarray):
        if values.ndim >= 2:
            arguments.size(values.shape[1], values.shape[0])
        if values.dtype == UINT8:
            return np.asarray(values)
    return arguments.wholes(name, values, 0, 255, False).astype(UINT8)


def contiguous(array: c.Array) -> c.Array:
    return array if array.flags.c_contiguous else array.copy()


def offset_of(name: Any, point: Any) -> tuple[int, int]:
    """Check a point that lies relative to an image or to an actor's position."""
    x, y = arguments.pair(name, point)
    reach: c.f64 = limits.OFFSET
    across: c.i64 = c.floor(arguments.number(name, x, -reach, reach, True))
    return across, c.floor(arguments.number(name, y, -reach, reach, True))
