import gzip

import pytest

from ingest.content import Content
from ingest.readers.formats import recognise
from ingest.readers.warc import warc_format
from tests.harvest.sites import page, turtle

SITE = "http://site.example"


def record(type, uri, block, content_type="application/http; msgtype=response"):
    head = f"WARC/1.0\r\nWARC-Type: {type}\r\nWARC-Target-URI: {uri}\r\n"
    head += f"Content-Type: {content_type}\r\nContent-Length: {len(block)}\r\n\r\n"
    return head.encode() + block + b"\r\n\r\n"


def response(path, body, status="200 OK", headers=""):
    body = body.encode() if isinstance(body, str) else body
    return record(
        "response", f"<{SITE}{path}>", f"HTTP/1.1 {status}\r\n{headers}\r\n".encode() + body
    )


ZIPPED = gzip.compress(page("Zipped").encode())
RECORDS = [
    record("warcinfo", "", b"software: test", "application/warc-fields"),
    record("request", SITE, b"GET / HTTP/1.1\r\n\r\n", "application/http; msgtype=request"),
    response("/robots.txt", "User-agent: *", headers="Content-Type: text/plain\r\n"),
    response("/", page("Kite club")),
    response("/missing", page("Sorry"), "404 Not Found"),
    response("/bad.ttl", "<a> <b"),
    response(
        "/zipped",
        b"%x\r\n%s\r\n0\r\n\r\n" % (len(ZIPPED), ZIPPED),
        headers="Transfer-Encoding: chunked\r\nContent-Encoding: gzip\r\n",
    ),
    record("resource", "metadata://crawler/log.txt", b"a log", "text/plain"),
    record("resource", f"{SITE}/data", turtle("Data").encode(), "text/turtle"),
]
PHOTO = response("/photo", bytes(40_000), headers="Content-Type: image/png\r\n")
READ = [("/", "html"), ("/bad.ttl", None), ("/zipped", "html"), ("/data", "turtle")]


def outcomes(archive):
    content = Content("file:///a.warc", archive)
    format = warc_format(recognise)
    assert format.recognises(content)
    return [(r.url.removeprefix(SITE), None if r.error else r.format) for r in format.read(content)]


@pytest.mark.parametrize(
    "archive",
    [b"".join(RECORDS), b"".join(map(gzip.compress, RECORDS)), gzip.compress(b"".join(RECORDS))],
    ids=["plain", "each record zipped", "zipped whole"],
)
def test_each_capture_is_read_under_its_own_url(archive):
    assert outcomes(archive) == READ


@pytest.mark.parametrize("pack", [bytes, gzip.compress], ids=["plain", "zipped"])
def test_damage_keeps_what_came_before(pack):
    archive = b"".join(map(pack, [*RECORDS, PHOTO])) + pack(b"rubbish\r\n" * 9)[:-9]
    assert outcomes(archive) == [*READ, ("file:///a.warc", None)]


@pytest.mark.parametrize("pack", [bytes, gzip.compress], ids=["plain", "zipped"])
def test_a_cut_inside_a_record_never_goes_unnoticed(pack):
    start, last = b"".join(map(pack, [*RECORDS, PHOTO])), pack(response("/last", turtle("Last")))
    for cut in range(2, len(last) - 4, 3):
        assert outcomes(start + last[:cut]) == [*READ, ("file:///a.warc", None)], cut


def test_ingesting_an_archive(hub):
    (outcome,) = hub.ingest({"site.warc.gz": b"".join(map(gzip.compress, RECORDS))})
    assert [error.partition(": ")[0] for error in outcome.errors] == [f"{SITE}/bad.ttl"]
    assert hub.record(f"{SITE}/zipped")["title"] == ["Zipped"]
    hub.remove("site.warc.gz")
    assert hub.quads() == set()
