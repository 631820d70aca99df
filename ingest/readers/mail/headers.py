"""What a message's headers say: its people, its id and its parent."""

import re
from email.message import Message

from ingest.readers.mail.addresses import mailboxes
from ingest.readers.mail.mime import decode_words, raw_header
from ingest.values.cues import Cue, Cued
from ingest.values.names import clean_names

_ID = re.compile(r"<([^<>\s]{1,900})>")
_AUTHOR = re.compile(r"<[^<>\s]+> (?:of|on|dated)\b")
_VIA_LIST = re.compile(r"\s+via\s.*")
_PREFIX = re.compile(r"(?:\[[^\]:]*\] ?)*[\[(]?(\w+) ?[:：]")


def header(message: Message, name: str) -> str:
    return decode_words(raw_header(message, name))


def people(message: Message, name: str) -> list[str]:
    """Each one's name or, for want of it, address."""
    found: list[str] = []
    for written, address in mailboxes(raw_header(message, name)):
        person = _VIA_LIST.sub("", decode_words(written)).strip("'\" ")
        found += clean_names(person) or [decode_words(address) or person]
    return list(filter(None, found))


def message_ids(message: Message, name: str) -> list[str]:
    written = header(message, name)
    return _ID.findall(written) or ([written] if "@" in written and " " not in written else [])


def parent_ids(message: Message) -> list[str]:
    """Old programs put a phrase beside the id, with the author's address, which looks like one."""
    written = header(message, "In-Reply-To")
    if written.startswith("<") or " " not in written:
        stated = message_ids(message, "In-Reply-To")
    else:
        stated = _ID.findall(_AUTHOR.sub("", written))[-1:]
    return stated or message_ids(message, "References")[-1:]


def is_forward(subject: str) -> bool:
    prefix = _PREFIX.match(subject)
    return bool(prefix and Cued(prefix[1]).equals(Cue.FORWARD_PREFIX))
