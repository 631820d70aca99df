"""The people in a document. Those who write it, receive it or are only named are no subjects."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from ingest.aspects import cues
from ingest.aspects.key_phrases.passages import Place
from ingest.aspects.key_phrases.terms import Term
from ingest.aspects.words import is_personal_name
from ingest.values.cues import Cue, Cued
from ingest.values.text import is_japanese, letters

_WORD = re.compile(r"\w+")


class People:
    def __init__(self, known: Sequence[str], passages: Mapping[Place, str]) -> None:
        self._known = set(map(letters, known))
        self._text = passages[Place.OPENING] + passages[Place.BODY]
        # The words of an organisation's name may well be subjects.
        names = (name for name in known if not Cued(name).has(Cue.ORGANISATION, Cue.OFFICE))
        self._words = {word for name in names for word in _WORD.findall(name.lower())}

    def include(self, term: Term) -> bool:
        """Somebody else whom the title names is a subject, and is not included."""
        text = term.text
        if letters(text) in self._known or self._words.issuperset(_WORD.findall(text.lower())):
            return True
        if Place.TITLE in term.places:
            return False
        if is_japanese(text):
            return is_personal_name(text) or self._is_addressed(text)
        return term.is_name and (self._looks_personal(term) or self._is_addressed(text))

    def _looks_personal(self, term: Term) -> bool:
        words = term.words
        if len(words) > 3 or not all(word[0].isupper() for word in words):
            return False
        if Cued(words[0]).equals(Cue.GIVEN_NAME) or Cued(words[-1]).equals(Cue.SURNAME):
            return True
        before = self._text.partition(f" {term.text}")[0][-20:].rpartition(" ")[2]
        return before.istitle() and before.isalpha() and Cued(before).equals(Cue.GIVEN_NAME)

    def _is_addressed(self, name: str) -> bool:
        return any(f"{before}{name}{after}" in self._text for before, after in _forms_of_address())


@cache
def _forms_of_address() -> list[tuple[str, str]]:
    before = [
        word.capitalize() + gap for word in cues.written("before_name") for gap in (" ", ". ")
    ]
    return [(word, "") for word in before] + [("", word) for word in cues.written("after_name")]
