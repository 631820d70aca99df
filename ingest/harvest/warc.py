"""WARC archives, as wget, Heritrix and Common Crawl write them: a reading for each capture."""

import gzip
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from ingest.content import Content
from ingest.errors import Unreadable
from ingest.harvest.media import NEVER_READ, media_type
from ingest.reading import Format, Reading
from ingest.urls import absolute, is_web, without_fragment

Reader = Callable[[Content], Iterable[Reading]]

_MOST_MEGABYTES = 64


def warc_format(read: Reader) -> Format:
    """`read` is for the captures, which may be in any format."""
    return Format("warc", _is_warc, partial(_read_archive, read))


def _is_warc(content: Content) -> bool:
    return content.head.startswith((b"WARC/1.", b"WARC/0."))


def _read_archive(read: Reader, archive: Content) -> Iterator[Reading]:
    from warcio.archiveiterator import WARCIterator
    from warcio.exceptions import ArchiveLoadFailed

    with archive.open() as stream:
        try:
            for record in WARCIterator(stream):
                if url := _captured_url(record):
                    yield from _read_capture(read, url, record)
        except (ArchiveLoadFailed, EOFError, gzip.BadGzipFile, zlib.error):
            cause = "the archive is cut off or damaged; the records before that place were read"
            yield Reading(archive.url, "warc", error=cause)


def _captured_url(record: Any) -> str | None:
    """None for requests, errors, redirects, and the crawler's own notes."""
    status = record.http_headers.get_statuscode() if record.http_headers else None
    if record.rec_type != "resource" and (record.rec_type, status) != ("response", "200"):
        return None
    url = absolute(record.rec_headers.get_header("WARC-Target-URI", "").strip("<>"))
    return (
        without_fragment(url) if url and is_web(url) and not url.endswith("/robots.txt") else None
    )


def _read_capture(read: Reader, url: str, record: Any) -> Iterator[Reading]:
    stated = media_type((record.http_headers or record.rec_headers).get_header("Content-Type", ""))
    if stated.startswith(NEVER_READ):
        return
    body = record.content_stream().read((_MOST_MEGABYTES << 20) + 1)
    try:
        if len(body) > _MOST_MEGABYTES << 20:
            raise Unreadable(f"it is over the limit of {_MOST_MEGABYTES} MB for a capture")
        record.raw_stream.read()
        if record.raw_stream.limit:
            raise Unreadable("the archive ends in the middle of it")
        content = Content(url, body, stated)
        if body and not _is_warc(content):
            # A capture speaks only for its own URL, even if it is a container.
            yield from [r for r in read(content) if without_fragment(r.url) == url]
    except Unreadable as error:
        yield Reading(url, "warc", error=str(error))
    except Exception as error:  # a reader's fault on one page must not cost the archive
        yield Reading(url, "warc", error=f"its reader failed: {type(error).__name__}: {error}")
