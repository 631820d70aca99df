"""The table of guesses: where metadata may be that nothing links to."""

from dataclasses import dataclass
from enum import Enum, auto
from urllib.parse import urlsplit

from ingest.harvest.addresses import is_address
from ingest.harvest.lead import DATA_SUFFIXES, NEGOTIATED, RDF_SUFFIXES, Expect, Way

_FEED_NAMES = {"index.rdf", "index.xml", "atom.xml", "feed.xml", "rss.xml"}
_GENERIC_LABELS = {"www", "ac", "co", "com", "edu", "go", "gov", "ne", "net", "or", "org"}


class Spot(Enum):
    """What a guess is added to. The examples are for the page /a/b/c.html."""

    ROOT = auto()  # /
    ANY_FOLDER = auto()  # /, /a/ and /a/b/
    FOLDER = auto()  # /a/b/
    FOLDER_STEM = auto()  # /a/b
    PAGE_STEM = auto()  # /a/b/c
    PAGE = auto()  # /a/b/c.html
    VARYING_PAGE = auto()  # the same, if its server hints at other forms
    MENTION = auto()  # an IRI in the site's RDF


@dataclass(frozen=True)
class Guess:
    way: Way
    spot: Spot
    ending: str
    tries: int = 0
    """How often it may miss outside a seed's folder before it has ever paid."""
    expect: Expect = Expect.ONLY_DATA

    @property
    def family(self) -> str | None:
        """Who publishes one of a family often publishes others beside it."""
        if self.spot is Spot.FOLDER and self.ending in _FEED_NAMES:
            return "feed"
        is_syntax = self.way is Way.SIBLING and self.ending.endswith(RDF_SUFFIXES)
        return self.spot.name if is_syntax else None

    @property
    def name(self) -> str:
        return f"{self.spot.name}+{self.ending}"

    def urls(self, spot: str) -> list[str]:
        if "{folder}" in self.ending:
            names = urlsplit(spot).path.split("/")[-2:-1]
        elif "{domain}" in self.ending:
            host = urlsplit(spot).hostname or ""
            labels = [] if is_address(host) else host.split(".")[:-1]
            names = [label for label in labels if label not in _GENERIC_LABELS]
        else:
            return [spot + self.ending]
        return [spot + self.ending.format(folder=name, domain=name) for name in names if name]


def _in_every_syntax(spot: Spot, stem: str, tries: dict[str, int]) -> list[Guess]:
    return [Guess(Way.SIBLING, spot, stem + end, tries.get(end, 0)) for end in DATA_SUFFIXES]


def _names(tries: int, names: str) -> list[Guess]:
    return [Guess(Way.NAME, Spot.FOLDER, name, tries) for name in names.split()]


# In the order of trying. Listings come first, since a folder that is listed needs no guessing.
GUESSES = (
    Guess(Way.SITEMAP, Spot.ROOT, "sitemap.xml", expect=Expect.SITEMAP),
    Guess(Way.LISTING, Spot.ANY_FOLDER, "", 3, Expect.PAGE),
    Guess(Way.MENTION, Spot.MENTION, "", 3, Expect.PAGE),
    Guess(Way.VOID, Spot.ROOT, ".well-known/void"),
    Guess(Way.NEGOTIATION, Spot.PAGE, NEGOTIATED),
    Guess(Way.NEGOTIATION, Spot.VARYING_PAGE, NEGOTIATED, 3),
    Guess(Way.INDEX, Spot.FOLDER, "index.rdf", 4),
    *_in_every_syntax(Spot.FOLDER, "index", {".ttl": 2, ".jsonld": 2, ".xml": 1})[1:],
    *_in_every_syntax(Spot.PAGE_STEM, "", {".rdf": 4, ".ttl": 2, ".jsonld": 1}),
    *_in_every_syntax(Spot.FOLDER_STEM, "", {}),
    Guess(Way.DOMAIN, Spot.FOLDER, "{domain}.rdf"),
    Guess(Way.FOLDER, Spot.FOLDER, "{folder}.rdf", 1),
    *_names(0, "diary.rdf foaf.rdf rss.rdf weblog.rdf"),
    *_names(0, "atom.xml feed.xml rss.xml"),
    *_names(0, "foaf.ttl doap.rdf doap.ttl void.ttl void.rdf dcat.ttl catalog.ttl catalog.rdf"),
    *_names(0, "metadata.ttl ontology.ttl ontology.owl"),
)
