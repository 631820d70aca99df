"""A seed is a seed, even if a link gets to its URL first."""

import threading

import pytest

from tests.harvest.sites import Reply, page, redirect


@pytest.fixture
def late_seed(serve, crawl):
    """Harvests a seed that redirects to /end only after another seed's link has led there."""

    def harvest(answer):
        reached = threading.Event()
        site = serve({"/": page("Kite club", "end"), "/end": lambda _: reached.set() or answer})
        slow = serve({"/": lambda _: reached.wait(30) and redirect(f"{site.url}/end", 302)})
        seed = f"http://localhost:{slow.server_port}/"  # a host gets one request at a time
        return site, seed, crawl(site, "/", seed, guess=False)

    return harvest


@pytest.mark.parametrize("status", [404, 403, 501])
def test_it_fails_with_the_page_that_it_leads_to(late_seed, status):
    _, seed, found = late_seed(Reply(status=status))
    assert list(found.tally.failed_seeds) == [seed]
    assert str(status) in found.tally.failed_seeds[seed]
    assert sum(found.tally.skipped.values()) == 1


def test_that_page_is_asked_for_and_counted_once(late_seed):
    site, _, found = late_seed(page("The end"))
    assert not found.tally.failed_seeds
    assert (found.pages, site.paths.count("/end")) == (["/", "/end"], 1)


def test_a_seed_fails_though_another_spelling_of_it_is_read(serve, crawl):
    site = serve({"/": page("Kite club", "index.html")})
    found = crawl(site, "/", "/index.html", guess=False)
    assert list(found.tally.failed_seeds) == [f"{site.url}/index.html"]
