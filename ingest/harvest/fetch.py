"""Fetching one URL."""

from dataclasses import dataclass
from typing import Self

from ingest.content import Content
from ingest.errors import Unreadable
from ingest.harvest.event_loop import run_to_end
from ingest.harvest.network import MOST_REDIRECTS, Network
from ingest.harvest.politeness import PoliteClient
from ingest.harvest.response import Response
from ingest.harvest.scope import Limits
from ingest.harvest.seeds import Seed


@dataclass(frozen=True)
class Fetched:
    content: Content
    """Its URL is the last of any redirects."""
    redirected_from: tuple[str, ...] = ()
    etag: str | None = None
    last_modified: str | None = None

    @classmethod
    def of(cls, response: Response, redirected_from: tuple[str, ...]) -> Self:
        validators = response.validator("etag"), response.validator("last-modified")
        return cls(response.content, redirected_from, *validators)


def fetch(url: str) -> Fetched:
    """Fetch a URL that the user gave, within the crawler's limits. Raises `Unreadable`."""
    seed = Seed.parse(url)
    return run_to_end(fetch_through(Network([seed], Limits()), seed.url))


async def fetch_through(network: Network, url: str) -> Fetched:
    try:
        response, redirected_from = await PoliteClient(network, delay=0).follow(url, MOST_REDIRECTS)
    finally:
        await network.close()
    if response.location:
        raise Unreadable(f"it redirects in a loop, or more than {MOST_REDIRECTS} times")
    if not response.is_success:
        raise Unreadable(response.complaint)
    return Fetched.of(response, redirected_from)
