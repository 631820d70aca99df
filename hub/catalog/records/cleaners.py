"""How a field reads a text: one that a source declares, and one that a user types."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from hub.catalog.records.classes import WORK_TYPES, work_type
from ingest.values.dates import clean_date, typed_date
from ingest.values.identifiers import clean_identifier
from ingest.values.languages import language_code
from ingest.values.names import clean_names
from ingest.values.text import clean_summary, plain
from ingest.values.titles import clean_title

_DASH = re.compile(r" ?[-‐-―−]+ ?")
_LONGEST_NUMBER = 40


@dataclass(frozen=True)
class Cleaner:
    declared: Callable[[str, Collection[str]], Iterable[str | None]]
    """It is also given the names of the document's site. What is plainly no value gives none."""
    typed: Callable[[str], Iterable[str]] = lambda text: [text]
    """Raises `ValueError`, which says what would fit."""
    may_be_the_site: bool = True
    """If not, a value that only names the document's site is taken for lack of better."""
    reads_iris: bool = False
    """Whether an IRI may be the value itself, and not only a thing that has a name."""


def _code(clean: Callable[[str], str | None], hint: str) -> Cleaner:
    """For values that have one right form."""

    def typed(text: str) -> list[str]:
        if not (value := clean(text)):
            raise ValueError(hint)
        return [value]

    return Cleaner(lambda text, _: [clean(text)], typed, reads_iris=True)


def _typed_names(text: str) -> Iterable[str]:
    """A user has the last word: no name is dropped, and one in quotes stays as it is."""
    is_quoted = len(text) > 2 and text[0] == text[-1] == '"'
    return [text[1:-1]] if is_quoted else clean_names(text) or [text]


def _number(text: str, _: Collection[str]) -> Iterable[str]:
    number = _DASH.sub("-", plain(text)).strip("- ")
    return [number] if len(number) <= _LONGEST_NUMBER and any(map(str.isalnum, number)) else []


TITLE = Cleaner(lambda text, site_names: [clean_title(text, site_names)])
LABEL = Cleaner(lambda text, _: [clean_title(text) if any(map(str.isalpha, text)) else None])
NAMES = Cleaner(lambda text, _: clean_names(text), _typed_names, may_be_the_site=False)
DATE = Cleaner(lambda text, _: [clean_date(text)], lambda text: [typed_date(text)])
SUMMARY = Cleaner(lambda text, _: [clean_summary(text)])
NUMBER = Cleaner(_number)
IDENTIFIER = _code(clean_identifier, "give a DOI, an ISBN or an arXiv number")
LANGUAGE = _code(language_code, "give a language's code, such as en or ja")
TYPE = _code(work_type, f"give one of {', '.join(WORK_TYPES)}")
