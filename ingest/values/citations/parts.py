"""The first author, the title and the year of a reference.

Styles are many and ambiguous, so each way in which the authors could end gives a candidate. A title
is only sought right after the authors: the book or journal that follows it is another work.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from ingest.values.citations.pointers import POINTER
from ingest.values.text import CJK, fold, is_japanese

SAME_AUTHORS = re.compile(r"[-–—―─_]{2,}|—")

_CAPITAL = "[A-ZÀ-ÞĀ-ſ]"
_PARTICLE = "(?:v[ao]n|de[rnl]?|d[aiou]|dos|l[ae]|te[rn]|al|el|bin)"
_WORD = rf"(?:{_PARTICLE} ){{0,2}}(?:d['’])?{_CAPITAL}[\w'’-]{{1,30}}+"
_INITIAL = rf"{_CAPITAL}(?:\.?-\w)?\."
_AND = "(?:[,;]? (?:and|&) |(?:[,;] ?){1,2})"
_YEAR = r"(?:1[6-9]|20)\d\d"
_NAME_FORMS = (
    rf"{_WORD}(?: {_WORD})?,? (?:(?: ?{_INITIAL}){{1,4}}(?!\w)|[A-Z]{{1,3}}\b)",  # Lee, A. B.
    rf"(?:{_INITIAL} ?){{1,4}}{_WORD}(?: {_WORD})?",  # A. B. Lee
    rf"(?:(?:{_INITIAL} ?|{_WORD} |[A-Z] |(?:of|for|the) )){{0,6}}{_WORD}(?: [A-Z]\.(?=[, ]))?",
)
_AFTER_NAMES = (
    r"(?:,? (?:et\.? al|and others|Jr)\.?)?(?:,? \(?(?:[Ee]ds?|editors?)\b\.?\)?)?"
    rf"(?:[.,:]? ?[(\[]?(?P<year>{_YEAR})[a-z]?(?:, [\w ]{{3,12}}(?=\)))?[)\]]?[.,:]? ?"
    r"|(?P<stop>[.,:]) |(?<=\.) |[,:]? ?(?=[\"“「『]))"
)
_AUTHORS = [
    re.compile(rf"(?P<first>{name})(?:{_AND}(?:{name})){{0,60}}{_AFTER_NAMES}")
    for name in _NAME_FORMS
]
_JAPANESE_NAME = rf"[{CJK}A-Z](?:[{CJK}A-Za-z =]|(?<=[A-Z])\.){{0,24}}+"
_JAPANESE_AUTHORS = re.compile(
    rf"(?P<first>{_JAPANESE_NAME})(?:[,、・;/] ?{_JAPANESE_NAME}){{0,30}}+(?:\([編著監修訳]+\))?"
    rf"(?:[,.]? ?\(?(?P<year>{_YEAR})[a-z年]?\)?[.,:、]? ?"
    r"|(?P<stop>[:.。]) ?|[,、]? ?(?=[「『\"“]))"
)
_JAPANESE_SHORT_NAMES = re.compile(
    rf"(?P<first>[{CJK} ]{{2,7}})(?:[,、・] ?[{CJK} ]{{2,6}}){{0,30}}(?P<stop>[,、]) ?(?P<year>)"
)
_QUOTED = re.compile(
    r"(?:[\"“”]|``)(.{2,300}?)(?:[\"”]|'')(?!\w)|[‘'](.{2,300}?)[’'](?!\w| \w)"
    r"|「(.{2,300}?)」(?![ぁ-ん])|『(.{2,300}?)』(?![ぁ-ん])"
)
_FULL_STOP = re.compile(r"(?:\.|(?<=[?!]))(?: (?!Part |[IV]+\b)|$)|。|\.(?=[^ -~])|$")
_COMMA = re.compile(r", (?![a-z])|, (?=in |vol|p+\. )|[,、](?=[^ -~])")
_DETAILS = re.compile(rf",? ?\({_YEAR}|, (?:{_YEAR}|\d+\w\w ed|vol(?:ume|\.) |pp?\. |pages )")
_BRACKETED_YEAR = re.compile(rf"\(({_YEAR})[a-z]?\)")
_LONE_YEAR = re.compile(rf"(?<![\d–/-])({_YEAR})(?!\d|[–-]+\d{{3}})")
_NO_SUBTITLE = re.compile(r"\d\W*\d|\bURL\b|^\W*(?:In|Journal|Proc)\b|^\..*,")
_MOST_ENDS = 3


class Candidate(NamedTuple):
    author: str
    """The first, as written; empty if there is none."""
    title: str
    year: str


def candidates_in(reference: str) -> Iterator[Candidate]:
    """The reference is folded, and without its label."""
    text = POINTER.sub(". ", reference)
    lists = list(_author_lists(text))
    for names in lists:
        rest = text[names.end() :]
        for title in _titles(rest, commas_part=names["stop"] in (",", ":", "、")):
            yield Candidate(names["first"], title, names["year"] or year_in(rest[len(title) :]))
    if not lists:
        yield from (Candidate("", title, "") for title in _titles(text, commas_part=False))


def with_authors_repeated(references: Iterable[str]) -> Iterator[str]:
    """A dash in the authors' place stands for those of the entry above."""
    author = ""
    for text in references:
        if dash := SAME_AUTHORS.match(text):
            yield author + text[dash.end() :]
        else:
            author = next((names["first"] for names in _author_lists(fold(text))), "")
            yield text


def opens_with_author(text: str) -> bool:
    return any(_author_lists(text))


def year_in(text: str) -> str:
    year = _BRACKETED_YEAR.search(text) or _LONE_YEAR.search(text)
    return year[1] if year else ""


def _author_lists(text: str) -> Iterator[re.Match[str]]:
    forms = (_JAPANESE_AUTHORS, _JAPANESE_SHORT_NAMES) if is_japanese(text[:2]) else _AUTHORS
    return filter(None, (form.match(text) for form in forms))


def _titles(rest: str, *, commas_part: bool) -> Iterator[str]:
    """A title may hold the very mark that ends it, so the first few places are tried."""
    if quoted := _QUOTED.match(rest):
        yield quoted[quoted.lastindex or 0]
        return
    marks = (_FULL_STOP, _DETAILS, *([_COMMA] if commas_part else []))
    ends = sorted({end.start() for mark in marks for end in mark.finditer(rest[:400])})
    yield rest[: ends[0]]
    for start, end in pairwise(ends[:_MOST_ENDS]):
        if not _NO_SUBTITLE.search(rest[start:end]):
            yield rest[:end]
