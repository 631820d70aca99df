"""Five Japanese link pages, written for the project, whose aspects are known."""

from pathlib import Path

import pytest

from tests.aspects.lists import aspects_in, links_of, sources, url, words

PAGES = sorted(Path(__file__).with_name("japanese").iterdir())
KNOWN = {
    "marumaru-burger": {"ファストフード": "gourmet lunch", "優良企業": "jobs stocks"},
    "tsukimido": {"和菓子": "gourmet lunch", "歴史的建造物": "travel"},
    "kawasemi": {"温泉": "lunch travel"},
    "kita-seiko": {"優良企業": "jobs stocks"},
    "keizai": {"経済ニュース": "stocks"},
}


@pytest.fixture(scope="module", params=["utf-8", "cp932", "euc_jp", "iso2022_jp"])
def aspects(request):
    def read(path):
        return links_of(path.read_text("utf-8").encode(request.param), path.name, url(path.stem))

    return aspects_in({url(path.stem): read(path) for path in PAGES})


@pytest.mark.parametrize("target", KNOWN)
def test_known_aspects(aspects, target):
    found = {tuple(sources(aspect)): words(aspect) for aspect in aspects[f"{target}.example"]}
    known = {tuple(map(url, pages.split())): word for word, pages in KNOWN[target].items()}
    assert found.keys() == known.keys()
    assert all(known[pages] in found[pages][:3] for pages in known), found


def test_keywords_are_whole_compounds_and_no_boilerplate(aspects):
    keywords = {word for found in aspects.values() for aspect in found for word in words(aspect)}
    assert {"公務員試験", "就職活動", "日帰り温泉", "温泉旅館", "食べ歩き"} <= keywords
    assert not any(
        junk in word for word in keywords for junk in ("リンク", "関連", "おすすめ", "他")
    )


def test_navigation_and_links_in_descriptions_have_no_aspect(aspects):
    assert not {"daigaku.example", "yutai.example"} & aspects.keys()
