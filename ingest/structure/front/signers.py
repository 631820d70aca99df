"""Creators whom only their place shows: a name by the title, or at the end."""

from collections.abc import Iterator, Sequence

from ingest.structure.cues import Cue
from ingest.structure.dates import find_dates, fold
from ingest.structure.document import Inferred
from ingest.structure.front.cells import Cell
from ingest.structure.front.names import Name, credited_in, names_in
from ingest.structure.typography import EMAIL, is_japanese, width

_EPIGRAPH_DASHES = ("--", "—", "―")


def below_closing(cells: Sequence[Cell]) -> Iterator[Inferred]:
    """Below "Sincerely,", where a firm's name may come first."""
    closings = (i for i, cell in enumerate(cells) if cell.text.isascii() and cell.is_closing)
    below = cells[next(closings, len(cells)) + 1 :][:3]
    people = [cell for cell in below if any(name.is_person for name in names_in(cell.text))]
    for cell in (people or below)[:1]:
        if not (cell.is_prose or cell.is_labelled) and width(cell.text) < 70:
            names = (n for n in credited_in(cell.text) if not n.islower() and len(n.split()) < 6)
            yield from (cell.inferred(name, "below the closing") for name in names)


def people_at_top(cells: Sequence[Cell], title: range) -> Iterator[Inferred]:
    for cell in cells:
        names = [] if cell.text.startswith(_EPIGRAPH_DASHES) else _only_names(cell, cells)
        affiliated = len(names) == 2 and names[1].kind in ("organisation", "post")
        for name in names:
            if name.kind == "known" or (
                name.is_person and (affiliated or _is_authors_place(cell, cells, title))
            ):
                yield cell.inferred(name.text, *_top(cell), "a person's name")


def bodies_at_top(cells: Sequence[Cell], title: range, *, is_letter: bool) -> Iterator[Inferred]:
    """The sender of a Japanese letter, or a name centred under the title."""
    bodies = {
        cell.index: (cell, body)
        for cell in cells
        if (is_japanese(cell.text) and (cell.at_right or is_letter))
        or (title and cell.index == title.stop and cell.line.style.align == "centre")
        if (body := _body(cell, cells))
    }
    for index, (cell, body) in bodies.items():
        # Of an organisation and its office in lines that touch, the office signs.
        if index + 1 not in bodies or cell.cues.ending(Cue.POST):
            yield cell.inferred(body, *_top(cell), "an organisation's name")


def people_at_end(cells: Sequence[Cell]) -> Iterator[Inferred]:
    people = []
    for cell in cells:
        names = _only_names(cell, cells)
        if not names or sum(name.is_person for name in names) > 2:
            continue  # the authors of a work that is cited
        signs = cell.at_right or _has_address(cell, cells)
        if names[0].kind == "known" or (names[0].is_person and signs):
            people.append(cell.inferred(names[0].text, "at the end", "a person's name"))
    yield from people if len(people) < 3 else ()  # more are a list of thanks


def body_at_end(cells: Sequence[Cell]) -> Iterator[Inferred]:
    bodies = [(cell, body) for cell in cells if cell.at_right and (body := _body(cell, cells))]
    yield from (cell.inferred(body, "at the end", "on the right") for cell, body in bodies[-1:])


def _only_names(cell: Cell, cells: Sequence[Cell]) -> list[Name]:
    """Its names, if it is a line of names, and not of a translator's or a sponsor's."""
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


def _body(cell: Cell, cells: Sequence[Cell]) -> str | None:
    names = _only_names(cell, cells)
    return names[-1].text if names and names[-1].kind == "organisation" else None


def _top(cell: Cell) -> tuple[str, ...]:
    return ("near the top", "on the right") if cell.at_right else ("near the top",)


def _is_authors_place(cell: Cell, cells: Sequence[Cell], title: range) -> bool:
    if _has_address(cell, cells):
        return True
    if is_japanese(cell.text):  # any few kanji could be a name; under a title, they are a subtitle
        return cell.at_right
    style = cell.line.style
    dated = any(find_dates(fold(each.text)) for each in cells if 0 <= each.index - cell.index <= 1)
    set_off = style.align == "centre" or len(style.rules) > 1
    return bool(title) and cell.index == title.stop and (set_off or dated)


def _has_address(cell: Cell, cells: Sequence[Cell]) -> bool:
    """In its own line, or alone in one of the next two."""
    below = (each.text.strip("<>()") for each in cells if 0 < each.index - cell.index <= 2)
    return bool(EMAIL.search(cell.text)) or any(EMAIL.fullmatch(text) for text in below)
