"""Those whom a front page names, and who are not its authors: editors, supervisors, examiners."""

import re
from collections.abc import Container

from ingest.structure.front.page.strips import Strip, Strips, upwards
from ingest.values.cues import Cue

_HEAD_OF_AN_AGENCY = re.compile(r", (?:\w+ )?(?:Secretary|Director|Administrator|Minister|Dean)\b")
_LONGEST_LABEL = 45


def is_overseer(strip: Strip, page: Strips, title: Container[Strip]) -> bool:
    """By a label in its line, on its left, or over the list that it is in."""
    if strip.cues.has(Cue.OVERSEER):
        return True
    if page.is_cover and strip.above not in title and _HEAD_OF_AN_AGENCY.search(strip.text):
        return True
    left = [each for each in page.beside(strip) if each.right <= strip.left]
    return any(map(_is_label, left[-1:])) or _is_under_label(strip, title)


def _is_under_label(strip: Strip, title: Container[Strip]) -> bool:
    lower = strip
    for above in upwards(strip):
        lines = (lower.bottom - above.bottom) / strip.size
        if above in title:
            break
        if _is_label(above):
            return lines < (2.5 if above.cues.has(Cue.ORGANISATION) else 4)
        if lines > 2.2 or above.cues.opening(Cue.CREATOR_LABEL) or above.is_prose:
            break
        if above.cues.opening(Cue.OVERSEER):  # with the first of them after it
            return lower.looks_like(above) and not strip.byline.is_labelled
        lower = above
    return False


def _is_label(strip: Strip) -> bool:
    """Of those who follow it. "(Chair)" and "Ann Lee, Chair" speak of somebody before."""
    cues, text = strip.cues, strip.text
    if text.startswith("(") or not cues.has(Cue.OVERSEER):
        return False
    is_short = len(text) < _LONGEST_LABEL and "," not in text and not cues.opening(Cue.POST)
    leads_on = text.endswith((":", "：", " of", " by"))
    return leads_on or cues.equals(Cue.OVERSEER) or (is_short and bool(cues.ending(Cue.OVERSEER)))
