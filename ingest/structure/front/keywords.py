"""The keywords that a document prints: after a label, or under a heading of their own."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from typing import NamedTuple

from ingest.structure.document import Inferred
from ingest.structure.layout import Layout
from ingest.structure.line import Line
from ingest.structure.typography import breaks_off, ends_sentence, looks_like_code, unwrap
from ingest.values.cues import Cue, Cued
from ingest.values.keywords import is_keyword, split_keywords
from ingest.values.text import width

_FIRST_LINES, _LAST_LINES = 300, 40
_MOST_LINES = 16
_LONGEST_LABEL = 36
_MOST_WORDS = 9
_SAME_COLUMN = 20
_GUTTER = "   "
_LABEL_END = re.compile(r"\s*(?P<mark>[:：—–―】\]］〕]+|-+|\.)\s*|\s+|$")
_ANOTHER_LABEL = re.compile(r"[^,;、，]{2,45}[:：]")
_SENTENCE = re.compile(
    r"\b(?:is|are|was|were|has|have|can|must|will|should|we|you|this|these)\b|^(?:This|These|We) "
    r"|です|ます|ください|である|。."
)


class _Label(NamedTuple):
    place: int
    """The index of its line."""
    text: str
    rest: str
    is_marked: bool
    """By a colon or the like, by bold letters or by a gap."""
    column: int
    """0, or -1 if it stands to the right of a side note."""


def find_keywords(layout: Layout, headings: Container[int] = ()) -> tuple[Inferred, ...]:
    labels = list(_labels(layout))
    uses = Counter(label.text for label in labels)
    return tuple(
        Inferred(keyword, (f"printed after “{label.text}”",), layout.lines[label.place].number)
        for label in labels
        # A label that comes again and again belongs to the entries of a list.
        if uses[label.text] <= (1 if Cued(label.text).equals(Cue.TAG_LABEL) else 2)
        for keyword in _keywords(layout, label, headings)
        if is_keyword(keyword)
    )


def _labels(layout: Layout) -> Iterator[_Label]:
    lines = layout.lines
    last = range(max(len(lines) - _LAST_LINES, _FIRST_LINES), len(lines))
    cells = [
        (index, column, _cell(lines[index], column))
        for index in (*range(min(len(lines), _FIRST_LINES)), *last)
        if lines[index].zone in ("body", "table") and not lines[index].quotes
        for column in ((0, -1) if _GUTTER in lines[index].text else (0,))
    ]
    openings = "\n".join(text[:_LONGEST_LABEL] for *_, text in cells)
    if not Cued(openings).has(Cue.KEYWORD_LABEL, Cue.TAG_LABEL):  # one pass, for most documents
        return
    for index, column, text in cells:
        if label := _label(lines[index], index, column, text if column else lines[index].text):
            yield label


def _label(line: Line, index: int, column: int, text: str) -> _Label | None:
    if not Cued(text[:_LONGEST_LABEL]).opening(Cue.KEYWORD_LABEL, Cue.TAG_LABEL):
        return None
    ends = [end for end in _LABEL_END.finditer(text[:200]) if end.start() <= _LONGEST_LABEL]
    for end in reversed(ends):
        written, mark = text[: end.start()], end["mark"] or ""
        name = written.strip(" *_-【[［〔■●◆")
        kinds = [Cue.KEYWORD_LABEL, *([Cue.TAG_LABEL] if mark in (":", "：", "】") else [])]
        # "Keyword-based search" and "keywords." are prose.
        is_prose = mark in ("-", ".") and not (name[:1].isupper() and name[-1:] in "sS")
        if name[-1:].isalpha() and Cued(name).equals(*kinds) and not is_prose:
            is_marked = bool(mark) or line.lead == written or len(end[0]) >= len(_GUTTER)
            return _Label(index, name, text[end.end() :].strip(" *_:："), is_marked, column)
    return None


def _keywords(layout: Layout, label: _Label, headings: Container[int]) -> list[str]:
    line = layout.lines[label.place]
    if not label.rest:
        found = _below(layout, label, headings)
        return found if len(found) > 1 else []
    if len(linked := [each.text for each in line.anchors if each.text in label.rest]) > 1:
        return linked
    found = _wrapped(layout, label.place, label.rest, label.column, headings)
    if label.is_marked:
        return found
    # "Keywords in context, …" is a title or a sentence.
    opens_a_list = not label.text.isascii() or (label.text[0] + label.rest[0]).isupper()
    return found if opens_a_list and len(found) > 1 and line.level is None else []


def _below(layout: Layout, label: _Label, headings: Container[int]) -> list[str]:
    """A list in one paragraph, or with one keyword a line."""
    lines, above = layout.lines, layout.lines[label.place]
    indices = [
        index
        for index in range(label.place + 1, min(label.place + _MOST_LINES, len(lines)))
        if not above.page or lines[index].indent < above.indent + _SAME_COLUMN
    ]
    found: list[str] = []
    for index in indices:
        line, text = lines[index], _cell(lines[index], label.column)
        if line.level is not None or line.zone != "body" or _ANOTHER_LABEL.match(text):
            break
        if not found and not line.item and len(split_keywords(text)) > 1:
            return _wrapped(layout, index, text, label.column, headings)
        is_apart = bool(line.item) != bool(lines[indices[0]].item) or (line.gap and not line.item)
        if (found and is_apart) or ends_sentence(text) or not (listed := _listed(text)):
            break
        found += (each.lstrip("-*・ ") for each in listed)
    return found


def _wrapped(
    layout: Layout, start: int, text: str, column: int, headings: Container[int]
) -> list[str]:
    for index in range(start + 1, min(start + _MOST_LINES, len(layout.lines))):
        more = _cell(layout.lines[index], column)
        longer = text + more if text.endswith("-") else unwrap([text, more])
        is_heading = index in headings and not (breaks_off(text) or more[:1].islower())
        is_new = is_heading or _ANOTHER_LABEL.match(more)
        if is_new or not _goes_on(layout, index) or not _listed(longer):
            break
        text = longer
    return _listed(text)


def _goes_on(layout: Layout, index: int) -> bool:
    above, line = layout.lines[index - 1], layout.lines[index]
    # In a PDF, wide leading looks like a blank line.
    if ends_sentence(above.text) or line.gap > bool(line.page) or line.level is not None:
        return False
    if abs(line.style.size / (above.style.size or 1) - 1) > 0.08:
        return False
    if breaks_off(above.text):
        return True
    if not line.page:
        return layout.runs_on(index - 1)
    is_full = above.indent + width(above.text) > layout.margin * 0.7
    is_alike = (line.style.bold, line.style.italic) == (above.style.bold, above.style.italic)
    return line.text[0].islower() or (is_full and is_alike)


def _listed(text: str) -> list[str]:
    """Nothing, if it is prose or code."""
    found = split_keywords(text)
    if any(len(each.split()) > _MOST_WORDS or _SENTENCE.search(each) for each in found):
        return []
    return [] if looks_like_code(text.rstrip(";")) else found


def _cell(line: Line, column: int) -> str:
    """A PDF's line may run through a side column and the main one."""
    return line.text.split(_GUTTER)[column].strip() if line.page or column else line.text
