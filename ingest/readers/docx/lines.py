"""A Word document's paragraphs as lines."""

import re
from collections.abc import Collection, Iterator
from itertools import count

from docx.document import Document as WordDocument

from ingest.readers.docx.numbering import Numbering
from ingest.readers.docx.styles import Styles
from ingest.readers.docx.xml import Element, W, is_on, number, text_of, value, within
from ingest.structure.line import Alignment, Field, Line, Span, Style, Zone, common_style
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


def word_lines(word: WordDocument, data_tables: Collection[Element]) -> Iterator[Line]:
    reader = _Reader(word)
    numbers = count(1)
    for paragraph in _paragraphs(word.element.body):
        in_table = any(table in data_tables for table in paragraph.iterancestors(f"{W}tbl"))
        yield from reader.lines(paragraph, next(numbers), "table" if in_table else "body")


def _paragraphs(element: Element) -> Iterator[Element]:
    for paragraph in within(element, "p"):
        yield paragraph
        yield from _paragraphs(paragraph)  # those of its text boxes


class _Reader:
    def __init__(self, word: WordDocument) -> None:
        self._styles = Styles(word)
        self._numbering = Numbering(word)

    def lines(self, paragraph: Element, place: int, zone: Zone) -> Iterator[Line]:
        style_id = self._styles.id_of(paragraph)
        name = self._styles.name(style_id)

        def setting(path: str, key: str = "val") -> str | None:
            return self._styles.get(paragraph, (style_id,), f"pPr/{path}", key)

        level = _level(name, setting("outlineLvl"))
        depth = number(setting("numPr/ilvl"), (level or 1) - 1)
        label = self._numbering.next_label(setting("numPr/numId") or "", depth)
        indent = number(setting("ind", "left") or setting("ind", "start")) // _TWIPS_A_COLUMN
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
            yield line

    def _rows(
        self, paragraph: Element, style_id: str, *, whole: bool
    ) -> list[list[tuple[str, Style]]]:
        """Its runs, parted at line breaks unless it is to stay whole."""
        rows: list[list[tuple[str, Style]]] = [[]]
        for run in within(paragraph, "r"):
            styles = (value(run, "rPr/rStyle") or "", style_id)
            if is_on(self._styles.get(run, styles, "rPr/vanish")):
                continue
            style, text = self._style(run, styles), text_of(run)
            first, *rest = [text.replace("\n", " ")] if whole else text.split("\n")
            rows[-1].append((first, style))
            rows += ([(part, style)] for part in rest)
        return rows

    def _style(self, run: Element, styles: tuple[str, ...]) -> Style:
        size, bold, italic, underlined, colour = (
            self._styles.get(run, styles, f"rPr/{name}") for name in ("sz", "b", "i", "u", "color")
        )
        colour = "" if colour in (None, "auto", "000000") else colour
        return Style(
            number(size, 20) / 2, is_on(bold), is_on(italic), is_on(underlined), colour or ""
        )


def _level(style_name: str, outline_level: str | None) -> int | None:
    if style_name == "title":
        return 0
    if heading := _HEADING.fullmatch(style_name):
        return int(heading[1])
    level = number(outline_level, _BODY_TEXT)
    return level + 1 if 0 <= level < _BODY_TEXT else None
