"""Gathers runs of text into lines."""

import re
from itertools import groupby
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from ingest.structure.line import PLAIN, Anchor, Line, Span, Style, common_style, set_struck_aside
from ingest.values.runs import Setting, written
from ingest.values.text import CJK

_WRAP_IN_JAPANESE = re.compile(rf"(?<=[{CJK}、。])[ \t]*+\r?\n\s*+(?=[{CJK}])")


class Context(NamedTuple):
    """What the open elements do to the text in them."""

    style: Style = PLAIN
    level: int | None = None
    list_depth: int = 0
    quotes: int = 0
    indent: int = 0
    preformatted: bool = False
    setting: Setting = Setting.PLAIN
    span: Span | None = None
    link: Anchor | None = None


Run = tuple[str, Context]


class Writer:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.block: LexborNode | None = None
        self._gap = 1
        self._item = 0
        self._label = ""
        self._runs: list[Run] = []
        self._images: dict[int, str] = {}

    def enter_block(self, is_paragraph: bool, block: LexborNode, *, item: int, label: str) -> None:
        self.leave_block(is_paragraph, block, is_item=False)
        if item:
            self._item, self._label = item, label

    def leave_block(self, is_paragraph: bool, outer: LexborNode | None, *, is_item: bool) -> None:
        if self._runs:
            self.end_line()
        self.block = outer
        if is_paragraph:
            self._gap = 1
        if is_item:
            self._item = 0

    def write(self, text: str, context: Context) -> None:
        text = written(text, context.setting)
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
            self._gap += 1

    def end_line(self) -> None:
        runs = self._runs
        if not runs:
            return
        if line := self._line(runs):
            set_struck_aside(line)
            self.lines.append(line)
        if line and line.text:
            self._gap = self._item = 0
        else:
            self._gap += 1
        self._runs, self._images = [], {}

    def _line(self, runs: list[Run]) -> Line | None:
        if len(runs) == 1 and not (self._images or runs[0][1].preformatted or runs[0][1].span):
            return self._simple_line(*runs[0])
        seen = [context for text, context in runs if text and not text.isspace()]
        first = seen[0] if seen else runs[0][1]
        source = "".join([text for text, _ in runs])
        if not seen:
            source = " ".join(self._images.values()) if first.level else ""
        text = source.strip() if first.preformatted else _collapse(source)
        line = self._new_line(text, first)
        if first.preformatted:
            line.zone = "code"
            line.indent += len(source) - len(source.lstrip())
        if any(context.style is not first.style for context in seen):
            line.style = common_style([(text, context.style) for text, context in runs])
            line.lead = _bold_lead(runs) if first.style.bold and not line.style.bold else ""
        if any(context.link for _, context in runs):
            line.anchors = self._anchors(runs, text)
        if any(context.span for context in seen):
            line.spans = _spans(runs)
        return line if text or line.anchors else None

    def _simple_line(self, source: str, context: Context) -> Line | None:
        """Most lines are one run."""
        text = _collapse(source)
        line = self._new_line(text, context)
        if context.link:
            line.anchors = (Anchor(context.link.href, text, 0),)
        return line if text else None

    def _new_line(self, text: str, context: Context) -> Line:
        style, level, _, quotes, indent, *_ = context
        number = len(self.lines) + 1
        return Line(
            text,
            number,
            indent,
            self._gap,
            style,
            level,
            self._item,
            quotes,
            block=self.block,
            label=self._label if self._item else "",
        )

    def _anchors(self, runs: list[Run], line: str) -> tuple[Anchor, ...]:
        anchors, place, first = [], 0, 0
        for end, (_, context) in enumerate(runs, 1):
            if end < len(runs) and runs[end][1].link is context.link:
                continue
            text = _collapse("".join([text for text, _ in runs[first:end]]))
            start = max(line.find(text, place, place + len(text) + 2), place)
            if context.link:
                alts = [self._images[each] for each in range(first, end) if each in self._images]
                if text or alts:
                    anchors.append(Anchor(context.link.href, text, start, " ".join(alts).strip()))
            place, first = start + len(text), end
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
