"""A document's structure as `extract` draws it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from hub.api.extraction import inferred_values
from hub.catalog.records.fields import CORRECTABLE
from hub.cli.terminal import printable
from ingest.structure.document import Division, Document

if TYPE_CHECKING:
    from rich.tree import Tree


def add_structure(tree: "Tree", document: Document, record: Mapping[str, list[str]]) -> None:
    reasons = {(name, each.value): each.reason for name, each in inferred_values(document)}
    for name, field in CORRECTABLE.items():
        for value in record[field.name]:
            _add(tree, f"{name.replace('_', ' ')}: {value}", reasons.get((name, value), ""))
    for addressee in document.addressees:
        _add(tree, f"addressee: {addressee.value}", addressee.reason)
    if document.attached_to:
        _add(tree, f"attached to: {document.attached_to}")
    if mail := document.mail:
        if mail.in_reply_to:
            _add(tree, f"in reply to: {mail.in_reply_to}")
        passages = [("forwarded" if q.is_forwarded else "quote", q) for q in mail.quotes]
        for name, passage in (*passages, ("signature", mail.signature)):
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
