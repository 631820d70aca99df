"""A trained model: plain arrays, and its verdict on a text. It needs no scikit-learn."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from typing import Any, Self

import numpy as np
from safetensors.numpy import load_file, save

from ingest.aspects.keywords import keyword_key
from ingest.aspects.learning.bags import Bag, Floats, Integers, Mentions, Names, Words
from ingest.aspects.learning.examples import Suggestion, Verdict
from ingest.aspects.learning.neighbours import Index, Vector
from ingest.aspects.learning.scope import Likeness
from ingest.aspects.learning.signs import Candidates, Labels, candidates
from ingest.aspects.learning.vocabulary import Vocabulary, place_in

_CONFIDENT = 0.35
_DOUBTFUL = 0.2
_MOST_SUGGESTIONS = 5
_WORDS_SHOWN = 4
_PARTS: dict[str, Any] = {
    "tagged": Vocabulary,
    "others": Vocabulary,
    "index": Index,
    "labels": Labels,
}


def number_of(name: str) -> int:
    """Documents go by these. Their order is as good as random, and always the same."""
    return int.from_bytes(blake2b(name.encode(), digest_size=7).digest())


@dataclass(frozen=True)
class Model:
    keywords: Sequence[str]
    examples: Integers
    """Their numbers, in order."""
    tagged: Vocabulary
    others: Vocabulary
    """Of a sample of the documents that have no keywords."""
    index: Index
    labels: Labels
    least_likeness: Floats
    coefficients: Floats
    """One for each sign, and the intercept."""

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays: dict[str, Any] = load_file(path)
        parts = {
            name: kind(*(arrays.pop(f"{name}.{field}") for field in kind._fields))
            for name, kind in _PARTS.items()
        }
        return cls(json.loads(arrays.pop("keywords").tobytes()), **parts, **arrays)

    def save(self, path: Path) -> None:
        arrays = {
            "keywords": np.frombuffer(json.dumps(self.keywords).encode(), np.uint8),
            "examples": self.examples,
            "least_likeness": self.least_likeness,
            "coefficients": self.coefficients,
        }
        for name in _PARTS:
            arrays |= {f"{name}.{f}": array for f, array in getattr(self, name)._asdict().items()}
        path.write_bytes(save(arrays))

    def covers(self, name: str, bag: Bag) -> bool:
        """Whether the text is of the examples' kind. If not, its verdict is empty."""
        likeness = self.likeness(number_of(name), bag)
        return likeness.familiarity > 0 and bool((likeness >= self.least_likeness).all())

    def verdict(self, name: str, words: Words) -> Verdict:
        if not self.covers(name, bag := words.bag()):
            return Verdict()
        mentions = self._names.mentions(words)
        found = self.candidates(number_of(name), bag, mentions)
        odds = (found.signs * self.coefficients[:-1]).sum(axis=1) + self.coefficients[-1]
        confidences = np.where(found.is_struck, 0, (1 + np.tanh(odds / 2)) / 2)
        best = np.argsort(-confidences, kind="stable")[:_MOST_SUGGESTIONS]
        confident = {int(r): float(confidences[r]) for r in best if confidences[r] >= _CONFIDENT}
        doubtful = found.keywords[confidences < _DOUBTFUL].tolist()
        return Verdict(
            tuple(self._suggestions(confident, found, mentions, words)),
            {keyword_key(self.keywords[k]) for k in doubtful if k in mentions.of},
        )

    def likeness(self, document: int, bag: Bag) -> Likeness:
        return Likeness.of(self.tagged.usage(document, bag), self.others.usage(document, bag))

    def candidates(self, document: int, bag: Bag, mentions: Mentions) -> Candidates:
        own = place_in(self.examples, document)
        near = self.index.around(Vector.of(self.tagged.usage(document, bag)), but=own)
        return candidates(mentions, near, self.labels, own)

    @cached_property
    def _names(self) -> Names:
        return Names(list(map(keyword_key, self.keywords)))

    def _suggestions(
        self, confidences: dict[int, float], found: Candidates, mentions: Mentions, words: Words
    ) -> Iterator[Suggestion]:
        written = words.by_term() if confidences else {}
        for row, confidence in confidences.items():
            number = int(found.keywords[row])
            reasons = [f"{min(confidence, 0.99):.0%} confident"]
            if mention := mentions.of.get(number):
                reasons.append(f"named in the {'title' if mention.in_title else 'text'}")
            if alike := int((found.votes[row] > 0).sum()):
                terms = self.tagged.terms[found.near.shared_with(found.votes[row] > 0)].tolist()
                shared = list(dict.fromkeys(written[term] for term in terms))[:_WORDS_SHOWN]
                documents = "1 document that has" if alike == 1 else f"{alike} documents that have"
                reasons.append(f"shares words with {documents} it: {', '.join(shared)}")
            yield Suggestion(self.keywords[number], confidence, "; ".join(reasons))
