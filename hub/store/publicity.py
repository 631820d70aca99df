"""Keeping the paths of files from other people."""

from hub.errors import ShowsPaths
from hub.store.generations import Generation


def refuse_paths(generation: Generation, *, give_example: bool = False) -> None:
    if url := generation.shown_path:
        example = f", such as {url[url.lower().index('file:') :]}" if give_example else ""
        raise ShowsPaths(
            f"the hub has file: URLs, which would show others the paths of files{example}: "
            "ingest them again with `--base URL --prune`, or remove them and undo their "
            "corrections; or else pass --show-paths"
        )
