"""Runs one of a player's commands for its output, in a session like any other."""

import asyncio
import shlex
import tempfile
from contextlib import ExitStack
from typing import IO

from ...errors import HostError
from ..connection import Connections
from ..services import Services
from ..session import DIED, Owner, Session
from .connection import BrowserConnection
from .visitors import Visitor

LONGEST_ERRORS = 4000


async def output_of(connections: Connections, visitor: Visitor, *words: str) -> IO[bytes]:
    """A temporary file, which the caller closes. Raises HostError with what a command that failed has said."""
    if "command" in visitor.restrictions:
        raise HostError("the key that linked this browser may run only one command")
    with ExitStack() as stack:
        output = stack.enter_context(tempfile.TemporaryFile())
        await _CommandConnection(connections, visitor).run(shlex.join(words), output)
        output.seek(0)
        stack.pop_all()
    return output


class _CommandConnection(BrowserConnection):
    async def run(self, command: str, output: IO[bytes]) -> None:
        with self._counted():
            session = _CommandSession(self._services, self, output)
            self.sessions.add(session)
            session.start(command, {}, None)
            session.end_input()
            if await asyncio.shield(session.status) != 0 or session.last_words:
                errors = session.errors.decode(errors="replace").replace("Error: ", "")
                raise HostError(" ".join([*session.last_words, *errors.splitlines()]) or DIED)

    def _disconnect(self, reason: str) -> None:
        """Its session has been ended, and the request ends with that."""


class _CommandSession(Session):
    def __init__(self, services: Services, owner: Owner, output: IO[bytes]) -> None:
        super().__init__(services, owner)
        self._output, self.errors = output, b""
        self.status: asyncio.Future[int | None] = asyncio.get_running_loop().create_future()

    def _write(self, data: bytes, is_error: bool) -> None:
        if is_error:
            self.errors = (self.errors + data)[-LONGEST_ERRORS:]
            return
        try:
            self._output.write(data)
        except OSError:
            self.end("The server has no room for that file just now.")

    def _finish(self, status: int | None) -> None:
        self.status.set_result(status)
