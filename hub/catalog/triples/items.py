"""A link collection's entries are stored as links, so its outline need not hold them again."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from ingest.structure.document import Division, Document

Outlined = TypeVar("Outlined", Document, Division)


def without_items(outlined: Outlined) -> Outlined:
    """The list items become the text of their section, where search still finds their words."""
    items: list[Division] = [division for division in outlined.divisions if division.kind == "item"]
    sections = tuple(without_items(d) for d in outlined.divisions if d.kind != "item")
    texts = [outlined.text, *(text for item in items for text in _texts(item))]
    return replace(outlined, text="\n".join(filter(None, texts)), divisions=sections)


def _texts(division: Division) -> Iterator[str]:
    yield from (division.title, division.text)
    for inner in division.divisions:
        yield from _texts(inner)
