"""What all of a server's connections share."""

import asyncio
import socket
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any

from ..errors import HostError
from ..plugins.registry import Registry
from .bookkeeper import Bookkeeper
from .broker import Broker
from .fork_server import KILL_DELAY, STOP_GRACE
from .launcher import Launcher
from .limits import Limits
from .link_handler import LinkHandler
from .load import Load
from .search_pool import SearchPool
from .ssh.keys import AuthorizedKeys
from .wire import LONGEST_MESSAGE, SessionStart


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
        self.load = Load()
        self.tasks: set[asyncio.Task[None]] = set()
        self.job_ids = count(-1, -1)
        self._sessions = 0

    @property
    def full(self) -> str:
        return f"The server is full: its limit is {self.limits.connections} connections. Try again later."

    @property
    def is_busy(self) -> bool:
        return self.load.percent > self.limits.load_percent

    async def run_process(
        self,
        start: SessionStart,
        streams: Sequence[int],
        ending: asyncio.Event,
        on_stuck: Callable[[], None],
        on_launch: Callable[[], None] = lambda: None,
    ) -> int | None:
        """Fork a process, and serve its link until it ends or `ending` is set. None if it gave no exit status."""
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                await self.launcher.launch(start.session, [theirs.fileno(), *streams])
            on_launch()
            reader, writer = await asyncio.open_connection(sock=ours, limit=LONGEST_MESSAGE)
            link = LinkHandler(self.broker, self.pool, self.load, writer, on_stuck)
            stopper = asyncio.create_task(self._stop_when(ending, start.session, writer))
            try:
                status = await link.serve(reader, start)
            finally:
                stopper.cancel()
                with suppress(OSError):
                    await writer.wait_closed()
        await self.launcher.stop(start.session)
        if status is None:
            self.broker.publish_all()
        return status

    async def _stop_when(self, ending: asyncio.Event, session: int, link: asyncio.StreamWriter) -> None:
        await ending.wait()
        await self.launcher.stop(session)
        await asyncio.sleep(KILL_DELAY + STOP_GRACE)
        link.transport.abort()  # the fork server must have died, and the process ends itself when its link closes

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task

    @contextmanager
    def admitted(self) -> Iterator[None]:
        """Count a session against the limit, since one connection may carry several."""
        if self._sessions >= self.limits.connections:
            raise HostError(self.full)
        self._sessions += 1
        try:
            yield
        finally:
            self._sessions -= 1
