"""A text's key phrases."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.aspects.key_phrases.passages import Part, Text
from ingest.aspects.key_phrases.ranking import MAX_PHRASES, key_phrases

BREAD = """The sourdough starter is the heart of this loaf. We feed the sourdough starter with rye
flour in the evening, and it is ready by the morning. A loaf of rye flour is dense, so the oven
must be hot."""


def phrases(text, *parts, title="", **more):
    return [each.text for each in key_phrases(Text(title, [Part("", text), *parts], **more))]


def test_phrases_are_whole_and_the_title_counts_most():
    found = phrases(BREAD, title="Baking with rye flour")
    assert found[:2] == ["rye flour", "sourdough starter"]
    assert not {"rye", "flour", "sourdough", "starter", "ready", "morning", "feed"} & set(found)


def test_the_evidence_says_where_and_how_often():
    found = dict(key_phrases(Text("On rye flour", [Part("", BREAD), Part("The oven", "", 1)])))
    assert found["rye flour"] == "3 times, and in the title"
    assert found["sourdough starter"] == "twice in the text"
    assert found["oven"] == "twice, and in a heading"


@pytest.mark.parametrize("name", ["Node.js", "C++", "C#", ".NET", "R", "Go", "iPhone", "COVID-19"])
def test_a_name_stays_as_it_is_written(name):
    assert phrases(f"This is about {name} and what we did with {name} in the year.") == [name]


def test_spellings_count_as_one_and_a_sentence_gives_no_capital():
    text = "Tide tables are free. With a tide-table you can sail, so we print the tide tables."
    assert key_phrases(Text("", [Part("", text)]))[0] == ("tide tables", "3 times in the text")


def test_a_title_that_the_text_repeats_counts_once():
    title = "Baking with rye flour"
    found = dict(key_phrases(Text(title, [Part("", f"{title}\n\n{BREAD}")])))
    assert found["rye flour"] == "3 times, and in the title"


def test_a_topic_comes_before_the_things_that_a_text_counts():
    text = "The vendors know of procurement. We told the vendors all about procurement."
    assert phrases(text) == ["procurement", "vendors"]


def test_a_title_gives_no_capital_to_ordinary_words():
    found = phrases("This is what we saw.", title="The Fishing Boats of Oslo")
    assert set(found) == {"fishing boats", "Oslo"}


def test_japanese_compounds_are_whole():
    text = """分子動力学法は原子の運動を追う。今回は分子動力学法をC++で書いた。
6月下旬にはC++の計算が終わり、6月下旬のうちに公開した。"""
    found = phrases(text, title="分子動力学法の基礎")
    assert set(found[:2]) == {"分子動力学法", "C++"}
    assert not {"分子", "動力学", "今回", "月下旬", "公開"} & set(found)


def test_a_dot_joins_the_parts_of_a_name_and_parts_a_list():
    assert phrases("放射能を研究した。", title="マリー・キュリーの生涯")[0] == "マリー・キュリー"
    assert {"ピアノ", "バイオリン"} <= set(
        phrases("教室を開いた。", title="ピアノ・バイオリンの教室")
    )


@pytest.mark.parametrize(
    "noise",
    [
        "zorblax = Zorblax(quux);\nif (zorblax) {\n  zorblax.run();\n}",
        "$ zorblax --force\n$ zorblax --help",
        "It is at https://zorblax.example/zorblax and in /opt/zorblax/bin, or zorblax@a.example.",
        "We then call zorblax() with zorblax_size, as it says in zorblax.py and in zorblax.py.",
        "> The Zorblax is what they said.\n> The Zorblax it is.",
        "This text is by the Zorblax and for the Zorblax. All rights reserved.",
        "Zorblax Institute\nZorblax Street",
        "We asked Dr. Zorblax about it, and Zorblax agreed with us.",
        "We asked Maria Zorblax about it, and Zorblax agreed with us.",
    ],
)
def test_code_notices_and_people_give_none(noise):
    found = phrases(f"{noise}\n\n{BREAD}")
    assert "sourdough starter" in found
    assert "zorblax" not in " ".join(found).lower()


def test_references_give_none_but_what_follows_them_does():
    cited = Part("", "On the Zorblax and the uses of the Zorblax.", 2)
    found = phrases(BREAD, Part("7. References", "", 1), cited, Part("Spelt", "It is spelt.", 1))
    assert "Zorblax" not in found
    assert "spelt" in [each.lower() for each in found]


def test_an_author_is_no_subject_but_one_whom_the_title_names_is():
    text = "This is what Okonkwo found in the letters of Charles Darwin, as Okonkwo tells it."
    found = phrases(text, title="Okonkwo on Charles Darwin", people=["Ada Okonkwo"])
    assert "Charles Darwin" in found
    assert "Okonkwo" not in found


def test_the_name_of_a_list_is_no_part_of_a_subject():
    found = phrases(BREAD, title="Re: [bakers-talk] Spelt", is_message=True)
    assert "Spelt" in found
    assert "bakers-talk" not in found


@pytest.mark.parametrize(
    "text",
    [
        "Der Sauerteig ist das Herz dieses Brotes. Wir füttern den Sauerteig mit Roggenmehl.",
        "Le levain est le cœur de ce pain. Nous nourrissons le levain avec de la farine de seigle.",
        "Het desem is het hart van dit brood, of het nu van rogge of van tarwe is gebakken.",
        "酸面团是这种面包的核心。我们用黑麦面粉喂养酸面团。",
        "Закваска — сердце этого хлеба. Мы кормим закваску ржаной мукой.",
        "Thanks, that is what I thought. See you on Monday!",
        "",
    ],
)
def test_other_languages_and_small_talk_give_none(text):
    assert phrases(text) == []


PIECES = [*BREAD.split(), *"・。$`<>{}'-\n\t", "'s", "\n\n", "分子", "の", "マリー", "C++", "6"]


@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=60), st.sampled_from(["", " "])
)
def test_any_text_gives_a_few_phrases_of_one_line(pieces, gap):
    found = phrases(gap.join(pieces), title=gap.join(pieces[:5]))
    assert len(set(found)) == len(found) <= MAX_PHRASES
    assert all(each and each == " ".join(each.split()) for each in found)
