"""A bundle: all that was read from one file or response, spooled as N-Quads for the writer.

It is made in a worker, so that the writer only loads what is known to be whole and valid.
"""

import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from hub.catalog.describe import Description
from hub.catalog.sources import Origin, Source
from hub.vocabulary import HUB_IRI
from ingest.errors import Unreadable
from ingest.reading import Reading
from ingest.urls import without_fragment


@dataclass(frozen=True)
class Part:
    """The quads of one reading: a range of bytes in the spool."""

    sources: tuple[str, ...]
    start: int
    end: int


@dataclass(frozen=True)
class Bundle:
    source: Source
    spool: Path
    parts: tuple[Part, ...]
    """If none of them is the source itself, the source is a mere container."""
    warnings: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()
    """One line for each part of a container that could not be read."""


def make_bundle(source: Source, readings: Iterable[Reading], spool_folder: Path) -> Bundle:
    """Raises `Unreadable`, and then leaves no file behind."""
    parts: dict[str, Part] = {}
    warnings: list[str] = []
    errors: list[str] = []
    with tempfile.NamedTemporaryFile(dir=spool_folder, suffix=".nq", delete=False) as out:
        try:
            for reading in readings:
                is_part = reading.url != source.url
                where = f"{reading.url}: " if is_part else ""
                if error := reading.error or _refusal(source, reading):
                    errors.append(where + error)
                    continue
                own = Source(reading.url, source.origin, part_of=source.url) if is_part else source
                description, start = Description(reading, own, out), out.tell()
                # Of two parts with one URL, such as two visits in an archive, the later counts.
                parts[reading.url] = Part(tuple(description.write()), start, out.tell())
                warnings += [where + warning for warning in description.warnings]
            if errors and not parts:
                raise Unreadable(errors[0].removeprefix(f"{source.url}: "))
        except BaseException:
            Path(out.name).unlink()
            raise
    source = replace(source, warnings=tuple(errors))
    return Bundle(source, Path(out.name), tuple(parts.values()), tuple(warnings), tuple(errors))


def _refusal(source: Source, reading: Reading) -> str | None:
    if reading.url.startswith(HUB_IRI):
        return "this name is the hub's own"
    is_foreign = without_fragment(reading.url) != without_fragment(source.url)
    if is_foreign and source.origin is not Origin.FILE:
        return "a fetched source may not speak for another URL: save it, and ingest the file"
    return None
