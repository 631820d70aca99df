"""Words that a hyphen breaks at the end of a line, made whole so that they can be searched for."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ingest.structure.line import Line

_BROKEN = re.compile(r"(?<![\w/.-])([A-Za-z]{2,})-$")
_REST = re.compile(r"([a-z]{2,})(\S*) +(?=\S)")
_COMPOUND = re.compile(r"\b[a-z]+-[a-z]+")


def mend_broken_words(lines: Sequence[Line]) -> None:
    """The hyphen stays in a compound that the document also writes within a line."""
    compounds = {word for line in lines for word in _COMPOUND.findall(line.text.lower())}
    for line, following in pairwise(lines):
        if not line.text.endswith("-") or not line.zone == following.zone == "body":
            continue
        start, rest = _BROKEN.search(line.text[-40:]), _REST.match(following.text)
        if start and rest and rest[1] not in ("and", "or"):
            hyphen = "-" if f"{start[1].lower()}-{rest[1]}" in compounds else ""
            line.text = f"{line.text[:-1]}{hyphen}{rest[1]}{rest[2]}"
            following.text = following.text[rest.end() :]
