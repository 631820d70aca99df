"""The short lines at a document's two ends, cut into the segments that may hold a value."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from ingest.structure.document import Inferred
from ingest.structure.layout import Layout
from ingest.structure.line import Line
from ingest.values.characters import bare
from ingest.values.cues import Cue, Cued
from ingest.values.runs import without_note_marks
from ingest.values.text import is_japanese, width

_LONGEST = 400
_WIDE_GAP = re.compile(r"(?<![:：】\s])(?: {3,}|\t|[ \u3000]{3,})\s*")
_SPACED_OUT = re.compile(r"(?:\S\s+){3}\S(?:\s|$)")
_FIELD = re.compile(
    r"[\W_]{0,4}?(?P<label>[^\W\d][^:：【】\[\]]{0,24}?)\s*(?:[:：](?!//)|[】\]］●／])\s*(?P<value>.*)"
)
LABELS = (
    *(Cue.TITLE_LABEL, Cue.CREATOR_LABEL, Cue.ADDRESSEE_LABEL),
    *(Cue.DATE_LABEL, Cue.REVISION_LABEL, Cue.EVENT_LABEL),
)
_NO_LABEL = Cued("")


@dataclass
class Segment:
    text: str
    line: Line
    index: int
    """Of its line."""
    label: Cued = _NO_LABEL
    value: str = ""
    """What follows its label; all of its text if it has none."""
    at_right: bool = False
    is_prose: bool = False

    @cached_property
    def cues(self) -> Cued:
        return Cued(self.value)

    @property
    def is_labelled(self) -> bool:
        return self.label is not _NO_LABEL

    @property
    def is_closing(self) -> bool:
        return len(self.text) < 40 and self.cues.equals(Cue.CLOSING)

    def inferred(self, value: str, *evidence: str) -> Inferred:
        return Inferred(value, evidence, self.line.number)

    def label_evidence(self) -> str:
        return f"labelled “{self.label.folded}”"


def segments_of(layout: Layout, indices: Iterable[int]) -> list[Segment]:
    segments: list[Segment] = []
    for index in indices:
        line = layout.lines[index]
        if line.zone == "code" or width(line.text) > _LONGEST:
            continue
        continues = index > 0 and layout.runs_on(index - 1) and layout.is_prose(index - 1)
        is_prose = (continues or layout.is_prose(index)) and "    " not in line.text
        for place, text in enumerate(_columns(without_note_marks(bare(line.text)))):
            segment = Segment(text, line, index, value=text)
            segment.at_right = place > 0 or line.style.align == "right"
            if (field := _FIELD.fullmatch(text)) and _is_label(field["label"], field["value"]):
                segment.label, segment.value = Cued(field["label"]), field["value"]
            elif segments and _continues_field(segments[-1], segment):
                segment.label = segments[-1].label
            elif line.zone == "table" and segment.cues.equals(*LABELS):
                segment.label, segment.value = segment.cues, ""
            segment.is_prose = is_prose and not segment.label.equals(*LABELS)
            segments.append(segment)
    return segments


def _is_label(label: str, value: str) -> bool:
    """ "Dear Sir:" labels nothing."""
    return len(label.split()) < 5 and bool(value or Cued(label).equals(*LABELS))


def _columns(text: str) -> Iterator[str]:
    spaced_out = is_japanese(text) and _SPACED_OUT.match(text)
    return iter([text] if spaced_out else _WIDE_GAP.split(text))


def _continues_field(above: Segment, segment: Segment) -> bool:
    """A value stands below its label, or goes on in an indented line."""
    if not above.label.equals(*LABELS) or segment.index != above.index + 1:
        return False
    if not above.value:
        return True
    is_first = above.value != above.text
    hangs = segment.line.indent >= max(above.line.indent + is_first, 1)
    return hangs and not (segment.line.gap or above.at_right or segment.at_right)
