"""LaTeX as HTML, and the fields of its title block."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from typing import Any

from pylatexenc import latexwalker as nodes
from pylatexenc.latex2text import LatexNodes2Text
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec, MacroStandardArgsParser

from ingest.readers.latex import commands
from ingest.readers.latex.commands import BREAK, COMMANDS, DECLARATIONS, ENVIRONMENTS, FIELDS
from ingest.readers.latex.macros import Expander
from ingest.readers.latex.tables import as_html, is_grid, rows_of, split
from ingest.values.text import CJK, is_japanese

Node = Any
"""A node of pylatexenc, which ships no types."""

_ASIDE = {*commands.NOTES, *commands.AFFILIATIONS}
_WIDE_SPACES = {"quad", "qquad", "hfill", "hspace"}
_BLANK_LINE = re.compile(r"\n\s*\n")
_WRAP_IN_JAPANESE = re.compile(rf"(?<=[{CJK}、。，．）」])[ \t]*\n[ \t]*(?=[{CJK}（「])")
# Options in round or pointed brackets, and TeX's own lengths, would be taken for text.
_UNPARSED = re.compile(
    r"\\cmidrule(?:\[[^\]\n]*\])?(?:\(\w*\))?\{[\d-]*\}"
    r"|(?<=[a-z}])<[\d+][\d+,-]*>"
    r"|\\(?:[vh]skip|kern|par(?:indent|skip)|\w{1,12}(?:skip|sep))\s*=?\s*-?[\d.]+\s*[a-z]{2}\b"
)
_FRAME_TITLE = re.compile(r"\\begin\{frame\}(?:\[[^\]\n]*\])?[ \t]*(?=\{)")
_DISPLAYED = re.compile(r"(?:equation|eqnarray|align|gather|multline|displaymath)\*?")
_PLAIN_TEXT = LatexNodes2Text()


class Rendering:
    def __init__(self, source: str) -> None:
        self.fields: dict[str, list[str]] = defaultdict(list)
        """As HTML."""
        self.included: list[str] = []
        self._asides: list[str] = []
        self._expander = Expander({*COMMANDS, *DECLARATIONS, *FIELDS, *_ASIDE})
        expanded = _UNPARSED.sub("", self._expander.expand(source))
        expanded = _FRAME_TITLE.sub(r"\g<0>\\frametitle", expanded)
        preamble, begin, rest = expanded.partition("\\begin{document}")
        body, end, _ = (rest if begin else preamble).partition("\\end{document}")
        self.is_cut_off = bool(begin and not end)
        if begin:
            self._html(_parsed(preamble))
            self.included.clear()  # styles and macros, not text
        self.body = self._html(_parsed(body))
        self.body += "".join(f"<p>{aside}</p>" for aside in self._asides)

    def _html(self, siblings: Iterable[Node]) -> str:
        pieces, declared = [], 0
        for node in siblings:
            if style := DECLARATIONS.get(getattr(node, "macroname", "")):
                pieces.append(f'<span style="{style}">')
                declared += 1
            else:
                pieces.append(self._node(node))
        return "".join(pieces) + "</span>" * declared

    def _node(self, node: Node) -> str:
        if node is None:
            return ""
        if isinstance(node, nodes.LatexCharsNode):
            return _BLANK_LINE.sub(BREAK, escape(_WRAP_IN_JAPANESE.sub("", node.chars)))
        if isinstance(node, nodes.LatexGroupNode):
            return self._html(node.nodelist)
        if isinstance(node, nodes.LatexMacroNode):
            return self._command(node, node.macroname, _arguments(node))
        if isinstance(node, nodes.LatexEnvironmentNode):
            return self._environment(node, node.environmentname)
        if node.latex_verbatim().startswith("$^"):  # the mark of a note or an affiliation
            return f"<sup>{_as_text(node).lstrip('^')}</sup>"
        return _as_text(node)

    def _command(self, node: Node, name: str, arguments: Sequence[Node]) -> str:
        if command := COMMANDS.get(name):
            padded = [*arguments, *[None] * len(command.arguments)]
            shown = (each if f"{{{n}}}" in command.html else None for n, each in enumerate(padded))
            return command.html.format(*map(self._node, shown))
        last = arguments[-1] if arguments else None
        content = getattr(last, "nodelist", [last])
        if name in FIELDS:
            return self._field(FIELDS[name], content)
        if name in _ASIDE:
            self._asides.append(self._html(content))
        elif name in commands.INCLUDES:
            self.included.append(_source(content))
        elif name in ("verbatimblock", "verbatimtext"):
            code = escape(self._expander.verbatim[int(_source(content))])
            return f"<pre>{code}</pre>" if name == "verbatimblock" else f"<code>{code}</code>"
        else:
            return _as_text(node) or " ".join(map(self._node, arguments))
        return ""

    def _field(self, field: str, content: Sequence[Node]) -> str:
        parts = split(content, {"and", "And", "AND", "sep"})
        self.fields[field] += map(self._byline if field == "author" else self._html, parts)
        return ""

    def _byline(self, content: Sequence[Node]) -> str:
        """A wide space stands between Western names, and also within a Japanese one."""
        pieces = [self._html(each).strip() for each in split(content, _WIDE_SPACES)]
        return ("\u3000" if is_japanese("".join(pieces)) else ", ").join(filter(None, pieces))

    def _environment(self, node: Node, name: str) -> str:
        if name in FIELDS:
            return self._field(FIELDS[name], node.nodelist)
        if name in commands.TABULARS:
            return self._tabular(node, None)
        if _DISPLAYED.fullmatch(name):
            return f"<div>{_as_text(node)}</div>"
        template = ENVIRONMENTS[name].html if name in ENVIRONMENTS else "<div>{body}</div>"
        content = node.nodelist
        if name.startswith("table") and (parts := _captioned_tabular(content)):
            rest = self._html(each for each in _flattened(content) if not _among(each, parts))
            return self._tabular(*parts) + template.format(body=rest)
        return template.format(body=self._html(content)) if template else ""

    def _tabular(self, node: Node, caption: Node) -> str:
        rows = rows_of(node.nodelist)
        if not is_grid(rows):  # it only stacks lines, as on a title page
            return "<br>".join(" ".join(map(self._html, row)) for row in rows) + self._node(caption)
        return as_html(rows, self._node(caption), self._html)


@cache
def _context() -> Any:
    def arguments(spelled: str, name: str) -> Any:
        # After \\ or \item, a bracket on the next line is text.
        is_tight = not spelled.endswith("{") and name != "item"
        return MacroStandardArgsParser(spelled, optional_arg_no_space=is_tight)

    macros = {name: command.arguments for name, command in COMMANDS.items()}
    macros |= dict.fromkeys([*FIELDS, *_ASIDE, *commands.INCLUDES], "*[{")
    macros |= {"verbatimblock": "{", "verbatimtext": "{"}
    environments = {name: each.arguments for name, each in ENVIRONMENTS.items()} | commands.TABULARS
    context = nodes.get_default_latex_context_db()
    context.add_context_category(
        "documents",
        macros=[MacroSpec(name, arguments(each, name)) for name, each in macros.items()],
        environments=[EnvironmentSpec(name, each) for name, each in environments.items()],
        prepend=True,
    )
    return context


def _parsed(source: str) -> Any:
    return nodes.LatexWalker(source, _context(), tolerant_parsing=True).get_latex_nodes()[0]


def _arguments(node: Node) -> Sequence[Node]:
    return (node.nodeargd and node.nodeargd.argnlist) or ()


def _source(content: Iterable[Node]) -> str:
    return "".join(each.latex_verbatim() for each in content if each)


def _as_text(node: Node) -> str:
    """Accents, symbols and formulas."""
    try:
        return escape(_PLAIN_TEXT.node_to_text(node))
    except (AttributeError, LookupError, TypeError, ValueError):  # an argument is missing
        return escape(node.latex_verbatim())


def _flattened(content: Sequence[Node]) -> Iterable[Node]:
    for node in content:
        is_centred = getattr(node, "environmentname", "") == "center"
        yield from node.nodelist if is_centred else [node]


def _among(node: Node, others: Iterable[Node]) -> bool:
    return any(node is other for other in others)


def _captioned_tabular(content: Sequence[Node]) -> tuple[Node, Node] | None:
    inner = list(_flattened(content))
    tabulars = [n for n in inner if getattr(n, "environmentname", "") in commands.TABULARS]
    captions = [n for n in inner if getattr(n, "macroname", "") == "caption"]
    return (tabulars[0], captions[0]) if len(tabulars) == len(captions) == 1 else None
