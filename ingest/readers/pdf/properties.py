"""What a PDF says of itself, in XMP and in its document properties, where that is real."""

import logging
import re
from collections.abc import Iterator
from xml.etree import ElementTree

import playa
from pypdfium2 import PdfDocument

from ingest.structure.document import Inferred
from ingest.structure.line import Hints
from ingest.values.dates import parse_date

# What playa minds about a file that PDFium has read is of no use to anyone.
logging.getLogger("playa").addHandler(logging.NullHandler())

_DC = "{http://purl.org/dc/elements/1.1/}"
_RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
_LARGEST_XMP = 1 << 20
_FILE_OR_DEFAULT = re.compile(
    r"\.(?:docx?|xlsx?|pptx?|od[tsp]|pdf|rtf|txt|html?|dvi|tex|e?ps|indd|qx[dp]|ai|jtd|wpd|fm)$"
    r"|^[a-z]:\\|^/|^\S*_\S*$|^microsoft \w+ - |^powerpoint "
    r"|^(?:untitled|unknown|anonymous|unspecified|\(\w+\)|document|slide|book"
    r"|無題|新規文書|文書|スライド) ?\d*$",
    re.IGNORECASE,
)
_BETWEEN_NAMES = re.compile(r"\s*(?:[;、，]|,? and |,? & )\s*")
_PDF_DATE = re.compile(r"(?:D:)?(\d{4})(\d\d)(\d\d)")


def read_hints(pdf: PdfDocument, data: bytes) -> Hints:
    xmp = _read_xmp(data)
    programs = [_property(pdf, key).casefold() for key in ("Creator", "Producer")]

    def real(name: str, key: str) -> list[Inferred]:
        for source, values in (
            ("XMP", _values(xmp, name)),
            ("document properties", [_property(pdf, key)]),
        ):
            if kept := [Inferred(v, (source,)) for v in values if _is_real(v, programs)]:
                return kept
        return []

    titles = real("title", "Title")
    creators = [
        Inferred(name, creator.evidence)
        for creator in real("creator", "Author")
        for name in _names(creator.value)
    ]
    dates = [Inferred(date, ("XMP",)) for date in map(parse_date, _values(xmp, "date")) if date]
    # Cutting, merging or scanning makes a new file with a new date, and loses the title.
    made = _PDF_DATE.match(_property(pdf, "CreationDate")) if titles else None
    if made and (date := parse_date("-".join(made.groups()))):
        dates.append(Inferred(date, ("document properties",)))
    return Hints(tuple(titles), tuple(creators), next(iter(dates), None))


def _property(pdf: PdfDocument, key: str) -> str:
    try:
        return " ".join(pdf.get_metadata_value(key).split())
    except UnicodeDecodeError:
        return ""


def _read_xmp(data: bytes) -> ElementTree.Element | None:
    """PDFium has no call for it. A packet that cannot be read leaves the other evidence."""
    try:
        with playa.parse(data) as document:
            stream = playa.resolve(document.catalog.get("Metadata"))
            packet = stream.buffer if isinstance(stream, playa.ContentStream) else b""
        return ElementTree.fromstring(packet[:_LARGEST_XMP].strip(b"\0"))
    except Exception:
        return None


def _values(xmp: ElementTree.Element | None, name: str) -> list[str]:
    fields = () if xmp is None else xmp.iter(_DC + name)
    items = (item for field in fields for item in (field, *field.iter(f"{_RDF}li")))
    return [text for item in items if (text := " ".join((item.text or "").split()))]


def _is_real(value: str, programs: list[str]) -> bool:
    named_after_program = any(value.casefold() in program for program in programs)
    has_placeholder = value.startswith("[") and value.endswith("]")
    return not (named_after_program or has_placeholder or _FILE_OR_DEFAULT.search(value))


def _names(authors: str) -> Iterator[str]:
    """A comma parts names unless it parts a surname from a given name: Lee, Ann."""
    for part in _BETWEEN_NAMES.split(authors):
        names = [name.strip() for name in part.split(",") if name.strip()]
        if all(" " in name or not name.isascii() for name in names):
            yield from names
        else:
            yield part
