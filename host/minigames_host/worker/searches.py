"""What is asked of the worker, and what comes back."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from typing import Any, NamedTuple, Protocol, Self

from minigames import Decision

from ..errors import Fault

GRACE = 3.0
"""The seconds that an opponent may run past its budget."""
START_TIMEOUT = 30.0
"""The seconds allowed for the process to load its plugins, replay the game and prepare the opponent."""
LONGEST_PREPARATION = 300.0
"""An opponent that shows its progress gets START_TIMEOUT again each time, up to these seconds in all."""
STOP_PONDERING = "stop pondering"
"""The message that stops pondering. Unlike null, it does not cancel a search that somebody is waiting for."""


class FaultOwner(Protocol):
    """The owner to which an opponent's faults are reported, such as its plugin."""

    def record_fault(self, what: str) -> Fault: ...


class SearchTask(NamedTuple):
    """What the worker is sent, as a JSON list. It finds the game by its id and replays the moves."""

    game: str
    options: Mapping[str, Any]
    seed: int
    moves: Sequence[str]
    opponent: str
    seconds: float
    style: str = ""
    lines: int = 0
    """For an analysis, how many moves to weigh."""
    among: Sequence[str] = ()
    nodes: int | None = None
    """In place of the opponent's own limit."""
    pass_turn: bool = False
    """Search as if the side to move had passed, to find the threat."""
    stream: bool = False
    cores: int = 1
    may_ponder: bool = False
    """Whether the opponent may go on thinking afterwards, on a person's time."""


class SearchRequest(NamedTuple):
    """A request for a move. It holds no live match, so another thread can wait for the result."""

    task: SearchTask
    legal: Sequence[str] | None
    """None if the rules accept moves that they do not list."""
    plugin: FaultOwner
    name: str
    game_id: int | None = None
    """The stored game that it is asked for."""
    reveals: Sequence[Any] | None = None
    """The states that the answer would help the player with. None for a move in a game between people."""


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
        self.progress = ""
        """What the opponent says that it is doing before it begins."""
        self.latest: Decision | None = None
        """The opponent's best so far, if the request asked it to stream. Nothing is woken for it."""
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


class SearchService(ABC):
    """Where opponents think: in a process of this program's own, or in one that a server's players share."""

    @abstractmethod
    def submit(self, request: SearchRequest, wake: Callable[[], object] = lambda: None) -> Search:
        """Queue a search, and return at once."""

    def think(self, request: SearchRequest) -> SearchResult:
        """Run a search, and wait for its result."""
        return self.submit(request).result()

    def require_allowed(self, request: SearchRequest) -> None:  # noqa: B027
        """Raise HostError if `submit` would refuse this request."""

    def helpers(self) -> Sequence["SearchService"]:
        """More services, so that a long job can use every core. The caller closes them."""
        return ()

    def stop_pondering(self) -> None:  # noqa: B027
        """Stop thinking on the player's time, because the expected reply will not come."""

    def start(self) -> None:  # noqa: B027
        """Get ready ahead of the first search."""

    def close(self) -> None:  # noqa: B027
        """End any search that is under way."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
