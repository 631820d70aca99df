"""What went wrong on which pages, as one warning for each cause."""

from collections.abc import Iterator

_PAGES_TO_LIST = 5


class Problems:
    def __init__(self) -> None:
        self._pages_with: dict[str, list[int]] = {}

    def note(self, problem: str, page: int) -> None:
        self._pages_with.setdefault(problem, []).append(page)

    def __contains__(self, problem: str) -> bool:
        return problem in self._pages_with

    def __iter__(self) -> Iterator[str]:
        for problem, pages in self._pages_with.items():
            listed = ", ".join(map(str, pages[:_PAGES_TO_LIST]))
            more = f" and {len(pages) - _PAGES_TO_LIST} more" if pages[_PAGES_TO_LIST:] else ""
            yield f"page{'s' if pages[1:] else ''} {listed}{more}: {problem}"
