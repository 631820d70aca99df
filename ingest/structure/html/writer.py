"""Gathers runs of text into lines."""

import re
from itertools import groupby
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from ingest.structure.line import PLAIN, Anchor, Line, Span, Style, common_style
from ingest.structure.typography import CJK

_WRAP_IN_JAPANESE = re.compile(rf"(?<=[{CJK}、。])[ \t]*+\r?\n\s*+(?=[{CJK}])")


class Context(NamedTuple):
    """What the open elements do to the text in them."""

    style: Style = PLAIN
    level: int | None = None
    list_depth: int = 0
    quotes: int = 0
    indent: int = 0
    preformatted: bool = False
    link: Anchor | None = None
    span: Span | None = None


Run = tuple[str, Context]


class Writer:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.block: LexborNode | None = None
        self.gap = 1
        self.item = 0
        self._runs: list[Run] = []
        self._images: dict[int, str] = {}

    def write(self, text: str, context: Context) -> None:
        if context.preformatted:
            *whole, text = text.split("\n")
            for part in whole:
                self._runs.append((part, context))
                self.end_line()
            if text:
                self._runs.append((text, context))
        elif self._runs or not text.isspace():
            self._runs.append((text, context))

    def image(self, alt: str, context: Context) -> None:
        if context.link or context.level:
            self._images[len(self._runs)] = " ".join(alt.split())
            self._runs.append(("", context))

    def line_break(self, context: Context) -> None:
        if context.level:
            self.write(" ", context)
        elif self._runs:
            self.end_line()
        else:
            self.gap += 1

    def end_line(self) -> None:
        runs = self._runs
        if not runs:
            return
        if line := self._line(runs):
            self.lines.append(line)
        if line and line.text:
            self.gap = self.item = 0
        else:
            self.gap += 1
        self._runs, self._images = [], {}

    def _line(self, runs: list[Run]) -> Line | None:
        seen = [context for text, context in runs if text and not text.isspace()]
        first = seen[0] if seen else runs[0][1]
        written = "".join([text for text, _ in runs])
        if not seen:
            written = " ".join(self._images.values()) if first.level else ""
        text = written.strip() if first.preformatted else _collapse(written)
        line = Line(text, len(self.lines) + 1, first.indent, self.gap, first.style, first.level)
        line.item, line.quotes, line.block = self.item, first.quotes, self.block
        if first.preformatted:
            line.zone = "code"
            line.indent += len(written) - len(written.lstrip())
        if any(context.style is not first.style for context in seen):
            line.style = common_style([(text, context.style) for text, context in runs])
            line.lead = _bold_lead(runs) if first.style.bold and not line.style.bold else ""
        if any(context.link for _, context in runs):
            line.anchors = self._anchors(runs, text)
        if any(context.span for context in seen):
            line.spans = _spans(runs)
        return line if text or line.anchors else None

    def _anchors(self, runs: list[Run], line: str) -> tuple[Anchor, ...]:
        anchors, place = [], 0
        for _, places in groupby(range(len(runs)), lambda place: id(runs[place][1].link)):
            group = list(places)
            text = _collapse("".join([runs[each][0] for each in group]))
            start = max(line.find(text, place, place + len(text) + 2), place)
            alts = [self._images[each] for each in group if each in self._images]
            if (link := runs[group[0]][1].link) and (text or alts):
                anchors.append(Anchor(link.href, text, start, " ".join(alts).strip()))
            place = start + len(text)
        return tuple(anchors)


def _collapse(text: str) -> str:
    if "\n" in text and not text.isascii():
        text = _WRAP_IN_JAPANESE.sub("", text)
    return " ".join(text.split())


def _bold_lead(runs: list[Run]) -> str:
    lead = []
    for text, context in runs:
        if not context.style.bold and text.strip():
            break
        lead.append(text)
    return _collapse("".join(lead))


def _spans(runs: list[Run]) -> tuple[Span, ...]:
    spans = []
    for _, group in groupby(runs, lambda run: id(run[1].span)):
        texts, contexts = zip(*group, strict=True)
        if (span := contexts[0].span) and (text := _collapse("".join(texts))):
            spans.append(Span(span.field, text, span.value))
    return tuple(spans)
