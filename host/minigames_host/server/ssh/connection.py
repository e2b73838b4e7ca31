"""One SSH connection, and how it proves who it is."""

import asyncio
import time
from collections.abc import Sequence
from typing import Any

import asyncssh

from ...storage.accounts import Login
from ...storage.invite_codes import NOT_VALID, is_code
from ...ui.text.labels import sentence
from .. import server_log
from ..admission import Restrictions
from ..connection import GOODBYE_TIME, Connection, Connections
from ..session import TOO_MUCH_INPUT
from .session import SshSession

LARGEST_BACKLOG = 4 << 20
"""Sessions stop writing long before this many bytes wait for the client, so only a flood of requests reaches it."""
NEEDS_A_KEY = (
    "This server knows its players by their SSH keys. Make one with `ssh-keygen`, and connect again.\n"
)
KEY_NOT_LISTED = "This server does not know your key. Ask whoever runs it for an invite code.\n"
LONGEST_LOGGED_NAME = 14
"""A longer user name is left out of the log, since it may be an invite code with a slip in it."""


class SshConnection(Connection, asyncssh.SSHServer):
    """asyncssh's base class refuses every kind of forwarding, and every way to log in but those allowed here."""

    _ssh: asyncssh.SSHServerConnection
    _transport: asyncio.Transport

    def __init__(self, connections: Connections) -> None:
        super().__init__(connections)
        self.user_name = ""
        self._key: asyncssh.SSHKey | None = None
        self._offered_a_key = self._was_advised = False

    @property
    def login(self) -> Login:
        """An invite code comes as the user name. Another connection may have spent it since this one was let in."""
        name, code = ("", self.user_name) if is_code(self.user_name) else (self.user_name, "")
        return super().login._replace(name=name, code=code)

    def restrictions_for(self, fingerprint: str) -> Restrictions | None:
        restrictions = super().restrictions_for(fingerprint)
        if restrictions is None and is_code(self.user_name):
            return self._connections.admission.of_code(self.user_name, fingerprint, self.address)
        return restrictions

    def accepts_packets(self, size: int) -> bool:
        if self._received.take(size) and self._transport.get_write_buffer_size() <= LARGEST_BACKLOG:
            return True
        self._transport.pause_reading()
        self.close(TOO_MUCH_INPUT)
        return False

    def admit(self, key: asyncssh.SSHKey) -> Restrictions | None:
        """The key's restrictions, or None if it is refused.

        asyncssh checks the signature next, with no other request in between. So a login is the last key seen.
        """
        keys, self._offered_a_key = self._services.keys, True
        self._key = self.restrictions = None
        if self._is_over_a_limit():
            return None
        if keys is not None:
            keys.refresh()
        self._key, self.restrictions = key, self.restrictions_for(key.get_fingerprint())
        return self.restrictions

    # What asyncssh calls

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh, self._transport = conn, _Meter.install(conn, self)
        conn.set_authorized_keys(_KeyCheck(self))
        count, most = self._arrive((conn.get_extra_info("peername") or ["0.0.0.0"])[0])
        seconds = self._services.limits.login_seconds
        if most and count > most:
            self._disconnect_after(0 if count > 2 * most + 4 else min(seconds, GOODBYE_TIME), self._refusal)
        else:
            self._disconnect_after(seconds, f"You did not log in within {seconds:g} seconds.")

    def connection_lost(self, exc: Exception | None) -> None:
        self._leave()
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
        assert self._key and self.restrictions is not None
        self._log_in(self._key.get_fingerprint())

    def session_requested(self) -> SshSession | bool:
        if self._closing:
            return False
        session, self.last_input = SshSession(self._services, self), time.monotonic()
        self.sessions.add(session)
        return session

    def _is_over_a_limit(self) -> bool:
        """If it is, the client is disconnected with the reason."""
        if refusal := self._why_refused():
            server_log.info("Refused %s: %s", self.address, refusal)
            self._disconnect(refusal, asyncssh.DISC_TOO_MANY_CONNECTIONS)
        return bool(refusal)

    def _disconnect(self, reason: str, code: int = asyncssh.DISC_BY_APPLICATION) -> None:
        self._ssh.disconnect(code, reason)


class _KeyCheck(asyncssh.SSHAuthorizedKeys):
    """asyncssh enforces a key's options only if they come from this class, and not after `validate_public_key`."""

    def __init__(self, connection: SshConnection) -> None:
        super().__init__()
        self._connection = connection

    def validate(
        self,
        key: asyncssh.SSHKey,
        client_host: str,
        client_addr: str,
        cert_principals: Sequence[str] | None = None,
        ca: bool = False,
        cert_command: str | None = None,
    ) -> Restrictions | None:
        return None if ca else self._connection.admit(key)


class _Meter(asyncio.Protocol):
    """Limits the traffic to and from asyncssh, which neither limits what it reads nor waits for a full socket."""

    def __init__(self, ssh: Any, connection: SshConnection) -> None:
        self._ssh, self._connection = ssh, connection

    @classmethod
    def install(cls, ssh: asyncssh.SSHServerConnection, connection: SshConnection) -> asyncio.Transport:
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
