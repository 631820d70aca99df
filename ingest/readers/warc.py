"""WARC archives, as wget, Heritrix and Common Crawl write them: a reading for each capture."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import IO, Any

from ingest.content import Content
from ingest.errors import Unreadable
from ingest.media_types import NEVER_READ, charset, media_type
from ingest.reading import Format, Reading, Recogniser
from ingest.urls import absolute, is_web, without_fragment

_PARTIAL = "the crawler that wrote the archive kept only the beginning"
_MOST_BYTES = 64 << 20


def warc_format(recognise: Recogniser) -> Format:
    """`recognise` is for the captures, which may be in any format."""
    return Format("warc", _is_warc, partial(_read_archive, recognise))


def _is_warc(content: Content) -> bool:
    return content.head.startswith((b"WARC/1.", b"WARC/0."))


def _read_archive(recognise: Recogniser, archive: Content) -> Iterator[Reading]:
    from warcio.exceptions import ArchiveLoadFailed

    with archive.open() as stream:
        try:
            for capture, is_partial in _captures(stream):
                yield from _read_capture(recognise, capture, is_partial)
        # warcio raises AttributeError on a response that has no URL.
        except (ArchiveLoadFailed, AttributeError, EOFError, gzip.BadGzipFile, zlib.error):
            cause = "the archive is cut off or damaged; the records before that place were read"
            yield Reading(archive.url, "warc", error=cause)


def cut_points(archive: Content, size: int) -> list[int]:
    """Where to cut the unzipped archive into smaller ones of about this size; its end is the last.

    Empty if it is no archive, or a damaged one.
    """
    from warcio.archiveiterator import WARCIterator

    if not _is_warc(archive):
        return []
    points = [0]
    with archive.open() as stream, suppress(Exception):  # reading it whole will name the damage
        records = WARCIterator(stream)
        for _ in records:
            if (start := records.get_record_offset()) - points[-1] >= size:
                points.append(start)
        return [*points[1:], stream.seek(0, io.SEEK_END)]
    return []


def _captures(stream: IO[bytes]) -> Iterator[tuple[Content, bool]]:
    """Raises EOFError if the archive is cut off, which warcio takes for its end."""
    from warcio.archiveiterator import WARCIterator

    records = WARCIterator(stream)
    for record in records:
        if not record.rec_headers.get_header("Content-Length"):
            raise EOFError
        capture = _capture(record)
        records.read_to_end()
        if record.raw_stream.limit:
            raise EOFError
        if capture and capture.body:
            yield capture, bool(record.rec_headers.get_header("WARC-Truncated"))
    if stream.read(1) or stream.tell() != records.offset:
        raise EOFError


def _capture(record: Any) -> Content | None:
    """None for requests, errors, redirects, pictures, and the crawler's own notes."""
    status = record.http_headers.get_statuscode() if record.http_headers else None
    if record.rec_type != "resource" and (record.rec_type, status) != ("response", "200"):
        return None
    url = absolute(record.rec_headers.get_header("WARC-Target-URI", "").strip("<>"))
    header = (record.http_headers or record.rec_headers).get_header("Content-Type", "")
    stated = media_type(header)
    if not url or not is_web(url) or url.endswith("/robots.txt") or stated.startswith(NEVER_READ):
        return None
    body = record.content_stream().read(_MOST_BYTES + 1)
    return Content(without_fragment(url), body, stated, charset=charset(header))


def _read_capture(recognise: Recogniser, capture: Content, is_partial: bool) -> list[Reading]:
    assert isinstance(capture.body, bytes)
    try:
        if len(capture.body) > _MOST_BYTES:
            raise Unreadable(f"it is over the limit of {_MOST_BYTES >> 20} MB for a capture")
        format = None if _is_warc(capture) else recognise(capture)
        readings = list(format.read(capture)) if format else []
    except Unreadable as error:
        return [Reading(capture.url, "warc", error=str(error))]
    except Exception as error:  # a reader's fault on one page must not cost the archive
        cause = f"its reader failed: {type(error).__name__}: {error}"
        return [Reading(capture.url, "warc", error=cause)]
    return [
        replace(reading, warnings=(*reading.warnings, _PARTIAL)) if is_partial else reading
        for reading in readings
        if without_fragment(reading.url) == capture.url  # a capture speaks only for its own URL
    ]
