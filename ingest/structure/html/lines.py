"""An HTML tree as the lines that a reader of the page sees."""

from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ingest.structure.html.regions import Extent, mark_zones
from ingest.structure.html.roles import Role, role_of
from ingest.structure.html.style import (
    STYLING_ATTRIBUTES,
    STYLING_TAGS,
    Attributes,
    class_rules,
    css_of,
    styled,
)
from ingest.structure.html.writer import Context, Writer
from ingest.structure.line import Anchor, Line, Span


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_UNSEEN = _tags(
    "-comment script style template svg math iframe object select textarea button rt rp title"
    " audio video canvas dialog input meta link source"
)
_PARAGRAPHS = _tags(
    "p div h1 h2 h3 h4 h5 h6 hr pre blockquote center address ul ol dl table tr td th caption"
    " section article main header footer nav aside figure figcaption form fieldset legend"
    " details summary menu dir"
)
_BLOCKS = _PARAGRAPHS | {"li", "dt", "dd"}
_LISTS = _tags("ul ol menu dir")
_LEVELS = {f"h{level}": level for level in range(1, 7)}
_INDENT = 4


class Page(NamedTuple):
    lines: tuple[Line, ...]
    """With those that hold only linked images, and so no text."""
    extents: list[Extent]


@lru_cache(maxsize=1)  # the readers of structure and of links ask for the same tree in turn
def page_of(tree: LexborHTMLParser) -> Page:
    """The lines are shared: do not change them."""
    walker = _Walker(tree)
    walker.walk(tree.body.first_child if tree.body else None)
    mark_zones(walker.writer.lines, walker.extents)
    return Page(tuple(walker.writer.lines), walker.extents)


def html_lines(tree: LexborHTMLParser) -> tuple[Line, ...]:
    """The lines that have text, furniture included."""
    return tuple(line for line in page_of(tree).lines if line.text)


class _Open(NamedTuple):
    node: LexborNode
    tag: str
    outer: Context
    outer_block: LexborNode | None
    role: Role | None
    start: int


class _Walker:
    def __init__(self, tree: LexborHTMLParser) -> None:
        self.writer = Writer()
        self.extents: list[Extent] = []
        # Where tags declare the outline, style sheets are large and would add nothing.
        self._rules = {} if tree.css_first("h2, h3") else class_rules(tree)

    def walk(self, node: LexborNode | None) -> None:
        """A loop and not recursion, since pages nest deeper than Python's stack."""
        writer, context, ancestors = self.writer, Context(), list[_Open]()
        while node is not None or ancestors:
            if node is None:
                element = ancestors.pop()
                self._close(element)
                node, context = element.node, element.outer
            elif (tag := node.tag or "-comment") == "-text":
                writer.write(node.text_content or "", context)
            elif tag == "br":
                writer.line_break(context)
            elif tag == "img":
                writer.image(node.attributes.get("alt") or "", context)
            elif tag not in _UNSEEN and (opened := self._open(node, tag, context)):
                ancestors.append(opened[0])
                node, context = node.first_child, opened[1]
                continue
            node = node.next
        writer.end_line()

    def _open(self, node: LexborNode, tag: str, outer: Context) -> tuple[_Open, Context] | None:
        """The element and the context inside it; None if it is not seen."""
        attributes, writer = node.attributes, self.writer
        inner = _enter(outer, tag, attributes)
        if tag in STYLING_TAGS or self._rules or not STYLING_ATTRIBUTES.isdisjoint(attributes):
            style = styled(inner.style, css_of(tag, attributes, self._rules))
            if style is None:
                return None
            inner = inner._replace(style=style)
        role = role_of(tag, attributes)
        is_block = tag in _BLOCKS and not outer.level
        if "hidden" in attributes or (role == "furniture" and outer.level):
            return None
        if role in ("title", "subtitle", "creator", "date"):
            value = attributes.get("datetime") or attributes.get("content") or ""
            inner = inner._replace(span=Span(role, "", value))
        outer_block = writer.block
        if is_block:
            self._part(tag)
            writer.block = node
            if tag == "li":
                writer.item = max(inner.list_depth, 1)
        elif tag in _BLOCKS:
            writer.write(" ", outer)
        role = role if is_block else None
        return _Open(node, tag, outer, outer_block, role, len(writer.lines)), inner

    def _close(self, element: _Open) -> None:
        if element.tag in _BLOCKS and not element.outer.level:
            self._part(element.tag)
            self.writer.block = element.outer_block
            if element.tag == "li":
                self.writer.item = 0
            if element.role and (end := len(self.writer.lines)) > element.start:
                self.extents.append(Extent(element.role, element.start, end, element.node))

    def _part(self, tag: str) -> None:
        self.writer.end_line()
        if tag in _PARAGRAPHS:
            self.writer.gap = 1


def _enter(outer: Context, tag: str, attributes: Attributes) -> Context:
    if tag == "a":
        href = attributes.get("href")
        return outer if href is None else outer._replace(link=Anchor(href, "", 0))
    if tag in _LEVELS:
        return outer._replace(level=_LEVELS[tag])
    if tag in _LISTS:
        return outer._replace(list_depth=outer.list_depth + 1, indent=outer.indent + _INDENT)
    if tag == "blockquote":
        return outer._replace(quotes=outer.quotes + 1, indent=outer.indent + _INDENT)
    if tag == "dd":
        return outer._replace(indent=outer.indent + _INDENT)
    return outer._replace(preformatted=True) if tag in ("pre", "xmp", "listing") else outer
