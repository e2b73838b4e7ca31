"""The server's end of the fork server."""

import asyncio
import socket
import subprocess
from collections.abc import Sequence
from contextlib import suppress

from ..errors import HostError
from ..worker.processes import start_python
from . import server_log
from .fork_server import KILL_DELAY, READY, REQUEST, STOP_GRACE

START_TIMEOUT = 60.0


class Launcher:
    """If the fork server dies, the next session starts another. The sessions that it forked go on meanwhile."""

    def __init__(self, arguments: Sequence[str]) -> None:
        """`arguments` make Python run a fork server on its standard input."""
        self._arguments = arguments
        self._process: subprocess.Popen[bytes] | None = None
        self._control = socket.socket(socket.AF_UNIX)
        self._turn = asyncio.Lock()

    async def start(self) -> None:
        if self._process and self._process.poll() is None:
            return
        if self._process:
            server_log.warning("The process that starts players' shells had died, and is started again")
        self._control.close()
        self._control, theirs = socket.socketpair()
        self._control.setblocking(False)
        with theirs:
            self._process = start_python(*self._arguments, stdin=theirs.fileno(), stdout=subprocess.DEVNULL)
        with suppress(OSError):
            answer = asyncio.get_running_loop().sock_recv(self._control, len(READY))
            if await asyncio.wait_for(answer, START_TIMEOUT) == READY:
                return
        self._process.kill()
        self._process.wait()
        raise HostError("the process that starts players' shells could not be started")

    async def launch(self, session: int, descriptors: Sequence[int]) -> None:
        async with self._turn:
            await self.start()
            await self._send(session, descriptors)

    async def stop(self, session: int) -> None:
        """End a session's process, by force if it does not end when asked."""
        async with self._turn:
            with suppress(OSError):
                await self._send(session, [])

    async def close(self) -> None:
        """End every session's process, and wait for them."""
        self._control.close()
        if process := self._process:
            try:
                await asyncio.to_thread(process.wait, KILL_DELAY + 2 * STOP_GRACE)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()

    async def _send(self, session: int, descriptors: Sequence[int]) -> None:
        while True:
            try:
                socket.send_fds(self._control, [REQUEST.pack(session)], descriptors)
                return
            except BlockingIOError:
                await asyncio.sleep(0.01)
