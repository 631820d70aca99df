"""`metahub remove`: take sources out of the hub."""

from collections.abc import Iterable
from pathlib import Path

import click
from pyoxigraph import NamedNode

from hub.catalog.graphs import values
from hub.catalog.reserve import claimed_url, reserves_first
from hub.catalog.sources import Origin, Source
from hub.catalog.unread import is_unread, url_met
from hub.cli.options import hub_option
from hub.cli.terminal import report
from hub.cli.writing import wait_for_writer
from hub.ingesting.naming import removal_keys, sources_named, sources_under
from hub.ingesting.recipes import note_removals
from hub.ingesting.removals import NOTHING, Removals
from hub.vocabulary import MH
from hub.writer import Writer
from ingest.urls import absolute, address_of


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option(
    "--under", is_flag=True, help="Take out all that is under each URL, such as a whole site."
)
@hub_option
def remove(sources: tuple[str, ...], under: bool, hub: Path) -> None:
    """Take sources out, by their URL or by the path of their file or folder."""
    with wait_for_writer(hub) as writer:
        removed, failed = remove_sources(writer, sources, under=under)
    report(f"{removed:,} removed.")
    raise SystemExit(1 if failed else 0)


def remove_sources(writer: Writer, sources: Iterable[str], *, under: bool) -> tuple[int, bool]:
    """How many were removed, and whether something that was asked for could not be."""
    removed, failed, removals = 0, False, NOTHING
    for given in sources:
        names = (sources_under if under else sources_named)(writer.store, given)
        found = [source for name in reserves_first(names) if (source := writer.source(name))]
        removals |= _removals(writer, given, names, under=under)
        unread = [name for name in names if is_unread(name) and writer.remove(name)]
        if not found and unread:
            removed += len(unread)
            continue
        if not found:
            report(f"{absolute(given) or given}: no such source; see `metahub query sources`")
        staying = _staying(found, under)
        for source in found:
            if source.url in staying:
                report(f"{source.url}: {staying[source.url]}")
            elif not source.part_of and writer.remove(source.url):
                removed += 1
                _report_removal(writer, source.url, is_named=under)
        failed |= len(staying) == len(found) or bool(staying and not under)
    note_removals(writer.folder, removals)
    return removed, failed


def _removals(writer: Writer, given: str, names: list[str], *, under: bool) -> Removals:
    """What a refresh must leave out from now on. A part does not go without its container."""
    keys, urls = set(), []
    for name in names:
        source = writer.source(name)
        if source and source.part_of:
            continue
        if key := values(writer.store, NamedNode(name), MH.fileKey):
            keys.update(key)
        elif not source or source.origin is not Origin.STORE:
            urls += [claimed_url(url_met(name)), *(source.redirected_from if source else ())]
    if not under and not absolute(given):
        keys |= {
            folder for folder in removal_keys(given) if any(k.startswith(folder) for k in keys)
        }
    tops = [absolute(given) or given] if under and names else []
    return Removals(frozenset(keys), frozenset(map(address_of, urls)), frozenset(tops))


def _staying(found: list[Source], under: bool) -> dict[str, str]:
    """Why each source that is not removed stays."""
    urls, reasons = {source.url for source in found}, {}
    for source in found:
        if source.part_of and source.part_of not in urls:
            reasons[source.url] = f"it is a part of {source.part_of}; remove that"
        elif under and source.origin is Origin.STORE:
            reasons[source.url] = (
                "it came through /store, and may be the only copy; remove it without --under"
            )
    return reasons


def _report_removal(writer: Writer, url: str, *, is_named: bool) -> None:
    if back := writer.source(url):
        whose = back.part_of or f"a {back.origin}"
        report(f"{url}: removed; the reading from {whose}, which was in reserve, takes its place")
    elif is_named:
        report(f"{url}: removed")
