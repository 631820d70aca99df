"""The roles of the blocks on the front page of a paper, a thesis, a report or a deck of slides."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property

from ingest.structure.document import Imprint, Inferred
from ingest.structure.front.page.abstract import labelled_abstract, unlabelled_abstract
from ingest.structure.front.page.agencies import find_agencies
from ingest.structure.front.page.authors import Authors, find_authors
from ingest.structure.front.page.citations import read_citation
from ingest.structure.front.page.imprint import SmallPrint, Source, best_date
from ingest.structure.front.page.strips import Strip, Strips
from ingest.structure.front.page.titles import Block, best_title, title_blocks, translation
from ingest.structure.line import Hints, Page
from ingest.values.cues import Cue
from ingest.values.text import is_japanese, letters

_HEADER = 0.12
"""Its share of the page's height."""
_LONGEST_LINE_ON_A_SLIDE = 70
"""In ems."""
_EVERYDAY_LABELS = ("summary", "executive summary", "概要")


@dataclass(frozen=True)
class Front:
    """It has no title if the document begins with no such page."""

    title: Inferred | None = None
    other_titles: tuple[Inferred, ...] = ()
    authors: Authors = field(default_factory=Authors)
    agencies: tuple[Inferred, ...] = ()
    date: Inferred | None = None
    summary: Inferred | None = None
    type: Inferred | None = None
    imprint: Imprint = field(default_factory=Imprint)
    is_paper: bool = False
    """If so, the rules for letters and notices have nothing to add."""


class _Read:
    """One page, as far as it is asked about."""

    def __init__(self, page: Page, hints: Hints) -> None:
        self.strips = Strips(page)
        self._named = [title.value for title in hints.titles]

    @cached_property
    def titles(self) -> list[Block]:
        """The title, and perhaps its translation."""
        blocks = title_blocks(self.strips, self._named)
        title = best_title(blocks)
        return list(filter(None, (title, translation(title, blocks)))) if title else []

    @cached_property
    def authors(self) -> Authors:
        return find_authors(self.strips, self.titles) if self.titles else Authors()

    @cached_property
    def small_print(self) -> SmallPrint:
        return SmallPrint(self.strips, self.titles[0].strips if self.titles else ())

    def says(self, kind: Cue) -> Strip | None:
        in_titles = {strip for title in self.titles for strip in title.strips}
        said = (s for s in self.strips.head if s not in in_titles and s.cues.has(kind))
        return next((s for s in said if not s.is_in_paragraph or self.strips.is_cover), None)

    def repeats(self, other: "_Read") -> bool:
        keys = {letters(title.text) for title in other.titles}
        return any(letters(title.text) in keys for title in self.titles)


def read_front(pages: Sequence[Page], hints: Hints) -> Front:
    read = [_Read(page, hints) for page in pages if page.placed]
    if not read:
        return Front()
    is_sheet = any(strip.cues.has(Cue.COVER_SHEET) for strip in read[0].strips.all[:60])
    if not (is_sheet or read[0].strips.is_cover):
        del read[1:]
    main = _main_page(read, is_sheet)
    if not main.titles or not (main.strips.height or _has_byline(main)) or _is_minutes(main):
        return _other(main, hints)
    again = [page for page in read if page is not main and page.repeats(main)]
    authors = main.authors
    if not authors.names:
        authors = next((page.authors for page in again if page.authors.names), authors)
    summary = _summary([main, *read[read.index(main) + 1 :]], again)
    prints = [page.small_print for page in dict.fromkeys((main, read[0]))]
    prints += _running_citations(pages[1:]) if authors.strips else ()
    imprint = _merged([hints.imprint, *(each.imprint() for each in prints)])
    type = _type(main, imprint, authors, summary)
    # A preprint with no abstract, or a note: nothing says which, but it is read as a paper.
    is_laid_out = main.strips.height or any(strip.byline.is_marked for strip in authors.strips)
    is_note = bool(is_laid_out) and not main.strips.is_cover and _is_affiliated(authors)
    is_front = is_note or (_stands_out(main) and (main.strips.is_cover or authors.strips))
    if not (type or is_front) or (not summary and any(map(_is_of_a_letter, main.strips.all[:40]))):
        return _other(main, hints)
    titles = [title.inferred() for title in main.titles if title.is_readable]
    if len(titles) == 1:
        titles += _translated(read, main, authors)
    is_paper = type.value in ("article", "thesis") if type else is_note
    has_agency = main.strips.is_cover and not (authors.strips or is_paper)
    return Front(
        title=titles[0] if titles else next(iter(hints.titles), None),
        other_titles=tuple(titles[1:]),
        authors=authors,
        agencies=find_agencies(main.strips, main.titles) if has_agency else (),
        date=_date(prints, read[1:], hints),
        summary=summary,
        type=type,
        imprint=imprint,
        is_paper=is_paper,
    )


def _other(page: _Read, hints: Hints) -> Front:
    """What any first page may tell. A browser heads a page with the day on which it printed it."""
    date = page.small_print.header_date()
    is_own = date and date.value != hints.file_date
    return Front(summary=labelled_abstract(page.strips), date=date if is_own else None)


def _main_page(read: Sequence[_Read], is_sheet: bool) -> _Read:
    """A repository's sheet may shorten the list of authors, so the paper's own page counts."""
    first, *later = read
    if is_sheet or not first.titles:
        own = (
            p
            for p in later
            if p.authors.names
            and (not first.authors.names or p.repeats(first) or first.strips.is_cover)
        )
        return next(own, first)
    return first


def _has_byline(page: _Read) -> bool:
    """Without pages, little else tells a paper from a letter, a manual or a blog."""
    title = page.titles[0]
    if not page.authors.strips or page.strips.beside(title.first) or title.first.is_in_paragraph:
        return False
    first = page.authors.strips[0]
    if not (page.authors.names or first.byline.is_sure or first.is_over_its_affiliation):
        return False
    is_next = any(first.is_beside(each.last.below) for each in page.titles if each.last.below)
    return (is_next and not (first.byline.is_labelled and ":" in first.text)) or bool(
        page.says(Cue.THESIS)
    )


def _is_minutes(page: _Read) -> bool:
    """They have a meeting's name, a writer and a summary, as a paper has, but no "Abstract"."""
    if any(strip.cues.opening(Cue.ABSTRACT_LABEL) == "abstract" for strip in page.strips.head):
        return False
    return any(
        strip.cues.ending(Cue.MINUTES) or (strip.text.isascii() and strip.cues.opening(Cue.MINUTES))
        for strip in page.strips.head
        if strip.bottom <= page.titles[0].last.bottom and not strip.is_prose
    )


def _is_of_a_letter(strip: Strip) -> bool:
    if len(strip.text) > 40 or strip.is_in_paragraph:
        return False
    is_greeting = strip.cues.opening(Cue.SALUTATION) and strip.text.endswith((",", ":"))
    is_addressed = strip.cues.ending(Cue.HONORIFIC) in ("各位", "御中", "殿", "様")
    is_field = strip.text.lower().startswith(("to:", "re:", "subject:", "件名"))
    return bool(is_greeting or is_addressed or is_field or strip.cues.folded in ("記", "敬具"))


def _stands_out(page: _Read) -> bool:
    sizes = [strip.size for strip in page.strips.all]
    usual = min(sizes) if page.strips.is_cover else page.strips.body_size
    return bool(page.strips.height) and page.titles[0].size > 1.12 * usual


def _summary(read: Sequence[_Read], again: Sequence[_Read]) -> Inferred | None:
    for page in read:
        found = labelled_abstract(page.strips)
        if not found and (page is read[0] or page in again) and page.authors.strips:
            found = unlabelled_abstract(page.strips, page.authors.strips)
        if found:
            return found
    return None


def _translated(read: Sequence[_Read], main: _Read, authors: Authors) -> list[Inferred]:
    """A thesis gives its title in the other language over the abstract in that language."""
    return [
        page.titles[0].inferred()
        for page in read
        if page.titles and is_japanese(page.titles[0].text) != is_japanese(main.titles[0].text)
        if authors.names and len(page.authors.names) == len(authors.names)
    ][:1]


def _running_citations(pages: Sequence[Page]) -> Iterator[SmallPrint]:
    """Some journals name themselves only over the pages that follow."""
    for page in pages:
        top = [each for each in page.placed[:4] if each.bottom < page.placed[0].bottom + 2]
        is_header = top and page.height and top[0].bottom < _HEADER * page.height
        if is_header and read_citation(" ".join(each.text for each in top)).volume:
            yield SmallPrint(Strips(page._replace(placed=top)), ())


def _date(
    prints: Sequence[SmallPrint], later_pages: Sequence[_Read], hints: Hints
) -> Inferred | None:
    dates = [date for each in prints for date in each.dates()]
    if hints.published:
        dates.append((Source.PUBLISHER, hints.published))
    if not dates:
        later = (each for page in later_pages for each in page.small_print.dates())
        dates = [each for each in later if each[0] in (Source.PUBLICATION, Source.COPYRIGHT)]
    return best_date(dates)


def _merged(imprints: Sequence[Imprint]) -> Imprint:
    """Each part from the first that has it."""
    merged = Imprint()
    for part in fields(Imprint):
        if value := next(filter(None, (getattr(each, part.name) for each in imprints)), None):
            merged = replace(merged, **{part.name: value})
    return merged if merged.venue else Imprint(merged.identifiers)


def _type(
    page: _Read, imprint: Imprint, authors: Authors, summary: Inferred | None
) -> Inferred | None:
    strips = page.strips
    if (said := page.says(Cue.THESIS)) and authors.strips and not imprint.venue:
        is_own = strips.is_cover or not strips.height or said.bottom < page.titles[0].first.bottom
        if is_own and not _is_slide(strips):
            return said.inferred("thesis", "a thesis's word")
    if _is_slide(strips):
        return Inferred("slides", ("a wide page with few, large words",))
    if (said := page.says(Cue.REPORT)) and not imprint.venue and (strips.is_cover or summary):
        return said.inferred("report", "a report's word")
    signs = {
        "an abstract": summary,
        "a venue or an identifier": imprint.venue or imprint.identifiers,
        "affiliations": _is_affiliated(authors),
    }
    shown = tuple(sign for sign, holds in signs.items() if holds)
    is_printed = bool(strips.height and (authors.strips or _stands_out(page)))
    is_enough = len(shown) > 1 or (is_printed and not strips.is_cover)
    if not (strips.height or imprint.venue or imprint.identifiers) and _is_memo(strips, authors):
        return None
    return Inferred("article", shown) if set(shown) - {"affiliations"} and is_enough else None


def _is_memo(page: Strips, authors: Authors) -> bool:
    """It has a writer, an employer and a summary too, but none of a paper's other habits."""
    return not any(strip.byline.is_marked for strip in authors.strips) and not any(
        strip.cues.opening(Cue.KEYWORD_LABEL)
        or strip.cues.opening(Cue.ABSTRACT_LABEL) not in ("", *_EVERYDAY_LABELS)
        or (strip.begins_section and strip.after_abstract_label is None)
        for strip in page.all
    )


def _is_affiliated(authors: Authors) -> bool:
    return any(
        strip.byline.is_marked
        or strip.byline.is_affiliated
        or (strip.below and strip.below.is_affiliation)
        for strip in authors.strips
    )


def _is_slide(page: Strips) -> bool:
    is_wide = bool(page.height and page.width > 1.2 * page.height)
    return is_wide and page.is_cover and page.width < _LONGEST_LINE_ON_A_SLIDE * page.body_size
