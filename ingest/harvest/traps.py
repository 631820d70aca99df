"""What keeps a crawl from going on for ever: sort links, sessions, calendars, copies."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice

from selectolax.lexbor import LexborHTMLParser

from ingest.harvest.lead import Pointer
from ingest.harvest.paths import folder_of, is_index, path_of, stem_of, suffix_of
from ingest.urls import is_web, without_fragment

_UNREAD_SUFFIX = re.compile(
    r"\.(?:jpe?g|png|gif|webp|avif|svgz?|ico|bmp|tiff?|eps|ps|psd|css|m?js|map|wasm|woff2?|[ot]tf|eot"
    r"|mp[34g]|mpeg|m4[av]|og[gv]|wav|flac|midi?|avi|mov|wm[av]|webm|flv|swf|zip|tar|tgz|bz2|xz|7z"
    r"|rar|lzh|exe|msi|dmg|iso|deb|rpm|apk|jar|xlsx?|pptx?|doc|od[pst]|epub|[ct]sv|ics|xs[dl]|xslt"
    r"|dtd|warc|geojson|webmanifest)"
)
# Parameters that give the same content again: an order, a session, a referrer, a reply form.
_IDLE_PARAMETER = re.compile(
    r"(?:C=[NMSD]|O=[AD]|(?i:(?:order|dir|direction)=(?:asc|desc)))$"
    r"|(?i:sort\w*|order_?by|\w*sess(?:ion)?_?id|utm_\w+|fbclid|gclid|replytocom)="
)
_PATH_SESSION = re.compile(r";jsessionid=[^/?]*", re.IGNORECASE)
_PARAMETERS = re.compile(r"[&;]?[^&;]+")
_MOST_POINTERS = 50_000  # as many as a sitemap may hold
_LONGEST_URL = 2000
_MOST_EQUAL_STEPS = 3

_WORD = re.compile(r"[^\W\d_]+")
_DATE_WORD = re.compile(
    r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|(?:oct)(?:ober)?|(?:nov|dec)(?:ember)?|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)"
    r"(?:day)?|st|nd|rd|th|[月火水木金土日](?:曜日?)?"
)
_VARIABLE = re.compile(r"\d+|(?<==)[^&;]*")
_MOST_FROM_REPEATS = 10
_MOST_COPIES = 3
_MOST_MISSES = 5


def distinct(pointers: Iterable[Pointer]) -> tuple[Pointer, ...]:
    """Those worth a request, each URL once, as it was first given."""
    found: dict[str, Pointer] = {}
    for given in pointers:
        if url := tidied(given.url):
            found.setdefault(url, given._replace(url=url))
    return tuple(islice(found.values(), _MOST_POINTERS))


def tidied(url: str) -> str | None:
    """The URL to ask for, or None if it is not worth asking."""
    if not is_web(url) or len(url) > _LONGEST_URL or _UNREAD_SUFFIX.fullmatch(suffix_of(url)):
        return None
    steps = [step for step in path_of(url).split("/") if step]
    if len(steps) > _MOST_EQUAL_STEPS and max(Counter(steps).values()) > _MOST_EQUAL_STEPS:
        return None
    address, _, query = _PATH_SESSION.sub("", without_fragment(url)).partition("?")
    kept = (p for p in _PARAMETERS.findall(query) if not _IDLE_PARAMETER.match(p.lstrip("&;")))
    query = "".join(kept).lstrip("&;")
    return f"{address}?{query}" if query else address


def wording(tree: LexborHTMLParser) -> str:
    words = set(_WORD.findall(tree.text(separator=" ").lower()))
    lasting = sorted(word for word in words if not _DATE_WORD.fullmatch(word))
    return hashlib.blake2b(" ".join(lasting).encode(), digest_size=8).hexdigest()


class Repeats:
    """Pages that say nothing new, as a calendar's empty months, may lead to only a few more."""

    def __init__(self) -> None:
        self._wordings: set[str] = set()
        self._followed: Counter[str] = Counter()

    def is_repeat(self, wording: str) -> bool:
        seen = wording in self._wordings
        self._wordings.add(wording)
        return bool(wording) and seen

    def may_follow(self, url: str) -> bool:
        shape = _VARIABLE.sub("", url)
        self._followed[shape] += 1
        return self._followed[shape] <= _MOST_FROM_REPEATS


class DeadScripts:
    """A path that has never answered, whatever its query, is soon not asked again."""

    def __init__(self) -> None:
        self._misses: Counter[str] = Counter()
        self._alive: set[str] = set()

    def add(self, url: str, is_missing: bool) -> None:
        if is_missing:
            self._misses[path_of(url)] += "?" in url
        else:
            self._alive.add(path_of(url))

    def __contains__(self, url: str) -> bool:
        path = path_of(url)
        return "?" in url and self._misses[path] >= _MOST_MISSES and path not in self._alive


class Copies:
    """The same bytes under another name may be a real edition, but not again and again."""

    def __init__(self) -> None:
        self._names: dict[str, set[str]] = defaultdict(set)

    def add(self, url: str, digest: str) -> None:
        self._names[digest].add(_name(url))

    def __contains__(self, digest: str) -> bool:
        return digest in self._names

    def is_copy(self, url: str, digest: str) -> bool:
        names = self._names.get(digest, ())
        return _name(url) in names or len(names) >= _MOST_COPIES


def _name(url: str) -> str:
    return folder_of(url) if is_index(url) else stem_of(url)
