"""The table that says where files are published: tab-separated, under the header file, url."""

import csv
import io
import posixpath
import unicodedata
from pathlib import Path

from hub.errors import BadRequest
from ingest.decoding import decode
from ingest.urls import absolute, without_fragment


def file_name_key(name: str) -> str:
    """One spelling of a relative path, whichever system wrote it."""
    return unicodedata.normalize("NFC", posixpath.normpath(name.replace("\\", "/")))


def read_url_map(path: Path) -> dict[str, str]:
    text = io.StringIO(decode(path.read_bytes()) or "", newline=None)
    table = csv.reader(text, delimiter="\t")
    try:
        rows = [(table.line_num, [cell.strip() for cell in row]) for row in table]
    except csv.Error as error:
        raise BadRequest(f"{path}, line {table.line_num}: {error}") from error
    headers = ((at, [cell.lower() for cell in row]) for at, row in rows)
    start, header = next(((at, row) for at, row in headers if {"file", "url"} <= {*row}), (0, []))
    if not header:
        raise BadRequest(f"{path} needs a header line with `file` and `url`, separated by a tab")
    urls: dict[str, str] = {}
    for line, row in rows:
        if line <= start or not any(row) or [cell.lower() for cell in row] == header:
            continue
        cells = dict(zip(header, row, strict=False))
        name, url = cells.get("file"), absolute(cells.get("url", ""))
        if not name or not url:
            raise BadRequest(f"{path}, line {line}: give a file, a tab and an absolute URL")
        if urls.setdefault(file_name_key(name), without_fragment(url)) != without_fragment(url):
            raise BadRequest(f"{path}, line {line}: {name} already has another URL")
    return urls
