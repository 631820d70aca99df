"""Fits the weights by which the title and the authors of a front page are found.

    python benchmarks/front_page.py CORPUS [FOLDER ...]

CORPUS has `files/` and `labels.jsonl`, with the `titles` and `creators` of each PDF. A PDF below a
FOLDER labels itself, if its first page prints the title and all the authors of its properties.
Each page also counts in variants: with names and employers that are on no list, without its
authors, and without sizes and bold, as text that is converted from it.
"""

import argparse
import codecs
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from pypdfium2 import PdfDocument, PdfiumError
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from ingest.readers.pdf.front_page import front_page
from ingest.readers.pdf.properties import read_hints
from ingest.readers.pdf.sheet import read_sheets
from ingest.readers.pdf.stand_in_font import use_stand_in_font
from ingest.readers.pdf.words import GarbledText
from ingest.readers.text.lines import text_lines
from ingest.structure.front.page.author_signs import Candidates
from ingest.structure.front.page.opening import opening_pages
from ingest.structure.front.page.strips import Strips
from ingest.structure.front.page.titles import title_blocks, translation
from ingest.structure.front.page.weights import PRIOR, TABLE, Role, Signs
from ingest.structure.layout import Layout
from ingest.structure.line import Page, Style
from ingest.values.text import letters

_MOST_BY_ONE_AUTHOR = 3
"""So that one template is not all that is learned."""
_AGAINST = {
    *("a banner", "a heading", "a venue's word", "an address"),
    *("names", "one word", "the venue's name", "common words", "among other words"),
    *("above a citation", "above an affiliation only", "above other names", "above the title"),
    *("below the authors", "below the text", "beyond the text", "far from the title"),
    *("beside an affiliation", "beside other words", "in the header", "low on the page"),
    *("within an affiliation", "with an affiliation", "begins with a mark", "close under names"),
    *("smaller than another", "smaller than the text", "set otherwise", "in another case"),
}
_WORD = re.compile("[A-Za-z]{2,}")
_LOOSENESS = 2.0
_WEIGHT_OF_A_VARIANT = 0.3


class Labelled(NamedTuple):
    page: Page
    titles: Sequence[str]
    names: Sequence[str]
    named: Sequence[str] = ()
    """The titles in the properties, unless they are the labels."""


class Example(NamedTuple):
    role: Role
    signs: Signs
    holds: bool
    weight: float


def first_page(path: Path) -> tuple[Page, list[str], list[str]]:
    """With the titles and the authors of the properties."""
    use_stand_in_font()
    data = path.read_bytes()
    with PdfDocument(data) as pdf:
        hints = read_hints(pdf, data)
        page = front_page(read_sheets(pdf[0])[0], 1)
    return page, [each.value for each in hints.titles], [each.value for each in hints.creators]


def corpus(folder: Path) -> Iterator[Labelled]:
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        label = json.loads(line)
        page, named, _ = first_page(folder / "files" / label["source"])
        names = [name for person in label.get("creators", ()) for name in person]
        yield Labelled(page, label["titles"], names, named)


def self_labelled(paths: Iterable[Path]) -> Iterator[Labelled]:
    by_author: Counter[str] = Counter()
    for path in paths:
        try:
            page, titles, names = first_page(path)
        except (PdfiumError, GarbledText):
            continue
        printed = letters(" ".join(each.text for each in page.placed))
        if titles and names and all(letters(each) in printed for each in (*titles, *names)):
            by_author[names[0]] += 1
            if by_author[names[0]] <= _MOST_BY_ONE_AUTHOR:
                yield Labelled(page, titles, names)


def examples(labelled: Labelled) -> Iterator[Example]:
    page, names = labelled.page, labelled.names
    unlisted = _with_unlisted_names(labelled)
    for whole in labelled, unlisted:
        yield from _examples(whole, 1)
    as_text = page._replace(placed=[each._replace(style=Style(12)) for each in page.placed])
    rows = (
        " ".join(x.text for x in row) for _, row in groupby(page.placed, lambda x: x.bottom // 4)
    )
    converted = opening_pages(Layout(text_lines("\n".join(rows)), wrapped=True))
    unsigned = [x for x in page.placed if not any(letters(n) in letters(x.text) for n in names)]
    for variant in (
        *(labelled._replace(page=each, named=()) for each in (as_text, *converted)),
        labelled._replace(page=page._replace(placed=unsigned), names=()),
        *map(_with_unlisted_employers, (labelled, unlisted)),
    ):
        yield from _examples(variant, _WEIGHT_OF_A_VARIANT)


def _with_unlisted_names(labelled: Labelled) -> Labelled:
    """Most of the world's names are on no list, so the layout has to count without them."""
    words = {word for name in labelled.names for word in _WORD.findall(name)}

    def changed(text: str) -> str:
        return _WORD.sub(lambda word: _unlisted(word[0]) if word[0] in words else word[0], text)

    placed = [each._replace(text=changed(each.text)) for each in labelled.page.placed]
    titles, names = (list(map(changed, texts)) for texts in (labelled.titles, labelled.names))
    return Labelled(labelled.page._replace(placed=placed), titles, names, labelled.named)


def _with_unlisted_employers(labelled: Labelled) -> Labelled:
    """Nor does every employer have a word such as "University": some look like a person."""
    placed = list(labelled.page.placed)
    keys = set(map(letters, labelled.names))
    for place, strip in enumerate(Strips(labelled.page).all[:40]):
        above = strip.above.byline.names if strip.above else ()
        if strip.is_affiliation and "@" not in strip.text and keys & set(map(letters, above)):
            mark = re.split("[A-Z]", strip.text)[0][:3]
            name = "Zorvat Quelm" if strip.text.isascii() or mark != strip.text[:3] else "虚空装飾"
            placed[place] = placed[place]._replace(text=name if mark.isalpha() else mark + name)
    return labelled._replace(page=labelled.page._replace(placed=placed))


def _unlisted(word: str) -> str:
    return codecs.encode(word, "rot13")


def _examples(labelled: Labelled, weight: float) -> Iterator[Example]:
    page = Strips(labelled.page)
    blocks = title_blocks(page, labelled.named)
    titles = [b for b in blocks if letters(b.text) in map(letters, labelled.titles)]
    if not titles:
        return
    title = max(titles, key=lambda block: block.size)
    for block in blocks:
        if block is title or block not in titles:
            yield Example("title", block.signs, block is title, weight)
    candidates = Candidates(page, [title, *filter(None, [translation(title, blocks)])])
    keys = set(map(letters, labelled.names))
    authors = [s for s in candidates.strips if not keys.isdisjoint(map(letters, s.byline.names))]
    if not authors and any(key in letters(s.text) for s in candidates.strips for key in keys):
        return  # the label or the reading of the names is amiss, and neither tells of the layout
    for strip in candidates.strips:
        holds = strip in authors
        if not holds or strip is authors[0]:
            yield Example("first author", candidates.signs(strip), holds, weight)
        if authors and strip is not authors[0]:
            signs = candidates.signs_beside(strip, authors[0])
            yield from _known_or_not(Example("further author", signs, holds, weight))


def _known_or_not(example: Example) -> Iterator[Example]:
    """One name of a list may be known, and the next not."""
    yield example
    if example.holds and example.signs["a known name"]:
        signs = {**example.signs, "a known name": 0}
        yield example._replace(signs=signs, weight=example.weight * _WEIGHT_OF_A_VARIANT)


def fit(found: Sequence[Example]) -> None:
    rows = []
    for role in dict.fromkeys(example.role for example in found):
        _, signs, holds, weights = zip(*(x for x in found if x.role == role), strict=True)
        fitted = _fitted(signs, holds, weights)
        rows += [f"{role}\t{sign}\t{weight:.2f}\n" for sign, weight in fitted.items()]
        print(f"{role}: {sum(holds)} of {len(holds)} examples")
    TABLE.write_text("".join(rows), encoding="utf-8")


def _fitted(
    signs: Sequence[Signs], holds: Sequence[bool], weights: Sequence[float]
) -> dict[str, float]:
    """A sign whose weight comes out the wrong way round is an accident of the sample, and goes."""
    vectors = DictVectorizer()
    model = LogisticRegression(C=_LOOSENESS, max_iter=1000)
    model.fit(vectors.fit_transform(signs), holds, sample_weight=weights)
    fitted = dict(zip(vectors.feature_names_, model.coef_[0], strict=True))
    if wrong := {sign for sign, weight in fitted.items() if (weight < 0) != (sign in _AGAINST)}:
        kept = [{sign: each[sign] for sign in each if sign not in wrong} for each in signs]
        return _fitted(kept, holds, weights)
    return {PRIOR: model.intercept_[0], **fitted}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("folders", type=Path, nargs="*")
    arguments = parser.parse_args()
    paths = sorted(path for folder in arguments.folders for path in folder.rglob("*.pdf"))
    pages = [*corpus(arguments.corpus), *self_labelled(paths)]
    print(f"{len(pages)} pages")
    fit([example for page in pages for example in examples(page)])


if __name__ == "__main__":
    main()
