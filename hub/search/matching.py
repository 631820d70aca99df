"""A search as a query on the index."""

from tantivy import FieldType, Occur, Query

from hub.catalog.keys import first_day, last_day
from hub.search.request import Search
from hub.search.schema import WEIGHTS, day_number, schema
from hub.search.words import Clause, clauses

_OTHER_FIELDS = 0.1
"""A word scores by its best field. This much of its score in the others is added."""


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
    def within(field: str) -> Query:
        if len(clause.terms) == 1:
            return Query.term_query(schema(), field, clause.terms[0], "freq")
        return Query.phrase_query(schema(), field, list(clause.terms))

    weighted = [Query.boost_query(within(field), weight) for field, weight in WEIGHTS.items()]
    return Query.disjunction_max_query(weighted, _OTHER_FIELDS)
