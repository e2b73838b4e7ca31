"""The server's own use of the store. It is done on one thread, so that no wait for a lock holds up the relay."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from typing import TypeVar

from ..config.paths import store_path
from ..errors import HostError
from ..lobby.links import set_addresses
from ..storage.accounts import Account, Accounts, Login
from ..storage.changes import TROUBLE, Changes
from ..storage.database import Database, StoreError
from ..storage.invitations import Invitations
from ..storage.invite_codes import NOT_VALID, InviteCodes
from ..storage.presence import OUTAGE_SECONDS, Presence
from ..storage.shared_games import SharedGames
from ..storage.tournaments import Tournaments
from ..storage.unannounced import Unannounced
from . import server_log
from .broker import Broker
from .limits import SESSIONS_PER_PLAYER
from .wire import Job

T = TypeVar("T")

BANNED = "You are banned from this server."
KEY_REMOVED = "Your key is no longer allowed on this server."
BUSY = "The server is too busy to take more players just now. Try again in a few minutes."
NO_ROOM = "The server cannot take new players just now. Try again later."
IDLE_HEARTBEAT = 60.0
"""The seconds between heartbeats while nobody is connected, and only slow games' clocks need them."""


class _ToBroker(Changes):
    def __init__(self, broker: Broker) -> None:
        self._broker, self._loop = broker, asyncio.get_running_loop()

    def publish(self, topic: str) -> None:
        self._loop.call_soon_threadsafe(self._broker.publish, topic)


class Bookkeeper:
    """It keeps the sessions in memory too, so that players can come and go while the store cannot be written."""

    _database: Database

    def __init__(self, broker: Broker) -> None:
        self._changes = _ToBroker(broker)
        self._thread = ThreadPoolExecutor(1)
        self._sessions: dict[int, int] = {}
        self._session_ids = count(1)
        self._last_heartbeat = 0.0
        self._was_in_use = False
        """Whether the next heartbeat is due within a second."""
        self._interrupted = False
        """Whether players have been kept from their games since the last heartbeat."""
        broker.subscribe(self, TROUBLE)  # its first notice stands for the time before this server started

    def notify(self, topic: str) -> None:
        self._interrupted = True

    async def open(self) -> None:
        """Open the store, and clean up what the last server left when it stopped or died."""
        await self._run(self._open)

    async def close(self) -> None:
        await self._run(self._close)
        self._thread.shutdown()

    async def begin_session(self, login: Login, *, is_busy: bool) -> tuple[Account, int]:
        """Raises HostError for a player who is refused. While the server `is_busy`, newcomers are."""
        return await self._run(partial(self._begin_session, login, is_busy))

    async def enrol(self, login: Login, *, is_busy: bool) -> Account:
        """Let a new key in, and give its player the login's name if it has one.

        Raises HostError if either is refused, and any code is then not spent.
        """
        return await self._run(partial(self._enrol, login, is_busy))

    async def remove_key(self, fingerprint: str) -> None:
        await self._run(lambda: Accounts(self._database).remove_key(fingerprint))

    async def set_addresses(self, ssh: tuple[str, int], web_url: str) -> None:
        await self._run(lambda: set_addresses(self._database, ssh, web_url))

    async def end_session(self, session: int) -> None:
        await self._run(partial(self._end_session, session))

    async def heartbeat(self) -> tuple[set[int], list[Job]]:
        """Note that the server is up. Returns the connected players who have been banned, and the jobs that are due."""
        return await self._run(self._heartbeat)

    async def _run(self, chore: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, chore)

    def _open(self) -> None:
        self._database = Database(store_path(), self._changes)
        try:
            self._record()
        except HostError:
            self._database.close()
            raise

    def _close(self) -> None:
        """If this cannot be stored, the next start does the same from the last heartbeat."""
        with suppress(StoreError):
            self._record()
            self._sessions, self._interrupted = {}, True
            self._record()
        self._database.close()

    def _begin_session(self, login: Login, is_busy: bool) -> tuple[Account, int]:
        accounts = Accounts(self._database)
        key = accounts.key(login.fingerprint)
        if is_busy and not (key and self._is_expected(key.player)):
            raise HostError(BUSY)
        try:
            account = self._log_in(login, is_known=key is not None)
        except StoreError:  # only a new player needs room in the store
            if not (key and login.is_admitted):
                raise HostError(NO_ROOM) from None
            account = accounts.get(key.player)
        if account.banned:
            raise HostError(BANNED)
        if list(self._sessions.values()).count(account.id) >= SESSIONS_PER_PLAYER:
            raise HostError(f"You already have {SESSIONS_PER_PLAYER} sessions open, which is the limit.")
        session = next(self._session_ids)
        self._sessions[session] = account.id
        self._try_to_record()
        return account, session

    def _enrol(self, login: Login, is_busy: bool) -> Account:
        accounts = Accounts(self._database)
        try:
            with self._database.transaction():
                account = self._log_in(login._replace(name=""), is_known=False)
                if account.banned:
                    raise HostError(BANNED)
                if is_busy and not self._is_expected(account.id):
                    raise HostError(BUSY)
                if login.name:
                    accounts.rename(account.id, login.name)
                return accounts.get(account.id)
        except StoreError:
            raise HostError(NO_ROOM) from None

    def _log_in(self, login: Login, *, is_known: bool) -> Account:
        """A player may well come back with the command that first let them in, and so with a code that is spent."""
        codes = InviteCodes(self._database)
        if login.code and codes.find(login.code):
            return codes.redeem(login)
        if not login.is_admitted or (login.code and not is_known):
            raise HostError(NOT_VALID if login.code else KEY_REMOVED)
        return Accounts(self._database).log_in(login.fingerprint, login.name)

    def _is_expected(self, player: int) -> bool:
        """Whether a player is here already, or others are waiting for them in a game or a tournament."""
        return (
            player in self._sessions.values()
            or bool(SharedGames(self._database).of_player(player))
            or Tournaments(self._database).has_entered(player)
        )

    def _end_session(self, session: int) -> None:
        del self._sessions[session]
        self._try_to_record()

    def _heartbeat(self) -> tuple[set[int], list[Job]]:
        database, now = self._database, time.time()
        jobs = [
            *(Job("tournament", id) for id in Tournaments(database).needing_director()),
            *(Job("game", id) for id in SharedGames(database).needing_referee(now)),
        ]
        if self._was_in_use or self._is_in_use(now) or now - self._last_heartbeat > IDLE_HEARTBEAT:
            self._try_to_record()
        return Accounts(database).banned_and_connected(), jobs

    def _is_in_use(self, now: float) -> bool:
        return bool(self._sessions) or SharedGames(self._database).need_heartbeats(now)

    def _try_to_record(self) -> None:
        was_working = not self._interrupted
        try:
            self._record()
        except StoreError as error:
            self._interrupted = True
            if was_working:
                server_log.error("%s. The clocks are stopped until it works again.", error)

    def _record(self) -> None:
        """Store a heartbeat and the sessions. After any trouble, first stop the clocks as they were before it."""
        presence = Presence(self._database)
        with self._database.transaction():
            now, interrupted, self._interrupted = time.time(), self._interrupted, False
            if interrupted or now - self._last_heartbeat > (
                OUTAGE_SECONDS if self._was_in_use else 2 * IDLE_HEARTBEAT
            ):
                SharedGames(self._database).interrupt()
                Tournaments(self._database).extend_arenas(now)
                presence.restart_absences(now)
            presence.note_heartbeat(now)
            for player in presence.set_sessions(self._sessions, now):
                Invitations(self._database).vacate_all(player, only_urgent=True)
            Unannounced(self._database).pass_on()
        self._last_heartbeat, self._was_in_use = now, self._is_in_use(now)
