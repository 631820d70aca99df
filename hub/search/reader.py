"""Opening a generation's index."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tantivy import Index, Searcher

from hub.errors import HubError
from hub.search.schema import FOLDER, schema
from hub.store.generations import Generation
from hub.store.opened import LastOpened


def searcher_of(generation: Generation) -> Searcher:
    return _searcher(generation.path) if generation.path else Index(schema()).searcher()


@LastOpened
def _searcher(generation: Path) -> Searcher:
    if Generation(generation).outdated:
        raise HubError("another version of metahub has written to the hub: start this one again")
    # Tantivy writes a lock file even to read, and a generation may be read-only. So it opens a
    # folder of links; once it has mapped the files, it needs that folder no more.
    with TemporaryDirectory(prefix="metahub-", ignore_cleanup_errors=True) as scratch:
        (links := Path(scratch, "links")).mkdir()
        try:
            for file in (generation / FOLDER).iterdir():
                if file.suffix != ".lock":
                    (links / file.name).symlink_to(file)
            index = Index.open(str(links))
        except (FileNotFoundError, ValueError) as error:
            raise HubError("the search index is damaged: run `metahub reindex`") from error
        index.config_reader("manual")
        searcher = index.searcher()
        links.rename(links.with_name("gone"))  # its watcher thread may still want to write there
        return searcher
