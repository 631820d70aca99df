"""An mbox as its messages, one at a time."""

import io
import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice, pairwise

from ingest.content import MAX_SIZE_IN_MEMORY, Content

FROM_LINE = re.compile(rb"From .{0,200}\b\d\d?:\d\d\b.{0,20}\b\d{4}\b|From - ?$", re.MULTILINE)
LEADING = b"\xef\xbb\xbf \t\r\n"
UTF_16 = (b"\xff\xfe", b"\xfe\xff")
_USUAL_FROM_LINE = re.compile(rb"From \S+ +\w{3} \w{3} +\d\d? \d\d:\d\d:\d\d \d{4}$")
_HEADER = re.compile(rb">?From |[A-Za-z][\w-]*:(?!//)")
_ESCAPED = re.compile(rb"^>(>*From )", re.MULTILINE)
_LENGTH = re.compile(rb"^content-length:[ \t]*(\d{1,10})[ \t]*$", re.IGNORECASE | re.MULTILINE)
_MOST_FROM_LINES_IN_A_BODY = 1000
_LARGEST_PIECE = MAX_SIZE_IN_MEMORY + (1 << 20)  # still too large without its From line


def messages(content: Content) -> Iterator[bytes]:
    """What is past the limit of size is not kept, and `parse` refuses the rest."""
    pieces = _pieces(content)
    ahead: deque[bytes] = deque()

    def following() -> Iterator[bytes]:
        yield from ahead
        for piece in pieces:
            ahead.append(piece)
            yield piece

    while first := ahead.popleft() if ahead else next(pieces, b""):
        rest = [ahead.popleft() for _ in range(_pieces_in_body(first, following()))]
        message = b"".join((first.partition(b"\n")[2], *rest))
        if message.strip(LEADING):
            yield _ESCAPED.sub(rb"\1", message).rstrip()


def _pieces_in_body(first: bytes, following: Iterator[bytes]) -> int:
    """Content-Length is often stale, so it counts only if it ends where a piece ends."""
    headers, _, body = first.partition(b"\n\n")
    stated = _LENGTH.search(headers)
    if not stated or (length := int(stated[1])) > MAX_SIZE_IN_MEMORY:
        return 0
    size = lines = 0
    for count, piece in enumerate(chain([body], islice(following, _MOST_FROM_LINES_IN_A_BODY))):
        size, lines = size + len(piece), lines + piece.count(b"\n")
        blank = len(piece) - len(piece.rstrip(b"\n"))
        if 0 <= size - length <= blank or 0 <= size + lines - length <= 2 * blank:  # LF or CRLF
            return count
        if size > length:
            break
    return 0


def _pieces(content: Content) -> Iterator[bytes]:
    """Each begins with a From line. One of unusual form needs a header below it, or is prose."""
    piece = bytearray()
    for line, below in pairwise(chain(_lines(content), [b""])):
        if (
            piece
            and FROM_LINE.match(line)
            and (_HEADER.match(below) or _USUAL_FROM_LINE.match(line))
        ):
            yield bytes(piece)
            piece.clear()
        if len(piece) <= _LARGEST_PIECE and (piece or line.strip(LEADING)):
            piece += line if piece else line.lstrip(LEADING)
    yield bytes(piece)


def _lines(content: Content) -> Iterator[bytes]:
    """With one kind of line end. Latin-1 hands every byte through."""
    utf_16 = content.head.startswith(UTF_16)
    with content.open() as stream:
        text = io.TextIOWrapper(stream, "utf-16" if utf_16 else "latin-1", "replace")
        yield from (line.encode("utf-8" if utf_16 else "latin-1") for line in text)
