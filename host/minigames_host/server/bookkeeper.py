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
from ..storage.accounts import Account, Accounts
from ..storage.changes import TROUBLE, Changes
from ..storage.database import Database, StoreError
from ..storage.invitations import Invitations
from ..storage.presence import OUTAGE_SECONDS, Presence
from ..storage.shared_games import SharedGames
from . import server_log
from .broker import Broker

T = TypeVar("T")

BANNED = "You are banned from this server."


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

    async def begin_session(self, fingerprint: str, user_name: str) -> tuple[Account, int]:
        """Raises HostError for a player who is banned."""
        return await self._run(partial(self._begin_session, fingerprint, user_name))

    async def end_session(self, session: int) -> None:
        await self._run(partial(self._end_session, session))

    async def heartbeat(self) -> set[int]:
        """Note that the server is up, and return the players who have been banned while they were connected."""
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

    def _begin_session(self, fingerprint: str, user_name: str) -> tuple[Account, int]:
        accounts = Accounts(self._database)
        try:
            account = accounts.log_in(fingerprint, user_name)
        except StoreError:  # only a new player needs room in the store
            if not (known := [one for one in accounts.all() if one.fingerprint == fingerprint]):
                raise HostError("The server cannot take new players just now. Try again later.") from None
            [account] = known
        if account.banned:
            raise HostError(BANNED)
        if not self._sessions:  # there are no heartbeats while nobody is connected
            self._last_heartbeat = time.time()
        session = next(self._session_ids)
        self._sessions[session] = account.id
        self._try_to_record()
        return account, session

    def _end_session(self, session: int) -> None:
        del self._sessions[session]
        self._try_to_record()

    def _heartbeat(self) -> set[int]:
        self._try_to_record()
        return Accounts(self._database).banned_and_connected()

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
            if interrupted or (self._sessions and now - self._last_heartbeat > OUTAGE_SECONDS):
                SharedGames(self._database).interrupt()
                presence.restart_absences(now)
            presence.note_heartbeat(now)
            for player in presence.set_sessions(self._sessions, now):
                Invitations(self._database).vacate_all(player, only_urgent=True)
        self._last_heartbeat = now
