"""When a file with another title takes over a URL, corrections wait with the file that lost it."""

from pyoxigraph import NamedNode, Store

from hub.catalog.graphs import inferred_graph, values
from hub.catalog.ownership import holder, is_users
from hub.catalog.reserve import claimed_url, is_reserve, reserve_name
from hub.catalog.sources import stored_source
from hub.vocabulary import DS


def with_its_file(iri: str, before: Store, after: Store) -> str:
    """Where a correction belongs: at its URL, or at the name that its file has in reserve."""
    url = claimed_url(iri)
    if not (now := stored_source(after, url)):
        return iri
    if is_reserve(iri):
        return url if reserve_name(now) == iri else iri
    was = stored_source(before, url)
    if not (was and is_users(was) and is_users(now)) or holder(was) == holder(now):
        return iri
    old, new = (
        set(values(store, NamedNode(url), DS.docTitle, inferred_graph(url)))
        for store in (before, after)
    )
    return iri if old == new else reserve_name(was)
