"""The lesser headings of link lists, which a document's outline has no place for."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum

from ingest.aspects import cues
from ingest.readers.html.links.cells import CellPlace, Row
from ingest.readers.html.links.passages import Passage
from ingest.values.text import is_japanese

MAX_LABEL = 80
_MAX_LINES_BEFORE_LIST = 3
_MAX_NAME, _MAX_JAPANESE_NAME = 3, 8
"""Of a column, in words and in characters."""

_SENTENCE = re.compile(r"(?<!etc)[.。．!！?？]$|[。．]")
_MARKED = re.compile(r"^[■□◆◇●○▼▽★☆◎【〔《＜<\[]|^[-=*~]{2}")
_HEADING_CLASS = re.compile(r"head|title|categ|section|label|caption|midashi", re.IGNORECASE)
_RUN_IN = re.compile(r"([^:：]{1,40})[:：]\s*")


class Strength(IntEnum):
    """Of two labels at one indentation, the stronger holds the weaker."""

    PLAIN = 1
    ANNOUNCING = 2
    MARKED = 3


def find_labels(passages: Sequence[Passage]) -> dict[int, Strength]:
    """The lines that name the links below them, by index."""
    labels = {
        index: strength
        for index, passage in enumerate(passages)
        if _may_be_label(passage)
        and not passage.is_field
        and (strength := _strength(passages, index))
    }
    for index in _introductions(passages, labels):
        del labels[index]
    return labels


def find_cell_heads(passages: Sequence[Passage]) -> dict[CellPlace, Passage]:
    """For a cell of links, the line that names them: atop its column, or first in its row."""
    entries = Counter(p.cell for p in passages if p.cell for _ in p.entries)
    names = {p.cell: p for p in passages if p.is_field and _may_be_label(p)}
    linked_cells = Counter(cell.row for cell in entries)
    over_columns = {row.head for row, count in linked_cells.items() if count > 1}
    over_columns -= {row.head for row in linked_cells if row.is_record}
    # One link a cell, beside a column "Website" or "Code": each row is of one thing.
    over_lists = {cell.row.head for cell, count in entries.items() if count > 1}
    over_columns -= {
        cell.row
        for cell, name in names.items()
        if cell and cues.is_cue("side_link", name.line.text)
    } - over_lists
    heads: dict[CellPlace, Passage] = {}
    for cell, count in entries.items():
        row = cell.row
        places = [
            CellPlace(row.group, 0) if row.group else None,
            CellPlace(row, 0) if count > 1 else None,
            CellPlace(row.head, cell.column) if row.head and row.head in over_columns else None,
        ]
        if head := next((names[place] for place in places if place in names), None):
            heads[cell] = head
    return heads


def find_column_names(passages: Sequence[Passage]) -> list[Passage]:
    """The heads of sole columns that only name their cells.

    Heads that differ under one heading divide it into topics, and a long head is a table's title.
    """
    by_section: dict[int, list[Passage]] = defaultdict(list)
    section = 0
    for passage in passages:
        if passage.line.level:
            section += 1
        elif passage.cell and passage.cell.row.is_sole_head:
            by_section[section].append(passage)
    alike = (heads for heads in by_section.values() if len({h.line.text for h in heads}) == 1)
    sole = [head for heads in alike for head in heads]
    uses = Counter(head.line.text for head in sole)
    return [head for head in sole if uses[head.line.text] > 1 or _is_brief(head.line.text)]


def find_categories(passages: Sequence[Passage]) -> dict[Row, str]:
    """What each row of a table has in a column named "Category"."""
    fields = {p.cell: p.line.text for p in passages if p.cell and p.is_field}
    return {
        row: text
        for (row, column), text in fields.items()
        if row.is_record
        and row.head
        and len(text) <= MAX_LABEL
        and cues.is_cue("category_column", fields.get(CellPlace(row.head, column), ""))
    }


def run_in_label(passage: Passage) -> str | None:
    """The "Maps" of "Maps: one, another, a third"."""
    if len(passage.entries) < 2:
        return None
    match = _RUN_IN.fullmatch(passage.line.text, 0, passage.spots[0].start)
    return match[1] if match else None


def _is_brief(text: str) -> bool:
    return len(text) <= _MAX_JAPANESE_NAME if is_japanese(text) else len(text.split()) <= _MAX_NAME


def _may_be_label(passage: Passage) -> bool:
    text = passage.line.text
    has_link = any(spot.url or 2 * len(spot.text) > len(text) for spot in passage.spots)
    return (
        not (has_link or passage.line.level)
        and 0 < len(text) <= MAX_LABEL
        and any(map(str.isalpha, text))
    )


def _introductions(passages: Sequence[Passage], labels: dict[int, Strength]) -> list[int]:
    """A plain line right under a heading explains it, unless more of its kind divide the list."""
    lone: list[int] = []
    is_open = False
    for index, passage in enumerate(passages):
        if passage.line.level or passage.depth:
            is_open = False
        elif labels.get(index) == Strength.PLAIN:
            if is_open:
                lone.pop()
            above = passages[max(index - 1, 0)]
            if is_open := bool(above.line.level or above.depth):
                lone.append(index)
    return lone


def _strength(passages: Sequence[Passage], index: int) -> Strength | None:
    passage, below = passages[index], passages[index + 1 : index + 1 + _MAX_LINES_BEFORE_LIST]
    line = passage.line
    holds_next = bool(below) and below[0].line.indent > line.indent
    if passage.tag == "summary":
        is_button = cues.is_cue("unfolding", line.text.split()[0])
        return Strength.MARKED if below and not is_button else None
    if line.item and holds_next:
        return Strength.MARKED
    if not any(other.entries for other in _until_heading(below)):
        return None
    is_description = passage.describes and not (holds_next or line.style.bold)
    if is_description or _SENTENCE.search(line.text):
        return None
    if _is_marked(passage):
        return Strength.MARKED
    if line.item or line.style.italic or not below[0].entries:
        return None
    if line.text.endswith((":", "：")):
        return Strength.ANNOUNCING
    heads_lines = line.gap and len(below) > 1 and below[1].entries and not below[1].line.gap
    return Strength.PLAIN if holds_next or heads_lines else None


def _until_heading(passages: Sequence[Passage]) -> Iterator[Passage]:
    for passage in passages:
        if passage.line.level and not passage.entries:
            return
        yield passage


def _is_marked(passage: Passage) -> bool:
    line = passage.line
    attributes = line.block.attributes if line.block else {}
    return bool(
        line.style.bold
        or line.style.underlined
        or passage.tag in ("dt", "caption", "legend")
        or _MARKED.match(line.text)
        or (passage.tag == "td" and attributes.get("bgcolor") and "colspan" in attributes)
        or _HEADING_CLASS.search(attributes.get("class") or "")
    )
