"""What an element does to the text in it: its style, its zone, what the markup calls it."""

import re
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from ingest.structure.line import PLAIN, Anchor, Span, Style, Zone


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


UNSEEN = _tags(
    "-comment script style template svg math iframe object select textarea button rt rp title"
    " audio video canvas dialog input img"
)
PARAGRAPHS = _tags(
    "p div h1 h2 h3 h4 h5 h6 hr pre blockquote center address ul ol dl table tr td th caption"
    " section article main header footer nav aside figure figcaption form fieldset legend"
    " details summary"
)
BLOCKS = PARAGRAPHS | {"li", "dt", "dd"}

_LEVELS = {f"h{level}": level for level in range(1, 7)}
_FONT_SIZES = (0.63, 0.82, 1.0, 1.13, 1.5, 2.0, 3.0)
_RELATIVE_SIZE = re.compile(r"\s*([+-]?)(\d)")


class Context(NamedTuple):
    style: Style = PLAIN
    zone: Zone = "body"
    level: int | None = None
    list_depth: int = 0
    indent: int = 0
    preformatted: bool = False
    link: Anchor | None = None
    field: Span | None = None


def enter(outer: Context, tag: str, node: LexborNode) -> Context | None:
    """The context inside an element; None if the element is hidden."""
    attributes = node.attributes
    if "hidden" in attributes:
        return None
    inner = outer
    if tag == "a" and (href := attributes.get("href")) is not None:
        inner = inner._replace(link=Anchor(href, "", 0))
    elif tag in _LEVELS:
        inner = inner._replace(level=_LEVELS[tag])
    elif tag in ("ul", "ol"):
        inner = inner._replace(list_depth=inner.list_depth + 1, indent=inner.indent + 4)
    elif tag in ("dd", "blockquote"):
        inner = inner._replace(indent=inner.indent + 4)
    elif tag == "pre":
        inner = inner._replace(preformatted=True, zone="code")
    elif tag in ("nav", "aside", "footer"):
        inner = inner._replace(zone="furniture")
    colour = attributes.get("color") or attributes.get("bgcolor")
    style = _styled(inner.style, tag, attributes.get("size"), colour, attributes.get("align"))
    return inner if style == inner.style else inner._replace(style=style)


@lru_cache(maxsize=1024)
def _styled(
    style: Style, tag: str, size: str | None, colour: str | None, align: str | None
) -> Style:
    if tag in ("b", "strong", "th"):
        style = style._replace(bold=True)
    elif tag in ("i", "em"):
        style = style._replace(italic=True)
    elif tag == "u":
        style = style._replace(underlined=True)
    elif tag in ("big", "small"):
        style = style._replace(size=style.size * (1.2 if tag == "big" else 0.83))
    elif tag == "font" and (match := _RELATIVE_SIZE.match(size or "")):
        step = int(match[0]) + (3 if match[1] else 0)
        style = style._replace(size=_FONT_SIZES[min(max(step, 1), 7) - 1])
    if tag == "center" or (align or "").lower() == "center":
        style = style._replace(align="centre")
    return style._replace(colour=colour.lower()) if colour else style
