"""A link collection's entries are stored as links, so its outline need not hold them again."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from ingest.structure.document import Division, Document, blocks_of

Outlined = TypeVar("Outlined", Document, Division)


def without_items(outlined: Outlined) -> Outlined:
    """The list items become the text of their section, where search still finds their words."""
    sections = [each for each in outlined.divisions if each.kind != "item"]
    own = (each for each in blocks_of(outlined) if isinstance(each, str) or each.kind == "item")
    text = "\n".join(text for each in own for text in _texts(each, ""))
    return replace(outlined, text=text, divisions=tuple(map(without_items, sections)))


def _texts(block: str | Division, indent: str) -> Iterator[str]:
    if isinstance(block, str):
        yield indent + block
        return
    yield indent + block.title
    for inner in blocks_of(block):
        yield from _texts(inner, indent + "  ")
