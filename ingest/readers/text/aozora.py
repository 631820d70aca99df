"""The annotation format of Aozora Bunko, in which Japanese literature is passed around."""

import re

from ingest.readers.text.lines import split_lines
from ingest.structure.analyser import analyse
from ingest.structure.document import Document, Inferred
from ingest.structure.line import Hints, Line

_NOTE = re.compile(r"［＃[^［］]*］|《[^《》]*》|｜")
_HEADING = re.compile(r"(?<!同行)(?<!窓)([大中小])見出し］")
_LEGEND = "【テキスト中に現れる記号について】"
_COLOPHON = re.compile(r"^底本[：:]", re.MULTILINE)


def is_aozora(text: str) -> bool:
    return _LEGEND in text[:2000] or ("青空文庫" in text[-2000:] and bool(_COLOPHON.search(text)))


def read_aozora(text: str) -> Document:
    lines: list[Line] = []
    gap, in_legend, in_colophon = 0, False, False
    rows = split_lines(text)
    for number, row in enumerate(rows, 1):
        if row.startswith("-----"):
            in_legend = rows[number : number + 1] == [_LEGEND]
        elif not (words := _NOTE.sub("", row).strip()):
            gap += 1
        else:
            in_colophon = in_colophon or bool(_COLOPHON.match(row))
            heading = _HEADING.search(row)
            level = "大中小".index(heading[1]) + 1 if heading else None
            line = Line(words, number, gap=gap, level=level)
            line.zone = "furniture" if in_legend or in_colophon else "body"
            lines.append(line)
            gap = 0
    return analyse(lines, _hints(lines), wrapped=False)


def _hints(lines: list[Line]) -> Hints:
    """The first block holds the title, any subtitle, the author, and then any translator."""
    end = next((index for index, line in enumerate(lines) if index and line.gap), 0)
    head = [
        Inferred(line.text, ("head of an Aozora Bunko text",), line.number)
        for line in lines[:end]
        if line is lines[0] or not line.text.endswith("訳")
    ]
    return Hints(titles=tuple(head[:1]), creators=tuple(head[1:][-1:]), trusted=True)
