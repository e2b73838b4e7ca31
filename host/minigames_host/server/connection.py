"""One connection, by either door: who it is, and the limits that it is held to."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections import Counter

from ..storage.accounts import Login
from .admission import Admission, Restrictions
from .limits import INPUT_BURST, INPUT_RATE, PROTOCOL_OVERHEAD, TokenBucket, network_of
from .services import Services
from .session import Session

GOODBYE_TIME = 4.0
"""The seconds that a connection gets to hear why it is being closed."""
STOPPING = "The server is stopping. Your games are kept, and their clocks stop until it is back."


class Connections:
    """The open connections of both doors, counted together against the limits."""

    def __init__(self, services: Services, admission: Admission) -> None:
        self.services, self.admission = services, admission
        self.all: set[Connection] = set()
        self.logged_in: set[Connection] = set()
        self.by_network: Counter[bytes] = Counter()


class Connection(ABC):
    def __init__(self, connections: Connections) -> None:
        self._connections, self._services = connections, connections.services
        self._loop = asyncio.get_running_loop()
        self.fingerprint = self.address = ""
        self.restrictions: Restrictions | None = None
        self.sessions: set[Session] = set()
        self.congested = False
        """Whether the client has fallen behind with reading."""
        self.last_input = time.monotonic()
        self._network = b""
        self._refusal = ""
        self._closing = False
        self._timer: asyncio.TimerHandle | None = None
        self._typed = TokenBucket(INPUT_RATE, INPUT_BURST)
        self._received = TokenBucket(INPUT_RATE * PROTOCOL_OVERHEAD, INPUT_BURST * PROTOCOL_OVERHEAD)

    @property
    def login(self) -> Login:
        return self._connections.admission.login(self.fingerprint, self.address)

    def restrictions_for(self, fingerprint: str) -> Restrictions | None:
        return self._connections.admission.of_key(fingerprint, self.address)

    def close(self, reason: str) -> None:
        """Each session is ended first, so that it can restore its terminal and show the reason."""
        if self._closing:
            return
        self._closing = True
        self._disconnect_after(GOODBYE_TIME if self.sessions else 0, reason)
        for session in list(self.sessions):
            session.end(reason)

    def accepts_input(self, size: int) -> bool:
        self.last_input = time.monotonic()
        return self._typed.take(size)

    def set_congested(self, congested: bool) -> None:
        self.congested = congested
        for session in self.sessions:
            session.update_flow()

    def session_ended(self, session: Session) -> None:
        self.sessions.discard(session)

    def _arrive(self, address: str) -> tuple[int, int | None]:
        """Count this connection. Returns how many its address now has, and the limit on that."""
        connections = self._connections
        self.address, self._network = address, network_of(address)
        connections.all.add(self)
        connections.by_network[self._network] += 1
        count, most = connections.by_network[self._network], self._services.limits.most_from(address)
        if most and count > most:
            self._refusal = f"Too many connections from your address: the limit is {most}."
        return count, most

    def _why_refused(self) -> str:
        """Empty unless the connection is over a limit."""
        if len(self._connections.logged_in) >= self._services.limits.connections:
            self._refusal = self._services.full
        return self._refusal

    def _log_in(self, fingerprint: str) -> None:
        self._cancel_timer()
        self.fingerprint, self.last_input = fingerprint, time.monotonic()
        self._connections.logged_in.add(self)

    def _leave(self) -> None:
        self._cancel_timer()
        self._connections.all.discard(self)
        self._connections.logged_in.discard(self)
        self._connections.by_network -= Counter([self._network])

    def _disconnect_after(self, seconds: float, reason: str) -> None:
        self._cancel_timer()
        self._timer = self._loop.call_later(seconds, self._disconnect, reason)

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    @abstractmethod
    def _disconnect(self, reason: str) -> None:
        """End the connection now."""
