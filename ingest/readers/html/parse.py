"""Parsing HTML in time that grows with its length, however deep it nests."""

import re

from selectolax.lexbor import LexborHTMLParser

_DEEPEST = 512  # as in browsers
_FEW_TAGS = 5000
_CONTAINER = re.compile(
    r"<(/?)(?:div|section|article|main|aside|nav|blockquote|center|ul|ol|dl|details|figure)"
    r"(?:\s[^<>]*)?>",
    re.IGNORECASE,
)


def parse_html(text: str) -> LexborHTMLParser:
    """HTML's rules look through all open elements at each block, so the deepest become breaks."""
    depth = 0

    def within_limit(tag: re.Match[str]) -> str:
        nonlocal depth
        before, depth = depth, max(depth - 1, 0) if tag[1] else depth + 1
        return tag[0] if max(before, depth) <= _DEEPEST else "<br>"

    return LexborHTMLParser(
        _CONTAINER.sub(within_limit, text) if text.count("<") > _FEW_TAGS else text
    )
