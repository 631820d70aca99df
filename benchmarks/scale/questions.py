"""The questions, as metahub's API takes them and as SPARQL for the peers."""

import random
from collections.abc import Iterator

from pyoxigraph import Literal

from benchmarks.scale.generate import Collection
from benchmarks.scale.measuring import Endpoint
from hub.vocabulary import PREFIXES
from ingest.aspects.keywords import keyword_key
from ingest.values.names import name_key

Filters = dict[str, str]
Page = tuple[list[str], dict[str, list[int]]]
"""Its documents, and the counts of each facet. Values are left out, since ties may differ."""

PROLOGUE = "".join(f"PREFIX {p}: <{PREFIXES[p]}> " for p in ("mh", "ds", "foaf", "skos", "xsd"))
_TEXTS = (
    "?doc mh:title ?text",
    "?doc mh:text ?text ; a mh:Document",
    "?part ds:divTitle ?text ; mh:document ?doc",
    "?part mh:text ?text ; mh:document ?doc",
)
TEXT_MATCHES = {
    "contains": "FILTER CONTAINS(LCASE(?text), '{}')",
    "index": ". ?text bif:contains '{}'",
}


def broad(collection: Collection, count: int) -> Iterator[Filters]:
    """In turn: five years or more, a common aspect, and both."""
    for number in range(count):
        years = {"from": str(2000 + number), "to": str(2025 - number % 4)}
        aspect = {"aspect": collection.topics.values[number // 3]}
        yield (years, aspect, years | aspect)[number % 3]


def narrow(collection: Collection, count: int) -> Iterator[Filters]:
    """The creator of some document, who is not among the commonest, with its aspect and decade."""
    chance = random.Random(2)
    common = {name for zipf in collection.creators.values() for name in zipf.values[:100]}
    works = (collection.work(chance.randrange(collection.size)) for _ in iter(int, 1))
    for number, work in zip(
        range(count), (w for w in works if w.topics and w.creator not in common), strict=False
    ):
        more = {"aspect": work.topics[0], "from": str(work.year - 5), "to": str(work.year + 5)}
        yield {"creator": work.creator} | (more if number % 2 else {})


def worded(collection: Collection, count: int) -> Iterator[Filters]:
    """From a word in a tenth of the documents to one in a few hundredths of a per cent."""
    for number in range(count):
        yield {"q": collection.words[False].values[100 + 20 * number**3]}


def _patterns(filters: Filters, without: tuple[str, ...] = (), text_match: str = "contains") -> str:
    """With the rarest first, as Oxigraph needs."""
    given = {name: value for name, value in filters.items() if name not in without}
    patterns = []
    if word := given.get("q"):
        match = TEXT_MATCHES[text_match].format(word)
        anywhere = " UNION ".join(f"{{ {text} {match} }}" for text in _TEXTS)
        patterns.append(f"{{ SELECT DISTINCT ?doc {{ {anywhere} }} }}")
    if name := given.get("creator"):
        patterns.append(f"?c mh:nameKey {Literal(name_key(name))} . ?doc mh:creator ?c .")
    if keyword := given.get("aspect"):
        key = Literal(keyword_key(keyword))
        patterns.append(f"?k mh:keywordKey {key} . ?a mh:keyword ?k . ?doc mh:aspect ?a .")
    if "from" in given:
        patterns.append(f"?doc mh:year ?y . FILTER (?y >= {given['from']} && ?y <= {given['to']})")
    return " ".join(patterns)


def page_queries(filters: Filters, text_match: str = "contains") -> dict[str, str]:
    """Written to be quick: titles and names are fetched only for the rows that are shown."""

    def commonest(facet: str, path: str, label: str) -> str:
        return f"""{PROLOGUE} SELECT ?name ?n {{
            {{ SELECT ?value (COUNT(DISTINCT ?doc) AS ?n) {{
                 {_patterns(filters, (facet,), text_match)} {path}
               }} GROUP BY ?value ORDER BY DESC(?n) LIMIT 10 }}
            ?value {label} ?name }} ORDER BY DESC(?n)"""

    dated = "OPTIONAL { ?doc mh:date ?date }" if "q" in filters else "?doc mh:date ?date"
    return {
        "documents": f"""{PROLOGUE} SELECT ?doc ?title ?creators ?date {{
            {{ SELECT DISTINCT ?doc ?date {{ {_patterns(filters, (), text_match)} {dated} }}
               ORDER BY DESC(?date) STR(?doc) LIMIT 20 }}
            OPTIONAL {{ ?doc mh:title ?title }} OPTIONAL {{ ?doc mh:byline ?creators }}
            }} ORDER BY DESC(?date) STR(?doc)""",
        "creator": commonest("creator", "?doc mh:creator ?value", "foaf:name"),
        "aspect": commonest(
            "aspect", "?doc mh:aspect ?any . ?any mh:keyword ?value", "skos:prefLabel"
        ),
        "year": f"""{PROLOGUE} SELECT ?year (COUNT(DISTINCT ?doc) AS ?n) {{
            {_patterns(filters, ("from", "to"), text_match)} ?doc mh:year ?year
            }} GROUP BY ?year ORDER BY ?year""",
    }


def page_from_peer(peer: Endpoint, filters: Filters, text_match: str = "contains") -> Page:
    answers = {
        name: peer.select(query) for name, query in page_queries(filters, text_match).items()
    }
    documents = [row["doc"] for row in answers.pop("documents")]
    return documents, {facet: [int(row["n"]) for row in rows] for facet, rows in answers.items()}


def page_from_hub(hub: Endpoint, filters: Filters) -> Page:
    results = hub.get("/api/search", {**filters, "sort": "date", "facets": "creator,aspect,year"})
    counts = {facet: [b["count"] for b in buckets] for facet, buckets in results["facets"].items()}
    # A chosen value is always listed, after the ten commonest if it is not among them.
    counts = {facet: found if facet == "year" else found[:10] for facet, found in counts.items()}
    return [document["doc"] for document in results["documents"]], counts
