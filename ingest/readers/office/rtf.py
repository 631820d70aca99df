"""Rich Text Format, as striprtf reads it.

The library gives only text. So the groups and the control words that tell the look are first
turned into marks, which pass through it as text does.
"""

import re
from typing import NamedTuple

from striprtf.striprtf import remove_pict_groups, rtf_to_text

from ingest.readers.office.parts import (
    Block,
    Cells,
    OfficeFile,
    Part,
    Run,
    paragraph_lines,
    text_of_cell,
    texts_of,
)
from ingest.structure.line import NO_WORDS, Alignment, Line, Style
from ingest.values.runs import Setting, written

_PROPERTIES = {"title": "title", "author": "creator", "keywords": "keywords"}
_PROPERTIES |= {"category": "category"}
_PLACES = rf"info|{'|'.join(_PROPERTIES)}|footnote|shpinst|shptxt|(?:header|footer)[lrf]?"
_WORDS = "pard?|sect|page|plain|b|fs|q[clrj]|outlinelevel|intbl|cell|row|v|deleted|strike|super|sub"
_TOKEN = re.compile(
    rf"(?:\\\*\s*)?\\({_PLACES}|{_WORDS}|nosupersub)(?![a-zA-Z])(-?\d+)? ?|\\(?s:.)|[{{}}\x80-\xff]"
)
_MARK = re.compile("\ufdd0([a-z]+)(-?\\d*)\ufdd1")
_CREATED = re.compile(r"\\creatim\s*\\yr(\d{4})\s*\\mo(\d+)\s*\\dy(\d+)")
_ALIGNMENTS: dict[str, Alignment] = {"qc": "centre", "qr": "right", "ql": "left", "qj": "left"}
_SETTINGS = {"v": Setting.HIDDEN, "deleted": Setting.HIDDEN, "strike": Setting.STRUCK}
_SETTINGS |= {"super": Setting.RAISED, "sub": Setting.LOWERED}
_SETTINGS |= {"nosupersub": Setting.RAISED | Setting.LOWERED}


class _State(NamedTuple):
    place: str = "body"
    style: Style = Style(12)
    setting: Setting = Setting.PLAIN
    align: Alignment = "left"
    level: int | None = None
    in_table: bool = False


def read_rtf(data: bytes) -> OfficeFile:
    source = remove_pict_groups(data.decode("latin-1"))
    text = rtf_to_text(_TOKEN.sub(_marked, source), errors="replace")
    # Characters beyond the first plane are written as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    reader = _Reader()
    _, *rest = _MARK.split(text)
    for word, number, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        reader.obey(word, int(number or 1))
        reader.write(after)
    file = reader.finished()
    if created := _CREATED.search(source):
        file.properties["created"] = "{}-{:0>2}-{:0>2}".format(*created.groups())
    if not source.rstrip("\0\x1a \t\r\n").endswith("}") or len(reader.states) > 2:
        file.warnings = ("it is cut short, and only its beginning was read",)
    return file


def _marked(token: re.Match[str]) -> str:
    if token[1] or token[0] in ("\\\n", "\\\r"):
        return f"\ufdd0{token[1] or 'par'}{token[2] or ''}\ufdd1"
    if token[0] in ("{", "}"):
        return "\ufdd0open\ufdd1{" if token[0] == "{" else "}\ufdd0close\ufdd1"
    return token[0] if len(token[0]) > 1 else f"\\'{ord(token[0]):x}"


class _Reader:
    def __init__(self) -> None:
        self.states = [_State()]
        self._runs: list[Run] = []
        self._aside: dict[str, list[str]] = {}
        self._blocks: list[Block] = []
        self._cell: list[Block] = []
        self._row: list[str] = []

    def write(self, text: str) -> None:
        state = self.states[-1]
        if not (text := written(text, state.setting)):
            return
        if state.place == "body":
            self._runs.append((text, state.style))
        else:
            self._aside.setdefault(state.place, []).append(text)

    def obey(self, word: str, number: int) -> None:
        if word == "open":
            self.states.append(self.states[-1])
        elif word == "close":
            del self.states[max(len(self.states) - 1, 1) :]
        elif word not in ("par", "sect", "page", "cell", "row"):
            self.states[-1] = _changed(self.states[-1], word, number)
            if re.fullmatch(_PLACES, word):
                self.write("\n")
        elif self.states[-1].place != "body":
            self.write("\n")
        else:
            self._end(word)

    def _end(self, word: str) -> None:
        state = self.states[-1]
        blocks = self._cell if state.in_table or word == "cell" else self._blocks
        blocks += paragraph_lines(self._runs, state.align, state.level)
        notes = self._lines("footnote") + self._lines("shptxt")
        blocks += (Line(NO_WORDS, 0, gap=1, full_text=note) for note in notes)
        self._runs = []
        if word == "cell":
            self._row.append(text_of_cell(self._cell))
            self._cell = []
        elif word == "row":
            if not self._blocks or not isinstance(table := self._blocks[-1], Cells):
                self._blocks.append(table := Cells())
            table.rows.append(self._row)
            self._row = []

    def _lines(self, place: str) -> list[str]:
        return list(filter(None, map(str.strip, "".join(self._aside.pop(place, ())).split("\n"))))

    def finished(self) -> OfficeFile:
        self._end("par")
        unfinished = Cells([[*self._row, *texts_of(self._cell)]])
        properties = {name: " ".join(self._lines(word)) for word, name in _PROPERTIES.items()}
        places = [place for place in self._aside if place.startswith(("header", "footer"))]
        headers = [line for place in places for line in self._lines(place)]
        return OfficeFile([Part([*self._blocks, unfinished])], properties, headers)


def _changed(state: _State, word: str, number: int) -> _State:
    if setting := _SETTINGS.get(word):
        is_on = number and word != "nosupersub"
        return state._replace(
            setting=state.setting | setting if is_on else state.setting & ~setting
        )
    match word:
        case "pard":
            return _State(state.place, state.style, state.setting)
        case "plain":
            return state._replace(style=Style(12), setting=Setting.PLAIN)
        case "b":
            return state._replace(style=state.style._replace(bold=bool(number)))
        case "fs":
            return state._replace(style=state.style._replace(size=number / 2))
        case "outlinelevel":
            return state._replace(level=number + 1 if 0 <= number < 9 else None)
        case "intbl":
            return state._replace(in_table=True)
        case "qc" | "qr" | "ql" | "qj":
            return state._replace(align=_ALIGNMENTS[word])
    return state._replace(place=word, setting=Setting.PLAIN)
