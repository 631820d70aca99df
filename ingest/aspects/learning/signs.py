"""The signs that a keyword fits a text. They mean the same for every keyword."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from ingest.aspects.learning.bags import Floats, Integers, Mention, Mentions
from ingest.aspects.learning.neighbours import Neighbourhood

_UNNAMED = Mention(0, 0, 0)


class Lesson(NamedTuple):
    """What one example says, in the keywords' numbers."""

    given: Sequence[int]
    struck: Sequence[int]
    named: Sequence[int]
    """Those that its text names. Of an example with no keywords, only the struck ones."""


class Labels(NamedTuple):
    starts: Integers
    """Where each example's stretch of `keywords` and `votes` begins."""
    keywords: Integers
    votes: Integers
    """1 for a keyword that was given, and -1 for one that was struck out."""
    counts: Integers
    """For each keyword, the examples that have it, that name it, and that do both."""

    @classmethod
    def of(cls, lessons: Sequence[Lesson], keywords: int) -> Self:
        counts = np.zeros((3, keywords), np.int32)
        for lesson in lessons:
            for row, found in zip(counts, _counted(lesson), strict=True):
                row[found] += 1
        return cls(
            np.cumsum([0, *(len(given) + len(struck) for given, struck, _ in lessons)]),
            np.array([k for given, struck, _ in lessons for k in (*given, *struck)], np.int32),
            np.array([v for g, s, _ in lessons for v in [1] * len(g) + [-1] * len(s)], np.int8),
            counts,
        )

    def said_by(self, example: int) -> dict[int, int]:
        stretch = slice(self.starts[example], self.starts[example + 1])
        return dict(zip(self.keywords[stretch].tolist(), self.votes[stretch].tolist(), strict=True))

    def lesson(self, example: int, mentions: Mentions) -> Lesson:
        said = self.said_by(example)
        return lesson_of(
            [k for k in said if said[k] > 0], [k for k in said if said[k] < 0], mentions
        )


def lesson_of(given: Sequence[int], struck: Sequence[int], mentions: Mentions) -> Lesson:
    return Lesson(given, struck, [k for k in mentions.of if given or k in struck])


class Candidates(NamedTuple):
    """The keywords that a text names or that its neighbours have."""

    keywords: Integers
    signs: Floats
    """A row for each."""
    votes: Floats
    """A row for each, with a column for each neighbour."""
    near: Neighbourhood

    @property
    def is_struck(self) -> list[bool]:
        """Whether a user has struck it from the nearest document that says anything of it."""
        return [next(filter(None, votes), 0) < 0 for votes in self.votes.tolist()]


def candidates(
    mentions: Mentions, near: Neighbourhood, labels: Labels, own: int | None
) -> Candidates:
    """`own` is the text's number if it is an example: nothing that it says itself is counted."""
    said = [labels.said_by(example) for example in near.examples.tolist()]
    numbers = sorted({*mentions.of, *(k for votes in said for k in votes)})
    rows = {keyword: row for row, keyword in enumerate(numbers)}
    votes = np.zeros((len(numbers), len(said)))
    for column, found in enumerate(said):
        for keyword, vote in found.items():
            votes[rows[keyword], column] = vote
    keywords = np.array(numbers, int)
    counts = labels.counts[:, keywords]
    if own is not None:
        for row, counted in zip(counts, _counted(labels.lesson(own, mentions)), strict=True):
            row[[rows[k] for k in counted if k in rows]] -= 1
    counts = counts.clip(min=0)
    named = np.array([mentions.of.get(k, _UNNAMED) for k in numbers]).reshape(-1, 3)
    signs = [*_by_name(named, mentions.words, counts), *_by_likeness(votes, near)]
    kept = counts[0] > 0
    return Candidates(keywords[kept], np.array(signs).T[kept], votes[kept], near)


def _counted(lesson: Lesson) -> tuple[list[int], list[int], list[int]]:
    return [*lesson.given], [*lesson.named], [k for k in lesson.given if k in lesson.named]


def _by_name(named: Integers, length: int, counts: Integers) -> list[Floats]:
    in_title, in_opening, in_body = named.T
    having, naming, both = counts
    is_named = np.sign(in_title + in_body)
    reliability = (both + 0.3) / (naming + 1)  # how often the name has meant the keyword
    stress = reliability * np.log1p(in_body + 3 * in_title)
    return [
        np.log(having + 0.5),
        is_named,
        np.sign(in_title),
        np.sign(in_opening),
        np.log1p(in_body),
        np.sqrt(in_body / (length + 30)),
        is_named * np.log(reliability),
        (1 - is_named) * (both + 0.5) / (having + 1),  # those that have it do name it
        stress,
        stress - stress.max(initial=0),  # another keyword is named more
    ]


def _by_likeness(votes: Floats, near: Neighbourhood) -> list[Floats]:
    """A strike weighs against its own keyword only."""
    nearness = near.similarities**3
    given, struck = (votes > 0) @ nearness, (votes < 0) @ nearness
    tagged = (votes > 0).any(axis=0) @ nearness
    regression = (votes > 0) @ near.shares * given / (given + struck + 1e-12)
    return [
        np.sqrt(given / (tagged + struck + 1e-12)),
        regression,
        regression - regression.max(initial=0),
    ]
