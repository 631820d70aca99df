"""The labels with which entries begin: [1], [Lee03], 1., (1), 1) or a bullet."""

import re
from typing import NamedTuple

from ingest.structure.line import Line

_LABEL = re.compile(
    r"(?:[\[［〔【](?P<name>[^\]］〕】]{1,40})[\]］〕】]"
    r"|[(（]?(?P<number>\d{1,3})(?:[)）]|[.．](?!\d)|(?= +[^\sa-z\d(]))"
    r"|(?P<bullet>[-*+](?= )|[•・●○■]))\s*"
)


class Label(NamedTuple):
    form: str
    """What the labels of one list share."""
    number: int | None
    length: int
    """In the line's text."""

    def follows(self, other: "Label") -> bool:
        """A wrapped line may begin with a volume's number or with [Online], and is out of turn."""
        if self.form != other.form:
            return False
        if self.number is None or other.number is None:
            return self.number is other.number or self.form == "["
        return 0 < self.number - other.number <= (1000 if self.form == "[" else 3)


def label_of(line: Line) -> Label | None:
    match = _LABEL.match(line.text)
    if line.item:
        return Label("item", None, match.end() if match else 0)
    if not match:
        return None
    if name := match["name"]:
        is_remark = line.text[match.end("name") + 1 :].startswith((".", ","))
        return (
            None if is_remark else Label("[", int(name) if name.isdecimal() else None, match.end())
        )
    if number := match["number"]:
        return Label(match[0].strip().replace(number, "1"), int(number), match.end())
    return Label(match["bullet"], None, match.end())
