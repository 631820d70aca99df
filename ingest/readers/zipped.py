"""Reading one member of a zip file, with a clear cause if it cannot be read."""

import lzma
import zipfile
import zlib

from ingest.errors import Unreadable

DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, ValueError, NotImplementedError),
)


def is_encrypted(entry: zipfile.ZipInfo) -> bool:
    return bool(entry.flag_bits & 1)


def read_member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, most: int) -> bytes:
    if is_encrypted(entry):
        raise Unreadable("it is encrypted")
    try:
        with archive.open(entry) as stream:
            return stream.read(min(most, entry.file_size + 1))
    except NotImplementedError as error:
        raise Unreadable("it is packed by a method that cannot be read") from error
    except DAMAGE as error:
        raise Unreadable("it is cut off or damaged") from error
