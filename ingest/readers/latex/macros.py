"""What pylatexenc leaves undone: the author's own macros, and text that is no LaTeX."""

import re
from collections.abc import Container
from typing import NamedTuple

from ingest.errors import Unreadable

_DEEPEST = 12
_MOST_GROWTH = 20
_FREE_GROWTH = 200_000

_TOKEN = re.compile(
    r"%.*(?:\n[ \t]*+(?!\n))?"
    r"|\\begin\{(?P<kind>(?:[Vv]erbatim|lstlisting|minted|alltt|comment|filecontents)\*?)\}"
    r"(?:\[.*\])?(?:\{.*\})?(?P<block>(?s:.*?))(?:\\end\{(?P=kind)\}|\Z)"
    r"|\\(?:verb\*?|lstinline)(?P<mark>[^A-Za-z\s{[])(?P<code>.{0,500}?)(?P=mark)"
    r"|\\(?:url|path|nolinkurl)\{(?P<url>[^{}\n]*)\}|\\href\{[^{}\n]*\}"
    r"|\\iffalse\b(?s:.*?)(?:\\fi\b|\\else\b|\Z)"
    r"|\\(?:(?:new|renew|provide)command|DeclareRobustCommand)\*?\s*"
    r"(?:\{\s*\\(?P<braced>[^\s{}]+)\s*\}|\\(?P<bare>[A-Za-z@]+))"
    r"\s*(?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^\]\n]*)\])?)?"
    r"|\\[gex]?def\s*\\(?P<defined>[A-Za-z@]+|.)(?P<parameters>[^{\n]{0,80})"
    r"|(?P<environment>\\(?:re)?newenvironment\*?\s*\{[^{}]*\}(?:\s*\[[^\]\n]*\])*)"
    r"|\\let\s*\\[A-Za-z@]+\s*=?\s*\\[A-Za-z@]+"
    r"|\\(?P<name>[A-Za-z]+)|\\."
)
_BRACE = re.compile(r"\\.|%.*|[{}]")
_ARGUMENT = re.compile(r"\s*+(\\[A-Za-z]+|\\?.)?")
_OPTION = re.compile(r"\s*+\[([^\]]{0,500})\]")
_PARAMETER = re.compile(r"#([1-9])")


class _Macro(NamedTuple):
    body: str
    arity: int
    default: str | None


class Expander:
    """Verbatim text becomes \\verbatimblock{N} or \\verbatimtext{N}, an index into `verbatim`."""

    def __init__(self, reserved: Container[str]) -> None:
        """A new look for a `reserved` command, such as \\section, does not change its meaning."""
        self.verbatim: list[str] = []
        self._reserved = reserved
        self._macros: dict[str, _Macro] = {}
        self._room = 0

    def expand(self, source: str) -> str:
        self._room = _FREE_GROWTH + _MOST_GROWTH * len(source)
        return self._expanded(source, ())

    def _expanded(self, text: str, within: tuple[str, ...]) -> str:
        pieces, at = [], 0
        while token := _TOKEN.search(text, at):
            pieces.append(text[at : token.start()])
            piece, at = self._replaced(token, within)
            pieces.append(piece)
        return "".join([*pieces, text[at:]])

    def _replaced(self, token: re.Match[str], within: tuple[str, ...]) -> tuple[str, int]:
        """What stands for the token, and where the text goes on."""
        text, end = token.string, token.end()
        if token["name"] in self._macros:
            return self._called(token["name"], text, end, within)
        if name := token["braced"] or token["bare"] or token["defined"]:
            body, end = _argument(text, end)
            arity = int(token["count"] or (token["parameters"] or "").count("#"))
            if name not in self._reserved and "\\@" not in body:  # LaTeX's insides print no text
                self._macros[name] = _Macro(body, arity, token["default"])
            return "", end
        if token["environment"]:
            return "", _argument(text, _argument(text, end)[1])[1]
        if token["block"] and not token["kind"].startswith(("comment", "filecontents")):
            return self._set_aside("verbatimblock", token["block"]), end
        if code := token["code"] or token["url"]:
            return self._set_aside("verbatimtext", code), end
        is_command = token["name"] or (len(token[0]) == 2 and token[0][0] == "\\")
        return token[0] if is_command else "", end

    def _called(self, name: str, text: str, at: int, within: tuple[str, ...]) -> tuple[str, int]:
        macro, arguments = self._macros[name], []
        if macro.default is not None:
            option = _OPTION.match(text, at)
            arguments.append(option[1] if option else macro.default)
            at = option.end() if option else at
        while len(arguments) < macro.arity:
            argument, at = _argument(text, at)
            arguments.append(argument)
        # Conditions are not followed, so a macro that calls itself would never end.
        if len(within) > _DEEPEST or within.count(name) > 1:
            return " ".join(arguments), at
        body = _PARAMETER.sub(lambda n: "".join(arguments[int(n[1]) - 1 : int(n[1])]), macro.body)
        self._room -= len(body) + 1
        if self._room < 0:
            raise Unreadable(f"its macros expand to more than {_MOST_GROWTH} times its size")
        expansion = self._expanded(body, (*within, name))
        return expansion + (" " if re.search(r"\\[A-Za-z]+\Z", expansion[-40:]) else ""), at

    def _set_aside(self, command: str, text: str) -> str:
        self.verbatim.append(text)
        return f"\\{command}{{{len(self.verbatim) - 1}}}"


def _argument(text: str, at: int) -> tuple[str, int]:
    """A group without its braces, or one token; and its end."""
    first = _ARGUMENT.match(text, at)
    assert first
    if first[1] != "{":
        return first[1] or "", first.end()
    depth = 1
    for brace in _BRACE.finditer(text, first.end()):
        if not (depth := depth + (brace[0] == "{") - (brace[0] == "}")):
            return text[first.end() : brace.start()], brace.end()
    return text[first.end() :], len(text)
