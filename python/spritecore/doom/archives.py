"""Opening a WAD, a PK3 or a folder. The last two are presented as if they were WADs."""

import lzma
import os
import shutil
import zipfile
import zlib
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from spritecore_native import limits
from spritecore_native.errors import FormatError, LimitError

from .._files import PathLike
from .names import canonical, split
from .pictures import resembles_picture
from .problems import Log
from .wads import ENDS, SIGNATURES, STARTS, Directory, Lump, Wad

COLOUR_LUMPS = ("PLAYPAL", "COLORMAP")
_ART = (".png", ".lmp")
# What zipfile and its decompressors raise for damage, encryption and unknown methods.
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError)


class Member(NamedTuple):
    """A file in a PK3 or a folder."""

    path: PurePosixPath
    size: int
    read: Callable[[], bytes]
    place: str

    @property
    def name(self) -> str:
        return canonical(self.path.stem[:8])


def open_source(path: PathLike, files: ExitStack, log: Log) -> list[Directory]:
    """The directories that a path adds, in load order. They can be read while `files` is open."""
    file = os.fspath(path)
    try:
        if Path(path).is_dir():
            return _directories(file, _folder_members(Path(path)), None, log)
        stream = files.enter_context(Path(path).open("rb"))  # noqa: SIM115
        signature = stream.read(4)
        if signature in SIGNATURES:
            return [Wad(file, stream, log)]
        if not signature.startswith(b"PK"):
            raise FormatError(f"not a WAD, a PK3 or a folder: it starts with {signature!r}")
        try:
            archive = files.enter_context(zipfile.ZipFile(stream))
        except (*_ZIP_ERRORS, ValueError) as error:
            raise FormatError(f"the ZIP directory is damaged: {error}") from None
        allowance = max(limits.DOOM_LUMP_BYTES, limits.DOOM_UNPACKING * Path(path).stat().st_size)
        return _directories(file, _zip_members(file, archive), allowance, log)
    except (FormatError, LimitError) as error:
        log.caught(file, "", "bad-file", error)
        return []


def _folder_members(folder: Path) -> list[Member]:
    members = [
        Member(
            PurePosixPath(*path.relative_to(folder).parts),
            path.stat().st_size,
            path.read_bytes,
            str(path),
        )
        for path in folder.rglob("*")
        if path.is_file()
    ]
    # A mod's sprites folder, or any folder of nothing but sprites, may be given in place of a mod.
    shown = (member for member in members if not member.path.parts[0].startswith("."))
    if folder.resolve().name.lower() == "sprites" or all(map(_is_loose_sprite, shown)):
        return [member._replace(path="sprites" / member.path) for member in members]
    return members


def _is_loose_sprite(member: Member) -> bool:
    _, fault = split(member.name, 16)
    return not fault and len(member.path.parts) == 1 and member.path.suffix.lower() in _ART


def _zip_members(file: str, archive: zipfile.ZipFile) -> list[Member]:
    members = []
    for info in archive.infolist():
        # Some Windows tools divide a path with backslashes, but in a name one is frame 27.
        path = info.filename if "/" in info.filename else info.filename.replace("\\", "/")
        if path and not path.endswith("/"):
            inner, read = PurePosixPath(path), partial(_unzip, archive, info)
            members.append(Member(inner, info.file_size, read, f"{file}/{inner}"))
    return members


def _unzip(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    # zipfile cuts a member to its stated size only after each step, so the steps must be short:
    # 64 bytes of bzip2 can hold 45 MB.
    step = 64 if info.compress_type == zipfile.ZIP_BZIP2 else 8192
    unpacked = BytesIO()
    try:
        with archive.open(info) as stream:
            stream.MIN_READ_SIZE = step  # type: ignore[attr-defined]
            shutil.copyfileobj(stream, unpacked, step)
    except (*_ZIP_ERRORS, ValueError) as error:
        raise FormatError(f"cannot be unpacked: {error or 'it is cut short'}") from None
    return unpacked.getvalue()


def _sorted_by_role(members: list[Member]) -> tuple[list[Member], list[Member], list[Member]]:
    """The colour tables, the sprites and the WADs, each in the order of their paths."""
    visible = [
        (parts, member)
        for member in sorted(members, key=lambda member: (str(member.path).lower(), member.path))
        if (parts := [part.lower() for part in member.path.parts])
        and not any(part.startswith(".") or part == "__macosx" for part in parts)
    ]
    tops = {parts[0] if len(parts) > 1 else "" for parts, _ in visible}
    if len(tops) == 1 and not tops & {"", "sprites"}:  # One folder wraps the whole mod.
        visible = [(parts[1:], member) for parts, member in visible]
    root = [member for parts, member in visible if len(parts) == 1]
    return (
        [member for member in root if member.name in COLOUR_LUMPS and not _is_wad(member)],
        [member for parts, member in visible if len(parts) > 1 and parts[0] == "sprites"],
        [member for member in root if _is_wad(member)],
    )


def _is_wad(member: Member) -> bool:
    return member.path.suffix.lower() == ".wad"


def _directories(
    file: str, members: list[Member], allowance: int | None, log: Log
) -> list[Directory]:
    tables, sprites, wads = _sorted_by_role(members)
    wanted = [*tables, *sprites, *wads]
    if allowance is not None and (total := sum(member.size for member in wanted)) > allowance:
        largest = max(wanted, key=lambda member: member.size)
        cause = (
            f"unpacks to {largest.size:,} bytes and the archive to {total:,}, which is past the "
            f"limit of {allowance:,} for one of its size"
        )
        log.error(largest.place, largest.name, "past-limit", cause)
        return []

    def read(group: list[Member], limit: int | None = limits.DOOM_LUMP_BYTES) -> list[Lump]:
        lumps = []
        for member in group:
            try:
                if limit is not None and member.size > limit:
                    raise LimitError(f"{member.size:,} bytes are past the limit of {limit:,}")
                data = member.read()
                lumps.append(Lump(member.place, member.name, data, 0, len(data)))
            except (FormatError, LimitError) as error:
                log.caught(member.place, member.name, "bad-file", error)
        return lumps

    lumps = read(tables)
    if pictures := [lump for lump in read(sprites) if not _is_stray(lump, log)]:
        lumps += [Lump(file, STARTS[0], b"", 0, 0), *pictures, Lump(file, ENDS[0], b"", 0, 0)]
    directories = [Directory(file, lumps)]
    for wad in read(wads, None):
        try:
            directories.append(Wad(wad.file, BytesIO(wad.block), log))
        except (FormatError, LimitError) as error:
            log.caught(wad.file, "", "bad-file", error)
    return directories


def _is_stray(lump: Lump, log: Log) -> bool:
    """Names alone cannot tell: README is a good name for frame M of READ, at rotation E."""
    is_art = lump.file.lower().endswith(_ART) or resembles_picture(lump.data)
    if is_art and lump.name not in (*STARTS, *ENDS, *COLOUR_LUMPS):
        return False
    log.warning(lump.file, lump.name, "ignored", "not a sprite")
    return True
