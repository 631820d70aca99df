"""The metadata of an EPUB's package document, versions 2 and 3, as Dublin Core."""

import re
from collections.abc import Iterator
from typing import Any

from pyoxigraph import Literal, NamedNode, Quad

from ingest.declaration import Declaration, Statements
from ingest.readers.rdf.terms import DC, DCTERMS
from ingest.values.text import EMAIL, plain

_AS_WRITTEN = {"contributor", "description", "language", "publisher", "rights", "subject", "type"}
_EVENTS = {"creation": "created", "modification": "modified"}
_PUBLICATION = re.compile(r"|(?:original-)?publi\w+|issued")
# Converters write these where they know nothing.
_NO_VALUE = re.compile(r"unknown(?: author| title)?|untitled|不明|und|0101-01-01.*", re.IGNORECASE)
_OWN_SERIAL = re.compile(r"(?:urn:)?(?:uuid|calibre):|[\da-f]{8}-[\da-f]{4}-|_", re.IGNORECASE)
_ADDRESS = re.compile(rf"\s*<(?:{EMAIL.pattern})>")


def declared(package: Any, url: str) -> Declaration:
    quads = (
        Quad(NamedNode(url), NamedNode(DCTERMS + term), Literal(value))
        for term, value in _values(package)
    )
    return Declaration("epub", Statements(dict.fromkeys(quads)))


def _values(package: Any) -> Iterator[tuple[str, str]]:
    refinements: dict[str, dict[str, str]] = {}
    for meta in package.iter("{*}meta"):
        about = refinements.setdefault(meta.get("refines", "").removeprefix("#"), {})
        about.setdefault(meta.get("property", ""), (meta.text or "").strip())
    elements = [
        (element.tag.rpartition("}")[2].lower(), value, _details(element, refinements))
        for element in package.iter(f"{{{DC}}}*")
        if (value := plain("".join(element.itertext()))) and not _NO_VALUE.fullmatch(value)
    ]
    titles = [(value, details) for name, value, details in elements if name == "title"]
    titles.sort(key=lambda title: title[1].get("title-type") != "main")
    yield from (("alternative" if n else "title", title) for n, (title, _) in enumerate(titles))
    for name, value, details in elements:
        if term := _term(name, value, details):
            yield term, _ADDRESS.sub("", value) if name == "creator" else value
    if modified := refinements.get("", {}).get("dcterms:modified"):
        yield "modified", modified


def _details(element: Any, refinements: dict[str, dict[str, str]]) -> dict[str, str]:
    """Version 2 has them as attributes, and version 3 as elements that refine this one."""
    attributes = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
    return attributes | refinements.get(element.get("id") or "#", {})


def _term(name: str, value: str, details: dict[str, str]) -> str | None:
    if details.get("role") == "bkp":  # the program that made the file
        return None
    if name == "creator":
        return "creator" if details.get("role", "aut") in ("aut", "cre", "edt") else "contributor"
    if name == "date":
        event = details.get("event", "").lower()
        return "issued" if _PUBLICATION.fullmatch(event) else _EVENTS.get(event)
    if name == "identifier":
        return None if _OWN_SERIAL.match(value) else name
    return name if name in _AS_WRITTEN else None
