"""The sources that a user means by a URL or a path."""

from pathlib import Path

from pyoxigraph import Literal, NamedNode, Store

from hub.catalog.file_keys import file_key
from hub.catalog.graphs import DEFAULT, subjects
from hub.catalog.reserve import claimed_url
from hub.catalog.sources import stored_source
from hub.catalog.unread import url_met
from hub.ingesting.files import located
from hub.vocabulary import MH, RDF
from ingest.urls import absolute, address_of, index_name, typed_address


def sources_at(store: Store, path: Path) -> list[str]:
    """Those that were read from a file, by the path that a `File` has."""
    return sorted(node.value for node in subjects(store, MH.fileKey, Literal(file_key(path))))


def sources_of_file(store: Store, given: Path) -> list[str]:
    return sources_at(store, located(given))


def sources_in(store: Store, folder: Path) -> dict[str, str]:
    """The file key of each source that was read from under a folder, by the source's URL."""
    inside = file_key(folder)
    return {
        quad.subject.value: quad.object.value
        for quad in store.quads_for_pattern(None, MH.fileKey, None, DEFAULT)
        if isinstance(quad.subject, NamedNode)
        and isinstance(quad.object, Literal)
        and quad.object.value.startswith(inside)
    }


def sources_named(store: Store, given: str) -> list[str]:
    """By its exact URL; else by the path of a file or folder; else by any spelling of its URL."""
    if not given:
        return []
    if (url := absolute(given)) and stored_source(store, url):
        return [url, *_unread_at(store, url)]
    if found := sources_of_file(store, Path(given)) or sources_in(store, Path(given).resolve()):
        return sorted(found)
    address = typed_address(given)
    if given in (names := _all_names(store)):
        return [given]
    return [name for name in names if address_of(url_met(name)) == address]


def removal_keys(given: str) -> set[str]:
    """The file keys that an argument may stand for."""
    return {file_key(located(Path(given))), file_key(Path(given).resolve())} if given else set()


def _unread_at(store: Store, url: str) -> list[str]:
    return sorted(node.value for node in subjects(store, MH.unreadUrl, NamedNode(url)))


def _all_names(store: Store) -> list[str]:
    """Of the sources, and of the entries for what was not read."""
    kinds = MH.Source, MH.Unread
    return sorted(node.value for kind in kinds for node in subjects(store, RDF.type, kind))


def sources_under(store: Store, url: str) -> list[str]:
    """Those at a URL or below it, also in reserve."""
    return [name for name in _all_names(store) if is_under(claimed_url(url_met(name)), url)]


def is_under(url: str, top: str) -> bool:
    """Nothing is below a page such as index.html."""
    address, folder, page = address_of(url), typed_address(top), index_name(top)
    return (
        address.startswith(folder)
        and address[len(folder) :][:1] in (("", "#") if page else ("", "/", "?", "#"))
        and (not page or index_name(url) in (page, None))
    )
