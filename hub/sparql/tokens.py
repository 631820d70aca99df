"""Just enough of SPARQL's grammar to tell code from strings, IRIs and comments."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

_NAME = r"[\w\u00b7\u0300-\u036f\u203f\u2040]"
_TOKEN = re.compile(
    rf"""
      (?P<comment> \#[^\r\n]* )
    | (?P<string> "{{3}} (?:[^"\\]|\\.|"(?!""))*+ "{{3}} | '{{3}} (?:[^'\\]|\\.|'(?!''))*+ '{{3}}
                | " (?:[^"\\\r\n]|\\.)*+ "?              | ' (?:[^'\\\r\n]|\\.)*+ '? )
    | (?P<iri> < [^<>"{{}}|^`\x00-\x20]*+ > )
    | (?P<variable> [?$] {_NAME}++ )
    | (?P<word> (?:{_NAME}|:) (?:{_NAME}|[-:%]|\\.|\.++(?={_NAME}))*+ )
    | (?P<mark> \S )
    """,
    re.VERBOSE | re.DOTALL,
)

Token = re.Match[str]
"""`lastgroup` is its kind: string, iri, variable, word (a keyword, name or number) or mark."""


def tokens(sparql: str) -> Iterator[Token]:
    return (token for token in _TOKEN.finditer(sparql) if token.lastgroup != "comment")


def keywords(sparql: str) -> Iterator[str]:
    """In upper case; prefixed names are left out."""
    words = (token[0] for token in tokens(sparql) if token.lastgroup == "word")
    return (word.upper() for word in words if ":" not in word)


def place(sparql: str, offset: int) -> tuple[int, int]:
    """The line and the column of an offset, from 1."""
    return sparql.count("\n", 0, offset) + 1, offset - sparql.rfind("\n", 0, offset)


def named_tokens(sparql: str, predeclared: Mapping[str, str]) -> Iterator[tuple[Token, str | None]]:
    """Each token after the prefix declarations, with the IRI that it stands for, if any."""
    prefixes = dict(predeclared)
    stream = tokens(sparql)
    for token in stream:
        prefix, colon, name = token[0].partition(":")
        if token[0].upper() == "PREFIX":
            declared = [part[0] for part in islice(stream, 2)]
            prefixes.update({declared[0][:-1]: declared[1][1:-1]} if len(declared) == 2 else {})
        elif token.lastgroup == "iri":
            yield token, token[0][1:-1]
        else:
            is_name = token.lastgroup == "word" and colon and prefix in prefixes
            yield token, prefixes[prefix] + name if is_name else None
