"""A message's body: the sender's own text, apart from quotes, signature and footer."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from ingest.readers.mail.quotes import mark_forwarded, mark_quotes
from ingest.readers.mail.rows import Row
from ingest.readers.mail.signature import mark_signature
from ingest.readers.mail.wrapping import mark_soft_breaks
from ingest.readers.text.lines import text_lines
from ingest.structure.analyser import outline_only
from ingest.structure.document import Document, Mail, Passage
from ingest.structure.typography import unwrap


def read_body(*parts: Sequence[Row], is_forward: bool = False) -> Document:
    """A body may come in several parts, as when a list adds its footer.

    `is_forward` is what the subject says.
    """
    for part in parts:
        mark_quotes(part)
        mark_forwarded(part, is_forward)
        mark_signature(part)
        mark_soft_breaks(part)
    rows = [row for part in parts for row in part]
    numbered = list(enumerate(rows, 1))
    mail = Mail(
        quotes=tuple(_quotes(numbered)),
        signature=_passage([each for each in numbered if each[1].role == "signature"]),
        footer=_passage([each for each in numbered if each[1].role == "footer"]),
        soft_breaks=tuple(number for number, row in numbered if row.soft),
    )
    own = _unwrapped(row if row.role == "own" else Row("") for row in rows)
    return replace(outline_only(text_lines(own)), mail=mail)


def _quotes(numbered: list[tuple[int, Row]]) -> Iterator[Passage]:
    """An attribution holds until the next, since a reply may come between the parts of a quote."""
    said: list[str] = []
    is_spent = False
    filled = (each for each in numbered if each[1].role != "own" or not each[1].is_blank)
    for (role, is_forwarded), group in groupby(filled, lambda e: (e[1].role, e[1].is_forwarded)):
        if role == "attribution":
            said = [*([] if is_spent else said), *(w for _, row in group for w in row.text.split())]
            is_spent = False
        elif role == "quote" and (quote := _passage(list(group))):
            yield Passage(quote.text, quote.lines, " ".join(said) or None, is_forwarded)
            is_spent = True


def _passage(numbered: list[tuple[int, Row]]) -> Passage | None:
    text = _unwrapped(row for _, row in numbered).strip("\n")
    lines = tuple(number for number, row in numbered if row.marks or not row.is_blank)
    return Passage(text, lines) if text else None


def _unwrapped(rows: Iterable[Row]) -> str:
    """A quote within a quote keeps the marks beyond the first."""
    parts: list[str] = []
    above: Row | None = None
    for row in rows:
        if above and above.soft:
            text = row.text.lstrip()
            usual = unwrap((above.text[-1:], text[:1]))[1:-1]
            parts += (usual if above.joiner is None else above.joiner, text)
        else:
            inner = row.marks.count(">") + row.marks.count("＞") - 1
            parts += ("\n", "> " * max(inner, 0), row.text)
        above = row
    return "".join(parts[1:])
