"""One SSH session: a player's shell or command, run in a process of its own."""

import asyncio
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Protocol

import asyncssh

from ...errors import HostError, printable
from ...storage.accounts import Login
from ...ui.text.labels import sentence
from .. import server_log
from ..fork_server import STOP_GRACE
from ..limits import INPUT_BURST, LARGEST_TERMINAL, LONGEST_COMMAND
from ..relay import Relay
from ..services import Services
from ..wire import SessionStart

USUAL_TERMINAL = (80, 24)
VARIABLE_VALUE = re.compile(r"[\w.+@-]{1,64}", re.ASCII)
RESTORE_TERMINAL = (
    b"\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?2004l\x1b[0m\x1b[?7h\x1b[?1049l\x1b[?25h"
)
"""Turns off the mouse, bracketed paste and the alternate screen, for a shell that could not do so itself."""
DIED = "Your session ended unexpectedly. Your games are kept: connect again."
TERMINAL_TOO_LARGE = "This server draws on at most {} columns and {} rows.".format(*LARGEST_TERMINAL)
TOO_MUCH_INPUT = "You were disconnected for sending more input than this server allows."


class Owner(Protocol):
    """What a session needs of its connection."""

    fingerprint: str
    address: str
    congested: bool

    @property
    def login(self) -> Login: ...
    def accepts_input(self, size: int) -> bool: ...
    def session_ended(self, session: "Session") -> None: ...


class Session(asyncssh.SSHServerSession[bytes]):
    """It takes a shell request or a command. The base class refuses all else, such as SFTP."""

    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, services: Services, owner: Owner) -> None:
        self._services, self._owner = services, owner
        self.player: int | None = None
        self._terminal_modes: Mapping[int, int] | None = None
        self._relay: Relay | None = None
        self._task: asyncio.Task[None] | None = None
        self._ending = asyncio.Event()
        self._last_words: dict[str, None] = {}
        self._client_is_reading = True
        self._used_full_screen = False

    def end(self, reason: str) -> None:
        """Stop the process, and tell the player why."""
        if not self._ending.is_set():
            self._ending.set()
            self._last_words[reason] = None
        if self._task is None:
            self._channel.close()

    def update_flow(self) -> None:
        if self._relay:
            self._relay.set_flowing(self._client_is_reading and not self._owner.congested)

    # What asyncssh calls

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def connection_lost(self, exc: Exception | None) -> None:
        self._ending.set()
        self._owner.session_ended(self)
        if self._relay:
            self._relay.close()

    def pty_requested(
        self, term_type: str, term_size: tuple[int, ...], term_modes: Mapping[int, int]
    ) -> bool:
        self._terminal_modes = term_modes
        return self._task is None

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        try:
            self._relay = Relay(self._write, self._terminal_modes)
        except OSError as error:
            server_log.error("A session could not be opened: %s", error)
            self._last_words["The server has run out of room. Try again later."] = None
            self._say_goodbye(1)
            return
        self.terminal_size_changed(*self._channel.get_terminal_size())
        self.update_flow()
        self._task = self._services.spawn(self._run(self._relay))

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if width > LARGEST_TERMINAL[0] or height > LARGEST_TERMINAL[1]:
            self._last_words[TERMINAL_TOO_LARGE] = None
        if self._relay:
            size = (width, height) if width and height else USUAL_TERMINAL
            self._relay.resize(*map(min, size, LARGEST_TERMINAL))

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._relay and not self._ending.is_set():
            if self._owner.accepts_input(len(data)) and len(self._relay.unread) <= INPUT_BURST:
                self._relay.feed(data)
            else:
                self.end(TOO_MUCH_INPUT)

    def eof_received(self) -> bool:
        if self._relay:
            self._relay.end_input()
        return True

    def pause_writing(self) -> None:
        self._client_is_reading = False
        self.update_flow()

    def resume_writing(self) -> None:
        self._client_is_reading = True
        self.update_flow()

    # Running the session

    async def _run(self, relay: Relay) -> None:
        status = None
        try:
            status = await self._log_in_and_play(relay)
        except (HostError, OSError) as error:
            self.end(sentence(str(error)) if isinstance(error, HostError) else DIED)
            server_log.info("Refused %s from %s: %s", self._owner.fingerprint, self._owner.address, error)
        finally:
            relay.close_child_ends()
            await self._wait_for_output(relay)
            relay.close()
            self._say_goodbye(status)

    async def _log_in_and_play(self, relay: Relay) -> int | None:
        services, owner, command = self._services, self._owner, self._channel.get_command() or ""
        if len(command) > LONGEST_COMMAND:
            raise HostError(f"A command is at most {LONGEST_COMMAND:,} characters long.")
        with services.admitted():
            account, id = await services.bookkeeper.begin_session(owner.login, is_busy=services.is_busy)
            self.player = account.id
            server_log.info("%r connected from %s with %s", account.name, owner.address, owner.fingerprint)
            quota, invitations = round(services.limits.quota_mb * 1e6), services.limits.invitations
            start = SessionStart(
                id,
                account.id,
                owner.fingerprint,
                command,
                self._environment(),
                relay.has_terminal,
                invitations,
                quota,
            )
            try:
                return None if self._ending.is_set() else await self._play(relay, start)
            finally:
                server_log.info("%r left. %s", account.name, " ".join(self._last_words))
                await services.bookkeeper.end_session(id)

    async def _play(self, relay: Relay, start: SessionStart) -> int | None:
        status = await self._services.run_process(
            start, relay.child_ends, self._ending, lambda: self.end(DIED), relay.close_child_ends
        )
        if status is None:
            self.end(DIED)
        return status

    async def _wait_for_output(self, relay: Relay) -> None:
        """A slow client gets all of its output, unless the session is being ended."""
        drained, ending = asyncio.create_task(relay.drained.wait()), asyncio.create_task(self._ending.wait())
        await asyncio.wait([drained, ending], return_when=asyncio.FIRST_COMPLETED)
        await asyncio.wait([drained], timeout=STOP_GRACE)
        drained.cancel()
        ending.cancel()

    def _environment(self) -> dict[str, str]:
        sent = {
            name.decode("ascii"): value.decode("latin-1")
            for name, value in self._channel.get_environment_bytes().items()
        }
        sent["TERM"] = self._channel.get_terminal_type() or ""
        return {name: value for name, value in sent.items() if VARIABLE_VALUE.fullmatch(value)}

    def _write(self, data: bytes, datatype: int | None) -> None:
        self._used_full_screen = self._used_full_screen or b"\x1b[?1049h" in data
        with suppress(OSError):  # the client has closed the channel
            self._channel.write(data, datatype)

    def _say_goodbye(self, status: int | None) -> None:
        if status is None and self._used_full_screen:
            self._write(RESTORE_TERMINAL, None)
        line_end = "\n" if self._terminal_modes is None else "\r\n"
        for line in self._last_words:
            self._write(f"{printable(line)}{line_end}".encode(), asyncssh.EXTENDED_DATA_STDERR)
        self._channel.exit(1 if status is None else status)
