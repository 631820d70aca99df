"""Fetching the pages that link collections list: one each, and nothing that they point to."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import urlsplit

from ingest.harvest.crawler import SITES_AT_ONCE
from ingest.harvest.dead_ends import crowded, dead_end, is_gate
from ingest.harvest.journal import Journal
from ingest.harvest.lead import Lead, Way
from ingest.harvest.network import MOST_REDIRECTS, Network
from ingest.harvest.paths import origin_of
from ingest.harvest.politeness import PoliteClient
from ingest.harvest.scope import Options
from ingest.harvest.storage import Storage
from ingest.harvest.tally import Tally
from ingest.harvest.visit import Outcome, Visit
from ingest.harvest.visitor import Visitor
from ingest.urls import address_of, is_web


class _End(NamedTuple):
    """Where a listed URL leads. Without a visit, that has yet to be asked for."""

    url: str
    visit: Visit | None


class ListedPages:
    """It drops no source, and asks for nothing to which the journal has an answer."""

    def __init__(
        self,
        options: Options,
        network: Network,
        journal: Journal,
        storage: Storage,
        on_visit: Callable[[Lead, Visit], None],
    ) -> None:
        self._most, self._network, self._journal = int(options.max_pages), network, journal
        self._storage, self._on_visit = storage, on_visit
        self._client = PoliteClient(network, options.delay)
        self._visitor = Visitor(self._client, journal, storage, guess=False)
        self._slots = asyncio.Semaphore(SITES_AT_ONCE)
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._tally = Tally()
        self._moved: dict[str, str] = {}

    async def crawl(self, urls: Sequence[str]) -> Tally:
        """The first `max_pages` of the URLs that are still open are asked for."""
        try:
            waiting = await self._open_among(urls)
            self._tally.waiting = len(waiting[self._most :])
            async with asyncio.TaskGroup() as tasks:
                for of_host in _by_host(waiting[: self._most]):
                    tasks.create_task(self._work(of_host))
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None
        finally:
            await self._network.close()
            await self._join_moved()  # also after an interrupt, or a page would have two records
        self._tally.close(self._network.requests.total(), self._journal.seconds)
        return self._tally

    async def _open_among(self, urls: Sequence[str]) -> list[str]:
        """Those that failed come last, so that they do not use up the limit again and again."""
        last_tried = {}
        for url in urls:
            end = await _follow(url, self._visitor.remembered)
            if end.visit:
                self._note(url, end.url, end.visit)
            else:
                recalled = self._journal.recall(end.url)
                has_failed = recalled and not recalled.visit.outcome.is_answer
                last_tried[url] = recalled.harvest if recalled and has_failed else 0
        return sorted(last_tried, key=last_tried.__getitem__)

    async def _work(self, urls: Sequence[str]) -> None:
        origins = set()

        async def visit(lead: Lead) -> Visit:
            origins.add(origin_of(lead.url))
            return await self._visit(lead)

        async with self._slots:
            for url in urls:
                end = await _follow(url, visit)
                assert end.visit
                self._note(url, end.url, end.visit)
                lead = Lead(url, Way.LINKED)
                self._tally.add(lead, replace(end.visit, requests=0))  # counted step by step
                self._on_visit(lead, end.visit)
            for origin in origins:
                await self._client.hang_up(origin)

    async def _visit(self, lead: Lead) -> Visit:
        async with self._turns[lead.url]:  # several listed pages may redirect to it at once
            if visit := await self._visitor.remembered(lead):
                return visit
            visit = await self._visitor.visit(lead)
            if not visit.outcome.is_answer:
                self._journal.record(lead.url, replace(visit, requests=0))
            self._tally.ways[lead.way].requests += visit.requests
            return visit

    def _note(self, listed: str, end: str, visit: Visit) -> None:
        if visit.outcome.is_dead:
            self._tally.dead_links[listed] = visit.cause or f"it is a {visit.outcome}"
        elif visit.outcome.is_kept and address_of(listed) != address_of(end):
            self._moved[listed] = end

    async def _join_moved(self) -> None:
        for listed in list(crowded(self._moved)):
            cause = f"it redirects to {self._moved.pop(listed)}, as other pages of its site do"
            self._tally.dead_links[listed] = cause
        await self._storage.alias(self._moved)


async def _follow(listed: str, visit_to: Callable[[Lead], Awaitable[Visit | None]]) -> _End:
    """Temporary redirects count too: resolvers of DOIs and of short links answer with them."""
    url = listed
    for _ in range(MOST_REDIRECTS + 1):
        visit = await visit_to(Lead(url, Way.LINKED))
        if not (visit and visit.location):
            return _End(url, visit)
        url = visit.location
        if is_gate(listed, url):
            return _End(url, Visit(Outcome.DENIED, cause=f"it redirects to {url}"))
        if stand_in := dead_end(listed, url) if is_web(url) else "not a web URL":
            return _End(url, Visit(Outcome.SOFT_404, cause=f"it redirects to {url}, {stand_in}"))
    cause = f"it redirects in a loop, or more than {MOST_REDIRECTS} times"
    return _End(url, Visit(Outcome.SOFT_404, cause=cause))


def _by_host(urls: Sequence[str]) -> list[list[str]]:
    """The hosts with the most pages begin, since they take the longest."""
    hosts = defaultdict(list)
    for url in urls:
        hosts[(urlsplit(url).hostname or "").removeprefix("www.")].append(url)
    return sorted(hosts.values(), key=len, reverse=True)
