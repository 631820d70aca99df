"""The part of a text that is its author's prose, and the language that it is in."""

import re
import unicodedata

from ingest.aspects import cues
from ingest.aspects.key_phrases.frequencies import table
from ingest.values.languages import evident_language
from ingest.values.text import CJK, is_japanese

_GAP = " . "
# Stored text does not say which of its lines were set as code, so their shape must.
_CODE_START = re.compile(
    r"\s*(?:[$%>|#<{}\[\]@]|//|/\*|--?\w|[-\w.\"']+:(?: \S+)?$"
    r"|(?:import|from|def|class|const|let|var|return) \S+(?: import |$))"
)
_CODE_END = ("{", "}", "\\", "(", "[", ");", "];", '";', "';")
_CODE_MARKS = ("= ", " => ", " --", '": ', "&&", "::", "(+)")
_SENTENCE = re.compile(r"[ぁ-ん][、。]|(?:\b[a-z]+,? ){7}")
_MOST_CODE = 0.4
# Formulas, markup, and the readings of kanji.
_ENCLOSED = re.compile(
    r"\$[^$\n]{1,200}\$|`[^`\n]{1,200}`|<[!-~][^<>\n]{0,200}>|\{[{%][^{}\n]{0,200}\}\}?"
    r"|《[ぁ-ー]{1,40}》|\[#[^\[\]]{1,80}\]"
)
# Addresses, paths, options and calls.
_CODE_WORD = re.compile(r"^\(?(?:[-~/$:]|\.(?!NET))|[=\\_@]|\w\(\)|/[^/]*/")
_HAS_MARK = re.compile(r"(?<![!-~])[!-~]*?(?:[~/$=\\_@]|\(\)|(?<![!-'*-~])[-.:](?=[!-~]))[!-~]*")
_INITIALS = re.compile(r"[A-Z]\.(?:[A-Z]\.)+")
# Who speaks in an interview, or what a line is: "Ann Lee:", "Note:".
_LABEL = re.compile(r"[A-Z][\w-]{0,15}(?: [A-Z]\w{1,15})?: ")
_BROKEN_WORD = re.compile(rf"\n(?<=[{CJK}]\n)(?=[{CJK}])|-\n(?<=[a-z]-\n)(?=[a-z])")
_NARROWEST_COLUMN = 40
_SAMPLES, _SAMPLE = 10, 200
_ONLY_ENGLISH = {"the", "and", "that", "this", "with", "you"}
"""Dutch has "of" too, Polish "to", and Danish "for"."""
_WORD = re.compile(r"[^\W\d_]{2,}")


def prose_of(text: str) -> str:
    """Its sentences. A full stop stands where anything is left out."""
    paragraphs = unicodedata.normalize("NFKC", text).split("\n\n")
    if evident_language(text[: _SAMPLES * _SAMPLE]) == "ja":  # then Latin letters alone are code
        paragraphs = [each for each in paragraphs if is_japanese(each) or _SENTENCE.search(each)]
    text = _GAP.join(filter(None, map(_own_lines, paragraphs)))
    return without_code(_BROKEN_WORD.sub("", text))


def without_code(text: str) -> str:
    text = _HAS_MARK.sub(
        lambda word: _GAP if _CODE_WORD.search(word[0]) else word[0], _ENCLOSED.sub(_GAP, text)
    )
    return _INITIALS.sub(lambda initials: initials[0].replace(".", ""), text)


def language_in(text: str) -> str | None:
    """`en`, `ja`, or None for any other. Unlike a declared language, it cannot be a template's."""
    starts = range(0, len(text), max(_SAMPLE, len(text) // _SAMPLES))
    sample = " ".join(text[start : start + _SAMPLE] for start in starts).replace(_GAP, " ")
    if (language := evident_language(sample)) == "ja":
        return language
    # A terse text lacks the little words, so more of its others must be known.
    words = _WORD.findall(sample.lower())
    known = sum(map(table("en").__contains__, words))
    is_evident = language and not _ONLY_ENGLISH.isdisjoint(words)
    return "en" if known > len(words) * (0.65 if is_evident else 0.8) else None


def _own_lines(paragraph: str) -> str:
    lines = list(filter(None, paragraph.split("\n")))
    own = [line.strip() for line in lines if not _is_code(line)]
    if len(own) <= len(lines) * (1 - _MOST_CODE):
        return ""
    lower = " ".join(own).lower()
    if any(notice in lower for notice in cues.written("notices")):
        return ""
    return "\n".join(map(_set_apart, own))


def _is_code(line: str) -> bool:
    looks_so = (
        _CODE_START.match(line)
        or line.endswith(_CODE_END)
        or any(map(line.__contains__, _CODE_MARKS))
    )
    return bool(looks_so) and not _SENTENCE.search(line)


def _set_apart(line: str) -> str:
    """No phrase runs on from a label, a table's cell or a line that was not wrapped."""
    if label := _LABEL.match(line):
        line = _GAP + line[label.end() :]
    return line.replace("   ", _GAP) + (_GAP if len(line.encode()) < _NARROWEST_COLUMN else "")
