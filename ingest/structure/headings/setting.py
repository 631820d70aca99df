"""What a verdict may know beyond its series: the neighbours, and the headings found so far."""

from collections.abc import Callable, Iterable, Sequence

from ingest.structure.headings.candidates import Candidate
from ingest.structure.headings.series import Series, look
from ingest.structure.layout import Layout
from ingest.values.text import is_japanese


def share(series: Series, test: Callable[[Candidate], bool]) -> float:
    return sum(map(test, series)) / len(series) if series else 0


class Setting:
    def __init__(self, layout: Layout, all_series: Sequence[Series]) -> None:
        self.layout = layout
        self.taken: list[Series] = []
        self.headings: list[Candidate] = []
        """The same, in the document's order."""
        self.margin = 0
        """The least indentation of a heading."""
        self._at = {each.start: each for series in all_series for each in series}
        markers = (each.marker for each in self._at.values() if each.marker)
        self.dotted_numbers = {marker.numbers for marker in markers if marker.kind == "dotted"}

    def take(self, found: Iterable[Series]) -> None:
        if found := [series for series in found if series]:
            self.taken += found
            headings = (each for series in self.taken for each in series)
            self.headings = sorted(headings, key=lambda each: each.start)
            self.margin = min(each.line.indent for each in self.headings)

    @property
    def has_sections(self) -> bool:
        """A title and a subtitle are not yet an outline."""
        return len(self.headings) > 2

    def heads_text(self, each: Candidate) -> bool:
        """Whether something other than its next sibling follows."""
        below = self._at.get(each.end)
        if each.following is None or (below and look(below) == look(each)):
            return False
        return each.following.indent >= each.line.indent or each.line.gap > 0

    def heads_prose(self, each: Candidate) -> bool:
        """Whether a paragraph begins right below it."""
        if each.following is None or not self.layout.is_prose(each.end):
            return False
        return not each.following.text[0].islower() or is_japanese(each.text)
