"""The identifiers of works: DOIs, ISBNs and arXiv numbers."""

import re
from urllib.parse import unquote

from ingest.values.text import fold

_DOI = re.compile(
    r"(?:(?:urn:|info:)?doi[ :/]{0,3})?(?P<url>(?:https?://)?(?:dx\.|www\.)?doi\.org/)?"
    r"(?P<doi>10\.\d{4,9}(?:\.\d+)*(?:/|%2f)\S+)"
)
_ISBN = re.compile(
    r"(?P<label>(?:urn:|e-?)?isbn(?:[- ]?1[03](?=[ :]))?[ :]{0,3})?"
    r"(?P<number>97[89](?:[- ]?\d){10}|\d(?:[- ]?\d){8}[- ]?[\dx])(?: ?[(\[:;].*| [a-z].*|\.)?"
)
_ARXIV = re.compile(
    r"(?P<label>(?:https?://)?(?:www\.|export\.)?arxiv\.org/(?:abs|pdf)/"
    r"|oai:arxiv\.org:|arxiv[ :]{1,3})?"
    r"(?:(?P<new>\d\d(?:0[1-9]|1[0-2])\.\d{4,5})"
    r"|(?P<archive>[a-z]+(?:-[a-z]+)?)(?:\.[a-z]{2})?(?P<old>/\d\d(?:0[1-9]|1[0-2])\d{3}))"
    r"(?:v\d+)?(?:\.pdf|/)?(?:[?#]\S*| ?\[[\w.-]+\].*)?"
)
# Without a label, only these tell an old arXiv number from any other path.
_ARCHIVE = re.compile(
    r"cs|math|nlin|physics|cond-mat|gr-qc|q-bio|(?:astro|math|quant)-ph|(?:hep|nucl)-\w+"
)
_HYPHENS = str.maketrans("‐‑‒–−", "-----")
_LONGEST = 300


def clean_identifier(text: str) -> str | None:
    """As `doi:10.1000/x`, `isbn:9780000000002` or `arxiv:1907.00000`. Anything else is None."""
    if len(text := text.strip()) > _LONGEST:
        return None
    text = fold(text).lower()
    return _doi(text) or _isbn(text.translate(_HYPHENS)) or _arxiv(text)


def _doi(text: str) -> str | None:
    if not (match := _DOI.fullmatch(text)):
        return None
    doi = match["doi"]
    if match["url"] or "/" not in doi:
        doi = unquote(re.split("[?#]", doi)[0]).lower()
    # The sentence around it may have left its marks, but brackets in pairs are the DOI's own.
    while doi[-1] in ".,;" or (doi[-1] == ")" and doi.count(")") > doi.count("(")):
        doi = doi[:-1]
    return f"doi:{doi}" if doi.partition("/")[2] and " " not in doi else None


def _isbn(text: str) -> str | None:
    if not (match := _ISBN.fullmatch(text)):
        return None
    digits = re.sub("[- ]", "", match["number"])
    if len(digits) == 13:
        return f"isbn:{digits}" if digits[12] == _check_digit(digits[:12]) else None
    # One in eleven of any ten-digit numbers passes the check.
    is_marked = match["label"] or not match["number"].isdigit()
    values = (10 if digit == "x" else int(digit) for digit in digits)
    if not is_marked or sum(place * value for place, value in enumerate(values, 1)) % 11:
        return None
    return f"isbn:978{digits[:9]}{_check_digit('978' + digits[:9])}"


def _check_digit(twelve: str) -> str:
    return str(-sum(int(digit) * (1, 3)[place % 2] for place, digit in enumerate(twelve)) % 10)


def _arxiv(text: str) -> str | None:
    if not (match := _ARXIV.fullmatch(unquote(text))):
        return None
    if number := match["new"]:
        # The scheme began in April 2007, and took a fifth digit in 2015.
        is_possible = number >= "0704" and len(number) == (10 if number >= "15" else 9)
        return f"arxiv:{number}" if is_possible else None
    is_arxiv = match["label"] or _ARCHIVE.fullmatch(match["archive"])
    return f"arxiv:{match['archive']}{match['old']}" if is_arxiv else None
