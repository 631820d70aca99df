"""A user's corrections. They are a named graph of their own, so they outlast any source."""

import re
from collections.abc import Mapping, Sequence

from pyoxigraph import Literal, NamedNode, Quad

from hub.catalog.graphs import CORRECTIONS, subjects, values
from hub.catalog.records.fields import CORRECTABLE, SEPARATOR, Field
from hub.catalog.records.mentions import mention
from hub.errors import BadArgument, BadRequest, NotFound
from hub.sparql.resources import records_at
from hub.vocabulary import MH
from hub.writer import Writer
from ingest.urls import typed_address

Changes = Mapping[str, Sequence[str]]
"""By a field's name, what a user has typed for it. Nothing says that the document has none."""


def correct(writer: Writer, url: str, changes: Changes) -> None:
    """Set some fields of the document at any of its URLs."""
    corrected = {(field := _field(name)).corrected: _clean(field, v) for name, v in changes.items()}
    if not (records := records_at(writer.store, url)):
        raise NotFound(f"there is no document at {url}")
    (document,) = records
    addresses = values(writer.store, document, MH.key)
    added = [Quad(document, term, Literal(text), CORRECTIONS) for term, text in corrected.items()]
    removed = [quad for quad in _corrections(writer, addresses) if quad.predicate in corrected]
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


def _field(name: str) -> Field:
    for field in CORRECTABLE.values():
        if name in (field.singular, field.name):
            return field
    raise BadArgument(f"{name!r} cannot be corrected; these can: {', '.join(CORRECTABLE)}")


def _clean(field: Field, given: Sequence[str]) -> str:
    """A list is stored as one text, which keeps its order."""
    assert field.cleaner
    cleaned: list[str] = []
    parts = (part for text in given for part in (re.split("[;；]", text) if field.many else [text]))
    for text in filter(None, (" ".join(part.split()) for part in parts)):
        try:
            cleaned += field.cleaner.typed(text)
        except ValueError as error:
            raise BadRequest(f"the {field.label} {text!r} does not fit: {error}") from None
    if len(cleaned) > 1 and not field.many:
        raise BadRequest(f"a document has only one {field.label}")
    return SEPARATOR.join(field.distinct(cleaned))
