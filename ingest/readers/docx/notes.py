"""Footnotes and endnotes, numbered in the order in which the text refers to them."""

from ingest.readers.docx.package import Package
from ingest.readers.docx.runs import runs_of
from ingest.readers.docx.styles import Styles
from ingest.readers.docx.xml import W, within
from ingest.readers.zipped_xml import Element
from ingest.values.runs import Setting, in_full, written

_REFERENCES = (f"{W}footnoteReference", f"{W}endnoteReference")


class Notes:
    def __init__(self, package: Package, styles: Styles) -> None:
        self._styles = styles
        self._unread = {
            (f"{note.tag}Reference", note.get(f"{W}id")): note
            for note in (*package.footnotes, *package.endnotes)
        }
        self._count = 0
        self._referred: list[str] = []

    def mark_in(self, run: Element) -> str:
        """The raised number of the note that a run refers to, if it does."""
        reference = next(run.iterchildren(*_REFERENCES), None)
        key = ("", "") if reference is None else (reference.tag, reference.get(f"{W}id"))
        if (note := self._unread.pop(key, None)) is None:
            return ""
        self._count += 1
        mark = written(str(self._count), Setting.RAISED)
        texts = ("".join(text for _, text in runs_of(p, self._styles)) for p in within(note, "p"))
        self._referred.append(in_full(" ".join(" ".join([mark, *texts]).split())))
        return mark

    def take(self) -> list[str]:
        """The notes that were referred to since the last call."""
        notes, self._referred = self._referred, []
        return notes
