"""A message as a document, and its attachments as further ones."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from email.message import Message
from urllib.parse import quote

from ingest.content import Content
from ingest.errors import Unreadable
from ingest.readers.hints import declared_keywords
from ingest.readers.mail import headers, mime
from ingest.readers.mail.body import read_body
from ingest.readers.mail.html import html_as_text
from ingest.readers.mail.labels import keywords_of
from ingest.readers.mail.rows import Row, rows_of
from ingest.readers.own_work import OwnWork
from ingest.reading import Reading, Recogniser
from ingest.structure.document import Document, Inferred
from ingest.urls import part_url
from ingest.values.dates import clean_date

_DEEPEST = 8
# Not RDF: a stranger's attachment should not make statements in the user's hub.
_DOCUMENTS = (
    "pdf",
    "image",
    "office",
    "csv",
    "epub",
    "ipynb",
    "latex",
    "html",
    "markdown",
    "text",
    "mail",
)


def read_parts(
    recognise: Recogniser, message: Message, url: str, depth: int = 0
) -> Iterator[Reading]:
    body, attachments = mime.body_and_attachments(message)
    document = _document(message, body, is_forwarded=depth > 0)
    attached = list(_read_attachments(recognise, attachments, url, depth))
    warnings = tuple(line for each in attached if not each.format for line in each.warnings)
    yield Reading(url, "mail", document=document, warnings=warnings)
    yield from (each for each in attached if each.format)


def _read_attachments(
    recognise: Recogniser, attachments: list[Message], url: str, depth: int
) -> Iterator[Reading]:
    seen: Counter[str] = Counter()
    for part in attachments:
        name = mime.file_name(part) or "attachment"
        seen[name] += 1
        step = quote(name, safe="") + (f";{seen[name]}" if seen[name] > 1 else "")
        own_url = part_url(url, step)
        try:
            for reading in _read_attachment(recognise, part, name, own_url, depth + 1):
                yield _attached(reading, url)
        except Unreadable as error:
            yield Reading(own_url, "attachment", error=str(error))


def outlook_message(data: bytes) -> Message:
    from ingest.readers.mail.outlook import as_mime  # its libraries are seldom needed

    return as_mime(data)


def _document(message: Message, body: list[Message], is_forwarded: bool) -> Document:
    subject = headers.header(message, "Subject")
    document = read_body(*map(_rows, body), is_forward=headers.is_forward(subject))
    assert document.mail

    def people(name: str) -> tuple[Inferred, ...]:
        return tuple(Inferred(each, (f"{name} header",)) for each in headers.people(message, name))

    date = clean_date(headers.header(message, "Date"))
    own = headers.message_ids(message, "Message-ID")
    parent = headers.parent_ids(message)
    return replace(
        document,
        title=Inferred(subject, ("Subject header",)) if subject else None,
        creators=people("From"),
        date=Inferred(date, ("Date header",)) if date else None,
        addressees=people("To"),
        keywords=(*keywords_of(message), *document.keywords),
        mail=replace(
            document.mail, message_id=_mid(own), in_reply_to=_mid(parent), is_forwarded=is_forwarded
        ),
    )


def _rows(part: Message) -> list[Row]:
    text = mime.text_of(part)
    if part.get_content_type() == "text/html":
        return rows_of(html_as_text(text), flowed=True)
    flowed = str(part.get_param("format")).lower() == "flowed"
    delete_space = str(part.get_param("delsp")).lower() == "yes"
    return rows_of(text, flowed=flowed, delete_space=delete_space)


def _mid(ids: list[str]) -> str | None:
    """RFC 2392."""
    return f"mid:{quote(ids[0], safe='@')}" if ids else None


def _read_attachment(
    recognise: Recogniser, part: Message, name: str, url: str, depth: int
) -> Iterator[Reading]:
    if depth > _DEEPEST:
        raise Unreadable(f"it is attached more than {_DEEPEST} deep")
    if part.get_content_type() in mime.MESSAGE_TYPES:
        yield from read_parts(recognise, mime.enclosed(part), url, depth)
        return
    data = mime.payload(part)
    content = Content(url, data, part.get_content_type(), name, mime.charset_of(part))
    format = recognise(content) if data.strip() else None
    if format and format.name == "mail":
        yield from read_parts(recognise, mime.parse(data), url, depth)
    elif format and format.name == "msg":
        yield from read_parts(recognise, outlook_message(data), url, depth)
    elif format and format.name == "archive":
        warning = f"the attached archive {name} is not opened; save it, and ingest that file"
        yield Reading(url, "", warnings=(warning,))
    elif format and format.name in _DOCUMENTS:
        yield from map(_without_statements, format.read(content))


def _without_statements(reading: Reading) -> Reading:
    """Of all that an attachment declares, only its own keywords count."""
    if document := reading.document:
        declared = declared_keywords(OwnWork(reading.declarations, reading.url, reading.canonical))
        document = replace(document, keywords=(*declared, *document.keywords))
    return replace(reading, document=document, declarations=(), links=None, canonical=None)


def _attached(reading: Reading, message_url: str) -> Reading:
    if reading.document is None or reading.document.attached_to:
        return reading
    return replace(reading, document=replace(reading.document, attached_to=message_url))
