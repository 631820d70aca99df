"""Who made a document: the first kind of evidence that names somebody decides."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ingest.structure.document import Inferred
from ingest.structure.front import credits, signers
from ingest.structure.front.ends import Ends
from ingest.structure.front.page import Front
from ingest.structure.line import Hints
from ingest.values.names import clean_names, name_key
from ingest.values.text import EMAIL


def find_creators(
    ends: Ends, hints: Hints, addressees: Iterable[Inferred], front: Front
) -> tuple[Inferred, ...]:
    is_declared = (hints.trusted and hints.creators) or (
        ends.is_markup and any(credits.hinted(hints, people_only=True))
    )
    if front.authors.names and not is_declared and (front.is_paper or not addressees):
        return front.authors.names
    for kind in _kinds(ends, hints, {each.line for each in addressees}, front):
        by_name: dict[str, Inferred] = {}
        for creator in kind:
            # Where a document gives only an address for its author, that is the name.
            for name in clean_names(creator.value) or EMAIL.findall(creator.value)[:1]:
                by_name.setdefault(name_key(name), replace(creator, value=name))
        if by_name:
            return tuple(by_name.values())
    return ()


def _kinds(
    ends: Ends, hints: Hints, addressed: set[int | None], front: Front
) -> Iterator[Iterable[Inferred]]:
    """The surest first."""
    if hints.trusted:
        yield hints.creators
    if ends.is_markup:
        yield credits.hinted(hints, people_only=True)
    if front.authors.strips:  # a byline that could not be read whole, and a part of it is wrong
        yield credits.hinted(hints, people_only=True) if len(hints.creators) > 1 else ()
        return
    opening = [segment for segment in ends.opening if segment.line.number not in addressed]
    yield credits.labelled(opening)
    yield credits.byline(opening)
    yield credits.marked_up(ends)
    yield front.agencies
    if front.is_paper:  # any other name on its page is a part of the byline, or is cited
        yield credits.hinted(hints, people_only=True)
        return
    closing = [segment for segment in ends.closing if segment.line.number not in addressed]
    head = [segment for segment in opening if segment.index <= ends.head[-1].index]
    if front.title:  # what stands below it was weighed there
        head = [each for each in head if each.at_right or each.index < ends.title.start]
    yield signers.below_closing(closing)
    yield signers.people_at_top(head, ends.title)
    yield signers.bodies_at_top(head, ends.title, is_letter=bool(addressed))
    yield credits.labelled(closing)
    yield credits.byline(closing)
    yield signers.people_at_end(closing)
    if addressed:
        yield signers.body_at_end(closing)
    yield credits.under_heading(ends)
    yield credits.hinted(hints, people_only=False)
    yield credits.copyright_holder([*opening, *ends.last, *ends.foot])
