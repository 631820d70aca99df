"""The keys on which a reference and a work meet. Each side makes its own, knowing no other.

A title is never a key alone where more is known: it comes with its first author's surname, and a
short or common one with its year too.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ingest.urls import address_of
from ingest.values.citations.parts import Candidate, candidates_in, year_in
from ingest.values.citations.pointers import POINTER, plain_identifier, pointers_in
from ingest.values.cues import Cue, Cued
from ingest.values.text import fold, is_japanese, letters

LONGEST_REFERENCE = 2000

_OF_ONE_WORK = ("doi:", "arxiv:", "title:", "dated:")
_UNKNOWN_AUTHOR = "?"
_TELLING, _UNMISTAKABLE = 4, 5
"""In words: a title that needs no year, and one that needs no author."""
_LETTERS_IN_A_JAPANESE_WORD = 2.5
_NO_SURNAME = re.compile(r"(?:\w\.-?)+\w?|[A-Z]{1,3}|[JS]r\.?")
_ACCENTS = re.compile("[\u0300-\u036f]")
_IN_A_BOOK = re.compile(r"[.,”\"] [Ii]n:? [A-Z]|所収")
_TAGGED = re.compile(r"(?:^|;)\s*citation_(\w+)=([^;]*)")


def keys_of_work(
    titles: Sequence[str], creators: Sequence[str], year: str, identifiers: Iterable[str]
) -> set[str]:
    keys = set(map(plain_identifier, identifiers))
    for title in titles:
        if creators:
            keys.update(_with_author(Candidate(creators[0], title, year)))
    if titles and _is_telling(titles[0], _UNMISTAKABLE):
        keys.add(f"title:{_plain(titles[0])}")
        if not creators:
            keys.add(f"title:{_plain(titles[0])}/{_UNKNOWN_AUTHOR}")
    return keys


def keys_of_reference(text: str, links: Iterable[str] = ()) -> set[str]:
    """`text` is without its label. `links` are the URLs behind its words."""
    text = fold(text[:LONGEST_REFERENCE])
    if tags := dict(reversed(_TAGGED.findall(text))):  # as in Highwire's citation_reference
        year = year_in(" ".join(tags.get(n, "") for n in ("publication_date", "date", "year")))
        author = tags.get("author", "").partition(",")[0]
        candidates = [Candidate(author, tags.get("title", ""), year)]
        text = text.replace(";", " ").replace("citation_isbn=", "isbn ")
    else:
        candidates = list(candidates_in(text))
    return keys_of_parts(candidates, text, links)


def keys_of_parts(candidates: Iterable[Candidate], text: str, links: Iterable[str]) -> set[str]:
    """Identifiers and URLs are taken from the text and the links."""
    links = list(links)
    keys = set(_pointer_keys(" ".join([text, *links])))
    keys.update(address_of(link.partition("#")[0]) for link in links if link.startswith("file:"))
    for each in candidates:
        keys.update(_with_author(each))
        if _is_telling(each.title, _UNMISTAKABLE):
            keys.add(f"title:{_plain(each.title)}{f'/{_UNKNOWN_AUTHOR}' if each.author else ''}")
    return keys


def without_containers(entries: Sequence[set[str]]) -> list[set[str]]:
    """A URL or an ISBN that different entries of a list give is that of a site or a volume."""
    uses = Counter(key for keys in set(map(frozenset, entries)) for key in keys)
    return [
        {key for key in keys if uses[key] == 1 or key.startswith(_OF_ONE_WORK)} for keys in entries
    ]


def _pointer_keys(text: str) -> Iterator[str]:
    is_dated = year_in(POINTER.sub(" ", text))
    for pointer in pointers_in(text):
        if "://" not in pointer:
            if not (pointer.startswith("isbn:") and _IN_A_BOOK.search(text)):
                yield pointer
        # A publication often gives only the site on which it can be found.
        elif "/" in (address := address_of(pointer.partition("#")[0])) or not is_dated:
            yield address


def _with_author(work: Candidate) -> Iterator[str]:
    title, surname = _plain(work.title), _surname(work.author)
    if len(title) < 3 or not surname or Cued(work.title[:40]).equals(Cue.HEADING_WORD):
        return
    if work.year:
        yield f"dated:{title}/{surname}/{work.year}"
    if _is_telling(work.title, _TELLING):
        yield f"title:{title}/{surname}"


def _is_telling(title: str, words: int) -> bool:
    count = len(title) / _LETTERS_IN_A_JAPANESE_WORD if is_japanese(title) else len(title.split())
    return count >= words and not Cued(title).has(Cue.SERIAL)


def _surname(name: str) -> str:
    """Japanese names are often not parted, so their first two letters stand for it."""
    if is_japanese(name):
        return letters(name)[:2]
    words = name.partition(",")[0].split()
    whole = [word for word in words if not _NO_SURNAME.fullmatch(word)] or words[:1]
    return _plain(whole[-1].rpartition(".")[2] or whole[-1]) if whole else ""


def _plain(text: str) -> str:
    bare = letters(text.replace("&", "and"))
    if bare.isascii():
        return bare
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", bare)))
