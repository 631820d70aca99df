"""A Word document's paragraphs as lines."""

import re
from collections.abc import Collection, Iterator

from ingest.readers.docx.notes import Notes
from ingest.readers.docx.numbering import Numbering
from ingest.readers.docx.package import Package
from ingest.readers.docx.runs import runs_of
from ingest.readers.docx.styles import Styles
from ingest.readers.docx.xml import W, all_within, is_on, number, twips, value
from ingest.readers.zipped_xml import Element
from ingest.structure.line import (
    NO_WORDS,
    Alignment,
    Field,
    Line,
    Span,
    Style,
    Zone,
    common_style,
    set_struck_aside,
)
from ingest.values.text import width

_ALIGNMENTS: dict[str | None, Alignment] = {"center": "centre", "right": "right", "end": "right"}
_FIELDS: dict[str, Field] = {"author": "creator", "signature": "creator", "date": "date"}
_FIELDS |= {"subtitle": "subtitle"}
_HEADING = re.compile(r"heading (\d)")
_CODE = re.compile(r"code|preformatted|verbatim")
_CONTENTS = re.compile(r"toc \d|table of figures")
_TWIPS_A_COLUMN = 105
_BODY_TEXT = 9
_PUSHED_RIGHT = 36


def word_lines(
    package: Package, styles: Styles, data_tables: Collection[Element]
) -> Iterator[Line]:
    reader = _Reader(package, styles)
    for place, paragraph in enumerate(all_within(package.body, "p"), 1):
        in_table = any(table in data_tables for table in paragraph.iterancestors(f"{W}tbl"))
        yield from reader.lines(paragraph, place, "table" if in_table else "body")


class _Reader:
    def __init__(self, package: Package, styles: Styles) -> None:
        self._styles = styles
        self._numbering = Numbering(package.numbering, styles)
        self._notes = Notes(package, styles)

    def lines(self, paragraph: Element, place: int, zone: Zone) -> Iterator[Line]:
        style_id = self._styles.id_of(paragraph)
        name = self._styles.name(style_id)

        def setting(path: str, key: str = "val") -> str | None:
            return self._styles.get(paragraph, (style_id,), f"pPr/{path}", key)

        level = _level(name, setting("outlineLvl"))
        depth = number(setting("numPr/ilvl"), (level or 1) - 1)
        list_id = "" if _is_removed(paragraph) else setting("numPr/numId")
        label = self._numbering.next_label(list_id or "", depth)
        indent = twips(setting("ind", "left") or setting("ind", "start")) // _TWIPS_A_COLUMN
        zone = "code" if _CODE.search(name) else "table" if _CONTENTS.match(name) else zone
        for row, runs in enumerate(self._rows(paragraph, style_id, whole=level is not None)):
            written = "".join(text for text, _ in runs)
            if not (text := written.strip()):
                continue
            line = Line(text, place, max(indent, 0), int(not row), level=level, zone=zone)
            line.indent += width(written[: written.index(text[0])].expandtabs())
            typed: Alignment = "right" if line.indent > _PUSHED_RIGHT else "left"
            line.style = common_style(runs)._replace(align=_ALIGNMENTS.get(setting("jc"), typed))
            if label is not None and not row:
                line.text = f"{label} {text}".strip()
                line.item = depth + 1 if level is None and not (label and line.style.bold) else 0
            if field := _FIELDS.get(name):
                line.spans = (Span(field, text),)
            set_struck_aside(line)
            yield line
        for note in self._notes.take():
            below = max(indent, label is not None)  # so that it stays within an item
            yield Line(NO_WORDS, place, below, 1, zone=zone, full_text=note)

    def _rows(
        self, paragraph: Element, style_id: str, *, whole: bool
    ) -> list[list[tuple[str, Style]]]:
        """Its runs, parted at line breaks unless it is to stay whole."""
        rows: list[list[tuple[str, Style]]] = [[]]
        for run, text in runs_of(paragraph, self._styles):
            if not (text := text + self._notes.mark_in(run)):
                continue
            style = self._style(run, (value(run, "rPr/rStyle") or "", style_id))
            first, *rest = [text.replace("\n", " ")] if whole else text.split("\n")
            rows[-1].append((first, style))
            rows += ([(part, style)] for part in rest)
        return rows

    def _style(self, run: Element, styles: tuple[str, ...]) -> Style:
        size, bold, italic, underlined, colour = (
            self._styles.get(run, styles, f"rPr/{name}") for name in ("sz", "b", "i", "u", "color")
        )
        colour = "" if colour in (None, "auto", "000000") else colour
        points = twips(size) / 20 if size and size.endswith("pt") else number(size, 20) / 2
        return Style(points, is_on(bold), is_on(italic), is_on(underlined), colour or "")


def _is_removed(paragraph: Element) -> bool:
    """Its mark is deleted, moved away or hidden, and so it takes no number."""
    marks = (value(paragraph, f"pPr/rPr/{name}") for name in ("del", "moveFrom", "vanish"))
    runs_in = is_on(value(paragraph, "pPr/rPr/specVanish"))  # a heading that runs into its text
    return any(map(is_on, marks)) and not runs_in


def _level(style_name: str, outline_level: str | None) -> int | None:
    if style_name == "title":
        return 0
    if heading := _HEADING.fullmatch(style_name):
        return int(heading[1])
    level = number(outline_level, _BODY_TEXT)
    return level + 1 if 0 <= level < _BODY_TEXT else None
