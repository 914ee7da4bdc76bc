"""The WAD container."""

import os
import struct
from collections.abc import Sequence
from itertools import compress, repeat
from typing import BinaryIO, NamedTuple

import numpy as np

from spritecore_native import limits
from spritecore_native.errors import FormatError, LimitError

from .problems import Log

SIGNATURES = (b"IWAD", b"PWAD")
STARTS, ENDS = ("S_START", "SS_START"), ("S_END", "SS_END")
_HEADER = struct.Struct("<4s2i")
_ENTRY = struct.Struct("<2i8s")


class Lump(NamedTuple):
    """Bytes `start` to `end` of a block, which is shared because a WAD's entries may overlap."""

    file: str
    name: str
    block: bytes
    start: int
    end: int

    @property
    def size(self) -> int:
        return self.end - self.start

    @property
    def place(self) -> tuple[int, int, int]:
        """Equal for lumps that share their bytes."""
        return id(self.block), self.start, self.end

    @property
    def data(self) -> memoryview:
        return memoryview(self.block)[self.start : self.end]


class Directory:
    """Lumps in order, of which only the names need be known before some are read."""

    def __init__(self, file: str, lumps: Sequence[Lump]) -> None:
        self.file = file
        self.names = [lump.name for lump in lumps]
        self._lumps = lumps

    def read(self, entries: Sequence[int]) -> list[Lump]:
        return [self._lumps[entry] for entry in entries]


class Wad(Directory):
    def __init__(self, file: str, stream: BinaryIO, log: Log) -> None:
        self.file, self._stream = file, stream
        length = stream.seek(0, os.SEEK_END)
        stream.seek(0)
        header = stream.read(_HEADER.size)
        if len(header) < _HEADER.size or not header.startswith(SIGNATURES):
            raise FormatError(f"not a WAD: it starts with {header!r}")
        _, count, position = _HEADER.unpack(header)
        if count < 0 or (count and not 0 <= position <= length - count * _ENTRY.size):
            raise FormatError(
                f"a directory of {count:,} lumps at byte {position:,} is outside the file's "
                f"{length:,} bytes"
            )
        if count > limits.DOOM_LUMPS:
            raise LimitError(f"{count:,} lumps are past the limit of {limits.DOOM_LUMPS:,}")
        stream.seek(position if count else 0)
        table = stream.read(count * _ENTRY.size)
        text = table.upper().decode("latin-1")
        names = [text[at : at + 8].partition("\0")[0] for at in range(8, len(text), _ENTRY.size)]
        spans = np.frombuffer(table, "<i4").reshape(-1, 4)[:, :2].astype(np.int64)
        starts, sizes = spans.T
        is_sound = (sizes == 0) | ((sizes > 0) & (starts >= 0) & (starts <= length - sizes))
        for entry in np.flatnonzero(~is_sound):
            place = f"{sizes[entry]:,} bytes at byte {starts[entry]:,}"
            log.error(file, names[entry], "bad-file", f"{place} are outside the file's {length:,}")
        self.names, self._spans = list(compress(names, is_sound.tolist())), spans[is_sound]
        # Entries that are alike are decoded once, but each that merely overlaps is decoded afresh.
        total, most = self._spans[:, 1].sum(), limits.DOOM_UNPACKING * length
        if total > most:
            total = np.unique(self._spans, axis=0)[:, 1].sum()
        if total > most:
            raise LimitError(f"its lumps overlap to {total:,} bytes, past the limit of {most:,}")

    def read(self, entries: Sequence[int]) -> list[Lump]:
        starts, sizes = self._spans[list(entries)].T
        ends = starts + sizes
        last = int(ends.max(initial=0, where=sizes > 0))
        first = int(starts.min(initial=last, where=sizes > 0))
        self._stream.seek(first)
        block = self._stream.read(last - first)
        names = map(self.names.__getitem__, entries)
        places = (starts - first).tolist(), (ends - first).tolist()
        return list(map(Lump._make, zip(repeat(self.file), names, repeat(block), *places)))


def write_wad(stream: BinaryIO, lumps: Sequence[tuple[str, bytes]]) -> None:
    position = _HEADER.size
    directory = bytearray()
    for name, data in lumps:
        directory += _ENTRY.pack(position, len(data), name.encode("latin-1"))
        position += len(data)
    stream.write(_HEADER.pack(b"PWAD", len(lumps), position))
    stream.writelines(data for _, data in lumps)
    stream.write(directory)
