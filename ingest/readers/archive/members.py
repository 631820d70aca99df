"""The files in a zip or a tar. Their sizes are checked first, and none is written to disk."""

import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import IO

from ingest.errors import Unreadable
from ingest.readers.archive.limits import Allowance
from ingest.readers.archive.names import decoded, path_of
from ingest.readers.zipped import DAMAGE, is_encrypted, read_member

_UTF_8_FLAG = 0x800
_ROOM_FOR_END_RECORDS = 66_000
_TAR_DAMAGE = (tarfile.TarError, EOFError, OSError, zlib.error, lzma.LZMAError)


@dataclass(frozen=True)
class Member:
    path: str
    size: int
    read: Callable[[int], bytes]
    """At most so many bytes. Raises `Unreadable`."""


class CutOff(Unreadable):
    """Raised after the members that could be found."""


def open_zip(stream: IO[bytes], allowance: Allowance) -> zipfile.ZipFile:
    allowance.check(_stated_count(stream), 0)
    try:
        return zipfile.ZipFile(stream)
    except DAMAGE as error:
        raise Unreadable("it is cut off or damaged: its list of members is missing") from error


def zip_members(archive: zipfile.ZipFile, allowance: Allowance) -> Iterator[Member]:
    entries = archive.infolist()
    allowance.spend(len(entries), sum(entry.file_size for entry in entries))
    files = [entry for entry in entries if not zip_name(entry).endswith(("/", "\\"))]
    if files and all(map(is_encrypted, files)):
        raise Unreadable("it is encrypted; unpack it with its password first")
    for entry in files:
        read = partial(read_member, archive, entry)
        yield Member(path_of(zip_name(entry)), entry.file_size, read)


def tar_members(stream: IO[bytes], allowance: Allowance) -> Iterator[Member]:
    try:
        archive = tarfile.open(fileobj=stream, encoding="utf-8")  # noqa: SIM115
    except _TAR_DAMAGE as error:
        raise Unreadable("it is cut off or damaged, or is no zip or tar file") from error
    with archive:
        entries, is_whole = _tar_entries(archive, allowance)
        for entry in filter(tarfile.TarInfo.isfile, entries):
            name = decoded(entry.name.encode(errors="surrogateescape"), "latin-1")
            yield Member(path_of(name), entry.size, partial(_read_from_tar, archive, entry))
    if not is_whole:
        raise CutOff("the archive is cut off or damaged; the members before that place were read")


def _stated_count(stream: IO[bytes]) -> int:
    """`zipfile` would first make an object of each of a million members."""
    stream.seek(max(stream.seek(0, io.SEEK_END) - _ROOM_FOR_END_RECORDS, 0))
    before, found, end = stream.read().rpartition(b"PK\x05\x06")
    zip64 = before[-76:]  # its end record and locator
    count = zip64[32:40] if zip64.startswith(b"PK\x06\x06") else end[6:8]
    return int.from_bytes(count, "little") if found else 0


def zip_name(entry: zipfile.ZipInfo) -> str:
    """`zipfile` takes a name for CP437 unless a flag or an extra field gives it in UTF-8."""
    if entry.flag_bits & _UTF_8_FLAG or entry.filename != entry.orig_filename:
        return entry.filename
    return decoded(entry.filename.encode("cp437"), "cp437")


def _tar_entries(
    archive: tarfile.TarFile, allowance: Allowance
) -> tuple[list[tarfile.TarInfo], bool]:
    """A header comes before its data, so a huge member is refused before it is unpacked."""
    entries: list[tarfile.TarInfo] = []
    size, is_whole = 0, False
    with suppress(*_TAR_DAMAGE):
        for entry in archive:
            entries.append(entry)
            allowance.check(len(entries), size := size + max(entry.size, 0))
        # `tarfile` takes a damaged header for the end, which is really a block of zeros.
        archive.fileobj.seek(archive.offset)
        is_whole = archive.fileobj.read(tarfile.BLOCKSIZE) == bytes(tarfile.BLOCKSIZE)
    allowance.spend(len(entries), size)
    return entries, is_whole


def _read_from_tar(archive: tarfile.TarFile, entry: tarfile.TarInfo, most: int) -> bytes:
    try:
        stream = archive.extractfile(entry)
        return stream.read(min(most, entry.size)) if stream else b""
    except _TAR_DAMAGE as error:
        raise Unreadable("it is cut off or damaged") from error
