"""What a browser's connections have in common, whether they carry the shell or one command's output."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...errors import HostError
from .. import server_log
from ..connection import Connection, Connections
from .visitors import Visitor


class BrowserConnection(Connection):
    def __init__(self, connections: Connections, visitor: Visitor) -> None:
        super().__init__(connections)
        self._visitor, self.restrictions = visitor, visitor.restrictions

    @contextmanager
    def _counted(self) -> Iterator[None]:
        """Raises HostError if the connection is over a limit."""
        self._arrive(self._visitor.address)
        try:
            if refusal := self._why_refused():
                server_log.info("Refused %s: %s", self.address, refusal)
                raise HostError(refusal)
            self._log_in(self._visitor.fingerprint)
            yield
        finally:
            for session in list(self.sessions):
                session.abandon()
            self._leave()
