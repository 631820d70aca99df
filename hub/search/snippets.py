"""The words around a match, and the section that it is in."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import TypedDict

from hub.catalog.records.stored_text import Passage
from hub.search.schema import analyzer, normal
from hub.search.words import Clause
from ingest.values.characters import RAISED

_BEFORE = 50
_LENGTH = 200
_REST_OF_A_WORD = r"[0-9A-Za-z\xc0-\u052f]*[+#]*"  # Latin, Greek and Cyrillic


class Snippet(TypedDict):
    text: str
    marks: list[tuple[int, int]]
    """Where the matches begin and end in the text, in code points."""
    section: str | None
    position: str | None


class Snippets:
    def __init__(self, clauses: Sequence[Clause]) -> None:
        self._wanted = [(c.terms, _roughly(c.terms)) for c in clauses if not c.excluded]

    def of(self, passages: bytes, summary: str | None) -> Snippet | None:
        """From the first passage that has the most of the words."""
        best, most = None, 0
        own = (Passage(*passage) for passage in json.loads(passages))
        for passage in (*own, Passage("", "", normal(summary or ""), is_section=False)):
            text = f"{passage.heading}\n{passage.text}"
            if (found := sum(any(self._spans(text, *each)) for each in self._wanted)) > most:
                best, most = passage, found
                if most == len(self._wanted):
                    break
        return self._cut(best) if best else None

    def _cut(self, passage: Passage) -> Snippet:
        is_in_text = any(any(self._spans(passage.text, *each)) for each in self._wanted)
        text = " ".join((passage.text if is_in_text else passage.heading).split())
        firsts = (next(self._spans(text, *each), None) for each in self._wanted)
        first = min((span[0] for span in firsts if span), default=0)
        start = max(first - _BEFORE, 0)
        start = text.find(" ", start, first) + 1 or start if start else 0
        end = start + _LENGTH
        end = max(text.rfind(" ", end - 20, end), 0) or end if end < len(text) else len(text)
        text = "…" * bool(start) + text[start:end] + "…" * (end < len(text))
        marks: list[tuple[int, int]] = []
        for span in sorted(span for each in self._wanted for span in self._spans(text, *each)):
            if not marks or span[0] >= marks[-1][1]:
                marks.append(span)
        return Snippet(
            text=text,
            marks=marks,
            section=passage.heading or None,
            position=passage.position or None,
        )

    @staticmethod
    def _spans(
        text: str, terms: tuple[str, ...], rough: re.Pattern[str]
    ) -> Iterator[tuple[int, int]]:
        for match in rough.finditer(text):
            if tuple(analyzer().analyze(match[0])) == terms:
                yield match.span()


def _roughly(terms: Sequence[str]) -> re.Pattern[str]:
    """Finds what may be these terms, far sooner than analysing a whole document would."""

    def word(term: str) -> str:
        if term[0] >= "\u3000":
            return re.escape(term)
        if term.isdecimal():
            return rf"(?:(?<![a-zA-Z0-9]){term}{_REST_OF_A_WORD}|{term.translate(RAISED)})"
        stem = term[:-1] if len(term) > 3 else term  # "librari" is not how "library" begins
        return rf"(?<![a-zA-Z0-9])(?i:{re.escape(stem)}){_REST_OF_A_WORD}"

    return re.compile(r"[\W_]*?".join(map(word, terms)))
