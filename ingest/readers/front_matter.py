"""The block of metadata with which a file may begin: YAML, TOML or pandoc's."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from pyoxigraph import Literal, NamedNode, Quad

from ingest.declaration import Declaration, Statements
from ingest.readers.hints import hints_from
from ingest.readers.own_work import OwnWork
from ingest.readers.rdf.terms import BIBO, DCTERMS, labelled
from ingest.structure.line import Hints
from ingest.values.dates import clean_date
from ingest.values.names import full_name

# The keys that give each property, the most exact first, without their hyphens and underscores.
_KEYS = {
    f"{DCTERMS}title": "title",
    f"{DCTERMS}alternative": "alternative alternativetitle alttitle originaltitle shorttitle",
    f"{DCTERMS}creator": "author authors creator creators",
    f"{DCTERMS}issued": "date published pubdate publishdate issued datereleased year",
    f"{DCTERMS}created": "created",
    f"{DCTERMS}modified": "updated modified lastmod lastmodified lastmodifiedat datemodified",
    f"{DCTERMS}abstract": "abstract",
    f"{DCTERMS}description": "description summary excerpt",
    f"{DCTERMS}language": "lang language",
    f"{DCTERMS}identifier": "doi isbn arxiv",
    f"{DCTERMS}publisher": "publisher",
    f"{DCTERMS}isPartOf": "journal booktitle venue containertitle",
    f"{BIBO}volume": "volume",
    f"{BIBO}issue": "issue",
    f"{BIBO}pages": "pages",
    f"{DCTERMS}type": "type",
    f"{DCTERMS}subject": "tags keywords categories category subject",
}
_DATES = {f"{DCTERMS}issued", f"{DCTERMS}created", f"{DCTERMS}modified"}
_LABELS = {"doi": "doi", "isbn": "isbn", "arxiv": "arXiv"}
_GIVEN_NAMES = ("given", "givennames", "givenname", "first", "firstname")
_FAMILY_NAMES = ("family", "familynames", "familyname", "last", "lastname")
_YAML_NULLS = {"", "~", "null"}

_FENCED = re.compile(
    r"\s*+(?:---[ \t]*\n(?:(?P<yaml>(?=\s*(?:#.*\n\s*)*+[\w\"-]+ ?:)(?s:.{1,65536}?))\n)?"
    r"(?:---|\.\.\.)|\+\+\+[ \t]*\n(?P<toml>(?s:.{1,65536}?\n))\+\+\+)[ \t]*$",
    re.MULTILINE,
)
_PANDOC = re.compile(r"\s*+% (?P<title>.*)(?:\n%(?P<author>.*)(?:\n%(?P<date>.*))?)?")
_KEY = re.compile(r"^([\w-]+) *[:=]", re.MULTILINE)
_PAIR = re.compile(r"([\w-]+) *[:=](.*)")
_ENTRY_START = re.compile(r"\n(?=\w)")


class FrontMatter(NamedTuple):
    declarations: tuple[Declaration, ...] = ()
    hints: Hints = Hints()


def split_front_matter(text: str, url: str, *, pandoc: bool = False) -> tuple[FrontMatter, str]:
    """What the block says, and the text with blank lines in its place. Lines end in LF."""
    if match := _FENCED.match(text):
        fields = _parse(match["yaml"] or match["toml"] or "", is_toml=bool(match["toml"]))
    elif pandoc and (match := _PANDOC.match(text)):
        fields = match.groupdict() | {"author": (match["author"] or "").split(";")}
    else:
        return FrontMatter(), text
    if _is_memo(fields):
        return FrontMatter(), text
    rest = "\n" * match[0].count("\n") + text[match.end() :]
    key_lines = {
        _key(written[1]): number
        for number, row in enumerate(match[0].split("\n"), 1)
        if (written := _KEY.match(row))
    }
    quads: dict[Quad, None] = {}
    lines: dict[str, int | None] = {}
    for predicate, key, value in _statements(_keyed(fields)):
        quads[Quad(NamedNode(url), NamedNode(predicate), Literal(value))] = None
        lines.setdefault(predicate, key_lines.get(key))
    declarations = (Declaration("front-matter", Statements(quads)),) if quads else ()
    hints = hints_from(OwnWork(declarations, url), lines=lines)
    return FrontMatter(declarations, replace(hints, trusted=True)), rest


def _is_memo(fields: Mapping[str, object]) -> bool:
    """A typist's header between two rules is text, which the analyser reads."""
    return "title" not in _keyed(fields) and bool({"To", "From"} & fields.keys())


def _parse(block: str, *, is_toml: bool) -> dict[str, Any]:
    if (fields := _loaded(block, is_toml)) is not None:
        return fields
    # As a rule a colon in a title that lacks quotes; that line still says what it means.
    fields = {}
    for entry in _ENTRY_START.split(block):
        if loaded := _loaded(entry + "\n", is_toml):
            fields |= loaded
        elif pair := _PAIR.match(entry):
            fields[pair[1]] = pair[2].strip().strip("\"'")
    return fields


def _loaded(block: str, is_toml: bool) -> dict[str, Any] | None:
    import yaml

    try:
        # The base loader makes only strings, so "title: 1.10" and "lang: no" stay as written.
        fields = tomllib.loads(block) if is_toml else yaml.load(block, yaml.BaseLoader)
    except (yaml.YAMLError, ValueError, RecursionError):
        return None
    return fields if isinstance(fields, dict) else None


def _key(written: str) -> str:
    return written.lower().replace("-", "").replace("_", "")


def _keyed(fields: Mapping[str, object]) -> dict[str, object]:
    return {_key(key): value for key, value in fields.items()}


def _statements(fields: Mapping[str, object]) -> Iterator[tuple[str, str, str]]:
    for predicate, keys in _KEYS.items():
        for key in keys.split():
            for value in _texts(fields.get(key)):
                if predicate not in _DATES or clean_date(value):  # Jekyll has "published: true"
                    yield predicate, key, labelled(_LABELS[key], value) if key in _LABELS else value


def _texts(value: object) -> Iterator[str]:
    # YAML's aliases can repeat one long value thousands of times.
    items = {id(each): each for each in value}.values() if isinstance(value, list) else [value]
    return filter(None, (_name(each) if isinstance(each, dict) else _text(each) for each in items))


def _name(written: Mapping[str, object]) -> str:
    fields = _keyed(written)
    if isinstance(parts := fields.get("name"), dict):
        fields = _keyed(parts)

    def first(*keys: str) -> str:
        return next(filter(None, (_text(fields.get(key)) for key in keys)), "")

    given, family = first(*_GIVEN_NAMES), first(*_FAMILY_NAMES)
    if particle := first("nameparticle", "nondroppingparticle"):
        family = f"{particle} {family}"
    return first("name", "literal", "text") or full_name(given, family)


def _text(value: object) -> str:
    if value is None or isinstance(value, list | dict):
        return ""
    # An escape may be half a surrogate pair.
    text = " ".join(str(value).split()).encode(errors="replace").decode()
    return "" if text in _YAML_NULLS else text
