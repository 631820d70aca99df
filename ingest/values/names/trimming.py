"""What stands around a name and is no part of it: addresses, titles, roles, degrees and dates."""

import re

from ingest.values.cues import Cue, Cued
from ingest.values.dates import find_dates
from ingest.values.names.lines import classify, is_affiliation
from ingest.values.text import CJK, URL, fold, is_address, is_japanese, tidy

_MAILBOX = re.compile(r"[^\s@]+(?:@| at )[^\s@]+ ?\(([^()]+)\)")
_ADDRESS = re.compile(r"(?<![\w.+=-])(?:mailto:)?[\w.+=-]{1,64}@[\w-]+(?:\.[\w-]+)+", re.ASCII)
_ASIDE = re.compile(r"[(（\[［〔<]([^()（）\[\]［］〔〕<>]*)[)）\]］〕>]")
_INCORPORATION = re.compile("[株有同]|[一公]?[社財]|独|特非")
_ROBOT_MARK = "[bot]"
"""Code hosts end a robot's account with it, and the bare name may be another's account."""
_ROLES = (
    r"(?:joint |co-?)?authors?|editors?|eds?\.|eds|translators?|trans\.|tr\.|illustrators?|ill\."
    r"|compilers?|comp\.|hrsg\.?|creator|photographer|et\.? al\.?|others"
)
_JAPANESE_ROLES = (
    "[共編訳]?著者?|[共監編翻]?訳|[共改]?編|編[集纂曲]|監修|原作|執筆|校[注訂]|作[詞曲画]|脚本|ほか"
)
# These also end names, of people or of firms, so they count only where they are set apart.
_JAPANESE_SHORT_ROLES = (
    "[作文絵画述撰他え]|さく|ぶん|やく|写真|撮影|イラスト|漫画|まんが"
    "|[制製]作|企画|構成|解説|朗読|シナリオ"
)
_DEGREES = r"Ph\.? ?D|D\.?Phil|[MB]\.?Sc|MBA|MPH|Esq"
_ROLE = re.compile(
    rf"(?:{_ROLES}|{_DEGREES}|{_JAPANESE_ROLES}|(?-i:[a-z]+ (?:de|of|von)))\.?", re.IGNORECASE
)
_DATES = re.compile(
    r"(?:\b(?:b|d|ca?|fl|born|died|active|approximately|or|century|cent|B\.?C|A\.?D)\b"
    r"|\d++(?:st|nd|rd|th)?|[\W年頃没生])++"
)
_MONTH_AND_DAY = re.compile(r"[A-Za-z]+\.? \d\d?(?:st|nd|rd|th)?")
_BEFORE = re.compile(
    r"^(?:(?:(?:written|edited|compiled|translated|illustrated|prepared|created|reported|authored"
    r"|submitted|story|text|words|(?:posted|published)(?: on [^;]{1,30}?)?) )?by[ :]+"
    rf"|(?:authors?|{_JAPANESE_ROLES}|{_JAPANESE_SHORT_ROLES}|作者) ?[:：/／] ?)+",
    re.IGNORECASE,
)
_AFTER = re.compile(
    rf"(?: (?i:et\.? al\.?)| (?:{_DEGREES})\.?| eds?\.| \d{{4}}\??[-–](?:\d{{4}})?| @\w+"
    rf"|[ /／・](?:{_JAPANESE_ROLES})|(?<=[{CJK} ]{{3}})(?:{_JAPANESE_ROLES})"
    rf"|(?:[/／・]|(?<=[{CJK} /／]{{4}}) )(?:{_JAPANESE_SHORT_ROLES})"
    rf"|(?<=[{CJK}]) (?:様|氏|さん|先生))$"
)
_JOINED_ROLE = re.compile(f"(?:{_JAPANESE_SHORT_ROLES})$")
_OCCASION = re.compile(r" (?:on|at|in|for|from|via|(?i:updated|published|posted))\b")
_FULL_STOP = re.compile(r"(?<=[^\W\d_]{2})(?<!\b[JS]r)(?<!\bCo)(?<!\bInc|\bLtd)(?<!Corp|Dept)\.$")
_MARKS = " -–—*†‡¹²³⁴#=:：,、。・|/~"
_QUOTED = re.compile(r"[\"“'「]([^\"“”「」]*)[\"”'」]")
_TWO_WORDS = re.compile("[A-Z][a-z]+ [A-Z][a-z]+")
_ALSO_SURNAMES = ("bank", "press")
_LONGEST_BODY = 200


def is_bare_name(credit: str) -> bool:
    """Two words with nothing to take off, as most of a catalogue's credits are."""
    return bool(_TWO_WORDS.fullmatch(credit)) and not (
        _BEFORE.match(credit)
        or _AFTER.search(credit)
        or _ROLE.fullmatch(credit)
        or Cued(credit).has(Cue.NAME_PREFIX, Cue.PLACEHOLDER, Cue.POST)
    )


def without_asides(credit: str) -> str:
    """Without addresses and what is in brackets, unless that tells one body from another."""
    inner = _MAILBOX.fullmatch(credit) or _ASIDE.fullmatch(credit) or _QUOTED.fullmatch(credit)
    if inner and not credit.startswith("<"):
        return inner[1]

    def kept(aside: re.Match[str]) -> str:
        before = re.split("[,;、]", credit[max(0, aside.start() - _LONGEST_BODY) : aside.start()])[
            -1
        ]
        words = aside[1].strip()
        is_qualifier = aside[0][0] in "(（" and is_body(before.strip()) and not is_address(words)
        is_kept = _INCORPORATION.fullmatch(words) or (is_qualifier and not is_role_or_date(words))
        return aside[0] if is_kept or aside[0] == _ROBOT_MARK else " "

    return " ".join(URL.sub(",", _ADDRESS.sub(",", _ASIDE.sub(kept, credit))).split())


def without_label(credit: str) -> str:
    return _BEFORE.sub("", credit)


def trimmed(part: str) -> str:
    """One name, or half of one, without the words around it."""
    part = without_label(part.strip(_MARKS))
    while after := _AFTER.search(part):
        part = part[: after.start()].rstrip(_MARKS)
    part = _FULL_STOP.sub("", tidy(part))
    return _without_workplace(part) if is_japanese(part) else _without_title(part)


def without_joined_role(name: str) -> str:
    """It may take the end off a name, so it serves only to see that one is given twice."""
    return _JOINED_ROLE.sub("", name)


def is_role_or_date(part: str) -> bool:
    if _ROLE.fullmatch(part) or not any(map(str.isalpha, part)):
        return True
    if not any(map(str.isdigit, part)):
        return False
    folded = fold(part)
    if _MONTH_AND_DAY.fullmatch(folded):  # a comma has cut its year off
        folded += ", 2000"
    return bool(_DATES.fullmatch(folded)) or any(date.start == 0 for date in find_dates(folded))


def is_body(part: str) -> bool:
    if is_japanese(part):
        return is_affiliation(part) and not Cued(part).ending(Cue.POST)
    cued = Cued(part)
    if cued.ending(Cue.ORGANISATION) in _ALSO_SURNAMES and len(cued.words(Cue.ORGANISATION)) == 1:
        return " " in part and not cued.opening(Cue.GIVEN_NAME)
    return cued.has(Cue.ORGANISATION)


def _without_title(part: str) -> str:
    if (occasion := _OCCASION.search(part)) and classify(part[: occasion.start()]).kind == "known":
        part = part[: occasion.start()]
    title = Cued(part).opening(Cue.NAME_PREFIX)
    rest = part[len(title) :].lstrip(". ")
    is_given_name = title == "hon" and part[3:4] != "."
    # With one word left, the title is all that makes it a name: Dr. Seuss.
    if title and part.lower().startswith(title) and " " in rest and not is_given_name:
        return part if is_body(part) else rest
    return part


def _without_workplace(part: str) -> str:
    head, _, last = part.rpartition(" ")
    if len(head) > 2 and Cued(last).equals(Cue.POST) and not is_body(head):
        part = head
    name = classify(part)
    return name.text if name.kind == "known" and len(name.text) > 2 else part
