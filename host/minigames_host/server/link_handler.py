"""The server's end of the link to one session's process."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from .broker import Broker
from .load import Load
from .search_pool import SearchPool, Waiter
from .wire import SessionStart, encode

LARGEST_BACKLOG = 1 << 20
"""A process that leaves this many bytes of its link unread is stuck."""


class LinkHandler:
    def __init__(
        self,
        broker: Broker,
        pool: SearchPool,
        load: Load,
        writer: asyncio.StreamWriter,
        on_stuck: Callable[[], None],
    ) -> None:
        self._broker, self._pool, self._writer, self._on_stuck = broker, pool, writer, on_stuck
        self._load = load
        self._topics: set[str] = set()
        self._waiters: dict[int, Waiter] = {}

    async def serve(self, reader: asyncio.StreamReader, start: SessionStart) -> int | None:
        """Run until the process ends. Returns its exit status, or None if it died without giving one."""
        status = None
        self._send("start", start)
        try:
            with suppress(OSError, ValueError):  # a process that is killed may leave half a line
                async for line in reader:
                    kind, *content = json.loads(line)
                    if kind == "exit":
                        [status] = content
                        break
                    self._obey(start.player or start.session, kind, *content)
        finally:
            self._writer.close()
            for topic in self._topics:
                self._broker.unsubscribe(self, topic)
                if status:  # a signal may have come between a commit and its news
                    self._broker.publish(topic)
            for waiter in self._waiters.values():
                self._pool.cancel(waiter)
        return status

    def notify(self, topic: str) -> None:
        self._send("changed", topic)

    def _obey(self, player: int, kind: str, subject: Any, *request: Any) -> None:
        match kind:
            case "publish":
                self._broker.publish(subject)
            case "used":
                self._load.add(subject)
            case "subscribe":
                self._topics.add(subject)
                self._broker.subscribe(self, subject)
            case "unsubscribe":
                self._topics.discard(subject)
                self._broker.unsubscribe(self, subject)
            case "search":
                waiter = self._waiters[subject] = Waiter(player, partial(self._reply, subject))
                self._pool.submit(waiter, *request)
            case "cancel" if subject in self._waiters:
                self._pool.cancel(self._waiters.pop(subject))

    def _reply(self, search: int, kind: str, content: dict[str, Any]) -> None:
        if kind == "result":
            self._waiters.pop(search, None)
        self._send(kind, search, content)

    def _send(self, *message: object) -> None:
        if self._writer.transport.get_write_buffer_size() > LARGEST_BACKLOG:
            self._on_stuck()
        elif not self._writer.is_closing():
            self._writer.write(encode(*message))
