"""A target's aspects, from the opinions of the collections that link to it and no others."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from ingest.aspects.independence import Independence
from ingest.aspects.keywords import keyword_key
from ingest.aspects.opinion import Aspect, Collection, Keyword, Opinion
from ingest.values.text import is_japanese

MAX_ASPECTS = 50
MAX_KEYWORDS = 6
MIN_KEYWORD_SHARE = 0.2
"""Of the weight of an aspect's first keyword."""
PART_WEIGHT = 0.6
"""What "graph database" adds to "database", where some list says that."""


def aspects_of(opinions: Iterable[Opinion], independence: Independence) -> list[Aspect]:
    """In the order of their rank. The order of the opinions changes nothing."""
    by_label: dict[str, list[Opinion]] = defaultdict(list)
    for opinion in sorted(opinions, key=lambda opinion: (opinion.collection.url, opinion.number)):
        if opinion.keywords:
            by_label[keyword_key(opinion.label)].append(opinion)
    aspects = [_aspect(members, independence) for members in _clusters(by_label, independence)]
    aspects.sort(key=lambda aspect: (-aspect.agreement, -aspect.weight, aspect.label))
    return aspects[:MAX_ASPECTS]


def _clusters(
    by_label: Mapping[str, list[Opinion]], independence: Independence
) -> Iterable[list[Opinion]]:
    if len(by_label) < 2:
        return by_label.values()
    from ingest.aspects.clustering import cluster  # most targets need neither NumPy nor vectors

    distinct = {label: _one_an_original(group, independence) for label, group in by_label.items()}
    labels = sorted(distinct, key=lambda label: (-len(distinct[label]), label))
    clusters: dict[int, list[Opinion]] = defaultdict(list)
    for label, number in zip(labels, cluster([distinct[label] for label in labels]), strict=True):
        clusters[number] += by_label[label]
    return clusters.values()


def _one_an_original(opinions: Sequence[Opinion], independence: Independence) -> list[Opinion]:
    return list(
        {independence.original_of(opinion.collection): opinion for opinion in opinions}.values()
    )


def _aspect(opinions: Sequence[Opinion], independence: Independence) -> Aspect:
    weights = independence.weights(opinions)
    keywords = _keywords(opinions, independence, weights)
    shown = sorted(keywords.values(), key=lambda keyword: -keyword.weight)[:MAX_KEYWORDS]
    return Aspect(
        min(opinions, key=lambda opinion: _label_rank(opinion, keywords)).label,
        tuple(word for word in shown if word.weight >= MIN_KEYWORD_SHARE * shown[0].weight),
        tuple(opinions),
        len(weights),
        round(sum(weights.values()), 3),
    )


def _keywords(
    opinions: Sequence[Opinion], independence: Independence, weights: Mapping[Collection, float]
) -> dict[str, Keyword]:
    """By key, in the order in which they are first written."""
    spellings: dict[str, str] = {}
    for opinion in opinions:
        for text in opinion.keywords:
            spellings[keyword_key(text)] = min(text, spellings.get(keyword_key(text), text))
    said: dict[str, dict[Collection, float]] = {key: {} for key in spellings}
    for opinion in opinions:
        original = independence.original_of(opinion.collection)
        for text, weight in opinion.keywords.items():
            for key, share in _parts(text):
                if key in said:
                    said[key][original] = max(
                        said[key].get(original, 0), weight * share * weights[original]
                    )
    return {
        key: Keyword(spellings[key], round(sum(votes.values()), 3), len(votes))
        for key, votes in said.items()
    }


@lru_cache(maxsize=65536)
def _parts(keyword: str) -> tuple[tuple[str, float], ...]:
    """The key of a keyword and of each shorter phrase that it implies, with their shares."""
    if is_japanese(keyword):  # no spaces to go by, and a compound's subject may come first
        cuts = range(1, len(keyword))
        parts = [part for cut in cuts for part in (keyword[:cut], keyword[cut:]) if len(part) > 1]
    else:
        parts = [keyword[cut + 1 :] for cut, letter in enumerate(keyword) if letter == " "]
    return (keyword_key(keyword), 1), *((keyword_key(part), PART_WEIGHT) for part in parts)


def _label_rank(opinion: Opinion, keywords: Mapping[str, Keyword]) -> tuple[float, str]:
    """Best is the heading whose own words the aspect bears out most, and that says little else."""
    heaviest = max(opinion.keywords.values())
    own = [text for text, weight in opinion.keywords.items() if weight == heaviest]
    support = sum(keywords[keyword_key(text)].weight for text in own) / len(own)
    plainness = min(sum(map(len, own)) / len(opinion.label), 1)
    return -round(support * plainness**0.5, 3), opinion.label
