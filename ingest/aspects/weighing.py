"""From a collection's sections to its opinions. This looks at no other collection."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from ingest.aspects.heading_phrases import class_of, is_adjective, label_of, phrases_of, subject_of
from ingest.aspects.keywords import keyword_key
from ingest.aspects.links import Heading, HeadingKind, Links, Section
from ingest.aspects.opinion import Collection, Opinion, Weights
from ingest.aspects.sketch import sketch_of
from ingest.aspects.words import terms_of
from ingest.urls import address_of
from ingest.values.text import is_japanese

ELEMENT_WEIGHTS: dict[HeadingKind, float] = {"heading": 1.0, "label": 0.8, "title": 0.6}
CLASS_WEIGHT = 0.45
NEIGHBOUR_WEIGHT = 0.5
MAX_TEXT_TERMS = 120
MAX_NEIGHBOURS = 60
MAX_LABEL = 60
MAX_LABEL_WORDS = 8
"""A longer line before a list is a remark on it, not its name."""
MAX_TOPIC_WORDS, MAX_JAPANESE_TOPIC = 5, 20
"""In an article, a longer title or heading is a headline. It tells news, and names no topic."""
PATH_SEPARATOR = " › "


def opinions_of(url: str, links: Links) -> list[Opinion]:
    """One for each of the sections, in their order."""
    collection = _collection(url, links.sections)
    title = Heading(subject_of(links.title), "title")
    texts = [_text_terms(section) for section in links.sections]
    spread = Counter(term for text in texts for term in text)

    def distinctive(weights: Weights) -> Weights:
        """A word that is all over the list tells its sections apart least."""
        return {t: w * math.log(1 + len(texts) / (spread[t] or 1)) for t, w in weights.items()}

    opinions = []
    for number, (section, text) in enumerate(zip(links.sections, texts, strict=True), 1):
        telling = [heading for heading in (*section.chain, title) if _is_telling(heading)]
        if not links.is_collection:
            telling = [heading for heading in telling if not _is_headline(heading)]
        neighbours = _neighbours(section)
        # One entry is the target, which every section compared has: that is no likeness.
        others = 1 - 1 / len(neighbours)
        terms: Counter[str] = Counter()
        terms.update(_unit(distinctive(_heading_terms(telling))))
        terms.update(_unit(distinctive(text), MAX_TEXT_TERMS, others))
        terms.update(_unit(neighbours, MAX_NEIGHBOURS, others * NEIGHBOUR_WEIGHT))
        path = [heading.text for heading in reversed(section.chain)] or [links.title]
        addresses = (address_of(entry.url) for entry in section.entries)
        opinions.append(
            Opinion(
                collection,
                number,
                PATH_SEPARATOR.join(path),
                _label(telling),
                _rounded(_keywords(telling)),
                _rounded(_unit(terms)),
                sketch_of(map(" ".join, pairwise(addresses))),
            )
        )
    return opinions


def _collection(url: str, sections: Sequence[Section]) -> Collection:
    filings = [
        (keyword_key(label_of(section.chain[0].text)) if section.chain else "", address_of(e.url))
        for section in sections
        for e in section.entries
    ]
    targets = {address for _, address in filings}
    return Collection(url, len(targets), sketch_of(targets), sketch_of(map(" ".join, filings)))


def _is_telling(heading: Heading) -> bool:
    is_remark = heading.kind == "label" and len(heading.text.split()) > MAX_LABEL_WORDS
    return not is_remark and bool(phrases_of(heading.text))


def _is_headline(heading: Heading) -> bool:
    text = label_of(heading.text)
    if is_japanese(text):
        return len(text) > MAX_JAPANESE_TOPIC
    return len(text.split()) > MAX_TOPIC_WORDS


def _label(telling: Sequence[Heading]) -> str:
    """The nearest heading. "Italian" alone says too little, so it is "Restaurants: Italian"."""
    labels = [
        label if len(label := label_of(text)) <= MAX_LABEL else ", ".join(phrases_of(text)[:3])
        for text, _ in telling[:2]
    ]
    if labels and labels[0].isalpha() and is_adjective(labels[0].lower()):
        return ": ".join(reversed(labels))
    return labels[0] if labels else ""


def _weighted_phrases(telling: Sequence[Heading]) -> Iterator[tuple[str, float]]:
    """The element's weight over its distance. A heading that says nothing adds no distance."""
    for distance, heading in enumerate(telling, 1):
        weight = ELEMENT_WEIGHTS[heading.kind] / distance
        for phrase in phrases_of(heading.text):
            yield phrase, weight


def _keywords(telling: Sequence[Heading]) -> Weights:
    spellings: dict[str, str] = {}
    weights: Counter[str] = Counter()
    for phrase, weight in _weighted_phrases(telling):
        for text, share in ((phrase, 1.0), (class_of(phrase), CLASS_WEIGHT)):
            if text:
                weights.update({spellings.setdefault(keyword_key(text), text): weight * share})
    ceiling = ELEMENT_WEIGHTS[telling[0].kind] if telling else 0
    return {text: min(weight, ceiling) for text, weight in weights.items()}


def _heading_terms(telling: Sequence[Heading]) -> Weights:
    terms: Counter[str] = Counter()
    for phrase, weight in _weighted_phrases(telling):
        terms.update(dict.fromkeys(terms_of(phrase), weight))
    return terms


def _text_terms(section: Section) -> Weights:
    texts = {section.introduction, *(f"{e.name}, {e.description}" for e in section.entries)}
    counts = Counter(chain.from_iterable(set(terms_of(text)) for text in texts))
    return {term: 1 + math.log(count) for term, count in counts.items()}


def _neighbours(section: Section) -> Weights:
    """Sections that hold the same things are alike, in whatever words or language."""
    names = (keyword_key(e.name.rpartition("/")[2]) or address_of(e.url) for e in section.entries)
    return {f"@{name[:24]}": 1 for name in names}


def _unit(weights: Weights, limit: int | None = None, length: float = 1) -> Weights:
    heaviest = sorted(weights.items(), key=lambda item: (-item[1], item[0]))[:limit]
    scale = length / (math.hypot(*(weight for _, weight in heaviest)) or 1)
    return {term: weight * scale for term, weight in heaviest}


def _rounded(weights: Weights) -> Weights:
    return {term: round(weight, 3) for term, weight in weights.items() if weight}
