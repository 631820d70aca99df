"""The fields of the index, and how text becomes terms."""

import unicodedata
from functools import cache
from typing import NamedTuple

from tantivy import Filter, Schema, SchemaBuilder, TextAnalyzer, TextAnalyzerBuilder, Tokenizer

WEIGHTS = {"title": 16, "headings": 8, "keywords": 4, "creators": 4, "summary": 2, "text": 1}
"""The fields that words are looked for in."""
LISTED_FACETS = ("creator", "aspect", "site", "format", "language")
"""The facets whose values are chosen from a list. Dates are chosen by a range."""
ANALYZER = "words"
FOLDER = "index"

# Japanese needs no dictionary: each character is a term, and a word is a phrase of them.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}ー"
_TERM = rf"[{_UNSPACED}、。]|[\p{{L}}\p{{N}}\p{{M}}&&[^{_UNSPACED}]]+(?:\+\++|#\B)?"


class Passage(NamedTuple):
    """The field `passages` holds a list of these, for snippets."""

    position: str
    heading: str
    text: str
    is_section: bool


@cache
def schema() -> Schema:
    builder = SchemaBuilder()
    builder.add_text_field("doc", tokenizer_name="raw", index_option="basic")
    for name in WEIGHTS:
        builder.add_text_field(name, tokenizer_name=ANALYZER)
    for name in (*LISTED_FACETS, "order"):
        builder.add_text_field(name, fast=True, tokenizer_name="raw", index_option="basic")
    for name in ("year", "month", "first_day", "last_day"):
        builder.add_integer_field(name, fast=True)
    builder.add_bytes_field("card", stored=True)
    builder.add_bytes_field("passages", stored=True)
    return builder.build()


@cache
def analyzer() -> TextAnalyzer:
    builder = TextAnalyzerBuilder(Tokenizer.regex(_TERM))
    for step in (Filter.lowercase(), Filter.ascii_fold(), Filter.stemmer("english")):
        builder = builder.filter(step)
    return builder.build()


def normal(text: str) -> str:
    """Half-width kana and full-width letters in their usual forms. All text passes through here."""
    return unicodedata.normalize("NFKC", text)


def day_number(day: str) -> int:
    return int(day.replace("-", ""))


def order_key(doc: str, first_day: str | None) -> str:
    """Sorts as `documents` does: newest first, undated last, ties by IRI."""
    return f"{99_999_999 - day_number(first_day or '0'):08}{doc}"


def doc_of(order_key: str) -> str:
    return order_key[8:]
