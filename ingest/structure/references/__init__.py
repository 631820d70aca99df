"""A document's lists of references, as entries."""

from collections.abc import Iterator, Sequence

from ingest.structure.document import Reference
from ingest.structure.headings.depths import Heading
from ingest.structure.layout import Layout
from ingest.structure.references.entries import entries_in
from ingest.structure.references.lists import find_lists


def find_references(layout: Layout, headings: Sequence[Heading]) -> tuple[Reference, ...]:
    return tuple(_references(layout, headings))


def _references(layout: Layout, headings: Sequence[Heading]) -> Iterator[Reference]:
    for place in find_lists(layout, headings):
        yield from entries_in(layout, place)
