"""Redirects as provenance. A run may meet one long after it has read its target."""

from collections.abc import Mapping

from pyoxigraph import NamedNode, Quad

from hub.catalog.graphs import DEFAULT, inferred_graph
from hub.catalog.records.mentions import mention
from hub.catalog.sources import Origin
from hub.vocabulary import MH
from hub.writer import Writer
from ingest.urls import address_of


def update_aliases(writer: Writer, redirects: Mapping[str, str], origin: Origin) -> None:
    """Note where URLs lead now, on the sources of this origin."""

    def is_ours(url: str) -> bool:
        source = writer.source(url)
        return bool(source and source.origin is origin)

    stored = {
        (quad.object.value, quad.subject.value)
        for quad in writer.store.quads_for_pattern(None, MH.redirectedFrom, None, DEFAULT)
        if isinstance(quad.subject, NamedNode) and isinstance(quad.object, NamedNode)
    }
    # A former URL may lead elsewhere by now, or be a page again.
    outdated = {
        (former, url)
        for former, url in stored - redirects.items()
        if (former in redirects or is_ours(former)) and is_ours(url)
    }
    new = {(former, url) for former, url in redirects.items() - stored if is_ours(url)}
    if outdated or new:
        addresses = {address_of(url) for pair in outdated | new for url in pair}
        writer.amend(_quads(outdated), _quads(new), addresses)


def _quads(redirects: set[tuple[str, str]]) -> list[Quad]:
    return [
        Quad(*statement, inferred_graph(url))
        for former, url in redirects
        for statement in (
            (NamedNode(url), MH.redirectedFrom, NamedNode(former)),
            mention(NamedNode(former)),
        )
    ]
