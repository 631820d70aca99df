"""A message's keywords: the labels that people gave it, and the list that carried it."""

import re
from collections.abc import Iterator
from email.message import Message

from ingest.readers.mail.headers import header
from ingest.structure.document import Inferred
from ingest.values.cues import Cue, Cued
from ingest.values.keywords import is_keyword

_LABEL_HEADERS = ("X-Gmail-Labels", "Keywords", "X-Keywords", "X-Label")
_LIST_HEADERS = ("List-Id", "X-ML-Name", "X-Mailing-List", "List-Post", "Mailing-List")
_LABEL = re.compile(r'\s*"([^"]*)"|([^,、]+)')
# IMAP's flags, and the tabs into which Gmail sorts.
_BY_A_PROGRAM = re.compile(r"[$\\]|IMAP_|\[(?:Gmail|Imap)\]|Category[ _]|カテゴリ", re.IGNORECASE)
_LIST_ID = re.compile(r"<(?:mailto:)?([^<>\s]+)>|(?:^list |^)([^<>\s;]+)(?:;|$)")
# Senders of bulk mail number their lists.
_LIST_NAME = re.compile(r"(?!.*\d{3}|(?:.*\d[a-z]){2})[a-z][\w+-]{1,40}", re.IGNORECASE)
_OF_ANY_PROJECT = {"announce", "dev", "devel", "discuss", "general", "list", "user", "users"}
_LIST_HOSTS = {"list", "lists", "mail", "ml"}


def keywords_of(message: Message) -> Iterator[Inferred]:
    for name in _LABEL_HEADERS:
        for label in _labels(header(message, name), may_be_flags=name == "X-Keywords"):
            yield Inferred(label, (f"{name} header",))
    for name in _LIST_HEADERS:
        if list_name := _list_name(header(message, name)):
            yield Inferred(list_name, (f"the list in the {name} header",))
            return


def _labels(written: str, *, may_be_flags: bool) -> Iterator[str]:
    """A label inside another, as in Work/Kites, gives both."""
    if may_be_flags and "," not in written:  # IMAP servers put spaces between them
        written = ",".join(written.split())
    for quoted, bare in _LABEL.findall(written):
        if not _BY_A_PROGRAM.match(label := (quoted or bare).strip()):
            for part in map(str.strip, label.split("/")):
                if is_keyword(part) and not Cued(part).equals(Cue.MAIL_STATE):
                    yield part


def _list_name(written: str) -> str | None:
    """The first part of its id or address; the phrase before an id is often a whole sentence."""
    if not (match := _LIST_ID.search(written)):
        return None
    name, *hosts = re.split(r"[.@]", match[1] or match[2])
    if name.lower() in _OF_ANY_PROJECT:
        project = next((host for host in hosts if host.lower() not in _LIST_HOSTS), "")
        name = f"{project}-{name}"
    return name if _LIST_NAME.fullmatch(name) else None
