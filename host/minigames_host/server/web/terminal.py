"""The shell, over a WebSocket.

Binary frames are the terminal's bytes. Text frames are the page's `resize COLUMNS ROWS` and `ping`, and the server's
JSON: `{}` answers a ping, and `{"ended": TEXT, "reconnect": BOOL}` is the last frame.
"""

import asyncio
import json
import re
from collections.abc import Callable
from contextlib import suppress

from aiohttp import WSMessage, WSMsgType, web

from ...errors import HostError
from ..connection import GOODBYE_TIME, STOPPING, Connections
from ..limits import INPUT_BURST, KEEPALIVE_INTERVAL, KEEPALIVE_MISSES
from ..services import Services
from ..session import TOO_MUCH_INPUT, Session
from .connection import BrowserConnection
from .links import command_for
from .visitors import Visitor

ENVIRONMENT = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
SIZE = re.compile(r"([0-9]{1,5}) ([0-9]{1,5})")
LARGEST_FRAME = INPUT_BURST
FRAME_COST = 32
"""The bytes that each frame counts for besides its own, so that a flood of empty ones is limited too."""
LARGEST_BACKLOG = 64 << 10
"""While this many bytes wait for the client, nothing more is taken from its shell."""
HEARTBEAT = KEEPALIVE_INTERVAL * KEEPALIVE_MISSES / 1.5
"""aiohttp pings after this long, and waits half as long again."""
NO_TERMINAL = "The key that linked this browser is given no terminal on this server. Use ssh."
REPLACED = "This tab has connected again."


class TerminalConnection(BrowserConnection):
    def __init__(self, connections: Connections, visitor: Visitor, request: web.Request) -> None:
        super().__init__(connections, visitor)
        self._request, self._tab = request, (visitor.fingerprint, request.query.get("tab"))
        self._socket = web.WebSocketResponse(
            timeout=GOODBYE_TIME,
            autoping=False,
            heartbeat=HEARTBEAT,
            compress=False,
            writer_limit=LARGEST_BACKLOG,
            max_msg_size=LARGEST_FRAME,
        )
        self._unsent = bytearray()
        self._last_frame: str | None = None
        self._has_news = asyncio.Event()

    async def serve(self, on_upgrade: Callable[[], None]) -> web.WebSocketResponse:
        query = self._request.query
        command, size = command_for(query.get("link", "")), SIZE.fullmatch(query.get("size", "80 24"))
        if command is None or size is None:
            raise web.HTTPBadRequest(text="The link or the terminal's size is not valid.")
        try:
            await self._socket.prepare(self._request)
        except ValueError:  # aiohttp's own refusal fails on a header that is not ASCII
            raise web.HTTPBadRequest(text="The WebSocket handshake is not valid.") from None
        on_upgrade()
        sender = asyncio.create_task(self._send())
        try:
            await self._play(command, (int(size[1]), int(size[2])))
        except HostError as error:
            self.finish(str(error))
        finally:
            if self._last_frame is not None:
                await asyncio.wait([sender], timeout=GOODBYE_TIME)
            sender.cancel()
            self._cancel_timer()
            # Closing would wait for a client that does not read, and nothing would limit that wait.
            if (transport := self._request.transport) and transport.get_write_buffer_size():
                transport.abort()
        return self._socket

    def write(self, data: bytes) -> None:
        self._unsent += data
        self._has_news.set()
        if len(self._unsent) > LARGEST_BACKLOG:
            self.set_congested(True)

    def finish(self, reason: str) -> None:
        """Send what is left, then the reason, and close."""
        self._last_frame = json.dumps({"ended": reason, "reconnect": STOPPING in reason})
        self._has_news.set()
        self._disconnect_after(GOODBYE_TIME, reason)

    async def _play(self, command: str, size: tuple[int, int]) -> None:
        restrictions = self._visitor.restrictions
        if restrictions.get("no-pty"):
            raise HostError(NO_TERMINAL)
        self._close_earlier_connection()
        with self._counted():
            session = _TerminalSession(self._services, self)
            self.sessions.add(session)
            session.start(str(restrictions.get("command", command)), ENVIRONMENT, size)
            with suppress(OSError):
                async for message in self._socket:
                    if message.type == WSMsgType.ERROR:
                        break
                    if not self._received.take(FRAME_COST + len(message.data)):
                        self.close(TOO_MUCH_INPUT)
                        raise HostError(TOO_MUCH_INPUT)
                    await self._obey(session, message)

    def _close_earlier_connection(self) -> None:
        """A phone that changes networks leaves its old connection open, where it would count against the limits."""
        for other in list(self._connections.all):
            if isinstance(other, TerminalConnection) and self._tab[1] and other._tab == self._tab:
                other.close(REPLACED)

    async def _obey(self, session: Session, message: WSMessage) -> None:
        if message.type == WSMsgType.BINARY:
            session.feed(message.data)
        elif message.type == WSMsgType.PING:
            await self._socket.pong(message.data)
        elif message.type == WSMsgType.TEXT:
            word, _, rest = message.data.partition(" ")
            if word == "ping":
                await self._socket.send_str("{}")
            elif word == "resize" and (size := SIZE.fullmatch(rest)):
                session.resize(int(size[1]), int(size[2]))

    async def _send(self) -> None:
        with suppress(OSError):  # the client has gone
            while self._unsent or self._last_frame is None:
                if not self._unsent:
                    self._has_news.clear()
                    await self._has_news.wait()
                    continue
                data, self._unsent = bytes(self._unsent), bytearray()
                if self.congested:
                    self.set_congested(False)
                await self._socket.send_bytes(data)
            await self._socket.send_str(self._last_frame)
            await self._socket.close()

    def _disconnect(self, reason: str) -> None:
        if transport := self._request.transport:
            transport.abort()


class _TerminalSession(Session):
    in_browser = True

    def __init__(self, services: Services, connection: TerminalConnection) -> None:
        super().__init__(services, connection)
        self._connection = connection

    def _write(self, data: bytes, is_error: bool) -> None:
        self._connection.write(data)

    def _finish(self, status: int | None) -> None:
        if self in self._connection.sessions:
            self._connection.finish(" ".join(self.last_words))
