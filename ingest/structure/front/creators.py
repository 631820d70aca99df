"""Who made a document: the first kind of evidence that names somebody decides."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ingest.structure.cues import Cue, Cued
from ingest.structure.dates import find_dates, fold
from ingest.structure.document import Inferred
from ingest.structure.front.cells import Cell
from ingest.structure.front.ends import Ends
from ingest.structure.front.names import Name, credited_in, is_placeholder, names_in, principals
from ingest.structure.line import Hints
from ingest.structure.typography import EMAIL, URL, is_japanese, letters, width

_BY = re.compile(
    r"(?:^\W*|(?<=[\d|,·•]) ?|\b(?:written|posted|prepared|submitted|created|compiled|reported"
    r"|authored|story|text|words|published|maintained) )"
    r"by(?:\b|(?-i:(?=[A-Z][a-z]+ [A-Z]))):? ?(?P<names>.+)",
    re.IGNORECASE,
)
_OF_ITSELF = re.compile(r"\W*(?:this|\w+ by|by|original)\b", re.IGNORECASE)
_JAPANESE_CREDIT = re.compile(
    r"(?P<names>.{2,30}?)\s*(?:\s[著作編]|[(（][著文][)）]|[/／]著|\s記)$"
)
_COPYRIGHT = re.compile(
    r"^\W*(?:all rights reserved\W*)?(?:copyright|©|\(c\))"
    r"(?:\W|copyright|\bc\b|\bby\b|\d)*(?P<names>.*)",
    re.I,
)
_RIGHTS = re.compile(r"\.? *(?:all rights? reserved|\d{4}).*", re.IGNORECASE)
_EPIGRAPH_DASHES = ("--", "—", "―")
_MOST = 30


def find_creators(ends: Ends, hints: Hints, addressed: set[int | None]) -> tuple[Inferred, ...]:
    """`addressed`: the numbers of the lines that name the addressees."""
    return next(
        (found for kind in _kinds(ends, hints, addressed) if (found := _distinct(kind))), ()
    )


def _kinds(ends: Ends, hints: Hints, addressed: set[int | None]) -> Iterator[Iterable[Inferred]]:
    """The kinds of evidence, the surest first."""
    if hints.trusted:
        yield hints.creators
    if ends.is_markup:
        yield _hinted(hints, people_only=True)
    opening = [cell for cell in ends.opening if cell.line.number not in addressed]
    yield _credited(opening)
    yield _marked(ends, hints)
    closing = [cell for cell in ends.closing if cell.line.number not in addressed]
    yield _signed(closing)
    yield _named(opening, ends, bool(addressed))
    yield _credited(closing)
    yield _named_last(closing, bool(addressed))
    yield _under_heading(ends)
    yield _hinted(hints, people_only=False)
    yield _copyright_holder([*opening, *ends.last, *ends.foot])


def _distinct(creators: Iterable[Inferred]) -> tuple[Inferred, ...]:
    by_name: dict[str, Inferred] = {}
    for creator in creators:
        if (key := letters(creator.value)) and not is_placeholder(creator.value):
            by_name.setdefault(key, creator)
    return tuple(by_name.values())[:_MOST]


def _hinted(hints: Hints, *, people_only: bool) -> Iterator[Inferred]:
    """From the first property that names somebody. A site is not its articles' author."""
    for evidence, values in groupby(hints.creators, lambda hint: hint.evidence):
        names = [name for hint in values for name in _in_property(hint.value)]
        own = [name for name in names if letters(name) not in letters(hints.site_name or "")]
        people = [n for n in names if any(each.kind == "known" for each in names_in(n))]
        chosen = [name for name in names if name in own or name in people]
        if chosen and (not people_only or any(n.is_person for c in chosen for n in names_in(c))):
            yield from (Inferred(name, evidence) for name in chosen)
            return


def _in_property(value: str) -> list[str]:
    byline = _BY.match(value)
    return credited_in(byline["names"] if byline else value)


def _credited(cells: Sequence[Cell]) -> Iterator[Inferred]:
    """Author: X, by X, 文／X, X 著."""
    labelled = [cell for cell in cells if cell.label.equals(Cue.CREATOR_LABEL) and cell.value]
    for cell in labelled:
        if cell.label.folded == labelled[0].label.folded or not cell.label.has(Cue.POST):
            for name in credited_in(cell.value) or EMAIL.findall(cell.value)[:1]:
                yield cell.inferred(name, cell.label_evidence())
    for cell, below in zip(cells if not labelled else (), [*cells[1:], None], strict=False):
        text = cell.text
        if (
            below
            and Cued(text).equals(Cue.CREATOR_LABEL)
            and len(text) > 1
            and text.lower() != "from"
        ):
            text = f"by {below.text}"
        match = _BY.search(text) or _JAPANESE_CREDIT.match(text)
        if not match or Cued(text[: match.start("names")]).has(Cue.CONTRIBUTOR, Cue.OTHER_DATE):
            continue
        if cell.is_prose and not _OF_ITSELF.match(text):
            continue
        names = names_in(match["names"])
        sure = bool(names) and (
            names[0].kind == "known" or (not cell.is_prose and _is_byline(text, names[0]))
        )
        if sure and (credited := credited_in(match["names"])):
            yield from (cell.inferred(name, "byline") for name in credited)
            return


def _is_byline(text: str, first: Name) -> bool:
    return (
        len(text) < 100
        and (first.kind != "other" or len(first.text.split()) == 1 or first.text.istitle())
        and text[-1] != "."
    )


def _marked(ends: Ends, hints: Hints) -> Iterator[Inferred]:
    """What the markup calls an author, nearest to the title."""
    last = None
    for index, line, span in ends.spans("creator"):
        if last is not None and not 0 <= index - last <= 8:
            return
        cued = Cued(span.text)
        if len(span.text) > 150 or cued.has(Cue.CONTRIBUTOR) or cued.equals(Cue.CREATOR_LABEL):
            continue
        label = cued.opening(Cue.CREATOR_LABEL)
        label = label if len(label) > 1 else ""
        names = names_in(span.text[span.text.lower().find(label) + len(label) :])
        if last is not None:
            names = [name for name in names if name.kind == "known"]
        for name in principals([name for name in names if _could_be_author(name, hints)]):
            last = index
            yield Inferred(name, ("marked up as the author",), line.number)


def _could_be_author(name: Name, hints: Hints) -> bool:
    if name.kind != "other":
        return True
    short = width(name.text) < 24 and len(name.text.split()) < 3
    return short and not Cued(name.text).has(Cue.COMMON_WORD, Cue.POST, Cue.FURNITURE_HEADING)


def _signed(cells: Sequence[Cell]) -> Iterator[Inferred]:
    """The name below "Sincerely,"."""
    for place, cell in enumerate(cells):
        if cell.cues.equals(Cue.CLOSING) and cell.text.isascii():
            below = [(each, credited_in(each.text)) for each in cells[place + 1 : place + 4]]
            people = [pair for pair in below if any(n.is_person for n in names_in(pair[0].text))]
            for signer, names in (people or below)[:1]:
                if not signer.is_prose and not signer.is_labelled and width(signer.text) < 70:
                    named = (name for name in names if not name.islower() and len(name.split()) < 6)
                    yield from (signer.inferred(name, "below the closing") for name in named)
            return


def _named(cells: Sequence[Cell], ends: Ends, is_letter: bool) -> Iterator[Inferred]:
    """Lines that hold only names, around the title."""
    lines = [
        (cell, _only_names(cell, cells))
        for cell in cells
        if cell.index <= ends.head[-1].index and not cell.text.startswith(_EPIGRAPH_DASHES)
    ]
    people = [
        cell.inferred(name.text, *_place(cell), "a person's name")
        for cell, names in lines
        for name in names
        if name.kind == "known" or (name.is_person and _is_placed_as_author(cell, cells, ends))
    ]
    if people:
        yield from people
        return
    bodies = [
        (cell, names[-1].text)
        for cell, names in lines
        if names and names[-1].kind == "organisation"
        if (is_japanese(cell.text) and (cell.at_right or is_letter))
        or (cell.index == ends.title.stop and ends.title and cell.line.style.align == "centre")
    ]
    # Of an organisation and its office in lines that touch, the last signs.
    for (cell, name), below in zip(bodies, [*bodies[1:], None], strict=False):
        if not below or below[0].index != cell.index + 1 or cell.cues.ending(Cue.POST):
            yield cell.inferred(name, *_place(cell), "an organisation's name")


def _named_last(cells: Sequence[Cell], is_letter: bool) -> Iterator[Inferred]:
    lines = [(cell, _only_names(cell, cells)) for cell in cells]
    people = [
        cell.inferred(name.text, "at the end", "a person's name")
        for cell, names in lines
        if sum(name.is_person for name in names) < 3
        for name in names[:1]
        if name.kind == "known" or (name.is_person and (cell.at_right or _has_address(cell, cells)))
    ]
    if len(people) in (1, 2):  # more are a list of thanks
        yield from people
    elif is_letter:
        bodies = [(c, n[-1]) for c, n in lines if n and n[-1].kind == "organisation" and c.at_right]
        yield from (
            cell.inferred(name.text, "at the end, on the right") for cell, name in bodies[-1:]
        )


def _only_names(cell: Cell, cells: Sequence[Cell]) -> list[Name]:
    if cell.is_labelled or cell.is_prose or cell.line.item or width(cell.text) > 160:
        return []
    below = next((each for each in cells if each.index == cell.index + 1), cell)
    if cell.cues.has(Cue.CONTRIBUTOR, Cue.OTHER_DATE) or below.cues.opening(Cue.CONTRIBUTOR):
        return []
    names = names_in(cell.text)
    linked = any(not anchor.href.startswith("mailto:") for anchor in cell.line.anchors)
    if not names or names[0].kind == "other" or (linked and names[0].kind != "known"):
        return []
    return names


def _place(cell: Cell) -> tuple[str, ...]:
    return ("near the top", "on the right") if cell.at_right else ("near the top",)


def _is_placed_as_author(cell: Cell, cells: Sequence[Cell], ends: Ends) -> bool:
    # Any few kanji could be a name, so under a title they are rather a subtitle.
    under_title = bool(ends.title) and cell.index == ends.title.stop and not is_japanese(cell.text)
    on_the_right = cell.at_right and is_japanese(cell.text)
    centred = cell.line.style.align == "centre" or len(cell.line.style.rules) > 1
    dated = any(find_dates(fold(each.text)) for each in cells if 0 <= each.index - cell.index <= 1)
    return _has_address(cell, cells) or on_the_right or (under_title and (centred or dated))


def _has_address(cell: Cell, cells: Sequence[Cell]) -> bool:
    """In its own line, or alone in one of the next two."""
    below = (each.text.strip("<>()") for each in cells if 0 < each.index - cell.index <= 2)
    return bool(EMAIL.search(cell.text)) or any(EMAIL.fullmatch(text) for text in below)


def _under_heading(ends: Ends) -> Iterator[Inferred]:
    """A section called Author, as manual pages have."""
    for cell in ends.section(Cue.CREATOR_LABEL)[:3]:
        byline = _BY.search(cell.text)
        names = names_in(byline["names"] if byline else cell.text.lstrip("*-・ "))
        if names and names[0].is_person and not cell.cues.has(Cue.CONTRIBUTOR):
            known = (name for name in names if name.kind == "known" or name is names[0])
            yield from (cell.inferred(name.text, "under the heading for authors") for name in known)


def _copyright_holder(cells: Sequence[Cell]) -> Iterator[Inferred]:
    """The only notice, if it names people."""
    notices = {
        match["names"]: cell
        for cell in cells
        if (match := _COPYRIGHT.match(cell.text)) and match["names"]
    }
    if len(notices) == 1:
        ((holder, cell),) = notices.items()
        names = names_in(URL.sub("", _RIGHTS.sub("", holder)))
        if names and names[0].kind == "known":
            people = (name.text for name in names if name.is_person)
            yield from (cell.inferred(name, "holds the copyright") for name in people)
