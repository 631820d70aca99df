"""Fetching one URL."""

from dataclasses import dataclass

import httpx

from ingest.content import Content
from ingest.errors import Unreadable


@dataclass(frozen=True)
class Fetched:
    content: Content
    """Its URL is the last of any redirects."""
    redirected_from: tuple[str, ...] = ()
    etag: str | None = None
    last_modified: str | None = None


def fetch(url: str) -> Fetched:
    """Fetch a URL that the user gave. Raises `Unreadable`."""
    try:
        response = httpx.get(url, follow_redirects=True).raise_for_status()
    except httpx.HTTPError as error:
        raise Unreadable(str(error).partition("\n")[0]) from error
    media_type = response.headers.get("content-type", "").partition(";")[0].strip().lower()
    return Fetched(
        Content(str(response.url), response.content, media_type),
        tuple(str(step.url) for step in response.history),
        response.headers.get("etag"),
        response.headers.get("last-modified"),
    )
