"""One session, by either door: a player's shell or command, run in a process of its own."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Protocol

from ..errors import HostError
from ..storage.accounts import Login
from ..ui.text.labels import sentence
from . import server_log
from .fork_server import STOP_GRACE
from .limits import INPUT_BURST, LARGEST_TERMINAL, LONGEST_COMMAND
from .relay import Relay
from .services import Services
from .wire import SessionStart

USUAL_TERMINAL = (80, 24)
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


class Session(ABC):
    in_browser = False

    def __init__(self, services: Services, owner: Owner) -> None:
        self._services, self._owner = services, owner
        self.player: int | None = None
        self.last_words: dict[str, None] = {}
        """What the player is told when the session ends, in order."""
        self._relay: Relay | None = None
        self._ending = asyncio.Event()
        self._client_is_reading = True

    def start(
        self,
        command: str,
        environment: Mapping[str, str],
        size: tuple[int, int] | None,
        erase_key: bytes | None = None,
    ) -> None:
        """With a `size`, in columns and rows, the command gets a pseudo-terminal, and otherwise pipes."""
        try:
            self._relay = Relay(self._write, has_terminal=size is not None, erase_key=erase_key)
        except OSError as error:
            server_log.error("A session could not be opened: %s", error)
            self.last_words["The server has run out of room. Try again later."] = None
            self._finish(1)
            return
        if size:
            self.resize(*size)
        self.update_flow()
        self._services.spawn(self._run(self._relay, command, environment))

    def end(self, reason: str) -> None:
        """Stop the process, and tell the player why."""
        if not self._ending.is_set():
            self._ending.set()
            self.last_words[reason] = None

    def abandon(self) -> None:
        """The client has gone."""
        self._ending.set()
        self._owner.session_ended(self)
        if self._relay:
            self._relay.close()

    def feed(self, data: bytes) -> None:
        if self._relay and not self._ending.is_set():
            if self._owner.accepts_input(len(data)) and len(self._relay.unread) <= INPUT_BURST:
                self._relay.feed(data)
            else:
                self.end(TOO_MUCH_INPUT)

    def end_input(self) -> None:
        if self._relay:
            self._relay.end_input()

    def resize(self, columns: int, rows: int) -> None:
        if columns > LARGEST_TERMINAL[0] or rows > LARGEST_TERMINAL[1]:
            self.last_words[TERMINAL_TOO_LARGE] = None
        if self._relay:
            size = (columns, rows) if columns and rows else USUAL_TERMINAL
            self._relay.resize(*map(min, size, LARGEST_TERMINAL))

    def update_flow(self) -> None:
        if self._relay:
            self._relay.set_flowing(self._client_is_reading and not self._owner.congested)

    @abstractmethod
    def _write(self, data: bytes, is_error: bool) -> None:
        """Pass on the process's output."""

    @abstractmethod
    def _finish(self, status: int | None) -> None:
        """All of the output has been passed on. There is no exit status if the process was refused, or died."""

    async def _run(self, relay: Relay, command: str, environment: Mapping[str, str]) -> None:
        status = None
        try:
            status = await self._log_in_and_play(relay, command, environment)
        except (HostError, OSError) as error:
            self.end(sentence(str(error)) if isinstance(error, HostError) else DIED)
            server_log.info("Refused %s from %s: %s", self._owner.fingerprint, self._owner.address, error)
        finally:
            relay.close_child_ends()
            await self._wait_for_output(relay)
            relay.close()
            self._finish(status)

    async def _log_in_and_play(
        self, relay: Relay, command: str, environment: Mapping[str, str]
    ) -> int | None:
        services, owner = self._services, self._owner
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
                environment,
                relay.has_terminal,
                invitations,
                quota,
                in_browser=self.in_browser,
            )
            try:
                return None if self._ending.is_set() else await self._play(relay, start)
            finally:
                server_log.info("%r left. %s", account.name, " ".join(self.last_words))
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
