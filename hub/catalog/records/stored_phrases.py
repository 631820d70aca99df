"""The key phrases of a source that was read, which are kept in its inferred graph.

They are derived from its stored text, so a record is made again without looking at that.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from pyoxigraph import Literal, NamedNode

from hub.catalog.graphs import Properties, least
from hub.catalog.terms import Statement
from hub.vocabulary import DS, MH
from ingest.aspects.key_phrases.passages import Part, Text
from ingest.aspects.key_phrases.ranking import KeyPhrase, key_phrases

_NOTED = frozenset(
    {DS.docTitle, DS.creator, DS.address, DS.divTitle, MH.text, MH.kind, MH.position, MH.readAs}
)


class PhraseWatcher:
    """Watches the inferred triples of one source go by, in any order."""

    def __init__(self, source: str) -> None:
        self._page = NamedNode(source)
        self._nodes: dict[NamedNode, Properties] = defaultdict(lambda: defaultdict(list))

    def note(self, node: NamedNode, predicate: NamedNode, value: Any) -> None:
        if predicate in _NOTED:
            self._nodes[node][predicate].append(value)

    def rest(self) -> Iterator[Statement]:
        page = self._nodes[self._page]
        text = Text(
            least(page, DS.docTitle) or "",
            [Part("", least(page, MH.text) or ""), *self._divisions()],
            [name.value for name in (*page[DS.creator], *page[DS.address])],
            is_message=least(page, MH.readAs) == "mail",
        )
        if lines := ["\t".join(phrase) for phrase in key_phrases(text)]:
            yield self._page, MH.keyPhrases, Literal("\n".join(lines))

    def _divisions(self) -> Iterator[Part]:
        placed = {
            position: node
            for node in self._nodes.values()
            if DS.divTitle in node and (position := least(node, MH.position))
        }
        for position in sorted(placed):
            node, depth = placed[position], position.count(".") + 1
            title, text = least(node, DS.divTitle) or "", least(node, MH.text) or ""
            is_item = least(node, MH.kind) == "item"
            yield Part("", f"{title}\n{text}", depth) if is_item else Part(title, text, depth)


def stored_phrases(inferred: Properties) -> list[KeyPhrase]:
    lines = (least(inferred, MH.keyPhrases) or "").splitlines()
    return [KeyPhrase(text, evidence) for text, _, evidence in (n.partition("\t") for n in lines)]
