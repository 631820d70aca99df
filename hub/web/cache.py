"""Recent answers. A generation never changes, so an answer holds for as long as it is current."""

import threading
from collections import OrderedDict
from dataclasses import dataclass

_CAPACITY = 32 << 20
_LARGEST = 1 << 20
_OVERHEAD = 512


@dataclass(frozen=True)
class Reply:
    body: bytes
    content_type: str
    gzipped: bool


class ResponseCache:
    def __init__(self) -> None:
        self._replies: OrderedDict[str, Reply] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()

    def get(self, etag: str) -> Reply | None:
        with self._lock:
            if etag in self._replies:
                self._replies.move_to_end(etag)
            return self._replies.get(etag)

    def put(self, etag: str, reply: Reply) -> None:
        with self._lock:
            if len(reply.body) > _LARGEST or etag in self._replies:
                return
            self._replies[etag] = reply
            self._size += len(reply.body) + _OVERHEAD
            while self._size > _CAPACITY:
                self._size -= len(self._replies.popitem(last=False)[1].body) + _OVERHEAD
