"""Ranked search in English and Japanese."""

import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hub.errors import BadRequest, HubError
from hub.store.generations import lease
from tests.support.hubs import BASE, LIBRARY


def names(results):
    return [document["doc"].rpartition("/")[2] for document in results["documents"]]


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("PERIWINKLE", ["tide-pools.md"]),
        ("ｋｉｔｔｉｗａｋｅｓ burrow", ["seabird-count.txt"]),
        ("kittiwakes anemones", []),
        ('"hermit crabs"', ["tide-pools.md"]),
        ("“crabs hermit”", []),
        ("periwinkles -anemones", []),
        ("椿", ["toudai.html"]),
        ("稚魚", ["moba.txt"]),
        ("魚稚", []),
        ("ｺｳｲｶ　ﾒﾊﾞﾙ", ["moba.txt"]),
        ("okafor diodes", ["lighthouse-lamps.html"]),
        ("?!", []),
    ],
)
def test_what_words_find(examples, words, found):
    assert names(examples.search(words)) == found


@given(st.text() | st.text('"-“「 a海:*()\\+#', max_size=8))
def test_anything_typed_is_a_valid_search_with_a_valid_query(examples, words):
    results = examples.search(words, facets="year")
    assert len(examples.select(results["sparql"])) == results["total"]


def test_the_fields_weigh_in_order(hub):
    page = "# {}\n\n## {}\n\nWe walked along the shore and saw some {} there.\n"
    others = "".join(f"- [Site {n}](https://site{n}.example/)\n" for n in range(8))
    links = f"# Links\n## Kelp\n- [A farm]({BASE}keyword)\n## Birds\n{others}"
    hub.ingest(
        {
            "text.md": page.format("A walk", "Morning", "kelp"),
            "summary.ttl": '<summary> dc:title "A dive" ; dc:description "Among kelp" .',
            "https://lists.example/a.md": links,
            "heading.md": page.format("A swim", "Kelp", "fish"),
            "title.md": page.format("Kelp", "Evening", "seals"),
        }
    )
    assert names(hub.search("kelp", site="example.org")) == [
        "title.md",
        "heading.md",
        "keyword",
        "summary",
        "text.md",
    ]


def test_signs_that_make_a_name_are_kept(hub):
    hub.ingest({"a.ttl": '<c> dc:title "C" . <cpp> dc:title "C++" . <cs> dc:title "C# 9" .'})
    assert [names(hub.search(words)) for words in ("c", "c++", "c#")] == [["c"], ["cpp"], ["cs"]]


@pytest.mark.parametrize(
    ("words", "section", "marked"),
    [
        ("burrow calm", "1. Introduction", "calm"),
        ("eel", "2.2. Puffins", "eels"),
        ("アサリ", "貝の見つけ方", "アサリ"),
    ],
)
def test_a_snippet_names_its_section_and_marks_the_words(examples, words, section, marked):
    (snippet,) = (document["snippet"] for document in examples.search(words)["documents"])
    assert snippet["section"] == section
    assert [snippet["text"][start:end] for start, end in snippet["marks"]] == [marked]


def test_quotes_and_signatures_are_not_a_messages_own_words(hub):
    message = "From: Bo Ito <bo@example.org>\nSubject: Lunch\n\n"
    message += "> Oysters?\nMussels.\n\n-- \nBo Ito\nHarbourmaster\n"
    hub.ingest({"a.eml": message})
    assert [hub.search(word)["total"] for word in ("mussels", "oysters", "harbourmaster")] == [
        1,
        0,
        0,
    ]


def test_an_empty_result_says_which_filter_to_drop(examples):
    results = examples.search("puffins", creator="Ann Lee", to=2000)
    assert results["without"] == {"words": 0, "creator": 0, "date": 1}


@pytest.mark.parametrize(
    "pattern",
    [
        "?doc mh:search 'hermit crabs' . ?doc mh:year 2024",
        '?doc mh:year 2024 . ?doc <urn:metahub:ns#search> "hermit\\tcrabs"',
        '(?doc ?score) mh:search """"hermit crabs" """ ; mh:year 2024 FILTER (?score > 0)',
        "{ ?doc mh:search 'hermit' } UNION { ?doc mh:search 'no such words' ; }",
    ],
)
def test_text_search_joins_with_other_patterns(examples, pattern):
    assert examples.column(f"SELECT ?doc {{ {pattern} }}") == [f"{LIBRARY}reports/tide-pools.md"]


@pytest.mark.parametrize(
    "pattern",
    [
        "?doc mh:search ?words",
        "?doc mh:year ?year ; mh:search 'a'",
        "<urn:a> mh:search 'a'",
        "?doc mh:search 'a', 'b'",
    ],
)
def test_text_search_in_another_form_is_refused_and_not_left_empty(examples, pattern):
    with pytest.raises(BadRequest, match="begin a statement with"):
        examples.select(f"SELECT * {{ {pattern} }}")


def test_the_index_can_be_rebuilt_from_the_store(hub, examples):
    shutil.copytree(examples.path, hub.path)
    with lease(hub.folder) as generation:
        shutil.rmtree(generation.path / "index")
    with pytest.raises(HubError, match="metahub reindex"):
        hub.search()
    hub.command("reindex")
    assert hub.search("tide", sort="date") == examples.search("tide", sort="date")
