"""Which of the things that sources describe are works, and so get a record."""

from pyoxigraph import NamedNode, Store

from hub.catalog.records import alignment
from hub.catalog.records.classes import Kind
from hub.catalog.records.descriptions import Description
from hub.catalog.records.routes import DESCRIBING
from hub.catalog.terms import BLANK
from hub.vocabulary import MH, RDF

_OF_A_WORK = frozenset({*alignment.CREATORS, *alignment.DATES})
_NOTES = DESCRIBING | alignment.NOTES.keys()
_IN_A_LIST = (RDF.first.value, RDF["_"].value)


def is_titled(said: Description) -> bool:
    return not alignment.ANY_TITLES.isdisjoint(said.declared)


def is_work(store: Store, said: Description) -> bool:
    if not is_titled(said) or said.kind not in (Kind.UNKNOWN, Kind.WORK, Kind.WEB_PAGE):
        return False
    if _is_only_cited(store, said):
        return False
    is_bare = _OF_A_WORK.isdisjoint(said.declared)
    if said.kind is Kind.UNKNOWN:
        if is_bare and alignment.TITLES.keys().isdisjoint(said.declared):
            return False  # people and products have names too
        if said.is_the_source and _speaks_of_others(store, said):
            return False  # a catalogue that gives itself a title
    return not (is_bare and _only_labels_another(store, said))


def _is_only_cited(store: Store, said: Description) -> bool:
    if not (said.source and said.node.value.startswith(BLANK)):
        return False
    uses = store.quads_for_pattern(None, None, said.node, NamedNode(said.source.url))
    properties = {quad.predicate for quad in uses}
    return bool(properties) and properties <= alignment.CITING.keys()


def _speaks_of_others(store: Store, said: Description) -> bool:
    mentions = store.quads_for_pattern(None, MH.address, None, said.graph)
    return any(quad.subject != said.node for quad in mentions)


def _only_labels_another(store: Store, said: Description) -> bool:
    """As the journal of an article does, its licence, or a note of its contents."""
    is_blank, is_untyped = said.node.value.startswith(BLANK), said.kind is Kind.UNKNOWN
    if not (said.source and (is_blank or is_untyped)):
        return False
    uses = store.quads_for_pattern(None, None, said.node, NamedNode(said.source.url))
    properties = {quad.predicate for quad in uses}
    if any(p in alignment.LISTING or p.value.startswith(_IN_A_LIST) for p in properties):
        return False
    is_unnamed = is_blank and is_untyped and said.spelling == said.node.value
    return bool(properties if is_unnamed else properties & _NOTES)
