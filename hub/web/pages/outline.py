"""The rows of `section-text` as sections, each with its texts and lists in their order."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from hub.sparql.rows import Row
from ingest.structure.headings.markers import marker_of


@dataclass
class Part:
    """A section or a list item."""

    position: str = ""
    title: str = ""
    blocks: list["str | list[Part]"] = field(default_factory=list)

    @property
    def has_marker(self) -> bool:
        """Its title begins with its own number or bullet."""
        return marker_of(self.title) is not None

    def add_item(self, item: "Part") -> None:
        if self.blocks and isinstance(self.blocks[-1], list):
            self.blocks[-1].append(item)
        else:
            self.blocks.append([item])


def sections_of(rows: Iterable[Row]) -> list[Part]:
    """What stands under no section comes first, with no title."""
    opening = Part()
    parts, sections = {"": opening}, list[Part]()
    for row in rows:
        position = row["position"]
        part = parent = parts.get(position.rpartition(".")[0], opening)
        if row["kind"] in ("section", "item"):
            part = parts[position] = Part(position, row["title"])
            if row["kind"] == "item":
                parent.add_item(part)
            else:
                sections.append(part)
        if row["text"]:
            part.blocks.append(row["text"])
    return [opening, *sections] if opening.blocks else sections
