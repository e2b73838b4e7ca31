"""A search that a screen is waiting for, with its spinner."""

import asyncio
import time
from collections.abc import Callable

from minigames import Decision

from ....worker.searches import Search, SearchRequest
from ..app import Shell

SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
ASCII_SPINNER = "|/-\\"
SPINNER_INTERVAL = 0.1


def spinner(shell: Shell) -> str:
    frames = ASCII_SPINNER if shell.ascii else SPINNER
    return frames[int(time.monotonic() / SPINNER_INTERVAL) % len(frames)]


class PendingDecision:
    """Asking again, or cancelling, drops the result of the last search."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._search: Search | None = None
        self._tick_timer: asyncio.TimerHandle | None = None

    @property
    def busy(self) -> bool:
        return self._search is not None

    @property
    def spinner(self) -> str:
        return spinner(self._shell) if self.busy else ""

    def ask(self, request: SearchRequest, then: Callable[[Decision], object]) -> None:
        """If the opponent fails, the fault is shown and `then` is not called."""

        def collect() -> None:
            if self._search is search and search.done:
                self.cancel()
                self._shell.redraw()
                then(search.result().decision)

        self.cancel()
        search = self._search = self._shell.worker.submit(request, lambda: self._shell.from_thread(collect))
        self._tick()

    def cancel(self) -> None:
        if self._search:
            self._search.cancel()
        if self._tick_timer:
            self._tick_timer.cancel()
        self._search = self._tick_timer = None

    def _tick(self) -> None:
        self._tick_timer = self._shell.later(SPINNER_INTERVAL, self._tick)
