"""What a PDF says of itself, in XMP and in its document properties, where that is real."""

import logging
import re
from collections.abc import Callable, Iterable
from xml.etree import ElementTree

import playa
from pypdfium2 import PdfDocument

from ingest.structure.document import Imprint, Inferred
from ingest.structure.line import Hints
from ingest.structure.typography import ends_sentence
from ingest.values.dates import clean_date
from ingest.values.identifiers import clean_identifier
from ingest.values.keywords import clean_keywords
from ingest.values.names import clean_names
from ingest.values.text import clean_summary, width
from ingest.values.titles import clean_file_title, clean_title

# What playa minds about a file that PDFium has read is of no use to anyone.
logging.getLogger("playa").addHandler(logging.NullHandler())

_DC = "{http://purl.org/dc/elements/1.1/}"
_PDF = "{http://ns.adobe.com/pdf/1.3/}"
_PRISM = "{http://prismstandard.org/namespaces/"
_RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
_LARGEST_XMP = 1 << 20


def read_hints(pdf: PdfDocument, data: bytes) -> Hints:
    xmp = _read_xmp(data)
    programs = [_property(pdf, key).casefold() for key in ("Creator", "Producer")]

    def real(name: str, key: str, clean: Callable[[str], Iterable[str]]) -> tuple[Inferred, ...]:
        for source, values in (
            ("XMP", _values(xmp, _DC + name)),
            ("document properties", [_property(pdf, key)]),
        ):
            own = (each for value in values if _is_real(value, programs) for each in clean(value))
            if kept := tuple(Inferred(each, (source,)) for each in own):
                return kept
        return ()

    made, changed = (clean_date(_property(pdf, key)) for key in ("CreationDate", "ModDate"))
    # Programs copy the file's timestamp into dc:date, and it is no more the document's date there.
    dates = (
        date
        for value in _values(xmp, f"{_DC}date")
        if (date := clean_date(value)) and not ("T" in value and date in (made, changed))
    )
    return Hints(
        titles=real("title", "Title", lambda value: filter(None, [clean_file_title(value)])),
        creators=real("creator", "Author", clean_names),
        date=next((Inferred(date, ("XMP",)) for date in dates), None),
        file_date=made,
        keywords=_keywords(pdf, xmp, programs),
        imprint=_imprint(xmp),
        published=_first(
            _prism(xmp, "publicationDate", "coverDate", "coverDisplayDate"), clean_date
        ),
        summary=_first(_values(xmp, f"{_DC}description"), _abstract),
    )


def _imprint(xmp: ElementTree.Element | None) -> Imprint:
    """An ISBN here may be that of the volume, so only a DOI or an arXiv number is the work's."""
    names = [*_prism(xmp, "doi"), *_values(xmp, f"{_DC}identifier")]
    own = _first(
        [name for name in names if "isbn" not in (clean_identifier(name) or "")], clean_identifier
    )
    pages = "-".join(dict.fromkeys(_prism(xmp, "startingPage", "endingPage")))
    return Imprint(
        identifiers=(own,) if own else (),
        venue=_first(_prism(xmp, "publicationName"), clean_title),
        volume=_first(_prism(xmp, "volume"), _number),
        issue=_first(_prism(xmp, "number", "issueIdentifier"), _number),
        pages=_first([*_prism(xmp, "pageRange"), pages], _number),
    )


def _prism(xmp: ElementTree.Element | None, *names: str) -> list[str]:
    """PRISM has a namespace for each of its versions."""
    nodes = xmp.iter() if xmp is not None else ()
    used = {name for node in nodes for name in (node.tag, *node.attrib) if name.startswith(_PRISM)}
    tags = (tag for name in names for tag in sorted(used) if tag.endswith(f"}}{name}"))
    return [value for tag in tags for value in _values(xmp, tag)]


def _first(values: Iterable[str], clean: Callable[[str], str | None]) -> Inferred | None:
    return next((Inferred(value, ("XMP",)) for value in map(clean, values) if value), None)


def _number(text: str) -> str | None:
    return text.replace("–", "-") if len(text) < 20 and re.search("[1-9]", text) else None


def _abstract(description: str) -> str | None:
    """Publishers also put a citation or a list of subjects there."""
    is_text = width(description) > 150 and ends_sentence(description)
    return clean_summary(description) if is_text else None


def _keywords(
    pdf: PdfDocument, xmp: ElementTree.Element | None, programs: list[str]
) -> tuple[Inferred, ...]:
    """Programs copy one list into all three places, and some add the title or the publisher."""
    others = [*programs, *(_property(pdf, key).casefold() for key in ("Title", "Author"))]
    others += (each.casefold() for each in _values(xmp, f"{_DC}publisher"))
    found: dict[str, Inferred] = {}
    for source, values in (
        ("document properties", [_property(pdf, "Keywords")]),
        ("XMP pdf:Keywords", _values(xmp, f"{_PDF}Keywords")),
        ("XMP dc:subject", _values(xmp, f"{_DC}subject")),
    ):
        for value in values:
            for keyword in clean_keywords(value) if value.casefold() not in others else ():
                found.setdefault(keyword, Inferred(keyword, (source,)))
    return tuple(found.values())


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
    """A simple value may be written as an attribute."""
    if xmp is None:
        return []
    texts = [item.text for field in xmp.iter(name) for item in (field, *field.iter(f"{_RDF}li"))]
    texts += (description.get(name) for description in xmp.iter(f"{_RDF}Description"))
    return [text for written in texts if (text := " ".join((written or "").split()))]


def _is_real(value: str, programs: list[str]) -> bool:
    """Not the program's name, a template's [blank], or the stem of a file_name."""
    named_after_program = any(value.casefold() in program for program in programs)
    is_blank = value.startswith(("[", "(")) and value.endswith(("]", ")"))
    return not (named_after_program or is_blank or ("_" in value and " " not in value))
