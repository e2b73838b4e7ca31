"""What is asked of the worker, and what comes back."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, NamedTuple

from minigames import Decision

from ..errors import Fault
from ..plugins.plugin import Plugin

GRACE = 3.0
"""The seconds that an opponent may run past its budget."""
START_TIMEOUT = 30.0
"""The seconds allowed for the process to load its plugins, replay the game and prepare the opponent."""


class SearchRequest(NamedTuple):
    """A request for a move. It holds no live match, so another thread can wait for the result."""

    message: dict[str, Any]
    """What the worker is sent: `game`, `options`, `seed`, `moves`, `opponent` and `seconds`."""
    legal: Sequence[str] | None
    """None if the rules accept moves that they do not list."""
    plugin: Plugin
    """The plugin that answers for the opponent's faults."""
    name: str


class SearchResult(NamedTuple):
    decision: Decision
    seconds: float
    fault: Fault | None = None
    """Set if the opponent failed after it gave this decision."""


class Cancelled(Exception):
    """The search's result is no longer wanted."""


class Search:
    """A request that has been handed to the worker."""

    def __init__(self, request: SearchRequest, wake: Callable[[], object]) -> None:
        """`wake` is called from another thread when the opponent begins to think, and again when it has finished."""
        self.request = request
        self.wake = wake
        self.began = False
        self.cancelled = threading.Event()
        self.future: Future[SearchResult] = Future()

    @property
    def done(self) -> bool:
        return self.future.done()

    def result(self) -> SearchResult:
        """Wait for the opponent's last decision. Raises Fault if it gave none, and Cancelled after `cancel`."""
        return self.future.result()

    def cancel(self) -> None:
        self.cancelled.set()
