"""The WAD container."""

import os
import struct
from collections.abc import Sequence
from typing import BinaryIO, NamedTuple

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
        self.names = []
        self._spans = []
        for start, size, padded in _ENTRY.iter_unpack(stream.read(count * _ENTRY.size)):
            name = padded.partition(b"\0")[0].upper().decode("latin-1")
            if size == 0 or (size > 0 and 0 <= start <= length - size):
                self.names.append(name)
                self._spans.append((start, size))
            else:
                cause = f"{size:,} bytes at byte {start:,} are outside the file's {length:,}"
                log.error(file, name, "bad-file", cause)
        # Entries that are alike are decoded once, but each that merely overlaps is decoded afresh.
        total, most = sum(size for _, size in set(self._spans)), limits.DOOM_UNPACKING * length
        if total > most:
            raise LimitError(f"its lumps overlap to {total:,} bytes, past the limit of {most:,}")

    def read(self, entries: Sequence[int]) -> list[Lump]:
        spans = [self._spans[entry] for entry in entries]
        first = min((start for start, size in spans if size), default=0)
        last = max((start + size for start, size in spans if size), default=0)
        self._stream.seek(first)
        block = self._stream.read(last - first)
        return [
            Lump(self.file, self.names[entry], block, start - first, start - first + size)
            for entry, (start, size) in zip(entries, spans, strict=True)
        ]


def write_wad(stream: BinaryIO, lumps: Sequence[tuple[str, bytes]]) -> None:
    position = _HEADER.size
    directory = bytearray()
    for name, data in lumps:
        directory += _ENTRY.pack(position, len(data), name.encode("latin-1"))
        position += len(data)
    stream.write(_HEADER.pack(b"PWAD", len(lumps), position))
    stream.writelines(data for _, data in lumps)
    stream.write(directory)
