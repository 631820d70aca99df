"""When a URL passes to another work, its corrections wait under a name in the reserve.

A holder's new reading is an edit of its last, and captures that follow each other are one page.
Any other successor, and whatever comes after a gap, has the same title or bytes or is another work.
"""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import NamedTuple

from pyoxigraph import Literal, Store

from hub.catalog.corrected.graph import Fields, without_note
from hub.catalog.corrected.traits import Traits
from hub.catalog.ownership import holder, is_users
from hub.catalog.records import alignment
from hub.catalog.records.descriptions import Descriptions
from hub.catalog.records.index_pages import document_url, documents_in, url_together
from hub.catalog.reserve import claimed_url, is_reserve, name_in_reserve, reserve_name
from hub.catalog.sources import Source, stored_source
from hub.vocabulary import DS, MH
from ingest.urls import address_of, index_name, without_fragment
from ingest.values.text import text_key


class _Reading(NamedTuple):
    """A source that is at a work's URL, and does not merely speak of it."""

    source: Source
    titles: frozenset[str]

    @property
    def lineage(self) -> tuple[str, str | None]:
        source = self.source
        return holder(source) if is_users(source) else "captures", index_name(source.url)


class Succession:
    def __init__(self, before: Store, after: Store, moved: Container[str]) -> None:
        self._after, self._moved = after, moved
        self._said_before, self._said_now = documents_in(before), documents_in(after)

    def place(self, iri: str, fields: Fields) -> tuple[str, Fields]:
        url = url_together(claimed_url(iri))
        was = [] if is_reserve(iri) else _readings(self._said_before, url)
        now = _readings(self._said_now, url)
        noted = [Traits.parse(note.value) for note in fields.get(MH.lostWork, ())]
        traits = _traits(was) if was else next(iter(noted), None)
        if any(_is_heir(reading, iri, was, traits) for reading in now):
            return self.document_at(url), without_note(fields)
        if not traits:  # it is known only from what others say
            return iri, fields
        fields = fields | {MH.lostWork: frozenset({Literal(str(traits))})}
        if is_reserve(iri) or not now:
            return iri, fields
        for source, _ in was:  # under its reading's own name, it follows that if the file moves
            if (name := reserve_name(source)) in self._moved or stored_source(self._after, name):
                return reserve_name(replace(source, url=url)), fields
        said = sorted(f"{term} {value}" for term, values in fields.items() for value in values)
        return name_in_reserve(url, "\n".join(said)), fields

    def document_at(self, url: str) -> str:
        return document_url(self._said_now, url)


def are_rival_index_pages(one: str, other: str) -> bool:
    """Such as index.htm and index.html, which have one address."""
    return len({index_name(one), index_name(other)} - {None}) > 1


def _is_heir(new: _Reading, iri: str, was: Sequence[_Reading], traits: Traits | None) -> bool:
    url = claimed_url(iri)
    if any(new.lineage == old.lineage for old in was):
        return True
    if reserve_name(replace(new.source, url=url)) == iri:
        return True
    if not traits:
        return not is_reserve(iri)
    has_its_title = bool(traits.titles & new.titles)
    is_a_copy = new.source.content_hash in traits.identifiers
    return is_a_copy or (has_its_title and not are_rival_index_pages(url, new.source.url))


def _traits(readings: Sequence[_Reading]) -> Traits:
    titles = frozenset(title for reading in readings for title in reading.titles)
    hashes = filter(None, (reading.source.content_hash for reading in readings))
    return Traits(titles, frozenset(hashes), {})


def _readings(said_at: Descriptions, url: str) -> list[_Reading]:
    readings = []
    for said in said_at(address_of(document_url(said_at, url))):
        if said.source and without_fragment(said.spelling) == without_fragment(said.source.url):
            declared = (t for term in alignment.ANY_TITLES for t in said.declared.get(term, ()))
            titles = [*said.inferred.get(DS.docTitle, ()), *declared]
            if titles or said.is_the_source:
                keys = frozenset(text_key(title.value) for title in titles)
                readings.append(_Reading(said.source, keys))
    return readings
