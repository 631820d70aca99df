"""An HTML tree as the lines that a reader of the page sees."""

from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ingest.readers.html.labels import Labels
from ingest.readers.html.regions import Extent, mark_zones
from ingest.readers.html.roles import Role, is_decoration, role_of
from ingest.readers.html.settings import settings_of
from ingest.readers.html.style import (
    STYLING_ATTRIBUTES,
    STYLING_TAGS,
    Attributes,
    class_rules,
    css_of,
    styled,
)
from ingest.readers.html.writer import Context, Writer
from ingest.structure.line import Anchor, Line, Span
from ingest.values.runs import Setting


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


_Open = tuple[LexborNode, str, Context, LexborNode | None, Role | None, int]
"""A block or a styled element, with the context, block and count of lines from before it."""


class _Walker:
    def __init__(self, tree: LexborHTMLParser) -> None:
        self.writer = Writer()
        self.extents: list[Extent] = []
        # Where tags declare the outline, style sheets are large and would add nothing.
        self._rules = {} if tree.css_first("h2, h3") else class_rules(tree)
        self._settings = settings_of(tree)
        self._labels = Labels()
        self._has_content = tree.css_first("main, article") is not None

    def walk(self, node: LexborNode | None) -> None:
        """A loop and not recursion, since pages nest deeper than Python's stack."""
        writer, context, ancestors = self.writer, Context(), list[_Open]()
        while node is not None or ancestors:
            if node is None:
                node, tag, context, block, role, start = ancestors.pop()
                if tag in _BLOCKS and not context.level:
                    writer.leave_block(tag in _PARAGRAPHS, block, is_item=tag == "li")
                    if role and len(writer.lines) > start:
                        self.extents.append(Extent(role, start, len(writer.lines), node))
            elif (tag := node.tag or "-comment") == "-text":
                writer.write(node.text_content or "", context)
            elif tag == "br":
                writer.line_break(context)
            elif tag == "img":
                writer.image(node.attributes.get("alt") or "", context)
            elif tag not in _UNSEEN and (inner := self._open(node, tag, context, ancestors)):
                node, context = node.first_child, inner
                continue
            node = node.next
        writer.end_line()

    def _open(
        self, node: LexborNode, tag: str, outer: Context, ancestors: list[_Open]
    ) -> Context | None:
        """The context inside an element; None if it is not seen."""
        attributes, writer = node.attributes, self.writer
        role = role_of(tag, attributes)
        setting = self._settings.of(node, tag, attributes)
        if Setting.HIDDEN in setting or (outer.level and is_decoration(attributes)):
            return None
        if role == "furniture" and self._is_menu(node, tag):
            return None
        inner = _enter(outer, tag, attributes)
        if setting:
            inner = inner._replace(setting=inner.setting | setting)
        if tag in STYLING_TAGS or self._rules or not STYLING_ATTRIBUTES.isdisjoint(attributes):
            style = styled(inner.style, css_of(tag, attributes, self._rules))
            inner = inner if style == inner.style else inner._replace(style=style)
        if role in ("title", "subtitle", "creator", "date"):
            value = attributes.get("datetime") or attributes.get("content") or ""
            inner = inner._replace(span=Span(role, "", value))
        block = writer.block
        if tag in _BLOCKS and outer.level:
            writer.write(" ", outer)
        elif tag in _BLOCKS:
            item = tag == "li" and (inner.list_depth or 1)
            label = self._labels.of(node) if item else ""
            writer.enter_block(tag in _PARAGRAPHS, node, item=item, label=label)
        ancestors.append((node, tag, outer, block, role, len(writer.lines)))
        return inner

    def _is_menu(self, node: LexborNode, tag: str) -> bool:
        """Menus are half of a modern page's elements, and nobody reads their lines."""
        return self._has_content and tag in ("nav", "ul") and not node.css_first("h1, p, time")


def _enter(outer: Context, tag: str, attributes: Attributes) -> Context:
    if tag == "a":
        href = attributes.get("href")
        return outer if href is None else Context(*outer[:-1], Anchor(href, "", 0))
    if tag in _LEVELS:
        return outer._replace(level=_LEVELS[tag])
    if tag in _LISTS:
        return outer._replace(list_depth=outer.list_depth + 1, indent=outer.indent + _INDENT)
    if tag == "blockquote":
        return outer._replace(quotes=outer.quotes + 1, indent=outer.indent + _INDENT)
    if tag == "dd":
        return outer._replace(indent=outer.indent + _INDENT)
    return outer._replace(preformatted=True) if tag in ("pre", "xmp", "listing") else outer
