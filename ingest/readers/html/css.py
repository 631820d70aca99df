"""The rules of a page's own style sheets."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_BRACE = re.compile(r"([{}])")
_ALWAYS = re.compile(r"|all|screen|@media\s+(?:only\s+)?(?:all|screen)|@layer\b.*", re.I | re.S)


class Rule(NamedTuple):
    selectors: str
    declarations: str
    is_conditional: bool
    """It holds only in print, on some screens, or within another rule."""


@lru_cache(maxsize=1)
def rules_of(tree: LexborHTMLParser) -> tuple[Rule, ...]:
    return tuple(
        rule
        for sheet in tree.css("style")
        if not (sheet.parent and sheet.parent.tag == "noscript")
        for rule in _rules(sheet.text(), sheet.attributes.get("media") or "")
    )


def _rules(css: str, media: str) -> Iterator[Rule]:
    pieces = _BRACE.split(_COMMENT.sub("", css))
    # What stands before each open brace, and whether anything around it is a condition.
    opened = [(media.strip(), False)]
    for text, brace in zip(pieces[::2], pieces[1::2], strict=False):
        head, is_conditional = opened[-1]
        if brace == "{":
            is_conditional = is_conditional or not _ALWAYS.fullmatch(head)
            opened.append((text.rpartition(";")[2].strip(), is_conditional))
        elif len(opened) > 1:
            opened.pop()
            if not head.startswith("@"):
                yield Rule(head, text, is_conditional)


def declared(css: str) -> Iterator[tuple[str, str]]:
    """Each property with its value, in lower case."""
    for declaration in css.lower().split(";"):
        name, _, value = declaration.partition("!")[0].partition(":")
        yield name.strip(), value.strip()
