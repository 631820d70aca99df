"""Keywords. Queries import this module, so it must load quickly."""

import unicodedata


def keyword_key(keyword: str) -> str:
    """The same string for a keyword in any case or width, singular or plural."""
    return " ".join(unicodedata.normalize("NFKC", keyword).casefold().split()).removesuffix("s")
