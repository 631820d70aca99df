"""Bytes on their way from a worker to the writer: in memory while they are few, then in a file."""

import os
import tempfile
from pathlib import Path
from typing import Self

_IN_MEMORY = 64 << 10
_BUFFER = 1 << 20


class Spool:
    """As a context manager, it leaves no file behind after an error."""

    def __init__(self, folder: Path) -> None:
        self.size = 0
        self._folder = folder
        self._buffer = bytearray()
        self._file: Path | None = None

    def write(self, data: bytes) -> None:
        self.size += len(data)
        self._buffer += data
        if len(self._buffer) > _BUFFER:
            self._flush()

    def finish(self) -> bytes | Path:
        return bytes(self._buffer) if self.size <= _IN_MEMORY else self._flush()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        if error_type and self._file:
            self._file.unlink(missing_ok=True)

    def _flush(self) -> Path:
        if not self._file:
            descriptor, name = tempfile.mkstemp(".nq", dir=self._folder)
            os.close(descriptor)
            self._file = Path(name)
        with self._file.open("ab") as out:
            out.write(self._buffer)
        self._buffer.clear()
        return self._file
