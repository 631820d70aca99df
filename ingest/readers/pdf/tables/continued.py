"""A table that goes on from the page before. Each page's part stays a table of its own."""

from dataclasses import replace

from ingest.readers.pdf.tables.find import PlacedTable


def as_continued(part: PlacedTable, before: PlacedTable) -> PlacedTable:
    """With the headers of the part before, if it has none of its own. Otherwise unchanged."""
    table, earlier = part.table, before.table
    adjoins = before.ends_page and part.begins_page and table.page == (earlier.page or 0) + 1
    same_columns = (
        len(table.rows[0]) == len(earlier.rows[0])
        and len(part.widths) == len(before.widths)
        and all(
            abs(a - b) < 0.03 * part.box.width
            for a, b in zip(part.widths, before.widths, strict=True)
        )
    )
    is_captioned = any(line.box.y < part.box.top for line in part.caption)
    if not (adjoins and same_columns) or is_captioned or part.first_row_is_bold:
        return part
    if earlier.header_rows and table.rows[0] == earlier.rows[0]:
        return part
    return replace(
        part,
        table=replace(
            table,
            header_rows=0,
            header_columns=earlier.header_columns,
            orientation=earlier.orientation,
            caption=table.caption or earlier.caption,
            continues=True,
        ),
    )
