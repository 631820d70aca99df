import os

import pytest

from tests.harvest.sites import Site, harvest


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


@pytest.fixture
def serve():
    sites = []
    yield lambda routes: sites.append(Site(routes)) or sites[-1]
    for site in sites:
        site.stop()


@pytest.fixture
def crawl(hub, readers):
    """Harvests paths of a site, by default its root, into the `hub` fixture."""
    return lambda site, *paths, **options: harvest(
        hub, readers, getattr(site, "url", site), *paths, **options
    )
