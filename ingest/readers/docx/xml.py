"""WordprocessingML's elements."""

import re
from collections.abc import Iterator

from ingest.readers.zipped_xml import Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_UNSEEN = {_FALLBACK, f"{W}rt", f"{W}del", f"{W}moveFrom"}
_LENGTH = re.compile(r"(-?\d{1,5}(?:\.\d+)?)(pt|pc|pi|in|cm|mm)")
_TWIPS = {"pt": 20, "pc": 240, "pi": 240, "in": 1440, "cm": 567, "mm": 56.7}
_CHARACTERS = {f"{W}tab": "\t", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}


def value(element: Element, path: str, attribute: str = "val") -> str | None:
    """The attribute of the element at a path such as "numPr/ilvl"; "" if it has none."""
    found = None if element is None else element.find(W + path.replace("/", f"/{W}"))
    return None if found is None else str(found.get(W + attribute, ""))


def number(written: str | None, default: int = 0) -> int:
    return int(written) if written and written.removeprefix("-").isdecimal() else default


def twips(written: str | None) -> int:
    """A length in twentieths of a point. A Strict file writes it with a unit."""
    length = _LENGTH.fullmatch(written or "")
    return round(float(length[1]) * _TWIPS[length[2]]) if length else number(written)


def is_on(written: str | None) -> bool:
    return written not in (None, "0", "false", "off", "none")


def within(element: Element, tag: str) -> Iterator[Element]:
    """The outermost elements of a kind: through links, insertions and content controls."""
    for child in element:
        if child.tag == W + tag:
            yield child
        elif child.tag not in _UNSEEN:
            yield from within(child, tag)


def all_within(element: Element, tag: str) -> Iterator[Element]:
    """With those inside them: in text boxes, and in cells."""
    for each in within(element, tag):
        yield each
        yield from all_within(each, tag)


def text_of(run: Element) -> str:
    parts: list[str] = []
    for child in run:
        if child.tag == f"{W}ruby":
            parts += map(text_of, within(child, "r"))
        else:
            parts.append(
                child.text or "" if child.tag == f"{W}t" else _CHARACTERS.get(child.tag, "")
            )
    return "".join(parts)
