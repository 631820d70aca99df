"""Just enough of SPARQL's grammar to tell code from strings, IRIs and comments."""

import re
from collections.abc import Iterator, Mapping
from enum import Enum, auto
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

_MARK = re.compile(r"(?P<mark>.)")
FORMS = frozenset({"SELECT", "ASK", "CONSTRUCT", "DESCRIBE"})

Token = re.Match[str]
"""`lastgroup` is its kind: string, iri, variable, word (a keyword, name or number) or mark."""


class _Context(Enum):
    """What the code inside a pair of brackets is."""

    PATTERN = auto()
    EXPRESSION = auto()
    BEFORE_ONE = auto()
    """The next ( opens an expression."""
    BEFORE_MANY = auto()
    """Each ( does, up to the next {."""


_OPENERS = {
    **dict.fromkeys(("FILTER", "BIND"), _Context.BEFORE_ONE),
    **dict.fromkeys(("SELECT", "BY", "HAVING"), _Context.BEFORE_MANY),
}


def tokens(sparql: str) -> Iterator[Token]:
    """After an operand, < compares: `?a<?b&&?c>?d` holds no IRI."""
    contexts, end, follows_operand = [_Context.PATTERN], 0, False
    while token := _TOKEN.search(sparql, end):
        if token.lastgroup == "iri" and follows_operand and contexts[-1] is _Context.EXPRESSION:
            token = _MARK.match(sparql, token.start()) or token
        end = token.end()
        if token.lastgroup != "comment":
            text = token[0].upper() if token.lastgroup in ("word", "mark") else ""
            follows_operand = text == ")" or (token.lastgroup != "mark" and text != "DISTINCT")
            _enter(contexts, text, in_triple_term=sparql.endswith("<<(", 0, end))
            yield token


def _enter(contexts: list[_Context], text: str, *, in_triple_term: bool) -> None:
    outer = contexts[-1]
    if text in ("(", "{"):
        if outer is _Context.BEFORE_ONE or (outer is _Context.BEFORE_MANY and text == "{"):
            contexts[-1] = _Context.PATTERN
        is_pattern = text == "{" or outer is _Context.PATTERN or in_triple_term
        contexts.append(_Context.PATTERN if is_pattern else _Context.EXPRESSION)
    elif text in (")", "}") and len(contexts) > 1:
        contexts.pop()
    elif text in _OPENERS:
        contexts[-1] = _OPENERS[text]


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
