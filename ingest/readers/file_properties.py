"""Hints for the analyser, from the properties of an office file."""

import re
from collections.abc import Mapping

from ingest.structure.document import Inferred
from ingest.structure.line import Hints
from ingest.values.dates import clean_date
from ingest.values.keywords import clean_keywords
from ingest.values.names import clean_names
from ingest.values.text import tidy
from ingest.values.titles import clean_file_title

_LOGIN = re.compile(r"[a-z][a-z\d._-]*")
"""An account's name, which a program fills in for the author."""
_PROMPT = re.compile(
    r"\[(?:(?:type|enter|pick) (?:the|your) [\w ]{1,30}|(?:document )?(?:sub)?title"
    r"|(?:author|company)(?: name)?|date"
    r"|文書の(?:サブ)?タイトル(?:を入力)?|作成者名?|会社名|日付)\]",
    re.IGNORECASE,
)
"""A template's prompts, where another program has saved them as ordinary text."""


def is_prompt(text: str) -> bool:
    return bool(_PROMPT.fullmatch(text.strip()))


def property_hints(properties: Mapping[str, str]) -> Hints:
    """They have Word's names: title, creator, created, language, keywords and category."""

    def said(name: str) -> str:
        return properties.get(name, "")

    evidence = ("document properties",)
    title = None if is_prompt(said("title")) else clean_file_title(tidy(said("title")))
    creators = () if is_prompt(said("creator")) else clean_names(said("creator"))
    return Hints(
        titles=(Inferred(title, evidence),) if title else (),
        creators=tuple(Inferred(name, evidence) for name in creators if not _LOGIN.fullmatch(name)),
        language=said("language"),
        # Properties that nobody filled in are the template's, and so is their timestamp.
        file_date=clean_date(said("created")[:10]) if creators else None,
        keywords=tuple(
            Inferred(keyword, (f"{name} in the document properties",))
            for name in ("keywords", "category")
            for keyword in clean_keywords(said(name))
        ),
    )
