"""The fields of the index, and how text becomes terms."""

import unicodedata
from functools import cache
from typing import NamedTuple

from tantivy import Filter, Schema, SchemaBuilder, TextAnalyzer, TextAnalyzerBuilder, Tokenizer

from hub.catalog.records.fields import FACETS, FIELDS

WEIGHTS = {**{field.name: field.weight for field in FIELDS}, "headings": 8, "text": 1}
"""Where words are looked for. One with no weight is searched only by its name."""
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


def words_of(name: str) -> str:
    """The field that has a text's words. A facet's whole values are under its own name."""
    return f"{name}_words"


@cache
def schema() -> Schema:
    builder = SchemaBuilder()
    builder.add_text_field("doc", tokenizer_name="raw", index_option="basic")
    for name in WEIGHTS:
        builder.add_text_field(words_of(name), tokenizer_name=ANALYZER)
    for name in (*FACETS, "order"):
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
