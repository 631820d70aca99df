"""PowerPoint's files and Word's old ones, as office-oxide reads them."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from office_oxide import Document

from ingest.readers.office.parts import (
    Block,
    Cells,
    OfficeFile,
    Part,
    Run,
    paragraph_lines,
    text_of_cell,
    texts_of,
)
from ingest.structure.line import NO_WORDS, Alignment, Line, Style
from ingest.tables.table import Span
from ingest.values.runs import Setting, written

Node = dict[str, Any]

_ALIGNMENTS: dict[str | None, Alignment] = {"center": "centre", "right": "right"}
_SHIFTS = {"superscript": Setting.RAISED, "subscript": Setting.LOWERED}
_PAGE_HEADERS = [
    f"{pages}{end}" for pages in ("first_page_", "", "even_page_") for end in ("header", "footer")
]


def read_with_oxide(data: bytes, format: Literal["pptx", "ppt", "doc"]) -> OfficeFile:
    tree = json.loads(Document.from_bytes(data, format).to_ir_json())
    reader = _Reader(half_points=20 if format == "doc" else 36)
    parts = list(map(reader.part, tree["sections"]))
    if format == "doc":
        _undo_guesses([line for part in parts for line in part.blocks if isinstance(line, Line)])
    is_cut = tree["metadata"].get("text_truncated")
    warnings = ("it is damaged, and some of its text is missing",) if is_cut else ()
    return OfficeFile(parts, page_headers=reader.page_headers, warnings=warnings)


def _undo_guesses(lines: list[Line]) -> None:
    """The library calls the first line and lines in capitals headings, whatever their style.

    Such a line keeps its level only if another shows that the document uses that level.
    """
    used = {line.level for line in lines[1:] if not line.text.isupper()}
    for line in lines:
        line.level = line.level if line.level in used else None


class _Reader:
    def __init__(self, half_points: int) -> None:
        self._usual_size = half_points
        self.page_headers: list[str] = []

    def part(self, section: Node) -> Part:
        for header in filter(None, map(section.get, _PAGE_HEADERS)):
            self.page_headers += texts_of(self._blocks(header["content"]))
        notes = list(texts_of(self._blocks(section.get("speaker_notes") or ())))
        return Part(list(self._blocks(section["elements"])), notes=notes)

    def _blocks(self, nodes: Iterable[Node], item: int = 0) -> Iterator[Block]:
        for node in nodes:
            match node["type"]:
                case "paragraph" | "heading":
                    yield from self._paragraph(node, item)
                case "list":
                    yield from self._items(node, item + 1)
                case "table":
                    yield self._cells(node["rows"])
                case "footnote" | "endnote":
                    if note := " ".join(texts_of(self._blocks(node["content"]))):
                        yield Line(NO_WORDS, 0, gap=1, full_text=note)
                case "code_block":
                    yield from paragraph_lines([(node["content"], Style())])
                case _:
                    yield from self._blocks(node.get("content") or (), item)

    def _items(self, listing: Node, depth: int) -> Iterator[Block]:
        for item in listing["items"]:
            yield from self._blocks(item["content"], depth)
            if nested := item.get("nested"):
                yield from self._items(nested, depth + 1)

    def _paragraph(self, node: Node, item: int) -> Iterator[Block]:
        runs = list(map(self._run, node["content"]))
        align = _ALIGNMENTS.get(node.get("alignment"), "left")
        level = node["level"] if node["type"] == "heading" else None
        lines = paragraph_lines(runs, align, level, item)
        if node.get("placeholder_role") in ("dt", "ftr", "hdr", "sldNum"):
            self.page_headers += texts_of(lines)
        else:
            yield from lines

    def _run(self, node: Node) -> Run:
        text = "\n" if node["type"] == "line_break" else node.get("text", "").replace("\v", "\n")
        setting = _SHIFTS.get(node.get("vertical_align") or "", Setting.PLAIN)
        if node.get("strikethrough"):
            setting |= Setting.STRUCK
        size = (node.get("font_size_half_pt") or self._usual_size) / 2
        return written(text, setting), Style(size, bool(node.get("bold")), bool(node.get("italic")))

    def _cells(self, rows: list[Node]) -> Cells:
        """The library leaves out the positions that a merged cell covers."""
        cells, covered = Cells(), set[tuple[int, int]]()
        for y, row in enumerate(rows):
            texts: list[str] = []
            for cell in row["cells"]:
                while (y, len(texts)) in covered:
                    texts.append("")
                span = Span(y, len(texts), cell["row_span"], cell["col_span"])
                texts.append(text_of_cell(self._blocks(cell["content"])))
                if span.rows * span.columns > 1:
                    cells.merges.append(span)
                    below = range(y, min(y + span.rows, len(rows)))
                    covered.update((r, span.column + x) for r in below for x in range(span.columns))
            cells.rows.append(texts)
        return cells
