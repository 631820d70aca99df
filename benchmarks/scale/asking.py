"""The same questions to metahub and its peers. Every answer is checked against the others."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from statistics import median
from typing import Any

from benchmarks.scale import questions
from benchmarks.scale.generate import BASE, Collection
from benchmarks.scale.measuring import Endpoint, rows, timed
from benchmarks.scale.questions import PROLOGUE, page_from_hub, page_from_peer
from hub.sparql.library import shipped_query

_WARMING = 2


def compare(title: str, asked: Iterable[Any], askers: Mapping[str, Callable[[Any], Any]]) -> None:
    """Each question is asked twice. The first few only warm the servers."""
    first, again = ({name: [] for name in askers} for _ in range(2))
    for number, question in enumerate(asked):
        answers = {}
        for name, ask in askers.items():
            for times in (first, again):
                milliseconds, answers[name] = timed(ask, question)
                times[name] += [milliseconds] * (number >= _WARMING)
                if milliseconds > 1000:  # no cache would show, and the run would take an hour
                    break
        assert all(answer == answers["metahub"] for answer in answers.values()), (question, answers)
    print(f"\n{title} (ms: median first time, slowest; median again)")
    for name, times in first.items():
        repeated = f"{median(again[name]):9.1f}" if again[name] else ""
        ratio = median(times) / median(first["metahub"])
        print(
            f"  {name:28}{median(times):9.1f}{max(times):9.1f}{repeated:9}   {ratio:7.1f} x",
            flush=True,
        )


def search_pages(collection: Collection, hub: Endpoint, peers: Mapping[str, Endpoint]) -> None:
    ours = {"metahub": partial(page_from_hub, hub)}
    theirs = {name: partial(page_from_peer, peer) for name, peer in peers.items()}
    compare("Search page, broad", questions.broad(collection, 11), ours | theirs)
    compare("Search page, narrow", questions.narrow(collection, 12), ours | theirs)
    by_text = {
        f"Virtuoso, {match}": partial(page_from_peer, peers["Virtuoso"], text_match=match)
        for match in (questions.TEXT_MATCHES if peers else ())
    }
    compare("Search page with a word", questions.worded(collection, 9), ours | by_text)


def saved_query(collection: Collection, hub: Endpoint, oxigraph: Endpoint) -> None:
    documents = shipped_query("documents")
    askers = {
        "metahub": lambda given: rows(hub.get("/api/queries/documents", given | {"limit": 20})),
        "oxigraph": lambda given: oxigraph.select(
            PROLOGUE + documents.bind(given | {"limit": "20"})
        ),
    }
    compare("`documents`, broad", questions.broad(collection, 11), askers)
    compare("`documents`, narrow", questions.narrow(collection, 22), askers)


def ad_hoc(collection: Collection, hub: Endpoint, oxigraph: Endpoint) -> None:
    askers = {"metahub": hub.select, "oxigraph": oxigraph.select}
    small = [
        f"{PROLOGUE} SELECT ?title {{ <{BASE}{collection.work(n * 7).path}> mh:title ?title }}"
        for n in range(202)
    ]
    compare("Ad hoc, one look-up", small, askers)
    for name, asked in (
        ("narrow", questions.narrow(collection, 22)),
        ("broad", questions.broad(collection, 11)),
    ):
        compare(
            f"Ad hoc, {name} page", (questions.page_queries(f)["documents"] for f in asked), askers
        )
    ours, theirs = hub.rate(small[0]), oxigraph.rate(small[0])
    print(f"\nRepeated, a second: {ours:.0f}; oxigraph {theirs:.0f} ({ours / theirs:.2f})")
