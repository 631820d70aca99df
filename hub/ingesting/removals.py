"""What a user has removed, so that a refresh does not bring it back."""

from dataclasses import dataclass
from pathlib import Path

from hub.catalog.file_keys import file_key
from hub.ingesting.naming import is_under
from ingest.urls import address_of


@dataclass(frozen=True)
class Removals:
    keys: frozenset[str] = frozenset()
    """Of files and folders."""
    addresses: frozenset[str] = frozenset()
    """Of pages that were fetched."""
    under: frozenset[str] = frozenset()
    """The URLs that went with all that is below them."""

    def __or__(self, other: "Removals") -> "Removals":
        return Removals(
            self.keys | other.keys, self.addresses | other.addresses, self.under | other.under
        )

    def has_path(self, path: Path) -> bool:
        return bool(self.keys) and any(file_key(at) in self.keys for at in (path, *path.parents))

    def has_url(self, url: str) -> bool:
        return address_of(url) in self.addresses or self.has_all_under(url)

    def has_all_under(self, url: str) -> bool:
        return any(is_under(url, top) for top in self.under)


NOTHING = Removals()
