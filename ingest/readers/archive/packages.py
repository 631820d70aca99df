"""Documents that are zip files, and may be named so."""

from zipfile import ZipFile

from ingest.readers.zipped import read_member

_BY_MAIN_PART = {
    "word/document.xml": ".docx",
    "ppt/presentation.xml": ".pptx",
    "xl/workbook.xml": ".xlsx",
    "META-INF/container.xml": ".epub",
}
_BY_MIMETYPE = {
    b"application/vnd.oasis.opendocument.text": ".odt",
    b"application/vnd.oasis.opendocument.presentation": ".odp",
    b"application/vnd.oasis.opendocument.spreadsheet": ".ods",
}


def true_suffix(archive: ZipFile) -> str | None:
    """None for a plain archive."""
    names = set(archive.namelist())
    if "datapackage.json" in names and any(
        n.startswith("archive/") and ".warc" in n for n in names
    ):
        return ".wacz"
    if suffix := next((suffix for part, suffix in _BY_MAIN_PART.items() if part in names), None):
        return suffix
    if "mimetype" in names:
        return _BY_MIMETYPE.get(read_member(archive, archive.getinfo("mimetype"), 100).strip())
    return None
