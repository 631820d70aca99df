"""A page held so that its text is upright: phrases, rules, shading and figures."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, replace

from pypdfium2 import PdfPage

from ingest.readers.pdf.drawing import Drawing, Rect, read_drawing
from ingest.readers.pdf.geometry import Box, Direction, Rule, merged
from ingest.readers.pdf.line_numbers import without_line_numbers
from ingest.readers.pdf.overprint import printed_once
from ingest.readers.pdf.phrases import Phrase, phrases_of
from ingest.readers.pdf.shading import joints, shade_edges
from ingest.readers.pdf.strikes import strike_out
from ingest.readers.pdf.words import Word, read_words
from ingest.values.text import KANA

_LETTERS_FOR_A_SHEET = 400
"""Text that runs another way is read on its own if there is this much: a table set sideways."""
_KANA = re.compile(f"[{KANA} ]+")
_MOST_FILLS = 1500
"""More are a picture, not the shading of cells."""


@dataclass(frozen=True)
class Sheet:
    box: Box
    phrases: list[Phrase]
    turned: list[Phrase]
    """What runs another way, as the labels of narrow columns and of axes do."""
    horizontals: list[Rule]
    verticals: list[Rule]
    shade_edges: list[Rule]
    """The upper and lower edges of shaded areas."""
    fills: list[Box]
    curves: list[Box]
    images: list[Box]

    @property
    def is_scan(self) -> bool:
        """Images over much of it, and no text but a page number or a stamp at its head or foot."""
        page = self.box
        covered = sum(image.width * image.height for image in self.images)
        if covered <= 0.2 * page.width * page.height:
            return False
        letters = sum(len(phrase.text) for phrase in self.phrases)
        is_stamp = all(abs(phrase.box.y - page.y) > 0.42 * page.height for phrase in self.phrases)
        return letters < 10 or (is_stamp and covered > 0.7 * page.width * page.height)


def read_sheets(page: PdfPage) -> list[Sheet]:
    """One for the way in which most text runs, whatever the page's rotation; seldom more."""
    with closing(page.get_textpage()) as text_page:
        words = read_words(text_page.raw)
    drawing = read_drawing(page.raw)
    bounds = page.get_bbox()
    by_direction = {way: _seen(words, way, bounds, drawing) for way in Direction}
    letters = Counter({way: sum(len(w.text) for w in ws) for way, ws in by_direction.items()})
    main, *others = (way for way, _ in letters.most_common())
    apart = [way for way in others if letters[way] >= _LETTERS_FOR_A_SHEET]
    turned = [
        _turned(phrase, way, main)
        for way in others
        if way not in apart
        for phrase in phrases_of(by_direction[way])
    ]
    return [
        _sheet(way, way.upright(*bounds), by_direction[way], turned if way is main else [], drawing)
        for way in (main, *apart)
    ]


def _seen(words: list[Word], direction: Direction, bounds: Rect, drawing: Drawing) -> list[Word]:
    """The words that run one way, within the page."""
    page = direction.upright(*bounds)
    shown = [word for word in words if word.direction is direction and page.holds(word.box)]
    return list(printed_once(shown, [direction.upright(*rect) for rect in drawing.overprints]))


def _turned(phrase: Phrase, direction: Direction, main: Direction) -> Phrase:
    """As one word where it stands on the sheet, with the height of its letters."""
    x0, y0, x1, y1 = direction.upright(*phrase.box)
    box = main.upright(x0, y0, x1, y1)
    box = Box(box.left, box.y - phrase.size / 2, box.right, box.y + phrase.size / 2)
    return Phrase([replace(phrase.words[0], text=phrase.text, box=box)])


def _sheet(
    direction: Direction, box: Box, words: list[Word], turned: list[Phrase], drawing: Drawing
) -> Sheet:
    fills = [(direction.upright(*rect), colour) for rect, colour in drawing.fills[:_MOST_FILLS]]
    background = 0.7 * box.width * box.height
    fills = [(area, colour) for area, colour in fills if area.width * area.height < background]
    areas = [area for area, _ in fills]
    white = (direction.upright(*rect) for rect in drawing.white_strokes[:_MOST_FILLS])
    shaded = [area.grown(2) for area in areas]
    strokes = [
        *strike_out(words, [direction.upright(*rect) for rect in drawing.strokes]),
        *(stroke for stroke in white if any(area.holds(stroke) for area in shaded)),
        *(word.box for word in words if _is_typed_rule(word)),
    ]
    verticals = _rules(Rule(s.x, s.top, s.bottom) for s in strokes if s.height >= s.width)
    phrases = list(
        phrases_of([word for word in without_line_numbers(words) if not _is_typed_rule(word)])
    )
    return Sheet(
        box=box,
        phrases=without_ruby(phrases),
        turned=turned,
        horizontals=_rules(Rule(s.y, s.left, s.right) for s in strokes if s.width >= s.height),
        verticals=_rules([*verticals, *joints(areas, verticals)]),
        shade_edges=_rules(shade_edges(fills)),
        fills=areas,
        curves=[direction.upright(*rect) for rect in drawing.curves],
        images=[direction.upright(*rect) for rect in drawing.images],
    )


def _is_typed_rule(word: Word) -> bool:
    return len(word.text) > 4 and not word.text.strip("-_=─━+")


def without_ruby(phrases: list[Phrase]) -> list[Phrase]:
    """Small kana just above kanji give their reading, and would break up lines and rows."""
    kana = [phrase for phrase in phrases if _KANA.fullmatch(phrase.text)]
    ruby = {
        small
        for small in kana
        for base in phrases
        if small.size < 0.62 * base.size
        and abs(base.box.top - small.box.bottom) < 0.3 * base.size
        and base.box.shared_width(small.box) > 0
    }
    return [phrase for phrase in phrases if phrase not in ruby]


def _rules(pieces: Iterable[Rule]) -> list[Rule]:
    return [rule for rule in merged(pieces) if rule.length > 5]
