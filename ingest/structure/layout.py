"""What is usual in a document, against which a line stands out."""

from collections import Counter
from collections.abc import Sequence

from ingest.structure.line import PLAIN, Line, Style
from ingest.structure.typography import ends_sentence
from ingest.values.text import width

_SAMPLE = 2000
_NARROWEST_MARGIN = 56
_LARGER = 1.08


def right_margin(lines: Sequence[Line]) -> int:
    """The column that full lines reach. A few overlong ones, such as URLs, do not move it."""
    sample = lines[:: len(lines) // _SAMPLE + 1]
    edges = sorted(line.indent + width(line.text) for line in sample)
    return max(edges[len(edges) * 9 // 10] if edges else 0, _NARROWEST_MARGIN)


class Layout:
    def __init__(self, lines: Sequence[Line], *, wrapped: bool) -> None:
        self.lines = lines
        self.wrapped = wrapped
        self.margin = right_margin(lines) if wrapped else 0
        amounts: Counter[Style] = Counter()
        for line in lines[:: len(lines) // _SAMPLE + 1]:
            if line.zone == "body" and line.level is None:
                amounts[line.style] += len(line.text)
        self.body = max(amounts, key=amounts.__getitem__, default=PLAIN)

    def is_larger(self, line: Line) -> bool:
        return line.style.size > self.body.size * _LARGER

    def emphasis(self, line: Line) -> tuple[str, ...]:
        """How a line's letters differ from the body's."""
        style, body = line.style, self.body
        if style == body or style.size * _LARGER**3 < body.size:
            return ()
        signs = {
            "larger": self.is_larger(line),
            "bold": style.bold and not body.bold,
            "underlined": (style.underlined and not body.underlined) or len(style.rules) == 1,
            "between rules": len(style.rules) > 1,
            "coloured": style.colour not in ("", body.colour),
        }
        return tuple(name for name, holds in signs.items() if holds)

    def is_centred(self, line: Line) -> bool:
        return line.style.align == "centre" != self.body.align

    def runs_on(self, index: int) -> bool:
        """Whether the next line continues this one, because its first word found no room here."""
        if not self.wrapped or index + 1 >= len(self.lines):
            return False
        line, following = self.lines[index], self.lines[index + 1]
        if following.gap or following.style[:2] != line.style[:2] or following.level != line.level:
            return False
        if following.style.align == "right" != line.style.align:
            return False
        word = following.text[:30].partition(" ")[0]
        needed = width(line.text) + (len(word) if word.isascii() else 2)
        scale = line.style.size / self.body.size if self.body.size else 1
        return line.indent + needed * scale >= self.margin * 0.88

    def is_prose(self, index: int) -> bool:
        """Whether a line is, or begins, running text."""
        line = self.lines[index]
        if line.level is not None or line.zone != "body" or "    " in line.text:
            return False
        columns = width(line.text)
        if ends_sentence(line.text):
            return columns > 40 or not line.text.isascii()
        if not self.wrapped:
            return columns > 160
        return columns > max(self.margin * 0.6, 44) and (self.runs_on(index) or columns > 160)
