"""The keywords in a heading: whole phrases as they are written, never stems."""

import re
from functools import lru_cache
from itertools import dropwhile

from ingest.aspects import cues
from ingest.aspects.words import Run, joined, runs_of
from ingest.values.text import is_japanese

MAX_WORDS = 4
MAX_CHARACTERS = 48

# "3.", "2.1", "IV." and "(a)", but not the 3 of "3D Printing" or "3 Day Trips".
_NUMBERING = re.compile(r"^(?:\d{1,2}(?:\.\d+)+\.?\s|\(?(?:\d{1,2}|[IVX]+|[a-z])[.)](?!\d)|[①-⑳])")
_EMOJI_CODE = re.compile(r"(?<!\w):[a-z0-9_+-]+:")
_ORNAMENT = re.compile(r"^(?:(?!\.NET)[^\w(（\"“「])+|[^\w)）+#\"”」?？]+$|(?<=\s)#$")
_ASIDE = re.compile(
    r"[(（](?:[^()（）]{20,}|\d+|[^()（）]*[ぁ-ん]{3})[)）]"  # a remark, or a count
    r"|\b\d+ (?:projects?|links?|items?|entries)$"
)
_POSSESSOR = re.compile(
    r"^[\w ]+?['’]s (?=(?:\w+ )?(?:link|bookmark|home|web|page))|\w+さんの", re.I
)
_TYING_SUFFIX = re.compile(r"-(?:based|powered|like|oriented)$")
_SHARED_NOUN = re.compile(r"\b(\w+) (?:and|&|or|/) (\w+) (\w+)$")


def label_of(heading: str) -> str:
    """A heading without its number, its ornaments and its long asides."""
    text = _ORNAMENT.sub("", _ASIDE.sub("", _EMOJI_CODE.sub("", heading)).strip())
    return " ".join(_ORNAMENT.sub("", _NUMBERING.sub("", text)).split())


def subject_of(title: str) -> str:
    """What a list is about: "awesome-board-games" is about "board games"."""
    words = label_of(title if " " in title.strip() else re.sub("[-_]", " ", title)).split()
    return " ".join(dropwhile(lambda word: not runs_of(word), words))


@lru_cache(maxsize=4096)
def phrases_of(heading: str) -> tuple[str, ...]:
    """The phrases that say something, in their order."""
    text = _SHARED_NOUN.sub(_repeat_noun, _POSSESSOR.sub("", label_of(heading)))
    runs = (_trimmed(run) for run in runs_of(text))
    return tuple(dict.fromkeys(joined(run) for run in runs if _is_telling(run)))


@lru_cache(maxsize=4096)
def class_of(phrase: str) -> str | None:
    """What the members of a heading are: "italian restaurants" are restaurants.

    Only a plural names a class: "machine learning" does not list learnings.
    """
    *modifiers, noun = [word for run in runs_of(phrase) for word in run] or [""]
    if is_japanese(noun):
        is_class = len(noun) > 1
    else:
        is_class = noun.endswith("s") and not noun.endswith(("ss", "us", "is", "ics"))
    if not modifiers or not is_class or cues.is_cue("vague_class", noun):
        return None
    return noun if _is_telling((noun,)) else None


def _repeat_noun(match: re.Match[str]) -> str:
    """A heading "Classical and Folk Music" is not about "classical"."""
    first, second, noun = match.groups()
    return f"{first} {noun}, {second} {noun}" if is_adjective(first.lower()) else match[0]


def _trimmed(run: Run) -> Run:
    while run and cues.is_cue("generic_start", run[0]):
        run = run[1:]
    while run:
        if len(run) > 1 and cues.is_cue("generic_end", joined(run[-2:])):
            run = run[:-2]
        elif cues.is_cue("generic_end", run[-1]) and not _needs_its_noun(run):
            run = run[:-1]
        else:
            break
    if run:  # "plant-based recipes" is a phrase, but "Java-based tools" leaves only Java
        run = (*run[:-1], _TYING_SUFFIX.sub("", run[-1]))
    # A long run ends in its subject; what comes first only qualifies it.
    return run if len(run) <= MAX_WORDS else run[1 - MAX_WORDS :]


def _needs_its_noun(run: Run) -> bool:
    word = run[-2] if len(run) > 1 else ""
    return is_adjective(word) and not (_is_empty(word) or _TYING_SUFFIX.search(word))


def is_adjective(word: str) -> bool:
    endings = tuple(cues.written("adjective_endings"))
    return (
        len(word) > 4 and word.endswith(endings) and not cues.is_cue("nouns_like_adjectives", word)
    )


def _is_telling(run: Run) -> bool:
    phrase = joined(run)
    # A lone letter is the head of an index, unless it is a word (本) or a known name.
    is_letter = len(phrase) == 1 and not ("㐀" <= phrase <= "鿿" or phrase in "cr")
    return not (is_letter or len(phrase) > MAX_CHARACTERS or all(map(_is_empty, run)))


def _is_empty(word: str) -> bool:
    return any(cues.is_cue(name, word) for name in ("vague", "generic_start", "generic_end"))
