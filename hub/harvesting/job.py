"""What a worker does with one answer."""

from pathlib import Path

from hub.catalog.sources import Source
from hub.catalog.triples.bundle import Bundle, make_bundle
from ingest.content import Content
from ingest.harvest.lead import Expect
from ingest.harvest.visit import Visit


def survey_into_bundle(
    content: Content, expect: Expect, source: Source, spool: Path
) -> tuple[Visit, Bundle | None]:
    from ingest.harvest.survey import survey  # only workers need the readers

    visit, readings = survey(content, expect)
    return visit, make_bundle(source, readings, spool) if readings else None
