"""The abstract: the text under its label, or the paragraph between the authors and the body."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from ingest.structure.document import Inferred
from ingest.structure.front.page.strips import Strip, Strips, downwards, joined, upwards
from ingest.structure.typography import ends_sentence
from ingest.values.cues import Cue
from ingest.values.text import clean_summary, width

_SHORTEST, _SHORTEST_UNLABELLED, _LONGEST_UNLABELLED = 60, 160, 3500
_MOST_PARAGRAPHS = 8
_NUMBERED = re.compile(r"(?:\d|I)[.．]?\s+[^\W\d_a-z]")
_COPYRIGHT = re.compile(r"\s*(?:©|ⓒ|\bc? ?Copyright )\s*(?:19|20)\d\d.*")


def labelled_abstract(page: Strips) -> Inferred | None:
    for label in page.all:
        rest = label.after_abstract_label
        if rest is None:
            if label.begins_section and _NUMBERED.match(label.text) and label.left < page.width / 2:
                return None
            continue
        first = label if rest else _first_line(label, page)
        if (
            first
            and not rest
            and any(x.after_abstract_label == "" for x in islice(downwards(label), 6))
        ):
            continue  # the heading of a whole page, with the title below it
        if first and (page.height or first.is_prose):
            texts = [rest or first.text, *(strip.text for strip in _rest(first, page))]
            if found := _abstract(first, texts, "labelled as the abstract"):
                return found
    return None


def unlabelled_abstract(page: Strips, authors: Sequence[Strip]) -> Inferred | None:
    """The first paragraph below the authors, if it is set otherwise than the text that follows."""
    for first in page.all:
        if first.bottom <= authors[0].bottom or first in authors:
            continue
        if first.begins_section:
            return None
        if not (first.is_in_paragraph and first.is_prose) or first.cues.has(Cue.RECEIPT_LABEL):
            continue
        first = _top_of(first, authors)
        if not first.text[0].isalnum() or (first.cues.has(Cue.THESIS) and page.is_cover):
            continue
        strips = [first, *_rest(first, page)]
        if (
            not any(ends_sentence(strip.text) for strip in strips)
            or width(joined([s.text for s in strips])) < _SHORTEST_UNLABELLED
        ):
            continue
        later = [each for each in page.all if each.bottom > strips[-1].bottom + each.size]
        text = next((each for each in later if each.is_in_paragraph and each.is_prose), None)
        is_apart = bool(
            text and (text.size > 1.04 * first.size or text.style[1:3] != first.style[1:3])
        )
        is_closed = any(x.begins_section or x.cues.opening(Cue.AFTER_ABSTRACT) for x in later[:12])
        is_closed |= any(each in authors for each in later)
        if not page.height:  # where sizes tell nothing, and any first paragraph would pass
            is_apart, is_closed = False, any(x.cues.has(Cue.KEYWORD_LABEL) for x in later[:1])
        is_structured = first.text.split()[0].isupper() and len(first.text.split()[0]) > 6
        is_note = bool(page.height and first.bottom > 0.75 * page.height)
        if is_note or not (is_apart or is_closed or (is_structured and page.height)):
            return None
        found = _abstract(first, [strip.text for strip in strips], "set apart below the authors")
        return found if found and len(found.value) < _LONGEST_UNLABELLED else None
    return None


def _abstract(first: Strip, texts: Sequence[str], evidence: str) -> Inferred | None:
    text = clean_summary(_COPYRIGHT.sub("", joined(texts))) or ""
    is_text = width(text) >= _SHORTEST and ". . ." not in text and "...." not in text
    return first.inferred(text, evidence) if is_text else None


def _first_line(label: Strip, page: Strips) -> Strip | None:
    """Beside the label, or below it. A thesis may repeat its title and author in between."""
    for strip in page.beside(label):
        hangs = not (label.below and label.below.is_prose and label.below.right < strip.left)
        if 0 < strip.left - label.right < 6 * strip.size and strip.is_prose and hangs:
            return strip
    for place, strip in enumerate(downwards(label)):
        if place > 8 or _ends_it(strip):
            break
        is_long = width(strip.text) > _SHORTEST and strip.size <= 1.05 * label.size
        if strip.is_in_paragraph or (not place and is_long):
            return _top_of(strip, [label])
    return None


def _top_of(strip: Strip, front: Sequence[Strip]) -> Strip:
    """The first line of its paragraph, which may have too few small words to read as prose."""
    for above in upwards(strip):
        is_full = (
            above.right > strip.right - 6 * strip.size
            and abs(above.left - strip.left) < 3 * strip.size
        )
        is_text = above not in front and not above.is_address and above.cues.folded.count(",") < 3
        if not (
            is_full
            and is_text
            and strip.follows(above)
            and abs(strip.size - above.size) < 0.03 * strip.size
        ):
            break
        if strip.below and strip.bottom - above.bottom > 1.1 * (strip.below.bottom - strip.bottom):
            break
        strip = above
    return strip


def _rest(first: Strip, page: Strips) -> Iterator[Strip]:
    """The lines that follow in its column, until their look or a label says that it has ended."""
    last, left, right, leading, paragraphs = first, first.left, first.right, 0.0, 1
    for strip in page.all[page.all.index(first) + 1 :]:
        if strip.right <= left or strip.left >= right:
            continue
        if not strip.is_beside(last):
            step = strip.bottom - last.bottom
            is_new = ends_sentence(last.text) and (
                step > 1.25 * leading > 0 or last.right < right - 2 * last.size or not page.height
            )
            if abs(strip.size / first.size - 1) > 0.08 and (is_new or len(strip.text) > 12):
                return
            if step > max(2.8 * first.size, 1.6 * leading) or (is_new and _ends_it(strip)):
                return
            is_parted = is_new and (step > 1.25 * leading > 0 or width(last.text) > 200)
            paragraphs += is_parted
            has_moved = abs(strip.right - right) > 3 * strip.size and strip.left < left - strip.size
            is_text = strip.is_prose or (
                strip.below and strip.below.is_prose and width(strip.text) > 50
            )
            if is_parted and (paragraphs > _MOST_PARAGRAPHS or not is_text or has_moved):
                return
            is_label = strip.text[0].isalpha() and not (strip.text[0].islower() or strip.is_prose)
            if strip.begins_section or (is_label and _ends_it(strip)):
                return
            leading = leading or step
            if not is_new:
                left, right = min(left, strip.left), max(right, strip.right)
        yield (last := strip)


def _ends_it(strip: Strip) -> bool:
    is_heading = bool(_NUMBERED.match(strip.text)) and width(strip.text) < 60
    is_note = strip.text[0] in "*∗†‡¹©"
    opens = bool(strip.cues.opening(Cue.AFTER_ABSTRACT)) or strip.after_abstract_label is not None
    return opens or is_heading or is_note or strip.begins_section
