"""Files and folders that have been renamed or moved since they were read."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from pyoxigraph import Literal, NamedNode

from hub.catalog.file_keys import Missing
from hub.catalog.graphs import DEFAULT
from hub.catalog.reserve import is_reserve, reserves_first
from hub.catalog.sources import Source
from hub.catalog.unread import is_unread
from hub.vocabulary import MH
from hub.writer import Writer


class Moves:
    """A new file has moved if a source has its bytes, and that source's file is gone."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._gone: dict[str, dict[str, list[str]]] = {}
        """By a content hash, and then by each ending of theirs, the keys of files that are gone."""
        self._arrived: dict[str, str] = {}
        """The URL of each file that is new to the hub, by its key."""
        self._folders: Counter[tuple[str, str]] = Counter()
        self._overwritten: dict[str, tuple[str, set[str]]] = {}
        """By URL, the content hash and the titles that a file had before this run."""
        self._written: dict[str, str] = {}
        """By content hash, the URL at which this run has stored those bytes anew."""

    def former_sources(self, new: Source) -> list[Source]:
        """What the hub holds of this file under its former path."""
        holdings = self._writer.holdings
        if not (new.file_key and new.content_hash) or self._is_held(new.file_key):
            return []
        self._arrived[new.file_key] = new.url
        held = holdings.source(new.url)
        is_twin = held and held.file_key and held.content_hash == new.content_hash
        if held and is_twin and isinstance(holdings.disk.find(held.file_key or ""), Missing):
            return [held]  # even if its drive comes back, nothing has been lost
        gone = self._gone_with(new.content_hash)
        for ending in _endings(new.file_key):  # of equal files, that with the most similar path
            while gone.get(ending):
                sources = map(holdings.source, holdings.loaded_with(MH.fileKey, gone[ending].pop()))
                if same := [old for old in sources if old and old.content_hash == new.content_hash]:
                    return same
        return []

    def note_overwritten(self, new: Source) -> None:
        """Call this before the new source is put."""
        holdings = self._writer.holdings
        held = holdings.source(new.url)
        is_same_path = held and held.file_key and held.file_key == new.file_key
        if held and is_same_path and held.content_hash not in (None, new.content_hash):
            self._overwritten[new.url] = held.content_hash or "", holdings.titles(new.url)

    def note(self, new: Source, former: Sequence[Source]) -> None:
        """Call this when the new source has replaced its former ones."""
        if new.file_key and new.content_hash:
            self._written.setdefault(new.content_hash, new.url)
        for old in former:
            self._writer.moved(old.url, new.url)
        if former and (old_key := former[0].file_key) and (new_key := new.file_key):
            ending = next(ending for ending in _endings(new_key) if old_key.endswith(ending))
            if ending:
                self._folders[old_key.removesuffix(ending), new_key.removesuffix(ending)] += 1

    def follow_overwritten(self) -> None:
        """A file was renamed, not edited, if its bytes are elsewhere and its title has gone."""
        for url, (content_hash, titles) in self._overwritten.items():
            new = self._written.get(content_hash)
            if new and titles and titles != self._writer.holdings.titles(url):
                self._writer.moved(url, new)

    def follow_folders(self) -> None:
        """If most files of a folder that is gone have moved to one place, so have the others.

        They were edited or deleted on the way.
        """
        disk = self._writer.holdings.disk
        gone = {old for old, _ in self._folders if disk.find(old) is Missing.GONE}
        left = self._left_in(gone) if gone else {}
        for (old, new), moved in self._folders.most_common():
            if moved <= len({k for name, k in left.get(old, {}).items() if not is_unread(name)}):
                continue
            keys = left.pop(old, {})
            for name in filter(self._writer.has, reserves_first(keys)):
                if is_unread(name):  # it has been met in the new folder, if it is there
                    self._writer.remove(name)
                elif url := self._arrived.get(key := new + keys[name].removeprefix(old)):
                    self._writer.moved(name, url)
                    self._writer.remove(name)
                elif not is_reserve(name) and not self._is_held(key):
                    self._writer.refile(name, key)  # so that pruning the new folder finds it

    def _is_held(self, key: str) -> bool:
        names = self._writer.holdings.loaded_with(MH.fileKey, key)
        return not all(is_reserve(name) or is_unread(name) for name in names)

    def _gone_with(self, content_hash: str) -> dict[str, list[str]]:
        if content_hash not in self._gone:
            holdings, gone = self._writer.holdings, defaultdict(list)
            for old in map(holdings.source, holdings.loaded_with(MH.contentHash, content_hash)):
                if old and old.file_key and holdings.disk.find(old.file_key) is Missing.GONE:
                    for ending in _endings(old.file_key):
                        gone[ending].append(old.file_key)
            self._gone[content_hash] = gone
        return self._gone[content_hash]

    def _left_in(self, folders: set[str]) -> dict[str, dict[str, str]]:
        """For each of these folders, the file keys of the sources from it."""
        left: dict[str, dict[str, str]] = defaultdict(dict)
        for quad in self._writer.store.quads_for_pattern(None, MH.fileKey, None, DEFAULT):
            if isinstance(quad.subject, NamedNode) and isinstance(key := quad.object, Literal):
                for folder in folders.intersection(
                    map(key.value.removesuffix, _endings(key.value))
                ):
                    left[folder][quad.subject.value] = key.value
        return left


def _endings(key: str) -> Iterator[str]:
    """From the whole key down to nothing, step by step."""
    while key:
        yield key
        key = key.partition("/")[2]
    yield ""
