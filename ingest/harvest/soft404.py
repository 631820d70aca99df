"""Recognising a server's "not found" when it does not say 404."""

import re
from dataclasses import dataclass
from typing import Self

from ingest.harvest.paths import name_of, path_of
from ingest.harvest.response import Response

NO_SUCH_PAGE = "metahub-no-such-page"
_ROOM_FOR_ECHOES = 16 * 1024
# Times, counters and tokens differ from one answer to the next.
_CHANGING = re.compile(rb"\b[A-Za-z_]*\d\w*")


@dataclass(frozen=True)
class NotFound:
    """What a server answers for a URL that cannot exist."""

    location: str | None = None
    parts: tuple[bytes, ...] = ()
    """The page, cut wherever it repeats what was asked for."""
    size: int = 0

    @classmethod
    def learn(cls, response: Response) -> Self:
        if not response.is_success:
            return cls(response.location)
        echoes = (path_of(response.url), name_of(response.url))
        pieces = re.split(b"|".join(re.escape(echo.encode()) for echo in echoes), response.body)
        return cls(
            parts=tuple(_CHANGING.sub(b"", piece) for piece in pieces), size=len(response.body)
        )

    def matches(self, response: Response) -> bool:
        if not response.is_success:
            return bool(self.location) and response.location == self.location
        if not self.parts or len(response.body) > 2 * self.size + _ROOM_FOR_ECHOES:
            return False
        body, position = _CHANGING.sub(b"", response.body), 0
        longest_echo = 3 * len(response.url)
        for number, part in enumerate(self.parts):
            slack = longest_echo if number else 0
            position = body.find(part, position, position + slack + len(part))
            if position < 0:
                return False
            position += len(part)
        return len(body) - position <= (0 if self.parts[-1] else longest_echo)
