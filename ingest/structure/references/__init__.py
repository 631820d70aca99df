"""A document's lists of references, as entries."""

from collections.abc import Sequence

from ingest.structure.document import Reference
from ingest.structure.headings.depths import Heading
from ingest.structure.layout import Layout
from ingest.structure.references.entries import entries_in
from ingest.structure.references.lists import find_lists


def find_references(layout: Layout, headings: Sequence[Heading]) -> tuple[Reference, ...]:
    places = find_lists(layout, headings)
    return tuple(entry for place in places for entry in entries_in(layout, place))
