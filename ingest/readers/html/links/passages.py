"""The lines of a page's content, with their links resolved."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ingest.aspects.links import Chain, Entry
from ingest.readers.html.lines import html_lines, page_of
from ingest.readers.html.links.cells import CellPlace, CellPlaces
from ingest.structure.headings import find_headings
from ingest.structure.line import Line
from ingest.urls import absolute, is_web, without_anchor

BARE_URL = re.compile(r"""https?://(?:[!#-&*-;=?-Z\\^-z~]|\([!-'*-~]*\))+(?<![.,;:!?*_])""")
_MAX_ANCESTORS = 24
_CREDIT = re.compile(r"\b(?:powered|hosted|designed|theme) by\b", re.IGNORECASE)
_FOOTER = re.compile(
    r"^(?:©|\(c\) *\d{4}|copyright *(?:©|\(c\)|\d{4})|(?:proudly )?(?:powered|hosted) by\b)"
    r"|all rights reserved",
    re.IGNORECASE,
)


class Spot(NamedTuple):
    """A link in a line."""

    url: str
    """Empty if it leads to no other web page."""
    text: str
    start: int
    end: int
    """The same as the start for an image, whose text is its alternative text."""


@dataclass(slots=True)
class Passage:
    line: Line
    spots: list[Spot]
    cell: CellPlace | None
    depth: int | None
    """Its depth in the page's outline, if the structure reader takes it for a heading."""
    is_field: bool
    """It is all that its cell holds, and other cells stand beside it."""
    folds: frozenset[int]
    """The `details` elements around it. What begins in one ends with it."""
    entries: list[Entry] = field(default_factory=list)
    describes: bool = False
    """It goes on about the entry before it."""
    chain: Chain = ()

    @property
    def tag(self) -> str:
        return self.line.block.tag or "" if self.line.block else ""


def read_passages(tree: LexborHTMLParser, url: str, base: str) -> list[Passage]:
    """Navigation, side bars, footers and program code are left out."""
    lines, cells = html_lines(tree), CellPlaces(tree)
    depths = {id(lines[index]): depth for index, depth in find_headings(lines).items()}
    placed = [
        (line, cells.around(line.block))
        for line in page_of(tree).lines
        if line.zone != "furniture"
        and (line.zone != "code" or line.anchors)
        and not _is_small_print(line)
    ]
    sizes = Counter(cell for _, cell in placed)
    has_folds = tree.css_first("details") is not None
    passages = []
    for line, cell in placed:
        is_field = cell is not None and cell.row.filled > 1 and sizes[cell] == 1
        depth = None if is_field else depths.get(id(line))
        folds = _folds(line.block) if has_folds else frozenset()
        passages.append(Passage(line, _spots(line, url, base), cell, depth, is_field, folds))
    return passages


def web_url(href: str, base: str | None = None) -> str:
    url = absolute(href, base)
    return without_anchor(url) if url and is_web(url) else ""


def _folds(block: LexborNode | None) -> frozenset[int]:
    folds = []
    for _ in range(_MAX_ANCESTORS):
        if block is None:
            break
        if block.tag == "details":
            folds.append(block.mem_id)
        block = block.parent
    return frozenset(folds)


def _is_small_print(line: Line) -> bool:
    """A footer that the markup does not call one."""
    is_credit = line.style.size < 1 and not line.item and _CREDIT.search(line.text)
    return bool(is_credit or _FOOTER.search(line.text))


def _spots(line: Line, url: str, base: str) -> list[Spot]:
    spots = []
    for anchor in line.anchors:
        target = "" if anchor.href.startswith("#") else web_url(anchor.href, base)
        end = anchor.start + len(anchor.text)
        spots.append(Spot(target * (target != url), anchor.text or anchor.alt, anchor.start, end))
    if "://" in line.text and not any(spot.end > spot.start for spot in spots):
        spots += [Spot(web_url(m[0]), m[0], *m.span()) for m in BARE_URL.finditer(line.text)]
    return spots
