"""The identifiers and URLs in a reference, also where the end of a line breaks one."""

import re
from collections.abc import Iterable, Iterator

from ingest.values.identifiers import clean_identifier
from ingest.values.text import is_japanese

POINTER = re.compile(
    r"(?P<url>\b(?:(?:https?|ftp)://|www\.)[!#-;=?-~]+)"
    r"|\b10\.\d{4,9}/[!#-~]+"
    r"|\barxiv[ :]{1,3}(?:[a-z.-]{2,20}/)?[\d.]{6,9}\d"
    r"|\babs/(?P<preprint>\d{4}\.\d{4,5})"
    r"|\bisbn(?:-1[03])?[ :]{0,3}(?:97[89][-‐– ]?)?(?:\d[-‐– ]?){9}[\dx]",
    re.ASCII | re.IGNORECASE,
)
_DOI_IN_URL = re.compile(r"/(10\.\d{4,9}/[^?#]+)")
_ARXIV_DOI = "doi:10.48550/arxiv."
_OPEN = re.compile(
    r"(?:(?:https?|ftp):|\bwww\.|\b10\.\d{4}|(?:doi: ?|doi )10\.|arxiv: ?\d{4}\.)[!-;=?-~]*$", re.I
)
_NO_REST = re.compile(
    r"[(\[<]|https?:|doi:|arXiv:|[^!-~]|(?:[A-Z][a-z]+|[A-Z]{3,5}|(?:19|20)\d\d)[.,:]?$"
)
_WORD = re.compile(r"[a-z]+[,:]?")


def pointers_in(text: str) -> Iterator[str]:
    """Identifiers as `clean_identifier` gives them, and URLs."""
    for match in POINTER.finditer(text):
        written = _trimmed(match[0])
        doi = _DOI_IN_URL.search(written) if match["url"] else None
        identifier = clean_identifier(match["preprint"] or written)
        if identifier := identifier or (doi and clean_identifier(doi[1])):
            yield plain_identifier(identifier)
        if match["url"]:
            yield written if "://" in written else f"http://{written}"


def plain_identifier(identifier: str) -> str:
    """arXiv's DOIs are only another spelling of its numbers."""
    return identifier.replace(_ARXIV_DOI, "arxiv:").rstrip("/")


def unwrap_reference(lines: Iterable[str]) -> str:
    text = ""
    for line in lines:
        is_japanese_break = is_japanese(text[-1:]) or is_japanese(line[:1])
        if text and not _goes_on(text, line) and (not is_japanese_break or POINTER.match(line)):
            text += " "
        text += line
    return " ".join(text.split())


def _goes_on(text: str, line: str) -> bool:
    """In doubt it does: half a URL may name another work, and one that is too long names none."""
    first = line.partition(" ")[0]
    if text[-1] in "-–" and text[-2:-1].isalnum():
        return first not in ("and", "or")
    if text[-1] in ",;" or not _OPEN.search(text[-300:]):
        return False
    if text[-1] in "_:=?&":
        return True
    return not _NO_REST.match(first) and (text[-1] == "/" or not _WORD.fullmatch(first))


def _trimmed(pointer: str) -> str:
    """Without the marks of the sentence around it. Brackets in pairs are its own."""
    pointer = pointer.rstrip(".,;:'")
    for opening, closing in ("()", "[]"):
        if pointer.endswith(closing) and pointer.count(closing) > pointer.count(opening):
            pointer = pointer[:-1].rstrip(".,;:'")
    return pointer
