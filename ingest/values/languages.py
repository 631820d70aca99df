"""Languages, as tags, library codes, IRIs and names give them."""

import re
from functools import cache, lru_cache

from ingest.values.text import KANA, fold

_IRI = re.compile(r"(?:https?://|info:|urn:)\S*[/#:]([\w-]+?)(?:\.html)?/?")
_TAG = re.compile(r"([a-z]{2,3})(?:[-_][\w.@-]*)?")
_NO_LANGUAGE = re.compile("mul|mis|zxx|q[a-t][a-z]")
# The registry has only English names. "jp" is Japan, and a common mistake for its language.
_OTHER_NAMES = {
    "ar": "العربية アラビア語",
    "de": "deutsch ドイツ語",
    "el": "greek ελληνικά ギリシャ語",
    "en": "英語",
    "es": "español スペイン語",
    "fr": "français フランス語",
    "it": "italiano イタリア語",
    "ja": "jp 日本語",
    "ko": "한국어 韓国語 朝鮮語",
    "nl": "nederlands オランダ語",
    "pl": "polski ポーランド語",
    "pt": "português ポルトガル語",
    "ru": "русский ロシア語",
    "sv": "svenska スウェーデン語",
    "zh": "中文 简体中文 繁體中文 中国語",
}
_BY_OTHER_NAME = {name: code for code, names in _OTHER_NAMES.items() for name in names.split()}
_KANA = re.compile(f"[{KANA}]")
_ENGLISH = {
    "the",
    "and",
    "of",
    "to",
    "that",
    "with",
    "this",
    "for",
    "you",
    "are",
    "it",
    "be",
    "from",
}


def evident_language(sample: str) -> str | None:
    """`ja` or `en`, if a text's script or its commonest words tell."""
    if not sample.isascii() and len(_KANA.findall(sample)) > len(sample) * 0.04:
        return "ja"
    words = sample.lower().split()
    return "en" if sum(map(_ENGLISH.__contains__, words)) > len(words) * 0.06 else None


@lru_cache(maxsize=1024)
def language_code(text: str) -> str | None:
    """The primary subtag of BCP 47: en, ja, haw. Of several languages, the first."""
    text = fold(text[:200]).lower()
    if iri := _IRI.fullmatch(text):
        text = iri[1]
    text = re.split("[,;(]", text)[0].strip()
    if tag := _TAG.fullmatch(text):
        return _BY_OTHER_NAME.get(tag[1]) or _registered(tag[1])
    return _BY_OTHER_NAME.get(text) or (_by_english_name().get(text) if text else None)


def _registered(code: str) -> str | None:
    from langcodes import Language

    language = Language.get(code).prefer_macrolanguage()
    return language.language if language.is_valid() and not _NO_LANGUAGE.fullmatch(code) else None


@cache
def _by_english_name() -> dict[str, str | None]:
    """Only languages with two-letter codes: the thousands of others have names such as "Are"."""
    from langcodes.registry_parser import parse_registry

    return {
        name.partition(" (")[0].lower(): _registered(entry["Subtag"])
        for entry in parse_registry()  # type: ignore[no-untyped-call]
        if entry.get("Type") == "language" and len(entry["Subtag"]) == 2
        for name in entry["Description"]
    }
