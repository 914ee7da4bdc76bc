"""What the binary formats share: fields, compressed blocks, and the names of other files."""

from __future__ import annotations

import struct
import zlib
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spritecore_native import limits
from spritecore_native.errors import FormatError, LimitError

from .._files import Finder, PathLike, read_bytes

MAGENTA = (255, 0, 255)


class Reader:
    """A cursor over one file. Each error names the file, the field and where it begins."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path)
        self.data = read_bytes(path)
        self.offset = self.field_start = 0
        self.inflated = 0
        self.unfinished_streams = 0

    def error(self, cause: str, kind: type[ValueError] = FormatError) -> ValueError:
        return kind(f"{self.path}, byte {self.field_start}: {cause}")

    @property
    def remaining(self) -> int:
        return len(self.data) - self.offset

    def begin(self, kind: str, signature: bytes, version: int, older: dict[bytes, str]) -> None:
        """Check the signature and version. `older` names the formats that are refused."""
        if not self.data.startswith(signature[: len(self.data)]):
            name = next((older[start] for start in older if self.data.startswith(start)), None)
            found = f"an older format, {name}" if name else f"not a {kind} file"
            raise self.error(f"this is {found}; only VERGE 3's {kind} version {version} is read")
        self.take("the signature", len(signature))
        if (stored := self.integer("the version")) != version:
            age = "an older format, " if 0 <= stored < version else ""
            raise self.error(f"this is {age}{kind} version {stored}; only {version} is read")

    def take(self, what: str, size: int) -> bytes:
        self.field_start = self.offset
        if not 0 <= size <= self.remaining:
            raise self.error(f"{what} needs {size:,} bytes, and {self.remaining:,} are left")
        self.offset += size
        return self.data[self.field_start : self.offset]

    def fields(self, what: str, layout: str) -> tuple[Any, ...]:
        """Unpack little-endian fields. Strings end at their first NUL."""
        values = struct.unpack(f"<{layout}", self.take(what, struct.calcsize(f"<{layout}")))
        return tuple(text_of(value) if isinstance(value, bytes) else value for value in values)

    def integer(self, what: str) -> int:
        return int(self.fields(what, "i")[0])

    def count(self, what: str, least: int = 0) -> int:
        number = self.integer(what)
        if number < least:
            raise self.error(f"{what} must be at least {least}, got {number}")
        if number > limits.VERGE_ITEMS:
            cause = f"{what} is {number:,}, past the limit of {limits.VERGE_ITEMS:,}"
            raise self.error(cause, LimitError)
        return number

    def block(self, what: str, size: int, *, may_be_short: bool = False) -> NDArray[np.uint8]:
        """Inflate a block of a known size. Real files hold streams that never finish."""
        declared, stored = self.fields(f"the header of {what}", "2i")
        if declared != size:
            raise self.error(f"the block of {what} should hold {size:,} bytes, not {declared:,}")
        self.inflated += size
        if self.inflated > limits.VERGE_BYTES:
            cause = f"the block of {what} takes the file past {limits.VERGE_BYTES:,} bytes"
            raise self.error(cause, LimitError)
        stream, inflater = self.take(f"the block of {what}", stored), zlib.decompressobj()
        try:
            # One byte more than is due makes zlib read on to the checksum.
            data = inflater.decompress(stream, size + 1)
        except zlib.error as error:
            raise self.error(f"the block of {what} is damaged: {error}") from None
        if len(data) > size or (len(data) < size and not (may_be_short and inflater.eof)):
            found = "more" if len(data) > size else f"{len(data):,}"
            raise self.error(f"the block of {what} should hold {size:,} bytes, but holds {found}")
        self.unfinished_streams += not inflater.eof
        return np.frombuffer(data, np.uint8)


def text_of(field: bytes) -> str:
    return field.partition(b"\0")[0].decode("latin-1")


def find_file(folder: Path, name: str, finder: Finder | None = None) -> Path | None:
    """The file that a Windows name stands for, in any letter case. Failing that, its last part."""
    stored = PureWindowsPath(name.strip())
    return (finder or Finder()).file(folder, () if stored.anchor else stored.parts, [stored.name])
