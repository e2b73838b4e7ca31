"""The one search that a game is waiting for, if any, and what is to be done with its result."""

import time
from collections.abc import Callable

from ..worker.searches import Search, SearchRequest, SearchService


class PendingSearch:
    def __init__(self, searches: SearchService, wake: Callable[[], object]) -> None:
        self._searches, self._wake = searches, wake
        self._search: Search | None = None
        self._finish: Callable[[Search], None] = lambda search: None
        self._not_before = 0.0

    def __bool__(self) -> bool:
        return self._search is not None

    @property
    def is_thinking(self) -> bool:
        return bool(self._search and self._search.began and not self._search.done)

    @property
    def is_answered(self) -> bool:
        return bool(self._search and self._search.done)

    @property
    def progress(self) -> str:
        """What the computer is doing, if it is not yet ready to think."""
        return self._search.progress if self._search else ""

    @property
    def seconds_until_due(self) -> float | None:
        """None until there is an answer."""
        return self._not_before - time.monotonic() if self.is_answered else None

    def start(self, request: SearchRequest, finish: Callable[[Search], None], delay: float = 0) -> None:
        """This replaces any other search. `collect` calls `finish`, but not before `delay` seconds have passed."""
        self.cancel()
        self._search = self._searches.submit(request, self._wake)
        self._finish, self._not_before = finish, time.monotonic() + delay

    def cancel(self) -> None:
        if self._search:
            self._search.cancel()
            self._search = None

    def collect(self) -> None:
        if (search := self._search) and search.done and time.monotonic() >= self._not_before:
            self._search = None
            self._finish(search)
