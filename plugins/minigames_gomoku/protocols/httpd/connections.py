"""The daemon's connections: how many may be open, and how long a client may keep one waiting.

uvicorn limits neither the time nor the size of a head, and asyncio accepts connections until the files run out.
So the daemon accepts them itself, and hands each one to uvicorn's HTTP protocol.
"""

import asyncio
import logging
import math
import socket
import sys
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import cast

from starlette.types import ASGIApp, Message, Receive, Scope, Send

log = logging.getLogger(__name__)

REQUEST_SECONDS = 20
"""The time for a client to send a whole request, counted from its connecting or from the last reply."""
MOST_UNCLAIMED_BYTES = 1 << 20
"""What a client may send while no request of its is being served, which bounds the size of a head."""
USUAL_LIMIT = 1000
SMALLEST_LIMIT = 8
RESERVED_FILES = 24
"""For the log, the listeners, the event loop and the start of a worker."""
FILES_PER_WORKER = 3
WARNING_INTERVAL = 10
RETRY_SECONDS = 0.1


def connection_limit(workers: int, queue: int) -> int:
    """Room for a full queue and as many again, if the process may open that many files."""
    wanted = max(USUAL_LIMIT, 2 * (workers + queue))
    if sys.platform == "win32":
        return wanted
    import resource

    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if files == resource.RLIM_INFINITY:
        return wanted
    return max(SMALLEST_LIMIT, min(wanted, files - RESERVED_FILES - FILES_PER_WORKER * workers))


class OccasionalWarning:
    """A warning that is logged at most once in WARNING_INTERVAL, however often its cause occurs."""

    def __init__(self) -> None:
        self._last = -math.inf

    def log(self, message: str, *arguments: object) -> None:
        if time.monotonic() - self._last >= WARNING_INTERVAL:
            self._last = time.monotonic()
            log.warning(message, *arguments)


async def accept_forever(listener: socket.socket, take: Callable[[socket.socket], Awaitable[None]]) -> None:
    """Passes connections to `take` one at a time, so that those not yet taken use no file."""
    loop, failure = asyncio.get_running_loop(), OccasionalWarning()
    listener.setblocking(False)
    while True:
        try:
            connection, _ = await loop.sock_accept(listener)
        except OSError as error:
            failure.log("Cannot accept a connection: %s", error)
            await asyncio.sleep(RETRY_SECONDS)
            continue
        try:
            await take(connection)
        except OSError:  # the client has gone already
            connection.close()
        await asyncio.sleep(0)  # sock_accept does not yield while connections are waiting


class Connections:
    """At the limit, a new connection takes the place of the one that has waited longest for its client."""

    def __init__(self, limit: int, http_protocol: Callable[[dict[str, object]], asyncio.Protocol]) -> None:
        """`http_protocol` is given the state that the connection's requests are to find in their scope."""
        self.http_protocol = http_protocol
        self.open: set[Connection] = set()
        self.deadlines: dict[Connection, asyncio.TimerHandle] = {}
        """The connections that are waiting for their clients, oldest first."""
        self._limit = limit
        self._full = OccasionalWarning()

    async def take(self, client: socket.socket) -> None:
        if len(self.open) >= self._limit:
            self._full.log(
                "At the limit of %d connections: closing those that have been idle longest", self._limit
            )
            if not self.deadlines:
                client.close()
                return
            next(iter(self.deadlines)).abort()
        await asyncio.get_running_loop().connect_accepted_socket(lambda: Connection(self), client)


class Connection(asyncio.Protocol):
    """Passes every event on to the HTTP protocol, and keeps a deadline whenever it is the client's turn."""

    def __init__(self, connections: Connections) -> None:
        self._connections = connections
        self.serving = False
        self.unclaimed_bytes = 0
        self._http = connections.http_protocol({"connection": self})

    def start_deadline(self) -> None:
        self.cancel_deadline()
        if self in self._connections.open:
            self._connections.deadlines[self] = asyncio.get_running_loop().call_later(
                REQUEST_SECONDS, self.abort
            )

    def cancel_deadline(self) -> None:
        if deadline := self._connections.deadlines.pop(self, None):
            deadline.cancel()

    def abort(self) -> None:
        """A graceful close would wait for ever on a client that does not read."""
        self.cancel_deadline()
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._connections.open.add(self)
        self.start_deadline()
        self._http.connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.open.discard(self)
        self.cancel_deadline()
        self._http.connection_lost(exc)
        del self._http  # it refers back to this, which would keep both until the next garbage collection

    def data_received(self, data: bytes) -> None:
        self.unclaimed_bytes += 0 if self.serving else len(data)
        if self.unclaimed_bytes > MOST_UNCLAIMED_BYTES:
            self.abort()
        else:
            self._http.data_received(data)

    def eof_received(self) -> bool | None:
        return self._http.eof_received()

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()


def with_deadlines(app: ASGIApp) -> ASGIApp:
    """Lifts a connection's deadline from the end of each request to the start of its reply."""

    async def watched(scope: Scope, receive: Receive, send: Send) -> None:
        connection = cast(Mapping[str, Connection], scope["state"])["connection"]

        async def watched_receive() -> Message:
            message = await receive()
            if message["type"] == "http.request" and not message.get("more_body"):
                connection.cancel_deadline()
            return message

        async def watched_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                connection.start_deadline()
                connection.serving = False
            await send(message)

        connection.serving, connection.unclaimed_bytes = True, 0
        await app(scope, watched_receive, watched_send)

    return watched
