"""The text of a page that was read, from its inferred graph."""

from typing import NamedTuple

from pyoxigraph import Literal, NamedNode, Store

from hub.catalog.graphs import inferred_graph
from hub.vocabulary import DS, MH


class Passage(NamedTuple):
    position: str
    """They sort in the order of the page. What comes before the first division has none."""
    heading: str
    text: str
    is_section: bool


def passages_of(store: Store, page: NamedNode) -> list[Passage]:
    graph = inferred_graph(page.value)
    positions, headings, kinds, texts = (
        {
            quad.subject: quad.object.value
            for quad in store.quads_for_pattern(None, predicate, None, graph)
            if isinstance(quad.object, Literal)
        }
        for predicate in (MH.position, DS.divTitle, MH.kind, MH.text)
    )
    opening = [Passage("", "", texts[page], is_section=False)] if page in texts else []
    return opening + sorted(
        Passage(positions[division], heading, texts.get(division, ""), kinds[division] == "section")
        for division, heading in headings.items()
    )
