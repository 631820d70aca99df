"""What a reader gives the analyser: a document's lines with their style, and hints."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from ingest.structure.document import Imprint, Inferred
from ingest.values.runs import STROKE, in_full, standing

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

Alignment = Literal["left", "centre", "right"]
Zone = Literal["body", "code", "table", "furniture"]
"""Furniture is what surrounds the document: navigation, side bars, running headers."""
Field = Literal["title", "subtitle", "creator", "date"]


class Style(NamedTuple):
    """What holds for a whole line: one bold word does not make it bold."""

    size: float = 1.0
    """In any unit. The body's size is the one that most of the text has."""
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    colour: str = ""
    """Any name for the colour of the letters or of their background; empty for the default."""
    align: Alignment = "left"
    rules: str = ""
    """What is drawn with characters: "=" for a rule of these below it, "==" for one above too."""


PLAIN = Style()


def common_style(runs: Sequence[tuple[str, Style]]) -> Style:
    """The style of a line of several runs. A bullet or a bracket may stand outside its emphasis."""
    styles = {style for text, style in runs if any(map(str.isalpha, text))}
    if len(styles) < 2:
        return styles.pop() if styles else runs[0][1]
    sizes, bold, italic, underlined, colours, *_ = zip(*styles, strict=True)
    return Style(
        min(sizes), all(bold), all(italic), all(underlined), min(colours), runs[0][1].align
    )


class Anchor(NamedTuple):
    href: str
    """As written."""
    text: str
    start: int
    """Where its text begins in the line's."""
    alt: str = ""
    """What its image is called."""


class Span(NamedTuple):
    """A part of a line that the markup calls a title, a creator or a date."""

    field: Field
    text: str
    value: str = ""
    """The same for machines, as in the `datetime` of `<time>`."""


@dataclass(slots=True)
class Line:
    text: str
    """Never blank, and without white space around it. Wide gaps inside it are kept."""
    number: int
    """Its place in the source, from 1, as the evidence will cite it."""
    indent: int = 0
    """In half-width columns (half the body's size each) from the left margin."""
    gap: int = 0
    """The blank lines above it, or the room for as many."""
    style: Style = PLAIN
    level: int | None = None
    """The heading level that the format declares: 1 for h1 or "Heading 1", 0 for "Title"."""
    item: int = 0
    """Its depth in a declared list, from 1, if it begins an item."""
    quotes: int = 0
    """How many block quotations it stands in."""
    zone: Zone = "body"
    page: int | None = None
    lead: str = ""
    """The bold words with which a line that is not all bold begins."""
    anchors: tuple[Anchor, ...] = ()
    spans: tuple[Span, ...] = ()
    block: "LexborNode | None" = field(default=None, compare=False, repr=False)
    """In HTML, the innermost block element around it."""
    label: str = ""
    """The number that a browser puts before an item, and that its text therefore lacks."""
    full_text: str = ""
    """What is stored in the text's place, where that has more than values may come from."""

    @property
    def stored(self) -> str:
        text = self.full_text or self.text
        return f"{self.label} {text}" if self.label else text


NO_WORDS = "…"
"""The text of a line that is only stored, and gives no value and no heading."""


def set_struck_aside(line: Line) -> None:
    """What is struck out stays in the document's text, and is no title, name, date or link."""
    if STROKE not in (text := line.text):
        return
    line.text, line.full_text, line.lead = standing(text), in_full(text), standing(line.lead)
    if not line.text:
        line.text, line.level, line.style = NO_WORDS, None, PLAIN
    spans = (span._replace(text=standing(span.text)) for span in line.spans)
    line.spans = tuple(span for span in spans if span.text)
    anchors, start = [], 0
    for anchor in line.anchors:
        if (words := standing(anchor.text)) or not anchor.text:
            start = max(line.text.find(words, start), start)
            anchors.append(anchor._replace(text=words, start=start))
            start += len(words)
    line.anchors = tuple(anchors)


class Placed(NamedTuple):
    """Words that stand together in a line. Lengths are in the unit of the style's size."""

    text: str
    """A gap within it is as many spaces as would fill it."""
    left: float
    right: float
    bottom: float
    """From the top of the page."""
    style: Style
    line: int | None = None


class Page(NamedTuple):
    """One of the first pages, whole: with its header and footer, and in rows from the top."""

    placed: Sequence[Placed]
    width: float
    height: float | None = None
    """None where the format has no pages, and this is just how the document begins."""
    number: int | None = None
    stamps: Sequence[str] = ()
    """What runs up a margin."""


@dataclass(frozen=True)
class Hints:
    """What a file says of itself outside its lines: properties, `<title>`, front matter."""

    titles: tuple[Inferred, ...] = ()
    creators: tuple[Inferred, ...] = ()
    date: Inferred | None = None
    trusted: bool = False
    """Written for readers, so they win. Otherwise they serve where the lines agree or are mute."""
    language: str | None = None
    site_name: str | None = None
    file_date: str | None = None
    """The day on which the file was made. It is never the document's date."""
    keywords: tuple[Inferred, ...] = ()
    imprint: Imprint = field(default_factory=Imprint)
    published: Inferred | None = None
    """The day of publication, as a publisher states it."""
    summary: Inferred | None = None
