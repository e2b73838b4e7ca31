"""What all of a server's connections share."""

import asyncio
from collections import Counter
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ..errors import HostError
from ..plugins.registry import Registry
from .bookkeeper import Bookkeeper
from .broker import Broker
from .launcher import Launcher
from .limits import SESSIONS_PER_PLAYER, Limits
from .search_pool import SearchPool
from .ssh.keys import AuthorizedKeys


class Services:
    def __init__(
        self, registry: Registry, limits: Limits, keys: AuthorizedKeys | None, fork_server: Sequence[str]
    ) -> None:
        """With no `keys`, any key is let in."""
        self.limits, self.keys = limits, keys
        self.broker = Broker()
        self.bookkeeper = Bookkeeper(self.broker)
        self.pool = SearchPool(registry, limits.searches)
        self.launcher = Launcher(fork_server)
        self.tasks: set[asyncio.Task[None]] = set()
        self._sessions: Counter[str] = Counter()

    @property
    def full(self) -> str:
        return f"The server is full: its limit is {self.limits.connections} connections. Try again later."

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task

    @contextmanager
    def admitted(self, fingerprint: str) -> Iterator[None]:
        """Count a session against the limits, since one connection may carry several."""
        if self._sessions.total() >= self.limits.connections:
            raise HostError(self.full)
        if self._sessions[fingerprint] >= SESSIONS_PER_PLAYER:
            raise HostError(f"You already have {SESSIONS_PER_PLAYER} sessions open, which is the limit.")
        self._sessions[fingerprint] += 1
        try:
            yield
        finally:
            self._sessions -= Counter([fingerprint])
