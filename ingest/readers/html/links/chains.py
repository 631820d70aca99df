"""The headings over each line: an outline kept in document order."""

from collections.abc import Sequence
from dataclasses import dataclass

from ingest.aspects import cues
from ingest.aspects.links import Chain, Heading
from ingest.readers.html.links.labels import (
    Strength,
    find_cell_heads,
    find_column_names,
    find_labels,
    run_in_label,
)
from ingest.readers.html.links.passages import Passage

MAX_CHAIN = 8
MAX_HEADING = 200


@dataclass(frozen=True)
class _Open:
    passage: Passage
    chain: Chain
    strength: Strength | None = None
    """None for a heading."""
    holds_indented: bool = False
    """It ends with the lines that are indented under it."""


def mark_chains(passages: Sequence[Passage]) -> None:
    labels, cell_heads = find_labels(passages), find_cell_heads(passages)
    in_cell_heads = {id(head) for head in (*cell_heads.values(), *find_column_names(passages))}
    title = _title(passages)
    outline: list[_Open] = []
    for index, passage in enumerate(passages):
        is_heading = _is_heading(passage) and id(passage) not in in_cell_heads
        strength = None if is_heading or id(passage) in in_cell_heads else labels.get(index)
        while outline and _ends(outline[-1], passage, is_heading, strength):
            outline.pop()
        passage.chain = chain = outline[-1].chain if outline else ()
        if passage is title:
            continue
        if is_heading:
            outline.append(_Open(passage, _under(Heading(_wording(passage)), chain)))
        elif strength:
            line, below = passage.line, passages[index + 1].line
            holds = below.indent > line.indent and (bool(line.item) or strength < Strength.MARKED)
            label = Heading(_wording(passage), "label")
            outline.append(_Open(passage, _under(label, chain), strength, holds))
        if passage.cell in cell_heads:
            passage.chain = _under(Heading(cell_heads[passage.cell].line.text, "label"), chain)
        if run_in := run_in_label(passage):
            passage.chain = _under(Heading(run_in, "label"), passage.chain)


def _title(passages: Sequence[Passage]) -> Passage | None:
    """A sole h1 names the page, not a part of it."""
    firsts = [passage for passage in passages if passage.line.level == 1]
    return firsts[0] if len(firsts) == 1 else None


def _is_heading(passage: Passage) -> bool:
    """A link in large or bold letters is an entry, and no heading."""
    return bool(passage.line.level or (passage.depth and not passage.entries))


def _ends(outer: _Open, passage: Passage, is_heading: bool, strength: Strength | None) -> bool:
    if not outer.passage.folds <= passage.folds:
        return True
    if outer.passage.tag == "summary":
        return False
    if outer.strength is None:
        return is_heading and _outranks(passage, outer.passage)
    steps_in = passage.line.indent - outer.passage.line.indent
    if is_heading or steps_in != 0:
        return is_heading or steps_in < 0
    return outer.holds_indented or (strength is not None and strength >= outer.strength)


def _outranks(new: Passage, old: Passage) -> bool:
    if new.line.level and old.line.level:
        return new.line.level <= old.line.level
    if new.depth and old.depth:
        return new.depth <= old.depth
    return bool(new.line.level)


def _wording(passage: Passage) -> str:
    """A heading's text, without its "back to top" and permalink links."""
    text = passage.line.text[:MAX_HEADING]
    for spot in reversed(passage.spots):
        is_sign = not any(map(str.isalnum, spot.text))
        if not spot.url and (is_sign or cues.is_cue("navigation", spot.text.strip("↑⬆^[]() "))):
            text = text[: spot.start] + text[spot.end :]
    return text.removesuffix("[]").strip(" |")


def _under(heading: Heading, chain: Chain) -> Chain:
    if not heading.text or cues.is_cue("navigation", heading.text.strip(":： ")):
        return chain
    return (heading, *chain)[:MAX_CHAIN]
