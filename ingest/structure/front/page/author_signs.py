"""The strips of a front page that could name its authors, and the signs that each shows."""

from collections.abc import Sequence
from itertools import islice

from ingest.structure.front.page.overseers import is_overseer
from ingest.structure.front.page.strips import Strip, Strips, downwards
from ingest.structure.front.page.titles import Block
from ingest.structure.front.page.weights import Signs
from ingest.values.cues import Cue
from ingest.values.dates import find_dates
from ingest.values.names.bylines import Byline
from ingest.values.text import fold, is_japanese


class Candidates:
    def __init__(self, page: Strips, titles: Sequence[Block]) -> None:
        self._page, self._titles = page, titles
        in_titles = {strip for title in titles for strip in title.strips}
        below_titles = (strip for title in titles for strip in islice(downwards(title.last), 4))
        near = {
            *page.head,
            *(each for strip in below_titles for each in (strip, *page.beside(strip))),
        }
        self.strips = [
            strip
            for strip in page.all
            if strip in near
            and strip not in in_titles
            and (not strip.is_prose or (strip.byline.is_sure and not strip.is_in_paragraph))
            if strip.byline.names and not is_overseer(strip, page, in_titles)
        ]

    def signs(self, strip: Strip) -> Signs:
        return {**_shape(strip.byline), **self._place(strip)}

    def signs_beside(self, strip: Strip, first: Strip) -> Signs:
        """Given the strip of an author."""
        above = strip.above
        is_twin = is_japanese(strip.text) != is_japanese(first.text)
        is_alike = is_set_alike(strip, first)
        upper, lower = sorted((strip.bottom, first.bottom))
        between = [each for each in self._page.all if upper < each.bottom < lower]
        return {
            **_shape(strip.byline),
            **self._place(strip),
            "with an affiliation": strip.byline.is_affiliated > first.byline.is_affiliated
            and not is_twin,
            "above an affiliation, like an author": all(
                x.below and x.below.is_affiliation for x in (strip, first)
            )
            and is_alike,
            "set like an author": is_alike,
            "set otherwise": not is_alike and not is_twin,
            "in the other script": is_twin,
            "beside an author": is_alike and strip.is_beside(first),
            "goes on with a list": is_alike
            and bool(above and above.byline.names and strip.follows(above))
            and (len(strip.byline.names) > 1) == (len(first.byline.names) > 1),
            "in another case": strip.byline.names[0].isupper() != first.byline.names[0].isupper(),
            "beyond the text": not is_twin
            and any(x.is_in_paragraph or x.after_abstract_label is not None for x in between),
        }

    def _place(self, strip: Strip) -> Signs:
        page, above, below = self._page, strip.above, strip.below
        title = max(
            (each for each in self._titles if each.first.bottom < strip.bottom),
            key=lambda each: each.last.bottom,
            default=None,
        )
        start = title.last.bottom if title else 0
        between = [x for x in page.all if start + 1e-3 < x.bottom < strip.bottom - strip.size / 2]
        beside = page.beside(strip)
        labels = [each for each in (above, *beside) if each]
        return {
            "next to the title": not between if title else below is self._titles[0].first,
            "above the title": not title,
            "far from the title": min(len(between), 12) / 12,
            "below the text": any(
                x.is_in_paragraph or x.begins_section or x.after_abstract_label is not None
                for x in between
            ),
            "labelled": strip.byline.is_labelled
            or any(each.cues.equals(Cue.CREATOR_LABEL) for each in labels),
            "above an affiliation": bool(below and below.is_affiliation and "@" not in below.text),
            "above an address": bool(below and "@" in below.text),
            "above a date": bool(below and len(below.text) < 30 and find_dates(fold(below.text))),
            "within an affiliation": bool(
                above
                and above.is_affiliation
                and strip.follows(above, leading=1.5)
                and strip.looks_like(above)
                and "@" not in above.text
            ),
            "beside names": any(each.byline.is_sure for each in beside),
            "beside an affiliation": any(x.is_affiliation and "@" not in x.text for x in beside),
            "above other names": bool(
                below and below.byline.is_sure and not below.looks_like(strip)
            ),
            "close under names": bool(
                above
                and above.byline.names
                and strip.follows(above, leading=1.7)
                and not any(above in each.strips for each in self._titles)
            ),
            "smaller than the text": strip.size < 0.9 * page.body_size,
        }


def _shape(byline: Byline) -> Signs:
    return {
        "a known name": byline.known,
        "marks of affiliations": byline.is_marked,
        "a list of names": len(byline.names) > 1,
        "common words": byline.wordy,
        "among other words": not byline.is_whole,
        "with an affiliation": byline.is_affiliated and not byline.known,
        "begins with a mark": byline.is_note,
    }


def is_set_alike(one: Strip, other: Strip) -> bool:
    is_one_script = is_japanese(one.text) == is_japanese(other.text)
    return is_one_script and one.looks_like(other) and one.style.italic == other.style.italic
