"""Every way to a file of metadata, and what the crawler learns about guesses."""

import gzip
import json

import pytest

from ingest.harvest.guesses import GUESSES, Spot
from ingest.harvest.network import Network
from ingest.harvest.scope import Limits
from ingest.harvest.seeds import Seed
from tests.harvest.sites import Reply, page, redirect, turtle

DATA = turtle("Kites")
SEE_ALSO = "<http://www.w3.org/2000/01/rdf-schema#seeAlso>"


def test_what_is_pointed_to(serve, crawl):
    head = '<link rel=meta href=/meta><link rel=stylesheet href=/style><link rel=icon href="/i">'
    signposts = '</cite>; rel="describedby"; type="text/turtle", </set>; rel="linkset"'
    link_set = {"linkset": [{"anchor": "/", "describedby": [{"href": "/from-set"}]}]}
    site = serve(
        {
            "/robots.txt": "Sitemap: /maps.xml",
            "/": Reply(
                page("Kite club", "a.ttl", "files/", "news", "photo.jpg", head=head),
                headers={"Link": signposts},
            ),
            "/a.ttl": f"<> {SEE_ALSO} </also> ; <urn:p> </mentioned.nt>, </term#x> .",
            "/set": Reply(
                json.dumps(link_set), headers={"Content-Type": "application/linkset+json"}
            ),
            "/files/": page("Index of /files", "?C=N;O=D", "b.rdf"),
            "/news": "<rss><channel><item><link>/entry</link></item></channel></rss>",
            "/maps.xml": "<sitemapindex><sitemap><loc>/1.xml.gz</loc></sitemap></sitemapindex>",
            "/1.xml.gz": lambda _: gzip.compress(
                f"<urlset><url><loc>{site.url}/lone?a&amp;b</loc></url></urlset>".encode()
            ),
            "/entry": page("Entry"),
            "/lone?a&b": page("Lone"),
            **dict.fromkeys(["/meta", "/cite", "/from-set", "/files/b.rdf"], DATA),
            **dict.fromkeys(["/also", "/mentioned.nt"], DATA),
        }
    )
    found = crawl(site, guess=False)
    assert found.files == {
        "/meta": "link",
        "/a.ttl": "link",
        "/news": "link",
        "/cite": "header",
        "/from-set": "header",
        "/files/b.rdf": "listing",
        "/also": "seealso",
        "/mentioned.nt": "mention",
    }
    assert sorted(found.pages) == ["/", "/entry", "/lone?a&b"]
    assert sorted(site.paths) == sorted(site.routes)  # each once, and nothing else


def test_what_nothing_points_to(serve, crawl, hub):
    files = {
        "/kites/box.rdf": "sibling",
        "/kites/box.nq": "sibling",
        "/kites/index.rdf": "index",
        "/kites/kites.rdf": "folder",
        "/kites/weblog.rdf": "name",
        "/doap.ttl": "name",
        "/.well-known/void": "void",
        "/hidden.ttl": "listing",
    }
    routes = {"/kites/box.html": page("Box"), "/": page("Index of /", "hidden.ttl")}
    site = serve(routes | dict.fromkeys(files, DATA))
    assert crawl(site, "/kites/box.html").files == files
    assert hub.column(f"SELECT ?way {{ <{site.url}/doap.ttl> mh:foundBy ?way }}") == ["name"]


def test_a_part_of_the_domain_through_a_proxy(serve, crawl, monkeypatch):
    home = "http://www.kites.example.com"
    proxy = serve({f"{home}/": page("Kite club"), f"{home}/kites.rdf": DATA})
    monkeypatch.setenv("http_proxy", proxy.url)

    async def resolve(name):
        raise AssertionError(f"{name} was looked up")

    network = Network([Seed(f"{home}/")], Limits(), resolve=resolve)
    assert crawl(home, network=network).files == {"/kites.rdf": "domain"}


def test_every_guess_is_tried_in_the_seeds_folder(serve, crawl):
    site = serve({"/a/b.html": page("B")})
    crawl(site, "/a/b.html")
    spots = {Spot.FOLDER: f"{site.url}/a/", Spot.PAGE_STEM: f"{site.url}/a/b"}
    guessed = {url for g in GUESSES if g.spot in spots for url in g.urls(spots[g.spot])}
    assert len(guessed) > 40
    assert guessed <= {site.url + path for path in site.paths}


def test_guesses_that_pay_go_on_and_others_stop(serve, crawl):
    folders = [f"/{letter}/" for letter in "abcdefghijklmnopqrst"]
    files = {f"{folder}index.{end}": DATA for folder in folders for end in ("ttl", "n3")}
    site = serve({"/": page("Kite club", *folders), **{f: page(f * 2) for f in folders}, **files})
    assert crawl(site).files.keys() == files.keys()
    assert sum(path.endswith("index.rdf") for path in site.paths) < 8
    assert sum(path.endswith("foaf.rdf") for path in site.paths) == 1


def negotiating(html, data):
    def route(request):
        reply = data if request.headers["Accept"].startswith("text/turtle") else Reply(html)
        return Reply(reply.body, reply.status, {"Vary": "Accept", **reply.headers})

    return route


def test_content_negotiation(serve, crawl, hub):
    site = serve(
        {
            "/": negotiating(page("Kite club", "b", "c"), Reply(turtle("Declared"))),
            "/b": negotiating(page("Bee"), redirect("/data/b", 303)),
            "/c": negotiating(page("Sea"), Reply(DATA, headers={"Content-Location": "/data/c"})),
            "/data/b": DATA,
            "/data/c": DATA,
        }
    )
    found = crawl(site)
    assert found.files == dict.fromkeys(["/#metadata", "/data/b", "/data/c"], "negotiation")
    assert found.pages == ["/", "/b", "/c"]
    assert hub.record(f"{site.url}/")["title"] == ["Declared"]


def test_nearest_pages_first_up_to_the_limit(serve, crawl):
    routes = {"/": page("Kite club", "a", "b"), "/a": page("A", "deep", "a.ttl"), "/a.ttl": DATA}
    found = crawl(
        serve(routes | {"/b": page("B"), "/deep": page("Deep")}), max_pages=3, guess=False
    )
    assert (found.pages, list(found.files)) == (["/", "/a", "/b"], ["/a.ttl"])
    assert found.tally.skipped == {"over --max-pages": 1}


def test_staying_in_the_folder(serve, crawl):
    routes = {
        "/a": redirect("/a/"),
        "/a/": page("A", "b", "/c"),
        "/a/b": page("B"),
        "/c": page("C"),
    }
    site = serve(routes)
    assert crawl(site, "/a", stay_in_folder=True).pages == ["/a/", "/a/b"]
    assert {path for path in site.paths if not path.startswith("/a/")} == {"/robots.txt", "/a"}


def test_following_links_to_other_sites(serve, crawl):
    other = serve({"/1": page("One", "2"), "/2": page("Two", "3"), "/3": page("Three")})
    site = serve({"/": page("Kite club", f"{other.url}/1")})

    def network():  # as if both were public
        return Network([Seed(site.url), Seed(other.url)], Limits())

    crawl(site, network=network())
    assert other.paths == []
    crawl(site, network=network(), follow_external=2)
    assert other.paths == ["/robots.txt", "/1", "/2"]


def test_a_linked_feed_suggests_its_neighbours(serve, crawl):
    feed = "<rss><channel><item><link>/blog/</link></item></channel></rss>"
    routes = {"/": page("Kite club", "blog/"), "/blog/": page("Blog", "news.rss")}
    site = serve(routes | {"/blog/news.rss": feed, "/blog/atom.xml": feed})
    assert crawl(site).files == {"/blog/news.rss": "link", "/blog/atom.xml": "name"}


def test_a_seed_that_leads_to_another_site_brings_only_its_folder(serve, crawl):
    other = serve({"/a/": page("A", "b", "/c"), "/a/b": page("B"), "/c": page("C")})
    site = serve({"/": redirect(f"{other.url}/a/", 302)})
    crawl(site, network=Network([Seed(site.url), Seed(other.url)], Limits()), guess=False)
    assert other.paths == ["/robots.txt", "/a/", "/a/b"]


@pytest.mark.parametrize(
    "sitemap",
    [
        """<urlset xmlns:image="urn:image"><!-- <url><loc>{0}/old</loc></url>
        --><url><loc><!-- new -->{0}/a?b&amp;c&copy=1</loc><image:loc>{0}/picture</image:loc></url>
        <url><loc> <![CDATA[{0}/d]]> </loc><![CDATA[<loc>{0}/text</loc>]]></url></urlset>""",
        "{0}/a?b&c&copy=1 # not {0}/older\n# {0}/old\n{0}/d\n",
    ],
    ids=["xml", "text"],
)
def test_only_what_a_sitemap_lists_is_asked_for(serve, crawl, sitemap):
    site = serve({"/": page("Kite club"), "/robots.txt": "Sitemap: /map"})
    site.routes["/map"] = sitemap.format(site.url)
    crawl(site, guess=False)
    assert set(site.paths) == {"/robots.txt", "/", "/map", "/a?b&c&copy=1", "/d"}
