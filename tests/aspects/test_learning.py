"""Training a model and asking it, with no hub."""

import random

import pytest

from ingest.aspects.keywords import keyword_key
from ingest.aspects.learning import training
from ingest.aspects.learning.bags import Names, Words
from ingest.aspects.learning.examples import Example, Text
from ingest.aspects.learning.model import Model
from ingest.aspects.learning.training import train
from tests.support.topics import WORDS, body, brief, topic_of


def text_of(name):
    return Text("", brief(int(name[5:])) if name.startswith("brief") else body(int(name)))


def example(number, *keywords, struck=()):
    return Example(str(number), {keyword_key(word): word for word in keywords}, set(struck))


def verdict(model, name, text=None):
    return model.verdict(str(name), Words.of(text or text_of(str(name))))


def suggested(model, name, text=None):
    return [suggestion.keyword for suggestion in verdict(model, name, text).suggestions]


EXAMPLES = [example(n, topic_of(n)) for n in range(60)]
OTHERS = [str(n) for n in range(60, 100)]


@pytest.fixture(scope="module")
def model():
    return train(EXAMPLES, OTHERS, text_of)


def test_a_text_gets_the_keyword_of_those_like_it_and_no_other(model):
    found = {n: suggested(model, n) for n in range(60, 140)}
    assert all(keywords in ([], [topic_of(n)]) for n, keywords in found.items())
    assert sum(map(len, found.values())) >= 68


def test_the_evidence_has_the_confidence_and_words_of_the_text(model):
    (suggestion,) = verdict(model, 61).suggestions
    confidence, words = suggestion.evidence.split("; shares words with ")
    assert confidence == f"{min(suggestion.confidence, 0.99):.0%} confident"
    assert set(words.split(": ")[1].split(", ")) <= set(WORDS["Sailing"].split())


@pytest.mark.parametrize("were_seen", [True, False])
def test_texts_of_another_kind_get_nothing(were_seen):
    briefs = [f"brief{n}" for n in range(40)]
    model = train(EXAMPLES, OTHERS + briefs * were_seen, text_of)
    assert not any(suggested(model, name) for name in briefs)
    assert suggested(model, 61) == ["Sailing"]


@pytest.mark.parametrize("text", ["", "the and of", "12 345", "Ω" * 50_000])
def test_a_text_with_no_known_word_gets_nothing(model, text):
    assert suggested(model, "odd", Text("", text)) == []


def test_one_keyword_on_all_examples_goes_only_to_their_like():
    model = train(
        [example(n, "Baking") for n in range(0, 100, 4)], map(str, range(100, 180)), text_of
    )
    assert {topic_of(n) for n in range(100, 180) if suggested(model, n)} == {"Baking"}


def test_too_few_examples_or_no_shared_keyword_give_no_model():
    assert train(EXAMPLES[:19], OTHERS, text_of) is None
    assert train([example(n, f"only{n}") for n in range(30)], OTHERS, text_of) is None
    assert train(EXAMPLES, OTHERS, lambda _: Text("", "")) is None


def test_a_strike_takes_the_keyword_from_the_nearest_texts_alone(model):
    struck = train([*EXAMPLES, example(61, struck=["sailing"])], OTHERS, text_of)
    assert suggested(model, "twin", text_of("61")) == ["Sailing"]
    assert suggested(struck, "twin", text_of("61")) == []
    assert sum(suggested(struck, n) == ["Sailing"] for n in range(101, 141, 4)) >= 7


def test_a_name_that_has_not_meant_its_keyword_is_rejected():
    def mentioning(name):
        return Text("", f"{text_of(name).body} Then we went sailing.")

    found = verdict(train(EXAMPLES, OTHERS, mentioning), 64, mentioning("64"))
    assert ([s.keyword for s in found.suggestions], found.rejected) == (["Baking"], {"sailing"})


@pytest.mark.parametrize(
    ("keyword", "text", "count"),
    [
        ("githubactions", "GitHub Actions, or a github-action", 2),
        ("Node.js", "NodeJS and node.js, but no node", 2),
        ("C++", "C, C# and C++", 1),
        ("art", "a party at https://example.org/art", 0),
        ("分子動力学", "古典分子動力学法と分子", 1),
        ("サーバー", "ｻｰﾊﾞを建てる", 1),
    ],
)
def test_a_keyword_is_named_in_any_spelling(keyword, text, count):
    found = Names([keyword_key(keyword)]).mentions(Words.of(Text("", text))).of
    assert sum(mention.in_body for mention in found.values()) == count


@pytest.mark.parametrize("most", [40, 1000])
def test_the_order_of_examples_leaves_no_trace_in_the_file(tmp_path, monkeypatch, most):
    monkeypatch.setattr(training, "_MOST_EXAMPLES", most)
    for seed in range(2):
        shuffled = (random.Random(seed).sample(items, len(items)) for items in (EXAMPLES, OTHERS))
        (model := train(*shuffled, text_of)).save(tmp_path / str(seed))
    assert (tmp_path / "0").read_bytes() == (tmp_path / "1").read_bytes()
    assert len(model.examples) == min(most, len(EXAMPLES))
    assert verdict(Model.load(tmp_path / "0"), 61) == verdict(model, 61)
