"""Politeness. Pauses are checked only from below, so a slow machine cannot fail them."""

import threading
import time
from itertools import pairwise

import pytest

from ingest.harvest.scope import Options
from tests.harvest.sites import Reply, page, redirect, turtle

HOME = {"/": page("Kite club", "a"), "/a": page("A"), "/index.rdf": turtle("A")}


def gaps(site):
    return [later.time - earlier.time for earlier, later in pairwise(site.log)]


@pytest.mark.parametrize(
    "robots",
    [
        "\ufeffUser-agent: *\nDisallow: /",
        "User-agent: *\nAllow: /\n\nUser-agent: MetaHub\nDisallow: /",
        "User-agent: Meta\nAllow: /\n\nUser-agent: *\nDisallow: /",
        "User-agent: *\rAllow: /\ruser-agent: other\ruser-agent: metahub/1.0\rDisallow: /",
        "User-agent: *\nCrawl-delay: 86400",
        Reply(status=500),
        Reply(status=503),
        Reply(status=429),
    ],
    ids=[
        "bom",
        "by name",
        "by a part of the name",
        "with a version",
        "a day's delay",
        "500",
        "503",
        "429",
    ],
)
def test_staying_out(serve, crawl, robots):
    site = serve(HOME | {"/robots.txt": robots})
    assert "robots.txt" in crawl(site).tally.failed_seeds[f"{site.url}/"]
    assert set(site.paths) == {"/robots.txt"}


@pytest.mark.parametrize("robots", [Reply(status=403), redirect("/robots.txt")])
def test_a_robots_file_that_is_unavailable_forbids_nothing(serve, crawl, robots):
    assert crawl(serve(HOME | {"/robots.txt": robots}), guess=False).pages == ["/", "/a"]


@pytest.mark.parametrize("agent", ["Meta", "hub", "meta*", "metahub-images", "# metahub"])
def test_the_rules_for_another_agent_do_not_apply(serve, crawl, agent):
    robots = f"User-agent: {agent}\nDisallow: /\nCrawl-delay: 999\n\nUser-agent: *\nDisallow: /a"
    assert crawl(serve(HOME | {"/robots.txt": robots}), guess=False).pages == ["/"]


def test_rules_hold_for_guesses_and_redirects(serve, crawl):
    rules = {"/robots.txt": redirect("/rules"), "/rules": "User-agent: *\nDisallow: /*.rdf$"}
    site = serve(HOME | rules | {"/a": redirect("/index.rdf")})
    crawl(site)
    assert "/index.ttl" in site.paths
    assert not [path for path in site.paths if path.endswith(".rdf")]


def test_the_default_delay_is_a_second():
    assert Options().delay == 1


@pytest.mark.parametrize(("robots", "delay"), [("", 0.1), ("User-agent: *\nCrawl-delay: 0.1", 0)])
def test_the_pause_between_requests(serve, crawl, robots, delay):
    site = serve(HOME | {"/robots.txt": robots})
    crawl(site, delay=delay, guess=False)
    assert min(gaps(site)) >= 0.1
    assert all(request.headers["User-Agent"].startswith("metahub/") for request in site.log)


def test_one_request_at_a_time_to_a_host_whatever_the_port(serve, crawl):
    busy, overlaps = threading.Lock(), []

    def slow(_):
        overlaps.append(busy.locked())
        with busy:
            time.sleep(0.05)
        return Reply(status=404)

    first, second = serve({"*": slow}), serve({"*": slow})
    crawl(first, "/", f"{second.url}/")
    assert overlaps == [False] * 4


def test_retry_after(serve, crawl):
    replies = iter([Reply(status=429, headers={"Retry-After": "1"}), page("A")])
    site = serve(HOME | {"/a": lambda _: next(replies)})
    assert crawl(site, guess=False).pages == ["/", "/a"]
    assert gaps(site)[-1] >= 1


def test_a_long_retry_after_ends_the_visit(serve, crawl):
    later = Reply(status=503, headers={"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"})
    site = serve(HOME | {"/a": later})
    assert "left alone" in crawl(site).causes["/a"]
    assert site.paths[-1] == "/a"


def test_retries_are_bounded_and_a_site_that_is_down_is_left(serve, crawl):
    site = serve({"/robots.txt": "", "/": page("Kite club", *"abcdefgh"), "*": Reply(status=502)})
    assert "down" in crawl(site).causes["/h"]
    assert site.paths[2:] == [f"/{letter}" for letter in "abcde" for _ in range(3)]
