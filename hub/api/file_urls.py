"""The arguments that say where files are published."""

from collections.abc import Mapping

from hub.api.arguments import StrPath, path_of
from hub.api.caller import checking_arguments
from hub.errors import BadArgument
from hub.ingesting.files import Finder
from hub.ingesting.url_map import file_name_key, read_url_map
from ingest.urls import absolute, without_fragment

UrlMap = StrPath | Mapping[str, str]
"""A tab-separated file, or the URLs by their files' relative paths."""


def finder_of(base: str | None, url_map: UrlMap | None) -> Finder:
    return Finder(None if base is None else _folder_url(base), _urls(url_map or {}))


def _folder_url(given: str) -> str:
    url = absolute(given)
    if not url or "?" in url or "#" in url or not absolute("file", url):
        raise BadArgument(
            "as the base, give the URL of a folder, such as https://example.org/docs/"
        )
    return url if url.endswith("/") else f"{url}/"


def _urls(url_map: UrlMap) -> dict[str, str]:
    if not isinstance(url_map, Mapping):
        with checking_arguments():
            return read_url_map(path_of(url_map))
    urls = {}
    for name, given in url_map.items():
        if not (url := absolute(given)):
            raise BadArgument(f"the URL map gives no absolute URL for {name}")
        urls[file_name_key(str(name))] = without_fragment(url)
    return urls
