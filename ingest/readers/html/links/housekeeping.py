"""Headings that are about the list itself, and not about what it lists."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from ingest.aspects import cues
from ingest.aspects.heading_phrases import label_of
from ingest.aspects.links import Chain, Entry, Heading
from ingest.readers.html.links.passages import Passage

_MIN_DESCRIBED = 3
_MIN_TOPICS = 2
_MOST_OF_THE_LIST = 0.6
_MAX_OWN_TEXT = 1000


def is_housekeeping(chain: Chain, entries: Sequence[Entry]) -> bool:
    """A section on "License" is about the list, unless it describes several licences."""
    labels = [label_of(heading.text) for heading in chain]
    is_list = sum(bool(entry.description) for entry in entries) >= _MIN_DESCRIBED
    return any(
        any(cues.is_cue("patrons", text) for text in (label, " ".join(label.split()[:2])))
        or (cues.is_cue("housekeeping", label) and (not is_list or _is_question(label)))
        for label in labels
    )


def without_preface(sections: Mapping[Chain, list[Passage]]) -> dict[Chain, list[Passage]]:
    """Topics with lesser headings than the preface seem to be a part of it. They are freed."""
    preface = _preface(sections)
    freed: dict[Chain, list[Passage]] = defaultdict(list)
    for chain, lines in sections.items():
        # The links of the preface itself go only where its heading leaves no doubt.
        if not (chain and chain[0] in preface and is_housekeeping(chain[:1], ())):
            freed[tuple(heading for heading in chain if heading not in preface)] += lines
    return freed


def _preface(sections: Mapping[Chain, list[Passage]]) -> set[Heading]:
    """Known by place, before or over the topics, and by speaking to the reader or of upkeep."""
    counts = {chain: sum(len(line.entries) for line in lines) for chain, lines in sections.items()}
    below: dict[Chain, list[int]] = defaultdict(list)
    for chain, count in counts.items():
        for start in range(1, len(chain)) if count else ():
            below[chain[start:]].append(count)
    most = _MOST_OF_THE_LIST * sum(counts.values())
    preface = {
        chain[0]
        for chain, topics in below.items()
        if len(topics) >= _MIN_TOPICS
        and sum(topics) >= most
        and _is_about_the_list(chain[0], sections.get(chain, ()))
    }
    outermost = list(dict.fromkeys(chain[-1] for chain in counts if chain and counts[chain]))
    for heading in outermost[:-_MIN_TOPICS]:
        if not _asks_of_the_reader(label_of(heading.text)):
            break
        preface.add(heading)
    return preface


def _is_about_the_list(heading: Heading, lines: Sequence[Passage]) -> bool:
    label = label_of(heading.text)
    own_text = " ".join(line.line.text for line in lines if not line.line.level)
    return (
        is_housekeeping((heading,), ())
        or _asks_of_the_reader(label)
        or cues.has_cue("upkeep", f"{label}. {own_text[:_MAX_OWN_TEXT]}")
    )


def _asks_of_the_reader(label: str) -> bool:
    """As "How you can help" and "Want to contribute?" do, but not "How to cook"."""
    return _is_question(label) and (cues.has_cue("party", label) or cues.has_cue("upkeep", label))


def _is_question(label: str) -> bool:
    first_word = re.split(r"\W", label, maxsplit=1)[0]
    return label.endswith(("?", "？")) or cues.is_cue("asking", first_word)
