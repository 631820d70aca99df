"""The noun phrases of running text, in English and Japanese, with their words as written."""

from collections.abc import Iterator
from functools import lru_cache

from ingest.aspects import cues
from ingest.aspects.key_phrases.word_classes import WordClass, word_class
from ingest.aspects.words import Run, written_words
from ingest.values.text import is_japanese

_STOP, _MODIFIER, _NOUN = WordClass.STOP, WordClass.MODIFIER, WordClass.NOUN


def noun_phrases(text: str, language: str) -> Iterator[tuple[Run, bool]]:
    """Each with whether it follows a mark, so that its first capital may say nothing."""
    words = ["", *written_words(text, japanese=language == "ja"), ""]
    classes = map(_class_in_japanese if language == "ja" else _class_in_english, words)
    start = end = 0
    for place, kind in enumerate(classes):
        if kind is not _STOP and kind is not _NOUN and kind is not _MODIFIER:
            before, word, after = words[place - 1 : place + 2]
            kind = _class_in_place(kind, before, word, after, opens=not start)
        elif kind is _NOUN and language == "ja" and _is_counter(words[place - 1], words[place]):
            kind = _STOP
        if kind is not _STOP:
            start = start or place
            if kind is not _MODIFIER:
                end = place + 1
            if not words[place].endswith("'s"):
                continue
            words[place] = words[place][:-2]
        if start:
            if end > start:
                yield tuple(words[start:end]), not words[start - 1]
            start = 0


@lru_cache(maxsize=65536)
def _class_in_english(word: str) -> WordClass:
    if word in cues.written("acronyms"):
        return _NOUN
    if word in cues.written("names_in_capitals"):
        return WordClass.VERB
    kind = word_class(word.lower().removesuffix("'s"))
    has_inner_capital = word[1:] != word[1:].lower() and not (word.isupper() or "-" in word)
    return _NOUN if kind is not _STOP and has_inner_capital else kind


def _class_in_place(kind: WordClass, before: str, word: str, after: str, opens: bool) -> WordClass:
    """Of a word that may be a verb. `opens`: it would be the first of its phrase."""
    is_name = before.islower() and not word.islower()
    if is_name or before.lower() in cues.written("determiners"):
        return _NOUN
    if before.lower() in cues.written("before_verb") or after.lower() in cues.written("after_verb"):
        return _STOP
    has_object = (
        word.endswith("ing")
        and (not before or after[:1].isupper())
        and _class_in_english(after) is _NOUN
    )
    return _STOP if opens and (kind is WordClass.VERB or has_object) else _NOUN


def _is_counter(before: str, word: str) -> bool:
    """As 月 is in 6月下旬."""
    return before.isdecimal() and len(word) < 3 and is_japanese(word)


@lru_cache(maxsize=65536)
def _class_in_japanese(word: str) -> WordClass:
    if is_japanese(word) or word == "・":
        is_stop = word in cues.written("stop") or word in cues.written("prose_stop")
    else:
        is_stop = _class_in_english(word) is _STOP
    return _STOP if is_stop else _NOUN
