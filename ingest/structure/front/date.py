"""The document's own date, among the others that it mentions."""

import datetime
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain

from ingest.structure.cues import Cue, Cued
from ingest.structure.dates import Order, find_dates, fold, order_in, parse_date
from ingest.structure.document import Inferred
from ingest.structure.front.cells import Cell
from ingest.structure.front.ends import Ends
from ingest.structure.line import Hints
from ingest.structure.typography import EMAIL, ends_sentence, width

_YEAR = re.compile(r"\W*((?:19|20)\d\d)\W*")
_TIME_AND_DAY = re.compile(
    r"\d\d?[:時]\d\d(?::\d\d|分)?|\b(?:[ap]\.?m|[A-Z]{1,2}[SD]?T|UTC|at|on)\b|[(（].[)）]|.曜日"
    r"|\b(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\b|[\W\d_]",
    re.IGNORECASE,
)
_KEYWORD = re.compile(r"\$(?:Id|Date|Header):")
_MOST_BESIDE = 44


def find_date(ends: Ends, hints: Hints, title: str) -> Inferred | None:
    if hints.trusted and hints.date:
        return hints.date
    dates = _Dates(ends)
    if hints.date and ends.is_markup:
        # The markup's time may be in UTC, while the page shows the day of its own zone.
        shown = (
            each for each in dates.near_title(title) if _within_a_day(each.value, hints.date.value)
        )
        return next(shown, hints.date)
    return next(chain(dates.near_title(title), dates.elsewhere(title)), hints.date)


def _within_a_day(one: str, other: str) -> bool:
    if len(one) < 10 or len(other) < 10:
        return one.startswith(other)
    return abs((datetime.date.fromisoformat(one) - datetime.date.fromisoformat(other)).days) <= 1


def _if_sole(dates: Iterable[Inferred]) -> Iterator[Inferred]:
    """Several are a change log."""
    found = list(dates)
    yield from found if len({date.value for date in found}) == 1 else ()


class _Dates:
    def __init__(self, ends: Ends) -> None:
        self._ends = ends
        self._in = cache(self._read)

    def near_title(self, title: str) -> Iterator[Inferred]:
        """The surest first."""
        ends = self._ends
        yield from self._marked()
        yield from self._labelled(ends.opening, Cue.DATE_LABEL)
        yield from self._alone(ends.opening, "near the top")
        yield from self._labelled(ends.opening, Cue.REVISION_LABEL)
        if Cued(title).has(Cue.MINUTES):
            yield from self._labelled(ends.opening, Cue.EVENT_LABEL)
        yield from self._among_words(ends.head, "near the top")

    def elsewhere(self, title: str) -> Iterator[Inferred]:
        ends = self._ends
        yield from self._labelled(ends.last, Cue.DATE_LABEL)
        yield from self._labelled(ends.last, Cue.REVISION_LABEL)
        yield from _if_sole(self._alone(ends.closing, "at the end"))
        yield from self._in_title(title)
        yield from _if_sole(self._among_words(ends.closing, "at the end"))
        yield from self._labelled(ends.foot, Cue.REVISION_LABEL)
        yield from self._of_version_control([*ends.opening, *ends.last])

    def _labelled(self, cells: Sequence[Cell], kind: Cue) -> Iterator[Inferred]:
        for cell in cells:
            if cell.label.equals(kind) and (year := _YEAR.fullmatch(fold(cell.value))):
                yield cell.inferred(year[1], cell.label_evidence())
            for value, before, after in self._in(cell.text):
                label = Cued(before.removesuffix(" on ")).ending(kind) if len(before) < 80 else ""
                if cell.label.equals(kind) and not cell.cues.has(Cue.OTHER_DATE):
                    yield cell.inferred(value, cell.label_evidence())
                elif (cell.is_prose and width(cell.text) > 60) or Cued(before).has(Cue.OTHER_DATE):
                    continue
                elif label and not (kind == Cue.DATE_LABEL and _is_other_label(before, label)):
                    yield cell.inferred(value, f"after “{label}”")
                elif (rest := Cued(_TIME_AND_DAY.sub("", after))).equals(kind):
                    yield cell.inferred(value, f"before “{rest.folded}”")

    def _marked(self) -> Iterator[Inferred]:
        for _, line, span in self._ends.spans("date"):
            shown = [value for value, _, _ in self._in(span.text)]
            value = next(iter(shown), None) or parse_date(span.value)
            if value and len(span.text) < 100:
                yield Inferred(value, ("marked up as a date",), line.number)

    def _alone(self, cells: Sequence[Cell], place: str) -> Iterator[Inferred]:
        for cell in cells:
            if cell.is_labelled or cell.line.item:
                continue
            for value, before, after in self._in(cell.text):
                if not _TIME_AND_DAY.sub("", before + after):
                    yield cell.inferred(value, "a date alone", place)
        yield from _if_sole(
            cell.inferred(year[1], "a year alone", place)
            for cell in cells
            if (year := _YEAR.fullmatch(fold(cell.text))) and cell.line.zone == "body"
            if not (cell.line.anchors or cell.line.item or cell.line.level)
            and (cell.line.gap or cell.at_right)
        )

    def _among_words(self, cells: Sequence[Cell], place: str) -> Iterator[Inferred]:
        """Beside a name, a version or a place."""
        for cell in cells:
            if (
                cell.is_prose
                or cell.line.item
                or (ends_sentence(cell.text[-60:]) and len(cell.text) > 40)
            ):
                continue
            if Cued(cell.text).has(Cue.OTHER_DATE, Cue.EVENT_LABEL) or _KEYWORD.search(cell.text):
                continue
            for value, before, after in self._in(cell.text)[:1]:
                beside = _TIME_AND_DAY.sub("", EMAIL.sub("", before + after))
                if len(value) > 4 and width(beside) <= _MOST_BESIDE:
                    yield cell.inferred(value, "in a short line", place)

    def _in_title(self, title: str) -> Iterator[Inferred]:
        lines = self._ends.layout.lines
        for value, before, after in self._in(title):
            is_set_apart = not before.strip("([ ") or not after.strip(")] ")
            if len(value) > 4 and is_set_apart and self._ends.title:
                yield Inferred(value, ("in the title",), lines[self._ends.title.start].number)

    def _of_version_control(self, cells: Sequence[Cell]) -> Iterator[Inferred]:
        for cell in cells:
            if _KEYWORD.search(cell.text):
                for value, _, _ in self._in(cell.text):
                    yield cell.inferred(value, "version control keyword")

    def _read(self, text: str) -> list[tuple[str, str, str]]:
        """Each date, with the text before and after it."""
        folded = fold(text)
        dates = find_dates(folded)
        if any(len(date.value) == 4 for date in dates):
            dates = find_dates(folded, self._order)
        return [(date.value, folded[: date.start], folded[date.end :]) for date in dates]

    @cached_property
    def _order(self) -> Order | None:
        return order_in("\n".join(line.text for line in self._ends.layout.lines))


def _is_other_label(before: str, label: str) -> bool:
    """ "Due date" and "Start date" only end in "date"."""
    return label == "date" and any(map(str.isalpha, before.lower().rpartition(label)[0][-2:]))
