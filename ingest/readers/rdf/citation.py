"""The meta tags of journals and repositories: Highwire's, bepress's, EPrints' and PRISM's."""

import re
from collections.abc import Iterator, Sequence

from pyoxigraph import Literal, NamedNode

from ingest.readers.rdf.terms import BIBO, DCTERMS, PRISM, labelled, text

Tag = tuple[str, str, str | None]
"""A name in lower case, its content and its language."""

_HIGHWIRE = {
    "title": f"{DCTERMS}title",
    "author": f"{DCTERMS}creator",
    "authors": f"{DCTERMS}creator",
    "date": f"{DCTERMS}issued",
    "publication_date": f"{DCTERMS}issued",
    "cover_date": f"{PRISM}coverDate",
    "year": f"{DCTERMS}date",
    "online_date": f"{DCTERMS}available",
    "abstract": f"{DCTERMS}abstract",
    "keyword": f"{DCTERMS}subject",
    "keywords": f"{DCTERMS}subject",
    "language": f"{DCTERMS}language",
    "publisher": f"{DCTERMS}publisher",
    "dissertation_institution": f"{DCTERMS}publisher",
    "technical_report_institution": f"{DCTERMS}publisher",
    "journal_title": f"{DCTERMS}isPartOf",
    "conference_title": f"{DCTERMS}isPartOf",
    "inbook_title": f"{DCTERMS}isPartOf",
    "book_title": f"{DCTERMS}isPartOf",
    "arxiv_id": f"{DCTERMS}identifier",
    "pdf_url": f"{DCTERMS}hasFormat",
    "reference": f"{DCTERMS}references",
    "firstpage": f"{BIBO}pageStart",
    "lastpage": f"{BIBO}pageEnd",
    **{name: BIBO + name for name in ("doi", "isbn", "issn", "issue", "pmid", "volume")},
}
_EPRINTS = _HIGHWIRE | {
    "creators_name": f"{DCTERMS}creator",
    "publication": f"{DCTERMS}isPartOf",
    "event_title": f"{DCTERMS}isPartOf",
    "institution": f"{DCTERMS}publisher",
    "number": f"{BIBO}issue",
    "pagerange": f"{BIBO}pages",
    "id_number": f"{DCTERMS}identifier",
    "type": f"{DCTERMS}type",
}
_PRISM_TERMS = """publicationDate coverDate publicationName volume number startingPage endingPage
    doi isbn"""
# A page may repeat itself in several families, spelling names otherwise. The earlier one counts.
_FAMILIES = {
    "citation_": _HIGHWIRE,
    "bepress_citation_": _HIGHWIRE,
    "eprints.": _EPRINTS,
    "prism.": {term.lower(): PRISM + term for term in _PRISM_TERMS.split()},
}
# The first type that a tag betrays: repositories call a series of theses a journal.
_TYPES = {
    "thesis": {"dissertation_name", "dissertation_institution"},
    "report": {"technical_report_number", "technical_report_institution"},
    "article": {"journal_title", "conference_title"},
}
_LISTS = {"authors", "keywords"}  # separated by semicolons
_SLASHED_DATE = re.compile(r"(\d{4})/(\d\d?)(?:/(\d\d?))?")


def read_citation(tags: Sequence[Tag]) -> Iterator[tuple[NamedNode, Literal]]:
    family_of: dict[str, str] = {}
    fields = set()
    for prefix, properties in _FAMILIES.items():
        for name, content, language in tags:
            if not name.startswith(prefix):
                continue
            fields.add(field := name.removeprefix(prefix))
            predicate = properties.get(field)
            if predicate and family_of.setdefault(predicate, prefix) == prefix:
                for value in _values(field, content):
                    yield NamedNode(predicate), text(value, language)
    kind = next((kind for kind, signs in _TYPES.items() if signs & fields), None)
    if kind and f"{DCTERMS}type" not in family_of:
        yield NamedNode(f"{DCTERMS}type"), Literal(kind)


def dashed(value: str, name: str) -> str:
    """Meta tags write a date as 2003/4/1."""
    match = _SLASHED_DATE.fullmatch(value) if "date" in name else None
    return "-".join(part.zfill(2) for part in match.groups() if part) if match else value


def _values(field: str, content: str) -> list[str]:
    if field in _LISTS:
        return [value for part in content.split(";") if (value := part.strip())]
    return [labelled("arXiv", content) if field == "arxiv_id" else dashed(content, field)]
