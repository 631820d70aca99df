"""Heads and headings that say nothing of the entries under them."""

import pytest

from tests.aspects.lists import a, filed, link_page, links_of, url

TOPICS = {"Owls": ("barn", "tawny", "snowy"), "Ducks": ("teal", "eider", "smew")}
FILED = {name: [topic] for topic, names in TOPICS.items() for name in names}


def items(*names):
    return "".join(f"- [{name}]({url(name)}) - Lives in the woods.\n" for name in names)


def topics(heading="### {}"):
    return "".join(f"\n{heading.format(t)}\n\n{items(*names)}" for t, names in TOPICS.items())


def column(head, names):
    return f"\n| {head} |\n|---|\n" + "".join(f"| [{name}]({url(name)}) |\n" for name in names)


def filed_in(text):
    return filed(links_of(f"# Awesome Birds\n\n{text}", "list.md"))


@pytest.mark.parametrize("heads", [("Website",) * 2, ("Company", "Blog name"), ("配布元",) * 2])
def test_the_head_of_a_sole_column_is_its_name(heads):
    tables = (f"\n## {t}\n{column(h, TOPICS[t])}" for t, h in zip(TOPICS, heads, strict=True))
    assert filed_in("".join(tables)) == FILED


def test_heads_that_divide_a_section_are_topics():
    assert filed_in("".join(column(*topic) for topic in TOPICS.items())) == FILED


def test_a_long_head_is_the_title_of_its_table():
    found = filed_in(f"## Owls\n{column('Owls of the far north', TOPICS['Owls'])}")
    assert found["barn"] == ["Owls of the far north", "Owls"]


def test_a_row_of_one_things_addresses_has_no_topics():
    rows = "".join(f"<tr><td>{a(name)}<td>{a(name + '2')}" for name in TOPICS["Owls"])
    links = link_page(f"<h2>Owls</h2><table><tr><th>Website<th>Mirror host{rows}</table>")
    assert {tuple(chain) for chain in filed(links).values()} == {("Owls",)}


@pytest.mark.parametrize("heading", ["### {}", "**{}**"])
@pytest.mark.parametrize(
    "preface",
    [
        f"## Special thanks\n\n{items('bank', 'host', 'friend')}",
        "## How to contribute\n",
        "## Many thanks to these people\n",
        "## What can you do?\n",
        "## Hall of fame\n\nWe are grateful to all who wrote in.\n",
        "## ご協力のお願い\n",
    ],
)
def test_topics_are_no_part_of_the_preface_above_them(preface, heading):
    assert filed_in(preface + topics(heading)) == FILED


def test_a_preface_beside_the_topics_classifies_nothing():
    links = items("one", "two", "three")
    assert filed_in(f"## How to contribute\n\n{links}{topics('## {}')}") == FILED
    assert filed_in(f"## How you can help\n\n{links}{topics('## {}')}")["one"] == []


@pytest.mark.parametrize("subject", ["Night birds", "How to spot birds"])
def test_a_subject_over_all_the_topics_stays(subject):
    found = filed_in(f"## {subject}\n\nThey are seen at dusk.\n{topics()}")
    assert found["barn"] == ["Owls", subject]


def test_the_ranks_of_sponsors_are_no_topics():
    sponsors = f"## Sponsors\n\n### Gold\n\n{items('bank')}\n### Silver\n\n{items('host')}"
    assert filed_in(sponsors + topics("## {}")) == FILED
