"""Learning which guesses pay on one site.

Every guess is tried in a seed's folder. Elsewhere each try costs a guess one of its credits, and
each find earns it several, also when a link led to the file that it would have guessed.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ingest.harvest.guesses import GUESSES, Guess, Spot
from ingest.harvest.lead import Expect, Lead, Way
from ingest.harvest.paths import folder_of, is_index, origin_of, path_of, stem_of
from ingest.harvest.visit import Outcome, Visit

_CREDITS_FOR_A_FIND = 4
_MOST_FAMILY_VISITS = 2
_MOST_CREDITS = 30


@dataclass(frozen=True, order=True)
class _Place:
    """They sort by promise: rich pages first, then one from each section of the site in turn."""

    is_plain: bool
    nth_in_section: int
    depth: int
    url: str


class Guesser:
    def __init__(self, is_new: Callable[[str], bool]) -> None:
        self._is_new = is_new
        self._credits = {guess.name: guess.tries for guess in GUESSES}
        self._owed: dict[Guess, deque[Lead]] = defaultdict(deque)
        """Tries that cost no credit."""
        self._places: dict[Spot, list[_Place]] = defaultdict(list)
        self._unsorted: dict[Spot, list[_Place]] = defaultdict(list)
        self._tried: Counter[Guess] = Counter()
        self._known: set[tuple[Spot, str]] = set()
        self._sections: Counter[tuple[Spot, str]] = Counter()
        self._listed: set[str] = set()
        self._families: dict[str, set[str]] = defaultdict(set)

    def start_at(self, seed: str) -> None:
        """Owe every guess to the seed's folder, and the names to the site's root as well."""
        root = f"{origin_of(seed)}/"
        for spot, url in [*_spots(seed), (Spot.ROOT, root), (Spot.FOLDER, root)]:
            for guess in GUESSES:
                is_far = url == root != folder_of(seed) and guess.way is Way.SIBLING
                if guess.spot is spot and not is_far:
                    self._owed[guess] += _leads(guess, url, 0)

    def learn(self, lead: Lead, visit: Visit) -> None:
        if visit.outcome is Outcome.LISTING:
            self._listed.add(folder_of(lead.url))
        if visit.outcome is Outcome.PAGE:
            for spot, url in _spots(lead.url):
                self._add(spot, url, lead.depth, visit.is_rich)
            if visit.varies:
                self._add(Spot.VARYING_PAGE, lead.url, lead.depth, visit.is_rich)
        elif visit.outcome is Outcome.DATA:
            for folder in _folders(lead.url):
                self._add(Spot.ANY_FOLDER, folder, lead.depth)
            self._learn_from_find(lead, visit)
        elif visit.varies:  # a 303, as from a thing to a page about it
            self._add(Spot.VARYING_PAGE, lead.url, lead.depth)
        if lead.guess and (visit.outcome.is_kept or visit.outcome is Outcome.LISTING):
            self._reward(lead.guess)

    def mention(self, url: str, depth: int) -> None:
        self._add(Spot.MENTION, url, depth)

    def next(self) -> Lead | None:
        for spot, places in self._unsorted.items():
            self._places[spot] += sorted(places)
        self._unsorted.clear()
        return next(filter(None, map(self._next_of, GUESSES)), None)

    def _next_of(self, guess: Guess) -> Lead | None:
        owed, places = self._owed[guess], self._places[guess.spot]
        while owed or (self._credits[guess.name] > 0 and self._tried[guess] < len(places)):
            if not owed:
                place = places[self._tried[guess]]
                self._tried[guess] += 1
                owed += filter(self._is_open, _leads(guess, place.url, place.depth))
                self._credits[guess.name] -= bool(owed)
            elif self._is_new((lead := owed.popleft()).url):
                return lead
        return None

    def _is_open(self, lead: Lead) -> bool:
        is_file = lead.expect is Expect.ONLY_DATA and lead.way is not Way.NEGOTIATION
        return self._is_new(lead.url) and not (is_file and folder_of(lead.url) in self._listed)

    def _add(self, spot: Spot, url: str, depth: int, is_rich: bool = False) -> None:
        if (spot, url) not in self._known:
            self._known.add((spot, url))
            section = spot, path_of(folder_of(url)).split("/")[1]
            self._sections[section] += 1
            self._unsorted[spot].append(_Place(not is_rich, self._sections[section], depth, url))

    def _learn_from_find(self, lead: Lead, visit: Visit) -> None:
        folder, stem = folder_of(lead.url), stem_of(lead.url)
        is_feed = any(pointer.way is Way.FEED for pointer in visit.pointers)
        if is_feed:
            self._try_family("feed", folder, lead.depth)
        spots = {Spot.FOLDER: folder, Spot.PAGE_STEM: stem, Spot.FOLDER_STEM: stem}
        for guess in GUESSES:
            spot = spots.get(guess.spot)
            if spot and (guess.spot, spot) in self._known and lead.url in guess.urls(spot):
                if guess.name != lead.guess:
                    self._reward(guess.name)
                if guess.way in (Way.SIBLING, Way.INDEX) and not is_feed:
                    self._try_family(guess.spot.name, spot, lead.depth)

    def _try_family(self, family: str, spot: str, depth: int) -> None:
        """Beside the first few finds of the family."""
        spots = self._families[family]
        if spot not in spots and len(spots) < _MOST_FAMILY_VISITS:
            spots.add(spot)
            for guess in (guess for guess in GUESSES if guess.family == family):
                self._owed[guess] += filter(self._is_open, _leads(guess, spot, depth))

    def _reward(self, name: str) -> None:
        self._credits[name] = min(self._credits[name] + _CREDITS_FOR_A_FIND, _MOST_CREDITS)


def _leads(guess: Guess, spot: str, depth: int) -> list[Lead]:
    urls = guess.urls(spot)
    return [Lead(url, guess.way, guess.expect, depth + 1, guess=guess.name) for url in urls]


def _spots(page: str) -> Iterator[tuple[Spot, str]]:
    folder = folder_of(page)
    yield from ((Spot.ANY_FOLDER, ancestor) for ancestor in _folders(page))
    yield Spot.FOLDER, folder
    yield Spot.PAGE, page
    if not is_index(page):
        yield Spot.PAGE_STEM, stem_of(page)
    elif path_of(folder) != "/":
        yield Spot.FOLDER_STEM, folder.removesuffix("/")


def _folders(url: str) -> list[str]:
    origin, path = origin_of(url), path_of(url)
    return [origin + path[: end + 1] for end, character in enumerate(path) if character == "/"]
