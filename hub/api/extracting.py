"""Reading files without a hub."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Generic, TypeVar

from hub.api.arguments import StrPath, names_of, path_of
from hub.api.caller import OnNotice, hub_errors, log_notice
from hub.api.extraction import Extraction, extraction_of
from hub.api.file_urls import UrlMap, finder_of
from hub.errors import UnreadableFile
from hub.ingesting.files import File, Finder, known_outcome
from hub.ingesting.jobs import deadline, reader_pool, result_of
from hub.ingesting.outcome import Outcome
from hub.ingesting.scans import Scans
from hub.store.transcripts import Transcripts
from ingest.errors import Unreadable
from ingest.reading import Reading

Shape = TypeVar("Shape")
View = Callable[[File, Reading], Shape]
"""Runs in the worker, so it is a module's function or a `partial` of one."""

_READ_AHEAD = 8
"""Files for each worker."""


@dataclass(frozen=True)
class Extracted(Generic[Shape]):
    """What one file gave."""

    name: str
    documents: list[Shape] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@hub_errors()
def extract(
    paths: StrPath | Iterable[StrPath],
    *,
    base: str | None = None,
    url_map: UrlMap | None = None,
    on_error: Callable[[UnreadableFile], object] | None = None,
    on_notice: OnNotice | None = None,
) -> list[Extraction]:
    """What is inferred from files and folders, with one dict for each document. It needs no hub.

    A file that cannot be read raises `UnreadableFile`. With `on_error`, that is given the error,
    and the other files are read.
    """
    documents = []
    with closing(extract_each(finder_of(base, url_map), paths, extraction_of)) as files:
        for file in files:
            documents += file.documents
            for error in (UnreadableFile(f"{file.name}: {line}") for line in file.errors):
                if not on_error:
                    raise error
                on_error(error)
            for note in file.notes:
                (on_notice or log_notice)(f"{file.name}: {note}")
    return documents


def extract_each(
    finder: Finder, paths: StrPath | Iterable[StrPath], view: View[Shape]
) -> Generator[Extracted[Shape], None, None]:
    jobs: deque[tuple[str, Future[Extracted[Shape]]]] = deque()
    with (
        TemporaryDirectory(prefix="metahub-", ignore_cleanup_errors=True) as folder,
        reader_pool() as pool,
        closing(Scans(pool, Transcripts(Path(folder)), Path(folder))) as scans,
    ):
        for file in (
            found
            for name in names_of(paths)
            for found in map(known_outcome, finder.find(path_of(name)))
        ):
            if isinstance(file, Outcome):
                yield Extracted(file.name, errors=list(file.errors))
                continue
            jobs.append((file.name, scans.submit(deadline(file.content), _read, file, view)))
            if len(jobs) > _READ_AHEAD * pool.size:
                yield _finished(*jobs.popleft())
        while jobs:
            yield _finished(*jobs.popleft())


def _read(file: File, view: View[Shape]) -> Extracted[Shape]:
    from ingest.readers.formats import recognise  # only workers need the readers

    content = file.content
    if not (reader := recognise(content)):
        return Extracted(file.name, notes=["skipped: it is of no kind that metahub reads"])
    extracted: Extracted[Shape] = Extracted(file.name)
    for reading in reader.read(content):
        extracted.notes.extend(f"warning: {warning}" for warning in reading.warnings)
        if reading.error:
            extracted.errors.append(f"{reading.url}: {reading.error}")
        elif reading.format:
            extracted.documents.append(view(file, reading))
    if reader.name == "image" and not extracted.documents:
        extracted.notes.append("skipped: it shows no page of text")
    return extracted


def _finished(name: str, job: Future[Extracted[Shape]]) -> Extracted[Shape]:
    try:
        return result_of(job)
    except Unreadable as error:
        return Extracted(name, errors=[str(error)])
