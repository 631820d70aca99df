"""An HTML tree as the lines that a reader of the page sees."""

from functools import lru_cache
from itertools import groupby

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ingest.structure.html.context import BLOCKS, PARAGRAPHS, UNSEEN, Context, enter
from ingest.structure.line import Anchor, Line, Span, Style


@lru_cache(maxsize=1)  # the readers of structure and of links ask for the same tree in turn
def html_lines(tree: LexborHTMLParser) -> tuple[Line, ...]:
    """All the lines, furniture included. They are shared: do not change them."""
    writer = _Writer()
    node = tree.body.first_child if tree.body else None
    context = Context()
    # A loop and not recursion, since pages nest deeper than Python's stack.
    ancestors: list[tuple[LexborNode, str, Context]] = []
    while node is not None or ancestors:
        if node is None:
            node, tag, outer = ancestors.pop()
            writer.close(tag, context, outer)
            context = outer
        elif (tag := node.tag or "-comment") == "-text":
            writer.write(node.text_content or "", context)
        elif tag == "br":
            writer.line_break()
        elif tag not in UNSEEN and (inner := enter(context, tag, node)):
            writer.open(tag, inner, context)
            ancestors.append((node, tag, context))
            node, context = node.first_child, inner
            continue
        node = node.next
    writer.end_line()
    return tuple(writer.lines)


class _Writer:
    """Gathers runs of text into lines."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._runs: list[tuple[str, Context]] = []
        self._gap = 1
        self._item = 0

    def open(self, tag: str, inner: Context, outer: Context) -> None:
        if tag in BLOCKS and not outer.level:
            self.end_line()
            if tag in PARAGRAPHS:
                self._gap = 1
            if tag == "li":
                self._item = max(inner.list_depth, 1)
        elif tag in BLOCKS:
            self.write(" ", outer)

    def close(self, tag: str, inner: Context, outer: Context) -> None:
        if tag in BLOCKS and not outer.level:
            self.end_line()
            if tag in PARAGRAPHS:
                self._gap = 1
            if tag == "li":
                self._item = 0

    def write(self, text: str, context: Context) -> None:
        if context.preformatted and "\n" in text:
            *whole, text = text.split("\n")
            for part in whole:
                self.write(part, context)
                self.line_break()
        if self._runs or (text and (context.preformatted or not text.isspace())):
            self._runs.append((text, context))

    def line_break(self) -> None:
        if not self._runs:
            self._gap += 1
        elif self._runs[-1][1].level:
            self._runs.append((" ", self._runs[-1][1]))
        else:
            self.end_line()

    def end_line(self) -> None:
        if not self._runs:
            return
        runs, self._runs = self._runs, []
        seen = [context for text, context in runs if text and not text.isspace()]
        if not seen:
            self._gap += 1
            return
        first = seen[0]
        written = "".join([text for text, _ in runs])
        text = written.strip() if first.preformatted else " ".join(written.split())
        style = _common_style(runs, seen)
        line = Line(text, len(self.lines) + 1, first.indent, self._gap, style)
        line.level, line.item, line.zone = first.level, self._item, first.zone
        if first.preformatted:
            line.indent += len(written) - len(written.lstrip())
        if first.style.bold and not style.bold:
            line.lead = _bold_lead(runs)
        if any(context.link for context in seen):
            line.anchors = _anchors(runs, text)
        if any(context.field for context in seen):
            line.spans = _spans(runs)
        self.lines.append(line)
        self._gap = self._item = 0


Runs = list[tuple[str, Context]]


def _common_style(runs: Runs, seen: list[Context]) -> Style:
    styles = {context.style for context in seen}
    if len(styles) > 1:  # a bullet or a bracket may stand outside the emphasis
        styles = {c.style for text, c in runs if any(map(str.isalpha, text))} or styles
    if len(styles) == 1:
        return styles.pop()
    sizes, bold, italic, underlined, colours, _ = zip(*styles, strict=True)
    return Style(
        min(sizes), all(bold), all(italic), all(underlined), min(colours), seen[0].style.align
    )


def _bold_lead(runs: Runs) -> str:
    lead = []
    for text, context in runs:
        if not context.style.bold and text.strip():
            break
        lead.append(text)
    return " ".join("".join(lead).split())


def _anchors(runs: Runs, line: str) -> tuple[Anchor, ...]:
    anchors, place = [], 0
    for _, group in groupby(runs, lambda run: id(run[1].link)):
        texts, contexts = zip(*group, strict=True)
        text = " ".join("".join(texts).split())
        start = max(line.find(text, place, place + len(text) + 2), place)
        if text and (link := contexts[0].link):
            anchors.append(Anchor(link.href, text, start))
        place = start + len(text)
    return tuple(anchors)


def _spans(runs: Runs) -> tuple[Span, ...]:
    spans = []
    for _, group in groupby(runs, lambda run: id(run[1].field)):
        texts, contexts = zip(*group, strict=True)
        if (span := contexts[0].field) and (text := " ".join("".join(texts).split())):
            spans.append(Span(span.field, span.text or text))
    return tuple(spans)
