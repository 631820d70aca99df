"""A search, from keyword arguments."""

from collections.abc import Mapping

from hub.api.arguments import Argument, texts_of
from hub.api.caller import checking_arguments
from hub.search.request import Search


def search_of(words: str, parameters: Mapping[str, Argument]) -> Search:
    texts = texts_of({"q_": words, **parameters})
    if "facets" in texts:  # the one list that is written as a single value
        texts["facets"] = [",".join(texts["facets"])]
    with checking_arguments():
        # An empty value counts as absent, but its name is still checked.
        return Search.parse((name, text) for name in texts for text in texts[name] or [""])
