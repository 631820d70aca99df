"""Hints for the analyser, from what a document declares of its own work."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce

from ingest.readers.own_work import NAMESPACES, OwnWork
from ingest.structure.document import Inferred
from ingest.structure.line import Hints
from ingest.values.dates import clean_date, more_precise
from ingest.values.keywords import clean_keywords
from ingest.values.languages import language_code
from ingest.values.titles import clean_title

# Each in the order of trust.
_TITLES = "schema:headline dcterms:title dc:title og:title xhv:title"
_CREATORS = "schema:author dcterms:creator dc:creator xhv:author article:author schema:creator"
_DATES = """schema:datePublished dcterms:issued article:published_time og:published_time
    og:article:published_time prism:publicationDate prism:coverDate dcterms:created
    schema:dateCreated dcterms:date dc:date xhv:date schema:uploadDate dcterms:available"""
_KEYWORDS = "dcterms:subject dc:subject schema:keywords article:tag prism:keyword xhv:keywords"
_LANGUAGES = "dcterms:language dc:language schema:inLanguage"
_SOURCES = {
    "embedded-jsonld": "JSON-LD",
    "epub": "EPUB metadata",
    "front-matter": "front matter",
    "html-meta": "meta tag",
    "meta": "meta tag",
    "rdfa": "RDFa",
}


def hints_from(
    work: OwnWork, site_names: Sequence[str] = (), lines: Mapping[str, int | None] | None = None
) -> Hints:
    """`lines` tells where each property is written, by its IRI."""

    def values(names: str) -> Iterator[Inferred]:
        found = ((name, *value) for name in names.split() for value in work.values(name))
        # Microdata comes last: a theme puts it on whatever it shows.
        for name, syntax, text in sorted(found, key=lambda each: each[1] == "microdata"):
            prefix, _, local = name.partition(":")
            line = lines.get(NAMESPACES[prefix] + local) if lines else None
            source = "meta tag" if prefix in ("og", "article") else _SOURCES.get(syntax, syntax)
            yield Inferred(text, (f"{source} {local if prefix == 'xhv' else name}",), line)

    def dates(names: str) -> list[Inferred]:
        cleaned = ((clean_date(each.value), each) for each in values(names))
        return [Inferred(date, each.evidence, each.line) for date, each in cleaned if date]

    return Hints(
        titles=tuple(filter(None, (title_hint(each, site_names) for each in values(_TITLES)))),
        creators=tuple(values(_CREATORS)),
        date=_most_precise(dates(_DATES)),
        language=next(filter(None, (language_code(e.value) for e in values(_LANGUAGES))), None),
    )


def declared_keywords(work: OwnWork) -> Iterator[Inferred]:
    """For a document whose statements are not kept."""
    for name in _KEYWORDS.split():
        for syntax, text in work.values(name):
            evidence = (_SOURCES.get(syntax, syntax),)
            yield from (Inferred(keyword, evidence) for keyword in clean_keywords(text))


def title_hint(written: Inferred, site_names: Sequence[str]) -> Inferred | None:
    # A site's front page has no other title than the site's name.
    title = clean_title(written.value, site_names) or clean_title(written.value)
    return Inferred(title, written.evidence, written.line) if title else None


def _most_precise(dates: Sequence[Inferred]) -> Inferred | None:
    """Of those that agree with the first."""
    best = reduce(more_precise, (each.value for each in dates)) if dates else None
    return next((each for each in dates if each.value == best), None)
