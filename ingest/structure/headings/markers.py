"""The numbers and marks with which headings and list items begin."""

import re
import unicodedata
from typing import Literal, NamedTuple

from ingest.values.dates import read_number
from ingest.values.text import CJK

Kind = Literal["named", "dotted", "counted", "ornament", "bullet"]


class Marker(NamedTuple):
    kind: Kind
    """Chapter 2 is named, 2.1 dotted, (b) counted; ■ and 【】 are ornaments, ・ and * bullets."""
    form: str
    """What siblings share, as written: "1.", "１．" and "1)" may be three levels."""
    numbers: tuple[int, ...]
    length: int


_D = "[0-9０-９]"
_KANJI = "[一二三四五六七八九十百〇]{1,5}"
_ROMAN = "(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})"
_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTER = rf"{_D}{{1,3}}|{_KANJI}|{_ROMAN}|{_ROMAN.lower()}|[A-Za-zＡ-Ｚａ-ｚア-ン]"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\W{1,2}\d{4}"
_APART = rf"(?:\s+|(?=[{CJK}「『【“]))"
_MARKER = re.compile(
    rf"""
    (?P<named>
        (?P<name>(?=[A-Z])(?i:chapter|part|section|article|appendix|annex|book|step|lesson))\s+
        (?P<n>{_D}{{1,3}}|{_ROMAN}|[A-Z]|(?i:{_WORDS.replace(" ", "|")}))
        (?![\w,]|\.\d)[.:]?\s*(?![\sa-z])
      | 第\s?(?P<m>{_D}{{1,3}}|{_KANJI})\s?(?P<unit>[編部章節款条項話]|(?=\s))
        (?![のをが、]|で[はも]|に[はおよ])\s*
      | (?P<j>{_D}{{1,2}})(?P<chapter>章)[.．:：\s]+
      | (?P<word>付録|附録|補記|補遺|別紙|別添|別表|その|議題|議案)\s?
        (?P<k>{_D}{{1,2}}|[A-ZＡ-Ｚ]|{_KANJI})
        (?:[.．:：]\s*|\s+|$)
    )
  | (?P<dotted>(?:§\s?)?(?P<path>(?:{_D}{{1,3}}|[A-Z])(?P<dot>[.．\-－‐])
        {_D}{{1,3}}(?:(?P=dot){_D}{{1,3}}){{0,6}})(?:[.．)）:](?!{_D})\s*|\s+|(?=[{CJK}]))
        (?=\S))
  | (?P<counted>
        [(（\[［〔<＜]\s?(?P<a>{_COUNTER})\s?[)）\]］〕>＞]\s*
      | (?:§\s?|Q)?(?P<b>{_COUNTER})(?:[．）、](?!{_D})\s*|[.)](?:{_APART}|(?<=\d\.)(?=[A-Z])))
      | (?:§\s?)?(?P<c>{_D}{{1,2}}|{_KANJI}|[ア-ン])\s+(?![\sa-z]|{_MONTH})
      | (?P<d>[①-⑳⑴-⒇❶-❿Ⅰ-Ⅻⅰ-ⅻ])[.．]?\s*
    )(?=\S)
  | (?P<ornament>
        [■-▩▬-◥◯〇★☆☞♠-♧♪✓-❖➔-➿§]{{1,3}}\s*(?=\S)
      | (?:={{1,6}}|\#{{1,6}}|\*{{2,4}})\s+(?=\S)
      | (?P<side>[-=*#~+_―—─━＝＊<＜])(?P=side){{1,40}}+(?=.{{1,100}}(?:(?P=side){{2}}|>>|＞＞)$)
      | (?P<end>[-=*~＝－―])(?=\s?\w.{{0,60}}[\w\s)）](?P=end)$)
      | (?P<sign>[-/*+%;:@!~=_―─━－／＊＋＝＃])(?P=sign){{1,5}}+(?:\s+(?=\w)|(?=[{CJK}]))
      | [QＱ][.:．：]\s*(?=\S)
      | 【(?=[^】]{{1,60}}】)
      | [\[［《〈＜<〔≪](?=[^\]］》〉＞>〕≫]{{2,60}}[\]］》〉＞>〕≫]$)
    )
  | (?P<bullet>(?:[-*+o–—＊－]\s+|[・･•‣◦▪·\uf0b7]\s*|[*＊](?=[{CJK}]))(?=\S))
    """,
    re.VERBOSE,
)
_ROMAN_NUMBER = re.compile(_ROMAN, re.IGNORECASE)
_KANA_ORDER = "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホ"


def marker_of(text: str) -> Marker | None:
    match = _MARKER.match(text)
    if not match:
        return None
    mark, length = "".join(match[0].split()), match.end()
    if match["named"]:
        name = match["name"] or match["word"] or f"第{match['unit'] or match['chapter'] or ''}"
        number = _counter(match["n"] or match["m"] or match["j"] or match["k"])[1]
        return Marker("named", name.lower(), (number,), length)
    if match["dotted"]:
        steps = match["path"].split(match["dot"])
        numbers = tuple(int(step) if step.isdigit() else -_counter(step)[1] for step in steps)
        return Marker("dotted", match["dot"].join("1" * len(steps)), numbers, length)
    if match["counted"]:
        counter = match["a"] or match["b"] or match["c"] or match["d"]
        first, number = _counter(counter)
        return Marker("counted", mark.replace(counter, first, 1), (number,), length)
    if match["ornament"] and mark[0] in "*#-" and text.endswith(mark[0]):
        mark += "…"  # closed at both ends, which outranks one
    return Marker("ornament" if match["ornament"] else "bullet", mark[:6], (), length)


def _counter(written: str) -> tuple[str, int]:
    """The first of a counter's series, and the counter's place in it."""
    if written.isdecimal():
        return "1" if written.isascii() else "１", int(written)
    if written.lower() in (words := _WORDS.split()):
        return "1", words.index(written.lower()) + 1
    if _ROMAN_NUMBER.fullmatch(written):
        values = [{"i": 1, "v": 5, "x": 10}[letter] for letter in written.lower()]
        signed = (-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))
        return "I" if written.isupper() else "i", sum(signed)
    if re.fullmatch(_KANJI, written):
        return "一", read_number(written)
    if "ア" <= written <= "ン":
        return "ア", _KANA_ORDER.find(written) + 1
    # Circled numbers and letters stand in order in Unicode, and an A is one past a multiple of 32.
    place = int(unicodedata.numeric(written, 0)) or ord(written) % 32
    return chr(ord(written) - place + 1), place
