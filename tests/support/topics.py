"""Seeded notes on a few topics. No note names its topic, so only its other words can tell."""

import random

WORDS = {
    "Baking": "flour yeast oven dough crust butter knead loaf sourdough starter rye crumb",
    "Sailing": "mast keel rudder harbour anchor jib tack mooring hull tide spinnaker buoy",
    "Gardening": "compost seedling trowel mulch prune soil weed bulb hedge greenhouse rake loam",
    "天文": "望遠鏡 星雲 惑星 彗星 銀河 観測 レンズ 日食 軌道 恒星 流星 クレーター",
}
TOPICS = list(WORDS)
_EVERYDAY = "morning weekend friend weather plan notebook neighbour rain evening holiday"
_LEGAL = "plaintiff tort statute appeal verdict counsel motion docket remedy tribunal writ oath"


def topic_of(number):
    return TOPICS[number % len(TOPICS)]


def body(number, words=None):
    chance = random.Random(number)
    drawn = chance.choices((words or WORDS[topic_of(number)]).split(), k=20)
    drawn += chance.choices(_EVERYDAY.split(), k=8)
    chance.shuffle(drawn)
    return " and ".join(drawn) + "."


def brief(number):
    """A text of another kind, with a few words of the notes'."""
    return f"{body(number, _LEGAL)} The flour was in the oven."


def note(number, *tags, text=None):
    return f"---\ntitle: Note {number}\ntags: {list(tags)}\n---\n\n{text or body(number)}\n"


def tagged(numbers):
    return {f"{n}.md": note(n, topic_of(n)) for n in numbers}


def untagged(numbers):
    return {f"{n}.md": note(n) for n in numbers}
