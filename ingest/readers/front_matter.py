"""The block of metadata with which a Markdown file may begin: YAML, TOML or pandoc's."""

import re
import tomllib
from collections.abc import Iterator, Mapping

from ingest.structure.document import Inferred
from ingest.structure.line import Hints
from ingest.values.dates import parse_date
from ingest.values.names import clean_names
from ingest.values.text import tidy

_FENCED = re.compile(
    r"\s*+(?:---[ \t]*\n(?P<yaml>(?=\s*(?:#.*\n\s*)*+[\w\"-]+ ?:)(?s:.{1,65536}?))\n(?:---|\.\.\.)"
    r"|\+\+\+[ \t]*\n(?P<toml>(?s:.{1,65536}?))\n\+\+\+)[ \t]*$",
    re.MULTILINE,
)
_PANDOC = re.compile(r"\s*+% (?P<title>.*)(?:\n%(?P<author>.*)(?:\n%(?P<date>.*))?)?")
_PAIR = re.compile(r"^(\w+) *[:=] *[\"']?(.*?)[\"']?$", re.MULTILINE)


def split_front_matter(text: str) -> tuple[Hints, str]:
    """The hints, and the text with blank lines in the block's place."""
    if match := _FENCED.match(text):
        fields = _parse(match["yaml"], match["toml"])
    elif match := _PANDOC.match(text):
        fields = match.groupdict()
    else:
        return Hints(), text
    fields = {str(key).lower(): value for key, value in fields.items()}

    def values(*keys: str) -> Iterator[Inferred]:
        for key in keys:
            place = re.search(rf"^{key}\b", match[0], re.MULTILINE | re.IGNORECASE)
            line = text.count("\n", 0, place.start()) + 1 if place else None
            for value in _texts(fields.get(key)):
                yield Inferred(value, (f"front matter {key}",), line)

    dates = (
        Inferred(date, each.evidence, each.line)
        for each in values("date", "published", "pubdate", "publishdate", "created", "updated")
        if (date := parse_date(each.value))
    )
    hints = Hints(
        titles=tuple(values("title")),
        creators=tuple(
            Inferred(name, each.evidence, each.line)
            for each in values("author", "authors", "creator")
            for name in clean_names(each.value)
        ),
        date=next(dates, None),
        trusted=True,
        language=next((each.value for each in values("lang", "language")), None),
    )
    return hints, "\n" * match[0].count("\n") + text[match.end() :]


def _parse(yaml_text: str | None, toml_text: str) -> Mapping[str, object]:
    import yaml

    try:
        # The base loader makes only strings, so "title: 1.10" and "lang: no" stay as written.
        fields = yaml.load(yaml_text, yaml.BaseLoader) if yaml_text else tomllib.loads(toml_text)
    except (yaml.YAMLError, ValueError, RecursionError):
        # As a rule a colon in a title that lacks quotes; the lines still say what they mean.
        fields = dict(_PAIR.findall(yaml_text or toml_text))
    return fields if isinstance(fields, dict) else {}


def _texts(value: object) -> Iterator[str]:
    for each in value if isinstance(value, list) else [value]:
        if isinstance(each, dict):
            each = each.get("name")
        if each is not None and not isinstance(each, list | dict) and (text := tidy(str(each))):
            yield text.encode(errors="replace").decode()  # an escape may be half a surrogate pair
