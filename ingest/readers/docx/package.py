"""The parts of a Word file that hold its text. No other is opened, so none can be missed."""

from dataclasses import dataclass

from ingest.readers.docx.xml import W
from ingest.readers.zipped_xml import Element, ZippedXml


@dataclass(frozen=True)
class Package:
    """A part that the file lacks is an empty element."""

    body: Element
    page_headers: list[Element]
    """With the footers."""
    styles: Element
    numbering: Element
    footnotes: Element
    endnotes: Element


def open_package(parts: ZippedXml) -> Package:
    main = parts.related_to("")["officeDocument"]
    if (body := parts.root(main).find(f"{W}body")) is None:
        raise ValueError("no body")
    related = parts.relationships(main).values()
    headers = [parts.root(name) for kind, name in related if kind in ("header", "footer")]
    others = map(dict(related).get, ("styles", "numbering", "footnotes", "endnotes"))
    return Package(body, headers, *map(parts.root, others))
