"""The guard against private addresses runs on a mock transport and resolver: no socket opens."""

import asyncio
import gzip
import time

import httpx
import pytest

from ingest.errors import Unreadable
from ingest.harvest.fetch import fetch, fetch_through
from ingest.harvest.network import Network
from ingest.harvest.scope import Limits
from ingest.harvest.seeds import Seed
from tests.harvest.sites import Reply, page, redirect

SITE = "http://site.example"
PUBLIC = "11.22.33.44"
NAMES = {"inner.example": ["10.0.0.7"], "mixed.example": [PUBLIC, "192.168.0.7"]}
PRIVATE = [
    "http://127.0.0.1/",
    "http://0x7f.1:8080/",
    "http://0/",
    "http://169.254.0.7/",
    "http://100.64.0.7/",
    "http://[::1]/",
    "http://[fe80::7]/",
    "http://[fd00::7]/",
    "http://[::ffff:10.0.0.7]/",
    "http://[64:ff9b::10.0.0.7]/",
    "http://localhost./",
    "http://printer.local/",
    "file:///notes.ttl",
]
BY_NAME = ["http://inner.example/", "http://mixed.example/"]


class Mock:
    def __init__(self, routes, seed=SITE, names=NAMES):
        self.requests, self.lookups = [], []
        self._routes, self._names = routes, names
        transport = httpx.MockTransport(self._answer)
        self.network = Network([Seed.parse(seed)], Limits(), lambda _: transport, self._resolve)

    @property
    def hosts(self):
        return {request.url.host for request in self.requests}

    def fetch(self, url):
        return asyncio.run(fetch_through(self.network, url))

    async def _resolve(self, name):
        self.lookups.append(name)
        return list(self._names.get(name, [PUBLIC]))

    def _answer(self, request):
        self.requests.append(request)
        if request.url.host == "11.0.0.1":
            raise httpx.ConnectError("refused")
        reply = self._routes.get(request.url.path, Reply(status=404))
        return httpx.Response(reply.status, headers=reply.headers, text=reply.body)


@pytest.mark.parametrize("target", PRIVATE + BY_NAME)
def test_a_redirect_cannot_lead_inside(target):
    mock = Mock({"/": redirect(target)})
    with pytest.raises(Unreadable, match=r"private address|only http"):
        mock.fetch(f"{SITE}/")
    assert len(mock.requests) == 1


def test_nor_can_links_sitemaps_or_the_seeds_own_redirect(crawl):
    targets = PRIVATE + BY_NAME
    routes = {f"/{number}": redirect(target) for number, target in enumerate(targets)}
    routes["/"] = Reply(page("Kite club", *targets, *routes))
    routes["/robots.txt"] = Reply("".join(f"Sitemap: {target}map\n" for target in targets))
    mock = Mock(routes)
    found = crawl(SITE, "/", "/0", network=mock.network, follow_external=3, guess=False)
    assert mock.hosts == {PUBLIC}
    assert {request.headers["Host"] for request in mock.requests} == {"site.example"}
    assert "private address" in found.tally.failed_seeds[f"{SITE}/0"]


def test_a_name_is_looked_up_once_and_reached_by_its_number():
    names = {"site.example": ["11.0.0.1", PUBLIC]}
    mock = Mock({"/": redirect("https://site.example/a"), "/a": Reply("text")}, names=names)
    assert mock.fetch(f"{SITE}/").content.url == "https://site.example/a"
    assert [request.url.host for request in mock.requests] == ["11.0.0.1", PUBLIC, PUBLIC]
    assert mock.lookups == [mock.requests[-1].extensions["sni_hostname"]] == ["site.example"]


def test_a_private_seed_is_allowed_and_its_neighbours_are_not():
    mock = Mock({"/": redirect("http://inner.example:81/")}, seed="http://inner.example/")
    with pytest.raises(Unreadable, match="private address"):
        mock.fetch("http://inner.example/")
    assert [str(request.url) for request in mock.requests] == ["http://10.0.0.7/"]


@pytest.mark.parametrize("target", PRIVATE)
def test_behind_a_proxy_nothing_is_looked_up(monkeypatch, target):
    monkeypatch.setenv("http_proxy", "http://proxy.example")
    mock = Mock({"/": redirect(target)})
    with pytest.raises(Unreadable):
        mock.fetch(f"{SITE}/")
    assert (mock.hosts, mock.lookups) == ({"site.example"}, [])


def test_a_name_that_bypasses_the_proxy_is_checked(monkeypatch):
    monkeypatch.setenv("http_proxy", "http://proxy.example")
    monkeypatch.setenv("no_proxy", "inner.example")
    with pytest.raises(Unreadable, match="private address"):
        Mock({"/": redirect("http://inner.example/")}).fetch(f"{SITE}/")


def test_a_password_goes_only_to_its_own_origin():
    routes = {"/": redirect("http://other.example/a"), "/a": Reply("text")}
    mock = Mock(routes, seed="http://ann:s%40fe@site.example/")
    mock.fetch(f"{SITE}/")
    sent = [request.headers.get("Authorization") for request in mock.requests]
    assert sent == ["Basic YW5uOnNAZmU=", None]


def test_a_password_is_never_stored_or_printed(serve, hub, tmp_path):
    site = serve({"/": page("Kite club", "a"), "/a": page("A")})
    secret = site.url.replace("//", "//ann:hush-hush@")
    report = tmp_path / "report"
    runs = [
        hub.command("harvest", secret, f"{secret}/no", "--delay=0", "--report", report, status=1),
        hub.command("harvest", secret.replace("http", "ftp"), status=2),
    ]
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"hush" not in stored
    assert "hush" not in str([hub.quads(), *(run.stdout + run.stderr for run in runs)])
    assert all(request.headers["Authorization"] for request in site.log)


BOMB = gzip.compress(bytes(2 << 20))


@pytest.mark.parametrize(
    "reply",
    [
        Reply(bytes(2 << 20)),
        Reply(bytes(2 << 20), headers={"Content-Length": None, "Connection": "close"}),
        Reply(BOMB, headers={"Content-Encoding": "gzip"}),
        Reply(gzip.compress(BOMB), headers={"Content-Encoding": "gzip"}),
        Reply(gzip.compress(gzip.compress(BOMB))),
    ],
    ids=["stated", "unstated", "encoded", "twice", "thrice"],
)
def test_the_size_limit_is_on_what_comes_out(serve, reply):
    site = serve({"/": reply})
    with pytest.raises(Unreadable, match="limit of 1 MB"):
        asyncio.run(fetch_through(Network([Seed(site.url)], Limits(megabytes=1)), f"{site.url}/"))


def test_the_time_limit(serve):
    site = serve({"/": lambda _: time.sleep(0.5) or "late"})
    with pytest.raises(Unreadable, match=r"limit of 0\.05 s"):
        asyncio.run(fetch_through(Network([Seed(site.url)], Limits(seconds=0.05)), f"{site.url}/"))


def test_fetching_one_url(serve):
    headers = {"Content-Encoding": "gzip", "Content-Type": "Text/Plain; charset=x", "ETag": '"1"'}
    site = serve({"/old": redirect("/凧".encode().decode("latin-1")), "/loop": redirect("/loop")})
    site.routes["/%E5%87%A7"] = Reply(gzip.compress(b"text"), headers=headers)
    fetched = fetch(f"{site.url}/old#top")
    assert (fetched.content.data, fetched.content.media_type) == (b"text", "text/plain")
    assert (fetched.redirected_from, fetched.etag) == ((f"{site.url}/old",), '"1"')
    for path, cause in [("/loop", "loop"), ("/none", "404 Not Found")]:
        with pytest.raises(Unreadable, match=cause):
            fetch(site.url + path)
