"""The blocks of a front page that could be its title, and the signs that each shows."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, pairwise

from ingest.structure.document import Inferred
from ingest.structure.front.page.citations import is_citation
from ingest.structure.front.page.strips import Strip, Strips, downwards, joined, upwards
from ingest.structure.front.page.weights import Signs, odds, reasons
from ingest.structure.front.prominence import clean
from ingest.structure.typography import ends_sentence
from ingest.values.cues import Cue
from ingest.values.dates import find_dates
from ingest.values.names.bylines import TEX_MARK
from ingest.values.text import fold, is_japanese, letters, width

_MOST_LINES = 5
_LEAST_ODDS = -2.5
# A* is a word, and in a logo a raised letter is no power.
_NOTE_MARKS = re.compile(
    r"(?<!\b[A-Z]) ?[*∗＊⋆★☆✩†‡§¶][*∗⋆✩†‡§¶\d¹²³,]{0,8}$|(?<=[A-Z])\^(?=[A-Z]{2})"
)
_MASTHEAD = re.compile(
    r"^(?:the |\w+ )?(?:journal ?of|proceedings of|transactions on|annals of)"
    r"|^arxiv:|^\W?doi\b|^contents lists|open access|^(?:copyright|©)\W*\d{4}"
    r"| \| |^[!-~]*\d{3}[!-~]*$"  # a row of headings, or a document's number
    r"|^(?:the )?(?:university|faculty|school|department) of\b[^:]{,40}$"
    r"|^(?:\S+ ){1,4}(?:university|journal)$"
    r"|^\S{,12}(?:論文誌|論文集|学会誌|紀要|大学|研究科)$",
    re.IGNORECASE,
)
_LEADS_ON = re.compile(
    r"(?:\b(?:an?|the|of|for|and|or|in|on|to|with|by|from|via|using|under)|[-:,：]|[のとるたをにや])$",
    re.IGNORECASE,
)
_LABELLED = re.compile(r"(?:title|\w{0,4}題\s*[目名])\s*(?:[:：]\s*|\s{2,}|$)", re.IGNORECASE)
_VERSION = re.compile(r"\W*(?:version|release|ver\.|v)\s?\d", re.IGNORECASE)
# Rare kanji and private codes, which a font without a right map gives for kana.
_UNREADABLE = re.compile(r"[\u3400-\u4dbf\ue000-\uf8ff\ufffd]")


class Block:
    def __init__(self, strips: Sequence[Strip]) -> None:
        self.strips = strips
        self.first, self.last = strips[0], strips[-1]
        self.size = max(strip.size for strip in strips)
        self.signs: Signs = {}

    @cached_property
    def text(self) -> str:
        text = TEX_MARK.sub("", joined([strip.text for strip in self.strips]))
        label = _LABELLED.match(text)
        text = clean(_NOTE_MARKS.sub("", text[label.end() if label else 0 :]))
        return text[1:-1].strip() if text[:1] + text[-1:] in ("（）", "()", "「」") else text

    @property
    def is_readable(self) -> bool:
        return len(_UNREADABLE.findall(self.text)) < 2

    @property
    def odds(self) -> float:
        return odds("title", self.signs)

    def inferred(self) -> Inferred:
        return self.first.inferred(self.text, *reasons("title", self.signs))


def title_blocks(page: Strips, named: Sequence[str] = ()) -> list[Block]:
    """`named`: what the file calls itself."""
    blocks = [block for block in _blocks(page) if sum(map(str.isalpha, block.text)) > 1]
    banners = [b for b in blocks if _is_banner(b.first) or _is_logo(b, blocks, page)]
    plausible = [b for b in blocks if not (b in banners or b.first.is_in_paragraph)]
    largest = max((block.size for block in plausible or blocks), default=1)
    for place, block in enumerate(blocks):
        rivals = [other for other in plausible if other is not block]
        block.signs = {
            **_look(block, page, largest, rivals),
            **_place(block, page, blocks[:place], rivals),
            **_wording(block, page),
            "a banner": block in banners,
            "agrees with the file's properties": letters(block.text) in map(letters, named),
        }
    return blocks


def best_title(blocks: Sequence[Block]) -> Block | None:
    best = max(blocks, key=lambda block: block.odds, default=None)
    return best if best and best.odds > _LEAST_ODDS else None


def translation(title: Block, blocks: Sequence[Block]) -> Block | None:
    """The title in the other script: next to it, or over the byline in that script."""
    for block in blocks:
        strip, below = block.first, block.last.below
        if is_japanese(block.text) == is_japanese(title.text) or width(block.text) < 16:
            continue
        is_names = strip.byline.is_sure and block.size < 0.9 * title.size
        if _is_banner(strip) or is_names or ends_sentence(block.text) or strip.is_address:
            continue
        is_next = strip.above is title.last and strip.bottom - title.last.bottom < 4 * title.size
        is_next &= not (strip.byline.names and strip.byline.is_whole and not strip.byline.wordy)
        is_over_names = bool(below and below.byline.is_sure and not below.byline.is_labelled)
        is_place = strip.cues.has(Cue.ORGANISATION) and block.size < 1.1 * (below or title).size
        if (is_over_names or is_next) and not is_place:
            return block if strip.bottom > title.first.bottom or below is title.first else None
    return None


def _blocks(page: Strips) -> Iterator[Block]:
    """The head's, and larger lines below it, where a title in a second language stands."""
    taken: set[Strip] = set()
    head = set(page.head)
    for strip in page.all:
        is_prominent = strip.size > 1.15 * page.body_size and not strip.begins_section
        if strip in taken or not (strip in head or is_prominent):
            continue
        if strip.is_in_paragraph and strip.size < 1.1 * page.body_size and not strip.style.bold:
            continue
        strips = [strip]
        for below in islice(downwards(strip), _MOST_LINES - 1):
            if below in taken or not _goes_on(strips[-1], below) or _is_spaced_off(below, strips):
                break
            strips.append(below)
        taken.update(strips)
        yield Block(strips)


def _goes_on(above: Strip, strip: Strip) -> bool:
    leads_on = bool(_LEADS_ON.search(above.text)) or strip.text[0].islower()
    is_subtitle = above.text.endswith((":", "：")) and strip.bottom - above.bottom < 3 * above.size
    is_alike = strip.follows(above, leading=2.6) and (strip.looks_like(above) or leads_on)
    if (
        _is_banner(above)
        or above.is_address
        or strip.is_address
        or strip.after_abstract_label is not None
    ):
        return False
    if not (
        is_alike or (is_subtitle and above.cues.folded.count(" ") and not strip.byline.is_sure)
    ):
        return False
    if is_japanese(above.text) != is_japanese(strip.text):
        latin = strip if is_japanese(above.text) else above
        if len(latin.text.split()) > 2 and not (leads_on and not above.text.isascii()):
            return False
    if (
        strip.cues.equals(Cue.CREATOR_LABEL)
        or strip.byline.is_labelled
        or strip.cues.opening(Cue.OVERSEER)
    ):
        return False
    if len(strip.cues.folded) < 40 and find_dates(fold(strip.text)) and not leads_on:
        return False
    if leads_on and not above.byline.is_sure:
        return True
    if not strip.page and strip.is_over_its_affiliation:  # no size parts it from the title
        return False
    below = strip.below
    is_over_names = bool(below and below.byline.is_sure and not below.looks_like(strip))
    if strip.byline.is_sure or above.byline.is_sure:
        return is_over_names and not strip.byline.is_marked
    return is_over_names or not (_is_banner(strip) and not strip.cues.equals(Cue.GENRE))


def _is_spaced_off(strip: Strip, block: Sequence[Strip]) -> bool:
    """Whether more space parts it from a block than the lines of either from one another."""
    leadings = [lower.bottom - upper.bottom for upper, lower in pairwise(block)]
    if strip.below and strip.below.looks_like(strip):
        leadings.append(strip.below.bottom - strip.bottom)
    is_wider = strip.bottom - block[-1].bottom > 1.4 * min(leadings, default=math.inf)
    return is_wider and not _LEADS_ON.search(block[-1].text)


def _is_banner(strip: Strip) -> bool:
    """What names the kind of work, its venue, its date or its version."""
    cues = strip.cues
    if (
        cues.equals(Cue.GENRE, Cue.STATIONERY)
        or _VERSION.match(strip.text)
        or _MASTHEAD.search(cues.folded)
    ):
        return True
    words = max(cues.words(Cue.THESIS) | cues.words(Cue.REPORT), key=len, default="")
    dated = sum(date.end - date.start for date in find_dates(fold(strip.text)))
    is_mostly = max(len(words), dated) > 0.45 * len(cues.folded)
    is_thesis = cues.ending(Cue.THESIS) and width(cues.folded) < 28
    is_dated = dated and cues.has(Cue.RECEIPT_LABEL, Cue.DATE_LABEL, Cue.PUBLICATION_LABEL)
    is_year = cues.folded.endswith("年度") and len(cues.folded) < 9
    return bool(is_dated or is_year or is_mostly or is_thesis or is_citation(strip.text))


def _is_logo(block: Block, blocks: Sequence[Block], page: Strips) -> bool:
    """A word or two at the top, out of line with a longer heading that has the authors below it."""
    if width(block.text) > 24 or not page.height or block.last.bottom > 0.15 * page.height:
        return False
    for other in blocks:
        below, distance = other.last.below, other.first.bottom - block.last.bottom
        is_heading = other.size > 1.2 * page.body_size and width(other.text) > width(block.text)
        if distance > 0 and is_heading and below and below.byline.is_sure:
            is_centred = page.is_centred(block.first) and page.is_centred(other.first)
            is_flush = abs(block.first.left - other.first.left) < other.size
            return not (is_centred or is_flush) or distance > 2.5 * block.size
    return False


def _look(block: Block, page: Strips, largest: float, rivals: Sequence[Block]) -> Signs:
    is_largest = block.size > 0.97 * largest
    return {
        "largest": is_largest and any(other.size < 0.95 * block.size for other in rivals),
        "smaller than another": min(max(1 - block.size / largest, 0) * 2, 1),
        "smaller than the text": block.size < 0.93 * page.body_size,
        "bold": block.first.style.bold,
    }


def _place(block: Block, page: Strips, earlier: Sequence[Block], rivals: Sequence[Block]) -> Signs:
    below = [x for x in islice(downwards(block.last), 4) if not x.cues.equals(Cue.CREATOR_LABEL)]
    above = [each for each in page.all if each.bottom < block.first.bottom - block.size / 2]
    peers = [each for each in earlier if each in rivals and each.size > 0.9 * block.size]
    label = block.first.above
    return {
        "first of its size": not peers,
        "above the authors": any(each.byline.is_sure for each in below[:1]),
        "above what may be names": any(x.byline.names and not x.byline.wordy for x in below[:1]),
        "above a citation": any(is_citation(each.text) for each in below[:1]),
        "above an affiliation only": any(each.is_affiliation for each in below[:1]),
        "below the authors": any(each.byline.is_sure for each in islice(upwards(block.first), 4)),
        "below the text": any(each.is_in_paragraph or each.begins_section for each in above),
        "low on the page": block.first.bottom / page.height if page.height else len(above) / 40,
        "in the header": bool(page.height and block.first.bottom < 0.07 * page.height),
        "beside other words": bool(page.beside(block.first)),
        "labelled": bool(
            _LABELLED.match(block.first.text) or (label and _LABELLED.fullmatch(label.text))
        )
        and bool(block.text),
    }


def _wording(block: Block, page: Strips) -> Signs:
    strip, text = block.first, block.text
    key = letters(text)
    in_margins = (each for each in (*page.all[:6], *page.all[-4:]) if each not in block.strips)
    return {
        "several words": min(width(text), 40) / 40,
        "one word": width(text) < 14 and " " not in text,
        "a venue's word": strip.cues.has(Cue.VENUE),
        "the venue's name": any(
            is_citation(each.text) and letters(each.text).startswith(key) for each in in_margins
        ),
        "an address": any(each.is_address for each in block.strips),
        "names": strip.byline.is_sure,
        "a heading": strip.begins_section or strip.after_abstract_label is not None,
    }
