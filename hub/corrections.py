"""A user's corrections. They are a named graph of their own, so they outlast any source."""

from collections.abc import Mapping, Sequence

from pyoxigraph import Literal, NamedNode, Quad

from hub.catalog.graphs import CORRECTIONS, subjects, values
from hub.catalog.records.mentions import mention
from hub.errors import BadRequest, NotFound
from hub.sparql.resources import records_at
from hub.vocabulary import MH
from hub.writer import Writer
from ingest.urls import typed_address
from ingest.values.dates import typed_date

FIELDS = {"title": MH.correctedTitle, "creator": MH.correctedCreator, "date": MH.correctedDate}


def correct(writer: Writer, url: str, changes: Mapping[str, Sequence[str]]) -> None:
    """Set some fields of the document at any of its URLs. No values say that it has none."""
    if not (records := records_at(writer.store, url)):
        raise NotFound(f"there is no document at {url}")
    (document,) = records
    addresses = values(writer.store, document, MH.key)
    replaced = {FIELDS[field] for field in changes}
    added = [
        Quad(document, FIELDS[field], Literal(value), CORRECTIONS)
        for field, given in changes.items()
        for value in _clean(field, given) or [""]
    ]
    removed = [quad for quad in _corrections(writer, addresses) if quad.predicate in replaced]
    writer.amend(removed, [*added, Quad(*mention(document), CORRECTIONS)], addresses)


def undo(writer: Writer, url: str) -> None:
    """Take back all corrections of a document, even of one that has left the hub."""
    known = [
        key for doc in records_at(writer.store, url) for key in values(writer.store, doc, MH.key)
    ]
    addresses = known or [typed_address(url)]
    if not (removed := _corrections(writer, addresses)):
        raise NotFound(f"there is no correction of {url}")
    writer.amend(removed, [], addresses)


def _corrections(writer: Writer, addresses: Sequence[str]) -> list[Quad]:
    store = writer.store
    nodes: list[NamedNode] = [
        node for key in addresses for node in subjects(store, MH.address, Literal(key), CORRECTIONS)
    ]
    return [
        quad for node in nodes for quad in store.quads_for_pattern(node, None, None, CORRECTIONS)
    ]


def _clean(field: str, given: Sequence[str]) -> list[str]:
    texts = [text for value in given if (text := " ".join(value.split()))]
    try:
        return [typed_date(text) for text in texts] if field == "date" else texts
    except ValueError as error:
        raise BadRequest(f"the date {texts[0]!r} does not fit: {error}") from None
