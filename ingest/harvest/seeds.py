"""The URLs that the user gave. Only they may carry a password, or be on a private network."""

import base64
import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import unquote_to_bytes

from ada_url import URL

from ingest.errors import Unreadable
from ingest.urls import absolute, is_web, without_fragment

_CREDENTIALS = re.compile(r"^(\w+:/+)?.*@", re.DOTALL)


@dataclass(frozen=True)
class Seed:
    url: str
    """Without credentials."""
    authorization: str | None = field(default=None, repr=False)

    @classmethod
    def parse(cls, written: str) -> Self:
        url = absolute(written)
        if not url or not is_web(url):
            shown = _CREDENTIALS.sub(r"\1", written)
            raise Unreadable(f"{shown} is not a URL that starts with http:// or https://")
        parts = URL(written)
        if not parts.username and not parts.password:
            return cls(without_fragment(url))
        secret = base64.b64encode(unquote_to_bytes(f"{parts.username}:{parts.password}"))
        return cls(without_fragment(url), f"Basic {secret.decode()}")
