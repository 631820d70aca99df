"""What every reader promises: a file gives its text, or one line that says why it does not."""

import random
import re
from typing import NamedTuple

import pytest

from ingest.content import Content
from ingest.decoding import decode
from ingest.errors import Unreadable
from ingest.readers.formats import FORMATS, read, recognise
from tests.formats.samples import ENCRYPTED, SAMPLES, SCAN, SENTENCES

each_sample = pytest.mark.parametrize("name", SAMPLES)


class Result(NamedTuple):
    sentences: list[str]
    lines: list[str]


def content(name, data):
    return Content(f"file:///drive/{name}", data)


def result(name, data):
    try:
        readings = list(read(content(name, data)))
        lines = [line for each in readings for line in (each.error, *each.warnings) if line]
    except Unreadable as error:
        readings, lines = [], [str(error)]
    for line in lines:
        assert re.fullmatch(r".{8,250}", line)
        assert not re.search(r"Traceback|\w+Error\b|0x[\da-f]{6}", line)
    stated = [[*each.statements] for reading in readings for each in reading.declarations]
    kept = repr([stated, *(reading.document for reading in readings)])
    return Result([sentence for sentence in SENTENCES if sentence in kept], lines)


def test_every_format_in_the_table_has_a_sample():
    files = [*SAMPLES.items(), *((name, b"") for name in SAMPLES), ("a.png", SCAN)]
    met = {recognise(content(*file)) for file in files}
    assert [format.name for format in FORMATS if format not in met] == []


@each_sample
def test_no_text_is_lost(name):
    assert result(name, SAMPLES[name]) == (SENTENCES, [])


@pytest.mark.parametrize("name", [*SAMPLES, "a.png"])
def test_an_empty_file_is_called_so(name):
    (line,) = result(name, b"").lines
    assert "empty" in line


@each_sample
@pytest.mark.parametrize("share", [0.1, 0.4, 0.7, 0.95])
def test_a_cut_file_gets_a_line_or_gives_all_that_is_left(name, share):
    whole = SAMPLES[name]
    cut = whole[: int(len(whole) * share)]
    left = [each for each in SENTENCES if each.encode() in cut or each.encode() not in whole]
    found = result(name, cut)
    assert found.lines or found.sentences == left


@pytest.mark.parametrize("name", ENCRYPTED)
def test_a_file_with_a_password_is_called_so(name):
    (line,) = result(name, ENCRYPTED[name]).lines
    assert re.search("password|encrypted", line)


@each_sample
def test_a_file_that_another_program_has_encrypted_gets_a_line(name):
    assert result(name, random.Random(name).randbytes(5000)).lines


@each_sample
def test_a_misnamed_file_gives_its_text_or_gets_a_line(name):
    """Only a text that is called .msg may be skipped, as other programs have that suffix."""
    data = SAMPLES[name]
    skipped = {"a.msg"} if not recognise(content("a.msg", data)) and decode(data) else set()
    found = {other: result(other, data) for other in SAMPLES.keys() - skipped}
    assert [
        other for other, each in found.items() if each != (SENTENCES, []) and not each.lines
    ] == []


def test_a_scan_gives_its_text_under_any_name_and_a_line_if_it_is_cut():
    assert result("a.docx", SCAN) == (SENTENCES, [])
    assert result("a.png", SCAN[: len(SCAN) // 2]).lines
