"""`metahub aspects`: how link collections see a page."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click

from hub.api.opening import open_folder
from hub.catalog.records.stored_aspects import SeenPage, StoredAspect, StoredAspects
from hub.cli.options import hub_option
from hub.cli.terminal import print_json, print_table, printable, report
from hub.errors import NotFound
from hub.ingesting.naming import sources_of_file
from hub.store.generations import lease
from ingest.urls import typed_address

MAX_FILINGS_SHOWN = 10


@click.command()
@click.argument("url", required=False)
@click.option("--format", type=click.Choice(["table", "json"]), default="table", show_default=True)
@hub_option
def aspects(url: str | None, format: str, hub: Path) -> None:
    """Show how link collections see a page, or all pages. Any spelling of the URL will do.

    For a document's aspects on every basis, use `metahub query document-aspects`.
    """
    with lease(open_folder(hub, report)) as generation:
        stored = StoredAspects(generation.store)
        if url:
            url = min(sources_of_file(generation.store, Path(url)), default=url)
        pages = stored.all() if url is None else iter([_page_at(url, stored)])
        if format == "json":
            for page in pages:
                print_json(asdict(page))
        elif url is None:
            print_table(("page", "rank", "aspect", "collections", "keywords"), _rows(pages))
        else:
            click.echo("\n".join(_lines(next(pages))))


def _page_at(url: str, stored: StoredAspects) -> SeenPage:
    if page := stored.at(typed_address(url)):
        return page
    raise NotFound(f"the hub has not read {printable(url)}, and none of its collections lists it")


def _rows(pages: Iterator[SeenPage]) -> Iterator[tuple[str, ...]]:
    for page in pages:
        for aspect in page.aspects:
            count, keywords = str(aspect.independent_collections), ", ".join(aspect.keywords)
            yield page.target, str(aspect.rank), aspect.label, count, keywords


def _lines(page: SeenPage) -> Iterator[str]:
    if page.title:
        yield click.style(printable(page.title), bold=True)
    yield printable(page.target)
    if not page.aspects:
        yield "\nNo other site files it under a heading that says what it is."
    for aspect in page.aspects:
        label = click.style(printable(aspect.label), bold=True)
        yield f"\n{aspect.rank}. {label} ({_support(aspect)})"
        yield printable(f"   keywords: {', '.join(aspect.keywords)}")
        for filing in aspect.filings[:MAX_FILINGS_SHOWN]:
            source = click.style(printable(filing.source), dim=True)
            yield f"   - {printable(filing.headings)}  {source}"
        if (more := len(aspect.filings) - MAX_FILINGS_SHOWN) > 0:
            yield f"   and {more} more (--format json gives all)"


def _support(aspect: StoredAspect) -> str:
    count = aspect.independent_collections
    support = f"{count} collection{'' if count == 1 else 's'}"
    if (copies := len(aspect.sources) - count) > 0:
        support += f" and {copies} {'copy' if copies == 1 else 'copies'}"
    return support
