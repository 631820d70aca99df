"""A search as a query on the index."""

from tantivy import FieldType, Occur, Query

from hub.catalog.keys import first_day, last_day
from hub.search.request import Search
from hub.search.schema import WEIGHTS, day_number, schema
from hub.search.words import Clause, clauses

_OTHER_FIELDS = 0.1
"""A word scores by its best field. This much of its score in the others is added."""
_BM25_SHARE = 1 / 20


def query_of(search: Search) -> Query:
    filters = [
        Query.term_set_query(schema(), facet, keys)
        if len(keys) > 1
        else Query.term_query(schema(), facet, keys[0], "basic")
        for facet in search.chosen
        if (keys := search.keys(facet))
    ]
    if search.since:
        since = day_number(first_day(search.since))
        filters.append(
            Query.range_query(schema(), "last_day", FieldType.Integer, lower_bound=since)
        )
    if search.until:
        until = day_number(last_day(search.until))
        filters.append(
            Query.range_query(schema(), "first_day", FieldType.Integer, upper_bound=until)
        )
    parts = [Query.const_score_query(filter, 0) for filter in filters]
    if search.words:
        parts.append(query_of_words(search.words))
    return (
        Query.boolean_query([(Occur.Must, part) for part in parts]) if parts else Query.all_query()
    )


def query_of_words(words: str) -> Query:
    found = clauses(words)
    parts = [(Occur.MustNot if c.excluded else Occur.Must, _in_any_field(c)) for c in found]
    if found and all(clause.excluded for clause in found):
        parts.append((Occur.Must, Query.all_query()))
    return Query.boolean_query(parts) if parts else Query.empty_query()


def _in_any_field(clause: Clause) -> Query:
    fields = [_weighted(_within(field, clause.terms), weight) for field, weight in WEIGHTS.items()]
    return Query.disjunction_max_query(fields, _OTHER_FIELDS)


def _within(field: str, terms: tuple[str, ...]) -> Query:
    if len(terms) == 1:
        return Query.term_query(schema(), field, terms[0], "freq")
    return Query.phrase_query(schema(), field, list(terms))


def _weighted(match: Query, weight: float) -> Query:
    """The field decides, and BM25 ranks within it.

    BM25 alone would not keep the fields in order: it takes a field that few documents have, such
    as headings in a hub of many link targets, for a very long one.
    """
    parts = Query.const_score_query(match, weight), Query.boost_query(match, weight * _BM25_SHARE)
    return Query.boolean_query([(Occur.Should, part) for part in parts])
