"""How deep each heading is. The levels come from the document's own usage."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from ingest.structure.headings.candidates import Candidate
from ingest.structure.headings.series import Series, look

_DEEPEST = 12
_PART, _CHAPTER, _SECTION = -2, -1, 0
_TIERS = {
    **dict.fromkeys(("book", "part", "第編", "第部"), _PART),
    **dict.fromkeys(("chapter", "appendix", "annex", "第章", "付録", "附録"), _CHAPTER),
    **dict.fromkeys(("補記", "補遺", "別紙", "別添", "別表"), _CHAPTER),
    "第節": _SECTION,
}


@dataclass(frozen=True)
class Heading:
    candidate: Candidate
    level: Hashable
    """What it shares with the headings of its level."""
    peers: int
    """How many do, itself included."""


def headings_in(all_series: Iterable[Series]) -> list[Heading]:
    headings = [Heading(each, look(s[0]), len(s)) for s in all_series for each in s]
    return sorted(headings, key=lambda heading: heading.candidate.start)


def depths_of(headings: Iterable[Heading]) -> list[int]:
    """A level that is new goes under the open ones, unless it outranks them."""
    depths: list[int] = []
    open_: list[Heading] = []
    above: dict[Hashable, set[Hashable]] = {}
    for heading in headings:
        levels = [each.level for each in open_]
        if heading.level in levels:
            del open_[levels.index(heading.level) :]
        while open_ and (len(open_) == _DEEPEST or _closes(heading, open_[-1], above)):
            open_.pop()
        above.setdefault(heading.level, set()).update(each.level for each in open_)
        open_.append(heading)
        depths.append(len(open_))
    return depths


def _closes(new: Heading, old: Heading, above: dict[Hashable, set[Hashable]]) -> bool:
    one, other = new.candidate, old.candidate
    if one.line.level is not None or other.line.level is not None:
        return (one.line.level or _DEEPEST) <= (other.line.level or _DEEPEST)
    if one.line.style.size != other.line.style.size:
        return one.line.style.size > other.line.style.size
    tier, other_tier = _tier(one), _tier(other)
    if tier is not None and other_tier is not None:
        return tier <= other_tier
    if new.level in above.get(old.level, ()):
        return True
    if old.level in above.get(new.level, ()):
        return False
    if bool(one.numbers) != bool(other.numbers) and not (_is_marked(one) and _is_marked(other)):
        # Abstract stands beside 1, and References beside 9.
        numbered = new if one.numbers else old
        alike = one.emphasis == other.emphasis and one.line.indent == other.line.indent
        if alike and (numbered is old or _could_be_chapter(numbered)):
            return True
    return _prominence(one) > _prominence(other)


def _tier(each: Candidate) -> int | None:
    """Where the marker itself tells the level."""
    marker = each.marker
    if marker is None:
        return None
    if marker.kind == "dotted":
        return len(marker.numbers) - (marker.numbers[-1] == 0)
    if not marker.form.strip("=#*") and len(marker.form) < 6:
        return len(marker.form)
    return _TIERS.get(marker.form)


def _could_be_chapter(heading: Heading) -> bool:
    marker = heading.candidate.marker
    assert marker
    return marker.kind == "named" or (marker.kind == "counted" and marker.form[0] in "1１I一")


def _is_marked(each: Candidate) -> bool:
    return each.marker is not None or bool(each.line.style.rules)


def _prominence(each: Candidate) -> tuple[bool, bool, int]:
    style = each.line.style
    indent = each.line.indent if style.align == "left" and len(style.rules) < 2 else 0
    chapter = (_tier(each) or 0) < 0
    return chapter, style.align == "centre" and not each.marker, -indent
