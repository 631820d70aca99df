"""Aspects in a real hub: records, changes, the command and the saved queries."""

import random

import pytest

from hub.catalog.records.aspects.linked import LinkedAspects
from tests.aspects.lists import markdown, url

BURGER = url("burger")
PAGE = "<title>Burger Barn</title><h1>Burger Barn</h1><h2>Visit</h2><p>Our restaurant is open."
FILES = {
    f"{url('ann')}a.md": markdown("Links", {"Fast Food": "burger taco", "Maps": "atlas"}),
    f"{url('bo')}b.md": markdown("Links", {"Fast Food Restaurants": "burger pizza taco"}),
    f"{url('cy')}c.md": f"""# Links
## Shareholders
- [The Burger Co.](http://www.burger.example/index.html?utm_source=cy#shares) - Pays a dividend.
- [Bank]({url("bank")}) - Lends to farmers.
""",
    f"{url('di')}d.md": markdown("Links", {"Fast food": "kebab falafel", "Restaurant": "inn"}),
    BURGER: PAGE,
}
FILES[f"{url('mirror')}b.md"] = FILES[f"{url('bo')}b.md"]


@pytest.fixture(scope="module")
def town(new_hub):
    hub = new_hub()
    hub.ingest(FILES)
    return hub


def test_a_page_that_was_never_fetched_is_titled_from_its_links(town):
    record = town.record(url("bank"))
    assert (record["title"], record["summary"]) == (["Bank"], ["Lends to farmers."])


def test_a_fetched_page_has_its_aspects_on_its_own_record_however_it_was_spelled(town):
    record = town.record(BURGER)
    assert record["title"] == ["Burger Barn"]
    linked = f'SELECT ?aspect {{ <{BURGER}> mh:aspect ?aspect . ?aspect mh:basis "linked" }}'
    assert len(town.column(linked)) == 2


def test_singular_and_plural_are_one_concept(town):
    concepts = 'SELECT ?label { [] skos:prefLabel ?label FILTER CONTAINS(?label, "restaurant") }'
    assert town.column(concepts) == ["fast food restaurants", "restaurant"]
    assert {
        row["doc"] for row in town.saved("documents", aspect="Restaurants", basis="linked")
    } == {url(name) for name in ("burger", "pizza", "taco", "inn")}


def test_page_aspects(town):
    rows = town.saved("page-aspects", doc="www.burger.example")
    assert [(r["rank"], r["independentCollections"], r["headings"]) for r in rows] == [
        ("1", "2", "Fast Food"),
        ("1", "2", "Fast Food Restaurants"),
        ("1", "2", "Fast Food Restaurants"),
        ("2", "1", "Shareholders"),
    ]
    assert rows[0]["keywords"] == "fast food; fast food restaurants; restaurants"


def test_pages_rank_under_a_keyword_by_agreement_and_then_by_quality(hub):
    hub.ingest(
        {
            f"{url('a')}a.md": markdown("Links", {"Cafes": "agreed lone", "Cars": "c1 c2 c3"}),
            f"{url('b')}b.md": markdown("Links", {"Cafes": "agreed b1 b2 b3 b4 b5"}),
            f"{url('c')}c.md": markdown("Links", {"Cafes": "alone odd"}),
            f"{url('d')}d.md": markdown("Links", {"Vans": "c1 c2 c3"}),
        }
    )
    rows = hub.saved("seen-as", aspect="cafe")
    assert [(row["title"], row["collections"], row["quality"]) for row in rows] == [
        ("Agreed", "2", "48"),
        ("Lone", "1", "80"),
        *((f"B{number}", "1", "17") for number in range(1, 6)),
        ("Alone", "1", "0"),
        ("Odd", "1", "0"),
    ]


def test_pages_seen_alike(town):
    rows = town.saved("seen-alike", doc=BURGER)
    assert [row["title"] for row in rows[:2]] == ["Taco", "Pizza"]
    assert not {BURGER, url("atlas")} & {row["doc"] for row in rows}


def test_what_a_page_does_not_say_itself(town):
    expected = ["fast food", "fast food restaurants", "shareholders"]
    assert [row["keyword"] for row in town.saved("unsaid-aspects", doc=BURGER)] == expected
    assert [row["keyword"] for row in town.saved("unsaid-aspects")] == expected


def test_a_page_says_a_keyword_in_whole_words_of_either_number(hub):
    headings = ["Art", "C++", "Bakeries", "Node.js", "温泉", "旅館"]
    hub.ingest(
        {
            f"{url('a')}a.md": markdown("Links", dict.fromkeys(headings, "burger taco")),
            BURGER: "<h1>Start</h1><p>A bakery, run on C++ and Node.js. 近くに温泉があります。",
        }
    )
    assert {row["keyword"] for row in hub.saved("unsaid-aspects")} == {"art", "旅館"}


def test_the_aspects_that_narrow_a_result(town):
    rows = town.saved("narrowing-aspects", aspect="fast food", basis="linked")
    assert [tuple(row.values()) for row in rows] == [
        ("fast food restaurants", "2", "4"),
        ("restaurant", "2", "4"),
        ("shareholders", "1", "4"),
    ]


def test_the_command_for_a_person(town):
    assert town.command("aspects", "burger.example").stdout.splitlines() == [
        "Burger Barn",
        BURGER,
        "",
        "1. Fast Food (2 collections and 1 copy)",
        "   keywords: fast food, fast food restaurants, restaurants",
        "   - Fast Food  https://ann.example/a.md",
        "   - Fast Food Restaurants  https://bo.example/b.md",
        "   - Fast Food Restaurants  https://mirror.example/b.md",
        "",
        "2. Shareholders (1 collection)",
        "   keywords: shareholders",
        "   - Shareholders  https://cy.example/c.md",
    ]


def test_the_command_for_a_program(town):
    pages = {page["target"]: page for page in town.json_lines("aspects", "--format", "json")}
    assert len(pages) == 8
    assert town.json_lines("aspects", BURGER, "--format", "json") == [pages[BURGER]]
    first = pages[BURGER]["aspects"][0]
    assert (first["rank"], first["keywords"][0], len(first["sources"])) == (1, "fast food", 3)
    assert f"{url('bank')}\t1\tShareholders\t1\tshareholders" in town.command("aspects").stdout


def test_the_command_tells_an_unknown_page_from_one_without_aspects(town):
    assert "none of its collections" in town.command("aspects", url("nobody"), status=1).stderr
    assert "No other site" in town.command("aspects", f"{url('ann')}a.md").stdout


@pytest.mark.parametrize("seed", range(3))
def test_adding_changing_and_removing_give_what_building_afresh_does(town, hub, seed):
    chance = random.Random(seed)
    passing = {f"{url('gone')}g.md": markdown("Links", {"Takeaways": "burger taco gone1"})}
    earlier = {f"{url('ann')}a.md": markdown("Links", {"Cars": "taco van", "Banks": "burger"})}
    hub.ingest(earlier)
    for at, text in chance.sample(sorted((FILES | passing).items()), len(FILES) + 1):
        hub.ingest({at: text})
    hub.remove(*passing)
    assert hub.quads() == town.quads()


def test_a_restored_dump_has_the_same_aspects(town, hub, tmp_path):
    (dump := tmp_path / "dump.nq").write_text(town.command("dump").stdout)
    hub.command("restore", dump)
    assert hub.quads() == town.quads()


def test_only_the_targets_of_a_changed_collection_are_clustered_again(hub, monkeypatch):
    hub.ingest(FILES)
    clustered, of = [], LinkedAspects.__call__

    def watched(self, document, given):
        clustered.extend([document.iri.value] * bool(document.targets))
        return of(self, document, given)

    monkeypatch.setattr(LinkedAspects, "__call__", watched)
    hub.ingest({f"{url('ed')}e.md": markdown("Links", {"Takeaways": "taco chips"})})
    assert sorted(clustered) == [url("chips"), url("taco")]
    clustered.clear()
    hub.remove(f"{url('ed')}e.md")
    assert clustered == [url("taco")]


@pytest.mark.parametrize("mark", ["#/", "#!", "#!/"])
def test_the_routes_of_an_app_are_documents_and_its_anchors_are_not(hub, mark):
    app = url("app")
    charts, recipes = f"{app}{mark}charts", f"{app}{mark}recipes"
    listed = f"""# Links
## Finance
- [Charts]({charts})
- [Charts]({charts}/#help)
## Cooking
- [Recipes]({recipes})
## Toys
- [App]({app}{mark})
- [App]({app}#install)
- [App]({app}#/3/1)
"""
    hub.ingest({f"{url('ann')}a.md": listed, app: "<title>App</title><p>It is loading."})
    assert hub.titles() == ["App", "Charts", "Links", "Recipes"]
    for page, label in ((charts, "Finance"), (recipes, "Cooking"), (app + mark, "Toys")):
        (seen,) = hub.json_lines("aspects", page.removeprefix("https://"), "--format", "json")
        assert [aspect["label"] for aspect in seen["aspects"]] == [label]
