"""Reading a file that has scanned pages. Each page is a job of its own, with its own deadline.

The file is read once to learn which transcripts are missing, and again when they have been made.
"""

import time
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, NoReturn, TypeVar

from hub.ingesting.jobs import result_of
from hub.store.transcripts import Transcripts
from hub.workers.pool import Pool
from ingest.errors import Unreadable
from ingest.readers.ocr.scan import Render, Scan, transcribe_page, transcribed_by
from ingest.readers.ocr.transcript import Transcript

Result = TypeVar("Result")

_SECONDS_FOR_A_PAGE = 300
_SECONDS_TO_ANALYSE_A_PAGE = 1
_SECONDS_BETWEEN_REPORTS = 20


class _Page(NamedTuple):
    digest: str
    number: int
    render: Render


class _Missing(NamedTuple):
    pages: list[_Page]


class Scans:
    def __init__(
        self,
        pool: Pool,
        transcripts: Transcripts,
        spool: Path,
        notify: Callable[[str], object] = lambda _: None,
    ) -> None:
        self._pool = pool
        self._transcripts = transcripts
        self._spool = spool
        self._notify = notify
        self._files = ThreadPoolExecutor(pool.size)
        self._found: list[_Page] = []
        self._done: list[_Page] = []
        self._next_report = 0.0
        self._is_closed = False

    def submit(
        self, seconds: float, read: Callable[..., Result], *arguments: object
    ) -> Future[Result]:
        """As `Pool.submit`, for a function that runs a reader."""
        return self._files.submit(self._read, seconds, read, arguments)

    def report_if_due(self, files_left: int) -> None:
        """Call this while waiting. It says nothing unless there is OCR to do."""
        if self._found and (now := time.monotonic()) >= self._next_report:
            self._next_report = now + _SECONDS_BETWEEN_REPORTS
            self._notify(
                f"OCR: pages read: {len(self._done):,} of {len(self._found):,} found so far; "
                f"files left: {files_left:,}"
            )

    def close(self) -> None:
        self._is_closed = True
        self._files.shutdown(wait=False, cancel_futures=True)

    def _read(
        self, seconds: float, read: Callable[..., Result], arguments: tuple[object, ...]
    ) -> Result:
        with TemporaryDirectory(dir=self._spool, ignore_cleanup_errors=True) as copies:
            lookup = _Lookup(self._transcripts, Path(copies))
            attempt = partial(_attempt, lookup, read, arguments)
            result = self._pool.submit(seconds, attempt).result()
            if isinstance(result, _Missing):
                seconds += _SECONDS_TO_ANALYSE_A_PAGE * len(result.pages)
                lookup.failures = self._transcribe(result.pages, lookup.copies)
                result = self._pool.submit(seconds, attempt).result()
        if isinstance(result, _Missing):
            raise Unreadable("it changed while it was being read")
        return result

    def _transcribe(self, pages: list[_Page], copies: Path) -> dict[_Page, str]:
        """Only a few are queued at a time, so that other jobs get their turns."""
        self._found += pages
        waiting, failures = deque(pages), {}
        running: deque[tuple[_Page, Future[None]]] = deque()
        while (waiting or running) and not self._is_closed:
            while waiting and len(running) <= self._pool.size:
                arguments = waiting[0], copies, self._transcripts
                job = self._pool.submit(_SECONDS_FOR_A_PAGE, _transcribe, *arguments)
                running.append((waiting.popleft(), job))
            page, job = running.popleft()
            try:
                result_of(job)
            except Unreadable as error:
                failures[page] = f"OCR failed: {error}"
            self._done.append(page)
        return failures


@dataclass
class _Lookup:
    """Answers a reader from the cache, and notes what is not there."""

    transcripts: Transcripts
    copies: Path
    """Of the files that have missing pages: one may be an attachment, or change meanwhile."""
    failures: Mapping[_Page, str] = field(default_factory=dict)
    missing: dict[_Page, None] = field(default_factory=dict)

    def __call__(self, scan: Scan, number: int) -> Transcript:
        return self.transcripts.get(scan.digest, number) or self._miss(scan, number)

    def _miss(self, scan: Scan, number: int) -> NoReturn:
        if (page := _Page(scan.digest, number, scan.render)) in self.failures:
            raise Unreadable(self.failures[page])
        if not (copy := self.copies / scan.digest).exists():
            copy.write_bytes(scan.data)
        self.missing[page] = None
        raise Unreadable("it waits for OCR")


def _attempt(
    lookup: _Lookup, read: Callable[..., Result], arguments: tuple[object, ...]
) -> Result | _Missing:
    try:
        with transcribed_by(lookup):
            result = read(*arguments)
    except Unreadable:
        if not lookup.missing:
            raise
    return _Missing(list(lookup.missing)) if lookup.missing else result


def _transcribe(page: _Page, copies: Path, transcripts: Transcripts) -> None:
    transcript = transcribe_page(page.render, copies / page.digest, page.number)
    transcripts.put(page.digest, page.number, transcript)
