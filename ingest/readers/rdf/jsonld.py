"""JSON-LD, in a file or in a page. Remote contexts are bundled or left out, never fetched."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

from pyoxigraph import Quad, RdfFormat, parse

from ingest.content import Content
from ingest.declaration import Declaration, Statements
from ingest.errors import Unreadable
from ingest.readers.rdf.contexts import Context, bundled_context
from ingest.readers.rdf.streams import is_large, open_text
from ingest.readers.rdf.terms import mended, tolerating
from ingest.reading import Reading

_OBJECT = re.compile(r'\s*(?:\[\s*)?\{\s*"')
# Not @id or @type alone: other JSON has those too.
_KEYWORD = re.compile(r'"@(?:context|graph)"\s*:')
_EXPANDED = re.compile(r'(?=.*"@(?:id|type|value)"\s*:).*"https?:[^"]*"\s*:', re.DOTALL)
# What people leave around and inside a block. Strings come first, so that they are passed over.
_LITTER = re.compile(
    r'("(?:[^"\\]|\\.)*+"?)|(?://\s*)?(?:<!\[CDATA\[|\]\]>|<!--|-->)|//[^\n]*|/\*.*?(?:\*/|\Z)'
    r"|,(?=\s*+[}\]])|;",
    re.DOTALL,
)
_SPACE = re.compile(r"[\s,]*")


def is_labelled_jsonld(content: Content) -> bool:
    return content.suffix == ".jsonld" or content.media_type == "application/ld+json"


def looks_like_jsonld(content: Content) -> bool:
    head = content.head_text
    return bool(_OBJECT.match(head) and (_KEYWORD.search(head) or _EXPANDED.match(head)))


def read_jsonld(content: Content) -> Iterator[Reading]:
    warnings: list[str] = []
    statements = _streamed(content) if is_large(content) else None
    if statements is None:
        statements = Statements(parse_jsonld(content.text, content.url, warnings))
    if statements or warnings or is_labelled_jsonld(content):  # otherwise it is just JSON
        declarations = (Declaration("jsonld", statements),)
        yield Reading(content.url, "jsonld", declarations, warnings=(*warnings,))


def _streamed(content: Content) -> Statements | None:
    """Only a document with its contexts inline, and before what they define, can stream."""
    with suppress(SyntaxError), open_text(content) as text:
        return Statements(_quads(text, RdfFormat.STREAMING_JSON_LD, content.url))
    return None


def parse_jsonld(
    text: str, base: str, warnings: list[str], implied: str | None = None
) -> Iterator[Quad]:
    """`implied` is the URL of the context for a document that has none."""
    unknown: list[str] = []

    def resolved(url: str) -> Context:
        if not (context := bundled_context(url, text)):
            unknown.append(url)
        return context

    def localised(node: dict[str, Any]) -> dict[str, Any]:
        if isinstance(node.get("@import"), str):
            url = node.pop("@import")
            node = resolved(url) | node
        if "@context" not in node:
            return node
        stated = node["@context"] if isinstance(node["@context"], list) else [node["@context"]]
        contexts = (
            resolved(context) if isinstance(context, str) else context for context in stated
        )
        node["@context"] = [context for context in contexts if context != {}]
        # Without any of its contexts, a node's terms would be read as relative IRIs.
        return node if node["@context"] or not any(stated) else {}

    try:
        values = _values(text, json.JSONDecoder(object_hook=localised, strict=False))
        if implied and '"@context"' not in text:
            values = [_with_context(value, resolved(implied)) for value in values]
        yield from _quads(json.dumps(values), RdfFormat.JSON_LD, base)
    except json.JSONDecodeError as error:
        raise Unreadable(f"line {error.lineno}: {error.msg}") from error
    except RecursionError as error:
        raise Unreadable("the JSON is nested too deeply") from error
    except (SyntaxError, ValueError) as error:
        raise Unreadable(" ".join(str(error).split())) from error
    warnings += (
        f"the JSON-LD context {url} is not bundled and was not fetched; its terms are left out"
        for url in dict.fromkeys(unknown)
    )


def _with_context(value: object, context: Context) -> object:
    if isinstance(value, list):
        return [_with_context(each, context) for each in value]
    return {"@context": context, **value} if isinstance(value, dict) else value


def _values(text: str, decoder: json.JSONDecoder) -> list[Any]:
    with suppress(json.JSONDecodeError):
        return [decoder.decode(text)]
    text = _LITTER.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)
    values, position = [], 0
    while (space := _SPACE.match(text, position)) and space.end() < len(text):
        value, position = decoder.raw_decode(text, space.end())
        values.append(value)
    return values


def _quads(source: str | IO[str], format: RdfFormat, base: str) -> Iterator[Quad]:
    # The strict parser drops a whole node, silently, for a space in its @id.
    quads = parse(source, format, base_iri=base, lenient=True, rename_blank_nodes=True)
    # Templates write null or a number for an @id or a @type.
    return mended(tolerating(quads, "value must be a string"))
