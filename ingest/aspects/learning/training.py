"""Making a model. The same examples give the same arrays, in whatever order they come."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from heapq import nsmallest
from itertools import chain, islice

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from ingest.aspects.learning.bags import Bag, Floats, Mentions, Names, Words
from ingest.aspects.learning.examples import FEWEST_EXAMPLES, Example, TextOf
from ingest.aspects.learning.model import Model, number_of
from ingest.aspects.learning.neighbours import Index, Vector
from ingest.aspects.learning.scope import least_likeness
from ingest.aspects.learning.signs import Labels, lesson_of
from ingest.aspects.learning.vocabulary import Vocabulary

_MOST_EXAMPLES = 20_000
_MOST_KEYWORDS = 10_000
_ENOUGH_FOR_A_KEYWORD = 8
_SAMPLE = 600
"""Enough to fit a dozen coefficients, and to tell what the other documents are like."""


def train(examples: Iterable[Example], others: Iterable[str], text_of: TextOf) -> Model | None:
    """`others` names the documents that have no keywords. None if there is too little to learn."""
    everything = {number_of(example.name): example for example in examples}
    keywords = _keywords(everything.values())
    numbers = {key: number for number, key in enumerate(keywords)}
    names, chosen = Names(list(keywords)), _chosen(everything)
    bags: dict[int, Bag] = {}
    mentions: dict[int, Mentions] = {}
    lessons = {}
    for document, example in chosen.items():
        words = Words.of(text_of(example.name))
        bags[document], named = words.bag(), names.mentions(words)
        given, struck = (
            sorted(numbers[key] for key in keys if key in numbers)
            for keys in (example.keywords, example.struck)
        )
        lessons[document] = lesson_of(given, struck, named)
        if given and len(mentions) < _SAMPLE:
            mentions[document] = named
    if len(mentions) < FEWEST_EXAMPLES:
        return None
    is_tagged = [bool(lesson.given) for lesson in lessons.values()]
    tagged = Vocabulary.of({n: bags[n] for n, lesson in lessons.items() if lesson.given})
    vectors = [Vector.of(tagged.usage(document, bag)) for document, bag in bags.items()]
    sample = {
        number_of(name): Words.of(text_of(name)).bag()
        for name in nsmallest(_SAMPLE, others, key=number_of)
    }
    model = Model(
        list(keywords.values()),
        np.array(list(chosen), np.int64),
        tagged,
        Vocabulary.of(sample),
        Index.of(vectors, is_tagged, len(tagged.terms)),
        Labels.of(list(lessons.values()), len(keywords)),
        least_likeness=np.zeros(0),
        coefficients=np.zeros(0),
    )
    # Each example is judged by the others, which shows how far such signs can be trusted.
    judged = {n: model.candidates(n, bags[n], named) for n, named in mentions.items()}
    signs = np.concatenate([found.signs for found in judged.values()])
    fits = [k in lessons[n].given for n, found in judged.items() for k in found.keywords.tolist()]
    if not any(fits):
        return None
    return replace(
        model,
        least_likeness=least_likeness(
            [model.likeness(document, bags[document]) for document in mentions],
            [model.likeness(document, bag) for document, bag in sample.items()],
        ),
        coefficients=_coefficients(signs, fits),
    )


def _keywords(examples: Iterable[Example]) -> dict[str, str]:
    """The commonest, each in its commonest spelling, by key."""
    spellings = Counter(pair for example in examples for pair in example.keywords.items())
    counts, written = Counter[str](), dict[str, str]()
    for (key, spelling), count in sorted(spellings.items(), key=lambda item: (-item[1], item[0])):
        counts[key] += count
        written.setdefault(key, spelling)
    return {key: written[key] for key, _ in counts.most_common(_MOST_KEYWORDS)}


def _chosen(examples: dict[int, Example]) -> dict[int, Example]:
    """In order. Of too many, those with a strike or a rare keyword are sure to be among them."""
    needed, spare, seen = list[int](), list[int](), Counter[str]()
    for document, example in sorted(examples.items()):
        is_rare = any(seen[key] < _ENOUGH_FOR_A_KEYWORD for key in example.keywords)
        (needed if is_rare or example.struck else spare).append(document)
        seen.update(example.keywords.keys())
    needed.sort(key=lambda document: not examples[document].struck)
    return {n: examples[n] for n in sorted(islice(chain(needed, spare), _MOST_EXAMPLES))}


def _coefficients(signs: Floats, fits: Sequence[bool]) -> Floats:
    with threadpool_limits(1):  # threads would add in another order
        scaler = StandardScaler().fit(signs)
        # One average miss is added, for examples that all have the same keyword.
        rows = np.vstack([scaler.transform(signs), np.zeros(signs.shape[1])])
        regression = LogisticRegression(C=0.3, solver="newton-cholesky").fit(rows, [*fits, False])
    weights = regression.coef_[0] / scaler.scale_
    return np.append(weights, regression.intercept_[0] - weights @ scaler.mean_)
