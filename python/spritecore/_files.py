"""Reading text, finding the files that others name, and saving without losing what was there."""

import io
import json
import os
import shutil
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from spritecore_native import limits
from spritecore_native.errors import FormatError, check_limit

PathLike = str | os.PathLike[str]


def read_bytes(path: PathLike, limit: int = limits.FILE_BYTES) -> bytes:
    check_limit(os.fspath(path), os.stat(path).st_size, "bytes", limit)
    return Path(path).read_bytes()


def read_text(path: PathLike, limit: int, errors: str = "replace") -> str:
    """UTF-8, or what a byte-order mark says, with every line ending made a line feed."""
    data = read_bytes(path, limit)
    try:
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), errors).read()
    except UnicodeError as error:
        raise FormatError(f"{path}: {error}") from None


def folded(name: str) -> str:
    """Equal for names that differ only in letter case, or in how their accents are stored."""
    return unicodedata.normalize("NFD", name).casefold()


class Finder:
    """Finds files as Windows and macOS would, where most art is made. It lists a folder once."""

    def __init__(self) -> None:
        self._listings: dict[Path, dict[str, str]] = {}

    def path(self, folder: Path, parts: Iterable[str]) -> Path | None:
        """What lies at these parts below a folder: as spelt if that exists, or else in any case."""
        for part in parts:
            # On Windows, a colon would name another drive.
            if ":" not in part and os.path.lexists(folder / part):
                folder /= part
            elif name := self._listing(folder).get(folded(part)):
                folder /= name
            else:
                return None
        return folder

    def file(self, folder: Path, *choices: Iterable[str]) -> Path | None:
        """The first of several paths that is a file."""
        found = (self.path(folder, parts) for parts in choices)
        return next((path for path in found if path and os.path.isfile(path)), None)

    def _listing(self, folder: Path) -> dict[str, str]:
        if folder not in self._listings:
            names = os.listdir(folder) if os.path.isdir(folder) else []
            self._listings[folder] = {folded(name): name for name in sorted(names, reverse=True)}
        return self._listings[folder]


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is wholly written, and otherwise vanishes."""
    target = Path(path).resolve()
    draft = target.with_name(f".{os.urandom(8).hex()}.part")
    try:
        file = draft.open("x+b")
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    try:
        with file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
