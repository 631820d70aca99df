"""The captures in WARC files: responses and resources, joined if segmented, and their revisits."""

import gzip
import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import IO, Any

from ingest.content import Content
from ingest.media_types import NEVER_READ, charset, media_type
from ingest.urls import absolute, is_web, without_fragment

MOST_BYTES = 64 << 20
_TRUNCATED = "the crawler that wrote the archive kept only the beginning"
_SEGMENTED = "only the beginning was read: the record's other segments are not in this archive"
_ANSWERS = {("response", "200"), ("revisit", "200"), ("revisit", "304"), ("revisit", None)}
_NOT_DECODED = ("zstd", "compress", "dcb", "dcz")
_DAMAGE = (EOFError, gzip.BadGzipFile, zipfile.BadZipFile, zlib.error)
_UNDATED = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Capture:
    content: Content
    date: datetime | None
    warning: str | None = None
    error: str | None = None


@dataclass(frozen=True)
class _Revisit:
    date: datetime | None
    original: str
    """The digest of the payload that it repeats, or else that record's id."""


class Archive:
    """One or more WARC files. `streams` opens each in turn, as often as it is called."""

    def __init__(self, streams: Callable[[], Iterable[IO[bytes]]]) -> None:
        self.is_damaged = False
        self._streams = streams
        self._latest: dict[str, datetime] = {}
        self._revisits: dict[str, _Revisit] = {}
        self._stray_segments = 0

    def captures(self) -> Iterator[Capture]:
        for record, url, warning in self._records():
            date = _date(record)
            is_latest = (date or _UNDATED) >= self._latest.get(url, _UNDATED)
            if is_latest:
                self._latest[url] = date or _UNDATED
                self._revisits.pop(url, None)
            if record.rec_type != "revisit":
                yield from _capture(record, url, warning)
            elif is_latest:
                named = _header(record, "Payload-Digest") or _header(record, "Refers-To")
                self._revisits[url] = _Revisit(date, named)
        if self._revisits:
            yield from self._revisited()

    def warnings(self) -> tuple[str, ...]:
        """What was not read. Ask after the captures."""
        counts = {
            "revisit records whose original is not in this archive": len(self._revisits),
            "segments whose beginning is not in this archive": self._stray_segments,
        }
        return tuple(f"{what} were not read: {count:,}" for what, count in counts.items() if count)

    def _revisited(self) -> Iterator[Capture]:
        """A second pass, so that no payload has to be kept in case it is wanted."""
        urls: dict[str, list[str]] = defaultdict(list)
        for url, revisit in self._revisits.items():
            urls[revisit.original].append(url)
        for record, url, warning in self._records():
            names = filter(None, (_header(record, "Payload-Digest"), _header(record, "Record-ID")))
            if record.rec_type == "revisit" or not (
                again := [url for name in names for url in urls.pop(name, ())]
            ):
                continue
            dates = {url: self._revisits.pop(url).date for url in again}
            for capture in _capture(record, url, warning):
                for url, date in dates.items():
                    yield replace(capture, content=replace(capture.content, url=url), date=date)

    def _records(self) -> Iterator[tuple[Any, str, str | None]]:
        """Those that are worth reading, each with its URL, and a warning if it is not whole."""
        begun: dict[str, tuple[Any, str, int]] = {}
        passed_over: set[str] = set()
        self._stray_segments = 0
        for record, url in self._whole_records():
            number = _header(record, "Segment-Number")
            if record.rec_type != "continuation":
                if url and number:
                    begun[_header(record, "Record-ID")] = record, url, 1
                elif url:
                    yield record, url, _TRUNCATED if _header(record, "Truncated") else None
                elif number:
                    passed_over.add(_header(record, "Record-ID"))
            elif (origin := _header(record, "Segment-Origin-ID")) not in begun:
                self._stray_segments += origin not in passed_over
            elif number == str(begun[origin][2] + 1):
                first, url, count = begun.pop(origin)
                if first.raw_stream.seek(0, io.SEEK_END) <= MOST_BYTES:
                    first.raw_stream.write(record.raw_stream.read())
                first.raw_stream.seek(0)
                if _header(record, "Segment-Total-Length"):
                    yield first, url, _TRUNCATED if _header(record, "Truncated") else None
                else:
                    begun[origin] = first, url, count + 1
        yield from ((first, url, _SEGMENTED) for first, url, _ in begun.values())

    def _whole_records(self) -> Iterator[tuple[Any, str | None]]:
        from warcio.exceptions import ArchiveLoadFailed

        for stream in self._streams():
            try:
                yield from _records_in(stream)
            # warcio raises AttributeError on a response that has no URL.
            except (ArchiveLoadFailed, AttributeError, *_DAMAGE):
                self.is_damaged = True


def stands_alone(record: Any) -> bool:
    """Whether a record can be read without any other."""
    return record.rec_type != "revisit" and not _header(record, "Segment-Number")


def _records_in(stream: IO[bytes]) -> Iterator[tuple[Any, str | None]]:
    """Raises EOFError if the file is cut off, which warcio takes for its end."""
    from warcio.archiveiterator import WARCIterator

    records = WARCIterator(stream)
    for record in records:
        if not record.rec_headers.get_header("Content-Length"):
            raise EOFError
        url = _url_to_read(record)
        is_wanted = url or record.rec_type == "continuation"
        payload = record.raw_stream.read(MOST_BYTES + 1) if is_wanted else b""
        records.read_to_end()
        if record.raw_stream.limit:
            raise EOFError
        record.raw_stream = io.BytesIO(payload)
        yield record, url
    if stream.read(1) or stream.tell() != records.offset:
        raise EOFError


def _url_to_read(record: Any) -> str | None:
    """None for requests, errors, redirects, pictures, and the crawler's own notes."""
    status = record.http_headers.get_statuscode() if record.http_headers else None
    if record.rec_type != "resource" and (record.rec_type, status) not in _ANSWERS:
        return None
    url = absolute(_header(record, "Target-URI").strip("<>"))
    if not url or not is_web(url) or url.endswith("/robots.txt"):
        return None
    return None if media_type(_type(record)).startswith(NEVER_READ) else without_fragment(url)


def _capture(record: Any, url: str, warning: str | None) -> Iterator[Capture]:
    """Nothing if it is empty."""
    headers, error = record.http_headers, None
    encoding = headers.get_header("Content-Encoding", "").strip().lower() if headers else ""
    if encoding == "br":  # warcio would decode it with no limit, if at all
        headers.remove_header("Content-Encoding")
    size = len(record.raw_stream.getvalue())
    body = record.content_stream().read(MOST_BYTES + 1)
    if encoding == "br":
        body, error = _without_brotli(body, is_whole=not warning)
    elif encoding in _NOT_DECODED:
        error = f"it is in the encoding {encoding}, which cannot be read"
    if max(size, len(body)) > MOST_BYTES:
        error = f"it is over the limit of {MOST_BYTES >> 20} MB for a capture"
    if body or error:
        content = Content(url, body, media_type(_type(record)), charset=charset(_type(record)))
        yield Capture(content, _date(record), warning, error)


def _without_brotli(body: bytes, *, is_whole: bool) -> tuple[bytes, str | None]:
    import brotli

    decompressor = brotli.Decompressor()
    with suppress(brotli.error):
        plain = decompressor.process(body, output_buffer_limit=MOST_BYTES + 1)
        if decompressor.is_finished() or (plain and not is_whole) or len(plain) > MOST_BYTES:
            return plain, None
    if Content("", body).head_text:  # some crawlers store it decoded, and leave the header
        return body, None
    return body, "its brotli data is damaged" if body else None


def _date(record: Any) -> datetime | None:
    """WARC 1.1 allows a year or a month alone."""
    stated = _header(record, "Date")
    with suppress(ValueError, OverflowError):
        date = datetime.fromisoformat(stated + "0000-01-01"[len(stated) :])
        return date.replace(tzinfo=date.tzinfo or UTC).astimezone(UTC)
    return None


def _type(record: Any) -> str:
    return str((record.http_headers or record.rec_headers).get_header("Content-Type", ""))


def _header(record: Any, name: str) -> str:
    return str(record.rec_headers.get_header(f"WARC-{name}", "")).strip()
