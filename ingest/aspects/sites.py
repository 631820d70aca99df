"""Who speaks. A site's view of itself does not count."""

from functools import lru_cache

from ingest.urls import site_of

_PAGES_HOSTS = {
    "github.io": "github.com",
    "gitlab.io": "gitlab.com",
    "codeberg.page": "codeberg.org",
}


@lru_cache(maxsize=16384)
def publisher_of(url: str) -> str | None:
    """The site, where an owner's pages on a code host are one with the owner's repositories."""
    site = site_of(url)
    owner, _, host = (site or "").partition(".")
    return f"{_PAGES_HOSTS[host]}/{owner}" if host in _PAGES_HOSTS else site


def is_same_site(url: str, other: str) -> bool:
    """blog.example.org is one with example.org; two sites beside each other on a host are not."""
    one, another = publisher_of(url), publisher_of(other)
    if not one or not another:
        return False
    return one == another or one.endswith(f".{another}") or another.endswith(f".{one}")
