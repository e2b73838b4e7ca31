"""One SSH connection: who it is, and the limits that it is held to."""

import asyncio
import ipaddress
import time
from collections import Counter
from collections.abc import Sequence
from typing import Any

import asyncssh

from ...storage.accounts import Login
from ...storage.invite_codes import NOT_VALID, is_code
from ...ui.text.labels import sentence
from .. import server_log
from ..limits import DEFAULT_PER_ADDRESS, INPUT_BURST, INPUT_RATE, PROTOCOL_OVERHEAD, TokenBucket
from ..services import Services
from .admission import Admission
from .session import TOO_MUCH_INPUT, Session

GOODBYE_TIME = 4.0
"""The seconds that a connection gets to hear why it is being closed."""
LARGEST_BACKLOG = 4 << 20
"""Sessions stop writing long before this many bytes wait for the client, so only a flood of requests reaches it."""
NEEDS_A_KEY = (
    "This server knows its players by their SSH keys. Make one with `ssh-keygen`, and connect again.\n"
)
KEY_NOT_LISTED = "This server does not know your key. Ask whoever runs it for an invite code.\n"
LONGEST_LOGGED_NAME = 14
"""A longer user name is left out of the log, since it may be an invite code with a slip in it."""


class Connections:
    """The open connections, counted against the limits."""

    def __init__(self, services: Services, admission: Admission) -> None:
        self.services, self.admission = services, admission
        self.all: set[Connection] = set()
        self.logged_in: set[Connection] = set()
        self.by_network: Counter[bytes] = Counter()


class Connection(asyncssh.SSHServer):
    """The base class refuses every kind of forwarding, and every way to log in but those that are allowed here."""

    _ssh: asyncssh.SSHServerConnection
    _transport: asyncio.Transport
    _timer: asyncio.TimerHandle

    def __init__(self, connections: Connections) -> None:
        self._connections, self._services = connections, connections.services
        self._loop = asyncio.get_running_loop()
        self.user_name = self.fingerprint = self.address = ""
        self.key: asyncssh.SSHKey | None = None
        self.restrictions: dict[str, object] | None = None
        self.sessions: set[Session] = set()
        self.congested = False
        self.last_input = time.monotonic()
        self._network = b""
        self._refusal = ""
        self._closing = self._offered_a_key = self._was_advised = False
        self._typed = TokenBucket(INPUT_RATE, INPUT_BURST)
        self._received = TokenBucket(INPUT_RATE * PROTOCOL_OVERHEAD, INPUT_BURST * PROTOCOL_OVERHEAD)

    @property
    def login(self) -> Login:
        """An invite code comes as the user name. Another connection may have spent it since this one was let in."""
        admission, key = self._connections.admission, self.fingerprint
        name, code = ("", self.user_name) if is_code(self.user_name) else (self.user_name, "")
        return Login(
            key, name, code, admission.of_key(key, self.address) is not None, admission.is_listed(key)
        )

    def restrictions_for(self, fingerprint: str) -> dict[str, object] | None:
        admission = self._connections.admission
        restrictions = admission.of_key(fingerprint, self.address)
        if restrictions is None and is_code(self.user_name):
            return admission.of_code(self.user_name, fingerprint, self.address)
        return restrictions

    def close(self, reason: str) -> None:
        """Each session is ended first, so that it can restore its terminal and show the reason."""
        if self._closing:
            return
        self._closing = True
        self._timer.cancel()
        self._timer = self._loop.call_later(GOODBYE_TIME if self.sessions else 0, self._disconnect, reason)
        for session in list(self.sessions):
            session.end(reason)

    def accepts_input(self, size: int) -> bool:
        self.last_input = time.monotonic()
        return self._typed.take(size)

    def accepts_packets(self, size: int) -> bool:
        if self._received.take(size) and self._transport.get_write_buffer_size() <= LARGEST_BACKLOG:
            return True
        self._transport.pause_reading()
        self.close(TOO_MUCH_INPUT)
        return False

    def set_congested(self, congested: bool) -> None:
        self.congested = congested
        for session in self.sessions:
            session.update_flow()

    def session_ended(self, session: Session) -> None:
        self.sessions.discard(session)

    def admit(self, key: asyncssh.SSHKey) -> dict[str, object] | None:
        """The key's restrictions, or None if it is refused.

        asyncssh checks the signature next, with no other request in between. So a login is the last key seen.
        """
        keys, self._offered_a_key = self._services.keys, True
        self.key = self.restrictions = None
        if self._is_over_a_limit():
            return None
        if keys is not None:
            keys.refresh()
        self.key, self.restrictions = key, self.restrictions_for(key.get_fingerprint())
        return self.restrictions

    # What asyncssh calls

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        connections, limits = self._connections, self._services.limits
        self._ssh, self._transport = conn, _Meter.install(conn, self)
        conn.set_authorized_keys(_KeyCheck(self))
        self.address = (conn.get_extra_info("peername") or ["0.0.0.0"])[0]
        address = ipaddress.ip_address(self.address)
        # One subscriber usually has a whole /64 of IPv6 addresses.
        self._network = address.packed[:8]
        connections.all.add(self)
        connections.by_network[self._network] += 1
        most = limits.per_address or (None if address.is_loopback else DEFAULT_PER_ADDRESS)
        seconds, reason = limits.login_seconds, f"You did not log in within {limits.login_seconds:g} seconds."
        if most and (count := connections.by_network[self._network]) > most:
            self._refusal = reason = f"Too many connections from your address: the limit is {most}."
            seconds = 0 if count > 2 * most + 4 else min(seconds, GOODBYE_TIME)
        self._timer = self._loop.call_later(seconds, self._disconnect, reason)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._connections.all.discard(self)
        self._connections.logged_in.discard(self)
        self._connections.by_network -= Counter([self._network])
        if self._offered_a_key and not self.fingerprint:
            name = self.user_name if len(self.user_name) <= LONGEST_LOGGED_NAME else "..."
            server_log.info("A login as %r from %s failed", name, self.address)

    def begin_auth(self, username: str) -> bool:
        """asyncssh calls this whenever the user name changes, and so never for a name that is empty from the start."""
        self.user_name = username
        self._ssh.set_authorized_keys(_KeyCheck(self))  # asyncssh has just forgotten it
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        """A client tries this method once its keys have failed, which is the moment to say why. It never succeeds."""
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        if not (self._was_advised or self._is_over_a_limit()):
            self._was_advised = True
            refusal = f"{sentence(NOT_VALID)}.\n" if is_code(username) else KEY_NOT_LISTED
            self._ssh.send_auth_banner(refusal if self._offered_a_key else NEEDS_A_KEY)
        return False

    def auth_completed(self) -> None:
        assert self.key and self.restrictions is not None
        self._timer.cancel()
        self.fingerprint, self.last_input = self.key.get_fingerprint(), time.monotonic()
        self._connections.logged_in.add(self)

    def session_requested(self) -> Session | bool:
        if self._closing:
            return False
        session, self.last_input = Session(self._services, self), time.monotonic()
        self.sessions.add(session)
        return session

    def _is_over_a_limit(self) -> bool:
        """If it is, the client is disconnected with the reason."""
        if len(self._connections.logged_in) >= self._services.limits.connections:
            self._refusal = self._services.full
        if self._refusal:
            server_log.info("Refused %s: %s", self.address, self._refusal)
            self._disconnect(self._refusal, asyncssh.DISC_TOO_MANY_CONNECTIONS)
        return bool(self._refusal)

    def _disconnect(self, reason: str, code: int = asyncssh.DISC_BY_APPLICATION) -> None:
        self._ssh.disconnect(code, reason)


class _KeyCheck(asyncssh.SSHAuthorizedKeys):
    """asyncssh enforces a key's options only if they come from this class, and not after `validate_public_key`."""

    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self._connection = connection

    def validate(
        self,
        key: asyncssh.SSHKey,
        client_host: str,
        client_addr: str,
        cert_principals: Sequence[str] | None = None,
        ca: bool = False,
    ) -> dict[str, object] | None:
        return None if ca else self._connection.admit(key)


class _Meter(asyncio.Protocol):
    """Limits the traffic to and from asyncssh, which neither limits what it reads nor waits for a full socket."""

    def __init__(self, ssh: Any, connection: Connection) -> None:
        self._ssh, self._connection = ssh, connection

    @classmethod
    def install(cls, ssh: asyncssh.SSHServerConnection, connection: Connection) -> asyncio.Transport:
        transport = ssh._transport  # asyncssh has no public name for it
        assert transport
        transport.set_protocol(cls(ssh, connection))
        return transport

    def data_received(self, data: bytes) -> None:
        if self._connection.accepts_packets(len(data)):
            self._ssh.data_received(data)

    def eof_received(self) -> None:
        self._ssh.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._ssh.connection_lost(exc)

    def pause_writing(self) -> None:
        self._connection.set_congested(True)

    def resume_writing(self) -> None:
        self._connection.set_congested(False)
