"""Sites that never say no."""

import calendar
import itertools

import pytest

from tests.harvest.sites import Reply, page, redirect, turtle


def test_the_home_page_for_every_path(serve, crawl, hub):
    site = serve({"*": page("Kite club", "a/", "b.html", "c.rdf")})
    assert crawl(site).files == {}
    assert [row["doc"] for row in hub.saved("documents")] == [f"{site.url}/"]
    assert len(site.log) < 50
    site.log.clear()
    crawl(site)
    assert [request.path for request in site.log if request.status == 200] == ["/robots.txt"]


@pytest.mark.parametrize(
    "missing",
    [
        lambda request: page(f"Sorry, no {request.path} at {request.time}", "more/"),
        redirect("/sorry", 302),
        "Not found",
    ],
    ids=["page", "redirect", "text"],
)
def test_soft_404(serve, crawl, missing):
    routes = {"/robots.txt": "", "/": page("Kite club", "a", "gone"), "/a": page("A")}
    found = crawl(
        serve(routes | {"/index.rdf": turtle("A"), "/sorry": page("Sorry"), "*": missing})
    )
    assert (found.pages, list(found.files), found.causes) == (["/", "/a"], ["/index.rdf"], {})


def test_status_200_is_no_find(serve, crawl):
    routes = {"/index.rdf": page("Other"), "/index.xml": "<a/>", "/index.ttl": "<a> <b"}
    found = crawl(serve({"/": page("Kite club"), **routes}))
    assert (found.pages, found.files) == (["/"], {})


def test_redirects_without_end(serve, crawl):
    routes = {"/": page("Kite club", "a", "far"), "/a": redirect("/b"), "/b": redirect("/a")}
    site = serve(routes | {"/robots.txt": "", "*": lambda request: redirect(f"{request.path}x")})
    assert crawl(site, guess=False).pages == ["/"]
    assert len(site.log) == 4 + 11
    assert "loop" in crawl(site, "/a").tally.failed_seeds[f"{site.url}/a"]


def test_an_endless_calendar(serve, crawl):
    def month(request):
        number = int(request.path.partition("=")[2])
        title = f"{calendar.month_name[number % 12 + 1]} {number // 12}: no events"
        return page(title, f"?m={number + 1}", f"?m={number - 1}")

    routes = {"/robots.txt": "", "/": page("Kite club", "cal?m=24000"), "*": month}
    assert len(crawl(serve(routes), guess=False).pages) < 20


def test_sort_links_and_sessions(serve, crawl):
    counter = itertools.count()
    routes = {
        "/": lambda _: page(
            "Kite club", "?sort=name&order=desc", f"a?p=1&PHPSESSID={next(counter)}"
        )
    }
    site = serve(routes | {"/a?p=1": page("A")})
    crawl(site, guess=False)
    assert site.paths == ["/robots.txt", "/", "/a?p=1"]


def test_relative_links_that_deepen_for_ever(serve, crawl):
    routes = {"/robots.txt": "", "/": page("Kite club", "app/"), "*": page("App", "x/", "y/")}
    assert len(crawl(serve(routes), guess=False).visits) < 12


def test_numbered_pages_that_an_index_links_to_are_all_read(serve, crawl):
    pages = {f"/p{number}": page(f"Page {number}") for number in range(30)}
    assert len(crawl(serve({"/": page("Kite club", *pages), **pages}), guess=False).pages) == 31


def test_a_script_that_is_gone_is_not_asked_for_every_query(serve, crawl):
    site = serve(
        {"/": page("Kite club", *(f"reply.cgi?to={n}" for n in range(30))), "*": Reply(status=404)}
    )
    crawl(site, guess=False)
    assert len(site.log) == 2 + 5
