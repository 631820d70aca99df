"""A sheet as a front page: all of its words in their places, before any is taken for a table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ingest.readers.pdf.phrases import CJK, Phrase, Row, rows_of
from ingest.readers.pdf.sheet import Sheet
from ingest.structure.line import Page, Placed, Style
from ingest.values.runs import standing

FRONT_PAGES = 3
"""A cover, the back of it, and the page on which the work begins."""
_NARROWEST_GUTTER, _WIDEST_GAP, _WIDEST_GAP_IN_A_NAME = 1.05, 2.2, 4.0
"""In ems."""


def front_page(sheet: Sheet, number: int) -> Page:
    placed = (_placed(run, sheet) for row in rows_of(sheet.phrases) for run in _runs(row))
    stamps = [phrase.text for phrase in sheet.turned]
    return Page(
        [each for each in placed if each.text], sheet.box.width, sheet.box.height, number, stamps
    )


def _runs(row: Row) -> Iterator[list[Phrase]]:
    run = row.phrases[:1]
    for before, phrase in pairwise(row.phrases):
        if not _belong_together(before, phrase):
            yield run
            run = []
        run.append(phrase)
    yield run


def _belong_together(a: Phrase, b: Phrase) -> bool:
    gap = (b.box.left - a.box.right) / max(a.size, b.size)
    if gap < _NARROWEST_GUTTER:
        return gap > -2 and (min(a.size, b.size) > 0.75 * max(a.size, b.size) or len(b.text) < 6)
    if a.is_wordy or abs(a.size - b.size) > 0.15 * a.size:
        return False
    is_spaced_out = len(a.text) < 4 and CJK.match(a.text[-1:]) and CJK.match(b.text)
    return gap < (_WIDEST_GAP_IN_A_NAME if is_spaced_out else _WIDEST_GAP)


def _placed(run: Sequence[Phrase], sheet: Sheet) -> Placed:
    text = run[0].text
    for before, phrase in pairwise(run):
        text += " " * max(1, round(3 * (phrase.box.left - before.box.right) / before.size))
        text += phrase.text
    words = [word for phrase in run for word in phrase.words]
    letters: Counter[tuple[float, bool, bool]] = Counter()
    for word in words:
        letters[word.box.height, word.font.bold, word.font.italic] += len(word.text) ** 2
    size, bold, italic = max(letters, key=letters.__getitem__)
    bottom = next(word.box.bottom for word in reversed(words) if word.box.height == size)
    return Placed(
        standing(text),
        run[0].box.left - sheet.box.left,
        run[-1].box.right - sheet.box.left,
        bottom - sheet.box.top,
        Style(size, bold, italic),
    )
