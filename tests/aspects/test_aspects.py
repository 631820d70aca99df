from hypothesis import given, settings
from hypothesis import strategies as st

from tests.aspects.lists import aspects_in, markdown, sources, url, words


def burger(*lists, urls=None):
    """The aspects of burger.example. A list is {heading: names}, on a site of its own."""
    urls = urls or [url(f"list{number}") for number in range(len(lists))]
    texts = {at: markdown("Links", sections) for at, sections in zip(urls, lists, strict=True)}
    return aspects_in(texts)["burger.example"]


def names(prefix, count):
    return " ".join(f"{prefix}{number}" for number in range(count))


def test_different_roles_are_different_aspects_ranked_by_their_collections():
    food, company = burger(
        {"Leading Companies": "burger steel bank"},
        {"Fast Food": "burger taco noodle"},
        {"Fast Food Restaurants": "pizza burger"},
        {"🍔 Cheap fast food": "kebab burger"},
        {"Large Companies": "oil burger"},
    )
    assert (food.label, food.agreement, company.agreement) == ("Fast Food", 3, 2)
    assert words(food)[0] == "fast food"
    assert "restaurants" in words(food)
    assert sources(company) == [url("list0"), url("list4")]


def test_headings_with_one_meaning_are_one_aspect():
    aspects = burger({"Films": "burger a1"}, {"Movies": "burger b1"}, {"Taxes": "burger c1"})
    assert [aspect.agreement for aspect in aspects] == [2, 1]


def test_sections_with_the_same_members_are_one_aspect_in_any_language():
    (aspect,) = burger(
        {"Fast Food": "burger taco pizza kebab"}, {"外食": "kebab pizza burger taco"}
    )
    assert set(words(aspect)) == {"fast food", "外食"}


def test_a_list_may_file_a_page_twice():
    aspects = burger({"Fast Food": "burger taco", "Shareholders": "burger bank"})
    assert [aspect.label for aspect in aspects] == ["Fast Food", "Shareholders"]


def test_nearer_headings_weigh_more_and_empty_ones_are_passed_over():
    text = f"# Awesome Travel\n## Dining\n### Snacks\n#### Other\n- [Burger]({url('burger')})\n"
    (aspect,) = aspects_in({url("list"): text + f"- [Taco]({url('taco')})"})["burger.example"]
    assert aspect.label == "Snacks"
    assert [(word.text, word.weight) for word in aspect.keywords] == [
        ("snacks", 1),
        ("dining", 0.5),
        ("travel", 0.2),
    ]


def test_an_adjective_is_labelled_with_its_noun():
    text = f"# Links\n## Restaurants\n### Italian\n- [B]({url('burger')})\n- [P]({url('pizza')})"
    assert aspects_in({url("list"): text})["burger.example"][0].label == "Restaurants: Italian"


def test_headings_that_say_nothing_give_no_aspect():
    assert burger({"Miscellaneous": "burger taco"}) == []


def test_copies_count_once_and_are_all_named():
    original = {"Fast Food": f"burger {names('food', 5)}", "Cars": names("car", 20)}
    edited = {"Cars": names("car", 17) + " van", "Fast Food": f"{names('food', 5)} burger"}
    company, food = burger(
        original, original, edited, {"Shareholders": "burger oil"}, {"Shareholders": "burger bank"}
    )
    assert (company.agreement, food.agreement, len(sources(food))) == (2, 1, 3)
    assert food.keywords[0].agreement == 1


def test_copies_of_long_lists_are_told_from_samples():
    original = {"Fast Food": "burger taco", "Cars": names("car", 600)}
    grown = original | {"Ships": names("ship", 900)}
    assert burger(original, grown)[0].agreement == 1


def test_a_copied_section_counts_once_even_under_a_new_heading():
    section = f"burger {names('food', 10)}"
    one = {"Fast Food": section, "Cars": names("car", 40)}
    other = {"Fast Food Chains": section, "Ships": names("ship", 40)}
    assert burger(one, other)[0].agreement == 1


def test_lists_that_only_choose_alike_are_independent():
    one = {"Fast Food": "burger taco pizza", "Cars": names("car", 20)}
    other = {
        "Fast Food": "burger taco pizza",
        "Vehicles": " ".join(f"car{n}" for n in range(19, 5, -1)),
    }
    assert burger(one, other)[0].agreement == 2


def test_a_list_whose_choices_others_share_weighs_more():
    aspects = burger(
        {"Advertisers": "burger", "Pets": names("odd", 6)},
        {"Fast Food": "burger", "Cars": names("car", 6)},
        {"Miscellaneous": f"burger {names('car', 6)}"},
    )
    assert [(a.label, a.weight) for a in aspects] == [("Fast Food", 1.5), ("Advertisers", 1)]


def test_further_lists_of_one_site_weigh_less():
    lists = [{"Fast Food": f"burger other{number}"} for number in range(3)]
    (aspect,) = burger(*lists, urls=[f"{url('one')}{number}" for number in range(3)])
    assert aspect.weight == round(1 + 1 / 2 + 1 / 3, 3)


def test_more_headings_than_are_compared_in_pairs_still_join_their_aspect():
    places = [f"{a}{b}{c}ton" for a in "bdfgk" for b in "aeio" for c in "lmnr"]
    lists = [{f"Fast Food in {place}": f"burger {place}"} for place in places]
    lists += [{"Zoning Law": "burger court"}]
    assert [aspect.agreement for aspect in burger(*lists)] == [80, 1]


LISTS = st.dictionaries(
    st.sampled_from(["Fast Food", "fast foods", "Restaurants", "Banks", "外食", "Other"]),
    st.lists(st.sampled_from(["taco", "pizza", "oil"]), unique=True).map(
        lambda others: " ".join(["burger", "chips", *others])
    ),
    min_size=1,
)


def summary(aspects):
    return [(a.label, a.keywords, a.agreement, a.weight, sources(a)) for a in aspects]


@settings(max_examples=25)
@given(
    st.lists(LISTS, min_size=2, max_size=5).flatmap(lambda x: st.permutations(list(enumerate(x))))
)
def test_the_order_of_collections_changes_nothing(numbered):
    def seen(pairs):
        return summary(burger(*(x for _, x in pairs), urls=[url(f"list{n}") for n, _ in pairs]))

    assert seen(numbered) == seen(sorted(numbered, key=lambda pair: pair[0]))
