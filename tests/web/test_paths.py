"""The paths of files are shown to others only on request."""

import pytest

from tests.harvest.sites import Site, page, turtle
from tests.support.hubs import BASE
from tests.support.servers import serving

PUBLIC = "--public-url", "https://data.example/"


@pytest.fixture
def files(hub):
    hub.write({"a.html": page("A")})
    return hub.files


@pytest.mark.parametrize("options", [PUBLIC, ("--host", "0.0.0.0")])
def test_serving_them_to_others_is_refused(hub, files, options):
    hub.command("ingest", files)
    assert "--show-paths" in hub.command("serve", "--port", 0, *options, status=1).stderr


@pytest.mark.parametrize("options", [(), (*PUBLIC, "--show-paths")])
def test_they_are_served_on_loopback_or_on_request(hub, files, options):
    hub.command("ingest", files)
    with serving(hub.path, *options) as server:
        assert str(files) in server.client.get("/api/search").text


def test_pushing_them_is_refused_before_any_request(hub, files):
    hub.command("ingest", files)
    site = Site({})
    assert "--show-paths" in hub.command("push", site.url, status=1, no_proxy="*").stderr
    assert site.paths == []
    site.stop()


def test_those_that_arrive_later_are_not_shown_and_the_cure_works(hub, files):
    with serving(hub.path, *PUBLIC) as server:
        assert server.put("file:///a", turtle("A")).status_code == 400
        hub.command("ingest", files)
        hub.command("correct", files / "a.html", "--title", "Corrected")
        for path in ("/", "/api/search", "/sources", "/store?default", "/sparql?query=ASK{}"):
            response = server.client.get(path)
            assert (response.status_code, str(files) in response.text) == (503, False)
        hub.command("ingest", files, "--base", BASE, "--prune")
        everything = server.client.get("/store?default").text
        assert "Corrected" in everything
        assert str(files) not in everything


def test_a_stranded_correction_has_a_path_too(hub, files):
    hub.command("ingest", files)
    hub.command("correct", files / "a.html", "--title", "Corrected")
    hub.command("remove", files)
    assert "a.html" in hub.command("serve", "--port", 0, *PUBLIC, status=1).stderr
