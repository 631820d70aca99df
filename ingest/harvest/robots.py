"""robots.txt, as in RFC 9309."""

import math
import re
import time
from dataclasses import dataclass, field

from protego import Protego

from ingest.errors import Unreadable
from ingest.harvest.network import AGENT
from ingest.harvest.politeness import PoliteClient
from ingest.harvest.response import Refused, Response, Unreachable
from ingest.urls import absolute, is_web, without_fragment

_MOST_REDIRECTS = 5  # section 2.3.1.2
_LIFETIME = 24 * 3600  # section 2.4
_MOST_BYTES = 500 * 1024  # section 2.5
_AGENT_LINE = re.compile(r"\s*user[- ]?agent(?:\s*:|\s)\s*([\w*-]*)", re.IGNORECASE)
_CLOSED = "robots.txt could not be read ({}), so the site is left alone"


@dataclass(frozen=True)
class Robots:
    rules: Protego = field(default_factory=Protego)
    failure: Unreadable | None = None
    """Why the file could not be had. Then the whole origin is closed (section 2.3.1.4)."""
    page: Response | None = None
    """What the server sent instead of the file, if it answers everything with a page."""
    read_at: float = field(default_factory=time.monotonic)

    @property
    def is_stale(self) -> bool:
        return time.monotonic() - self.read_at > _LIFETIME

    def allows(self, url: str) -> bool:
        return not self.failure and self.rules.can_fetch(without_fragment(url), AGENT)

    def sitemaps(self, base: str) -> list[str]:
        urls = (absolute(written, base) for written in self.rules.sitemaps)
        return [url for url in urls if url and is_web(url)]


async def read_robots(client: PoliteClient, origin: str) -> Robots:
    try:
        response, redirects = await client.follow(f"{origin}/robots.txt", _MOST_REDIRECTS)
    except Refused as error:
        return Robots(failure=error)
    except Unreachable as error:
        return Robots(failure=Unreachable(_CLOSED.format(error)))
    if response.status >= 500:
        return Robots(failure=Unreachable(_CLOSED.format(response.complaint)))
    text = response.body[:_MOST_BYTES].decode("utf-8-sig", "replace")
    rules = Protego.parse("\n".join(map(_with_exact_agent, text.splitlines())))
    if (delay := rules.crawl_delay(AGENT)) and math.isfinite(delay):
        client.slow_down(origin, delay)
    is_page = text.lstrip().startswith("<") and not redirects
    return Robots(rules, page=response if is_page else None)


def _with_exact_agent(line: str) -> str:
    """A group is ours by its whole name (section 2.2.1). Protego would take `Meta` for ours."""
    if not (agent := _AGENT_LINE.match(line)):
        return line
    name = agent[1].strip("*").lower() or agent[1][:1]
    return f"User-agent: {name if name in (AGENT, '*') else 'another'}"
