"""A document's structure as `extract` shows it."""

from rich.text import Text
from rich.tree import Tree

from ingest.structure.document import Division, Document


def structure_json(document: Document) -> dict[str, object]:
    return {
        "title": document.title and document.title.value,
        "creators": [creator.value for creator in document.creators],
        "date": document.date and document.date.value,
        "addressees": [addressee.value for addressee in document.addressees],
        "divisions": [_division_json(division) for division in document.divisions],
        "lines": {"quoted": [], "signature": [], "soft_breaks": []},
    }


def _division_json(division: Division) -> dict[str, object]:
    divisions = [_division_json(child) for child in division.divisions]
    return {"kind": division.kind, "title": division.title, "divisions": divisions}


def add_structure(tree: Tree, document: Document) -> None:
    """Labels are `Text`, so that a document's brackets are never taken for markup."""
    if document.title:
        tree.add(Text(f"title: {document.title.value}"))
    for division in document.divisions:
        tree.add(Text(division.title))
