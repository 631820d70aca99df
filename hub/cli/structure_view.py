"""A document's structure as `extract` shows it."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING

from hub.cli.terminal import printable
from ingest.structure.document import Division, Document, Inferred, Mail

if TYPE_CHECKING:
    from rich.tree import Tree


def structure_json(document: Document) -> dict[str, object]:
    mail = document.mail or Mail()
    return {
        "title": document.title and document.title.value,
        "creators": [creator.value for creator in document.creators],
        "date": document.date and document.date.value,
        "addressees": [addressee.value for addressee in document.addressees],
        "language": document.language,
        "evidence": [{"field": field, **asdict(value)} for field, value in _values(document)],
        "text": document.text,
        "divisions": [_division_json(division) for division in document.divisions],
        "lines": {
            "quoted": [number for quote in mail.quotes for number in quote.lines],
            "signature": list(mail.signature.lines) if mail.signature else [],
            "soft_breaks": list(mail.soft_breaks),
        },
        "message_id": mail.message_id,
        "in_reply_to": mail.in_reply_to,
        "attached_to": document.attached_to,
    }


def _division_json(division: Division) -> dict[str, object]:
    return {
        "kind": division.kind,
        "title": division.title,
        "text": division.text,
        "page": division.page,
        "divisions": [_division_json(child) for child in division.divisions],
    }


def _values(document: Document) -> Iterator[tuple[str, Inferred]]:
    if document.title:
        yield "title", document.title
    yield from (("creator", creator) for creator in document.creators)
    if document.date:
        yield "date", document.date
    yield from (("addressee", addressee) for addressee in document.addressees)


def add_structure(tree: "Tree", document: Document) -> None:
    for field, inferred in _values(document):
        _add(tree, f"{field}: {inferred.value}", inferred.reason)
    if document.attached_to:
        _add(tree, f"attached to: {document.attached_to}")
    if mail := document.mail:
        if mail.in_reply_to:
            _add(tree, f"in reply to: {mail.in_reply_to}")
        passages = [("quote", quote) for quote in mail.quotes] + [("signature", mail.signature)]
        for name, passage in passages:
            if passage:
                _add(tree, f"{name}: lines {passage.lines[0]}-{passage.lines[-1]}")
    if document.divisions:
        _add_divisions(_add(tree, "outline"), document.divisions)


def _add_divisions(tree: "Tree", divisions: tuple[Division, ...]) -> None:
    for division in divisions:
        branch = _add(tree, division.title, "item" if division.kind == "item" else "")
        _add_divisions(branch, division.divisions)


def _add(tree: "Tree", label: str, note: str = "") -> "Tree":
    """As `Text`, so that a document's brackets are never taken for markup."""
    from rich.text import Text

    return tree.add(Text.assemble(printable(label), (printable(note and f"  ({note})"), "dim")))
